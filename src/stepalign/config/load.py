"""Laying config files over the defaults."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from stepalign.config.root import Config
from stepalign.config.section import Typed
from stepalign.core.errors import InputError

MAX_BYTES = 1 << 20


class StrictLoader(yaml.SafeLoader):
    """Refuses a key given twice, of which YAML would keep the last without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def typed_in(folder: Path, value: Any, depth: int = 0) -> Any:
    if isinstance(value, Mapping) and depth < 5:  # no setting lies deeper, but YAML's aliases can go on for ever
        return {key: typed_in(folder, inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, str | Path):
        value = Typed(value)
        value.folder = folder.absolute()
    return value


def read_layer(path: Path) -> dict:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a config file may hold at most {MAX_BYTES:,} bytes")
        layer = yaml.load(path.read_bytes(), StrictLoader)
    except OSError as error:
        raise InputError(f"{path}: the config cannot be read ({error.strerror})") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise InputError(f"{path}: not YAML text; save it as UTF-8") from None
    if not isinstance(layer, dict | None):
        raise InputError(f"{path}: a config holds `key: value` lines, with a space after each colon")
    return typed_in(path.parent, {key: value for key, value in (layer or {}).items() if value is not None})


def overlay(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return {**under, **{key: overlay(under.get(key), value) for key, value in over.items()}}
    return over


def reach(layer: Any, keys: Iterable[Any]) -> Any:
    return reduce(lambda inner, key: inner.get(key, ...) if isinstance(inner, dict) else ..., keys, layer)


def explain(error: Mapping[str, Any], layers: dict[str, dict], defaults: dict) -> str:
    keys = error["loc"]
    sources = [
        name
        for length in range(len(keys), 0, -1)
        for name in reversed(layers)
        if reach(layers[name], keys[:length]) is not ...
    ]
    where = f"{sources[0] if sources else ', '.join(layers)}: "
    dotted = ".".join(map(str, keys))
    if error["type"] != "extra_forbidden":
        return where + (f"{dotted}: " if dotted else "") + error["msg"].removeprefix("Value error, ")
    siblings = reach(defaults, keys[:-1])
    close = get_close_matches(str(keys[-1]), list(siblings), 1) if isinstance(siblings, dict) else []
    return f"{where}unknown key `{dotted}`" + (f"; did you mean `{close[0]}`?" if close else "")


def load_config(
    files: Iterable[Path | str] = (),
    overrides: Mapping[str, Any] | None = None,
    folder: Path = Path(),
    names: Mapping[str, list[str]] | None = None,
) -> Config:
    """Later files win, and `overrides` last. Paths are relative to their file, or else to the project's folder.

    `names` has the choices for each kind of `one_of`.
    """
    layers = {str(path): read_layer(Path(path)) for path in files}
    if overrides:
        layers["settings"] = typed_in(folder, overrides)
    defaults = Config().model_dump()
    for dataset in defaults["datasets"].values():
        dataset.update({key: folder.absolute() / path for key, path in dataset.items() if isinstance(path, Path)})
    try:
        return Config.model_validate(reduce(overlay, layers.values(), defaults), context=names)
    except ValidationError as errors:
        raise InputError("\n".join(explain(error, layers, defaults) for error in errors.errors()[:10])) from None

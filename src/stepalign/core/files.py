"""Files that appear whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

CODE_VERSION = "files 1"


@contextmanager
def atomic(path: Path | str) -> Iterator[Path]:
    """Give a temporary name with the same suffix, which becomes `path` once the block has finished."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{uuid4().hex}{path.suffix}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_bytes(path: Path | str, content: bytes | memoryview) -> None:
    with atomic(path) as partial:
        partial.write_bytes(content)


def write_text(path: Path | str, text: str) -> None:
    write_bytes(path, text.encode())


def build_once(path: Path, build: Callable[[Path], object]) -> Path:
    """Unless `path` is there, have one process make it while any others wait. `build` must make it appear whole."""
    if not path.exists():
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f"{path.name}.lock")):
            if not path.exists():
                build(path)
    return path


def cache_dir() -> Path:
    """Where downloads and converted networks are kept for all of a user's projects."""
    return Path(os.environ.get("STEPALIGN_CACHE") or Path.home() / ".cache" / "stepalign").absolute()

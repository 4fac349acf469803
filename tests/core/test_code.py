import json
from pathlib import Path

from stepalign.core.code_digest import PACKAGE, outline

RECORD = Path(__file__).with_name("versioned_code.json")


def versioned_modules():
    outlines = {path.relative_to(PACKAGE).as_posix(): outline(path) for path in sorted(PACKAGE.rglob("*.py"))}
    return {name: f"{each['version']} {each['syntax']}" for name, each in outlines.items() if each["version"]}


def test_no_shared_module_changes_unnoticed():
    """If the edit can change any stored result, raise the module's CODE_VERSION. Then run this file, to record it."""
    assert versioned_modules() == json.loads(RECORD.read_text()), test_no_shared_module_changes_unnoticed.__doc__


def test_only_what_runs_counts(tmp_path):
    def syntax(text):
        (tmp_path / "module.py").write_text(text)
        return outline(tmp_path / "module.py")["syntax"]

    plain = syntax("def f(x):\n    return x + 1\n")
    assert syntax('"""Module."""\n\n\ndef f(\n    x,\n):\n    """Doc."""\n    return (x + 1)  # why\n') == plain
    assert syntax("def f(x):\n    return x + 2\n") != plain


if __name__ == "__main__":
    RECORD.write_text(json.dumps(versioned_modules(), indent=2) + "\n")

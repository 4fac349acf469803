import json
from pathlib import Path
from uuid import uuid4

import pytest

from stepalign.core.code_digest import PACKAGE, code_digest, files_run, outline_of

RECORD = Path(__file__).with_name("versioned_code.json")


def versioned_files():
    return [path for path in sorted(PACKAGE.rglob("*.py")) if outline_of(path, PACKAGE)["version"]]


def record():
    outlines = {path.relative_to(PACKAGE).as_posix(): outline_of(path, PACKAGE) for path in versioned_files()}
    return {name: f"{each['version']}: {each['syntax']}" for name, each in outlines.items()}


def test_no_shared_module_changes_unnoticed():
    """If the edit can change any stored result, raise the module's CODE_VERSION. Then run this file, to record it."""
    assert record() == json.loads(RECORD.read_text()), test_no_shared_module_changes_unnoticed.__doc__


def test_shared_code_rests_on_shared_code_alone():
    """Or else tidying could still rerun every extraction."""
    for path in versioned_files():
        for file in (file for each in outline_of(path, PACKAGE)["imports"] for file in files_run(each, path, PACKAGE)):
            assert outline_of(file, PACKAGE)["version"] or not outline_of(file, PACKAGE)["syntax"], (path, file)


TREE = {
    "__init__.py": "",
    "stage/__init__.py": '"""A stage."""',
    "stage/main.py": """
from stepalign.config.nets import Settings
from stepalign.shared import twice
from stepalign.stage import near
from stepalign.workflow.job import Job
from ..shared.versioned import read
from .relative import plus

def run(x, settings: Settings):
    import stepalign.stage.late
    return near.less(plus(twice(read(x)))) + stepalign.stage.late.LATE
""",
    "stage/near.py": "def less(x): return x - 1",
    "stage/relative.py": "def plus(x): return x + 1",
    "stage/late.py": "LATE = 1",
    "stage/unused.py": "UNUSED = 1",
    "shared/__init__.py": "from .doubling import twice\nfrom .other import twice as again",
    "shared/doubling.py": "def twice(x): return x * 2",
    "shared/other.py": "def twice(x): return x + x + 0",
    "shared/versioned.py": "CODE_VERSION = 'reading 1'\ndef read(x): return x",
    "config/__init__.py": "",
    "config/nets.py": """
FEW, MANY = 1, 9
LIMIT = 5
class Settings:
    epochs: int = 30
    def epochs_for(self, images): return min(images, LIMIT)
    @field_validator("epochs")
    def check(cls, value): raise ValueError("no")
""",
    "workflow/__init__.py": "",
    "workflow/job.py": "class Job: pass",
}


def digest_after(folder, *replacements):
    """Each replacement is made in the files' text and in their names."""
    package = folder / uuid4().hex / "stepalign"
    for name, text in TREE.items():
        for old, new in replacements:
            name, text = name.replace(old, new), text.replace(old, new)
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)
    return code_digest(next(package.rglob("main.py")), package)


@pytest.mark.parametrize(
    "edit",
    [
        ("x - 1", "x - 2"),
        ("x + 1", "x + 2"),
        ("x * 2", "x * 3"),
        ("LATE = 1", "LATE = 2"),
        ("reading 1", "reading 2"),
        ("min(images", "max(images"),
        ("LIMIT = 5", "LIMIT = 6"),
        ("shared import twice", "shared import again as twice"),
        ('"""A stage."""', "import os; os.environ['THREADS'] = '1'"),
    ],
    ids=lambda edit: edit[1],
)
def test_whatever_runs_counts(tmp_path, edit):
    assert digest_after(tmp_path, edit) != digest_after(tmp_path)


@pytest.mark.parametrize(
    "edits",
    [
        [("def run(x, settings: Settings):", 'def run(\n    x,  # why\n    settings: Settings,\n):\n    """Doc."""')],
        [("UNUSED = 1", "UNUSED = 2")],
        [("def read(x): return x", "def read(value): return value")],
        [("int = 30", "int = 40\n    seed: int = 0"), ('"no"', '"never"'), ("1, 9", "2, 8")],
        [("class Job: pass", "class Job: tidied = True")],
        [("near", "beside"), ("versioned", "common"), ("doubling", "arithmetic"), ("shared", "core")],
        [("stage/relative", "shared/relative"), ("from .relative", "from stepalign.shared.relative")],
    ],
    ids=["layout", "unused", "versioned", "settings", "workflow", "renamed", "moved"],
)
def test_nothing_else_does(tmp_path, edits):
    assert all(any(old in name + text for name, text in TREE.items()) for old, _ in edits)
    assert digest_after(tmp_path, *edits) == digest_after(tmp_path)


if __name__ == "__main__":
    RECORD.write_text(json.dumps(record(), indent=2) + "\n")

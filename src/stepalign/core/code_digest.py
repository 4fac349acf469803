"""Digests of source code, taken without importing it. Comments, docstrings and layout do not count."""

import ast
from functools import cache
from pathlib import Path

from stepalign.core.fingerprint import digest, fingerprint, remembered

CODE_VERSION = 1
PACKAGE = Path(__file__).parent.parent
# These only carry settings and paths to a stage, and a key holds those by value.
CARRIERS = (PACKAGE / "config", PACKAGE / "workflow")


def module_file(name: str) -> Path | None:
    package, *parts = name.split(".")
    if package != PACKAGE.name or not parts:
        return None
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return path if path.is_file() and path.parent not in CARRIERS else None


def outline(path: Path) -> dict:
    """A file's syntax as a digest, what it imports anywhere, and the CODE_VERSION that shared code declares."""
    tree = ast.parse(path.read_bytes())
    imports: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imports |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [line for line in node.body if not is_docstring(line)]
    versions = [
        ast.literal_eval(line.value)
        for line in tree.body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "CODE_VERSION"
    ]
    return {"syntax": digest(ast.unparse(tree)), "imports": sorted(imports), "version": next(iter(versions), None)}


def is_docstring(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


@cache
def known_outline(path: Path) -> dict:
    return remembered(["outline", CODE_VERSION, fingerprint(path)], lambda: outline(path))


@cache
def code_digest(path: Path) -> str:
    """Covers a file and all of the package that it imports, directly or not.

    A module that declares CODE_VERSION counts by that number alone, so that tidying it reruns nothing.
    """
    seen, waiting = {path}, [path]
    while waiting:
        found = {file for name in known_outline(waiting.pop())["imports"] if (file := module_file(name))}
        waiting += found - seen
        seen |= found
    outlines = {file: known_outline(file) for file in seen}
    return digest(
        sorted(
            f"{file.stem} {parts['version']}" if parts["version"] else parts["syntax"]
            for file, parts in outlines.items()
        )
    )

"""What a source file does, apart from its comments, its layout, and the places of the modules that it imports."""

import ast
from typing import TypedDict

from stepalign.core.fingerprint import digest

CODE_VERSION = "code digests 1"

PACKAGE_NAME = __name__.partition(".")[0]


class Import(TypedDict):
    level: int
    """The dots of a relative import."""
    module: str
    name: str
    """Empty for `import module`."""
    alias: str


class Outline(TypedDict):
    syntax: str
    """A digest. Empty for a file that does nothing but import."""
    imports: list[Import]
    """Those from the package, in the order of their first use."""
    version: str | None
    """The CODE_VERSION that shared code declares."""


def outline(source: bytes, functions_only: bool = False) -> Outline:
    """`functions_only` is for settings, whose declarations reach a key as values."""
    tree = (stripper := Stripper()).visit(ast.parse(source))
    if functions_only:
        tree.body = logic_in(tree)
    # Imported names become numbers, so that a module may be renamed where it is used as `module.function`.
    aliases, numbers = {each["alias"] for each in stripper.imports}, dict[str, int]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in aliases:
            node.id = f"import {numbers.setdefault(node.id, len(numbers))}"
    imports = [each for each in stripper.imports if each["alias"] in numbers or not functions_only]
    imports.sort(key=lambda each: (numbers.get(each["alias"], len(numbers)), each["alias"]))
    versions = (
        str(ast.literal_eval(line.value))
        for line in tree.body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "CODE_VERSION"
    )
    return Outline(syntax=digest(ast.unparse(tree)) if tree.body else "", imports=imports, version=next(versions, None))


class Stripper(ast.NodeTransformer):
    """Takes out docstrings, and sets aside the imports from the package."""

    def __init__(self) -> None:
        self.imports: list[Import] = []

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        own = [each for each in node.names if is_own(each.name)]
        self.imports += [Import(level=0, module=each.name, name="", alias=each.asname or PACKAGE_NAME) for each in own]
        node.names = [each for each in node.names if each not in own]
        return node if node.names else None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if not (node.level or is_own(node.module or "")):
            return node
        for each in node.names:
            alias = each.asname or each.name
            self.imports.append(Import(level=node.level, module=node.module or "", name=each.name, alias=alias))
        return None


def is_own(module: str) -> bool:
    return module.partition(".")[0] == PACKAGE_NAME


def logic_in(tree: ast.Module) -> list[ast.stmt]:
    """Functions and methods, with the constants that they name. A validator only decides what the values are."""
    functions = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and not any("validator" in ast.unparse(d) for d in node.decorator_list)
    ]
    named = {node.id for function in functions for node in ast.walk(function) if isinstance(node, ast.Name)}
    constants = [line for line in tree.body if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) in named]
    return [*constants, *functions]

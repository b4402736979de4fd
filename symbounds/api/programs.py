"""What can be told of a Python file without running it: whether it is a derivation, and what a run would leave out."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

from symbounds.check.findings import Remark
from symbounds.documents.project import SETTINGS, marked_root
from symbounds.documents.settings import Skips, read_settings
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_UNPARSED = (SyntaxError, ValueError, RecursionError, MemoryError)
_IMPORT = re.compile(rb"^[ \t]*(from|import)\b.*\bsymbounds\b", re.MULTILINE)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_STEPS = frozenset({"calc", "have", "eq", "le", "lt", "ge", "gt"})
_GUARDED = 'this is not checked, since it runs only if __name__ == "__main__"; state it outside that block'


def is_derivation(path: Path) -> bool:
    """Whether a file imports symbounds and calls `Theorem`. One that cannot run counts if it may, to be reported."""
    try:
        source = path.read_bytes()
    except OSError:
        return True
    if b"symbounds" not in source or b"Theorem" not in source:
        return False
    try:
        nodes = list(ast.walk(ast.parse(source, path)))
    except _UNPARSED:
        return bool(_IMPORT.search(source))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    makers = _makers(nodes)
    return any(module.partition(".")[0] == "symbounds" for module in modules) and any(
        isinstance(node, ast.Call) and _name(node.func) in makers for node in nodes
    )


def is_installed(path: Path, folder: Path) -> bool:
    """Whether a file lies in a virtual environment that is `folder` or below it."""
    parents = [parent for parent in path.parents if parent.is_relative_to(folder)]
    return any(os.path.exists(parent / mark) for parent in parents for mark in _ENVIRONMENT_MARKS)


def is_skipped(path: Path, folder: Path | None) -> bool:
    """Whether the settings of its project leave a file out. Raises InputError if they cannot be read."""
    real = Path(os.path.realpath(path))
    root = marked_root(real.parent) or (folder.resolve() if folder else real.parent)
    entries: list[tuple[Path, str]] = []
    for settings in (parent / SETTINGS for parent in real.parents if parent.is_relative_to(root)):
        try:
            patterns = read_settings(settings)["skip"] if os.path.isfile(settings) else []
        except InputError as error:
            raise InputError(f"{settings}: {error}") from error
        entries += [(settings.parent, pattern) for pattern in patterns]
    return Skips(tuple(entries)).leaves_out(str(real))


def guarded_steps(path: Path) -> list[Remark]:
    """A warning for each block under `if __name__ == "__main__"` that makes a theorem or a step."""
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes(), path)))
    except (OSError, *_UNPARSED):
        return []
    remarks, makers = [], _makers(nodes) | _STEPS
    for block in filter(None, map(_for_main, nodes)):
        calls = (node for node in _reached(block, nodes) if isinstance(node, ast.Call) and _name(node.func) in makers)
        if call := next(calls, None):
            remarks.append(Remark(Place(str(path), call.lineno, call.col_offset + 1), "not-run", _GUARDED))
    return remarks


def _makers(nodes: list[ast.AST]) -> set[str]:
    """The names under which a file can call `Theorem`."""
    aliases = (node.asname for node in nodes if isinstance(node, ast.alias) and node.name == "Theorem")
    return {"Theorem", *filter(None, aliases)}


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _for_main(node: ast.AST) -> list[ast.stmt]:
    """The branch of an `if` that an import would not take."""
    if not isinstance(node, ast.If) or "'__main__'" not in (test := ast.unparse(node.test)):
        return []
    return node.orelse if "!=" in test else node.body


def _reached(block: list[ast.stmt], nodes: list[ast.AST]) -> Iterator[ast.AST]:
    """The parts of a block, and of the file's functions and classes that it names, directly or through them."""
    defined = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    unvisited = {node.name: node for node in nodes if isinstance(node, defined)}
    waiting = list(block)
    while waiting:
        for node in ast.walk(waiting.pop(0)):
            yield node
            if definition := unvisited.pop(_name(node), None):
                waiting.append(definition)

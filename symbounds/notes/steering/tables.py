"""Cut text into its tables, so that each is kept or refused alone. Words and code fences are left out.

>>> [(table.line, table.kind, table.values) for table in tables_in("Here:\\n[[step]]\\nat = 'x < 1'\\nGood luck!")]
[(2, 'step', {'at': 'x < 1'})]
"""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from symbounds.errors import InputError

_HEADER = re.compile(r"\s*\[\[\s*[\"']?([\w-]+)[\"']?\s*\]\]\s*(#.*)?")
_ASSIGNED = re.compile(r"\s*[\"']?[\w-]+[\"']?\s*=")
_STRINGS = re.compile(r"#.*|'''(?s:.*?)'{3,5}|'[^'\n]*'|(\"{3}(?s:\\.|[^\\])*?\"{3,5}|\"(?:\\.|[^\"\\\n])*\")")
_SWALLOWED = re.compile(r"\\\\|(\\(?:[bfrt][a-zA-Z]+|n(?:abla|eq?|u|ot|otin|orm|onumber|leq|geq)(?![a-zA-Z])))")
_LONGEST_VALUE = 100
"""In lines."""


@dataclass(frozen=True)
class Table:
    """`text` is as it was written, with the comments just above it. `line` has its header."""

    kind: str
    text: str
    line: int
    values: dict[str, Any] = field(default_factory=dict)
    trouble: str = ""


def parsed(text: str) -> dict[str, Any]:
    """Raises InputError unless it is TOML."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = "; put text and LaTeX in single quotes, or between ''' and ''' if it holds one or has several lines"
        raise InputError(f"this is not valid TOML: {error}{advice}") from None


def check_backslashes(text: str) -> None:
    r"""Raises InputError where TOML takes the start of a command for an escape, as it does `\t` in "\theta"."""
    for string in filter(None, _STRINGS.findall(text)):
        if command := next(filter(None, _SWALLOWED.findall(string)), ""):
            raise InputError(f"double quotes swallow the backslash of {command}; use single quotes")


def tables_in(text: str) -> list[Table]:
    lines, found, at = re.split(r"\r?\n", text), list[Table](), 0
    while at < len(lines):
        if not (header := _HEADER.fullmatch(lines[at])):
            at += 1
            continue
        start, end = at, _end(lines, at + 1)
        while start and lines[start - 1].lstrip().startswith("# "):
            start -= 1
        own = "\n".join(lines[start:end])
        try:
            found.append(Table(header[1], own, at + 1, parsed("\n".join(lines[at:end]))[header[1]][0]))
        except InputError as error:
            found.append(Table(header[1], own, at + 1, trouble=error.message))
        at = end
    return found


def _end(lines: list[str], at: int) -> int:
    """After the last key of the table whose keys begin here."""
    end = at
    while at < len(lines):
        if _ASSIGNED.match(lines[at]):
            at = end = _after_value(lines, at)
        elif lines[at].lstrip()[:1] in ("", "#"):
            at += 1
        else:
            break
    return end


def _after_value(lines: list[str], at: int) -> int:
    may_go_on = re.search(r"=\s*(\[|'''|\"\"\")", lines[at])
    if not may_go_on:
        return at + 1
    for end in range(at + 1, min(at + _LONGEST_VALUE, len(lines)) + 1):
        try:
            parsed("\n".join(lines[at:end]))
        except InputError:
            continue
        return end
    return at + 1

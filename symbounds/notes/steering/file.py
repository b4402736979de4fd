"""The reading file, `NOTE.reading.toml`, as entries. It is data: nothing in it is run.

A table that is malformed, or whose anchor is not in the note exactly once, is reported and left out. The rest apply.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Document
from symbounds.documents.expansion import expanded
from symbounds.documents.sources import read_text
from symbounds.errors import InputError, LimitError
from symbounds.notes.steering.anchors import Anchors
from symbounds.notes.steering.entries import REGIONS, ROLES, Entry, Span
from symbounds.notes.steering.tables import parsed
from symbounds.syntax.tokens import Place

SUFFIX, VERSION, KIND = ".reading.toml", 1, "bad-reading"
MOST_TABLES = 2_000
_WHERE = {"quote": str, "at": str, "region": str}
TABLES: dict[str, dict[str, type]] = {
    "symbol": {"name": str, "is": str, **_WHERE},
    "assume": {"fact": str, **_WHERE},
    "define": {"formula": str, **_WHERE},
    "step": {
        "at": str, "within": str, "role": str, "uses": list, "via": list, "cite": str, "complete": bool, "drop": list,
        "restate": str,
    },
}  # fmt: skip
_REQUIRED = {"symbol": ("name", "is"), "assume": ("fact",), "define": ("formula",), "step": ("at",)}
_KINDS = {str: "text in quotes", list: "a list of text, such as ['...']", bool: "true or false"}
Steering = tuple[list[Entry], list[Remark]]


def reading_path(note: str | os.PathLike[str]) -> Path:
    return Path(f"{note}{SUFFIX}")


def stored_entries(document: Document, own: str | None = None) -> Steering:
    """Those of the reading files beside the note and beside what it includes. `own` is the text of the note's own."""
    entries, remarks = list[Entry](), list[Remark]()
    for path in map(reading_path, dict.fromkeys((document.file, *document.included))):
        is_given = own is not None and path == reading_path(document.file)
        if is_given or os.path.lexists(path):
            try:
                found = read_entries((own or "") if is_given else read_text(path), str(path), document)
            except InputError as error:
                found = [], [Remark(Place(str(path)), KIND, error.message)]
            entries, remarks = entries + found[0], remarks + found[1]
    return entries, remarks


def read_entries(text: str, file: str, document: Document) -> Steering:
    """`text` is the content of a reading file for `document`, and `file` its name."""
    try:
        tables = tables_of(text)
    except InputError as error:
        return [], [Remark(Place(file), KIND, error.message)]
    entries, remarks, reader = list[Entry](), list[Remark](), _Reader(document)
    for kind, listed in tables.items():
        lines = [
            text.count("\n", 0, match.start()) + 1 for match in re.finditer(rf"(?m)^[ \t]*\[\[\s*{kind}\s*\]\]", text)
        ]
        for at, table in enumerate(listed):
            place = Place(file, lines[at] if len(lines) == len(listed) else 1)
            try:
                _check(kind, table)
                entries += list(reader.step(table, place) if kind == "step" else reader.hypothesis(kind, table, place))
            except InputError as error:
                remarks.append(Remark(place, KIND, f"this [[{kind}]] is not used: {error.message}"))
    return sorted(entries, key=lambda entry: entry.place.line), remarks


def tables_of(text: str) -> dict[str, list[dict[str, Any]]]:
    """Raises InputError unless it is a reading file."""
    tables = parsed(text)
    if (version := tables.pop("version", None)) != VERSION and (tables or version):
        raise InputError(f"it must begin with version = {VERSION}, the version of the format that this symbounds reads")
    for kind, listed in tables.items():
        if kind not in TABLES or not isinstance(listed, list) or not all(isinstance(table, dict) for table in listed):
            raise InputError(f"'{kind}' is not one of the tables {', '.join(f'[[{name}]]' for name in TABLES)}")
    if sum(map(len, tables.values())) > MOST_TABLES:
        raise LimitError(f"it has more than the limit of {MOST_TABLES:,} tables")
    return tables


def _check(kind: str, table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        if key not in TABLES[kind]:
            raise InputError(f"'{key}' is not one of its keys: {', '.join(TABLES[kind])}")
        wanted = TABLES[kind][key]
        if not isinstance(value, wanted) or (wanted is list and not all(isinstance(item, str) for item in value)):
            raise InputError(f"{key} must be {_KINDS[wanted]}")
        if any(re.search("[\a\b\f\v]", text) for text in (value if wanted is list else [str(value)])):
            raise InputError(f"in {key}, double quotes have swallowed a backslash; use single quotes")
    for key, choices in (("role", ROLES), ("region", REGIONS)):
        if table.get(key, choices[0]) not in choices:
            raise InputError(f"{key} must be one of {', '.join(choices)}")
    if missing := [key for key in _REQUIRED[kind] if not table.get(key)]:
        raise InputError(f"it needs {missing[0]}")


def _described(name: str, description: str) -> str:
    """A sentence has dollars around all its formulas, or around none."""
    bare = name.replace("$", "")
    return f"${bare}$ is {description}" if "$" in description else f"{bare} is {description}"


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document, self.anchors = document, Anchors(document)

    def formula(self, text: str, place: Place) -> str:
        return expanded(" ".join(text.split()), self.document.macros, place)

    def is_label(self, name: str) -> bool:
        return any(self.anchors.all(form % name) for form in (r"\label{%s}", r"\tag{%s}", "{#%s}"))

    def hypothesis(self, kind: str, table: Mapping[str, Any], place: Place) -> Iterator[Entry]:
        quote, at = " ".join(table.get("quote", "").split()), table.get("at", "")
        said = _described(table["name"], table["is"]) if kind == "symbol" else table[_REQUIRED[kind][0]]
        found = self.anchors.all(quote) or self.anchors.missing(quote) if quote else None
        anchor = self.anchors.one(rf"\label{{{at}}}" if self.is_label(at) else at) if at else None
        region = table.get("region", "here" if anchor or found else "document")
        if quote and not anchor and region != "document":
            anchor = self.anchors.one(quote)
        command = "declare" if kind == "symbol" else kind
        yield Entry(command, self.formula(said, place), place, anchor, quote=quote, region=region)

    def step(self, table: Mapping[str, Any], place: Place) -> Iterator[Entry]:
        label = table["at"] if self.is_label(table["at"]) else ""
        anchor = None if label else self.anchors.one(table["at"], table.get("within", ""))
        if table.keys() <= {"at", "within"}:
            raise InputError("it says nothing of the step")
        for command, value in table.items():
            for argument in (
                [] if command in ("at", "within") or value is False else value if isinstance(value, list) else [value]
            ):
                target: Span | None = None
                is_name = command == "uses" and (self.is_label(argument) or re.fullmatch(r"\w+ [0-9.]+", argument))
                if command == "drop" or (command == "uses" and not is_name):
                    target = self.anchors.one(argument)
                text = (
                    self.formula(argument, place)
                    if command in ("via", "restate")
                    else ""
                    if value is True
                    else argument
                )
                yield Entry(command, text, place, anchor, label, target)

"""The reading file, `NOTE.reading.toml`, as entries. It is data: nothing in it is run.

A table that is malformed, or whose anchor is not in the note exactly once, is reported and left out. The rest apply.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from symbounds.caching import cached_property
from symbounds.check.findings import Remark
from symbounds.documents.blocks import Document, Formula
from symbounds.documents.expansion import expanded
from symbounds.documents.sources import read_text
from symbounds.documents.storage import is_file
from symbounds.errors import InputError
from symbounds.notes.prose.sentences import nodes_in, read_math
from symbounds.notes.steering.anchors import Anchors
from symbounds.notes.steering.entries import IDLE, OF_ONE_LINK, Entry, Refusal
from symbounds.notes.steering.formulas import with_products
from symbounds.notes.steering.schema import checked, tables_of
from symbounds.notes.steering.tables import Table, check_backslashes, tables_in
from symbounds.syntax.latex.lexing.spelling import GREEK
from symbounds.syntax.tokens import Place

SUFFIX, KIND = ".reading.toml", "bad-reading"
Steering = tuple[list[Entry], list[Remark]]
_SAYING = {"symbol": ("declare", "name"), "assume": ("assume", "fact"), "define": ("define", "formula")}
_NUMBERED = re.compile(r"\w+ [0-9.]+")
_POSITION = re.compile(r" \(at line (\d+), column (\d+)\)")


def reading_path(note: str | os.PathLike[str]) -> Path:
    return Path(f"{note}{SUFFIX}")


def stored_entries(document: Document, own: str | None = None) -> Steering:
    """Those of the reading files beside the note and beside what it includes. `own` is the text of the note's own."""
    entries, remarks = list[Entry](), list[Remark]()
    for file in dict.fromkeys((document.file, *document.included)):
        path = reading_path(file)
        try:
            if own is not None and file == document.file:
                found = read_entries(own, str(path), document)
            else:
                is_there = is_file(path) or os.path.lexists(path)
                found = read_entries(read_text(path), str(path), document) if is_there else ([], [])
        except InputError as error:
            found = [], [Refusal(Place(str(path)), KIND, error.message)]
        entries, remarks = entries + found[0], remarks + found[1]
    return entries, remarks


def read_entries(text: str, file: str, document: Document) -> Steering:
    """`text` is the content of a reading file for `document`, and `file` its name."""
    try:
        tables = tables_of(text)
    except InputError as error:
        position = _POSITION.search(error.message)
        line = int(position[1]) if position else next((table.line for table in tables_in(text) if table.trouble), 1)
        place = Place(file, line, int(position[2]) if position else 1)
        return [], [Refusal(place, KIND, f"none of this file is used: {_POSITION.sub('', error.message)}")]
    entries, remarks, reader, written = list[Entry](), list[Remark](), _Reader(document, tables), tables_in(text)
    for kind, listed in tables.items():
        own = [table for table in written if table.kind == kind]
        for at, values in enumerate(listed):
            table = own[at] if len(own) == len(listed) else Table(kind, text, 1)
            place = Place(file, table.line)
            try:
                check_backslashes(table.text)
                entries += reader.entries(kind, checked(kind, values), place)
            except InputError as error:
                message = f"this [[{kind}]] is not used: {error.message}"
                remarks.append(Refusal(place, KIND, message, reader.intended(kind, values, place)))
    return sorted(entries, key=lambda entry: entry.place.line), sorted(remarks, key=lambda remark: remark.place.line)


class _Reader:
    def __init__(self, document: Document, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> None:
        self.document, self.anchors = document, Anchors(document)
        named = [str(table.get("name")) for table in tables.get("symbol", ())]
        named += [str(table.get("formula")).partition("=")[0].partition("(")[0] for table in tables.get("define", ())]
        self.own_names = {word for text in named for word in re.findall("[A-Za-z]+", text)}

    def entries(self, kind: str, table: Mapping[str, Any], place: Place) -> list[Entry]:
        if kind == "step":
            return list(self.step(table, place))
        if kind == "symbol":
            return [self.hypothesis("declare", _described(table["name"], table["is"]), table, place)]
        return [self.hypothesis(kind, table["fact" if kind == "assume" else "formula"], table, place)]

    def formula(self, text: str, place: Place) -> str:
        return with_products(expanded(" ".join(text.split()), self.document.macros, place), self.is_one_name)

    def is_one_name(self, run: str) -> bool:
        """Whether the reading introduces these letters as a name, or the note sets them upright."""
        return run in self.own_names or run in self.upright

    @cached_property
    def upright(self) -> set[str]:
        formulas = (read_math(block) for block in self.document.blocks if isinstance(block, Formula))
        texts = (part.text for math in formulas for part in nodes_in(math.items))
        return {word for text in texts for word in re.findall("[A-Za-z]+", text)}

    def intended(self, kind: str, table: Mapping[str, Any], place: Place) -> Entry | None:
        """As much as can be told of a table that is refused."""
        where = table.get("at") or table.get("quote")
        region = str(table.get("region", "here"))
        is_anchored = isinstance(where, str) and region in ("here", "sentence") and self.anchors.is_unique(where)
        anchor = self.anchors.one(str(where)) if is_anchored else None
        if kind == "step":
            commands = [key for key in table if key not in ("at", "within")]
            if not commands or not set(commands) <= set(OF_ONE_LINK):
                return None
            return Entry(next((each for each in commands if each not in IDLE), commands[0]), "", place, anchor)
        command, key = _SAYING[kind]
        if not isinstance(said := table.get(key), str) or not said.strip(" ."):
            return None
        with suppress(InputError):
            return Entry(command, self.formula(said, place), place, anchor, region=region if anchor else "document")
        return None

    def hypothesis(self, command: str, said: str, table: Mapping[str, Any], place: Place) -> Entry:
        """Its quotation must be unique only where it is the anchor too."""
        quote, at = table.get("quote", ""), table.get("at", "")
        region = table.get("region", "here" if at or quote else "document")
        if region != "document" and not (at or quote):
            raise InputError(f"region = '{region}' needs quote or at, to say where")
        quoted = self.anchors.some(quote) if quote else []
        anchor = self.anchors.label(at) or self.anchors.one(at) if at else None
        anchor = anchor or (self.anchors.one(quote) if region != "document" else None)
        target, words = quoted[0] if len(quoted) == 1 else None, " ".join(quote.split())
        return Entry(command, self.formula(said, place), place, anchor, target=target, quote=words, region=region)

    def step(self, table: Mapping[str, Any], place: Place) -> Iterator[Entry]:
        advice = dict(table)
        at, within = advice.pop("at"), advice.pop("within", "")
        label = _unbracketed(at) if not within and self.anchors.label(_unbracketed(at)) else ""
        anchor = None if label else self.anchors.one(at, within)
        for command, value in advice.items():
            for argument in value if isinstance(value, list) else ["" if value is True else value]:
                if command == "uses" and self.anchors.label(_unbracketed(argument)):
                    argument = _unbracketed(argument)
                is_quoted = command == "drop" or (command == "uses" and not self.is_name(argument))
                target = self.anchors.one(argument) if is_quoted else None
                text = self.formula(argument, place) if command in ("via", "restate") else argument
                yield Entry(command, text, place, anchor, label, target)

    def is_name(self, text: str) -> bool:
        return bool(_NUMBERED.fullmatch(text) or self.anchors.label(text))


def _unbracketed(name: str) -> str:
    r"""The text refers to `\tag{1}` as (1)."""
    return name[1:-1] if re.fullmatch(r"\([^()]+\)", name) else name


def _described(name: str, description: str) -> str:
    """A sentence has dollars around all its formulas, or around none."""
    bare = name.replace("$", "")
    if re.fullmatch("[A-Za-z]{2,}", bare) and bare not in GREEK:
        bare = rf"\mathrm{{{bare}}}"
    return f"${bare}$ is {description}" if "$" in description else f"{bare} is {description}"

r"""A formula as the rows and cells in which it is printed.

>>> from symbounds.documents.stream import lex
>>> [(len(row.cells), row.labels, row.is_counted) for row in rows(lex(r"a &= b \notag \\ &< c \label{x}", Place()))]
[(2, [], False), (2, ['x'], True)]
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from symbounds.documents.macros import commands
from symbounds.documents.stream import Stream, spell
from symbounds.documents.vocabulary import DISPLAYS
from symbounds.syntax.tokens import Place, Token

_DEPTHS = {"{": 1, "}": -1, r"\begin": 1, r"\end": -1, r"\left": 1, r"\right": -1}
_NEW_ROW = commands("\\ cr newline")
_BETWEEN_ROWS = commands("intertext shortintertext")


@dataclass
class Row:
    r"""`tag` is the author's own number, as it is printed. `lead` is the text of an `\intertext` above the row."""

    cells: list[list[Token]] = field(default_factory=lambda: [[]])
    labels: list[str] = field(default_factory=list)
    tag: str = ""
    is_counted: bool = True
    lead: list[Token] = field(default_factory=list)

    @property
    def places(self) -> list[Place]:
        return [token.place for cell in (self.lead, *self.cells) for token in cell]


def rows(tokens: Sequence[Token]) -> list[Row]:
    """The rows of an inner `aligned` or `split` are the formula's own, unless something stands beside it."""
    stream, found, depth, opened = Stream(tokens), [Row()], 0, list[str]()
    while stream:
        token, row = stream.pop(), found[-1]
        if _took_numbering(token.text, stream, row):
            continue
        if depth > 0:
            row.cells[-1].append(token)
            depth += _DEPTHS.get(token.text, 0)
        elif token.text in _NEW_ROW:
            stream.take("*")
            stream.length()
            found.append(Row())
        elif token.text == "&":
            row.cells.append([])
        elif token.text in _BETWEEN_ROWS:
            row.lead += [token._replace(text=r"\text"), *stream.group()]
        elif token.text == r"\begin" and len(found) == 1 and _is_blank(row) and (name := _opens_rows(stream)):
            opened.append(name)
        elif token.text == r"\end" and opened:
            opened.pop()
            stream.argument()
        else:
            row.cells[-1].append(token)
            depth += max(_DEPTHS.get(token.text, 0), 0)
    if len(found) > 1 and _is_blank(found[-1]):
        last = found.pop()
        found[-1].labels += last.labels
        found[-1].tag = found[-1].tag or last.tag
    return found


def _is_blank(row: Row) -> bool:
    return not spell(token for cell in row.cells for token in cell)


def _opens_rows(stream: Stream) -> str:
    """The name of the display environment that begins here, which is then consumed, or ""."""
    group = stream.group(50)
    name = spell(group[1:-1]).rstrip("*")
    if name not in DISPLAYS:
        stream.push(group)
        return ""
    if stream.ahead(3) in ("[t]", "[b]", "[c]"):
        stream.optional()
    if name.endswith(("at", "IEEEeqnarray")):
        stream.argument()
    return name


def _took_numbering(command: str, stream: Stream, row: Row) -> bool:
    if command == r"\label":
        row.labels.append(stream.name())
    elif command in (r"\nonumber", r"\notag"):
        row.is_counted = False
    elif command == r"\tag":
        is_bare, tag = stream.take("*"), stream.name()
        row.tag = tag if is_bare else f"({tag})"
    else:
        return False
    return True

"""Follows LaTeX's groups and environments for what they print: fonts, the marks of items, captions and numbers."""

from __future__ import annotations

import re
from dataclasses import dataclass

from symbounds.documents.blocks import Look, Target
from symbounds.documents.lettering import plain_title
from symbounds.documents.lists import Marks
from symbounds.documents.macros import commands
from symbounds.documents.outline import Outline
from symbounds.documents.stream import Stream, spell
from symbounds.syntax.tokens import Place, Token

_STYLES = {
    **dict.fromkeys(commands("textbf bf bfseries"), "strong"),
    **dict.fromkeys(commands("emph textit textsl underline it em itshape"), "emphasis"),
    **dict.fromkeys(commands("texttt tt ttfamily"), "code"),
    **dict.fromkeys(commands("footnote footnotetext marginpar marginnote sidenote"), "aside"),
}
_SWITCHES = commands("bf bfseries it em itshape tt ttfamily")
_COUNTING = commands("setcounter addtocounter stepcounter refstepcounter")
_MAX_LISTS = 20


@dataclass
class _Environment:
    """`outer` is what a label named before it began, and `groups` how many were open."""

    name: str
    marks: Marks
    outer: Target
    groups: int


class Appearance:
    def __init__(self, stream: Stream, outline: Outline) -> None:
        self.stream, self.outline = stream, outline
        self.environments: list[_Environment] = []
        self.outer_looks: list[Look] = []  # outside each open group
        self.items_before: dict[int, int] = {}  # in the last list at each depth

    @property
    def depth(self) -> int:
        return len(self.environments)

    def is_within(self, environment: str | None) -> bool:
        return any(each.name == environment for each in self.environments)

    def open_group(self, look: Look | None = None) -> None:
        self.outer_looks.append(self.outline.print.look)
        self.outline.print.look = look or self.outline.print.look

    def close_group(self) -> None:
        self._close_groups(len(self.outer_looks) - 1)

    def _close_groups(self, left_open: int) -> None:
        while len(self.outer_looks) > max(left_open, 0):
            self.outline.print.look = self.outer_looks.pop()

    def enter(self, name: str, options: str) -> None:
        counters, depth = self.outline.counters, sum(bool(each.marks.form) for each in self.environments[-_MAX_LISTS:])
        marks = Marks.of(name, options, depth, self.items_before.get(len(self.environments), 0))
        self.environments.append(_Environment(name, marks, counters.current, len(self.outer_looks)))
        self.open_group()
        if name == "subequations":
            counters.begin_subequations()
        elif name == "appendices":
            counters.begin_appendices()

    def leave(self, name: str) -> None:
        """Close the innermost environment of this name, and all within it."""
        if self.is_within(name):
            while self._leave_one() != name:
                pass

    def _leave_one(self) -> str:
        left = self.environments.pop()
        self.outline.counters.current = left.outer
        self._close_groups(left.groups)
        if left.marks.form:
            self.items_before[len(self.environments)] = left.marks.count
        elif left.name == "subequations":
            self.outline.counters.end_subequations()
        return left.name

    def section_number(self, name: str) -> str:
        number = "" if name == "paragraph" else self.outline.counters.step(name)
        if number:
            self.outline.counters.current = Target(name.replace("sub", "").title(), number)
        return number

    def item_mark(self, label: str) -> str:
        """An item with a `label` of its own is not counted."""
        marks = self.environments[-1].marks if self.environments else Marks()
        mark = label or marks.next()
        if marks.form:
            self.outline.counters.current = Target("Item", mark.rstrip("."))
        return mark

    def follow(self, token: Token) -> None:
        """Carry out a command that changes only what is printed. Any other is passed over."""
        text, stream, outline = token.text, self.stream, self.outline
        look = outline.print.look
        if text in _SWITCHES:
            outline.print.look = look._replace(style=_STYLES[text])
        elif text in _STYLES and stream.peek() == "{":
            stream.pop()
            self.open_group(look._replace(style=_STYLES[text]))
        elif text == r"\hyperref" and (label := spell(stream.optional())) and stream.take("{"):
            self.open_group(look._replace(link=label))
        elif text in _COUNTING:
            self._count(text, stream.name())
        elif text == r"\appendix":
            outline.counters.begin_appendices()
        elif text == r"\title":
            stream.optional()
            outline.title = plain_title(stream.argument())
        elif text == r"\caption":
            self._caption(token.place)
        elif text == r"\\":
            stream.length()

    def _count(self, command: str, name: str) -> None:
        counters = self.outline.counters
        if command.endswith("stepcounter"):
            number = counters.step(name)
            counters.current = Target(number=number) if command.startswith(r"\ref") else counters.current
        elif re.fullmatch(r"-?\d{1,6}", value := self.stream.name()):
            if name.startswith("enum") and self.environments:
                self.environments[-1].marks.count = int(value)
            counters.values[name] = int(value) + (counters.values[name] if command == r"\addtocounter" else 0)

    def _caption(self, place: Place) -> None:
        floats = (re.search("figure|table", each.name) for each in reversed(self.environments))
        if found := next(filter(None, floats), None):
            target = self.outline.counters.current = Target(found[0].title(), self.outline.counters.step(found[0]))
            self.outline.print.write(f"{target.noun} {target.number}: ", place)

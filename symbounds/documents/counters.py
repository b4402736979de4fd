r"""Numbers sections, statements, equations and items as LaTeX's standard classes do, and remembers what labels name.

>>> counters = Counters(Macros())
>>> counters.step("section"), counters.step("subsection"), counters.step("section"), counters.step("subsection")
('1', '1.1', '2', '2.1')
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from symbounds.documents.blocks import Target
from symbounds.documents.macros import Counting, Macros
from symbounds.documents.rows import Row
from symbounds.documents.stream import spell

_STANDARD = {
    **dict.fromkeys(("section", "equation", "figure", "table"), Counting(within="chapter")),
    "subsection": Counting(within="section"),
    "subsubsection": Counting(within="subsection"),
}
_EACH_ROW = ("align", "alignat", "flalign", "xalignat", "eqnarray", "gather", "IEEEeqnarray")
_WHOLE = ("equation", "multline", "dmath")
_ROMAN = (("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40))
_ROMAN_UNITS = (("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_PART_OF_FORMAT = re.compile(r"\\(arabic|[aA]lph|[rR]oman)\s*\{(\w+)\}|\\the([A-Za-z]+) ?|\\[A-Za-z]+ ?|[{}]")
_MAX_DEPTH = 4  # of counters within counters
_MAX_FORMAT_TOKENS = 60


def numeral(value: int, style: str) -> str:
    """`style` is one of LaTeX's.

    >>> [numeral(14, style) for style in ("arabic", "alph", "Roman")]
    ['14', 'n', 'XIV']
    """
    text = str(value)
    if style.lower() == "alph" and 0 < value <= 26:
        text = chr(ord("a") + value - 1)
    elif style.lower() == "roman" and 0 < value < 4000:
        text = ""
        for letters, worth in (*_ROMAN, *_ROMAN_UNITS):
            times, value = divmod(value, worth)
            text += letters * times
    return text.upper() if style[0].isupper() else text


class Counters:
    r"""`current` is what a `\label` would name now, and `targets` what each label so far has named."""

    def __init__(self, macros: Macros) -> None:
        self.values: dict[str, int] = defaultdict(int)
        self.current = Target()
        self.targets: dict[str, Target] = {}
        self._macros = macros
        self._lettered = ""  # the counter of the appendices
        self._parent_equation = ""

    def step(self, name: str) -> str:
        """The next number of a section or an environment, or "" if it has none."""
        if not self._counting(name).is_numbered or (name == "subsubsection" and self._has_chapters):
            return ""
        for _ in range(_MAX_DEPTH):
            name = self._counting(name).shares or name
        self.values[name] += 1
        restarted = {name}
        for _ in range(_MAX_DEPTH):
            restarted |= {other for other in self.values if self._counting(other).within in restarted}
        self.values.update(dict.fromkeys(restarted - {name}, 0))
        return self._shown(name)

    def begin_appendices(self) -> None:
        self._lettered = "chapter" if self._has_chapters else "section"
        self.values[self._lettered] = 0

    def begin_subequations(self) -> None:
        self._parent_equation, self.values["subequation"] = self.step("equation"), 0
        self.current = Target("Equation", f"({self._parent_equation})")

    def end_subequations(self) -> None:
        self._parent_equation = ""

    def number_rows(self, rows: Sequence[Row], environment: str, only_labelled: bool) -> tuple[str, ...]:
        """What is printed beside each row of a display. One that is numbered as a whole has it beside the last."""
        if environment in _EACH_ROW:
            return tuple(self._number([row], bool(row.labels) or not only_labelled) for row in rows)
        is_numbered = any(row.labels for row in rows) if only_labelled else environment in _WHOLE
        if sum(bool(row.tag) for row in rows) > 1:
            return tuple(self._number([row], False) for row in rows)
        return (*[""] * (len(rows) - 1), self._number(rows, is_numbered))

    def _number(self, rows: Sequence[Row], is_numbered: bool) -> str:
        number = next((row.tag for row in rows if row.tag), "")
        if r"\theequation" in number or (not number and is_numbered and all(row.is_counted for row in rows)):
            own = self._parent_equation and self._parent_equation + self.step("subequation")
            number = f"({own or self.step('equation')})"
        self.targets |= {label: Target("Equation", number) for row in rows for label in row.labels}
        return number

    @property
    def _has_chapters(self) -> bool:
        return self.values["chapter"] > 0 or self._lettered == "chapter"

    def _counting(self, name: str) -> Counting:
        return self._macros.counting.get(name) or _STANDARD.get(name, Counting())

    def _shown(self, name: str, depth: int = 0) -> str:
        r"""As `\thesection` prints it, which the author may have redefined."""

        def part(found: re.Match[str]) -> str:
            if found[1]:
                return numeral(self.values[found[2]], found[1])
            return self._shown(found[3], depth + 1) if found[3] else ""

        if depth > _MAX_DEPTH:
            return ""
        own = self._macros.table.get(rf"\the{name}")
        if own and (form := spell(own.body[:_MAX_FORMAT_TOKENS])).count(r"\the") < _MAX_DEPTH:
            number = _PART_OF_FORMAT.sub(part, form)
            if number or name != "equation":  # An equation whose format is not understood is counted as usual.
                return number
        style = {self._lettered: "Alph", "subequation": "alph", "part": "Roman"}.get(name, "arabic")
        within, last = self._counting(name).within, numeral(self.values[name], style)
        has_prefix = within and (within != "chapter" or self._has_chapters)
        return f"{self._shown(within, depth + 1)}.{last}" if has_prefix else last

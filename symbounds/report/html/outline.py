"""What a page is made of. Notes and derivations both become a tree of these, which the templates write out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from symbounds.check import outcome
from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.report.html.lines import Typeset, typeset
from symbounds.report.html.verdicts import SHOWN
from symbounds.syntax.tokens import Place

_LISTED_LEVELS = 3
_WIDE, _NARROW = 78, 30  # how many letters fit in a display, on a desk and on a telephone


@dataclass(eq=False)
class Entry:
    """A step on the page. `alarm` is its number among the alarms, or 0. `claim` is LaTeX.

    within: the name of the statement that it stands in.
    proof:  in words, if it has one.
    """

    step: Step
    id: str
    claim: str
    alarm: int = 0
    within: Markup = field(default_factory=Markup)
    proof: Sequence[outcome.Line] = ()

    @property
    def group(self) -> str:
        return SHOWN[self.step.verdict].group


@dataclass(eq=False)
class Notice:
    remark: Remark
    id: str
    is_placed: bool = False


@dataclass(eq=False)
class Line:
    """A formula in a sentence, or a row of a display. A row that is aligned has two `cells`.

    anchors: the ids of its labels.
    lead:    words above it.
    reason:  words below it.
    stop:    the punctuation after it in its sentence, which stands before its marks.
    """

    id: str
    cells: list[Typeset]
    entries: list[Entry] = field(default_factory=list)
    number: Markup = field(default_factory=Markup)
    anchors: list[str] = field(default_factory=list)
    lead: Markup = field(default_factory=Markup)
    reason: Markup = field(default_factory=Markup)
    stop: str = ""

    @property
    def statements(self) -> list[Markup]:
        """What it says, in formulas that stand alone. A mere symbol or term says nothing."""
        if self.entries:
            return [typeset(entry.claim) for entry in self.entries if entry.claim]
        return [Markup().join(cell.html for cell in self.cells)] if any(x.has_relation for x in self.cells) else []


@dataclass(eq=False)
class Display:
    lines: list[Line]

    @property
    def layout(self) -> str:
        """Rows are aligned only on a screen that has room for both columns."""
        if all(len(line.cells) == 1 for line in self.lines):
            return "centred"
        width = sum(max(line.cells[at].width for line in self.lines if len(line.cells) == 2) for at in (0, 1))
        return "stacked" if width > _WIDE else "aligned if-wide" if width > _NARROW else "aligned"


@dataclass(eq=False)
class Passage:
    """What a filter shows or hides as one: a paragraph, or its part up to the end of a display.

    source: the name of its file, if the passage before is in another.
    """

    place: Place
    content: list[Markup | Line | Display] = field(default_factory=list)
    goes_on: bool = False
    source: str = ""
    notices: list[Notice] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        found = (each.lines if isinstance(each, Display) else [each] for each in self.content)
        return [line for some in found for line in some if isinstance(line, Line)]


@dataclass(eq=False)
class Standing:
    """How a theorem stands. Only a derivation has a `verdict`: in a note, the logic between steps is not checked.

    `routine` is what authors take for granted: the usual signs of symbols, and that terms are defined.
    """

    entries: Sequence[Entry]
    citations: str
    rests_on: Sequence[Markup]
    routine: Sequence[Markup] = ()
    refers_to: Sequence[Markup] = ()
    verdict: Verdict | None = None


@dataclass(eq=False)
class Part:
    """`kind` is "file", "section", "item", "derivation", a derivation's "steps", or the kind of a statement.

    caption:   its number, its mark, or a name such as "Lemma 2".
    is_headed: the heading above a statement has shown its caption.
    proves:    the caption of a proof's theorem, if its own does not name it.
    source:    the name of its file, if what stands before is in another.
    """

    kind: str
    id: str
    caption: Markup = field(default_factory=Markup)
    title: Markup = field(default_factory=Markup)
    level: int = 0
    is_headed: bool = False
    proves: Markup = field(default_factory=Markup)
    source: str = ""
    language: str = ""
    anchors: list[str] = field(default_factory=list)
    children: list[Part | Passage] = field(default_factory=list)
    standing: Standing | None = None

    def passages(self) -> Iterator[Passage]:
        for child in self.children:
            yield from child.passages() if isinstance(child, Part) else [child]

    @property
    def entries(self) -> list[Entry]:
        return [entry for passage in self.passages() for line in passage.lines for entry in line.entries]

    @property
    def contents(self) -> list[Part]:
        """The sections and theorems next below it."""
        parts = (child for child in self.children if isinstance(child, Part))
        return [each for part in parts for each in ([part] if part._is_listed else part.contents)]

    @property
    def _is_listed(self) -> bool:
        return self.level <= _LISTED_LEVELS if self.kind == "section" else bool(self.standing) and not self.is_headed


def tally(entries: Sequence[Entry]) -> dict[str, int]:
    """How many steps each filter shows, worst first."""
    counts = Counter(entry.group for entry in entries)
    return {shown.group: counts[shown.group] for shown in SHOWN.values() if counts[shown.group]}

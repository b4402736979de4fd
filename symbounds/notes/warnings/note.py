"""A note as the rules see it: its formulas, and its chains as rows of syntax trees. No verdict is needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from symbounds.caching import cached_property
from symbounds.errors import InputError, LimitError
from symbounds.notes.prose.sentences import Math
from symbounds.notes.quoting import in_dollars
from symbounds.notes.reading.model import Reading, Role, Side, Step
from symbounds.syntax.latex.grammar.habits import Setting, survey
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.tree import Items, Node, joined, spell
from symbounds.syntax.tokens import Place


@dataclass(frozen=True, eq=False)
class Row:
    """One side of a link. `tree` is None if it does not parse."""

    items: Items
    math: Math
    tree: Node | None

    def nodes(self, *ops: str) -> Iterator[Node]:
        return (node for node in self.tree.walk() if node.op in ops) if self.tree else iter(())

    def place_of(self, node: Node) -> Place:
        """A part that the parser made up has no tokens, and stands where the row starts."""
        return self.math.place_of(max(node.start, self.items[0].start if self.items else 0))

    def quote(self, node: Node) -> str:
        """A part of it, as it is written."""
        return quoted(node.items or tuple(_between(self.items, node.start, node.end)))


@dataclass(eq=False)
class Calculation:
    """`rows[i]`, `signs[i]`, `rows[i + 1]` is a link. `steps` are those links, if the reading has them as steps."""

    rows: list[Row]
    signs: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def beside(self, at: int) -> list[Row]:
        return [*self.rows[max(at - 1, 0) : at], *self.rows[at + 1 : at + 2]]


class Note:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.formulas = reading, reading.formulas

    @cached_property
    def calculations(self) -> list[Calculation]:
        """In the order of the text. A formula that has no step, such as a lone sum, is parsed here."""
        linked: dict[int, list[Calculation]] = {}
        for calculation in self._linked():
            linked.setdefault(id(calculation.steps[0].link.right.math.tokens), []).append(calculation)
        read = {id(step.link.right.math.tokens) for step in self.reading.steps}
        found, setting = [], next((step.link.setting for step in self.reading.steps), Setting())
        for math in self.formulas:
            own = linked.pop(id(math.tokens), [])
            setting = own[0].steps[0].link.setting if own else setting
            is_mention = not math.display and all(item.op != "word" and not item.is_sign("=") for item in math.items)
            found += own if is_mention or id(math.tokens) in read else _unlinked(math, setting)
        return found

    def _linked(self) -> list[Calculation]:
        found: list[Calculation] = []
        ends: dict[int, Calculation] = {}
        for step in self.reading.steps:
            if step.is_intermediate or step.role in (Role.SKIPPED, Role.DENIED):
                continue
            link = step.link
            calculation = ends.pop(id(link.left.items), None) if link.left.items else None
            if not calculation:
                found.append(calculation := Calculation([_row(step, link.left)]))
            calculation.rows.append(_row(step, link.right))
            calculation.signs.append(link.sign.text)
            calculation.steps.append(step)
            ends[id(link.right.items)] = calculation
        return found

    @property
    def rows(self) -> Iterator[Row]:
        return (row for calculation in self.calculations for row in calculation.rows)

    @cached_property
    def spellings(self) -> Counter[str]:
        """How often each name is written, with its subscript."""
        return Counter(name for math in self.formulas for name, _ in names_in(math.items))


def _row(step: Step, side: Side) -> Row:
    if step.usage and not step.restatement and len(step.usage.tree.args) == 2:
        is_right = (side is step.link.right) != (step.link.sign.text == "=:")
        return Row(side.items, side.math, step.usage.tree.args[is_right])
    return _parsed(side.items, side.math, step.link.setting)


def _parsed(items: Items, math: Math, setting: Setting) -> Row:
    with suppress(InputError, LimitError):
        return Row(items, math, parse(items, setting))
    return Row(items, math, None)


def _unlinked(math: Math, setting: Setting) -> list[Calculation]:
    setting = replace(setting, near=survey([math.items]))
    return [
        Calculation([_parsed(side, math, setting) for side in chain.sides], [sign.text for sign in chain.signs])
        for chain in read_chains(math.items)
    ]


def runs_in(items: Items) -> Iterator[Items]:
    """These items, and those inside each bracket, script and command."""
    yield items
    for item in items:
        if item.args and item.op not in ("sign", "tag"):
            yield from runs_in(item.args)


def names_in(items: Items) -> Iterator[tuple[str, Node]]:
    """Each name, spelt with its subscript."""
    for run in runs_in(items):
        for at, item in enumerate(run):
            if item.op == "name":
                scripts = run[at + 1 : at + 3]
                below = [each for each in scripts if each.op == "_" and scripts[0].op in ("^", "_")]
                yield joined(spell([item, *below[:1]])), item


def _between(items: Items, start: int, end: int) -> Iterator[Node]:
    for item in items:
        if start <= item.start <= end and item.end <= end:
            yield item
        elif item.start <= start <= item.end:
            yield from _between(item.args, start, end)


def quoted(items: Items) -> str:
    return in_dollars(joined(spell(items)))

"""The entries that are about steps: which links each one reaches, and what it changes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Formula
from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Clause, Mode
from symbounds.notes.prose.grammar import Statement, read_clause
from symbounds.notes.prose.sentences import Math, Word, read_math
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.directives import words_of
from symbounds.notes.reading.hypotheses import closure
from symbounds.notes.reading.links import Parsed, links_of, parsed
from symbounds.notes.reading.model import Link, Role
from symbounds.notes.steering.entries import SINGLED_OUT, Entry, Span
from symbounds.notes.steering.formulas import with_dollars
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.tree import NOTHING, Node
from symbounds.syntax.tokens import tokenize

_MARGIN = 4
"""Columns for the dollars and the punctuation that a quotation has around its link."""
_ROLES = {"step": Role.STEP, "definition": Role.DEFINITION, "assumption": Role.ASSUMPTION, "condition": Role.POSED}


class Advice:
    """A directive waits for the next display. An entry of a reading file has an anchor or a label."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.anchored = list(entries)
        self.waiting: list[Entry] = []
        self.used: set[Entry] = set()

    def on(self, links: Sequence[Link], labels: Sequence[str]) -> list[tuple[Entry, ...]]:
        """The entries on each link of a chain."""
        reached = {each: _anchored_on(each, links, labels) for each in self.anchored}
        reached |= {each: [link for link in links if _reaches(each, link)] for each in self.waiting}
        self.used.update(each for each, own in reached.items() if own)
        singled = (each for each in self.anchored if each.command == "complete" and _singles_out(each, reached[each]))
        reached |= {replace(each, command=SINGLED_OUT): reached[each] for each in singled}
        return [tuple(each for each, own in reached.items() if any(link is other for other in own)) for link in links]

    def is_on(self, math: Math) -> bool:
        """Whether an entry gives a role to what stands in this formula."""
        anchors = [each.anchor for each in self.anchored if each.command == "role" and each.anchor and math.items]
        ends = (math.items[0].start, math.items[-1].end) if anchors else ()
        return any(each.meets(*map(math.place_of, ends)) for each in anchors)

    def unused(self) -> list[Remark]:
        left = (each for each in self.anchored if each not in self.used)
        return [each.refusal("this [[step]] is not used: there is no link at its anchor") for each in left]


def _anchored_on(entry: Entry, links: Sequence[Link], labels: Sequence[str]) -> Sequence[Link]:
    """The links whose signs the anchor holds. If it holds none, a side belongs to the sign that stands before it."""
    if entry.label in labels or not (anchor := entry.anchor):
        return links if entry.label in labels else ()
    starts = [link.start if link is links[0] and link.left.math is link.right.math else link.place for link in links]
    touched = [link for start, link in zip(starts, links, strict=True) if anchor.meets(start, link.end)]
    return [link for link in touched if anchor.holds(link.place)] or touched


def _singles_out(entry: Entry, links: Sequence[Link]) -> bool:
    """A label or a longer quotation may cover a definition along with the steps that it is meant for."""
    if not entry.anchor or len(links) != 1 or links[0].sign.text in (":=", "=:"):
        return False
    start, end = links[0].start, links[0].end
    around = Span(start._replace(column=start.column - _MARGIN), end._replace(column=end.column + _MARGIN))
    return all(map(around.holds, entry.anchor))


def _reaches(directive: Entry, link: Link) -> bool:
    """A comment before a display is about all of it, and one inside it about the link of its own line."""
    display = link.right.math.place
    is_inside = directive.place.cell == display.cell and directive.place.line > display.line
    return link.right.math.display and (not is_inside or directive.place.line == link.place.line)


def advised_role(role: Role, entries: Sequence[Entry]) -> Role:
    if role is Role.DEFINITION and any(each.command == SINGLED_OUT for each in entries):
        role = Role.STEP
    for entry in entries:
        if entry.command in ("skip", "cite"):
            role = Role.SKIPPED
        elif entry.command == "role":
            role = _ROLES.get(entry.argument, role)
    return role


def written_in(entry: Entry, context: Context) -> list[Parsed]:
    """The links of an intermediate step or of a restatement. Raises InputError unless each is read."""
    text = entry.argument if "$" in entry.argument else with_dollars(entry.argument)
    words = words_of(text, entry.place)
    statement = _quantified(words, entry, context) if any(map(_is_word, words)) else None
    whole = Formula(tuple(tokenize(text.replace("$", " "), entry.place)), entry.place, False)
    math = statement.math if statement else read_math(whole)
    found = [parsed(link) for chain in read_chains(math.items) for link in links_of(chain, math, context, None)]
    trouble = next((each.tree.message for each in found if isinstance(each.tree, Remark)), "")
    if trouble or not found or (entry.command == "restate" and len(found) > 1):
        raise InputError(f"{entry.command} {entry.argument}: {trouble or 'this must be one relation, such as a = b'}")
    if statement:
        found = [_closed(each, statement, context) for each in found]
    return [each._replace(link=replace(each.link, length=1)) for each in found]


def _is_word(word: Word) -> bool:
    return not isinstance(word, Math) and word.text[:1].isalpha()


def _quantified(words: list[Word], entry: Entry, context: Context) -> Statement:
    """Raises InputError unless the words are one statement, with nothing but "for all" and "if" after it."""
    said = read_clause(Clause(Mode.CLAIM, words), context.parse)
    is_read = len(said.statements) == 1 and not (said.doubt or said.hedge or said.loose or said.groups)
    if not is_read or said.quantifiers or NOTHING in said.statements[0].conditions or entry.command != "via":
        advice = r"write one formula; only a via may have words, such as 'for all $t \ge 0$' after it"
        raise InputError(f"{entry.command} {entry.argument}: {advice}")
    return said.statements[0]


def _closed(link: Parsed, statement: Statement, context: Context) -> Parsed:
    assert isinstance(link.tree, Node)
    return link._replace(tree=closure(context, link.tree, statement.bindings, statement.conditions))

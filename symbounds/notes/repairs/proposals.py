"""Repairs for the alarms of a note, in the author's own LaTeX.

Each edit of the text is read again, as the link itself was, and the worker ranks and proves the readings.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.check.findings import Mark, Remark, Repair, Step
from symbounds.check.outcome import Verdict
from symbounds.diagnose.advice import REPORT_SECONDS, fixes_for, worded
from symbounds.diagnose.answers import Candidate, Fix, Neighbour
from symbounds.diagnose.edits import OTHER_RELATIONS
from symbounds.errors import InputError
from symbounds.notes.faults import contained
from symbounds.notes.judging.evidence import Evidence
from symbounds.notes.judging.judge import Judgement
from symbounds.notes.judging.rows.comparison import Comparison
from symbounds.notes.reading.model import Link, Side
from symbounds.notes.reading.terms import reread
from symbounds.notes.repairs.edits import SCRIPTS, Edit, edits
from symbounds.notes.repairs.originals import Offsets, Original
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Items, Node, split
from symbounds.syntax.tokens import tokenize
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import Term, in_order

MOST_EDITS = 240
MOST_REPAIRED = 20
"""How many of a note's alarms get repairs."""
SUSPECT_ROW = "suspect-row"
_SETTLED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.GIVEN)
_LONGEST_CONTEXT = 50


def with_repairs(judgements: Sequence[Judgement], remarks: list[Remark]) -> tuple[Step, ...]:
    found = [each.step for each in judgements]
    for at in [at for at, step in enumerate(found) if step.verdict.is_alarm][:MOST_REPAIRED]:
        beside = [judgements[near] for near in (at - 1, at + 1) if 0 <= near < len(judgements)]
        with contained(found[at].place, remarks), suppress(InputError):
            found[at] = _Proposals(judgements[at], beside).repaired()
            if at:
                remarks += _blame(found[at], found[at - 1])
    return tuple(found)


def _blame(alarm: Step, before: Step) -> list[Remark]:
    """The best repair lies in the row above, which the link before leads to and nothing has shown to be right."""
    mark = alarm.marked
    is_above = mark and before.place <= mark.first <= before.end and mark.first.line < alarm.place.line
    if not (mark and is_above and alarm.repairs) or before.verdict in _SETTLED or before.verdict.is_alarm:
        return []
    message = f"this row is not proved, and the step at line {alarm.place.line} fails; {alarm.repairs[0].message}"
    return [Remark(mark.first, SUSPECT_ROW, message)]


class _EditableLink:
    """A judged link, and the means to read it again after an edit."""

    def __init__(self, judgement: Judgement) -> None:
        assert judgement.evidence and judgement.step.outcome
        self.evidence: Evidence = judgement.evidence
        self.link, self.outcome = self.evidence.step.link, judgement.step.outcome
        if self.outcome.verdict.is_alarm and self.evidence.failure.problem.claim is not self.evidence.whole.claim:
            whole = replace(self.evidence.whole.question(1), timeout=self.outcome.question.timeout)
            self.outcome = replace(self.outcome, question=whole, witness=None)  # It was a part of it that failed.
        self.claim = self.outcome.question.claim
        self.is_wrong = judgement.step.verdict.is_alarm or bool(self.evidence.wrong_row and self.evidence.fails)
        self.lexicon = self.evidence.scope.lexicon

    @property
    def starts_soundly(self) -> bool:
        """Whether its left side is proved equal to the row above, and so is not the wrong one."""
        before = self.evidence.scope.before
        is_equal = before and before.claim and before.claim.op == "eq"
        return bool(before and is_equal and self.evidence.oracle.verdict_of(before.number) is Verdict.PROVED)

    def claim_of(self, edited: Link) -> Term | None:
        """None if it cannot be read, or speaks of something new."""
        written = reread(self.evidence.step, edited, self.lexicon)
        if written is None or not written.free <= self.evidence.claim.free:
            return None
        try:
            claim = self.evidence.builder.like(self.evidence.whole, written)
        except InputError:
            return None
        return claim if claim.free <= self.claim.free else None

    def with_side(self, old: Side, items: Items) -> Term | None:
        left, right = (
            replace(side, items=items) if side == old else side for side in (self.link.left, self.link.right)
        )
        return self.claim_of(replace(self.link, left=left, right=right))


class _Proposals:
    def __init__(self, judgement: Judgement, beside: list[Judgement]) -> None:
        self.step, self.own = judgement.step, _EditableLink(judgement)
        self.link = link = self.own.link
        self.original = Original(link.place)
        others = (_EditableLink(other) for other in beside if other.evidence and other.step.outcome)
        self.beside = [
            (each, Neighbour(each.outcome.question, each.is_wrong))
            for each in others
            if each.link.right == link.left or each.link.left == link.right
        ]
        self.marks: dict[object, tuple[Side, Items]] = {}
        """For each family of edits, the items that it replaces."""
        leaves = ((leaf, side) for side in (link.left, link.right) for item in side.items for leaf in item.walk())
        self.names: dict[str, tuple[Node, str]] = {}
        for leaf, side in leaves:
            if leaf.op == "name" and (text := self.typed((leaf,), side)):
                self.names.setdefault(leaf.text, (leaf, text))

    def repaired(self) -> Step:
        written = [*self.relations(), *self.edited()]
        if self.own.evidence.miscopy:
            written = [each for each in written if Comparison(each.claim).is_identity] or written
        neighbours = [neighbour for _, neighbour in self.beside]
        fixes = fixes_for(self.own.outcome, REPORT_SECONDS, neighbours, written)
        best = fixes[0].candidate.family if fixes else None
        side, run = self.marks.get(best, (self.link.right, _unshared(self.link)))
        text = self.typed(run, side)
        marked = Mark(side.math.place_of(run[0].start), side.math.place_of(run[-1].end), text) if text else None
        return replace(self.step, repairs=tuple(map(self.worded, fixes)), marked=marked)

    def worded(self, fix: Fix) -> Repair:
        repair = worded(fix, lambda term: f"${self.latex(term)}$")
        unchanged = self.whole() if fix.candidate.added else ""
        return replace(repair, latex=repair.latex or unchanged or self.latex(fix.candidate.claim))

    def latex(self, term: Term) -> str:
        """With each letter spelt as the author spells it."""
        text = write_latex(term)
        for x in in_order(term.free):
            leaf, typed = self.names.get(self.own.lexicon.name(x), (None, ""))
            if leaf and x.name == leaf.text and (usual := write_latex(x)).startswith("\\"):
                text = typed.join(re.split(re.escape(usual) + "(?![A-Za-z])", text))
        return text

    def typed(self, items: Items, side: Side) -> str | None:
        span = self.original.span(items, side.math)
        return span and self.original.shown(span)

    def whole(self, patch: Offsets | None = None, new: str = "") -> str:
        """The link after a change. A side that is left implicit, or is in another display, is not shown."""
        link = self.link
        first = link.left.items if link.left.math is link.right.math else ()
        spans = (self.original.span(items, link.right.math) for items in (first, (link.sign,), link.right.items))
        ends = [end for span in spans if span for end in span]
        if not ends or (patch and not min(ends) <= patch[0] <= patch[1] <= max(ends)):
            return ""
        return self.original.shown((min(ends), max(ends)), patch, new)

    def relations(self) -> Iterator[Candidate]:
        link = self.link
        span = self.original.span((link.sign,), link.right.math)
        if not span:
            return
        for op, cost in OTHER_RELATIONS.get(self.own.claim.op, {}).items():
            claim = self.own.claim_of(replace(link, sign=read_items(tokenize(SIGNS[op]))[0]))
            if claim:
                words = _instead(SIGNS[op], self.original.shown(span))
                yield Candidate(claim, words, (), cost, 0, latex=self.whole(span, f" {SIGNS[op]} "))

    def edited(self) -> Iterator[Candidate]:
        """The first side of a chain, which is what is being bounded, is less often the wrong one."""
        link, names = self.link, [leaf for leaf, _ in self.names.values()]
        is_first = not any(other.link.right == link.left for other, _ in self.beside)
        left_cost = 0.4 if is_first else 0.2
        sides = (link.right,) if self.own.starts_soundly else (link.right, link.left)
        options = [(side, edit) for side in sides for edit in edits(side.items, names)]
        for side, edit in sorted(options, key=lambda option: option[1].cost)[:MOST_EDITS]:
            patch, new = self.original.span(edit.run, side.math), self.new_text(side, edit)
            if not patch or new is None:
                continue
            items = edit.applied(side.items)
            claim = self.own.with_side(side, items)
            if claim and claim is not self.own.claim:
                context = self.context(side, edit) or patch
                words = _instead(self.original.shown(context, patch, new), self.original.shown(context))
                changed = tuple(self.carried(other, each, side, items) for other, each in self.beside)
                cost = edit.cost + (left_cost if side is link.left else 0)
                family = (side is link.left, edit.path, edit.start, len(edit.template) < 2 or edit.template)
                self.marks[family] = (side, edit.run)
                around = self.original.span(side.items, side.math) or context
                latex = self.whole(patch, new) or self.original.shown(around, patch, new)
                yield Candidate(claim, words, (), cost, family, neighbours=changed, latex=latex)

    def carried(self, other: _EditableLink, neighbour: Neighbour, side: Side, items: Items) -> Term:
        shares = side in (other.link.left, other.link.right)
        return (shares and other.with_side(side, items)) or neighbour.question.claim

    def new_text(self, side: Side, edit: Edit) -> str | None:
        """An argument that had no braces gets them when it grows."""
        spelt: dict[Items, str] = {(leaf,): text for leaf, text in self.names.values()}
        texts = [self.typed(edit.run, side), *(spelt.get(run) or self.typed(run, side) for run in edit.others)]
        if None in texts:
            return None
        new, text = edit.filled(filter(None, texts)), self.original.text
        holder = _holder(side.items, edit.path)
        start, end = self.original.span(edit.run, side.math) or (0, 0)
        is_bare = holder and holder.op != "group" and holder.args == edit.run and text[:start].rstrip()[-1:] != "{"
        if is_bare and len(new) > 1:
            return f"{{{new}}}"
        before = " " if new[:1].isalpha() and text[start - 1 : start].isalpha() else ""
        after = " " if new[-1:].isalpha() and text[end : end + 1].isalpha() else ""
        return before + new + after

    def context(self, side: Side, edit: Edit) -> Offsets | None:
        """The most that is short enough to show around an edit: the side, its summand, or an inner one."""
        items = side.items
        for at in (*edit.path, edit.start):
            signs = [place for place, item in enumerate(items) if item.is_sign("+", "-")]
            last = at + len(edit.run) - 1 if items[at : at + len(edit.run)] == edit.run else at
            start = max((place for place in signs if place <= at), default=0)
            end = min((place for place in signs if place > last), default=len(items))
            for run in (items, items[start:end], _with_scripts(items, at, last)):
                span = self.original.span(run, side.math)
                if span and len(self.original.shown(span)) <= _LONGEST_CONTEXT:
                    return span
            items = items[at].args
        return None


def _unshared(link: Link) -> Items:
    """The right side, from the first to the last of its terms that the left side does not have."""
    old = split(link.left.items, "+", "-")
    new = [term for term in split(link.right.items, "+", "-") if term and term not in old]
    return (*new[0], *new[-1]) if new else link.right.items


def _instead(new: str, old: str) -> str:
    return f"write ${new}$ in place of ${old}$" if new.strip() else f"leave out ${old}$"


def _with_scripts(items: Items, first: int, last: int) -> Items:
    """A run, with the base that it is a script of, and with its own scripts."""
    while first and items[first].op in SCRIPTS:
        first -= 1
    while last + 1 < len(items) and items[last + 1].op in SCRIPTS:
        last += 1
    return items[first : last + 1]


def _holder(items: Items, path: tuple[int, ...]) -> Node | None:
    holder = None
    for at in path:
        holder = items[at]
        items = holder.args
    return holder

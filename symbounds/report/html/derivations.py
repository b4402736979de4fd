"""Derivations as parts of the page: each file's preface, and each theorem's statement, standing and chains."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from symbounds.check.findings import Step
from symbounds.check.records import TheoremReport, Trust, citations, stands, worst
from symbounds.documents.reading import latex_document
from symbounds.report.evidence import with_carets
from symbounds.report.html.entries import Entries
from symbounds.report.html.lines import typeset_term, typeset_tokens
from symbounds.report.html.notes import note
from symbounds.report.html.outline import Display, Entry, Line, Part, Passage, Standing
from symbounds.report.html.prose import linked
from symbounds.report.notation import defined_in, in_notation
from symbounds.report.rows import defined
from symbounds.report.statements import statement
from symbounds.report.words import Names, names_in, with_values_quoted, words
from symbounds.syntax.tokens import Place, Token, tokenize
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import Term


def derivations(entries: Entries, theorems: Sequence[TheoremReport]) -> list[Part]:
    """A part for each file, from the steps that stand in no note. A step that no theorem holds has only its title."""
    holders = {_key(step): theorem for theorem in theorems for step in theorem.steps}

    def holder(entry: Entry) -> TheoremReport | None:
        return holders.get(_key(entry.step))

    def file(entry: Entry) -> str:
        return (holder(entry) or entry.step).place.file

    parts = []
    for name, own in groupby(entries.left_over(), file):
        builder = _Builder(name, [theorem for theorem in theorems if theorem.place.file == name], entries)
        for _, some in groupby(own, lambda entry: (id(holder(entry)), entry.step.theorem)):
            first, *others = some
            builder.add([first, *others], holder(first))
        parts.append(builder.whole)
    return parts


def _key(step: Step) -> tuple[Place, str, str]:
    return step.place, step.theorem, step.source


class _Builder:
    def __init__(self, file: str, theorems: Sequence[TheoremReport], entries: Entries) -> None:
        self.entries, self.names = entries, names_in(theorems)
        self.whole = Part("file", entries.new_id(), source=entries.file_name(file))
        self.ids: dict[str, str] = {}  # of the theorems so far, by their titles
        preface = theorems[0].topic.preface if theorems else ""
        self.notation = defined_in(preface, self.names)
        self.whole.title = self.words(theorems[0].topic.title) if theorems else Markup()
        for paragraph in preface.split("\n\n"):
            here = [(short.applied(), short.formula) for short in self.notation if short.paragraph == paragraph]
            self.whole.children += _printed(defined(here) if here else words(paragraph, self.names), entries)

    def add(self, own: list[Entry], theorem: TheoremReport | None) -> None:
        part = Part("derivation", self.entries.new_id(), self.words(own[0].step.theorem))
        readings, concluding = {entry: entry.step.reading for entry in own}, set()
        if theorem:
            shown = in_notation(theorem, self.notation)
            short = {_key(step): each.reading for step, each in zip(theorem.steps, shown.steps, strict=True)}
            readings, concluding = {entry: short[_key(entry.step)] for entry in own}, _concluding(theorem)
            part.children += _printed(statement(shown), self.entries)
            part.standing = self.standing(own, theorem, shown)
        elif part.caption:
            ledger = {words: self.entries.words(words, each.step) for each in own for words in each.step.rests_on}
            verdict = worst(entry.step.verdict for entry in own)
            part.standing = Standing(own, citations(ledger), list(ledger.values()), verdict=verdict)
        steps = Part("steps", self.entries.new_id())
        for is_conclusion, some in groupby(own, lambda entry: _key(entry.step) in concluding):
            for at, chain in enumerate(_chains([(entry, readings[entry]) for entry in some])):
                lead = [Markup("The stated conclusion follows:")] if is_conclusion and not at else []
                lines = [self.line(entry, term, goes_on=link > 0) for link, (entry, term) in enumerate(chain)]
                steps.children.append(Passage(chain[0][0].step.place, [*lead, Display(lines)]))
        for entry in own:
            entry.within = part.caption
        part.children.append(steps)
        self.whole.children.append(part)
        self.ids[own[0].step.theorem] = part.id

    def standing(self, own: Sequence[Entry], theorem: TheoremReport, shown: TheoremReport) -> Standing:
        """`shown` is the theorem in its file's notation. Its steps word what they trust as its ledger does."""
        trusted = [self.trust(each) for each in shown.ledger]
        self.entries.wordings |= dict(zip((with_carets(str(each)) for each in theorem.ledger), trusted, strict=True))
        return Standing(own, citations(theorem.ledger), trusted, verdict=theorem.verdict)

    def line(self, entry: Entry, term: Term | None, goes_on: bool) -> Line:
        step = entry.step
        entry.claim = write_latex(term) if term else entry.claim
        cells = [typeset_tokens(tokenize(entry.claim), True)]
        if term and term.op in SIGNS:
            left, right = (tokenize(write_latex(side)) for side in term.args)
            signed = [Token(SIGNS[term.op], step.place), *right]
            cells = [
                typeset_tokens([] if goes_on else left, True),
                typeset_tokens(signed, True, {step.place: entry.group}, goes_on=True),
            ]
        by = self.applied(step.message) if stands(step.verdict) else Markup()
        if step.message.startswith("by ") and by:
            self.entries.wordings[with_carets(step.message)] = by
        reason = Markup("; ").join(dict.fromkeys(filter(None, (self.words(step.reason), by))))
        return Line(self.entries.new_id(), cells, [entry], reason=reason)

    def applied(self, message: str) -> Markup:
        """A step's message, with a link to each earlier theorem of the file that it applies."""
        titles = "|".join(map(re.escape, sorted(self.ids, key=len, reverse=True)))
        pieces = re.split(rf"(?:(?<=^by)|(?<= and)) ({titles})(?: (?=at |and )|$)", with_values_quoted(message))
        return Markup(" ").join(linked(self.words(piece), self.ids.get(piece, "")) for piece in pieces if piece)

    def words(self, text: str) -> Markup:
        return _sentence(text, self.names, self.entries)

    def trust(self, trust: Trust) -> Markup:
        stated = Markup(": ") + typeset_term(trust.statement) if trust.statement else ""
        return Markup("{}: {}{}").format(trust.kind, self.words(trust.source), stated)


def _concluding(theorem: TheoremReport) -> set[tuple[Place, str, str]]:
    """The steps that check a stated conclusion, after others. They stand where the theorem does."""
    stated = {_key(step) for step in theorem.steps if step.place == theorem.place}
    return stated if len(stated) < len(theorem.steps) else set()


def _chains(links: Sequence[tuple[Entry, Term | None]]) -> list[list[tuple[Entry, Term | None]]]:
    """A link that starts where the last one ended goes on from it."""
    chains, last = list[list[tuple[Entry, Term | None]]](), None
    for entry, term in links:
        sides = term.args if term and term.op in SIGNS else (None, None)
        if last is None or sides[0] is not last:
            chains.append([])
        chains[-1].append((entry, term))
        last = sides[1]
    return chains


def _printed(latex: str, entries: Entries) -> list[Part | Passage]:
    """The page sets what the LaTeX export writes, so that the two say the same."""
    return note(latex_document(latex), "", entries).children


def _sentence(text: str, names: Names, entries: Entries) -> Markup:
    passages = (each for each in _printed(words(text, names), entries) if isinstance(each, Passage))
    content = (each for passage in passages for each in passage.content if not isinstance(each, Display))
    return Markup().join(each.cells[0].html if isinstance(each, Line) else each for each in content)

"""One theorem with all that the checks know of it: what it and its proof state, and what follows from that."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from symbounds.caching import cached_property
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.worker import ask
from symbounds.documents.blocks import Document, Formula
from symbounds.errors import InputError
from symbounds.notes.judging.judge import Judgement
from symbounds.notes.judging.proofs.unknowns import (
    arithmetic_instances,
    compound_numbers,
    in_numbers,
    is_arithmetic,
    numbers,
    unknowns,
)
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.quoting import in_dollars, shortened
from symbounds.notes.reading.model import Kind, Position, Premise, Reading, Role, Standing, Step
from symbounds.notes.steering.anchors import Anchors
from symbounds.notes.theorems.outline import Theorem, running_text, theorems_in
from symbounds.notes.theorems.passages import MARK, Words
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term, integer, le, lt, unquantified

COMPARISONS = ("le", "lt", "ge", "gt", "eq")
FACTS = rf"(?P<it>{MARK}(?: and {MARK})?)"
_SINCE = rf"\b(?:since|because|as|using|uses|used|recall(?:ing)?|by|is)(?: that| the (?:fact that|inequality))? {FACTS}"
_UNSETTLED = (Verdict.NEEDS_CONTEXT, Verdict.UNKNOWN)
_COUNTS = frozenset("nmNMTKdk")
_FRACTIONS = frozenset({"delta", "epsilon", "gamma", "p"})
_UNSIGNED = frozenset({*"abuvwxyzXYZ", r"\ell", "mu", "theta"})
_MOST_FACTS, _MOST_PREMISES, _EFFORT = 20, 120, 0.1
_LONGEST_PROSE, _LONGEST_FORMULA = 30, 90


class Text:
    """A whole note. `judged` has only the steps that were asked for."""

    def __init__(self, document: Document, reading: Reading, judged: Mapping[Step, Judgement], timeout: float) -> None:
        self.document, self.reading, self.judged, self.timeout = document, reading, judged, timeout
        self.theorems, self.rest = theorems_in(document), running_text(document)
        self.named = {label: theorem for theorem in self.theorems for label in theorem.labels}
        self._given: dict[tuple[int, Place], list[Premise]] = {}

    @cached_property
    def _premises(self) -> dict[object, list[Premise]]:
        found = defaultdict[object, list[Premise]](list)
        for premise in self.reading.premises:
            steps = [self.reading.steps[number] for number in premise.steps]
            if not any(step.is_intermediate for step in steps):
                found[id(steps[-1].link.right.math.tokens) if steps else premise.place].append(premise)
        return found

    def said_in(self, formulas: Iterable[Formula]) -> list[Premise]:
        """The premises that these formulas give, in the order of reasoning."""
        found = dict.fromkeys(premise for each in formulas for premise in self._given_by(each))
        return sorted(found, key=lambda premise: premise.position.order)

    def _given_by(self, formula: Formula) -> list[Premise]:
        if (own := (id(formula.tokens), formula.place)) not in self._given:
            keys = (*own, *dict.fromkeys(token.place for token in formula.tokens))
            self._given[own] = [premise for key in keys for premise in self._premises.get(key, ())]
        return self._given[own]

    def place_of(self, words: Words) -> Place:
        """The line on which they stand, if their last word is found in the source."""
        start, word = words.place, words.text.rstrip("}").replace("{", " ").split()[-1]
        try:
            found = [span.start for span in self._anchors.some(word)]
        except InputError:
            return start
        later = (
            each for each in found if (each.file, each.cell) == (start.file, start.cell) and each[1:3] >= start[1:3]
        )
        return next((each for each in later if each.line < start.line + _LONGEST_PROSE), start)

    @cached_property
    def _anchors(self) -> Anchors:
        return Anchors(self.document)

    def ask(self, question: Question) -> Outcome:
        return ask(replace(question, timeout=self.timeout))


@dataclass(frozen=True)
class Failure:
    """A point that meets the hypotheses of `question`, where its claim is false."""

    question: Question
    outcome: Outcome

    def __str__(self) -> str:
        values = self.outcome.witness.values if self.outcome.witness else ()
        own = ((name.name, write_plain(value)) for name, value in values if name in self.question.claim.free)
        return ", ".join(f"${shortened(x, _LONGEST_FORMULA)} = {shortened(y, _LONGEST_FORMULA)}$" for x, y in own)


class Argument:
    def __init__(self, theorem: Theorem, text: Text) -> None:
        self.theorem, self.text, self.reading = theorem, text, text.reading
        self.statement, self.proof = text.said_in(theorem.statement.formulas), text.said_in(theorem.proof.formulas)

    @property
    def claims(self) -> list[Premise]:
        """The comparisons that the theorem claims."""
        return [
            each for each in claims_of(self.statement, self.theorem) if len(each.steps) < 2 and self.is_comparison(each)
        ]

    @cached_property
    def letters(self) -> frozenset[Term]:
        """The variables of the theorem's statement."""
        return frozenset().union(*(meaning(each).free for each in self.statement))

    @cached_property
    def settled(self) -> list[Premise]:
        """The statement, and what the running text has fixed before it."""
        return [*outer_premises(self.reading, self.statement), *self.statement]

    @property
    def derived(self) -> list[Premise]:
        """The comparisons that its proof claims: each link, and each chain from end to end."""
        return [each for each in self.proof if each.steps and self.is_comparison(each)]

    @cached_property
    def unsettled(self) -> list[Premise]:
        """The links of the proof that were judged, with neither a proof nor an alarm, and that are plainly claimed."""
        links = {each: self.step_of(each) for each in self.derived if len(each.steps) == 1}
        judged = {each: self.text.judged[step].step for each, step in links.items() if step in self.text.judged}
        return [each for each, found in judged.items() if found.verdict in _UNSETTLED and not links[each].caveat]

    def reasons(self, pattern: str = _SINCE) -> list[Premise]:
        """What the proof states inline after a word such as "since", and no verdict has settled."""
        found = (each for words in self.theorem.proof.find(pattern) for each in words.formulas if not each.display)
        stated = (each for each in self.text.said_in(found) if each.standing is Standing.STATED)
        return [each for each in stated if not each.steps or each in self.unsettled]

    def position_of(self, premise: Premise) -> Position:
        """Just before it is stated."""
        return self.step_of(premise).position if premise.steps else premise.position

    def is_comparison(self, premise: Premise) -> bool:
        steps = [self.reading.steps[number] for number in premise.steps]
        is_claimed = all(step.role is Role.STEP and not step.is_foreign for step in steps[-1:])
        return is_claimed and meaning(premise).op in COMPARISONS and is_arithmetic(meaning(premise))

    def step_of(self, premise: Premise) -> Step:
        return self.reading.steps[premise.steps[-1]]

    def cited_by(self, words: Words) -> list[Theorem]:
        found = (self.text.named[name] for name in words.cited if name in self.text.named)
        return [each for each in dict.fromkeys(found) if each is not self.theorem]

    def known_at(self, here: Position) -> list[Premise]:
        """What is in force there, or was stated in this proof, nearest first. The theorem's own claims are not.

        Running text has no borders, so there only this paragraph and the one before count.
        """
        own, stated, claimed = set(self.proof), set(self.statement), set(claims_of(self.statement, self.theorem))
        earlier = (each for each in reversed(self.reading.premises) if each.position.order < here.order)
        since = 0 if self.theorem.statement.blocks else here.paragraph - 1
        earlier = (each for each in earlier if each.position.paragraph >= since)
        known = (
            each
            for each in earlier
            if each.region in here.within or each in stated or (each in own and not is_case(each))
        )
        return [each for each in known if each not in claimed][:_MOST_PREMISES]

    def position_at(self, words: Words) -> Position | None:
        """That of the first thing said in these words of the proof, or else just after the last before them."""
        if said := self.text.said_in(words.formulas):
            return said[0].position
        before = [*self.statement, *self.text.said_in(Words(words.passage, 0, words.start).formulas)]
        return replace(before[-1].position, order=before[-1].position.order + 1) if before else None

    def is_unread(self, variables: Iterable[Term], here: Position, least: Doubt = Doubt.RESTRICTED) -> bool:
        """Whether words that were not understood may say more about these variables."""
        keys = {key for each in variables for key in (self.reading.lexicon.key(each), self.reading.lexicon.name(each))}
        return any(
            gap.keys & keys or (not gap.keys and gap.region.kind is Kind.THEOREM and gap.doubt is Doubt.RESTRICTED)
            for gap in self.reading.gaps
            if gap.doubt >= least and gap.region in here.within and gap.position.paragraph <= here.paragraph
            if gap.region.kind is not Kind.CASE or gap.position.order < here.order
        )

    def failure(self, claim: Term, facts: Sequence[Term], is_signed: bool = True) -> Failure | None:
        """A counterexample in the usual ranges. `is_signed`: every unknown is taken to be positive."""
        related = _constraining(facts_about(claim, facts), numbers(claim))
        hypotheses = (*map(in_numbers, related), *self._usual(claim, related, is_signed))
        question = Question(in_numbers(claim), hypotheses, assume_defined=True, effort=_EFFORT)
        outcome = self.text.ask(replace(question, prove=False))
        return Failure(question, outcome) if outcome.verdict is Verdict.REFUTED else None

    def _usual(self, claim: Term, facts: Sequence[Term], is_signed: bool) -> Iterator[Term]:
        """The tighter these are, the fewer the warnings. A range that the text gives takes their place."""
        ranged = {number for each in facts if len(numbers(each)) == 1 for number in numbers(each)}
        for each in dict.fromkeys(found for term in (claim, *facts) for found in unknowns(term)):
            number, name = in_numbers(each), self.letter(each)
            if self.is_count(each):
                yield from (integer(number), le(0 if number in ranged or each.op == "Card" else 2, number))
            elif is_signed or name not in _UNSIGNED:
                yield le(0, number) if number in ranged else lt(0, number)
            if name in _FRACTIONS or each.op == "Prob":
                yield le(number, 1)

    def letter(self, unknown: Term) -> str:
        """That of a variable, or of the family that it is a member of."""
        if unknown.op in ("at", "call"):
            return self.letter(unknown.args[0])
        return self.reading.lexicon.name(unknown) if unknown.op == "var" else ""

    def is_count(self, unknown: Term) -> bool:
        return unknown.op == "Card" or (unknown.op == "var" and self.letter(unknown) in _COUNTS)


def meaning(premise: Premise) -> Term:
    assert premise.instance
    return unquantified(premise.instance)


def outer_premises(reading: Reading, statement: Sequence[Premise]) -> Iterator[Premise]:
    """Those before a statement that are in no theorem and no proof."""
    start = statement[0].position.order if statement else 0
    earlier = (each for each in reading.premises if each.position.order < start)
    return (each for each in earlier if each.region.kind in (Kind.DOCUMENT, Kind.SECTION))


def claims_of(statement: Sequence[Premise], theorem: Theorem | None) -> list[Premise]:
    """What a theorem states. If all of it was read as hypotheses, as after "for all n", that is the last one."""
    stated = [each for each in statement if each.standing is Standing.STATED]
    last = statement[-1:] if theorem and not theorem.concludes_in_words else ()
    return stated or [each for each in last if not each.doubt and _is_bound(meaning(each))]


def _is_bound(statement: Term) -> bool:
    return statement.op in COMPARISONS and bool(compound_numbers(statement))


def terms_of(premises: Iterable[Premise]) -> list[Term]:
    """A link that only rewrites plain letters says nothing, and would slow the search for a counterexample."""
    said = (each for each in premises if not (each.steps and _is_rewriting(meaning(each))))
    return [each.term for each in said if each.term]


def _is_rewriting(link: Term) -> bool:
    return link.op == "eq" and all(side.op != "var" for side in link.args) and not compound_numbers(link)


def is_case(premise: Premise) -> bool:
    return premise.standing is Standing.ASSUMED and premise.region.kind in (Kind.CASE, Kind.PARAGRAPH)


def facts_about(claim: Term, facts: Sequence[Term]) -> list[Term]:
    """The instances of these facts that share an unknown with the claim, or with one that does."""
    found: dict[Term, None] = {}
    about = {in_numbers(each): each for each in unknowns(claim)}
    for _ in range(3):
        letters = {_initial(variable) for each in about.values() for variable in each.free}
        near = (fact for fact in facts if not letters.isdisjoint(map(_initial, fact.free)))
        offered = dict.fromkeys(each for fact in near for each in arithmetic_instances(fact, about.values()))
        fitting = [each for each in offered if each not in found and numbers(each) & about.keys()]
        fitting.sort(key=lambda each: len(numbers(each) - about.keys()))
        found |= dict.fromkeys(fitting[: _MOST_FACTS - len(found)])
        about |= {in_numbers(each): each for fact in found for each in unknowns(fact)}
    return list(found)


def _constraining(facts: list[Term], wanted: frozenset[Term]) -> list[Term]:
    """Without those that have a quantity of their own, which can be chosen to make them true."""
    counts = Counter(number for fact in facts for number in numbers(fact))
    kept = [fact for fact in facts if all(counts[each] > 1 for each in compound_numbers(fact) - wanted)]
    return facts if len(kept) == len(facts) else _constraining(kept, wanted)


def _initial(variable: Term) -> str:
    """Its letter, which a family shares with its members."""
    return variable.name.partition("_")[0].lstrip("\\")


def shown(term: Term) -> str:
    return in_dollars(write_latex(term), _LONGEST_FORMULA)

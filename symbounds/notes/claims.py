r"""One claim and its assumptions, read as a small note: a directive for each assumption, and then a display.

>>> claim = read_claim(r"\sum_{t=1}^T \eta \le 1", [r"\eta is positive"])
>>> claim.hypotheses, claim.conventions
((gt(eta, 0),), (in(T, Integers), le(1, T)))

A note's step takes the premises that seem to bear on it. A claim takes all of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from symbounds.check.outcome import Question
from symbounds.check.worker import ask
from symbounds.documents.blocks import Directive, Formula, Prose
from symbounds.errors import InputError
from symbounds.notes.judging.ambiguities import in_words, other_claims
from symbounds.notes.judging.grounds import guessed_constants
from symbounds.notes.judging.premises.instances import instances
from symbounds.notes.judging.premises.quantities import free_in
from symbounds.notes.judging.premises.scope import Index, Known, Scope
from symbounds.notes.judging.problems.conventions import conventions, usual_meanings
from symbounds.notes.judging.problems.problem import ProblemBuilder
from symbounds.notes.judging.proofs.proving import GLANCE
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading.model import Premise, Reading, Step
from symbounds.notes.reading.reader import read_blocks
from symbounds.syntax.latex import offset_of
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.syntax.latex.meaning.calculus import is_unworked
from symbounds.syntax.names import GREEK, latex_name
from symbounds.syntax.tokens import Place, tokenize
from symbounds.terms import INTEGERS, REAL, Term, all_of, body_at, conjuncts, in_order

_CLAIM = "claim"
_DELIMITERS = re.compile(r"\$|(?<!\\)\\[][()]|\\(?:begin|end)\{(?:equation|align|gather|multline|displaymath)\*?\}")
_QUANTIFIED = re.compile(r"(?i)\b(for|forall|every|each)\b|∀")
_ANY_FUNCTION = frozenset("fgh")
_NOISES = frozenset({"epsilon", "xi", "zeta", "eta", "nu", "e", "u", "v", "w", "x", "y", "z"})
_BY_CONVENTION = ("ten", "bits")
_MANY = 4


class NoChainError(InputError):
    """The claim is not made of links: it is a membership, say, or has an "or"."""


@dataclass(frozen=True)
class Claim:
    """A claim as it was read, with all that is assumed of it.

    conventions: the usual ranges of the symbols that were given none.
    meanings:    the functions that were given their usual meaning.
    is_open:     no assumption speaks of some number in it, which then lies where the claim is defined.
    caveat:      why a counterexample would show no mistake.
    doubts:      what a proof would rest on that nobody has said.
    """

    term: Term
    hypotheses: tuple[Term, ...]
    conventions: tuple[Term, ...] = ()
    meanings: tuple[str, ...] = ()
    is_open: bool = False
    caveat: str = ""
    doubts: tuple[str, ...] = ()


def read_claim(latex: str, assumptions: Sequence[str]) -> Claim:
    """Assumptions are in words, LaTeX or plain syntax. Raises InputError unless each is understood."""
    bare = _DELIMITERS.sub(lambda match: " " * len(match[0]), latex)
    place = Place(_CLAIM)
    stated = [Directive("assume", text, Place("assumption", at)) for at, text in enumerate(assumptions, 1)]
    display = Formula(tuple(tokenize(bare, place)), place, display=True)
    reading = read_blocks([*stated, Directive("role", "step", place), Prose("Then ", place), display])
    steps = _links(reading, latex)
    scope, meanings = Scope(Index(reading), steps[-1]), list[str]()
    premises = [each for each in reading.premises if each.entry]
    builder = ProblemBuilder(scope)
    term = builder.finished(usual_meanings(all_of(*(step.claim for step in steps if step.claim)), scope, meanings))
    said = [builder.finished(usual_meanings(each, scope, meanings)) for each in _hypotheses(premises, term)]
    hypotheses = tuple(dict.fromkeys(part for whole in said for part in conjuncts(whole)))
    spoken_of = free_in(hypotheses)
    guessed = dict.fromkeys((*guessed_constants(term, scope), *_guessed(term, spoken_of)))
    guesses = (f"the guess that {each.name} is not random" for each in guessed)
    usual = tuple(conventions(term, hypotheses, scope))
    question = Question(term, (*hypotheses, *usual), assume_defined=True, effort=GLANCE, prove=False, shrink=False)
    caveats = chain(_caveats(reading, term.free | spoken_of, spoken_of), _ambiguities(steps, question, builder))
    return Claim(
        term,
        hypotheses,
        usual,
        tuple(dict.fromkeys(meanings)),
        is_open=any(each.sort == REAL for each in term.free - spoken_of),
        caveat=next(caveats, ""),
        doubts=(*guesses, *(f"an assumption, {each.doubt}" for each in premises if each.doubt)),
    )


def _links(reading: Reading, latex: str) -> Sequence[Step]:
    """The claim's steps, if they and all the rest were read."""
    for remark in reading.remarks:
        raise InputError(remark.message if remark.place.file == _CLAIM else f"the assumption {remark.message}")
    for step in reading.steps:
        if step.claim is None:
            place, message = (step.trouble.place, step.trouble.message) if step.trouble else (step.link.place, "unread")
            raise NoChainError(message, latex, offset_of(latex, place))
        if step.arrow or step.caveat or step.link.sign.text in LOOSE or "bracket" in step.ambiguities:
            raise NoChainError("only a chain of =, <, > and the like is checked; give assumptions separately", latex)
        if step.is_alone or step.is_foreign:
            why = "does not fit the sorts that the assumptions give" if step.is_alone else "is not about real numbers"
            raise InputError(f"the claim {why}", latex, offset_of(latex, step.link.place))
    asides = (aside for each in read_chains(reading.formulas[-1].items) for aside in each.asides.values())
    has_condition = any(not each.steps and not each.entry for each in reading.premises)
    if has_condition or any(item.op in ("text", "name", "group") for aside in asides for item in aside):
        raise NoChainError("a condition is not read beside the claim; give assumptions separately", latex)
    if not reading.steps:
        raise NoChainError("this is not a statement; write a relation, such as a <= b", latex)
    for gap in reading.gaps:
        if gap.doubt is not Doubt.STRICT:
            raise InputError(f'"{gap.words}" was not understood')
    return reading.steps


def _ambiguities(steps: Sequence[Step], question: Question, builder: ProblemBuilder) -> Iterator[str]:
    """The other readings that are not seen to fail, of links that fail as they are read. Here log is natural."""

    def fails(claim: Term) -> bool:
        meant = builder.finished(usual_meanings(claim, builder.scope, []))
        return ask(replace(question, claim=meant)).verdict.is_alarm

    for step in steps:
        for kind, other in other_claims(step, builder.scope.lexicon, is_natural=True):
            if kind not in _BY_CONVENTION and step.claim and fails(step.claim) and not fails(other):
                yield in_words(kind)


def _guessed(claim: Term, spoken_of: frozenset[Term]) -> list[Term]:
    """What stands only under means and variances may well be random."""
    means = {part for part in claim.subterms() if part.op in ("Expect", "Var", "Cov", "Prob")}

    def outside(term: Term) -> frozenset[Term]:
        return frozenset() if term in means else frozenset([term]).union(*map(outside, term.args))

    inside = claim.free - outside(claim) - spoken_of
    return [each for each in in_order(inside) if each.sort == REAL and each.name in _NOISES]


def _hypotheses(premises: Sequence[Premise], claim: Term) -> list[Term]:
    """No model can be tried at every index. So only those that matter are kept, where they can all be listed."""
    known = [Known(each, term, term) for each in premises if (term := _as_meant(each, claim))]

    def at(terms: Sequence[Term]) -> list[list[Term]]:
        target = all_of(claim, *terms)
        return [[term for term, _ in instances(each, target)] or [each.term] for each in known]

    near = at([])
    needed = at([term for terms in near for term in terms])
    listed = [term for terms in needed for term in terms]
    if list(map(set, at(listed))) == list(map(set, needed)) and all(len(terms) < _MANY for terms in needed):
        return listed
    return [*(each.term for each in known), *(term for terms in near for term in terms)]


def _as_meant(premise: Premise, claim: Term) -> Term | None:
    """An update rule that is not quantified is of the claim's own step."""
    term, is_quantified = premise.term, premise.entry and _QUANTIFIED.search(premise.entry.argument)
    if term and premise.defines and not is_quantified and term.op == "ForAll" and term.args[1] is INTEGERS:
        index = next((each for each in claim.free if each.name == term.args[0].name), None)
        return body_at(term, index) if index else term
    return term


def _caveats(reading: Reading, variables: frozenset[Term], spoken_of: frozenset[Term]) -> Iterator[str]:
    r"""A plain letter may stand for anything. `\bar x`, `H(p)` and `\lambda_{\min}(A)` stand for something."""
    for variable in in_order(variables):
        stem = variable.name.partition("_")[0]
        is_letter = variable.name.isidentifier() and (len(stem) == 1 or stem in GREEK)
        is_called = variable.sort.takes and not reading.lexicon.key(variable).endswith("_")
        is_arbitrary = variable.name in _ANY_FUNCTION if is_called else is_letter or variable.sort.shape
        if variable in reading.lexicon.opaque or is_unworked(variable):
            yield f"the meaning of ${reading.lexicon.opaque.get(variable, variable.name)}$ was not read"
        elif not is_arbitrary and (variable not in spoken_of or (is_called and not is_letter)):
            yield f"the meaning of ${latex_name(variable.name)}$ was not read"
    yield from (f'"{gap.words}" was read without its strictness' for gap in reading.gaps)

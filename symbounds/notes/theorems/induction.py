"""An induction that does not start, or starts in the wrong place."""

from __future__ import annotations

import re

from symbounds.notes.judging.proofs.unknowns import compound_numbers, numbers, unknowns
from symbounds.notes.reading.model import Standing
from symbounds.notes.theorems.argument import Argument, facts_about, meaning, shown, terms_of
from symbounds.notes.theorems.passages import MARK, typed
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.tree import latex_name
from symbounds.syntax.tokens import Place
from symbounds.terms import REAL, Term, conjuncts, in_order, num, substitute

_ANNOUNCED = rf"(?:by|use|using|via) (?:an? )?(?:strong |complete )?induction(?: (?:on|over|in) {MARK})?"
_STARTS = r"\bbas(?:e|is)\b|initial|trivial|clear|obvious|immediate|start|begin|empty|first|vacuous|nothing to"
_STEP = r"inducti(?:on|ve) (?:step|hypothesis)|(?:assume|suppose)[^.]*(?:holds|true|claim|bound)"
_VALUE = r"(?:%s)(?:=|\\leq?|\\in\\\{)(\d+)((?:,\d+)*)(?:\\\})?[.,]?"


def counters(claim: Term, argument: Argument) -> list[Term]:
    """What an induction for this claim may run over: what the proof names, or else each index and limit."""
    named = {typed(each).strip() for words in argument.theorem.proof.find(_ANNOUNCED) for each in words.formulas}
    letters = [each for each in in_order(claim.free) if each.sort == REAL]
    if named:
        return [each for each in letters if latex_name(argument.letter(each)) in named]
    places = (arg for part in claim.subterms() if part.op in ("at", "Range") for arg in part.args[1:])
    return [each for each in dict.fromkeys(name for arg in places for name in in_order(arg.free)) if each in letters]


def _bases(names: str, argument: Argument) -> dict[int, Place]:
    """The values that the proof gives to an index, as in "for n = 1"."""
    found: dict[int, Place] = {}
    for formula in reversed(argument.theorem.proof.formulas):
        if match := re.fullmatch(_VALUE % names, "".join(typed(formula).split())):
            values = [0] if r"\le" in match[0] else [int(each) for each in (match[1], *match[2].split(",")[1:])]
            found |= dict.fromkeys(values, formula.place)
    return found


@rule
def missing_base_case(argument: Argument) -> Suspicions:
    """An induction has no base case, or has one that is later than the first index claimed, or one that fails."""
    proof = argument.theorem.proof
    announced = next(proof.find("induction"), None)
    if not announced or not proof.has(_ANNOUNCED):
        return
    has_start = proof.has(_STARTS) or any(re.search(r"_\{?[01]\b", typed(each)) for each in proof.formulas)
    if proof.has(_STEP) and not has_start and not _bases(r"[^=]{1,12}", argument):
        yield argument.text.place_of(announced), "this induction has a step, and no base case"
    for claim in argument.claims[-1:]:
        for index in counters(meaning(claim), argument)[:1]:
            yield from _wrong_start(meaning(claim), index, argument)


def _wrong_start(claim: Term, index: Term, argument: Argument) -> Suspicions:
    name = latex_name(argument.letter(index))
    bases = _bases(re.escape(name), argument)
    if not bases:
        return
    base, first, here = min(bases), _first(index, argument), argument.claims[-1].position
    if first is not None and first < base:
        yield bases[base], f"the induction starts at ${name} = {base}$, but ${name} = {first}$ is claimed too"
        return
    start = substitute(claim, {index: num(base)})
    facts = terms_of(each for each in argument.known_at(here) if not each.steps)
    spoken_of = {each for fact in facts_about(start, facts) for each in numbers(fact)}
    is_read = compound_numbers(start) <= spoken_of and all(each.op in ("at", "var") for each in unknowns(start))
    if is_read and not argument.is_unread(start.free, here) and (failure := argument.failure(start, facts)):
        why = f"the hypotheses allow {failure}" if start.free else "that is false"
        yield bases[base], f"the base case is {shown(start)}, but {why}"


def _first(index: Term, argument: Argument) -> int | None:
    """The least value for which the theorem is stated."""
    assumed = (each for each in argument.statement if each.standing is Standing.ASSUMED)
    for bound in (part for each in assumed for part in conjuncts(meaning(each)) if len(part.args) == 2):
        low, high = bound.args if bound.op in ("le", "lt") else bound.args[::-1]
        if bound.op in ("le", "lt", "ge", "gt") and high is index and low.op == "num" and low.data.denominator == 1:
            return int(low.data) + (bound.op in ("lt", "gt"))
    return None

"""A defined symbol is short for its formula. Where an equation would say something else, the formula is written out.

That is so under a binder of one of the formula's variables, and where the formula may have no value, since a
hypothesis says that its terms have one.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from symbounds.check.instances import may_lack_value
from symbounds.check.outcome import Question, Verdict
from symbounds.check.records import Derivation, Move
from symbounds.check.rounds import Ask
from symbounds.terms import BINDERS, Term, eq, substitute


def written_out_under_binders(theorem: Derivation) -> Derivation:
    """With `y` for `x**2`, the integral of `y` over `x` is that of `x**2`."""
    formulas: dict[Term, Term] = {}
    for definition in theorem.definitions:
        name, formula = definition.args
        formulas[name] = substitute(_under_binders(formulas, formula), formulas)
    return _rewritten(theorem, partial(_under_binders, formulas)) if formulas else theorem


def written_out_where_partial(theorem: Derivation, ask: Ask) -> Derivation:
    """With `y` for `sqrt(x)`, nothing is learnt of `x`. Only a formula proved to have a value keeps its name."""
    kept = []
    for _ in range(len(theorem.definitions)):
        definition, *later = theorem.definitions
        name, formula = definition.args
        others = tuple(hypothesis for hypothesis in theorem.hypotheses if hypothesis is not definition)
        if may_lack_value(formula) and not _is_defined(definition, theorem, ask):
            theorem = replace(theorem, hypotheses=others, definitions=tuple(later))
            theorem = _rewritten(theorem, partial(substitute, changes={name: formula}))
        else:
            theorem = replace(theorem, definitions=tuple(later))
            kept.append(definition)
    return replace(theorem, definitions=tuple(kept))


def _is_defined(definition: Term, theorem: Derivation, ask: Ask) -> bool:
    """`theorem.definitions` are this one and the later ones, which must not vouch for it."""
    given = [hypothesis for hypothesis in theorem.hypotheses if hypothesis not in theorem.definitions]
    for each in reversed(theorem.definitions):
        given = [substitute(hypothesis, {each.args[0]: each.args[1]}) for hypothesis in given]
    formula = definition.args[1]
    question = Question(eq(formula, formula), tuple(given), timeout=theorem.timeout, refute=False, digits=0)
    return ask(question).verdict in (Verdict.PROVED, Verdict.VACUOUS)


def _under_binders(formulas: dict[Term, Term], term: Term) -> Term:
    if term.free.isdisjoint(formulas) or not term.args:
        return term
    if term.op in BINDERS:
        index, domain, body = term.args
        varying = {name: formula for name, formula in formulas.items() if index in formula.free}
        body = _under_binders({name: each for name, each in formulas.items() if name is not index}, body)
        return term.with_args(index, _under_binders(formulas, domain), substitute(body, varying))
    return term.with_args(*(_under_binders(formulas, arg) for arg in term.args))


def _rewritten(theorem: Derivation, change: Callable[[Term], Term]) -> Derivation:
    def moved(move: Move) -> Move:
        statement = change(move.statement)
        uses = tuple(replace(use, values=tuple((x, change(value)) for x, value in use.values)) for use in move.uses)
        trust = move.trust and replace(move.trust, statement=statement)
        return replace(move, statement=statement, uses=uses, trust=trust)

    return replace(
        theorem,
        hypotheses=tuple(map(change, theorem.hypotheses)),
        definitions=tuple(map(change, theorem.definitions)),
        chains=tuple(tuple(map(moved, chain)) for chain in theorem.chains),
        claims=tuple(map(moved, theorem.claims)),
    )

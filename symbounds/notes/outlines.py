"""A claim in outline: its means, suprema and integrals, and the sums that it only carries along, become unknowns.

A slip in the algebra around such parts shows even where no model of the parts themselves can be built.
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.notes.problem import Problem
from symbounds.notes.quantities import sides
from symbounds.notes.scope import Premise
from symbounds.syntax.latex.tree import NOTHING
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import BINDERS, Term, le, sort_of, var

_SEALED = ("Expect", "Prob", "Var", "Cov", "Sup", "Inf", "Integral")
_BUILT_IN = Premise(NOTHING, "assumed", Place())


def in_outline(problem: Problem) -> Problem:
    """Only the facts about the symbols that are left are kept."""
    left, right = (set(side.subterms()) for side in sides(problem.claim))
    unknowns: dict[Term, Term] = {}

    def sealed(term: Term) -> Term:
        is_carried = term in left and term in right and term.op in ("Sum", "Product")
        if term.op in _SEALED or is_carried or (term.op == "call" and term.args[0].op == "grad"):
            return unknowns.setdefault(term, var(write_latex(term), replace(sort_of(term), random=False)))
        return term if term.op in BINDERS else term.with_args(*map(sealed, term.args))

    claim = sealed(problem.claim)
    facts = {term: fact for term, fact in problem.facts.items() if term.free <= claim.free}
    for term, unknown in unknowns.items():
        bounds = {"Prob": (le(0, unknown), le(unknown, 1)), "Var": (le(0, unknown),)}.get(term.op, ())
        facts |= dict.fromkeys(bounds, _BUILT_IN)
    keys = problem.keys | {unknown: unknown.name for unknown in unknowns.values()}
    return replace(problem, claim=claim, facts=facts, rules={}, keys=keys)

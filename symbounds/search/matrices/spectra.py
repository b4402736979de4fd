"""The spectral theorem, for what is a function of one symmetric matrix."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbounds.search.matrices.comparison import SPECTRAL, Comparison, chained, factored, times
from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, Workings, symmetry, transposed
from symbounds.terms import ONE, ZERO, Term, add, make, mul, shape
from symbounds.terms.operators.matrices import excess
from symbounds.terms.outlines import needs
from symbounds.terms.words import at_eigenvalue, axes
from symbounds.terms.words import product as written


def by_spectrum(goal: Comparison, atoms: list[Term]) -> list[Term]:
    """For these numbers, and then for those that the hypotheses bound."""
    found = [fact for atom in atoms for fact in _of_atom(goal, atom)]
    own = [atom.args[0] for atom in atoms if atom.op in (*SPECTRAL, "opnorm") and atom.args[0].op == "var"]
    found += [
        fact for matrix in own if goal.workings.is_symmetric(matrix) for fact in goal.law("the spectrum", A=matrix)
    ]
    given = [atom.args[0] for atom in goal.atoms(goal.hypotheses) if atom.op in (*SPECTRAL, "opnorm")] if found else []
    for matrix in dict.fromkeys(map(goal.workings.normal, given)):
        found += [*spectrum(goal, matrix), *goal.law("the spectrum", A=matrix)]
    return list(dict.fromkeys(found))


def _of_atom(goal: Comparison, atom: Term) -> Iterator[Term]:
    a, law = atom.args[0], goal.law
    *chain, vector = factored(a)[1]
    if atom.op in (*SPECTRAL, "opnorm", "trace") and goal.workings.is_symmetric(a):
        if found := spectrum(goal, a):
            yield from found + law("the trace and the spectrum" if atom.op == "trace" else "the spectrum", A=a)
    elif atom.op == "opnorm":
        for side in (a, transposed(a)):
            if found := spectrum(goal, times(transposed(side), side)):
                yield from found + law("the operator norm", A=side)
    elif atom.op == "norm" and chain and (found := spectrum(goal, gram := times(transposed(m := chained(chain)), m))):
        yield from found + law("the Rayleigh quotient", A=gram, U=vector)
        yield from law("the norm", U=a) + law("the norm", U=vector)


def of_gap(goal: Comparison) -> list[Term]:
    """A comparison of traces, or of quadratic forms in one vector, is about the matrix of its gap."""
    if goal.statement.op not in ("le", "ge", "lt", "gt"):
        return []
    gap = goal.workings.forms.poly(goal.workings.normal(excess(*goal.statement.args)))
    forms = [base for base in gap.bases if base.op in ("dot", "trace")]
    if not forms:
        return []
    unit = make("identity", shape(forms[0].args[0])[0])
    vector = forms[0].args[0] if forms[0].op == "dot" else unit
    middles = {unit.args[0]: unit} if vector is unit else {}
    for base in forms:
        *chain, last = factored(base.args[-1])[1]
        if vector is unit and base.op == "trace" and shape(base.args[0]) == shape(unit):
            middles[base] = base.args[0]
        elif base.op == "dot" and base.args[0] is last is vector:
            middles[base] = chained(chain or [unit])
    parts = []
    for monomial, value in gap.parts.items():
        own = [base for base, power in monomial if base in middles and power == 1]
        if len(own) != 1:
            return []
        parts.append(mul(value, *(base**power for base, power in monomial if base is not own[0]), middles[own[0]]))
    matrix = add(*parts) if goal.statement.op in ("le", "lt") else -add(*parts)
    sign = make("preceq" if goal.statement.op in ("le", "ge") else "prec", 0, matrix)
    if not (spectrum(goal, matrix) and goal.workings.shows(sign)):
        return []
    return [sign, *goal.law("the Rayleigh quotient", A=matrix, U=vector), *goal.law("the norm", U=vector)]


def spectrum(goal: Comparison, matrix: Term) -> list[Term]:
    workings = goal.workings
    key = workings.normal(matrix)
    if key not in workings.spectra:
        workings.spectra[key] = []
        for base in _bases(workings, matrix):
            with suppress(*DEAD_ENDS):
                at_eigenvalue(matrix, base, ONE, workings.normal)
                if workings.is_symmetric(base) and all(map(workings.shows, (symmetry(base), *needs(matrix)))):
                    sign = make("preceq", 0, base)
                    workings.spectra[key] = [sign] if base.op != "var" and workings.shows(sign) else []
                    if workings.normal(base) is not key:
                        workings.spectra[key].append(workings.algebra.spectrum(matrix, base))
                    break
    return list(workings.spectra[key])


def _bases(workings: Workings, matrix: Term) -> list[Term]:
    """The words in it of which it may be a function."""
    inner = [part.args[0] for part in parts_of([workings.normal(matrix)]) if part.op in ("inverse", "sqrtm", "matpow")]
    words = [word for each in (*inner, matrix) for word in workings.words(each)]
    starts = [word[:count] for word in words for count in (1, 2, 3) if word[count - 1 :]]
    usable = (word for word in starts if all(None not in axes(letter) for letter in word) or len(word) == 2)
    found = (written(word, ZERO) for word in dict.fromkeys(usable))
    fitting = [base for base in found if shape(base) == shape(matrix)]
    return fitting if any(words) else [make("outer", *[make("ones", shape(matrix)[0])] * 2)]

"""Pascal's rule and absorption. The kernel proves each once, case by case, for all n >= 1 and all integers k.

>>> sorted(map(str, proved(PASCAL).hypotheses))
['in(k, Integers)', 'in(n, Integers)', 'le(1, n)']
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.search.atoms import atoms_of
from symbounds.search.choices import Eager
from symbounds.terms import Term, eq, integer, lt, negation, substitute, var

PASCAL = Law("Pascal's rule", "binomial(n, k) == binomial(n - 1, k) + binomial(n - 1, k - 1)", ("1 <= n",))
ABSORPTION = Law("absorption", "k*binomial(n, k) == n*binomial(n - 1, k - 1)", ("1 <= n",))

_N, _K = var("n"), var("k")


def instance(context: Context, law: Law, n: Term, k: Term) -> Fact:
    return rules.instantiate(context, proved(law), {_N: n, _K: k})


@cache
def proved(law: Law) -> Fact:
    context = Context([integer(_N), integer(_K), *law.conditions], choices=Eager())
    return _by_cases(context, law, [lt(_K, 0), eq(_K, 0), lt(_N, _K), eq(_K, _N)])


def _by_cases(context: Context, law: Law, edges: Sequence[Term]) -> Fact:
    """At the edges of the row the identity is evident. Between them, it is one of factorials."""
    claim = law.conclusion
    if edges:
        edge, *others = edges
        at_edge = rules.by_logic(context.assuming(edge), claim, [], law.name)
        return rules.by_cases(context, edge, at_edge, _by_cases(context.assuming(negation(edge)), law, others))
    values = (dict(zip("nk", atom.args, strict=True)) for atom in atoms_of(claim))
    equations = [apply(context, AXIOMS["binomial coefficient"], each) for each in values]
    written_out = substitute(claim, {each.claim.args[0]: each.claim.args[1] for each in equations})
    return rules.rewrite(context, claim, equations, rules.by_logic(context, written_out, [], law.name))

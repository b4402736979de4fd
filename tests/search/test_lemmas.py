"""Each lemma without a source is proved from the axioms and the lemmas before it."""

import pytest

from symbounds.kernel.axioms.laws import Law
from symbounds.library import lemmas
from symbounds.search.prover import Prover
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import lower
from symbounds.terms.domain import defined

ORDER = list(lemmas.LEMMAS.values())
PART = "Sum(binomial(n, k), (k, 0, m))"


def weighted(x):
    """Weigh the k-th term by x**k, for some x <= 1, and complete the row."""
    part, row = (f"Sum(binomial(n, k)*({x})**k, (k, 0, {end}))" for end in "mn")
    return [f"({x})**m*{PART} <= {part}", f"{part} <= {row}", f"({x})**m*{PART} <= (1 + {x})**n"]


STEPS = {
    "a binomial coefficient is below 2^n": [
        "Sum(binomial(n, i), (i, 0, n)) == 2**n",
        "Sum(binomial(n, i), (i, 0, k)) <= Sum(binomial(n, i), (i, 0, n))",
        "binomial(n, k) == Sum(binomial(n, i), (i, 0, k)) - Sum(binomial(n, i), (i, 0, k - 1))",
    ],
    "the binomial-sum bound": weighted("m/n"),
    "part of a row of Pascal's triangle": weighted("1"),
    "the entropy bound": weighted("m/(n - m)"),
}


@pytest.mark.parametrize("lemma", [law for law in ORDER if not law.source], ids=lambda law: law.name)
def test_lemma_is_proved(lemma, monkeypatch):
    earlier = [law for law in ORDER[: ORDER.index(lemma)] if not law.source]
    for group, laws in lemmas.BOUNDS.items():
        monkeypatch.setitem(lemmas.BOUNDS, group, [law for law in laws if law in earlier])
    known = [*lemma.conditions, *map(defined, lemma.conclusion.args)]
    for step in [*(lower(read_plain(text)) for text in STEPS.get(lemma.name, ())), lemma.conclusion]:
        fact = Prover(effort=3, seconds=60).prove(step, known)
        assert fact, step
        assert {debt.subject for debt in fact.debts if isinstance(debt.subject, Law)} <= set(earlier)
        known.append(step)

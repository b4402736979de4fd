"""A slice of the campaign, and that its judge can tell a wrong verdict."""

from random import Random

import campaign
import generated
import pytest
from generated import Claim
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.kernel.models.witness import Witness
from symbounds.terms import TRUE, num, var


@pytest.mark.parametrize("mode", ["kernel", "blind", "full"])
@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(seed=st.integers(0, 2**32))
def test_no_verdict_on_a_generated_claim_is_wrong(mode, seed):
    rng = Random(f"{mode} {seed}")
    claim = generated.claim(rng, (0.7, 0.3, 0))
    assert not campaign.judge(claim, campaign.outcome_of(claim, mode), rng).startswith("wrong"), claim


def test_no_verdict_on_a_claim_about_matrices_is_wrong():
    tally, wrong = campaign.run(0, range(24), only_matrices=True)
    assert not wrong and tally["confirmed"] >= 6


@pytest.mark.parametrize(
    "text",
    [
        "x/x == 1",
        "1 + x < exp(x)",
        "sqrt(x**2) == x",
        "sin(x)**2 + cos(x)**2 < 1",
        "Sum(1, (i, 1, n)) == n",
        "Expect(X*Y) == Expect(X)*Expect(Y)",
        "norm(u, 1) <= norm(u)",
        "F@G == G@F",
        "diff(dot(u, F@u), u) == 2*F@u",
        "v in argmin(norm(w - u)**2, w)",
        "f(1) <= (f(0) + f(2))/2",
    ],
)
def test_the_judge_rejects_a_false_proof(text):
    proved = Outcome(Question(TRUE), Verdict.PROVED)
    assert campaign.judge(Claim(text, (), valid=False), proved, Random(0)).startswith("wrong")


@pytest.mark.parametrize(("x", "judgement"), [(-1, "wrong"), (1, "wrong"), (2, "confirmed")])
def test_the_judge_reads_a_counterexample_back(x, judgement):
    witness = Witness(((var("x"), num(x)),), TRUE, ("X is 0 or 3, with probabilities 2/3 and 1/3",))
    refuted = Outcome(Question(TRUE), Verdict.REFUTED, witness=witness)
    claim = Claim("x**2 <= Expect(X)", ("x >= 0",), valid=False)
    assert campaign.judge(claim, refuted, Random(0)).startswith(judgement)

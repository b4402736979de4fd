"""What was asked before changes nothing: not the verdict, and not even the work that is counted."""

from random import Random

import campaign
import generated

from symbounds.search.prover import Prover
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import lower_hypothesis


def course(claim):
    statement, *given = (lower_hypothesis(read_plain(t, campaign.SYMBOLS)) for t in (claim.text, *claim.hypotheses))
    prover = Prover(0.03, seconds=600)
    return prover.prove(statement, given) is None, prover._settings.meter.work


def test_the_order_of_questions_does_not_matter():
    claims = [generated.claim(Random(seed)) for seed in range(60)]
    first = {claim: course(claim) for claim in claims}
    assert {claim: course(claim) for claim in reversed(claims)} == first
    assert 10 < sum(failed for failed, _ in first.values()) < 50

import pytest

EVENTS = r"Let $A$, $B$ and $C$ be events, and let $X$ be a random variable. "


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (r"P(A \mid B) P(B) = P(B \mid A) P(A)", "proved"),
        (r"P(A \cap B \mid C) = P(A \mid B, C) P(B \mid C)", "proved"),
        (r"P(A) \le P(A \mid B) + P(B^c)", "proved"),
        (r"\mathbb{E}[X] = \mathbb{E}[X \mid A] P(A) + \mathbb{E}[X \mid A^c] P(A^c)", "proved"),
        (r"P(A \mid B) = P(B \mid A)", "refuted"),
        (r"P(A \mid B) \le P(A)", "refuted"),
    ],
)
def test_conditioning_on_an_event(verdicts, step, verdict):
    assert verdicts(f"{EVENTS}$${step}$$") == [verdict]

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


@pytest.mark.parametrize("under", [r"(x, z) \sim D", r"x, z \sim D", r"x \sim D, z \sim Q"])
def test_a_variable_that_is_drawn_does_not_keep_an_earlier_value(verdicts, under):
    mean = rf"\mathbb{{E}}_{{{under}}}"
    assert verdicts(rf"Let $z := 1$. Then $${mean}[z f(x)] = {mean}[f(x)]$$")[-1] not in ("proved", "refuted")
    assert verdicts(rf"$${mean}[z + f(x)] = {mean}[z] + {mean}[f(x)]$$") == ["proved"]


def test_a_parameter_of_the_law_is_not_drawn(verdicts):
    mean = r"\mathbb{E}_{x \sim D_c}"
    assert verdicts(rf"Let $c := 2$. Then $${mean}[c x] = 2 {mean}[x]$$")[-1] == "proved"

"""Words that say nothing of the symbols hold back no verdict. `traps.jsonl` has those that do."""

import pytest

MIDPOINT = r"$$f((x+y)/2) \le (f(x)+f(y))/2$$"
PROVED = [
    r"Suppose $x > 1$. For the second term, we have $$x^2 \ge x$$",
    r"It is convenient to assume $x > 1$. In this case $$x^2 \ge x$$",
    r"Let $w$ be a positive weight. Then $$w + 1 \ge 1$$",
    rf"Let $f$ be convex. The function $g$ is nonconvex. Then {MIDPOINT}",
    r"Let $\|x\|$ denote the Euclidean norm of $x \in \mathbb{R}^d$. Then $$\|x\|^2 = x^\top x$$",
    rf"Let $f$ be a convex loss function with minimum $m$. Then {MIDPOINT}",
    r"Let $\eta$ be the step size used by the method. Then $$\eta + 1 \ge 1$$",
    r"We sort the $n$ keys. Hence $$n^2 + n \ge n^2$$",
    r"Let $\sigma$ be the noise level. Then $$\sigma + 1 \ge 1$$",
]
REFUTED = [
    r"Let $x > 0$. Then $$x^2 \ge x$$ This follows by Jensen's inequality.",
    r"Let $x > 0$. A short calculation gives $$x^2 \ge x$$",
    r"Let $x > 0$. Hence $$x^2 \ge x$$ as desired.",
    r"Let $x > 0$. It is not hard to see that $$x^2 \ge x$$",
    r"Let $x > 0$. Putting everything together, $$x^2 \ge x$$",
    r"In the warm phase we get $$(a + b)^2 = a^2 + b^2$$",
    r"Let $x > 0$. In the warm phase, $$x^2 \le 4$$" "\n\n" r"Let $y > 0$. Then $$y^2 \ge y$$",
]


@pytest.mark.parametrize("note", PROVED)
def test_a_proof_stands(verdicts, note):
    assert verdicts(note)[-1] == "proved"


@pytest.mark.parametrize("note", REFUTED)
def test_an_alarm_stands(verdicts, note):
    assert verdicts(note)[-1] == "refuted"


def test_a_description_after_a_law_is_not_of_its_parameter(verdicts):
    assert verdicts(r"Geometric($p$): the number of flips. We have $$p^2 \ge p$$") != ["proved"]

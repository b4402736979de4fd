"""Words against a default hold back only the verdicts that rest on it. `traps.jsonl` has those that do."""

import pytest

UNTOUCHED = [
    r"Let $X$ be the design matrix. Then $$\|Xw\|^2 = w^\top X^\top X w$$",
    r"Let $A \in \mathbb{R}^{n \times n}$ be non-singular. Then $$A^{-1} A = I$$",
    r"Let $X \in \mathbb{R}^{n \times d}$ with $n > d$. Then $$(X^\top X)^{-1} X^\top X = I$$",
    r"We use the numerator layout. Let $A \in \mathbb{R}^{m \times n}$, $x \in \mathbb{R}^n$. Then "
    r"$$\frac{\partial (Ax)}{\partial x} = A$$",
    r"Let $x^*$ be a minimiser of $f$ over the set $C$, and $y \in C$. Then $$f(x^*) \le f(y)$$",
    r"Let $X \sim \mathcal{N}(\mu, \sigma^2)$ with standard deviation $\sigma$. Then $$\mathbb{E}[X] = \mu$$",
    r"Let $\mathcal{F}_n = \sigma(X_1, \dots, X_n)$ and let $Y$ be a random variable. Then "
    r"$$\mathbb{E}[\mathbb{E}[Y \mid \mathcal{F}_{n+1}] \mid \mathcal{F}_n] = \mathbb{E}[Y \mid \mathcal{F}_n]$$",
    r"Let $Z$ be Gaussian. Let $X$ be a discrete random variable. Then $$H(X) \ge 0$$",
    "# One\n\nLet $A$ be singular.\n\n# Two\n\n" r"Let $A \in \mathbb{R}^{n \times n}$. Then $$A^{-1} A = I$$",
]


@pytest.mark.parametrize("note", UNTOUCHED)
def test_a_proof_that_does_not_rest_on_the_default_stands(verdicts, note):
    assert verdicts(note)[-1] == "proved"


def test_a_step_that_fails_in_both_layouts_is_still_wrong(verdicts):
    note = r"We use the denominator layout. Let $A \in \mathbb{R}^{n \times n}$, $x \in \mathbb{R}^n$."
    step = r"Then $$\frac{\partial (Ax)}{\partial x} = 2A$$"
    assert verdicts(f"{note}\n\n{step}") == verdicts(f"{note.partition('layout. ')[2]}\n\n{step}") == ["refuted"]

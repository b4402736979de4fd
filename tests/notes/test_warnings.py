import re
from pathlib import Path

import pytest

from symbounds import check_files
from symbounds.notes import CODES
from symbounds.notes.reading import read
from symbounds.notes.warnings import RULES, warnings_on

MANUAL = (Path(__file__).parents[2] / "docs" / "warnings.md").read_text("utf-8")
MANUAL = re.sub(r"(?s)## How a theorem stands.*?##", "", MANUAL)
TABLE = {
    row[0]: row[1:]
    for row in re.findall(r"(?m)^\| `([a-z-]+)` \| ([^|]*) \|(?: `([^`]*)`(?:, after `(.*)`)?)?", MANUAL)
}
UNUSED = r"$$S = \sum_{i=1}^N x_n^2$$"


@pytest.fixture
def kinds(document):
    return lambda text: [warning.kind for warning in warnings_on(read(document(text)), "note.md")]


def display(formula):
    return rf"$$\begin{{aligned}} {formula} \end{{aligned}}$$"


def test_the_manual_has_every_code():
    assert set(TABLE) == set(CODES)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_is_documented_with_an_example_that_draws_it(kinds, rule):
    summary, example, declared = TABLE[rule.code]
    assert summary == rule.summary
    before = f"Let ${declared}$. Then " if declared else ""
    between = "$$1 < 2$$ " * 6 if "=" in declared else ""
    assert kinds(before + between + display(example)) == [rule.code]


@pytest.mark.parametrize(
    "formula",
    [
        r"d = \lfloor u \rceil + \lVert x \lVert + \| y \|",
        r"H |\psi\rangle = \alpha |0\rangle + \langle 1| \phi \rangle",
        r"D = f(\mu_{|E}, \nu_{\parallel \mu}) + E[X | Y]",
        r"I = ]0, 1]",
        r"m = \max_{x \in (0, 1]} x",
        r"w_j = \frac{a_j}{\sum_j a_j}",
        r"S = \sum_i \frac{a_i}{\sum_i a_i}",
        r"S = \sum_{i=1}^n y_i \log p + (1 - y_i) \log(1 - p)",
        r"n x_j = \sum_{i=1}^n x_j",
        r"M = \sup_{t \in T} X_{\bar{t}_m}",
        r"P = \frac{1}{q_1 \cdots q_r} \prod_{i=1}^r p_i",
        r"E[X] - E[X] = 0",
        r"a - c = a - f(b) + f(b) - c",
        r"H = \frac14 \log 4 + \frac14 \log 4",
        r"S = x_1 + x_2 + \dots + x_n",
        r"v = (x_1, x_1, \dots, x_1)",
        r"u &= a + \\ &\quad + b",
        r"p &= \frac{1}{Z} a^n \\ & \exp(-b^2)",
        r"u &= a + b \\ & a + b \text{ is small}",
        r"p(x) = \frac{1}{\sqrt{2\pi}\sigma} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)",
        r"p(k) = \binom{n}{k} q^k (1 - q)^{n - k}",
        r"p(k) = \frac{\lambda^k e^{-\lambda}}{k!}",
        r"\cos x = \frac{e^{ix} + e^{-ix}}{2}",
        r"2^{\log P(x)} = P(x)",
        r"z = (h A_c + I) x + (h B_c) u",
    ],
)
def test_what_authors_mean_draws_no_warning(kinds, formula):
    assert kinds(display(formula)) == []


@pytest.mark.parametrize(
    "formula",
    [
        r"p(x_i) = \frac{1}{\sqrt{2\pi\sigma^2}} e^{-(x_i - \mu)^2/\sigma^2}",
        r"f(y) = \frac{1}{\sigma\sqrt{2\pi}} \exp\left(\frac{y^2}{2\sigma^2}\right)",
        r"p(k) = \binom{n}{k} q^k (1 - q)^n",
        r"\sin x = \frac{e^{ix} + e^{-ix}}{2i}",
    ],
)
def test_misquoted_formulas(kinds, formula):
    assert kinds(display(formula)) == ["misquoted-formula"]


def test_a_product_of_vectors_is_not_called_a_vector(kinds):
    assert kinds(r"Let $b, w \in \mathbb{R}^d$. Then $$b \times w \cdot b + 1 \le b' w$$") == []


def test_a_bracket_may_close_in_the_next_display(kinds):
    assert kinds(r"$$a = (b + c$$ $$+ d)$$") == []


def test_an_integral_over_the_wrong_variable(kinds):
    assert kinds(r"$$I = \int_0^1 f(x) \, dt$$") == ["unused-index"]


def test_a_comment_silences_one_code_in_one_display_and_leaves_its_steps_checked(check):
    found = check("<!-- symbounds: skip unused-index -->\n" + rf"$$1 + 1 = 3 + 0 \sum_{{i=1}}^N x_n$$ and {UNUSED}")
    assert [warning.kind for warning in found.warnings] == ["unused-index"]
    assert found.warnings[0].place.line > found.steps[0].end.line
    assert not found.steps[0].is_waived


@pytest.mark.parametrize(
    ("argument", "left"), [("", []), ("free-index", ["unused-index"]), ("free-index, unused-index", [])]
)
def test_a_comment_silences_what_it_names(check, argument, left):
    assert [warning.kind for warning in check(f"<!-- symbounds: skip {argument} -->\n\n{UNUSED}").warnings] == left


def test_a_skip_may_give_its_reason(check):
    found = check("<!-- symbounds: skip well-known -->\n\n$$2 < 1$$")
    assert (found.warnings, found.steps[0].is_waived) == ((), True)


def test_an_unknown_code_is_reported_with_a_guess(check):
    (warning,) = check("<!-- symbounds: skip unused-indx -->\n\n$$1 < 2$$").warnings
    assert (warning.kind, warning.message) == (
        "bad-directive",
        "no warning has the code unused-indx; was unused-index meant?",
    )


def test_the_settings_silence_a_code_but_not_what_was_not_read(tmp_path):
    (tmp_path / "symbounds.toml").write_text('skip = ["a*:unused-index", "*:steering"]')
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text(f"{UNUSED}\n\n<!-- symbounds: frob -->\n")
    found = {(Path(warning.place.file).name, warning.kind) for warning in check_files(tmp_path).warnings}
    assert found == {("a.md", "steering"), ("b.md", "steering"), ("b.md", "unused-index")}


@pytest.mark.parametrize(
    "text",
    [
        r"So $$c = \log 4 = 2.$$",
        r"So $$c = H(X, Y) = H(X) + H(Y).$$",
        r"For such events $A$ and $B$, $$c = \mathbb{P}(A \cup B) = \mathbb{P}(A) + \mathbb{P}(B).$$",
    ],
)
def test_an_equality_that_a_base_or_an_independence_explains_is_not_called_an_inequality(check, text):
    assert "only-an-inequality" not in {each.kind for each in check(text).warnings}


def test_an_equality_of_which_one_direction_holds_is_called_an_inequality(check):
    found = check(r"For admissible $u$ and $v$, $$c = |u + v| = |u| + |v|.$$").warnings
    assert [each.message for each in found] == ["this is written =, but only <= can be shown"]

"""What the rows of a chain show by themselves, whatever the words around them say."""

import pytest

DOUBTED = r"Suppose that the $a_k$, the $b_k$, $u$ and $v$ are sufficiently admissible. Then "


def chain(*rows):
    return DOUBTED + "$$\\begin{aligned} c &= " + " \\\\\n&= ".join(rows) + "\\end{aligned}$$"


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (r"R + \sum_k \log(a_k b_k)", r"R + \sum_k \log a_k + \sum_k b_k"),
        (r"\mathrm{KL}(p \| q) + (u - v)^2", r"u^2 + 2uv + v^2 + \mathrm{KL}(p \| q)"),
        (r"\int g(u) (u + v)^2 \, du", r"\int g(u) (u^2 + uv + v^2) \, du"),
        (r"\sum_{k=1}^n (a_k + u)", r"u + \sum_{k=1}^n a_k"),
        (r"\sum_{k=1}^n (a_{k+1} - a_k)", r"a_n - a_1"),
        (r"\frac{2}{e^{-2u}} - 1", r"\frac{1 - e^{-2u}}{1 + e^{-2u}}"),
    ],
)
def test_a_mistake_in_the_part_that_changed(verdicts, above, below):
    assert verdicts(chain(above, below))[-1] == "refuted"


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (r"R + g(u)", r"R + g(-u)"),
        (r"R + u^2 v", r"R + u v"),
        (r"R + (u + v)^2", r"R + u^2 + v^2"),
        (r"\mathbb{E}[g(u + w X) - R^2 + w]", r"\mathbb{E}[g(u - w X) - R^2 + w]"),
        (r"\sum_k a_k (b_k + u)", r"\sum_k a_k b_k + u"),
        (r"\sum_{k=1}^n a_k", r"n u"),
        (r"R (v - u)", r"R |v - u|"),
    ],
)
def test_a_change_that_a_fact_would_explain(verdicts, above, below):
    assert verdicts(chain(above, below))[-1] == "needs-context"


def test_what_equals_zero_may_be_scaled(verdicts):
    assert "refuted" not in verdicts(DOUBTED + r"$$0 = 2(u - v) + 2(a - b) = u + a - (v + b)$$")


@pytest.mark.parametrize("row", [r"u^2 + 3uv + v^2", r"u^2 + v^2"])
def test_a_wrong_row_is_reported_once_and_on_its_own_line(check, row):
    _, wrong, after = check(chain(r"(u + v)^2", row, r"u (u + 2v) + v^2")).steps
    assert (wrong.verdict, after.verdict) == ("refuted", "needs-context")
    assert f"line {wrong.place.line}, which is wrong" in after.message


def test_two_wrong_rows_are_both_reported(verdicts):
    assert verdicts(chain(r"(u + v)^2", r"u^2 + 3uv + v^2", r"u (u + 3v) - v^2"))[1:] == ["refuted"] * 2


def test_the_wrong_part_is_marked_and_mended(check, tmp_path):
    step = check(chain(r"R + \log(u v)", r"R + \log u + v")).steps[-1]
    first, last = step.marked
    line = (tmp_path / "note.md").read_text().splitlines()[first.line - 1]
    assert line[first.column - 1 : last.column] == "v"
    assert step.repairs[0].latex.endswith(r"R + \log u + \log v")


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        (r"R + (u + v)^2 \ge R + 2u^2 + 2v^2", "refuted"),
        (r"R + u^2 + v^2 \le R + 2uv", "refuted"),
        (r"R + \eta u^2 \le R + u^2", "needs-context"),
        (r"R + \eta u^2 \le R - u^2", "needs-context"),
    ],
)
def test_an_inequality_whose_opposite_is_proved(verdicts, link, verdict):
    assert verdicts(DOUBTED + f"$$c = {link}$$")[-1] == verdict


@pytest.mark.parametrize(("factor", "verdict"), [("4", "proved"), ("2", "refuted")])
def test_a_slip_in_a_rearrangement(verdicts, factor, verdict):
    note = DOUBTED + rf"for $u, v > 0$, $$u \le 2 \sqrt{{v}} \implies u^2 \le {factor} v$$"
    assert verdicts(note)[-1] == verdict


def test_a_range_belongs_to_its_own_noun(verdicts):
    note = r"There are $K \ge 2$ arms with rewards in $[0, 1]$. Then $$2K \le K^2$$"
    assert verdicts(note) == ["proved"]


def test_the_next_link_shows_which_row_is_wrong(verdicts):
    rows = r"u^2 + 2w + v^2", r"u^2 - 2uv + v^2", r"(u + v)^2"
    assert verdicts("Let $w = uv$ and $uv \\ge 0$. " + chain(*rows))[1:] == ["refuted", "needs-context"]


@pytest.mark.parametrize(("sign", "verdict"), [("-", "conditional"), ("+", "refuted")])
def test_a_term_that_is_moved_with_the_wrong_sign(verdicts, sign, verdict):
    note = DOUBTED + rf"$$2R = w u + (1 - w) v$$ Hence $$2R - v = w (u {sign} v)$$"
    assert verdicts(note)[-1] == verdict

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
    first, last = step.marked.first, step.marked.last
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


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (r"R \sum_{k=0}^\infty 2^{-k}", r"3 R"),
        (r"\frac{(\sqrt{k})^2}{k u^2}", r"\frac{1}{\sqrt{u}}"),
        (r"R - (u + v)^2 + u^2 + v^2", r"R + uv"),
        (r"\langle (u - v)^2 \rangle_{p(u)}", r"\langle u^2 + 2uv + v^2 \rangle_{p(u)}"),
    ],
)
def test_a_wrong_value_or_factor(verdicts, above, below):
    assert verdicts(chain(above, below))[-1] == "refuted"


def test_a_slip_that_leaves_a_row_no_value(verdicts):
    assert verdicts(chain(r"\frac12 \ln \frac{1}{1 - u^2}", r"-\frac12 \ln \ln (1 - u^2)"))[-1] == "undefined"


def near_misses(check, text):
    return [each.message for each in check(text).warnings if each.kind == "near-miss"]


LOSS = r"The loss is $$L(w) = \sum_{i=1}^n (y_i - w x_i)^2.$$ " + DOUBTED
ERROR = r"Recall that $$\mathrm{SE}[b] = s/\sqrt{S}.$$ " + DOUBTED


@pytest.mark.parametrize(
    ("text", "wrong", "right", "edit"),
    [
        (LOSS + r"$$\frac{\partial L(w)}{\partial w} = @ \sum_{i=1}^n x_i (y_i - w x_i).$$", "", "-2", "by line 2"),
        (
            ERROR + r"$$t = \frac{b - u}{\mathrm{SE}[b]} = \frac{b - u}{s/@}.$$",
            "S",
            r"\sqrt{S}",
            r"$\sqrt{S}$ in place",
        ),
    ],
)
def test_a_slip_beside_an_earlier_equation(check, text, wrong, right, edit):
    found = check(text.replace("@", wrong))
    assert found.steps[-1].verdict.is_alarm or edit in near_misses(check, text.replace("@", wrong))[0]
    assert not near_misses(check, text.replace("@", right))


def test_a_slip_in_rows_whose_shapes_do_not_fit(check):
    rows = chain(r"R + (A^\top + 1)(u - v)", r"R + A^\top u - A^\top v + u + v")
    assert near_misses(check, rows) == ["the sides would be equal with the other sign on $v$"]


def test_the_row_above_an_alarm_is_marked_and_suspected(check):
    rows = (r"R(T) - R(0) &\le u T + \frac{8 S}{u}", r"&= 4 \sqrt{2 K S T}")
    text = (
        r"Let $K, S, T > 0$ and $u = \sqrt{8 K S / T}$. Then $$\begin{aligned}"
        + "\\\\\n".join(rows)
        + r"\end{aligned}$$"
    )
    found = check(text)
    [warning], alarm = found.warnings, found.steps[-1]
    assert (warning.kind, warning.place, alarm.marked.text) == ("suspect-row", alarm.marked.first, "8")
    assert warning.place.line == alarm.place.line - 1


def test_a_plain_e_before_random_variables_is_a_mean(verdicts):
    assert verdicts("Let $U$ and $V$ be random variables. Then $$E(U+V)^2 = EU^2 + 2E(UV) + EV^2.$$") == ["proved"]


@pytest.mark.parametrize(("claim", "follows"), [("2 x_1 = x_0", True), ("2 x_0 = x_{-1}", False)])
def test_an_index_that_runs_on_for_ever(verdicts, claim, follows):
    found = verdicts(r"Let $x_{t+1} = x_t/2$ for $t = 0, 1, \dots$. Then $$" + claim + ".$$")
    assert (found[-1] == "proved") == follows

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.errors import InputError, LimitError, SortError
from symbounds.syntax.latex import read_latex
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import Sort, var


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac12 x \leq \dfrac{x}{x}", "(1/2)*x <= x/x"),
        (r"$0 < \varepsilon \leqslant 1$", "0 < epsilon <= 1"),
        (r"\begin{align} a &\le b \\[2pt] &= c \label{x}. \end{align}", "a <= b == c"),
        (r"a &\le b \\\ &+ c \nonumber", "a <= b + c"),
        ("α ≤ β − 1", "alpha <= beta - 1"),  # noqa: RUF001
        (r"c_1 + \sigma_p", "c_1 + sigma_p"),
        (r"1/2n", "1/(2*n)"),
        (r"c(1 - c)", "c*(1 - c)"),
        (r"\log 2n \cdot x", "log(2*n)*x"),
        (r"\log 1/\delta", "log(1/delta)"),
        (r"\log_2 n + ln x", "log(n, 2) + log(x)"),
        (r"\log^2 x", "log(x)**2"),
        (r"\sqrt[3]{x}", "x**(1/3)"),
        (r"x^23", "x**2*3"),
        (r"{n \choose k} + \binom nk", "binomial(n, k) + binomial(n, k)"),
        (r"\left| |a| - |b| \right|", "Abs(Abs(a) - Abs(b))"),
        (r"|a||b|", "Abs(a)*Abs(b)"),
        (r"\lfloor x \rfloor \wedge n!", "Min(floor(x), factorial(n))"),
        (r"\max\{a, b\} + (x)_+", "Max(a, b) + Max(x, 0)"),
        (r"\sum_{k=1}^n k - b", "Sum(k, (k, 1, n)) - b"),
        (r"\sum_{k=1}^n k - k^2", "Sum(k - k**2, (k, 1, n))"),
        (r"1 + 2 + \dots + n", "Sum(i, (i, 1, n))"),
        (r"\int_0^1 x^2 \, \mathrm{d}x", "Integral(x**2, (x, 0, 1))"),
        (r"\underbrace{a + b}_{\le 0} c", "(a + b)*c"),
        (r"x \in (0, 1]", "0 < x <= 1"),
        (r"a, b > 0", "a > 0 and b > 0"),
        (r"\mathrm{diam}(\mathcal{M}) + |\mathcal{Y}|", r"`\mathrm{diam}(\mathcal{M})` + `|\mathcal{Y}|`"),
        (r"\hat x + x^\star + x'", r"`\hat{x}` + `x^*` + x'"),
    ],
)
def test_reads_as_the_plain_formula(latex, plain):
    assert read_latex(latex) is read_plain(plain)


@pytest.mark.parametrize(
    ("latex", "term"),
    [
        (r"a_1 + \cdots + a_n", "Sum(i, Range(1, n), at(a, i))"),
        (r"||x||^2 - x^T y", "add(pow(norm(x, 2), 2), neg(dot(x, y)))"),
        (r"\lVert x \lVert_\infty", "norm(x, oo)"),
        (r"\langle \nabla f(x), y \rangle", "dot(call(grad(f), x), y)"),
        (r"\mathbb{E}(X - m)^2", "Expect(pow(add(X, neg(m)), 2))"),
        (r"\mathbf{E}[X]^2", "pow(Expect(X), 2)"),
        (r"\Pr\{A \cup B^c\}", "Prob(or(A, not(B)))"),
        (r"\mathbb{1}\{x \le 0\}", "Indicator(le(x, 0))"),
        (r"\max_{1 \le i \le n} a_i", "Sup(i, Range(1, n), at(a, i))"),
        (r"\sum_{i \in [n]} x^{(i)}", r"Sum(i, Range(1, n), at(x^{(\cdot)}, i))"),
    ],
)
def test_reads_sums_vectors_and_averages(latex, term):
    assert repr(read_latex(latex)) == term


def test_sorts_come_from_use():
    sorts = {each.name: each.sort for each in read_latex(r"\mathbb{E}[t X] + t \|w - \eta g\|").free}
    assert [name for name in sorted(sorts) if sorts[name].random] == ["X"]
    assert [name for name in sorted(sorts) if sorts[name].shape] == ["g", "w"]


def test_given_symbols_are_kept():
    u = var("u", Sort(shape=(var("n"),)))
    assert read_latex(r"\|u\|_1", {"u": u}).args[0] is u
    with pytest.raises(SortError, match="vector is added to a number"):
        read_latex("u + 1", {"u": u})


@pytest.mark.parametrize(
    ("latex", "position"), [(r"x \le y ) + 5", 8), (r"x + \foo y", 4), ("x - ", 2), (r"1 + 7 + \dots + q^n", 0)]
)
def test_points_at_what_it_cannot_read(latex, position):
    with pytest.raises(InputError) as caught:
        read_latex(latex)
    assert caught.value.position == position


@pytest.mark.parametrize("latex", ["(" * 500 + "x" + ")" * 500, r"\sqrt" * 500 + " x", "x+" * 20_000, "-" * 2000 + "x"])
def test_refuses_what_is_too_large(latex):
    with pytest.raises(LimitError):
        read_latex(latex)


PIECES = r"x y n 1 2 + - = \le ( ) [ ] \{ \} { } | \| ^ _ , \dots \sum \max \int d \frac \sqrt \log \mathbb{E} \Pr \in"
PIECES += r" \\ & \nabla f \text{a} \forall : ' ! / \cdot \left \right \begin{cases} \end{cases}"
PIECES += r" \hat \top \mid \mathbb{R}"


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10))
def test_any_text_is_read_or_refused(pieces):
    try:
        assert all("!" not in variable.name for variable in read_latex(" ".join(pieces)).free)
    except InputError as error:
        assert error.message

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.errors import InputError, LimitError
from symbounds.syntax.names import canonical, latex_name
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import FUNCTIONS, INFINITY, PI, PROPERTIES, E, Sort, lower, make, num, var

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

d = var("d")
SYMBOLS = {
    "u": var("u", Sort(shape=(d,))),
    "A": var("A", Sort(shape=(d, d))),
    "a": var("a", Sort(takes=(Sort(),))),
    "f": var("f", Sort(takes=(Sort(shape=(d,)),))),
    "X": var("X", Sort(random=True)),
    "B": var("B", Sort("truth", random=True)),
    "S": var("S", Sort("set")),
}
NAMES = ["x", "c1", "alpha", "x'", "e", "in", r"\hat{x}", "a b", "gamma"]
UNARY = [name for name, record in FUNCTIONS.items() if record.arity == 1]


def grown(parts):
    return st.one_of(
        st.builds(make, st.sampled_from(["add", "mul", "div", "pow", "Max", "binomial", "logb"]), parts, parts),
        st.builds(make, st.sampled_from(["neg", "neg", "sqrt", *UNARY[:4]]), parts),
        st.builds(make, st.sampled_from(UNARY), parts),
        st.builds(lambda high, body: make("Sum", var("k"), make("Range", 1, high), body), parts, parts),
    )


names = st.sampled_from(NAMES).map(var)
numbers = st.recursive(names | st.integers(0, 12).map(num) | st.sampled_from([E, PI]), grown, max_leaves=10)
rationals = st.recursive(
    names | st.fractions(-5, 5, max_denominator=20).map(num),
    lambda parts: (
        st.builds(make, st.sampled_from(["add", "mul", "div"]), parts, parts)
        | st.builds(make, st.just("neg"), parts)
        | st.builds(make, st.just("pow"), parts, st.integers(-2, 2))
    ),
    max_leaves=8,
)


def value(term):
    args = [value(arg) for arg in term.args]
    match term.op:
        case "num":
            return Fraction(term.data)
        case "var":
            return Fraction(2 + NAMES.index(term.name), 13)
        case "add":
            return sum(args)
        case "mul":
            return args[0] * (value(make("mul", *term.args[1:])) if args[1:] else 1)
        case "neg":
            return -args[0]
    return args[0] / args[1] if term.op == "div" else args[0] ** args[1]


def value_or_none(term):
    try:
        return value(term)
    except ZeroDivisionError:
        return None


@seeded
@given(numbers)
def test_what_is_read_is_written_and_read_back_as_the_same_term(term):
    read = read_plain(write_plain(term))
    assert read_plain(write_plain(read)) is read
    assert read.free == term.free


@seeded
@given(rationals)
def test_writing_keeps_the_value_and_the_domain(term):
    assert value_or_none(read_plain(write_plain(term))) == value_or_none(term)
    assert value_or_none(read_plain(write_plain(lower(term)))) == value_or_none(term)


PIECES = [*"()[],+-*/^!<>=.`|'0129 ", "**", "<=", "x", "e", "oo", "1e9", "²", "√", "in", "Z", "and", "not", "u", "a"]
PIECES += ["A", "f", "X", "B", "S", "Sum(", "log(", "norm(", "ForAll(", "Expect(", "dot(", "ite(", "Lambda(", "grad("]


@settings(seeded, max_examples=1000)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_with_a_place(text):
    try:
        term = read_plain(text, SYMBOLS)
    except InputError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert write_plain(term) and write_latex(term)


@pytest.mark.parametrize("text", ["(" * 20_000 + "x", "-" * 20_000 + "x", "x" + "/x" * 2000, "1e99999", "x+" * 60_000])
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        read_plain(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("lipschitz(f)", "takes 2 arguments, not 1"),
        ("convex(f, 1)", "takes 1 argument, not 2"),
        ("gaussian(X, 0)", "takes 3 arguments, not 2"),
        ("independent_given(X)", "takes at least 3 arguments, not 1"),
        ("log(1, 2, 3)", "takes 1 or 2 arguments, not 3"),
        (f"stack({', '.join('1' * 13)})", "takes 1 to 12 arguments, not 13"),
    ],
)
def test_a_wrong_number_of_arguments_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_plain(text, SYMBOLS)


@pytest.mark.parametrize(
    "text",
    [
        "x/x",
        "x - (y - z)",
        "-x**2 + (-x)**2",
        "(x**y)**z*x**(y**z)",
        "x/(y*z)/2",
        "0.718*x + 1/2",
        "0 < x <= y < 1",
        "n in Z and (x < 0 or not x == 2)",
        "Integral(exp(-t), (t, 0, oo)) == log(8, 2)/3",
        "Sup(a[k], (k, S)) <= Sum(Abs(a[k]), (k, 1, n))",
        "dot(grad(f)(u), A@u) <= norm(u)*norm(u, oo)",
        "Prob(X >= 1 and B) <= Expect(X**2) + Var(X)",
        "ForAll(implies(x > 0, x in SetOf(y > 0, y)), x)",
        "independent(Tuple(a[i], (i, 1, n)), X)",
        r"`\hat{x}` + `e` + e",
    ],
)
def test_tidy_text_is_written_as_it_was_read(text):
    assert write_plain(read_plain(text, SYMBOLS)) == text


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("-x/y - 2*z", "-x/y - 2*z"),
        ("1/sqrt(x)", "1/sqrt(x)"),
        ("x**-2", "1/x**2"),
        ("2/3*x", "2*x/3"),
        ("Max(x, y, z)", "Max(x, y, z)"),
        ("Prob(B) <= Expect(X)", "Prob(B) <= Expect(X)"),
        ("f(u)", "f(u)"),
        ("1e-30", "1/10**30"),
    ],
)
def test_core_terms_are_written_as_people_write_them(text, written):
    assert write_plain(lower(read_plain(text, SYMBOLS))) == written


def test_a_number_longer_than_python_prints_is_written():
    assert write_plain(num(10**5000 + 1)) == "1" + "0" * 4999 + "1"
    assert write_plain(-INFINITY) == "-oo"


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("2*3**n", r"2 \cdot 3^{n}"),
        ("(x/y)**(1/n)", r"\left(\frac{x}{y}\right)^{1/n}"),
        ("x*-y", "x (-y)"),
        ("Sum(a[k], (k, 1, n))*x", r"\left(\sum_{k=1}^{n} a_{k}\right) x"),
        ("factorial(2*n)", "(2 n)!"),
        ("x'**2", "(x')^{2}"),
        ("norm(u, 1)**2", r"\|u\|_{1}^{2}"),
        ("Prob(X > 0)", r"\mathbb{P}(X > 0)"),
        ("smooth(f, L)", r"f \text{ is } L\text{-smooth}"),
    ],
)
def test_latex(text, latex):
    assert write_latex(read_plain(text, SYMBOLS)) == latex


def test_every_property_has_words():
    for name in PROPERTIES:
        assert write_latex(make(name, SYMBOLS["X"], 0, 1)).startswith("X")


@pytest.mark.parametrize("name", [r"\input{/etc/passwd}", "x%", "x}{", "^^5cinput", "$x$", "a&b", "x\\", r"\def\x{1}"])
def test_a_name_cannot_carry_a_command(name):
    assert latex_name(name).startswith(r"\text{")
    assert not any(danger in latex_name(name) for danger in (r"\input", r"\def", "^^", "x%", "}{"))


def test_spellings_of_one_name():
    assert {canonical(name) for name in ("eps", "epsilon", "varepsilon", "ε", "ϵ")} == {"epsilon"}
    assert [latex_name(name) for name in ("c1", "x_max", "diam", r"|\mathcal{Y}|")] == [
        "c_1", r"x_{\mathrm{max}}", r"\mathrm{diam}", r"|\mathcal{Y}|",
    ]  # fmt: skip

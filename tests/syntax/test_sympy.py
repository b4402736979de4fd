import copy
import pickle

import pytest
import sympy as sp

import symbounds as sb
from symbounds.errors import InputError
from symbounds.syntax.from_sympy import from_sympy
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.to_sympy import to_sympy
from symbounds.syntax.write_plain import write_plain

x, y, t = sp.symbols("x y t", real=True)
i, k = sp.symbols("i k", integer=True)
n, d = sp.symbols("n d", integer=True, positive=True)
u, v = sb.vectors("u v", d)
A, B = sb.matrices("A B", d, d)
X, Y = sb.random_variables("X Y")
a = sb.sequences("a")
f = sb.functions("f", u)
S = sb.sets("S")


def text(expression):
    return write_plain(from_sympy(expression).term)


def facts(expression):
    return [write_plain(fact) for fact in from_sympy(expression).facts]


@pytest.mark.parametrize(
    ("expression", "written"),
    [
        (1 - x / (n + 2), "1 - x/(n + 2)"),
        (0.1 * x <= sp.E, "0.1*x <= e"),
        (sp.log(x, 2), "log(x, 2)"),
        (sp.Sum(k * x, (k, 1, n)), "Sum(k*x, (k, 1, n))"),
        (sp.Integral(sp.exp(-t), (t, 0, sp.oo)), "Integral(exp(-t), (t, 0, oo))"),
        (sp.Piecewise((x, x > 0), (0, True)), "ite(x > 0, x, 0)"),
        (sp.IndexedBase("b")[i, k] + sp.Function("g")(x), "g(x) + b[i, k]"),
        (sp.true, "True"),
        (sb.norm(u - 2 * v) ** 2, "norm(u - 2*v)**2"),
        (u.T @ (A + B) @ (u / 2), "dot(u, (A + B)@(u/2))"),
        (x * u - v * y, "x*u - v*y"),
        (sp.Eq(sb.grad(f)(u), 0), "grad(f)(u) == 0"),
        (sb.P((X >= t) & ~(Y > 0)) <= sb.E(sp.exp(X)), "Prob(X >= t and Y <= 0) <= Expect(exp(X))"),
        (sb.Sup(f(u), (u, S)), "Sup(f(u), (u, S))"),
        (sb.Inf(t**2, (t, sp.Interval.Lopen(0, 1))), "Inf(t**2, (t, SetOf(0 < t <= 1, t)))"),
        (sb.ForAll(a[n] >= 0, n), "ForAll(a[n] >= 0, (n, SetOf(1 <= n, (n, Z))))"),
        (sb.independent(sb.Family(a[i], (i, 1, n))), "independent(Tuple(a[i], (i, 1, n)))"),
        (sp.Max(sb.E(X), 1) * sb.card(S), "Card(S)*Max(1, Expect(X))"),
    ],
)
def test_reading(expression, written):
    assert sorted(text(expression)) == sorted(written)
    assert from_sympy(to_sympy(from_sympy(expression).term)).term.free == from_sympy(expression).term.free


@pytest.mark.parametrize(
    ("assumptions", "expected"),
    [
        ({}, []),
        ({"positive": True}, ["0 < z"]),
        ({"nonzero": True}, ["z != 0"]),
        ({"odd": True, "negative": True}, ["z in Z", "(z + 1)/2 in Z", "z < 0"]),
        ({"integer": True, "nonnegative": True}, ["z in Z", "0 <= z"]),
    ],
)
def test_assumptions_become_facts(assumptions, expected):
    assert facts(sp.Symbol("z", **assumptions)) == expected


def test_facts_follow_a_symbol_into_an_operator_but_not_out_of_its_binder():
    assert facts(sb.E(X / n)) == ["n in Z", "1 <= n"]
    assert facts(sb.Sum(a[n], (n, -3, 3))) == []
    assert facts(sb.norm(u)) == ["d in Z", "1 <= d"]
    assert facts(sp.IndexedBase("w", positive=True)[1]) == ["ForAll(0 < w[w_1], (w_1, Z))"]


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: x == y, "sympy.Eq"),
        (lambda: sp.zeta(x), "zeta is not known"),
        (lambda: sp.Symbol("p", prime=True), "prime"),
        (lambda: x + sp.Symbol("x", positive=True), "two different symbols"),
        (lambda: sp.sqrt(-1) * x, "not a real number"),
        (lambda: sp.Integral(x, x), "limits are missing"),
        (lambda: u + 1, "a vector is added to a number"),
        (lambda: u @ sb.vectors("w", n), "sizes do not fit"),
        (lambda: sb.P(X), "takes an event"),
        (lambda: sb.vectors("w", 0), "positive integer"),
        (lambda: [x], "not a list"),
    ],
)
def test_bad_input_says_what_is_wrong(make, advice):
    with pytest.raises(InputError, match=advice):
        from_sympy(make())


def test_substitution_reaches_inside_and_captures_nothing():
    assert text(sb.Sum(a[k] * x, (k, 1, n)).subs(x, k)) == "Sum(k*a[k1], (k1, 1, n))"
    assert text(sb.norm(u).subs(u, u + v)) == "norm(u + v)"


def test_sympy_sees_what_an_object_depends_on():
    assert sp.Sum(n * a[k], (k, 1, 2)).doit().expand() == n * a[1] + n * a[2]
    assert sp.simplify(sp.Sum(n * a[k], (k, 1, n))).has(sp.Sum) and sp.diff(sb.E(x * X), x) != 0


def test_objects_can_be_copied():
    claim = sb.norm(u) <= sb.E(X)
    assert copy.deepcopy(claim) == pickle.loads(pickle.dumps(claim)) == claim


def test_terms_come_back_as_sympy():
    back = to_sympy(read_plain("Sum(x**k, (k, 0, 2)) - sqrt(y)/log(8, 2)"))
    assert sp.simplify(back.doit() - (1 + x + x**2 - sp.sqrt(y) / 3)) == 0
    assert to_sympy(read_plain("9**9**9**9")).exp.is_Pow

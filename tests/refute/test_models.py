"""Each false step needs a model; its true twin, which has the missing hypothesis or the right constant, has none."""

import pytest

from symbounds.search.prover import fact_of
from symbounds.search.refute import Refuter, second_check
from symbounds.search.refute.targets import Targets
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, var

D = var("d")
VECTOR, FAMILY = Sort(shape=(D,)), Sort(takes=(REAL,))
SORTS = {
    "u v w z": VECTOR,
    "a b f g h": FAMILY,
    "F": Sort(takes=(VECTOR,)),
    "ft": Sort(takes=(REAL, REAL)),
    "loss": Sort(takes=(FAMILY,)),
    "M": Sort(shape=(D, D)),
    "X Y": Sort(random=True),
    "Xs s": Sort(random=True, takes=(REAL,)),
    "A B": Sort("truth", random=True),
    "S H P": Sort("set"),
}
SYMBOLS = {name: var(name, sort) for names, sort in SORTS.items() for name in names.split()}
SIZE = "n in Z; n >= 1"
SIGNS = f"{SIZE}; ForAll(s(i) == 1 or s(i) == -1, (i, 1, n)); ForAll(Expect(s(i)) == 0, (i, 1, n))"
SAMPLE = f"{SIZE}; identical(Tuple(Xs(i), (i, 1, n)))"
APART = "independent(Tuple(Xs(i), (i, 1, n)))"
STEP = "F(w - t*grad(F)(w)) <= F(w) - t/2*norm(grad(F)(w))**2"

# The false claim, its hypotheses, the true claim (if another), and the further hypotheses that it needs.
TWINS = [
    ("Sum(a(i)**2, (i, 1, n)) <= Sum(a(i), (i, 1, n))**2", SIZE, "", "ForAll(a(i) >= 0, (i, 1, n))"),
    ("a(t + 1) <= a(t)/2", "t in Z; t >= 1; ForAll(a(k + 1) <= a(k), (k, 1, oo))", "a(t + 2) <= a(t)", ""),
    ("a(t) >= 1", "t in Z; t >= 1; ForAll(a(k + 1) == a(k) - b(k), (k, 1, oo)); a(1) == 1", "", "t <= 1"),
    ("f(x) == f(y)", "", "", "x == y"),
    ("f(x) <= x", "ForAll(f(y) == y**2, y); x >= 0", "", "x <= 1"),
    ("f(x) + f(y) <= 1", "ForAll(0 <= f(t) <= 1, t)", "f(x) + f(y) <= 2", ""),
    ("norm(u, 1) <= norm(u)", "", "norm(u) <= norm(u, 1)", ""),
    ("dot(u, matmul(M, v)) == dot(v, matmul(M, u))", "", "", "transpose(M) == M"),
    ("dot(u, matmul(M, u)) >= norm(u)**2", "ForAll(dot(z, matmul(M, z)) >= 0, z)", "trace(M) >= 0", ""),
    ("matmul(inverse(M), u) == u", "", "matmul(inverse(M), matmul(M, u)) == u", ""),
    ("Sup(dot(w, v), (w, SetOf(norm(w) <= r, w))) <= r*norm(v)/2", "r > 0", "Sup(x*y - y**2, y) <= x**2/4", ""),
    ("Sup(x*y - y**2/2, y) == x**2", "", "Sup(x*y - y**2/2, y) == x**2/2", ""),
    ("Expect(X*Y) == Expect(X)*Expect(Y)", "", "", "independent(X, Y)"),
    ("Expect(X) == Expect(Y)", "independent(X, Y)", "", "identical(X, Y)"),
    ("X*Y >= 0", "X >= 0", "", "Y >= 0"),
    ("Prob(X >= 1) <= 1/4", "X >= 0; Expect(X) <= 1/3", "Prob(X >= 1) <= 1/3", ""),
    ("Prob(A and B) <= Prob(A)*Prob(B)", "", "", "independent(A, B)"),
    ("Var(Sum(Xs(i), (i, 1, n))) == n*Var(Xs(1))", SAMPLE, "", APART),
    ("Expect(Sum(s(i)*a(i), (i, 1, n))**2) <= Sum(a(i)**2, (i, 1, n))", SIGNS, "", APART.replace("Xs", "s")),
    ("Mean(f(x)**2, (x, P)) <= Mean(f(x), (x, P))**2", "", "Mean(f(x)**2, (x, P)) >= Mean(f(x), (x, P))**2", ""),
    ("Sum(f(x), (x, S)) <= Sup(f(x), (x, S))", "finite(S); nonempty(S)", "", "Card(S) == 1"),
    ("Expect(Sup(s(1)*h(x), (h, H))) <= 0", SIGNS, "Expect(Sup(s(1)*h(x), (h, H))) >= 0", ""),
    ("loss(g) <= Inf(loss(h), (h, H))", "g in H", "loss(g) >= Inf(loss(h), (h, H))", ""),
    ("Card(H) <= 1", "ForAll(0 <= h(0) <= 1, (h, H))", "", "ForAll(ForAll(h(x) == 0, x), (h, H))"),
    ("f(Expect(X)) >= Expect(f(X))", "convex(f)", "", "concave(f)"),
    ("f(x) <= f(y)", "x <= y; convex(f); lipschitz(f, 1)", "", "increasing(f)"),
    ("f(x) - f(y) <= L*(x - y)", "lipschitz(f, L); ForAll(0 <= f(t) <= 1, t)", "", "x >= y"),
    (STEP, "smooth(F, L); 0 < t <= 2/L", "", "t <= 1/L"),
    ("F(w) - F(u) >= m*norm(w - u)**2", "m > 0; strongly_convex(F, m); ForAll(F(u) <= F(z), z)", "F(w) >= F(u)", ""),
    ("F(w) - F(u) <= dot(v, u - w)", "convex(F); ForAll(F(z) >= F(w) + dot(v, z - w), z)",
     "F(w) - F(u) <= dot(v, w - u)", ""),
    ("ft(1, x) + ft(1, -x) <= 2*ft(1, 0)", "ForAll(convex(ft(k)), (k, 1, oo))",
     "ft(1, x) + ft(1, -x) >= 2*ft(1, 0)", ""),
    ("ForAll(x**2 >= c*x, x)", "", "", "c == 0"),
    ("ForAll(dot(z, u) <= norm(z), z)", "", "", "norm(u) <= 1"),
    ("norm(u)**2 + d >= 2", "d <= 2", "norm(u)**2 + d >= 1", ""),
]  # fmt: skip


def read(claim, hypotheses=""):
    return read_plain(claim, SYMBOLS), [read_plain(text, SYMBOLS) for text in hypotheses.split(";") if text.strip()]


def refute(claim, hypotheses="", effort=1.0, prove=fact_of):
    refuter = Refuter(*read(claim, hypotheses), prove, assume_defined=True)
    return refuter.quick() or refuter.thorough(effort)


@pytest.mark.parametrize(("false", "hypotheses", "true", "more"), TWINS)
def test_only_the_false_twin_has_a_model(false, hypotheses, true, more):
    assert refute(false, hypotheses) is not None
    assert refute(true or false, f"{hypotheses}; {more}", effort=0.3) is None
    assert second_check(Targets(*read(true or false, f"{hypotheses}; {more}")), 30)[1] is None


def test_a_model_is_told_in_words():
    witness = refute("Expect(X**2) <= Expect(X)**2", "X == 0 or X == 2; Expect(X) == 1")
    assert witness.model in [(f"X is {values}, each with probability 1/2",) for values in ("0 or 2", "2 or 0")]
    assert witness.sides == ("2", "1")
    assert refute("f(1) + f(-1) <= 2*f(0)", "convex(f); smooth(f, 2)").model == ("f(x) = x**2",)


@pytest.mark.parametrize(
    ("claim", "hypotheses"),
    [
        ("Expect(X, P) == Expect(X)", ""),
        ("Expect(X**4) <= 0", "gaussian(X, 0, 1)"),
        ("convex(f)", ""),
        ("f(0) == 1", "not convex(f)"),
        ("f(log(x)) > f(log(x))", "x < 0"),
    ],
)
def test_what_is_not_modelled_is_not_refuted(claim, hypotheses):
    assert refute(claim, hypotheses, effort=0.3) is None


def test_a_hypothesis_about_all_numbers_needs_a_proof():
    problem = ("F(w) <= 0", "convex(F); ForAll(F(z) >= norm(z)**2, z)")
    assert refute(*problem) is not None
    assert refute(*problem, effort=0.3, prove=lambda _: None) is None


def test_the_second_check_runs_in_models():
    points, violation = second_check(Targets(*read("dot(u, v) <= norm(u)*norm(v)")), 30)
    assert points >= 8
    assert violation is None
    assert "the sides are" in second_check(Targets(*read("norm(u + v) >= norm(u) + norm(v)")), 30)[1]

"""Each step is proved as it stands. With one slip it is false, and the prover alone must not make a fact of it."""

import pytest

from symbounds.search.prover import Prover

SIZES = "n in Z; n >= 1; d in Z; d >= 1"
IID = "independent(Tuple(W[i], (i, 1, n))); ForAll(Expect(W[i]) == m, (i, 1, n))"
SIGNS = "independent(Tuple(s[i], (i, 1, n))); ForAll((s[i] == -1 or s[i] == 1) and Expect(s[i]) == 0, (i, 1, n))"
WEIGHTS = "ForAll(p[i] > 0, (i, 1, n)); SUM(p[i]) == 1"
LEAST = "ForAll(f(u) <= f(y), y)"

# (claim; hypotheses, a part of it, what makes it false in that place). SUM and MAX run over i = 1, ..., n.
STEPS = [
    ("Abs(SUM(a[i]*b[i])) <= c*SUM(Abs(a[i])); ForAll(Abs(b[i]) <= c, (i, 1, n))", "Abs(b[i])", "b[i]"),
    ("SUM(a[i]**2) <= SUM(a[i])**2; ForAll(a[i] >= 0, (i, 1, n))", "a[i] >= 0", "a[i] >= -1"),
    ("SUM(a[i]*b[i])**2 <= SUM(a[i]**2)*SUM(b[i]**2)", "*b[i])**2", "*b[i])"),
    ("SUM(a[i] - a[i - 1]) == a[n] - a[0]", "a[0]", "a[1]"),
    ("SUM(b[i]) <= a[1]; ForAll(b[i] <= a[i] - a[i + 1], (i, 1, n)); a[n + 1] >= 0", "a[n + 1] >=", "a[n] >="),
    ("a[n] <= r**n*a[0]; ForAll(a[i + 1] <= r*a[i], (i, 0, n - 1)); r > 0", "r > 0", "r < 0"),
    ("Product(1 - a[i], (i, 1, n)) <= exp(-SUM(a[i])); ForAll(a[i] <= 1, (i, 1, n))", "<= 1,", "<= 9,"),
    (f"-SUM(p[i]*log(p[i])) <= log(n); {WEIGHTS}", "log(n)", "log(n)/2"),
    (f"SUM(p[i]*a[i])**2 <= SUM(p[i]*a[i]**2); {WEIGHTS}", "== 1", "== 2"),
    ("Sum(a[i], (i, SetOf(a[j] > 0, (j, 1, n)))) >= SUM(a[i])", "> 0", "> 1"),
    ("a[k] <= Sup(a[i + Indicator(i >= m)], (i, 1, n)); k in Z; m in Z; 1 <= k <= n + 1; 1 <= m <= n + 1; k != m",
     "k != m", "k <= m"),
    ("MAX(a[i] - Indicator(i == m)) <= Max(c, a[m] - 1); m in Z; ForAll(i == m or a[i] <= c, (i, 1, n))",
     "a[m] - 1", "a[m] - 2"),
    ("Integral(phi(t), (t, 0, 1)) <= Integral(exp(t**2), (t, 0, 1)); Integral(exp(t**2), (t, 0, 1)) <= 2;"
     " ForAll(0 <= phi(t) <= exp(t**2), t)", "<= exp(t**2), t", "<= 2*exp(t**2), t"),
    ("norm(x + y) <= norm(x) + norm(y)", "<=", "=="),
    ("Abs(f(x + y) - 2*f(x) + f(x - y)) <= L*norm(y)**2; smooth(f, L)", "<= L*", "<= L/2*"),
    ("Expect(Max(X, Y)) <= sqrt(Expect(X**2) + Expect(Y**2))", "+ Expect(Y**2)", ""),
    ("norm(x, 1) <= sqrt(d)*norm(x)", "sqrt(d)*", ""),
    ("dot(x, y) <= norm(x, 1)*norm(y, oo)", "(x, 1)", "(x, oo)"),
    ("dot(x, y) <= norm(x, q)*norm(y, r); q > 1; r > 1; 1/q + 1/r == 1", "== 1", "<= 1"),
    ("2*dot(x, y) <= c*norm(x)**2 + norm(y)**2/c; c > 0", "2*dot", "3*dot"),
    ("norm(SUM(w[i])) <= SUM(norm(w[i]))", "<= SUM", "<= MAX"),
    ("dot(x, matmul(M, y)) == dot(y, matmul(M, x)); transpose(M) == M", "transpose(M) ==", "M =="),
    ("norm(matmul(M, x)) <= norm(M)*norm(x)", "*norm(x)", "*norm(x, oo)"),
    ("matmul(identity(d), x) == x", "== x", "== d*x"),
    ("SUM(dot(g[i], w[i] - u)) <= norm(w[1] - u)**2/(2*c) + c/2*SUM(norm(g[i])**2); c > 0;"
     " ForAll(w[i + 1] == w[i] - c*g[i], (i, 1, n))", "c/2*", "c/4*"),
    ("f(SUM(w[i])/n) <= SUM(f(w[i]))/n; convex(f)", "convex", "concave"),
    ("f(t*x + (1 - t)*y) <= t*f(x) + (1 - t)*f(y); convex(f); 0 <= t <= 1", "t <= 1", "t <= 2"),
    ("f(x - c*grad(f)(x)) <= f(x) - c/2*norm(grad(f)(x))**2; smooth(f, L); L > 0; 0 < c <= 1/L", "1/L", "2/L"),
    (f"f(x) - f(u) >= m/2*norm(x - u)**2; strongly_convex(f, m); m > 0; {LEAST}", "m/2*", "m*"),
    (f"f(x) - f(u) <= L/2*norm(x - u)**2; smooth(f, L); L > 0; {LEAST}", "L/2*", "L/4*"),
    ("Abs(phi(t)) <= L*Abs(t); lipschitz(phi, L); phi(0) == 0", "phi(0)", "phi(1)"),
    ("(phi(t) - phi(r))*(t - r) >= 0; increasing(phi)", "increasing", "decreasing"),
    ("Prob(X >= t) <= Expect(X)/t; X >= 0; t > 0", "X >= 0", "X >= -1"),
    ("Prob(Abs(X - Expect(X)) >= t) <= Var(X)/t**2; t > 0", "/t**2", "/t"),
    ("Prob(X >= t) <= exp(-c*t)*Expect(exp(c*X)); c > 0", "c > 0", "c < 0"),
    ("Prob(A and B) >= 1 - c; Prob(A) >= 1 - c/2; Prob(B) >= 1 - c/2", "1 - c;", "1 - c/2;"),
    ("Prob(ForAll(C[i], (i, 1, n))) >= 1 - c; ForAll(Prob(C[i]) >= 1 - c/n, (i, 1, n))", "c/n", "c"),
    ("Prob(A and B) == Prob(A)*Prob(B); independent(A, B)", "independent", "identical"),
    ("Expect(X*Y) == Expect(X)*Expect(Y); independent(X, Y)", "Y) == Expect(X)*Expect(Y)", "X) == Expect(X)**2"),
    ("Expect(X**2) == Expect(Y**2); identical(X, Y)", "Y**2", "X*Y"),
    ("Var(X) <= (r - q)**2/4; q <= X <= r", "/4", "/5"),
    ("Expect(X**3) == Expect(X); X == -1 or X == 1", "X == 1", "X == 2"),
    ("Expect(log(X)) <= log(Expect(X)); X > 0", "<= log", ">= log"),
    ("Expect(X**4) == 3*v**2; gaussian(X, 0, v)", "3*", "2*"),
    ("Expect(norm(V - Expect(V))**2) <= Expect(norm(V - x)**2)", "<= Expect", ">= Expect"),
    (f"Var(SUM(W[i])) == SUM(Var(W[i])); {IID}", "independent", "identical"),
    (f"Expect(exp(SUM(W[i]))) == Product(Expect(exp(W[i])), (i, 1, n)); {IID}", "W[i], (i, 1, n)", "W[i], (i, 2, n)"),
    (f"Expect(norm(SUM(s[i]*w[i]))) <= sqrt(SUM(norm(w[i])**2)); {SIGNS}", "independent", "identical"),
    ("Sup(phi(h) + psi(h), (h, H)) <= Sup(phi(h), (h, H)) + Sup(psi(h), (h, H)); nonempty(H)", "<=", "=="),
    ("Sup(Inf(F[h, j], (j, H)), (h, H)) <= Inf(Sup(F[h, j], (h, H)), (j, H)); nonempty(H)", "<=", ">="),
    ("exp(Sup(phi(h), (h, H))) <= Sum(exp(phi(h)), (h, H)); finite(H); nonempty(H)", "<=", "=="),
    ("log(SUM(exp(a[i]))) <= MAX(a[i]) + log(n)", " + log(n)", ""),
    ("MAX(Expect(W[i])) <= Expect(MAX(W[i]))", "<=", "=="),
    ("Sup(dot(x, y), (x, SetOf(norm(u) <= r, u))) == r*norm(y); r > 0", "r*norm(y)", "r*norm(y, 1)"),
]  # fmt: skip

CITING = [
    ("Hoeffding's lemma", "Expect(exp(t*X)) <= exp(t**2*c**2/2); Abs(X) <= c; Expect(X) == 0", "/2", "/4"),
    ("Hoeffding's inequality", f"Prob(Abs(SUM(W[i])/n - m) >= t) <= 2*exp(-2*n*t**2); t > 0; {IID};"
     " ForAll(0 <= W[i] <= 1, (i, 1, n))", "-2*n", "-3*n"),
    ("Hoeffding's inequality", f"Prob(SUM(W[i]) >= n*m + t) <= exp(-2*t**2/n); t > 0; {IID};"
     " ForAll(0 <= W[i] <= 1, (i, 1, n))", "independent", "identical"),
    ("Bernstein's inequality", f"Prob(SUM(W[i] - m) >= t) <= exp(-t**2/(2*n*v + 2*t/3)); t > 0; v > 0; {IID};"
     " ForAll(Abs(W[i] - m) <= 1 and Var(W[i]) <= v, (i, 1, n))", " + 2*t/3", ""),
    ("Chernoff's bound on the lower tail", f"Prob(SUM(W[i]) <= (1 - t)*n*m) <= exp(-t**2*n*m/2); t > 0; m > 0; {IID};"
     " ForAll(W[i] == 0 or W[i] == 1, (i, 1, n))", "m/2", "m"),
    ("the sub-Gaussian tail bound", "Prob(X >= t) <= exp(-t**2/2); t > 0; gaussian(X, 0, 1)", "t**2/2", "t**2"),
    ("the sub-Gaussian maximal inequality", "Expect(MAX(W[i])) <= sqrt(2*log(n));"
     " ForAll(Expect(exp(t*W[i])) <= exp(t**2/2), t, (i, 1, n))", "2*log", "log"),
    ("Massart's lemma", "Expect(Sup(SUM(s[i]*F[h, i]), (h, H))) <= r*sqrt(2*log(Card(H))); finite(H); nonempty(H);"
     f" ForAll(sqrt(SUM(F[h, i]**2)) <= r, (h, H)); {SIGNS}", "2*log", "log"),
    ("Talagrand's contraction",
     "Expect(Sup(SUM(s[i]*phi(F[h, i])), (h, H))) <= L*Expect(Sup(SUM(s[i]*F[h, i]), (h, H)));"
     f" nonempty(H); lipschitz(phi, L); L > 0; {SIGNS}", "<= L*", "<= "),
]  # fmt: skip


def spelt(text):
    """The text with its sums and maxima in full."""
    for short, name in (("SUM(", "Sum("), ("MAX(", "Sup(")):
        while short in text:
            start = text.index(short)
            end = next(
                at for at in range(start + 4, len(text) + 1) if text[start:at].count("(") == text[start:at].count(")")
            )
            text = f"{text[:start]}{name}{text[start + 4 : end - 1]}, (i, 1, n)){text[end:]}"
    return text


@pytest.fixture
def prove(core):
    def run(text, effort=1):
        claim, *hypotheses = (core(spelt(part)) for part in f"{text}; {SIZES}".split(";"))
        fact = Prover(effort, seconds=60).prove(claim, hypotheses)
        assert fact is None or (fact.claim is claim and fact.hypotheses <= set(hypotheses))
        return fact

    return run


def sources(fact):
    return {debt.subject.name for debt in fact.debts if debt.kind == "law" and debt.subject.source}


@pytest.mark.parametrize("step", [case[0] for case in STEPS])
def test_a_true_step_is_proved_and_cites_nothing(prove, step):
    fact = prove(step)
    assert fact and not sources(fact)


@pytest.mark.parametrize(("name", "step"), [case[:2] for case in CITING])
def test_a_step_that_needs_a_theorem_cites_it(prove, name, step):
    assert sources(prove(step)) == {name}


@pytest.mark.parametrize(("step", "right", "wrong"), STEPS + [case[1:] for case in CITING])
def test_a_step_with_a_slip_is_not_proved(prove, step, right, wrong):
    assert right in step
    assert prove(step.replace(right, wrong, 1), effort=0.1) is None


def test_a_mean_and_a_supremum_are_only_assumed_to_be_finite(prove):
    fact = prove("Sup(Expect(W[h]), (h, H)) <= Expect(Sup(W[h], (h, H))); nonempty(H)")
    assert {debt.subject for debt in fact.debts if debt.kind == "finite"} == {"Mean", "Sup"}

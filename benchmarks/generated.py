"""Claims that are hard on a kernel: valid rules with random parts, most of them then spoilt a little.

In a rule, A, B and C stand for numbers, N for a count, T and U for terms in the index i, P and Q for random
variables, V and W for vectors, J and K for square matrices, and R and S for functions of the vector u and of the matrix
F. D and E are smooth terms in t. The conditions follow the claim, after bars.
"""

from __future__ import annotations

import ast
import math
import random
import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NamedTuple

import linear
from oracle import Model, Random, minus, plus, times

SCALAR = """
log(A*B) == log(A) + log(B) | A > 0 | B > 0
log(A/B) == log(-A) - log(-B) | A < 0 | B < 0
log(A**2) == 2*log(Abs(A)) | A != 0
log(A**B) == B*log(A) | A > 0
exp(B*log(A)) == A**B | A > 0
sqrt(A**2) == A | A >= 0
sqrt(A*B) == sqrt(A)*sqrt(B) | A >= 0 | B >= 0
sqrt(A**2*B) == -A*sqrt(B) | A <= 0 | B >= 0
(A**3)**(1/3) == A | A >= 0
(A*B)**C == A**C*B**C | A >= 0 | B >= 0 | C > 0
(A**B)**C == A**(B*C) | A > 0
(A**2)**(N/2) == A**N | A >= 0
A**(B + C) == A**B*A**C | A >= 0 | B >= 0 | C >= 0
A**(N + 1) == A*A**N | N >= 0
(-A)**(2*N) == A**(2*N) | N >= 0
(-1)**(N + 1)*A == -(-1)**N*A
0**A == 0 | A > 0
A**B > 0 | A > 0
A**C <= B**C | 0 <= A | A <= B | C >= 0
A**B <= A**C | A >= 1 | B <= C
A**N <= 1 | -1 <= A | A <= 1 | N >= 0
A*B/A == B | A != 0
1/A - 1/B == (B - A)/(A*B) | A != 0 | B != 0
1/B <= 1/A | 0 < A | A <= B
A/(A + 1) < 1 | A > -1
A*C < B*C | A < B | C > 0
(A + B)**2 <= 2*A**2 + 2*B**2
2*sqrt(A*B) <= A + B | A >= 0 | B >= 0
sqrt(A + B) <= sqrt(A) + sqrt(B) | A >= 0 | B >= 0
A + 1/A >= 2 | A > 0
A**2 > 0 | A != 0
Abs(A*B) == A*Abs(B) | A >= 0
Abs((2*A + 2)**13 + 0) == 2**13*Abs(A + 1)**13
Abs(A + B) <= Abs(A) + Abs(B)
Abs(A)**3 == -A**3 | A <= 0
Max(A, B) + Min(A, B) == A + B
Max(A*C, B*C) == C*Max(A, B) | C >= 0
ite(A < B, A, B) == Min(A, B)
ite(A > 0, log(A), 0) <= Abs(A)
Indicator(A <= B) + Indicator(B < A) == 1
Indicator(A >= B) <= A/B | A >= 0 | B > 0
floor(A + N) == floor(A) + N
floor(A) + floor(B) <= floor(A + B)
ceiling(A) < A + 1
floor(N/2) + ceiling(N/2) == N
N**2 >= N
N >= 1 | N > 0
factorial(N + 1) == (N + 1)*factorial(N) | N >= 0
gamma(A + 1) == A*gamma(A) | A > 0
binomial(N, 2) == N*(N - 1)/2 | N >= 0
binomial(n, m) == binomial(n, n - m) | n >= 0
binomial(n, m) >= 1 | 0 <= m | m <= n
2**N >= N + 1 | N >= 0
1 + A <= exp(A)
1 + A < exp(A) | A != 0
log(1 + A) <= A | A > -1
log(1 + A) >= A - A**2/2 | A >= 0
exp(-A) <= 1/(1 + A) | A > -1
(1 + A)**N >= 1 + N*A | A >= -1 | N >= 0
A*log(A) >= A - 1 | A > 0
cosh(A)**2 - sinh(A)**2 == 1
tanh(A) <= A | A >= 0
sin(A) <= A | A >= 0
sin(A + pi/2) == cos(-A)
sin(A)**2 + cos(A)**2 == 1
tan(A)*cos(A) == sin(A) | cos(A) != 0
atan(A) < pi/2
asin(sin(A)) == A | -1 <= A | A <= 1
erf(A) <= erf(B) | A <= B
Sum(A, (i, m, N)) == (N - m + 1)*A | N >= m - 1
Sum(i, (i, 1, N)) == N*(N + 1)/2 | N >= 0
Sum(A**i, (i, 0, N))*(1 - A) == 1 - A**(N + 1) | N >= -1
Sum(1/(i*(i + 1)), (i, m, n)) == 1/m - 1/(n + 1) | m >= 1 | n >= m - 1
Sum(1/i, (i, 1, N)) <= 1 + log(N) | N >= 1
Sum(binomial(n, i)*A**i, (i, 0, n)) == (1 + A)**n | n >= 0
Product(A, (i, 1, N)) == A**N | N >= 0
"""
GENERAL = """
Sum(A*T + U, (i, 1, N)) == A*Sum(T, (i, 1, N)) + Sum(U, (i, 1, N))
Sum(T + A, (i, 1, N)) == Sum(T, (i, 1, N)) + N*A | N >= 0
Sum(T, (i, 1, N)) <= Sum(U, (i, 1, N)) | ForAll(T <= U, (i, 1, N))
Sum(T, (i, 1, N)) > 0 | ForAll(T > 0, (i, 1, N)) | N >= 1
Sum(a[i + 1] - a[i], (i, m, n)) == a[n + 1] - a[m] | n >= m - 1
Sum(T, (i, 1, n)) == Sum(T, (i, 1, m)) + Sum(T, (i, m + 1, n)) | 0 <= m | m <= n
Sum(Sum(T*b[j], (j, 1, m)), (i, 1, n)) == Sum(T, (i, 1, n))*Sum(b[i], (i, 1, m))
Sum(Indicator(i == m)*a[i], (i, 1, n)) == a[m] | 1 <= m | m <= n
Sum(T*U, (i, 1, n))**2 <= Sum(T**2, (i, 1, n))*Sum(U**2, (i, 1, n))
Abs(Sum(T, (i, 1, N))) <= Sum(Abs(T), (i, 1, N))
a[m] <= Sum(a[i], (i, 1, n)) | ForAll(a[i] >= 0, (i, 1, n)) | 1 <= m | m <= n
Product(exp(T), (i, 1, N)) == exp(Sum(T, (i, 1, N)))
Product(T, (i, 1, N)) <= 1 | ForAll(0 <= T, (i, 1, N)) | ForAll(T <= 1, (i, 1, N))
Sup(A*T + B, (i, 1, N)) == A*Sup(T, (i, 1, N)) + B | A >= 0 | N >= 1
Sup(T + U, (i, 1, N)) <= Sup(T, (i, 1, N)) + Sup(U, (i, 1, N)) | N >= 1
Inf(T, (i, 1, N)) == -Sup(-T, (i, 1, N)) | N >= 1
Sum(T, (i, 1, N)) <= N*Sup(T, (i, 1, N)) | N >= 1
dot(V, W) <= norm(V)*norm(W)
norm(V + W)**2 == norm(V)**2 + 2*dot(V, W) + norm(W)**2
norm(A*V) == A*norm(V) | A >= 0
norm(V) <= norm(V, 1)
norm(V, oo) <= norm(V)
norm(V + W) <= norm(V) + norm(W)
norm(M)**2 == Sum(Sum(M[i, j]**2, (j, 1, k)), (i, 1, d))
Sum(norm(V)**2, (k, 1, N)) == N*dot(V, V) | N >= 0
Expect(A*P + Q) == A*Expect(P) + Expect(Q)
Expect(P)**2 <= Expect(P**2)
Expect(P*Q) <= sqrt(Expect(P**2)*Expect(Q**2))
exp(Expect(P)) <= Expect(exp(P))
Expect(P) < Expect(Q) | P < Q
Expect(P*Q) == Expect(P)*Expect(Q) | independent(P, Q)
Expect(X**2*Abs(Y)) == Expect(X**2)*Expect(Abs(Y)) | independent(X, Y)
Var(X + A*Y) == Var(X) + A**2*Var(Y) | independent(X, Y)
Prob(P >= A) <= Expect(P)/A | P >= 0 | A > 0
Prob(P > A or Q > B) <= Prob(P > A) + Prob(Q > B)
Prob(P <= A) == 1 - Prob(P > A)
Expect(X**2) == 1 | X == 1 or X == -1
Expect(Max(P, Q)) >= Max(Expect(P), Expect(Q))
f(A) + grad(f)(A)*(B - A) <= f(B) | convex(f) | smooth(f, 9)
f((A + B)/2) <= (f(A) + f(B))/2 | convex(f)
f(Expect(P)) <= Expect(f(P)) | convex(f)
f(B) <= f(A) + grad(f)(A)*(B - A) + z/2*(B - A)**2 | smooth(f, z)
f(A) - f(B) <= z*Abs(A - B) | lipschitz(f, z)
f(A) <= f(B) | increasing(f) | A <= B
"""
MATRICES = """
transpose(J@K) == transpose(K)@transpose(J)
trace(J@K@F) == trace(F@J@K)
trace(J@outer(V, W)) == dot(W, J@V)
trace(M@transpose(M)) == norm(M)**2
inverse(J@K) == inverse(K)@inverse(J) | det(J) != 0 | det(K) != 0
inverse(J) - inverse(K) == inverse(J)@(K - J)@inverse(K) | det(J) != 0 | det(K) != 0
transpose(inverse(J))@transpose(J) == identity(d) | det(J) != 0
inverse(A*J) == inverse(J)/A | det(J) != 0 | A != 0
inverse(J)@(J@V) == V | det(J) != 0
inverse(transpose(M)@M + x*identity(k))@transpose(M) == transpose(M)@inverse(M@transpose(M) + x*identity(d)) | x > 0
trace(M@inverse(transpose(M)@M)@transpose(M)) == k | prec(0, transpose(M)@M)
norm(F@V) == norm(V) | transpose(F)@F == identity(d)
F@G@F@u == F@F@G@u | F@G == G@F
dot(V, F@V) == 0 | transpose(F) == -F
det(J@K) == det(J)*det(K)
det(A*J) == A**d*det(J)
det(F + outer(V, W)) == det(F)*(1 + dot(W, inverse(F)@V)) | det(F) != 0
det(identity(d) + M@transpose(M)) == det(identity(k) + transpose(M)@M)
log(det(F)) <= trace(F) - d | transpose(F) == F | prec(0, F)
det(diag(u)) == Product(u[i], (i, 1, d))
matpow(J, n + 1) == J@matpow(J, n) | n >= 0
norm(sqrtm(F)@V)**2 == dot(V, F@V) | transpose(F) == F | preceq(0, F)
dot(V, J@V) <= eigmax(J)*dot(V, V) | transpose(J) == J
eigmin(F) + eigmin(G) <= eigmin(F + G) | transpose(F) == F | transpose(G) == G
eigmax(identity(d) - x*F) == 1 - x*eigmin(F) | transpose(F) == F | x >= 0
opnorm(inverse(F + x*identity(d))) <= 1/x | transpose(F) == F | preceq(0, F) | x > 0
norm(J@V + W) <= opnorm(J)*norm(V) + norm(W)
opnorm(J@K) <= opnorm(J)*opnorm(K)
opnorm(A*J + K) <= Abs(A)*opnorm(J) + opnorm(K)
opnorm(M) <= norm(M)
preceq(0, transpose(J)@J)
prec(0, transpose(J)@J + A*identity(d)) | A > 0
preceq(transpose(M)@F@M, transpose(M)@G@M) | preceq(F, G)
preceq(inverse(G), inverse(F)) | transpose(F) == F | transpose(G) == G | prec(0, F) | preceq(F, G)
dot(V, W)**2 <= dot(V, F@V)*dot(W, inverse(F)@W) | transpose(F) == F | prec(0, F)
trace(F@G) >= 0 | transpose(F) == F | transpose(G) == G | preceq(0, F) | preceq(0, G)
Sum(trace(a[i]*J), (i, 1, N)) == trace(Sum(a[i]*J, (i, 1, N))) | N >= 1
trace(Expect(P*J)@K) == Expect(P)*trace(K@J)
transpose(above(J, K))@above(K, J) == transpose(J)@K + transpose(K)@J
diff(dot(u, G@u), u) == (G + transpose(G))@u
diff(R*dot(v, u), u) == dot(v, u)*diff(R, u) + R*v
diff(exp(R), u) == exp(R)*diff(R, u)
dot(diff(R, u), v) == 0
norm(diff(R*V, u)) == 0
norm(diff(S, F)) == 0
diff(log(det(F)), F) == transpose(inverse(F)) | det(F) > 0
diff(A*B, x) == diff(A, x)*B + A*diff(B, x)
diff(A, x) == 1
-inverse(F)@v in argmin(dot(w, F@w)/2 + dot(v, w), w) | transpose(F) == F | prec(0, F)
V - x*v in argmin(dot(v, w) + norm(w - V)**2/(2*x), w) | x > 0
"""
CHANCE = """
Expect(Expect(P, given(Y))) == Expect(P)
Expect(Expect(P, given(Y, H)), given(Y)) == Expect(P, given(Y))
Expect(Expect(P, given(Y)), given(H)) == Expect(P, given(H)) | measurable(H, Y)
Expect(Expect(P, given(H)), given(Y)) == Expect(P, given(H)) | measurable(H, Y)
Expect(Y*P + Q, given(Y)) == Y*Expect(P, given(Y)) + Expect(Q, given(Y))
Expect(H*P, given(Y)) == H*Expect(P, given(Y)) | measurable(H, Y)
Expect(Y*P) == Expect(Y*Expect(P, given(Y)))
Expect(H*P) == 0 | measurable(H, Y) | Expect(P, given(Y)) == 0
Expect(X**2, given(Y)) == Expect(X**2) | independent(X, Y)
Expect(X*Y, given(H)) == Expect(X, given(H))*Expect(Y, given(H)) | independent_given(X, Y, H)
Expect(P, given(Y))**2 <= Expect(P**2, given(Y))
exp(Expect(P, given(H))) <= Expect(exp(P), given(H))
Expect(P) <= A | Expect(P, given(H)) <= A
Expect(P, given(H)) <= Expect(Q, given(H)) | P <= Q
Expect(P, given(H)) > 0 | P > 0
Prob(P >= A, given(H)) <= Expect(P, given(H))/A | P >= 0 | A > 0
Expect(Prob(P > A, given(H))) == Prob(P > A)
Var(P) == Expect(Var(P, given(H))) + Var(Expect(P, given(H)))
Var(Y*X, given(Y)) == Y**2*Var(X, given(Y))
Expect((X - Expect(X, given(Y)))**2) <= Expect((X - Y)**2)
Entropy(X, Y) <= Entropy(X) + Entropy(Y)
Entropy(X, Y) == Entropy(X) + Entropy(Y) | independent(X, Y)
Entropy(X, Y, H) + Entropy(H) <= Entropy(X, H) + Entropy(Y, H)
Entropy(X, Y, H) + Entropy(H) == Entropy(X, H) + Entropy(Y, H) | independent_given(X, Y, H)
Entropy(P) <= Entropy(X, Y)
Entropy(X, H) == Entropy(X) | measurable(H, X)
"""
TOTALS = """
Integral(A*D + E, (t, x, y)) == A*Integral(D, (t, x, y)) + Integral(E, (t, x, y))
Integral(D, (t, x, y)) + Integral(D, (t, y, z)) == Integral(D, (t, x, z))
Integral(D**2, (t, x, y)) >= 0 | x <= y
Integral(A, (t, x, y)) == A*(y - x)
Integral(t**n, (t, 0, x)) == x**(n + 1)/(n + 1) | n >= 0
Integral(1/t, (t, x, y)) == log(y/x) | x > 0 | y > 0
Integral(1/t**2, (t, x, y)) == 1/x - 1/y | x > 0 | y > 0
Integral(exp(A*t), (t, 0, x)) == (exp(A*x) - 1)/A | A != 0
Integral(t*exp(-t**2), (t, 0, x)) == (1 - exp(-x**2))/2
Integral(1/(1 + t**2), (t, 0, x)) <= x | x >= 0
Sum(1/i, (i, 2, n)) <= Integral(1/t, (t, 1, n)) | n >= 1
Sum(A**i, (i, 0, oo)) == 1/(1 - A) | -1 < A | A < 1
Sum(i*A**i, (i, 1, oo)) == A/(1 - A)**2 | 0 <= A | A < 1
Sum(A**i, (i, n, oo)) == A**n/(1 - A) | 0 < A | A < 1
Sum(A**i/factorial(i), (i, 0, oo)) == exp(A)
Sum(A**i, (i, 0, n)) <= Sum(A**i, (i, 0, oo)) | 0 <= A | A < 1
Sum(A, (i, I)) == A*Card(I) | finite(I)
Sum(T, (i, I)) <= Card(I)*Sup(T, (i, I)) | finite(I) | nonempty(I)
Sum(T, (i, I)) > 0 | finite(I) | nonempty(I) | ForAll(T > 0, (i, I))
a[m] <= Sum(Abs(a[i]), (i, I)) | finite(I) | m in I
Inf(T, (i, I)) <= Sup(T, (i, I)) | finite(I) | nonempty(I)
Sup(A*T, (i, I)) == A*Sup(T, (i, I)) | finite(I) | nonempty(I) | A >= 0
Sum(T, (i, I))**2 <= Card(I)*Sum(T**2, (i, I)) | finite(I)
"""
_TABLES = {"scalar": SCALAR, "general": GENERAL, "matrices": MATRICES, "chance": CHANCE, "totals": TOTALS}
_RULES = {name: [line.split(" | ") for line in text.strip().splitlines()] for name, text in _TABLES.items()}
SHARES = {"scalar": 0.5, "general": 0.2, "matrices": 0.12, "chance": 0.1, "totals": 0.08}
_NUMBERS = ["x", "x", "x", "y", "y", "z", "n", "0", "1", "2", "-1", "1/2"]
_FORMS = [
    "@ + @", "@ - @", "@*@", "@*@", "-@", "2*@", "@**2", "@**3", "@/@", "1/@", "sqrt(@)", "Abs(@)", "exp(@)",
    "log(@)", "Max(@, @)", "Min(@, @)", "floor(@)", "@**@", "1 - @", "2*@ + 2", "ite(@ < 1, @, @)", "sin(@)",
]  # fmt: skip
_LEAVES = {
    "ABC": _NUMBERS,
    "TU": ["a[i]", "a[i]", "a[i]", "b[i]", "b[i]", "i", "x", "a[i + 1]"],
    "PQ": ["X", "X", "X", "Y", "Y", "x"],
}
_CHOICES = {
    "N": ["n", "n", "n", "m", "n + 1", "n - m", "2*n", "floor(x)", "0", "2"],
    "DE": ["t", "t**2", "x*t - 1", "exp(t)", "t*exp(-t)", "sin(t)", "1/(4 + t**2)", "y"],
    "VW": ["u", "u", "v", "v", "u - v", "x*u", "2*u + y*v", "-v"],
    "JK": ["F", "F", "G", "G", "transpose(F)", "F@G", "F - G", "x*F", "F + y*identity(d)", "outer(u, v)", "diag(u)"],
    "R": [
        "dot(u, F@u)", "norm(F@u - v)**2", "norm(u)", "log(1 + exp(dot(u, v)))", "dot(u, v)/(1 + dot(u, u))", "u[1]**3",
        "Sum(exp(u[i])*v[i], (i, 1, d))", "trace(outer(u, G@u)@F)", "norm(u - v, 1)", "dot(v, diag(u)@u)",
    ],
    "S": [
        "trace(F@G@F)", "dot(u, inverse(F)@v)", "norm(F@M - M)**2", "det(F)", "dot(F@u, transpose(F)@v)", "F[1, 1]**2",
        "trace(hadamard(F, G)@F)",
    ],
}  # fmt: skip
_EDGES = ["> 0", ">= 0", ">= 0", "< 0", "<= 0", "!= 0", ">= 1", "<= 1", "== 0", ">= -1", "in Z", "== y", "< y"]
_RISING = ["@ + A", "exp(@)", "@**3", "2*@", "atan(@)", "@/3 - A"]
_TURNS: dict[type, list[type]] = {
    ast.LtE: [ast.Lt, ast.Lt, ast.GtE, ast.Eq], ast.GtE: [ast.Gt, ast.Gt, ast.LtE, ast.Eq], ast.NotEq: [ast.GtE],
    ast.Lt: [ast.LtE, ast.LtE, ast.Gt, ast.NotEq], ast.Gt: [ast.GtE, ast.GtE, ast.Lt, ast.NotEq],
    ast.Eq: [ast.LtE, ast.Lt, ast.NotEq], ast.Add: [ast.Sub], ast.Sub: [ast.Add],
}  # fmt: skip
_MATRIX_TURNS = _TURNS | {ast.Eq: [ast.NotEq]}
_SWAPS = dict(zip("xyzmnXYHabuvFG", "yzxnmYXYbavuGF", strict=True))
KINDS = ("any", "any", "symmetric", "skew", "semidefinite", "definite", "definite", "diagonal", "orthogonal")
_SIMPLE = [Fraction(text) for text in ["0", "0", "0", "1", "1", "1", "-1", "-1", "2", "-2", "3", "1/2", "-1/2", "1/4"]]


class Claim(NamedTuple):
    """`valid` says that the claim holds wherever it is defined and its hypotheses hold."""

    text: str
    hypotheses: tuple[str, ...]
    valid: bool

    def __str__(self) -> str:
        return " | ".join((self.text, *self.hypotheses))


def claim(rng: random.Random, kinds: Collection[str] = SHARES) -> Claim:
    (kind,) = rng.choices(list(kinds), [SHARES[each] for each in kinds])
    parts = list(rng.choice(_RULES[kind]))
    is_question = re.fullmatch(r".*diff\([RSA].* == [01]", parts[0])  # It is seldom true, and tests the derivative.
    if rng.random() < 0.2 and kind != "matrices":
        parts[0] = _wrapped(parts[0], rng)
    fills = {name: _expression(rng, leaves) for names, leaves in _LEAVES.items() for name in names}
    fills |= {name: rng.choice(options) for names, options in _CHOICES.items() for name in names}
    parts = [re.sub(r"\b[ABCDENTUPQVWJKRS]\b", lambda match: f"({fills[match[0]]})", part) for part in parts]
    parts += [f"{x} {rng.choice(_EDGES)}" for x in "xyzn" if _names(x, parts) and rng.random() < 0.3]
    mutations = rng.choice((0, 1, 1, 1, 2))
    for _ in range(mutations):
        _mutate(parts, rng, _MATRIX_TURNS if kind == "matrices" else _TURNS)
    text, *hypotheses = (ast.unparse(ast.parse(part)) for part in parts)
    return Claim(text, (*(f"{x} in Z" for x in "mn" if _names(x, parts)), *hypotheses), not (mutations or is_question))


def _names(name: str, parts: list[str]) -> bool:
    return any(re.search(rf"\b{name}\b", part) for part in parts)


def _expression(rng: random.Random, leaves: list[str], growth: float = 0.45) -> str:
    if rng.random() > growth:
        return rng.choice(leaves)
    return re.sub("@", lambda _: f"({_expression(rng, leaves, growth / 3)})", rng.choice(_FORMS))


def _wrapped(text: str, rng: random.Random) -> str:
    """The same strictly rising function of both sides."""
    tree, form = ast.parse(text, mode="eval").body, rng.choice(_RISING)
    if isinstance(tree, ast.Compare):
        sides = (form.replace("@", f"({ast.unparse(side)})") for side in (tree.left, *tree.comparators))
        tree.left, *tree.comparators = (ast.parse(side, mode="eval").body for side in sides)
    return ast.unparse(tree)


def _mutate(parts: list[str], rng: random.Random, turns: dict[type, list[type]]) -> None:
    """Drop a hypothesis, or change one relation, operator, constant or variable."""
    position = rng.randrange(len(parts))
    if position and rng.random() < 0.45:
        del parts[position]
        return
    tree = ast.parse(parts[position], mode="eval").body
    match tree if rng.random() < 0.5 else rng.choice(list(ast.walk(tree))):
        case ast.Compare(ops=[op]) as node if type(op) in turns:
            node.ops = [rng.choice(turns[type(op)])()]
        case ast.BinOp(op=op) as node if isinstance(op, ast.Add | ast.Sub):
            node.op = turns[type(op)][0]()
        case ast.BinOp(left=left, op=ast.MatMult(), right=right) as node:
            node.left, node.right = right, left
        case ast.Constant(value=int(number)) as node:
            node.value = abs(number + rng.choice((-1, 1)))
        case ast.Name(id=name) as node if name in _SWAPS:
            node.id = _SWAPS[name]
    parts[position] = ast.unparse(tree)


def number(rng: random.Random) -> Fraction:
    """Mostly one of the numbers at which things go wrong, or one beside it."""
    kind = rng.random()
    if kind < 0.7:
        return rng.choice(_SIMPLE) + (kind < 0.1) * Fraction(rng.choice((-1, 1)), 1000)
    return Fraction(rng.randint(-20, 40), rng.choice((1, 7, 10)))


class Lazy(dict[Any, Any]):
    """A family whose members are drawn when they are first needed."""

    def __init__(self, rng: random.Random, positive: bool) -> None:
        self.rng, self.positive = rng, positive

    def __call__(self, index: Any) -> Any:
        if index not in self:
            self[index] = abs(number(self.rng)) if self.positive else number(self.rng)
        return self[index]


def square(rng: random.Random, numbers: tuple[Fraction, ...], kind: str) -> Any:
    """A matrix of one of the `KINDS`, made from these entries."""
    size = math.isqrt(len(numbers))
    rows = tuple(numbers[at : at + size] for at in range(0, len(numbers), size))
    turned, unit = linear.transpose(rows), linear.diag(linear.ones(Fraction(size)))
    skew, gram = minus(rows, turned), linear.matmul(turned, rows)
    if kind == "orthogonal":
        return linear.matmul(minus(unit, skew), linear.inverse(plus(unit, skew)))
    definite = plus(gram, times(rng.choice((1, 5)), unit))
    kinds = {"symmetric": plus(rows, turned), "skew": skew, "semidefinite": gram, "definite": definite}
    return kinds.get(kind, linear.diag(rows[0]) if kind == "diagonal" else rows)


def model(rng: random.Random, names: set[str]) -> Model:
    """Values for these names. An outcome is a throw of two coins, and X and Y often read one each."""
    positive, d, k = rng.random() < 0.4, rng.randint(1, 3), rng.randint(1, 3)

    kind = rng.choice(KINDS)

    def numbers(count: int) -> tuple[Fraction, ...]:
        return tuple(abs(number(rng)) if positive else number(rng) for _ in range(count))

    def draw(name: str) -> Any:
        match name:
            case "m" | "n":
                return Fraction(rng.choice((-2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 7)))
            case "a" | "b":
                return Lazy(rng, positive)
            case "u" | "v" | "M":
                return tuple(numbers(k) for _ in range(d)) if name == "M" else numbers(d)
            case "F" | "G":
                return square(rng, numbers(d * d), kind if rng.random() < 0.8 else "any")
            case "X" | "Y":
                values = numbers(4)
                reads = (0, 1, 2, 3) if rng.random() < 0.3 else (0, 0, 1, 1) if name == "X" else (0, 1, 0, 1)
                return Random(tuple(values[i] for i in reads))
            case "H":
                values = numbers(2)
                return Random(tuple(values[i] for i in rng.choice(((0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0)))))
            case "I":
                return frozenset(map(Fraction, rng.sample(range(-1, 4), rng.randint(0, 3))))
            case "f":
                a, b, c = (x * (rng.random() < 0.6) for x in numbers(3))
                return lambda t: plus(times(plus(times(a, t), b), t), times(c, abs(t)))
        return numbers(1)[0]

    chances = [Fraction(sixths, 6) for sixths in (1, 1, 2, 2)]
    drawn = {name: draw(name) for name in sorted(names & set("xyzmnabuvMXYHIfFG"))}
    return {"d": Fraction(d), "k": Fraction(k), "chances": chances, **drawn}

"""Claims about matrices, derivatives and minimisers: each true one, and a slip of it."""

import pytest
import sympy

import symbounds
from symbounds.check.outcome import Verdict

PAIRS = [
    ("trace(A@B@C) == trace(C@A@B)", "trace(A@B@C) == trace(B@A@C)", ""),
    ("inverse(A@B) == inverse(B)@inverse(A)", "inverse(A@B) == inverse(A)@inverse(B)", "det(A) != 0 | det(B) != 0"),
    ("inverse(X'@X + t*I)@X' == X'@inverse(X@X' + t*identity(n))", "inverse(X'@X + t*I)@X' == X'/t", "t > 0"),
    (
        "inverse(A + outer(x, x))@x == inverse(A)@x/(1 + x@inverse(A)@x)",
        "inverse(A + outer(x, x))@x == inverse(A)@x/(1 + x@A@x)",
        "sym A | prec(0, A)",
    ),
    (
        "inverse(A + outer(x, x)) == inverse(A) - outer(inverse(A)@x, inverse(A)@x)/(1 + x@inverse(A)@x)",
        "inverse(A + outer(x, x)) == inverse(A) + outer(inverse(A)@x, inverse(A)@x)/(1 + x@inverse(A)@x)",
        "sym A | prec(0, A)",
    ),
    ("det(t*A) == t**d*det(A)", "det(t*A) == t*det(A)", ""),
    ("log(det(A)) <= trace(A) - d", "log(det(A)) <= trace(A) - 2*d", "sym A | prec(0, A)"),
    ("eigmax(A + B) <= eigmax(A) + eigmax(B)", "eigmin(A + B) <= eigmin(A) + eigmin(B)", "sym A | sym B"),
    ("preceq(C'@A@C, C'@B@C)", "preceq(A@A, B@B)", "sym A | sym B | preceq(0, A) | preceq(A, B)"),
    ("opnorm(I - A/2) <= 1/2", "opnorm(I - A/2) <= 1/4", "sym A | preceq(I, A) | preceq(A, 2*I)"),
    ("norm(X@A) <= opnorm(X)*norm(A)", "norm(X@A) <= opnorm(X)*opnorm(A)", ""),
    (
        "prec(0, t*I + Sum(outer(s[i], s[i]), (i, 1, m)))",
        "prec(0, Sum(outer(s[i], s[i]), (i, 1, m)))",
        "t > 0 | m in Z | m >= 1",
    ),
    ("Expect(r@A@r) == trace(A@B)", "Expect(r@A@r) == trace(A)*trace(B)", "Expect(outer(r, r)) == B"),
    ("det(stack(stack(a, b), stack(b, a))) == a**2 - b**2", "det(stack(stack(a, b), stack(b, a))) == a**2 + b**2", ""),
    ("diff(x@A@x, x) == (A + A')@x", "diff(x@A@x, x) == 2*A@x", ""),
    ("diff(norm(X@x)**2, x, x) == 2*X'@X", "diff(norm(X@x)**2, x, x) == X'@X", ""),
    ("diff(f(A@x), x) == A'@grad(f)(A@x)", "diff(f(A@x), x) == A@grad(f)(A@x)", "differentiable(f)"),
    ("diff(log(det(A)), A) == transpose(inverse(A))", "diff(log(det(A)), A) == inverse(A)", "det(A) > 0"),
    ("-inverse(A)@y in argmin(x@A@x/2 + y@x, x)", "inverse(A)@y in argmin(x@A@x/2 + y@x, x)", "sym A | prec(0, A)"),
    ("grad(f)(z) == 2*(y - z)", "grad(f)(z) == y - z", "differentiable(f) | z in argmin(f(x) + norm(x - y)**2, x)"),
    ("argmin(2*f(x) + 1, (x, S)) == argmax(-f(x), (x, S))", "argmin(f(x), (x, S)) == argmax(f(x), (x, S))", ""),
]  # fmt: skip


@pytest.mark.parametrize(("true", "false", "given"), PAIRS)
def test_a_true_claim_is_proved_and_its_slip_refuted(settled, true, false, given):
    proved, refuted = (settled(" | ".join(filter(None, (claim, given)))) for claim in (true, false))
    assert (proved.verdict, refuted.verdict) == (Verdict.PROVED, Verdict.REFUTED)
    assert proved.points


def test_an_inverse_has_a_domain(settled):
    assert settled("A@inverse(A) == I").verdict is Verdict.UNDEFINED
    assert settled("A@inverse(A) == I", assume_defined=True).assumed == ("A is invertible",)
    assert settled("x == 0 | A == 0 | A@x == 0", refute=False, digits=0, effort=0.1).verdict is not Verdict.PROVED


def test_a_derivative_is_never_called_undefined(settled):
    assert settled("diff(t*Abs(t), t) == 2*Abs(t)", effort=0.1).verdict is Verdict.TESTED
    assert settled("diff(log(t), t) == 1/t | t < 0", effort=0.1).verdict is not Verdict.PROVED


def test_a_size_is_not_captured_by_an_index(settled):
    claim = "Sum(trace(identity(k))*x@x, (i, 1, m)) == Sum(i*x@x, (i, 1, m)) | m in Z"
    assert settled(claim, refute=False, digits=0, effort=0.1).verdict is not Verdict.PROVED


def test_a_proof_names_its_laws(settled):
    reasons = [line.reason for line in settled("x@A@x <= eigmax(A)*x@x | sym A").proof]
    assert "the Rayleigh quotient" in reasons


def test_the_matrices_and_derivatives_of_sympy_are_read():
    n, t = sympy.Symbol("n"), sympy.Symbol("t", positive=True)
    A, B, x = sympy.MatrixSymbol("A", n, n), sympy.MatrixSymbol("B", n, n), sympy.MatrixSymbol("x", n, 1)
    claims = {
        (sympy.Trace(A * x * x.T), (x.T * A * x)): "proved",
        (sympy.Determinant(A * B), sympy.Determinant(A) * sympy.Determinant(B)): "proved",
        (A * B, B * A): "refuted",
        (sympy.Derivative(t * sympy.log(t), t), sympy.log(t) + 1): "proved",
        (sympy.Derivative(sympy.Trace(B * A), A), B.T): "proved",
        (sympy.Derivative(sympy.exp(2 * t), t, 2), 2 * sympy.exp(2 * t)): "refuted",
        (sympy.Determinant(sympy.Matrix([[t, 1], [1, t]])), t**2 - 1): "proved",
    }
    for sides, verdict in claims.items():
        assert str(symbounds.prove(sympy.Eq(*sides, evaluate=False), timeout=60).verdict) == verdict, sides

"""The axioms of vectors and matrices. Each holds for all sizes that fit, wherever it has a value.

x and y are vectors, U, V and W vectors or matrices, and other capitals matrices. A has d rows. In an "exists", z is as
long as a row of A, and Z has the shape of U. The conditions follow the bars.
"""

from collections.abc import Mapping
from functools import cache

from symbounds.kernel.fact import require
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import Sort, Term, shape, sort_of, substitute, var

_SYMBOLS = {name: var(name, Sort(shape=(var("d"),) * (1 + name.isupper()))) for name in "ABCUVWZxyz"}
_SYMBOLS |= {
    name: var(name, Sort(shape=tuple(map(var, size)))) for name, size in (("P", "dm"), ("Q", "md"), ("D", "mm"))
}
_A, _B, _I = "transpose(A) == A", "transpose(B) == B", "identity(d)"
_TOP, _LOW = f"above({_I}, 0*outer(ones(m), ones(d)))", "above(0*outer(ones(d), ones(m)), identity(m))"
_BLOCKS = f"({_TOP}@A + {_LOW}@Q)@transpose({_TOP}) + ({_TOP}@P + {_LOW}@D)@transpose({_LOW})"
_TEXT = f"""
an inverse: A@inverse(A) == {_I} and inverse(A)@A == {_I}
multiplying both sides: A@U == A@V | U == V
transposing both sides: transpose(A) == transpose(B) | A == B
pairing both sides: dot(W, U) == dot(W, V) | U == V
cancelling: U == V | det(A) != 0 | A@U == A@V
blocks: transpose({_TOP})@{_TOP} == {_I} and transpose({_LOW})@{_LOW} == identity(m) and transpose({_TOP})@{_LOW} == 0
blocks in a row: {_TOP}@transpose({_TOP}) + {_LOW}@transpose({_LOW}) == identity(d + m)
a square root: sqrtm(A)@sqrtm(A) == A and transpose(sqrtm(A)) == sqrtm(A) and preceq(0, sqrtm(A))
diagonal matrices commute: transpose(A) == A and A@B == B@A | hadamard(A, {_I}) == A | hadamard(B, {_I}) == B
the first powers: matpow(A, 0) == {_I} and matpow(A, 1) == A
a product of powers: matpow(A, n) == matpow(A, k)@matpow(A, m) | n == k + m
powers of similar matrices: matpow(A, k)@B == B@matpow(C, k) | A@B == B@C
powers on an eigenspace: matpow(A, k)@U == c**k*U | A@U == c*U
the norm: 0 <= norm(U) and norm(U)*norm(U) == dot(U, U)
the norm is attained: Exists(dot(Z, U) == norm(U), Z)
the triangle inequality: norm(U + V) <= norm(U) + norm(V)
the norm of a multiple: norm(c*U) == Abs(c)*norm(U)
Cauchy-Schwarz: -norm(U)*norm(V) <= dot(U, V) <= norm(U)*norm(V)
weighted Cauchy-Schwarz: dot(U, A@V)**2 <= dot(U, A@U)*dot(V, A@V) | {_A} | preceq(0, A)
the operator norm: 0 <= opnorm(A) == opnorm(transpose(A)) <= norm(A) and opnorm(A)**2 == eigmax(transpose(A)@A)
the operator norm bounds: norm(A@U) <= opnorm(A)*norm(U)
the operator norm of a sum: opnorm(A + B) <= opnorm(A) + opnorm(B)
the operator norm of a multiple: opnorm(c*A) == Abs(c)*opnorm(A)
the operator norm is attained: Exists(norm(z) == 1 and norm(A@z) == opnorm(A), z)
the operator norm of a product: opnorm(A@B) <= opnorm(A)*opnorm(B)
the operator norm of a power: opnorm(matpow(A, k)) <= opnorm(A)**k
the operator norm of an outer product: opnorm(outer(x, y)) == norm(x)*norm(y)
the operator norm bounds a form: -opnorm(A)*dot(U, U) <= dot(U, A@U) <= opnorm(A)*dot(U, U)
the spectrum: eigmin(A) <= eigmax(A) and opnorm(A) == Max(eigmax(A), -eigmin(A)) | {_A}
the Rayleigh quotient: eigmin(A)*dot(U, U) <= dot(U, A@U) <= eigmax(A)*dot(U, U) | {_A}
the least eigenvalue is attained: Exists(dot(z, z) == 1 and dot(z, A@z) == eigmin(A), z) | {_A}
the largest eigenvalue is attained: Exists(dot(z, z) == 1 and dot(z, A@z) == eigmax(A), z) | {_A}
the spectrum of a product: eigmax(A@B) == eigmax(B@A) | preceq(0, A@B) | preceq(0, B@A)
the spectrum of an inverse: eigmax(inverse(A)) == 1/eigmin(A) and eigmin(inverse(A)) == 1/eigmax(A) | {_A} | prec(0, A)
inverses reverse the order: preceq(inverse(B), inverse(A)) | {_A} | {_B} | prec(0, A) | preceq(A, B)
the trace of a product: eigmin(A)*trace(B) <= trace(A@B) <= eigmax(A)*trace(B) | {_A} | {_B} | preceq(0, B)
the trace and the spectrum: eigmax(A) + (d - 1)*eigmin(A) <= trace(A) <= eigmin(A) + (d - 1)*eigmax(A) | {_A}
the determinant of a product: det(A@B) == det(A)*det(B)
the determinant of a multiple: det(c*A) == c**d*det(A) and det(transpose(A)) == det(A) and det({_I}) == 1
the determinant of a power: det(matpow(A, k)) == det(A)**k
Sylvester's identity: det({_I} + P@Q) == det(identity(m) + Q@P)
the matrix determinant lemma: det({_I} + outer(x, y)) == 1 + dot(y, x)
the determinant and the spectrum: 0 <= eigmin(A)**d <= det(A) <= eigmax(A)**d | {_A} | preceq(0, A)
the determinant and the trace: det(A) <= (trace(A)/d)**d | {_A} | preceq(0, A)
the determinant keeps order: det(A) <= det(B) | {_A} | {_B} | preceq(0, A) | preceq(A, B)
the Schur complement: det({_BLOCKS}) == det(A)*det(D - Q@inverse(A)@P)
a definite matrix is regular: 0 < det(A) | prec(0, A)
log det is concave: log(det(A)) <= log(det(B)) + trace(inverse(B)@A) - d | {_A} | {_B} | prec(0, A) | prec(0, B)
"""
MATRIX_AXIOMS = dict(line.split(": ") for line in _TEXT.strip().splitlines())


@cache
def _parts(name: str) -> list[Term]:
    return [read_plain(text, _SYMBOLS) for text in MATRIX_AXIOMS[name].split(" | ")[::-1]]


def instance(name: str, values: Mapping[str, Term]) -> list[Term]:
    """The conditions, and last the conclusion."""
    values = {**values, "d": shape(values["A"])[0]} if "A" in values else values
    changes = {x: values[x.name] for part in _parts(name) for x in part.free}
    for x, value in changes.items():
        ranks = (1, 2) if x.name in "UVW" else (len(x.sort.shape),)
        require(len(shape(value)) in ranks and not sort_of(value).takes, "a value is of another sort")
    return [substitute(part, changes) for part in _parts(name)]

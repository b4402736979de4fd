"""Matrix notation in notes, and what authors leave unsaid."""

import pytest

import symbounds

SQUARE, WIDE, VECTOR = (rf"\in \mathbb{{R}}^{{{size}}}$" for size in (r"n \times n", r"m \times n", "n"))
CASES = [
    (f"Let $A {SQUARE} be symmetric and $x {VECTOR}.", r"x^\top A x \le \lambda_{\max}(A) \|x\|^2", "proved"),
    (f"Let $A {SQUARE} be positive definite and $x {VECTOR}.", r"\|x\|_2^2 \le \|x\|_A \|x\|_{A^{-1}}", "proved"),
    (f"Let $A {WIDE} have full column rank.", r"\mathrm{tr}(I - A (A^T A)^{-1} A^T) = m - n", "proved"),
    (f"Let $A {WIDE}.", r"A^\top A \succ 0", "refuted"),
    (f"Let $A {WIDE}, and write $\\|\\cdot\\|_2$ for the spectral norm.", r"\|A\|_F \le \|A\|_2", "refuted"),
    (f"Let $A {SQUARE} and $x {VECTOR}.", r"\nabla_x (x^\top A x) = 2 A x", "refuted"),
    (f"Let $a, x {VECTOR}.", r"\frac{\partial (a^\top x)}{\partial x} = a^\top", "proved"),
    (f"Let $A {WIDE} and $x {VECTOR}.", r"\frac{\partial (Ax)}{\partial x} = A^\top", "proved"),
    (f"Let $y {VECTOR}.", r"\arg\min_x \|x - y\|^2 + \|x\|^2 = y / 2", "proved"),
    ("Let $a, b > 0$.", r"\arg\max_t a \log t - b t = b / a", "refuted"),
    (
        f"Let $H {SQUARE} be symmetric with $0 \\preceq H \\preceq L I$, $L > 0$.",
        r"\|H\|_{\mathrm{op}} \le 2 L",
        "proved",
    ),
    (f"For $x {VECTOR} define $f(x) = x^\\top x$.", r"\nabla f(x) = x", "refuted"),
    (f"Let $A, B {SQUARE} with $A$ invertible.", r"\det(AB) \ne 0", "refuted"),
    (f"Let $A, B {SQUARE} be the weight matrices.", r"(AB)^{-1} = A^{-1} B^{-1}", "refuted"),
    (f"Let $L {SQUARE} be lower triangular with positive diagonal entries.", r"L L^\top = L^\top L", "refuted"),
    (f"Let $U, V {SQUARE} be orthogonal.", r"U V^\top U = V", "refuted"),
    (f"Let $A {SQUARE} and $x {VECTOR}, with $I - A$ invertible.", r"(I - A)^{-1} (I + A) x = x", "refuted"),
    (f"Let $A {WIDE} have entries $a_{{ij}}$.", r"\|A\|_F^2 = \sum_{i=1}^m \sum_{j=1}^n a_{ij}^2", "proved"),
    (f"Let $A {SQUARE}.", r"(A^{\mathbf{T}})_{ki} = A_{ik}", "proved"),
    (f"Consider $f(x) = x^\\top H x$ for a symmetric matrix $H {SQUARE}.", r"\nabla f(x) = 2 H x", "proved"),
    ("Let $f(x, y) = x^2 y$.", r"\nabla^2 f(x, y) = \begin{pmatrix} 2y & 2x \\ 2x & 0 \end{pmatrix}", "proved"),
    (r"Let $\ell(p) = p^2 - 2p$, and suppose $\ell'(\hat{p}) = 0$.", r"\hat{p} = 1", "proved"),
    (f"Let $x(t) {VECTOR} solve $\\dot{{x}}(t) = -x(t)$.", r"\frac{d}{dt} \|x(t)\|^2 = -2 \|x(t)\|^2", "proved"),
    ("Let $a, b$ be real.", r"\frac{a + b}{2} \in \arg\min_c (c - a)^2 + (c - b)^2", "proved"),
    (
        r"Let $w$ minimise the differentiable function $F : \mathbb{R}^n \to \mathbb{R}$ over a nonempty convex set "
        r"$C \subseteq \mathbb{R}^n$, and let $v \in C$.",
        r"\langle \nabla F(w), v - w \rangle \le 0",
        "refuted",
    ),
]
UNSAID = [
    ("Let $x$ be differentiable, and let $x'(t) = -x(t)$.", r"\frac{d}{dt} x(t)^2 = -2 x(t)^2"),
    (f"Let $P {SQUARE} be the hat matrix.", "P P = P"),
    ("Thus", r"\nabla_{\mathbf{x}} (\mathbf{x}^T \mathbf{A} \mathbf{x}) = 2 \mathbf{A} \mathbf{x}"),
    ("Thus", r"\mathbf{A}^{-1} \mathbf{A} \mathbf{x} = \mathbf{x}"),
    ("Thus", r"\|\mathbf{U} \mathbf{x}\|^2 = \mathbf{x}^T \mathbf{U}^T \mathbf{U} \mathbf{x} = \|\mathbf{x}\|^2"),
    (f"Let $A {SQUARE} and $x {VECTOR}.", r"\frac{\partial (Ax)}{\partial x} = A^\top"),
    (f"Let $A, X {SQUARE}.", r"\frac{\partial}{\partial X} \operatorname{tr}(AX) = A"),
    (f"Let $A {WIDE}.", r"\|A\|^2 = \operatorname{tr}(A^\top A)"),
    (f"Let $\\Sigma {SQUARE} and $x, y {VECTOR}.", r"x^\top \Sigma y = y^\top \Sigma x"),
    ("Let $w_1, \\dots, w_n$ be real.", r"\frac{\partial}{\partial w_j} \sum_{i=1}^n w_i^2 = 2 w_j"),
    (f"Let $U \\in \\mathbb{{R}}^{{m \\times m}}$ and $V {SQUARE} be orthogonal.", r"U^\top U = I"),
    (f"Let $U {WIDE} and $V \\in \\mathbb{{R}}^{{k \\times n}}$ have orthonormal columns.", r"U^\top U = I"),
    (f"Let $S {SQUARE}. Thus", r"S = S^\top"),
]  # fmt: skip


def verdicts(folder, words, formula):
    (note := folder / "note.md").write_text(f"{words}\n\n$$\n{formula}\n$$\n", "utf-8")
    return [str(step.verdict) for step in symbounds.check_files(note, timeout=60).steps]


@pytest.mark.parametrize(("words", "formula", "verdict"), CASES)
def test_a_step_is_read(tmp_path, words, formula, verdict):
    assert verdicts(tmp_path, words, formula)[-1] == verdict


@pytest.mark.parametrize(("words", "formula"), UNSAID)
def test_a_convention_draws_no_alarm(tmp_path, words, formula):
    found = verdicts(tmp_path, words, formula)
    assert found and not {"refuted", "undefined", "unread"} & set(found)

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from symbounds import check_files, prove
from symbounds.check import explain
from symbounds.check.explain import in_words
from symbounds.check.explain.notation import Notation
from symbounds.check.explain.rules import rules_in
from symbounds.check.explain.substitution import as_read
from symbounds.check.explain.teacher import lines_for
from symbounds.check.explain.trace import readable
from symbounds.check.outcome import Line
from symbounds.cli import main
from symbounds.report.proofs import as_text
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tidy import shown
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import OUTCOME, Sort, Term, le, lower, make, substitute, var

DESCENT = r"""Let $f : \mathbb{R}^d \to \mathbb{R}$ be $L$-smooth, let $x \in \mathbb{R}^d$ and $0 < \eta \le 1/L$.
Let $y = x - \eta \nabla f(x)$. Then
$$ f(y) \le f(x) - \frac{\eta}{2} \|\nabla f(x)\|^2. $$
"""

LINEAR = {name: var(name, Sort(shape=(var("d"),) * (1 + name.isupper()))) for name in "xyAB"}


def proof_of(claim, *assume):
    result = prove(claim, assume, timeout=60)
    assert result.verdict == "proved"
    return result.proof


def note_with(text, folder):
    (note := folder / "note.md").write_text(text)
    return note


@pytest.mark.parametrize(
    ("claim", "assume", "words"),
    [
        ("4*a*b <= (a + b)**2", [], "the right side minus the left is (a - b)^2"),
        ("1 + x <= exp(x)", [], "lies above its tangent"),
        ("log(a*b) == log(a) + log(b)", ["a > 0", "b > 0"], "by the laws of logarithms"),
        ("2/e < 1", [], "the left side is 0.736"),
        ("d*(1 - d) == 0", ["d == 0 or d == 1"], "agree in each of the cases"),
        ("Sum(1/k, (k, m, n)) == 0", ["m in Z", "n in Z", "0 < n < m"], "a sum with no terms"),
        (r"\sum_{t=1}^T (a_t - a_{t-1}) = a_T - a_0", [], "the sum telescopes"),
        (r"\|x + y\| \le \|x\| + \|y\|", ["x and y are vectors"], "by the triangle inequality"),
        (r"\|x - z + z - y\| \le \|x - z\| + \|z - y\|", ["x, y and z are vectors"], "by the triangle inequality"),
        (r"|\langle x, y \rangle| \le \|x\|_\infty \|y\|_1", ["x and y are vectors"], "by Hölder's inequality"),
        (r"P(X \ge t) \le E[X]/t", ["X is a nonnegative random variable", "t > 0"], "by Markov's inequality"),
    ],
)
def test_a_familiar_step_takes_one_line(claim, assume, words):
    proof = proof_of(claim, *assume)
    assert words in proof and "\n" not in proof


def test_a_hypothesis_that_is_not_needed_is_not_quoted():
    proof = proof_of("a + c <= b + d", "a <= b", "c <= d", "a + d <= 7", "b*c <= 3")
    assert proof == "a + c <= b + d, by adding a <= b and c <= d"


def test_a_sum_is_compared_term_by_term_in_the_authors_index():
    first, last = proof_of(r"\sum_{j=1}^n 2 u_j v_j \le \sum_{j=1}^n (u_j^2 + v_j^2)").split("\n")
    assert "for 1 <= j <= n: 2*u[j]*v[j] <= u[j]^2 + v[j]^2" in first and "summing" in last


def test_a_step_of_a_note_is_told_in_vectors_and_the_trace_is_one_option_away(tmp_path, capsys):
    note = note_with(DESCENT, tmp_path)
    assert main(["check", f"{note}:3", "--timeout", "60"]) == 0
    words = capsys.readouterr().out
    assert "by smoothness of f at x and x - eta*grad(f)(x)" in words and ") f(y) <= " in words
    assert not re.search(r"Tuple|Sum|\[k|trace|\(6\)", words)
    assert main(["check", f"{note}:3", "--timeout", "60", "--proof"]) == 0
    assert "the kernel's trace" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("4*(1 - p/4)**m <= d", ["0 < p <= 1", "0 < d < 1", "m >= 4*log(4/d)/p"]),
        ("x >= a*log(x)", ["a > 0", "x > 0", "x >= 2*a*log(a)"]),
        ("m/(m + s) >= Min(1, m/s)/2", ["m > 0", "s > 0"]),
        ("c*b*sqrt(ceiling(t/b)) <= c*sqrt(2*b*t)", ["c > 0", "0 < b <= t"]),
    ],
)
def test_no_line_fails_where_the_hypotheses_hold(claim, assume):
    lines = [line for line in in_words(prove(claim, assume, timeout=60).outcome) if not line.depth and not line.opening]
    assert lines
    for line in lines:
        assert prove(write_plain(line.statement), assume, timeout=60).verdict in ("proved", "tested")


def test_a_line_that_is_written_wrongly_is_not_shown(monkeypatch):
    outcome = prove("4*(1 - p/4)**m <= d", ["0 < p <= 1", "0 < d < 1", "m >= 4*log(4/d)/p"], timeout=60).outcome
    offered = []

    def wrongly(_, claim):
        offered.append(claim)
        return le(var("p") + 77, 0)

    monkeypatch.setattr(Notation, "statement", wrongly)
    rows = as_text(lines_for(outcome.question, outcome.used))
    assert offered and rows and not any("77" in said for _, said, _ in rows)


def test_a_run_that_shows_no_proof_makes_none(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(explain, "in_words", lambda outcome: asked.append(outcome) or ())
    note = note_with(DESCENT, tmp_path)
    assert main(["check", str(note), "--timeout", "60"]) == 0 and not asked
    assert main(["check", str(note), "--timeout", "60", "--proof"]) == 0 and len(asked) == 1


def test_a_step_that_is_not_proved_has_no_proof(tmp_path, capsys):
    note = note_with("Let $x > 0$. Then\n$$x \\le \\log x$$\n", tmp_path)
    assert [explain.explained(step) for step in check_files(note).steps] == [()]
    assert main(["latex", f"{note}:2"]) == 1
    written = capsys.readouterr()
    assert not written.out and "this step is refuted" in written.err
    assert main(["latex", f"{note}:1"]) == 2 and "try line 2" in capsys.readouterr().err


def test_the_proof_of_a_line_compiles_as_latex(tmp_path, capsys):
    assert main(["latex", f"{note_with(DESCENT, tmp_path)}:3"]) == 0
    latex = (
        capsys.readouterr().out + prove("x >= a*log(x)", ["a > 0", "x > 0", "x >= 2*a*log(a)"], timeout=60).proof_latex
    )
    assert r"the convention that $1 \le d$" in latex
    assert "by smoothness of $f$ at $x$" in latex and latex.count(r"\begin{proof}") == 2
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm,graphicx}\begin{document}"
    (tmp_path / "out.tex").write_text(preamble + latex + r"\end{document}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120).returncode == 0


def test_an_open_goal_has_vectors_and_random_variables():
    size, outcome = (var("d"),), var("k!")
    x, g = var("x", Sort(shape=size)), var("g", Sort(shape=size, random=True))
    goal = le(make("call", var("f", Sort(takes=(x.sort,))), x + g), make("dot", x, g))
    assert write_plain(readable(substitute(lower(goal), {OUTCOME: outcome}), (goal,))) == "f(x + g) <= dot(x, g)"


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (var(r"\dim"), "dim"),
        (make("call", var("p^{[x,z]}"), var("x"), var("z")), "p(x, z)"),
        (make("call", var("g^{[l]}"), var("z")), "`g^{[l]}`(z)"),
        (make("call", var(r"\mid\mathcal{F}_{\cdot}"), var("t")), r"`\mid\mathcal{F}_{t}`"),
        (make("ForAll", var("z_{f}"), Term("Reals"), le(var("z"), var("z_{f}"))), "ForAll(z <= z1, z1)"),
    ],
)
def test_a_name_that_the_reader_made_up_is_shown_as_the_author_wrote_it(term, text):
    assert write_plain(shown(term)) == text


def test_the_equations_that_were_put_into_a_step_get_lines_of_their_own():
    outcome = prove("2*x <= x**2 + 1").outcome
    definition, reading = read_plain("r == x**2"), read_plain("2*x <= r + 1")
    lines = as_read(in_words(outcome), replace(outcome, equations=((definition, "the definition"),)), reading)
    first, second, last = as_text(lines)
    assert first == (0, "(1) r == x^2", "by the definition") and second[1] == "(2) 2*x <= x^2 + 1"
    assert last == (0, "(3) 2*x <= r + 1", "since putting in (1) turns it into (2)")


def test_lines_that_follow_the_equations_still_refer_to_each_other():
    outcome = prove("2*x <= x**2 + 1").outcome
    lines = [Line(0, 1, (), read_plain("0 <= x**2"), ("given",)), Line(0, 2, (), outcome.question.claim, ("by (1)",))]
    stated = replace(outcome, equations=((read_plain("r == x**2"), "the definition"),))
    assert as_text(as_read(tuple(lines), stated, read_plain("2*x <= r + 1")))[2][1:] == ("(3) 2*x <= x^2 + 1", "by (2)")


@pytest.mark.parametrize(
    ("identity", "rules"),
    [
        ("dot(x, y) == dot(y, x)", "the symmetry of the inner product"),
        ("norm(x) == sqrt(dot(x, x))", "the laws of powers and the definition of the norm"),
        ("dot(x, 2*y) == 2*dot(x, y)", "the bilinearity of the inner product"),
        ("exp(t) == Sum(t**k/factorial(k), (k, 0, oo))", "the power series of the exponential"),
        ("Integral(2*t, (t, 0, b)) == 2*Integral(t, (t, 0, b))", "the linearity of integrals"),
        ("Integral(2*t, (t, 0, b)) == b**2", "working out the integrals"),
        ("Product(2*k, (k, 1, n)) == Product(2, (k, 1, n))*Product(k, (k, 1, n))", "regrouping the factors"),
        ("inverse(c*A) == inverse(A)/c", "taking a number out of the inverse"),
        ("inverse(A@B) == inverse(B)@inverse(A)", "the rules of matrix algebra"),
    ],
)
def test_an_identity_names_the_rule_that_it_takes(identity, rules):
    assert "".join(rules_in([read_plain(identity, LINEAR)])).startswith(rules)


@pytest.mark.parametrize(
    ("held", "written"),
    [
        ("dot(transpose(B)@(transpose(transpose(A))@x), y)", "dot(x, transpose(A)@B@y)"),
        ("dot(transpose(A)@x, y) == dot(x, A@y)", "dot(transpose(A)@x, y) == dot(x, A@y)"),
        ("transpose(transpose(A)) == A", "transpose(transpose(A)) == A"),
    ],
)
def test_a_row_times_matrices_is_shown_in_order_unless_that_is_the_point(held, written):
    assert write_plain(read_plain(held, LINEAR)) == written


def test_a_marginal_is_named(tmp_path):
    note = note_with(r"Let $p$ be a density. Then $$ p(t \mid x) = \frac{p(t, x)}{\int p(t, x) dt}. $$", tmp_path)
    [(_, _, reason)] = as_text(explain.explained(check_files(note, timeout=60).steps[-1]))
    assert reason.startswith("since replacing the marginal p(x) by Integral(p(t")


def test_a_proof_about_matrices_names_the_results_that_it_rests_on(tmp_path):
    text = r"""Let $K \in \mathbb{R}^{n \times n}$ be symmetric positive semidefinite. Then
$$ \log\det(I + K) \le \operatorname{tr}(K). $$"""
    rows = as_text(explain.explained(check_files(note_with(text, tmp_path), timeout=60).steps[-1]))
    assert len(rows) <= 5 and any(reason == "since log det is concave" for _, _, reason in rows)

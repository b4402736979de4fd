import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from sympy import Eq, exp, log, sqrt, symbols

from symbounds import (
    E,
    ForAll,
    Sum,
    Theorem,
    convex,
    dot,
    functions,
    norm,
    random_variables,
    sequences,
    sets,
    signs,
    smooth,
    vectors,
)
from symbounds.api.files import locate, reports_in
from symbounds.api.symbols import SymbolTable
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, Topic
from symbounds.errors import InputError
from symbounds.report.booklet import align_block, booklet
from symbounds.report.brackets import sized
from symbounds.report.notation import abbreviated, defined_in
from symbounds.report.phrases import quantified
from symbounds.report.regrouping import regrouped
from symbounds.report.words import with_values_quoted, words
from symbounds.syntax.from_sympy import from_sympy
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import conjuncts, var

MARGINS = re.compile(r"\\tag\*\{.*\}|\\label\{.*?\}")
ENDS = re.compile(r"Altogether,\n.*?\\end\{align\}", re.DOTALL)


def shipped():
    return reports_in(*sorted(locate("proofs").glob("*.py")))[0]


def compiled(latex, folder):
    """The text of the PDF, after checking that nothing runs off the page."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    (folder / "out.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
    labels = re.findall(r"\\label\{(.*?)\}", latex)
    assert len(set(labels)) == len(labels) and set(re.findall(r"ref\{(.*?)\}", latex)) <= set(labels)
    assert log.returncode == 0, log.stdout[-1000:]
    assert all(float(points) < 20 for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log.stdout))
    return subprocess.run(["pdftotext", "out.pdf", "-"], cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_booklet_compiles(tmp_path):
    latex = booklet(shipped())
    assert not any(r"\resizebox" in part for part in re.findall(r"(?s)begin\{theorem\}.*?end\{theorem\}", latex))
    assert r"By Theorem~\ref{" in latex and r"\tag{" not in latex and "no point" not in latex
    text = compiled(latex, tmp_path)
    assert "The constant 72" in text and "Vershynin" in text and "Not proved" not in text


def test_every_chain_reads_back_as_the_same_claims():
    for report in shipped():
        blocks = re.findall(r"\\begin\{align\*?\}.*?\\end\{align\*?\}", ENDS.sub("", align_block(report)), re.DOTALL)
        for block, passage in zip(blocks, report.passages, strict=True):
            table = SymbolTable()
            readings = [part for link in passage.links for part in conjuncts(quantified(link.reading)[1])]
            table.variables = {variable.name: variable for reading in readings for variable in reading.free}
            again = conjuncts(table.read(MARGINS.sub("", block)))
            assert list(map(write_latex, again)) == list(map(write_latex, readings))


@pytest.mark.parametrize(
    "latex",
    [
        r"H \text{ is finite}",
        r"Y, F \text{ are independent}",
        r"(Z_{i})_{i \in \{1, \dots, n\}} \text{ are identically distributed}",
        r"f \text{ is } L\text{-smooth}",
    ],
)
def test_property_words_read_back(latex):
    symbols = [sets("H"), *random_variables("Y F"), sequences("Z", random=True), functions("f")]
    assert write_latex(SymbolTable(symbols).read(latex)) == latex


def test_words_stay_words_and_long_formulas_stay_on_the_page(tmp_path):
    long = " + ".join(f"x{n}**2" for n in range(40))
    theorem = Theorem(r"50% of a_b] \input{secret}")
    theorem.calc(0).le(long, r"\input{secret} & 100% {ε} ≤ é 証明 #1").le(f"sqrt(({long})**2)")
    theorem.have(r"`\input{secret}` <= 1", "$").have("y <= 2", cite=r"\end{document}")
    text = compiled(booklet([theorem.check()]), tmp_path)
    assert text.count(r"\input{secret}") >= 3 and "100%" in text and r"\end{document}" in text
    assert "not proved (refuted)" in " ".join(text.split()) and "Not proved" in text


@pytest.mark.parametrize(
    ("why", "latex"),
    [
        (r"the choice of $n$ and $\epsilon/2$", r"the choice of $n$ and $\epsilon/2$"),
        (r"$t = 1, \dots, M$", r"$t = 1, \dots, M$"),
        ("the pair `(f(x), x)`, `k = 1, ..., n`", r"the pair $(f(x), x)$, $k = 1, \dots, n$"),
        ("the unused `(w[t], c[i, j])`", "the unused $(w_{t}, c_{i,j})$"),
        ("$x^2^3$", "$(x^{2})^{3}$"),
        ("`f(x)` grows", "$f(x)$ grows"),
        ("a rise from $5 to $6", r"from \$5 to \$6"),
        (r"$\input{secret}$", r"\$\textbackslash{}input\{secret\}\$"),
        ("$x^{$", r"\$x\textasciicircum{}\{\$"),
    ],
)
def test_a_formula_in_a_reason_is_typeset_only_if_it_reads(why, latex):
    assert latex in Theorem("Reasons", symbols=[functions("f")]).have("f(x) <= f(x) + 1", why).latex()


@pytest.mark.parametrize(
    ("formula", "short"),
    [
        ("Sum(a*i, (i, 1, n))*3/n", "3*mean(a*i)"),
        ("Sum(i, (i, 1, n))/m", "Sum(i, (i, 1, n))/m"),
        ("Sum(i, (i, 0, n))/n", "Sum(i, (i, 0, n))/n"),
        ("1 - log(a) + a", "1 + gap(a)"),
        ("a - log(b)", "a - log(b)"),
        ("a + log(a)", "a + log(a)"),
        ("exp(a - log(a))", "big(a)"),
    ],
)
def test_an_abbreviation_replaces_only_its_own_formula(formula, short):
    notation = defined_in("`mean(v) := Sum(v, (i, 1, n))/n` `gap(u) := u - log(u)` `big(u) := exp(gap(u))`", {})
    assert write_plain(abbreviated(read_plain(formula), notation)) == short


def test_a_topic_shows_its_definitions_and_never_reuses_a_name():
    topic = Topic("Squares", "Write\n\n`q(u) := u**2 + 1`\n\n`lost(u, v) := u**2`")
    reports = [replace(Theorem("One").have(f"{name}**2 + 1 > 0").check(), topic=topic) for name in "xq"]
    latex = booklet(reports)
    assert all(part in latex for part in ("q(u) &:= u^{2} + 1", "q(x) &> 0", "q^{2} + 1 &> 0"))


def test_hypotheses_are_listed_without_ambiguity():
    theorem = Theorem("Signs", ["a < 0 or b < 0", "c < 0"], "c < 1", symbols=[signs("s", 3)])
    latex = booklet([theorem.check()])
    assert (
        r"either $a < 0$ or $b < 0$, and that $c < 0$" in latex
        and "independent fair signs" in latex
        and r"\mathbb{E}" not in latex
    )


def test_a_theorem_is_stated_as_a_paper_states_it():
    given = ["d in Z", "d >= 1", "d > 0", "a > 0", "ForAll(x[i] <= a, (i, 1, d))"]
    theorem = Theorem("Sums", given, "Sum(x[i], (i, 1, d)) <= d*a", symbols=[sequences("x")])
    latex = booklet([theorem.check()])
    assert "Let $d$ be a positive integer, and let $a > 0$." in latex
    assert r"Assume that $x_{i} \le a$ for $1 \le i \le d$." in latex and "summing" in latex


def test_two_conclusions_are_closed_once():
    theorem = Theorem("Both", ["0 < x < 1"], ["x**2 <= 1", "x**3 <= 1"])
    theorem.calc("x**3").le("x**2").le("1")
    latex = booklet([theorem.check()])
    assert latex.count("This proves the claim.") == 1 and "onclusion" not in latex


def test_what_is_cited_of_a_symbol_is_in_the_statement():
    theorem = Theorem("Tail", symbols=[random_variables("Z")]).have("Expect(Z**2) <= 1", cite="a lemma on Z")
    theorem.have("Expect(Z) <= 1")
    stated, proof = booklet([theorem.check()]).split(r"\end{theorem}")
    assert r"Take as known (cited: a lemma on Z) that $\mathbb{E}[Z^{2}] \le 1$." in stated
    assert "\\begin{proof}\n" in proof and r"a lemma on Z (\emph{cited})" in proof


def test_a_defined_name_stands_for_its_formula_but_where_a_step_spells_it_out():
    theorem = Theorem("Names", ["x > 0"]).let("r", "(1 + x)**2/x")
    theorem.calc("(1 + x)**2/x").eq("r").ge("4")
    theorem.have("log((1 + x)**2/x) > 0")
    latex = booklet([theorem.check()])
    assert r"\log(r) &> 0" in latex and r"\frac{(1 + x)^{2}}{x} &= r" in latex


t, T = symbols("t", integer=True), symbols("T", integer=True, positive=True)
L, R, mu = symbols("L R mu", positive=True)
x, (best, z), K = sequences("x", "d"), vectors("x_star z", "d"), sets("K")
ROUNDS = (t, 1, T)


def test_objects_are_introduced_and_a_shared_range_is_said_once():
    f, y = functions("f", t, z), sequences("y")
    each = [ForAll(f[t](z) >= 0, z), norm(x[t]) <= R, Eq(y[t], 1) | Eq(y[t], -1)]
    theorem = Theorem("Objects", [K.contains(best), *(ForAll(one, ROUNDS) for one in each)])
    theorem.have(ForAll(f[t](best) >= 0, ROUNDS), "no loss is negative").have(ForAll(f[t](x[t]) >= 0, ROUNDS))
    stated, proof = booklet([theorem.have(f[1](best) >= -1).check()]).replace(r"\mathbb", "").split(r"\end{theorem}")
    assert r"Let $x^{\star}, x_{t} \in {R}^{d}$, $y_{t} \in {R}$, $K \subseteq {R}^{d}$ and $f_{t} \colon" in stated
    assert r"For $1 \le t \le T$, assume that $f_{t}(z) \ge 0$ for all $z \in {R}^{d}$;" in stated
    assert r"$y_{t} \in \{-1, 1\}$" in stated and stated.count(r"\le T") == 1
    assert "Fix $1 \\le t \\le T$.\nWe have\n" in proof and r"\forall" not in proof


def test_a_row_has_a_number_only_if_the_text_speaks_of_it():
    theorem = Theorem("Rows", ["0 < a < 1"]).have("g <= a", cite="a book")
    theorem.calc("g").le("a").le("1").lt("exp(a)", "`exp` is increasing")
    latex = theorem.latex()
    assert r"By a book (\emph{cited})," in latex and "&\\le 1 \\\\\n" in latex
    assert r"&\le a \tag*{\small (by \eqref{eq:rows:1})" in latex and "eq:rows:2" not in latex


def test_what_a_chain_shows_has_its_own_number():
    theorem = Theorem("Ends", ["0 < a < 1"])
    theorem.calc("g").le("h", cite="a book").le("a", cite="another")
    latex = theorem.have("a < 2").have("g < 1").latex()
    assert "Altogether,\n\\begin{align}\n  g &\\le a. \\label{eq:ends:3}" in latex and r"By \eqref{eq:ends:3}" in latex


def test_a_link_with_a_reason_names_the_display_that_it_uses():
    s, g = sequences("s g")
    theorem = Theorem("Used", [ForAll(Eq(s[t], g[t] - 1), ROUNDS)]).have(ForAll(s[t] <= g[t], ROUNDS), "the update")
    theorem.calc(Sum(s[t], ROUNDS)).le(Sum(g[t], ROUNDS), "summing").lt(Sum(g[t], ROUNDS) + 1)
    assert r"(summing, by \eqref{eq:used:1})" in theorem.latex()


def test_a_display_that_the_prover_goes_round_is_cited_where_it_helps():
    S, eta = sequences("S eta")
    given = [ForAll(S[t] > 0, (t, 0, T)), ForAll(Eq(S[t], S[t - 1] + norm(x[t]) ** 2), ROUNDS)]
    theorem = Theorem("Round", [*given, ForAll(Eq(eta[t], R / sqrt(2 * S[t])), ROUNDS)])
    rise = sqrt(S[t]) - sqrt(S[t - 1])
    theorem.have(ForAll(norm(x[t]) ** 2 / sqrt(S[t]) <= 2 * rise, ROUNDS), "concavity")
    chain = theorem.calc(Sum(eta[t] / 2 * norm(x[t]) ** 2, ROUNDS)).le(R / sqrt(2) * Sum(rise, ROUNDS), "the step")
    chain.le(R * sqrt(S[T] / 2), "telescoping")
    latex = theorem.latex()
    assert r"(the step, by \eqref{eq:round:1})" in latex and "(telescoping)" in latex


def test_an_assumption_is_displayed_once_and_the_statement_points_to_it():
    theorem = Theorem("Trust").assume("g <= 1", "a bounded loss").have("g <= 2")
    stated, proof = booklet([theorem.check()]).split(r"\end{theorem}")
    assert r"Assume \eqref{eq:trust:1} below." in stated and "bounded" not in stated
    assert r"We \emph{assume} without proof that" in proof and proof.count("bounded") == 1
    assert theorem.latex().count("bounded") == 1
    later = Theorem("Later").have("g <= 3", by=theorem)
    assert r"Assume without proof (a bounded loss) that $g \le 1$." in booklet([later.check()])


def test_a_reason_shares_the_line_of_its_row_or_goes_into_the_text(tmp_path):
    long = " + ".join(f"x{n}**2" for n in range(13))
    theorem = Theorem("Room").assume("g <= 1", "the loss is small")
    theorem.calc("g").le(f"1 + {long}", "each of these terms is a square").le(f"2 + {long}")
    latex = booklet([theorem.check()])
    assert r"\tag*{\small (the loss is small)\makebox[28pt][r]{\normalsize\eqref{eq:room:1}}}" in latex
    assert r"where \eqref{eq:room:2} follows from \eqref{eq:room:1} (each of these terms is a square)." in latex
    compiled(latex, tmp_path)


@pytest.mark.parametrize("why", ["smoothness", "the samples differ in one point", "multiplying by $n$"])
def test_a_reason_stands_beside_its_row_unless_it_brings_its_own_connective(why):
    assert rf"\tag*{{\small ({why})\hspace" in Theorem("Beside").have("a < a + 1", why).latex()
    assert Theorem("Before").have("a < a + 1", f"since {why}").latex().startswith(f"Since {why},\n")


def test_what_sympy_has_reordered_is_put_in_the_order_of_a_paper():
    f, p = functions("f", z), sequences("p")
    formulas = {
        f(z) + dot(best, z) + L / 2 * norm(z) ** 2: "f(z) + dot(x_star, z) + L/2*norm(z)**2",
        norm(z) ** 2 - 2 * mu * dot(best, z) + mu**2 * R: "norm(z)**2 - 2*mu*dot(x_star, z) + R*mu**2",
        norm(z) ** 2 + R**2: "norm(z)**2 + R**2",
        R * sqrt(L): "R*sqrt(L)",
        p[t] * exp(p[t + 1]): "p[t]*exp(p[t + 1])",
        exp(-mu * T) * (f(z) - f(best)): "exp(-mu*T)*(f(z) - f(x_star))",
    }
    assert [write_plain(from_sympy(each).term) for each in formulas] == list(formulas.values())


def test_a_step_without_a_reason_names_the_rows_and_hypotheses_that_it_needs():
    theorem = Theorem("Idle", [ForAll(norm(x[t]) <= R, ROUNDS), norm(z) <= L, norm(best) ** 2 <= mu])
    theorem.have(norm(x[1]) <= R, "one").have(norm(z) <= 2 * L, "two").have(norm(x[T]) <= R, "idle")
    latex = theorem.have(norm(x[1]) + norm(z) + norm(best) ** 2 <= R + 2 * L + mu).latex()
    assert r"By \eqref{eq:idle:1}, \eqref{eq:idle:2} and the hypothesis that $\|x^{\star}\|^{2} \le \mu$," in latex
    assert "eq:idle:3" not in latex


def test_a_lemma_is_applied_to_a_row_with_its_sequence_and_conventions_are_stated():
    a, y = sequences("a"), sequences("y", random=True)
    lemma = Theorem("Sums", [ForAll(a[t] <= R, ROUNDS)], kind="lemma").have(Sum(a[t], ROUNDS) <= T * R)
    theorem = Theorem("Means", [ForAll(y[t] <= L, ROUNDS)]).have(ForAll(E(y[t]) <= L, ROUNDS))
    theorem.have(Sum(E(y[t]), ROUNDS) <= T * L, by=lemma).have(Sum(E(y[t]), ROUNDS) <= 2 * T * L)
    latex = booklet([lemma.check(), theorem.check()])
    assert r"\begin{lemma}" in latex and r"\newtheorem{lemma}[theorem]{Lemma}" in latex
    assert r"By Lemma~\ref{thm:sums} applied to \eqref{eq:means:1} with" in latex
    assert r"$a_{t} = \mathbb{E}[y_{t}]$" in latex and "$R = L$" in latex
    assert "Assume throughout that the expectations are finite.\nThen" in latex and r"\begin{proof}[" not in latex
    assert "We have assumed that the expectations are finite." in theorem.latex()
    with pytest.raises(InputError, match="lemma"):
        Theorem("Sums", kind="remark")


def test_a_function_is_defined_before_its_properties_which_name_it_once():
    f = functions("f", z)
    given = [convex(f), smooth(f, L), ForAll(Eq(f(z), norm(z) ** 2), z)]
    latex = booklet([Theorem("Bowl", given).have(f(best) >= 0, "it is a square").check()])
    assert "put $f(z) = \\|z\\|^{2}$.\nAssume that $f$ is convex and $L$-smooth." in latex


def test_a_bracket_is_larger_than_those_inside_it():
    assert sized(r"(a (f(x) + 1)) \left(g(x)\right)") == r"\Bigl(a \bigl(f(x) + 1\bigr)\Bigr) \left(g(x)\right)"


@pytest.mark.parametrize(
    ("formula", "neat"),
    [
        (R * sqrt(2 * T * log(L)), "R*sqrt(2*T*log(L))"),
        (sqrt(2 * log(L) / T), "sqrt(2*log(L)/T)"),
        (sqrt(log(L) / (2 * T)), "sqrt(log(L)/(2*T))"),
        (R / sqrt(L * T), "R/sqrt(L*T)"),
        (sqrt(L) * sqrt(R), "sqrt(L)*sqrt(R)"),
        (log((1 - L) / L) / 2, "1/2*log((1 - L)/L)"),
    ],
)
def test_roots_are_joined_only_where_signs_allow(formula, neat):
    assert write_plain(regrouped(from_sympy(formula).term, {var("T")})) == neat


def test_a_step_that_splits_a_root_is_shown_as_written():
    theorem = Theorem("Roots", ["a > 0"]).have("sqrt(2*a) == sqrt(2)*sqrt(a)").have("sqrt(3)*sqrt(a) > 0")
    latex = booklet([theorem.check()])
    assert r"&= \sqrt{2} \sqrt{a}" in latex and r"\sqrt{3 a} &> 0" in latex


def test_a_formula_in_prose_survives_the_names_of_its_theorems():
    names = {each.name: each for each in (from_sympy(sequences(name)).term for name in "xe")}
    assert words("`log(1 + x) <= x`", names) == r"$\log(1 + x) \le x$"
    assert words(with_values_quoted("by One at c = 2*`e`[k]"), names) == "by One at $c = 2 e_{k}$"


def test_many_hypotheses_with_ranges_are_a_list_in_their_order():
    given = [L < R, *(ForAll(each[t] >= 0, ROUNDS) for each in sequences("q p u b a"))]
    latex = booklet([Theorem("Many", given).have(L < 2 * R, "`R` is positive").check()])
    assert "Assume that $L < R$.\nAssume also that\n" in latex
    assert re.findall(r"\\item \$(\w).*(.)\n", latex) == [*zip("qpuba", ";;;;.", strict=True)]


def test_the_lines_of_a_proof_in_words_are_not_numbered_like_equations():
    u, v = sequences("u v")
    theorem = Theorem("Words", claim=Sum(2 * u[t] * v[t], ROUNDS) <= Sum(u[t] ** 2 + v[t] ** 2, ROUNDS))
    latex = booklet([theorem.check()])
    assert latex.count("(i)") == 2 and "(1)" not in latex


def test_what_is_not_proved_names_rows_and_theorems_by_number():
    lemma = Theorem("Small", ["a < 1"]).have("a < 2")
    theorem = Theorem("Open").have("b < 2", by=lemma.at(a="b"))
    assert r"Theorem~\ref{thm:small} with $a = b$ needs $b < 1$" in booklet([lemma.check(), theorem.check()])
    theorem = Theorem("Rows", ["a < 1"]).have("a < 2")
    checked = theorem.have("a < 3").check()
    first, second = checked.steps
    message = f"this follows from the step on line {first.place.line}, which is not proved"
    steps = replace(first, verdict=Verdict.TESTED), replace(second, verdict=Verdict.CONDITIONAL, message=message)
    latex = align_block(replace(checked, passages=tuple(Passage((step,)) for step in steps)))
    assert r"follows from \eqref{eq:rows:1}, which" in latex and r"\label{eq:rows:1}" in latex


def test_a_proof_in_words_spends_no_line_on_joining_roots():
    latex = booklet([Theorem("Roots", claim=sqrt(2 * L) <= L + 1).check()])
    assert r"\sqrt{2 L}" in latex and "replacing" not in latex and "by machine" not in latex

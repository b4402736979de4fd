import json
import re
from pathlib import Path

import pytest

from symbounds.cli import main
from symbounds.notes import check_document
from symbounds.notes.theorems import PROOF_RULES
from symbounds.notes.theorems.standing import theorem_statuses

MANUAL = (Path(__file__).parents[2] / "docs" / "warnings.md").read_text("utf-8")


def theorem(statement, proof, kind="theorem", label="main"):
    lines = (
        rf"\begin{{{kind}}}\label{{{label}}}",
        statement,
        rf"\end{{{kind}}}",
        r"\begin{proof}",
        proof,
        r"\end{proof}",
    )
    return "\n".join(lines) + "\n"


REGRET = r"\[ R(T) \le \frac{\log K}{\eta} + \eta T = 2\sqrt{T \log K}. \]"
DESCENT = theorem(
    r"Let $L > 0$ and $0 < s \le 1/L$. Then $\phi(s) \le \phi(0) - s/2$.", "Standard.", "lemma", "descent"
)
HALVING = r"Let $a_0 \le <<2|1>>$ and $a_{n+1} \le a_n/2$ for all $n \ge 0$. Then $a_n \le 2^{-n}$ for all $n \ge 0$."
SOUND_HALVING = HALVING.replace("<<2|1>>", "1")
STEP = r"Suppose that the claim holds for $n$. Then $a_{n+1} \le a_n/2 \le 2^{-n-1}$."

# Each is a pair of notes: <<what the faulty one has|what the sound one has>>.
PAIRS = {
    "a constant is lost": (
        "unproved-statement",
        theorem(
            r"Let $K \ge 2$ and $\eta = \sqrt{\log K / T}$. Then $R(T) \le <<|2>>\sqrt{T \log K}$.", "We have" + REGRET
        ),
    ),
    "the last row is rearranged": (
        "unproved-statement",
        theorem(
            r"For every $T \ge 1$, \[ f(x_T) - f(y) \le \frac{\|x_0 - y\|^2}{<<4|2>> T}. \]",
            r"Summing gives \[ T (f(x_T) - f(y)) \le \frac12 \|x_0 - y\|^2. \] Divide by $T$.",
        ),
    ),
    "the parameter is chosen at the end": (
        "unproved-statement",
        theorem(
            r"Let $T \ge 1$. Then $R(T) \le <<|2>>\sqrt{T}$.",
            r"We have \[ R(T) \le \frac{1}{\eta} + \eta T. \] Taking $\eta = 1/\sqrt{T}$ gives the claim.",
        ),
    ),
    "a union bound is forgotten": (
        "unproved-statement",
        theorem(
            r"With probability at least $1 - <<|2>>\delta$, both bounds hold.",
            r"By a union bound, they hold with probability at least $1 - 2\delta$.",
        ),
    ),
    "the induction does not close": (
        "unproved-statement",
        theorem(
            r"For all $n \ge 1$, $b_n \le 3/n$.",
            r"We use induction on $n$. The case $n = 1$ is clear. For the step, \[ b_{n+1} \le \frac{3}{n<<|+1>>}. \]",
        ),
    ),
    "a lemma is misquoted": (
        "does-not-follow",
        theorem(r"For $T \ge 1$, $V(T) \le 4\sqrt{T}$.", "Standard.", "lemma", "v")
        + theorem(r"The regret is small.", r"By Lemma \ref{v}, \[ R(T) + V(T) \le R(T) + <<2|4>>\sqrt{T}. \]"),
    ),
    "a factor is lost in rearranging": (
        "does-not-follow",
        theorem(
            "The error is small.",
            r"We have \[ \frac12 V(T) \le W(T) + 1. \] Hence \[ V(T) \le 2 W(T) + <<1|2>>. \]",
        ),
    ),
    "a step is backwards": (
        "backwards-step",
        theorem(
            r"Let $D > 0$ be the girth of the widget, and $T \ge 1$. Then the regret is small.",
            r"Therefore \[ \sum_{t=1}^T \frac{D}{\sqrt t} \le <<|2>> D \sqrt{T}. \]",
        ),
    ),
    "a reason is stronger than the hypothesis": (
        "unstated-hypothesis",
        theorem(
            r"Let $h(t)$ be the girth, with $h(t) \le <<2|>> G$. Then it descends.",
            r"It descends quickly, because $h(t) \le G$.",
        ),
    ),
    "a display is used outside its range": (
        "unmet-hypothesis",
        r"Let $n \ge <<|2>> r > 0$. For $m \le n$, \begin{equation}\label{sum} S(m) \le (n/m)^m. \end{equation}"
        "\n\n"
        r"Now use \eqref{sum} with $m = 2r$.",
    ),
    "a bound is said to be assumed": (
        "unstated-hypothesis",
        theorem(
            r"Let $G > 0$<<| and $h(t) \le G$>>. Then the regret is small.",
            r"By assumption, $h(t) \le G$, which is enough.",
        ),
    ),
    "independence is not assumed": (
        "unstated-hypothesis",
        theorem(
            r"Let $X$ and $Y$ be <<|independent >>random variables. Then all is well.", "By independence, it factors."
        ),
    ),
    "convexity is not assumed": (
        "unstated-hypothesis",
        theorem(r"Let $f$ be <<smooth|convex>>. Then all is well.", "Since $f$ is convex, it lies above its tangents."),
    ),
    "a lemma needs a smaller step": (
        "unmet-hypothesis",
        DESCENT
        + theorem(r"Let $L > 0$ and $s = <<2|1>>/L$. Then it descends.", r"By Lemma \ref{descent}, it descends."),
    ),
    "a lemma is used outside its range": (
        "unmet-hypothesis",
        theorem(r"For $0 \le x \le 1$ we have $\psi(x) \le x^2$.", "Standard.", "lemma", "psi")
        + theorem(r"Let $0 < \lambda \le <<2|1>>$. Then all is well.", r"Apply Lemma \ref{psi} with $x = \lambda$."),
    ),
    "a lemma is used on losses of any sign": (
        "unmet-hypothesis",
        theorem(r"For $x \ge 0$ we have $\psi(x) \le x^2$.", "Standard.", "lemma", "psi")
        + theorem(
            r"Let $\ell_t <<\le 1|\ge 0>>$ for all $t$. Then all is well.",
            r"Write $v = \sum_{t=1}^T \ell_t^2$. Apply Lemma \ref{psi} with $x = \ell_t$.",
        ),
    ),
    "a proof cites its own theorem": (
        "circular-proof",
        theorem(
            r"We have \begin{equation}\label{goal} u(n) \le v(n). \end{equation}",
            r"<<By \eqref{goal}, it holds|This proves \eqref{goal}>>.",
        ),
    ),
    "two proofs cite each other": (
        "circular-proof",
        theorem("All is well.", r"This follows from <<Theorem \ref{main}|the definition>>.", "lemma", "aux")
        + theorem("All is better.", r"Apply Lemma \ref{aux} twice."),
    ),
    "titled cases leave a gap": (
        "missing-case",
        theorem(
            r"Let $x$ be real. Then all is well.",
            r"Case 1: $x \ge <<2|1>>$. It is large. Case 2: $x < 1$. It is small.",
        ),
    ),
    "untitled cases leave a gap": (
        "missing-case",
        theorem(r"Let $x$ be real. Then all is well.", r"If $x > 1$, it is large. If $x \le <<0|1>>$, it is small."),
    ),
    "the outcomes of two events are not covered": (
        "missing-case",
        theorem(
            "All is well.",
            r"Case 1: neither $E$ nor $F$ holds. Fine. Case 2: <<both|at least one of>> $E$ and $F$. Rare.",
        ),
    ),
    "one case gives less": (
        "unproved-statement",
        theorem(
            r"Let $T \ge 1$. Then \[ R(T) \le 2T. \]",
            r"Case 1: it rains. Then \[ R(T) \le <<3|2>> T. \] Case 2: it does not. Then \[ R(T) \le T. \]",
        ),
    ),
    "a known function has the other shape": (
        "false-reason",
        theorem("All is well.", "Since the logarithm is <<convex|concave>>, it holds."),
    ),
    "a formula has the other shape": (
        "false-reason",
        theorem("All is well.", r"It holds, because $u \mapsto u/(1 + u)$ is <<decreasing|increasing>>."),
    ),
    "there is no base": (
        "missing-base-case",
        theorem(SOUND_HALVING, r"We use induction on $n$. <<|For $n = 0$ it is assumed. >>" + STEP),
    ),
    "the base is late": (
        "missing-base-case",
        theorem(SOUND_HALVING, r"We use induction on $n$. For $n = <<1|0>>$ it is clear. " + STEP),
    ),
    "the base fails": (
        "missing-base-case",
        theorem(HALVING, r"We use induction on $n$. For $n = 0$ it is clear. " + STEP),
    ),
}
SOUND = {
    "an induction cites its claim": theorem(
        r"\begin{equation}\label{goal} u(n) \le v(n). \end{equation}",
        r"By induction on $n$. The base is clear. By \eqref{goal} for $n - 1$, it holds.",
    ),
    "a proof cites a hypothesis of its theorem": theorem(
        r"Suppose that \begin{equation}\label{given} u(n) \le 1. \end{equation} Then all is well.",
        r"Use \eqref{given}.",
    ),
    "a later lemma is used": theorem("All is well.", r"Apply Lemma \ref{aux}.")
    + theorem("So.", "Plain.", "lemma", "aux"),
    "the theorem claims less": theorem(
        r"Let $K \ge 2$ and $\eta = \sqrt{\log K / T}$. Then $R(T) \le 3\sqrt{T \log K}$.", REGRET
    ),
    "the parameter is left to choose": theorem(
        r"$R(T) \le 2\sqrt{T}$.", r"We have \[ R(T) \le 1/\eta + \eta T. \] Now optimise."
    ),
    "whole numbers leave no gap": theorem(
        r"Let $n \ge 1$. Then all is well.", r"If $n \ge 2$, it is large. If $n = 1$, it is not."
    ),
    "a known function is convex": theorem(
        r"All is well for $\nabla f$.", r"By convexity of the exponential, it holds."
    ),
}
CODES = {rule.code for rule in PROOF_RULES}


@pytest.fixture
def kinds(check):
    return lambda text: {each.kind for each in check(text, "note.tex").warnings} & {*CODES, "internal-error"}


@pytest.mark.parametrize("name", PAIRS)
def test_a_fault_of_logic_draws_its_warning_and_the_mended_proof_none(kinds, name):
    code, note = PAIRS[name]
    faulty, sound = (re.sub(r"<<([^|]*)\|(.*?)>>", side, note) for side in (r"\1", r"\2"))
    assert (kinds(faulty), kinds(sound)) == ({code}, set())


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_proof_draws_no_warning(kinds, name):
    assert kinds(SOUND[name]) == set()


@pytest.mark.parametrize("rule", PROOF_RULES, ids=lambda rule: rule.code)
def test_each_rule_is_documented(rule):
    assert f"| `{rule.code}` | {rule.summary} |" in MANUAL


def test_each_theorem_is_reported(document):
    note = document(
        theorem(r"Let $x > 0$. Then \[ x + 1/x \ge 2. \]", r"We have \[ (x - 1)^2 \ge 0. \]", label="a")
        + theorem(r"Let $x > 0$. Then \[ x < 2x. \]", "We have\n" r"\[ \phi(x) \le \psi(x). \]", label="b")
        + theorem(r"Let $x > 0$. Then \[ x < 3x. \]", r"By Theorem \ref{c}, it holds.", label="c")
        + theorem("All is well.", "Plainly.", label="d"),
        "note.tex",
    )
    assert [report.message for report in theorem_statuses(note, check_document(note))] == [
        "it is proved whole",
        "it is proved but for line 12",
        "it does not follow as written: see line 18",
        "its statement has no formula that is checked",
    ]


def test_one_line_has_the_warnings_of_the_whole_run(check):
    note = re.sub(r"<<([^|]*)\|(.*?)>>", r"\1", PAIRS["a constant is lost"][1])
    assert check(note, "note.tex", only_line=2).warnings == check(note, "note.tex").warnings != ()


def test_the_command_says_how_each_theorem_stands(tmp_path, capsys):
    note = tmp_path / "n.md"
    note.write_text("**Lemma 1.** Let $0 < x < 1$. Then\n$$x^2 \\le x.$$\n", "utf-8")
    assert main(["check", str(note)]) == 0 and "Lemma 1: it is proved whole" in capsys.readouterr().out
    main(["check", str(note), "--format", "json"])
    assert [each["standing"] for each in json.loads(capsys.readouterr().out)["theorems"]] == ["proved"]

r"""The many spellings of each sign, font and operator, and the one that the reader keeps.

>>> SIGNS["≤"], SIGNS[r"\leqslant"]
('\\le', '\\le')
"""

# ruff: noqa: RUF001
from __future__ import annotations

import unicodedata


def _table(**rows: str) -> dict[str, str]:
    return {spelling: kept for kept, spellings in rows.items() for spelling in spellings.split()}


def _first_of(*rows: str) -> dict[str, str]:
    return {spelling: row.split()[0] for row in rows for spelling in row.split()}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GREEK = _set(
    "alpha beta gamma delta epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho varrho sigma varsigma "
    "tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
LETTERS = {
    **{"\\" + name: name for name in GREEK},
    **{
        unicodedata.lookup(
            f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {name.upper().replace('MBD', 'MD')}"
        ): name
        for name in GREEK
        if not name.startswith("var")
    },
    **_table(epsilon=r"\varepsilon ϵ", phi="ϕ", mu="µ", Delta=r"\varDelta ∆", Phi=r"\varPhi", Omega=r"\varOmega"),
    **_first_of(r"\varpi", r"\omicron", r"\mathbb{Q} ℚ \Q", r"\mathbb{C} ℂ"),
    **_table(Gamma=r"\varGamma", Lambda=r"\varLambda", Sigma=r"\varSigma", Theta=r"\varTheta", Psi=r"\varPsi"),
    **_first_of(r"\ell ℓ", r"\hbar", r"\imath", r"\jmath", r"\mathbb{R} ℝ \R \RR \Reals \reals", r"\mathbb{Z} ℤ \Z"),
    **_first_of(r"\mathbb{N} ℕ \N \natnums", r"\mathbb{E} 𝔼 \E \EE", r"\mathbb{P} ℙ \P \PP", r"\mathbb{1} 𝟙"),
}

SIGNS = _first_of(
    r"\le \leq \leqslant \leqq ≤ ⩽ ≦", r"\ge \geq \geqslant \geqq ≥ ⩾ ≧", r"< \lt ＜", r"> \gt ＞", "= ＝",
    r"\ne \neq ≠", r":= \coloneqq \coloneq \triangleq \doteq \defeq \eqdef \equiv ≔ ≜ ≡", r"=: \eqqcolon",
    r"\approx \simeq \cong \approxeq ≈ ≃", r"\ll \lessapprox ≪", r"\gg \gtrapprox ≫", r"\lesssim ≲", r"\gtrsim ≳",
    r"\asymp ≍",
    r"\propto ∝", r"\preceq \preccurlyeq ⪯ ≼", r"\succeq \succcurlyeq ⪰ ≽", r"\sim ∼", r"\in ∈", r"\notin ∉",
    r"\prec ≺", r"\succ ≻",
    r"\subset \subseteq \subsetneq ⊂ ⊆", r"\to \rightarrow \longrightarrow \rightsquigarrow → ⟶",
    r"\gets \leftarrow \longleftarrow ←", r"\mapsto \longmapsto ↦", r"\perp \bot ⊥",
    r"\implies \Rightarrow \Longrightarrow \therefore ⇒ ⟹ ∴", r"\impliedby \Leftarrow \Longleftarrow",
    r"\iff \Leftrightarrow \Longleftrightarrow \leftrightarrow \longleftrightarrow ⇔ ⟺", r"\because ∵",
    r"\downarrow \searrow", r"\uparrow \nearrow", r"\pmod \mod \pod", r"\supset \supseteq ⊃ ⊇",
    "+ ＋", "- − –", r"\pm ±", r"\mp", r"\cdot \cdotp \bullet · ⋅ ∙", r"\times ×", r"* \ast \star ∗ ⋆", r"/ \div ÷",
    r"\circ ∘", r"\odot ⊙", r"\otimes ⊗", r"\oplus", r"\bmod", r"\cup ∪", r"\cap ∩", r"\setminus \backslash ∖",
    r"\wedge \land ∧", r"\vee \lor ∨", r"\neg \lnot ¬", r"\forall ∀", r"\exists \exist ∃", r"\infty \infin ∞",
    r"\dots \ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots … ⋯", r"\vdots \ddots ⋮", r"\partial ∂",
    r"\nabla \triangledown \bigtriangledown ∇", r"\# \sharp",
    r"\top \intercal ⊤", r"\dagger \dag †", r"\complement", r"' \prime ′ ’", r"\emptyset \varnothing ∅", r"\mid ∣",
    ", ， 、", "; ；", r": \colon ：", ". 。 ．", "!", "?", "&", r"\\ \cr \newline", r"\quad \qquad", r"\%",
    r"\choose", r"\over", "( （ \\lparen", ") ） \\rparen", r"[ \lbrack \llbracket", r"] \rbrack \rrbracket",
    r"\{ \lbrace", r"\} \rbrace", r"\langle ⟨ 〈", r"\rangle ⟩ 〉", r"\lfloor ⌊", r"\rfloor ⌋", r"\lceil ⌈",
    r"\rceil ⌉", r"| \vert \lvert \rvert", r"\| \Vert \lVert \rVert \parallel ‖ ∥",
)  # fmt: skip
DIGRAPHS = {r"\mid\mid": r"\parallel"}
DIGRAPHS |= {":=": ":=", "=:": "=:", "<=": r"\le", ">=": r"\ge", "==": "=", r"\not=": r"\ne", r"\not\in": r"\notin"}

ORDERS = {r"\le": "le", "<": "lt", r"\ge": "ge", ">": "gt", "=": "eq", r"\ne": "ne", ":=": "eq", "=:": "eq"}
IN_LAW, QUERIED, CONGRUENT, TENDS = r"\overset{d}{=}", r"\overset{?}{=}", r"\equiv", r"\longrightarrow"
UP_TO_CONSTANTS = {r"\lesssim": ("le", "O"), r"\gtrsim": ("ge", "Omega"), r"\asymp": ("eq", "Theta")}
LOOSE = _set(r"\approx \ll \gg \propto") | {IN_LAW, QUERIED, CONGRUENT, TENDS}
"""Links that are no comparison of real numbers. `IN_LAW` is any equality in a weaker sense."""
MATRIX_ORDERS = {
    r"\preceq": ("preceq", r"\le"), r"\succeq": ("preceq", r"\ge"), r"\prec": ("prec", "<"), r"\succ": ("prec", ">"),
}  # fmt: skip
"""What each says of matrices, and of the entries of vectors."""
OPTIMAL = r"\mathrel{\in}"
"""The sign before an argmin in a display, where it says the same as `=`."""
LINKS = frozenset({OPTIMAL, *ORDERS, *UP_TO_CONSTANTS, *LOOSE, *MATRIX_ORDERS})
"""The signs that join the sides of a chain."""
RELATIONS = LINKS | _set(r"\in \notin \subset \supset \sim \perp \gets")
ARROWS = _set(r"\implies \iff \to \impliedby")
OPERATIONS = _set(r"+ - \pm \mp \cdot \times * / \cup \cap")
BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}
BARS = ("|", r"\|")

BIG = _table(
    Sum="sum", Product="prod", Sup="sup max", Inf="inf min", Integral="int", Exists="bigcup", ForAll="bigcap"
)  # fmt: skip
FUNCTION_WORDS = {
    **_table(log="log ln", Abs="abs", ceiling="ceil", atan="arctan", asin="arcsin", trace="tr Tr trace", logb="lg"),
    **{name: name for name in _set("exp sin cos tan sinh cosh tanh erf floor")},
}
AVERAGE_WORDS = _table(Expect="E Ex", Prob="P Pr Prob", Var="Var var V", Cov="Cov cov")
OPERATOR_WORDS = _set("det dim ker gcd deg cot sec csc coth arccos arg")
"""Operations on values that are not interpreted."""
LIMIT_WORDS = _set("lim limsup liminf")
WORDS = frozenset({*BIG, *FUNCTION_WORDS, *AVERAGE_WORDS, *OPERATOR_WORDS, *LIMIT_WORDS, "argmin", "argmax", "oint"})
INTEGRALS = {r"\iint": 2, "∬": 2, r"\iiint": 3}
WORD_SPELLINGS = {"E": r"\mathbb{E}", "P": r"\mathbb{P}"} | {
    word: "\\" + word for word in (*BIG, "log", "ln", "exp", "sin", "cos", "Pr", "lim", "det", "arg")
}
WORD_SIGNS = _table(sum="∑", prod="∏", int="∫", bigcup=r"⋃ \bigvee", bigcap=r"⋂ \bigwedge")
BARE_WORDS = _set("ln log exp max min sup inf Pr Var Cov sin cos tanh argmin argmax lim")
"""Operators that are often typed without their backslash."""
BARE_NAMES = _set("KL MSE RSS Bias sign sgn diag rank tr Tr trace det var cov ReLU sigmoid softmax")
"""Functions that are often typed as plain letters, which count only before a bracket."""
ACRONYMS = _set("MSE RMSE MAE RSS TSS SSE SSR SST AIC BIC ELBO Bias bias const")
"""Quantities that are often typed as plain letters."""
PROSE = _set(
    "and or if for where with by since when as then so otherwise else all a.s. s.t. iff thus hence is that therefore "
    "because using from via to of are we let i.e. e.g. s.t subject minimize maximize minimise maximise note now also "
    "but gives implies see"
)
"""Words that no name of a quantity starts or ends with."""

FONTS = {
    **dict.fromkeys(_set(r"\mathbf \boldsymbol \bm \pmb \bf \bold \mathbfit \symbf \mathbold"), r"\mathbf"),
    **_first_of(r"\mathcal \cal", r"\mathbb \Bbb \mathbbm \mathds", r"\mathfrak \frak", r"\mathscr"),
    **dict.fromkeys(_set(r"\mathrm \rm \operatorname \mathsf \sf \mathtt \tt \mathit \it"), r"\mathrm"),
}
FONT_SWITCHES = _set(r"\bf \cal \rm \sf \tt \it")
ACCENTS = _first_of(
    r"\hat \widehat \Hat", r"\bar \overline \Bar", r"\tilde \widetilde \Tilde", r"\vec \overrightarrow",
    r"\dot", r"\ddot", r"\check", r"\underline", r"\breve", r"\mathring",
)  # fmt: skip
ENCLOSING = {
    **dict.fromkeys(_set(r"\norm \Norm"), r"\| \|"),
    **dict.fromkeys(_set(r"\abs \Abs"), "| |"),
    **dict.fromkeys(_set(r"\inner \ip \inp \iprod \innerprod \innerproduct \dotp"), r"\langle \rangle"),
    r"\floor": r"\lfloor \rfloor",
    r"\ceil": r"\lceil \rceil",
}
"""What the usual macros mean in a note that has lost their definitions."""
REMARKS = _set(r"\tag \intertext \shortintertext \marginnote \marginpar \sidenote")
GLOSSARY = _set(r"\gls \glssymbol")
TEXTS = _set(r"\text \textrm \textit \textbf \textsf \texttt \textnormal \textup \textsc \mbox \hbox \emph")
FRACTIONS = {
    **dict.fromkeys(_set(r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac"), r"\frac"),
    **_first_of(r"\binom \dbinom \tbinom"),
}
SIZES = frozenset(
    {r"\left", r"\right", r"\middle"}
    | {f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
)
SPACES = _set(
    r"\, \; \: \! \> \/ ~ $ \space \enspace \thinspace \displaystyle \textstyle \scriptstyle \limits \nolimits "
    r"\scriptscriptstyle \tiny \LARGE \centering \noindent \medspace \thickspace \negthinspace \nobreak \protect "
    r"\nonumber \notag \qedhere \allowbreak \displaybreak \hfill \small \footnotesize \scriptsize \large \Large "
    r"\normalsize \mathstrut \strut \relax \hline \xspace \qed \square \blacksquare \Box \[ \] \( \) "
    r"\bgroup \egroup \aftergroup \footnotemark \pause \null \checkoddpage \ifoddpage"
) | {" ", "\\ ", "\u200b", "\ufeff"}
UNSEEN = _set(r"\hspace \vspace \phantom \hphantom \vphantom \color \footnote \require \addtocounter \stepcounter")
"""Commands whose argument is no part of the formula."""
TRANSPARENT = _set(
    r"\mathop \mathrel \mathbin \mathord \mathopen \mathclose \boxed \smash \ensuremath \mathclap \mathllap "
    r"\mathrlap \rlap \llap \lefteqn \shoveleft \shoveright \cancel \bcancel \mathnormal \substack"
)
"""Commands that only change how their argument looks."""
ALIGNMENTS = _set(
    "align aligned alignat alignedat flalign equation eqnarray split gather gathered multline multlined displaymath "
    "math subequations IEEEeqnarray dmath subarray array"
)

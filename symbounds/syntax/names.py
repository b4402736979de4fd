r"""Variable names across the notations. No name can bring a harmful command into LaTeX.

>>> canonical("eps"), canonical("c1"), latex_name("sigma_p"), latex_name(r"\input{x}")
('epsilon', 'c_1', '\\sigma_p', '\\text{\\textbackslash{}input\\{x\\}}')
"""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate

GREEK = frozenset(
    """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi
    omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega vartheta varphi varrho varsigma varpi
    ell""".split()  # noqa: SIM905
)
_ALIASES = {"eps": "epsilon", "varepsilon": "epsilon", "lamda": "lambda", "Lamda": "Lambda"}
_HARMLESS = GREEK | frozenset(
    """varepsilon hat widehat tilde widetilde bar overline underline vec dot ddot check breve acute grave mathrm mathit
    mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol text textrm textbf textit texttt textsf operatorname star
    ast prime dagger top perp circ infty partial nabla max min sup inf log exp dim det deg ker left right lvert rvert
    lVert rVert vert Vert mid langle rangle cdot times le leq ge geq ne neq in to sim cup cap setminus emptyset frac
    sqrt pm hbar imath jmath ldots cdots dots""".split()  # noqa: SIM905
)
_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}",
}  # fmt: skip
_MARKS = {"star": r"#^{\star}", "hat": r"\hat{#}", "bar": r"\bar{#}", "tilde": r"\tilde{#}"}
_PARTS = re.compile(r"([A-Za-z]+)(?:_?([0-9]+)|_([A-Za-z0-9_]+))?('*)")


def canonical(name: str) -> str:
    """The one spelling of all those that mean the same variable."""
    parts = _PARTS.fullmatch("".join(map(greek_word, name)))
    if not parts:
        return name
    stem, index = _ALIASES.get(parts[1], parts[1]), parts[2] or parts[3]
    return stem + (f"_{_ALIASES.get(index, index)}" if index else "") + parts[4]


def greek_word(char: str) -> str:
    """The name of a Greek letter. Any other character stays."""
    words = unicodedata.name(unicodedata.normalize("NFKC", char)[0], "").split()
    if len(words) != 4 or words[0] != "GREEK":
        return char
    word = words[3].title() if words[1] == "CAPITAL" else words[3].lower()
    return _ALIASES.get(word, word)


def latex_text(text: str) -> str:
    """Words, to be typeset as they stand."""
    return "".join(_ESCAPES.get(char, char if char.isprintable() else " ") for char in text)


def latex_name(name: str) -> str:
    name = canonical(name.replace("!", ""))
    if (parts := _PARTS.fullmatch(name)) and parts[3] in _MARKS and not parts[4]:
        return _MARKS[parts[3]].replace("#", _word(parts[1]))
    if parts:
        index = ",".join(map(_word, filter(None, (parts[2] or parts[3] or "").split("_"))))
        return _word(parts[1]) + (f"_{index}" if len(index) == 1 else f"_{{{index}}}" if index else "") + parts[4]
    return name if _is_harmless(name) else rf"\text{{{latex_text(name)}}}"


def _word(word: str) -> str:
    if word in GREEK:
        return r"\varepsilon" if word == "epsilon" else f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"


def _is_harmless(latex: str) -> bool:
    if not latex.isprintable() or re.search(r"[#$%&~]|[_^]\s*([_^}]|$)|^\s*([_^]|$)", latex):
        return False
    commands = re.findall(r"\\([A-Za-z]+|.?)", latex)
    depths = list(accumulate({"{": 1, "}": -1}.get(token, 0) for token in re.findall(r"\\.|.", latex)))
    known = all(command in _HARMLESS or command in set("{}|,;: ") for command in commands)
    return known and min(depths) >= 0 == depths[-1] and commands.count("left") == commands.count("right")

r"""Prose as LaTeX. A formula in it is read and written again, so that LaTeX never runs any of its source.

>>> print(words(r"`eps/2` and $n$, but not $\input{x}$", {}))
$\frac{\varepsilon}{2}$ and $n$, but not \$\textbackslash{}input\{x\}\$
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from symbounds.check.records import TheoremReport
from symbounds.errors import InputError
from symbounds.syntax.latex import read_latex
from symbounds.syntax.names import latex_text
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import REAL, Term

Names = Mapping[str, Term]

_FORMULA = re.compile(r"(`[^`]+`|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d))")
"""As in Markdown, the dollars of `$5 or $6` hold no formula."""
_VALUE = re.compile(r"(?:(?<= at )|(?<=, ))\w+ = .+?(?=, \w+ = | and |$)")


def variables_in(reports: Iterable[TheoremReport]) -> list[Term]:
    """Free and bound alike."""
    terms = (term for one in reports for term in (*one.hypotheses, *(step.reading for step in one.steps)) if term)
    return list(dict.fromkeys(part for term in terms for part in term.subterms() if part.op == "var"))


def names_in(reports: Iterable[TheoremReport]) -> Names:
    """The functions, families and other declared objects that prose about these theorems may name."""
    return {variable.name: variable for variable in variables_in(reports) if variable.sort != REAL}


def words(text: str, names: Names) -> str:
    """Plain syntax in backquotes and LaTeX between dollars are typeset. What does not read stays text."""
    pieces = _FORMULA.split(text)
    return "".join(_formula(piece, names) if place % 2 else latex_text(piece) for place, piece in enumerate(pieces))


def with_values_quoted(message: str) -> str:
    """The values at which a theorem is applied, marked as formulas.

    >>> with_values_quoted("by Hoeffding at a = 0, t = Min(a, b) and Markov")
    'by Hoeffding at `a = 0`, `t = Min(a, b)` and Markov'
    """
    return _VALUE.sub(r"`\g<0>`", message) if message.startswith("by ") else message


def _formula(quoted: str, names: Names) -> str:
    is_plain, source = quoted.startswith("`"), quoted[1:-1]
    try:
        return f"${write_latex((read_plain if is_plain else read_latex)(source, names))}$"
    except InputError:
        return latex_text(source if is_plain else quoted)

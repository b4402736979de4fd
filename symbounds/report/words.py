r"""Prose as LaTeX. A formula that could run something or fail to compile is read and written again, or stays text.

>>> print(words(r"`eps/2` and $n$, but not $\input{x}$", {}))
$\frac{\varepsilon}{2}$ and $n$, but not \$\textbackslash{}input\{x\}\$
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

from symbounds.check.records import TheoremReport
from symbounds.errors import InputError
from symbounds.report.verbatim import is_safe
from symbounds.syntax.latex import read_latex
from symbounds.syntax.names import latex_text
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import REAL, Sort, Term, var

Names = Mapping[str, Term]

_FORMULA = re.compile(r"(`` .+? ``|`[^`]+`|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d))")
"""As in Markdown, the dollars of `$5 or $6` hold no formula, and two backquotes enclose one that has its own."""
_MEMBER = re.compile(r"\b([A-Za-z]\w*)\[([^][]+)\]")
_BRACKETS = {"()": "(#)", "[]": "[#]", "(]": "(#]", "[)": "[#)", "{}": r"\{#\}"}
_VALUE = re.compile(r"(?:(?<= at )|(?<=, ))\w+ = .+?(?=, \w+ = | and | needs |$)")
_CONDITION = re.compile(r"(?<= needs ).+?(?=, which (?:fails|is not proved) here)")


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
    """The values at which a theorem is applied, and a hypothesis of it that is not met, marked as formulas.

    >>> with_values_quoted("by Hoeffding at a = 0, t = Min(a, b) and Markov")
    'by Hoeffding at `a = 0`, `t = Min(a, b)` and Markov'
    """
    if unmet := _CONDITION.search(message):
        return _VALUE.sub(_quoted, message[: unmet.start()]) + _quoted(unmet) + message[unmet.end() :]
    return _VALUE.sub(_quoted, message) if message.startswith("by ") else message


def _quoted(formula: re.Match[str]) -> str:
    return f"`` {formula[0]} ``" if "`" in formula[0] else f"`{formula[0]}`"


def _formula(quoted: str, names: Names) -> str:
    """A letter that names an object in one theorem may be a number in the prose of another."""
    is_plain, source = quoted.startswith("`"), quoted[3:-3] if quoted.startswith("``") else quoted[1:-1]
    try:
        if is_plain:
            families = {name: var(name, Sort(takes=(REAL,) * len(_items(at)))) for name, at in _MEMBER.findall(source)}
            return f"${_plain(source, {**families, **names})}$"
        return quoted if is_safe(source) else f"${write_latex(read_latex(source, names))}$"
    except InputError:
        return _formula(quoted, {}) if names else latex_text(source if is_plain else quoted)


def _plain(source: str, names: Names) -> str:
    """Also a list or a tuple of formulas, such as `(x[t], y[t])` and `t = 1, ..., n`."""
    if (source := source.strip()) == "...":
        return r"\dots"
    try:
        return write_latex(read_plain(source, names))
    except InputError:
        if len(items := _items(source)) > 1:
            return ", ".join(_plain(item, names) for item in items)
        if source[:1] + source[-1:] in _BRACKETS and len(items := _items(source[1:-1])) > 1:
            return _BRACKETS[source[0] + source[-1]].replace("#", ", ".join(_plain(item, names) for item in items))
        raise


def _items(source: str) -> list[str]:
    """What stands between the commas that are outside all brackets."""
    depths = accumulate((char in "([{") - (char in ")]}") for char in source)
    cuts = [place for place, depth in enumerate(depths) if source[place] == "," and not depth]
    return [source[start + 1 : end] for start, end in pairwise([-1, *cuts, len(source)])]

r"""Whether an author's formula may go into a document as it stands: it can run nothing, and it compiles.

>>> [is_safe(latex) for latex in (r"t = 1, \dots, M", r"\input{x}", r"\frac{a}", "x^2^3", r"\left( a")]
[True, False, False, False, False]
"""

from __future__ import annotations

import re

from symbounds.syntax.names import GREEK

_WITH_ONE = """hat widehat tilde widetilde bar overline underline vec dot ddot check mathrm mathit mathbf mathsf mathtt
    mathcal mathbb mathfrak boldsymbol operatorname sqrt"""
_ARGUMENTS = {rf"\{name}": 1 for name in _WITH_ONE.split()}
_ARGUMENTS |= dict.fromkeys((r"\frac", r"\tfrac", r"\dfrac", r"\binom"), 2)
_BRACKETS = r"( ) [ ] | . \{ \} \| \langle \rangle \lvert \rvert \lVert \rVert \lfloor \rfloor \lceil \rceil"
_SIGNS = """varepsilon star ast prime dagger top perp circ infty partial nabla max min sup inf lim log ln exp sin cos
    tanh dim det arg Pr sum prod int mid cdot times le leq ge geq ne neq ll gg approx equiv propto preceq succeq in
    notin subset subseteq supseteq to mapsto rightarrow leftarrow gets implies iff sim cup cap setminus emptyset pm
    otimes odot wedge vee forall exists ldots cdots dots colon quad qquad"""
_DELIMITERS = frozenset(_BRACKETS.split())
_LETTERS = _DELIMITERS | {rf"\{name}" for name in (*GREEK, *_SIGNS.split(), *",;:! ")}
_TOKEN = re.compile(r"\\text\{[A-Za-z0-9 ,.-]*\}|\\[A-Za-z]+|\\.?|\S")
_CHARACTER = re.compile(r"[A-Za-z0-9+*/=<>,;:!?-]|\\text\{.*")
_LONGEST = 200


def is_safe(latex: str) -> bool:
    tokens = _TOKEN.findall(latex)[::-1]
    return latex.isascii() and len(tokens) <= _LONGEST and _row(tokens) and not tokens


def _row(tokens: list[str]) -> bool:
    """Take atoms and their scripts from the end of the list, as far as what closes the row."""
    scripts = ""
    while tokens and tokens[-1] not in ("}", r"\right"):
        if tokens[-1] == "'":
            if "^" in scripts or ("'" in scripts and not scripts.endswith("'")):
                return False
            scripts += tokens.pop()
        elif tokens[-1] in ("^", "_"):
            sign = tokens.pop()
            if sign in scripts or (sign == "^" and "'_" in scripts) or not _argument(tokens):
                return False
            scripts += sign
        elif _atom(tokens):
            scripts = ""
        else:
            return False
    return True


def _atom(tokens: list[str]) -> bool:
    token = tokens.pop()
    if token == "{":
        return _row(tokens) and _takes(tokens, {"}"})
    if token == r"\left":
        is_opened = _takes(tokens, _DELIMITERS) and _row(tokens)
        return is_opened and _takes(tokens, {r"\right"}) and _takes(tokens, _DELIMITERS)
    if token in _ARGUMENTS:
        return all(_argument(tokens) for _ in range(_ARGUMENTS[token]))
    return token in _LETTERS or bool(_CHARACTER.fullmatch(token))


def _argument(tokens: list[str]) -> bool:
    """Without braces it is one letter or sign, since most commands fail there."""
    bare = re.compile(rf"[A-Za-z0-9{{*+-]|\\(text\{{.*|varepsilon|star|ast|top|infty|prime|{'|'.join(GREEK)})")
    return bool(tokens and bare.fullmatch(tokens[-1])) and _atom(tokens)


def _takes(tokens: list[str], allowed: frozenset[str] | set[str]) -> bool:
    return bool(tokens) and tokens.pop() in allowed

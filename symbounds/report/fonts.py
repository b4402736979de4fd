r"""Keep LaTeX within the characters that pdflatex can set.

>>> print(for_pdflatex("ε"))
\ensuremath{\epsilon}
"""

from __future__ import annotations

import re
import unicodedata

from symbounds.syntax.names import GREEK, greek_word

_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in", "∞": r"\infty", "→": r"\to", "≈": r"\approx"}
_PUNCTUATION = "\u2013\u2014\u2018\u2019\u201c\u201d\u2026\xa7\xb0\xb1\xb2\xb3\xb7\xd7\xdf\xe6\xf8\xc6\xd8\u0141\u0142"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030c]|[Cc]\u0327|[Aa]\u030a|[OoUu]\u030b")


def for_pdflatex(latex: str) -> str:
    """pdflatex stops at a character that its fonts lack, so each such one is given as a command or by its number."""

    def spelt(match: re.Match[str]) -> str:
        char = match[0]
        if char in _SIGNS or greek_word(char) in GREEK:
            command = _SIGNS.get(char) or rf"\{greek_word(char)}"
            return rf"\ensuremath{{{command}}}"
        is_set = char in _PUNCTUATION or (char < "\u0180" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", char)))
        return char if is_set else rf"\allowbreak\mbox{{[U+{ord(char):04X}]}}"

    return re.sub(r"[^\x00-\x7f]", spelt, latex)

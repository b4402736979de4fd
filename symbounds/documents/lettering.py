r"""The characters that LaTeX prints for its commands, accents and ligatures.

>>> lettered("".join(map(letter, ["H", '\\"', "o", "l", "d", "e", "r", "-", "-", r"\textbackslash"])))
'Hölder–\\'
"""

# ruff: noqa: RUF001, RUF002
from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from symbounds.documents.macros import commands
from symbounds.documents.stream import Stream, spell
from symbounds.syntax.tokens import Token

REFERENCES = commands("ref eqref cref Cref autoref vref prettyref nameref")

_WAITS = "\0"  # stands before an accent until its letter is known, and is in no file that is read
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
_NAMED = """
    textbackslash \\ textasciitilde ~ textasciicircum ^ textunderscore _ textbar | textless < textgreater > slash /
    textbraceleft { textbraceright } textdollar $ textendash – textemdash — textbullet • textdegree ° textquotesingle '
    textquotedbl " textquoteleft ‘ textquoteright ’ textquotedblleft “ textquotedblright ” ldots … dots … textellipsis …
    S § P ¶ dag † ddag ‡ copyright © pounds £ euro € checkmark ✓ LaTeX LaTeX TeX TeX
    ss ß ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł aa å AA Å i i j j
"""
_LETTERS = {
    **{"\\" + name: sign for name, sign in re.findall(r"(\S+) (\S+)", _NAMED)},
    **{"\\" + name: _WAITS + accent for name, accent in _ACCENTS.items()},
    **{"\\" + sign: sign for sign in "%&_#${}"},
    **dict.fromkeys((r"\ ", r"\,", r"\;", r"\:", r"\space", r"\enspace", r"\hfill"), " "),
    **dict.fromkeys((r"\quad", r"\qquad", "&"), "\N{EM SPACE}"),
    **dict.fromkeys((r"\\", r"\newline", r"\linebreak"), "\N{LINE SEPARATOR}"),
    "~": " ",
    "{": "",
    "}": "",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}


def letter(token: str) -> str:
    """What one token prints: nothing, if it is a command that is not known."""
    return _LETTERS.get(token, token if len(token) == 1 else "")


def lettered(text: str) -> str:
    """Each accent is put on its letter, and dashes and quotation marks are joined."""
    accented = re.sub(rf"{_WAITS}(.)\s*(\w?)", lambda found: found[2] and found[2] + found[1], text)
    return re.sub("|".join(_LIGATURES), lambda found: _LIGATURES[found[0]], unicodedata.normalize("NFC", accented))


def plain_title(tokens: Sequence[Token] | None) -> str:
    """Plain words, in which formulas and references stay as LaTeX."""
    stream, words = Stream(tokens or ()), []
    while stream:
        token = stream.pop()
        if token.text in REFERENCES:
            words.append(rf"\ref{{{stream.name()}}}")
        elif token.text == "$":
            words.append(f"${spell(stream.until(('$',)))}$")
        elif token.text == r"\(":
            words.append("${}$".format(spell(stream.until((r"\)",)))))
        elif token.text in (r"\label", r"\thanks", r"\footnote"):
            stream.argument()
        elif token.text == r"\hyperref":
            stream.optional()
        else:
            words.append(letter(token.text))
    pieces = re.split(r"(\$[^$]*\$|\\ref\{[^{}]*\})", "".join(words))
    return " ".join("".join(piece if at % 2 else lettered(piece) for at, piece in enumerate(pieces)).split())

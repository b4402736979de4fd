r"""A formula in the part of LaTeX that the converter to MathML knows.

>>> from symbounds.syntax.tokens import tokenize
>>> print(dialect(tokenize(r"\hyperref[a]{\mathbbm{1}} \text{if $x$ is \emph{odd}}")))
{\mathbb{1}} {\text{if }{x}\text{ is odd}}
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from symbounds.documents.lettering import REFERENCES, letter, lettered
from symbounds.documents.macros import commands
from symbounds.documents.stream import Stream, spell
from symbounds.syntax.latex.lexing.spelling import LINKS, SIGNS
from symbounds.syntax.tokens import Place, Token

_MAX_NESTING = 20  # of text in formulas in text
_TEXT = {
    **dict.fromkeys(commands("text textrm textnormal textup textsc textsf mbox hbox fbox tag"), r"\text"),
    **dict.fromkeys(commands("intertext shortintertext"), r"\text"),
    **dict.fromkeys(commands("textit emph"), r"\textit"),
    **{name: name for name in commands("textbf texttt")},
}
_DROPPED = {  # with this many arguments
    **dict.fromkeys(commands("nonumber notag qedhere theequation hyperref mathclap mathllap mathrlap smash"), 0),
    **dict.fromkeys(commands("mathrel mathbin mathord mathopen mathclose nolimits small footnotesize hfill"), 0),
    **dict.fromkeys(commands("bgroup egroup aftergroup checkoddpage"), 0),
    **dict.fromkeys(commands("label require class cssId style hyperlink hypertarget scalebox raisebox"), 1),
    **dict.fromkeys(commands("addtocounter resizebox"), 2),
}
_IN_THE_MARGIN = commands("footnote marginnote marginpar sidenote")
_WITH_OPTIONS = commands("hyperref smash")
_STAND_INS = {
    **dict.fromkeys(commands("mathbbm mathds"), r"\mathbb"),
    **dict.fromkeys(commands("bm pmb"), r"\boldsymbol"),
    r"\arg": r"\operatorname{arg}",
    r"\sim": r"\thicksim",
    r"\vdotswithin": r"\vdots\phantom",
    r"\nicefrac": r"\tfrac",
    **dict.fromkeys(commands("coloneqq coloneq defeq"), "≔"),
    **{rf"\{name}": rf"\mathbb{{{name}}}" for name in "NZQR"},
    r"\mathrm": r"\mathrm ",  # or else a single letter stays italic
    r"\exist": r"\exists",
    r"\hdots": r"\dots",
    r"\Tilde": r"\tilde",
    r"\Hat": r"\hat",
    r"\Bar": r"\bar",
    r"\ ": "~",
    "$": "",
}
_ENVIRONMENTS = {"aligned": "align*", "align": "align*", "gathered": "matrix", "dcases": "cases", "multlined": "matrix"}


def dialect(tokens: Sequence[Token], verdicts: Mapping[Place, str] | None = None) -> str:
    """The sign of a link that has one of the `verdicts` gets it as its class. No other class survives."""
    return spell(Token(text, Place()) for text in _formula(Stream(tokens), verdicts or {}, 0))


def _formula(stream: Stream, verdicts: Mapping[Place, str], depth: int) -> Iterator[str]:
    while stream:
        text, place, _ = stream.pop()
        if text == ":" and stream.peek() == "=":
            stream.pop()
            text = r"\coloneqq"
        if place in verdicts and SIGNS.get(text) in LINKS:
            yield rf"\class{{{verdicts[place]}}}{{{_STAND_INS.get(text, text)}}}"
        elif text in _TEXT and depth < _MAX_NESTING:
            stream.take("*")
            yield from _words(Stream(stream.argument()), _TEXT[text], verdicts, depth + 1)
        elif text in _IN_THE_MARGIN and depth < _MAX_NESTING:
            yield r"\quad"
            yield from _words(Stream(stream.argument()), r"\text", verdicts, depth + 1)
            stream.length()
        elif text in _DROPPED:
            if text in _WITH_OPTIONS:
                stream.optional()
            for _ in range(_DROPPED[text]):
                stream.argument()
        elif text in REFERENCES:
            yield _as_text(r"\text", f"({stream.name()})")
        elif text == r"\operatorname":
            yield from _operator(stream)
        elif text in (r"\begin", r"\end"):
            name = stream.name()
            if text == r"\begin" and stream.ahead(3) in ("[t]", "[b]", "[c]"):
                stream.optional()
            yield f"{text}{{{_ENVIRONMENTS.get(name, name)}}}"
        elif text == "\\\\":
            stream.length()
            yield "\\\\ "
        elif stand_in := _STAND_INS.get(text, text):
            yield stand_in


def _operator(stream: Stream) -> Iterator[str]:
    """The converter takes only letters for an operator's name."""
    star, name = "*" if stream.take("*") else "", stream.argument()
    letters = re.sub(r"\\[,;! ]|\\(?:math|text)?rm\b|\\text\b|[{} ]", "", spell(name))
    if letters.isascii() and letters.isalpha():
        yield rf"\operatorname{star}{{{letters}}}"
    else:
        yield r"\mathrm{"
        stream.push([*name, Token("}", Place())])


def _words(stream: Stream, command: str, verdicts: Mapping[Place, str], depth: int) -> Iterator[str]:
    """Text is one group, though formulas may stand in it."""
    parts, letters = list[str](), ""
    while stream:
        text = stream.pop().text
        if text in ("$", r"\("):
            inner = Stream(stream.until(("$" if text == "$" else r"\)",)) or ())
            formula = spell(Token(each, Place()) for each in _formula(inner, verdicts, depth))
            parts += [_as_text(command, letters), f"{{{formula}}}"]
            letters = ""
        elif text in REFERENCES:
            letters += f"({stream.name()})"
        elif text == r"\hyperref":
            stream.optional()
        else:
            letters += letter(text)
    whole = "".join([*parts, _as_text(command, letters)])
    yield f"{{{whole}}}" if parts or not whole else whole


def _as_text(command: str, letters: str) -> str:
    """What the converter would take for markup is given by its number."""
    text = re.sub(r"[\\{}$%&]", lambda found: f"&#{ord(found[0])};", lettered(letters))
    return f"{command}{{{text}}}" if text else ""

r"""beamer's overlays. A frame is read as its last slide shows it, so that alternatives in a formula never run together.

>>> from symbounds.documents.stream import lex
>>> from symbounds.syntax.tokens import Place
>>> use, *rest = lex(r"\only<1>{?}\only<2->{a}\only<3>{+b}", Place())
>>> spell(OVERLAYS[use.text](use, Stream(rest)))
'a+b'
"""

from __future__ import annotations

import re
from collections.abc import Callable

from symbounds.documents.macros import ANY, OPTIONAL, OVERLAY, STAR, commands, template
from symbounds.documents.stream import Stream, holds_maths, spell
from symbounds.syntax.tokens import Token

_MAX_ALTERNATIVES = 50


def _only(use: Token, stream: Stream) -> list[Token]:
    """Of several in a row, those on the last slide. One that holds whole formulas is kept in any case."""
    alternatives: list[tuple[str, list[Token]]] = []
    while not alternatives or (len(alternatives) < _MAX_ALTERNATIVES and stream.take(use.text)):
        slides, body = spell(stream.overlay()), stream.argument()
        slides = slides or spell(stream.overlay())
        alternatives.append((slides.replace("+", str(len(alternatives) + 1)), body))
    last = max((number for slides, _ in alternatives for number in _numbers(slides)), default=0)
    return [
        token
        for slides, body in alternatives
        if holds_maths(body) or slides.endswith("-") or max(_numbers(slides), default=last) == last
        for token in body
    ]


def _numbers(slides: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", slides)]


def _without_overlay(use: Token, stream: Stream) -> list[Token] | None:
    return [use] if stream.overlay() else None


OVERLAYS: dict[str, Callable[[Token, Stream], list[Token] | None]] = {
    r"\only": _only,
    **dict.fromkeys(commands("alert structure uncover visible invisible action"), template("{#2}", OVERLAY, ANY).apply),
    r"\alt": template("{#2}", OVERLAY, ANY, ANY).apply,
    r"\temporal": template("{#3}", OVERLAY, ANY, ANY, ANY).apply,
    r"\onslide": template("", STAR, OVERLAY).apply,
    r"\pause": template("", OPTIONAL).apply,
    **dict.fromkeys(commands("item textbf textit emph label frametitle footnote"), _without_overlay),
}

r"""A formula in pieces that wrap, since browsers break no line in MathML.

A line breaks before a relation if that is enough, else before a summand, and else inside brackets.

>>> typeset("a = " + " + ".join("bcdefghijk")).count("<math")
11
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from symbounds.documents.stream import spell
from symbounds.report.html.dialect import dialect
from symbounds.report.html.mathml import elements, math
from symbounds.report.html.polish import CLOSING, OPENING, RELATIONS, SUMMING, make_tall, sign
from symbounds.syntax.names import latex_name
from symbounds.syntax.tokens import Place, Token, tokenize
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import Term

_SHORT = 20  # letters, which fit on any screen
_Parts = Sequence[Element]
_Break = Callable[[Element, Element, int], bool]
"""Whether a line may break between two parts that lie inside so many brackets."""


def _is_infix(part: Element) -> bool:
    return sign(part) in SUMMING and part.get("form") != "prefix"


def _is_gap(part: Element) -> bool:
    return part.tag == "mspace" and part.get("width") in ("1em", "2em")


def _is_opening(part: Element) -> bool:
    return sign(part) in OPENING or (part.tag == "mrow" and len(part) > 1 and sign(part[0]) in OPENING)


_OUTSIDE_BRACKETS: tuple[_Break, ...] = (
    lambda before, after, depth: depth <= 0 and (sign(before) == ":" or _is_gap(before)),
    lambda before, after, depth: depth <= 0 and sign(after) in RELATIONS,
    lambda before, after, depth: depth <= 0 and (_is_infix(after) or sign(before) in (",", ";")),
    lambda before, after, depth: depth <= 0 and "mtext" in (before.tag, after.tag),
)
_BREAKS: tuple[_Break, ...] = (
    *_OUTSIDE_BRACKETS,
    lambda before, after, depth: depth <= 1 and (_is_infix(after) or sign(after) in RELATIONS or sign(before) == ","),
    lambda before, after, depth: _is_infix(after) or sign(after) in RELATIONS or sign(before) == ",",
    lambda before, after, depth: depth <= 0 and not sign(before) and (_is_opening(after) or width([after]) > 5),
)


class Typeset(NamedTuple):
    html: Markup
    width: float
    has_relation: bool = False


@lru_cache(maxsize=4096)
def typeset(latex: str, display: bool = False) -> Markup:
    return typeset_tokens(tokenize(latex), display).html


def typeset_term(term: Term, display: bool = False) -> Markup:
    """Notation that was not read is a variable named by its source, which a page, unlike LaTeX, may safely set."""
    latex = write_latex(term)
    for name in sorted({part.name for part in term.subterms() if part.op == "var"}):
        if latex_name(name).startswith(r"\text{") and "\\" in name and elements(dialect(tokenize(name))):
            latex = latex.replace(latex_name(name), f"{{{name}}}")
    return typeset(latex, display)


def typeset_tokens(
    tokens: Sequence[Token], display: bool, verdicts: Mapping[Place, str] | None = None, goes_on: bool = False
) -> Typeset:
    """A formula that `goes_on` from another may start with a sign between two operands.

    What cannot be typeset is shown as its source.
    """
    parts = elements(("{}" if goes_on else "") + dialect(tokens, verdicts)) if spell(tokens) else []
    if parts is None:
        return Typeset(Markup("<code>{}</code>").format(spell(tokens)), len(spell(tokens)))
    return Typeset(wrapped(parts, display), width(parts), any(sign(part) in RELATIONS for part in parts))


def wrapped(parts: _Parts, display: bool, level: int = 0) -> Markup:
    if level == len(_BREAKS) or width(parts) <= _SHORT:
        whole = math(parts, display) if parts else Markup()
        return whole if width(parts) <= _SHORT else Markup('<span class="unbroken">{}</span>').format(whole)
    if level == len(_OUTSIDE_BRACKETS):
        parts = [inner for part in parts for inner in _opened(part)]
    pieces = [wrapped(piece, display, level + 1) for piece in split(parts, _BREAKS[level])]
    if len(pieces) == 1:
        return pieces[0]
    return Markup().join(Markup('<span class="piece">{}</span>').format(piece) for piece in pieces)


def split(parts: _Parts, may_break: _Break) -> Iterator[list[Element]]:
    piece, depth = list[Element](), 0
    for part in parts:
        if width(piece[-2:]) and may_break(piece[-1], part, depth):
            yield piece
            piece = []
        piece.append(part)
        depth += (sign(part) in OPENING) - (sign(part) in CLOSING)
    yield piece


def summands(parts: _Parts) -> list[list[Element]]:
    return list(split(parts, lambda before, after, depth: depth <= 0 and _is_infix(after)))


def width(parts: _Parts) -> float:
    """Roughly, in letters."""
    return sum(map(_width, parts))


def _width(part: Element) -> float:
    widths = [_width(child) for child in part]
    if not widths:
        return 2.5 if sign(part) in RELATIONS | SUMMING else 2 if _is_gap(part) else len(part.text or "")
    if part.tag in ("msub", "msup", "msubsup", "munder", "mover", "munderover"):
        script = 0.7 * max(widths[1:], default=0)
        return widths[0] + script if part.tag.startswith("ms") else max(widths[0], script)
    return max(widths) + 0.5 if part.tag in ("mfrac", "mtable") else sum(widths)


def _opened(part: Element) -> _Parts:
    """The inside of a long group. Its brackets then have nothing to grow with, and are given a height."""
    if part.tag != "mrow" or _width(part) <= _SHORT or part.find(".//mtable") is not None or part.get("class"):
        return [part]
    for bracket in part.findall("mo[@stretchy='true']"):
        make_tall(bracket)
    return [inner for child in part for inner in _opened(child)]

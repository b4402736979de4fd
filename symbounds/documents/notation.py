r"""The notation of common packages, rewritten as plain LaTeX. An author's own definition of a name comes first.

A name that authors use in other senses, such as `\del`, counts only where its package is loaded.

>>> from symbounds.documents.stream import lex
>>> from symbounds.syntax.tokens import Place
>>> use, *rest = lex(r"\pdv[2]{f}{x}", Place())
>>> spell(rewriting(use.text, ())(use, Stream(rest)))
'\\frac{\\partial^{2}f}{\\partial x^{2}}'
>>> rewriting(r"\del", ()) is None
True
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import partial

from symbounds.documents.derivatives import derivative, differential
from symbounds.documents.macros import ANY, OPTIONAL, STAR, Parameter, commands, filled, template
from symbounds.documents.stream import Stream, spell
from symbounds.syntax.tokens import Token

# Given a use of a command and what follows it, the plain LaTeX. None leaves the command, and the stream, as they are.
Rewriting = Callable[[Token, Stream], list[Token] | None]

_SIZES = commands("big Big bigg Bigg")
_CLOSING = {"(": ")", "[": "]", "|": "|"}
_TRIGONOMETRIC = "sin cos tan sinh cosh tanh cot sec csc coth arcsin arccos arctan"
_D, _PARTIAL = r"\mathrm{d}", r"\partial"


def rewriting(name: str, packages: Collection[str]) -> Rewriting | None:
    for package, table in _PACKAGES.items():
        if package in packages and name in table:
            return table[name]
    return _ANYWHERE.get(name)


def _as(body: str, *parameters: Parameter) -> Rewriting:
    return template(body, *parameters).apply


def _skip_size(stream: Stream) -> None:
    stream.take("*")
    if stream.peek() in _SIZES:
        stream.pop()


def _fenced(opening: str, closing: str, use: Token, stream: Stream) -> list[Token]:
    r"""`\pqty{x}`, whose star or size changes only the look."""
    _skip_size(stream)
    stream.optional()
    return filled(use, rf"\left{opening}#1\right{closing}", stream.argument())


def _quantity(use: Token, stream: Stream) -> list[Token] | None:
    r"""`\qty(x)` is `(x)`. With two groups it is siunitx's number and unit."""
    _skip_size(stream)
    stream.skip_spaces()
    if stream.peek() in _CLOSING:
        return []
    group = stream.group()
    if not group or (stream.peek() == "{" and _plain_number(spell(group[1:-1]))):
        stream.push(group)
        return None
    return filled(use, r"\left\{#1\right\}", group[1:-1])


def _matrix(use: Token, stream: Stream) -> list[Token]:
    stream.take("*")
    stream.skip_spaces()
    opening = stream.peek()
    rows = stream.balanced(opening, _CLOSING[opening]) if opening in _CLOSING else None
    name = {"(": "pmatrix", "[": "bmatrix", "|": "vmatrix"}.get(opening, "matrix")
    return filled(use, rf"\begin{{{name}}}#1\end{{{name}}}", stream.argument() if rows is None else rows)


def _evaluated(use: Token, stream: Stream) -> list[Token]:
    r"""`\eval{F}_a^b`, `\eval(F|_a^b` and `\eval[F|_a^b`."""
    _skip_size(stream)
    if re.fullmatch(r"\[\d\]", stream.ahead(3)):
        stream.optional()
    inside = stream.optional("(", "|") or stream.optional("[", "|")
    return filled(use, r"\left.\left(#1\right)\right|", inside or stream.argument())


def _power_of_function(exponent: str, use: Token, stream: Stream) -> list[Token] | None:
    r"""`\sin[2](x)` is `\sin^2(x)`."""
    if not re.match(rf"\[{exponent}\] ?\(", stream.ahead(20)):
        return None
    return [use, *filled(use, "^{#1}", stream.optional() or [])]


def _braced_argument(use: Token, stream: Stream) -> list[Token] | None:
    r"""physics prints the braces of `\Pr{A}`."""
    return [use, *filled(use, r"\left(#1\right)", stream.argument())] if stream.peek() == "{" else None


def _operator(name: str, use: Token, stream: Stream) -> list[Token]:
    return filled(use, name) + (_braced_argument(use, stream) or [])[1:]


def _plain_number(text: str) -> str:
    match = re.fullmatch(r"([-+]?[\d.,]*)(?:[eEdD]\+?(-?\d+))?", text.replace(" ", "").replace(r"\,", ""))
    if not match:
        return ""
    digits, power = match[1].replace(",", "."), match[2]
    return digits + ((r"\times " if digits.strip("+-") else "") + f"10^{{{power}}}" if power else "")


def _number(use: Token, stream: Stream) -> list[Token] | None:
    """siunitx's number. One with an uncertainty is left as it is."""
    stream.optional()
    group = stream.group()
    if number := _plain_number(spell(group[1:-1])):
        return filled(use, number)
    stream.push(group)
    return None


def _box(colours: int, use: Token, stream: Stream) -> list[Token]:
    """A box holds words, or else one formula."""
    stream.optional()
    for _ in range(colours):
        stream.argument()
    inside = stream.argument()
    is_formula = re.fullmatch(r"\$[^$]*\$|\\\(.*\\\)", spell(inside))
    return filled(use, r"\boxed{#1}" if is_formula else r"\mbox{#1}", inside)


def _kern(use: Token, stream: Stream) -> list[Token] | None:
    length = re.match(r" ?[-+]? ?[\d.]+ ?(?:pt|em|ex|mu|mm|cm|in)", stream.ahead(12))
    if not length:
        return None
    stream.drop_to(len(stream) - len(length[0]))
    return []


def _named(rows: dict[str, Rewriting]) -> dict[str, Rewriting]:
    return {name: row for names, row in rows.items() for name in commands(names)}


_PARENTHESES, _BRACKETS = partial(_fenced, "(", ")"), partial(_fenced, "[", "]")
_BRACES, _BARS, _NORM = partial(_fenced, r"\{", r"\}"), partial(_fenced, "|", "|"), partial(_fenced, r"\|", r"\|")
_DV, _PDV = partial(derivative, _D, range(1, 3)), partial(derivative, _PARTIAL, range(1, 4))
_OD, _PD = partial(derivative, _D, range(2, 3)), partial(derivative, _PARTIAL, range(2, 3))

_ANYWHERE = _named(
    {
        # physics, derivative and commath
        "d dif": _as(_D),
        "dd odif": partial(differential, _D),
        "dv odv": _DV,
        "pdv": _PDV,
        "qty": _quantity,
        "pqty": _PARENTHESES,
        "bqty sbr": _BRACKETS,
        "Bqty cbr": _BRACES,
        "vqty": _BARS,
        "mqty": _matrix,
        **{f"{shape}mqty": _as(rf"\begin{{{shape}matrix}}#1\end{{{shape}matrix}}", ANY) for shape in "pbv"},
        "flatfrac": _as("#1/#2", ANY, ANY),
        "grad": _as(r"\nabla"),
        "laplacian": _as(r"\nabla^2"),
        "curl": _as(r"\nabla\times"),
        "qq qqtext": _as(r"\quad\text{#2}\quad", STAR, ANY),
        "qc qcomma": _as(r",\quad"),
        **{
            f"q{word}": _as(rf"\quad\text{{{word}}}\quad", STAR)
            for word in ("if", "then", "else", "otherwise", "unless", "given", "using", "since", "for", "and", "or")
        },
        _TRIGONOMETRIC: partial(_power_of_function, r"-?\d"),
        **{name: _as(rf"\operatorname{{{name}}}") for name in ("rank", "sgn", "sign", "diag")},
        # mleftright, mathtools and cancel
        "mleft": _as(r"\left"),
        "mright": _as(r"\right"),
        "vcentcolon": _as(":"),
        "Coloneqq colonequals": _as(":="),
        "eqcolon equalscolon": _as("=:"),
        "splitfrac splitdfrac": _as("#1#2", ANY, ANY),
        "MoveEqLeft": _as("", OPTIONAL),
        "adjustlimits": _as(""),
        "Aboxed cramped smashoperator tcbhighmath bbox xcancel": _as("#2", OPTIONAL, ANY),
        "cancelto": _as("{#2}", ANY, ANY),
        "underbracket": _as(r"\underbrace", OPTIONAL, OPTIONAL),
        "overbracket": _as(r"\overbrace", OPTIONAL, OPTIONAL),
        "shortvdotswithin": _as(r"\vdots\\", STAR, ANY),
        "ArrowBetweenLines": _as(r"\iff", STAR, OPTIONAL),
        # siunitx, and what changes only the look
        "num": _number,
        "tcbox": partial(_box, 0),
        "colorbox": partial(_box, 1),
        "fcolorbox": partial(_box, 2),
        "kern mkern hskip mskip": _kern,
        "mspace": _as(" ", ANY),
        "rule settoheight settowidth": _as("", OPTIONAL, ANY, ANY),
        "todo": _as("", OPTIONAL, ANY),
        # KaTeX's other names
        "lang": _as(r"\langle"),
        "rang": _as(r"\rangle"),
        "sube": _as(r"\subseteq"),
        "isin": _as(r"\in"),
        "rarr": _as(r"\to"),
        "Rarr rArr": _as(r"\Rightarrow"),
        "plusmn": _as(r"\pm"),
    }
)
_PACKAGES = {
    "physics": _named(
        {
            "derivative": _DV,
            "partialderivative": _PDV,
            "differential": partial(differential, _D),
            "quantity": _quantity,
            "abs absolutevalue": _BARS,
            "norm": _NORM,
            "eval evaluated": _evaluated,
            "order": _as(r"\mathcal{O}\left(#2\right)", STAR, ANY),
            "vb vectorbold": _as(r"\mathbf{#2}", STAR, ANY),
            "va vectorarrow": _as(r"\vec{\mathbf{#2}}", STAR, ANY),
            "vu vectorunit": _as(r"\hat{\mathbf{#2}}", STAR, ANY),
            "vdot dotproduct": _as(r"\cdot"),
            "cross cp crossproduct": _as(r"\times"),
            "gradient": _as(r"\nabla"),
            "div divergence": _as(r"\nabla\cdot"),
            "tr trace Tr Trace": partial(_operator, r"\operatorname{tr}"),
            "det Pr": _braced_argument,
            f"{_TRIGONOMETRIC} log ln": partial(_power_of_function, r"[^\[\]]+"),
        }
    ),
    "commath": _named(
        {
            "od tod dod": _OD,
            "pd tpd dpd": _PD,
            "del intoo": _PARENTHESES,
            "intcc": _BRACKETS,
            "intoc": partial(_fenced, "(", "]"),
            "intco": partial(_fenced, "[", ")"),
            "set": _BRACES,
            "abs envert": _BARS,
            "norm enVert": _NORM,
            "eval": _evaluated,
        }
    ),
    "diffcoeff": _named({"diff": _OD, "diffp": _PD, "dl": _as(_D)}),
    "esdiff": _named({"diff": _OD, "diffp": _PD}),
    "braket": _named({"set Set": _BRACES}),
}

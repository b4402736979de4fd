r"""The conditionals that macros use to treat an empty argument, a star or a draft apart.

>>> from symbounds.documents.stream import lex
>>> from symbounds.syntax.tokens import Place
>>> stream = Stream(lex(r"{}{empty}{full}", Place()))
>>> spell(CHOICES[r"\ifstrempty"](stream, Macros()))
'empty'
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import partial

from symbounds.documents.macros import NO_VALUE, TRUE, Macros, commands
from symbounds.documents.stream import PARAGRAPH, Stream, holds_maths, spell
from symbounds.syntax.tokens import Token

_Test = Callable[[Stream, Macros], bool]
_EMPTY = (r"\empty", r"\@empty")
# The tests that packages name so take their branches as arguments.
_SWITCH = re.compile(r"\\if(?!f$|def|undef|cs|str|num|dim|bool|toggle|list|inlist|blank|then|empty|mtarg)[A-Za-z@]+")
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def _same_meaning(stream: Stream, macros: Macros) -> bool:
    def meaning() -> str:
        stream.skip_spaces()
        token = stream.pop()
        if token.text in (r"\undefined", r"\@undefined"):
            return "undefined"
        if token.text in macros.table:
            return spell(macros.table[token.text].body)
        return "" if token.text in _EMPTY else token.text

    first, second = meaning(), meaning()
    return first == second or ("undefined" in (first, second) and "\\" in (first[:1], second[:1]))


def _same_token(stream: Stream, macros: Macros) -> bool:
    first = stream.pop().text
    if stream.take(r"\detokenize"):
        stream.push(stream.argument())
    return first == stream.pop().text


def _numbers(stream: Stream, macros: Macros) -> bool:
    text = ""
    stream.skip_spaces()
    while len(text) < 40 and (stream.peek() in macros.table or re.fullmatch("[-0-9<=>]", stream.peek())):
        text += spell(macros.meaning([stream.pop()]).body)
        if not re.search(r"[<=>]-?\d+$", text):
            stream.skip_spaces()
    match = re.match(r"(-?\d{1,18})([<=>])(-?\d{1,18})", text)
    return bool(match and _ORDERS[match[2]](int(match[1]), int(match[3])))


def _is_defined(stream: Stream, macros: Macros) -> bool:
    return stream.name() in macros.table


def _is_named(stream: Stream, macros: Macros) -> bool:
    return "\\" + spell(stream.until((r"\endcsname",), 200)) in macros.table


def case_number(stream: Stream, macros: Macros) -> int:
    r"""The number after `\ifcase`. That of a counter is not known, and is taken as 0."""
    stream.skip_spaces()
    digits = spell(macros.meaning([stream.pop()]).body) if stream.peek() in macros.table else ""
    while re.fullmatch("[0-9]", stream.peek()):
        digits += stream.pop().text
    return int(digits) if re.fullmatch("[0-9]{1,3}", digits) else 0


# TeX's own, which run to \else or \fi.
PRIMITIVES: dict[str, _Test] = {
    **dict.fromkeys(commands("iftrue ifmmode ifpdf"), lambda stream, macros: True),
    **dict.fromkeys(
        commands("iffalse ifdim ifodd ifcase ifcat ifhmode ifvmode ifinner ifvoid ifxetex ifluatex"),
        lambda stream, macros: False,
    ),
    r"\if": _same_token,
    r"\ifx": _same_meaning,
    r"\ifnum": _numbers,
    r"\ifdefined": _is_defined,
    r"\ifcsname": _is_named,
}


def is_conditional(name: str, stream: Stream, macros: Macros) -> bool:
    r"""Whether it runs to a `\fi`. A switch may be declared in a class that is not at hand."""
    if name in PRIMITIVES or name in macros.switches:
        return True
    return bool(_SWITCH.fullmatch(name)) and name not in macros.table and name not in CHOICES and stream.peek() != "{"


def take_branch(stream: Stream, macros: Macros, endings: tuple[str, ...]) -> tuple[list[Token], str]:
    """The tokens up to and with one of the endings, past inner conditionals, and that ending: "" if there is none."""
    depth, taken = 0, list[Token]()
    while stream:
        taken.append(stream.pop())
        text = taken[-1].text
        if not depth and text in endings:
            return taken, text
        if text == r"\newif":
            taken += stream.argument()
        elif text.startswith((r"\if", r"\fi")):
            depth += is_conditional(text, stream, macros) - (text == r"\fi")
    return taken, ""


def both_branches(stream: Stream, macros: Macros) -> int:
    r"""Nothing says which branch of an undeclared switch is printed, so one with formulas is never dropped.

    The `\else` before it becomes the end of a paragraph. Returns how many tokens were looked at.
    """
    first, ending = take_branch(stream, macros, (r"\else", r"\fi"))
    second = take_branch(stream, macros, (r"\fi",))[0] if ending == r"\else" else []
    if holds_maths(second) and not first[-1].macro:
        first[-1] = first[-1]._replace(text=PARAGRAPH)
    stream.push([*first, *second])
    return len(first) + len(second)


def _condition(stream: Stream, macros: Macros) -> bool:
    """The first argument of `\\ifthenelse`."""
    test = Stream(stream.argument())
    negated = test.take(r"\not") or test.take(r"\NOT")
    for name, holds in ((r"\equal", _are_equal), (r"\isempty", _is_empty), (r"\boolean", _is_on)):
        if test.take(name):
            return holds(test, macros) != negated
    return (not _is_defined(test, macros) if test.take(r"\isundefined") else _numbers(test, macros)) != negated


def _are_equal(stream: Stream, macros: Macros) -> bool:
    return spell(macros.meaning(stream.argument()).body) == spell(macros.meaning(stream.argument()).body)


def _is_empty(stream: Stream, macros: Macros) -> bool:
    return not stream.name()


def _is_on(stream: Stream, macros: Macros) -> bool:
    return macros.switches.get(stream.name(), False)


def _choose(stream: Stream, macros: Macros, test: _Test, branches: str = "TF") -> list[Token]:
    holds = test(stream, macros)
    return {branch: stream.argument() for branch in branches}.get("T" if holds else "F", [])


def _if_star(stream: Stream, macros: Macros) -> list[Token]:
    starred, plain = stream.argument(), stream.argument()
    return starred if stream.take("*") else plain


def _if_next(stream: Stream, macros: Macros) -> list[Token]:
    wanted, present, absent = stream.name(), stream.argument(), stream.argument()
    stream.skip_spaces()
    return present if stream.peek() == {r"\bgroup": "{"}.get(wanted, wanted) else absent


def _set_toggle(stream: Stream, macros: Macros, state: bool | None = None) -> list[Token]:
    name = stream.name()
    macros.switches[name] = stream.name() == "true" if state is None else state
    return []


_XPARSE: dict[str, _Test] = {
    r"\IfNoValue": lambda stream, macros: stream.name() == NO_VALUE,
    r"\IfValue": lambda stream, macros: stream.name() != NO_VALUE,
    r"\IfBoolean": lambda stream, macros: stream.name() == TRUE,
    r"\IfBlank": _is_empty,
}

# LaTeX's, which take their branches as arguments. Each returns the branch that applies.
CHOICES: dict[str, Callable[[Stream, Macros], list[Token]]] = {
    **{
        name + branches: partial(_choose, test=test, branches=branches)
        for name, test in _XPARSE.items()
        for branches in ("TF", "T", "F")
    },
    **dict.fromkeys(commands("ifstrempty ifblank ifempty @ifmtarg"), partial(_choose, test=_is_empty)),
    **dict.fromkeys(commands("ifstrequal IfStrEq IfEq"), partial(_choose, test=_are_equal)),
    **dict.fromkeys(commands("iftoggle ifbool"), partial(_choose, test=_is_on)),
    **dict.fromkeys(commands("settoggle setbool setboolean"), _set_toggle),
    **dict.fromkeys(commands("toggletrue booltrue"), partial(_set_toggle, state=True)),
    **dict.fromkeys(commands("togglefalse boolfalse"), partial(_set_toggle, state=False)),
    r"\notblank": partial(_choose, test=_is_empty, branches="FT"),
    r"\ifdef": partial(_choose, test=_is_defined),
    r"\ifundef": partial(_choose, test=_is_defined, branches="FT"),
    r"\@ifundefined": partial(_choose, test=lambda stream, macros: "\\" + stream.name() not in macros.table),
    r"\ifthenelse": partial(_choose, test=_condition),
    r"\@ifstar": _if_star,
    r"\@ifnextchar": _if_next,
}

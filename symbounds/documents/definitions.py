r"""The commands that define macros and environments. Each reads its arguments and records one definition.

>>> macros = Macros()
>>> DEFINERS[r"\DeclareMathOperator"](Stream(lex(r"*{\tr}{tr}", Place())), macros)
>>> spell(macros.table[r"\tr"].body)
'\\operatorname{tr}'
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from symbounds.documents.macros import OPTIONAL, OVERLAY, STAR, Counting, Macro, Macros, Parameter, commands, template
from symbounds.documents.stream import Stream, lex, spell
from symbounds.documents.vocabulary import DISPLAYS, environment_noun
from symbounds.syntax.tokens import Place, Token

_Signature = Callable[[Stream], tuple[Parameter, ...]]


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    """`[2][default]`."""
    count = spell(stream.optional())
    parameters = [Parameter()] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = replace(OPTIONAL, default=tuple(default))
    return tuple(parameters)


def _lettered(stream: Stream) -> tuple[Parameter, ...]:
    """xparse's `{s O{default} m}`."""
    letters, parameters = Stream(stream.argument()), []
    while letters:
        letter = letters.pop().text
        if letter in ("m", "v"):
            parameters.append(Parameter())
        elif letter in ("s", "t"):
            parameters.append(STAR if letter == "s" else Parameter(letters.pop().text))
        elif letter in ("e", "E"):
            parameters += [Parameter(mark.text, ("",)) for mark in letters.argument() if mark.text != " "]
            if letter == "E":
                letters.argument()
        elif letter.lower() in ("o", "g", "d", "r"):
            marks = {"o": "[]", "g": "{}"}.get(letter.lower()) or (letters.pop().text, letters.pop().text)
            parameter = Parameter(marks[0], (marks[1],))
            parameters.append(replace(parameter, default=tuple(letters.argument())) if letter.isupper() else parameter)
        elif letter == ">":
            letters.argument()
    return tuple(parameters)


def _command(stream: Stream, macros: Macros, signature: _Signature = _counted, overwrite: bool = True) -> None:
    stream.take("*")
    takes_overlay = stream.take("<") and stream.take(">")
    name = "\\" + stream.name().removeprefix("\\")  # MathJax does not ask for the backslash
    macro = Macro(signature(stream), tuple(stream.argument()))
    if takes_overlay:
        macro = _with_overlay(macro)
    if overwrite or name not in macros.table:
        macros.define(name, macro)


def _with_overlay(macro: Macro) -> Macro:
    """beamer's overlay is written first, but is numbered last."""
    last = len(macro.parameters) + 1
    body = re.sub(
        r"#([1-8])", lambda match: "" if int(match[1]) == last else f"#{int(match[1]) + 1}", spell(macro.body)
    )
    return template(body, OVERLAY, *macro.parameters)


def read_def(stream: Stream) -> tuple[str, Macro]:
    r"""What follows `\def`: a name, a pattern such as `(#1,#2)`, and a body."""
    name, pattern = stream.name(), list[list[str]]([[]])
    stream.skip_spaces()
    while stream.peek() not in ("", "{", "}", r"\par"):
        text = stream.pop().text
        if text == "#" and stream.peek().isdigit():
            stream.pop()
            pattern.append([])
        elif text != " ":
            pattern[-1].append(text)
    parameters = tuple(Parameter(closing=tuple(closing)) for closing in pattern[1:])
    return name, Macro(parameters, tuple(stream.argument()), tuple(pattern[0]))


def _def(stream: Stream, macros: Macros, everywhere: bool = False) -> None:
    macros.define(*read_def(stream), everywhere)


def _let(stream: Stream, macros: Macros) -> None:
    name = stream.name()
    stream.take("=")
    value = stream.argument()
    if spell(value) in (r"\relax", r"\undefined", r"\@undefined"):
        macros.table.pop(name, None)
    elif name.startswith(r"\if") and spell(value) in (r"\iftrue", r"\iffalse"):
        macros.switches[name] = spell(value) == r"\iftrue"
    else:
        macros.define(name, macros.meaning(value))


def _operator(stream: Stream, macros: Macros) -> None:
    stream.take("*")
    name, body = stream.name(), stream.name()
    is_word = re.fullmatch(r"([A-Za-z -]|\\[,;! ])+", body)
    macros.define(name, template(rf"\operatorname{{{body}}}" if is_word else body))


def _delimiters(stream: Stream, macros: Macros, inner: bool = False, outer: bool = False) -> None:
    """mathtools' paired delimiters, whose star and size change only the look."""
    name = stream.name()
    parameters = _counted(stream) if inner else (Parameter(),)
    before = stream.name() if outer else ""
    opening, closing = stream.name(), stream.name()
    after = stream.name() if outer else ""
    body = re.sub(r"#([1-7])", lambda match: f"#{int(match[1]) + 2}", stream.name() if inner else "#1")
    text = rf"{before}\left{opening or '.'} {body} \right{closing or '.'}{after}".replace(r"\delimsize", "")
    macros.define(name, template(text, STAR, OPTIONAL, *parameters))


def _environment(stream: Stream, macros: Macros, signature: _Signature = _counted, collects: bool = False) -> None:
    stream.take("*")
    name, parameters, opening = stream.name(), signature(stream), stream.argument()
    is_hidden = spell(opening) in (r"\comment", r"\expandafter\comment") or (collects and not spell(opening))
    (macros.hidden.add if is_hidden else macros.hidden.discard)(name)
    if collects:
        cut = next((index for index, token in enumerate(opening) if token.text == r"\BODY"), len(opening))
        opening, closing = opening[:cut], opening[cut + 1 :]
    else:
        closing = stream.argument()
    opens_display = re.search(r"\$|\\\[|\\begin\{(" + "|".join(DISPLAYS) + ")", spell(opening) + spell(closing))
    holds_maths = opens_display and not re.search(r"\$.*\$", spell(opening) + spell(closing))
    if name.rstrip("*") not in DISPLAYS and (holds_maths or not environment_noun(name)):
        macros.define(rf"\begin{{{name}}}", Macro(parameters, _spelt_out(opening)))
        macros.define(rf"\end{{{name}}}", Macro((), _spelt_out(closing)))


def _spelt_out(body: list[Token]) -> tuple[Token, ...]:
    r"""`\align` and `\endalign`, as `\begin{align}` and `\end{align}`."""
    tokens: list[Token] = []
    for token in body:
        side, name = ("end", token.text[4:]) if token.text.startswith(r"\end") else ("begin", token.text[1:])
        tokens += lex(rf"\{side}{{{name}}}", Place()) if name in DISPLAYS else [token]
    return tuple(tokens)


def _theorem(stream: Stream, macros: Macros) -> None:
    is_starred = stream.take("*")
    options = spell(stream.optional())
    name, shares = stream.name(), spell(stream.optional())
    macros.theorems[name] = stream.name()
    within = spell(stream.optional()) or _option("number within", options)
    macros.counting[name] = Counting(shares or _option("use counter from", options), within, not is_starred)


def _keyed_theorem(stream: Stream, macros: Macros) -> None:
    options, name = spell(stream.optional()), stream.name()
    options += "," + spell(stream.optional())
    macros.theorems[name] = _option("name|title|heading", options) or name
    shares, within = _option("sibling|numberlike|sharenumber", options), _option("parent|within", options)
    macros.counting[name] = Counting(shares, within, _option("numbered", options) != "no")


def _option(keys: str, options: str) -> str:
    found = re.search(rf"(?:{keys})\s*=\s*\{{?([^,}}]+)", options)
    return found[1].strip() if found else ""


def _number_within(stream: Stream, macros: Macros, is_undone: bool = False) -> None:
    stream.take("*")
    stream.optional()
    name, within = stream.name(), stream.name()
    macros.counting[name] = Counting(within="" if is_undone else within)


def _switch(stream: Stream, macros: Macros) -> None:
    name = stream.name()
    macros.switches[name] = False
    for state in ("true", "false"):
        macros.define(f"\\{name[3:]}{state}", template(rf"\let{name}\if{state}"), everywhere=True)


_FAMILIES: dict[str, Callable[[Stream, Macros], None]] = {
    "newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd": _command,
    "providecommand": partial(_command, overwrite=False),
    "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand NewExpandableDocumentCommand": partial(
        _command, signature=_lettered
    ),
    "ProvideDocumentCommand": partial(_command, signature=_lettered, overwrite=False),
    "def": _def,
    "gdef": partial(_def, everywhere=True),
    "let LetLtxMacro NewCommandCopy RenewCommandCopy": _let,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": _delimiters,
    "DeclarePairedDelimiterX": partial(_delimiters, inner=True),
    "DeclarePairedDelimiterXPP": partial(_delimiters, inner=True, outer=True),
    "newenvironment renewenvironment": _environment,
    "NewDocumentEnvironment RenewDocumentEnvironment": partial(_environment, signature=_lettered),
    "NewEnviron RenewEnviron": partial(_environment, collects=True),
    "newtheorem spnewtheorem newmdtheoremenv newtcbtheorem newshadetheorem": _theorem,
    "declaretheorem": _keyed_theorem,
    "numberwithin counterwithin": _number_within,
    "counterwithout": partial(_number_within, is_undone=True),
    "newif": _switch,
    "excludecomment excludeversion": lambda stream, macros: macros.hidden.add(stream.name()),
    "includecomment includeversion": lambda stream, macros: macros.hidden.discard(stream.name()),
    "require": lambda stream, macros: macros.packages.add(stream.name()),
}
DEFINERS = {name: definer for names, definer in _FAMILIES.items() for name in commands(names)}

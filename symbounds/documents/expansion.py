r"""Expands an author's macros and includes, before anything looks for mathematics. Nothing is executed.

>>> expander = Expander(Macros())
>>> spell(expander.expand(lex(r"\def\sq#1{{#1}^2}\sq{a+b}", Place())))
'{a+b}^2'
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

from symbounds.documents.conditionals import (
    CHOICES,
    PRIMITIVES,
    both_branches,
    case_number,
    is_conditional,
    take_branch,
)
from symbounds.documents.definitions import DEFINERS, read_def
from symbounds.documents.macros import ANY, MAX_EXPANSION_TOKENS, OPTIONAL, OVERLAY, STAR, Macros, commands, template
from symbounds.documents.notation import rewriting
from symbounds.documents.overlays import OVERLAYS
from symbounds.documents.stream import STEERING, Stream, braced, lex, spell
from symbounds.documents.vocabulary import DISPLAYS
from symbounds.errors import LimitError
from symbounds.syntax.tokens import Place, Token

MAX_CALLS = 10_000  # of macros, within one use
MAX_DOCUMENT_TOKENS = 5_000_000
MAX_NESTING = 50  # of includes, and of definitions that are expanded at once

# Given the command and the name of a file, its tokens: none if it is not to be read.
Include = Callable[[Token, str], list[Token]]
END_OF_FILE = "% end of file"

PACKAGES = commands("usepackage RequirePackage documentclass LoadClass")
_INPUTS = commands("input include subfile subfileinclude InputIfFileExists")
IMPORTS = commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
_PICTURES = re.compile(r"(tikzpicture|tikzcd|pgfpicture|pspicture|picture|circuitikz|forest|asy|thebibliography)\*?")
_ARITY = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac nicefrac binom dbinom tbinom stackrel overset underset"), 2),
    **dict.fromkeys(commands("sqrt hat widehat bar overline tilde widetilde vec dot ddot check underline"), 1),
    **dict.fromkeys(commands("mathbf boldsymbol bm pmb mathrm mathcal mathbb mathsf mathit") | {"^", "_"}, 1),
}
_MAX_NUMERATOR_TOKENS = 200
_LOOKS = {
    **dict.fromkeys(commands("relax xspace protect global long makeatletter makeatother NoValue fi"), template("")),
    **dict.fromkeys(commands("ignorespaces unskip leavevmode allowbreak displaybreak"), template("")),
    **dict.fromkeys(commands("hspace vspace"), template(" ", STAR, ANY)),
    **dict.fromkeys(commands("phantom hphantom vphantom index"), template("", ANY)),
    r"\color": template("", OVERLAY, OPTIONAL, ANY),
    r"\textcolor": template("{#4}", OVERLAY, OPTIONAL, ANY, ANY),
    r"\mathchoice": template("{#1}", ANY, ANY, ANY, ANY),
    r"\texorpdfstring": template("#1", ANY, ANY),
    r"\AtBeginDocument": template("#1", ANY),
    r"\csdef": template(r"\expandafter\def\csname#1\endcsname", ANY),
}


class Expander:
    """`troubles` collects what could not be expanded; the rest still is."""

    def __init__(self, macros: Macros, include: Include = lambda command, name: []) -> None:
        self.macros, self._include = macros, include
        self.troubles: list[tuple[Place, str, str]] = []
        self.open_files: list[str] = []
        self._stream, self._output = Stream(), list[Token]()
        self._documents: list[str] = []  # the files in which each open `document` began
        self._nesting = self._spent = 0
        self._floor = self._calls = self._grown = 0  # of the use being expanded, whose tokens lie above the floor

    def expand(self, tokens: Sequence[Token]) -> list[Token]:
        outer = self._stream, self._output, self._floor
        self._stream, self._output, self._floor = Stream(tokens), [], len(tokens)
        stream, output = self._stream, self._output
        try:
            for token in stream.drained():
                if len(token.text) == 1 and token.text not in "{}^_":
                    output.append(token)
                elif self._nesting:
                    self._step(token)
                else:
                    self._guarded_step(token)
        finally:
            self._stream, self._output, self._floor = outer
        return output

    def _guarded_step(self, token: Token) -> None:
        if len(self._stream) < self._floor:
            self._floor, self._calls, self._grown = len(self._stream), 0, 0
        try:
            self._step(token)
        except LimitError as error:
            if self._spent > MAX_DOCUMENT_TOKENS:
                raise
            name = token.macro or token.text
            self.troubles.append((token.place, "limit", f"{name} is not expanded: {error}"))
            self.macros.table.pop(name, None)
            self._stream.drop_to(self._floor)
            self._output.append(Token(name, token.place))

    def _step(self, token: Token) -> None:
        text, stream, macros = token.text, self._stream, self.macros
        if text in DEFINERS:
            DEFINERS[text](stream, macros)
        elif text in macros.table and macros.table[text].final:
            meaning = macros.table[text].apply(token, stream)
            if len(meaning) != 1 or meaning[0].text in macros.table or not self._rewrite(meaning[0]):
                self._output += meaning
        elif self._expand_once(token):
            pass
        elif text in (r"\edef", r"\xdef"):
            name, macro = read_def(stream)
            macros.define(name, replace(macro, body=tuple(self._at_once(macro.body))), everywhere=True)
        elif text in (r"\begin", r"\end"):
            self._environment(token)
        elif text in _INPUTS or text in IMPORTS or text in PACKAGES:
            self._read_files(token)
        elif text == r"\endinput":
            self._end_file()
        elif text == END_OF_FILE:
            del self.open_files[-1:]
        elif text.startswith(STEERING):
            argument = self._at_once(lex(text.removeprefix(STEERING), token.place))
            self._output.append(token._replace(text=STEERING + spell(argument)))
        elif not self._rewrite(token):
            self._keep(token)

    def _end_file(self) -> None:
        while self._stream.peek() not in ("", END_OF_FILE):
            self._stream.pop()

    def _rewrite(self, token: Token) -> bool:
        """Replace the notation of a package by plain LaTeX."""
        rewrite = OVERLAYS.get(token.text) or rewriting(token.text, self.macros.packages)
        plain = rewrite(token, self._stream) if rewrite else None
        if plain is not None:
            self._push(plain)
        return plain is not None

    def _keep(self, token: Token) -> None:
        if token.text in ("{", r"\begingroup"):
            self.macros.open_group()
        elif token.text in ("}", r"\endgroup"):
            self.macros.close_group()
        elif token.text in _ARITY:
            self._brace_arguments(_ARITY[token.text])
        if token.text not in (r"\begingroup", r"\endgroup"):
            self._output.append(token)

    def _expand_once(self, token: Token) -> bool:
        """Replace the token by what it stands for, if it stands for anything."""
        text, stream, macros = token.text, self._stream, self.macros
        if macro := _LOOKS.get(text) or macros.table.get(text):
            self._push(macro.apply(token, stream))
        elif text in CHOICES:
            self._push(CHOICES[text](stream, macros))
        elif text == r"\unless":
            stream.skip_spaces()
            self._branch(stream.pop(), negated=True)
        elif text.startswith(r"\if") and is_conditional(text, stream, macros):
            self._branch(token)
        elif text in (r"\else", r"\or"):
            self._skip(token, (r"\fi",))
        elif text == r"\csname":
            name = spell(self._at_once(stream.until((r"\endcsname",), 200) or []))
            self._push([token._replace(text="\\" + name)])
        elif text == r"\expandafter":
            self._expand_after()
        elif text == r"\noexpand":
            self._output.append(stream.pop())
        elif text == r"\foreach":
            self._loop(token)
        else:
            return False
        return True

    def _push(self, tokens: Sequence[Token]) -> None:
        self._floor = min(self._floor, len(self._stream))
        self._calls, self._grown = self._calls + 1, self._grown + len(tokens)
        self._spend(len(tokens) + 1)
        if self._calls > MAX_CALLS or self._grown > MAX_EXPANSION_TOKENS:
            raise LimitError(
                f"it calls itself, or passes the limit of {MAX_CALLS:,} calls or {MAX_EXPANSION_TOKENS:,} tokens"
            )
        self._stream.push(tokens)

    def _spend(self, count: int) -> None:
        self._spent += count
        if self._spent > MAX_DOCUMENT_TOKENS:
            raise LimitError(f"macros and includes expand to more than the limit of {MAX_DOCUMENT_TOKENS:,} tokens")

    def _at_once(self, tokens: Sequence[Token]) -> list[Token]:
        if self._nesting >= MAX_NESTING:
            raise LimitError(f"it nests deeper than the limit of {MAX_NESTING}")
        self._nesting += 1
        try:
            return self.expand(tokens)
        finally:
            self._nesting -= 1

    def _branch(self, token: Token, negated: bool = False) -> None:
        """Go on to the branch of a conditional that is printed."""
        text, stream, macros = token.text, self._stream, self.macros
        if text == r"\ifcase":
            for _ in range(case_number(stream, macros)):
                if self._skip(token, (r"\or", r"\else", r"\fi")) != r"\or":
                    break
        elif text not in macros.switches and text not in PRIMITIVES:
            self._spend(both_branches(stream, macros) // 10)
        elif (macros.switches[text] if text in macros.switches else PRIMITIVES[text](stream, macros)) == negated:
            self._skip(token, (r"\else", r"\fi"))

    def _skip(self, token: Token, endings: tuple[str, ...]) -> str:
        skipped, ending = take_branch(self._stream, self.macros, endings)
        self._stream.push([each for each in reversed(skipped) if each.text == END_OF_FILE])
        if not ending:
            self.troubles.append((token.place, "unclosed", rf"{token.text} has no \fi, so the rest is not read"))
        return ending

    def _expand_after(self) -> None:
        held = []
        while True:
            self._stream.skip_spaces()
            held.append(self._stream.pop())
            if not self._stream.take(r"\expandafter"):
                break
        self._stream.skip_spaces()
        if not self._expand_once(following := self._stream.pop()):
            held.append(following)
        self._stream.push([token for token in held if token.text])

    def _loop(self, token: Token) -> None:
        r"""`\foreach \x in {A,...,Z} {body}`, with which authors define a whole alphabet."""
        variable = spell(self._stream.until(("i", "n"), 20))
        listed, body = self._stream.name().replace(" ", ""), self._stream.argument()
        if span := re.fullmatch(r"([A-Za-z]),\.\.\.,([A-Za-z])", listed):
            listed = ",".join(map(chr, range(ord(span[1]), ord(span[2]) + 1)))
        for item in reversed(listed.split(",")):
            value = lex(item, token.place)
            self._push([new for old in body for new in (value if old.text == variable else [old])])

    def _brace_arguments(self, count: int) -> None:
        r"""In `\frac\a\b` each macro is one argument, however long its body."""
        stream, tokens = self._stream, list[Token]()
        for remaining in reversed(range(count)):
            stream.skip_spaces()
            macro = self.macros.table.get(stream.peek())
            if macro and not macro.parameters and len(macro.body) > 1 and macro.body[-1].text not in _ARITY:
                use = stream.pop()
                tokens += braced([use], use)
            elif remaining and stream.peek() == "{":
                tokens += stream.group(_MAX_NUMERATOR_TOKENS)
            elif remaining and stream:
                tokens.append(stream.pop())
        stream.push(tokens)

    def _environment(self, token: Token) -> None:
        inside = self._stream.argument()
        name = spell(self._at_once(inside))
        if token.text == r"\begin" and name.rstrip("*") not in DISPLAYS:
            self._stream.overlay()
        if token.text == r"\begin" and name in self.macros.hidden:
            self._skip_environment(token, name)
        elif macro := self.macros.table.get(f"{token.text}{{{name}}}"):
            self._push(macro.apply(token._replace(text=f"{token.text}{{{name}}}"), self._stream))
        elif token.text == r"\begin" and _PICTURES.fullmatch(name):
            self._skip_environment(token, name)
        else:
            if name == "document":
                self._document(token)
            elif name.rstrip("*") not in DISPLAYS:
                (self.macros.open_group if token.text == r"\begin" else self.macros.close_group)()
            self._output += [token, *braced(inside, token)]

    def _document(self, token: Token) -> None:
        """Nothing after its end is printed. The end of an included document ends only its own file."""
        if token.text == r"\begin":
            self._documents.append(token.place.file)
        elif self._documents and self._documents.pop() != token.place.file and not self._documents:
            self._stream.drop_to(0)
        else:
            self._end_file()

    def _skip_environment(self, token: Token, name: str) -> None:
        while self._stream:
            following = self._stream.pop()
            if following.text == r"\end":
                closed = self._stream.name()
                closer = self.macros.table.get(rf"\end{{{closed}}}")
            else:
                closed, closer = "", self.macros.table.get(following.text)
            if closed == name or (closer and rf"\end{{{name}}}" in spell(closer.body)):
                return
        self.troubles.append((token.place, "unclosed", f"{name} is never closed, so the rest is not read"))

    def _read_files(self, token: Token) -> None:
        stream = self._stream
        stream.take("*")
        options = spell(stream.optional())
        folder = spell(self._at_once(stream.argument())) if token.text in IMPORTS else ""
        written = stream.argument() if stream.peek() == "{" else self._word()
        name = spell(self._at_once(written)).strip('"')
        names = name.split(",") if token.text in PACKAGES else [str(PurePath(folder, name))]
        if token.text in PACKAGES:
            self.macros.packages.update(map(str.strip, names))
        for each in reversed([options] if name == "subfiles" and options else names):
            if tokens := self._include(token, each.strip()):
                self._spend(len(tokens) + 100)
                self.open_files.append(tokens[0].place.file)
                stream.push_source([*tokens, Token(END_OF_FILE, token.place)])
                self._floor = len(stream)

    def _word(self) -> list[Token]:
        r"""The name in `\input name`."""
        tokens = []
        while self._stream.peek() not in ("", " ", "}", r"\par", r"\relax", END_OF_FILE):
            tokens.append(self._stream.pop())
        return tokens


def expanded(text: str, macros: Macros, place: Place) -> str:
    """Some LaTeX, with a note's macros put in. It includes no file, and its definitions are not kept."""
    return spell(Expander(macros.copy()).expand(lex(text, place)))

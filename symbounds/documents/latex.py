r"""Finds the prose, formulas and structure in LaTeX whose macros are expanded.

>>> from symbounds.documents.stream import lex
>>> outline = Outline()
>>> read_latex(lex(r"Let $x > 0$. \[ x \le e^x \]", Place()), outline, {})
>>> [(spell(block.tokens), block.display) for block in outline.blocks if hasattr(block, "tokens")]
[('x > 0', False), ('x \\le e^x', True)]
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from symbounds.documents.macros import commands
from symbounds.documents.outline import Outline, statement
from symbounds.documents.stream import PARAGRAPH, STEERING, Stream, spell
from symbounds.documents.vocabulary import DISPLAYS, declared_noun, environment_noun
from symbounds.syntax.tokens import Place, Token

_LEVELS = {r"\part": 1, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4, r"\paragraph": 5}
_REFERENCES = commands("ref eqref cref Cref autoref vref prettyref nameref")
_CITATIONS = commands("cite citep citet citealp parencite textcite autocite")
_EMPHASIS = commands("textbf textit emph textsc underline")
_EMPHASIS_SWITCHES = commands("bf it em sc bfseries itshape scshape")
_TEXT_IN_MATHS = commands(
    "text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox fbox tag intertext shortintertext"
    " boxed footnote marginnote marginpar sidenote"
)
_NOT_PROSE = {
    **dict.fromkeys(commands("includegraphics bibliography bibliographystyle pagestyle thispagestyle pageref"), 1),
    **dict.fromkeys(commands("setlength addtolength setcounter addtocounter markboth"), 2),
    **dict.fromkeys(commands("addcontentsline definecolor"), 3),
}
_SIGNS = {"~": " ", "&": " ", "{": "", "}": "", r"\ ": " ", r"\,": " ", r"\\": " ", r"\ldots": "...", r"\dots": "..."}
_SIGNS |= {"\\" + sign: sign for sign in "%&_#${}"}
_EXAM_ITEMS = {r"\question": "questions", r"\part": "parts", r"\subpart": "subparts", r"\choice": "choices"}
_ENDS_ANY_FORMULA = commands("section subsection subsubsection chapter item [")


def read_latex(tokens: Sequence[Token], outline: Outline, theorems: Mapping[str, str]) -> None:
    """Add the blocks of the document's body, or of all the tokens if they are only a part of a document."""
    _Reader(Stream(_body(tokens)), outline, theorems).read()


def without_ensuremath(tokens: Sequence[Token]) -> list[Token]:
    stream, result = Stream(tokens), []
    while stream:
        token = stream.pop()
        if token.text == r"\ensuremath":
            stream.push(stream.group()[1:-1])
        else:
            result.append(token)
    return result


def _body(tokens: Sequence[Token]) -> Sequence[Token]:
    """Of a preamble, only the steering counts."""
    for index, token in enumerate(tokens):
        if token.text == r"\begin" and spell(tokens[index + 1 : index + 11]) == "{document}":
            return [*(each for each in tokens[:index] if each.text.startswith(STEERING)), *tokens[index:]]
    return tokens


def _title(tokens: Sequence[Token] | None) -> str:
    """Plain words, in which formulas and references stay as LaTeX."""
    stream, words = Stream(tokens or ()), []
    while stream:
        token = stream.pop()
        if token.text in _REFERENCES:
            words.append(rf"\ref{{{stream.name()}}}")
        elif token.text == "$":
            words.append(f"${spell(stream.until(('$',)))}$")
        elif token.text == r"\label":
            stream.argument()
        else:
            words.append(_as_prose(token.text))
    return " ".join("".join(words).split())


def _as_prose(text: str) -> str:
    return _SIGNS.get(text, text if len(text) == 1 else "")


class _Reader:
    def __init__(self, stream: Stream, outline: Outline, theorems: Mapping[str, str]) -> None:
        self.stream, self.outline, self.theorems = stream, outline, theorems
        self.environments: list[str] = []

    def read(self) -> None:
        while self.stream:
            token = self.stream.pop()
            if token.text == "$":
                display = self.stream.peek() == "$" and self.stream.take("$")
                self._formula(token, "$$" if display else "$", display)
            elif token.text == "{" and self.stream.peek() in _EMPHASIS_SWITCHES:
                self.stream.push([token])
                self._emphasis(token)
            elif len(token.text) > 1:
                self._command(token)
            elif words := _as_prose(token.text):
                self.outline.words(words, token.place)

    def _command(self, token: Token) -> None:
        text, place, stream, outline = token.text, token.place, self.stream, self.outline
        if text in (r"\[", r"\("):
            self._formula(token, r"\]" if text == r"\[" else r"\)", display=text == r"\[")
        elif text == r"\ensuremath":
            outline.formula(without_ensuremath(stream.argument()), place, display=False)
        elif text == r"\begin":
            self._begin(token, stream.name())
        elif text == r"\end":
            self._end(stream.name(), place)
        elif text == PARAGRAPH:
            outline.pause(place)
        elif text == r"\item" or _EXAM_ITEMS.get(text) in self.environments:
            self._item(token)
        elif text in _LEVELS:
            stream.take("*")
            stream.optional()
            outline.heading(_LEVELS[text], _title(stream.argument()), place)
        elif text in _EMPHASIS:
            self._emphasis(token)
        elif text == r"\label":
            outline.label(stream.name())
        elif text in (r"\qed", r"\endproof"):
            outline.end_proof(place)
        elif text == r"\proof":
            outline.run_in("Proof", place)
        elif text.startswith(STEERING):
            outline.steer(text.removeprefix(STEERING), place)
        elif words := self._words(text):
            outline.words(words, place)

    def _words(self, command: str) -> str:
        stream = self.stream
        if command in _REFERENCES:
            stream.take("*")
            return " ".join(rf"\ref{{{label.strip()}}}" for label in stream.name().split(","))
        if command in _CITATIONS or command in _NOT_PROSE:
            stream.take("*")
            while stream.optional() is not None:
                pass
            names = [stream.name() for _ in range(_NOT_PROSE.get(command, 1))]
            return f"[{names[0]}]" if command in _CITATIONS else ""
        return _as_prose(command)

    def _item(self, token: Token) -> None:
        """A label that says something, such as "Case $x > 0$", is also the item's first words."""
        optional = self.stream.optional() or []
        label = _title(optional) if token.text == r"\item" else ""  # an exam gives the points there
        self.outline.item(len(self.environments), label, token.place)
        if re.search(r"\$|[^\W\d]{4}", label) or any(each.text == r"\(" for each in optional):
            self.stream.push([*optional, token._replace(text=" ")])

    def _emphasis(self, token: Token) -> None:
        group = self.stream.group(200) if self.outline.at_paragraph_start else []
        if group and self.outline.run_in(_title(group), token.place):
            return
        self.stream.push(group)
        if token.text == "{":
            self.stream.pop()

    def _begin(self, token: Token, name: str) -> None:
        stream = self.stream
        if name.rstrip("*") in DISPLAYS or name == "math":
            if name == "empheq":
                stream.optional()
                stream.argument()
            self._formula(token, rf"\end{{{name}}}", name != "math", "" if name == "math" else name)
            return
        self.outline.pause(token.place, item=True)
        self.environments.append(name)
        title, shown = stream.optional(), name
        if name.startswith("restatable"):
            shown = stream.name()
            stream.argument()
        if self._is_statement(shown):
            if title is None and stream.peek() == "{":
                title = stream.group(200)
            self.outline.begin(name, statement(self._noun(shown), _title(title), token.place))
            self._label_in_title(title or [])
        else:
            while stream.group(200):
                pass

    def _label_in_title(self, title: Sequence[Token]) -> None:
        labels = Stream(title)
        if labels.until((r"\label",)) is not None:
            self.outline.label(labels.name())

    def _noun(self, name: str) -> str:
        return declared_noun(self.theorems[name], name) if name in self.theorems else environment_noun(name)

    def _is_statement(self, name: str) -> bool:
        return name in self.theorems or bool(environment_noun(name))

    def _end(self, name: str, place: Place) -> None:
        if name in self.environments:
            while self.environments.pop() != name:
                pass
        self.outline.end(name or "?", place)
        self.outline.pause(place)
        self.outline.end_items(len(self.environments) + 1, place)

    def _formula(self, opening: Token, closing: str, display: bool, environment: str = "") -> None:
        tokens, closed = self._maths(closing)
        if closed:
            self.outline.formula(without_ensuremath(tokens), opening.place, display, environment)
        else:
            self.outline.troubles.append((opening.place, "unclosed", f"this formula is not read: {closing} is missing"))

    def _maths(self, closing: str) -> tuple[list[Token], bool]:
        """The tokens up to the closing mark, or up to what shows that the mark is missing."""
        stream, tokens, depth = self.stream, list[Token](), 0
        while stream:
            token = stream.pop()
            text = token.text
            if (text == "$" and closing == "$$" and stream.take("$")) or text == closing:
                return tokens, True
            if text in (r"\begin", r"\end"):
                group = stream.group(50)
                if text + spell(group) == closing:
                    return tokens, True
                depth += 1 if text == r"\begin" else -1
                if (
                    depth < 0
                    or self._is_statement(spell(group[1:-1]))
                    or (text + spell(group) == closing.replace("end", "begin"))
                ):
                    stream.push([token, *group])
                    break
                tokens += [token, *group]
            elif text in _ENDS_ANY_FORMULA or (text == PARAGRAPH and not depth and not closing.startswith(r"\end")):
                stream.push([token])
                break
            else:
                tokens.append(token)
                if text in _TEXT_IN_MATHS:
                    tokens += [stream.pop()] if stream.peek() in ("*", " ") else []
                    tokens += stream.group()
        return tokens, False

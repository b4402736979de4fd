r"""Finds the prose, formulas and structure in LaTeX whose macros are expanded.

>>> from symbounds.documents.stream import lex
>>> outline = Outline()
>>> read_latex(lex(r"Let $x > 0$. \[ x \le e^x \]", Place()), outline, {})
>>> [(spell(block.tokens), block.display) for block in outline.blocks if hasattr(block, "tokens")]
[('x > 0', False), ('x \\le e^x', True)]
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from symbounds.documents.appearance import Appearance
from symbounds.documents.blocks import Reference
from symbounds.documents.lettering import REFERENCES, letter, plain_title
from symbounds.documents.macros import commands
from symbounds.documents.outline import Outline, statement
from symbounds.documents.rows import rows
from symbounds.documents.stream import PARAGRAPH, STEERING, Stream, lex, spell
from symbounds.documents.vocabulary import DISPLAYS, declared_noun, environment_noun
from symbounds.syntax.tokens import Place, Token

_LEVELS = {r"\part": 1, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4, r"\paragraph": 5}
_CITATIONS = commands("cite citep citet citealp parencite textcite autocite")
_EMPHASIS = commands("textbf textit emph textsc underline")
_EMPHASIS_SWITCHES = commands("bf it em sc bfseries itshape scshape")
_TEXT_IN_MATHS = commands(
    "text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox fbox tag intertext shortintertext"
    " boxed footnote marginnote marginpar sidenote"
)
_NOT_PROSE = {
    **dict.fromkeys(commands("includegraphics bibliography bibliographystyle pagestyle thispagestyle pageref"), 1),
    **dict.fromkeys(commands("lstset lstinputlisting hypersetup tcbset captionsetup newcounter cline"), 1),
    **dict.fromkeys(commands("scalebox raisebox parbox hypertarget hyperlink"), 1),
    **dict.fromkeys(commands("setlength addtolength markboth lstdefinestyle inputminted mintinline"), 2),
    **dict.fromkeys(commands("rule resizebox multicolumn multirow fontsize"), 2),
    **dict.fromkeys(commands("addcontentsline definecolor"), 3),
}
_SIGNS = {"~": " ", "&": " ", "{": "", "}": "", r"\ ": " ", r"\,": " ", r"\\": " ", r"\ldots": "...", r"\dots": "..."}
_SIGNS |= {"\\" + sign: sign for sign in "%&_#${}"}
_FLOATS = ("figure", "table", "wrapfigure", "marginfigure")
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
    """Of a preamble, only the steering, the title and the counters count."""
    for index, token in enumerate(tokens):
        if token.text == r"\begin" and spell(tokens[index + 1 : index + 11]) == "{document}":
            return [*_kept_of(Stream(tokens[:index])), *tokens[index:]]
    return tokens


def _kept_of(preamble: Stream) -> Iterator[Token]:
    while preamble:
        token = preamble.pop()
        if token.text.startswith(STEERING):
            yield token
        elif token.text == r"\setcounter":
            yield from (token, *preamble.group(50), *preamble.group(50))
        elif token.text == r"\title":
            preamble.optional()
            yield from (token, *preamble.group(500))


def _as_prose(text: str) -> str:
    return _SIGNS.get(text, text if len(text) == 1 else "")


class _Reader:
    def __init__(self, stream: Stream, outline: Outline, theorems: Mapping[str, str]) -> None:
        self.stream, self.outline, self.theorems = stream, outline, theorems
        self.appearance = Appearance(stream, outline)

    def read(self) -> None:
        for token in self.stream.drained():
            if token.text == "$":
                display = self.stream.peek() == "$" and self.stream.take("$")
                self._formula(token, "$$" if display else "$", display)
            elif token.text == "{" and self.stream.peek() in _EMPHASIS_SWITCHES:
                self.stream.push([token])
                self._emphasis(token)
            elif token.text == "{":
                self.appearance.open_group()
            elif token.text == "}":
                self.appearance.close_group()
            elif len(token.text) > 1:
                self._command(token)
            elif token.text.isalpha():
                self.outline.words(token.text + self.stream.plain_words(token.place.file), token.place)
            else:
                self.outline.words(_as_prose(token.text), token.place, letter(token.text))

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
        elif text == r"\item" or self.appearance.is_within(_EXAM_ITEMS.get(text)):
            self._item(token)
        elif text in _LEVELS:
            self._heading(token)
        elif text in _EMPHASIS:
            self._emphasis(token)
        elif text == r"\label":
            outline.label(stream.name(), place)
        elif text in (r"\qed", r"\endproof"):
            outline.end_proof(place)
        elif text == r"\proof":
            outline.run_in("Proof", place)
        elif text.startswith(STEERING):
            outline.steer(text.removeprefix(STEERING), place)
        elif text in REFERENCES:
            self._references(token)
        elif text in _CITATIONS or text in _NOT_PROSE:
            stream.take("*")
            while stream.optional() is not None:
                pass
            names = [stream.name() for _ in range(_NOT_PROSE.get(text, 1))]
            outline.words(f"[{names[0]}]" if text in _CITATIONS else "", place)
        else:
            self.appearance.follow(token)
            outline.words(_as_prose(text), place, letter(text))

    def _heading(self, token: Token) -> None:
        number = "" if self.stream.take("*") else self.appearance.section_number(token.text[1:])
        self.stream.optional()
        title = self.stream.argument()
        self.outline.heading(_LEVELS[token.text], plain_title(title), token.place, number)
        if labels := [label for row in rows(title) for label in row.labels]:
            self.outline.anchor(labels[0], token.place)

    def _references(self, token: Token) -> None:
        self.stream.take("*")
        for at, label in enumerate(self.stream.name().split(",")):
            if at:
                self.outline.words(" ", token.place, printed=", ")
            self.outline.reference(Reference.by(token.text, label.strip(), token.place))

    def _item(self, token: Token) -> None:
        """A label that says something, such as "Case $x > 0$", is also the item's first words."""
        optional = self.stream.optional() or []
        label = plain_title(optional) if token.text == r"\item" else ""  # an exam gives the points there
        is_words = re.search(r"\$|[^\W\d]{4}", label)
        mark = "" if is_words else self.appearance.item_mark(label)
        self.outline.item(self.appearance.depth, label, token.place, mark)
        if is_words:
            self.stream.push([*optional, token._replace(text=" ")])

    def _emphasis(self, token: Token) -> None:
        group = self.stream.group(200) if self.outline.at_paragraph_start else []
        if group and self.outline.run_in(plain_title(group), token.place):
            return
        self.stream.push(group)
        if token.text == "{":
            self.stream.pop()
            self.appearance.open_group()
        else:
            self.appearance.follow(token)

    def _begin(self, token: Token, name: str) -> None:
        stream = self.stream
        if name.rstrip("*") in DISPLAYS or name == "math":
            if name == "empheq":
                stream.optional()
                stream.argument()
            self._formula(token, rf"\end{{{name}}}", name != "math", "" if name == "math" else name)
            return
        self.outline.pause(token.place, item=True)
        title, shown = stream.optional(), name
        self.appearance.enter(name, spell(title))
        if name.startswith("restatable"):
            shown = stream.name()
            stream.argument()
        if self._is_statement(shown):
            if title is None and stream.peek() == "{":
                title = stream.group(200)
            begin = statement(self._noun(shown), plain_title(title), token.place)
            noun = plain_title(lex(self.theorems.get(shown, ""), token.place)) or begin.name.title()
            self.outline.begin(name, self.outline.captioned(begin, "" if shown.endswith("*") else shown, noun))
            self._label_in_title(title or [], token.place)
        else:
            if name.rstrip("*") in _FLOATS:
                self.outline.begin_float(name, token.place)
            while stream.group(200):
                pass

    def _label_in_title(self, title: Sequence[Token], place: Place) -> None:
        labels = Stream(title)
        if labels.until((r"\label",)) is not None:
            self.outline.label(labels.name(), place)

    def _noun(self, name: str) -> str:
        return declared_noun(self.theorems[name], name) if name in self.theorems else environment_noun(name)

    def _is_statement(self, name: str) -> bool:
        return name in self.theorems or bool(environment_noun(name))

    def _end(self, name: str, place: Place) -> None:
        self.appearance.leave(name)
        self.outline.end(name or "?", place)
        self.outline.pause(place)
        self.outline.end_items(self.appearance.depth + 1, place)

    def _formula(self, opening: Token, closing: str, display: bool, environment: str = "") -> None:
        tokens, closed = self._maths(closing)
        if closed:
            self.outline.formula(without_ensuremath(tokens), opening.place, display, environment)
        else:
            self.outline.unclosed_formula(opening.place, closing)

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
                begins_again = text + spell(group) == closing.replace("end", "begin")
                if depth < 0 or begins_again or self._is_statement(spell(group[1:-1])):
                    stream.push([token, *group])
                    break
                tokens += [token, *group]
            elif text in _ENDS_ANY_FORMULA or (text == PARAGRAPH and not depth and not closing.startswith(r"\end")):
                stream.push([token])
                break
            else:
                tokens.append(token)
                if text in _TEXT_IN_MATHS:
                    if stream.peek() in ("*", " "):
                        tokens.append(stream.pop())
                    tokens += stream.group()
        return tokens, False

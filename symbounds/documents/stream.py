r"""LaTeX source as a stream of tokens, from which arguments can be taken and to which they can be put back.

Comments and verbatim text are dropped, a blank line is `\par`, and a steering comment is one token.

>>> stream = Stream(lex("[a]{b % c\n}d", Place()))
>>> spell(stream.optional()), spell(stream.argument()), stream.peek()
('a', 'b', 'd')
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_letters

from symbounds.documents.sources import Lines
from symbounds.syntax.tokens import Place, Token, tokenize

MAX_FORMULA_TOKENS = 20_000
PARAGRAPH = r"\par"
STEERING = "% symbounds:"

_MAX_OPTIONAL_TOKENS = 500
_PLAIN = frozenset(ascii_letters + " ")
_OPENS_MATHS = ("$", r"\[", r"\(", r"\begin")
_OVERLAY = re.compile(r"<(?:[-+.,|() \d]|[a-z]+[:@])+>")
_LENGTH = re.compile(r"\[\s*-?[\d.]+\s*(?:pt|[cm]m|e[mx]|in|\\[a-z]+)\s*\]")
_NOT_PLAIN = re.compile(
    r"""(?P<verbatim>\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|pycode)\}
            .*?(?:\\end\{(?P=name)\}|\Z)
        | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?P<fence>[^\sA-Za-z{\[])[^\n]{0,500}?(?P=fence)
        | \\(?:url|href|lstinline(?:\[[^\]\n]{0,200}\])?)\{[^{}\n]*\}
        | (?m:^<<[^\n]{0,200}>>=[ ]*$).*?(?:\n@|\Z))
      | (?P<internal>\\(?=[A-Za-z@]{2})[A-Za-z]*+@[A-Za-z@]*)
      | (?P<escape>\\[^\n])
      | (?:%++[ \t]*symbounds:(?P<steering>[^\n]*)|%[^\n]*)(?:\n[ \t]*+(?!\n))?
      | (?P<blank>\n[ \t]*+\n\s*)""",
    re.DOTALL | re.VERBOSE,
)


def lex(text: str, start: Place) -> list[Token]:
    tokens: list[Token] = []
    lines, done = Lines(text, start), 0
    for match in _NOT_PLAIN.finditer(text):
        if match["escape"]:
            continue
        tokens += tokenize(text[done : match.start()], lines.place(done))
        place, done = lines.place(match.start()), match.end()
        if match["internal"]:
            tokens.append(Token(match[0], place))
        elif match["blank"]:
            tokens.append(Token(PARAGRAPH, place))
        elif match["steering"]:
            tokens.append(Token(STEERING + match["steering"], place))
    return tokens + tokenize(text[done:], lines.place(done))


def spell(tokens: Iterable[Token] | None) -> str:
    """The tokens as text, with a space wherever a command would run into a letter."""
    words: list[str] = []
    for token in tokens or ():
        if words and token.text.isalpha() and words[-1][0] == "\\" and words[-1][1:].isalpha():
            words.append(" ")
        words.append(token.text)
    return "".join(words).strip()


def holds_maths(tokens: Iterable[Token]) -> bool:
    return any(token.text in _OPENS_MATHS for token in tokens)


def braced(tokens: Sequence[Token], at: Token) -> list[Token]:
    return [at._replace(text="{"), *tokens, at._replace(text="}")]


class Stream:
    """Nothing here fails at the end of the stream: what is missing is empty."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self._stack: list[Token] = []
        self._unclosed: set[Token] = set()
        self.push_source(tokens)

    def __len__(self) -> int:
        return len(self._stack)

    def drained(self) -> Iterator[Token]:
        """Pop every token in turn, those that are pushed meanwhile too."""
        while self._stack:
            yield self._stack.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self._stack += reversed(tokens)

    def push_source(self, tokens: Sequence[Token]) -> None:
        """Push text whose braces may not match: one that is never closed will not swallow the rest."""
        opened: list[Token] = []
        for token in tokens:
            if token.text == "{":
                opened.append(token)
            elif token.text == "}" and opened:
                opened.pop()
        self._unclosed.update(opened)
        self.push(tokens)

    def pop(self) -> Token:
        return self._stack.pop() if self._stack else Token("", Place())

    def drop_to(self, length: int) -> None:
        del self._stack[length:]

    def peek(self) -> str:
        return self._stack[-1].text if self._stack else ""

    def ahead(self, count: int) -> str:
        """The text of the next tokens."""
        return "".join(token.text for token in islice(reversed(self._stack), count))

    def plain_words(self, file: str) -> str:
        """Consume the letters and spaces that come next in this file."""
        taken = []
        for text, place, _ in reversed(self._stack):
            if text not in _PLAIN or place.file != file:
                break
            taken.append(text)
        self.drop_to(len(self) - len(taken))
        return "".join(taken)

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self._stack.pop()

    def take(self, text: str) -> bool:
        """Consume the next token that is not a space, if it is `text`."""
        index = len(self._stack) - 1
        while index >= 0 and self._stack[index].text == " ":
            index -= 1
        if index < 0 or self._stack[index].text != text:
            return False
        self.drop_to(index)
        return True

    def argument(self) -> list[Token]:
        """The inside of a group, or else one token."""
        self.skip_spaces()
        if self.peek() in ("", "}", "$", PARAGRAPH) or self._stack[-1] in self._unclosed:
            return []
        first = self._stack.pop()
        if first.text != "{":
            return [first]
        inside, depth = [], 1
        while self._stack:
            token = self._stack.pop()
            depth += (token.text == "{") - (token.text == "}")
            if not depth:
                break
            inside.append(token)
        return inside

    def group(self, limit: int = MAX_FORMULA_TOKENS) -> list[Token]:
        """The group that opens here, with its braces. If it does not close within the limit, nothing is consumed."""
        depth = 0
        for count, token in enumerate(islice(reversed(self._stack), limit), 1):
            depth += (token.text == "{") - (token.text == "}")
            if depth <= 0:
                return [self._stack.pop() for _ in range(count)] if count > 1 else []
            if token in self._unclosed:
                break
        return []

    def name(self) -> str:
        return spell(self.argument())

    def optional(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        self.skip_spaces()
        if self.peek() != opening:
            return None
        first = self._stack.pop()
        inside = self.until((closing,), _MAX_OPTIONAL_TOKENS)
        if inside is None:
            self._stack.append(first)
        return inside

    def balanced(self, opening: str, closing: str) -> list[Token] | None:
        """Like an optional argument, but it may hold pairs of its own brackets."""
        inside = self.optional(opening, closing)
        while inside and sum((token.text == opening) - (token.text == closing) for token in inside) > 0:
            if (rest := self.until((closing,), _MAX_OPTIONAL_TOKENS - len(inside))) is None:
                break
            inside += [inside[-1]._replace(text=closing), *rest]
        return inside

    def overlay(self) -> list[Token] | None:
        """beamer's `<2->`, which names the slides that show something."""
        return self.optional("<", ">") if self.peek() == "<" and _OVERLAY.match(self.ahead(40)) else None

    def length(self) -> list[Token] | None:
        """The `[2mm]` that may follow the end of a row."""
        return self.optional() if self.peek() == "[" and _LENGTH.match(self.ahead(20)) else None

    def until(self, ending: tuple[str, ...], limit: int = MAX_FORMULA_TOKENS) -> list[Token] | None:
        """What stands before `ending`, outside braces and in this paragraph. If there is none, nothing is consumed."""
        taken: list[Token] = []
        depth = 0
        while self._stack and depth >= 0 and len(taken) < limit and (depth or self.peek() != PARAGRAPH):
            taken.append(self._stack.pop())
            text = taken[-1].text
            depth += (text == "{") - (text == "}")
            if not depth and text == ending[-1] and tuple(token.text for token in taken[-len(ending) :]) == ending:
                return taken[: -len(ending)]
        self.push(taken)
        return None

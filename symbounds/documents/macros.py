r"""What an author has defined, and what one use of a macro stands for.

>>> half = Macro((Parameter(),), tuple(lex(r"\frac{#1}{2}", Place())))
>>> spell(half.apply(Token(r"\half", Place()), Stream(lex("{x+y}", Place()))))
'\\frac{x+y}{2}'
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from symbounds.documents.stream import Stream, lex, spell
from symbounds.errors import LimitError
from symbounds.syntax.tokens import Place, Token

MAX_EXPANSION_TOKENS = 500_000
NO_VALUE = r"\NoValue"
TRUE = r"\BooleanTrue"


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


# However an author restyles these, they mean what they always mean.
_FIXED = commands(
    """begin end [ ] ( ) \\ par item label ref eqref cref Cref autoref cite citep citet tag nonumber notag input include
    part chapter section subsection subsubsection paragraph emph textbf textit footnote caption qed qedsymbol
    left right middle big Big bigg Bigg frac dfrac tfrac sqrt binom overline underline underbrace overbrace
    widehat widetilde text mathbb mathcal mathbf mathrm boldsymbol operatorname ensuremath stackrel overset"""
)
# These too, unless they are given arguments.
_FIXED_SIGNS = commands("le leq ge geq ne neq sum prod int cdot times in infty forall exists dots ldots cdots top")
_FIXED_SIGNS |= commands("defeq eqdef coloneqq triangleq")
# A macro that draws its own sign says more by its name than by its body.
_DRAWING = commands("mathpalette ooalign setbox sbox mathaccent mathchar vrule rlap tikz rotatebox reflectbox halign")
_BOOKKEEPING = commands("@bsphack protected@write")


@dataclass(frozen=True)
class Parameter:
    """A plain argument, unless it has marks.

    With both marks it is optional, as `[...]` is. With only `opening` it is a flag, as `*` is. With only `closing` it
    runs up to those tokens. An empty closing mark makes it optional as a subscript is.
    """

    opening: str = ""
    closing: tuple[str, ...] = ()
    default: tuple[Token, ...] = (Token(NO_VALUE, Place()),)

    def read(self, stream: Stream, use: Token) -> list[Token]:
        if self is OVERLAY:
            return stream.overlay() or []
        if not self.opening:
            return (stream.until(self.closing) or []) if self.closing else stream.argument()
        if not self.closing:
            return [use._replace(text=TRUE if stream.take(self.opening) else r"\BooleanFalse")]
        if self.opening == "{":
            stream.skip_spaces()
            given = stream.argument() if stream.peek() == "{" else None
        elif self.closing == ("",):
            given = stream.argument() if stream.take(self.opening) else None
        else:
            given = stream.optional(self.opening, self.closing[0])
        return [Token(token.text, use.place, use.text) for token in self.default] if given is None else given


ANY = Parameter()
STAR = Parameter("*")
OPTIONAL = Parameter("[", ("]",))
OVERLAY = Parameter("<", (">",))


@dataclass(frozen=True)
class Macro:
    r"""`prefix` is what stands before the first argument. A `final` body is a standard command, kept by `\let`."""

    parameters: tuple[Parameter, ...]
    body: tuple[Token, ...]
    prefix: tuple[str, ...] = ()
    final: bool = False

    def apply(self, use: Token, stream: Stream) -> list[Token]:
        """Take the arguments from the stream. They keep their places; the body gets the place of the use."""
        for text in self.prefix:
            stream.take(text)
        return self.fill(use, [parameter.read(stream, use) for parameter in self.parameters])

    def fill(self, use: Token, given: Sequence[list[Token]]) -> list[Token]:
        arguments = {str(number): argument for number, argument in enumerate(given, 1)}
        name, result, after_hash = use.macro or use.text, list[Token](), False
        for token in self.body:
            if after_hash and token.text in arguments:
                result += arguments[token.text]
                if len(result) > MAX_EXPANSION_TOKENS:
                    raise LimitError(f"it grows past the limit of {MAX_EXPANSION_TOKENS:,} tokens")
            elif after_hash or token.text != "#":
                result.append(Token(token.text, use.place, name))
            after_hash = token.text == "#" and not after_hash
        return result


@lru_cache(1024)
def template(body: str, *parameters: Parameter) -> Macro:
    return Macro(parameters, tuple(lex(body, Place())))


def filled(use: Token, body: str, *arguments: list[Token]) -> list[Token]:
    return template(body).fill(use, arguments)


@dataclass(frozen=True)
class Counting:
    """How an environment is numbered: by the counter that it `shares`, or by its own, which restarts `within` one."""

    shares: str = ""
    within: str = ""
    is_numbered: bool = True


class Macros:
    r"""The definitions in force. An environment is two macros, named `\begin{name}` and `\end{name}`.

    theorems: the heading that each declared theorem-like environment prints.
    counting: how it is numbered, and any other counter that the author has changed.
    switches: the state of each conditional declared by `\newif`, and of each toggle.
    packages: the names of those loaded.
    hidden:   the environments whose text is not printed.
    """

    def __init__(self) -> None:
        self.table: dict[str, Macro] = {}
        self.theorems: dict[str, str] = {}
        self.counting: dict[str, Counting] = {}
        self.switches: dict[str, bool] = {}
        self.packages: set[str] = set()
        self.hidden: set[str] = set()
        self._shadowed: list[dict[str, Macro]] = []

    def define(self, name: str, macro: Macro, everywhere: bool = False) -> None:
        if any(t.text in _DRAWING for t in macro.body) and any(t.text == r"\perp" for t in macro.body):
            macro = template(r"\perp")  # the sign of independence, drawn as two of them
        restyled = name in _FIXED or (name in _FIXED_SIGNS and not macro.parameters)
        is_internal = any(t.text in _DRAWING or t.text in _BOOKKEEPING for t in macro.body)
        if restyled or is_internal or not name.startswith("\\"):
            return
        if self._shadowed and name in self.table and not everywhere:
            self._shadowed[-1].setdefault(name, self.table[name])
        self.table[name] = macro

    def meaning(self, tokens: Sequence[Token]) -> Macro:
        """What one token means now, whatever is defined later."""
        return self.table.get(spell(tokens)) or Macro((), tuple(tokens), final=True)

    def open_group(self) -> None:
        self._shadowed.append({})

    def close_group(self) -> None:
        """Undo the group's redefinitions. New names stay, as they do on a web page."""
        if self._shadowed:
            self.table.update(self._shadowed.pop())

    def copy(self) -> Macros:
        other = Macros()
        other.table, other.theorems, other.switches = dict(self.table), dict(self.theorems), dict(self.switches)
        other.packages, other.hidden, other.counting = set(self.packages), set(self.hidden), dict(self.counting)
        return other

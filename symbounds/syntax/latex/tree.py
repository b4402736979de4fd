r"""The syntax tree of a formula. It knows nothing of sorts, and remembers which tokens it came from.

One class serves both stages. `items.py` makes the items:

    name  number  word (an operator, such as `log`)  sign  text  ^  _  command (`\frac`, a matrix)
    group (brackets)  braces  stray (a bracket without a partner)  tag  label  empty

`parse.py` makes the expressions:

    number  constant  symbol(indices)  call(symbol, arguments)  add  neg  mul  div  pow  function  paren  list
    bars  norm(x, p)  inner  transpose  gradient(call)  average(under, given, body)
    big(variable, domain, body)  cases(value, test, ...)  derivative(body, variable)  extremiser(big)
    dots  opaque(symbols)
    relation  and  or  not  implies  property  union  intersection  minus  complement
    numbers  space(sizes)  range  interval  set  such(variable, domain, test)  cross  all

>>> sorted(free_names(Node("big", "Sum", (symbol("i"), Node("all"), symbol("a", symbol("i"))))))
['a']
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from symbounds.errors import InputError
from symbounds.syntax.latex.lexing.spelling import GREEK, WORD_SPELLINGS


@dataclass(frozen=True, slots=True)
class Node:
    """`start` and `end` number its first and last token. `items` are what an expression was parsed from."""

    op: str
    text: str = ""
    args: tuple[Node, ...] = ()
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)
    items: tuple[Node, ...] = field(default=(), compare=False, repr=False)

    def is_sign(self, *signs: str) -> bool:
        return self.op == "sign" and self.text in signs

    def is_group(self, *brackets: str) -> bool:
        return self.op == "group" and self.text in brackets

    def with_args(self, args: Iterable[Node]) -> Node:
        return replace(self, args=tuple(args))

    def walk(self) -> Iterator[Node]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.args))

    @property
    def key(self) -> str:
        """What a symbol is declared under: `x_t` and `x_{t+1}` share the key `x_`, and `x` has its own."""
        return self.args[0].key if self.op == "call" else self.text + "_" * len(self.args)

    @property
    def bare(self) -> Node:
        """Without the brackets around it."""
        return self.args[0].bare if self.op == "paren" else self


Items = tuple[Node, ...]
ALL, NOTHING = Node("all"), Node("empty")


class UnreadError(InputError):
    """A formula that is not understood. `position` numbers the token."""

    def __init__(self, message: str, node: Node) -> None:
        super().__init__(message, "", node.start)


class MisfitError(UnreadError):
    """Parts that do not fit together, such as a vector compared with a number."""


def symbol(name: str, *indices: Node) -> Node:
    return Node("symbol", name, indices)


def number(value: int) -> Node:
    return Node("number", str(value))


def relation(kind: str, left: Node, right: Node) -> Node:
    return Node("relation", kind, (left, right), left.start, right.end)


def binding(kind: str, variable: Node, domain: Node, body: Node) -> Node:
    return Node("big", kind, (variable, domain, body), body.start, body.end)


def conjunction(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Node("and", "", tuple(parts), parts[0].start, parts[-1].end)


def conjuncts(node: Node) -> list[Node]:
    return [part for arg in node.args for part in conjuncts(arg)] if node.op == "and" else [node]


def free_symbols(node: Node) -> Iterator[Node]:
    """The symbols that no operator inside `node` binds, those in indices included."""
    if node.op in ("big", "such"):
        variable, domain, body = node.args
        yield from free_symbols(domain)
        yield from (found for found in free_symbols(body) if found.text != variable.text or found.args != variable.args)
        return
    if node.op == "symbol":
        yield node
    for arg in node.args:
        yield from free_symbols(arg)


def free_names(node: Node) -> frozenset[str]:
    return frozenset(found.text for found in free_symbols(node))


def rewritten(node: Node, changes: Mapping[Node, Node]) -> Node:
    if node in changes:
        return changes[node]
    return node.with_args(rewritten(arg, changes) for arg in node.args) if node.args else node


def split(items: Items, *signs: str) -> list[Items]:
    """The runs of items between the given signs."""
    cuts = [-1, *(at for at, item in enumerate(items) if item.is_sign(*signs)), len(items)]
    return [items[before + 1 : after] for before, after in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007


def latex_name(name: str) -> str:
    return "\\" + name if name in GREEK else name


def spell(items: Iterable[Node]) -> list[str]:
    """Items as canonical LaTeX, word by word, so that equal formulas are spelt alike."""
    words: list[str] = []
    for item in items:
        match item.op:
            case "group":
                opening, closing = item.text.split()
                words += [opening, *spell(item.args), closing]
            case "^" | "_":
                words += [item.op + "{", *spell(item.args), "}"]
            case "braces":
                words += ["{", *spell(item.args), "}"]
            case "command" if item.text.startswith("\\"):
                words += [item.text, *spell(item.args)]
            case "command":
                words += [r"\begin{matrix}", *spell(item.args), r"\end{matrix}"]
            case "word":
                words.append(WORD_SPELLINGS.get(item.text, rf"\operatorname{{{item.text}}}"))
            case "text":
                words.append(rf"\text{{ {re.sub(r'[%#&_^$]', ' ', item.text)} }}")
            case "label" | "tag":
                pass
            case _:
                words.append(latex_name(item.text))
    return words


def joined(words: Iterable[str]) -> str:
    text = ""
    for word in words:
        text += " " + word if word[:1].isalpha() and text.rpartition("\\")[2].isalpha() and "\\" in text else word
    return text

r"""The syntax tree of a formula. It knows nothing of sorts, and remembers which tokens it came from.

One class serves both stages. `items.py` makes the items:

    name  number  word (an operator, such as `log`)  sign  text  ^  _  command (`\frac`, a matrix)  group (brackets)
    braces  stray (a bracket without a partner)  unknown (a command without a definition)  tag  label  empty

`parse.py` makes the expressions:

    constant  symbol(indices)  add  neg  mul  div  pow  function  paren  list  bars  norm(x, p)  inner  transpose
    gradient(call)  cases(value, test, ..., value)  extremiser(big)  dots
    relation  and  or  not  implies  property  union  intersection  minus  complement
    numbers  space(sizes)  range  interval  set  such(variable, domain, test)  cross  all

    number     A decimal literal that `Fraction` reads, with the digits that were shown.
    call       (symbol, arguments). The text is "" if only commas stand between the arguments, and else the separators,
               from `, ; : | ‖`, after a "[" for square brackets. An argument is any tree.
    average    (under, given, body). The first two may be NOTHING, and keep their `items`. An "Entropy" is one too, and
               so is an "Information", whose body lists its two groups of variables.
    big        (variable, domain, body). An "Integral" runs over a list "[ ]" of two limits, over ALL, over a region, or
               over an opaque node that spells a measure and its region. A "Limit" has its target for a domain, which
               is opaque if the limit is one-sided, upper or lower.
    derivative (body, variable), which is "total", "partial" or "gradient". Higher orders nest.
    evaluated  (body, variable, low, high). The variable and `low` are NOTHING where they are not written.
    operator   (arguments). An operation that is not interpreted, such as `\det`, `\odot`, `\pm` (of one argument),
               "entry" (of a value and its indices) or "matrix 2x3" (of the entries, row by row).
    order      (argument). The text ends in the operator's name, such as "O", and tells each use from the others.
    opaque     (the names in it). Its text starts with "order" if it stands for a different quantity each time, as
               `O_p(1)` and "const" do.

>>> sorted(free_names(Node("big", "Sum", (symbol("i"), Node("all"), symbol("a", symbol("i"))))))
['a']
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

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
        return Node(self.op, self.text, tuple(args), self.start, self.end, self.items)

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
    def unsigned(self) -> Node:
        """Without a minus sign before it."""
        return self.args[0] if self.op == "neg" else self

    @property
    def bare(self) -> Node:
        """Without the brackets around it."""
        return self.args[0].bare if self.op == "paren" else self


Items = tuple[Node, ...]
ALL, NOTHING, ENDLESS = Node("all"), Node("empty"), Node("constant", "oo")
MINUS_ONE = Node("neg", "", (Node("number", "1"),))
UPRIGHT = (Node("upright"),)
"""The `items` of a letter that is set upright, as the d of a differential or the T of a transpose often is."""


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
    return [items[before + 1 : after] for before, after in pairwise(cuts)]


def unprimed(name: Node) -> Node:
    r"""The f of `f'`, and of `\dot{f}`."""
    text = re.sub(r"^\\dot\{(.*)\}$", r"\1", name.text).rstrip("'")
    return replace(name, text=text[1:] if text[1:] in GREEK and text[0] == "\\" else text)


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
            case "command" | "unknown" if item.text.startswith("\\"):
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

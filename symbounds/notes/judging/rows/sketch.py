r"""A formula in plain numbers, whatever its symbols are: each vector and matrix has one entry.

It needs no sorts, so it can be had where they were guessed wrongly, or do not fit. A sign or a factor that is lost
between two rows is lost in their sketches too.

>>> from symbounds.syntax.latex.grammar.habits import Setting
>>> from symbounds.syntax.latex.grammar.parse import parse
>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> sketch(parse(read_items(tokenize(r"x^\top A x - \|y\|^2")), Setting()))
add(mul(x, A, x), neg(pow(y, 2)))
"""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.judging.premises.rewriting import replaced
from symbounds.notes.reading.model import Step
from symbounds.syntax.latex.tree import Node, joined, spell
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    FUNCTIONS,
    INFINITY,
    PI,
    REAL,
    E,
    Sort,
    Term,
    add,
    eq,
    lower,
    make,
    mul,
    num,
    substitute,
    var,
)
from symbounds.terms.calculus import derivative

_CONSTANTS = {"e": E, "pi": PI, "oo": INFINITY}
_FUNCTIONS = frozenset({*FUNCTIONS, "sqrt", "logb"})
_VARIABLE = var("variable!")
_SET = Sort("set")


def sketch(node: Node) -> Term:
    """Notation that is not arithmetic becomes an unknown function of its parts."""
    args = node.args
    match node.op, node.text:
        case "number", _:
            return num(Fraction(node.text))
        case "constant", name if name in _CONSTANTS:
            return _CONSTANTS[name]
        case "symbol", name:
            return _unknown(name, args, "at")
        case "add", _:
            return add(*map(sketch, args))
        case "mul" | "inner", _:
            return mul(*map(sketch, args))
        case "neg" | "div", _:
            return make(node.op, *map(sketch, args))
        case "pow", _:
            base, power = map(sketch, args)
            return (base.args[0] if base.op == "Abs" and power is num(2) else base) ** power
        case "function", name if name in _FUNCTIONS:
            return make(name, *map(sketch, args))
        case ("paren" | "transpose", _) | ("function", "trace"):
            return sketch(args[0])
        case "bars" | "norm", _ if all(kind.op in ("empty", "number") for kind in args[1:]):
            return make("Abs", sketch(args[0]))
        case "average", "Expect":
            return _mean("E" + joined(spell(args[1].items)), sketch(args[2]))
        case "derivative", _:
            return make("partial", *map(sketch, args))
        case "big", "Sum" | "Product" | "Integral" if args[0].op == "symbol" and not args[0].args:
            return make(node.text, sketch(args[0]), _domain(args[1]), sketch(args[2]))
        case "call", _:
            return _unknown(args[0].text + node.text, (*args[0].args, *args[1:]), "call")
    return _unknown(node.text or node.op, args, "call")


def sketched(step: Step) -> Term | None:
    """The sketch of a step that is an equality."""
    tree = step.usage and step.usage.tree
    return eq(*map(sketch, tree.args)) if tree and tree.op == "relation" and tree.text in ("=", ":=") else None


def differentiated(term: Term) -> Term:
    """With the derivatives taken, where the variable is seen in what is differentiated."""
    term = term.with_args(*map(differentiated, term.args)) if term.args else term
    if term.op != "partial":
        return term
    body = replaced(term.args[0], term.args[1], _VARIABLE)
    is_explicit = _VARIABLE in body.free and not _is_among_others(term.args[1], term.args[0])
    with suppress(InputError):
        if is_explicit and (slope := derivative(lower(body), _VARIABLE)):
            return substitute(slope, {_VARIABLE: term.args[1]})
    return term


def _is_among_others(variable: Term, body: Term) -> bool:
    """Whether it is a member of a family, and another member, or a sum, may stand for the same one."""
    if variable.op != "at":
        return False
    members = (part for part in parts(body, ("at",)) if part.args[0] is variable.args[0])
    indices = frozenset().union(*(index.free for each in members for index in each.args[1:]))
    return bool(indices & {total.args[0] for total in parts(body, ("Sum", "Product"))})


def _mean(name: str, body: Term) -> Term:
    """It is linear, and only numbers are known not to be random."""
    if not body.free:
        return body
    if body.op in ("add", "neg") or (body.op == "div" and not body.args[1].free):
        return body.with_args(*(_mean(name, arg) for arg in body.args))
    if body.op == "mul" and not body.args[0].free:
        return body.args[0] * _mean(name, mul(*body.args[1:]))
    return make("call", var(name, Sort(takes=(REAL,))), body)


def _unknown(name: str, args: tuple[Node, ...], op: str) -> Term:
    return make(op, var(name, Sort(takes=(REAL,) * len(args))), *map(sketch, args)) if args else var(name)


def _domain(node: Node) -> Term:
    if node.op == "range":
        return make("Range", *map(sketch, node.args))
    return var(write_plain(sketch(node)), _SET)

"""The links of one display or inline chain, and the role of each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from symbounds.notes.absorb import definiendum
from symbounds.notes.links import Link, Role, Side, UnreadLinkError
from symbounds.notes.scope import Doubt, Scope, labels
from symbounds.notes.sentences import Math
from symbounds.syntax.latex.lexing.chains import Chain
from symbounds.syntax.latex.lexing.spelling import ORDERS, RELATIONS
from symbounds.syntax.latex.tree import Items, Node, joined, number, spell

_RANGE_LENGTH = 2
_DOTS = Node("sign", r"\dots")


def chain_links(chain: Chain, math: Math, model: Link, before: Side | None) -> Iterator[Link]:
    """`model` has what the links share. `before` is the last side of the display before, which a chain may continue."""
    sides = [Side(items, math) for items in chain.sides]
    continues = not chain.sides[0] and before is not None
    if continues and before:
        sides[0] = before
    length = len(chain.signs) + continues
    for at, sign in enumerate(chain.signs):
        words = [item.text if item.op == "text" else joined(spell([item])) for item in chain.asides.get(at, ())[:-1]]
        link = replace(
            model, number=model.number + at, left=sides[at], sign=sign, right=sides[at + 1], length=length,
            reason=" ".join(word for word in words if word != r"\quad"),
        )  # fmt: skip
        if at in chain.skipped or (_DOTS,) in (link.left.items, link.right.items):
            yield replace(link, role=Role.ELIDED)
        else:
            yield replace(link, role=_role(link, at == 0 and not continues, chain))


def side_links(chain: Chain, math: Math, model: Link) -> Iterator[Link]:
    r"""What `\underbrace{u}_{\le 0}` claims on the side. With `:=` it gives a name."""
    braces = (part for side in chain.sides for item in side for part in item.walk() if part.op == "braces")
    remarks = [(part, _formula(part.items[1:])) for part in braces if part.items and part.items[0].is_sign(*ORDERS)]
    for at, (braced, value) in enumerate(remark for remark in remarks if remark[1]):
        sign, is_name = braced.items[0], braced.items[0].is_sign(":=", "=:")
        yield replace(
            model, number=model.number + at, left=Side(braced.args, math), right=Side(value, math),
            sign=replace(sign, text="=:") if is_name else sign, role=Role.DEFINITION if is_name else Role.STEP,
        )  # fmt: skip


def _formula(items: Items) -> Items:
    """What comes before any words, or any further relation."""
    return tuple(takewhile(lambda item: item.op != "text" and not item.is_sign(",", r"\quad", *RELATIONS), items))


def tree_of(link: Link) -> Node | None:
    try:
        return link.tree(link.setting())
    except UnreadLinkError:
        return None


def _role(link: Link, is_first: bool, chain: Chain) -> Role:
    if link.sign.text in (":=", "=:"):
        return Role.DEFINITION
    tree = tree_of(link)
    if is_first and tree and definiendum(tree) and _is_new(tree, link):
        return Role.DEFINITION
    is_range = link.length == _RANGE_LENGTH and all(sign.text != "=" for sign in chain.signs)
    is_worked_out = not is_first and tree is not None and all(side.op not in ("symbol", "number") for side in tree.args)
    if link.length > 1 and not is_range and (link.mode != "assume" or link.length > _RANGE_LENGTH or is_worked_out):
        return Role.STEP
    if (
        link.mode == "assume"
        or (link.mode == "define" and _is_open(tree))
        or (link.mode == "where" and not is_range and link.sign.text == "=")
    ):
        return Role.ASSUMPTION
    is_goal = link.mode == "likely" or (link.mode == "goal" and _is_open(tree))
    return Role.GOAL if is_goal and not link.premise and link.length == 1 else Role.STEP


def _is_open(tree: Node | None) -> bool:
    """Whether it could be something to achieve, and not an identity or a bound that holds by itself."""
    return tree is None or number(0) in tree.args or labels(tree.args[0]) != labels(tree.args[1])


def _is_new(equation: Node, link: Link) -> bool:
    left, scope = equation.args[0], link.scope
    if link.mode in ("assume", "define", "where"):
        return True
    return not (
        (link.in_statement and link.mode == "claim")
        or scope.is_defined(left)
        or _is_described(left, scope)
        or (link.premise and labels(left) <= link.premise[0].names)
    )


def _is_described(left: Node, scope: Scope) -> bool:
    """Whether the prose has just said what it is, so that an equation for it is a claim."""
    head = left.args[0] if left.op == "call" else left
    is_general = any(fact.general and fact.defines and fact.defines.key == head.key.rstrip("'") for fact in scope.facts)
    is_bounded = any(
        head.text in fact.names and fact.since == scope.display for fact in scope.facts if fact.kind == "assumed"
    )
    return is_general or (
        (is_bounded or scope.introduced.get(head.key) == scope.display) and scope.doubt_on(head.text) <= Doubt.PASSED
    )

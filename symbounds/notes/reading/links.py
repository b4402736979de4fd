"""The links of a display or of an inline claim, the role of each, and what they add to the premises."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from symbounds.check.findings import Remark
from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Mode
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math, nodes_in
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.hypotheses import (
    Speech,
    assume,
    closure,
    define,
    definiendum,
    possible_keys,
    stated_closure,
    symbol_of,
)
from symbounds.notes.reading.model import Kind, Link, Origin, Role, Side, Standing, Step
from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.limits import Bindings
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.chains import Chain
from symbounds.syntax.latex.lexing.spelling import OPTIMAL, ORDERS, RELATIONS
from symbounds.syntax.latex.meaning.averages import divergence_kind
from symbounds.syntax.latex.meaning.symbols import UNDECLARED, variable_of
from symbounds.syntax.latex.tree import (
    Items,
    Node,
    free_names,
    free_symbols,
    joined,
    number,
    relation,
    rewritten,
    spell,
    symbol,
    unprimed,
)

_DOTS = (Node("sign", r"\dots"),)
_GOING_ON = re.compile(r"\.\d+\\[lc]?dots")
ANTECEDENT = "it is the premise of an implication"
_SPACES = ("\\ ", r"\;", "~", r"\enspace")
_RANGE_LENGTH = 2
_SOLUTION = re.compile(r"\\hat\{.*|.*\^\*")
_STRENGTHS = {"=": 0, ":=": 0, r"\le": 1, r"\ge": -1, "<": 2, ">": -2}
"""A chain has the strongest of its signs, from end to end, if none of them point opposite ways."""


def parse_link(link: Link, ambiguities: set[str] | None = None) -> Node | Remark:
    """The link's tree, or why it has none."""
    sides = []
    for side in (link.left, link.right):
        try:
            sides.append(parse(side.items, link.setting, ambiguities))
        except InputError as error:
            place = side.math.place_of(error.position) if side.items else link.place
            return Remark(place, "unread", error.message if side.items else "a side is missing")
    sides = [_with_laws(side, link.setting) for side in sides]
    sign = "=" if link.sign.text == OPTIMAL else link.sign.text
    return relation(":=", *sides[::-1]) if sign == "=:" else relation(sign, *sides)


def _with_laws(tree: Node, setting: Setting) -> Node:
    """In a divergence, a name that the text has given to a distribution such as `N(0, 1)` stands for that."""
    changes: dict[Node, Node] = {}
    for call in (part for part in tree.walk() if part.op == "call" and divergence_kind(part) == "KL"):
        laws = [setting.declared.get(each.key, UNDECLARED).stands_for for each in call.args[1:] if each.op == "symbol"]
        if len(laws) == 2 and all(laws):
            changes[call] = call.with_args([call.args[0], *laws[0], *laws[1]])
    return rewritten(tree, changes) if changes else tree


class Parsed(NamedTuple):
    link: Link
    tree: Node | Remark
    ambiguities: frozenset[str]


def parsed(link: Link) -> Parsed:
    ambiguities: set[str] = set()
    return Parsed(link, parse_link(link, ambiguities), frozenset(ambiguities) - link.setting.flipped)


def links_of(chain: Chain, math: Math, context: Context, before: Side | None) -> list[Link]:
    """`before` is the last side of the display before, which a chain that starts with its sign continues."""
    sides, setting = [Side(items, math) for items in chain.sides], context.setting(math)
    continues = not chain.sides[0] and before is not None
    sides[0] = before if continues and before else sides[0]
    length = len(chain.signs) + continues
    return [Link(sides[at], sign, sides[at + 1], setting, length) for at, sign in enumerate(chain.signs)]


def side_links(chain: Chain, math: Math, context: Context) -> Iterator[Link]:
    r"""What `\underbrace{u}_{\le 0}` claims on the side. With `:=` it gives a name."""
    for part in (part for side in chain.sides for part in nodes_in(side) if part.op == "braces"):
        if part.items and part.items[0].is_sign(*ORDERS) and (value := _formula(part.items[1:])):
            sign = part.items[0]
            sign = replace(sign, text="=:") if sign.is_sign(":=") else sign
            yield Link(Side(part.args, math), sign, Side(value, math), context.setting(math))


def _formula(items: Items) -> Items:
    """What comes before any words, or any further relation."""
    return tuple(takewhile(lambda item: item.op != "text" and not item.is_sign(",", r"\quad", *RELATIONS), items))


@dataclass
class Occasion:
    """The circumstances of a chain. `template` has what its steps share.

    bindings, conditions: what stands beside it, as in "for t >= 1".
    is_put_forward:       "consider", or a definition's environment: what is no definition is only put forward.
    is_antecedent:        an arrow follows, so it is said of the same values as the next chain, and not of all.
    is_quoted:            its sentence appeals to a lemma or a theorem, and does not say which.
    is_demanded:          its sentence has words such as "must satisfy" or "until".
    """

    speech: Speech
    template: Step
    bindings: Bindings = field(default_factory=list)
    conditions: list[Node] = field(default_factory=list)
    labels: tuple[str, ...] = ()
    is_put_forward: bool = False
    is_antecedent: bool = False
    is_quoted: bool = False
    is_demanded: bool = False


def roles(chain: Sequence[Parsed], occasion: Occasion, context: Context) -> list[Role]:
    links = [each.link for each in chain]
    mode, length = occasion.speech.mode, links[0].length
    is_range = length == _RANGE_LENGTH and all(link.sign.text != "=" for link in links)
    found = []
    for at, (link, tree, _) in enumerate(chain):
        is_first, node = at == 0 and len(links) == length, tree if isinstance(tree, Node) else None
        is_simple = node is not None and any(side.op in ("symbol", "number") for side in node.args)
        if _DOTS in (link.left.items, link.right.items):
            found.append(Role.ELIDED)
        elif link.sign.text in (":=", "=:") or (is_first and node and _defines(node, occasion, context)):
            found.append(Role.DEFINITION)
        elif mode is Mode.DENY and (length == 1 or is_range):
            found.append(Role.DENIED)
        elif occasion.template.arrow:
            found.append(Role.STEP)
        elif (mode in (Mode.POSE, Mode.REMARK) or occasion.is_put_forward) and (length == 1 or is_range):
            found.append(Role.POSED)
        elif node and _is_rewriting(node) and mode is not Mode.ASSUME and link.right.math.display:
            found.append(Role.STEP)
        elif mode.assumes and (mode is not Mode.WHERE or is_simple or is_range or not link.right.math.display):
            is_worked_out = length > _RANGE_LENGTH or (link.sign.text == "=" and not is_simple)
            is_defined = found[:1] == [Role.DEFINITION] and mode not in (Mode.ASSUME, Mode.CASE)
            found.append(Role.ASSUMPTION if is_first or is_range or not (is_worked_out or is_defined) else Role.STEP)
        else:
            found.append(Role.STEP)
    return found


def _is_rewriting(tree: Node) -> bool:
    """Both sides are formulas in the same names, which a condition seldom is."""
    if tree.op != "relation":
        return False
    left, right = tree.args
    is_compound = all(side.bare.op not in ("symbol", "number", "call") for side in tree.args)
    return is_compound and free_names(left) == free_names(right) and len(free_names(left)) > 1


def _defines(tree: Node, occasion: Occasion, context: Context) -> bool:
    """An equation for a name defines it, unless the text derives it or has said what the name is."""
    head, mode = definiendum(tree), occasion.speech.mode
    if head is None or mode in (Mode.DENY, Mode.GOAL, Mode.REMARK) or occasion.template.arrow:
        return False
    if mode.assumes:
        return not occasion.speech.hedge
    if _is_density_of_defined(head, context):
        return False
    own = symbol_of(head)
    name = context.name(own.key)
    said = [each for each in context.in_force(*Standing) if own.key in each.keys]
    earlier = [each for each in said if not (each.entry and each.defines and tree in each.usage.tree.walk())]
    is_only_restated = len(earlier) < len(said) and all(each.defines != own.key for each in earlier)
    is_defined = name.is_defined and not is_only_restated
    is_primed = own.text.endswith("'") and context.name(unprimed(own).key).is_defined
    if is_defined or is_primed or _is_determined(head, context):
        return False
    is_member = context.name(own.text.partition("^")[0].lstrip("\\")).declared.raised
    if mode is Mode.NARRATE and not occasion.template.above and context.home.kind is not Kind.THEOREM:
        return not any(each.steps and each.steps[-1] >= len(context.steps) - 2 for each in earlier)
    return not earlier and name.origin is Origin.IMPLICIT and not is_member and context.home.kind is not Kind.THEOREM


def _is_density_of_defined(head: Node, context: Context) -> bool:
    """The density of a variable that has a definition needs none of its own."""
    if head.op != "call":
        return False
    owner = variable_of(head.args[0]) if context.name(head.args[0].key).declared.law else ""
    return bool(owner) and context.name(owner).is_defined


def _is_determined(head: Node, context: Context) -> bool:
    """It is the derivative or the density of what has a definition, or about a point that solves something."""
    own = symbol_of(head)
    if own.text.endswith("'") and context.name(unprimed(own).key).declared.parameters:
        return True
    if _is_density_of_defined(head, context):
        return True
    is_known = head.op != "call" or context.name(own.key).declared.arguments is not None
    points = set(head.args[1:] if head.op == "call" else [head]) if is_known else set()
    near = (each for each in context.in_force(*Standing) if each.position.paragraph >= context.paragraph - 1)
    return any(not points.isdisjoint(_solutions(each.usage.tree)) for each in near if not each.steps)


def _solutions(statement: Node) -> tuple[Node, ...]:
    r"""The x of `x \in \arg\min f`, of `f'(x) = 0` and of `\nabla f(x) = 0`, and the `\hat{x}` of any equation."""
    if statement.op != "relation":
        return ()
    left, right = statement.args
    if right.op == "extremiser":
        return (left,)
    if statement.text != "=":
        return ()
    call = left.args[0] if left.op == "gradient" else left
    marked = (each for each in free_symbols(left) if _SOLUTION.fullmatch(each.text) and left.op != "symbol")
    return (*marked, *(call.args[1:] if call.op == "call" and right == number(0) else ()))


def add_chain(
    chain: Sequence[Parsed], found: Sequence[Role], occasion: Occasion, context: Context, templates: Sequence[Step] = ()
) -> list[Step]:
    """Each link becomes a step, and then a premise of the later ones. So does the chain from end to end."""
    steps: list[Step] = []
    links = [each.link for each in chain]
    templates = templates or [occasion.template] * len(chain)
    for (link, tree, ambiguities), role, template in zip(chain, found, templates, strict=True):
        step = replace(
            template, number=len(context.steps), link=link, role=role, position=context.position(),
            ambiguities=ambiguities,
        )  # fmt: skip
        if steps:
            step = replace(step, arrow="", above=(*step.above, *(each.number for each in steps[-2:])))
        if isinstance(tree, Remark) or _DOTS in (link.left.items, link.right.items):
            context.steps.append(step := replace(step, trouble=tree if isinstance(tree, Remark) else None))
            doubt = Doubt.RESTRICTED if occasion.speech.mode.assumes and role is not Role.STEP else Doubt.DESCRIBED
            context.doubt(doubt, possible_keys(link.items), f"${link.source}$", link.place, occasion.speech.region)
        else:
            step = _with_caveats(replace(step, usage=context.usage(tree)), tree, occasion, context, links)
            context.steps.append(step)
            _add_premise([step], tree, occasion, context)
        steps.append(step)
    if whole := _end_to_end(steps):
        _add_premise(steps, whole, occasion, context)
    return steps


def _add_premise(steps: Sequence[Step], tree: Node, occasion: Occasion, context: Context) -> None:
    role = steps[0].role if len(steps) == 1 else Role.STEP
    entry = next(iter(steps[0].advice("role", "skip", "cite")), None) if role is not Role.STEP else None
    speech = replace(occasion.speech, place=steps[-1].link.place, entry=entry)
    is_stated = role not in (Role.DENIED, Role.POSED)
    is_stated |= role is Role.POSED and (tree.text == "=" or occasion.template.caveat == ANTECEDENT)
    if role is Role.DEFINITION and definiendum(tree):
        define(context, tree, speech, occasion.bindings, occasion.conditions, labels=occasion.labels)
    elif role in (Role.DEFINITION, Role.ASSUMPTION) and not speech.hedge:
        assume(
            context, tree, replace(speech, mode=Mode.ASSUME), occasion.bindings, occasion.conditions, occasion.labels
        )
    elif role is Role.ASSUMPTION:
        context.doubt(Doubt.RESTRICTED, (found.key for found in free_symbols(tree)), speech.words, speech.place)
    elif role is Role.SKIPPED:
        context.add(closure(context, tree), Standing.CITED, speech.place, labels=occasion.labels, entry=entry)
    elif is_stated and speech.mode not in (Mode.GOAL, Mode.REMARK):
        numbers = tuple(step.number for step in steps)
        closed = tree if occasion.is_antecedent else stated_closure(context, tree)
        context.add(closed, Standing.STATED, speech.place, steps=numbers, labels=occasion.labels)


def _end_to_end(steps: Sequence[Step]) -> Node | None:
    strengths = [_STRENGTHS.get(step.link.sign.text) for step in steps]
    first, last = steps[0].usage, steps[-1].usage
    if len(steps) < 2 or not (first and last) or any(step.role in (Role.ASSUMPTION, Role.POSED) for step in steps):
        return None
    if first.tree.op != "relation" or last.tree.op != "relation":
        return None
    known = [strength for strength in strengths if strength is not None]
    if len(known) < len(strengths) or min(known) < 0 < max(known):
        return None
    sign = next(sign for sign, strength in _STRENGTHS.items() if strength == max(known, key=abs))
    return relation(sign, first.tree.args[0], last.tree.args[1])


def _with_caveats(step: Step, tree: Node, occasion: Occasion, context: Context, links: Sequence[Link]) -> Step:
    """What the formula itself shows to be no plain claim about real numbers."""
    free = list(free_symbols(tree))
    indices = {part for found in tree.walk() if found.op == "symbol" for index in found.args for part in index.walk()}
    operands = {arg for part in tree.walk() for arg in (part.args[:1] if part.op == "pow" else part.args)}
    is_imaginary = not {symbol("i"), symbol(r"\imath")}.isdisjoint(operands.intersection(free) - indices)
    is_imaginary = is_imaginary and context.name("i").origin is Origin.IMPLICIT
    is_foreign = step.is_foreign or is_imaginary or r"\mathbb{Z}/" in step.link.source
    is_foreign |= any(context.name(found.key).foreign_in == context.passage for found in free)
    caveat = step.caveat
    chosen = [found.text for found in free if context.name(found.key).origin is Origin.CHOSEN]
    if chosen:
        caveat = caveat or f"it is only claimed for some {chosen[0]}"
    is_indefinite = any(item.text == "int" for link in links for item in link.items)
    if is_indefinite and "C" in free_names(tree):
        caveat = caveat or "C may be a constant of integration"
    if any(_may_be_two(link.right) for link in links[:-1] if link.right in (step.link.left, step.link.right)):
        caveat = caveat or "its row may hold two statements"
    if tree.text in ("<", ">") and _GOING_ON.search("".join(each.text for each in step.link.right.math.tokens)):
        caveat = caveat or "a decimal in it goes on"
    if context.name("d").origin is Origin.IMPLICIT and _has_differentials(tree):
        caveat = caveat or "its d may be a differential"
    is_worked_out = step.link.length > _RANGE_LENGTH or _is_rewriting(tree)
    if occasion.speech.mode is Mode.POSE and not step.arrow and not is_worked_out:
        caveat = caveat or "it is not claimed to follow"
    if step.link.length == len(links) and step.link is links[0] and (head := definiendum(tree)) and not step.is_claimed:
        caveat = caveat or ("" if _is_determined(head, context) else "it may be a new definition")
    opens_equations = step.link is links[0] and all(link.sign.text == "=" for link in links)
    if opens_equations and step.link.length == len(links) and not step.above and _may_assign(tree):
        caveat = caveat or "it may be an update, or an equation for a fixed point"
    return replace(step, caveat=caveat, is_foreign=is_foreign)


def _may_assign(tree: Node) -> bool:
    """As `t = t + 1` does."""
    is_equation = (tree.op, tree.text) == ("relation", "=")
    return is_equation and tree.args[0].op == "symbol" and tree.args[0] in free_symbols(tree.args[1])


def _may_be_two(side: Side) -> bool:
    r"""Of what stands between two signs: `a = b \wedge c = d`, or the same with a wide space for the "and"."""
    between = (side.math.tokens[a.end + 1 : b.start] for a, b in pairwise(side.items) if "sign" not in (a.op, b.op))
    is_wide = any(sum(token.text in _SPACES for token in tokens) > 1 for tokens in between)
    return is_wide or any(item.is_sign(r"\wedge", r"\vee") for item in side.items)


def _has_differentials(tree: Node) -> bool:
    r"""A d stands before a function, as in `d \log x`, or before different letters, as in `2t\,dt = du`."""
    pairs = (pair for part in tree.walk() if part.op == "mul" for pair in pairwise(part.args))
    marked = {following for factor, following in pairs if factor == symbol("d")}
    return any(each.op == "function" for each in marked) or sum(each.op == "symbol" for each in marked) > 1


def reason_beside(chain: Chain, at: int) -> str:
    words = [item.text if item.op == "text" else joined(spell([item])) for item in chain.asides.get(at, ())[:-1]]
    return " ".join(word for word in words if word != r"\quad")

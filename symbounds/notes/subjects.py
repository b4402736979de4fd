r"""The subjects that a formula introduces (`a_1, \dots, a_n`, `x \in S`, `f : A \to B`), and their declarations."""

from __future__ import annotations

import re
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.properties import OF_CHANCE, OF_FUNCTIONS, SEQUENCES, Subject, filled
from symbounds.notes.scope import Doubt
from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.habits import Declaration, Setting, Shape
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.spelling import MIRRORED, ORDERS
from symbounds.syntax.latex.meaning.elaborate import Elaborator
from symbounds.syntax.latex.meaning.usage import looks_random
from symbounds.syntax.latex.tree import ALL, Items, Node, conjuncts, joined, number, spell, split, symbol
from symbounds.terms import var

_SIGNS = ("-1,1", "1,-1", "pm1")
_UNIFORM = {"mean": "(s + a) / 2", "variance": "(a - s)^2 / 12"}
_BOTH_SIGNS = {number(1), Node("neg", "", (number(1),))}


def listed(node: Node) -> list[Subject]:
    """The subjects that `node` names, if it is nothing but names."""
    if node.op == "big" and node.text == "Tuple":
        inner = listed(node.args[2])
        return [replace(subject, indices=[(node.args[0], node.args[1]), *subject.indices]) for subject in inner]
    if node.op == "paren":
        inner = listed(node.args[0])
        is_sequence = (
            len(inner) == 1
            and not inner[0].indices
            and [index.text in "ijknt" for index in inner[0].member.args] == [True]
        )
        return [replace(inner[0], indices=[(inner[0].member.args[0], ALL)])] if is_sequence else inner
    parts, found = list(node.args if node.op == "list" else [node]), []
    while run := find_run(parts):
        found += [*map(Subject, parts[: run.first]), Subject(run.member, [(run.variable, run.domain)])]
        parts = parts[run.last + 1 :]
    found += map(Subject, parts)
    return found if all(subject.member.op == "symbol" for subject in found) else []


def introduced_by(node: Node) -> tuple[list[Subject], list[Node]]:
    """The subjects of a formula, and the statements in it that are not about their sorts alone."""
    if found := listed(node):
        return found, []
    if found := _spelt_out(node) or _sorted(node):
        return found, []
    subjects: dict[Node, Subject] = {}
    statements = []
    for part in conjuncts(node):
        sides = part.args if part.op == "relation" else (part,)
        own = listed(sides[0]) or (listed(sides[-1]) if sides[0].op in ("number", "neg") else [])
        own = [subjects.setdefault(subject.member, subject) for subject in own]
        if own and part.text in (r"\in", r"\subset", r"\sim"):
            for subject in own:
                _place_in(subject, part.text, sides[1])
        elif part.op == "relation" or not own:
            statements.append(part)
            for subject in own:
                subject.ranged = subject.ranged or part.text in ORDERS
    return list(subjects.values()), statements


def _spelt_out(node: Node) -> list[Subject]:
    """`p = (p_1, \\dots, p_n)` is a vector, perhaps followed by `\\in S`. `A = (a_{ij})` is not understood."""
    equation, *others = conjuncts(node)
    entries = listed(equation.args[1]) if equation.text == "=" and equation.args[1].text == "( )" else []
    if len(entries) == 1 and equation.args[0].op == "symbol" and entries[0].member.text != equation.args[0].text:
        is_spelt = entries[0].member.text == equation.args[0].text.lower() and entries[0].member.args
        return [Subject(equation.args[0], doubt=Doubt.RESTRICTED)] if is_spelt else []
    if len(entries) != 1 or not entries[0].indices or symbol(entries[0].member.text) != equation.args[0]:
        return []
    space = Node("space", "", (Node("numbers", "R"), entries[0].indices[0][1].args[1]))
    return [Subject(equation.args[0], said={"within": (others[0].args[1] if others else space,)})]


def _sorted(node: Node) -> list[Subject]:
    """`0 \\le x_1 \\le \\dots \\le x_n`."""
    links = conjuncts(node)
    if not all(link.op == "relation" and link.text in ORDERS for link in links):
        return []
    sides = [links[0].args[0], *(link.args[1] for link in links)]
    run = find_run(sides)
    order = next((name for name, sign in SEQUENCES.items() if run and sign == links[run.first].text), "")
    if not run or not order or run.first > 1 or run.last < len(links) - 1:
        return []
    below = [("", MIRRORED[links[0].text], sides[0])] * run.first
    above = [("", links[-1].text, sides[-1])] * (run.last < len(links))
    return [Subject(run.member, [(run.variable, run.domain)], {order: ()}, below + above)]


def _simplex_size(place: Node) -> Node | None:
    if place.op == "symbol" and place.key == "Delta_":
        return place.args[0]
    return (
        place.args[1] if place.op == "pow" and place.args[0].key == "Delta" and place.args[1].op == "symbol" else None
    )


def _place_in(subject: Subject, sign: str, place: Node) -> None:
    if place.op == "pow" and place.args[0].text in ("L", r"\mathcal{L}"):
        subject.said["random"] = ()
    elif sign == r"\in" and place.text == r"\mathcal{F}" and subject.member.text in tuple("ABCDE"):
        subject.said["event"] = ()
    elif sign == r"\in" and (size := _simplex_size(place)):
        subject.said |= {"within": (Node("space", "", (Node("numbers", "R"), size)),), "distribution": ()}
    elif sign == r"\subset" and not subject.indices:
        subject.said["subset"] = (place,)
    elif sign == r"\in" and place.items and place.items[0].is_sign(r"\partial"):
        try:
            call = parse(place.items[1:], Setting({place.items[1].text: Declaration(arguments=(None,))}))
        except InputError:
            call = place
        subject.said["subgradient"] = call.args if call.op == "call" else ()
    elif sign != r"\sim":
        subject.said["within"], subject.ranged = (place,), place.op != "symbol"
    else:
        subject.said["random"] = ()
        subject.suspect(Doubt.NONE if subject.follows_law(place) or place.op == "symbol" else Doubt.RESTRICTED)


def mapped_by(items: Items, setting: Setting) -> list[Subject]:
    r"""`f, g : A \times B \to C`."""
    halves = split(items, ":")
    sets = split(halves[-1], r"\to", r"\mapsto")
    if len(halves) != 2 or len(sets) != 2:
        return []
    subjects = listed(parse(halves[0], setting))
    domains, values = tuple(parse(part, setting) for part in split(sets[0], r"\times")), parse(sets[1], setting)
    for subject in subjects:
        subject.said |= {"function": (), "on": domains, "within": (values,)}
    return subjects


def _shape_in(place: Node, setting: Setting) -> Shape | None:
    if place.op in ("space", "pow"):
        reader = Elaborator([place], setting)
        return tuple(map(reader.value, place.args[1:]))
    if place.op == "such":
        return _shape_in(place.args[1], setting)
    if place.op == "symbol":
        return setting.declared.get(place.key, Declaration()).shape
    return () if place.op in ("numbers", "list", "set", "range", "paren") else None


def settled(subject: Subject) -> Subject:
    """Words that stand for several others, or that depend on each other."""
    said, bounds = subject.said, subject.bounds
    if "orthogonal" in said and (size := said.get("within")) and len(size[0].args) == 3:
        said["isometric"] = said.pop("orthogonal")
    if "vector" in said and subject.indices and "within" not in said and "distribution" in said:
        del said["vector"]
    if {"vector", "distribution", "on"} <= said.keys() and said["on"][0].op == "paren":
        said["within"] = (Node("space", "", (Node("numbers", "R"), said.pop("on")[0].bare)),)
    if "distribution" in said:
        said |= {"nonnegative": (), "sums_to_one": ()}
        said |= {"function": ()} if "on" in said and not subject.indices and "vector" not in said else {}
    if "vector" in said:
        said.pop("count", None)
    if "real" in said and not said.keys() & OF_CHANCE and any(quantity in OF_CHANCE for quantity, _, _ in bounds):
        _settle_sample_mean(subject)
    _settle_signs(subject)
    if "sums_to_one" in said:
        bounds.append(("total", "=", number(1)))
    if "nonexpansive" in said:
        said["lipschitz"] = (number(1),)
    if "standard_gaussian" in said:
        said["gaussian"] = (number(0), number(1))
    known = {quantity: value for quantity, sign, value in bounds if sign == "="} | (
        {"mean": number(0)} if "centred" in said else {}
    )
    if said.get("gaussian") == () and {"mean", "variance"} <= known.keys():
        said["gaussian"] = (known["mean"], known["variance"])
    if scale := said.get("subgaussian"):
        is_square = scale[0].op == "pow" and scale[0].args[1] == number(2)
        said["proxy"] = scale if is_square else (Node("pow", "", (scale[0], number(2))),)
    if "proxy" in said:
        said.pop("subgaussian", None)
        said |= {} if "mean" in known else {"centred": ()}
    if said.get("uniform"):
        said["within"] = said["uniform"]
        if (interval := said["uniform"][0]).op == "list" and len(interval.args) == 2:
            bounds += [(quantity, "=", filled(text, *interval.args)) for quantity, text in _UNIFORM.items()]
    return subject


def _settle_sample_mean(subject: Subject) -> None:
    """The mean of some real numbers is their average."""
    domain = subject.indices[0][1] if len(subject.indices) == 1 else ALL
    if domain.op != "range" or domain.args[0] != number(1):
        return
    subject.suspect(Doubt.RESTRICTED if any(quantity != "mean" for quantity, _, _ in subject.bounds) else Doubt.NONE)
    means = [(sign, value) for quantity, sign, value in subject.bounds if quantity == "mean"]
    subject.bounds[:] = [("total", sign, Node("mul", "", (domain.args[1], value))) for sign, value in means]


def _settle_signs(subject: Subject) -> None:
    """The many ways to say that a sign is fair."""
    said, half = subject.said, Node("div", "", (number(1), number(2)))
    values = [part for name in ("uniform", "within") for part in said.get(name, ())]
    values += [value for quantity, sign, value in subject.bounds if (quantity, sign) == ("", "=")]
    is_sign = "sign" in said or any(re.sub(r"[\\{}+]", "", joined(spell(value.items))) in _SIGNS for value in values)
    is_sign = is_sign or any(value.op == "set" and set(value.args) == _BOTH_SIGNS for value in values)
    if is_sign and ({"fair", "uniform"} & said.keys() or ("probability", "=", half) in subject.bounds):
        for name in ("uniform", "within"):
            said.pop(name, None)
        said["rademacher"] = ()
        subject.bounds.clear()
    elif values and any(quantity == "probability" for quantity, _, _ in subject.bounds):
        subject.retract()
    elif "fair" in said or (is_sign and "random" in said and "sign" in said):
        subject.suspect(Doubt.RESTRICTED)


def declaration_of(subject: Subject, old: Declaration, setting: Setting) -> Declaration:
    """`old`, with what has been said since."""
    said = subject.said.keys() | {quantity for quantity, _, _ in subject.bounds}
    old = Declaration() if old.arguments and said & {"integer", "natural", "count"} else old
    new = old if old.domains else replace(old, domains=tuple(domain for _, domain in subject.indices))
    if "event" in said or old.kind == "truth" or ("probability" in said and not said & OF_CHANCE):
        return replace(new, kind="truth", random=True)
    if {"set", "subset", "nonempty"} & said or old.kind == "set":
        is_class = old.member or bool(said & OF_FUNCTIONS - {"convex"})
        within = None if is_class else subject.said.get("subset") or subject.said.get("within")
        return replace(new, kind="set", shape=_shape_in(within[0], setting) if within else old.shape, member=is_class)
    if within := subject.said.get("within"):
        is_picked = within[0].op == "symbol" and setting.declared.get(within[0].key, Declaration()).member
        new = replace(new, shape=_shape_in(within[0], setting), member=is_picked)
    if new.shape is None and {"vector", "matrix", "identity"} & said:
        sizes = [known.shape[-1] for known in setting.declared.values() if known.shape]
        new = replace(new, shape=(sizes[-1] if sizes else var(r"\dim"),) * (1 + bool({"matrix", "identity"} & said)))
    is_function = said & OF_FUNCTIONS or (said & SEQUENCES.keys() and not subject.member.args)
    is_function = is_function and not said & {"integer", "natural", "count"}
    if is_function and not new.member:
        domains = subject.said.get("on") or ()
        shapes = tuple(_shape_in(domain, setting) for domain in domains) or old.arguments or (None,)
        ranges = tuple(domain if domain.op in ("symbol", "list") else ALL for domain in domains)
        new = replace(new, arguments=shapes, shape=new.shape or (), points=ranges or old.points)
    elif new.shape is None and said & {
        "real",
        "integer",
        "natural",
        "count",
        "positive",
        "nonnegative",
        "rademacher",
        "bernoulli",
    }:
        new = replace(new, shape=())
    if said & OF_CHANCE:
        return replace(new, random=True)
    is_plain = said & {"real", "integer", "count", "vector"} or (subject.ranged and subject.anew)
    is_fixed = "fixed" in said or (is_plain and new.arguments is None and not looks_random(subject.member.text))
    return replace(new, random=False) if is_fixed and new.random is None else new

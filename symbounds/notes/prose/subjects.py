r"""The things that a formula names, and the sort that a description gives them.

>>> from symbounds.syntax.latex.tree import symbol
>>> declaration(Subject(symbol("X"), said={"random": ()}), Declaration()).random
True
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.prose.laws import named_law
from symbounds.notes.prose.properties import COMPOUNDS, OF_CHANCE, OF_FUNCTIONS, Doubt, Subject, filled
from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.habits import Declaration, Shape
from symbounds.syntax.latex.grammar.limits import bindings
from symbounds.syntax.latex.grammar.names import is_bold, is_capital
from symbounds.syntax.latex.tree import ALL, Items, Node, conjuncts, free_names, number, split, symbol
from symbounds.syntax.marks import DIMENSION
from symbounds.terms import Term, num, var
from symbounds.terms.build import LAWS

Parse = Callable[[Items], Node]
_BOUNDS = (r"\le", "<", r"\ge", ">", r"\ne")
_BASES = ("e", "gamma", "rho", "lambda", "beta", "r", "q")
_PARAMETRISED = ("strongly_convex", "smooth", "lipschitz", "subgaussian", "bernoulli", *LAWS[1:])
_OF_VECTORS = frozenset({"vector", "unit", "ball", "radius", "subgradient", "projection", "gradient_of"})
_OF_MATRICES = frozenset({"matrix", "symmetric", "semidefinite", "identity"})
_OF_NUMBERS = frozenset({"real", "integer", "natural", "count", "chance", "binary", "sign", "rademacher", "bernoulli"})


def named_by(node: Node) -> list[Subject]:
    r"""The subjects of `x, y`, of `X_1, \dots, X_n` or of `f(x)`. Empty if the formula is not just names."""
    if node.op == "big" and node.text == "Tuple":
        inner = named_by(node.args[2])
        return [replace(each, indices=[node.args[:2], *each.indices]) for each in inner]  # type: ignore[list-item]
    if node.op in ("paren", "set") and node.items and len(node.args) + (node.op == "paren") > 1:
        return named_by(node.args[0] if node.op == "paren" else replace(node, op="list"))
    if node.op == "list":
        parts, found = list(node.args), []
        while run := find_run(parts):
            if run.member != run.variable:
                found.append(Subject(run.member, [(run.variable, run.domain)]))
            del parts[run.first : run.last + 1]
        others = [named_by(part) for part in parts]
        return found + [each for own in others for each in own] if all(others) else []
    if node.op == "call" and all(arg.op == "symbol" or arg.items[:1] for arg in node.args[1:]):
        return [Subject(node.args[0], said={"applied": node.args[1:]})]
    return [Subject(node)] if node.op == "symbol" else []


def introduced_by(node: Node) -> list[Subject]:
    """Names that are something else unless the text introduces them: the function `E(x)`, and the iterate `x^k`."""
    if node.op == "average" and node.items[0].op == "name" and node.args[2].text.islower():
        return [Subject(symbol(node.items[0].text), said={"applied": node.args[2:]})]
    is_raised = node.op == "pow" and node.args[0].op == "symbol" and node.args[1].text in tuple("1ijklt")
    return [Subject(node.args[0], said={"raised": ()})] if is_raised and node.args[0].text not in _BASES else []


def typed_by(items: Items, parse: Parse) -> list[Subject]:
    r"""The functions of `f, g : A \times B \to C`."""
    names, *signature = split(items, ":")
    if len(signature) != 1 or len(ends := split(signature[0], r"\to", r"\mapsto")) != 2:
        return []
    subjects = named_by(parse(names))
    domains = tuple(_or_anything(part, parse) for part in split(ends[0], r"\times"))
    values = _or_anything(split(ends[1], r"\cup")[0], parse)
    for subject in subjects:
        subject.said |= {"function": (), "from": domains} | ({} if values == ALL else {"within": (values,)})
    return subjects


def tending(items: Items, parse: Parse) -> list[Subject]:
    r"""The variables of `n, d \to \infty` or of `x \to 0`."""
    names, *target = split(items, r"\to")
    if [[item.text for item in each if not item.is_sign("+")] for each in target] not in ([["0"]], [[r"\infty"]]):
        return []
    subjects = [each for each in named_by(parse(names)) if not each.member.args and not each.said]
    return [replace(each, said={"tends": (parse(target[0]),)}, anew=False) for each in subjects]


def drawn_given(items: Items, parse: Parse) -> list[Subject]:
    r"""The variable of `x \mid \mu \sim N(\mu, 1)`, if its conditions are parameters of a named law."""
    left, *law = split(items, r"\sim")
    name, *given = split(left, r"\mid")
    if len(law) != 1 or len(given) != 1:
        return []
    kind, parameters = named_law(parse(law[0]))
    is_plain = kind and free_names(parse(given[0])) <= frozenset().union(*map(free_names, parameters))
    return [replace(each, said={kind: parameters}) for each in named_by(parse(name))] if is_plain else []


def markov_chain(items: Items, parse: Parse) -> list[Subject]:
    r"""The variables of the Markov chain `X \to Y \to Z`."""
    parts = split(items, r"\to", "-")
    if len(parts) != 3 or not all(len(part) == 1 and part[0].op == "name" for part in parts):
        return []
    first, middle, last = (Subject(parse(part), said={"random": ()}) for part in parts)
    for end in (first, last):
        end.add("independent_given", (middle.member,))
    return [first, middle, last]


def _or_anything(items: Items, parse: Parse) -> Node:
    try:
        return parse(items)
    except InputError:
        return ALL


def ranged_by(node: Node) -> list[Subject]:
    r"""The subjects of `x, y \in S`, `0 < \delta < 1`, `X \sim D` or `n \ge 1`. Empty for any other statement."""
    subjects: dict[Node, Subject] = {}
    parts = conjuncts(node)
    for part in parts:
        if part.op != "relation" or part.text not in (*_BOUNDS, r"\in", r"\sim", r"\subset"):
            return []
        left, right = part.args
        is_middle = part is parts[0] and any(other.args[:1] == (right,) for other in parts[1:2])
        is_mirrored = part.text in _BOUNDS and (is_middle or not free_names(left))
        named = right if is_mirrored else left
        own = named_by(named) if named.op != "call" or (len(parts) == 1 and _is_space(right)) else []
        if not own:
            return []
        for subject in own:
            subject = subjects.setdefault(subject.member, subject)
            subject.ranged = True
            if part.text in _BOUNDS:
                sign = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}.get(part.text) if is_mirrored else None
                subject.add_bound("", sign or part.text, left if is_mirrored else right)
            else:
                subject.add({r"\in": "within", r"\sim": "law", r"\subset": "subset"}[part.text], (right,))
                if part.text == r"\sim":
                    subject.said["random"] = ()
    return list(subjects.values())


def is_in_a_space(subject: Subject) -> bool:
    """Of all vectors, or all matrices, of one size."""
    return any(map(_is_space, subject.said.get("within", ())))


def is_only_ranged(subject: Subject) -> bool:
    """No word gives it a property."""
    return subject.said.keys() <= {"within", "vector", "matrix", "real"}


def is_only_sorted(subject: Subject) -> bool:
    r"""As by `x \in \mathbb{R}^n`, which rules out no value."""
    return is_only_ranged(subject) and not subject.bounds and all(map(_is_space, subject.said.get("within", (ALL,))))


def _is_space(place: Node) -> bool:
    return place.op == "space" and place.args[0].text == "R"


def quantified_by(node: Node) -> list[tuple[Node, Node]]:
    """The variables of what stands after "for all", and the set that each runs over."""
    if node.op == "list":
        return [(part, ALL) for part in node.args] if all(part.op == "symbol" for part in node.args) else []
    found = bindings(node) if node.op != "relation" or node.text != "=" else []
    return found if all(variable.op == "symbol" and not variable.args for variable, _ in found) else []


def expand_properties(subject: Subject) -> None:
    """Replace the properties that stand for others, and hand each "with constant L" and "at x" to its property."""
    said = subject.said
    for name in [name for name in said if name in COMPOUNDS]:
        arguments = said.pop(name)
        said |= {part: said.get(part, arguments) for part in COMPOUNDS[name]}
    if subject.has_noun and not said.get("measurable"):
        subject.suspect(Doubt.DESCRIBED)
    if said.get("measurable"):
        said["measurable_by"] = said.pop("measurable")
    if said.pop("integrable", None) is not None and subject.member.text in tuple("UVWXYZ"):
        said["random"] = ()
    if "endless" in said:
        said["tends"] = (Node("constant", "oo"), *said.pop("endless"))
    _as_law(subject)
    if "symmetric" in said and "matrix" not in said and said.keys() & OF_CHANCE and not is_in_a_space(subject):
        del said["symmetric"]  # It is its law that is.
        subject.suspect(Doubt.RESTRICTED)
    if "integer" in said and said.get("uniform", (ALL,))[0].op == "list":
        subject.retract()
    if any(_has_a_negative_point(place) for place in said.get("within", ())):  # a binary label in {-1, 1}
        said.pop("binary", None)
        said.pop("bernoulli", None)
    if "standard_gaussian" in said:
        said["gaussian"] = (number(0), number(1))
    stated = {quantity: value for quantity, sign, value in subject.bounds if sign == "="}
    if said.get("gaussian") == () and {"mean", "variance"} <= stated.keys():
        said["gaussian"] = (stated["mean"], stated["variance"])
    if said.get("poisson") == () and "mean" in stated:
        said["poisson"] = (stated["mean"],)
        subject.bounds.remove(("mean", "=", stated["mean"]))
    if "geometric_on" in said and _starts_at_one(said["geometric_on"][0]):
        said["geometric"] = said.pop("geometric_on")[1:]
    if "gradient" in said and "lipschitz" in said:
        del said["gradient"]
        said["smooth"] = said.pop("lipschitz")
    for extra, takers in (("parameter", _PARAMETRISED), ("at", ("subgradient", "gradient_of", "projection"))):
        if extra in said and (taker := next((name for name in takers if name in said), "")):
            more = said.pop(extra)
            if not (taker in LAWS and said[taker] == more):  # "Exp(b), with rate b" says it twice.
                said[taker] += more
    if "nonexpansive" in said:
        said["lipschitz"] = (number(1),)
    if "subgaussian" in said:
        scale = said.pop("subgaussian")
        if scale and "proxy" not in said:
            said["proxy"] = (filled("s^2", scale[0]),)
        if "mean" not in stated and "centred" not in subject.waived and not said.keys() & {"positive", "nonnegative"}:
            said["centred"] = ()
        subject.suspect(Doubt.NONE if "proxy" in said else Doubt.RESTRICTED)
    if (places := said.get("uniform") or (said.get("within") if "fair" in said else None)) and _is_signs(places[0]):
        said.pop("uniform", None)
        said["rademacher"] = ()
    if "sign" in said and ("fair" in said or "random" in said):
        said["rademacher"] = said.pop("sign")
    if "distribution" in said and (subject.indices or "vector" in said):
        said |= {"nonnegative": (), "sums_to_one": (), "entrywise": ()}
    if "sums_to_one" in said:
        subject.bounds.append(("total", "=", number(1)))


def _as_law(subject: Subject) -> None:
    """Weights are a distribution entry by entry. Any other is a function, and positive wherever it is used."""
    said = subject.said
    if "mass" in said and (size := _count_of(said.get("uniform", (ALL,))[0])):
        said["on"], said["flat"] = said.pop("uniform"), (size,)
    if "distribution" in said and ("discrete" in said or said.get("on", (ALL,))[0].op == "range"):
        said["mass"] = said.pop("distribution")
    if said.keys() & {"mass", "distribution"} and (subject.indices or "vector" in said or subject.ranged):
        said["distribution"] = said.pop("mass", ())
    elif said.keys() & {"mass", "density", "distribution"}:
        if said.keys() & {"gaussian", "standard_gaussian"} and "applied" in said:  # Its formula is known by its name.
            said.pop("gaussian", None)
            subject.bounds.clear()
        for name in ("positive", "nonnegative"):
            said.pop(name, None)


def _count_of(place: Node) -> Node | None:
    r"""The K of `\{1, \dots, K\}`."""
    run = find_run(place.args) if place.op == "set" else None
    place = run.domain if run and run.member == run.variable else place
    if place.op == "range" and place.args[0] == number(1) and place.args[1].op != "constant":
        return place.args[1]
    return None


def _starts_at_one(place: Node) -> bool:
    return place.op == "set" and place.args[:2] == (number(1), number(2)) and place.args[-1].op == "dots"


def _has_a_negative_point(place: Node) -> bool:
    return any(part.is_sign("-", r"\pm") for item in place.items for part in item.walk())


def _is_signs(place: Node) -> bool:
    return place.op == "set" and set(place.args) == {number(1), Node("neg", "", (number(1),))}


def declaration(subject: Subject, old: Declaration, known: Mapping[str, Declaration] | None = None) -> Declaration:
    """`old`, with what the description adds. `known` has the other symbols."""
    said, known = subject.said, known or {}
    words = said.keys() | {quantity for quantity, _, _ in subject.bounds}
    new = replace(old, shape=_shape(subject, known, old))
    if subject.indices and len(subject.indices) == len(subject.member.args):
        ranges = dict(subject.indices)
        new = replace(new, domains=tuple(ranges.get(index, ALL) for index in subject.member.args))
    new = replace(new, runs=new.runs or "running" in said, is_weights=new.is_weights or "sums_to_one" in said)
    if words & {"algebra", "filtration"}:
        return replace(new, kind="element", random=True)
    if words & {"mass", "density", "distribution"} and not (new.shape or subject.indices or subject.ranged):
        count = len(said.get("applied", (None,)))
        points = said.get("on", ()) if count == 1 else ()
        return replace(new, arguments=(None,) * count, points=points, law="mass" if "mass" in said else "density")
    if words & {"event", "disjoint", "probability"} and "random" not in said and "set" not in said:
        return replace(new, kind="truth", random=True)
    if "set" in said and subject.member.text.islower() and subject.member.text.isalpha():  # "the class k"
        subject.suspect(Doubt.DESCRIBED)
    elif "set" in said or ("subset" in said and old.kind != "truth"):
        members = next((_shape_in(place, known) for place in (*said.get("subset", ()), *said.get("within", ()))), None)
        return replace(new, kind="set", shape=members, member="function" in said)
    if words & OF_CHANCE and not (words & OF_FUNCTIONS or "applied" in said):
        new = replace(new, random=True)
    elif "fixed" in said:
        new = replace(new, random=False)
    new = replace(new, raised=new.raised or "raised" in said)
    if "function_of" in said and "applied" not in said:
        return replace(new, varies_with=tuple(part.text for name in said["function_of"] for part in name.walk()))
    if "from" in said:
        new = replace(new, arguments=tuple(_shape_in(place, known) for place in said["from"]), points=said["from"])
    elif "applied" in said or (words & OF_FUNCTIONS and new.arguments is None):
        new = replace(new, arguments=old.arguments or (None,) * len(said.get("applied", (None,))))
    classes = (known.get(place.key) for place in said.get("within", ()) if place.op == "symbol")
    return replace(new, member=new.member or any(each and each.member for each in classes))


def _shape(subject: Subject, known: Mapping[str, Declaration], old: Declaration) -> Shape | None:
    said = subject.said
    for place in said.get("within", ()):
        if (shape := _shape_in(place, known)) is not None and ("entrywise" not in said or shape):
            return shape
    if said.keys() & _OF_MATRICES and (is_capital(subject.member.text) or "matrix" in said):
        return old.shape if len(old.shape or ()) == 2 else (DIMENSION, DIMENSION)
    if said.keys() & _OF_VECTORS and ("vector" in said or "applied" not in said):
        return old.shape or (DIMENSION,)
    has_numeric_bound = any(not quantity and value.op == "number" for quantity, _, value in subject.bounds)
    is_number = said.keys() & (_OF_NUMBERS | {"positive", "between"}) or has_numeric_bound
    is_entrywise = "entrywise" in said or is_bold(subject.member.text)
    return () if is_number and old.shape is None and not is_entrywise else old.shape


def _shape_in(place: Node, known: Mapping[str, Declaration]) -> Shape | None:
    """The shape of the members of a set."""
    if place.op in ("numbers", "range") or (place.op == "list" and len(place.args) == 2):
        return ()
    if place.op == "set":
        return () if all(part.op in ("number", "neg", "dots") for part in place.args[:1]) else None
    if place.op == "space" or (place.op == "pow" and place.args[0].bare.op in ("list", "set")):
        return tuple(_size(size) for size in place.args[1:3])
    if place.op == "call" and place.args[0].text in ("M", r"\mathcal{M}", r"\mathrm{GL}") and place.args[0].args:
        return (_size(place.args[0].args[0]),) * 2
    declared = known.get(place.key) if place.op == "symbol" else None
    return declared.shape if declared and declared.kind == "set" else None


def _size(node: Node) -> Term:
    is_plain = node.op == "symbol" and not node.args
    return num(int(node.text)) if node.text.isdigit() else var(node.text) if is_plain else DIMENSION


def parameters_of(subject: Subject) -> Iterator[Node]:
    """The names that a description brings in besides its subject, such as the L of "L-smooth"."""
    values = [value for name, parts in subject.said.items() if name != "applied" for value in parts]
    for value in (*values, *(value for *_, value in subject.bounds), *(domain for _, domain in subject.indices)):
        yield from (part for part in value.walk() if part.op == "symbol")

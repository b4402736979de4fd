"""What the properties of unknown functions say at the points that a goal speaks of."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product

from symbounds.kernel.axioms.general import IN_ONE_VARIABLE
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.convexity import at_points, definitions, strong_convexity
from symbounds.search.strategies.general.plans import attempts, instance_of
from symbounds.search.strategies.general.views import closed_parts, place
from symbounds.terms import ZERO, Term, all_of, body_at, fresh, lt, make, sort_of

MOST_POINTS = 4

_AT_ORDERED_PAIRS = {
    "convex": "convexity",
    "concave": "concavity",
    "strongly_convex": "strong convexity",
    "smooth": "smoothness",
    "increasing": "an increasing function",
    "decreasing": "a decreasing function",
}
_CONSEQUENCES = (
    ("smooth", "a smooth function is differentiable"),
    ("smooth", "a smoothness constant is not negative"),
    ("lipschitz", "a Lipschitz constant is not negative"),
    ("strongly_convex", "a strongly convex function is convex"),
)
_CONSTANTS = {"strongly_convex": "m", "smooth": "L", "lipschitz": "L"}
_PROPERTIES = (*_AT_ORDERED_PAIRS, "lipschitz", "differentiable")


class UnknownFunction:
    """An unknown function, with the statements of its properties."""

    def __init__(self, setting: Setting, head: Term, properties: list[Term]) -> None:
        self.setting, self.head, self.has = setting, head, {statement.op: statement for statement in properties}

    def points(self, about: Term, *, slopes: bool = False) -> list[Term]:
        """Where a term evaluates the function or its gradient; or with `slopes`, just the gradient."""
        head = self.setting.context.normal(self.head).term
        heads = [make("grad", head)] if slopes else [make("grad", head), head]
        about = all_of(about, *self.setting.context.definitions)
        found = (part.args[1] for part in closed_parts(about) if part.op == "at" and part.args[0] in heads)
        return list(dict.fromkeys(found))

    def law(self, name: str, *points: Term, of: str = "") -> list[Fact]:
        """A law at some points, with the constants of all its properties, or of the one named."""
        values = {"f": self.head}
        values |= {_CONSTANTS[op]: self.has[op].args[1] for op in self.has if op in _CONSTANTS and op == (of or op)}
        values |= at_points(points)
        if name == "a Lipschitz function" and (size := _size_of_values(self.head)):
            return instance_of(self.setting, "a Lipschitz map", values | {"n": size})
        plain = "d" in values or not points or of in ("increasing", "decreasing")
        return instance_of(self.setting, name if plain else name + IN_ONE_VARIABLE, values)


def _size_of_values(head: Term) -> Term | None:
    root = place(head)[0]
    size = sort_of(place(root.args[0])[0]).takes[-1].shape if root.op == "grad" else sort_of(root).shape
    return size[0] if size else None


def unknowns(setting: Setting) -> list[UnknownFunction]:
    def collect() -> list[UnknownFunction]:
        found: dict[Term, list[Term]] = {}
        for claim in setting.context.facts:
            if claim.op in _PROPERTIES and claim.args[0].op in ("var", "at", "grad"):
                found.setdefault(claim.args[0], []).append(claim)
        return [UnknownFunction(setting, head, properties) for head, properties in found.items()]

    return setting.memo("unknown functions", collect)


def _minimisers(f: UnknownFunction) -> dict[Term, Term]:
    """The points that a hypothesis calls minimisers, each with that hypothesis."""
    found = {}
    for claim in f.setting.context.statements("ForAll"):
        sides = claim.args[2].args
        compares_values = claim.args[2].op == "le" and all(side.op == "at" and side.args[0] is f.head for side in sides)
        if compares_values and claim.args[0] not in sides[0].free:
            found[sides[0].args[1]] = claim
    return found


def _growth(f: UnknownFunction, least: Term, y: Term) -> Fact:
    """Once the value at the minimiser is unfolded, its hypothesis is not recognised, so it is restated for the law."""
    context, stated = f.setting.context, _minimisers(f)[least]
    law = AXIOMS["quadratic growth" + ("" if least.op == "Tuple" else IN_ONE_VARIABLE)]
    values = {"f": f.head, "m": f.has["strongly_convex"].args[1], **at_points([least, y])}
    wanted = law.at(values)[0][-1]
    w = fresh("w!", f.setting.variables | wanted.free, wanted.args[0].sort)
    instance = rules.specialise(context, context.fact(stated), w)
    each = rules.by_signs(context, body_at(wanted, w), gap(instance.claim), [instance])
    return apply(context, law, values, [rules.generalise(context, wanted, w, each)])


def _smoothness(setting: Setting, claim: Term) -> list[Fact]:
    """From a hypothesis that spells out that a gradient is Lipschitz."""
    (x, _, inner), gradients = claim.args, [part for part in claim.subterms() if part.op == "grad"]
    if len(gradients) != 1 or inner.op != "ForAll" or inner.args[2].op != "le":
        return []
    bound = setting.context.normal(inner.args[2].args[1])
    constant = bound.split(x).popitem()[1].term if bound.parts else x
    values = {"f": gradients[0].args[0], "L": constant, **dict(zip("d", x.sort.shape, strict=False))}
    law = "smoothness from the gradient" + ("" if x.sort.shape else IN_ONE_VARIABLE)
    return instance_of(setting, law, values) if constant.free <= claim.free else []


def _of_regularised(setting: Setting) -> Iterator[Fact]:
    """That a defined function with a minimiser is strongly convex, where only its formula says so."""
    stated = {f.head for f in unknowns(setting) if "strongly_convex" in f.has}
    for head in definitions(setting):
        if head not in stated and _minimisers(UnknownFunction(setting, head, [])):
            facts = strong_convexity(setting, head)
            yield from (fact for fact in facts if setting.known(lt(0, fact.claim.args[1])))


def _as_claimed(setting: Setting, goal: Term) -> Iterator[Fact]:
    """The convexity that a goal claims for a defined function."""
    for part in closed_parts(goal):
        if part.op == "strongly_convex" and part.args[0] in definitions(setting):
            yield from strong_convexity(setting, *part.args)
        elif part.op == "convex" and part.args[0] in definitions(setting):
            law, values = AXIOMS["a strongly convex function is convex"], {"f": part.args[0], "m": ZERO}
            facts = strong_convexity(setting, part.args[0], ZERO)
            yield from attempts(partial(apply, setting.context, law, values, [fact]) for fact in facts)


def consequences(setting: Setting) -> list[Fact]:
    """Properties that follow from the stated ones, and that the gradient is 0 at a minimiser."""
    found = [fact for claim in setting.context.statements("ForAll") for fact in _smoothness(setting, claim)]
    found += _of_regularised(setting)
    for f in unknowns(setting):
        if f.head.op == "grad" and "lipschitz" in f.has:
            values = {"f": f.head.args[0], "L": f.has["lipschitz"].args[1]}
            found += instance_of(setting, "a Lipschitz gradient is smoothness", values)
        for op, name in _CONSEQUENCES:
            if op in f.has:
                found += f.law(name, of=op)
        for point in _minimisers(f) if "differentiable" in f.has else ():
            found += f.law("the gradient at a minimiser", point)
    return [fact for fact in found if not setting.context.is_evident(fact.claim)]


def _about_one(f: UnknownFunction, goal: Term, around: Term) -> Iterator[Fact]:
    everything = all_of(goal, around)
    points, sloped = f.points(everything)[:MOST_POINTS], f.points(everything, slopes=True)[:MOST_POINTS]
    for op, name in _AT_ORDERED_PAIRS.items():
        if op in f.has and (op != "convex" or "strongly_convex" not in f.has):
            for x, y in permutations(points, 2):
                if x in sloped or not sloped or op != "smooth":
                    yield from f.law(name, x, y, of=op)
    if "lipschitz" in f.has:
        for x, y in combinations(points, 2):
            yield from f.law("a Lipschitz function", x, y, of="lipschitz")
        for x in sloped:
            yield from f.law("the gradient of a Lipschitz function", x, of="lipschitz")
    for least in _minimisers(f) if "strongly_convex" in f.has else ():
        for y in points:
            yield from f.law("quadratic growth", least, y) or attempts([partial(_growth, f, least, y)])
    if "smooth" in f.has:
        yield from _of_smooth(f, points, sloped)


def _of_smooth(f: UnknownFunction, points: list[Term], sloped: list[Term]) -> Iterator[Fact]:
    flat = [f.setting.context.normal(point).term for point in _minimisers(f)]
    for x, y in combinations(dict.fromkeys([*sloped, *flat]), 2):
        if "convex" in f.has:
            yield from (*f.law("cocoercivity", x, y, of="smooth"), *f.law("cocoercivity", y, x, of="smooth"))
        if "strongly_convex" in f.has:
            yield from f.law("cocoercivity under strong convexity", x, y)
        yield from f.law("a Lipschitz gradient", x, y, of="smooth")
    for x, y in product(flat, points):
        if x not in sloped:
            yield from f.law("smoothness", x, y, of="smooth")
    if any(f.head in claim.free and claim.args[1].op == "Reals" for claim in f.setting.context.statements("ForAll")):
        yield from (fact for x in sloped for fact in f.law("a gradient step", x, of="smooth"))


def function_facts(setting: Setting, goal: Term, around: Term) -> list[Fact]:
    """The laws of the functions, at the points of a goal and of the hypotheses around it."""
    laws = [fact for f in unknowns(setting) for fact in _about_one(f, goal, around)]
    return [*laws, *_as_claimed(setting, goal)]

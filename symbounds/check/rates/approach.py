"""What tends where in a question, what stays fixed, and the paths along which that can happen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from random import Random

from symbounds.check.outcome import Question
from symbounds.search.region import Region
from symbounds.search.samples import SimpleDraw
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    INFINITY,
    REAL,
    Term,
    all_of,
    conjuncts,
    in_order,
    integer,
    le,
    log,
    lt,
    make,
    mul,
    num,
    substitute,
    var,
)

T = var("t!")
"""What runs along a path, to infinity."""
LATE = lt(100, T)
"""From here on its iterated logarithms are positive."""
_MOST_ROUNDS, _MOST_PATHS = 4, 30


@dataclass(frozen=True)
class Approach:
    """The hypotheses of a question about growth, sorted by their part in it.

    targets:     for each variable that moves, where it tends.

    definitions: the values of the variables that an equation defines.
    others:      the other hypotheses, with those values put in, each with the one that was written.
    """

    targets: dict[Term, Term]
    definitions: dict[Term, Term]
    others: dict[Term, Term]
    uses: tuple[Term, ...]

    @staticmethod
    def of(question: Question, op: str) -> Approach:
        """`op` is the property that says what moves."""
        said = [each for each in question.hypotheses if each.op == op and each.args[0].op == "var"]
        targets = {each.args[0]: each.args[1] if op == "tends" else INFINITY for each in said}
        equations = [each for each in question.hypotheses if each.op == "eq" and each.args[0].op == "var"]
        equations = [each for each in equations if each.args[0] not in {*targets, *each.args[1].free}]
        definitions = {each.args[0]: each.args[1] for each in reversed(equations)}
        for _ in range(_MOST_ROUNDS):
            definitions = {name: substitute(value, definitions) for name, value in definitions.items()}
        rest = [each for each in question.hypotheses if each.op not in ("tends", "large") and each not in equations]
        rest = [each for each in rest if each not in map(integer, definitions)]  # Rounding changes no order.
        others = {part: each for each in rest for part in conjuncts(substitute(each, definitions))}
        return Approach(targets, definitions, others, (*said, *equations))

    def moving(self, claim: Term) -> list[Term]:
        return [x for x in self.targets if x in claim.free]

    def fixed(self, claim: Term) -> list[Term]:
        return [x for x in in_order(claim.free - self.targets.keys() - self.tied(claim)) if x.sort == REAL]

    def tied(self, claim: Term) -> frozenset[Term]:
        """Its other variables that a hypothesis compares with one that moves, so that they may move too."""
        linked = all_of(*(each for each in self.others.values() if each.free & self.targets.keys()))
        return (linked.free & claim.free).difference(self.targets)

    def sides(self, x: Term, pace: Term = T) -> list[Term]:
        """The ways in which a variable nears its target: from above and from below, if that is finite."""
        target = self.targets[x]
        if INFINITY in target.subterms():
            return [pace if target is INFINITY else -pace]
        return [1 / pace, -1 / pace] if target is num(0) else [target + 1 / pace, target - 1 / pace]

    def paths(self, claim: Term) -> Iterator[dict[Term, Term]]:
        """With one variable, all that there are. With more, some in which they move at different speeds."""
        moving = [x for x in self.targets if x in all_of(claim, *self.others).free]
        paces = [T, T**2, num(2) ** T] if len(moving) > 1 else [T]
        options = [[side for pace in paces for side in self.sides(x, pace)] for x in moving]
        for values in islice(product(*options), _MOST_PATHS):
            yield dict(zip(moving, values, strict=True))

    def logarithm(self, claim: Term) -> Term:
        """That of the product of what grows: the factor whose powers a tilde hides."""
        moving = ((x, self.targets[x]) for x in self.moving(claim))
        return log(mul(*(x if target is INFINITY else make("Abs", x) ** -1 for x, target in moving)))

    def is_whole(self) -> bool:
        return any(integer(x) in self.others for x in self.targets)

    def beyond(self, threshold: int) -> list[Term]:
        """That each variable that grows is at least so large, and each that tends to 0 at most one over that."""
        bounds = {INFINITY: lambda x: le(threshold, x), num(0): lambda x: all_of(lt(0, x), le(x * threshold, 1))}
        return [bounds[target](x) for x, target in self.targets.items() if target in bounds]

    def words(self, claim: Term) -> str:
        moves = " and ".join(f"{write_plain(x)} tends to {write_plain(self.targets[x])}" for x in self.moving(claim))
        fixed = ", ".join(map(write_plain, self.fixed(claim)))
        return moves + (f", with {fixed} fixed" if fixed else "")


def simple_points(conditions: Sequence[Term], variables: Iterable[Term], count: int) -> list[dict[Term, Term]]:
    """Short values for the variables that stay fixed, which seem to meet these core conditions."""
    region = Region(conditions, in_order(all_of(*conditions).free.union(variables)))
    points = region.build(4 * count, SimpleDraw(Random(0)))
    inside = points.where(region.contains(points))
    return list({tuple(point.items()): point for point in map(inside.exact, range(len(inside)))}.values())[:count]

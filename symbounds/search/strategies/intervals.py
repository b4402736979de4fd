"""Goals in up to three variables: enclose the gap, and cut off the stretches where it comes near to zero."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from symbounds.kernel.inference.boxes import by_boxes, by_evaluation
from symbounds.numeric.balls import Points
from symbounds.search.atoms import atoms_of
from symbounds.search.cuts import middle, widest
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies.logic import cases
from symbounds.terms import FUNCTIONS, le, num
from symbounds.terms.calculus import derivative

BOXES = {1: 160, 2: 300, 3: 200}
"""How many boxes may be tried, by the number of variables."""
_STEPS = sorted({Fraction(2) ** k for k in range(-8, 13)} | {Fraction(3, 2), Fraction(3), Fraction(6)})


def evaluate(goal: Goal) -> Iterator[Plan]:
    if not goal.claim.free:
        yield done(by_evaluation(goal.claim))


def enclose(goal: Goal) -> Iterator[Plan]:
    variables = goal.claim.free
    plain = all(atom.op in (*FUNCTIONS, "Max", "Min", "pow") for atom in atoms_of(goal.claim))
    ranges = [goal.context.range(x) for x in variables]
    bounded = all(type(values.low) is not float and type(values.high) is not float for values in ranges)
    if plain and len(variables) in BOXES and (bounded or len(variables) == 1) and _has_room(goal):
        yield done(by_boxes(goal.context, goal.claim, BOXES[len(variables)] if bounded else 40, widest, middle))


def _has_room(goal: Goal) -> bool:
    """Boxes cannot close in on a place where the sides touch, so look at how near they come."""
    parts = [goal.setting.points(goal.claim).values(part) for part in goal.poly.term.args if goal.poly.term.op == "add"]
    least = 1e-9 if len(goal.claim.free) == 1 else 1e-3
    return not any(abs(sum(terms)) < least * sum(map(abs, terms)) for terms in zip(*parts, strict=True))


def cut(goal: Goal) -> Iterator[Plan]:
    """Cut the line where the outermost stretch on which the gap is monotone begins, or else near 1."""
    if len(goal.claim.free) != 1:
        return
    [x] = goal.claim.free
    values, slope = goal.context.range(x), derivative(goal.poly.term, x)
    grid = _grid(values.low, values.high)
    if goal.context.is_integer(x):
        grid = [value for value in grid if value.denominator == 1]
    signs = Points.of([{x: num(value)} for value in grid]).values(slope) if slope and grid else []
    turns = [i for i, (a, b) in enumerate(pairwise(signs)) if a * b < 0]
    wanted = []
    if turns:
        before, after = grid[max(turns[0] - 1, 0)], grid[min(turns[-1] + 2, len(grid) - 1)]
        wanted += [after, before] if type(values.high) is float else [before, after]
    if grid:
        wanted.append(min(grid, key=lambda value: (value.denominator, abs(abs(value) - 1))))
    for place in list(dict.fromkeys(wanted))[:3]:
        yield cases(goal, le(x, place), -1)


def _grid(low: Fraction | float, high: Fraction | float) -> list[Fraction]:
    """Simple numbers strictly between two ends, closer together near each end."""
    if type(low) is not float and type(high) is not float:
        inner = [low + (high - low) * Fraction(k, 16) for k in range(1, 16)] if low < high else []
        return [Fraction(value).limit_denominator(int(24 / min(high - low, 1)) + 1) for value in inner]
    anchor = Fraction(low if type(low) is not float else high if type(high) is not float else 0).limit_denominator(8)
    values = [*(anchor - step for step in reversed(_STEPS)), anchor, *(anchor + step for step in _STEPS)]
    return [value for value in values if low < value < high]

"""Induction on an integer that ends a sum or a product, is under a factorial, or indexes a family."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import by_lemma
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import atoms_of, by_power
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.region import is_scalar
from symbounds.search.solving import bounds
from symbounds.search.strategies.bounding import power_pivot, subtract
from symbounds.search.strategies.sums.ranges import over_ranges, parts_of, ratio_base, split_at
from symbounds.terms import Term, all_of, function, in_order, substitute


def _recursive(term: Term, n: Term) -> list[Term]:
    """The atoms whose value at n + 1 comes from that at n."""
    ranged = [atom for atom in over_ranges(term, "Sum", "Product") if n in atom.args[1].args[1].free]
    indexed = [atom for atom in atoms_of(term) if atom.op in ("gamma", "at") and n in atom.args[-1].free]
    of_members = [atom for atom in atoms_of(term) if _is_of_a_member(atom, n)]
    return [atom for atom in ranged if n not in atom.args[2].free] + indexed + of_members


def _is_of_a_member(atom: Term, n: Term) -> bool:
    """Such as the norm of the n-th of some vectors, or the mean of the n-th of some random variables."""
    heads = (part.args[0] for part in atom.subterms() if part.op == "at" and n in part.args[1].free)
    is_fixed = atom.op in ("Sum", "Sup", "Mean") and n not in atom.args[1].free
    return is_fixed and any(head.op == "var" and (head.sort.shape or atom.op == "Mean") for head in heads)


def induction(goal: Goal) -> Iterator[Plan]:
    setting = goal.setting
    for n in in_order(goal.claim.free):
        if _recursive(goal.claim, n) and goal.context.is_integer(n) and not n.name.startswith("j!"):
            starts = [end.value for end in bounds(setting, n) if end.lower and goal.context.is_integer(end.value)]
            for start in sorted(starts, key=lambda start: start not in goal.claim.free)[:2]:
                with suppress(Refusal):
                    yield from _induct(goal, n, start)


def _induct(goal: Goal, n: Term, start: Term) -> Iterator[Plan]:
    setting, j = goal.setting, goal.setting.new_variable("j!", goal.claim)
    motive = substitute(goal.claim, {n: j})
    base = setting.goal(substitute(motive, {j: start}))
    between = setting.assuming(rules.induction_range(j, start, n))
    if not between.is_scalar(motive):
        between = between.assuming(motive)
    following = between.goal(substitute(motive, {j: j + 1}))
    ranged = [atom for atom in _recursive(motive, j) if atom.op in ("Sum", "Product") and j in atom.args[1].free]
    series = [] if between.is_scalar(motive) else [fact for atom in ranged for fact in _geometric(between, atom)]
    following = following.assuming(all_of(*(fact.claim for fact in series)))

    def finish(first: Fact, step: Fact) -> Fact:
        for lemma in series:
            step = by_lemma(lemma, step)
        return rules.by_induction(goal.context, motive, j, start, n, first, step)

    for move in _moves(following, ranged, motive, j) if setting.likely(base.claim) else ():
        yield Plan([base, move], finish, -2)


def _geometric(setting: Setting, atom: Term) -> Iterator[Fact]:
    """What `q - 1` times a sum of powers of `q` comes to. Unlike the closed form, it holds at `q = 1` too."""
    k, _, body = atom.args
    if atom.op == "Sum" and is_scalar(atom) and (ratio := ratio_base(setting.context.normal(body).term, k)).free:
        values = {**parts_of(atom), "f": function(k, (ratio + -1) * body), "g": function(k, body)}
        with suppress(Refusal):
            yield apply(setting.context, AXIOMS["telescoping"], values)


def _moves(goal: Goal, ranged: list[Term], motive: Term, j: Term) -> Iterator[Goal | Plan]:
    """Ways to make the step: take the new terms out of each of `ranged`, then subtract the hypothesis."""
    if ranged:
        first, *others = ranged
        for plan in split_at(goal, substitute(first, {j: j + 1}), first.args[1].args[1]):
            *_, rest = plan.goals()
            yield from (Plan([plan.parts[0], move], plan.finish) for move in _moves(rest, others, motive, j))
    elif not goal.setting.is_scalar(motive):
        yield goal
    else:
        known = goal.context.normal(gap(motive))
        holders = [base for base in known.bases if _recursive(base, j)]
        pivots = [power_pivot(base, e) for base in holders[:1] for e in by_power(known, base) if e]
        yield from filter(None, (subtract(goal, motive, done(assumption(motive)), pivot) for pivot in pivots))

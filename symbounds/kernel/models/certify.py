"""The only maker of a Witness.

>>> from symbounds.terms import le, log, num, var
>>> x = var("x")
>>> certify(Instance(le(x, log(x)), []), {x: num(2)}, lambda _: None).sides
('2', '0.6931')
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from flint import ctx

from symbounds.kernel.fact import Fact, require
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.witness import Witness
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.numeric.decimals import sides
from symbounds.terms import RELATIONS, Term, conjuncts, lower, num
from symbounds.terms.lowering import as_written

PRECISIONS = (128, 512, 2048)
"""In bits. The prover is asked only after the last has failed."""

Prove = Callable[[Term], Fact | None]


def certify(
    instance: Instance, point: Mapping[Term, Term], prove: Prove, assume_defined: bool = False
) -> Witness | None:
    """A Witness, if at `point` every hypothesis certainly holds and the claim is certainly false or undefined."""

    @cache
    def proved(statement: Term) -> bool:
        with ctx.workprec(53):
            fact = prove(statement)
        return isinstance(fact, Fact) and fact.claim is statement and not fact.hypotheses

    point = {**point, **{x: value for x, value in instance.model.layout.pins.items() if x in instance.variables}}
    attempts = [(bits, Evaluation(point)) for bits in PRECISIONS] + [(PRECISIONS[1], Evaluation(point, proved))]
    for bits, at in attempts:
        try:
            with ctx.workprec(bits):
                return _witness(instance, at, assume_defined) if _inside(instance, at) else None
        except UnsureError:
            continue
    return None


def _inside(instance: Instance, at: Evaluation) -> bool:
    try:
        for variable in (*instance.variables, *at.point):
            at.value(variable)
        return all(map(at.holds, instance.conditions))
    except UndefinedError:
        return False


def _witness(instance: Instance, at: Evaluation, assume_defined: bool) -> Witness | None:
    values = tuple((x, at.closed(x)) for x in sorted(instance.variables, key=lambda x: x.name))
    parts = [(written, part) for written, ground in instance.links for part in conjuncts(ground)]
    failed, unsure = None, False
    for written, part in parts:
        try:
            for side in part.args if part.op in RELATIONS else ():
                if side.op != "oo":
                    at.value(side)
            try:
                failed = failed or (None if at.holds(part) else (written, part))
            except UnsureError:
                unsure = True
        except UndefinedError as error:
            return None if assume_defined else Witness(values, written, undefined=as_written(error.term, written))
    if failed is None and unsure:
        raise UnsureError
    return failed and Witness(values, failed[0], sides=sides(*failed, at, PRECISIONS[-1]))


def along_path(facts: Sequence[Fact], t: Term, path: Mapping[Term, Term], claim: Term, words: str) -> Witness:
    """One point of a path on which, as the facts say, the hypotheses hold and the claim fails for all large `t`."""
    require(facts[-1].claim.op == "Eventually" and facts[-1].claim.args[0] is t, "the fact is not about the path")
    at = Evaluation({t: num(100)})
    return Witness(tuple((x, at.closed(lower(value))) for x, value in path.items()), claim, (words,))

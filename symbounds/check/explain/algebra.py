"""What there is to say of a calculation: where its sides differ, and what it comes to."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from symbounds.check.explain.narrowing import apart, summands
from symbounds.check.explain.raising import root_of
from symbounds.check.explain.situation import Situation
from symbounds.errors import InputError
from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.fact import Refusal
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.search.goals import Setting
from symbounds.syntax.tidy import tidy
from symbounds.terms import (
    BINDERS,
    ONE,
    RELATIONS,
    Term,
    add,
    eq,
    lower,
    lower_hypothesis,
    lt,
    shape,
    sort_of,
    unquantified,
)

_ARITHMETIC = {"add", "mul", "neg", "div", "pow", "num", "var"}
_MOST_SIGNS, _MOST_PAIRS, _AT_A_GLANCE = 3, 3, 22


def differences(statement: Term, setting: Setting) -> list[Term]:
    """For a long identity, the few short ones that are all that changes in it. The kernel finds each of them."""

    def are_equal(left: Term, right: Term) -> bool:
        with suppress(InputError, Refusal), setting.context.deriving():
            if sort_of(left).kind == "real" and not sort_of(left).takes:
                return setting.context.equal(*unquantified(lower_hypothesis(eq(left, right))).args)
        return False

    def within(left: Term, right: Term) -> list[Term] | None:
        if left is right:
            return []
        if left.args and (left.op, len(left.args)) == (right.op, len(right.args)):
            parts = [within(*pair) for pair in zip(left.args, right.args, strict=True)]
            if None not in parts and (left.op not in BINDERS or left.args[0] is right.args[0]):
                return [pair for part in parts for pair in part or ()]
        own, others, shared = apart(summands(left), summands(right))
        if shared and own + others:
            return within(add(*own), add(*others))
        return [eq(left, right)] if are_equal(left, right) else None

    if statement.op not in RELATIONS or statement.size <= _AT_A_GLANCE:
        return []
    pairs = list(dict.fromkeys(within(*statement.args) or ()))
    return pairs if len(pairs) <= _MOST_PAIRS and sum(pair.size for pair in pairs) < 0.6 * statement.size else []


def has_empty_sum(statement: Term, setting: Setting) -> bool:
    """Whether just one side has a sum whose upper limit is below its lower one."""
    left, right = (set(side.subterms()) for side in statement.args) if statement.op in RELATIONS else (set(), set())
    ranges = (part.args[1].args for part in left ^ right if part.op == "Sum" and part.args[1].op == "Range")
    with suppress(InputError, Refusal), setting.context.deriving():
        return any(high.op != "oo" and setting.context.is_evident(lower(lt(high, low))) for low, high in ranges)
    return False


def common_value(statement: Term, setting: Setting, situation: Situation) -> Term | None:
    """What both sides of an identity come to, if that is neither of them, and is short enough to help."""
    if statement.op not in RELATIONS or statement.size <= _AT_A_GLANCE or any(map(shape, statement.args)):
        return None
    with suppress(InputError, Refusal), setting.context.deriving():
        poly = setting.context.normal(lower(statement.args[0]))
        if value := situation.formula(situation.notation.spelt_out(poly), poly.term, setting):
            own, sizes = {part.op for part in value.subterms()}, [side.size for side in statement.args]
            is_short = value.size <= (min(sizes) if "sqrt" in own else 1.3 * max(sizes))
            is_familiar = own <= _ARITHMETIC | {part.op for part in tidy(statement).subterms()}
            is_short &= value.op != "neg" or statement.args[0].op == "neg"
            return value if is_short and is_familiar and not any(alike(value, x) for x in statement.args) else None
    return None


def alike(first: Term, second: Term) -> bool:
    """Whether they have the same symbols, each as often."""

    def leaves(term: Term) -> Counter[Term]:
        return Counter([term]) if term.op == "var" else sum(map(leaves, term.args), Counter())

    return leaves(tidy(first)) == leaves(tidy(second))


def is_reordered(statement: Term) -> bool:
    """Whether the sides differ only in the order and the brackets of their sums and products."""

    def in_one_order(term: Term) -> Term:
        args = [in_one_order(arg) for arg in term.args]
        if term.op == "pow" and args[1] is ONE:
            return args[0]
        if term.op in ("add", "mul"):
            args = [part for arg in args for part in (arg.args if arg.op == term.op else [arg])]
            args.sort(key=lambda part: part.rank)
        return term.with_args(*args)

    return statement.op in RELATIONS and len({in_one_order(tidy(side)) for side in statement.args}) == 1


def decimals(statement: Term) -> str:
    """The reason for a comparison between constants."""
    with suppress(InputError, UndefinedError, UnsureError):
        if any(read(lower(side)).value is None for side in statement.args):
            left, right = (float(Evaluation({}).value(lower(side))) for side in statement.args)
            digits = next((count for count in range(3, 15) if f"{left:.{count}g}" != f"{right:.{count}g}"), 15)
            return f"since, to {digits} digits, the left side is {left:.{digits}g} and the right {right:.{digits}g}"
    return "by arithmetic"


def written(poly: Poly, setting: Setting, situation: Situation) -> Term | None:
    return situation.formula(situation.notation.shortest(poly), poly.term, setting)


def signs_in(term: Term, situation: Situation) -> list[Term]:
    """The given signs of a term's symbols, if there are only a few."""
    routine = ((core, said) for core, said in situation.given.items() if said and core in situation.routine)
    signs = {_signed_symbol(core): said for core, said in routine}
    wanted = [said for symbol, said in signs.items() if symbol in term.free]
    return wanted if len(wanted) <= _MOST_SIGNS else []


def _signed_symbol(statement: Term) -> Term | None:
    statement = unquantified(statement)
    if statement.op not in ("le", "lt"):
        return None
    return root_of(next((side for side in statement.args if side.free), statement))

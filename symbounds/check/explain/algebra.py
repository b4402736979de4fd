"""Words for a calculation: the rules that it takes, and what it comes to."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from symbounds.check.explain.points import listed
from symbounds.check.explain.raising import root_of
from symbounds.check.explain.situation import Situation
from symbounds.check.outcome import Phrase
from symbounds.errors import InputError
from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.fact import Refusal
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.search.goals import Setting
from symbounds.syntax.tidy import tidy
from symbounds.terms import RELATIONS, Term, lower, shape

_RULES = {
    "the laws of logarithms": ("log", "logb"),
    "the laws of powers": ("exp", "sqrt", "pow"),
    "the linearity of sums": ("Sum",),
    "the linearity of expectation": ("Expect", "Mean"),
    "the definition of variance": ("Var", "Cov"),
    "the bilinearity of the inner product": ("dot", "norm"),
    "the rules of matrix algebra": ("matmul", "transpose", "outer", "trace", "inverse"),
    "the recursion of the factorial": ("factorial", "gamma", "binomial"),
}
_MOST_SIGNS, _AT_A_GLANCE = 3, 22


def rules_in(statement: Term) -> Phrase:
    """The rules for the operators that do not stand unchanged on both sides."""
    if statement.op not in RELATIONS:
        return ()
    left, right = (set(side.subterms()) for side in statement.args)
    changed = [part for part in left ^ right if part.op != "pow" or _is_true_power(part)]
    counts = Counter(_rule_of(part) for part in changed)
    names = [name for name in _RULES if counts[name]]
    constant = any(part.op == "Sum" and part.args[0] not in part.args[2].free for part in changed)
    if constant and "the linearity of sums" in names:
        names[names.index("the linearity of sums")] = "counting the equal terms of a sum"
    if any(part.op == "div" and part.args[1].free for part in changed) and not names:
        names.append("bringing the fractions to one denominator")
    return listed((name,) for name in names)


def _rule_of(term: Term) -> str | None:
    return next((name for name, operators in _RULES.items() if term.op in operators), None)


def _is_true_power(power: Term) -> bool:
    return power.args[1].op != "num" or not isinstance(power.args[1].data, int)


def common_value(statement: Term, setting: Setting, situation: Situation) -> Term | None:
    """What both sides of an identity come to, if that is neither of them, and is short enough to help."""
    left, right = statement.args
    if shape(left) or shape(right) or left.size + right.size <= _AT_A_GLANCE:
        return None
    with suppress(InputError, Refusal), setting.context.deriving():
        poly = setting.context.normal(lower(left))
        value = situation.formula(situation.notation.spelt_out(poly), poly.term, setting)
        if (
            value
            and value.size <= 1.3 * max(left.size, right.size)
            and not any(alike(value, side) for side in (left, right))
        ):
            return value
    return None


def alike(first: Term, second: Term) -> bool:
    """Whether they have the same symbols, each as often."""

    def leaves(term: Term) -> Counter[Term]:
        return sum(map(leaves, term.args), Counter()) if term.args else Counter([term] * (term.op == "var"))

    return leaves(tidy(first)) == leaves(tidy(second))


def decimals(statement: Term) -> str:
    """The values of the sides of a comparison between constants."""
    with suppress(InputError, UndefinedError, UnsureError):
        left, right = (float(Evaluation({}).value(lower(side))) for side in statement.args)
        digits = next((count for count in range(3, 15) if f"{left:.{count}g}" != f"{right:.{count}g}"), 15)
        return f"since the left side is about {left:.{digits}g} and the right about {right:.{digits}g}"
    return ""


def written(poly: Poly, setting: Setting, situation: Situation) -> Term | None:
    return situation.formula(situation.notation.shortest(poly), poly.term, setting)


def signs_in(term: Term, situation: Situation) -> Phrase:
    """The given signs of a term's symbols, if there are only a few."""
    signs = [
        said
        for core, said in situation.given.items()
        if said and core in situation.routine and (symbol := _signed_symbol(core)) and symbol in term.free
    ]
    return listed((each,) for each in signs) if len(signs) <= _MOST_SIGNS else ()


def _signed_symbol(statement: Term) -> Term | None:
    while statement.op == "ForAll":
        statement = statement.args[2]
    if statement.op not in ("le", "lt"):
        return None
    return root_of(next((side for side in statement.args if side.free), statement))

"""A law of the kernel as a teacher names it, with the values at which it is used."""

from __future__ import annotations

import re

from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.points import because, is_sentence, led_by, listed
from symbounds.check.explain.raising import factors_of
from symbounds.check.explain.situation import Situation
from symbounds.check.explain.trace import ordinary
from symbounds.check.outcome import Phrase
from symbounds.kernel.axioms.scalar import AXIOMS
from symbounds.library.cited import CITED
from symbounds.library.lemmas import LEMMAS
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tidy import tidy
from symbounds.terms import BINDERS, ONE, REAL, Term, all_of, body_at, conjuncts, fresh, substitute

DEFINITIONS = {
    "absolute value": "going through the signs in the absolute values",
    "maximum": "going through the cases of the maximum",
    "minimum": "going through the cases of the minimum",
    "floor": "the definition of rounding",
    "integers are a step apart": "the fact that different integers differ by at least 1",
    "the sign of the sine": "the signs of sine and cosine",
}
"""The laws that are named in passing, and get no line of their own."""

_ACTIONS = {
    "term by term": "summing", "equal terms": "summing", "outcome by outcome": "taking expectations in",
    "equal outcomes": "taking expectations in", "factor by factor": "multiplying the factors",
    "comparing the integrands": "integrating", "a supremum is the least bound": "taking the supremum in",
    "exp": "exponentiating", "log": "taking logarithms in", "a positive power": "taking a power in",
}  # fmt: skip
"""What is done to the comparison that such a law starts from."""

_NAMES = {
    "Cauchy-Schwarz": "by the Cauchy-Schwarz inequality",
    "one term of a sum": "since a sum of nonnegative terms is at least each of them",
    "a Lipschitz function": "by the Lipschitz bound",
    "a Lipschitz map": "by the Lipschitz bound",
    "a Lipschitz gradient": "since the gradient of a smooth function is Lipschitz",
    "the gradient of a Lipschitz function": "since a Lipschitz constant bounds the gradient",
    "the gradient at a minimiser": "since the gradient is 0 at a minimiser",
    "a gradient step": "by smoothness, for one gradient step",
    "quadratic growth": "by strong convexity around a minimiser",
    "an increasing function": "since the function is increasing",
    "a decreasing function": "since the function is decreasing",
    "telescoping": "since the sum telescopes",
    "the series telescopes": "since the series telescopes",
    "a telescoping product": "since the product telescopes",
    "sine of a sum": "by the addition formula for the sine",
    "cosine of a sum": "by the addition formula for the cosine",
    "binomial coefficient": "by the formula for a binomial coefficient",
    "interval arithmetic": "by interval arithmetic, on pieces of the range",
    "functions of independent variables": "since functions of independent variables are independent",
}
_VARIANT = re.compile(r", (in one variable|strictly|for sums|for expectations)$")
_ORDER = re.compile(r"(.+) (rises|rises strictly|keeps order)")
_NO_POINTS = ("one term of a sum", "telescoping")
_OF_A_FUNCTION = ("convexity", "concavity", "strong convexity", "smoothness", "cocoercivity")


def stem(reason: str) -> str:
    return _VARIANT.sub("", reason)


def rising(reason: str) -> str | None:
    """The function of which a law says that it is increasing."""
    found = _ORDER.fullmatch(reason)
    return found[1] if found else None


def is_geometric(inference: Inference) -> bool:
    """Whether it sums powers of one number, which the search does by telescoping."""
    if inference.reason not in ("telescoping", "the series telescopes"):
        return False
    k, _, body = inference.claim.args[0].args
    moving = [factor for factor in factors_of(ordinary(body)) if k in factor.free]
    return bool(moving) and all(each.op in ("pow", "exp") and k not in all_of(*each.args[:-1]).free for each in moving)


def action(reason: str) -> str | None:
    return _ACTIONS.get(rising(reason) or stem(reason))


def named(inference: Inference, situation: Situation, statement: Term) -> Phrase:
    """The reason for an instance of a law. A lemma on numbers is stated, since its name may be new to the reader."""
    name, law = stem(inference.reason), (AXIOMS | LEMMAS | CITED).get(inference.reason)
    values = _values(law.conclusion, inference.claim, set(law.conclusion.free)) if law else {}
    shown = {variable.name: tidy(situation.notation.term(value)) for variable, value in values.items()}
    if law and law.name in LEMMAS:
        general, at = read_plain(law.then), list[Phrase]()
        for variable in sorted(general.free, key=lambda each: each.name):
            if (value := shown.get(variable.name, variable)) is not variable:
                letter = fresh("u" if variable.name == "x" else variable.name, situation.variables)
                general = substitute(general, {variable: letter})
                at.append((letter, " = ", value))
        start = "by the standard bound " if is_sentence(name) else f"by {name}, "
        return (start, general, ", with ", *listed(at)) if at else (start, general)
    if name == "a supremum bounds each member":
        is_below = any(part.op == "Inf" for part in statement.subterms())
        return (f"since {'an infimum is at most' if is_below else 'a supremum is at least'} each of its terms",)
    if name == "cosine of a sum" and ONE in statement.args:
        return ("by Pythagoras's theorem",)
    if function := rising(name):
        return (f"since {function} is increasing",)
    words = _NAMES.get(name) or because(name)
    subject = (" of ", shown["f"]) if name in _OF_A_FUNCTION and "f" in shown else ()
    points = [(shown[letter],) for letter in "xy" if letter in shown] if "f" in shown and name not in _NO_POINTS else []
    return (words, *subject, *led_by(" at ", listed(points)))


def values_in(general: Term, instance: Term) -> dict[Term, Term]:
    """The values at which a "for all" was applied."""
    variables: set[Term] = set()
    while general.op == "ForAll" and general.size > 1 and (instance.op != "ForAll" or not variables):
        variables.add(general.args[0])
        general = general.args[2]
    return _values(general, instance, variables)


def _values(pattern: Term, claim: Term, variables: set[Term]) -> dict[Term, Term]:
    """What stands in the claim where the pattern has each variable, as far as they are alike."""

    def matched(pattern: Term, term: Term) -> dict[Term, Term]:
        if pattern in variables:
            return {pattern: term} if pattern.sort.kind != "set" and term.op != "Lambda" else {}
        if pattern.op == term.op == "Tuple" and (entry := pattern.args[2]).args[1:] == pattern.args[:1]:
            return {entry.args[0]: term} if entry.args[0] in variables else {}
        if (pattern.op, len(pattern.args)) != (term.op, len(term.args)):
            return {}
        pairs = list(zip(pattern.args, term.args, strict=True))
        if pattern.op in BINDERS:
            pairs = [pairs[1], (body_at(pattern, term.args[0]), term.args[2])]
        found = {variable: value for pair in reversed(pairs) for variable, value in matched(*pair).items()}
        if pattern.op == "at" and pattern.args[0].op == "var" and pattern.args[0].sort.shape:
            found.pop(pattern.args[0], None)
        return {
            variable: value
            for variable, value in found.items()
            if value.free <= claim.free or (variable.sort != REAL and not value.args)
        }

    return max((matched(part, claim) for part in (pattern, *conjuncts(pattern))), key=len)

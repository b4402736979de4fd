"""A reason that is not true."""

from __future__ import annotations

import re
from contextlib import suppress

from symbounds.check.outcome import Question, Verdict
from symbounds.errors import InputError
from symbounds.notes.judging.proofs.unknowns import compound_numbers, is_arithmetic, unknowns
from symbounds.notes.theorems.argument import Argument, meaning, shown, terms_of
from symbounds.notes.theorems.passages import MARK, Words, typed
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex import read_latex
from symbounds.terms import REVERSED, Term, fresh, le, lt, substitute

_KNOWN = {
    r"log(?:arithm)?|ln|square root|sqrt": {"concave", "increasing"},
    r"exp(?:onential)?": {"convex", "increasing"},
    r"square|(?:squared )?norm|absolute value|max(?:imum)?|(?:KL )?divergence|relative entropy|hinge loss": {"convex"},
    r"min(?:imum)?|entropy": {"concave"},
}
_CONTRARY = {"convex": "concave", "concave": "convex", "increasing": "decreasing", "decreasing": "increasing"}
_SHAPE = r"convex|concave|affine|linear|(?:non-?)?(?:in|de)creasing"
_SUBJECT = rf"(?:the )?(?:function |map )?(?:{MARK}|(?:{'|'.join(_KNOWN)})\b)(?: function)?"
_SAYINGS = (
    rf"\b(?:since|because|as|that|and) {_SUBJECT} is (?:strictly |jointly )?(?:{_SHAPE})\b(?! (?:for|on|near|if) )",
    rf"\b(?:convex|concav|linear)ity of {_SUBJECT}(?! on)",
)
_MAP = re.compile(r"(?:.*?)([a-z]|\\[a-z]+) ?\\(?:maps)?to(.+)")
_EFFORT = 0.1


@rule
def false_reason(argument: Argument) -> Suspicions:
    """A proof gives a reason that is false: an inequality in plain letters, or the shape of a known function."""
    for premise in argument.reasons():
        fact, here = meaning(premise), argument.position_of(premise)
        is_general = fact.op in REVERSED and not compound_numbers(fact) and fact.free.isdisjoint(argument.letters)
        is_worked = is_general and fact.args[0].free == fact.args[1].free and is_arithmetic(fact)
        is_judged = is_worked and not argument.is_unread(fact.free, here)
        if is_judged and (failure := argument.failure(fact, terms_of(argument.known_at(here)))):
            yield premise.place, f"{shown(fact)} is false at {failure}"
    for words in (found for pattern in _SAYINGS for found in argument.theorem.proof.find(pattern)):
        said = _said(words)
        true = _shapes(words, argument)
        if contrary := true & ({"convex", "concave"} if said in ("affine", "linear") else {_CONTRARY[said]}):
            yield argument.text.place_of(words), f"this function is {min(contrary)}, and not {said}"


def _said(words: Words) -> str:
    shape = re.findall(_SHAPE, words.text.lower().replace("concavity", "concave"))[-1]
    return _CONTRARY[shape.lstrip("no-")] if shape.startswith("non") else shape


def _shapes(words: Words, argument: Argument) -> set[str]:
    """What the function surely is, and not trivially. A formula is tried at positive arguments."""
    written = typed(words.formulas[0]).strip() if words.formulas else ""
    for name, shapes in _KNOWN.items():
        if re.fullmatch(rf"\\(?:{name})(?: ?\(\\cdot\))?", written) or (not written and words.has(rf"\b(?:{name})\b")):
            return shapes
    mapping = _MAP.fullmatch(written)
    with suppress(InputError):
        value = read_latex(mapping[2] if mapping else written) if written else None
        if value and len(found := unknowns(value)) == 1 and found[0].op == "var" and value is not found[0]:
            return {shape for shape, claim in _meanings(value, found[0]).items() if _holds(claim, argument)}
    return set()


def _meanings(value: Term, x: Term) -> dict[str, Question]:
    y = fresh("y", [x])
    there, between = substitute(value, {x: y}), substitute(value, {x: (x + y) / 2})
    claims = {
        "increasing": lt(value, there),
        "decreasing": lt(there, value),
        "convex": lt(2 * between, value + there),
        "concave": lt(value + there, 2 * between),
    }
    apart = (lt(0, x), le(x + x / 10, y))
    return {shape: Question(claim, apart, assume_defined=True, effort=_EFFORT) for shape, claim in claims.items()}


def _holds(question: Question, argument: Argument) -> bool:
    return argument.text.ask(question).verdict in (Verdict.PROVED, Verdict.TESTED)

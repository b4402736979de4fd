"""The other ways to read a step. It is called wrong only if it fails under each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symbounds.notes.judging.decimals import rounded
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.reading.links import parse_link
from symbounds.notes.reading.model import Step
from symbounds.notes.reading.terms import reread
from symbounds.syntax.latex.meaning.atoms import Lexicon
from symbounds.syntax.latex.tree import Node
from symbounds.terms import E, Term

_OTHER_READINGS = {
    "call": "a name before a bracket is read the other way, as a function or as a factor",
    "slash": "a slash reaches further, or less far",
    "reach": "a sum or a supremum reaches to the end of its side",
    "start": "a sum whose lower limit is not written starts at 0",
    "log": "log has another base",
    "ten": "log has base 10",
    "percent": "its percent sign is only a unit",
    "bits": "entropy is in bits",
    "power": "a power after a function's bracket is read the other way",
    "argument": "a function without brackets reaches further, or less far",
    "mean": "a mean without square brackets reaches further, or less far",
    "mixed": "a number before a fraction multiplies it",
    "braces": "braces, which do not print, are meant as brackets",
    "raised": "a superscript is read the other way, as an index or as a power",
    "exponent": "an e between numbers is read the other way, as Euler's number or as a power of ten",
    "prime": "a prime is read the other way, as a transpose or as part of a name",
    "word": "a run of letters is read the other way, as one name or as a product",
    "operand": "a derivative reaches further, or less far",
    "pair": "a sum over a pair of indices binds one of them, or both",
    "bracket": "its stray bracket belongs elsewhere",
}


def in_words(kind: str) -> str:
    return f"it may hold if {_OTHER_READINGS.get(kind, 'it is read another way')}"


def other_claims(step: Step, lexicon: Lexicon, is_natural: bool) -> Iterator[tuple[str, Term]]:
    """Each with its kind of ambiguity, and with room for rounding. `is_natural`: log is not meant in base 2."""
    link, kinds = step.link, _kinds(step, is_natural)
    pairs = [(kind, "log") for kind in kinds if kind not in ("log", "ten") and "log" in kinds]
    for kind, *more in [*([kind] for kind in kinds), *pairs]:
        other = replace(link, setting=replace(link.setting, flipped=link.setting.flipped ^ {kind, *more}))
        claim, tree = reread(step, other, lexicon), parse_link(other)
        if claim and claim is not step.claim and isinstance(tree, Node):
            rounding = rounded(claim, tree)
            yield kind, rounding.possibly if rounding else claim


def _kinds(step: Step, is_natural: bool) -> list[str]:
    """Base 10 is for logarithms of numbers, and a percent sign is a unit beside a factor of 100."""
    assert step.claim and step.usage
    has_e = bool(parts(step.claim, ("exp", E.op)))
    has_ten = any(each.op == "number" and each.text.rstrip("0") == "1" != each.text for each in step.usage.tree.walk())
    logs = parts(step.claim, ("log",))
    is_decimal = not step.claim.free or (has_ten and any(_has_number(each.args[0]) for each in logs))
    is_likely = {
        "log": not (is_natural or has_e),
        "ten": is_decimal and not has_e,
        "percent": any(each.op == "number" and each.text == "100" for each in step.link.items),
    }
    kinds = sorted(kind for kind in step.ambiguities if is_likely.get(kind, True))
    return [*kinds, "log"] if has_e and "log" in step.link.setting.flipped else kinds


def _has_number(product: Term) -> bool:
    return not product.free or (product.op in ("mul", "div", "pow") and any(not each.free for each in product.args))

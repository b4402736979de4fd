"""An induction hypothesis that is not written out: "assume (1) for $t - 1$", "suppose the claim holds for some $k$"."""

from __future__ import annotations

import re

from symbounds.errors import InputError
from symbounds.notes.prose.sentences import Math, Sentence, cited_in, means
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.hypotheses import supposition
from symbounds.notes.reading.model import Kind, Role, Standing
from symbounds.syntax.latex.tree import Node, conjuncts, free_symbols, rewritten

_SUPPOSED = re.compile(
    r"\b(?:assume|suppose)(?: (?:now|that|inductively|the|this|our))*"
    r"(?P<noun> (?:it|claim|statement|result|bound|inequality|formula|assertion))?"
    r"(?: (?:holds?|is|to|be|true|valid|proved))* (?:for|at)(?: (?:some|an?|integer))* MATH(?= [.,;:]| and|$)"
)


def suppose_the_claim(context: Context, sentence: Sentence) -> None:
    """If the sentence supposes the one claim of the theorem that is being proved, that is a hypothesis from here on."""
    proof, words = context.innermost(Kind.PROOF), [word for word in sentence.words if not means(word, "cites")]
    text = " ".join("MATH" if isinstance(word, Math) else word.text for word in words)
    if not (proof and proof.proves and (match := _SUPPOSED.search(text))):
        return
    steps = (step for step in context.steps if proof.proves in step.position.within and step.role is Role.STEP)
    claims = [step for step in steps if proof not in step.position.within]
    if len(claims) != 1 or not claims[0].usage:
        return
    labels = {label for each in context.premises if claims[0].number in each.steps for label in each.labels}
    cited = set(cited_in(sentence.words))
    if not (cited & {*labels, *proof.proves.names} or (match["noun"] and not cited)):
        return
    formula = [word for word in words if isinstance(word, Math)][text[: match.end()].count("MATH") - 1]
    try:
        instance = _at(claims[0].usage.tree, conjuncts(context.parse(formula.items))[0])
    except InputError:
        return
    if instance:
        context.add(instance, Standing.ASSUMED, formula.place, supposition(context))


def _at(claim: Node, place: Node) -> Node | None:
    r"""`place` is such as `k`, `k \ge 1`, `t - 1` or `n = k`."""
    own = set(free_symbols(claim))
    if place.op == "relation" and place.text == "=":
        return rewritten(claim, {place.args[0]: place.args[1]}) if place.args[0] in own else None
    if place.op == "relation" and place.text not in (r"\ge", ">", r"\in"):
        return None
    value = place.args[0] if place.op == "relation" else place
    names = set(free_symbols(value))
    return rewritten(claim, dict.fromkeys(names, value)) if len(names) == 1 and names <= own else None

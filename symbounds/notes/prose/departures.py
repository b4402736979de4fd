"""Words by which a sentence departs from the way in which formulas are usually read.

They are noticed, and not followed. `judging/departures.py` says which verdicts they hold back.

>>> from symbounds.notes.prose.words import phrases
>>> [(default.name, words) for default, words, _ in departures(phrases("We use the denominator layout"))]
[('NUMERATOR_LAYOUT', 'denominator layout')]
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import accumulate

from symbounds.notes.prose.notation import explained
from symbounds.notes.prose.sentences import Math, Word, letters_in, text_of


class Default(Enum):
    """What is taken for granted."""

    SQUARE = "a matrix of no stated size is square"
    INVERTIBLE = "what is inverted has an inverse"
    COLUMNS = "vectors are columns"
    NUMERATOR_LAYOUT = "a Jacobian has a row for each output"
    DENOMINATOR_LAYOUT = "a derivative has the shape of its variable"
    MATRIX_KIND = "the matrix is symmetric, and the order semidefinite"
    FREE_MINIMUM = "the minimum is exact and has no constraint"
    CHAIN_RULE = "a derivative goes through every definition"
    UNRELATED = "one letter does not vary with another"
    FILTRATION = "sigma-algebras grow with time"
    PLAIN_LAW = "a law is not cut off or conditioned"
    PARAMETERS = "a law has its usual parameters"
    RATE = "the last parameter of the law is a rate"
    UNCONDITIONED = "nothing is conditioned on"
    NOTATION = "notation has its usual meaning"
    RADIANS = "angles are in radians"
    COMMUTING = "letters of no stated sort commute"
    NORMALISED = "a density has total 1"
    SHANNON = "entropy is Shannon's, of discrete variables"
    NATS = "a divergence is in nats"
    PLAIN_ORDER = "an order hides only constants"


_FORMULA = r"\$[^$]*\$"
_SIGNS = {
    Default.SQUARE: [
        r"\b(rectangular|nonsquare|not square|more (rows|columns) than|compatible (size|dimension|shape)s)",
        r"\b(tall|thin|wide|fat|data|design|feature) matri\w+",
        r"^(?!.*square).*\borthonormal (columns|rows)",
    ],
    Default.INVERTIBLE: [
        r"(?<!not )\bsingular\b(?! (value|vector))",
        r"rank deficient|low rank|not invertible|noninvertible",
    ],
    Default.COLUMNS: [r"\b(is|are|be) (a )?row vectors?|row vector convention"],
    Default.NUMERATOR_LAYOUT: [r"denominator (layout|convention)"],
    Default.DENOMINATOR_LAYOUT: [r"numerator (layout|convention)"],
    Default.MATRIX_KIND: [
        r"\b(indefinite|not (necessarily )?symmetric|nonsymmetric|asymmetric)",
        r"\\(succ|prec)eq.*\b(entry|element|component) ?wise",
    ],
    Default.FREE_MINIMUM: [
        r"(m(in|ax)imiz|\\arg).*\b(subject to|s\.t\b|among|plus|(over|on) (the|all) (?!real)(?!\$)\w+( \w+)?+(?! \$))",
        r"\b(constrained|approximate|regulari[sz]ed|penali[sz]ed) m(in|ax)imizer",
        r"\b(among|subject to)\b.*\\arg",
    ],
    Default.CHAIN_RULE: [rf"\b(hold|keep|treat)(ing)? {_FORMULA} (as a |as )?(fixed|constant)"],
    Default.UNRELATED: [
        rf"{_FORMULA}(?= (\w+ ){{0,4}}((grow|scale|increase|change|varie)s? with|as a function of|proportional to))",
        rf"{_FORMULA}(?= (be|is|denotes?) the (normali[sz]\w+ constant|partition function|batch (mean|variance)))",
        r"\$(?P<name>\\?\w+)=(?P=name)\(\\?\w+\)\$",
    ],
    Default.FILTRATION: [
        r"\b(decreasing|backwards?|reversed?)\b.{0,30}(algebra|field|filtration|martingale)",
        r"_\{\w\} ?:?= ?\\sigma ?\((\w_\{\w\}|[^()]*dots ?)\)",
    ],
    Default.PLAIN_LAW: [
        r"\btruncated|\b(linearly|affinely|algebraically) independent",
        r"\buniform.*\binteger values",
        rf"^(condition(ally|al|ed) on {_FORMULA}|given \$([XYZ]|\\theta)\$) ,",
    ],
    Default.PARAMETERS: [
        r"\b(Exp|Gam)[a-z]*\}?\([^/$]*\$(?!.*\brate).*\b(scale|where)|\\mathrm\{Lap[^/$]*\$.*\brate",
        r"(\\mathcal\{N\}|\bN)\([^/^$]*\$.*\b(precision|standard deviation)",
    ],
    Default.RATE: [r"^(?!.*\brate).*\\sim ?(\\mathrm\{)?(Exp|Gam)[a-z]*\}?\([^/$]*(\\beta|\bb)\)"],
    Default.UNCONDITIONED: [r"\bcondition(ally|al|ed|ing)? on \$[^$]*([<>]|\\(le|ge|ne|in)(?![a-z]))[^$]*\$"],
    Default.RADIANS: [r"\bin degrees"],
    Default.COMMUTING: [r"\$ (be|are|denote) (\w+ ){0,3}operators"],
    Default.NORMALISED: [r"\b(unnormali[sz]ed|not normali[sz]ed|improper)"],
    Default.SHANNON: [
        r"\b(r[eé]nyi|tsallis|von neumann|min) entropy",
        r"^(?!.*\bdiscrete).*(\bcontinuous|\bgaussian|\bnormal\b|\bdensit|\\sim ?(\\mathcal\{N\}|N)\()",
    ],
    Default.NATS: [r"\bin bits"],
    Default.PLAIN_ORDER: [r"^(?!.*tilde).*\b(hid(es?|ing)|suppress\w*) (\w+ ){0,3}(poly)?log\w*"],
}
_PATTERNS = {default: re.compile("|".join(signs)) for default, signs in _SIGNS.items()}
_OF_A_SYMBOL = (Default.CHAIN_RULE, Default.UNRELATED)
"""These concern the formula that their words match, and the others every formula of the sentence."""
_OF_NAMED = (*_OF_A_SYMBOL, Default.SQUARE, Default.INVERTIBLE, Default.COMMUTING)
"""These say nothing unless they name a letter."""


def departures(words: Sequence[Word]) -> Iterator[tuple[Default, str, frozenset[str]]]:
    """Each with the words that show it, and the letters that it may concern. For notation these are its spelling."""
    yield from ((Default.NOTATION, said, frozenset([spelling])) for spelling, said in explained(words))
    text = text_of(words)
    starts = accumulate((len(word.text) + 1 for word in words), initial=0)
    formulas = {start: word for start, word in zip(starts, words, strict=False) if isinstance(word, Math)}
    for default, pattern in _PATTERNS.items():
        if not (found := pattern.search(text)):
            continue
        if default in _OF_A_SYMBOL:
            matched = (math for at, math in formulas.items() if found.start() <= at < found.end())
            letters = letters_in(item for math in matched for item in math.items[:1])
        else:
            letters = letters_in(item for math in formulas.values() if not math.display for item in math.items)
        if letters or default not in _OF_NAMED:
            yield default, found[0], letters

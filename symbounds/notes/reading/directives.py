r"""Steering, as sentences: `assume s L \le 1 for all t`, `assume f is convex` and `declare f: convex, L-smooth`.

>>> from symbounds.syntax.tokens import Place
>>> [word.text for word in directive_sentence(Directive("declare", "f: convex", Place())).words]
['assume', '$f$', 'is', 'convex']
"""

from __future__ import annotations

import re

from symbounds.documents.blocks import Directive, Formula
from symbounds.errors import InputError
from symbounds.notes.prose.sentences import Sentence, Word, read_math, spoken
from symbounds.notes.prose.words import phrases
from symbounds.notes.steering.formulas import with_dollars
from symbounds.syntax.tokens import Place, tokenize

_NUMBERS = r"(?:an? )?(?:(?:positive|non-?negative|real) )*(?:numbers?|scalars?|reals)"
_OF_NUMBERS = re.compile(rf"(\$[^=<>]+?\$) (?:is|are) ({_NUMBERS})")


def directive_sentence(directive: Directive) -> Sentence:
    """Raises InputError if there is nothing to read."""
    text = directive.argument.strip()
    if not text:
        raise InputError(f"{directive.command} needs something to {directive.command}")
    if directive.command == "declare" and not re.search(r"\\to\b|\\rightarrow|->", text):
        text = re.sub(r"\s*:\s*|\s+as\s+", " is ", text, count=1)
        text = _with_number_sort(text)
    return Sentence((*phrases("assume"), *words_of(text, directive.place)), directive.place)


def _with_number_sort(declaration: str) -> str:
    r"""A note's "x is real" may be said of a vector's entries. A declaration of a number overrules any earlier shape.

    >>> _with_number_sort("x, y is real numbers")
    '$x, y \\in \\mathbb{R}$ is real numbers'
    """
    found = _OF_NUMBERS.fullmatch(declaration if "$" in declaration else with_dollars(declaration))
    return rf"${found[1].replace('$', '')} \in \mathbb{{R}}$ is {found[2]}" if found else declaration


def words_of(text: str, place: Place) -> list[Word]:
    """Words, and formulas in LaTeX or plain syntax. The formulas need no dollars."""
    words: list[Word] = []
    for at, piece in enumerate((text if "$" in text else with_dollars(text)).split("$")):
        if at % 2:
            math = read_math(Formula(tuple(tokenize(piece, place)), place, False))
            has_words = any(item.op == "text" or item.is_sign(r"\forall", r"\quad") for item in math.items)
            words += spoken(math.items, math) if has_words else [math]
        else:
            words += phrases(piece)
    return words


def has_words(text: str) -> bool:
    """Whether it is more than one formula. Plain syntax with a mistake in it has none.

    >>> has_words("f is convex"), has_words("n in Z and n > 0"), has_words("lgo(x) > 0"), has_words("width >")
    (True, False, False, False)
    """
    prose = " ".join((text if "$" in text else with_dollars(text)).split("$")[::2])
    return any(phrase.meaning in ("copula", "property", "each", "exists") for phrase in phrases(prose))

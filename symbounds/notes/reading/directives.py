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
from symbounds.syntax.latex.lexing.spelling import GREEK, WORDS
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tokens import Place, tokenize
from symbounds.syntax.write_latex import write_latex

_CHUNK = re.compile(r"(?:[^\s{}]|\{(?:[^{}]|\{[^{}]*\})*\}|[{}])+")
_WORD = re.compile(r"(?:(.+)(-))?([A-Za-z]{2,}(?:-[A-Za-z]+)*|(?:[a-z]\.){2,})([,.:;]?)")


def directive_sentence(directive: Directive) -> Sentence:
    """Raises InputError if there is nothing to read."""
    text = directive.argument.strip()
    if not text:
        raise InputError(f"{directive.command} needs something to {directive.command}")
    if directive.command == "declare" and not re.search(r"\\to\b|\\rightarrow|->", text):
        text = re.sub(r"\s*:\s*|\s+as\s+", " is ", text, count=1)
    return Sentence((*phrases("assume"), *words_of(text, directive.place)), directive.place)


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


def with_dollars(text: str) -> str:
    r"""
    >>> with_dollars(r"f is L-smooth and 0 < a_i \le 1 for all i")
    '$f$ is $L$-smooth and $0 < a_i \\le 1$ for all $i$'
    """
    if latex := _from_plain(text):
        return f"${latex}$"
    pieces: list[str] = []
    run: list[str] = []
    chunks = _CHUNK.findall(text)
    for chunk, following in zip([*chunks, ""], [*chunks[1:], "", ""], strict=True):
        word = _WORD.fullmatch(chunk)
        is_article = chunk == "a" and not run and bool(pieces) and bool(_WORD.fullmatch(following))
        if chunk and not is_article and not (word and _is_word(word[3], bool(word[1]))):
            run.append(chunk)
            continue
        formula = " ".join(run)
        if run:
            pieces.append(_dollared(formula.rstrip(",")) + formula[len(formula.rstrip(",")) :])
        is_parameter = word and word[1] and phrases(chunk)[0].meaning != "property" and len(phrases(word[3])) == 1
        pieces.append(f"{_dollared(word[1])}-{word[3]}{word[4]}" if word and is_parameter else chunk)
        run = []
    return " ".join(pieces).strip()


def _is_word(letters: str, is_joined: bool) -> bool:
    """`ab` and `eta` are mathematics. Longer runs of letters are words, even unknown ones, which are then refused."""
    is_known = phrases(letters)[0].meaning != "unknown"
    return letters not in GREEK and letters not in WORDS and (is_known or (len(letters) > 3 and not is_joined))


def _dollared(formula: str) -> str:
    return f"${_from_plain(formula) or formula}$"


def _from_plain(text: str) -> str:
    """A subscript stays one, so that `a_i` is a member of the note's family."""
    if "\\" in text or "{" in text:
        return ""
    try:
        return write_latex(read_plain(text))
    except InputError:
        return ""

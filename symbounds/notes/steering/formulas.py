"""The formulas in the text of an entry, which may be LaTeX or plain syntax, and need no dollars."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from symbounds.errors import InputError
from symbounds.notes.prose.words import phrases
from symbounds.syntax.latex.lexing.spelling import GREEK, WORDS
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex

_CHUNK = re.compile(r"(?:[^\s{}]|\{(?:[^{}]|\{[^{}]*\})*\}|[{}])+")
_WORD = re.compile(r"(?:(.+)(-))?([A-Za-z]{2,}(?:-[A-Za-z]+)*|(?:[a-z]\.){2,})([,.:;]?)")
RUN = re.compile(r"\\mathrm\{([A-Za-z]{2,3}|[A-Z]{4,})\}")
"""A name of plain syntax that LaTeX would read as a product."""
_NO_LETTERS = re.compile(r"\\(?:mathbb|mathrm|operatorname|text)\{([^{}]*)\}")


def with_products(text: str, is_name: Callable[[str], bool]) -> str:
    r"""In plain syntax `AB` is one name. Beside a note that has no such name, it is the product.

    >>> with_products("AB = lr", lambda run: run == "lr")
    '$AB = \\mathrm{lr}$'
    """
    if "$" in text:
        return text
    marked = with_dollars(text)
    split = RUN.sub(lambda run: run[0] if run[0] in text or is_name(run[1]) else run[1], marked)
    return text if split == marked else split


def formulas_in(text: str) -> list[str]:
    return (text if "$" in text else with_dollars(text)).split("$")[1::2]


def letters_of(latex: str) -> set[str]:
    r"""The letters and the upright words of a formula, which need not parse.

    >>> sorted(letters_of(r"\eta \le \frac{1}{2Lx} \in \mathbb{R}"))
    ['L', 'eta', 'x']
    """
    words = {word for word in _NO_LETTERS.findall(latex) if len(word) > 1}
    found = re.findall(r"\\(?:var)?([A-Za-z]+)|([A-Za-z])", _NO_LETTERS.sub(" ", latex))
    return words | {letter or command for command, letter in found if letter or command in GREEK}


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
    for chunk, following in pairwise([*chunks, "", ""]):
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

r"""Steering comments, as sentences: `assume s L \le 1` and `declare f: convex, L-smooth`.

>>> from symbounds.syntax.tokens import Place
>>> [getattr(word, "text", "$") for word in directive_sentence(Directive("declare", "f: convex", Place()))]
['let', '$', 'be', 'convex']
"""

from __future__ import annotations

import re

from symbounds.documents.blocks import Directive, Formula
from symbounds.errors import InputError
from symbounds.notes.sentences import Sentence, read_math
from symbounds.notes.words import phrases
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tokens import tokenize
from symbounds.syntax.write_latex import write_latex


def directive_sentence(directive: Directive) -> Sentence:
    """The argument is a formula, in LaTeX or plain syntax, or English with formulas between dollars."""
    text = directive.argument if "$" in directive.argument else _with_dollars(directive)
    words: Sentence = list(phrases("let" if directive.command == "declare" else "assume"))
    for at, piece in enumerate(text.split("$")):
        words += (
            [read_math(Formula(tuple(tokenize(piece, directive.place)), directive.place, False))]
            if at % 2
            else phrases(piece)
        )
    return words


def _with_dollars(directive: Directive) -> str:
    text = directive.argument
    described = re.fullmatch(r"(.+?)\s*(?::|\s(?:is|are|as)\s)\s*(.*[a-z]{3}.*)", text)
    if described and not re.search(r"\\to\b|\\rightarrow|[<>=]", text):
        return f"${described[1]}$ be " + re.sub(r"(\S+)-(?=smooth|Lip|lip|strongly|sub)", r"$\1$-", described[2])
    try:
        return f"${text if chr(92) in text else write_latex(read_plain(text))}$"
    except InputError:
        return f"${text}$"

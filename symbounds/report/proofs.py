"""A proof in words, as plain text and as LaTeX.

>>> from symbounds.syntax.read_plain import read_plain
>>> as_text([Line(0, 1, (), read_plain("0 <= x**2"), ("since it is a square",))])
[(0, '0 <= x^2', 'since it is a square')]
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from symbounds.check.outcome import Line, Phrase
from symbounds.report.evidence import readable
from symbounds.report.fonts import for_pdflatex
from symbounds.report.phrases import ended, in_prose
from symbounds.report.words import words
from symbounds.syntax.names import latex_text
from symbounds.syntax.tidy import shown
from symbounds.terms import REALS, Term, all_of, le, member

_DEEPEST_LIST = 3
_NUMBER = re.compile(r"\(\d+\)")
_CONVENTION = re.compile(r"(?<=^the convention that )[^`]+$")


def spelt(phrase: Phrase, formula: Callable[[Term], str], text: Callable[[str], str] = str) -> str:
    return "".join(formula(piece) if isinstance(piece, Term) else text(piece) for piece in phrase)


def plain(term: Term) -> str:
    """Plain syntax, but with words for the logic."""
    if (term := shown(term)).op == "ForAll":
        variable, domain, body = term.args
        if domain.op == "Range":
            return f"{plain(body)} for {readable(all_of(le(domain.args[0], variable), le(variable, domain.args[1])))}"
        return f"{plain(body)} for all {readable(variable if domain is REALS else member(variable, domain))}"
    return "if {} then {}".format(*map(plain, term.args)) if term.op == "implies" else readable(term)


def as_text(lines: Sequence[Line]) -> list[tuple[int, str, str]]:
    """Each line's depth, what it says, and why. A proof of one line has no number."""
    rows = []
    for line in lines:
        opening = f"{spelt(line.opening, plain)}:" if line.opening else ""
        number = f"({line.number})" if line.number and len(lines) > 1 else ""
        said = " ".join(filter(None, [number, opening, plain(line.statement) if line.statement else ""]))
        rows.append((line.depth, said, spelt(line.reason, plain)))
    return rows


def as_latex(lines: Sequence[Line], rests_on: Sequence[str] = ()) -> str:
    """A `proof` environment to paste into a note. It needs amsmath, amssymb, amsthm and graphicx."""
    listed = "; ".join(words(_CONVENTION.sub(r"`\g<0>`", entry), {}) for entry in rests_on)
    trusted = [rf"{{\small Rests on: {listed}.}}"] if rests_on else []
    return for_pdflatex("\n".join([r"\begin{proof}", sentences(lines), *trusted, r"\end{proof}"]))


def sentences(lines: Sequence[Line], marks: Sequence[str] = ()) -> str:
    """One line is a sentence. More are a list, with a list inside for what an opening governs.

    `marks` stand for the numbers of the lines, where equations have those numbers too.
    """
    marked = {f"({number})": f"({mark})" for number, mark in enumerate(marks, 1)}

    def renumbered(text: str) -> str:
        return _NUMBER.sub(lambda number: marked.get(number[0], number[0]), text)

    if len(lines) == 1:
        return _sentence(lines[0])
    rows, level = [r"\leavevmode"], 0
    for line in lines:
        wanted = min(line.depth + 1, _DEEPEST_LIST)
        rows += [r"\begin{itemize}"] * (wanted - level) + [r"\end{itemize}"] * (level - wanted)
        number = f"({line.number})" if line.number else ""
        reason = tuple(renumbered(piece) if isinstance(piece, str) else piece for piece in line.reason)
        rows.append(rf"\item[{renumbered(number)}] {_sentence(replace(line, reason=reason))}")
        level = wanted
    return "\n".join([*rows, *[r"\end{itemize}"] * level])


def _sentence(line: Line) -> str:
    opening = _in_latex(line.opening)
    opening = opening[:1].upper() + opening[1:]
    if not line.statement:
        return ended(opening, ":")
    said = f"{ended(opening, ',') if opening else 'We have'} {in_prose(line.statement)}"
    return ended(f"{ended(said, ',')} {_in_latex(line.reason)}").replace("\n ", "\n").rstrip()


def _in_latex(phrase: Phrase) -> str:
    """The formulas of a reason stay in the text, where LaTeX may break them."""
    return spelt(phrase, lambda term: in_prose(term, may_display=False), latex_text)

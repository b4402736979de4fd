r"""Lay a chain out in the rows of an `align` block, so that no row runs off the page.

>>> from symbounds.syntax.read_plain import read_plain
>>> print(rows_of([Link(read_plain("a <= b"), "eq:first"), Link(read_plain("b < c"), remark="convexity")], "."))
\begin{align}
  a &\le b \label{eq:first} \\
  &< c. \tag*{\small (convexity)}
\end{align}
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbounds.report.brackets import sized
from symbounds.syntax.tidy import tidy
from symbounds.syntax.write_latex import SIGNS, latex_pieces, write_latex
from symbounds.terms import Term, conjuncts

LINE = 66
"""How many letters fit in a row, beside its number, on a page of common width."""

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_WORD = re.compile(r"(?:\\.|\$[^$]*\$|\S)+")
_WIDTHS = {
    **dict.fromkeys((r"\mathrm", r"\mathbb", r"\mathcal", r"\mathbf", r"\text", r"\operatorname"), 0.0),
    **dict.fromkeys((r"\left", r"\right"), 0.4),
    **dict.fromkeys((*"+-=<>mMW", r"\le", r"\ge", r"\cdot", r"\sqrt"), 2.0),
    **dict.fromkeys((rf"\{word}" for word in ("exp", "log", "max", "min", "sup", "inf", "sin", "cos", "sum")), 3.2),
}


def displayed(statements: Sequence[Term]) -> str:
    """Separate statements, one below the other."""
    return _align(_apart(statements))


def defined(pairs: Sequence[tuple[Term, Term]], mark: str = "") -> str:
    """Short forms, each beside its formula, and the mark that ends them."""
    rows = [f"{write_latex(short)} &:= {fitted(write_latex(formula))}" for short, formula in pairs]
    return _align([*(f"{row}," for row in rows[:-1]), rows[-1] + mark])


class Link(NamedTuple):
    """It has a number if it has a `label`. Its `remark` is set beside it, in brackets."""

    statement: Term
    label: str = ""
    remark: str = ""


def rows_of(links: Sequence[Link], mark: str) -> str:
    """The links of one chain, and the mark that ends it."""
    statements, is_numbered = [link.statement for link in links], any(link.label for link in links)
    groups = [_apart(conjuncts(statements[0]))] if statements[0].op == "and" else _chain(statements)
    groups[-1][-1] += mark
    unnumbered, rows = r" \notag" if is_numbered else "", []
    left = max(width(row.partition("&")[0]) for group in groups for row in group)
    right = max(width(row.partition("&")[2]) for group in groups for row in group)
    for (*others, last), (_, label, remark) in zip(groups, links, strict=True):
        rows += [sized(row) + unnumbered for row in others]
        number, lines = rf" \label{{{label}}}" if label else unnumbered, _wrapped(f"({remark})") if remark else []
        if len(lines) == 1 and not label:
            rows.append(rf"{sized(last)} \tag*{{\small {lines[0]}}}")
        elif len(lines) == 1 and left + right + _text_width(lines[0]) <= LINE:
            rows.append(rf"{sized(last)} && \text{{\small {lines[0]}}}{number}")
        else:
            rows += [sized(last) + number, *(rf"\tag*{{\llap{{\small {line}}}}}" for line in lines)]
    return _environment(rows, "align" if is_numbered else "align*")


def _wrapped(text: str) -> list[str]:
    """Lines of prose, broken only between words that stand outside all formulas and groups."""
    lines, depth = [""], 0
    for word in _WORD.findall(text):
        if lines[-1] and not depth and _text_width(f"{lines[-1]} {word}") > LINE:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        tokens = _TOKEN.findall(word)
        depth += tokens.count("{") - tokens.count("}")
    return lines


def _text_width(text: str) -> float:
    """Of prose in small type, with its brackets and the gap before it."""
    pieces = text.split("$")
    return 4 + 0.75 * sum(map(len, pieces[::2])) + 0.9 * sum(map(width, pieces[1::2]))


def _apart(statements: Sequence[Term]) -> list[str]:
    """A comma stands between two statements."""
    groups = [_chain([statement])[0] for statement in statements]
    for group in groups[:-1]:
        group[-1] += ","
    return [row for group in groups for row in group]


def _align(rows: list[str]) -> str:
    return _environment([*map(sized, rows)], "align*")


def _environment(rows: list[str], name: str) -> str:
    return f"\\begin{{{name}}}\n" + " \\\\\n".join(f"  {row.strip()}" for row in rows) + f"\n\\end{{{name}}}"


def _chain(links: Sequence[Term]) -> list[list[str]]:
    """The rows of each link. The first side has a row of its own if it would not fit beside every other."""
    if links[0].op not in SIGNS:
        return [_quantified(links[0])]
    groups = [_broken(f"&{SIGNS[link.op]}", link.args[1]) for link in links]
    first = write_latex(links[0].args[0])
    if width(first) + max(width(write_latex(link.args[1])) for link in links) <= LINE:
        groups[0][0] = f"{first} {groups[0][0]}"
    else:
        groups[0][:0] = _broken("&", links[0].args[0])
    return groups


def _quantified(statement: Term) -> list[str]:
    """A long statement is broken after its quantifiers."""
    body, whole = statement, write_latex(statement)
    while body.op in ("ForAll", "Exists"):
        body = body.args[2]
    if body is statement or width(whole) <= LINE:
        return [f"& {fitted(whole)}"]
    return [f"& {fitted(whole.removesuffix(write_latex(body)))}", rf"&\quad {fitted(write_latex(body))}"]


def _pieces(side: Term) -> list[str]:
    """A probability may be broken at its event's sign, and a maximum between its arguments."""
    match (side := tidy(side)).op, side.args:
        case "Prob", (event,) if event.op in SIGNS:
            left, right = map(write_latex, event.args)
            return [rf"\mathbb{{P}}\biggl({left}", rf"{SIGNS[event.op]} {right}\biggr)"]
        case "Max" | "Min", (first, *others, last):
            middle = [f"{write_latex(each)}," for each in others]
            return [rf"\{side.op.lower()}\biggl({write_latex(first)},", *middle, rf"{write_latex(last)}\biggr)"]
    return latex_pieces(side)


def _broken(start: str, side: Term) -> list[str]:
    whole = write_latex(side)
    if width(whole) <= LINE:
        return [f"{start} {whole}"]
    lines: list[str] = []
    for piece in _pieces(side):
        if lines and width(lines[-1]) + width(piece) <= LINE - 4:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return [f"{start} {fitted(lines[0])}", *(rf"&\qquad {fitted(line)}" for line in lines[1:])]


def fitted(latex: str) -> str:
    """What cannot be broken is made smaller."""
    return latex if width(latex) <= LINE else rf"\resizebox{{0.8\linewidth}}{{!}}{{$\displaystyle {latex}$}}"


def width(latex: str) -> float:
    """Roughly, in letters. A fraction is as wide as its wider part, and a script is smaller."""
    return _group(iter(_TOKEN.findall(latex)))


def _group(tokens: Iterator[str]) -> float:
    total = 0.0
    for token in tokens:
        if token == "}":
            break
        total += _item(token, tokens)
    return total


def _item(token: str, tokens: Iterator[str]) -> float:
    def argument() -> float:
        return _item(next(tokens, ""), tokens)

    if token in (r"\frac", r"\binom"):
        return max(argument(), argument()) + (2.5 if token == r"\binom" else 0.5)
    if token in ("^", "_"):
        return 0.75 * argument()
    return _group(tokens) if token == "{" else _WIDTHS.get(token, 1.0)

r"""Lay a chain out in the rows of an `align` block, so that no row runs off the page.

>>> from symbounds.syntax.read_plain import read_plain
>>> print(rows_of([Link(read_plain("a <= b"), "eq:first"), Link(read_plain("b < c"), remark="convexity")], "."))
\begin{align}
  a &\le b \label{eq:first} \\
  &< c. \tag*{\small (convexity)\hspace{28pt}}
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

_LETTER = 6
"""In points."""
_NUMBER = "28pt"
"""The room at the right margin that remarks leave for the numbers."""
_ROW, _NARROWEST = LINE + 2, 14
"""How many letters a row and its remark have together, and the least that a remark of two lines takes."""

_REFERENCE = re.compile(r"\\eqref\{[^}]*\}")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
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
    """The links of one chain, and the mark that ends it. All remarks end at one edge, before the numbers.

    amsmath gives a row one tag. Where that must hold a remark and a number, the numbers are drawn before the block.
    """
    groups = _groups([link.statement for link in links])
    groups[-1][-1] += mark
    is_shared = any(link.label and link.remark for link in links)
    is_counted = not is_shared and any(link.label for link in links)
    unnumbered, rows = r" \notag" if is_counted else "", []
    for (*others, last), (_, label, remark), room in zip(groups, links, _rooms(groups), strict=True):
        rows += [sized(row) + unnumbered for row in others]
        if remark:
            number = rf"\makebox[{_NUMBER}][r]{{\normalsize\eqref{{{label}}}}}" if label else rf"\hspace{{{_NUMBER}}}"
            rows.append(rf"{sized(last)} \tag*{{\small {_boxed(remark, room)}{number}}}")
        elif label:
            rows.append(sized(last) + (rf" \tag*{{\eqref{{{label}}}}}" if is_shared else rf" \label{{{label}}}"))
        else:
            rows.append(sized(last) + unnumbered)
    drawn = "".join(rf"\refstepcounter{{equation}}\label{{{link.label}}}" for link in links if link.label)
    block = _environment(rows, "align" if is_counted else "align*")
    return f"\\unskip{drawn}%\n{block}" if is_shared else block


def have_room(links: Sequence[Link]) -> list[bool]:
    """Whether each remark fits beside its row, in one line or two."""
    needs = [_text_width(link.remark) if link.remark else 0 for link in links]
    rooms = _rooms(_groups([link.statement for link in links]))
    return [need <= (1.7 * room if room >= _NARROWEST else room) for need, room in zip(needs, rooms, strict=True)]


def _groups(statements: Sequence[Term]) -> list[list[str]]:
    return [_apart(conjuncts(statements[0]))] if statements[0].op == "and" else _chain(statements)


def _rooms(groups: Sequence[Sequence[str]]) -> list[float]:
    """The letters left beside the last row of each link. Widths are estimates, so they get a margin."""
    left = max(width(row.partition("&")[0]) for group in groups for row in group)
    return [max(0, _ROW - 1.06 * (left + width(group[-1].partition("&")[2])) - 2) for group in groups]


def _boxed(remark: str, room: float) -> str:
    if _text_width(remark) <= room:
        return f"({remark})"
    narrow = min(room, max(_NARROWEST, 0.65 * _text_width(remark)))
    return rf"\parbox{{{round(_LETTER * narrow)}pt}}{{\raggedleft ({remark})}}"


def _text_width(text: str) -> float:
    """Of prose in small type, with its brackets."""
    pieces = _REFERENCE.sub("(00)", text).split("$")
    return 1.5 + 0.75 * sum(map(len, pieces[::2])) + 0.9 * sum(map(width, pieces[1::2]))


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

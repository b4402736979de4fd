r"""Statements inside sentences, with words for the logic.

>>> from symbounds.syntax.read_plain import read_plain
>>> print(in_prose(read_plain("ForAll(implies(0 < k, 1 <= k), (k, a, b))")))
for $a \le k \le b$, if $0 < k$ then $1 \le k$
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from symbounds.report.rows import LINE, displayed, width
from symbounds.syntax.tidy import chained, shown
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import ANYTHING, PROPERTIES, REALS, REVERSED, Sort, Term, body_at, make

Scopes = tuple[tuple[Term, Term], ...]
"""Quantified variables with their domains, the outermost first."""

LOGIC = ("ForAll", "Exists", "implies", "or")
_BETWEEN = {(low, high) for low in ("ge", "gt") for high in ("le", "lt")}
_IN_TEXT = 0.8 * LINE
"""A wider formula is displayed."""
_PROPERTY = re.compile(r"(.+?) \\text\{( (?:is|are) [^{}]*)\} ?(?:(.+?)(?:\\text\{(-[^{}]*)\})?)?")


def in_prose(statement: Term, may_display: bool = True) -> str:
    """With a display for what is too wide for the text."""
    part = partial(in_prose, may_display=may_display)

    def member(term: Term) -> str:
        """Brackets show where the logic inside an "and" or an "or" ends."""
        return f"({in_prose(term, may_display=False)})" if has_logic(term) else part(term)

    scopes, body = quantified(shown(statement))
    if scopes:
        if has_logic(body) or (body.op == "and" and not chained(body)) or is_wide(body):
            return f"{for_all(scopes)}, {part(body)}"
        return f"{part(body)} {for_all(scopes)}"
    match body.op, body.args:
        case "Exists", (variable, domain, inner):
            return f"there is some {_range([variable], domain)} such that {part(inner)}"
        case "implies", (cause, effect):
            return f"if {part(cause)} then {part(effect)}"
        case "or", parts if _is_a_choice(body):
            values = ", ".join(write_latex(each.args[1]) for each in parts)
            return rf"${write_latex(parts[0].args[0])} \in \{{{values}\}}$"
        case "or", parts:
            return ("either " if len(parts) == 2 else "") + " or ".join(map(member, parts))
        case "and", (low, high) if (low.op, high.op) in _BETWEEN and low.args[0] is high.args[0]:
            return part(body.with_args(make(REVERSED[low.op], *low.args[::-1]), high))
        case "and", parts if not chained(body):
            return " and ".join(map(member, parts))
        case op, _ if op in PROPERTIES and (said := _PROPERTY.fullmatch(write_latex(body))):
            return f"${said[1]}${said[2]}" + (f"${said[3]}${said[4] or ''}" if said[3] else "")
    return f"\n{displayed([body])}\n" if may_display and is_wide(body) else f"${write_latex(body)}$"


def supposed(statements: Sequence[Term]) -> list[str]:
    """Each in prose. Neighbours with one subject name it once, as in "$f$ is convex and $L$-smooth"."""
    phrases = []
    for subject, run in groupby(statements, lambda each: each.args[0] if each.op in PROPERTIES else each):
        texts, start = [*map(in_prose, run)], f"${write_latex(subject)}$ is "
        is_shared = all(text.startswith(start) for text in texts)
        phrases += [start + listed([text.removeprefix(start) for text in texts])] if is_shared else texts
    return phrases


def has_logic(term: Term) -> bool:
    """Whether it takes words, whose reach a sentence must make clear."""
    return term.op in LOGIC and not _is_a_choice(term)


def _is_a_choice(term: Term) -> bool:
    """Whether it says that one thing is one of some numbers."""
    are_values = term.op == "or" and all(each.op == "eq" and not each.args[1].free for each in term.args)
    return are_values and len({each.args[0] for each in term.args}) == 1


def is_wide(term: Term) -> bool:
    return term.op not in (*LOGIC, *PROPERTIES) and width(write_latex(term)) > _IN_TEXT


def quantified(term: Term) -> tuple[Scopes, Term]:
    """The "for all" that a statement starts with, and the rest."""
    scopes = []
    while term.op == "ForAll":
        scopes.append((term.args[0], term.args[1]))
        term = term.args[2]
    return tuple(scopes), term


def for_all(scopes: Scopes) -> str:
    """A range of integers needs no "all", unless it follows something that has one."""
    phrases, is_said = [], False
    for domain, phrase in _ranges(scopes):
        phrases.append(phrase if is_said or domain.op == "Range" else f"all {phrase}")
        is_said |= domain.op != "Range"
    return f"for {listed(phrases)}"


def ranges(scopes: Scopes) -> str:
    return listed([phrase for _, phrase in _ranges(scopes)])


def _ranges(scopes: Scopes) -> list[tuple[Term, str]]:
    """Neighbours with one domain are named together."""
    groups = groupby(scopes, lambda scope: (scope[1], scope[0].sort))
    return [(domain, _range([variable for variable, _ in group], domain)) for (domain, _), group in groups]


def _range(variables: Sequence[Term], domain: Term) -> str:
    names, sort = ", ".join(sorted(map(write_latex, variables))), variables[0].sort
    if domain.op == "SetOf":
        conditions = [f"${write_latex(body_at(domain, variable))}$" for variable in variables]
        return f"{_range(variables, domain.args[1])} with {listed(conditions)}"
    if domain.op == "Range":
        return rf"${write_latex(domain.args[0])} \le {names} \le {write_latex(domain.args[1])}$"
    if domain not in (REALS, ANYTHING):
        return rf"${names} \in {write_latex(domain)}$"
    return rf"${names} \in {space(sort)}$" if sort.shape and not sort.takes else f"${names}$"


def space(sort: Sort) -> str:
    """Where the values of this sort lie, if they are numbers, vectors or matrices."""
    sizes = r" \times ".join(f"({write_latex(n)})" if n.args and sort.shape[1:] else write_latex(n) for n in sort.shape)
    return rf"\mathbb{{R}}^{{{sizes}}}" if sizes else r"\mathbb{R}"


def listed(items: Sequence[str], last: str = " and ", between: str = ", ") -> str:
    text = items[0]
    for place, item in enumerate(items[1:], 2):
        mark, gap, word = (last if place == len(items) else between).partition(" ")
        text = ended(text, mark) + gap + word + item
    return text


def ended(text: str, mark: str = ".") -> str:
    """A mark that would follow a display goes into it."""
    before, end, after = text.rpartition("\n\\end{align*}")
    return f"{before}{mark}{end}\n" if end and not after.strip() else text + mark

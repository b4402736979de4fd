r"""Say what a theorem's vectors, families, functions, sets and random quantities are.

>>> from symbounds.terms import make, var
>>> u = var("u", Sort(shape=(var("d"),)))
>>> print(*introduced([u], [make("in", u, var("K", Sort("set")))], {}))
$u \in \mathbb{R}^{d}$
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from symbounds.report.phrases import space
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import BINDERS, INTEGERS, REAL, Sort, Term, all_of, head_of, make, sort_of, var

_Kind = tuple[str, str, str]
"""The formula that follows a name, or else its noun, and the words after the noun."""
_RANDOM = ("random variable", "random vector", "random matrix")
_INDICES = "ijkl"


def introduced(objects: Sequence[Term], formulas: Sequence[Term], adjectives: Mapping[Term, str]) -> list[str]:
    """Phrases to follow "let". `formulas` show how each object is used. Those of one kind are named together."""
    parts = list(all_of(*formulas).subterms())
    groups: dict[_Kind, list[str]] = {}
    for x in sorted(objects, key=lambda x: bool(x.sort.takes)):
        indices, arguments = _use(x, parts)
        if kind := _kind(x, arguments, parts, adjectives.get(x, "")):
            groups.setdefault(kind, []).append(write_latex(make("at", x, *indices) if indices else x))
    order = sorted(groups, key=lambda kind: (bool(kind[1]), r"\colon" in kind[0], r"\subseteq" in kind[0]))
    return [phrase(groups[kind], *kind) for kind in order]


def phrase(names: Sequence[str], formula: str, noun: str = "", tail: str = "") -> str:
    """As in "$m, n \\ge 2$ be integers". A family is many things."""
    said = f"${', '.join(names)}{formula}$"
    if not noun:
        return said
    if len(names) > 1 or noun.endswith(" family"):
        return f"{said} be {noun.removesuffix(' family').replace('matrix', 'matrice')}s{tail}"
    return f"{said} be {'an' if noun[0] in 'aeio' else 'a'} {noun}{tail}"


def _use(x: Term, parts: Sequence[Term]) -> tuple[list[Term], list[str]]:
    """The letters that index an object, and the spaces of its other arguments. One that has no name is ""."""
    uses = [part for part in parts if part.op in ("at", "call") and head_of(part) is x]
    given = [_arguments(use)[: len(x.sort.takes)] for use in uses]
    whole = [each for each in given if len(each) == len(x.sort.takes)]
    counters = {part.args[0] for part in parts if part.op in BINDERS and part.args[1].op in ("Range", "Integers")}
    counters |= {part.args[0] for part in parts if part.op == "in" and part.args[1] is INTEGERS}
    bound = {part.args[0] for part in parts if part.op in BINDERS}
    indices, spaces = list[Term](), list[str]()
    for place, sort in enumerate(x.sort.takes):
        values = [each[place][1] for each in whole]
        if whole and whole[0][place][0] == "at" and not spaces:
            letters = sorted({y for value in values for y in value.free} - set(indices), key=write_latex)
            indices.append(next((y for y in letters if y in bound), var(_INDICES[place % len(_INDICES)])))
        elif sort == REAL and any(value in counters for value in values) and all(v.free <= counters for v in values):
            spaces.append(r"\mathbb{Z}" if all(_is_whole(value) for value in values) else space(sort))
        else:
            spaces.append(space(sort) if sort.kind == "real" and not sort.takes else "")
    return indices, spaces


def _is_whole(value: Term) -> bool:
    """Given that its variables are."""
    parts = value.subterms()
    return all(part.op in ("var", "add", "neg", "mul") or isinstance(part.data, int) for part in parts)


def _arguments(use: Term) -> list[tuple[str, Term]]:
    """Each with the operator that applies it."""
    return [*_arguments(use.args[0]), *((use.op, each) for each in use.args[1:])] if use.op in ("at", "call") else []


def _kind(x: Term, arguments: Sequence[str], parts: Sequence[Term], adjectives: str) -> _Kind | None:
    sort = x.sort
    family = " family" if len(arguments) < len(sort.takes) else ""
    if sort.kind == "set":
        members = [sort_of(part.args[0]) for part in parts if _is_membership(part, x)]
        inside = {space(each) for each in members if each.shape and not each.takes}
        formula = rf" \subseteq {inside.pop()}" if len(inside) == 1 else ""
        is_law = any(part.op == "Mean" and part.args[1] is x for part in parts)
        noun = "distribution" if is_law else f"{adjectives} set".strip()
        return formula, "" if formula and not adjectives else noun, ""
    if sort.kind != "real":
        return ("", f"event{family}", "") if sort.kind == "truth" else None
    if arguments and (sort.random or not all(arguments)):
        values = f" with values in ${space(sort)}$" if sort.shape else ""
        return "", f"{'random ' if sort.random else ''}{'' if values else 'real '}function{family}", values
    if arguments:
        return r" \colon " + r" \times ".join(arguments) + rf" \to {space(sort)}", "", ""
    if sort.random:
        return "", _RANDOM[len(sort.shape)] + family, f" in ${space(sort)}$" if sort.shape else ""
    return (rf" \in {space(sort)}", "", "") if sort != Sort() else None


def _is_membership(part: Term, domain: Term) -> bool:
    return (part.op == "in" or part.op in BINDERS) and part.args[1] is domain

"""A theorem as a paper states it: its symbols, its definitions, what it supposes, and what then holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from symbounds.check.records import TheoremReport, Trust
from symbounds.check.rounds import defined_by
from symbounds.report import objects
from symbounds.report.phrases import (
    LOGIC,
    Scopes,
    ended,
    for_all,
    has_logic,
    in_prose,
    is_wide,
    listed,
    quantified,
    supposed,
)
from symbounds.report.rows import displayed
from symbounds.report.words import names_in, words
from symbounds.syntax.tidy import chained
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import INTEGERS, PROPERTIES, REAL, REVERSED, Term, all_of, any_of, conjuncts, eq, make

_INTEGERS = {
    None: "integer",
    ("ge", 0): "nonnegative integer",
    ("gt", 0): "positive integer",
    ("ge", 1): "positive integer",
}
_SIGNS_OF = "independent fair signs"
_MOST_IN_PROSE = 4
"""More hypotheses with ranges than this are set as a list."""


def statement(
    report: TheoremReport, in_proof: Mapping[Trust, str] | None = None, *, with_conventions: bool = False
) -> str:
    """`in_proof` has the numbers of the assumptions that the proof displays. The statement only points to those."""
    in_proof = in_proof or {}
    hypotheses = [part for each in report.hypotheses if each not in report.definitions for part in _separate(each)]
    symbols = _Symbols(hypotheses, {definition.args[0] for definition in report.named})
    trusted = trusted_of_its_symbols(report)
    cited = [entry.statement for entry in trusted if entry.statement]
    things = symbols.things([*hypotheses, *report.named, *cited, *report.conclusions])
    definitions = [symbols.definition(each) for each in report.named]
    numbers = symbols.numbers()
    functions = _defining(symbols.others)
    are_bounds = symbols.others and not (definitions or things) and all(each.endswith("$") for each in numbers)
    sentences = [
        *([] if are_bounds else _letting(numbers, things)),
        _sentence("Put", definitions, " and ", ", "),
        *_putting(functions),
        *_supposing(numbers if are_bounds else [], [each for each in symbols.others if each not in functions]),
        *(_on_trust(entry, report) for entry in trusted if entry not in in_proof),
        f"Assume {listed([*dict.fromkeys(in_proof.values())])} below." if in_proof else "",
        _sentence("Assume throughout that", conventions(report) if with_conventions else [], ", and that ", ", that "),
    ]
    given = "\n".join(each.rstrip() for each in sentences if each)
    return "\n".join(filter(None, [given, _concluded(report.conclusions, bool(given))]))


def trusted_of_its_symbols(report: TheoremReport) -> list[Trust]:
    """What is cited or assumed of the theorem's own symbols. It holds of those only, so the statement must say it."""
    own = all_of(*report.hypotheses, *report.conclusions).free
    return [entry for entry in report.ledger if entry.statement and not own.isdisjoint(entry.statement.free)]


def conventions(report: TheoremReport) -> list[str]:
    """What the prover took for granted, such as that the expectations are finite. It words each as a clause."""
    granted = (entry.source for entry in report.ledger if entry.kind == "assumed" and not entry.statement)
    return [words(text, names_in([report])) for text in dict.fromkeys(granted)]


def _separate(hypothesis: Term) -> list[Term]:
    return [hypothesis] if hypothesis.op == "and" and chained(hypothesis) else conjuncts(hypothesis)


def _defining(hypotheses: Sequence[Term]) -> list[Term]:
    """Those that give a function at every point, and so precede all that is said of it. A second one is a condition."""
    heads = [*map(defined_by, hypotheses)]
    return [each for each, head in zip(hypotheses, heads, strict=True) if head and heads.count(head) == 1]


def _putting(functions: Sequence[Term]) -> Iterator[str]:
    for scopes, run in groupby(functions, lambda each: quantified(each)[0]):
        yield _sentence(f"F{for_all(scopes)[1:]}, put", [in_prose(each.args[2]) for each in run], " and ", ", ")


def _sentence(verb: str, items: Sequence[str], last: str, between: str) -> str:
    return ended(f"{verb} {listed(items, last, between)}") if items else ""


def _letting(numbers: Sequence[str], things: Sequence[str]) -> list[str]:
    """Phrases that are only formulas share one "let". Two phrases in all share a sentence."""
    sentences = []
    for phrases in [[*numbers, *things]] if len(numbers) + len(things) <= 2 else [numbers, things]:
        formulas = [each for each in phrases if " be " not in each]
        merged = [listed(formulas) if each in formulas else each for each in phrases]
        sentences.append(_sentence("Let", list(dict.fromkeys(merged)), ", and let ", ", let "))
    return sentences


def _supposing(bounds: Sequence[str], hypotheses: Sequence[Term]) -> Iterator[str]:
    """Hypotheses that share a range have a sentence of their own, which gives it once."""
    ranged = [each for each in hypotheses if each.op == "ForAll"]
    if len(ranged) > _MOST_IN_PROSE:
        yield _assuming("Assume that", bounds, simple := [each for each in hypotheses if each not in ranged])
        yield f"Assume {'also ' if bounds or simple else ''}that\n{_itemised(ranged)}"
        return
    by_range: dict[Scopes, list[Term]] = {}
    for each in hypotheses:
        by_range.setdefault(quantified(each)[0][:1], []).append(each)
    shared = {scopes: group for scopes, group in by_range.items() if scopes and len(group) > 1}
    others = [each for each in hypotheses if quantified(each)[0][:1] not in shared]
    yield _assuming("Assume that", bounds, others)
    for scopes, group in shared.items():
        yield _assuming(f"F{for_all(scopes)[1:]}, assume that", [], [each.args[2] for each in group])


def _itemised(hypotheses: Sequence[Term]) -> str:
    """In the author's order, one to a line."""
    marks = [*";" * (len(hypotheses) - 1), "."]
    items = [rf"\item {ended(in_prose(each), mark)}".rstrip() for each, mark in zip(hypotheses, marks, strict=True)]
    return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])


def _assuming(start: str, bounds: Sequence[str], hypotheses: Sequence[Term]) -> str:
    """Semicolons show where a quantifier, an `and` or an `or` ends."""
    items = [*bounds, *supposed(hypotheses)]
    if any(map(has_logic, hypotheses)):
        mark = ";" if len(items) > 2 else ","
        return _sentence(start, items, f"{mark} and that ", f"{mark} that ")
    return _sentence(start, items, " and ", ", ")


def _on_trust(entry: Trust, report: TheoremReport) -> str:
    source = words(entry.source.rstrip("."), names_in([report]))
    if not entry.statement:
        return ""
    if entry.kind == "assumed":
        return ended(f"Assume without proof{f' ({source})' if source else ''} that {in_prose(entry.statement)}")
    return ended(f"Take as known (cited{f': {source}' if source else ''}) that {in_prose(entry.statement)}")


def _concluded(conclusions: Sequence[Term], has_hypotheses: bool) -> str:
    if not conclusions:
        return "No conclusion follows."
    start = "Then" if has_hypotheses else "We have"
    scopes, bodies = zip(*(quantified(each) for each in conclusions), strict=True)
    if any(each != scopes[0] for each in scopes) or any(body.op in (*LOGIC[1:], *PROPERTIES) for body in bodies):
        return _sentence(start, [in_prose(each) for each in conclusions], "; and ", "; ")
    return ended(f"{start}{f', {for_all(scopes[0])},' if scopes[0] else ''}\n{displayed(bodies)}").rstrip()


class _Symbols:
    """The hypotheses that only say what kind of thing a symbol is, and the `others`."""

    def __init__(self, hypotheses: Sequence[Term], defined: set[Term]) -> None:
        self.others, self._defined = list(dict.fromkeys(hypotheses)), defined
        self._signs = self._fair_signs()
        self._kinds: dict[Term, list[str]] = {}
        self._lowest: dict[Term, tuple[str, int]] = {}
        for each in list(self.others):
            if self._take(each):
                self.others.remove(each)

    def _take(self, hypothesis: Term) -> bool:
        match hypothesis.op, hypothesis.args:
            case ("le" | "lt", (low, x)) | ("ge" | "gt", (x, low)) if _is_number(x) and low.op == "num":
                return self._take_bound(
                    x, (hypothesis.op if hypothesis.args[0] is x else REVERSED[hypothesis.op], low.data)
                )
            case "in", (x, domain) if _is_number(x) and domain is INTEGERS and x not in self._defined:
                self._kinds.setdefault(x, []).append("integer")
            case "finite" | "nonempty", (x,) if x.op == "var" and x.sort.kind == "set" and x not in self._defined:
                self._kinds.setdefault(x, []).append(hypothesis.op)
            case _:
                return False
        return True

    def _take_bound(self, x: Term, bound: tuple[str, int]) -> bool:
        """The strongest lower bound implies the others."""
        self._kinds.setdefault(x, [])
        self._lowest[x] = max(self._lowest.get(x, bound), bound, key=lambda each: (each[1], each[0] == "gt"))
        return True

    def _fair_signs(self) -> list[Term]:
        """The three facts that make a family of Rademacher variables are said as one."""
        families = []
        for family in [each.args[0] for each in self.others if each.op == "independent" and each.args[0].op == "Tuple"]:
            i, indices, sign = family.args
            laws = any_of(eq(sign, 1), eq(sign, -1)), eq(make("Expect", sign), 0)
            facts = {make("independent", family), *(make("ForAll", i, indices, law) for law in laws)}
            if facts <= set(self.others):
                families.append(family)
                self.others = [each for each in self.others if each not in facts]
        return families

    def _bound(self, x: Term) -> str:
        op, low = self._lowest[x]
        return f" {SIGNS[op]} {write_latex(Term('num', (), low))}"

    def definition(self, definition: Term) -> str:
        name, formula = definition.args
        bound = self._bound(name) if name in self._lowest and not self._is_plainly_met(definition) else ""
        if is_wide(definition):
            return f"\n{displayed([definition])}\n" + (f"where ${write_latex(name)}{bound}$" if bound else "")
        return f"${write_latex(name)} = {write_latex(formula)}{bound}$"

    def _is_plainly_met(self, definition: Term) -> bool:
        """Whether a name is only said to be positive, and its formula has no way to be anything else."""

        def is_positive(term: Term) -> bool:
            if term.op in ("add", "mul", "div", "sqrt", "pow"):
                return all(map(is_positive, term.args[:1] if term.op == "pow" else term.args))
            op, low = ("ge", term.data) if term.op == "num" else self._lowest.get(term, ("ge", 0))
            return bool(low > 0 or (op, low) == ("gt", 0))

        return self._lowest[definition.args[0]][1] == 0 and is_positive(definition.args[1])

    def numbers(self) -> list[str]:
        """Those of one kind are named together, as in "$m, n$ be positive integers"."""
        groups: dict[tuple[str, str], list[str]] = {}
        for x in _alphabetical(self._kinds.keys() - self._defined):
            if "integer" in self._kinds[x] or x in self._lowest:
                groups.setdefault(self._described(x), []).append(write_latex(x))
        return [objects.phrase(groups[kind], *kind) for kind in sorted(groups, key=lambda kind: not kind[1])]

    def _described(self, x: Term) -> tuple[str, str]:
        """The bound that follows a name, and its noun."""
        lowest = self._lowest.get(x)
        if "integer" in self._kinds[x]:
            return ("", _INTEGERS[lowest]) if lowest in _INTEGERS else (self._bound(x), "integer")
        return self._bound(x), ""

    def things(self, formulas: Sequence[Term]) -> list[str]:
        """All that is not a plain number."""
        signs = {x for family in self._signs for x in family.args[2].free}
        adjectives = {x: " ".join(sorted(set(kinds), reverse=True)) for x, kinds in self._kinds.items()}
        free = _alphabetical(set(all_of(*formulas).free) - self._defined - signs)
        fair = [f"${write_latex(family)}$ be {_SIGNS_OF}" for family in self._signs]
        return [*objects.introduced(free, formulas, adjectives), *fair]


def _is_number(x: Term) -> bool:
    return x.op == "var" and x.sort == REAL


def _alphabetical(symbols: set[Term]) -> list[Term]:
    """Latin letters come before Greek ones."""
    return sorted(symbols, key=lambda x: (write_latex(x).startswith("\\"), write_latex(x).lower(), x.name))

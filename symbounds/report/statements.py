r"""A theorem as a paper states it: its symbols, its definitions, what it supposes, and what then holds.

>>> from symbounds.syntax.read_plain import read_plain
>>> print(in_prose(read_plain("ForAll(implies(0 < k, 1 <= k), (k, a, b))")))
for $a \le k \le b$, if $0 < k$ then $1 \le k$
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from symbounds.check.records import TheoremReport, Trust
from symbounds.report.rows import LINE, displayed, width
from symbounds.report.words import names_in, words
from symbounds.syntax.tidy import chained, shown
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import (
    ANYTHING,
    INTEGERS,
    PROPERTIES,
    REALS,
    REVERSED,
    Term,
    all_of,
    any_of,
    body_at,
    conjuncts,
    eq,
    le,
    make,
)

_INTEGERS = {
    None: "integer",
    ("ge", 0): "nonnegative integer",
    ("gt", 0): "positive integer",
    ("ge", 1): "positive integer",
}
_SIGNS_OF = "independent fair signs"
_LOGIC = ("ForAll", "Exists", "implies", "or")
_IN_TEXT = 0.8 * LINE
"""A wider formula is displayed."""


def statement(report: TheoremReport) -> str:
    hypotheses = [part for each in report.hypotheses if each not in report.definitions for part in _separate(each)]
    symbols = _Symbols(hypotheses, {definition.args[0] for definition in report.named})
    definitions = [symbols.definition(each) for each in report.named]
    introduced = symbols.introduced()
    are_bounds = symbols.others and not definitions and all(each.endswith("$") for each in introduced)
    sentences = [
        _sentence("Let", [] if are_bounds else introduced, ", and let ", ", let "),
        _sentence("Put", definitions, " and ", ", "),
        _supposing(introduced if are_bounds else [], symbols.others),
        *(_on_trust(entry, report) for entry in trusted_of_its_symbols(report)),
    ]
    given = "\n".join(filter(None, sentences))
    return "\n".join(filter(None, [given, _concluded(report.conclusions, bool(given))]))


def trusted_of_its_symbols(report: TheoremReport) -> list[Trust]:
    """What is cited or assumed of the theorem's own symbols. It holds of those only, so the statement must say it."""
    own = all_of(*report.hypotheses, *report.conclusions).free
    return [entry for entry in report.ledger if entry.statement and not own.isdisjoint(entry.statement.free)]


def in_prose(statement: Term, may_display: bool = True) -> str:
    """With words for the logic, and a display for what is too wide for the text."""
    part = partial(in_prose, may_display=may_display)

    def member(term: Term) -> str:
        """Brackets show where the logic inside an "and" or an "or" ends."""
        return f"({in_prose(term, may_display=False)})" if term.op in _LOGIC else part(term)

    scopes, body = _quantified(shown(statement), "ForAll")
    if scopes:
        if body.op in _LOGIC or (body.op == "and" and not chained(body)) or _is_wide(body):
            return f"{_for_all(scopes)}, {part(body)}"
        return f"{part(body)} {_for_all(scopes)}"
    match body.op, body.args:
        case "Exists", (variable, domain, inner):
            return f"there is some ${_scope(variable, domain)}$ such that {part(inner)}"
        case "implies", (cause, effect):
            return f"if {part(cause)} then {part(effect)}"
        case "or", parts:
            return ("either " * (len(parts) == 2)) + " or ".join(map(member, parts))
        case "and", parts if not chained(body):
            return " and ".join(map(member, parts))
        case op, _ if op in PROPERTIES and (latex := write_latex(body)).count(r"\text{") == 1 and latex.endswith("}"):
            subject, _, predicate = latex.removesuffix("}").partition(r" \text{")
            return f"${subject}${predicate}" if predicate.replace(" ", "").isalpha() else f"${latex}$"
    return f"\n{displayed([body])}\n" if may_display and _is_wide(body) else f"${write_latex(body)}$"


def ended(text: str, mark: str = ".") -> str:
    """A mark that would follow a display goes into it."""
    before, end, after = text.rpartition("\n\\end{align*}")
    return f"{before}{mark}{end}\n" if end and not after.strip() else text + mark


def _is_wide(term: Term) -> bool:
    return term.op not in (*_LOGIC, *PROPERTIES) and width(write_latex(term)) > _IN_TEXT


def _separate(hypothesis: Term) -> list[Term]:
    return [hypothesis] if hypothesis.op == "and" and chained(hypothesis) else conjuncts(hypothesis)


def _quantified(term: Term, op: str) -> tuple[list[tuple[Term, Term]], Term]:
    scopes = []
    while term.op == op:
        scopes.append((term.args[0], term.args[1]))
        term = term.args[2]
    return scopes, term


def _scope(variable: Term, domain: Term) -> str:
    if domain.op == "SetOf":
        return f"{_scope(variable, domain.args[1])}$ with ${write_latex(body_at(domain, variable))}"
    if domain.op == "Range":
        return write_latex(all_of(le(domain.args[0], variable), le(variable, domain.args[1])))
    return write_latex(variable if domain in (REALS, ANYTHING) else make("in", variable, domain))


def _for_all(scopes: Sequence[tuple[Term, Term]]) -> str:
    return f"for {'' if scopes[0][1].op == 'Range' else 'all '}{_listed([f'${_scope(*each)}$' for each in scopes])}"


def _listed(items: Sequence[str], last: str = " and ", between: str = ", ") -> str:
    text = items[0]
    for place, item in enumerate(items[1:], 2):
        mark, space, word = (last if place == len(items) else between).partition(" ")
        text = ended(text, mark) + space + word + item
    return text


def _sentence(verb: str, items: Sequence[str], last: str, between: str) -> str:
    return ended(f"{verb} {_listed(items, last, between)}") if items else ""


def _supposing(bounds: Sequence[str], hypotheses: Sequence[Term]) -> str:
    """Semicolons show where a quantifier, an `and` or an `or` ends."""
    items = [*bounds, *map(in_prose, hypotheses)]
    if any(each.op in _LOGIC for each in hypotheses):
        return _sentence("Assume that", items, "; and that ", "; that ")
    return _sentence("Assume that", items, " and ", ", ")


def _on_trust(entry: Trust, report: TheoremReport) -> str:
    source = words(entry.source.rstrip("."), names_in([report]))
    how = f"{entry.kind}: {source}" if source else entry.kind
    return ended(f"Take as known ({how}) that {in_prose(entry.statement)}") if entry.statement else ""


def _concluded(conclusions: Sequence[Term], has_hypotheses: bool) -> str:
    if not conclusions:
        return "No conclusion follows."
    start = "Then" if has_hypotheses else "We have"
    scopes, bodies = zip(*(_quantified(each, "ForAll") for each in conclusions), strict=True)
    if any(each != scopes[0] for each in scopes) or any(body.op in (*_LOGIC[1:], *PROPERTIES) for body in bodies):
        return _sentence(start, [in_prose(each) for each in conclusions], "; and ", "; ")
    return ended(f"{start}{f', {_for_all(scopes[0])},' if scopes[0] else ''}\n{displayed(bodies)}").rstrip()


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
            case ("le" | "lt", (low, x)) | ("ge" | "gt", (x, low)) if x.op == "var" and low.op == "num":
                return self._take_bound(
                    x, (hypothesis.op if hypothesis.args[0] is x else REVERSED[hypothesis.op], low.data)
                )
            case "in", (x, domain) if x.op == "var" and domain is INTEGERS and x not in self._defined:
                self._kinds.setdefault(x, []).append("integer")
            case "finite" | "nonempty", (x,) if x.op == "var":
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
        bound = self._bound(name) if name in self._lowest else ""
        if _is_wide(definition):
            return f"\n{displayed([definition])}\n" + (f"where ${write_latex(name)}{bound}$" if bound else "")
        return f"${write_latex(name)} = {write_latex(formula)}{bound}$"

    def introduced(self) -> list[str]:
        """Symbols of one kind are named together, as in "$m, n$ be positive integers"."""
        groups: dict[tuple[str, str], list[str]] = {}
        for x, kinds in self._kinds.items():
            if x not in self._defined:
                groups.setdefault(self._described(x, kinds), []).append(write_latex(x))
        phrases = []
        for (bound, noun), names in sorted(groups.items(), key=lambda group: "integer" not in group[0][1]):
            article = "" if len(names) > 1 else "an " if noun.startswith("i") else "a "
            phrases.append(
                f"${', '.join(names)}{bound}$" + (f" be {article}{noun}{'s' * (len(names) > 1)}" if noun else "")
            )
        return [*phrases, *(f"${write_latex(family)}$ be {_SIGNS_OF}" for family in self._signs)]

    def _described(self, x: Term, kinds: list[str]) -> tuple[str, str]:
        """The bound that follows a name, and its noun."""
        lowest = self._lowest.get(x)
        if "integer" in kinds:
            return ("", _INTEGERS[lowest]) if lowest in _INTEGERS else (self._bound(x), "integer")
        return (self._bound(x), "") if lowest else ("", f"{' '.join(sorted(kinds, reverse=True))} set")

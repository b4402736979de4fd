"""A theorem at given values of its variables: what it then says, and what must be proved before it applies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from symbounds.check.guessing import likely_values
from symbounds.check.matching import Values
from symbounds.check.outcome import Question
from symbounds.check.records import TheoremReport, Trust, Use
from symbounds.errors import InputError, SortError
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    AVERAGES,
    BINDERS,
    REAL,
    REALS,
    TRUE,
    Sort,
    Term,
    all_of,
    eq,
    fresh,
    in_order,
    make,
    sort_of,
    substitute,
)
from symbounds.terms.domain import condition

_PARTIAL = ("div", "sqrt", "logb", "inverse", "Integral")

MOST_TRIES = 2
_SHOWN = 8
"""The largest value that the name of an instance spells out."""


@dataclass(frozen=True)
class TheoremInstance:
    """`conditions` are the theorem's hypotheses here, and that each value is defined. `values` are as in `Applied`."""

    title: str
    values: tuple[tuple[Term, Term], ...]
    conditions: tuple[Term, ...]
    conclusions: tuple[Term, ...]
    ledger: tuple[Trust, ...]

    @property
    def name(self) -> str:
        """For a message, with the numbers that are short to write."""
        shown = [(v, value) for v, value in self.values if v.op == "var" and v.sort == REAL and value.size <= _SHOWN]
        changed = ", ".join(f"{v.name} = {write_plain(value)}" for v, value in shown)
        return f"{self.title} at {changed}" if changed else self.title


def particulars(theorem: TheoremReport, is_false_in_general: Callable[[Term], bool]) -> set[Term]:
    """The numbers that a citation speaks of, as `loss <= 1` does of `loss`. It says nothing of any other number.

    The arguments of an unknown function, or the numbers in an expectation, are not among them.
    """
    found: set[Term] = set()
    defined = {definition.args[0] for definition in theorem.definitions}
    for citation in (entry.statement for entry in theorem.ledger if entry.statement):
        numbers = {variable for variable in citation.free if variable.sort == REAL} - defined
        loose = numbers - set(_arguments(all_of(citation, *theorem.hypotheses)))
        if loose and is_false_in_general(citation):
            found |= numbers if loose.intersection(citation.args) else loose
    return found


def _arguments(statement: Term) -> Iterator[Term]:
    for part in statement.subterms():
        if part.op in ("at", "call", *AVERAGES, *BINDERS):
            yield from part.free
        yield from (variable for size in (part.sort.shape if part.op == "var" else ()) for variable in size.free)


def instances(
    use: Use, theorem: TheoremReport, question: Question, particular: set[Term]
) -> list[list[TheoremInstance]]:
    """The instances that a step may mean, in groups, the likeliest first. Raises InputError if there is none.

    A function that a citation speaks of is a particular one, so no guess replaces it. Nothing replaces a number
    that is `particular`.
    """
    if moved := [variable.name for variable, value in use.values if variable in particular and value is not variable]:
        advice = "write a quantity that it speaks of as a function, such as loss(n)"
        raise InputError(f"what {theorem.title} cites does not hold for every {moved[0]}; {advice}")
    cited = all_of(*(entry.statement for entry in theorem.ledger if entry.statement))
    fixed = frozenset(variable for variable in cited.free if variable.sort != REAL or variable in particular)
    known = all_of(question.claim, *question.hypotheses).free | {each.args[0] for each in theorem.definitions}
    variables = _variables(theorem)
    foreign = [variable for variable in variables if variable not in known | particular and variable.sort == REAL]
    groups = [
        [values for values in group if _fit(theorem, values) and values.keys() >= set(foreign)]
        for group in likely_values(theorem.conclusions, theorem.hypotheses, question, use.values, fixed)
    ]
    groups = list(filter(None, groups))[:MOST_TRIES]
    if use.values and [dict(use.values)] not in groups and (not groups or _fit(theorem, dict(use.values))):
        groups.append([dict(use.values)])
    if groups:
        return [[instance(theorem, values, question) for values in group] for group in groups]
    if not theorem.ledger and all(variable.sort == REAL for variable in variables):
        return [[_quantified(theorem)]]
    names = ", ".join(f"{variable.name}=..." for variable in foreign or variables)
    raise InputError(f"it is not clear where {theorem.title} is applied; name the values with .at({names})")


def instance(theorem: TheoremReport, named: Mapping[Term, Term], question: Question) -> TheoremInstance:
    """A variable that is not named keeps its name, unless the theorem defines it and the step's theorem does not."""
    if not _fit(theorem, named):
        raise SortError(f"the values given for {theorem.title} are not of the kinds and sizes of its variables")
    values = _with_sizes(named)
    for definition in theorem.definitions:
        if substitute(definition, values) not in question.hypotheses:
            values.setdefault(definition.args[0], substitute(definition.args[1], values))

    indices = _indices(question, all_of(*values.values()).free)

    def here(term: Term) -> Term:
        return for_each(substitute(term, values))

    def for_all(statement: Term) -> Term:
        for index, domain in reversed(indices.items()):
            statement = make("ForAll", index, domain, statement)
        return statement

    def for_each(statement: Term) -> Term:
        return statement if statement.free.isdisjoint(indices) else for_all(statement)

    defined = [for_each(eq(value, value)) for value in values.values() if value.args and _is_quantity(sort_of(value))]
    if may_lack_value(for_all(TRUE)):
        defined.append(has_value(for_all(TRUE)))
    if any(may_lack_value(value) for value in values.values() if not _is_quantity(sort_of(value))):
        defined += [here(has_value(conclusion)) for conclusion in theorem.conclusions]
    return TheoremInstance(
        theorem.title,
        tuple(_with_arguments(v, value, theorem) for v, value in named.items() if value is not v),
        tuple(dict.fromkeys([*map(here, theorem.hypotheses), *defined])),
        tuple(for_all(substitute(conclusion, values)) for conclusion in theorem.conclusions),
        tuple(replace(entry, statement=entry.statement and here(entry.statement)) for entry in theorem.ledger),
    )


def _with_arguments(variable: Term, value: Term, theorem: TheoremReport) -> tuple[Term, Term]:
    """A formula for a family or a function is given at letters: the theorem's own, where it has some."""
    if value.op != "Lambda":
        return variable, value
    parts = all_of(*theorem.hypotheses, *theorem.conclusions).subterms()
    uses = [part for part in parts if part.op in ("at", "call") and part.args[0] is variable]
    taken, letters = {*value.free}, list[Term]()
    for place, sort in enumerate(variable.sort.takes):
        own = [x.name for use in uses for x in use.args[1 + place : 2 + place] if x.op == "var"]
        names = [*own, *("ijkl" if sort == REAL else "uvwz")]
        unused = next((name for name in names if all(name != x.name for x in taken)), names[0])
        letters.append(fresh(unused, taken, sort))
        taken.add(letters[-1])
    applied = make(uses[0].op if uses else "call", variable, *letters)
    return applied, substitute(applied, {variable: value})


def _indices(question: Question, named: frozenset[Term]) -> dict[Term, Term]:
    """Those of the named variables that the step binds, with their domains. The theorem is applied at each value."""
    found: dict[Term, Term] = {}
    for part in question.claim.subterms():
        if part.op in BINDERS and part.args[0] in named - question.claim.free:
            found.setdefault(*part.args[:2])
    return found


def _is_quantity(sort: Sort) -> bool:
    return sort.kind == "real" and not sort.takes


def may_lack_value(term: Term) -> bool:
    return any(part.op in _PARTIAL or condition(part) is not TRUE for part in term.subterms())


def has_value(statement: Term) -> Term:
    """A lemma is taken to be defined wherever it speaks, so that must be proved of it first."""
    return eq(make("Indicator", statement), make("Indicator", statement))


def _quantified(theorem: TheoremReport) -> TheoremInstance:
    """The whole theorem as one statement, for the prover to instantiate."""

    def everywhere(statement: Term) -> Term:
        for variable in _variables(theorem):
            statement = make("ForAll", variable, REALS, statement)
        return statement

    given, statement = all_of(*sorted(theorem.hypotheses, key=may_lack_value)), all_of(*theorem.conclusions)
    conditions = (everywhere(has_value(given)),) if may_lack_value(given) else ()
    whole = make("implies", given, statement) if theorem.hypotheses else statement
    return TheoremInstance(theorem.title, (), conditions, (everywhere(whole),), ())


def _variables(theorem: TheoremReport) -> list[Term]:
    return in_order(all_of(*theorem.hypotheses, *theorem.conclusions).free)


def _with_sizes(named: Mapping[Term, Term]) -> Values:
    """A value for a vector gives one for its dimension too."""
    sizes = (zip(v.sort.shape, sort_of(value).shape, strict=False) for v, value in named.items())
    return {size: actual for pairs in sizes for size, actual in pairs if size.op == "var"} | dict(named)


def _fit(theorem: TheoremReport, named: Mapping[Term, Term]) -> bool:
    """Whether every variable, the bound ones too, has the sort that the theorem asks for at these values."""
    values, statement = _with_sizes(named), all_of(*theorem.hypotheses, *theorem.conclusions)

    def resized(sort: Sort) -> Sort:
        shape = tuple(substitute(size, values) for size in sort.shape)
        return Sort(sort.kind, shape, sort.random, tuple(map(resized, sort.takes)))

    def fits(variable: Term) -> bool:
        actual = sort_of(values.get(variable, variable))
        return resized(variable.sort) == replace(actual, random=actual.random or variable.sort.random)

    return all(fits(part) for part in statement.subterms() if part.op == "var")

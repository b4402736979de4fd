"""The way back from the core language: coordinates become vectors, and functions of the outcome random variables.

>>> from symbounds.terms import lower, var
>>> x, y = (var(name, Sort(shape=(var("d"),))) for name in "xy")
>>> Raising().term(lower(make("norm", x + y, 2) * make("dot", x, y)))
mul(norm(add(x, y), 2), dot(x, y))

It is a guess, which `situation.py` has the kernel check. An operator that it does not know stays as it is.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from symbounds.errors import SortError
from symbounds.terms import (
    BINDERS,
    INFINITY,
    ONE,
    OUTCOME,
    OUTCOMES,
    REAL,
    ZERO,
    Sort,
    Term,
    add,
    body_at,
    fresh,
    make,
    mul,
    num,
    sort_of,
)

_TWO = num(2)
_INDICES = "ijklmrs"


def root_of(term: Term) -> Term:
    """The symbol that a term applies."""
    while term.op in ("at", "call", "grad"):
        term = term.args[0]
    return term


def factors_of(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in factors_of(arg)] if term.op == "mul" else [term]


class Raising:
    """`written` are the author's own terms, whose brackets and indices are kept."""

    def __init__(self, written: Iterable[Term] = ()) -> None:
        parts = [part for term in written for part in term.subterms()]
        self._called = {root_of(part) for part in parts if part.op == "call"}
        self._indices = [(part.args[1], part.args[0]) for part in parts if part.op in BINDERS]
        compound = (part for part in parts if part.op not in ("var", "at"))
        self._has_vectors = not parts or any(_shape(part) or part.op in ("dot", "norm", "trace") for part in compound)

    def term(self, term: Term) -> Term:
        """The term, by its parts."""
        if term.op in BINDERS:
            return self._binder(term)
        if term.op == "at":
            return self._applied(term)
        args = [self.term(arg) for arg in term.args]
        match term.op, args:
            case "pow", [base, power] if base.op == "pow" and base.args[0].op == "norm" and power.op == "num":
                if base.args[1] is not _TWO:
                    return base**power
                exponent = num(2 * power.data)
                return base.args[0] if exponent is ONE else base.args[0] ** exponent
            case "ite", [test, yes, no] if yes is ONE and no is ZERO:
                return make("Indicator", test)
            case "lt", [zero, event] if zero is ZERO and _is_event(event):
                return event
            case "le", [event, zero] if zero is ZERO and _is_event(event):
                return make("not", event)
        return term.with_args(*args)

    def name_for(self, variable: Term, domain: Term, taken: frozenset[Term]) -> Term:
        """What to call a variable of the search: the author's index for that set, if it is free to use."""
        names = {each.name for each in taken}
        own = [
            index.name for over, index in self._indices if over is domain and index.sort.shape == variable.sort.shape
        ]
        stem = variable.name.partition("!")[0]
        usual = _INDICES if domain.op == "Range" else "suvzw"
        own += [index.name for over, index in self._indices if over.op == domain.op == "Range"]
        wanted = [*own, *([stem] if stem not in ("", "k") else []), *usual]
        return fresh(next((name for name in wanted if name not in names), "z"), taken, variable.sort)

    def _applied(self, term: Term) -> Term:
        """A symbol takes its arguments, then the outcome, then its coordinates."""
        head, args = term, list[Term]()
        while head.op == "at":
            head, args = head.args[0], [*head.args[1:], *args]
        root, value = root_of(head), self.term(head)
        count = len(_sort(value).takes) if root.op == "var" else 0
        own, rest = args[:count], args[count:]
        if own:
            is_call = head.op == "grad" or root in self._called
            value = make("call" if is_call else "at", value, *map(self.term, own))
        for index in rest[1:] if root.op == "var" and root.sort.random and rest[:1] == [OUTCOME] else rest:
            value = make("at", value, self.term(index))
        return value

    def _binder(self, term: Term) -> Term:
        variable, domain = term.args[0], self.term(term.args[1])
        if variable is OUTCOME or domain is OUTCOMES or is_outcome(variable, term.args[2]):
            body = self.term(body_at(term, OUTCOME))
            if term.op != "Mean":
                return body
            condition = () if domain is OUTCOMES else (domain,)
            return make("Prob", *body.args, *condition) if body.op == "Indicator" else make("Expect", body, *condition)
        if "!" in variable.name or (self._indices and all(variable is not index for _, index in self._indices)):
            variable = self.name_for(variable, domain, term.free)
        body = self.term(body_at(term, variable))
        is_axis = domain.op == "Range" and domain.args[0] is ONE and self._has_vectors
        whole = _over_coordinates(term.op, variable, body) if is_axis or term.op == "Tuple" else None
        return whole or term.with_args(variable, domain, body)


def _sort(term: Term) -> Sort:
    with suppress(SortError):
        return sort_of(term)
    return REAL


def _shape(term: Term) -> tuple[Term, ...]:
    return _sort(term).shape


def _is_event(term: Term) -> bool:
    root = root_of(term)
    return root.op == "var" and root.sort.kind == "truth"


def is_outcome(variable: Term, body: Term) -> bool:
    """Whether a random symbol is given this variable after its own arguments."""
    for part in body.subterms():
        if part.op == "at" and part.args[-1] is variable and (root := root_of(part)).op == "var" and root.sort.random:
            count, head = 0, part.args[0]
            while head.op in ("at", "grad"):
                count, head = count + (head.op == "at"), head.args[0]
            if count == len(root.sort.takes):
                return True
    return False


def _over_coordinates(op: str, k: Term, body: Term) -> Term | None:
    """What a binder over the coordinates `k` says of whole vectors."""
    if op == "Tuple":
        return vector_of(body, k)
    if op == "ForAll" and body.op == "eq":
        left, right = (side if side is ZERO else vector_of(side, k) for side in body.args)
        return body.with_args(left, right) if left and right else None
    if op in ("Sum", "Sup") and body.op == "Abs" and (vector := vector_of(body.args[0], k)):
        return make("norm", vector, 1 if op == "Sum" else INFINITY)
    return _summed(k, body) if op == "Sum" else None


def _summed(k: Term, body: Term) -> Term | None:
    if body.op == "add":
        parts = [_summed(k, part) for part in body.args]
        return add(*filter(None, parts)) if all(parts) else None
    if body.op == "at" and body.args[1:] == (k,) and (row := body.args[0]).op == "at" and row.args[1:] == (k,):
        return make("trace", row.args[0]) if len(_shape(row.args[0])) == 2 else None
    fixed = [factor for factor in factors_of(body) if k not in factor.free]
    moving = [factor for factor in factors_of(body) if k in factor.free]
    if len(moving) == 1 and moving[0].op == "pow" and moving[0].args[1] is _TWO:
        moving = [moving[0].args[0]] * 2
    if len(moving) != 2:
        return None
    u, v = (vector_of(factor, k) for factor in moving)
    if not u or not v:
        return None
    return mul(*fixed, make("norm", u, 2) ** 2 if u is v else make("dot", u, v))


def vector_of(entry: Term, k: Term) -> Term | None:
    """The vector whose coordinate `k` this is."""
    moving = [arg for arg in entry.args if k in arg.free]
    match entry.op, entry.args:
        case "at", (vector, index) if index is k and moving == [k]:
            return vector if len(_shape(vector)) == 1 else None
        case "at", (row, index) if moving == [row] and (matrix := _matrix_of(row, k)):
            return make("at", make("transpose", matrix), index)
        case "dot", _ if len(moving) == 1 and (matrix := _matrix_of(moving[0], k)):
            return make("matmul", matrix, *(arg for arg in entry.args if arg not in moving))
        case "add", parts:
            vectors = [vector_of(part, k) for part in parts]
            return add(*filter(None, vectors)) if all(vectors) else None
        case "mul" | "neg" | "div" | "Expect" | "Sum" | "Mean", parts if len(moving) == 1:
            whole = vector_of(moving[0], k)
            if whole and (entry.op != "div" or moving[0] is parts[0]):
                fixed = [part for part in parts if part is not moving[0]]
                return entry.with_args(*((whole, *fixed) if entry.op in ("div", "Expect") else (*fixed, whole)))
    return None


def _matrix_of(row: Term, k: Term) -> Term | None:
    is_row = row.op == "at" and row.args[1:] == (k,) and k not in row.args[0].free
    return row.args[0] if is_row and len(_shape(row.args[0])) == 2 else None

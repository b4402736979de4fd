"""Orders of growth, and limits. `check/rates` gives them their meaning: to the rest they are unknown numbers."""

from __future__ import annotations

from collections.abc import Callable

from symbounds.terms.build import INFINITY, make
from symbounds.terms.operators.record import Core, Index, Operator
from symbounds.terms.term import REAL, Sort, Term

ORDERS = {
    "O": "O", "o": "o", "Omega": r"\Omega", "Theta": r"\Theta",
    "Otilde": r"\tilde{O}", "Omegatilde": r"\tilde{\Omega}", "Thetatilde": r"\tilde{\Theta}",
}  # fmt: skip


def has_orders(term: Term) -> bool:
    return any(part.op in ORDERS for part in term.subterms())


def _number(_: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    return None if any(each.shape for each in sorts) else Sort(random=any(each.random for each in sorts))


def _unknown(op: str) -> Callable[..., Term]:
    def entry(core: Core, _: Index, *arguments: Term) -> Term:
        first, *others = (Term(repr(arg)) if INFINITY in (arg, *arg.args) else core.whole(arg) for arg in arguments)
        return make("at", make(f"{op}!", *others), first)

    return entry


RECORDS = [
    *(Operator(op, f"{op}(d)", _number, _unknown(op), sign + r"\left(#1\right)") for op, sign in ORDERS.items()),
    Operator(
        "Limit", "Limit(Lambda(1/n, n), oo)", lambda args, _: REAL if args[0].op == "Lambda" else None,
        _unknown("Limit"), arity=(2, 2), whole=True,
    ),
]  # fmt: skip

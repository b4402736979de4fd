r"""What stands under a sum or after "for all": the variables, and the set that each runs over.

>>> from symbounds.syntax.latex.tree import relation
>>> i, n = symbol("i"), symbol("n")
>>> [(variable.text, domain.op) for variable, domain in bindings(relation(r"\le", i, n), counting=True)]
[('i', 'range')]
"""

from __future__ import annotations

import re
from itertools import pairwise

from symbounds.syntax.latex.tree import (
    ALL,
    ENDLESS,
    MINUS_ONE,
    Node,
    binding,
    conjunction,
    conjuncts,
    free_names,
    free_symbols,
    joined,
    number,
    rewritten,
    spell,
    symbol,
)

Bindings = list[tuple[Node, Node]]
_INDICES = frozenset("ijklst")
_FLIPPED = {r"\ge": r"\le", ">": "<"}


def bindings(condition: Node, counting: bool = False, indices: frozenset[str] | None = None) -> Bindings:
    """Outermost first; empty if no variable is plain to see.

    `counting` says that the variables are integers. `indices` are the names that the body, if known, uses as indices.
    """
    parts = [part for at, part in enumerate(conjuncts(condition)) if not (at and part.text == r"\subset")]
    domains: dict[Node, Node] = {}
    tests: list[Node] = []
    for part in parts:
        members = part.args[0] if part.op == "relation" and part.text in (r"\in", r"\sim") else part
        listed = members.bare.args if members.bare.op == "list" else (members,)
        if not all(member.op == "symbol" for member in listed):
            tests.append(part)
        elif members is not part and len(listed) > 1:
            return []
        else:
            domains.update(dict.fromkeys(listed, ALL if members is part else part.args[1]))
    if not all(test.op in ("relation", "not", "or", "paren", "big", "property", "implies") for test in tests):
        return []
    if not domains:
        domains = dict.fromkeys(_variables(tests), ALL)
    found, later = [], {variable.text for variable in domains}
    for variable, domain in domains.items():
        later.discard(variable.text)
        own = [test for test in tests if later.isdisjoint(free_names(test))]
        tests = [test for test in tests if test not in own]
        if domain == ALL and (counting or _is_counter(variable, own, indices)):
            domain, own = _range(variable, own, parts)
        found.append((variable, Node("such", "", (variable, domain, conjunction(own))) if own else domain))
    return found


def _is_counter(variable: Node, tests: list[Node], indices: frozenset[str] | None) -> bool:
    """`1 \\le t \\le T` counts, and `1 \\le p \\le 2` does not."""
    if variable.text in ("i", "j", "k", *(indices or ())):
        return not variable.args
    starts = any(test.args[:1] == (number(1),) for test in tests)
    return starts and any(test.args[:1] == (variable,) and test.args[-1].op != "number" for test in tests)


def _variables(tests: list[Node]) -> list[Node]:
    if not all(test.op == "relation" for test in tests):
        return []
    inner = [a.args[1] for a, b in pairwise(tests) if a.args[1] == b.args[0]]
    if inner and all(side.op == "symbol" for side in inner):
        return inner
    firsts = [next((node for node in test.args[0].walk() if node.op == "symbol"), test.args[1]) for test in tests]
    return list(dict.fromkeys(first for first in firsts if first.op == "symbol"))


def _range(variable: Node, tests: list[Node], everything: list[Node]) -> tuple[Node, list[Node]]:
    """The range that the bounds among `tests` give, and the tests that are left."""
    low, high, rest = None, None, []
    for test in tests:
        sides = test.args[::-1] if test.text in _FLIPPED else test.args
        kind = _FLIPPED.get(test.text, test.text)
        if kind in (r"\le", "<") and sides[1] == variable and low is None:
            low = sides[0] if kind != "<" else Node("add", "", (sides[0], number(1)))
        elif kind in (r"\le", "<") and sides[0] == variable and high is None:
            high = sides[1] if kind != "<" else Node("add", "", (sides[1], MINUS_ONE))
        else:
            rest.append(test)
    last = everything[-1]
    if high is None and low and last not in tests and last.op == "relation" and last.text in (r"\le", "<"):
        high = last.args[1]
    if high is None and (low is None or low.op != "number"):
        return ALL, tests
    return Node("range", "", (low or number(1), high or ENDLESS)), rest


def between(start: Node, end: Node) -> Bindings:
    """The variables of `\\sum_{start}^{end}`. One without a first value starts at 1."""
    parts = conjuncts(start)
    counters = [part for part in parts if part.op == "relation" and part.text == "=" and part.args[0].op == "symbol"]
    end = end.args[1] if end.op == "relation" and end.text == "=" else end
    if not counters:
        return [(variable, _up_to(domain, end)) for variable, domain in bindings(start, counting=True)]
    found = [(part.args[0], Node("range", "", (part.args[1], end))) for part in counters]
    if tests := [part for part in parts if part not in counters]:
        variable, domain = found.pop()
        found.append((variable, Node("such", "", (variable, domain, conjunction(tests)))))
    return found


def _up_to(domain: Node, end: Node) -> Node:
    if domain.op == "such":
        return domain.with_args([domain.args[0], _up_to(domain.args[1], end), domain.args[2]])
    if domain.op == "range" and domain.args[1] == ENDLESS:
        return domain.with_args([domain.args[0], end])
    return Node("range", "", (number(1), end)) if domain == ALL else domain


def indices_of(body: Node) -> frozenset[str]:
    """The names that count something in it: those in its subscripts and in the ends of its ranges."""
    holders = (node for node in body.walk() if node.op in ("symbol", "range"))
    return frozenset().union(*(free_names(index) for node in holders for index in node.args))


def sole_index(body: Node, bound: frozenset[str] = frozenset()) -> Bindings:
    """The variable of a sum that does not name one."""
    names = {index.text for node in body.walk() if node.op == "symbol" for index in node.args if index.op == "symbol"}
    names = names & free_names(body) - bound
    names = names & _INDICES or names & {"n", "m"}
    return [(symbol(names.pop()), ALL)] if len(names) == 1 else []


def with_plain_variables(
    variables: Bindings, body: Node, fixed: frozenset[str], has_parts: bool = False
) -> tuple[Bindings, Node] | None:
    r"""A variable `x_1` becomes a name of its own. None if the body may depend on a variable without showing it.

    `has_parts` says that `z_k` may be a part of the variable `\mathbf{z}`.
    """
    plain = {name: symbol(joined(spell(name.items))) for name, _ in variables if name.args}
    body = rewritten(body, plain) if plain else body
    inner = {node.args[0].text for node in body.walk() if node.op == "big"}
    for variable, _ in variables:
        kin = [node for node in free_symbols(body) if _letter(node.text) == _letter(variable.text)]
        if not variable.args:
            if has_parts and any(node.args and node.text != variable.text for node in kin):
                return None
            continue
        runs = frozenset().union(*map(free_names, variable.args)) - fixed
        is_hidden = any(node.op in ("opaque", "dots") for node in body.walk()) or not runs.isdisjoint(free_names(body))
        if is_hidden or any(len(node.args) != len(variable.args) or inner & indices_of(node) for node in kin):
            return None
    return [(plain.get(name, name), rewritten(domain, plain)) for name, domain in variables], body


def _letter(name: str) -> str:
    return re.sub(r"^\\(?:mathbf|boldsymbol|vec)\{\\?(\w+)\}", r"\1", name)


def nested(kind: str, variables: Bindings, body: Node) -> Node:
    for variable, domain in reversed(variables):
        body = binding(kind, variable, domain, body)
    return body

r"""What stands under a sum or after "for all": the variables, and the set that each runs over.

>>> i, n = symbol("i"), symbol("n")
>>> [(variable.text, domain.op) for variable, domain in bindings(relation(r"\le", i, n), counting=True)]
[('i', 'range')]
"""

from __future__ import annotations

from symbounds.syntax.latex.tree import ALL, Node, binding, conjunction, conjuncts, free_names, number, relation, symbol

Bindings = list[tuple[Node, Node]]
_INDICES = frozenset("ijklst")
_FLIPPED = {r"\ge": r"\le", ">": "<"}
_ENDLESS = Node("constant", "oo")


def bindings(condition: Node, counting: bool = False) -> Bindings:
    """Outermost first; empty if no variable is plain to see. `counting` says that the variables are integers."""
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
    if not domains:
        domains = dict.fromkeys(_variables(tests), ALL)
    found, later = [], {variable.text for variable in domains}
    for variable, domain in domains.items():
        later.discard(variable.text)
        own = [test for test in tests if later.isdisjoint(free_names(test))]
        tests = [test for test in tests if test not in own]
        if domain == ALL and (counting or _is_counter(variable, own)):
            domain, own = _range(variable, own, parts)
        found.append((variable, Node("such", "", (variable, domain, conjunction(own))) if own else domain))
    return found


def _is_counter(variable: Node, tests: list[Node]) -> bool:
    """`1 \\le i \\le n` counts, and `0 \\le x \\le 1` does not."""
    return variable.text in "ijk" or any(test.args[:1] == (number(1),) for test in tests if len(tests) > 1)


def _variables(tests: list[Node]) -> list[Node]:
    if not all(test.op == "relation" for test in tests):
        return []
    inner = [a.args[1] for a, b in zip(tests, tests[1:], strict=False) if a.args[1] == b.args[0]]  # noqa: RUF007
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
            high = sides[1] if kind != "<" else Node("add", "", (sides[1], Node("neg", "", (number(1),))))
        else:
            rest.append(test)
    last = everything[-1]
    if high is None and low and last not in tests and last.text in (r"\le", "<"):
        high = last.args[1]
    if high is None and (low is None or low.op != "number"):
        return ALL, tests
    return Node("range", "", (low or number(1), high or _ENDLESS)), rest


def between(start: Node, end: Node) -> Bindings:
    """The variables of `\\sum_{start}^{end}`."""
    parts = conjuncts(start)
    counters = [part for part in parts if part.op == "relation" and part.text == "=" and part.args[0].op == "symbol"]
    if start.op == "symbol":
        counters = parts = [relation("=", start, number(1))]
    found = [(part.args[0], Node("range", "", (part.args[1], end))) for part in counters]
    if found and (tests := [part for part in parts if part not in counters]):
        variable, domain = found.pop()
        found.append((variable, Node("such", "", (variable, domain, conjunction(tests)))))
    return found


def sole_index(body: Node) -> Bindings:
    """The variable of a sum that does not name one."""
    names = {index.text for node in body.walk() if node.op == "symbol" for index in node.args if index.op == "symbol"}
    names &= free_names(body) & _INDICES
    return [(symbol(names.pop()), ALL)] if len(names) == 1 else []


def nested(kind: str, variables: Bindings, body: Node) -> Node:
    for variable, domain in reversed(variables):
        body = binding(kind, variable, domain, body)
    return body

r"""From items to a syntax tree. Every item is consumed, or UnreadError points at the one that was not.

This file has the grammar of statements, sums and products; `operands.py` has what they are made of.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> [part.op for part in parse(read_items(tokenize(r"\sum_i a_i - b")), Setting()).args]
['big', 'neg']
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from symbounds.errors import LimitError
from symbounds.syntax.latex.grammar.dots import with_runs
from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.limits import bindings, nested
from symbounds.syntax.latex.grammar.operands import Operands
from symbounds.syntax.latex.grammar.preparation import repaired
from symbounds.syntax.latex.lexing.spelling import AVERAGE_WORDS, BIG, CONGRUENT, RELATIONS
from symbounds.syntax.latex.tree import NOTHING, Items, Node, conjunction, free_names, joined, relation, spell, split

MAX_DEPTH = 60
_TIMES = (r"\cdot", r"\times", "*")
_OPERATIONS = (r"\circ", r"\odot", r"\otimes", r"\oplus", r"\bmod")
_SIGNS = ("+", "-", r"\pm", r"\mp")
_OPERAND_SIGNS = (r"\infty", r"\nabla", r"\partial", r"\dots", r"\emptyset", r"\#")
_SUCH_THAT = ("s.t.", "such that", "with", "where")


def parse(items: Items, setting: Setting, doubts: set[str] | None = None) -> Node:
    """An expression, a statement, or several with commas between.

    The partner of a stray bracket is guessed only for a caller who collects `doubts`, and so hears of the guess.
    """
    if _is_notation(items):
        return Node("symbol", "", (), items[0].start, items[-1].end, items)
    too_deep = LimitError(f"the formula is nested more than {MAX_DEPTH} levels deep")
    try:
        parser = _Parser(items, setting, set() if doubts is None else doubts)
        if doubts is not None and (guess := repaired(items)):
            tree = parser.aside(items) if parser.unusual("bracket") else replace(parser.inside(guess), items=items)
        else:
            tree = parser.whole()
    except RecursionError:
        raise too_deep from None
    level = [tree]
    for _ in range(MAX_DEPTH):
        if not level:
            break
        level = list({id(arg): arg for node in level for arg in node.args}.values())
    if level:
        raise too_deep
    return tree


def _is_notation(items: Items) -> bool:
    r"""Such as `\|\cdot\|_2`. It is a symbol without a name, so what is not understood of it concerns every other."""
    groups = [item for item in items if item.op not in ("name", "word", "^", "_")]
    if len(groups) != 1 or joined(spell(groups[0].args)) not in (r"\cdot", r"\cdot,\cdot") or groups[0].op != "group":
        return False
    return not groups[0].is_group("( )") or items[0].op == "word" or items[0].text in ("lambda", "sigma")


def is_statement(node: Node) -> bool:
    node = node.bare
    logical = node.op in ("relation", "and", "or", "not", "implies", "property")
    return logical or (node.op == "big" and node.text in ("ForAll", "Exists"))


class _Parser(Operands):
    def inside(self, items: Items) -> Node:
        return _Parser(items, self.setting, self.doubts, self.bound).whole()

    def whole(self) -> Node:
        node = self.statement()
        if self.ahead() is not NOTHING:
            self.fail()
        return node

    def word(self, *words: str) -> bool:
        found = self.ahead().op == "text" and self.ahead().text.strip(" ,") in words
        self.at += found
        return found

    def statement(self) -> Node:
        since = self.at
        if quantifier := self.accept(r"\forall", r"\exists"):
            return self.quantified(quantifier)
        node = self.joined_by("or", lambda: self.joined_by("and", self.commas))
        if self.accept(r"\implies"):
            return self.node(since, "implies", "", node, self.statement())
        if self.ahead().is_sign(r"\forall", r"\exists") or self.ahead().text in ("for all", "for some"):
            kind = "ForAll" if self.take().text in (r"\forall", "for all") else "Exists"
            return nested(kind, bindings(self.commas()) or self.fail(), node)
        return node

    def quantified(self, quantifier: str) -> Node:
        """The variables end at a colon or a space, or else at the last comma."""
        rest = list(enumerate(self.items))[self.at :]
        stops = [at for at, item in rest if item.is_sign(":", r"\quad", ".") or item.text in _SUCH_THAT]
        stops = stops or [at for at, item in rest if item.is_sign(",")][-1:]
        if not stops:
            self.fail()
        variables = bindings(self.inside(self.items[self.at : stops[0]])) or self.fail()
        self.at = stops[0] + 1
        return nested("ForAll" if quantifier == r"\forall" else "Exists", variables, self.statement())

    def joined_by(self, op: str, read: Callable[[], Node]) -> Node:
        since, parts = self.at, [read()]
        while self.word(op) or (is_statement(parts[0]) and self.accept(r"\wedge" if op == "and" else r"\vee")):
            parts.append(read())
        return self.node(since, op, "", *parts) if len(parts) > 1 else parts[0]

    def commas(self) -> Node:
        """A list, or statements in which `a, b > 0` and `i = 1, \\dots, n` each count as one."""
        since, parts = self.at, [self.chain()]
        while self.accept(",", ";") or (parts[-1].op == "dots" and self.starts_operand()):
            if self.ahead() is NOTHING or self.ahead().is_sign(r"\forall") or self.ahead().op == "text":
                break
            parts.append(self.chain())
        if len(parts) == 1:
            return parts[0]
        if not any(map(is_statement, parts)):
            return self.node(since, "list", "", *parts)
        return replace(conjunction(_statements(parts)), items=self.items[since : self.at])

    def chain(self) -> Node:
        since = self.at
        if self.accept(r"\neg"):
            return self.node(since, "not", "", self.chain())
        left, links = self.sets(), []
        if self.ahead().is_sign(r"\mid") and len(parts := split(self.items[self.at :], r"\sim")) == 2:
            self.at += len(parts[0])
            left = self.opaque(since)
        while sign := self.accept(*RELATIONS):
            right = self.sets()
            links.append(relation(sign, left, right))
            left = right
        if self.accept(r"\pmod"):
            left = self.node(since, "operator", r"\bmod", left, self.sum())
        is_reduced = left.op == "operator" and left.text == r"\bmod"
        if is_reduced and (links[1:] or any(link.text == ":=" or link.args[1] is not left for link in links)):
            links = [replace(link, text=CONGRUENT) for link in links]
        return replace(conjunction(links), items=self.items[since : self.at]) if links else left

    def sets(self) -> Node:
        since, node = self.at, self.sum()
        names = {r"\cup": "union", r"\cap": "intersection", r"\setminus": "minus"}
        while True:
            if self.ahead().is_sign(r"\cup", r"\cap") and self.ahead(1).is_sign(r"\dots"):
                node = self.set_run(since, node, names[self.ahead().text])
            elif sign := self.accept(*names):
                start = self.at
                other = self.node(start, "not", "", self.sum()) if self.accept(r"\neg") else self.sum()
                node = self.node(since, names[sign], "", node, other)
            elif self.ahead().is_sign(r"\wedge", r"\vee") and self.is_lattice(node):
                sign, other = self.take().text, self.sum()
                node = self.node(since, "function", "Min" if sign == r"\wedge" else "Max", node, other)
            else:
                return node

    def set_run(self, since: int, left: Node, op: str) -> Node:
        r"""`A_1 \cup \dots \cup A_n`, of which `left` is all before the dots."""
        sign, parts = self.ahead().text, [left]
        while parts[0].op == op:
            parts[:1] = parts[0].args
        while self.accept(sign):
            parts.append(self.sum())
        parts = with_runs("Exists" if op == "union" else "ForAll", parts)
        return parts[0] if len(parts) == 1 else self.opaque(since)

    def is_lattice(self, left: Node) -> bool:
        """`a \\wedge b` is a minimum, unless it joins statements."""
        before = any(item.is_sign(*RELATIONS) for item in self.items[: self.at])
        after = any(item.is_sign(*RELATIONS) for item in self.items[self.at :])
        known = self.setting.declared.get(self.ahead(1).text)
        joins_event = is_statement(left) or bool(known and known.kind == "truth") or self.ahead(1).is_sign(r"\neg")
        return not joins_event and not (before and after)

    def sum(self) -> Node:
        since, parts = self.at, [self.signed()]
        while self.ahead().is_sign(*_SIGNS):
            parts.append(self.signed())
        if len(parts) == 1:
            return parts[0]
        parts = with_runs("Sum", self.widened(parts))
        if any(Node("dots") in (part, *part.args[:1]) for part in parts) or _has_wide_bar(parts):
            return self.opaque(since)
        return self.node(since, "add", "", *parts) if len(parts) > 1 else parts[0]

    def signed(self) -> Node:
        since = self.at
        if sign := self.accept(*_SIGNS):
            operand = self.signed() if self.ahead().is_sign(*_SIGNS) else self.product()
            if sign not in "+-":
                return self.node(since, "operator", sign, operand)
            return operand if sign == "+" else self.node(since, "neg", "", operand)
        return self.product()

    def widened(self, parts: list[Node]) -> list[Node]:
        """A sum or a supremum reaches to the last term that uses its variable."""
        later: list[Node] = []
        for part in reversed(parts):
            names = frozenset() if part.op == "neg" else _open_variables(part)
            users = [at + 1 for at, term in enumerate(later) if names & free_names(term)] if names else []
            reach = max(users, default=0)
            is_doubtful = names and later[reach:] and not _is_bracketed(part) and not any(map(_open_variables, later))
            if (part.op == "extremiser" and users) or (is_doubtful and self.unusual("reach")):
                reach = len(later)
            later[:reach] = [self.extended(part, later[:reach]) if reach else part]
        return later

    def extended(self, node: Node, terms: list[Node]) -> Node:
        if not _open_variables(node):
            return Node("add", "", tuple(self.widened([node, *terms])), node.start, terms[-1].end)
        wide = node.with_args([*node.args[:-1], self.extended(node.args[-1], terms)])
        return replace(wide, items=node.items + tuple(item for term in terms for item in term.items))

    def starts_operand(self) -> bool:
        item = self.ahead()
        if item.op == "unknown":
            return bool(item.args) or not self.at or self.items[self.at - 1].op == "sign"
        return item.op in ("name", "number", "word", "command", "group", "braces") or item.is_sign(*_OPERAND_SIGNS)

    def product(self, stop: Callable[[], bool] = lambda: False) -> Node:
        since, parts, dotted = self.at, [self.factor()], ""
        while not stop():
            if self.accept("/"):
                numerator = self.multiplied(since, parts, dotted, 1)
                denominator = self.denominator()
                parts = [self.node(since, "div", "", numerator, denominator)]
            elif sign := self.accept(*_OPERATIONS):
                left, is_marked = self.multiplied(since, parts, dotted, 1), bool(self.scripts())
                right = self.product(lambda: not self.starts_operand() or stop())
                is_opaque = is_marked or "dots" in (left.op, right.op)
                parts = [self.opaque(since) if is_opaque else self.node(since, "operator", sign, left, right)]
            elif self.ahead().is_sign(r"\mid") and self.ahead(1).op in ("^", "_"):
                parts = self.barred(since, parts, dotted)
            elif sign := self.accept(*_TIMES):
                dotted = sign
                parts.append(self.signed() if self.ahead().is_sign(*_SIGNS) else self.factor())
            elif self.starts_operand() and not (parts[-1].op == "dots" and len(parts) == 1):
                parts.append(self.factor())
            else:
                break
        return self.multiplied(since, parts, dotted)

    def barred(self, since: int, parts: list[Node], sign: str) -> list[Node]:
        """An evaluation bar takes the product before it, or only its last factor if that is a derivative."""
        kept = parts[:-1] if parts[-1].bare.op in ("derivative", "gradient", "opaque") else []
        since = self.at - len(parts[-1].items) if kept else since
        body = self.multiplied(since, parts[len(kept) :], sign)
        self.take()
        return [*kept, self.evaluated(since, body, self.scripts())]

    def multiplied(self, since: int, parts: list[Node], sign: str, passed: int = 0) -> Node:
        """`passed` items have been taken after it. A command without a definition may act on all of it."""
        if len(parts) == 1:
            return parts[0]
        self.at -= passed
        parts = with_runs("Product", parts)
        has_unknown = any(item.op == "unknown" for item in self.items[since : self.at])
        if has_unknown or any(part.op == "dots" for part in parts):
            parts = [self.opaque(since)]
        node = self.node(since, "mul", sign, *parts) if len(parts) > 1 else parts[0]
        self.at += passed
        return node

    def denominator(self) -> Node:
        """`1/2n` is usually 1/(2n), but `1/2 \\|x\\|^2` and `1/n \\sum` are not."""
        since, parts = self.at, [self.signed() if self.ahead().is_sign("-") else self.factor()]
        while self.starts_operand():
            tight = self.ahead().op in ("name", "number") or self.ahead().text == r"\sqrt"
            if self.ahead().text in (*BIG, *AVERAGE_WORDS) and self.ahead().op == "word":
                break
            if (tight and parts[0].op != "paren") == self.unusual("slash"):
                break
            parts.append(self.factor())
        return self.multiplied(since, parts, "")


def _open_variables(node: Node) -> frozenset[str]:
    """The variables of the operators whose body runs to the end of `node`."""
    if node.op == "big" and node.text != "Integral" and node.items:
        return _open_variables(node.args[2]) | {node.args[0].text}
    is_open = node.op in ("mul", "neg", "extremiser") or (node.op == "average" and node.items[-1].op != "group")
    return _open_variables(node.args[-1]) if is_open else frozenset()


def _has_wide_bar(terms: list[Node]) -> bool:
    """Whether a bar may be meant for earlier terms too, as in `x^2 + x |_0^1`."""
    names: frozenset[str] = frozenset()
    terms = [term.unsigned for term in terms]
    for term in terms if any(term.op == "evaluated" for term in terms) else ():
        if term.op != "evaluated":
            names |= free_names(term)
        elif term.args[0].op not in ("paren", "derivative") and any(item.is_sign(r"\mid") for item in term.items):
            body, variable, low, high = map(free_names, term.args)
            if names & (variable or body - low - high):
                return True
    return False


def _is_bracketed(node: Node) -> bool:
    return _is_bracketed(node.args[-1]) if node.op in ("big", "mul") else node.op == "paren"


def _statements(parts: list[Node]) -> list[Node]:
    found: list[Node] = []
    waiting: list[Node] = []
    for part in parts:
        if not is_statement(part):
            waiting.append(part)
            if found and found[-1].text == "=" and len(waiting) > 1 and waiting[-2].op == "dots":
                found[-1], waiting = _running(found[-1], waiting), []
            continue
        if waiting and found and found[-1].op == "relation" and found[-1].args[0].op == "number" and part.op != "and":
            found += [relation(found[-1].text, found[-1].args[0], subject) for subject in (*waiting, part.args[0])]
            waiting.insert(0, found[-len(waiting) - 2].args[1])
        if any(node.op == "dots" for node in waiting):
            found.append(_with_subject(part, Node("list", "", (*waiting, _subject(part)))))
        else:
            found += [*_shared(waiting, part), part]
        waiting = []
    if waiting and found[-1].text == "=" and waiting[-1].op == "dots":
        return [*found[:-1], _running(found[-1], waiting)]
    if waiting and found[-1].op == "relation" and found[-1].args[0].op == "number":
        return [*found, *(relation(found[-1].text, found[-1].args[0], subject) for subject in waiting)]
    return [*found, *waiting]


def _running(start: Node, others: list[Node]) -> Node:
    r"""`t = 0, 1, \dots`, with or without a last value."""
    variable, first = start.args
    return relation(r"\in", variable, Node("set", "", (first, *others)))


def _subject(statement: Node) -> Node:
    return _subject(statement.args[0]) if statement.op == "and" else statement.args[0]


def _with_subject(statement: Node, subject: Node) -> Node:
    first, *others = statement.args
    return statement.with_args([_with_subject(first, subject) if statement.op == "and" else subject, *others])


def _shared(subjects: list[Node], statement: Node) -> list[Node]:
    """In `a, b > 0` the bound is shared; in `k, m_k > 0` it is not."""
    indices = {index for part in statement.walk() if part.op == "symbol" for index in part.args}
    return [each if each in indices else _with_subject(statement, each) for each in subjects]

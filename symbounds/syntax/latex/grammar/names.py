r"""A name with its marks, indices and arguments: `\hat{x}_i^*`, `x^{(k)}`, `f(x)`, `w^\top`, `\mathbb{R}^d`."""

from __future__ import annotations

import re
from abc import ABC
from dataclasses import replace

from symbounds.syntax.latex.grammar.cursor import Cursor
from symbounds.syntax.latex.grammar.habits import COUNTERS, USUAL_RATES, habit_name, is_argument_list, is_step
from symbounds.syntax.latex.grammar.habits import is_bold as is_bold
from symbounds.syntax.latex.grammar.habits import is_capital as is_capital
from symbounds.syntax.latex.lexing.spelling import RELATIONS
from symbounds.syntax.latex.tree import (
    MINUS_ONE,
    NOTHING,
    Items,
    Node,
    UnreadError,
    joined,
    latex_name,
    number,
    spell,
    split,
    symbol,
)

_NUMBER_SETS = {r"\mathbb{R}": "R", r"\mathbf{R}": "R", r"\mathbb{Z}": "Z", r"\mathbb{N}": "N"}
_SUFFIXES = {"": "", r"\ge0": "+", "0": "+", "++": "++", ">0": "++", r"\ge1": "++"}
"""For each subscript of a number set: "+" if it means nonnegative, and "++" if positive."""
_USUAL_FUNCTIONS = re.compile(r"(\\[a-z]+\{)?([fghFGH]|\\ell|\\?(phi|varphi|psi|Phi|Psi))\b|\\math(rm|cal|frak|scr)")
_SEPARATORS = {",": ",", ";": ";", ":": ":", r"\mid": "|", r"\parallel": "‖"}
_VAGUE = re.compile(r"(?i)\\mathrm\{.*\b(const(ants?)?|terms)\b")
_MARKS = ("*", "+", "-", "'", r"\dagger", r"\perp", r"\circ", r"\#")
_ORDERS = {
    "O": "O", r"\mathcal{O}": "O", r"\mathrm{O}": "O", "o": "o", "Omega": "Omega", "Theta": "Theta",
    r"\tilde{O}": "Otilde", r"\tilde{\mathcal{O}}": "Otilde", r"\tilde{\Omega}": "Omegatilde",
    r"\tilde{\Theta}": "Thetatilde",
}  # fmt: skip


def has_relation(items: Items) -> bool:
    return any(item.is_sign(*RELATIONS) for item in items)


def _has_bound(group: Node) -> bool:
    r"""Whether brackets hold an inequality: `p(X \ge t)` is a probability, and no density."""
    is_bounded = any(item.is_sign("<", ">", r"\le", r"\ge") for item in split(group.args, r"\mid")[0])
    return group.is_group("( )", "[ ]") and is_bounded


class Names(Cursor, ABC):
    def operator_word(self) -> str:
        """The operator that comes next, if one does. A plain `E`, `P` or `\\Pi` may be one."""
        item = self.ahead()
        if item.op == "word":
            return item.text
        if item.op == "name" and item.text == "p" and _has_bound(self.ahead(1)):
            return "P"
        if item.op != "name" or item.text not in ("E", "P", r"\mathbf{P}", "Pi", "Sigma"):
            return ""
        if item.text in self.setting.declared:
            return "P" if item.text == "P" and self.ahead(1).op == "group" and has_relation(self.ahead(1).args) else ""
        scripted = self.ahead(1).op == "_"
        following = self.ahead(1 + scripted)
        if item.text in ("Pi", "Sigma"):
            limits = self.ahead(1).args if scripted else ()
            counted = has_relation(limits) or (len(limits) == 1 and limits[0].text in "ijk" and following.op == "word")
            counted = counted or (
                item.text == "Pi" and len(limits) == 1 and limits[0].text in "ij" and following.op != "sign"
            )
            return {"Pi": "prod", "Sigma": "sum"}[item.text] if counted else ""
        if item.text == "E" and not scripted and self.is_declared_random(following):
            return "E"
        if not following.is_group("( )", "[ ]", r"\{ \}"):
            return ""
        if item.text == "E":
            is_function = (
                (scripted and is_argument_list(following) and is_bold(following.args[0].text))
                or ("E" in self.setting.near.bare and not any(map(self.is_declared_random, following.args)))
                or r"\hat{E}" in self.setting.far.applied
            )
            return "" if following.text == "( )" and is_function else "E"
        event = split(following.args, r"\mid")[0]
        stated = any(has_relation(part.args) for part in following.with_args(event).walk())
        named = bool(event) and (event[0].op == "word" or event[0].text[:1].isupper() or "{" in event[0].text)
        is_bracketed = item.text != "P" and following.text != "( )"
        return "P" if stated or is_bracketed or (named and not is_bold(event[0].text)) else ""

    def is_declared_random(self, item: Node) -> bool:
        """Whether the name, or the first one between these bars, is."""
        name = item.args[0] if item.is_group("| |", r"\| \|") and item.args else item
        known = [self.setting.declared.get(name.text + suffix) for suffix in ("", "_")]
        return name.op == "name" and any(each and each.random for each in known)

    def named(self, applied: bool = False) -> Node:
        since = self.at
        habit, _ = habit_name(self.items, since)
        name = self.take().text
        if name in _NUMBER_SETS and (
            name != r"\mathbf{R}" or (since and self.items[since - 1].is_sign(r"\in", r"\to"))
        ):
            return self.number_set(since, _NUMBER_SETS[name])
        if _VAGUE.match(name):
            self.scripts()
            return self.opaque(since, f"order {self.items[since].start}")
        if name == "Delta" and self.is_increment():
            name = rf"\Delta {latex_name(self.take().text)}"
        name, indices, power = self.marked(name, habit)
        group = self.ahead()
        if group.is_group("( )", "[ ]", r"\{ \}") and group.args and not indices and (op := _of_matrix(name)):
            inner = self.part(self.take().args)
            node = self.node(since, "operator", op, *(inner.args if inner.op == "list" and op == "diag" else [inner]))
            return self.raised(since, node, power) if power else node
        if group.is_group("( )") and self.is_mark(name, habit, power):
            name, indices, power = latex_name(name) + r"^{(\cdot)}", [*indices, self.inside(power)], ()
        node = self.node(since, "symbol", name, *indices)
        text = "".join(spell(power))
        if group.is_group("( )") and (applied or self.is_call(node, habit, group, bool(power))):
            if text == "-1":
                node, power = self.node(since, "symbol", latex_name(name) + "^{-1}", *indices), ()
            node = self.call(since, node, self.take())
            if power and not re.fullmatch(r"[Tt']|\\top|[\d/]+|\\frac.*", text):
                return self.opaque(since)
        elif group.is_group("[ ]") and group.args and not power and self.is_entry(node, habit, group):
            node = self.call(since, node, self.take())
        return self.raised(since, node, power) if power else node

    def is_mark(self, name: str, habit: str, power: Items) -> bool:
        """The `j` of `A^j(t - 1)` is no power, where `A` is applied elsewhere. The `k` of `p^k (1 - p)` is one."""
        far, group = self.setting.far, self.ahead()
        is_letter = [part.op for part in power] == ["name"] and power[0].text not in ("T", *far.transposes)
        is_factor = not is_argument_list(group) and (habit in self.setting.near.bare or self.ahead(1).op == "^")
        is_applied = habit in far.applied and not is_factor and name != "e"
        return (is_letter or is_step(power)) and is_applied and not self.unusual("raised")

    def is_entry(self, head: Node, habit: str, group: Node) -> bool:
        """Whether square brackets hold arguments, as in `H[X + Y]` and `A[i, j]`, and not a factor."""
        if is_argument_list(group) or head.text.startswith((r"\mathbb", r"\hat{\mathbb", r"\mathcal{O}")):
            return True
        is_usual = habit + "[" in self.setting.far.applied or head.text.startswith((r"\mathrm", r"\mathcal"))
        return is_usual and habit not in self.setting.near.bare and not self.unusual("call")

    def is_increment(self) -> bool:
        following = self.ahead()
        small = following.op == "name" and (following.text in tuple("xyzwt") or is_bold(following.text))
        return small and "Delta" not in self.setting.declared

    def marked(self, name: str, habit: str) -> tuple[str, list[Node], Items]:
        """The name with its labels, its indices, and the superscript that is neither."""
        indices: list[Node] = []
        power: Items = ()
        follows_factor = self.at > 1 and self.items[self.at - 2].op != "sign"
        while self.ahead().op in ("^", "_") or self.ahead().is_sign("'"):
            script = self.take()
            args = script.args
            is_prime = script.op == "sign" or all(part.is_sign("'") for part in args)
            if is_prime and len(args) < 2 and not power and self.is_transposing_prime(name, follows_factor):
                power = (Node("sign", r"\top", (), script.start, script.end),)
            elif is_prime:
                name = latex_name(name) + "'" * max(len(args), 1)
            elif script.op == "^" and len(args) == 2 and args[0].is_sign("*") and args[1].op != "sign":
                name, power = latex_name(name) + "^*", args[1:]
            elif script.op == "^" and args[0].is_sign(r"\dagger") and not power:
                power = args
            elif script.op == "_" and not _is_label(script) and (found := self.subscripts(name, args)):
                name, indices = found[0], [*found[1], *indices]
            elif script.op == "_" or _is_label(script):
                label = joined(spell(args))
                name = latex_name(name) + script.op + (label if len(label) == 1 else f"{{{label}}}")
                indices += _counters_in(args)
            elif raised := self.raised_indices(name, habit, args):
                name, indices = latex_name(name) + r"^{(\cdot)}", [*indices, *raised]
            elif power:
                self.at -= 1
                break
            else:
                power = args
        return name, indices, power

    def is_transposing_prime(self, name: str, follows_factor: bool) -> bool:
        """Whether the prime just passed is a transpose, as in `X'X`. Those of `f'(x)` and `k(x, x')` are not."""
        if "'" not in self.setting.far.transposes or self.ahead().is_sign("'"):
            return False
        following = next((item for item in self.items[self.at :] if item.op != "_"), NOTHING)
        if following.is_group("( )"):
            is_function = is_argument_list(following) or bool(_USUAL_FUNCTIONS.match(name))
            return not is_function and not self.unusual("prime")
        if following.op in ("name", "group", "command", "word"):
            return True
        return (follows_factor or is_bold(name) or is_capital(name)) != self.unusual("prime")

    def subscripts(self, name: str, items: Items) -> tuple[str, list[Node]] | None:
        r"""The name and its indices. `x_{(i)}`, `x_{s:t}` and `x_{s \mid t}` are not `x_i` and `x_{s,t}`."""
        is_ordered = len(items) == 1 and items[0].is_group("( )") and not is_step(items[0].args)
        found = self.indices(items[0].args if is_ordered else items, name in self.setting.far.tabled)
        shape = r"(\cdot)" if is_ordered else "".join(item.text for item in items if item.is_sign(":", ";", r"\mid"))
        return (f"{latex_name(name)}_{{{shape}}}" if shape else name, found) if found else None

    def indices(self, items: Items, is_table: bool = False) -> list[Node]:
        """`ij` and `i1` are two indices. So are `2j` and `12` in a table, but not elsewhere."""
        if len(items) == 1 and re.fullmatch(r"\d\d" if is_table else r"0\d", items[0].text):
            return [self.inside((replace(items[0], text=digit),)) for digit in items[0].text]
        try:
            found = [self.inside(part) for part in split(items, ",", ":", ";", r"\mid")]
        except UnreadError:
            return []
        if len(found) == 1 and found[0].op == "mul" and not found[0].text:
            first = found[0].args[0]
            found = list(found[0].args) if is_table or first.op != "number" or first.text in ("0", "1") else found
        is_odd = any(index.op in ("relation", "and", "dots", "list") for index in found)
        return [] if is_odd else [index.bare if index.text == "( )" else index for index in found]

    def raised_indices(self, name: str, habit: str, items: Items) -> list[Node]:
        """The superscript as indices, or nothing if it is a power or a transpose."""
        near, far, known = self.setting.near, self.setting.far, self.setting.declared.get(name)
        if name == "e":
            return []
        if len(items) == 1 and items[0].is_group("( )", "[ ]"):
            inner = items[0].args
            if len(inner) > 1 and habit in near.bare and not is_bold(name) and len(split(inner, ",")) == 1:
                is_index = is_step(inner) and name not in USUAL_RATES
                if is_index == self.unusual("raised"):
                    return []
            return self.indices(inner) or [self.aside(items)]
        first = items[0]
        if first.text in ("T", *far.transposes) or first.op not in ("name", "number"):
            return []
        is_declared = any(each and each.raised for each in (known, self.setting.declared.get(name + "_")))
        counts = first.op == "name" or (first.text in ("0", "1") and len(items) == 1)
        is_vector = (is_bold(name) and not is_capital(name)) or bool(known and len(known.shape or ()) == 1)
        if is_declared or (counts and is_vector and first.text != "H"):
            return self.indices(items) or [self.aside(items)]
        is_usual = counts and habit in far.iterated and first.text in ("0", "1", "tau", *COUNTERS)
        is_possible = (counts and habit in far.stepped and habit not in near.bare) or (
            habit in far.iterated and len(items) == 1
        )
        if name in USUAL_RATES or not (is_usual or is_possible) or is_usual == self.unusual("raised"):
            return []
        return self.indices(items) or [self.aside(items)]

    def is_call(self, head: Node, habit: str, group: Node, powered: bool) -> bool:
        setting, known = self.setting, self.setting.declared.get(head.key)
        if known and (known.arguments is not None or known.member):
            is_factor = habit in setting.near.bare - setting.near.applied and not is_argument_list(group)
            return not is_factor or bool(_USUAL_FUNCTIONS.match(head.text)) != self.unusual("call")
        if any(item.is_sign(*_SEPARATORS, *RELATIONS) for item in group.args):
            return True
        is_matrix = len(known.shape or ()) == 2 if known else self.is_before_a_matrix(head, habit, group)
        if is_matrix and any(is_capital(item.text) for item in group.args):
            return False
        if (known and known.shape is not None and not is_argument_list(group)) or habit in setting.near.bare:
            return (
                is_argument_list(group) and habit in setting.near.applied and group.args[0].op == "name" and not powered
            )
        if is_argument_list(group) or habit in setting.near.applied or head.text == "Gamma" or head.text in _ORDERS:
            return True
        applied, bare = habit in setting.far.applied, habit in setting.far.bare
        if applied != bare:
            return applied and not powered
        return (bool(_USUAL_FUNCTIONS.match(head.text)) and not powered) != self.unusual("call")

    def is_before_a_matrix(self, head: Node, habit: str, group: Node) -> bool:
        r"""Whether it multiplies the brackets after it, as in `C (L^{-1})^\top`, where C also stands alone."""
        following = self.ahead(1)
        is_transposed = following.op == "^" and "".join(spell(following.args)) in ("T", r"\top")
        is_value = is_capital(head.text) and habit in self.setting.far.bare and not _USUAL_FUNCTIONS.match(head.text)
        return is_value and is_transposed and len(group.args) > 1

    def call(self, since: int, head: Node, group: Node) -> Node:
        if head.text in _ORDERS and head.key not in self.setting.declared:
            inner = self.part(group.args)
            is_plain = not head.args and inner.op not in ("list", "relation", "empty")
            kind = f"order {group.start} {_ORDERS[head.text]}"
            return self.node(since, "order", kind, inner) if is_plain else self.opaque(since, kind)
        args: list[Node] = []
        separators = ""
        signs = [_SEPARATORS[item.text] for item in group.args if item.is_sign(*_SEPARATORS)]
        for sign, part in zip(["", *signs], split(group.args, *_SEPARATORS), strict=True):
            pieces = [part[:1], part[1:]] if len(part) > 1 and part[0].is_sign(r"\dots") else [part]
            args += map(self.part, pieces)
            separators += sign + "," * (len(pieces) - 1)
        if any(arg is NOTHING for arg in args):
            return self.opaque(since)
        if head.key == "Gamma" and len(args) == 1 and head.key not in self.setting.declared:
            return self.node(since, "function", "gamma", *args)
        text = ("[" if group.text == "[ ]" else "") + (separators if separators.strip(",") else "")
        return self.node(since, "call", text, head, *args)

    def number_set(self, since: int, name: str) -> Node:
        scripts = self.scripts()
        sign = "".join(spell(scripts.get("_", ())))
        if (raised := "".join(spell(scripts.get("^", ())))) in ("+", "*", "++"):
            sign, scripts = "++", {}
        suffix = {**_SUFFIXES, "+": "+" if name == "R" else "++"}
        if sign not in suffix:
            return self.opaque(since)
        numbers = self.node(since, "numbers", name + suffix[sign])
        if not raised or not scripts:
            return numbers
        return self.node(since, "space", "", numbers, *map(self.inside, split(scripts["^"], r"\times")))

    def raised(self, since: int, base: Node, script: Items) -> Node:
        text = "".join(spell(script))
        transposes = self.setting.far.transposes
        is_upright = text == r"\top" or (text == "T" and bool(script[0].items)) or (text == "'" and text in transposes)
        if is_upright or (text in ("T", *transposes) and self.is_transposed(since, base)):
            return self.node(since, "transpose", "", base)
        if text == r"-\top" or (text == "-T" and self.is_transposed(since, base) and not base.text.islower()):
            return self.node(since, "transpose", "", self.node(since, "pow", "", base, MINUS_ONE))
        is_adjoint = text == "H" and base.op in ("paren", "symbol") and self.is_transposed(since, base)
        if is_adjoint or text in ("*", r"\dagger") or set(text) == {"'"}:
            return self.node(since, "operator", text if text[0] == "'" else "^" + text, base)
        if text in (r"\complement", "c", "C") and self.is_event(base):
            return self.node(since, "complement", "", base)
        if text == "+" and base.op == "paren":
            return self.node(since, "function", "Max", base.bare, number(0))
        if not script or (script[-1].op == "sign" and not script[-1].is_sign(r"\infty", "!", "'")):
            return self.opaque(since)
        try:
            return self.node(since, "pow", "", base, self.inside(script))
        except UnreadError:
            return self.opaque(since, "MATRIX" if is_bold(base.text) and is_capital(base.text) else "")

    def is_event(self, base: Node) -> bool:
        return base.bare.op in ("union", "intersection", "relation", "big") or (
            base.op == "symbol" and (is_capital(base.text) or base.text.startswith(r"\mathcal"))
        )

    def is_transposed(self, since: int, base: Node) -> bool:
        """`T` may be a horizon."""
        inner = base.bare
        known = self.setting.declared.get(inner.key) if inner.op == "symbol" else None
        if known and known.shape is not None:
            return bool(known.shape)
        terms = inner.args if inner.op == "add" else (inner,)
        if any(term.op in ("number", "div", "norm", "function") or term.text in USUAL_RATES for term in terms):
            return False
        names = [node.text for node in inner.walk() if node.op == "symbol"]
        return (
            self.starts_operand()
            or inner.op in ("gradient", "derivative", "operator", "opaque", "list")
            or any(is_bold(name) or is_capital(name) for name in names)
            or any(item.text in names for item in self.items[max(since - 2, 0) : since])
            or (since > 0 and self.items[since - 1].op == "group" and self.items[since - 1] == self.items[since])
        )


def _of_matrix(name: str) -> str:
    r"""The operation that a name such as `\lambda_{\max}` stands for before a bracket."""
    if extreme := re.fullmatch(r"\\(lambda|sigma)_\W*(?:mathrm|text|operatorname)?\W*(max|min)\W*", name):
        return ("eig" if extreme[1] == "lambda" else "sigma") + extreme[2]
    return "diag" if re.fullmatch(r"\\math(rm|bf)\{[Dd]iag\}", name) else ""


def _is_label(script: Node) -> bool:
    args = script.args
    if not args:
        return False
    if all(part.is_sign(*_MARKS) for part in args) or any(part.op == "text" for part in args):
        return True
    if len(args) == 1 and (args[0].op == "word" or args[0].text.startswith(r"\mathrm")):
        return True
    letters = "".join(part.text if part.op in ("name", "word") and part.text.isalpha() else "?" for part in args)
    is_word = len(args) > 2 and len(letters) == len(args) and letters.isalpha() and not set(letters) <= set("ijklmnt")
    return (is_word and script.op == "_") or letters in ("new", "old", "opt", "init", "int")


def _counters_in(label: Items) -> list[Node]:
    r"""The `k` of `\mu_{X \mid Y = k}` and of `w_{\text{out}, k}` may run, unlike a letter of a word."""
    is_word = all(item.op == "name" and len(item.text) == 1 for item in label)
    names = (part.text for item in label for part in item.walk() if part.op == "name" and part.text in tuple("ijknt"))
    return [] if is_word else [*map(symbol, dict.fromkeys(names))]

r"""What words say about a subject, as formulas. In the tables `s` is the subject, and `a` and `b` are what follows.

>>> from symbounds.syntax.latex.tree import symbol
>>> [fact.text for fact in facts_about(Subject(symbol("x"), said={"positive": ()}), Declaration())]
['>']
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache

from symbounds.notes.prose.laws import named_law
from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.habits import Declaration, Setting, is_capital
from symbounds.syntax.latex.grammar.limits import Bindings, nested
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import (
    ALL,
    NOTHING,
    Node,
    binding,
    conjunction,
    conjuncts,
    free_symbols,
    joined,
    latex_name,
    number,
    relation,
    rewritten,
    spell,
    symbol,
)
from symbounds.syntax.marks import DIMENSION
from symbounds.syntax.tokens import tokenize
from symbounds.terms import Term
from symbounds.terms.build import LAWS

VALUES = {
    "positive": "s > 0",
    "nonnegative": r"s \ge 0",
    "negative": "s < 0",
    "nonpositive": r"s \le 0",
    "zero": "s = 0",
    "nonzero": r"s \ne 0",
    "integer": r"s \in \mathbb{Z}",
    "natural": r"s \in \mathbb{N}",
    "count": r"s \in \mathbb{Z}, s \ge 1",
    "chance": r"0 \le s \le 1",
    "binary": r"s \in \{0, 1\}",
    "sign": r"s \in \{-1, 1\}",
    "unit": r"\|s\|_2 = 1",
    "ball": r"\|s\|_2 \le 1",
    "radius": r"\|s\|_2 \le a",
    "within": r"s \in a",
    "between": r"a \le s \le b",
    "strictly_between": "a < s < b",
    "bounded": r"|s| \le a",
    "centred": r"\mathbb{E}[s] = 0",
    "unit_variance": r"\operatorname{Var}(s) = 1",
    "rademacher": r"s \in \{-1, 1\}, \mathbb{E}[s] = 0",
    "bernoulli": r"s \in \{0, 1\}, \mathbb{E}[s] = a",
    "orthogonal_to": r"\langle s, a \rangle = 0",
    "estimates": r"\mathbb{E}[s] = a",
    "mean_of": r"s = \mathbb{E}[a]",
    "variance_of": r"s = \operatorname{Var}(a)",
    "eigmin_of": r"s = \lambda_{\min}(a)",
    "eigmax_of": r"s = \lambda_{\max}(a)",
    "operator_norm_of": r"s = \|a\|_{\mathrm{op}}",
    "flat": r"s = 1 / a",
    "proxy": r"\forall z \in \mathbb{R}: \mathbb{E}[\exp(z (s - \mathbb{E}[s]))] \le \exp(z^2 a / 2)",
}
"""Said of a function, these speak of each of its values."""
MATRICES = {
    "symmetric": r"s^\top = s",
    "skew": r"s^\top = -s",
    "semidefinite": r"s \succeq 0",
    "definite": r"s \succ 0",
    "negative_semidefinite": r"s \preceq 0",
    "negative_definite": r"s \prec 0",
    "invertible": r"\det(s) \ne 0",
    "isometric": r"s^\top s = I",
    "coisometric": r"s s^\top = I",
    "idempotent": "s s = s",
    "diagonal": r"s \odot I = s",
    "column_rank": r"s^\top s \succ 0",
    "row_rank": r"s s^\top \succ 0",
}
BY_ENTRY = {
    "positive_diagonal": r"\forall i \in \{1, \dots, a\}: (s)_{i,i} > 0",
    "lower_triangular": r"\forall i \in \{1, \dots, a\}: \forall j \in \{i + 1, \dots, a\}: (s)_{i,j} = 0",
    "upper_triangular": r"\forall i \in \{1, \dots, a\}: \forall j \in \{i + 1, \dots, a\}: (s)_{j,i} = 0",
}
"""Of a square matrix with `a` rows."""
NOTATIONS = {
    "spectral_norm": r"\\\|\\cdot\\\|(_\{(2|.*op.*)\})?",
    "frobenius_norm": r"\\\|\\cdot\\\|_\{.*F.*\}",
    "nuclear_norm": r"\\\|\\cdot\\\|_\{\*\}",
    "determinant": r"\|\\cdot\||\\det.*",
    "trace": r".*\{[Tt]r\}.*",
    "least_eigenvalue": r"\\lambda_.*min.*",
    "largest_eigenvalue": r"\\lambda_.*max.*",
}
"""What the text may explain without raising a doubt: each meaning, with the notation that is read so anyway."""
_RECTANGULAR = ("isometric", "coisometric", "column_rank", "row_rank")
WHOLES = {
    "has_minimiser": r"\forall z: s(a) \le s(z)",
    "minimises": r"\forall z: a(s) \le a(z)",
    "maximises": r"\forall z: a(s) \ge a(z)",
    "subgradient": r"\forall z: a(z) \ge a(b) + \langle s, z - b \rangle",
    "projection": r"\forall z \in b: \langle a - s, z - s \rangle \le 0",
    "vanishes": "s(a) = 0",
    "fixed_by": "a(s) = s",
    "gradient_of": r"s = \nabla a(b)",
    "spectrum_in": r"\lambda_{\min}(s) \in a, \lambda_{\max}(s) \in a",
    "ones": r"s = \mathbf{1}",
    "eigenvector": "a s = b s, s \\ne 0",
}
QUANTITIES = {
    "": "s",
    "mean": r"\mathbb{E}[s]",
    "variance": r"\operatorname{Var}(s)",
    "deviation": r"\sqrt{\operatorname{Var}(s)}",
    "second_moment": r"\mathbb{E}[s^2]",
    "covariance": r"\operatorname{Var}(s)",
    "operator_norm": r"\|s\|_{\mathrm{op}}",
    "entry_norm": r"\|s\|_F",
    "det": r"\det(s)",
    "tr": r"\operatorname{tr}(s)",
    "eigmin": r"\lambda_{\min}(s)",
    "eigmax": r"\lambda_{\max}(s)",
    "probability": r"\mathbb{P}(s)",
    "norm": r"\|s\|_2",
    "norm_1": r"\|s\|_1",
    "max_norm": r"\|s\|_\infty",
    "other_norm": r"\|s\|_*",
    "absolute": "|s|",
    "size": "|s|",
}
SEQUENCES = {"increasing": r"\le", "decreasing": r"\ge", "strictly_increasing": "<", "strictly_decreasing": ">"}
PARAMETRISED = ("lipschitz", "smooth", "strongly_convex", "subgaussian", "bernoulli")
OF_FUNCTIONS = frozenset(
    {"function", "convex", "concave", "differentiable", "has_minimiser", "nonexpansive", "projects", *PARAMETRISED[:3]}
)
OF_CHANCE = frozenset(
    {"random", "estimates", "independent", "identical", "uncorrelated", "centred", "unit_variance", "rademacher"}
    | {"bernoulli", "gaussian", "subgaussian", "proxy", "uniform", "independent_of", "copy_of", *LAWS}
    | {"adapted", "measurable_by", "martingale", "differences"}
    | {"mean", "variance", "covariance", "deviation", "second_moment"}
)
SORTS = frozenset(
    {"real", "fixed", "function", "set", "random", "vector", "matrix", "count", "global", "sequence", "entrywise"}
    | {"event", "finite", "continuous", "gradient", "identity", "any_sign", "raised", "function_of", "norms"}
    | {"applied", "from", "algebra", "filtration", "measurable", "mass", "density", "discrete", "integrable"}
    | {"running", "differential", "arbitrary"}
)
"""These say what kind of thing a subject is, and little else."""
EUCLIDEAN = ("lipschitz", "smooth", "strongly_convex", "nonexpansive", "unit", "ball", "radius")
"""The formulas for these hold in the Euclidean norm only."""
AMONG = ("independent", "identical", "uncorrelated", "disjoint", "orthogonal", "independent_given")
COMPOUNDS = {
    "iid": ("independent", "identical"),
    "pairwise": ("uncorrelated", "pairwise"),
    "semidefinite": ("symmetric", "semidefinite"),
    **{name: ("symmetric", name) for name in ("definite", "negative_definite", "negative_semidefinite", "diagonal")},
    **{name: ("matrix", name) for name in ("invertible", "column_rank", "row_rank", "coisometric")},
    "ones": ("vector", "ones"),
    "finite_set": ("set", "finite"),
    "rotation": ("matrix", "isometric", "coisometric"),
    "projector": ("matrix", "symmetric", "idempotent"),
    "gram": ("matrix", "symmetric", "semidefinite"),
    "strictly_convex": ("convex", "strict"),
    "strictly_concave": ("concave", "strict"),
    "weights": ("vector", "distribution"),
    "isometric": ("matrix", "isometric"),
    "rising": ("increasing", "strict"),
    "falling": ("decreasing", "strict"),
}
_IMPLIED = {"subgaussian": ("proxy", "centred"), "standard_gaussian": ("gaussian",), "nonexpansive": ("lipschitz",)}
_WITHOUT_FORMULA = frozenset(
    {*SORTS, *AMONG, "on", "subset", "nonempty", "strict", "fair", "absolute", "average", "total", "norm_used"}
    | {"distribution", "sums_to_one", "nonexpansive", "standard_gaussian"}
)
"""These give no formula here: they go into declarations, or stand for other properties."""
_OF_A_MATRIX = {"orthogonal": "rotation", "orthogonal_projection": "projector"}
"""These mean something else of a vector."""
_OF_INFORMATION = ("measurable_by", "adapted", "martingale", "differences")
_PARAMETERS = {"lipschitz": 1, "smooth": 1, "strongly_convex": 1, "gaussian": 2, "tends": 1, "large": 0}
_PARAMETERS |= {"binomial_law": 2, "poisson": 1, "exponential": 1, "gamma_law": 2, "beta_law": 2, "laplace": 2}
_PARAMETERS |= {"geometric": 1, "chi_squared": 1}
_LEBESGUE = re.compile(r"(L|\\mathcal\{L\})[\^_]\{([12p]|\\infty)\}(\(.*\))?")
_ARITY = dict.fromkeys(("projection", "subgradient", "gradient_of", "between", "strictly_between", "eigenvector"), 2)


class Doubt(IntEnum):
    """How much the words that were not understood may matter."""

    NONE = 0
    DESCRIBED = 1
    """They say what a symbol is, as "the error of the fit" does."""
    RESTRICTED = 2
    """They put a condition on it."""
    STRICT = -1
    """They were read as the weak property, as "strictly convex" is. That matters only to a strict inequality."""
    CHANCE = -2
    """They give the law of something without a name, as "an i.i.d. sample" does. That matters only under a mean."""


@dataclass(eq=False)
class Subject:
    """Something that a sentence speaks of. For a family, `member` is the general one, and `indices` binds it.

    said:   each property, with its arguments.
    bounds: (quantity, relation, value), as in "mean at most 1".
    ranged: whether a formula gave its range, as in "let r > 0 be the distance".
    anew:   whether the sentence names it, and does not only refer to it as "they".
    has_noun: whether an unknown word stands before it, as in "the iterate x".
    unsure: the properties that may not be meant as they were read, each with the words that cast the doubt.
    unread: words of its description that may change any property, except those that are `firm`.
    waived: those that it is said not to need.
    """

    member: Node
    indices: Bindings = field(default_factory=list)
    said: dict[str, tuple[Node, ...]] = field(default_factory=dict)
    bounds: list[tuple[str, str, Node]] = field(default_factory=list)
    ranged: bool = False
    anew: bool = True
    has_noun: bool = False
    doubt: Doubt = Doubt.NONE
    unsure: dict[str, str] = field(default_factory=dict)
    waived: set[str] = field(default_factory=set)
    unread: str = ""
    firm: set[str] = field(default_factory=set)

    def add(self, name: str, arguments: tuple[Node, ...]) -> None:
        old = self.said.get(name, ())
        is_matrix = "matrix" in self.said or any(len(place.args) == 3 for place in self.said.get("within", ()))
        if is_matrix and is_capital(self.member.text) and not self.indices:
            name = _OF_A_MATRIX.get(name, name)
        if name in NOTATIONS:
            is_usual = re.fullmatch(NOTATIONS[name], joined(spell(self.member.items)).replace(" ", ""))
            self.suspect(Doubt.NONE if is_usual else Doubt.DESCRIBED)
            return
        if name.startswith("differentiable_"):
            name, arguments = "differentiable", (number(int(name[-1])),)
        if name == "smooth":
            self.said.pop("gradient", None)
        if "gradient" in self.said and name not in SORTS:
            self.suspect(Doubt.RESTRICTED)
        elif name == "on" and old and arguments != old and ALL not in old:
            self.retract()
        elif name == "parameter":
            self.said[name] = old + arguments
        elif name == "within" and self.member.text in tuple("XYZ") and _is_lebesgue(arguments[0]):
            self.said["integrable"] = ()
        elif name == "within":
            self.said[name] = tuple(dict.fromkeys(old + arguments))
        elif name == "eigenvalue" and len(self.said.get("eigenvector", ())) == 1:
            self.said["eigenvector"] += arguments
        elif name == "law":
            law, parameters = named_law(arguments[0])
            if law:
                self.said[law] = parameters
            else:
                self.suspect(Doubt.RESTRICTED)
        else:
            self.said[name] = arguments or old

    def add_bound(self, quantity: str, sign: str, value: Node) -> None:
        if "gradient" in self.said:
            self.suspect(Doubt.RESTRICTED)
        else:
            self.bounds.append((quantity, sign, value))

    def retract(self) -> None:
        """What was said holds only in part: keep the sort alone."""
        places = tuple(place for place in self.said.get("within", ()) if place.op in ("space", "numbers"))
        self.said = {name: parts for name, parts in self.said.items() if name in (*SORTS, "on")}
        if places:
            self.said["within"] = places
        self.bounds.clear()
        self.suspect(Doubt.RESTRICTED)

    def distrust(self, words: str, *names: str) -> None:
        """Put these properties in doubt, or else all that have been said so far, other than its sort and its range."""
        for name in names or self.said.keys() - SORTS - {"within"}:
            self.unsure |= dict.fromkeys((name, *COMPOUNDS.get(name, ()), *_IMPLIED.get(name, ())), words)

    def suspect(self, doubt: Doubt) -> None:
        self.doubt = max(self.doubt, doubt)

    @property
    def whole(self) -> Node:
        return nested("Tuple", self.indices, self.member)


def _is_lebesgue(place: Node) -> bool:
    return bool(_LEBESGUE.fullmatch(joined(spell(place.items))))


@cache
def _template(text: str) -> Node:
    functions = {name: Declaration(arguments=(None,)) for name in "sa" if f"{name}(" in text}
    return parse(read_items(tokenize(text)), Setting(functions | {"z": Declaration(shape=())}))


def filled(text: str, subject: Node, *arguments: Node) -> Node:
    own = symbol("z_{" + latex_name((arguments[0] if arguments and "a(" in text else subject).text or "0") + "}")
    return rewritten(_template(text), dict(zip(map(symbol, "szab"), (subject, own, *arguments), strict=False)))


def has(name: str, *subjects: Node) -> Node:
    return Node("property", name, subjects)


def facts_about(subject: Subject, declared: Declaration) -> Iterator[Node]:
    """Raises the subject's doubt for what it cannot express."""
    value, points = _value_of(subject, declared)
    if "norm_used" in subject.said and (subject.bounds or subject.said.keys() & {"unit", "ball", "radius", "bounded"}):
        subject.retract()
    if ("gradient" in subject.said and declared.arguments) or ("continuous" in subject.said and declared.random):
        subject.suspect(Doubt.DESCRIBED)
    for name, arguments in subject.said.items():
        if name == "within" and declared.kind != "truth":
            for place in arguments if declared.kind != "set" or declared.member else ():
                is_whole = place.op in ("space", "pow") and declared.arguments is None
                member, scope = (subject.member, []) if is_whole else (value, points)
                yield nested("ForAll", subject.indices + scope, relation(r"\in", member, place))
        elif name in _OF_INFORMATION or (name == "subset" and declared.kind == "element"):
            yield from (nested("ForAll", subject.indices, fact) for fact in _of_information(subject, name, arguments))
        elif name == "subset" and declared.kind == "truth":
            yield nested("ForAll", subject.indices, Node("implies", "", (subject.member, *arguments)))
        elif name == "subset" and arguments[0].op != "space":
            point = symbol("z")
            yield nested("ForAll", [(point, subject.member)], relation(r"\in", point, arguments[0]))
        elif name == "copy_of" and subject.indices:
            yield from (has("independent", subject.whole), has("identical", subject.whole, *arguments))
        elif name in VALUES and declared.kind != "truth":
            facts = _stated(subject, VALUES[name], value, arguments, name)
            yield from (nested("ForAll", subject.indices + points, fact) for fact in facts)
        elif name in SEQUENCES and declared.arguments is None:
            yield from _in_order(subject, SEQUENCES[name])
        else:
            yield from (
                nested("ForAll", subject.indices, fact) for fact in _of_whole(subject, name, arguments, declared)
            )
    for quantity, sign, bound in subject.bounds:
        if quantity == "total":
            yield from _total(subject, declared, sign, bound)
        elif quantity == "diameter":
            yield from _diameter(subject, declared, sign, bound)
        else:
            size = filled(QUANTITIES[quantity or ("absolute" if "absolute" in subject.said else "")], value)
            is_of_whole = quantity == "size" or ("norm" in quantity and declared.arguments is None and declared.shape)
            size, scope = (filled(QUANTITIES[quantity], subject.member), []) if is_of_whole else (size, points)
            yield nested("ForAll", subject.indices + scope, relation(sign, size, bound))


def _diameter(subject: Subject, declared: Declaration, sign: str, bound: Node) -> Iterator[Node]:
    """Only what bounds the distances is kept."""
    if sign != r"\le" or declared.kind != "set" or declared.member:
        subject.suspect(Doubt.DESCRIBED)
    if sign in (r"\le", "<", "=") and declared.kind == "set" and not declared.member:
        x, y = (symbol(f"{letter}_{{{latex_name(subject.member.text)}}}") for letter in "yz")
        fact = filled(r"\|s - a\| \le b", x, y, bound)
        space = next((each for each in subject.said.get("subset", ()) if each.op == "space"), ALL)
        inside = conjunction([relation(r"\in", each, subject.member) for each in (x, y)])
        yield nested("ForAll", [*subject.indices, (x, space), (y, space)], Node("implies", "", (inside, fact)))


def _value_of(subject: Subject, declared: Declaration) -> tuple[Node, Bindings]:
    """A function stands for each of its values, and "the entries" of a vector for each of them."""
    member = subject.member
    if "entrywise" in subject.said and len(declared.shape or ()) == 1:
        return symbol(member.text, *member.args, symbol("k")), [(symbol("k"), ALL)]
    if declared.kind == "set" and declared.member:
        function, point = (symbol(f"{letter}_{{{latex_name(member.text)}}}") for letter in "fz")
        return Node("call", "", (function, point)), [(function, member), (point, ALL)]
    if declared.kind == "set":
        point = symbol(f"z_{{{latex_name(member.text)}}}")
        return point, [(point, member)]
    if declared.arguments is None:
        return member, []
    points = [symbol(f"{letter}_{{{latex_name(member.text)}}}") for letter in "zyxw"[: len(declared.arguments)]]
    return Node("call", "", (member, *points)), [(point, ALL) for point in points]


def _stated(subject: Subject, text: str, value: Node, arguments: tuple[Node, ...], name: str) -> list[Node]:
    facts = conjuncts(filled(text, value, *arguments))
    if len(arguments) >= _ARITY.get(name, int(symbol("a") in _template(text).walk())):
        return facts
    if name == "bernoulli":  # Without its parameter, it still is 0 or 1.
        return facts[:1]
    subject.suspect(Doubt.RESTRICTED)
    return []


def _of_whole(subject: Subject, name: str, arguments: tuple[Node, ...], declared: Declaration) -> list[Node]:
    member, is_function = subject.member, declared.arguments is not None
    if declared.kind == "set" and name == "convex" and not declared.member:
        return [has("convex_set", member)]
    if declared.kind == "set":
        is_space = name == "within" and all(place.op == "space" for place in arguments)
        subject.suspect(Doubt.NONE if name in _WITHOUT_FORMULA or is_space else Doubt.RESTRICTED)
        return [has(name, member)] if name in ("finite", "nonempty") else []
    size = declared.shape or ()
    of_matrix = MATRICES.get(name) or BY_ENTRY.get(name)
    if of_matrix and (applied := subject.said.get("applied")):
        member, is_function = Node("call", "", (member, *applied)), False
    needs_square = name not in _RECTANGULAR or subject.said.keys() >= {"isometric", "coisometric"}
    if of_matrix and (len(size) != 2 or is_function or (size[0] is not size[1] and needs_square)):
        subject.suspect(Doubt.RESTRICTED)
    elif name == "positive_diagonal" and "diagonal" in subject.said:
        return [filled(MATRICES["definite"], member)]
    elif of_matrix:
        return conjuncts(filled(of_matrix, member, _spelt(size[0])))
    elif name == "smooth_in":
        return [has("differentiable", member)] if subject.said.get("applied") == arguments else []
    elif name == "full_rank" and len(size) == 2 and size[0] is size[1] and size[0] is not DIMENSION:
        return [filled(MATRICES["invertible"], member)]
    elif name in ("minimises", "maximises") and arguments and arguments[0].op != "symbol":
        return _optimiser(subject, "Inf" if name == "minimises" else "Sup", arguments[0])
    elif name in ("rows", "columns") and len(size) == 2 and len(arguments) == 1:
        return _with_lines(subject, name, arguments[0], size[name == "columns"])
    elif name == "entries" and arguments and len(arguments[0].args) == len(size) > 0:
        return _with_entries(subject, arguments[0], size)
    elif name == "projects" and arguments:
        point = symbol("y_{0}")
        image = Node("call", "", (member, point))
        facts = [relation(r"\in", image, *arguments), filled(WHOLES["projection"], image, point, *arguments)]
        return [nested("ForAll", [(point, ALL)], fact) for fact in facts]
    elif name in WHOLES:
        facts = _stated(subject, WHOLES[name], member, arguments, name)
        domain = subject.said.get("on") if name in ("minimises", "maximises") else None
        if not domain:
            return facts
        restricted = [fact.with_args([fact.args[0], *domain, fact.args[2]]) for fact in facts]
        return [*restricted, relation(r"\in", member, *domain)]
    elif name in ("convex", "concave", "differentiable") or (name in SEQUENCES and is_function):
        subject.suspect(Doubt.RESTRICTED if name.startswith("strictly") else Doubt.NONE)
        return [has(name.removeprefix("strictly_"), member, *(arguments if name == "differentiable" else ()))]
    elif len(arguments) == _PARAMETERS.get(name) and "norm_used" not in subject.said:
        return [has(name, member, *arguments)]
    elif name == "uniform" and arguments and _is_interval(arguments[0]):
        return [has(name, member, *arguments[0].args)]
    elif name == "independent_of" and arguments:
        return [has("independent", member, *arguments)]
    elif name == "copy_of" and arguments:
        return [has("independent", member, *arguments), has("identical", member, *arguments)]
    elif name not in _WITHOUT_FORMULA and (name != "within" or declared.kind != "truth"):
        subject.suspect(Doubt.RESTRICTED)
    return []


def _is_interval(place: Node) -> bool:
    return place.op == "list" and len(place.args) == 2 and bool(place.text)


def _spelt(size: Term) -> Node:
    return number(size.data) if size.op == "num" else symbol(size.name)


def _up_to(size: Term) -> Node:
    return Node("range", "", (number(1), _spelt(size)))


def _optimiser(subject: Subject, kind: str, formula: Node) -> list[Node]:
    """Of a formula, whose variable stands after "over", or is the subject without its marks."""
    (over,) = subject.said.get("on", (ALL,))[:1]
    letter = re.sub(r"^\\(?:hat|bar|tilde)\{(.*)\}$|\^.*$", r"\1", subject.member.text).lstrip("\\")
    names = [part for part in free_symbols(formula) if not part.args]
    variable = over if over in names else next((x for x in names if x.text.lstrip("\\") == letter), None)
    if variable is None and formula.op == "call" and len(formula.args) == 2:
        variable = formula.args[1]
    if variable is None or variable.op != "symbol" or variable == subject.member:
        subject.suspect(Doubt.RESTRICTED)
        return []
    best = Node("extremiser", "", (binding(kind, variable, ALL if over == variable else over, formula),))
    return [relation(r"\in", subject.member, best)]


def _with_lines(subject: Subject, name: str, lines: Node, count: Term) -> list[Node]:
    r"""A matrix with the rows `x_1^\top, \dots, x_n^\top`, or with the general row `x_i^\top`, or with such columns."""
    run = find_run(lines.args) if lines.op == "list" else None
    member = run.member if run else lines
    line = member.args[0] if member.op == "transpose" else member
    if run and (run.first, run.last) == (0, len(lines.args) - 1):
        family = binding("Tuple", run.variable, run.domain, line)
    elif not run and line.op == "symbol" and [each.text for each in line.args] in (["i"], ["j"], ["k"]):
        family = binding("Tuple", line.args[0], _up_to(count), line)
    else:
        subject.suspect(Doubt.RESTRICTED)
        return []
    rows = Node("operator", "rows", (family,))
    return [relation("=", subject.member, rows if name == "rows" else Node("transpose", "", (rows,)))]


def _with_entries(subject: Subject, entry: Node, size: tuple[Term, ...]) -> list[Node]:
    if len({index.text for index in entry.args}.intersection("ijkl")) != len(size):
        subject.suspect(Doubt.RESTRICTED)
        return []
    ranges = [(index, _up_to(count)) for index, count in zip(entry.args, size, strict=True)]
    return [nested("ForAll", ranges, relation("=", entry, Node("operator", "entry", (subject.member, *entry.args))))]


def _of_information(subject: Subject, name: str, arguments: tuple[Node, ...]) -> list[Node]:
    """A process is adapted to a filtration, which is the usual one if none is named."""
    member = subject.member
    if name in ("measurable_by", "subset"):
        return [has("measurable", member, *arguments)]
    named = (subject.said.get("adapted") or subject.said.get("norm_used") or [symbol(r"\mathcal{F}")])[0]
    filtration = next(part for part in named.walk() if part.op == "symbol")
    if len(member.args) != 1 or filtration.text == member.text:
        subject.suspect(Doubt.RESTRICTED)
        return []
    before = Node("add", "", (member.args[0], Node("neg", "", (number(1),))))
    mean = Node("average", "Expect", (NOTHING, filtration.with_args([before]), member))
    expected = {"martingale": member.with_args([before]), "differences": number(0)}.get(name)
    return [
        has("measurable", member, filtration.with_args(member.args)),
        *([relation("=", mean, expected)] if expected else []),
    ]


def _in_order(subject: Subject, sign: str) -> Iterator[Node]:
    if len(subject.indices) != 1:
        subject.suspect(Doubt.RESTRICTED)
        return
    ((index, domain),) = subject.indices
    later = rewritten(subject.member, {index: Node("add", "", (index, number(1)))})
    if domain.op == "range":
        domain = domain.with_args([domain.args[0], Node("add", "", (domain.args[1], Node("neg", "", (number(1),))))])
    yield nested("ForAll", [(index, domain)], relation(sign, subject.member, later))


def _total(subject: Subject, declared: Declaration, sign: str, bound: Node) -> Iterator[Node]:
    if subject.indices:
        yield relation(sign, nested("Sum", subject.indices, subject.member), bound)
    elif declared.arguments and len(declared.points) == 1:
        value, ((point, _),) = _value_of(subject, declared)
        yield relation(sign, nested("Sum", [(point, declared.points[0])], value), bound)
    elif declared.shape:
        entry = symbol(subject.member.text, *subject.member.args, symbol("i"))
        yield relation(sign, nested("Sum", [(symbol("i"), ALL)], entry), bound)
    else:
        subject.suspect(Doubt.RESTRICTED)


def facts_between(subjects: list[Subject], name: str) -> Iterator[Node]:
    """Properties that hold among several subjects, or among the members of a family."""
    subjects = list({subject.member: subject for subject in subjects}.values())
    if name in ("independent", "identical"):
        if len(subjects) > 1 or any(subject.indices for subject in subjects):
            yield has(name, *(subject.whole for subject in subjects))
        else:
            subjects[0].suspect(Doubt.RESTRICTED)
        return
    if name == "independent_given":
        given = subjects[0].said[name]
        given = given[0].args if given[0].op == "list" else given
        if len(subjects) == 2:
            yield has(name, *(each.member for each in subjects), *given)
        else:
            subjects[0].suspect(Doubt.RESTRICTED)
        return
    text = {
        "uncorrelated": r"\operatorname{Cov}(s, a) = 0",
        "disjoint": r"\mathbb{P}(s \cap a) = 0",
        "orthogonal": r"\langle s, a \rangle = 0",
    }[name]
    for at, subject in enumerate(subjects):
        if len(subject.indices) == 1:
            ((index, domain),) = subject.indices
            other = symbol(index.text + "'")
            apart = Node("such", "", (other, domain, relation(r"\ne", other, index)))
            pair = filled(text, subject.member, rewritten(subject.member, {index: other}))
            yield nested("ForAll", [(index, domain), (other, apart)], pair)
        elif len(subjects) == 1:
            subject.suspect(Doubt.RESTRICTED)
        yield from (filled(text, earlier.member, subject.member) for earlier in subjects[:at] if not subject.indices)

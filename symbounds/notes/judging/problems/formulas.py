r"""The densities whose formula the text fixes: that of a named law, of a function of a variable, and of a posterior.

After `X \sim N(0, 1)` and `Y = 2X`, the density `f_Y(y)` is that of X at `y/2`, times 1/2.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from symbounds.library.distributions import DISTRIBUTIONS, SOURCE
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.judging.premises.rewriting import Use
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.terms import (
    BINDERS,
    ONE,
    REAL,
    TRUE,
    ZERO,
    E,
    Term,
    add,
    all_of,
    conjuncts,
    exp,
    le,
    log,
    lower,
    lt,
    make,
    mul,
    num,
    shape,
    substitute,
    var,
)
from symbounds.terms.domain import inside
from symbounds.terms.gradients import derivative_in

_CHANGE = "the change of variables for densities (Casella and Berger, Statistical Inference, 2002)"
_VALUE = var("value!")


class DensityFormulas:
    """claim:     with the formulas put in.

    explained: the variables that they account for.
    uses:      the premises that they come from.
    facts:     that the parameters are allowed, and that the values lie where the densities are positive.
    cited:     what was taken from a textbook, in words.
    values:    the number that stands for the value of a random variable.
    """

    def __init__(self, claim: Term, scope: Scope) -> None:
        self.scope, self.lexicon = scope, scope.lexicon
        self.explained: set[Term] = set()
        self.uses: dict[Known, Use] = {}
        self.facts: list[Term] = []
        self.cited: list[str] = []
        self.values: dict[Term, Term] = {}
        self.owners = {each: self.lexicon.owners[each] for each in claim.free if each in self.lexicon.owners}
        self.claim = self.posterior(claim) or (self.restated(claim, frozenset()) if self.owners else claim)

    def has_spent(self, known: Known) -> bool:
        """Whether a premise has given its formula, and its variable is no longer spoken of."""
        return known in self.uses and known.term.args[0] not in self.claim.free

    def said(self, name: str, ops: Collection[str]) -> Known | None:
        """The one sure statement of these kinds that has this number as its subject."""
        variables = [x for x in self.lexicon.symbols if x.name == name and not (x.sort.takes or x.sort.shape)]
        found = [each for each in self.scope.about(variables) if each.is_sure and each.term.op in ops]
        found = [each for each in found if each.term.args[0] in variables and not any(map(shape, each.term.args))]
        return found[0] if len(found) == 1 else None

    def of_law(self, known: Known, x: Term) -> tuple[Term, Term]:
        """Its density at x, and that x is in its support."""
        record = DISTRIBUTIONS[known.term.op]
        parameters = [substitute(each, self.values) for each in known.term.args[1:]]
        self.uses[known] = Use(known)
        self.facts += conjuncts(record.at("allowed", parameters))
        self.cited.append(f"the {record.title} distribution ({SOURCE})")
        return record.at("density", parameters, x), inside(x, lower(record.at("support", parameters)), interior=True)

    def restated(self, term: Term, bound: frozenset[Term]) -> Term:
        inner = bound | {term.args[0]} if term.op in BINDERS else bound
        term = term.with_args(*(self.restated(arg, inner) for arg in term.args))
        if term.op != "call" or term.args[0] not in self.owners or len(term.args) != 2 or shape(x := term.args[1]):
            return term
        name = self.owners[term.args[0]]
        found = self.named(name, x) or self.transformed(name, x)
        if not found:
            return term
        self.explained.add(term.args[0])
        density, condition = found
        if condition is TRUE or x.name == name:
            return density
        names = [self.scope.here.name(self.lexicon.key(each)) for each in x.free]
        if not names or x.free & bound or any(each.is_ranged or each.is_defined for each in names):
            return make("ite", condition, density, ZERO)
        self.facts += conjuncts(condition)
        return density

    def named(self, name: str, x: Term) -> tuple[Term, Term] | None:
        law = self.said(name, DISTRIBUTIONS)
        is_plain = law and not any(each.sort.random for part in law.term.args[1:] for each in part.free)
        return self.of_law(law, x) if law and is_plain else None

    def transformed(self, name: str, y: Term) -> tuple[Term, Term] | None:
        """By the change of variables, for a function of one other variable that can be undone step by step."""
        definition = self.said(name, ("eq",))
        formula = definition.term.args[1] if definition else ZERO
        densities = {owner: each for each, owner in self.owners.items()}
        sources = [x for x in formula.free if x.sort.random or x.name in densities]
        if not definition or len(sources) != 1 or not (found := _undone(formula, sources[0], _VALUE)):
            return None
        (source,), (branches, conditions) = sources, found
        own, summands = densities.get(source.name), []
        others = [x for x in self.scope.about([source]) if x is not definition and x.term.op not in DISTRIBUTIONS]
        sign = next((each for each in others if each.is_sure and _is_positive(source, each.term)), None)
        if others and not sign and len(branches) > 1:  # They may rule out a branch.
            return None
        for branch in branches[: 1 if sign else None]:
            x, slope = (substitute(each, {_VALUE: y}) for each in (branch, derivative_in(branch, _VALUE)))
            density, support = self.named(source.name, x) or (make("call", own, x) if own else None, TRUE)
            if density is None:
                return None
            if len(branches) > 1 and support is not TRUE:
                density, support = make("ite", support, density, ZERO), TRUE
            conditions.append(support)
            summands.append(density * make("Abs", slope))
        self.uses |= {each: Use(each) for each in (definition, sign) if each}
        if own:
            self.explained.add(own)
        self.cited.append(_CHANGE)
        return add(*summands), all_of(*(substitute(each, {_VALUE: y}) for each in conditions if each is not TRUE))

    def posterior(self, claim: Term) -> Term | None:
        """A proportionality in a parameter that has a prior, where the one datum has a named law in that parameter."""
        joints = {each: self.lexicon.joints.get(each.args[0]) for each in parts(claim, ("call",))}
        densities = {each: joint for each, joint in joints.items() if joint}
        letters = {letter for joint in densities.values() for letter in joint.letters}
        if claim.op != "ForAll" or len(letters) != 2 or any(joint.name == "q" for joint in densities.values()):
            return None
        other, _, body = claim.args
        parameter = other.name.rstrip("'")
        laws = {x: law for x in (parameter, *sorted(letters - {parameter})) if (law := self.said(x, DISTRIBUTIONS))}
        if laws.keys() != letters or any(len(x.args) != 1 + len(joint.letters) for x, joint in densities.items()):
            return None
        prior, likelihood = (law.term for law in laws.values())
        if prior.args[0] not in likelihood.free or likelihood.args[0] in prior.free or prior.args[0] not in body.free:
            return None
        self.values = {x: var(x.name, REAL) for x in (prior.args[0], likelihood.args[0], other)}
        changes = {
            call: mul(*self.factors(laws, dict(zip(joint.letters, call.args[1:], strict=True))))
            for call, joint in densities.items()
        }
        self.explained |= {*(call.args[0] for call in densities), self.values[other]}
        return substitute(substitute(body, changes), self.values)

    def factors(self, laws: Mapping[str, Known], at: Mapping[str, Term]) -> Iterator[Term]:
        """Those of a joint density that depend on the parameter, whose law comes first."""
        parameter, prior = next(iter(laws.items()))
        if parameter not in at:
            return
        for letter in at:
            density, support = self.of_law(laws[letter], at[letter])
            self.facts += conjuncts(substitute(support, self.values))
            is_datum = letter != parameter
            yield substitute(density, {self.values[prior.term.args[0]]: at[parameter]}) if is_datum else density


def _is_positive(x: Term, statement: Term) -> bool:
    return not {lt(0, x), le(0, x), make("gt", x, 0), make("ge", x, 0)}.isdisjoint(conjuncts(statement))


def _undone(formula: Term, x: Term, y: Term) -> tuple[list[Term], list[Term]] | None:
    """The values of x at which a formula is y, and the conditions on y for there to be any."""
    if formula is x:
        return [y], []
    own = [arg for arg in formula.args if x in arg.free]
    if len(own) != 1:
        return None
    inner, others = own[0], [arg for arg in formula.args if x not in arg.free]
    is_first, is_exponential = inner is formula.args[0], formula.op == "exp" or (formula.op, *others) == ("pow", E)
    if (formula.op, *formula.args) == ("pow", x, num(2)):
        return [make("sqrt", y), -make("sqrt", y)], [lt(0, y)]
    if is_exponential or formula.op == "sqrt":
        found = _undone(inner, x, log(y) if is_exponential else y**2)
        return found and (found[0], [lt(0, y), *found[1]])
    inverses = {
        "add": y - add(*others),
        "neg": -y,
        "mul": y / mul(*others),
        "div": y * mul(*others) if is_first else mul(ONE, *others) / y,
        "log": exp(y),
    }
    return _undone(inner, x, inverses[formula.op]) if formula.op in inverses else None

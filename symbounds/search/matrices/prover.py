"""Search for a proof of a written statement about vectors, matrices or minimisers.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.terms import Sort, num, var
>>> symbols = {name: var(name, Sort(shape=(num(9), num(9)))) for name in "AB"}
>>> bool(MatrixProver([]).prove(read_plain("trace(A@B) == trace(B@A)", symbols)))
True
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import ctx

from symbounds.kernel.fact import Fact
from symbounds.search.matrices import optima
from symbounds.search.matrices.bounds import stages
from symbounds.search.matrices.comparison import Comparison, factored, is_square
from symbounds.search.matrices.determinants import determinant
from symbounds.search.matrices.equations import LONGEST, Equations, is_equation, parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, SpentError, Workings, symmetry, transposed
from symbounds.search.prover import BITS
from symbounds.terms import TRUE, ZERO, Term, all_of, body_at, conjuncts, eq, le, lt, make, ne, shape
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.operators.matrices import excess
from symbounds.terms.optima import belongs, is_optimal, meaning, same_order
from symbounds.terms.outlines import is_closed, is_plain, needs

DEEPEST = 4


def is_about_matrices(claim: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether a matrix or a set of minimisers occurs. If so, this prover goes before the one in coordinates."""
    return any(part.op in OPTIMA or len(shape(part)) == 2 for part in all_of(claim, *hypotheses).subterms())


def is_about_vectors(claim: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether it equates or optimises vectors, or a minimiser is given. If so, this prover is the second try."""
    extremes = (part.args for part in claim.subterms() if part.op in ("Inf", "Sup"))
    has_extreme = any(x.sort.shape and domain.op != "var" for x, domain, _ in extremes)
    return has_extreme or is_equation(claim) or any(map(optima.best_point, conjuncts(all_of(*hypotheses))))


class MatrixProver:
    """`assumed` lists what was taken for granted, where the claim's terms are taken to have values."""

    def __init__(self, hypotheses: Sequence[Term], effort: float = 1, seconds: float = 10) -> None:
        self.workings = workings = Workings(effort, seconds, self._side)
        self.algebra, self.equations = workings.algebra, Equations(workings)
        workings.meet = self.equations.meet
        self.hypotheses, self.assumed = hypotheses, list[Term]()
        self._depth = 0

    def prove(self, claim: Term, assume_defined: bool = False) -> Fact | None:
        with ctx.workprec(BITS), suppress(SpentError, *DEAD_ENDS):
            self._take_in(claim)
            for part in _sides(meaning(claim)) if assume_defined else ():
                self._grant(part)
            if self._proves(meaning(claim)):
                return self.algebra.fact(claim)
        return None

    def lemmas(self, claim: Term) -> list[Fact]:
        """What a proof in coordinates may need and cannot find: that inverses exist, and first-order conditions."""
        reasons = ("the first-order condition", "an instance")
        wanted = [need for need in needs(claim) if need.op == "ne" and not is_plain(need)]
        wanted += [fact for fact in self.workings.given if self.algebra.known[fact].reason in reasons]
        known = (each for each in wanted if each in self.algebra.known and self.algebra.chosen.isdisjoint(each.free))
        return [self.algebra.fact(each) for each in known]

    def steps(self, claim: Term) -> Iterator[tuple[int, Term, str]]:
        """The proof: each statement with its depth and its reason."""
        seen: set[Fact] = set()

        def lines(step: Fact, depth: int) -> Iterator[tuple[int, Term, str]]:
            if step not in seen:
                seen.add(step)
                yield depth, step.where[0][0], step.reason
                yield from (line for premise in step.premises for line in lines(premise, depth + 1))

        return (line for part in conjuncts(meaning(claim)) for line in lines(self.algebra.known[part], 0))

    def _take_in(self, claim: Term) -> None:
        workings = self.workings
        for hypothesis in self.hypotheses:
            with suppress(*DEAD_ENDS):
                statement = self.algebra.assume(hypothesis)
                workings.keep([statement, *(need for need in needs(statement, necessary=True) if need.op != "eq")])
        equations = sorted(filter(is_equation, workings.given), key=lambda equation: equation.size)
        for equation in equations:
            self.equations.define(equation)
        self.equations.add(equations)
        self.equations.meet(workings.given)
        conditions = list(optima.first_order_conditions(workings, claim))
        workings.keep(conditions)
        self.equations.add(conditions)

    def _grant(self, side: Term) -> None:
        """Assume just those needs of a term that cannot be shown."""
        for part in parts_of([side]):
            for need in needs(part) if part.op in ("inverse", "sqrtm", "matpow") else ():
                self._suppose(need)
            self.equations.meet([part] if part.op in ("inverse", "sqrtm") else [])
        for need in [*needs(side), *([] if shape(side) else [eq(side, side)])]:
            if not any(part.op in ("Inf", "Sup") and is_closed(part) for part in need.subterms()):
                self._suppose(need)

    def _suppose(self, statement: Term) -> None:
        if not self.workings.shows(statement):
            self.assumed.append(statement)
            self.workings.keep([self.algebra.assume(statement)])
            self.equations.add([statement])

    def _side(self, statement: Term) -> bool:
        if is_equation(statement):
            return False
        self._depth += 1
        try:
            if is_plain(statement) or self._depth > DEEPEST:
                return self.workings.follows(statement, effort=0.03)
            return self._by_kind(statement)
        finally:
            self._depth -= 1

    def _proves(self, statement: Term) -> bool:
        return all(part in self.algebra.known or self._proves_part(part) for part in conjuncts(statement))

    def _proves_part(self, statement: Term) -> bool:
        workings = self.workings
        if statement.op == "eq" and statement.args[0].op in OPTIMA:
            return self._proves(same_order(statement)) and bool(self.algebra.same_optima(statement))
        if statement.op == "ForAll":
            x = self.algebra.any_member(statement)
            workings.keep([belongs(x, statement.args[1])])
            self.equations.meet([body_at(statement, x)])
            workings.keep(optima.curvature(workings, statement, x))
            return self._proves(meaning(body_at(statement, x))) and bool(self.algebra.generalise(x))
        for extreme in (part for part in parts_of([statement]) if part.op in ("Inf", "Sup") and is_closed(part)):
            self._attain(extreme)
        self.equations.meet([statement])
        if not all(map(workings.shows, needs(statement))):
            return False
        found = list(optima.instances(workings, statement))
        workings.keep(found)
        self.equations.add(found)
        return self._equation(statement) if is_equation(statement) else self._comparison(statement)

    def _attain(self, extreme: Term) -> None:
        for point in optima.candidates(self.workings, extreme) if extreme.args[0].sort.shape else ():
            self.equations.meet([point])
            if all(map(self.workings.shows, needs(point))) and self._proves(is_optimal(extreme.op, extreme, point)):
                self.workings.keep([self.algebra.attained(extreme, point)])
                return

    def _equation(self, statement: Term) -> bool:
        workings, gap = self.workings, excess(*statement.args)
        for longest in (4, 6, LONGEST + 3):
            self.equations.complete(longest, gap)
            if not workings.words(gap):
                return workings.is_evident(statement)
            for facts in self.equations.cancellations(statement):
                self.equations.add(facts)
                if not workings.words(gap):
                    return workings.is_evident(statement)
        return workings.by_pairing(statement, self._comparison)

    def _comparison(self, statement: Term) -> bool:
        workings = self.workings
        self.equations.complete(6)
        if workings.is_evident(statement):
            return True
        signs = [sign for sign in self._signs(statement) if workings.shows(sign)]
        if workings.follows(statement, signs):
            return True
        if statement.op == "eq":
            self.equations.complete(LONGEST + 1)
            if workings.follows(statement, signs):
                return True
        signs += list(self._logarithms(statement))
        return self._by_bounds(statement, signs) or workings.follows(statement, signs, effort=1)

    def _by_bounds(self, statement: Term, signs: list[Term]) -> bool:
        found = stages(Comparison(self.workings, statement))
        return any(self.workings.follows(statement, [*signs, *facts]) for facts in found)

    def _signs(self, statement: Term) -> Iterator[Term]:
        """What the visible roots, logarithms and quotients need of the closed numbers in them."""
        for part in parts_of([statement]):
            if part.op == "det":
                yield lt(0, part)
                yield ne(part, 0) if lt(0, part) not in self.algebra.known else TRUE
            elif part.op in ("sqrt", "log") and not is_plain(part):
                yield (le if part.op == "sqrt" else lt)(0, part.args[0])
            elif part.op == "div" and not is_plain(part.args[1]):
                yield lt(0, part.args[1])
                yield ne(part.args[1], 0) if lt(0, part.args[1]) not in self.algebra.known else TRUE

    def _logarithms(self, statement: Term) -> Iterator[Term]:
        """The tangent bound on log det, between each two of the claim's definite matrices."""
        parts = parts_of([statement])
        if statement.op in ("le", "ge", "lt", "gt") and any(part.op == "log" for part in parts):
            matrices = [part.args[0] for part in parts if part.op == "det"][:3]
            matrices += [make("identity", shape(each)[0]) for each in matrices[:1]]
            for a in matrices:
                for b in (b for b in matrices if b is not a and shape(a) == shape(b)):
                    self.equations.meet([make("inverse", b)])
                    yield from self.workings.law("log det is concave", A=a, B=b)

    def _by_kind(self, statement: Term) -> bool:
        """A side condition about matrices."""
        workings, (left, right) = self.workings, (*statement.args, ZERO, ZERO)[:2]
        subject = left if statement.op == "ne" else right if statement.op == "lt" and left is ZERO else ZERO
        if subject.op == "det":
            return self._is_regular(statement, subject.args[0])
        if statement.op == "eq" and left is right:
            return workings.follows(statement, [sign for sign in self._signs(left) if workings.shows(sign)], 0.03)
        if statement.op == "ne" and right is ZERO and not shape(left):
            return any(
                workings.shows(sign) and workings.follows(statement, [sign]) for sign in (lt(0, left), lt(left, 0))
            )
        if statement.op in ("preceq", "prec") and self._definite(statement):
            return True
        if statement.op == "lt" and left is ZERO and (facts := self._nonzero_vectors(right)):
            return self._by_bounds(statement, facts)
        return statement.op != "ForAll" and self._by_bounds(statement, [])

    def _nonzero_vectors(self, term: Term) -> list[Term]:
        given = (fact for fact in self.workings.given if fact.op == "ne" and fact.free & term.free)
        gaps = [excess(*fact.args) for fact in given if any(map(shape, fact.args))]
        return [fact for gap in gaps for fact in self.workings.law("the norm", U=gap)]

    def _definite(self, statement: Term) -> bool:
        """An inverse is as definite as its matrix."""
        gap = excess(*statement.args)
        facts = self.workings.law("the spectrum of an inverse", A=gap.args[0]) if gap.op == "inverse" else []
        if facts:
            facts += self.workings.law("the spectrum", A=gap.args[0])
        return bool(facts) and self.workings.follows(statement, [*facts, make("prec", 0, gap.args[0])])

    def _is_regular(self, statement: Term, matrix: Term) -> bool:
        """By its factors, by being definite, or by having an inverse."""
        workings, goal = self.workings, Comparison(self.workings, statement)
        scale, chain = factored(matrix)
        inner = [part.args[0] if part.op in ("inverse", "transpose", "sqrtm", "matpow") else part for part in chain]
        if (inner != [matrix] or scale.free) and all(map(is_square, chain)):
            options = ((lt(0, make("det", each)), ne(make("det", each), 0)) for each in inner)
            signs = [sign for pair in options if (sign := next(filter(workings.shows, pair), None))]
            if len(signs) == len(inner) and workings.follows(statement, [*signs, *determinant(goal, matrix)]):
                return True
        partners = [part for part in parts_of(workings.given) if shape(part) == shape(matrix) and part.size < 6]
        for other in (transposed(matrix), *partners) if statement.op == "ne" else ():
            if not workings.words(make("matmul", other, matrix) - make("identity", shape(matrix)[0])):
                facts = [*workings.law("the determinant of a product", A=other, B=matrix), *determinant(goal, matrix)]
                return workings.follows(statement, facts)
        if not (workings.is_symmetric(matrix) and workings.shows(symmetry(matrix))):
            return False
        facts = workings.law("a definite matrix is regular", A=matrix)
        return bool(facts) and workings.follows(statement, facts)


def _sides(statement: Term) -> Iterator[Term]:
    for part in conjuncts(statement):
        if part.op == "ForAll":
            yield from (side for side in _sides(part.args[2]) if part.args[0] not in side.free)
        elif part.op in ("le", "lt", "ge", "gt", "eq", "ne", "preceq", "prec"):
            yield from (side for side in part.args if side.op not in OPTIMA and side.op != "oo")

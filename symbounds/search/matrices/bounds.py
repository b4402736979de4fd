"""The instances of the laws that bear on a comparison, in stages from the few to the many.

An eigenvalue or an operator norm is attained at some vector, so a statement about matrices becomes one about vectors.
Those are then compared by the Rayleigh quotient, the triangle inequality and Cauchy-Schwarz.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations, permutations, product

from symbounds.search.matrices.equations import is_equation, parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, Workings, symmetry, transposed
from symbounds.terms import ONE, ZERO, Term, add, all_of, body_at, make, mul, num, shape, sort_of
from symbounds.terms.gradients import zeros
from symbounds.terms.operators.matrices import excess
from symbounds.terms.words import Word, axes, block_units, rotations, turned
from symbounds.terms.words import product as written

MOST_VECTORS, MOST_PAIRS = 8, 14
_SPECTRAL = ("eigmin", "eigmax")
_SIZES = ("norm", "opnorm")


def times(a: Term, b: Term) -> Term:
    return make("matmul", a, b)


def norm(vector: Term) -> Term:
    return make("norm", vector, 2)


def form(matrix: Term, vector: Term) -> Term:
    return make("dot", vector, times(matrix, vector))


def summands(term: Term) -> list[Term]:
    if term.op == "neg":
        return [-part for part in summands(term.args[0])] if term.args[0].op == "add" else [term]
    return [part for arg in term.args for part in summands(arg)] if term.op == "add" else [term]


def factored(term: Term) -> tuple[Term, list[Term]]:
    """A number, and the vectors and matrices whose product it multiplies."""
    if term.op in ("neg", "mul", "div"):
        inner = next(arg for arg in term.args if shape(arg))
        scale, chain = factored(inner)
        return term.with_args(*(scale if arg is inner else arg for arg in term.args)), chain
    if term.op == "matmul":
        (a, left), (b, right) = map(factored, term.args)
        return mul(a, b), left + right
    return ONE, [term]


def chained(chain: list[Term]) -> Term:
    return chain[0] if len(chain) == 1 else times(chain[0], chained(chain[1:]))


class Bounds:
    def __init__(self, workings: Workings, statement: Term) -> None:
        self.workings, self.law, self.statement = workings, workings.law, statement
        self.facts: list[Term] = []
        self.witnesses: list[Term] = []
        letters = {x for x in statement.free if shape(x) or x.sort.takes}
        self.around = [fact for fact in workings.given if letters & fact.free and not is_equation(fact)]

    def stages(self) -> Iterator[list[Term]]:
        """Each holds the earlier ones, but for the spectral theorem, whose formulas are hard on the solver."""
        own = self.atoms([self.statement])
        if by_gap := self.of_gap():
            yield by_gap
        if spectral := self.by_spectrum(own):
            yield spectral
        for stage in (self.of_atoms, self.of_structure, self.at_witnesses, self.of_pairs, self.of_inverses):
            count = len(self.facts)
            self.facts += [fact for fact in dict.fromkeys(stage()) if fact not in self.facts]
            if len(self.facts) > count:
                yield self.facts
        if spectral := self.by_spectrum(self.atoms(self.facts[:12])[:6] + own):
            yield self.facts + spectral

    def atoms(self, statements: Iterable[Term]) -> list[Term]:
        """Their norms, eigenvalues, determinants and traces, as written and in normal form."""
        statements = list(statements)
        parts = parts_of([*statements, *map(self.workings.normal, statements)])
        kinds = (*_SPECTRAL, *_SIZES, "det", "trace", "dot")
        found = [part for part in parts if part.op in kinds and shape(part.args[0])]
        return [part for part in found if part.op != "norm" or part.args[1] is num(2)]

    def distinct(self, terms: Iterable[Term]) -> list[Term]:
        """One of each that is not 0, up to its sign."""
        found: dict[Term, Term] = {}
        for term in terms:
            with suppress(*DEAD_ENDS):
                if self.workings.words(term) and self.workings.normal(-term) not in found:
                    found.setdefault(self.workings.normal(term), term)
        return list(found.values())

    def everything(self) -> list[Term]:
        return self.atoms([self.statement, *self.around, *self.facts])

    # The stages

    def of_atoms(self) -> Iterator[Term]:
        atoms = self.atoms([self.statement, *self.around])
        for atom in atoms:
            a = atom.args[0]
            if atom.op == "norm" or (atom.op == "dot" and a is atom.args[1]):
                yield from self.law("the norm", U=a)
            if atom.op == "opnorm":
                yield from self.law("the operator norm", A=a)
            if atom.op in (*_SPECTRAL, "opnorm") and self.workings.is_symmetric(a):
                yield from self.law("the spectrum", A=a)
            if atom.op in (*_SPECTRAL, "opnorm"):
                yield from self.of_special(a)
        yield from self.of_determinants([atom for atom in atoms if atom.op == "det"])
        yield from self.of_averages()

    def of_special(self, matrix: Term) -> Iterator[Term]:
        scale, chain = factored(matrix)
        first = chain[0]
        if len(chain) == 1 and first.op == "inverse" and self.workings.is_symmetric(first.args[0]):
            yield from self.law("the spectrum of an inverse", A=first.args[0])
        if len(chain) == 1 and first.op == "outer":
            yield from self.law("the operator norm of an outer product", x=first.args[0], y=first.args[1])
            yield from (fact for arg in first.args for fact in self.law("the norm", U=arg))
        if len(chain) == 1 and first.op == "identity":
            yield from self.law("the operator norm is attained", A=first) + self.law("the spectrum", A=first)
        if len(chain) == 1 and first.op == "matpow":
            yield from self.law("the operator norm of a power", A=first.args[0], k=first.args[1])
        if len(chain) == 2 and scale is ONE and not self.workings.words(transposed(first) - chain[1]):
            yield from self.law("the spectrum of a product", A=first, B=chain[1])
            yield from (fact for each in chain for fact in self.law("the operator norm", A=each))

    def of_structure(self) -> Iterator[Term]:
        for atom in self.atoms([self.statement]):
            if atom.op in _SIZES:
                yield from self.size_of(atom.op, atom.args[0])
            elif atom.op in ("dot", "trace"):
                yield from self.of_product(atom)
        yield from self.under_sums()
        yield from self.of_factors()

    def size_of(self, op: str, term: Term) -> Iterator[Term]:
        """Bounds on a norm by those of its parts."""
        yield from self.law("the norm", U=term) if op == "norm" else self.law("the operator norm", A=term)
        scale, chain = factored(term)
        if len(parts := summands(term)) > 1:
            first, rest = parts[0], add(*parts[1:])
            if op == "norm":
                yield from self.law("the triangle inequality", U=first, V=rest)
            else:
                yield from self.law("the operator norm of a sum", A=first, B=rest)
            yield from (*self.size_of(op, first), *self.size_of(op, rest))
        elif scale is not ONE:
            if op == "norm":
                yield from self.law("the norm of a multiple", c=scale, U=chained(chain))
            else:
                yield from self.law("the operator norm of a multiple", c=scale, A=chained(chain))
            yield from self.size_of(op, chained(chain))
        elif op == "opnorm" and len(chain) == 1:
            yield from self.of_special(term)
        for cut in range(1, len(chain)) if scale is ONE else ():
            left, right = chained(chain[:cut]), chained(chain[cut:])
            if op == "norm":
                yield from self.law("the operator norm bounds", A=left, U=right)
            else:
                yield from self.law("the operator norm of a product", A=left, B=right)
            if op == "norm" and len(shape(right)) == 2:
                yield from self.law("the operator norm bounds", A=transposed(right), U=transposed(left))
                for turned_part in (left, term):
                    yield from (*self.law("the norm", U=transposed(turned_part)), *self.law("the norm", U=turned_part))
                yield from self.law("the operator norm", A=right)
            yield from self.size_of("opnorm", left) if cut == 1 else self.law("the operator norm", A=left)
            yield from self.size_of(op, right) if cut == 1 else ()
            yield from self.law("the spectrum", A=left) if self.workings.is_symmetric(left) else ()

    def of_product(self, atom: Term) -> Iterator[Term]:
        """An inner product or a trace, as one of two vectors or of two matrices."""
        chain = factored(atom.args[0])[1]
        if atom.op == "trace" and self.workings.is_symmetric(atom.args[0]) and not chain[1:]:
            yield from self.law("the trace and the spectrum", A=atom.args[0])
        for cut in range(1, len(chain)) if atom.op == "trace" else ():
            left, right = chained(chain[:cut]), chained(chain[cut:])
            if self.workings.is_symmetric(left) and self.workings.is_symmetric(right):
                for a, b in ((left, right), (right, left)):
                    yield from self.law("the trace of a product", A=a, B=b)
                    yield from (*self.law("the trace and the spectrum", A=a), *self.law("the spectrum", A=a))
            yield from self.compared(transposed(left), right)
        if atom.op == "dot" and any(part.op in _SIZES for part in self.statement.subterms()):
            yield from self.compared(*atom.args)
            if any(len(factored(arg)[1]) > 1 for arg in atom.args):
                yield from (fact for arg in atom.args for fact in self.size_of("norm", arg))

    def compared(self, u: Term, v: Term) -> Iterator[Term]:
        yield from (*self.law("Cauchy-Schwarz", U=u, V=v), *self.law("the norm", U=u), *self.law("the norm", U=v))

    def under_sums(self) -> Iterator[Term]:
        """The signs and the bounds of the terms of sums."""
        normal = [self.workings.normal(each) for each in (self.statement, *self.facts, *self.witnesses)]
        for total in (part for part in parts_of(normal) if part.op == "Sum" and not shape(part)):
            k = total.args[0]
            for atom in (part for part in total.args[2].subterms() if part.op == "dot" and k in part.free):
                for middle, half in self.halves(atom):
                    yield from self.law("the norm", total, U=half) if middle is None else ()
                    if middle and k not in middle.free and self.workings.is_symmetric(middle):
                        yield from self.law("the Rayleigh quotient", total, A=middle, U=half)

    def at_witnesses(self) -> Iterator[Term]:
        """Each bound on a matrix, at the vectors where the claim's eigenvalues and operator norms are attained."""
        found, points = [], []
        for atom in dict.fromkeys(map(self.workings.normal, self.atoms([self.statement]))):
            if atom.op in _WITNESSES and len(points) < 3:
                facts = self.law(_WITNESSES[atom.op], A=atom.args[0])
                found += facts
                points += [x for fact in facts for x in fact.free - atom.free]
        yield from found
        for atom in self.atoms(found):
            yield from self.size_of("norm", atom.args[0]) if atom.op == "norm" else ()
        for atom in (atom for atom in self.atoms([self.statement]) if atom.op == "opnorm"):
            for z in (z for z in points if shape(z) == shape(atom.args[0])[1:]):
                yield from self.size_of("norm", times(atom.args[0], z))
        forms = [pair for atom in self.atoms([self.statement, *found]) for pair in self.halves(atom)]
        vectors = self.distinct([*points, *self.vectors(), *(half for _, half in forms)])[:MOST_VECTORS]
        yield from self.rayleigh([middle for middle, _ in forms if middle and middle.op != "matmul"], vectors)
        self.witnesses = found
        yield from self.under_sums()
        yield from self.of_traces()

    def of_traces(self) -> Iterator[Term]:
        """A trace is a quadratic form, taken at the identity."""
        if any(atom.op == "trace" or (atom.op == "norm" and self.is_sized(atom.args[0])) for atom in self.atoms([self.statement])):
            for atom in self.atoms([self.statement, *self.around]):
                if atom.op in (*_SPECTRAL, "opnorm"):
                    a = atom.args[0]
                    grams = [times(transposed(a), a), times(a, transposed(a))] if atom.op == "opnorm" else []
                    for matrix in (a, *grams):
                        yield from self.law("the trace and the spectrum", A=matrix)
                        yield from self.law("the spectrum", A=matrix)
                    yield from self.law("the operator norm", A=transposed(a)) if grams else ()

    def of_factors(self) -> Iterator[Term]:
        """What one norm is of may be a product, or a sum, of what the others are of."""
        atoms = [atom for atom in self.atoms([self.statement, *self.around]) if atom.op in _SIZES][:6]
        arguments = list(dict.fromkeys(atom.args[0] for atom in atoms))
        for atom, count in product(atoms, (2, 3)):
            for parts in permutations([each for each in arguments if each is not atom.args[0]], count):
                sums = (parts[0] + parts[1], parts[0] - parts[1]) if count == 2 else ()
                for whole in (each for made in (chained(list(parts)), *sums) for each in (made, -made)):
                    with suppress(*DEAD_ENDS):
                        if shape(whole) == shape(atom.args[0]) and not self.workings.words(whole - atom.args[0]):
                            yield from self.size_of(atom.op, whole)

    def rayleigh(self, more: list[Term], vectors: list[Term]) -> Iterator[Term]:
        atoms = self.atoms([self.statement, *self.around])
        spectral = [atom.args[0] for atom in atoms if atom.op in _SPECTRAL]
        matrices = [
            each for each in dict.fromkeys(map(self.workings.normal, (*spectral, *more))) if self.is_sized(each)
        ]
        for vector in vectors:
            yield from self.law("the norm", U=vector)
            for matrix in (each for each in matrices if shape(each)[0] is shape(vector)[0]):
                if self.workings.is_symmetric(matrix):
                    yield from self.law("the Rayleigh quotient", A=matrix, U=vector)
            for atom in atoms:
                if atom.op == "opnorm" and shape(atom.args[0]) == shape(vector)[:1] * 2:
                    yield from self.law("the operator norm bounds a form", A=atom.args[0], U=vector)
                if atom.op == "opnorm" and shape(atom.args[0])[1] is shape(vector)[0]:
                    yield from self.law("the operator norm bounds", A=atom.args[0], U=vector)
                    yield from self.law("the norm", U=times(atom.args[0], vector))
        for matrix in matrices:
            yield from self.of_special(matrix)

    def is_sized(self, matrix: Term) -> bool:
        return len(shape(matrix)) == 2

    def vectors(self) -> list[Term]:
        """Those that the claim multiplies, or takes the norm of, as they are written."""
        found = []
        for atom in parts_of([self.statement, *self.around]):
            if atom.op in ("dot", "norm") and shape(atom.args[0]):
                sides = [arg for arg in atom.args if shape(arg)]
                found += [*(factored(side)[1][-1] for side in sides), *(sides if atom.op == "norm" else [])]
        return [each for each in found if each.op != "outer"]

    def halves(self, atom: Term) -> Iterator[tuple[Term | None, Term]]:
        """The ways to see a number as `u' M u`: each M, or None for the identity, with its u."""
        if atom.op not in ("dot", "trace"):
            return
        with suppress(*DEAD_ENDS):
            whole = times(transposed(atom.args[0]), atom.args[1]) if atom.op == "dot" else atom.args[0]
            for word in list(self.workings.forms.expanded(whole))[:4]:
                for each in [word] if axes(word[0] if word else whole)[0] is None else rotations(word):
                    yield from self._halves(each)

    def _halves(self, word: Word) -> Iterator[tuple[Term | None, Term]]:
        for count in range(1, len(word) // 2 + 1):
            half, middle = written(word[-count:], ZERO), word[count:-count]
            if self.workings.words(written(turned(word[:count]), ZERO) - half):
                return
            yield written(middle, ZERO) if middle else None, half

    def of_pairs(self) -> Iterator[Term]:
        """Cauchy-Schwarz for the vectors whose norms occur, and with a weight for the forms that do."""
        atoms = self.everything()
        own = self.atoms([self.statement, *self.around])
        vectors = self.distinct(atom.args[0] for atom in (*own, *atoms) if atom.op == "norm")[:MOST_VECTORS]
        pairs = [(u, v) for u, v in combinations(vectors, 2) if shape(u) == shape(v)]
        for u, v in [pair for pair in pairs if self.is_known(make("dot", *pair))][:MOST_PAIRS]:
            yield from self.compared(u, v)
        for matrix, group in self.weighted().items():
            for u, v in list(combinations(group, 2))[:MOST_PAIRS]:
                yield from self.law("weighted Cauchy-Schwarz", A=matrix, U=u, V=v)

    def is_known(self, number: Term) -> bool:
        """Whether it is made of the numbers that the facts so far speak of."""
        outlines = filter(None, map(self.workings.outline, (self.statement, *self.around, *self.facts)))
        outline = self.workings.outline(make("le", 0, number))
        return bool(outline and outline.free <= all_of(*outlines).free)

    def weighted(self) -> dict[Term, list[Term]]:
        """Each semidefinite matrix, with the vectors at which the claim takes its form."""
        found: dict[Term, list[Term]] = {}
        for atom in self.atoms([self.statement, *self.witnesses]):
            for middle, half in self.halves(atom):
                if middle and middle.op == "inverse":
                    middle, half = middle.args[0], times(middle, half)
                if middle and middle.op != "matmul":
                    found.setdefault(middle, []).append(half)
        own = [vector for vector in self.vectors() if vector.op == "add"]
        return {
            matrix: self.distinct([*group, *(each for each in own if shape(each) == shape(group[0]))])[:4]
            for matrix, group in found.items()
            if self.workings.is_symmetric(matrix) and self.workings.shows(make("preceq", 0, matrix))
        }

    def of_inverses(self) -> Iterator[Term]:
        inverses = [part for part in parts_of([self.statement]) if part.op == "inverse"]
        for a, b in product(inverses, repeat=2):
            if a is not b and shape(a) == shape(b):
                for fact in self.law("inverses reverse the order", A=a.args[0], B=b.args[0]):
                    self.around.append(fact)
                    yield fact
        for matrix, group in self.weighted().items():
            for u, v in combinations(group, 2):
                for vector in (u - v, u + v) if shape(u) == shape(v) else ():
                    yield from self.law("the Rayleigh quotient", A=matrix, U=vector)
                    yield from self.law("the norm", U=vector)
            yield make("preceq", 0, matrix)
        yield from self.at_witnesses() if len(inverses) > 1 else ()

    def by_spectrum(self, atoms: list[Term]) -> list[Term]:
        """For what is a function of one symmetric matrix."""
        found: list[Term] = []
        for atom in atoms:
            for matrix, facts in self.spectral_forms(atom):
                if spectrum := self.spectrum(matrix):
                    found += [*facts(), *spectrum]
        if found:
            given = [atom.args[0] for atom in self.atoms(self.around) if atom.op in (*_SPECTRAL, "opnorm")]
            for matrix in dict.fromkeys(map(self.workings.normal, given)):
                found += [*self.spectrum(matrix), *self.law("the spectrum", A=matrix)]
        return list(dict.fromkeys(found))

    def spectral_forms(self, atom: Term) -> list[tuple[Term, Callable[[], list[Term]]]]:
        a, law = atom.args[0], self.law
        if atom.op in _SPECTRAL or (atom.op == "opnorm" and self.workings.is_symmetric(a)):
            return [(a, lambda: law("the spectrum", A=a))]
        if atom.op == "trace" and self.workings.is_symmetric(a):
            return [(a, lambda: law("the trace and the spectrum", A=a))]
        if atom.op == "opnorm":
            sides = (a, transposed(a))
            return [
                (times(transposed(b), b), lambda: [x for c in sides for x in law("the operator norm", A=c)])
                for b in sides
            ]
        *chain, vector = factored(a)[1]
        if atom.op == "norm" and chain:
            m = chained(chain)
            gram = times(transposed(m), m)
            return [
                (
                    gram,
                    lambda: [
                        *law("the Rayleigh quotient", A=gram, U=vector),
                        *law("the norm", U=a),
                        *law("the norm", U=vector),
                    ],
                )
            ]
        return []

    def of_gap(self) -> list[Term]:
        """A comparison of traces, or of quadratic forms in one vector, is about the matrix of its gap."""
        if self.statement.op not in ("le", "ge", "lt", "gt"):
            return []
        gap = self.workings.forms.poly(self.workings.normal(excess(*self.statement.args)))
        forms = [base for base in gap.bases if base.op in ("dot", "trace")]
        if not forms:
            return []
        unit = make("identity", shape(forms[0].args[0])[0])
        vector = forms[0].args[0] if forms[0].op == "dot" else unit
        middles = {unit.args[0]: unit} if vector is unit else {}
        for base in forms:
            *chain, last = factored(base.args[-1])[1]
            if vector is unit and base.op == "trace" and shape(base.args[0]) == shape(unit):
                middles[base] = base.args[0]
            elif base.op == "dot" and base.args[0] is last is vector:
                middles[base] = chained(chain or [unit])
        parts = []
        for monomial, value in gap.parts.items():
            own = [base for base, power in monomial if base in middles and power == 1]
            if len(own) != 1:
                return []
            parts.append(mul(value, *(base**power for base, power in monomial if base is not own[0]), middles[own[0]]))
        matrix = add(*parts) if self.statement.op in ("le", "lt") else -add(*parts)
        sign = make("preceq" if self.statement.op in ("le", "ge") else "prec", 0, matrix)
        if not (self.spectrum(matrix) and self.workings.shows(sign)):
            return []
        return [sign, *self.law("the Rayleigh quotient", A=matrix, U=vector), *self.law("the norm", U=vector)]

    def spectrum(self, matrix: Term) -> list[Term]:
        workings = self.workings
        key = workings.normal(matrix)
        if key not in workings.spectra:
            workings.spectra[key] = []
            for base in _bases(workings, matrix):
                with suppress(*DEAD_ENDS):
                    workings.forms.at_eigenvalue(matrix, base, ONE)
                    if workings.is_symmetric(base) and workings.shows(symmetry(base)):
                        signs = [
                            sign for sign in [make("preceq", 0, base)] if base.op != "var" and workings.shows(sign)
                        ]
                        is_itself = workings.normal(base) is key
                        workings.spectra[key] = [
                            *signs,
                            *([] if is_itself else [workings.algebra.spectrum(matrix, base)]),
                        ]
                        break
        return list(workings.spectra[key])

    def of_determinants(self, atoms: list[Term]) -> Iterator[Term]:
        matrices = [atom.args[0] for atom in atoms]
        matrices += [part.args[0] for part in parts_of(matrices) if part.op == "inverse"]
        equations = [fact for fact in self.workings.given if is_equation(fact) and ZERO not in fact.args]
        sides = [side for fact in equations for side in fact.args if len(set(shape(side))) < len(shape(side))]
        for matrix in dict.fromkeys([*matrices, *(sides if matrices else [])]):
            yield from self.determinant(matrix)
            if self.workings.is_symmetric(matrix) and self.statement.op not in ("eq", "ne"):
                yield from self.law("the determinant and the spectrum", A=matrix)
                yield from self.law("the determinant and the trace", A=matrix)
        squares = self.distinct(matrices)[:4]
        for a, b in product(squares, repeat=2):
            if a is not b and shape(a) == shape(b) and summands(a)[1:]:
                yield from self.update(a, b)
            if a is not b and shape(a) == shape(b) and self.statement.op not in ("eq", "ne"):
                yield from self.law("the determinant keeps order", A=a, B=b)
        yield from (fact for matrix in squares if matrix.op == "above" for fact in self.schur(matrix))

    def schur(self, matrix: Term) -> Iterator[Term]:
        d, m = (shape(arg)[0] for arg in matrix.args)
        with suppress(*DEAD_ENDS):
            pairs = product(block_units(d, m), repeat=2)
            blocks = [self.workings.normal(times(transposed(row), times(matrix, column))) for row, column in pairs]
            if self.workings.shows(make("ne", make("det", blocks[0]), 0)):
                self.workings.meet([make("inverse", blocks[0])])
                yield from self.law("the Schur complement", m=m, **dict(zip("APQD", blocks, strict=True)))

    def determinant(self, matrix: Term) -> Iterator[Term]:
        scale, chain = factored(matrix)
        law = self.law
        yield from (
            law("the determinant of a multiple", c=scale, A=chained(chain)) if self.is_square(chained(chain)) else ()
        )
        if chain[1:] and self.is_square(chain[0]):
            yield from law("the determinant of a product", A=chain[0], B=chained(chain[1:]))
            yield from (*self.determinant(chain[0]), *self.determinant(chained(chain[1:])))
        elif chain[0].op in ("inverse", "sqrtm"):
            other = chain[0].args[0] if chain[0].op == "inverse" else chain[0]
            yield from (*law("the determinant of a product", A=chain[0], B=other), *self.determinant(chain[0].args[0]))
        elif chain[0].op == "transpose" and not chain[1:]:
            yield from self.determinant(chain[0].args[0])
        elif chain[0].op == "matpow":
            yield from law("the determinant of a power", A=chain[0].args[0], k=chain[0].args[1])
        elif chain[0].op == "add" and not chain[1:]:
            yield from self.of_identity_plus(chain[0])

    def is_square(self, matrix: Term) -> bool:
        return len(shape(matrix)) == 2 and shape(matrix)[0] is shape(matrix)[1]

    def of_identity_plus(self, matrix: Term) -> Iterator[Term]:
        size = shape(matrix)[0]
        words = self.workings.words(matrix - make("identity", size))
        for word, scale in words.items() if len(words) == 1 else ():
            for cut in range(1, len(word)):
                left = mul(scale.term, written(word[:cut], size))
                if axes(word[cut])[0] is None:
                    right = written(turned(word[cut:]), size)
                    yield from self.law("the matrix determinant lemma", x=left, y=right, d=size)
                elif len(shape(left)) == 2 and all(axes(letter)[0] for letter in word):
                    right = written(word[cut:], size)
                    yield from self.law("Sylvester's identity", P=left, Q=right, d=size, m=shape(right)[0])

    def update(self, matrix: Term, old: Term) -> Iterator[Term]:
        """`det(M) = det(A) det(inv(A) M)`, where M is A and a little more."""
        inverse = make("inverse", old)
        if len(self.workings.words(matrix - old)) == 1 and self.workings.shows(make("ne", make("det", old), 0)):
            self.workings.meet([inverse])
            yield from self.law("the determinant of a product", A=old, B=times(inverse, matrix))
            yield from self.of_identity_plus(times(inverse, matrix))

    def of_averages(self) -> Iterator[Term]:
        """An equation about a mean or a sum of matrices, paired with what stands beside its letters in the claim."""
        for equation in filter(is_equation, self.workings.given):
            totals = [side for side in parts_of([equation]) if side.op in ("Expect", "Sum") and shape(side)]
            if totals and self.workings.words(excess(*equation.args)):
                u, v = (zeros(shape(excess(*equation.args))) if side is ZERO else side for side in equation.args)
                for partner in self.partners(totals[0]):
                    yield from self.law("pairing both sides", W=partner, U=u, V=v)

    def partners(self, total: Term) -> list[Term]:
        """Each W for which the claim holds `dot(W, body)`, where `total` sums the body."""
        found, forms = [], self.workings.forms
        for inner in (part for part in parts_of([self.workings.normal(self.statement)]) if part.op == total.op):
            body = total.args[0] if total.op == "Expect" else body_at(total, inner.args[0])
            atoms = [part for part in inner.subterms() if part.op in ("dot", "trace")]
            for atom, core in product(atoms, forms.expanded(body)):
                whole = times(transposed(atom.args[0]), atom.args[1]) if atom.op == "dot" else atom.args[0]
                for word in (
                    each for word in forms.expanded(whole) for each in rotations(word) + rotations(turned(word))
                ):
                    if word[: len(core)] == core:
                        with suppress(*DEAD_ENDS):
                            found.append(written(turned(word[len(core) :]), shape(total)[0]))
        is_fixed = [each for each in found if each.free <= self.statement.free and not sort_of(each).random]
        return list(dict.fromkeys(is_fixed))[:MOST_VECTORS]


_WITNESSES = {
    "eigmin": "the least eigenvalue is attained",
    "eigmax": "the largest eigenvalue is attained",
    "opnorm": "the operator norm is attained",
}


def _bases(workings: Workings, matrix: Term) -> list[Term]:
    """The words in it of which it may be a function."""
    inner = [part.args[0] for part in parts_of([workings.normal(matrix)]) if part.op in ("inverse", "sqrtm", "matpow")]
    words = [word for each in (*inner, matrix) for word in workings.words(each)]
    starts = [word[:count] for word in words for count in (1, 2, 3) if word[count - 1 :]]
    usable = (word for word in starts if all(None not in axes(letter) for letter in word) or len(word) == 2)
    found = (written(word, ZERO) for word in dict.fromkeys(usable))
    fitting = [base for base in found if shape(base) == shape(matrix)]
    return fitting if any(words) else [make("outer", *[make("ones", shape(matrix)[0])] * 2)]

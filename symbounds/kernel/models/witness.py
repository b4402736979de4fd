"""A certified counterexample."""

from __future__ import annotations

from dataclasses import dataclass

from symbounds.terms import Term


@dataclass(frozen=True)
class Witness:
    """A point or finite model that meets every hypothesis, where the claim is false or has no value.

    values:    an exact value for every free real variable.
    model:     the rest of a finite model, in words: "X is 0 or 2, each with probability 1/2".
    link:      the relation of the claim that fails.
    sides:     the decimal values of its two sides, with enough digits to tell them apart.
    undefined: the subterm that has no real value, if that is the failure.
    """

    values: tuple[tuple[Term, Term], ...]
    link: Term
    model: tuple[str, ...] = ()
    sides: tuple[str, str] | None = None
    undefined: Term | None = None

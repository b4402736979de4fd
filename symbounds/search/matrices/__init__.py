"""Proofs about whole vectors and matrices, and about minimisers. Nothing here is trusted.

prover.py     from a written claim to a Fact           workings.py   what is known so far, and side conditions
equations.py  rules for words, from equations          numbers.py    the arithmetic, by z3 and the scalar prover
bounds.py     the laws that bear on an inequality      optima.py     minimisers, and the values that they attain
"""

from symbounds.search.matrices.prover import MatrixProver, is_about_matrices, is_about_vectors

__all__ = ["MatrixProver", "is_about_matrices", "is_about_vectors"]

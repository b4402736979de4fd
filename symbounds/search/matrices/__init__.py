"""Proofs about whole vectors and matrices, and about minimisers. Nothing here is trusted.

prover.py      from a written claim to a Fact          workings.py      what is known so far, and side conditions
equations.py   rules for words, from equations         numbers.py       the arithmetic, by z3 and the scalar prover
optima.py      minimisers, and the values they attain  comparison.py    the parts of an inequality
bounds.py      the laws that bear on it: those of norms.py, forms.py, spectra.py, determinants.py and averages.py
"""

from symbounds.search.matrices.prover import MatrixProver, is_about_matrices, is_about_vectors

__all__ = ["MatrixProver", "is_about_matrices", "is_about_vectors"]

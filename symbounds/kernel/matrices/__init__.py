"""Vectors and matrices as wholes: words.py has their normal form, laws.py the axioms, and algebra.py the rules."""

"""Look for counterexamples. Nothing here is trusted: the kernel certifies what is found.

refuter.py    the search, from quick to thorough      second.py     the mpmath check of a proof, at the same targets
targets.py    a claim's scalar problems (target.py)   layouts.py    the finite models to try
stages.py     where to look                           descent.py    towards a smaller gap;  hints.py  z3's guess
shrinking.py  simpler values that still fail          wording.py    a model in words
"""

from symbounds.search.refute.refuter import Refuter
from symbounds.search.refute.second import second_check

__all__ = ["Refuter", "second_check"]

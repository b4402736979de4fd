"""A step as a question for the kernel, with all that its author leaves unsaid.

problem.py     a claim and some of its premises          conventions.py  what goes without saying, and its parts:
chance.py      ...of conditions                          growth.py       ...of what grows
matrices.py    ...of matrices and minimisers             densities.py    the densities of one joint law
formulas.py    the densities that the text fixes         looseness.py    equations that need no search for a proof
"""

"""The last stage: the sort of each symbol, and from a syntax tree to a term.

symbols.py    one meaning of one name                 sorting.py     gives every symbol of a text its sort, from
forms.py      number, vector or matrix                sizes.py       ...how many entries
randomness.py ...and whether it is random             solving.py     other forms, where those do not fit
atoms.py      variables, and what stays unknown       statements.py  relations, sets and binders
averages.py   means, probabilities and densities      elaborate.py   arithmetic and linear algebra
information.py entropies, divergences and named densities
calculus.py   derivatives and integrals, worked out once the definitions are known
"""

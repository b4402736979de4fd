"""Evaluation: Arb balls for search and certificates, mpmath for the second check.

balls.py      many points at once, for the search     estimates.py  ...with guesses at integrals and series
certain.py    one exact point, for a certificate      integrals.py, tails.py  its enclosures of integrals and series
decimals.py   the sides of a relation, in digits
precise.py    mpmath, which shares no code with these
"""

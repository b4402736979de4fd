"""Evaluation: Arb balls for search and certificates, mpmath for the second check.

balls.py      many points at once, for the search     estimates.py  ...with guesses at integrals and series
certain.py    one exact point, for a certificate      integrals.py, tails.py  its enclosures of integrals and series
precise.py    mpmath, which shares no code with these
"""

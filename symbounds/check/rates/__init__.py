"""Claims about growth: `O` and its kin, limits, and what holds "for n large enough".

demands.py  what a claim with orders asks for       approach.py  what tends where, and the paths that it may take
deciding.py the verdict                             limits.py    the values of limits
taylor.py   unknown functions
"""

from symbounds.check.rates.deciding import is_asymptotic, settle_rate
from symbounds.check.rates.limits import with_limits

__all__ = ["is_asymptotic", "settle_rate", "with_limits"]

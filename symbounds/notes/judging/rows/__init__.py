"""Compare the rows of a chain, as a careful reader does: pass over what was copied, and look at what was changed.

worlds.py     a number for every term, understood or not    changes.py     the part in which two rows differ
slips.py      the slip of the pen that explains it          comparison.py  whether that is a mistake in any context
neighbours.py what the links before and after add           probability.py a rule of probability that is misquoted
sketch.py     a row in plain numbers, without sorts         equations.py   earlier equations, put in
misses.py     an equality that is then one slip short of an identity

Nothing here gives a verdict. It says where to look, and the kernel is then asked for a counterexample.
"""

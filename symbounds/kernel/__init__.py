"""The trusted base: the only maker of a Fact, and the only certifier of a counterexample.

For a proof, a sceptic reads these in order. Each imports only from those before it.

fact.py      what a Fact is, and the one function that makes it
arithmetic/  polynomials, and intervals
normal/      the normal form of a term
knowledge.py what is known under hypotheses, and context.py, the questions that it answers
inference/   the rules
matrices/    the normal form, axioms and rules for whole matrices; terms/ has what they ask of written terms
axioms/      the laws that are not proved, as text with side conditions

For a counterexample, they read only models/.
"""

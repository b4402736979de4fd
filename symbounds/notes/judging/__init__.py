"""The third stage: a verdict on each step of a reading.

scope.py       the premises and gaps that reach a step   rewriting.py    definitions and equations, put in
problem.py     a claim and its hypotheses, as a question instances.py    general premises, at the step's own terms
conventions.py what goes without saying                  decimals.py     rounded numbers
proving.py     ever more premises, until one set does    evidence.py     all that is known of a step, found on demand
decision.py    the table from evidence to verdict        judge.py        every step, once, and its report
quantities.py  what the sides of a claim are made of     hints.py        the bound that would close a gap
unknowns.py    statements as arithmetic                  chaining.py     a step that combines such statements
recurrences.py a step that sums or unrolls one           concluding.py   a theorem's claim, after its proof
grounds.py     when a counterexample is an accusation    rows/           what the rows of a chain show by themselves
densities.py   the densities of one joint law            formulas.py     the densities that the text fixes
departures.py  verdicts that rest on a default which the note has left
looseness.py   equations that need no search for a proof
"""

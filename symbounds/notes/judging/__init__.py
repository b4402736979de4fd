"""The third stage: a verdict on each step of a reading. Each part imports only those before it.

premises/      what reaches a step                       problems/       a claim and its hypotheses, as a question
proofs/        ever more premises, until one set does    rows/           what the rows of a chain show by themselves
grounds.py     when a counterexample is an accusation    departures.py   defaults that the note has departed from
decimals.py    rounded numbers                           evidence.py     all that is known of a step, found on demand
decision.py    the table from evidence to verdict        concluding.py   a theorem's claim, after its proof
guesses.py     guesses that the note speaks against      refusals.py     the steps that a refused entry bears on
ambiguities.py the other ways to read a step             judge.py        every step, once, and its report
"""

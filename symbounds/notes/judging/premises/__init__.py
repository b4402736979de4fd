"""The premises that a step may use, and in what form.

quantities.py  what the sides of a claim are made of     fitting.py      a hypothesis, in the sorts of the step
scope.py       the premises and gaps that reach a step   rewriting.py    definitions and equations, put in
instances.py   general premises, at the step's own terms
"""

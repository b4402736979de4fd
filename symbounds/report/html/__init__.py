"""The parts of the web page. They know steps and documents, and nothing of the report that holds them.

dialect.py, mathml.py, polish.py   LaTeX, to the MathML that browsers draw well
lines.py       a long formula, in pieces that wrap         sides.py        two sides, with their difference marked
outline.py     what a page is made of                      prose.py        words, references and titles
notes.py       a document, as an outline                   derivations.py  a theorem, as an outline
entries.py     what is known of one step                   standing.py     what a theorem rests on
verdicts.py    marks, meanings and filters                 rendering.py    the templates
"""

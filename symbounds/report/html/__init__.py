"""The parts of the web page. They know steps and documents, and nothing of the report that holds them.

dialect.py, mathml.py, polish.py   LaTeX, to the MathML that browsers draw well
lines.py       a long formula, in pieces that wrap         sides.py        two sides, with their difference marked
outline.py     what a page is made of                      prose.py        words, titles and messages
notes.py       a document, as an outline                   derivations.py  a theorem, as an outline
entries.py     what is known of one step                   standing.py     what a theorem rests on
telling.py     a proof in words                            verdicts.py     marks, meanings and filters
references.py  labels, and the links to them               rendering.py    the templates
"""

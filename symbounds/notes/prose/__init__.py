"""The first stage: what the words of a note say.

words.py       text as phrases, by the tables of english.py, chinese.py and japanese.py
sentences.py   a document as sentences                clauses.py     a sentence as clauses, each with its mode
tagging.py     a clause as a string of tags           grammar.py     those tags as subjects and statements
subjects.py    the sort of a subject                  properties.py  what the words for its properties mean, as formulas
laws.py        the names of distributions             departures.py  words against the usual reading
descriptions.py   whether a property is plainly said of its subject
circumstances.py  words that may change what holds, and cannot be read
notation.py       meanings that a note gives to standard notation
"""

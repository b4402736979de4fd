"""The names that authors give to displays, statements and proofs.

>>> environment_noun("mylemma*"), heading_noun("Proof of Theorem 3"), heading_noun("Proofs are hard")
('lemma', 'proof', '')
>>> kind_of("lemma"), shown_number("Lemma 3.1. (Hoeffding)"), shown_number("Proof of Lemma 2")
('theorem', '3.1', '')
"""

from __future__ import annotations

import re
from typing import NamedTuple

DISPLAYS = (
    *("equation", "align", "alignat", "flalign", "xalignat", "eqnarray", "gather", "multline", "displaymath"),
    *("IEEEeqnarray", "dmath", "empheq", "aligned", "alignedat", "gathered", "split", "multlined"),
)


class _Noun(NamedTuple):
    kind: str
    words: str  # in a heading, or anywhere in the name of an environment
    abbreviations: str  # as the whole name of an environment


_NOUNS = {
    "proof": _Noun("proof", "proof|proof sketch|sketch of proof|証明|证明|證明|증명", "pf|prf"),
    "solution": _Noun("proof", "solution|answer", "sol|soln"),
    "assumption": _Noun(
        "assumption",
        "assumptions?|hypothes[ie]s|condition|仮定|假设",
        "as[ms]u?|ass?u?mp?t?n?s?[a-z]?|assume|hypo?|hypoth|cond|axiom|postulate",
    ),
    "theorem": _Noun("theorem", "theorem|定理", "thm|theo"),
    "lemma": _Noun("theorem", "lemma|補題|引理", "lem|lm"),
    "proposition": _Noun("theorem", "proposition|命題|命题", "prop|prp"),
    "corollary": _Noun("theorem", "corollary|系|推论", "cor|coro"),
    "claim": _Noun("theorem", "claim|主張", "clm"),
    "fact": _Noun("theorem", "fact", "fct"),
    "observation": _Noun("theorem", "observation", "obs"),
    "conjecture": _Noun("theorem", "conjecture", "cnj|conj"),
    "definition": _Noun("definition", "definition|notation|定義|定义", "def|defn|dfn|defi"),
    "remark": _Noun("other", "remark|注意|注", "rem|rmk|note"),
    "example": _Noun("other", "example|例|例題|例子|例题", "ex|exm"),
    "exercise": _Noun("other", "exercise|problem|question|homework|問題|演習|习题", "exr|exo|exer|prob|hw"),
    "algorithm": _Noun("other", "algorithm|算法", "alg"),
}
_NUMBER = r"(?:[A-Z]?[.-]?\d[\d.-]*[a-z]?|[A-Z]\b|\\ref\{[^{}]*\})"
_AFTER_HEADING = r"\s*(?:$|[.:(\[\u2013\u2014\uff1a\uff08\uff0e。【]|(?<=\d)\s)"
_HEADINGS = {
    name: re.compile(rf"(?i:{noun.words})\s*(?P<number>{_NUMBER})?{_AFTER_HEADING}") for name, noun in _NOUNS.items()
}
_PROOF_OF = re.compile(r"(?i:proof (?:of|for)\b)|(?:定理|補題|命題|系|引理|命题|推论).{0,12}[の的](?:証明|证明)")
_ENVIRONMENTS = {
    name: re.compile(rf"[a-z]*(?:{noun.words})[a-z]*|(?:my|inner|custom|named)*(?:{noun.abbreviations})(?:box|env)?")
    for name, noun in _NOUNS.items()
}

# A paragraph that opens so goes on with the statement before it.
CONTINUATION = re.compile(
    r"[a-z]|(?:Then|Where|Here|Moreover|Furthermore|In particular|If|Suppose|Assume|Let|For (?:all|any|every))\b"
    r"|ここで|ただし|このとき|が成|を満|とな|と定|其中|则|那么|成立"
)
END_OF_PROOF = re.compile(r"[\u220e\u25a1\u25a0\u25fb]|\bQ\.?E\.?D\b|证毕|得证|証明終|\\(?:(?:black)?square|Box|qed)\b")


def kind_of(noun: str) -> str:
    return _NOUNS[noun].kind if noun in _NOUNS else "other"


def heading_noun(text: str) -> str:
    """What a heading such as "Lemma 2 (Hoeffding)" opens, or ""."""
    if _PROOF_OF.match(text):
        return "proof"
    return next((name for name, pattern in _HEADINGS.items() if pattern.match(text)), "")


def environment_noun(name: str) -> str:
    """What an environment or a div of this name holds, or ""."""
    name = name.lower().rstrip("*0123456789")[:40]
    return next((noun for noun, pattern in _ENVIRONMENTS.items() if pattern.fullmatch(name)), "")


def declared_noun(heading: str, name: str) -> str:
    r"""What an environment holds that prints this heading, such as `\bf Standing Assumption`."""
    nouns = map(environment_noun, reversed(re.findall(r"(?<![\\\w])\w{4,}", heading)))
    return heading_noun(heading) or next(filter(None, nouns), "") or environment_noun(name)


def shown_number(title: str) -> str:
    """The number in a heading, or a title that is only a number."""
    if re.fullmatch(_NUMBER, title):
        return title.rstrip(".-")
    heading = next(filter(None, (pattern.match(title) for pattern in _HEADINGS.values())), None)
    return (heading["number"] or "").strip(".-") if heading and not _PROOF_OF.match(title) else ""

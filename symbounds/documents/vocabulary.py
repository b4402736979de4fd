"""The names that authors give to displays, statements and proofs.

>>> environment_kind("mylemma*"), heading_kind("Proof of Theorem 3"), heading_kind("Proofs are hard")
('theorem', 'proof', '')
"""

from __future__ import annotations

import re

DISPLAYS = (
    *("equation", "align", "alignat", "flalign", "xalignat", "eqnarray", "gather", "multline", "displaymath"),
    *("IEEEeqnarray", "dmath", "empheq", "aligned", "alignedat", "gathered", "split", "multlined"),
)

_WORDS = {
    "proof": "proof|proof sketch|sketch of proof|solution|証明|证明|證明|증명",
    "theorem": "theorem|lemma|proposition|corollary|claim|fact|observation|conjecture"
    "|定理|補題|命題|系|主張|引理|命题|推论",
    "definition": "definition|notation|定義|定义",
    "assumption": "assumption|hypothesis|condition|仮定|假设",
    "other": "remark|example|exercise|problem|question|algorithm|注意|例|例題|問題|演習|注|例子|例题|习题|算法",
}
_ABBREVIATIONS = {
    "proof": "pf|prf|sol|soln|answer",
    "theorem": "thm|theo|lem|lm|prop|prp|cor|coro|clm|obs|cnj",
    "definition": "def|defn|dfn|defi",
    "assumption": "ass|asm|assum|assump|hyp",
    "other": "rem|rmk|ex|exm|exr|exo|alg",
}
_NUMBER = r"(?:[A-Z]?[.-]?\d[\d.-]*[a-z]?|[A-Z]\b|\\ref\{[^{}]*\})"
_HEADINGS = {
    kind: re.compile(rf"(?i:{words})\s*{_NUMBER}?\s*(?:$|[.:(\[\u2013\u2014\uff1a\uff08\uff0e。【]|(?<=\d)\s)")
    for kind, words in _WORDS.items()
}
_PROOF_OF = re.compile(r"(?i:proof (?:of|for)\b)|(?:定理|補題|命題|系|引理|命题|推论).{0,12}[の的](?:証明|证明)")
_ENVIRONMENTS = {
    kind: re.compile(rf"[a-z]*(?:{words})[a-z]*|(?:my|inner|custom|named)*(?:{_ABBREVIATIONS[kind]})(?:box|env)?")
    for kind, words in _WORDS.items()
}

# A paragraph that opens so goes on with the statement before it.
CONTINUATION = re.compile(
    r"[a-z]|(?:Then|Where|Here|Moreover|Furthermore|In particular|If|Suppose|Assume|Let|For (?:all|any|every))\b"
    r"|ここで|ただし|このとき|が成|を満|とな|と定|其中|则|那么|成立"
)
END_OF_PROOF = re.compile(r"[\u220e\u25a1\u25a0\u25fb]|\bQ\.?E\.?D\b|证毕|得证|証明終|\\(?:(?:black)?square|Box|qed)\b")


def heading_kind(text: str) -> str:
    """The kind of block that a heading such as "Lemma 2 (Hoeffding)" opens, or ""."""
    if _PROOF_OF.match(text):
        return "proof"
    return next((kind for kind, pattern in _HEADINGS.items() if pattern.match(text)), "")


def environment_kind(name: str) -> str:
    """The kind of block that an environment or a div of this name holds, or ""."""
    name = name.lower().rstrip("*")[:40]
    return next((kind for kind, pattern in _ENVIRONMENTS.items() if pattern.fullmatch(name)), "")

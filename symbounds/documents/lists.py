r"""The marks that LaTeX's lists print before their items.

>>> [marks.next() for marks in [Marks.of("enumerate", r"label=(\roman*), start=3", depth=0)] * 2]
['(iii)', '(iv)']
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from symbounds.documents.counters import numeral

BULLET = "\N{BULLET}"

_BY_DEPTH = (r"\arabic*.", r"(\alph*)", r"\roman*.", r"\Alph*.")
_BY_EXAMPLE = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_NUMBERED = re.compile(r"\w*enum\w*\*?|questions|parts|subparts|choices")
_COUNTER = re.compile(r"\\(arabic|[aA]lph|[rR]oman)\s*(?:\*|\{\w*\})")


@dataclass
class Marks:
    """`form` is the mark as enumitem writes it, or "" in a list that is not numbered."""

    form: str = ""
    count: int = 0

    @classmethod
    def of(cls, environment: str, options: str, depth: int, count_before: int = 0) -> Marks:
        """`depth` counts the numbered lists around this one, and `count_before` the items of the last at that depth."""
        if not _NUMBERED.fullmatch(environment):
            return cls()
        form = _BY_DEPTH[min(depth, len(_BY_DEPTH) - 1)]
        if label := re.search(r"label\s*=([^,]+)", options):
            form = label[1]
        elif not re.search("[a-z]{3}", re.sub(r"\\[a-z]+|\{[^{}]{2,}\}", "", options)):
            example = re.sub(r"\b[1aAiI]\b|(?<=[A-Z])1", lambda found: rf"\{_BY_EXAMPLE[found[0]]}*", options)
            form = example if example != options else form
        start = re.search(r"start\s*=\s*(\d{1,4})", options)
        if start:
            return cls(form, int(start[1]) - 1)
        return cls(form, count_before if "resume" in options else 0)

    def next(self) -> str:
        self.count += 1
        mark = _COUNTER.sub(lambda found: numeral(self.count, found[1]), self.form)
        return re.sub(r"\\[A-Za-z]+|[{}$]", "", mark).strip() or BULLET

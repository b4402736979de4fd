r"""Make a bracket in a display larger than the brackets inside it.

>>> print(sized(r"t (f(x) - 1) + g(x)^{(a (b))}"))
t \bigl(f(x) - 1\bigr) + g(x)^{(a (b))}
"""

from __future__ import annotations

import re

_TOKEN = re.compile(r"\\(?:left|right|[Bb]igg?[lr]?)(?![A-Za-z])\s*\\?.|\\[A-Za-z]+|\\.|[_^]\{|.", re.DOTALL)
_CLOSING = {"(": ")", "[": "]"}
_SIZES = ("", "big", "Big")


def sized(latex: str) -> str:
    """Only a bracket of its own shape counts. One in a script, or one that has a size already, is left as it is."""
    tokens = _TOKEN.findall(latex)
    opened: list[tuple[int, int]] = []  # the place of each open bracket, and how deep its own shape nests inside it
    scripts: list[bool] = []
    for place, token in enumerate(tokens):
        if token in ("{", "_{", "^{"):
            scripts.append(token != "{")
        elif token == "}":
            del scripts[-1:]
        elif any(scripts):
            continue
        elif token in _CLOSING:
            opened.append((place, 0))
        elif opened and token == _CLOSING[shape := tokens[opened[-1][0]]]:
            start, depth = opened.pop()
            opened = [(at, max(own, depth + 1) if tokens[at] == shape else own) for at, own in opened]
            if size := _SIZES[min(depth, len(_SIZES) - 1)]:
                tokens[start], tokens[place] = rf"\{size}l{shape}", rf"\{size}r{token}"
    return "".join(tokens)

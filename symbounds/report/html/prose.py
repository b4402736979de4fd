r"""Words as HTML. Whatever they hold stays text.

>>> print(with_formulas("<b> if $x$"))
&lt;b&gt; if <math><mrow><mi>x</mi></mrow></math>
>>> language_of("有限仮説集合がPAC学習可能"), language_of("Hoeffding (霍夫丁) showed that it holds for all sums")
('ja', '')
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from markupsafe import Markup, escape

from symbounds.documents.blocks import Run
from symbounds.errors import InputError
from symbounds.report.evidence import with_carets
from symbounds.report.html.lines import typeset, typeset_term
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import Term

_FORMULA_OR_REFERENCE = re.compile(r"\$([^$]*)\$|\\ref\{([^{}]*)\}")
_WITH_PLAIN_SYNTAX = re.compile(
    r"(?P<before>the convention that |holds if )(?P<fact>.+)|(?P<term>.+)(?P<after> is defined)"
)
_NAME_IN_LATEX = re.compile(r"`([^`]+)`|^[^=`]*\\[^=`]* = [-\d/]+$")
_TAGS = {"strong": "b", "emphasis": "em", "code": "code", "aside": "small"}
_SCRIPTS = {"ja": ("[\u3040-\u30ff]", 0.03), "ko": ("[\uac00-\ud7af]", 0.1), "zh": ("[\u4e00-\u9fff]", 0.1)}
"""The characters of each language, and the share of a text that they must fill."""


def with_formulas(
    text: str,
    formula: Callable[[str], Markup] = typeset,
    reference: Callable[[str], Markup] = lambda label: escape(f"[{label}]"),
) -> Markup:
    r"""A message or a title, in which formulas stand between dollars and references as `\ref{label}`."""
    pieces, written = _FORMULA_OR_REFERENCE.split(text), (escape, formula, reference)
    return Markup().join(written[at % 3](piece) for at, piece in enumerate(pieces) if piece)


def message(text: str, about: Term | None = None) -> Markup:
    """One of our own. What it has in plain syntax is typeset, if it can be read with the names of the claim."""
    if found := _WITH_PLAIN_SYNTAX.fullmatch(text):
        before, plain, after = found["before"] or "", found["fact"] or found["term"], found["after"] or ""
        names = {part.name: part for part in about.subterms() if part.op == "var"} if about else {}
        with suppress(InputError):
            return before + typeset_term(read_plain(plain, names)) + after
    return with_formulas(
        text if "$" in text else _NAME_IN_LATEX.sub(lambda name: f"${name[1] or name[0]}$", with_carets(text))
    )


def as_source(latex: str) -> Markup:
    return Markup("<code>{}</code>").format(latex)


def linked(words: Markup | str, target: str) -> Markup:
    return Markup('<a href="#{}">{}</a>').format(target, words) if target else escape(words)


def printed(run: Run) -> Markup:
    words = Markup("<br>").join(run.text.split("\N{LINE SEPARATOR}"))
    return Markup("<{0}>{1}</{0}>").format(_TAGS[run.look.style], words) if run.look.style else words


def language_of(text: str) -> str:
    """The language that its script shows, which decides the shapes of its characters, or ""."""
    shown = (name for name, (script, share) in _SCRIPTS.items() if len(re.findall(script, text)) > share * len(text))
    return next(shown, "")

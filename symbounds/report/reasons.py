r"""Words for why a step holds.

An author's `why` may name a fact, state one or give an order, and no sentence fits all three. So it stands beside its
row, in brackets, unless it brings its own "by" or "since". Each phrase that is made here is a name, to follow "by".

>>> opening("since the sum telescopes"), opening("the sum telescopes")
('Since the sum telescopes,', '')
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbounds.check.records import Applied
from symbounds.report.phrases import has_logic, in_prose, listed, supposed
from symbounds.report.rows import LINE, width
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import Term, eq

_CONNECTIVE = re.compile(r"(by|since|because) ", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+'s |the ([\w-]+ )*?(lemma|bound|inequality)\b")
_MOST_QUOTED = 3
_WIDEST_QUOTED = 0.8 * LINE


def opening(why: str) -> str:
    """The author's reason as the words before a display, if it was written as those."""
    return f"{why[0].upper()}{why[1:]}," if _CONNECTIVE.match(why) else ""


def hypotheses(used: Sequence[Term], defined: Sequence[Term]) -> list[str]:
    """The definitions of some symbols, and some hypotheses. Those are quoted, without their ranges, if they are few."""
    bodies, symbols = [*map(_without_ranges, used)], [f"${write_latex(symbol)}$" for symbol in defined]
    phrases = [f"the definition{'s' if symbols[1:] else ''} of {listed(symbols)}"] if symbols else []
    noun = "the hypotheses" if bodies[1:] else "the hypothesis"
    is_long = len(bodies) > _MOST_QUOTED or any(width(write_latex(body)) > _WIDEST_QUOTED for body in bodies)
    if is_long or (bodies[1:] and any(map(has_logic, bodies))):
        return [*phrases, "the hypotheses"]
    return [*phrases, f"{noun} that {listed(supposed(bodies))}"] if bodies else phrases


def _without_ranges(statement: Term) -> Term:
    is_ranged = statement.op == "ForAll" and statement.args[1].op == "Range"
    return _without_ranges(statement.args[2]) if is_ranged else statement


def named(title: str) -> str:
    """A title may be a whole sentence, so it is quoted, unless it is as plainly a name as "Massart's lemma"."""
    return title if _NAME.match(title) else f"the result ``{title}''"


def application(name: str, applied: Applied, displays: Sequence[str]) -> str:
    """A theorem, with its values, and the displays that meet its hypotheses. A very long value is only named."""
    fits = {left: width(write_latex(eq(left, value))) <= LINE for left, value in applied.values}
    values = [in_prose(eq(left, value), may_display=False) for left, value in applied.values if fits[left]]
    if others := [f"${write_latex(left)}$" for left in fits if not fits[left]]:
        values.append(f"the corresponding {listed(others)}")
    if displays:
        name = f"{name} applied to {listed(displays)}"
    return f"{name} with {listed(values)}" if values else name

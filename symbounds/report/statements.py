"""A theorem's hypotheses, definitions and conclusions, as the sentences of a LaTeX statement."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from symbounds.check.records import TheoremReport
from symbounds.report.rows import LINE, assumed, displayed, width
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import Term, any_of, eq, make


def statement(report: TheoremReport) -> str:
    signs, hypotheses = _signs([each for each in report.hypotheses if each not in report.definitions])
    long = [each for each in hypotheses if width(write_latex(each)) > LINE]
    short = [*_grouped(each for each in hypotheses if each not in long), *signs]
    definitions = [write_latex(definition) for definition in report.definitions]
    sentences = [f"{verb} {_listed(parts)}." for verb, parts in (("Assume", short), ("Let", definitions)) if parts]
    sentences += [f"Assume that\n{assumed(each)}" for each in long]
    if not report.conclusions:
        return " ".join([*sentences, "No conclusion follows."])
    return "\n".join([*sentences, "Then" if sentences else r"\leavevmode", displayed(report.conclusions)])


def _signs(hypotheses: list[Term]) -> tuple[list[str], list[Term]]:
    """The three facts that make a family of Rademacher variables are said as one. The other hypotheses remain."""
    said = []
    for family in (each.args[0] for each in hypotheses if each.op == "independent" and each.args[0].op == "Tuple"):
        i, indices, sign = family.args
        laws = any_of(eq(sign, 1), eq(sign, -1)), eq(make("Expect", sign), 0)
        facts = {make("independent", family), *(make("ForAll", i, indices, law) for law in laws)}
        if facts <= set(hypotheses):
            said.append(rf"{write_latex(family)} \text{{ are independent fair signs}}")
            hypotheses = [each for each in hypotheses if each not in facts]
    return said, hypotheses


def _grouped(hypotheses: Iterable[Term]) -> list[str]:
    """Variables with the same sign or the same set are named together, as in `m, n > 0`."""
    groups: dict[str, list[str]] = {}
    others = []
    for hypothesis in hypotheses:
        match hypothesis.op, hypothesis.args:
            case "le" | "lt", (low, variable) if low.op == "num" and variable.op == "var":
                said = f"{SIGNS['ge' if hypothesis.op == 'le' else 'gt']} {write_latex(low)}"
            case "in", (variable, domain) if variable.op == "var":
                said = rf"\in {write_latex(domain)}"
            case _:
                others.append(write_latex(hypothesis))
                continue
        groups.setdefault(said, []).append(write_latex(variable))
    return [*(f"{', '.join(names)} {said}" for said, names in groups.items()), *others]


def _listed(formulas: Sequence[str]) -> str:
    """Semicolons show where a quantifier, an `and` or an `or` ends."""
    *others, last = (f"${formula}$" for formula in formulas)
    if any(sign in formula for formula in formulas for sign in (" : ", r"\text{ and }", r"\text{ or }", r"\implies")):
        return "; ".join([*others, last])
    return f"{', '.join(others)} and {last}" if others else last

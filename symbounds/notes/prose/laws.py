r"""The names of distributions.

>>> from symbounds.syntax.latex.tree import number, symbol
>>> name, parameters = named_law(Node("call", "", (symbol(r"\mathrm{Poisson}"), number(2))))
>>> name, [each.text for each in parameters]
('poisson', ['2'])
"""

from __future__ import annotations

import re

from symbounds.syntax.latex.tree import Node

_NAMES = {
    r"\\mathcal\{N\}|N|\\mathrm\{(N|Normal)\}": "gaussian",
    r"\\mathrm\{Ber[a-z]*\}": "bernoulli",
    r"\\mathrm\{Rad[a-z]*\}": "rademacher",
    r"\\mathrm\{Bin[a-z]*\}": "binomial_law",
    r"\\mathrm\{Poi[a-z]*\}": "poisson",
    r"\\mathrm\{Exp[a-z]*\}": "exponential",
    r"\\mathrm\{Gam[a-z]*\}": "gamma_law",
    r"\\mathrm\{Beta\}": "beta_law",
    r"\\mathrm\{Lap[a-z]*\}": "laplace",
    r"U|\\mathcal\{U\}|\\mathrm\{U(nif[a-z]*)?\}": "uniform",
}
_RATES = ("lambda", "beta", "b", "1")
"""Any other last parameter of an exponential or a gamma law may be a scale."""


def named_law(law: Node) -> tuple[str, tuple[Node, ...]]:
    """The property that a distribution such as `N(0, 1)` gives, and its parameters. The name is "" if it is unsure."""
    if law.op == "pow" and (law.args[0].text, len(law.args[0].args), law.args[1].text) == ("chi", 1, "2"):
        return "chi_squared", law.args[0].args
    head, *parameters = law.args if law.op == "call" else (law,)
    name = next((name for pattern, name in _NAMES.items() if re.fullmatch(pattern, head.text)), "")
    if name == "uniform" and len(parameters) == 2:
        parameters = [Node("list", "[ ]", tuple(parameters))]
    may_be_scale = name in ("exponential", "gamma_law") and parameters and parameters[-1].text not in _RATES
    is_sure = (parameters or name == "rademacher") and not may_be_scale
    return (name if is_sure else ""), tuple(parameters)


def is_law(node: Node) -> bool:
    """Whether a formula can only be a distribution. `N(x)` may be a count, and `N(x; m, v)` is a density."""
    is_spelt_out = node.op == "call" and node.args[0].text.startswith("\\") and not node.text.strip(",")
    return is_spelt_out and any(re.fullmatch(pattern, node.args[0].text) for pattern in _NAMES)

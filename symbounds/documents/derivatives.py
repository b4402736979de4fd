r"""Derivatives and differentials as the packages physics, derivative, commath, diffcoeff and esdiff write them."""

from __future__ import annotations

from symbounds.documents.macros import filled
from symbounds.documents.stream import Stream, spell
from symbounds.syntax.tokens import Token


def differential(sign: str, use: Token, stream: Stream) -> list[Token]:
    r"""`\dd x`, `\dd{x}` and `\dd[3]{x}`."""
    order = stream.optional() if stream.peek() == "[" else None
    return filled(use, sign + "^{#1}", order) if order else filled(use, sign)


def derivative(sign: str, counts: range, use: Token, stream: Stream) -> list[Token]:
    r"""`\dv{x}`, `\dv[2]{f}{x}`, `\pdv{f}{x}{y}` and `\pdv[order={2,1}]{f}{x,y}`, with any of `counts` arguments.

    Any other form is left to be an unknown quantity.
    """
    stream.take("*")
    options = stream.optional() or []
    orders = spell(options).replace(" ", "").removeprefix("order=").strip("{}").split(",")
    groups = [stream.argument() for _ in range(counts.start)]
    while len(groups) + 1 in counts and stream.ahead(2).lstrip().startswith("{"):
        groups.append(stream.argument())
    function = groups.pop(0) if len(groups) > 1 else []
    variables = [variable for group in groups for variable in _listed(group)]
    orders = [order or "1" for order in orders] + ["1"] * (len(variables) - len(orders))
    is_plain = all(map(str.isdecimal, orders)) or (len(orders) == 1 and "=" not in orders[0])
    if not is_plain or len(orders) != len(variables) or not all(variables):
        return filled(use, r"\unknownderivative{#1}{#2}{#3}", options, function, [t for each in groups for t in each])
    total = orders[0] if len(orders) == 1 else str(sum(int(order[:9]) for order in orders))
    below = [
        token
        for variable, order in zip(variables, orders, strict=True)
        for token in filled(use, sign + "#1" + _power(order), variable)
    ]
    if _is_sum(function):
        function = filled(use, r"\left(#1\right)", function)
    fraction = filled(use, rf"\frac{{{sign}{_power(total)}#1}}{{#2}}", function, below)
    if use.text.startswith(r"\diff") and function and stream.peek() == "[":  # diffcoeff's point
        return filled(use, r"\left.#1\right|_{#2}", fraction, stream.optional() or [])
    return filled(use, r"\left.#1\right|", fraction) if stream.peek() == "_" else fraction


def _power(order: str) -> str:
    return "" if order == "1" else f"^{{{order}}}"


def _outermost(tokens: list[Token]) -> list[int]:
    """The positions of the tokens that no bracket encloses."""
    depth, positions = 0, []
    for position, token in enumerate(tokens):
        depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        if not depth:
            positions.append(position)
    return positions


def _is_sum(tokens: list[Token]) -> bool:
    return any(tokens[position].text in ("+", "-") for position in _outermost(tokens))


def _listed(tokens: list[Token]) -> list[list[Token]]:
    commas = [position for position in _outermost(tokens) if tokens[position].text == ","]
    return [tokens[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(tokens)], strict=True)]

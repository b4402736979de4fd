"""Turns the converter's MathML into the core of MathML that every browser draws, spaced as TeX spaces it.

>>> styled("x", "bold"), styled("θ", "bold-italic"), styled("R", "double-struck"), styled("+", "bold")
('𝐱', '𝜽', 'ℝ', '+')
"""

# ruff: noqa: RUF001, RUF002
from __future__ import annotations

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.symbols_parser import convert_symbol

OPENING, CLOSING, BARS = frozenset("([{⟨⌊⌈"), frozenset(")]}⟩⌋⌉"), frozenset("|‖")
RELATIONS = frozenset("=<>≤≥≦≧⩽⩾≠≈≃≅≍≡≜≔≐≲≳≪≫∝≺≻⪯⪰≼≽∼∈∉⊂⊆→⟶⇒⟹⇔⟺")
SUMMING = frozenset("+−±∓")

_SCRIPTS = {"msub": 1, "msup": 1, "msubsup": 2, "munder": 1, "mover": 1, "munderover": 2}
_ROWS = ("mrow", "mtd", "msqrt", "mstyle", "mpadded", "menclose")
_TALL = ("mfrac", "munder", "munderover", "mtable", "msqrt", "mroot")
_WITH_LIMITS = {*"∑∏⋃⋂⋁⋀⨁⨂", "max", "min", "sup", "inf", "lim", "lim\u2006sup", "lim\u2006inf", "argmax", "argmin"}
_LIMITS_BELOW = {"msub": "munder", "msubsup": "munderover"}
_LETTERS = frozenset("∞∇∂∀∃∅⊤…⋯")
_REDRAWN = {"·": "⋅", "-": "−", "⧵": "∖"}
_ACCENTS = {"^": "ˆ", "~": "˜"}
_THIN = "0.167em"


def polish(element: Element) -> None:
    if element.tag in _SCRIPTS and len(element) > _SCRIPTS[element.tag] + 1:  # A binomial or a matrix comes in parts.
        scripts = _SCRIPTS[element.tag]
        element[:-scripts] = [_row(element[:-scripts])]
    for child in element:
        polish(child)
    if element.text:
        _polish_token(element)
    elif element.tag == "mo":  # as \mathop makes it
        element.tag = "mrow"
    elif element.tag == "menclose":
        element.set("class", "boxed" if element.get("notation") == "box" else "struck")
    elif element.tag in _LIMITS_BELOW and len(element) and element[0].text in _WITH_LIMITS:
        element.tag = _LIMITS_BELOW[element.tag]
        element[0].set("movablelimits", "true")
    elif element.tag == "mover" and len(element) == 2 and element[1].text in ("¯", "―"):
        element.attrib = {"class": "barred"}  # Not every browser stretches a bar.
        element.tag, element[:] = "mrow", [element[0]]
    elif element.tag == "mover" and len(element) == 2 and element[1].text in (*_ACCENTS, "→", "˙", "¨"):
        element.set("accent", "true")
        element[1].text = _ACCENTS.get(element[1].text or "", element[1].text)
    if element.tag in _SCRIPTS:
        for operator in (
            each for script in element[1:] for each in script.iter("mo") if each.text in RELATIONS | SUMMING
        ):
            operator.attrib |= {"lspace": "0", "rspace": "0"}
    if element.tag in _ROWS:
        if not is_tall(element):  # A bracket that may grow is given room to, whether it does or not.
            for bracket in element.findall("mo[@fence='true']"):
                bracket.set("stretchy", str("minsize" in bracket.attrib).lower())
        _join_negations(element)
        _group_matrices(element)
        parts: list[Element | None] = [None, *element, None]
        for before, part, after in zip(parts, element, parts[2:], strict=False):
            _space(before, part, after)


def sign(element: Element | None) -> str:
    """The operator that an element is, under any scripts, or ""."""
    core = _core(element) if element is not None else None
    return core.text or "" if core is not None and core.tag == "mo" else ""


def is_tall(element: Element) -> bool:
    return any(each.tag in _TALL or each.text == "∫" or "minsize" in each.attrib for each in element.iter())


def make_tall(bracket: Element) -> None:
    """As tall as a fraction, unless it has a size."""
    bracket.attrib = (
        {"minsize": "2.4em", "maxsize": "2.4em"} | bracket.attrib | {"stretchy": "true", "symmetric": "true"}
    )


def styled(character: str, variant: str) -> str:
    """Browsers know a bold or a script letter only as a character of its own."""
    name = re.sub(r"LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    upright = style.removesuffix(" ITALIC")
    for known in (f"MATHEMATICAL {style}", style.replace("FRAKTUR", "BLACK-LETTER"), f"MATHEMATICAL {upright}"):
        try:
            return unicodedata.lookup(f"{known} {name}")
        except KeyError:
            continue
    return character


def _row(parts: list[Element]) -> Element:
    row = Element("mrow")
    row.extend(parts)
    return row


def _core(element: Element) -> Element:
    while len(element) and (element.tag in _SCRIPTS or (element.tag == "mrow" and len(element) == 1)):
        element = element[0]
    return element


def _polish_token(token: Element) -> None:
    text = html.unescape(token.text or "")
    if token.tag == "mo" and text.startswith("\\") and (number := convert_symbol(text)):
        text = chr(int(number, 16))
    if token.tag != "mtext":
        text = _REDRAWN.get(text, text)
        is_name = token.tag == "mi" and len(text) > 1 and text.isascii() and text.isalpha()
        if is_name or text in OPENING | CLOSING | BARS | RELATIONS | SUMMING | {":", ";", "⋅", "∖"}:
            token.tag = "mo"
        elif text in _LETTERS or (len(text) == 1 and "Α" <= text <= "Ω"):
            token.tag = "mi"
            token.set("mathvariant", token.get("mathvariant", "normal").replace("-italic", ""))
        elif text.startswith("′"):
            token.set("class", "prime")
    if "minsize" in token.attrib:
        token.attrib |= {"stretchy": "true", "symmetric": "true"}
    if (variant := token.get("mathvariant", "normal")) != "normal":
        text = "".join(styled(character, variant) for character in text)
        del token.attrib["mathvariant"]
    token.text = text


def _join_negations(row: Element) -> None:
    for stroke, part in zip(list(row), list(row)[1:], strict=False):
        if stroke.tag == "mpadded" and stroke.findtext("mtext") == "⧸" and sign(part):
            _core(part).text = unicodedata.normalize("NFC", sign(part) + "\N{COMBINING LONG SOLIDUS OVERLAY}")
            row.remove(stroke)


def _group_matrices(row: Element) -> None:
    """A matrix's brackets grow with it, and not with the tallest thing in the row."""
    for at in reversed(range(1, len(row) - 1)):
        three = row[at - 1 : at + 2]
        if (
            len(three) == 3
            and three[1].tag == "mtable"
            and sign(three[0]) in OPENING | BARS
            and sign(three[2]) in CLOSING | BARS
        ):
            for bracket in (three[0], _core(three[2])):
                bracket.attrib |= {"stretchy": "true", "fence": "true", "lspace": "0", "rspace": "0"}
            row[at - 1 : at + 2] = [_row(three)]


def _space(before: Element | None, part: Element, after: Element | None) -> None:
    """An operator's form is set here, so that it keeps its spacing wherever a line is broken."""
    text, core = sign(part), _core(part)
    follows_operand = before is not None and (not sign(before) or sign(before) in CLOSING | BARS | {"!"})
    if text in OPENING | CLOSING | BARS | {"/", "."}:
        core.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"} | core.attrib
    elif len(text) > 1 and text[0].isalpha():
        is_applied = after is None or sign(after) in OPENING | CLOSING
        core.attrib |= {"lspace": _THIN if follows_operand else "0", "rspace": "0" if is_applied else _THIN}
    elif text == ":":
        core.attrib |= {"lspace": _THIN, "rspace": _THIN}
    elif text in SUMMING:
        core.set("form", "infix" if follows_operand else "prefix")
    elif text in RELATIONS and (before is not None or after is not None):
        core.attrib |= {"form": "infix", "stretchy": "false"}

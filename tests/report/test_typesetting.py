import html
import re

import pytest

from symbounds.report.html.lines import typeset, typeset_term
from symbounds.report.html.sides import look_alike, sides
from symbounds.terms import le, var


def shown(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\text{\textbackslash{}input\{x\}}", r"\input{x}"),
        (r"\hyperref[def:risk]{R} \text{ by \hyperref[a]{this}}", "R by this"),
        (r"\text{if $x$ is \emph{odd}---or not}", "if x is odd\N{EM DASH}or not"),
        (r"\big\{ a \Big\| b \bigr\rangle", "{a‖b⟩"),
        (r"\operatorname*{arg\,min}_w a \not\le b\ ", "argminwa≰b "),
        (r"a = \begin{multlined}[t] b \\[2mm] + c \end{multlined}", "a=b+c"),
        ("a := b", "a\N{COLON EQUALS}b"),
        (r"\mathbbm{1} \mathcal{LX}", "\U0001d7d9\u2112\U0001d4b3"),
    ],
)
def test_no_command_shows_raw(latex, expected):
    written = typeset(latex)
    assert "<math" in written and shown(written) == expected


def test_notation_that_was_not_read_is_typeset_as_it_was_written():
    assert shown(typeset_term(le(var(r"\sum_{a \subset B} f"), var("y")))) == "∑a⊂Bf≤y"


def test_a_power_of_a_binomial_is_of_the_whole():
    assert re.search(r"<msup><mrow>.*<mfrac.*</mrow><mn>2</mn></msup>", typeset(r"\binom{n}{k}^2"))


def test_a_note_cannot_colour_its_own_signs():
    assert "proved" not in typeset(r"a \class{proved}{\le} b")


@pytest.mark.parametrize("latex", [r"\frac{a}", r"\left( x", "{" * 300 + "x" + "}" * 300, "x^" * 3])
def test_what_cannot_be_typeset_is_shown_as_source(latex):
    assert typeset(latex) == f"<code>{latex}</code>"


def test_a_sign_that_changes_is_marked():
    marked = [re.findall(r'differs"[^>]*>([^<]*)', side) for side in sides("a + 2bc = a - 2bc")]
    assert marked == [["+"], ["\N{MINUS SIGN}"]]


def test_sides_with_nothing_in_common_are_not_marked():
    assert "differs" not in "".join(sides(r"a + b \le \sqrt{c}"))


@pytest.mark.parametrize(
    ("first", "second", "is_alike"),
    [("x_t^2", "{x}_{t}^{2}", True), ("x^{ab}", "x^a b", False), (r"\bar x", "x", False), ("a/(bc)", "a/bc", False)],
)
def test_a_reading_is_left_out_only_if_it_looks_like_the_source(first, second, is_alike):
    assert look_alike(first, second) is is_alike

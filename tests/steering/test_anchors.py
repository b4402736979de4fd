"""An entry follows its text through edits, and is never applied anywhere else."""

import json

import pytest

CITE = "[[step]]\nat = '\\le y + 1'\ncite = 'Zorb'"
NOTE = "The zorbs obey $$z + w \\le y + 1.$$\n\nThe blips obey $$b + c \\le d + 2.$$"


@pytest.mark.parametrize(
    "edited",
    [
        NOTE,
        "# A new heading\n\nNew words.\n\n" + NOTE,
        NOTE.replace("\\le y + 1", "\n  \\le y+1"),
        NOTE.replace("The zorbs", "<!-- once $z \\le y + 1$ -->\nAll zorbs"),
    ],
)
def test_an_anchor_survives(verdicts, edited):
    assert verdicts(edited, CITE) == ["given", "needs-context"]


def test_an_anchor_moves_with_its_step(verdicts):
    assert verdicts("\n\n".join(NOTE.split("\n\n")[::-1]), CITE) == ["needs-context", "given"]


@pytest.mark.parametrize(
    ("edited", "complaint"),
    [
        (NOTE.replace("y + 1", "y + 3"), 'is not in the note; it is there up to "\\le y +"'),
        (NOTE.replace("d + 2", "y + 1"), "stands 2 times in the note (lines 1, 3)"),
    ],
)
def test_one_that_is_lost_or_doubled_is_reported(check, edited, complaint):
    report = check(edited, CITE)
    assert [step.verdict for step in report.steps] == ["needs-context"] * 2
    assert complaint in report.warnings[0].message


def test_within_chooses_between_two(verdicts, check):
    doubled, table = NOTE.replace("d + 2", "y + 1"), CITE + "\nwithin = 'c \\le y + 1'"
    assert verdicts(doubled, table) == ["needs-context", "given"]
    assert not check(NOTE, table).waived
    assert "must stand once within" in check(NOTE, CITE + "\nwithin = 'The blips'").warnings[0].message


def test_a_quotation_covers_one_link_of_a_chain_and_a_label_all(verdicts):
    chain = "The zorbs obey \\begin{equation}\\label{eq:z} z + w \\le y + 1 \\le d + 2. \\end{equation}"
    assert verdicts(chain, CITE, name="n.tex") == ["given", "needs-context"]
    assert verdicts(chain, "[[step]]\nat = 'eq:z'\ncite = 'Zorb'", name="n.tex") == ["given", "given"]


def test_a_label_that_stands_twice_is_reported(check):
    report = check(NOTE.replace(".$$", " \\tag{1}$$"), "[[step]]\nat = '1'\ncite = 'Zorb'")
    assert not report.waived and "the label 1 stands 2 times" in report.warnings[0].message


def test_a_hypothesis_may_start_at_a_tag(verdicts):
    table = "[[assume]]\nfact = 'z + w \\le y'\nquote = 'The blips'\nat = 'Z'"
    assert verdicts(NOTE.replace("1.$$", "1 \\tag{Z}$$"), table)[0] == "proved"


def test_anchors_reach_included_files_and_cells(note, verdicts):
    note(NOTE, name="part.tex")
    assert verdicts("\\input{part}", CITE, name="main.tex") == ["given", "needs-context"]
    cells = [{"cell_type": "markdown", "source": text} for text in NOTE.split("\n\n")[::-1]]
    assert verdicts(json.dumps({"cells": cells}), CITE, name="n.ipynb") == ["needs-context", "given"]

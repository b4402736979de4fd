import json

import pytest

from symbounds.cli import main

WRONG = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x - x^2/2$$\n\n<b>a</b> &lt;script&gt; $\\text{<script>}$\n"


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.md").write_text(WRONG)
    return tmp_path / "note.md"


@pytest.mark.parametrize(("claim", "status"), [("x <= exp(x)", 0), ("-x<=1", 1), ("x <= (", 2)])
def test_prove_exit_status(claim, status):
    assert main(["prove", claim]) == status


def test_json_survives_an_unreadable_neighbour(note, capsys):
    note.with_name("noise.tex").write_bytes(b"\0\1\2")
    assert main(["check", str(note.parent), "--format", "json"]) == 2
    report = json.loads(capsys.readouterr().out)
    assert [step["line"] for step in report["steps"] if step["verdict"] == "refuted"] == [3]
    assert "UTF-8" in report["errors"][0]["message"]


@pytest.mark.parametrize(
    ("form", "expected"), [("text", "^^^"), ("line", ":3:15: error"), ("github", ",line=3,col=15")]
)
def test_formats_point_at_the_sign(note, capsys, form, expected):
    assert main(["check", f"{note}:3", "--format", form]) == 1
    assert expected in capsys.readouterr().out


def test_an_input_is_not_overwritten(note):
    assert main(["check", str(note), "--html", str(note)]) == 2
    assert note.read_text() == WRONG


def test_the_page_shows_the_counterexample_and_no_markup_of_the_note(note):
    main(["check", str(note), "--html", str(page := note.with_suffix(".html"))])
    text = page.read_text("utf-8")
    assert "x = 1" in text and "<math" in text and "&lt;script" in text and "<script" not in text


def test_strict_fails_on_what_is_not_settled(tmp_path, capsys):
    (note := tmp_path / "n.md").write_text("We find\n\n$$f(a) \\le g(b) \\le g(b) + 1$$\n")
    assert (main(["check", str(note)]), main(["check", str(note), "--strict"])) == (0, 1)
    assert "n.md:3:8" in capsys.readouterr().out


def test_one_line_is_explained_with_its_proof(tmp_path, capsys):
    (note := tmp_path / "n.md").write_text(WRONG + "\nAlso\n\n$$1 + x \\le e^x$$\n")
    assert main(["check", f"{note}:9"]) == 0
    shown = capsys.readouterr().out
    assert "(since the exponential lies above its tangent" in shown and shown.endswith("1 step: 1 proved\n")


def test_a_chain_is_laid_out_as_on_paper(capsys):
    main(["prove", "x < 1 + x <= exp(x)"])
    assert capsys.readouterr().out.startswith("  proved    x < 1 + x\n  proved      <= exp(x)\n")


def test_a_folder_with_nothing_to_check_is_a_wrong_call(tmp_path):
    assert main(["check", str(tmp_path)]) == 2

import pytest

from symbounds.cli import main

FILES = {
    "main.tex": r"\documentclass{book}\usepackage{style}\input{part}\input{chapter}",
    "style.sty": r"\def\e{y}",
    "part.tex": "Words.",
    "chapter.tex": r"$\e<1$\input{inner}",
    "inner.tex": "Words.",
    "symbounds.toml": "",
    "_includes/head.html": "<script>macros: {}</script>",
    "note.md": "$x<1$",
    "helper.py": "",
    "proof.py": "import pathlib, helper, symbounds\npathlib.Path('ran').touch()\n"
    "symbounds.Theorem('Tangent').have('1 + x <= exp(x)', why='convexity')\n",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_includes").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("name", FILES)
def test_no_file_that_is_read_is_overwritten(project, name):
    (project / "soft.html").symlink_to(name)
    for output in (name, "soft.html"):
        assert main(["check", "proof.py", "chapter.tex", "note.md", "--html", output]) == 2
    assert (project / name).read_text() == FILES[name]
    assert not (project / "ran").exists()


@pytest.mark.parametrize("output", ["proof.py", "helper.py", "hard.tex", "missing/out.tex", "_includes"])
def test_latex_refuses_before_it_runs_anything(project, output):
    (project / "hard.tex").hardlink_to("proof.py")
    assert main(["latex", "proof.py", "-o", output]) == 2
    assert not (project / "ran").exists()


def test_latex_writes_a_document(project):
    assert main(["latex", "proof.py", "-o", "out.tex"]) == 0
    assert "convexity" in (project / "out.tex").read_text()


def test_a_report_may_replace_an_earlier_one():
    assert [main(["check", "note.md", "--html", "index.html"]) for _ in range(2)] == [0, 0]


def test_plot_writes_a_picture(project):
    pytest.importorskip("matplotlib")
    assert main(["plot", "x^2 <= x", "--assume", "x >= 0", "-o", "out.png"]) == 1
    assert (project / "out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("source", ["proof.py", "."])
def test_latex_fills_an_empty_file_and_then_replaces_its_own_work(project, source):
    (project / "out.tex").touch()
    assert [main(["latex", source, "-o", "out.tex"]) for _ in range(2)] == [0, 0]
    assert "convexity" in (project / "out.tex").read_text()
    assert main(["latex", source, "-o", "part.tex"]) == 2
    assert (project / "part.tex").read_text() == FILES["part.tex"]


@pytest.mark.parametrize("source", ["note.md", "."])
def test_a_report_fills_an_empty_file(project, source):
    (project / "out.html").touch()
    assert main(["check", source, "--html", "out.html"]) == 0
    assert "<math" in (project / "out.html").read_text()

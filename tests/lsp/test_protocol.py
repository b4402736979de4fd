"""Open, edit, hover, quick fix and cancel, against the running server."""

import subprocess
import sys

import pytest

RIGHT = "Let $x > 0$. Then\n\n$$ (x + 1)^2 = x^2 + 2x + 1 $$\n"
WRONG = RIGHT.replace("+ 2x", "- 2x")
OPEN = "Let $s$ and $L$ be the usual admissible constants.\n\nThen\n$$ s^2 L \\le s + q $$\n"
LONG = "".join(f"For $x > 0$ we have $$1 + {k} x \\le e^{{{k} x}} \\le 2 e^{{{k} x}}.$$\n\n" for k in range(2, 100))
CANCELLED = -32800


def whole(body):
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.fixture
def note(tmp_path):
    return (tmp_path / "note.md").as_uri()


def test_open_edit_and_quick_fix(editor, note, tmp_path):
    editor.write(note, RIGHT)
    editor.shown(note)
    editor.write(note, WRONG)
    (alarm,) = editor.shown(note, "refuted")
    assert editor.text_in(note, alarm["range"]) == "(x + 1)^2 = x^2 - 2x + 1"
    assert (alarm["severity"], alarm["source"]) == (1, "symbounds") and "x = 1" in alarm["message"]
    (best,) = (action for action in editor.actions(note, "- 2x").values() if action.get("isPreferred"))
    assert best["diagnostics"] == [alarm]
    editor.apply(best)
    assert editor.texts[note] == RIGHT and editor.shown(note) == []
    assert not list(tmp_path.iterdir())


def test_hover_has_the_verdict_the_reading_and_the_proof(editor, note):
    editor.write(note, "Let $x > 0$. Then $$ \\log(1 + x) \\le x \\le x/2 $$")
    shown = editor.hover(note, "\\log")
    assert shown.startswith("**proved**") and "read as: log(1 + x) <= x" in shown and "\nproof:\n" in shown
    assert editor.hover(note, "x/2").startswith("**refuted**") and editor.hover(note, "Then") is None


def test_a_request_can_be_cancelled(editor, note):
    editor.write(note, LONG)
    number = editor.send("textDocument/hover", editor.at(note, "\\le e^{99"))
    editor.notify("$/cancelRequest", {"id": number})
    assert editor.answer(number)["error"]["code"] == CANCELLED
    editor.write(note, WRONG)
    editor.shown(note, "refuted")


def test_the_edited_line_does_not_wait_for_the_rest(editor, note):
    """The mistake at the top is found only by a check of the whole note, which has not ended."""
    editor.write(note, WRONG + "\n" + LONG)
    editor.write(note, WRONG + "\n" + LONG.replace("\\le 2 e^{99", "\\ge 2 e^{99"))
    (alarm,) = editor.shown(note, "refuted")
    assert "99" in editor.text_in(note, alarm["range"])


def test_diagnostics_move_with_their_lines_and_go_when_the_note_is_closed(editor, note):
    editor.write(note, WRONG)
    editor.shown(note, "refuted")
    editor.write(note, "A title\n\n" + WRONG)
    assert editor.shown(note, "refuted")[0]["range"]["start"]["line"] == 4
    editor.close(note)
    editor.shown(note)


def test_an_edit_to_a_hypothesis_reaches_the_steps_that_use_it(editor, note):
    editor.write(note, "Let $x > 1$. Then\n\n$$ x \\le x^2 $$\n")
    editor.shown(note)
    editor.write(note, editor.texts[note].replace("x > 1", "0 < x < 1"))
    editor.shown(note, "refuted")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_in_japanese_and_with_emoji(started, note, encoding):
    text = "頁\f\u2028\r\n\r\n> 😀 𠮷\u3000$x > 0$ とする。👩‍🔬 このとき $(x + 1)^2 = x^2 - 2x + 1$ である。\r\n"
    with started(encoding=encoding) as editor:
        editor.write(note, text)
        (alarm,) = editor.shown(note, "refuted")
        assert editor.text_in(note, alarm["range"]) == "(x + 1)^2 = x^2 - 2x + 1"
        assert "refuted" in editor.hover(note, "(x + 1)") and editor.hover(note, "$(x + 1)") is None
        editor.apply(next(iter(editor.actions(note, "- 2x").values())))
        assert editor.texts[note] == text.replace("- 2x", "+ 2x")


def test_a_project_is_read_from_the_buffers_and_then_from_the_disk(editor, tmp_path):
    main, part, macros = (tmp_path / name for name in ("main.tex", "part.tex", "macros.tex"))
    macros.write_text("\\newcommand{\\factor}{2}")
    part.write_text("Let $x > 0$. Then\n\\[ (x + 1)^2 = x^2 + \\factor x + 1 \\]\n")
    main.write_text(whole("\\input{macros}\\input{part}\\input{later}"))
    editor.write(main.as_uri(), main.read_text(), "latex")
    editor.shown(main.as_uri(), "missing-include")
    editor.write(macros.as_uri(), "\\newcommand{\\factor}{3}", "latex")
    editor.shown(part.as_uri(), "refuted")
    editor.close(macros.as_uri())
    editor.shown(part.as_uri())
    (tmp_path / "later.tex").write_text("Nothing yet.")
    editor.shown(main.as_uri())


def test_a_buffer_that_has_no_file(editor):
    note = editor.write("untitled:Untitled-1", WRONG)
    editor.shown(note, "refuted")
    assert not any(title.startswith("In the reading") for title in editor.actions(note, "- 2x"))


def test_an_entry_starts_a_reading(editor, note):
    editor.write(note, WRONG)
    editor.shown(note, "refuted")
    editor.apply(editor.actions(note, "- 2x")["In the reading: This is an assumption"])
    reading = f"{note}.reading.toml"
    assert editor.texts[reading].startswith("version = 1\n\n[[step]]\n")
    editor.shown(note)
    editor.write(reading, editor.texts[reading].replace("2x", "7x"))
    editor.shown(reading, "bad-reading")
    editor.shown(note, "refuted")


def test_hints_and_a_plain_editor(started, note):
    with started("--hints", capabilities={}) as editor:
        editor.write(note, OPEN)
        (hint,) = editor.shown(note, "needs-context")
        assert hint["severity"] == 4 and editor.hover(note, "s^2").startswith("needs-context\n")
        actions = editor.actions(note, "s^2")
        assert not any(title.startswith("In the reading") for title in actions)  # It cannot make the file.
        editor.write(note, WRONG)
        assert list(next(iter(editor.actions(note, "- 2x").values()))["edit"]["changes"]) == [note]
        assert editor.request("shutdown", None) is None
        editor.notify("exit", None)
        assert editor.process.wait(60) == 0


def test_a_long_check_shows_its_progress_and_ends_when_the_editor_is_gone(started, note):
    with started(capabilities={"window": {"workDoneProgress": True}}) as editor:
        editor.write(note, "".join(LONG.replace("1 + ", f"1/{n} + ") for n in range(2, 8)))
        editor.until(lambda: len(editor.progress) > 1)
        assert [each["kind"] for each in editor.progress] == ["begin", "report"]
        assert editor.progress[1]["message"] == "note.md"
        editor.process.stdin.close()
        assert editor.process.wait(60) == 1


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['pygls'] = None; from symbounds.cli import main; sys.exit(main(['lsp']))"
    run = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert run.returncode == 2 and "pip install '.[lsp]'" in run.stderr

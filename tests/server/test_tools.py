"""Each tool, as a client sees it."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import anyio
import pytest

from symbounds.asking.guide import guide

ROOT = Path(__file__).parents[2]
SLIP = "Let $x > 0$. Then\n\n$$ (x + 1)^2 = x^2 + 2x + 1 $$\n\nand so\n\n$$ (x + 1)^2 \\le x^2 + 1. $$\n"
OPEN = "Let $s > 0$. The gain never exceeds unity.\n\nHence\n\n$$ s g \\le s. $$\n"
BACKED = "[[assume]]\nfact = 'g \\le 1'\nquote = 'The gain never exceeds unity'\nregion = 'document'\n"
UNBACKED = "[[assume]]\nfact = 'g \\le 1'\n"
ASTRAY = "[[step]]\nat = 'words that are not there'\ncite = 'a book'\n"


def verdicts(answer, key="steps"):
    return [(step["line"], step["verdict"]) for step in answer.get(key, [])]


def test_every_tool_is_typed_and_documented_and_only_one_writes(server):
    tools = server.portal.call(server.client.list_tools).tools
    manual = (ROOT / "docs" / "mcp.md").read_text("utf-8")
    assert {tool.name for tool in tools} == set(re.findall(r"(?m)^\| `(\w+)` \| `", manual)) | {"guide"}
    assert all(tool.description and tool.output_schema["properties"] for tool in tools)
    assert [tool.name for tool in tools if not tool.annotations.read_only_hint] == ["save_entries"]


def test_the_examples_of_the_manual(server):
    examples = re.findall(r"(?ms)^```text\n(\w+) (\{.*?\})\n\n(.*?)^```", (ROOT / "docs" / "mcp.md").read_text("utf-8"))
    assert examples
    for tool, arguments, shown in examples:
        answer = json.dumps(server.ask(tool, **json.loads(arguments)))
        assert re.fullmatch(".*".join(map(re.escape, json.dumps(json.loads(shown)).split("..."))), answer), answer


def test_a_client_that_opens_with_the_older_handshake_is_served(started_in, tmp_path):
    with started_in(tmp_path, mode="legacy") as session:
        assert session.ask("guide") == {"text": guide()}


def test_check_lists_what_is_not_settled_and_counts_the_rest(server):
    note = server.write("slip.md", SLIP)
    answer = server.ask("check", note=note)
    assert verdicts(answer) == [(7, "refuted")] and "x = " in answer["steps"][0]["message"]
    assert answer["counts"]["proved"] == 1 and "next_page" not in answer
    everything = verdicts(server.ask("check", note=note, show="all"))
    assert everything[0] == (7, "refuted") and (3, "proved") in everything


def test_an_edit_is_seen_at_once(server):
    note = server.write("edited.md", SLIP)
    assert "refuted" in server.ask("check", note=note)["counts"]
    server.write(note, SLIP.replace(r"\le", r"\ge"))
    assert "refuted" not in server.ask("check", note=note)["counts"]


@pytest.mark.parametrize("format", ["md", "tex"])
def test_text_is_checked_as_a_note_is(server, format):
    note = server.write(f"same-{format}/note.{format}", SLIP)
    assert server.ask("check", text=SLIP, format=format) == server.ask("check", note=note)


def test_pages_hold_each_step_once_with_the_alarm_first(server):
    rows = [f"$$ (x + {n})^2 \\ge x^2 $$" for n in range(1, 25)]
    note = server.write("long.md", "\n\nAlso\n\n".join(["Let $x > 0$.", *rows, "$$ (x + 1)^2 = x^2 + 1 $$"]))
    told = []

    async def listen(progress, total, message):
        told.append(progress)

    first = server.result("check", {"note": note, "show": "all"}, progress_callback=listen).structured_content
    second = server.ask("check", note=note, show="all", page=first["next_page"])
    lines = [line for line, _ in verdicts(first) + verdicts(second)]
    assert len(first["steps"]) == 20 and first["steps"][0]["verdict"] == "refuted" and "next_page" not in second
    assert len(set(lines)) == len(lines) == sum(first["counts"].values()) >= 25
    assert told and len(set(told)) == len(told)


def test_explain_gives_a_proof_or_a_counterexample(server):
    (right,) = server.ask("explain", text=SLIP, line=3)["steps"]
    assert right["verdict"] == "proved" and right["proof"] and "counterexample" not in right
    (wrong,) = server.ask("explain", text=SLIP, line=7)["steps"]
    x = Fraction(wrong["counterexample"]["x"])
    assert wrong["read_as"] == "(x + 1)^2 <= x^2 + 1" and (x + 1) ** 2 > x**2 + 1 and wrong["repairs"]
    assert "no step on line 5" in server.refusal("explain", text=SLIP, line=5)


def test_explain_finds_a_step_of_an_included_file_or_of_a_cell(server):
    server.write("book/part.tex", SLIP)
    book = server.write("book/main.tex", "\\documentclass{article}\\begin{document}\n\\input{part}\n\\end{document}")
    cells = [{"cell_type": "markdown", "source": text} for text in (SLIP.replace(r"\le", r"\ge"), SLIP)]
    notebook = server.write("cells.ipynb", json.dumps({"cells": cells}))
    for note, where in ((book, {"file": "book/part.tex"}), (notebook, {"cell": 2})):
        (alarm,) = server.ask("check", note=note, show="alarms")["steps"]
        assert where.items() <= alarm.items()
        assert verdicts(server.ask("explain", note=note, line=alarm["line"], **where)) == [(7, "refuted")]


def test_entries_are_tried_without_a_trace_and_then_saved(server):
    note = server.write("gain/note.md", OPEN)
    tried = server.ask("try_entries", note=note, entries=BACKED + ASTRAY)
    assert verdicts(tried, "changed") == [(5, "proved")] and tried["changed"][0]["was"] != "proved"
    assert [each["line"] for each in tried["refused"]] == [5] and "not in the note" in tried["refused"][0]["message"]
    assert [path.name for path in (server.folder / "gain").iterdir()] == ["note.md"]
    assert server.ask("check", note=note)["counts"] == tried["before"]["counts"]

    saved = server.ask("save_entries", note=note, entries=BACKED + ASTRAY)
    assert saved == {"file": f"{note}.reading.toml", "added": 1, "refused": tried["refused"]}
    checked = server.ask("check", note=note)
    assert checked["counts"] == tried["after"]["counts"]
    assert checked["steps"][0]["entries"] == tried["changed"][0]["entries"]
    assert server.ask("save_entries", note=note, entries=BACKED)["added"] == 0
    assert sorted(path.name for path in (server.folder / "gain").iterdir()) == ["note.md", "note.md.reading.toml"]
    assert (server.folder / note).read_text() == OPEN


def test_saving_keeps_what_a_person_wrote(server):
    note, own = server.write("own.md", OPEN), "version = 1\n# Mine.\n"
    server.write("own.md.reading.toml", own)
    server.ask("save_entries", note=note, entries=BACKED)
    assert (server.folder / "own.md.reading.toml").read_text() == f"{own}\n{BACKED}"


def test_an_entry_cannot_hide_what_it_assumes_or_waives(server):
    (step,) = server.ask("explain", text=OPEN, line=5, entries=UNBACKED)["steps"]
    assert step["verdict"] == "conditional" and " text.md.reading.toml:" in step["entries"][0]
    tried = server.ask("try_entries", text=OPEN, entries=f"[[step]]\nat = '{step['anchor']['at']}'\ncite = 'a book'")
    assert tried["after"]["waived"] == 1 and tried["changed"][0]["waived"]


def test_a_hypothesis_that_contradicts_the_note_proves_nothing(server):
    tried = server.ask("try_entries", text=OPEN, entries="[[assume]]\nfact = 's < 0'")
    assert tried["refused"][0]["line"] == 1 and not {"proved", "conditional"} & set(tried["after"]["counts"])


def test_a_cancelled_check_leaves_no_partial_report(server):
    note = server.write("cancelled.md", "\n\nAlso\n\n".join(f"$$ x^2 + {n} \\ge 2x $$" for n in range(1, 31)))

    async def begin_and_cancel():
        with anyio.CancelScope() as scope:

            async def cancel(progress, total, message):
                scope.cancel()

            await server.client.call_tool("check", {"note": note}, progress_callback=cancel)

    server.portal.call(begin_and_cancel)
    assert server.ask("check", note=note) == {"counts": {"proved": 30}}


def test_prove(server):
    proved = server.ask("prove", claim=r"\log(1 + x) \le x", assume=["x > -1"])
    assert proved["verdict"] == "proved" and proved["proof"] and proved["hypotheses"]
    chain = server.ask("prove", claim="0 <= x^2 <= x", assume=["x > 0"])
    assert chain["links"] == ["proved", "refuted"] and Fraction(chain["counterexample"]["x"]) > 1


def test_constants_and_parameters(server):
    best = server.ask("sharpest", claim="x*(1 - x) <= C", constant="C")
    assert Fraction(best["lower"]) <= Fraction(1, 4) <= Fraction(best["upper"])
    least = server.ask("optimise", formula="4/eta + eta", parameter="eta", assume=["eta > 0"])
    assert least == {"verdict": "proved", "at": "2", "value": "4"}
    assert server.ask("optimise", formula="x*(1 - x)", parameter="x", maximise=True)["at"] == "1/2"
    assert server.ask("optimise", formula="x", parameter="x") == {"verdict": "unknown"}
    size = server.ask("sample_size", claim="2*exp(-m*eps) <= delta", size="m", assume=["eps > 0", "0 < delta < 1"])
    assert size["condition"] == "m >= log(2/delta)/eps"
    assert server.ask("compare", first="x", second="x + 1")["first_wins"] == "always"
    losses = server.ask("slack", chain="x <= 2*x <= 16*x", assume=["x > 0"])["losses"]
    assert [loss["factor"] for loss in losses] == pytest.approx([8, 2])


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("check", {}, "either `note`"),
        ("check", {"note": "a.md", "text": "b"}, "either `note`"),
        ("check", {"note": "absent.md"}, "absent.md: cannot read"),
        ("check", {"note": "."}, "not a note"),
        ("check", {"note": "a\0.md"}, "null character"),
        ("check", {"note": "a" * 5000 + ".md"}, "too long"),
        ("check", {"text": "a", "page": 0}, "page"),
        ("try_entries", {"text": OPEN, "entries": "nothing"}, "no table"),
        ("prove", {"claim": "x <= (1"}, "^"),
        ("prove", {"claim": "x <= x", "timeout": 10**9}, "timeout"),
        ("sharpest", {"claim": "x <= C", "constant": "D"}, "D is not"),
    ],
)
def test_bad_input_is_told_its_cause(server, tool, arguments, cause):
    assert cause in server.refusal(tool, **arguments)


def test_the_server_ends_quietly_with_its_input():
    run = subprocess.run([sys.executable, "-m", "symbounds", "mcp"], input="", capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_without_the_extra_the_command_says_how_to_install_it():
    program = "import sys; sys.modules['mcp'] = None; from symbounds.cli import main; sys.exit(main(['mcp']))"
    run = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (2, "") and "pip install '.[mcp]'" in run.stderr

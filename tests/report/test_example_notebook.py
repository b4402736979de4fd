import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_example_notebook_runs(monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(EXAMPLES)
    names = {}
    for cell in json.loads(Path("first-look.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert [str(step.verdict) for step in names["report"].steps] == ["refuted", "proved"]
    assert "<math" in names["report"]._repr_html_()
    assert names["bound"]._repr_html_().count('class="step proved"') == 2
    assert r"\log" in names["result"]._repr_latex_()
    assert len(names["figure"].axes[0].lines) == 3  # two sides and the counterexample

import runpy
from collections import Counter
from pathlib import Path

import pytest

from symbounds.api.files import locate, reports_in, theorems_in
from symbounds.report.catalogue import catalogue

ROOT = Path(__file__).parents[2]
FILES = sorted(file for file in locate("proofs").glob("*.py") if file.stem != "__init__")
HEADING = """\
# The theorems

What `symbounds check proofs` proves. `symbounds latex proofs` gives the statements and the steps. Where a result is
weaker than its usual form, its section says so. This page is generated:
`python tests/proofs/test_proofs.py` writes it again.

"""


def page():
    return HEADING + catalogue(reports_in(*FILES)[0])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_theorem_is_proved(file):
    reports, errors = reports_in(file)
    assert reports and not errors
    assert [(report.title, report.verdict) for report in reports if report.verdict != "proved"] == []


def test_the_list_of_theorems_is_current():
    assert (ROOT / "docs/theorems.md").read_text("utf-8") == page()


@pytest.mark.parametrize("name", ["binomial_sum", "optimal_radius", "feature_constants"])
def test_nothing_is_cited(name):
    assert all(report.ledger == () for report in reports_in(locate(f"proofs/{name}.py"))[0])


def test_covering_packing_and_codes_cite_only_the_size_of_a_ball():
    ledgers = {report.title: report.ledger for report in reports_in(locate("proofs/hamming.py"))[0]}
    assert {entry.source for ledger in ledgers.values() for entry in ledger} == {"the size of a Hamming ball"}
    assert len(ledgers["Covering and packing of the cube"]) == 2


@pytest.mark.parametrize(
    ("name", "right", "wrong", "at"),
    [
        ("feature_constants", "when_balanced(72", "when_balanced(71", "each exponent is below 2"),
        ("binomial_sum", "given=[m <= n], ", "", "its powers fall"),
        ("hamming", "long_enough = [2 * r <= n, ", "long_enough = [", "by=binomial_sum"),
        ("hamming", "given=[k >= 5]", "given=[k >= 4]", ".lt("),
    ],
)
def test_a_slip_is_refuted_at_its_step(tmp_path, name, right, wrong, at):
    source = locate(f"proofs/{name}.py").read_text().replace(right, wrong)
    (file := tmp_path / "slip.py").write_text(source)
    steps = (step for theorem in theorems_in(file) for step in theorem.steps)
    first = next(step for step in steps if step.verdict == "refuted")
    assert at in source.splitlines()[first.place.line - 1] and first.outcome.witness.values


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/slips/*.py")), ids=lambda file: file.stem)
def test_the_gallery_shows_a_slip_and_its_repair(file):
    assert {report.title: report.verdict for report in reports_in(file)[0]} == {
        "As written": "refuted",
        "Repaired": "proved",
    }


@pytest.mark.parametrize("kind", ["of_steps", "of_source"])
def test_no_false_mutant_passes(kind):
    script = runpy.run_path(str(ROOT / "benchmarks/mutants.py"))
    files = [file for file in FILES if file.stem in ("binomial_sum", "feature_constants", "regression")]
    fates = Counter(fate for fate, _ in script["fates"](script[kind](files), 30))
    assert fates["refuted"] >= 20 and not fates["false but passed"]


if __name__ == "__main__":
    (ROOT / "docs/theorems.md").write_text(page(), "utf-8")

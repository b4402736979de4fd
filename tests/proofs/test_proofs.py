import pytest

from symbounds.api.files import check_derivations, locate, reports_in

FILES = sorted(file for file in locate("proofs").glob("*.py") if file.stem != "__init__")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_theorem_is_proved(file):
    reports, errors = reports_in(file)
    assert reports and not errors
    assert [(report.title, report.verdict) for report in reports if report.verdict != "proved"] == []


@pytest.mark.parametrize("name", ["binomial_sum", "optimal_radius"])
def test_nothing_is_cited(name):
    assert all(report.ledger == () for report in reports_in(locate(f"proofs/{name}.py"))[0])


@pytest.mark.parametrize(
    ("name", "right", "wrong", "at"),
    [
        ("random_features", "le(72 *", "le(71 *", "each exponent is below 2"),
        ("binomial_sum", "given=[m <= n], ", "", "its powers fall"),
        ("hamming", "given=[2 * r <= n, ", "given=[", "by=binomial_sum"),
        ("multiclass_margin", "given=[K >= 3]", "given=[K >= 2]", ".lt("),
    ],
)
def test_a_slip_is_refuted_at_its_step(tmp_path, name, right, wrong, at):
    source = locate(f"proofs/{name}.py").read_text().replace(right, wrong)
    (file := tmp_path / "slip.py").write_text(source)
    first = next(step for step in check_derivations(file).steps if step.verdict == "refuted")
    assert at in source.splitlines()[first.place.line - 1] and first.outcome.witness.values

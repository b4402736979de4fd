"""Whole notes, as an author would write them. A comment at the end of a line gives the verdict on its link."""

import re
from pathlib import Path

import pytest

from symbounds.documents import read_document
from symbounds.notes import check_document

PAGES = sorted(Path(__file__).with_name("pages").iterdir())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_verdict(page):
    lines = enumerate(page.read_text("utf-8").splitlines(), 1)
    expected = [(number, verdict) for number, line in lines for verdict in re.findall(r"expect: ([a-z-]+[a-z])", line)]
    steps = check_document(read_document(page), timeout=30).steps
    assert [(step.place.line, step.verdict) for step in steps] == expected

"""Plant the mistakes that people make in the chains of real notes, and count those that are caught.

    python benchmarks/planted.py FOLDER [--each 20] [--seed 0] [--only LIST] [--misses]

Rows are drawn at random, whatever their verdict. The notes are copied first. A mistake is caught if the links that hold
its row have more alarms than before. Some of the planted changes leave a link true, so no share can reach 100%.
"""

from __future__ import annotations

import argparse
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from symbounds.documents import read_document
from symbounds.documents.sources import read_text
from symbounds.errors import InputError
from symbounds.notes import check_document
from symbounds.notes.reading import read
from symbounds.notes.reading.model import Link, Role
from symbounds.notes.repairs.originals import Original
from symbounds.syntax.latex.tree import Items, latex_name

KINDS = ("sign", "number", "power", "index", "symbol", "term", "function", "direction")
SUFFIXES = (".tex", ".md", ".qmd", ".Rmd")
_TURNED = {r"\le": r"\ge", r"\ge": r"\le", "<": ">", ">": "<"}


@dataclass(frozen=True)
class Mistake:
    kind: str
    note: Path
    line: int
    span: tuple[int, int]
    new: str


def slips(items: Items, names: list[str], script: str = "") -> Iterator[tuple[str, Items, str]]:
    """The kind of each slip, the items that it replaces, and their new text."""
    signs = [at for at, item in enumerate(items) if item.is_sign("+", "-")] + [len(items)]
    for at, item in enumerate(items):
        if item.is_sign("+", "-") and script != "_":
            yield "sign", (item,), "+" if item.text == "-" else "-"
            yield from [("term", items[at : signs[signs.index(at) + 1]], "")] * bool(at)
        elif item.op == "number" and item.text.isdigit() and not script:
            yield "number", (item,), f"{{{2 * int(item.text) or 1}}}"
        elif item.op == "^" and [part.text for part in item.args] == ["2"]:
            yield "power", (item,), ""
        elif item.op == "name" and script == "_" and item.text in "ijknt" and len(items) == 1:
            yield "index", (item,), f"{{{item.text}+1}}"
        elif item.op == "name" and not script and item.text.isalpha():
            yield from (("symbol", (item,), f" {latex_name(name)} ") for name in names if name != item.text)
        elif item.op == "word" and item.text in ("log", "ln", "exp"):
            yield "function", (item,), ""
        yield from slips(item.args, names, item.op if item.op in ("^", "_") else script)


def mistakes_in(link: Link, note: Path, original: Original) -> Iterator[Mistake]:
    row, math = link.right.items, link.right.math
    names = sorted({part.text for item in row for part in item.walk() if part.op == "name" and part.text.isalpha()})
    turned = [("direction", (link.sign,), f" {_TURNED[link.sign.text]} ")] if link.sign.text in _TURNED else []
    for kind, run, new in (*turned, *slips(row, names)):
        if span := original.span(run, math):
            yield Mistake(kind, note, math.place_of(run[0].start).line, span, new)


def rows_of(note: Path) -> Iterator[list[Mistake]]:
    """For each row of a chain, the mistakes that it can take."""
    try:
        steps = read(read_document(note)).steps
    except InputError:
        return
    links = [step.link for step in steps if step.role is Role.STEP and step.link.length > 1]
    links = [link for link in links if link.right.math.display and Path(link.place.file) == note]
    original = Original(links[0].place) if links else None
    yield from (list(mistakes_in(link, note, original)) for link in links if original)


def alarms(note: Path, line: int) -> int:
    return sum(step.verdict.is_alarm for step in check_document(read_document(note), line, timeout=20).steps)


def is_caught(mistake: Mistake) -> bool:
    note, (start, end) = mistake.note, mistake.span
    kept, text = note.read_bytes(), read_text(note)
    note.write_text(text[:start] + mistake.new + "\n" * text[start:end].count("\n") + text[end:], "utf-8")
    after = alarms(note, mistake.line)
    note.write_bytes(kept)
    return bool(after) and after > alarms(note, mistake.line)


def main(options: argparse.Namespace) -> None:
    random, caught, planted = Random(options.seed), Counter[str](), Counter[str]()
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(options.folder, Path(scratch, "notes"), copy_function=shutil.copyfile))
        names = options.only.read_text("utf-8").splitlines() if options.only else None
        notes = [folder / name for name in names] if names else sorted(folder.rglob("*"))
        rows = [row for note in notes if note.suffix in SUFFIXES for row in rows_of(note)]
        for kind in KINDS:
            fitting = [own for row in rows if (own := [each for each in row if each.kind == kind])]
            for mistake in map(random.choice, random.sample(fitting, min(options.each, len(fitting)))):
                planted[kind] += 1
                caught[kind] += (is_found := is_caught(mistake))
                if options.misses and not is_found:
                    print(f"missed {kind} {mistake.note.relative_to(folder)}:{mistake.line}")
            print(f"{kind:10} {caught[kind]}/{planted[kind]}", flush=True)
    print(f"caught {caught.total()}/{planted.total()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=20, help="how many mistakes of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", type=Path, help="a file that lists the notes to use, relative to FOLDER")
    parser.add_argument("--misses", action="store_true")
    main(parser.parse_args())

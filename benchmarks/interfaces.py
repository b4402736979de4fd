"""Time every interface, cold and warm, on generated inputs of the usual size and of ten times that.

    python benchmarks/interfaces.py [claims] [derivations] [notes] [books] [editor] [agent] [memory]

Cold is a new process; warm is this one, with its workers running and an input that it has not seen. CPU time and
memory include the workers. It needs Linux, and the extra `dev` for pytest and the servers.
"""

from __future__ import annotations

import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import symbounds
from symbounds.documents import read_document
from symbounds.report.page import page

T = TypeVar("T")

_FRESH = count(2)  # constants that no cache has seen
_EDITS = 5
_PROSE = "The argument of this part follows the one before it, and only the constants are new. " * 9
_CHAINS = (
    r"(x + K y)^2 &= x^2 + 2 \cdot K x y + K^2 y^2 \\ &\le 2 x^2 + 2 \cdot K^2 y^2",
    r"\log(1 + K x) &\le K x \\ &\le e^{K x}",
    r"\sqrt{x + K y} &\le \sqrt{x} + \sqrt{K y} \\ &\le \sqrt{2 (x + K y)}",
    r"\frac{x}{K + x} &= 1 - \frac{K}{K + x} \\ &\le \frac{x}{K}",
    r"\sum_{i=1}^n (a_i + K) &= \sum_{i=1}^n a_i + K n \\ &\le \sum_{i=1}^n |a_i| + K n",
)


def claim(variables: int) -> str:
    names, weight = [f"x{index}" for index in range(variables)], next(_FRESH)
    return f"2*{weight}*({' + '.join(names)}) <= {' + '.join(f'{name}^2' for name in names)} + {variables}*{weight}^2"


def derivation(folder: Path, steps: int) -> Path:
    first = next(_FRESH) * 1000
    links = "".join(f"chain.le('exp({first + step}*x) + {step}*x^2')\n" for step in range(steps))
    path = folder / f"derivation_{first}.py"
    path.write_text(f"import symbounds\nchain = symbounds.Theorem('Long', given=['x > 0']).calc('1 + x')\n{links}")
    return path


def note(folder: Path, links: int, prose: str = "") -> Path:
    """A section for every five displays, each of two links. With prose, two displays fill a page."""
    parts = []
    for index in range(links // 2):
        if index % len(_CHAINS) == 0:
            parts.append(rf"\section{{Part {index}}} Let $x > 0$ and $y > 0$, and let $n$ be a positive integer.")
        chain = _CHAINS[index % len(_CHAINS)].replace("K", f"{{{next(_FRESH)}}}")
        parts.append(f"{prose}Then\n\\begin{{align*}}\n{chain}\n\\end{{align*}}")
    path = folder / f"note_{next(_FRESH)}.tex"
    path.write_text("\\documentclass{book}\n\\begin{document}\n" + "\n\n".join(parts) + "\n\\end{document}\n")
    return path


def family(pid: int) -> list[int]:
    children = [
        int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
    ]
    return [pid, *children]


def usage(pid: int) -> tuple[float, float]:
    """The CPU seconds and the resident megabytes of a process and its workers."""
    rows = [Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in family(pid)]
    seconds = sum(int(ticks) for row in rows for ticks in row[11:15]) / os.sysconf("SC_CLK_TCK")
    return seconds, sum(int(row[21]) for row in rows) * os.sysconf("SC_PAGE_SIZE") / 1e6


def show(label: str, wall: float, cpu: float, megabytes: float) -> None:
    print(f"{label:58}{wall:8.2f}{cpu:8.2f}{megabytes:7.0f}", flush=True)


@contextmanager
def measured(pid: int) -> Iterator[list[float]]:
    """A list that gets the wall time, the CPU time and the memory when the block ends."""
    figures, start, (before, _) = list[float](), time.perf_counter(), usage(pid)
    yield figures
    wall, (after, megabytes) = time.perf_counter() - start, usage(pid)
    figures += [wall, after - before, megabytes]


def warm(label: str, call: Callable[[], T]) -> T:
    with measured(os.getpid()) as figures:
        result = call()
    show(f"{label}, warm", *figures)
    return result


def cold(label: str, *arguments: object) -> None:
    start, before, peak = time.perf_counter(), sum(os.times()[2:4]), 0.0
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(OSError):  # A worker may end while it is being looked at.
            peak = max(peak, usage(process.pid)[1])
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{label} ended with status {process.returncode}")
    show(f"{label}, cold", time.perf_counter() - start, sum(os.times()[2:4]) - before, peak)


def claims(folder: Path) -> None:
    cold("import sympy, for comparison", "-c", "import sympy")
    cold("x <= exp(x): command", "-m", "symbounds", "prove", "x <= exp(x)")
    for size in (3, 30):
        label = f"{size} variables"
        cold(f"{label}: command", "-m", "symbounds", "prove", claim(size))
        cold(f"{label}: function", "-c", f"import symbounds; symbounds.prove({claim(size)!r})")
        result = warm(f"{label}: function", partial(symbounds.prove, claim(size)))
        warm(f"{label}: notebook display", result._repr_latex_)


def every_interface(label: str, make: Callable[[], Path]) -> None:
    cold(f"{label}: command", "-m", "symbounds", "check", make())
    path = make()
    cold(f"{label}: pytest", "-m", "pytest", "-p", "no:cacheprovider", "--symbounds", path)
    cold(f"{label}: command with --html", "-m", "symbounds", "check", path, "--html", path.with_suffix(".html"))
    report = warm(f"{label}: function", partial(symbounds.check_files, make()))
    warm(f"{label}: HTML alone", partial(page, report))
    warm(f"{label}: notebook display", report._repr_html_)
    print(f"    {report.coverage}")


def derivations(folder: Path) -> None:
    for steps in (20, 200):
        every_interface(f"derivation of {steps} steps", partial(derivation, folder, steps))


def notes(folder: Path) -> None:
    for links in (100, 1000):
        every_interface(f"note of {links} links", partial(note, folder, links))


def books(folder: Path) -> None:
    for pages in (30, 300):
        path = note(folder, 4 * pages, _PROSE * 2)
        warm(f"book of {pages} pages: reading alone", partial(read_document, path))
        cold(f"book of {pages} pages: command", "-m", "symbounds", "check", path)


def editor(folder: Path) -> None:
    for pages in (4, 30, 300):
        asyncio.run(typing_in(f"editor, {pages} pages", note(folder, 4 * pages, _PROSE * 2)))


async def typing_in(label: str, path: Path) -> None:
    """Turn one `\\le` after another round, with a new constant, and wait for its underline. Give the medians."""
    from lsprotocol import types
    from pygls.lsp.client import LanguageClient

    client, published = LanguageClient("benchmark", "1"), asyncio.Queue[types.PublishDiagnosticsParams]()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    others, uri, text = family(os.getpid()), path.as_uri(), path.read_text()
    await client.start_io(sys.executable, "-m", "symbounds", "lsp")
    (server,) = set(family(os.getpid())) - set(others)
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    with measured(server) as opening:
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "latex", 0, text)))
        await published.get()
    show(f"{label}: open, until all is checked", *opening)
    formulas, underlines, totals = list(re.finditer(r"\\log\(1 \+ \{\d+\} x\) &\\le", text)), [], []
    for version in range(1, _EDITS + 1):
        formula = formulas[version * len(formulas) // (_EDITS + 1)]
        edited = rf"{text[: formula.start()]}\log(1 + x/{next(_FRESH)}) &\ge{text[formula.end() :]}"
        for number, content in enumerate((edited, text), 2 * version):
            change = types.TextDocumentContentChangeWholeDocument(content)
            document = types.VersionedTextDocumentIdentifier(number, uri)
            with measured(server) as total:
                with measured(server) as underline:
                    client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
                    shown = await published.get()
                await until_idle(server)
            if (shown.version, len(shown.diagnostics)) != (number, content is edited):
                raise SystemExit(f"{label}: unexpected diagnostics {shown}")
            if content is edited:
                underlines.append(underline)
                totals.append(total)
    show(f"{label}: edit, until its underline", *map(median, zip(*underlines, strict=True)))
    show(f"{label}: edit, until a second of rest", *map(median, zip(*totals, strict=True)))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


async def until_idle(pid: int) -> None:
    before = -1.0
    while (now := usage(pid)[0]) - before > 0.015:
        before = now
        await asyncio.sleep(1)


def agent(folder: Path) -> None:
    for links in (100, 1000):
        asyncio.run(calling_on(f"MCP, note of {links} links", note(folder, links)))


async def calling_on(label: str, path: Path) -> None:
    from mcp import Client, StdioServerParameters

    words, others = ["-m", "symbounds", "mcp"], family(os.getpid())
    command = StdioServerParameters(command=sys.executable, args=words, cwd=path.parent, env=dict(os.environ))
    async with Client(command) as client:
        (server,) = set(family(os.getpid())) - set(others)
        for when in ("first check", "check after an edit"):
            with measured(server) as figures:
                if (await client.call_tool("check", {"note": path.name})).is_error:
                    raise SystemExit(f"{label}: the {when} failed")
            show(f"{label}: {when}", *figures)
            path.write_text(path.read_text().replace(r"\le 2 x^2", r"\le 3 x^2", 1))


def memory(folder: Path) -> None:
    for done in range(2000, 10_001, 2000):
        warm(
            f"{done} different calls: the last 2000", lambda: sum(bool(symbounds.prove(claim(1))) for _ in range(2000))
        )


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (claims, derivations, notes, books, editor, agent, memory)}
    if unknown := sorted(set(names) - parts.keys()):
        raise SystemExit(f"{unknown[0]} is not one of {', '.join(parts)}")
    symbounds.prove("x <= x + 1")
    print(f"{'':58}{'wall s':>8}{'CPU s':>8}{'MB':>7}")
    with TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    os.environ["SYMBOUNDS_CACHE"] = "off"
    main(sys.argv[1:])

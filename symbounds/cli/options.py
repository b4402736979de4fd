"""The arguments and options of each command."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence

from symbounds.cli.usage import Parser

_EXAMPLES = r"""examples:
  symbounds prove '\log(1 + x) \le x' --assume 'x > -1'
  symbounds check notes.tex --html report.html
  symbounds check notes.tex:41
  symbounds read notes.tex --with 'llm'
  symbounds sharpest 'a*b <= C*(a^2 + b^2)' C
  symbounds minimise 'D/eta + eta*T' eta --assume 'D > 0 and T > 0 and eta > 0'"""
_SPELLINGS = {"minimise": ["minimize"], "maximise": ["maximize"]}


def read_options(words: Sequence[str]) -> argparse.Namespace:
    parser = Parser(prog="symbounds", description="A spell-checker for inequalities.", epilog=_EXAMPLES)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    prove = commands.add_parser("prove", help="prove or refute one claim or chain")
    _add_claim(prove)
    _add_effort(prove, timeout=10)

    _add_check(commands.add_parser)
    _add_readings(commands.add_parser)

    latex = commands.add_parser("latex", help="write checked derivations, or the proof of one step, as LaTeX")
    latex.add_argument("paths", nargs="+", metavar="PATH", help="a Python file of derivations, a folder, or NOTE:LINE")
    latex.add_argument("-o", "--output", metavar="FILE", help="a .tex file, instead of standard output")

    plot = commands.add_parser("plot", help="draw the sides of a claim against one variable")
    _add_claim(plot)
    plot.add_argument("--against", metavar="NAME", help="the variable on the horizontal axis")
    plot.add_argument("-o", "--output", metavar="FILE", required=True, help="a .png, .svg or .pdf file")
    _add_diagnoses(commands.add_parser)
    _add_servers(commands.add_parser)
    return parser.read(words, commands.choices)


class _Version(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked, which keeps the start quick."""

    def __call__(self, parser: argparse.ArgumentParser, *unused: object, **also_unused: object) -> None:
        from importlib.metadata import version

        print(f"symbounds {version('symbounds')}")
        parser.exit()


def _add_check(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    check = add_parser("check", help="check notes, derivations, and folders or archives of them")
    check.set_defaults(command="workspace")
    paths = "a file, a folder, a .zip or .tar.gz, - for standard input, or FILE:LINE for one line in full"
    check.add_argument("paths", nargs="+", metavar="PATH", help=paths)
    check.add_argument("--strict", action="store_true", help="fail unless all is read, and proved or given")
    formats = ("text", "json", "github", "line")
    check.add_argument("--format", choices=formats, default="text", help="for people, programs, CI or editors")
    check.add_argument("--html", metavar="FILE", help="also write the report as one web page")
    check.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    check.add_argument("--stdin-name", metavar="FILE", help="the note that standard input stands for")
    _add_effort(check, timeout=5)


def _add_servers(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    add_parser("mcp", help="serve this folder's notes to a language model, on standard input and output")
    lsp = add_parser("lsp", help="check as you type: serve an editor, on standard input and output")
    lsp.add_argument("--hints", action="store_true", help="also mark the steps that are neither settled nor wrong")
    lsp.add_argument("--timeout", type=float, default=5, help="seconds for each step (default: 5)")
    lsp.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Some editors add it.


def _add_readings(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    read = add_parser("read", help="write the open questions of a note, or have a model answer them")
    read.add_argument("note", metavar="NOTE", help="its reading is kept in NOTE.reading.toml")
    way = read.add_mutually_exclusive_group()
    way.add_argument("--with", dest="model", metavar="COMMAND", help="a model that reads a prompt on standard input")
    way.add_argument("--prompt", action="store_true", help="print that prompt, for a chat window")
    way.add_argument("--answer", metavar="FILE", help="take the tables of an answer; - is standard input")
    read.add_argument("--part", type=int, metavar="N", help="ask about this part only of a long note")
    read.add_argument("--rounds", type=int, default=3, metavar="N", help="at most, for each part (default: 3)")
    read.add_argument("--wait", type=float, default=600, help="seconds for each answer (default: 600)")
    read.add_argument("--timeout", type=float, default=5, help="seconds for each step (default: 5)")

    guide = add_parser("guide", help="say how to write a reading, for a person or a model")
    guide.add_argument("--skill", action="store_true", help="as a SKILL.md for a coding agent")


def _add_diagnoses(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    """These commands share the module `diagnose`."""
    constant = {"claim": "an inequality", "constant": "a variable or a number in it"}
    parameter = {"formula": "in plain syntax or LaTeX", "parameter": "the variable to choose"}
    for name, purpose, arguments in (
        ("sharpest", "enclose the best constant", constant),
        ("minimise", "choose a parameter to make a formula least", parameter),
        ("maximise", "choose a parameter to make a formula greatest", parameter),
        ("sample-size", "solve an inequality for a sample size", {"claim": "an inequality", "size": "its variable"}),
        ("compare", "say where each of two bounds is smaller", {"first": "a formula", "second": "another"}),
        ("slack", "say which link of a chain loses the most", {"chain": "such as a <= b <= c"}),
    ):
        command = add_parser(name, help=purpose, aliases=_SPELLINGS.get(name, []))
        command.set_defaults(command="diagnose", function=name.replace("-", "_"))
        for argument, meaning in arguments.items():
            command.add_argument("arguments", action="append", metavar=argument.upper(), help=meaning)
        _add_assumptions(command)
        command.add_argument("--timeout", type=float, default=30, help="in seconds (default: %(default)s)")


def _add_claim(command: argparse.ArgumentParser) -> None:
    command.add_argument("claim", metavar="CLAIM", help="in plain syntax or LaTeX")
    _add_assumptions(command)


def _add_assumptions(command: argparse.ArgumentParser) -> None:
    command.add_argument("--assume", action="append", default=[], metavar="FACT", help="a hypothesis; may be repeated")


def _add_effort(command: argparse.ArgumentParser, timeout: float) -> None:
    command.add_argument("--proof", action="store_true", help="show each proof in words")
    command.add_argument("--digits", type=int, default=50, metavar="N", help="of the numerical check (default: 50)")
    command.add_argument("--timeout", type=float, default=timeout, help="seconds for each step (default: %(default)s)")

"""A parser whose complaints say what to write instead.

>>> guess("chek", ["prove", "check"]), guess("fly", ["prove", "check"])
('; did you mean check?', '')
"""

from __future__ import annotations

import argparse
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NoReturn

WRONG_CALL = 2

_IN_FORMULAS = frozenset("<>=\\≤≥*/(+^")


def guess(word: str, known: Iterable[str]) -> str:
    """The end of a message about a mistyped word."""
    return "".join(f"; did you mean {near}?" for near in get_close_matches(word, sorted(known), n=1, cutoff=0.7))


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **settings)

    def error(self, message: str) -> NoReturn:
        from symbounds.report.terminal import printable

        self.exit(WRONG_CALL, f"error: {printable(message)}\n{self.format_usage()}")

    def read(self, words: Sequence[str], commands: Mapping[str, Parser]) -> argparse.Namespace:
        """Exits on a wrong call, with the usage of the command that was meant."""
        if not words:
            self.exit(WRONG_CALL, self.format_help())
        if words[0] not in commands and not _is_option(words[0]):
            self.error(_not_a_command(words[0], commands))
        options, left_over = self.parse_known_args([_protected(word) for word in words])
        if left_over:
            commands.get(words[0], self).refuse(left_over[0].strip(), commands)
        return options

    def refuse(self, word: str, commands: Mapping[str, Parser]) -> NoReturn:
        if not _is_option(word):
            if "--assume" in self.options:
                self.error(f"'{word}' is left over; put each formula in single quotes, and --assume before each fact")
            self.error(f"'{word}' is left over; write the paths together, before or after the options")
        option = word.partition("=")[0]
        if option == "--assume" and self is commands["check"]:
            self.error("a note's hypotheses go in the note, as `% symbounds: assume x > 0`, or in symbounds.toml")
        if owners := [name for name, command in commands.items() if option in command.options]:
            self.error(f"{option} is not an option of {self.prog}, but of {', '.join(owners)}")
        self.error(f"{option} is not an option of {self.prog}{guess(option, self.options)}")

    @property
    def options(self) -> Iterable[str]:
        return self._option_string_actions.keys()


def _is_option(word: str) -> bool:
    return word.startswith("--") or (word.startswith("-") and not _IN_FORMULAS & set(word))


def _protected(word: str) -> str:
    """A leading space keeps a claim such as `-x<=1` from being taken for an option."""
    return f" {word}" if word.startswith("-") and not _is_option(word) else word


def _not_a_command(word: str, commands: Iterable[str]) -> str:
    if os.path.exists(word):
        return f"the command is missing; write symbounds check {shlex.quote(word)}"
    if set(word) & set("<>=\\≤≥"):
        return f"the command is missing; write symbounds prove {shlex.quote(word)}"
    return f"'{word}' is not a command" + (guess(word, commands) or "; symbounds --help lists them")

"""A model, as a command that reads a prompt and prints an answer. No shell is involved."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

from symbounds.errors import InputError

LONGEST_ANSWER = 2_000_000
"""In bytes."""
_POLL_SECONDS = 0.1


class Command:
    """`timeout` is in seconds, for each answer."""

    def __init__(self, line: str, timeout: float) -> None:
        try:
            self.words, self.timeout = shlex.split(line), timeout
        except ValueError as error:
            raise InputError(f"the command cannot be split into words: {error}") from error
        if not self.words:
            raise InputError("the command is empty")

    def __call__(self, prompt: str) -> str:
        """Raises InputError unless it ends well and in time. Whatever it has started ends with it."""
        with TemporaryFile() as question, TemporaryFile() as answer, TemporaryFile() as complaints:
            question.write(prompt.encode("utf-8", errors="replace"))
            question.seek(0)
            try:
                process = subprocess.Popen(
                    self.words, stdin=question, stdout=answer, stderr=complaints, start_new_session=True
                )
            except OSError as error:
                raise InputError(f"cannot run {self.words[0]}: {error.strerror}") from error
            try:
                status = self._wait(process, (answer, complaints))
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            if status:
                last = (_text(complaints).strip() or _text(answer).strip()).splitlines()[-3:]
                raise InputError("\n".join([f"{self.words[0]} failed with status {status}", *(x[:200] for x in last)]))
            return _text(answer)

    def _wait(self, process: subprocess.Popen[bytes], outputs: tuple[IO[bytes], ...]) -> int:
        deadline = monotonic() + self.timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if any(os.fstat(output.fileno()).st_size > LONGEST_ANSWER for output in outputs):
                raise InputError(f"{self.words[0]} printed more than {LONGEST_ANSWER // 10**6} MB, and was stopped")
            if process.returncode is not None:
                return process.returncode
            if monotonic() > deadline:
                raise InputError(f"{self.words[0]} gave no answer in {self.timeout:g} seconds; --wait allows more")


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(LONGEST_ANSWER).decode("utf-8", errors="replace")

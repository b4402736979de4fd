"""Where in the user's program a step was written."""

from __future__ import annotations

import inspect
import re
from itertools import islice
from pathlib import Path
from types import FrameType

from symbounds.check.records import Topic
from symbounds.syntax.tokens import Place


def calling_frame() -> FrameType:
    """The nearest frame outside `symbounds.api`."""
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    if frame is None:
        raise RuntimeError("this Python does not show its frames")
    return frame


def running_file(frame: FrameType) -> str:
    """The file whose top level led to this frame."""
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_code.co_filename


def span_of(frame: FrameType) -> tuple[Place, Place]:
    """Where the call that `frame` is making starts and ends."""
    line, last, column, stop = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    file = frame.f_code.co_filename
    return Place(file, line or 1, (column or 0) + 1), Place(file, last or 1, stop or 1)


def topic_of(frame: FrameType) -> Topic:
    """From the calling module's docstring, or else its name."""
    heading, _, preface = str(frame.f_globals.get("__doc__") or "").strip().partition("\n")
    name = Path(frame.f_code.co_filename).stem.replace("_", " ").capitalize()
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", preface))
    return Topic(heading.rstrip(".") or name, "\n\n".join(filter(None, paragraphs)))

"""Files as people keep them, read into one sequence of blocks."""

from symbounds.documents.reading import read_document

__all__ = ["read_document"]

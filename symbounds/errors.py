"""The errors that bad input raises. Each says where, what is wrong and what to write instead."""


class InputError(ValueError):
    """Input that cannot be understood. `text` and `position` locate the cause, when it has a place."""

    def __init__(self, message: str, text: str = "", position: int = 0) -> None:
        super().__init__(message, text, position)
        self.message, self.text, self.position = message, text, position

    def __str__(self) -> str:
        if not self.text:
            return self.message
        start = max(self.text.rfind("\n", 0, self.position) + 1, self.position - 60)
        excerpt = self.text[start : self.position + 40].partition("\n")[0]
        shown = "".join(c if c.isprintable() else " " for c in excerpt)
        return f"{self.message}\n  {shown}\n  {' ' * (self.position - start)}^"


class SortError(InputError):
    """Parts that do not fit together, such as a vector added to a number."""


class LimitError(InputError):
    """Input past a stated limit of size or nesting."""

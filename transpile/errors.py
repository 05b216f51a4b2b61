"""The one error that every stage of the toolchain raises for bad input."""

_WIDEST = 200  # characters shown of a line; generated ones can be endless


class SourceError(Exception):
    """A fault in the user's source, shown as its place, its cause and the line itself."""

    def __init__(
        self, cause: str, file: str = "", line: int = 0, text: str = "", column: int = 0
    ) -> None:
        """`line` and `column` count from 1; 0 means unknown."""
        super().__init__(cause, file, line, text, column)
        self.cause, self.file, self.line, self.text, self.column = cause, file, line, text, column

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        rows = [f"{place}: {self.cause}" if place else self.cause]
        if self.text:
            start = self.column - _WIDEST // 2 if self.column > _WIDEST else 0
            rows.append("    " + self.text[start : start + _WIDEST].rstrip().replace("\t", " "))
            if self.column:
                rows.append("    " + "^".rjust(self.column - start))
        return "\n".join(rows)

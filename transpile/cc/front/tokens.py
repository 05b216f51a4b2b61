"""C files to lines of preprocessing tokens, and errors that quote a file's line.

A file is read whole, continued lines are joined, and one regular expression cuts it into tokens.
Comments count as spaces. Each token remembers where it was written, so that an error found at any
later stage can show the line with a caret.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from transpile.errors import SourceError

MAX_CHARACTERS = 4 << 20
MAX_TOKENS = 1_000_000
TOO_MANY_TOKENS = f"the file expands to more than {MAX_TOKENS:,} tokens"

_TOKEN = re.compile(
    r"""(?P<comment> /\*.*?(?:\*/|\Z) | //[^\n]* )
      | (?:u8|[LuU])? (?: "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+' )
      | \.?\d (?:[eEpP][-+]|[\w.])*
      | [\w$]+
      | \.\.\. | <<= | >>= | %:%: | -> | \+\+ | -- | << | >> | && | \|\| | \#\#
      | [-+*/%<>&|^!=]= | <: | :> | <% | %> | %:
      | \S | \n""",
    re.VERBOSE | re.DOTALL,
)
_DIGRAPHS = {"<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#", "%:%:": "##"}
_CONTINUED_LINE = re.compile(r"^(?:.*\\[ \t]*\n)+.*", re.MULTILINE)
_CONTINUATION = re.compile(r"\\[ \t]*\n")


class Token(NamedTuple):
    text: str
    file: str
    line: int
    column: int
    spaced: bool  # whether space comes before it
    expanded: bool = False  # it came out of a macro
    painted: bool = False  # it names a macro inside that macro's own expansion, so it stays

    @property
    def is_name(self) -> bool:
        return self.text.replace("$", "_").isidentifier()

    def error(self, cause: str) -> SourceError:
        return error_at(cause, self.file, self.line, self.column)


@lru_cache(128)  # a header is read for every file that includes it
def tokenise(text: str, file: str) -> list[list[Token]]:
    """The lines that are not blank. A comment that spans lines joins them."""
    if len(text) > MAX_TOKENS and _TOKEN.subn("", text, MAX_TOKENS + 1)[1] > MAX_TOKENS:
        raise SourceError(TOO_MANY_TOKENS, file)
    text = _CONTINUED_LINE.sub(_joined, text) if "\\" in text else text
    lines: list[list[Token]] = [[]]
    number, line_start, previous_end = 1, 0, -1
    for match in _TOKEN.finditer(text):
        word, start = match[0], match.start()
        if word == "\n":
            lines.append([])
            number, line_start = number + 1, start + 1
        elif not match.lastgroup:
            column, spaced = start - line_start + 1, start != previous_end
            lines[-1].append(Token(_DIGRAPHS.get(word, word), file, number, column, spaced))
            previous_end = match.end()
        elif word[1] == "*" and not word.endswith("*/", 2):
            raise error_at("the comment never ends", file, number, start - line_start + 1)
        elif "\n" in word:
            number, line_start = number + word.count("\n"), start + word.rindex("\n") + 1
    return [line for line in lines if line]


def _joined(match: re.Match[str]) -> str:
    """A continued line in one piece, with blank lines after it to keep the count."""
    return _CONTINUATION.sub("", match[0]) + "\n" * match[0].count("\n")


def is_one_token(text: str) -> bool:
    match = _TOKEN.match(text)
    return bool(match and match[0] == text and not match.lastgroup)


def spelling(tokens: list[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).lstrip()


def read(file: str) -> str:
    try:
        with Path(file).open(encoding="utf-8-sig", errors="surrogateescape") as stream:
            text = stream.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise SourceError(f"cannot read it: {error.strerror}", file) from None
    if len(text) > MAX_CHARACTERS:
        raise SourceError(f"the file is larger than {MAX_CHARACTERS >> 20} MB", file)
    if "\0" in text:
        raise SourceError("this is UTF-16 or binary; save it as UTF-8", file)
    return text


def error_at(cause: str, file: str, line: int, column: int = 0) -> SourceError:
    lines = read(file).split("\n") if Path(file).is_file() else []
    text = "".join(lines[line - 1 : line]).encode(errors="replace").decode()
    indent = len(text) - len(text.lstrip())
    return SourceError(cause, file, line, text, column if 0 < column <= len(text) else indent + 1)

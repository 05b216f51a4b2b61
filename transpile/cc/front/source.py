"""C text to a syntax tree, by pcpp and pycparser, with their complaints turned into ours."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pcpp
from pycparser import c_ast, c_parser

from transpile.errors import SourceError

Node = Any  # pycparser's nodes carry no types

MAX_CHARACTERS = 4 << 20
MAX_TOKENS = 1_000_000
MAX_INCLUDE_DEPTH = 40
_BUILT_IN_HEADERS = Path(__file__).parent.parent / "include"
_PREDEFINED = {
    "__STDC__": 1,
    "__STDC_VERSION__": "199901L",
    "__6809__": 1,
    "__attribute__(list)": "",  # gcc's hints
    "__inline": "inline",
    "__inline__": "inline",
    "__restrict": "restrict",
}
_TOO_MANY_TOKENS = f"the file expands to more than {MAX_TOKENS:,} tokens"
_TOKEN = re.compile(r"(?s:/\*.*?(?:\*/|\Z))|//.*|\w+|[ \t]+|\S|\n")
_CONTINUED_LINE = re.compile(r"^(?:.*\\\n)+.*", re.MULTILINE)
_ONE_OPERATOR = re.compile(r"([-+<>&|/])\1|[-+*/%<>&|^!=]=|->|/\*")
_IN_OUR_WORDS = {
    "^before: (.*)": r"syntax error before '\1'",
    "At end of input": "the file ends too early",
    "Invalid function definition": "a ; or a function's body is missing",
    "Comments are not supported.*": "the comment never ends",
    "Illegal character '\"'": "the string never ends",
}
_HEADER_OF = {
    r"u?int(8|16|32|ptr)_t": "stdint.h",
    "bool|true|false": "stdbool.h",
    "size_t|ptrdiff_t|NULL": "stddef.h",
}


class Sources:
    """The files read so far. pycparser knows each by its number, so a name is never C text."""

    def __init__(self, include: Sequence[Path], defines: Mapping[str, object]) -> None:
        self.include, self.defines = [*include, _BUILT_IN_HEADERS], defines
        self.names: list[str] = []

    def number(self, name: str) -> int:
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)

    def error(self, cause: str, coord: Node) -> SourceError:
        """The error for a place in a syntax tree."""
        return _error(cause, self.names[int(coord.file)], coord.line, coord.column or 0)

    def parse(self, path: Path) -> list[Node]:
        """The declarations and function definitions of one file."""
        preprocessor = _Preprocessor(self, path)
        try:
            text = preprocessor.run()
        except OSError as error:
            raise SourceError(f"cannot read it: {error.strerror}", str(path)) from None
        except (RecursionError, IndexError, AttributeError, AssertionError, TypeError, ValueError):
            # pcpp trips over some malformed directives instead of reporting them.
            raise preprocessor.fault("malformed preprocessor directive or macro") from None
        parser = c_parser.CParser()
        try:
            tree: c_ast.FileAST = parser.parse(text)
        except c_parser.ParseError as error:
            raise self._syntax_error(str(error), parser, text) from None
        except RecursionError:
            raise self._syntax_error(": nested too deeply", parser, text) from None
        except (AssertionError, AttributeError, ValueError):  # as does pycparser
            raise self._syntax_error(": syntax error", parser, text) from None
        return list(tree.ext)

    def _syntax_error(self, message: str, parser: Node, text: str) -> SourceError:
        place, _, cause = message.partition(": ")
        for theirs, ours in _IN_OUR_WORDS.items():
            cause = re.sub(theirs, ours, cause)
        cause = cause[:1].lower() + cause[1:]
        if found := re.fullmatch(r"(\d+):(\d+):(\d+)", place):
            file, line, column = map(int, found.groups())
            error = _error(cause, self.names[file], line, column)
        else:
            name = self.names[int(parser.clex.filename or 0)]
            error = _error(cause, name, min(parser.clex._lineno, len(_lines(name))))
        # To the grammar, a type that was never declared is a misplaced name.
        for word in re.findall(r"\w+", error.text):
            if _header_of(word) and word not in parser._scope_stack[0] and word in text:
                return _error(undeclared(word), error.file, error.line, error.text.find(word) + 1)
        return error


def _header_of(name: str) -> str | None:
    return next((file for names, file in _HEADER_OF.items() if re.fullmatch(names, name)), None)


def undeclared(name: str) -> str:
    """The cause to give for an unknown name."""
    if name in ("asm", "__asm__"):
        return "inline assembly is not supported; call a routine in an .asm file"
    header = _header_of(name)
    return f"'{name}' is not declared" + (f"; #include <{header}>" if header else "")


def _read(name: str | Path) -> str:
    with Path(name).open(encoding="utf-8-sig", errors="surrogateescape") as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise SourceError(f"the file is larger than {MAX_CHARACTERS >> 20} MB", str(name))
    if "\0" in text:
        raise SourceError("this is UTF-16 or binary; save it as UTF-8", str(name))
    return text


def _spliced(name: str | Path) -> str:
    """A file with each continued line joined up, and blank lines after it to keep the count."""
    text = _read(name)
    if len(text) > MAX_TOKENS and _TOKEN.subn("", text, MAX_TOKENS + 1)[1] > MAX_TOKENS:
        raise SourceError(_TOO_MANY_TOKENS, str(name))  # pcpp would take seconds to find that
    return _CONTINUED_LINE.sub(lambda m: m[0].replace("\\\n", "") + "\n" * m[0].count("\n"), text)


def _lines(name: str) -> list[str]:
    return _read(name).splitlines() if Path(name).is_file() else []


def _error(cause: str, name: str, line: int, column: int = 0) -> SourceError:
    text = "".join(_lines(name)[line - 1 : line]).encode(errors="replace").decode()
    indent = len(text) - len(text.lstrip())
    return SourceError(cause, name, line, text, column if 0 < column <= len(text) else indent + 1)


class _Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    def __init__(self, sources: Sources, file: Path) -> None:
        self.sources, self.file, self.tokens, self.lastdirective = sources, file, 0, None
        super().__init__()
        self.rewrite_paths: list[object] = []
        self.path = [str(folder) for folder in sources.include]
        self.expand_filemacro = False
        for name, value in {**_PREDEFINED, **sources.defines}.items():
            self.define(f"{name} {value}")

    def run(self) -> str:
        """The file after preprocessing, with each token on its own line and, mostly, column."""
        self.parse(_spliced(self.file), str(self.file))
        pieces = []
        source, line, number, last = None, 0, 0, None
        while token := self.token():
            if not token.value or "\n" in token.value:
                continue
            if token.source != source or token.lineno != line:
                follows = token.source == source and 0 < token.lineno - line < 9
                if token.source != source:
                    number = self.sources.number(self._as_given(token.source))
                gap = "\n" * (token.lineno - line) if follows else ""
                pieces.append(gap or f'\n#line {token.lineno} "{number}"\n')
                source, line = token.source, token.lineno
            elif self._would_merge(last, token):
                pieces.append(" ")
            pieces.append(token.value)
            last = token
        return "".join(pieces) + "\n"

    def _would_merge(self, first: Any, second: Any) -> bool:
        """Whether two tokens that a macro has brought together would read as one, as in `-NEG`."""
        if first.lexpos + len(first.value) == second.lexpos:
            return False  # written as one: pcpp cuts up `^=`
        if first.type == self.t_ID:
            return bool(second.value[0].isalnum() or second.value[0] == "_")
        return bool(_ONE_OPERATOR.match(first.value[-1] + second.value[0]))

    def _as_given(self, absolute: str) -> str:
        """A file's name by way of a folder that the user named: pcpp makes them all absolute."""
        for folder in (self.file.parent, *self.sources.include):
            start = os.path.normpath(folder.absolute())  # like pcpp, following no links
            if Path(absolute).is_relative_to(start):
                return str(folder / Path(absolute).relative_to(start))
        return absolute

    def fault(self, cause: str) -> SourceError:
        token = self.lastdirective
        if not token:
            return SourceError(cause, str(self.file))
        return _error(cause, self._as_given(token.source), token.lineno)

    def expand_macros(self, tokens: list[Any], expanding_from: Sequence[str] = ()) -> Any:
        self.tokens += len(tokens) + 20 * bool(expanding_from)
        if self.tokens > MAX_TOKENS:
            raise self.fault(_TOO_MANY_TOKENS)
        return super().expand_macros(tokens, list(expanding_from))

    def on_error(self, file: str, line: int, msg: str) -> None:
        raise _error(msg[:1].lower() + msg[1:], self._as_given(file), line)

    def on_include_not_found(self, malformed: bool, system: bool, folder: str, name: str) -> None:
        if system and not malformed:
            ours = ", ".join(sorted(header.name for header in _BUILT_IN_HEADERS.glob("*.h")))
            raise self.fault(f"'{name}' not found: there is no C library, only {ours}")
        super().on_include_not_found(malformed, system, folder, name)

    def on_file_open(self, is_system_include: bool, includepath: str) -> io.StringIO:
        if self.include_depth > MAX_INCLUDE_DEPTH:
            raise self.fault(f"#include is nested more than {MAX_INCLUDE_DEPTH} deep")
        if not Path(includepath).is_file():
            raise FileNotFoundError(includepath)
        return io.StringIO(_spliced(self._as_given(includepath)))

    def on_directive_unknown(self, directive: Any, toks: list[Any], *_: object) -> bool:
        if directive.value in ("pragma", "warning", "line"):
            return True
        words = "".join(token.value for token in toks).strip()
        cause = f"#error {words}" if directive.value == "error" else "unknown directive"
        raise _error(cause, self._as_given(directive.source), directive.lineno)

    def on_comment(self, tok: Any) -> bool:
        if tok.type != self.t_COMMENT1 or "\n" in tok.value:
            return False
        tok.type, tok.value = self.t_SPACE, " " * len(tok.value)  # so that carets stay true
        return True

"""C text to a syntax tree, by pcpp and pycparser, with their complaints turned into ours."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pcpp
from pycparser import c_ast, c_parser

from transpile.errors import SourceError

Node = Any  # pycparser's nodes carry no types

MAX_TOKENS = 1_000_000
MAX_INCLUDE_DEPTH = 40
_BUILT_IN_HEADERS = Path(__file__).parent.parent / "include"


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
        preprocessor = _Preprocessor(self)
        try:
            text = preprocessor.run(path)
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
        cause = re.sub("^before: (.*)", r"syntax error before '\1'", cause)
        cause = cause.replace("At end of input", "the file ends too early")
        cause = cause.replace("Invalid function definition", "a ; or a function's body is missing")
        cause = cause[:1].lower() + cause[1:]
        if found := re.fullmatch(r"(\d+):(\d+):(\d+)", place):
            file, line, column = map(int, found.groups())
            return _error(cause, self.names[file], line, column)
        name = self.names[int(parser.clex.filename or 0)]
        return _error(cause, name, min(parser.clex._lineno, len(_lines(name))))


def _read(name: str | Path) -> str:
    return Path(name).read_text(encoding="utf-8-sig", errors="surrogateescape")


def _lines(name: str) -> list[str]:
    return _read(name).splitlines() if Path(name).is_file() else []


def _error(cause: str, name: str, line: int, column: int = 0) -> SourceError:
    text = "".join(_lines(name)[line - 1 : line]).encode(errors="replace").decode()
    indent = len(text) - len(text.lstrip())
    return SourceError(cause, name, line, text, column if 0 < column <= len(text) else indent + 1)


class _Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    def __init__(self, sources: Sources) -> None:
        self.sources, self.tokens, self.lastdirective = sources, 0, None
        super().__init__()
        self.rewrite_paths: list[object] = []
        self.path = [str(folder) for folder in sources.include]
        self.expand_filemacro = False
        for name, value in {"__STDC__": 1, "__6809__": 1, **sources.defines}.items():
            self.define(f"{name} {value}")

    def run(self, path: Path) -> str:
        """The file after preprocessing, with each token on its own line and, mostly, column."""
        self.parse(_read(path), str(path))
        pieces = []
        source, line = None, 0
        while token := self.token():
            if token.type == self.t_LINECONT or "\n" in token.value:
                continue
            if token.source != source or token.lineno != line:
                follows = token.source == source and 0 < token.lineno - line < 9
                number = self.sources.number(token.source)
                gap = "\n" * (token.lineno - line) if follows else ""
                pieces.append(gap or f'\n#line {token.lineno} "{number}"\n')
                source, line = token.source, token.lineno
            pieces.append(token.value)
        return "".join(pieces) + "\n"

    def fault(self, cause: str) -> SourceError:
        token = self.lastdirective
        return _error(cause, token.source, token.lineno) if token else SourceError(cause)

    def expand_macros(self, tokens: list[Any], expanding_from: Sequence[str] = ()) -> Any:
        self.tokens += len(tokens) + 20 * bool(expanding_from)
        if self.tokens > MAX_TOKENS:
            raise self.fault(f"the file expands to more than {MAX_TOKENS:,} tokens")
        return super().expand_macros(tokens, list(expanding_from))

    def on_error(self, file: str, line: int, msg: str) -> None:
        raise _error(msg[:1].lower() + msg[1:], file, line)

    def on_file_open(self, is_system_include: bool, includepath: str) -> io.StringIO:
        if self.include_depth > MAX_INCLUDE_DEPTH:
            raise self.fault(f"#include is nested more than {MAX_INCLUDE_DEPTH} deep")
        if not Path(includepath).is_file():
            raise FileNotFoundError(includepath)
        return io.StringIO(_read(includepath))

    def on_directive_unknown(self, directive: Any, toks: list[Any], *_: object) -> bool:
        if directive.value in ("pragma", "warning", "line"):
            return True
        words = "".join(token.value for token in toks).strip()
        cause = f"#error {words}" if directive.value == "error" else "unknown directive"
        raise _error(cause, directive.source, directive.lineno)

    def on_comment(self, tok: Any) -> bool:
        if tok.type != self.t_COMMENT1 or "\n" in tok.value:
            return False
        tok.type, tok.value = self.t_SPACE, " " * len(tok.value)  # so that carets stay true
        return True

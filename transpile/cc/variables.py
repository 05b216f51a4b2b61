"""The types of a program's global variables, read from C that was written for CMOC.

Nothing is compiled, so the C may use what our compiler lacks. The bodies of functions, where
inline assembly lies, are cut out before parsing, and so are CMOC's own keywords. A declaration
that still cannot be understood is an error only for someone who asks about that variable.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pycparser import c_ast

from transpile.cc.front.ctype import Refusal, ScalarField, Type
from transpile.cc.front.declarations import Declarations
from transpile.cc.front.initialisers import flatten
from transpile.cc.front.linkage import Linkage
from transpile.cc.front.source import Node, Sources
from transpile.cc.front.tokens import Token
from transpile.cc.front.values import Value, number
from transpile.cc.trees import Symbol, address
from transpile.errors import SourceError

CMOC_DEFINES = {"_CMOC_VERSION_": 1098, "VECTREX": 1, "_CMOC_NO_RELOCATE_": 1}
"""What CMOC 0.1.98 defines when it is given `--vectrex`."""
_CMOC_KEYWORDS = {"asm", "interrupt", "__norts__", "__gcccall", "_CMOC_fpir_"}


@dataclass(frozen=True)
class Variable:
    """A variable at file scope, with its type or the reason why that is not known."""

    name: str
    file: Path
    static: bool
    type: Type | SourceError

    def scalars(self) -> list[ScalarField]:
        """The scalars inside it, in the order of memory. Raises SourceError."""
        if isinstance(self.type, SourceError):
            raise self.type
        return list(self.type.fields())


def read_variables(
    files: Sequence[Path], include: Sequence[Path] = (), defines: Mapping[str, object] | None = None
) -> list[Variable]:
    """Every variable that the files declare. An external one is listed once."""
    found: dict[tuple[str, Path | None], Variable] = {}
    for file in files:
        for variable in _CmocUnit(Linkage(_WithoutBodies(include))).globals_in(file, defines or {}):
            key = variable.name, file if variable.static else None
            # `extern char table[];` says less than the table's definition does.
            if key not in found or isinstance(found[key].type, SourceError):
                found[key] = variable
    return list(found.values())


def read_layout(
    files: Sequence[Path], name: str, include: Sequence[Path] = ()
) -> list[ScalarField]:
    """The scalars inside a global, in the order of memory."""
    for variable in read_variables(files, include):
        if variable.name == name:
            return variable.scalars()
    raise SourceError(f"'{name}' is never defined", str(files[0]) if len(files) == 1 else "")


class _WithoutBodies(Sources):
    def sift(self, tokens: Iterable[Token]) -> Iterator[Token]:
        depth, previous = 0, ";"
        in_body = in_initialiser = False
        for token in tokens:
            if token.text in _CMOC_KEYWORDS:
                continue
            depth -= token.text == "}"
            if not (depth and in_body):
                yield token
            if not depth:
                in_initialiser = token.text == "=" or (in_initialiser and token.text != ";")
                # The parameters of an old-style definition end in a semicolon.
                in_body = token.text == "{" and previous in (")", ";") and not in_initialiser
            depth += token.text == "{"
            previous = token.text


class _CmocUnit(Declarations):
    def globals_in(self, file: Path, defines: Mapping[str, object]) -> Iterator[Variable]:
        sources = self.linkage.sources
        for node in sources.parse(Path(file), defines):
            if not isinstance(node, c_ast.Decl | c_ast.Typedef):
                continue
            type: Type | SourceError
            try:
                type = self._declare(node)
            except Refusal as refusal:
                type = sources.error(str(refusal), self.coord)
            except RecursionError:
                type = sources.error("nested too deeply", self.coord)
            is_function = isinstance(node.type, c_ast.FuncDecl)
            if isinstance(node, c_ast.Decl) and node.name and not is_function:
                yield Variable(node.name, file, "static" in node.storage, type)

    def _declare(self, node: Node) -> Type:
        type = self.type_of(node)
        self.at(node)
        if isinstance(node, c_ast.Typedef):
            self.bind(node.name, type)
        elif node.name:
            if node.init and type.kind == "array" and type.length is None:
                type, _ = flatten(self, type, node.init, lambda _: number(0))
            symbol = Symbol(node.name)
            symbol.size = type.size
            self.names[node.name] = Value(type, address(symbol), in_memory=True)  # for `sizeof`
        return type

    def _bit_field(self, node: Node, type: Type, start: int) -> tuple[Type, int, int]:
        """CMOC gives a bit-field the whole of its type."""
        return type, start, 8 * type.size

"""Names, and the types that declarations give them.

The scopes are a chain of dictionaries, innermost first. A name means an object or constant, a
function or a type. The tag of a struct is kept there too, with its keyword before it. `type_of`
reads a declarator, and lays out any struct and numbers any enum that it defines on the way.
"""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pycparser import c_ast

from transpile.cc.front import ctype
from transpile.cc.front.ctype import Bits, Member, Record, Refusal, Type
from transpile.cc.front.source import Node
from transpile.cc.front.values import Value, number
from transpile.cc.ir import Function

_BASIC = {"void": ctype.VOID, "_Bool": ctype.BOOL}
_BASIC |= {"char": ctype.CHAR, "char signed": ctype.CHAR, "char unsigned": ctype.UCHAR}
for _widths, _signed, _unsigned in (
    (("", "int", "short", "int short"), ctype.INT, ctype.UINT),
    (("long", "int long"), ctype.LONG, ctype.ULONG),
    (("long long", "int long long"), ctype.LONG_LONG, ctype.LONG_LONG),
):
    for _width in _widths:
        for _sign, _type in ("", _signed), ("signed", _signed), ("unsigned", _unsigned):
            _BASIC[f"{_width} {_sign}".strip()] = _type


@dataclass
class Callee:
    function: Function
    type: Type


Meaning = Value | Callee | Type


class Scopes:
    """The nested scopes of one file."""

    def __init__(self) -> None:
        self.names: ChainMap[str, Meaning] = ChainMap()  # tags are kept as "struct name"
        self.coord: Node = None  # the location to blame for a Refusal
        self._bodies: dict[Node, Type] = {}  # in `struct {…} a, b` both share one node

    def integer_constant(self, node: Node) -> int:
        raise NotImplementedError

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.names = self.names.new_child()
        yield
        self.names = self.names.parents

    def at(self, node: Node) -> None:
        if node.coord and node.coord.line:
            self.coord = node.coord

    def bind(self, name: str, meaning: Meaning) -> None:
        if self.names.maps[0].setdefault(name, meaning) != meaning:
            raise Refusal(f"'{name}' is already declared")

    def type_of(self, node: Node) -> Type:
        """The type that a declarator spells."""
        self.at(node)
        match node:
            case c_ast.TypeDecl():
                return self._qualify(self.type_of(node.type), node.quals)
            case c_ast.IdentifierType():
                return self._named(node.names)
            case c_ast.Decl(name=None, type=c_ast.Struct(decls=None) | c_ast.Union(decls=None)):
                return self._record(node.type, alone=True)
            case c_ast.Typename() | c_ast.Decl() | c_ast.Typedef():
                return self.type_of(node.type)
            case c_ast.PtrDecl():
                return self._qualify(ctype.pointer_to(self.type_of(node.type)), node.quals)
            case c_ast.ArrayDecl():
                length = self.integer_constant(node.dim) if node.dim else None
                if length is not None and length <= 0:
                    raise Refusal("an array needs at least one element")
                return ctype.array_of(self.type_of(node.type), length)
            case c_ast.FuncDecl():
                return self._function(node)
            case c_ast.Struct() | c_ast.Union():
                return self._bodies.get(node) or self._record(node)
            case c_ast.Enum():
                return self._bodies.get(node) or self._enum(node)
        raise Refusal("this kind of declaration is not supported")

    def _qualify(self, type: Type, qualifiers: list[str] | None) -> Type:
        return (
            type.qualified("const" in qualifiers, "volatile" in qualifiers) if qualifiers else type
        )

    def _named(self, words: list[str]) -> Type:
        if "float" in words or "double" in words:
            return ctype.FLOAT
        spelling = " ".join(sorted(words))
        type = _BASIC.get(spelling) or self.names.get(spelling)
        if not isinstance(type, Type):
            raise Refusal(f"'{' '.join(words)}' is not a type")
        return type

    def _function(self, node: Node) -> Type:
        parameters, refusal = [], ""
        for parameter in node.args.params if node.args else ():
            self.at(parameter)
            if isinstance(parameter, c_ast.EllipsisParam):
                refusal = "varargs (...) are not supported"
                break
            if isinstance(parameter, c_ast.ID):
                raise Refusal(f"parameter '{parameter.name}' needs a type")
            if isinstance(parameter.type, c_ast.ArrayDecl):
                parameter.type.dim = None  # it means nothing, and may name another parameter
            type = self.type_of(parameter)
            if type.kind in ("array", "function"):
                type = ctype.pointer_to(type.target if type.kind == "array" else type)
            parameters.append(type)
        if parameters == [ctype.VOID]:
            parameters = []
        result = self.type_of(node.type)
        if result.kind in ("array", "function"):
            raise Refusal("a function cannot return an array or a function")
        for each in (*parameters, result):
            refusal = refusal or (each.refusal if each.kind == "unsupported" else "")
        return Type("function", inner=result, parameters=tuple(parameters), refusal=refusal)

    def _record(self, node: Node, alone: bool = False) -> Type:
        """`struct s;` alone, like a definition, hides any `struct s` of an outer scope."""
        union = isinstance(node, c_ast.Union)
        tag = f"{'union' if union else 'struct'} {node.name}"
        type = (self.names if node.decls is None and not alone else self.names.maps[0]).get(tag)
        if not isinstance(type, Type) or not node.name:
            type = self.names[tag] = Type("record", record=Record(union))
        if node.decls is None:
            return type
        record, end = type.record, 0  # in bits
        if not record or record.members:
            raise Refusal(f"'{tag}' is already defined")
        for declaration in node.decls:
            member = self.type_of(declaration)
            self.at(declaration)
            if declaration.name and record.path_to(declaration.name):
                raise Refusal(f"there is already a member '{declaration.name}'")
            start = 0 if union else end
            if declaration.bitsize:
                member, start, length = self._bit_field(declaration, member, start)
            else:
                last = declaration is node.decls[-1] and not union
                flexible = last and member.kind == "array" and member.length is None
                start, length = start + -start % 8, 0 if flexible else 8 * member.size
            if declaration.name or not member.bits:
                record.members.append(Member(declaration.name, member, start // 8))
            end = max(end, start + length)
        if not record.members or not 0 < end <= 8 * 0xFFFF:
            raise Refusal("a struct or union must take from 1 byte to 64 KB")
        record.size, self._bodies[node] = (end + 7) // 8, type
        return type

    def _bit_field(self, node: Node, type: Type, start: int) -> tuple[Type, int, int]:
        """Its type, first bit and length. It takes the highest free bits, within two bytes."""
        length = self.integer_constant(node.bitsize)
        if not type.is_integer or not bool(node.name) <= length <= min(8 * type.size, 16):
            raise Refusal("a bit-field is an integer of 1 to 16 bits, and no wider than its type")
        if not length or start % 8 + length > 16:
            start += -start % 8
        width = 1 if start % 8 + length <= 8 else 2
        bits = Bits(8 * width - start % 8 - length, length)
        return replace(type, width=width, bits=bits), start, length

    def _enum(self, node: Node) -> Type:
        value = 0
        for enumerator in node.values.enumerators if node.values else ():
            value = self.integer_constant(enumerator.value) if enumerator.value else value
            self.at(enumerator)
            if not -0x8000 <= value <= 0x7FFF:
                raise Refusal(f"'{enumerator.name}' does not fit an int")
            self.bind(enumerator.name, number(value))
            value += 1
        self._bodies[node] = ctype.INT
        return ctype.INT

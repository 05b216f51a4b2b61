"""Declarations: of types, of functions, and of objects static and automatic.

A static object becomes a `Symbol`, and its initialiser that symbol's data. An automatic scalar
becomes a variable, unless it is volatile or its address is taken. Then, like an array or a struct,
it is a symbol that lives only while its function runs, and its initialiser becomes stores.
"""

from dataclasses import replace

from pycparser import c_ast

from transpile.cc import algebra
from transpile.cc.front.ctype import Refusal, Type
from transpile.cc.front.expressions import Expressions
from transpile.cc.front.initialisers import flatten
from transpile.cc.front.linkage import Linkage
from transpile.cc.front.scopes import Callee
from transpile.cc.front.source import Node
from transpile.cc.front.values import Value, from_pieces, into_bits, number
from transpile.cc.ir import Function
from transpile.cc.trees import Expr, Symbol, address, const


class Declarations(Expressions):
    def __init__(self, linkage: Linkage) -> None:
        super().__init__(linkage)
        self.linked: dict[str, Function | Symbol] = {}  # this file's statics and externals
        self.addressed: set[str] = set()  # names to which the present function applies &

    @property
    def at_file_scope(self) -> bool:
        return len(self.names.maps) == 1

    def declaration(self, node: Node) -> None:
        self.at(node)
        if isinstance(node, c_ast.StaticAssert):
            if not self.integer_constant(node.cond):
                raise Refusal(f"static assertion failed: {getattr(node.message, 'value', '')}")
            return
        type = self.type_of(node)
        self.at(node)
        if isinstance(node, c_ast.Typedef):
            self.bind(node.name, type)
        elif not node.name:
            return
        elif type.kind == "function":
            self.declare_function(node, type)
        elif self.at_file_scope or "extern" in node.storage:
            self._global(node, type)
        elif "static" in node.storage:
            self._static(node.name, Symbol(node.name), type, node.init)
        else:
            self._automatic(node.name, type, node.init)

    def _link(self, node: Node, fresh: Function | Symbol) -> Function | Symbol:
        """The thing that a name with linkage stands for."""
        if node.name not in self.linked:
            if "static" in node.storage or "inline" in node.funcspec:
                self.linkage.statics.setdefault(node.name, fresh)
                self.linked[node.name] = fresh
            else:
                self.linked[node.name] = self.linkage.externals.setdefault(node.name, fresh)
        known = self.names.maps[0].get(node.name)
        if isinstance(known, Type) or (isinstance(known, Value) and not known.expr.anchor):
            raise Refusal(f"'{node.name}' is already declared")
        return self.linked[node.name]

    def declare_function(self, node: Node, type: Type) -> Function:
        function = self._link(node, Function(node.name))
        self.linkage.declare(function, type)
        assert isinstance(function, Function)
        self.names[node.name] = Callee(function, type)
        return function

    def _global(self, node: Node, type: Type) -> None:
        symbol = self._link(node, Symbol(node.name, const=type.read_only, defined=False))
        type = self.linkage.declare(symbol, type)
        assert isinstance(symbol, Symbol)
        if node.init and symbol in self.linkage.initialised:
            raise Refusal(f"'{node.name}' is already defined")
        if node.init or "extern" not in node.storage:
            self.linkage.declare(symbol, self._static(node.name, symbol, type, node.init).type)
        else:
            self.names[node.name] = Value(type, address(symbol), in_memory=True, assignable=True)

    def _static(self, name: str, symbol: Symbol, type: Type, initialiser: Node) -> Value:
        value = self.names[name] = Value(type, address(symbol), in_memory=True, assignable=True)
        if initialiser:
            with self.unevaluated():
                value.type, parts = flatten(self, type, initialiser, self._constant_part)
                for offset, part, given in parts:
                    pieces = self.convert(given, part).pieces
                    if not all(piece.fixed for piece in pieces) or not part.is_scalar:
                        raise Refusal("a static object's initialiser must be constant")
                    if part.bits:
                        _set_bits(symbol, offset, part, pieces[0])
                    else:
                        symbol.data.update(zip((offset, offset + 2), pieces, strict=False))
            self.linkage.initialised.add(symbol)
        symbol.size, symbol.const, symbol.defined = value.type.size, type.read_only, True
        return value

    def _constant_part(self, node: Node) -> Value:
        value = self.value(node)
        if not value.expr.fixed or (value.expr.anchor and value.expr.anchor.local):
            raise Refusal("a static object's initialiser must be constant")
        return value

    def local(self, name: str, type: Type) -> Value:
        if type.is_scalar and not type.volatile and name not in self.addressed:
            return replace(from_pieces(type, self.variables(name, type)), assignable=True)
        return Value(type, self.code.temporary(name, type), in_memory=True, assignable=True)

    def _automatic(self, name: str, type: Type, initialiser: Node) -> Value:
        if type.kind == "array" and initialiser:
            with self.unevaluated():
                type, parts = flatten(self, type, initialiser, self.value)
            if type.read_only and all(_is_static(given) for _, _, given in parts):
                return self._static(name, Symbol(name), type, initialiser)
        self.bind(name, value := self.local(name, type))
        if not initialiser:
            return value
        _, parts = flatten(self, type, initialiser, self.value)
        if not value.in_memory:
            self.initialise(value, parts[0][2] if parts else number(0))
            return value
        if (
            sum({offset: part.size for offset, part, _ in parts if not part.bits}.values())
            < type.size
        ):
            self.code.copy(value.expr, None, type)
        for offset, part, given in parts:
            self.initialise(Value(part, algebra.plus(value.expr, offset), in_memory=True), given)
        return value

    def compound_literal(self, type: Type, initialiser: Node) -> Value:
        static = self.at_file_scope
        self.addressed.add("")  # it has no name, but may have its address taken
        with self.scope():
            if static:
                return self._static("", Symbol("literal"), type, initialiser)
            return self._automatic("", type, initialiser)


def _set_bits(symbol: Symbol, offset: int, type: Type, value: Expr) -> None:
    """Give a static bit-field its first value, byte by byte, since its neighbours share them."""
    if value.op != "const":
        raise Refusal("a bit-field cannot start as an address")
    bits = into_bits(type, const(0, type.size), value).value
    for at, byte in enumerate(bits.to_bytes(type.size), offset):
        symbol.data[at] = const(symbol.data.get(at, const(0, 1)).value | byte, 1)


def _is_static(value: Value) -> bool:
    expr = value.expr
    fixed = all(piece.fixed for piece in value.pieces)
    return value.type.is_scalar and fixed and not (expr.anchor and expr.anchor.local)

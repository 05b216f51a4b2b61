"""Expressions. Side effects become statements as they are met, and what remains is a pure tree.

There are three ways to translate one, by what is wanted of it. `value` gives its result, `effect`
only runs it, and `condition` branches on it, so that `&&` and `<` need not make a 0 or a 1.
`expression` lies below them: for an object it gives the object itself, which can be read, assigned
to or pointed at.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pycparser import c_ast

from transpile.cc import algebra
from transpile.cc.front import ctype, literals, longs, values
from transpile.cc.front.builder import Builder
from transpile.cc.front.ctype import INT, VOID, Refusal, Type
from transpile.cc.front.linkage import Linkage
from transpile.cc.front.scopes import Callee, Scopes
from transpile.cc.front.source import Node, undeclared
from transpile.cc.front.values import COMPARISONS, Value, from_pieces, number
from transpile.cc.ir import Block, Function, SourceLine
from transpile.cc.trees import Expr, Var, address, const, table

_MAX_NODES = 60  # a larger tree is cut, so that no later pass recurses deeply


class Expressions(Scopes):
    def __init__(self, linkage: Linkage) -> None:
        super().__init__()
        self.linkage = linkage
        self.code = Builder(Function(""), SourceLine("", 0, ""))

    def compound_literal(self, type: Type, initialiser: Node) -> Value:
        raise NotImplementedError

    @contextmanager
    def unevaluated(self) -> Iterator[None]:
        """Throw away the statements emitted meanwhile."""
        code, self.code = self.code, Builder(Function(""), self.code.location)
        yield
        self.code = code

    def integer_constant(self, node: Node) -> int:
        with self.unevaluated():
            value = self.value(node)
        if not value.type.is_integer or any(piece.op != "const" for piece in value.pieces):
            raise Refusal("an integer constant is needed here")
        return value.range[0]

    def value(self, node: Node) -> Value:
        return self.read(self.expression(node))

    def read(self, value: Value) -> Value:
        """What an object holds; for an array, its address. A struct stays where it is."""
        type, expr = value.type, value.expr
        if type.kind == "array":
            return Value(ctype.pointer_to(type.target), expr)
        if type.kind == "function":
            return Value(ctype.pointer_to(type), expr)
        if type.refusal:
            raise Refusal(type.refusal)
        if not type.is_scalar or not value.in_memory:
            return Value(type, expr, value.in_memory, upper=value.upper)
        if type.is_long:
            word = ctype.UINT.qualified(False, type.volatile)
            return from_pieces(type, [self._load(word, algebra.plus(expr, at)) for at in (0, 2)])
        stored = self._load(type, expr)
        return values.from_bits(type, stored) if type.bits else Value(type, stored)

    def _load(self, type: Type, address: Expr) -> Expr:
        if not type.volatile:
            return algebra.load(address, type.size)
        self.code.emit("peek", address, target=(target := self.variable("t", type)))
        return target

    def variable(self, name: str, type: Type) -> Var:
        return Var(name, type.size, pointer=type.kind == "pointer")

    def variables(self, name: str, type: Type) -> list[Var]:
        """The variables that hold the pieces of a scalar."""
        return [Var(name, 2), Var(name, 2)] if type.is_long else [self.variable(name, type)]

    def _held(self, value: Value) -> Value:
        """A scalar as it is now, whatever is assigned later."""
        if value.type.is_long:
            return longs.held(self.code, value, value.type)
        return Value(value.type, self.code.hold(value.expr, value.type.kind == "pointer"))

    def arithmetic(self, operator: str, left: Value, right: Value) -> Value:
        if "pointer" in (left.type.kind, right.type.kind):
            return values.pointer_arithmetic(operator, left, right)
        type = values.result_type(operator, left, right)
        if type.is_long:
            return longs.arithmetic(self.code, self.linkage, operator, type, left, right)
        return values.word_arithmetic(operator, type, left, right)

    def _branch(self, operator: str, left: Value, right: Value, yes: Block, no: Block) -> None:
        type = values.common_type(left, right)
        if type.is_long:
            longs.branch(self.code, operator, type, left, right, yes, no)
        else:
            self.code.branch(values.compare(operator, type, left, right), yes, no)

    def expression(self, node: Node) -> Value:
        self.at(node)
        match node:
            case c_ast.ID():
                return self._name(node.name)
            case c_ast.Constant():
                return self._constant(node)
            case c_ast.StructRef():
                return self._member(node)
            case c_ast.Cast():
                return self._cast(self.type_of(node.to_type), self.value(node.expr))
            case c_ast.BinaryOp(op="&&" | "||") | c_ast.UnaryOp(op="!"):
                return self._truth(node)
            case c_ast.BinaryOp():
                return self._truth(node) if node.op in COMPARISONS else self._binary(node)
            case c_ast.ArrayRef():
                base, index = self.value(node.name), self.value(node.subscript)
                return self._dereference(self.arithmetic("+", base, index))
            case c_ast.UnaryOp():
                return self._unary(node)
            case c_ast.Assignment():
                return self._assignment(node, wanted=True)
            case c_ast.FuncCall():
                return self._call(node)
            case c_ast.TernaryOp():
                return self._choice(node)
            case c_ast.ExprList():
                for each in node.exprs[:-1]:
                    self.effect(each)
                return self.value(node.exprs[-1])
            case c_ast.CompoundLiteral():
                return self.compound_literal(self.type_of(node.type), node.init)
        raise Refusal("this kind of expression is not supported")

    def effect(self, node: Node) -> None:
        """An expression whose value is not wanted."""
        match node:
            case c_ast.Assignment():
                self._assignment(node, wanted=False)
            case c_ast.UnaryOp(op="++" | "--" | "p++" | "p--"):
                target = self.expression(node.expr)
                self.write(target, self.arithmetic(node.op[-1], self.read(target), number(1)))
            case c_ast.ExprList():
                for each in node.exprs:
                    self.effect(each)
            case _:
                self.value(node)

    def condition(self, node: Node, yes: Block, no: Block) -> None:
        """An expression that chooses between two blocks."""
        match node:
            case c_ast.UnaryOp(op="!"):
                self.condition(node.expr, no, yes)
            case c_ast.BinaryOp(op="&&" | "||"):
                rest = Block()
                self.condition(node.left, *((rest, no) if node.op == "&&" else (yes, rest)))
                self.code.start(rest)
                self.condition(node.right, yes, no)
            case c_ast.BinaryOp() if node.op in COMPARISONS:
                self._branch(node.op, self.value(node.left), self.value(node.right), yes, no)
            case _:
                self._branch("!=", self.value(node), number(0), yes, no)

    def _fork(self, node: Node) -> tuple[Block, Block, bool | None]:
        """Branch on a condition. If it is a constant, say which, and emit nothing."""
        start, yes, no = self.code.block, Block(), Block()
        before = len(start.statements)
        self.condition(node, yes, no)
        block, skip = start, before
        while len(block.statements) == skip + 1 and block.end.kind == "jump":
            block, skip = block.exits[0], 0
        if block not in (yes, no):
            return yes, no, None
        del start.statements[before:]
        self.code.block = start
        return yes, no, block is yes

    def _truth(self, node: Node) -> Value:
        yes, no, known = self._fork(node)
        return self._flag(yes, no) if known is None else number(known)

    def _flag(self, yes: Block, no: Block) -> Value:
        result, done = Var("flag", 1), Block()
        for block, truth in (yes, 1), (no, 0):
            self.code.start(block)
            self.code.set(result, const(truth, 1))
            self.code.jump(done)
        self.code.start(done)
        return Value(INT, algebra.zext(result))

    def _choice(self, node: Node) -> Value:
        yes, no, known = self._fork(node.cond)
        arms, ends = [], []
        for taken, block, arm in (True, yes, node.iftrue), (False, no, node.iffalse):
            if known is None:
                self.code.start(block)
            if known in (None, taken):
                arms.append(self.value(arm))
            else:
                with self.unevaluated():
                    arms.append(self.value(arm))
            if known is None:
                ends.append(self.code.block)
                self.code.block = Block()
        type = arms[0].type
        if type.is_scalar:
            type = values.common_type(*arms)
        elif (type.kind, type.record) != (arms[1].type.kind, arms[1].type.record):
            raise Refusal("the two sides of ?: have different types")
        sides = [arm.widened(type) if type.is_long else arm for arm in arms]
        pieces = [[side.word] if type.width == 2 else side.pieces for side in sides]
        chosen: Sequence[Expr] = pieces[not known]
        if known is None:
            done = Block()
            chosen = results = [Var("choice", 2, pointer=not type.is_integer) for _ in chosen]
            for self.code.block, exprs in zip(ends, pieces, strict=True):
                for result, expr in zip(results, exprs, strict=True):
                    self.code.set(result, expr)
                self.code.jump(done)
            self.code.start(done)
        return Value(type, chosen[0], in_memory=True) if type.record else from_pieces(type, chosen)

    def _name(self, name: str) -> Value:
        meaning = self.names.get(name)
        if isinstance(meaning, Callee):
            self.linkage.note_use(meaning.function, self.coord)
            return Value(meaning.type, self.linkage.pointers.take(meaning.function, meaning.type))
        if not isinstance(meaning, Value):
            raise Refusal(undeclared(name))
        if meaning.expr.anchor and self.code.function.name:
            self.linkage.note_use(meaning.expr.anchor, self.coord)
        return meaning

    def _constant(self, node: Node) -> Value:
        if node.type == "string":
            text = literals.characters(node.value) + b"\0"
            type = ctype.array_of(ctype.CHAR, len(text))
            return Value(
                type, address(table(tuple(const(code, 1) for code in text))), in_memory=True
            )
        if "float" in node.type or "double" in node.type:
            raise Refusal(ctype.FLOAT.refusal)
        return number(*literals.integer(node.value))

    def _member(self, node: Node) -> Value:
        whole = self.expression(node.name)
        if node.type == "->":
            whole = self._dereference(self.read(whole))
        self.at(node.field)
        type, expr = whole.type, whole.expr
        path = type.record.path_to(node.field.name) if type.record else []
        if not path:
            raise Refusal(f"there is no member '{node.field.name}' here")
        for step in path:
            assert type.record
            member = type.record.members[step]
            type = member.type.qualified(type.const, type.volatile)
            expr = algebra.plus(expr, member.offset)
        return Value(type, expr, in_memory=True, assignable=whole.assignable)

    def _dereference(self, pointer: Value) -> Value:
        if pointer.type.kind != "pointer" or pointer.type.target.kind == "void":
            raise Refusal("an array or a pointer to an object is needed here")
        return Value(pointer.type.target, pointer.expr, in_memory=True, assignable=True)

    def _binary(self, node: Node) -> Value:
        left, right = self.value(node.left), self.value(node.right)
        self.at(node)
        result = self.arithmetic(node.op, left, right)
        if result.expr.nodes > _MAX_NODES:
            result.expr = self.code.hold(result.expr)
        return result

    def _unary(self, node: Node) -> Value:
        if node.op == "sizeof":
            with self.unevaluated():
                named = isinstance(node.expr, c_ast.Typename)
                type = self.type_of(node.expr) if named else self.expression(node.expr).type
            return number(type.size, ctype.UINT)
        operand = self.expression(node.expr)
        match node.op:
            case "&" if operand.type.kind == "function":
                return self.read(operand)
            case "&" if operand.in_memory and not operand.type.bits:
                return Value(ctype.pointer_to(operand.type), operand.expr)
            case "&":
                raise Refusal("this has no address")
            case "*":
                return self._dereference(self.read(operand))
            case "+" | "-":
                return self.arithmetic(node.op, number(0), self.read(operand))
            case "~":
                return self.arithmetic("^", self.read(operand), number(-1))
            case "++" | "--":
                stepped = self.arithmetic(node.op[0], self.read(operand), number(1))
                type = operand.type
                if type.volatile or type.bits or type.size > 1 or operand.expr.loads:
                    return self.write(operand, stepped, wanted=True)
                self.write(operand, stepped)  # reading it back lets INC and DEC work in place
                return Value(type, self.code.hold(self.read(operand).expr))
            case "p++" | "p--":
                before = self._held(self.read(operand))
                in_place = operand.in_memory and operand.type in (
                    ctype.CHAR,
                    ctype.UCHAR,
                )  # by INC or DEC
                old = self.read(operand) if in_place else before
                self.write(operand, self.arithmetic(node.op[1], old, number(1)))
                return before
        raise Refusal(f"{node.op} is not supported")

    def _cast(self, type: Type, value: Value) -> Value:
        if type.kind == "void":
            return Value(VOID, const(0, 2))
        if not type.is_scalar:
            raise Refusal(type.refusal or "only a number or a pointer can be cast")
        if (
            type.holds_callee
            and value.type.is_integer
            and value.expr.fixed
            and value.range != (0, 0)
        ):
            raise Refusal("a pointer to a function is not an address; call a routine in assembly")
        if type.kind != "bool" or value.type.kind == "bool":
            return values.resized(value, type)
        if value.type.is_long:
            value = Value(INT, algebra.binary("or", *value.words))
        test = values.compare("!=", values.common_type(value, number(0)), value, number(0))
        if isinstance(test, bool):
            return number(test, type)
        self.code.branch(test, yes := Block(), no := Block())
        return Value(type, algebra.low(self._flag(yes, no).expr))

    def convert(self, value: Value, type: Type) -> Value:
        """A value as assignment converts it. A struct stays where it is."""
        given = value.type
        if type.record or given.record or given.kind == "void":
            if type.record is not given.record or not type.record:
                raise Refusal("the value has the wrong type")
            return value
        if type.kind == "pointer" and given.is_integer and value.range != (0, 0):
            raise Refusal("an integer needs a cast to become a pointer")
        if type.kind == "int" and given.kind == "pointer":
            raise Refusal("a pointer needs a cast to become an integer")
        return self._cast(type, value)

    def _assignment(self, node: Node, wanted: bool) -> Value:
        value, target = self.value(node.rvalue), self.expression(node.lvalue)
        self.at(node)
        if node.op != "=":
            value = self.arithmetic(node.op[:-1], self.read(target), value)
        return self.write(target, value, wanted)

    def write(self, target: Value, value: Value, wanted: bool = False) -> Value:
        if not target.assignable or target.type.kind == "array":
            raise Refusal("this cannot be assigned to")
        if target.type.const:
            raise Refusal("this is const, and cannot be assigned to")
        return self.initialise(target, value, wanted)

    def initialise(self, target: Value, value: Value, wanted: bool = False) -> Value:
        value = self.convert(value, target.type)
        type, expr = target.type, value.expr
        if type.is_long:
            return self._initialise_long(target, self._held(value))
        if type.record:
            self.code.copy(target.expr, expr, type)
            return Value(type, expr, in_memory=True)
        if isinstance(target.expr, Var) and not target.in_memory:
            self.code.set(target.expr, expr)
            return Value(type, self.code.hold(target.expr) if wanted else expr)
        if type.bits:
            expr = values.into_bits(type, self._load(type, target.expr), expr)
        if wanted:
            expr = self.code.hold(expr, type.kind == "pointer")
        self.code.emit("poke" if type.volatile else "store", target.expr, expr)
        return values.from_bits(type, expr) if type.bits else Value(type, expr)

    def _initialise_long(self, target: Value, value: Value) -> Value:
        if target.in_memory:
            where = self.code.hold(target.expr, pointer=True)
            for offset, word in zip((0, 2), value.pieces, strict=True):
                kind = "poke" if target.type.volatile else "store"
                self.code.emit(kind, algebra.plus(where, offset), word)
        else:
            for variable, word in zip(target.pieces, value.pieces, strict=True):
                assert isinstance(variable, Var)
                self.code.set(variable, word)
        return value

    def _callee(self, node: Node) -> tuple[Callee, list[Expr]]:
        """What to call, and the arguments that go before those of the C."""
        meaning = self.names.get(node.name) if isinstance(node, c_ast.ID) else None
        if isinstance(meaning, Callee):
            self.at(node)
            if self.code.function.name:
                self.linkage.note_use(meaning.function, self.coord)
            return meaning, []
        pointer = self.value(node)
        if pointer.type.kind != "pointer" or pointer.type.target.kind != "function":
            raise Refusal(f"'{node.name}' is not a function" if meaning else "this is no function")
        type = pointer.type.target
        return Callee(self.linkage.pointers.dispatcher(type, self.code.location), type), [
            pointer.expr
        ]

    def _call(self, node: Node) -> Value:
        """A struct goes by address, for the callee to copy, and comes back through one."""
        callee, args = self._callee(node.name)
        if callee.type.refusal:
            raise Refusal(callee.type.refusal)
        given, types = node.args.exprs if node.args else [], callee.type.parameters
        if len(given) != len(types):
            name = "the function" if args else f"'{callee.function.name}'"
            raise Refusal(f"{name} takes {len(types)} arguments, not {len(given)}")
        for arg, type in zip(given, types, strict=True):
            args += self.convert(self.value(arg), type).pieces
        self.at(node)
        type = callee.type.target
        if type.record:
            args.append(self.code.temporary(callee.function.name, type))
        result = self.code.call(callee.function, args, min(type.width, 2), type.kind == "pointer")
        if type.record:
            return Value(type, args[-1], in_memory=True)
        return Value(type, result, upper=longs.returned(self.code) if type.is_long else None)

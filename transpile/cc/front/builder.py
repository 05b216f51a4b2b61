"""Appends statements to the function being translated.

There is always a present block. Ending it, by a jump or a return, opens a new one that nothing
leads to, so the translator need not know whether its code can be reached. The builder also expands
what the intermediate form has no statement for: a switch, and the copy of a struct.
"""

from collections.abc import Sequence

from transpile.cc import algebra
from transpile.cc.front.ctype import Type
from transpile.cc.ir import Block, Function, SourceLine, Statement, assign
from transpile.cc.trees import Expr, Symbol, Var, address, const

_UNROLLED_BYTES = 8
_TABLE_CASES = 6


class Builder:
    def __init__(self, function: Function, location: SourceLine) -> None:
        self.function, self.location = function, location
        self.block = Block()
        function.blocks = [self.block]

    def emit(self, kind: str, *args: Expr, target: Var | None = None) -> Statement:
        self.block.statements.append(statement := Statement(kind, self.location, args, target))
        return statement

    def set(self, target: Var, value: Expr) -> None:
        self.block.statements.append(assign(target, value, self.location))

    def hold(self, value: Expr, pointer: bool = False) -> Expr:
        """The value as it is now, whatever is assigned later."""
        if value.fixed:
            return value
        self.set(held := Var("t", value.size, pointer), value)
        return held

    def call(
        self, callee: Function, args: Sequence[Expr], size: int, pointer: bool = False
    ) -> Expr:
        """Call a function whose result has `size` bytes, or none."""
        target = Var(callee.name, size, pointer) if size else None
        self.emit("call", *args, target=target).callee = callee
        return target or const(0, 2)

    def start(self, block: Block) -> None:
        """Go on in a block, falling into it from the present one."""
        self.jump(block)
        self.block = block
        self.function.blocks.append(block)

    def finish(self, kind: str, exits: list[Block], *args: Expr) -> Statement:
        """End the block. What follows is unreachable until a block is started."""
        statement = self.emit(kind, *args)
        self.block.exits, self.block = exits, Block()
        return statement

    def jump(self, target: Block) -> None:
        self.finish("jump", [target])

    def branch(self, test: tuple[str, Expr, Expr] | bool, yes: Block, no: Block) -> None:
        if isinstance(test, bool):
            self.jump(yes if test else no)
        else:
            self.finish("branch", [yes, no], *test[1:]).condition = test[0]

    def dispatch(self, value: Expr, cases: list[tuple[int, Block]], default: Block) -> None:
        """Go to the case that equals a value: by table, by halving, or by trying each."""
        spread = cases[-1][0] - cases[0][0] + 1 if cases else 0
        if len(cases) >= _TABLE_CASES and spread <= min(2 * len(cases), 64):
            index, inside = self.hold(algebra.plus(value, -cases[0][0])), Block()
            self.branch(algebra.comparison("lo", index, const(spread, index.size)), inside, default)
            self.start(inside)
            exits = [dict(cases).get(cases[0][0] + step, default) for step in range(spread)]
            self.finish("table", exits, algebra.low(index))
        elif len(cases) > 8:
            half, below, above = len(cases) // 2, Block(), Block()
            middle = const(cases[half][0], value.size)
            self.branch(algebra.comparison("lo", value, middle), below, above)
            for block, part in (below, cases[:half]), (above, cases[half:]):
                self.start(block)
                self.dispatch(value, part, default)
        else:
            for label, block in cases:
                rest = Block()
                self.branch(algebra.comparison("eq", value, const(label, value.size)), block, rest)
                self.start(rest)
            self.jump(default)

    def temporary(self, name: str, type: Type) -> Expr:
        """The address of a new object that lives as long as the function runs."""
        return address(Symbol(name, type.size, local=True))

    def copy(self, target: Expr, source: Expr | None, type: Type) -> None:
        """Copy a struct or an array; with no source, clear it."""
        kind = "poke" if type.volatile else "store"
        to = self.hold(target, pointer=True)
        origin = source and self.hold(source, pointer=True)

        def move(offset: int, size: int) -> None:
            value = algebra.load(algebra.plus(origin, offset), size) if origin else const(0, size)
            self.emit(kind, algebra.plus(to, offset), value)

        if type.size <= _UNROLLED_BYTES:
            words = {at for f in type.fields() for at in range(f.offset, f.offset + f.size - 1, 2)}
            offset = 0
            while offset < type.size:
                size = 1 if offset + 1 in words or offset + 1 == type.size else 2
                move(offset, size)
                offset += size
            return
        if type.size % 2:
            move(type.size - 1, 1)
        end = self.hold(algebra.plus(to, type.size & ~1))
        cursors = [Var("cursor", 2, pointer=True) for _ in range(2 if origin else 1)]
        for cursor, start in zip(cursors, (to, origin or to), strict=False):
            self.set(cursor, start)
        to, origin = cursors[0], origin and cursors[1]
        self.start(loop := Block())
        move(0, 2)
        for cursor in cursors:
            self.set(cursor, algebra.plus(cursor, 2))
        self.branch(("ne", to, end), loop, done := Block())
        self.start(done)

"""The intermediate form (IR): functions of basic blocks, whose statements hold expression trees.

Trees are pure, so all that has an effect or an order is a statement. A variable may be assigned
many times: this is not SSA form. These are the kinds of statement:

set     target = args[0]                 jump    to exits[0]
store   memory[args[0]] = args[1]        branch  to exits[0] if the condition holds, else exits[1]
peek    a volatile load into target      table   to exits[args[0]]
poke    a volatile store                 return  args[0], if there is one
call    target = callee(args)

Recursive functions also use the stack, by statements that only the last pass adds:

push    args[0]                          reserve  args[0] bytes; target = their address
pull    into target                      release  args[0] bytes
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from transpile.cc.intervals import Interval
from transpile.cc.trees import Expr, Symbol, Var, may_overlap

# Two words through which longs pass. A function returns the upper word of one in the first, and the
# division routines find their dividend here and leave the quotient.
ACCUMULATOR = Symbol("cc.long", 4, sealed=True)


class SourceLine(NamedTuple):
    """Where a statement was written. It goes with the statement through every pass."""

    file: str
    line: int
    function: str


@dataclass(eq=False, slots=True)
class Statement:
    kind: str
    location: SourceLine
    args: tuple[Expr, ...] = ()
    target: Var | None = None
    callee: "Function | None" = None
    condition: str = ""

    @property
    def uses(self) -> frozenset[Var]:
        args = self.args
        return args[0].vars if len(args) == 1 else frozenset().union(*[arg.vars for arg in args])

    def rewrite(self, change: Callable[[Expr], Expr]) -> None:
        self.args = tuple([change(arg) for arg in self.args])

    def register_candidates(self) -> list[Var]:
        """The words that an index register would serve here: addresses, and running sums."""
        addresses = [load.args[0] for arg in self.args for load in arg.loads]
        if self.kind in ("store", "peek", "poke"):
            addresses.append(self.args[0])
        found = [var for where in addresses for var in where.vars]
        found += [var for var in self.uses if var.pointer and self.callee]
        if self.target and self.kind == "set" and self.args[0].op == "add":
            found += [self.target] * (self.target in self.args[0].args)
        return [var for var in found if var.size == 2]

    def changes(self, expr: Expr) -> bool:
        """Whether running this statement can alter the value of an expression."""
        if self.target in expr.vars:
            return True
        if not expr.loads:
            return False
        if self.callee:
            return any(self.callee.may_write(load.args[0].anchor) for load in expr.loads)
        if self.kind in ("store", "poke"):
            where, size = self.args[0], self.args[1].size
            return any(may_overlap(load.args[0], load.size, where, size) for load in expr.loads)
        return False


@dataclass(eq=False, slots=True)
class Block:
    """Statements that run in order. The last one, and no other, chooses among the exits."""

    statements: list[Statement] = field(default_factory=list)
    exits: list["Block"] = field(default_factory=list)
    entries: list["Block"] = field(default_factory=list)

    @property
    def end(self) -> Statement:
        return self.statements[-1]

    def jump(self, target: "Block") -> None:
        """Replace the block's end by a jump."""
        self.statements[-1] = Statement("jump", self.end.location)
        self.exits = [target]


@dataclass(eq=False)
class Function:
    """A function; one without blocks is written in assembly."""

    name: str
    parameters: list[Var] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    returns_pointer: bool = False
    kept: bool = False
    cycle: tuple["Function", ...] = ()  # if it is recursive, all that it calls and that call it
    # All that it and its callees store to, if that is known. None stands for any pointer's target.
    writes: set[Symbol | None] | None = None
    given: dict[Expr, Interval] = field(default_factory=dict)  # what its calls pass

    @property
    def has_unseen_calls(self) -> bool:
        """Whether a pass that goes from callers to callees reaches it before some of its calls."""
        return self.kept or bool(self.cycle)

    def may_write(self, symbol: Symbol | None) -> bool:
        if self.writes is None:
            return not (symbol and symbol.const)
        if symbol is None:
            return not all(each and each.sealed for each in self.writes)
        by_pointer = None in self.writes and not symbol.sealed
        return not symbol.const and (symbol in self.writes or by_pointer)

    def statements(self) -> Iterator[Statement]:
        for block in self.blocks:
            yield from block.statements

    def calls(self) -> list["Function"]:
        return [statement.callee for statement in self.statements() if statement.callee]


def assign(target: Var, value: Expr, location: SourceLine) -> Statement:
    return Statement("set", location, (value,), target)

"""Function definitions and their statements.

Each statement becomes blocks and branches as it is met. A switch is the exception: its body is
translated first, to collect the cases, and the code that chooses among them is added after. A loop
is inverted, with its test at the bottom, so that a trip takes one branch and no jump.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pycparser import c_ast

from transpile.cc.front import ctype
from transpile.cc.front.builder import Builder
from transpile.cc.front.ctype import Refusal, Type
from transpile.cc.front.declarations import Declarations
from transpile.cc.front.linkage import Linkage
from transpile.cc.front.source import Node
from transpile.cc.front.values import Value, from_pieces
from transpile.cc.ir import ACCUMULATOR, Block, SourceLine
from transpile.cc.trees import Var, address, const


@dataclass
class _Switch:
    mask: int  # of the bits that its subject has after promotion
    cases: dict[int, Block] = field(default_factory=dict)
    default: Block | None = None


@dataclass(frozen=True)
class _JumpTargets:
    """Where `break`, `continue` and `case` lead at some point of a function."""

    exit: Block | None = None
    next: Block | None = None
    switch: _Switch | None = None


def translate(path: Path, linkage: Linkage, defines: Mapping[str, object]) -> None:
    """Add one C file to a program."""
    unit = _Unit(linkage)
    try:
        for node in linkage.sources.parse(path, defines):
            if isinstance(node, c_ast.FuncDef):
                unit.definition(node)
            elif not isinstance(node, c_ast.Pragma):
                unit.declaration(node)
    except Refusal as refusal:
        raise linkage.sources.error(str(refusal), unit.coord) from None
    except RecursionError:
        raise linkage.sources.error("nested too deeply", unit.coord) from None


class _Unit(Declarations):
    result: Value  # the type that the present function returns, and where a struct goes
    labels: dict[str, Block]
    gotos: list[Node]

    def definition(self, node: Node) -> None:
        type = self.type_of(node.decl)
        self.at(node.decl)
        if not isinstance(node.decl.type, c_ast.FuncDecl):
            raise Refusal("a function needs a parameter list")
        if type.refusal:
            raise Refusal(type.refusal)
        function = self.declare_function(node.decl, type)
        if function.blocks:
            raise Refusal(f"'{function.name}' is already defined")
        function.returns_pointer = type.target.kind == "pointer"
        outside, self.code = self.code, Builder(function, SourceLine("", 0, function.name))
        self._locate(node.decl)
        self.labels, self.gotos, self.addressed = {}, [], _addressed(node.body)
        with self.scope():
            for index, parameter in enumerate(type.parameters):
                function.parameters += self._receive(node.decl.type.args.params[index], parameter)
            self.result = Value(type.target, destination := Var("result", 2, pointer=True))
            if type.target.record:
                function.parameters.append(destination)
            for item in node.body.block_items or ():
                self.statement(item, _JumpTargets())
        self._return_nothing()
        for goto in self.gotos:
            if not self.labels[goto.name].statements:
                self.at(goto)
                raise Refusal(f"there is no label '{goto.name}'")
        self.code = outside

    def _receive(self, node: Node, type: Type) -> list[Var]:
        self.at(node)
        if not node.name:
            raise Refusal("the parameter needs a name")
        self.bind(node.name, local := self.local(node.name, type))
        if not local.in_memory:
            return [piece for piece in local.pieces if isinstance(piece, Var)]
        passed = self.variables(node.name, type if type.is_scalar else ctype.pointer_to(type))
        self.initialise(local, replace(from_pieces(type, passed), in_memory=not type.is_scalar))
        return passed

    def _locate(self, node: Node) -> None:
        self.at(node)
        file = self.linkage.sources.names[int(self.coord.file)]
        self.code.location = SourceLine(file, self.coord.line, self.code.function.name)

    def statement(self, node: Node, targets: _JumpTargets) -> None:
        self._locate(node)
        match node:
            case c_ast.Compound():
                with self.scope():
                    for item in node.block_items or ():
                        self.statement(item, targets)
            case c_ast.Decl() | c_ast.Typedef() | c_ast.StaticAssert():
                self.declaration(node)
            case c_ast.DeclList():
                for declaration in node.decls:
                    self.declaration(declaration)
            case c_ast.If():
                self._if(node, targets)
            case c_ast.For() | c_ast.While() | c_ast.DoWhile():
                with self.scope():
                    self._loop(node, targets)
            case c_ast.Switch():
                self._switch(node, targets)
            case c_ast.Case() | c_ast.Default():
                self._case(node, targets)
            case c_ast.Break():
                self._leave(targets.exit, "break is outside any loop or switch")
            case c_ast.Continue():
                self._leave(targets.next, "continue is outside any loop")
            case c_ast.Goto():
                self.gotos.append(node)
                self.code.jump(self.labels.setdefault(node.name, Block()))
            case c_ast.Label():
                if (
                    block := self.labels.setdefault(node.name, Block())
                ) in self.code.function.blocks:
                    raise Refusal(f"there is already a label '{node.name}'")
                self.code.start(block)
                self.code.start(Block())
                self.statement(node.stmt, targets)
            case c_ast.Return():
                self._return(node)
            case c_ast.EmptyStatement() | c_ast.Pragma():
                pass
            case _:
                self.effect(node)

    def _leave(self, target: Block | None, otherwise: str) -> None:
        if not target:
            raise Refusal(otherwise)
        self.code.jump(target)

    def _if(self, node: Node, targets: _JumpTargets) -> None:
        done = Block()
        while isinstance(node, c_ast.If):  # a loop, as a chain of `else if` may be long
            self._locate(node)
            self.condition(node.cond, yes := Block(), no := Block())
            self.code.start(yes)
            self.statement(node.iftrue, targets)
            self.code.jump(done)
            self.code.start(no)
            node = node.iffalse
        if node:
            self.statement(node, targets)
        self.code.start(done)

    def _loop(self, node: Node, targets: _JumpTargets) -> None:
        """The test is at the bottom. A copy of its first part, if short, guards the way in."""
        body, step, test, done = Block(), Block(), Block(), Block()
        if getattr(node, "init", None):
            self.statement(node.init, targets)
        entry = self.code.block
        self.code.jump(body if isinstance(node, c_ast.DoWhile) else test)
        self.code.start(body)
        self.statement(node.stmt, replace(targets, exit=done, next=step))
        self.code.start(step)
        if getattr(node, "next", None):
            self.statement(node.next, targets)
        self.code.start(test)
        if node.cond:
            self._locate(node.cond)
            self.condition(node.cond, body, done)
        else:
            self.code.jump(body)
        nodes = sum(arg.nodes for each in test.statements for arg in each.args)
        if entry.exits == [test] and nodes <= 12:
            entry.statements[-1:], entry.exits = map(replace, test.statements), list(test.exits)
        self.code.start(done)

    def _switch(self, node: Node, targets: _JumpTargets) -> None:
        subject = self.value(node.cond)
        if not subject.type.is_integer:
            raise Refusal("a switch needs an integer")
        *upper, value = [self.code.hold(piece) for piece in subject.pieces]
        switch = _Switch(0xFFFFFFFF if upper else 0xFFFF)
        entry, location, done = self.code.block, self.code.location, Block()
        self.code.block = Block()
        self.statement(node.stmt, replace(targets, exit=done, switch=switch))
        self.code.jump(done)
        self.code.block, self.code.location = entry, location
        default = switch.default or done
        if upper:
            starts = {label >> 16: Block() for label in switch.cases}
            self.code.dispatch(upper[0], sorted(starts.items()), default)
            for top, start in starts.items():
                self.code.start(start)
                cases = {at & 0xFFFF: to for at, to in switch.cases.items() if at >> 16 == top}
                self.code.dispatch(value, sorted(cases.items()), default)
        else:
            cases = {
                const(label, value.size).value: block
                for label, block in switch.cases.items()
                if Value(subject.type, const(label, value.size)).word is const(label, 2)
            }
            self.code.dispatch(value, sorted(cases.items()), default)
        self.code.start(done)

    def _case(self, node: Node, targets: _JumpTargets) -> None:
        switch, block = targets.switch, Block()
        if not switch:
            raise Refusal("this label is outside any switch")
        if isinstance(node, c_ast.Default):
            taken = switch.default = switch.default or block
        else:
            taken = switch.cases.setdefault(self.integer_constant(node.expr) & switch.mask, block)
        if taken is not block:
            raise Refusal("the switch already has this label")
        self.code.start(block)
        for item in node.stmts or ():
            self.statement(item, targets)

    def _return(self, node: Node) -> None:
        type = self.result.type
        value = self.value(node.expr) if node.expr else None
        if (value is None or value.type.kind == "void") != (type.kind == "void"):
            raise Refusal("a void function returns no value" if value else "return needs a value")
        if value and type.is_scalar:
            value = self.convert(value, type)
            if value.upper:
                self.code.emit("store", address(ACCUMULATOR), value.upper)
            self.code.finish("return", [], value.expr)
            return
        if value and type.record:
            self.code.copy(self.result.expr, self.convert(value, type).expr, type)
        self._return_nothing()

    def _return_nothing(self) -> None:
        type = self.result.type
        self.code.finish("return", [], *([const(0, min(type.size, 2))] if type.is_scalar else []))


def _addressed(body: Node) -> set[str]:
    names, pending = set(), [body]
    while pending:
        node = pending.pop()
        if isinstance(node, c_ast.UnaryOp) and node.op == "&" and isinstance(node.expr, c_ast.ID):
            names.add(node.expr.name)
        pending += node
    return names

"""One Python function to one C function."""

import ast
from collections import Counter
from types import FunctionType

from transpile.py2c.catalogue import Definition, snake
from transpile.py2c.kinds import Integer, Kind, Unsupported
from transpile.py2c.numbers import Number
from transpile.py2c.program import Function, Parameter, Program
from transpile.py2c.scope import Variable
from transpile.py2c.spans import FAR, I16, Span
from transpile.py2c.statements import Statements
from transpile.py2c.values import Block, Line, Thing, comment, flatten, identifiers

_ANY_INT = Integer(Span(-FAR, FAR), I16)


def translate_function(
    program: Program, function: FunctionType, owner: type | None, parameters: tuple[Parameter, ...]
) -> Function:
    return _Writer(program, function, owner).write(parameters)


class _Writer(Statements):
    def write(self, parameters: tuple[Parameter, ...]) -> Function:
        program, module = self.program, self.source.name
        title = f"{snake(self.owner.__name__)}_" if self.owner else ""
        wanted = title + self.function.__name__.lstrip("_")
        name = program.claim((self.function, parameters), wanted, module)
        self.result = self._result_kind()
        self.returned = Variable("", word=True)
        inputs = self._walk(parameters)
        while self._improve_guesses():
            inputs = self._walk(parameters)
        result = self.result
        if isinstance(result, Integer):
            result = Integer(self.returned.hull or Span(0, 0), self.returned.ctype, result.names)

        # A parameter that outgrows its type is copied to a variable that is wide enough.
        named, opening = [], []
        for parameter in parameters:
            variable, kind = inputs.get(parameter.name), parameter.kind
            outer = variable.name if variable else ""
            if variable and isinstance(kind, Integer) and variable.ctype is not kind.ctype:
                outer = self.free_name(f"given_{variable.name}")
                opening.append(Line(f"{variable.name} = {outer};", self.node.lineno, variable.name))
            named.append(Parameter(outer, kind))
        given = {parameter.name for parameter in named}
        body = self._without_dead_stores([*opening, *self.lines])
        heading, line = program.heading(name, named, result), self.node.lineno
        declarations = self._declarations(set(identifiers(body)) - given)
        program.definitions[name] = Definition(
            module,
            (3, line),
            [Line(f"{heading};")],
            [
                *comment(ast.get_docstring(self.node) or ""),
                *(Line(heading, line), Line("{", line)),
                declarations + body,
                Line("}", self.node.end_lineno or line),
            ],
            self.needs,
            self.function.__qualname__,
        )
        writes = frozenset(name for name in self.written if name[0] != "$")
        return Function(name, parameters, result, frozenset(self.read), writes, idle=not body)

    def _result_kind(self) -> Kind | None:
        annotation = self.function.__annotations__.get("return")
        if annotation in (int, "int"):
            return _ANY_INT
        try:
            return self.program.annotation(annotation, self.source.name)
        except Unsupported as problem:
            advice = "; to give two results, store them in a record" * ("tuple" in str(annotation))
            raise self.source.error(self.node, f"{problem}{advice}") from None

    def _walk(self, parameters: tuple[Parameter, ...]) -> dict[str, Variable]:
        """Translate the body once. Returns the variable of each parameter that has one."""
        self.start()
        inputs = {}
        for name, kind in parameters:
            if isinstance(kind, Integer):
                variable = inputs[name] = self.variable(name, name)
                if not variable.given:
                    variable.given = variable.ctype = kind.ctype
                    variable.word = kind.ctype.bits == 16
                self.holds(variable, kind.span)
                self.bind(name, variable, Number(kind.span, names=kind.names))
            elif fixed := self.program.dropped(kind):
                self.flow.locals[name] = fixed
            else:
                try:
                    inputs[name] = self.variable(name, name, kind)
                except Unsupported as problem:
                    raise self.source.error(self.node, str(problem)) from None
                self.declared[name] = kind
                self.bind(name, inputs[name], Thing(kind, ""))
        self.statements(self.body)
        if self.reached and self.result and not self.program.dropped(self.result):
            self.fault(
                self.node,
                "this function can reach its end without returning a value; add a `return`",
            )
        return inputs

    def _improve_guesses(self) -> bool:
        """Take in what a walk has learnt. True if that calls for another."""
        copies = len(self.copied)
        for lesson in self.log:
            lesson()
        changed = len(self.copied) > copies
        for variable in (*self.variables.values(), self.returned):
            if (best := variable.best_type()) is not variable.ctype:
                variable.ctype, changed = best, True
            if variable.name in self.program.taken:
                variable.name, changed = self.free_name(variable.name), True
        return changed

    def _without_dead_stores(self, body: Block) -> Block:
        while True:
            uses = Counter(identifiers(body))
            for _, line in flatten(body):
                if line.sets:
                    uses[line.sets] -= identifiers([line]).count(line.sets)
            dead = {line.sets for _, line in flatten(body) if line.sets and not uses[line.sets]}
            if not dead:
                return body
            body = _without(body, dead)

    def _declarations(self, used: set[str]) -> Block:
        rows: list[str] = []
        numbers: dict[str, list[str]] = {}
        for variable in self.variables.values():
            if variable.name not in used:
                continue
            if variable.kind:
                rows.append(self.program.declare_variable(variable.kind, variable.name))
            else:
                numbers.setdefault(variable.ctype.name, []).append(variable.name)
        rows += [f"{ctype} {', '.join(names)}" for ctype, names in numbers.items()]
        return [*(Line(f"{row};", self.node.lineno) for row in rows), *[Line("")] * bool(rows)]


def _without(block: Block, dead: set[str]) -> Block:
    kept = [entry for entry in block if isinstance(entry, list) or entry.sets not in dead]
    return [_without(entry, dead) if isinstance(entry, list) else entry for entry in kept]

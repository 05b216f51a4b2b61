"""Attributes and calls: functions, methods, dispatch by tag, the engine's services, built-ins."""

import ast
import enum
import inspect
import sys
from dataclasses import replace
from functools import partial, reduce
from types import FunctionType, ModuleType
from typing import Any

from transpile.py2c.catalogue import snake
from transpile.py2c.conditions import Conditions
from transpile.py2c.dispatch import definer, dispatcher, unwrap
from transpile.py2c.kinds import (
    Integer,
    Record,
    Service,
    Unsupported,
    concrete,
    enumeration,
    family,
    frozen,
)
from transpile.py2c.numbers import Number, constant, leaf
from transpile.py2c.program import Function, Parameter
from transpile.py2c.scope import describe
from transpile.py2c.values import Known, Thing, Value

_INSTEAD = {
    "divmod": "write `//` and `%`",
    "float": "count in 1/256 of a unit instead",
    "pow": "write a product, or use a table",
    "print": "the console has nowhere to print",
    "round": "add half the divisor before `//`",
    "range": "use it only as a `for` loop's source, and test by `low <= x < high`",
    **dict.fromkeys(["enumerate", "zip", "reversed"], "use it only as a `for` loop's source"),
    **dict.fromkeys(["any", "all", "sum"], "give it a generator, such as `(n for n in row)`"),
}


class Calls(Conditions):
    def attribute(self, node: ast.Attribute) -> Value:
        base, name = self.value(node.value), node.attr
        if isinstance(base, Number) and name == "value":
            return replace(base, names=None)
        if isinstance(base, Number) and isinstance(member := _enum_member(base, name), property):
            return self._invoke(unwrap(member), base.names, base, node)
        if isinstance(base, Known) and hasattr(base.value, name):
            if isinstance(base.value, ModuleType):
                return self.module_name(base.value, name)
            return self.static(getattr(base.value, name))
        if isinstance(base, Thing) and isinstance(base.kind, Record):
            cls, base = base.kind.cls, self.settled(base, node.value)
            if place := self.field(base, name):
                return self.read_place(place)
            member = inspect.getattr_static(cls, name, None)
            if isinstance(member, property):
                return self._method(base, cls, name, node)
            if all(hasattr(each, name) for each in (concrete(cls) if family(cls) else [cls])):
                if isinstance(member, FunctionType):
                    raise Unsupported(f"{name} is a method; call it")
                return self.class_constant(base, cls, name)
        raise Unsupported(f"{describe(base)} has no field {name} that the console can read")

    def call(self, node: ast.Call) -> Value:
        if any(isinstance(a, ast.Starred) for a in node.args) or not all(
            k.arg for k in node.keywords
        ):
            raise Unsupported("`*` and `**` are not supported in a call; write each argument")
        match node.func:
            case ast.Attribute(ast.Call(ast.Name("super"), arguments), name) if self.owner:
                receiver = self.name(self.node.args.args[0].arg)
                start = self.value(arguments[0]) if arguments else Known(self.owner)
                order = self.owner.__mro__
                parents = order[order.index(getattr(start, "value", None)) + 1 :]
                parent = next((cls for cls in parents if name in vars(cls)), None)
                if not parent:
                    raise Unsupported(f"no base class has a method {name}")
                return self._invoke(unwrap(vars(parent)[name]), parent, receiver, node)
            case ast.Attribute(base, name):
                receiver = self.value(base)
                if isinstance(receiver, Number) and inspect.isfunction(
                    method := _enum_member(receiver, name)
                ):
                    return self._invoke(method, receiver.names, receiver, node)
                if isinstance(receiver, Known) and not isinstance(
                    receiver.value, type | ModuleType
                ):
                    receiver = self.thing(receiver)
                if isinstance(receiver, Thing) and isinstance(receiver.kind, Record | Service):
                    return self._method(self.settled(receiver, base), receiver.kind.cls, name, node)
                if not isinstance(receiver, Known) or not hasattr(receiver.value, name):
                    raise Unsupported(
                        f"{describe(receiver)} has no method {name} here; write a def"
                    )
                callee: Value = Known(getattr(receiver.value, name))
                if isinstance(cls := receiver.value, type) and definer(cls, name):
                    return self._through_class(cls, name, node)
            case other:
                callee = self.value(other)
        target = callee.value if isinstance(callee, Known) else None
        if isinstance(target, FunctionType) and not _is_library(target):
            return self._invoke(target, None, None, node)
        return self._builtin(target, node)

    def _through_class(self, cls: type, name: str, node: ast.Call) -> Value:
        """`Class.method(self, ...)`, or a static method."""
        owner = definer(cls, name) or cls
        member = vars(owner)[name]
        if isinstance(member, staticmethod) or not node.args:
            return self._invoke(unwrap(member), None, None, node, title=owner)
        rest = ast.copy_location(ast.Call(node.args[0], node.args[1:], node.keywords), node)
        return self._invoke(unwrap(member), owner, self.value(node.args[0]), rest)

    def _method(self, receiver: Thing, cls: type, name: str, node: ast.expr) -> Value:
        owner = definer(cls, name)
        if not owner:
            raise Unsupported(f"{cls.__name__} has no method {name}")
        member = vars(owner)[name]
        overridden = family(cls) if isinstance(receiver.kind, Record) else None
        owners = {definer(each, name) for each in concrete(cls)} if overridden else {owner}
        if len(owners) > 1:
            function = unwrap(member)
            parameters = self.program.parameters(function, cls)
            arguments = self._arguments(function, parameters, receiver, node)
            return self._result(dispatcher(self.program, cls, name), arguments, node)
        owner = owners.pop() or owner
        member = vars(owner)[name]
        if isinstance(member, staticmethod):
            return self._invoke(unwrap(member), None, None, node, title=owner)
        if isinstance(receiver.kind, Record) and issubclass(owner, cls):
            receiver = replace(receiver, kind=replace(receiver.kind, cls=owner))
        return self._invoke(unwrap(member), owner, receiver, node)

    def _invoke(
        self,
        function: FunctionType,
        owner: type | None,
        receiver: Value | None,
        node: ast.expr,
        title: type | None = None,
    ) -> Value:
        if isinstance(receiver, Thing) and isinstance(receiver.kind, Record):
            owner = owner if family(receiver.kind.cls) else receiver.kind.cls
        parameters = self.program.parameters(function, owner)
        arguments = self._arguments(function, parameters, receiver, node)
        if isinstance(receiver, Thing) and isinstance(receiver.kind, Service):
            return self._service(receiver, function, parameters, arguments, node)
        parameters = tuple(map(_specialised, parameters, arguments))
        callee = self.program.function(function, owner or title, parameters)
        return self._result(callee, arguments, node)

    def _arguments(
        self,
        function: FunctionType,
        parameters: tuple[Parameter, ...],
        receiver: Value | None,
        node: ast.expr,
    ) -> list[Value]:
        """A value for each parameter."""
        given = [node] * bool(receiver)
        keywords = node.keywords if isinstance(node, ast.Call) else []
        given += node.args if isinstance(node, ast.Call) else []
        values = self.in_order(
            [*given, *(k.value for k in keywords)], [receiver] if receiver else []
        )
        if not keywords and len(values) == len(parameters):
            return values
        named = {str(k.arg): v for k, v in zip(keywords, values[len(given) :], strict=True)}
        signature = inspect.signature(function)
        try:
            bound = signature.bind(*values[: len(given)], **named).arguments
        except TypeError as problem:
            raise Unsupported(f"this call of {function.__name__} is wrong: {problem}") from None
        return [bound.get(n) or self.static(signature.parameters[n].default) for n, _ in parameters]

    def _service(
        self,
        service: Thing,
        function: FunctionType,
        parameters: tuple[Parameter, ...],
        arguments: list[Value],
        node: ast.expr,
    ) -> Value:
        """A call of the engine. It may be a macro, so its arguments must do nothing."""
        assert isinstance(service.kind, Service)
        self.needs.add(service.kind.cls.__name__)
        for index, argument in enumerate(arguments):
            if argument.writes:
                arguments[index] = self.keep(argument, node, parameters[index].name)
        result = self.program.annotation(
            function.__annotations__.get("return"), function.__module__
        )
        touched = frozenset([service.text])
        name = f"{snake(service.kind.cls.__name__)}_{function.__name__}"
        return self._result(Function(name, parameters, result, touched, touched), arguments, node)

    def _result(self, callee: Function, arguments: list[Value], node: ast.expr) -> Value:
        texts, reads, writes = [], callee.reads, callee.writes
        for (_, kind), argument in zip(callee.parameters, arguments, strict=True):
            text = self.convert(argument, kind, node).text
            reads, writes = reads | argument.reads, writes | argument.writes
            if not self.program.dropped(kind):
                texts.append(text)
        text, result = f"{callee.name}({', '.join(texts)})", callee.result
        self.read |= callee.reads
        self.wrote(callee.writes)
        if isinstance(result, Integer):
            number = leaf(result.span, text, result.ctype)
            number.reads, number.writes, number.names = reads, writes, result.names
            return self.recall(number, text)
        fixed = self.program.dropped(result) if result else Known(None)
        if result and not fixed:
            return Thing(result, text, False, reads, writes)
        if not callee.idle or writes:
            self.emit(f"{text};")
        return fixed or Known(None)

    def _builtin(self, target: Any, node: ast.Call) -> Value:
        name = getattr(target, "__name__", "this")
        is_enum = isinstance(target, type) and issubclass(target, enum.Enum)
        if target not in (min, max, abs, len, bool, int, ord, type, isinstance) and not is_enum:
            if hasattr(target, "__dataclass_fields__"):
                raise Unsupported(f"no {name} can be made at run time; set the fields of one")
            raise Unsupported(f"{name} cannot be called here; {_INSTEAD.get(name, 'write a def')}")
        if node.keywords:
            raise Unsupported(f"{name} takes no keywords on the console")
        if target is bool and len(node.args) == 1:
            return self.as_number(self.test(node.args[0]))
        values = self.in_order(node.args)
        match name, values:
            case "min" | "max", [_, _, *_]:
                pick = partial(self.extreme, name, node=node)
                return reduce(pick, map(self.number, values))
            case "abs", [value]:
                return self.absolute(self.number(value), node)
            case "len", [value]:
                return self.length(value)
            case "ord", [Known(str(text))] if len(text) == 1:
                shown = text.isalnum() and text.isascii()
                return constant(ord(text), f"'{text}'" if shown else "")
            case "ord", [Number(letter=True) as letter]:
                return replace(letter, letter=False)
            case "int", [Number(letter=False) as number]:
                return replace(number, names=None)
            case "type", [value]:
                return self.tag(value)
            case "isinstance", [value, Known(type() as cls)] if family(cls):
                return self._is_instance(value, cls, node)
            case _, [Number() as number] if is_enum:
                span = number.span.trusting(enumeration(target).span)
                return replace(number, span=span, names=target)
        given = " and ".join(map(describe, values)) or "nothing"
        advice = "; write a loop over it" * (name in ("min", "max"))
        raise Unsupported(f"{name} cannot be given {given} on the console{advice}")

    def _is_instance(self, value: Value, cls: type, node: ast.Call) -> Number:
        record = self.settled(self.thing(value), node)
        tag = self.tag(record)
        if not (isinstance(record.kind, Record) and family(record.kind.cls) is family(cls)):
            return constant(False)
        first, last = self.program.tag(concrete(cls)[0]), self.program.tag(concrete(cls)[-1])
        relations = [("==", first)] if first.span == last.span else [(">=", first), ("<=", last)]
        steps = [partial(self.compare, relation, tag, end, node) for relation, end in relations]
        return self.as_number(self.chain(True, steps, node))


def _is_library(function: FunctionType) -> bool:
    return function.__module__.partition(".")[0] in sys.stdlib_module_names


def _enum_member(number: Number, name: str) -> object:
    """What the number's enum itself defines by that name."""
    return vars(number.names).get(name) if number.names else None


def _specialised(parameter: Parameter, argument: Value) -> Parameter:
    """A mutable subclass has a layout of its own, so it gets a function of its own."""
    kind, given = parameter.kind, getattr(argument, "kind", None)
    if not (isinstance(kind, Record) and isinstance(given, Record)) or frozen(kind.cls):
        return parameter
    if issubclass(given.cls, kind.cls):
        return Parameter(parameter.name, Record(given.cls, inline=True))
    return parameter

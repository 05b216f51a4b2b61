"""The program as a whole: its root, the records that have one instance, and its functions."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NamedTuple

from transpile.py2c.catalogue import Catalogue, Definition, plain, snake
from transpile.py2c.kinds import (
    Array,
    Counted,
    Integer,
    Kind,
    Record,
    Service,
    Unsupported,
    class_error,
    concrete,
    frozen,
    inline,
)
from transpile.py2c.numbers import NOTHING
from transpile.py2c.values import Block, Line, Thing, Value, comment


class Parameter(NamedTuple):
    name: str
    kind: Kind


@dataclass(frozen=True, slots=True)
class Function:
    """What a caller needs to know of a translated function."""

    name: str
    parameters: tuple[Parameter, ...]
    result: Kind | None
    reads: frozenset[str] = NOTHING
    writes: frozenset[str] = NOTHING
    idle: bool = False
    """Whether it does nothing at all."""


Translator = Callable[["Program", FunctionType, type | None, tuple[Parameter, ...]], Function]


class Program(Catalogue):
    """Translates each function when it is first called, so that its effects are known."""

    def __init__(
        self,
        root: type,
        rom: Collection[str],
        state: str | None,
        foreign: Mapping[type, str],
        reserved: Collection[str],
        translator: Translator,
    ) -> None:
        super().__init__(foreign, reserved)
        self.root, self.rom = root, rom
        self._translator = translator
        self.dispatchers: dict[tuple[type, str], Function] = {}
        self._functions: dict[object, Function | None] = {}
        self._parameters: dict[object, tuple[Parameter, ...]] = {}
        for cls in foreign:
            self.taken |= {f"{snake(cls.__name__)}_{name}" for name in vars(cls)}
        fields = self.kinds.fields(root)
        self.globals = {name: self._global(name) for name in fields if name in rom or not state}
        self.variables = list(self.globals.values())
        if state:
            self.variables.append(self._gather(state))
            self.globals = {n: self.globals.get(n, f"{state}.{plain(n)}") for n in fields}
        self.singletons = self._singletons()

    def annotation(self, text: Any, module: str) -> Kind | None:
        return None if text in (None, "None") else self.kinds.written(text, module)

    def dropped(self, kind: Kind) -> Value | None:
        """What a value of this kind must be, if it has no choice and so needs no variable."""
        if isinstance(kind, Service):
            return Thing(kind, snake(kind.cls.__name__))
        return self.singletons.get(kind.cls) if isinstance(kind, Record) else None

    def parameters(self, function: FunctionType, owner: type | None) -> tuple[Parameter, ...]:
        """A function's parameters. If it is a method of `owner`, the first is one of those."""
        if (function, owner) not in self._parameters:
            source = self.source(function.__module__)
            node = source.function(function)
            if not node:
                raise Unsupported(
                    f"{function.__name__} must be a plain def in a module or class, "
                    "in a file that has not changed since it was imported"
                )
            if node.args.vararg or node.args.kwarg:
                raise source.error(node, "*args and **kwargs are not supported; name each one")
            found: list[Parameter] = []
            for argument in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs):
                annotation = function.__annotations__.get(argument.arg)
                try:
                    kind = self.annotation(annotation if found or not owner else owner, source.name)
                    if not kind:
                        raise Unsupported(f"{argument.arg} needs an annotation, such as u8")
                except Unsupported as problem:
                    raise source.error(argument, str(problem)) from None
                found.append(Parameter(argument.arg, kind))
            self._parameters[function, owner] = tuple(found)
        return self._parameters[function, owner]

    def function(
        self, function: FunctionType, owner: type | None, parameters: tuple[Parameter, ...]
    ) -> Function:
        key = function, parameters
        if key not in self._functions:
            self._functions[key] = None
            self._functions[key] = self._translator(self, function, owner, parameters)
        if translated := self._functions[key]:
            return translated
        raise Unsupported(f"{function.__name__} comes to call itself; write a loop instead")

    def heading(self, name: str, parameters: list[Parameter], result: Kind | None) -> str:
        kept = [self.declare_variable(k, n) for n, k in parameters if not self.dropped(k)]
        call = f"{name}({', '.join(kept) or 'void'})"
        returns = result and not self.dropped(result)
        return self.declare_variable(result, call) if result and returns else f"void {call}"

    def power_on(self) -> Block:
        """Statements that give the root's fields their defaults, in RAM that starts zeroed."""
        if hasattr(self.root, "__post_init__"):
            raise class_error(
                self.root, "`__post_init__` is not called here; use the first entry point"
            )
        lines: Block = []
        seen: dict[int, object] = {}
        for field in dataclasses.fields(self.root):
            factory = field.default_factory
            value = field.default if factory is dataclasses.MISSING else factory()
            if field.name not in self.rom and value is not dataclasses.MISSING:
                kind = self.kinds.fields(self.root)[field.name].kind
                try:
                    lines += self._defaults(kind, value, self.globals[field.name], seen)
                except Unsupported as problem:
                    raise class_error(self.root, str(problem), field.name) from None
        return lines

    def _defaults(
        self, kind: Kind, value: Any, path: str, seen: dict[int, object]
    ) -> Iterator[Line]:
        """`seen` holds the lists and records so far. In C, no two places can be one."""
        if isinstance(value, list) or (isinstance(kind, Record) and not frozen(kind.cls)):
            if id(value) in seen:
                raise Unsupported(
                    f"{path} starts as an object that is also elsewhere; make each anew"
                )
            seen[id(value)] = value
        match kind:
            case Integer():
                if not (isinstance(value, int) and kind.span.low <= value <= kind.span.high):
                    raise Unsupported(f"{path} starts as {value!r}, but must be {kind.span}")
                if value:
                    yield Line(f"{path} = {self.number(value).term.text};")
            case Array():
                if not isinstance(value, Collection):
                    raise Unsupported(f"{path} starts as {value!r}, but must have items")
                if len(value) != kind.length:
                    raise Unsupported(f"{path} starts with {len(value)} items, not {kind.length}")
                for index, item in enumerate(value):
                    yield from self._defaults(kind.item, item, f"{path}[{index}]", seen)
            case Record() if not frozen(kind.cls):
                if type(value) is not kind.cls:
                    raise Unsupported(f"{path} must start as a plain {kind.cls.__name__}")
                for name, member, _ in self.kinds.fields(kind.cls).values():
                    if hasattr(value, name):
                        inner = f"{path}.{plain(name)}"
                        yield from self._defaults(member, getattr(value, name), inner, seen)
            case _ if value is not None:
                raise Unsupported(f"{path} points into ROM, so it can have no default; set it")

    def _global(self, field: str) -> str:
        kind = self.kinds.fields(self.root)[field].kind
        if field in self.rom:
            self.taken.discard(field)
        name, module = self.claim((self.root, field), field), self.root.__module__
        note = self.source(module).class_notes(self.root)[1].get(field, "")
        try:
            if field in self.rom and isinstance(kind, Record):
                declaration, source = self.declare(Record(kind.cls, True), name, const=True), []
            else:
                declaration = self.declare(kind, name)
                source = [Line(f"{declaration};")]
        except Unsupported as problem:
            raise class_error(self.root, str(problem), field) from None
        header: Block = [*comment(note), Line(f"extern {declaration};")]
        self.definitions[name] = Definition(module, (2, 0), header, list(source))
        return name

    def _gather(self, name: str) -> str:
        """Define one global struct for all the root's fields that have no global of their own."""
        self.taken.add(name)
        declaration = self.declare(Record(self.root, True), name)
        header: Block = [Line(f"extern {declaration};")]
        source: Block = [Line(f"{declaration};")]
        self.definitions[name] = Definition(self.root.__module__, (2, 0), header, source)
        return name

    def _singletons(self) -> dict[type, Thing]:
        """Each class with just one instance, and where that lies."""
        places: dict[type, Thing | None] = {self.root: Thing(Record(self.root, True), "", True)}

        def visit(kind: Kind, path: str | None) -> None:
            if isinstance(kind, Array | Counted):
                visit(kind.item, None)
            elif isinstance(kind, Record) and places.get(kind.cls, True):
                if not kind.inline or kind.cls in places:
                    path = None
                places[kind.cls] = Thing(kind, path, True) if path else None
                for cls in concrete(kind.cls) if frozen(kind.cls) else (kind.cls,):
                    for name, member, _ in self.kinds.fields(cls).values():
                        visit(member, path and f"{path}.{plain(name)}")

        for name, kind, _ in self.kinds.fields(self.root).values():
            in_rom = name in self.rom and isinstance(kind, Record)
            visit(inline(kind) if in_rom else kind, self.globals[name])
        return {cls: place for cls, place in places.items() if place}

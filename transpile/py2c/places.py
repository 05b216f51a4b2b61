"""Names, fields and items: reading them, and storing to them."""

import ast
import builtins
import enum
from dataclasses import replace
from functools import partial
from types import ModuleType

from transpile.py2c.arithmetic import Arithmetic, Site
from transpile.py2c.catalogue import snake
from transpile.py2c.kinds import (
    LETTERS,
    Array,
    Counted,
    Integer,
    Kind,
    Record,
    Text,
    Unsupported,
    concrete,
    family,
    frozen,
    inline,
)
from transpile.py2c.numbers import (
    NOTHING,
    PRIMARY,
    RANKS,
    UNARY,
    Number,
    Term,
    constant,
    exact,
    leaf,
    low,
)
from transpile.py2c.scope import Variable, describe, fits
from transpile.py2c.spans import I8, NATURAL, U8, Span
from transpile.py2c.values import Fact, Known, Place, Thing, Value, in_memory

ITEMS = "[]"
"""The name that every list's items are tracked by, since a list may have several names."""


class Places(Arithmetic):
    # Names

    def name(self, name: str) -> Value:
        if name in self.assignments or name in self.arguments:
            value = self.flow.locals.get(name)
            if value is None:
                raise Unsupported(
                    f"{name} may be unset here, or of two types; give it a value on every path"
                )
            if not isinstance(value, Number):
                if in_memory(value) and f"={name}" not in self.flow.facts:
                    self.log.append(partial(self.copied.add, name))
                return value
            variable = self.variable(name, name)
            number = self.load(variable, self.flow.facts[f"${variable.name}"].span)
            if isinstance(declared := self.declared.get(name), Integer):
                number.span = number.span.trusting(declared.span)
            number.letter, number.names = value.letter, value.names
            return number
        if name in self.function.__globals__:
            return self.module_name(self.source.module, name)
        if hasattr(builtins, name):
            return Known(getattr(builtins, name))
        raise Unsupported(f"{name} is not defined")

    def module_name(self, module: ModuleType, name: str) -> Value:
        value = getattr(module, name)
        if isinstance(value, type | ModuleType) or callable(value):
            return Known(value)
        if not str(getattr(module, "__file__", "")).endswith(".py"):
            return self.static(value)
        home, name = self.program.home(module.__name__, name)
        if isinstance(value, enum.Enum):
            return self.program.number(value)  # type: ignore[arg-type]
        if isinstance(value, int):
            return self.program.number(value, name, home)
        return Known(value, name, home)

    def static(self, value: object) -> Value:
        return self.program.number(value) if isinstance(value, int) else Known(value)

    def assign(self, name: str, value: Value, node: Site) -> None:
        """Store to a local."""
        declared = self.declared.get(name)
        if isinstance(value, Number) or isinstance(declared, Integer):
            number, variable = self.number(value), self.variable(name, name)
            span = number.span
            if isinstance(declared, Integer):
                span = self.checked(number, declared, node).span.trusting(declared.span)
                variable.given = declared.ctype
            self.set_variable(variable, number, span)
            self.bind(name, variable, replace(number, span=span))
            return
        once = self.assignments[name] == 1 and name not in self.arguments
        if isinstance(value, Known) and once and not declared:
            self.flow.locals[name] = value
            return
        thing = self.thing(value, declared)
        if declared and not fits(thing.kind, declared):
            raise Unsupported(f"{name} is {describe(Thing(declared, ''))}, not {describe(thing)}")
        stays = once and name not in self.copied and self._is_global(thing)
        if stays or self.program.dropped(thing.kind):
            # The local needs no variable, as long as what it stands for does not change.
            self.flow.locals[name] = thing
            self.flow.facts[f"={name}"] = Fact(NATURAL, thing.reads)
            return
        kind = declared or thing.kind
        variable = self.variable(name, name, kind)
        self.emit(f"{variable.name} = {thing.pointer.text};", "" if thing.writes else variable.name)
        self.bind(name, variable, Thing(kind, ""))

    def bind(self, name: str, variable: Variable, value: Number | Thing) -> None:
        """Note that a local now holds a value."""
        key = f"${variable.name}"
        self.wrote(frozenset([key]))
        if isinstance(value, Thing):
            self.flow.locals[name] = Thing(
                inline(value.kind), variable.name, reads=frozenset([key])
            )
        else:
            self.flow.locals[name] = Number(NATURAL, letter=value.letter, names=value.names)
            # What was known of a difference from the value now holds of the variable.
            ending = f" - {value.key})"
            for text, fact in list(self.flow.facts.items()):
                if text.endswith(ending):
                    inherited = Fact(fact.span, fact.reads | {key})
                    self.flow.facts[f"{text.removesuffix(ending)} - {key})"] = inherited
            self.flow.facts[key] = Fact(value.span.bounded(), frozenset([key]))

    def _is_global(self, thing: Thing) -> bool:
        """Whether a thing is as cheap to reach by its own name as through a variable."""
        start, *members = thing.text.split(".")
        return start in self.program.variables and all(map(str.isidentifier, members))

    # Fields

    def field(self, record: Thing, name: str) -> Place | None:
        kind, program = record.kind, self.program
        if not isinstance(kind, Record) or name not in program.kinds.fields(kind.cls):
            return None
        member = program.kinds.fields(kind.cls)[name]
        if kind.cls is program.root:
            if name in program.rom and isinstance(member.kind, Record):
                return Place(Record(member.kind.cls, True), program.globals[name], NOTHING, "")
            text = program.globals[name]
        else:
            self.needs.add(program.struct(kind))
            text = record.member(program.member(kind.cls, name))
        tracked = "" if frozen(kind.cls) else f"{member.owner.__name__}.{name}"
        return Place(member.kind, text, record.reads, tracked)

    def class_constant(self, record: Thing, cls: type, name: str) -> Value:
        """A class's attribute. Where subclasses differ it is a table by tag."""
        base = family(cls)
        values = [getattr(leaf, name) for leaf in (concrete(cls) if base else [cls])]
        if not base or all(value == values[0] for value in values):
            return self.static(values[0])
        row = tuple(getattr(leaf, name, values[0]) for leaf in concrete(base))
        table = Known(row, f"{snake(base.__name__)}_{name}", base.__module__)
        return self.read_place(self._item(self.program.table(table), self.tag(record).term, record))

    def tag(self, record: Value) -> Number:
        """`type(record)`."""
        kind = record.kind if isinstance(record, Thing) else None
        if not (isinstance(record, Thing) and isinstance(kind, Record) and family(kind.cls)):
            raise Unsupported("only a frozen record with subclasses has a type at run time")
        self.needs.add(self.program.struct(kind))
        members = concrete(kind.cls)
        tags = [self.program.tag(cls).span.low for cls in (members[0], members[-1])]
        number = leaf(Span(*tags), record.member("tag"), U8)
        number.reads, number.writes = record.reads, record.writes
        return self.recall(number, number.term.text)

    def read_place(self, place: Place) -> Value:
        kind = place.kind
        is_struct = isinstance(kind, Record) and kind.inline
        reads = place.reads
        if place.name and not (is_struct or isinstance(kind, Array)):
            reads |= {place.name}
            self.read.add(place.name)
        if isinstance(kind, Integer):
            number = leaf(kind.span, place.text, kind.ctype)
            number.reads, number.names = reads, kind.names
            return self.recall(number, place.text)
        if isinstance(kind, Counted) and kind.paged:
            call = f"({self.program.declare(kind, '')})page_in({place.text})"
            return Thing(replace(kind, paged=False), call, reads=reads, rank=UNARY)
        return Thing(kind, place.text, is_struct, reads)

    def store(self, place: Place, value: Value, node: Site) -> None:
        kind = place.kind
        if not place.name:
            raise Unsupported("this lies in ROM; only a mutable record or a list can change")
        if isinstance(kind, Array) or (isinstance(kind, Record) and kind.inline):
            raise Unsupported("a whole record or list cannot be replaced; set each of its parts")
        if not isinstance(kind, Integer):
            self.emit(f"{place.text} = {self.convert(value, kind, node).text};")
            self.wrote(frozenset([place.name]))
            return
        number = self.checked(self.number(value), kind, node)
        self.emit(f"{self.assignment(place.text, kind.ctype, number)};")
        self.wrote(frozenset([place.name]))
        if place.name not in place.reads:
            span = number.span.trusting(kind.span)
            self.flow.facts[place.text] = Fact(span, place.reads | {place.name})

    # Items

    def length(self, sequence: Value) -> Number:
        if isinstance(sequence, Known) and isinstance(sequence.value, str | tuple | enum.EnumType):
            return constant(len(sequence.value))
        thing = self.thing(sequence)
        match thing.kind:
            case Array():
                self.discard(thing)
                return constant(thing.kind.length)
            case Counted():
                self.needs.add(self.program.struct(thing.kind))
                number = leaf(thing.kind.lengths, thing.member("count"), U8)
            case Text():
                number = leaf(thing.kind.lengths, f"text_length({thing.text})", U8)
            case _:
                raise Unsupported(f"{describe(thing)} has no length and no items")
        number.reads, number.writes = thing.reads, thing.writes
        return self.recall(number, number.term.text)

    def items(self, sequence: Thing) -> tuple[Kind, Term]:
        """The kind of a sequence's items, and C for the array of them."""
        match sequence.kind:
            case Array(item=item):
                array = Term(sequence.text, sequence.rank)
            case Counted(item=item):
                self.needs.add(self.program.struct(sequence.kind))
                array = Term(sequence.member("items"))
            case Text():
                return Integer(LETTERS, I8), Term(sequence.text, sequence.rank)
            case _:
                raise Unsupported(f"{describe(sequence)} has no items")
        if isinstance(item, Record):
            self.needs.add(self.program.struct(item))
        return item, array

    def index(self, sequence: Thing, value: Value, node: Site) -> Number:
        """A position in a sequence. Python raises for one past the end, so it lies before that."""
        if isinstance(value, Known) and isinstance(value.value, type):
            value = self.program.tag(value.value)
        index = self.number(value)
        if index.writes:
            index = self.keep(index, node, "index")
        if index.constant and index.span.low < 0:
            index = self.binary("-", self.length(sequence), self.unary("-", index), node)
        elif index.span.low < 0:
            self.fault(
                node,
                f"this index has values {index.span}, and only a constant may count from the "
                "end; test it first, or annotate it (`index: u8 = ...`)",
            )
        kind = sequence.kind
        most = kind.length if isinstance(kind, Array) else getattr(kind, "lengths", U8.span).high
        if index.constant and not 0 <= index.span.low < most:
            self.fault(node, f"this index is out of range: there are at most {most} items")
        if index.constant:
            return index
        return replace(index, span=index.span.trusting(Span(0, most - 1)))

    def item(self, sequence: Thing, value: Value, node: Site) -> Place:
        index = self.index(sequence, value, node)
        # A sum of plain bytes is left uncast, so that a constant can join the address instead.
        if index.operator == "+" and all(map(_is_plain_byte, index.operands)):
            return self._item(sequence, low(index, 8), index)
        return self._item(sequence, exact(index, U8), index)

    def _item(self, sequence: Thing, index: Term, source: Value) -> Place:
        kind, array = self.items(sequence)
        mutable = isinstance(sequence.kind, Array) and sequence.kind.mutable
        text = f"{array.at(PRIMARY)}[{index.text}]"
        return Place(kind, text, sequence.reads | source.reads, ITEMS if mutable else "")

    def subscript(self, node: ast.Subscript) -> Value:
        if isinstance(node.slice, ast.Slice):
            if not node.slice.lower or node.slice.upper or node.slice.step:
                raise Unsupported("outside a `for`, the only slice is `text[start:]`")
            text, start = self.in_order([node.value, node.slice.lower])
            return self.rest_of_text(text, start, node)
        sequence, index = self.in_order([node.value, node.slice])
        if isinstance(sequence, Known) and isinstance(index, Number) and index.constant:
            row = sequence.value
            if isinstance(row, str | tuple) and -len(row) <= index.span.low < len(row):
                return self.static(row[index.span.low])
        thing = self.settled(self.thing(sequence), node.value)
        value = self.read_place(self.item(thing, index, node.slice))
        if isinstance(value, Number):
            value.letter = isinstance(thing.kind, Text)
            if value.letter:
                self.learn(value, value.span)
        return value

    def rest_of_text(self, sequence: Value, value: Value, node: ast.expr) -> Thing:
        """`text[start:]`."""
        text, start = self.settled(self.thing(sequence), node), self.number(value)
        if not isinstance(text.kind, Text) or start.span.low < 0:
            raise Unsupported("outside a `for`, the only slice is `text[start:]`, from 0 or more")
        # A letter that has been read is known to be there.
        proven = start.constant and f"{text.base}[{start.span.low - 1}]" in self.flow.facts
        if not proven:
            start = self.extreme("min", start, self.length(text), node)
        rest = f"{Term(text.text, text.rank).at(RANKS['+'])} + {exact(start, U8).at(RANKS['*'])}"
        lengths = Span(0, text.kind.lengths.high)
        return Thing(Text(lengths), rest, False, text.reads | start.reads, start.writes, RANKS["+"])

    def settled(self, thing: Thing, node: ast.expr) -> Thing:
        """A thing whose text can be written twice."""
        return self.keep(thing, node, "object") if thing.writes else thing

    def unpack(self, target: ast.expr, value: Value, node: ast.expr | ast.stmt) -> None:
        """Store to any target."""
        if isinstance(target, ast.Name):
            self.assign(target.id, value, node)
        elif isinstance(target, ast.Tuple | ast.List):
            row = self.keep(self.thing(value), target, "row")
            if not isinstance(row.kind, Array) or row.kind.length != len(target.elts):
                raise Unsupported(f"only a tuple of {len(target.elts)} items can be unpacked here")
            for index, part in enumerate(target.elts):
                self.unpack(part, self.read_place(self.item(row, constant(index), node)), node)
        else:
            mark = len(self.written)
            lines, place = self.capture(self.place, target)
            stale = not value.reads.isdisjoint(self.written[mark:])
            if stale or (value.writes and (lines or value.writes & place.reads)):
                value = self.keep(value, target, "value")
            self.lines += lines
            self.store(place, value, node)

    def place(self, target: ast.expr) -> Place:
        """The field or item that an assignment names."""
        if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            sequence, index = self.in_order([target.value, target.slice])
            return self.item(self.settled(self.thing(sequence), target.value), index, target.slice)
        if isinstance(target, ast.Attribute):
            record = self.value(target.value)
            record = self.settled(self.thing(record), target.value)
            if place := self.field(record, target.attr):
                return place
            raise Unsupported(f"{target.attr} is not a field of a mutable record")
        raise Unsupported("only a variable, a field or an item can be assigned")


def _is_plain_byte(number: Number) -> bool:
    return number.span.within(U8.span) and (number.constant or number.storage is U8)

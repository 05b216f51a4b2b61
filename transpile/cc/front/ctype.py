"""C's types, as laid out for the 6809: big-endian, without padding, with a 16-bit `int`.

A `Type` is an immutable value. Structs and unions are the exception: each refers to one `Record`,
which is filled in when its definition is reached, and two are the same type only if they share it.
A type that is not supported, such as `float`, still exists, so that a header may name it. It is
refused when something needs its size or its value.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Refusal(Exception):
    """A fault in the C. Whoever catches it knows the location."""


class ScalarField(NamedTuple):
    """One scalar inside a global, such as `bodies[2].y`."""

    path: str
    offset: int
    size: int
    signed: bool


class Bits(NamedTuple):
    """Where a bit-field lies in its byte or word."""

    shift: int
    length: int

    @property
    def mask(self) -> int:
        return ((1 << self.length) - 1) << self.shift


class Member(NamedTuple):
    name: str | None
    type: "Type"
    offset: int


@dataclass(eq=False)
class Record:
    """The body of a struct or union, which is filled in when its definition is reached."""

    union: bool
    members: list[Member] = field(default_factory=list)
    size: int | None = None

    def path_to(self, name: str) -> list[int]:
        """The numbers of the members that lead to a name, through any anonymous ones."""
        for number, member in enumerate(self.members):
            if member.name == name:
                return [number]
            inner = None if member.name else member.type.record
            if inner and (rest := inner.path_to(name)):
                return [number, *rest]
        return []


@dataclass(frozen=True)
class Type:
    kind: str  # void, bool, int, pointer, array, record, function or unsupported
    width: int = 0
    signed: bool = False
    const: bool = False
    volatile: bool = False
    inner: "Type | None" = None
    length: int | None = None
    record: Record | None = None
    parameters: tuple["Type", ...] = ()
    bits: Bits | None = None
    refusal: str = ""  # why it cannot be used; a header may still name it

    @property
    def target(self) -> "Type":
        """What a pointer points to, an array holds or a function returns."""
        assert self.inner
        return self.inner

    @property
    def size(self) -> int:
        if self.width:
            return self.width
        if self.length is not None:
            return self.length * self.target.size
        if self.record and self.record.size is not None:
            return self.record.size
        if self.kind in ("void", "function"):
            raise Refusal(f"{'void' if self.kind == 'void' else 'a function'} has no size")
        raise Refusal(self.refusal or "the type is incomplete")

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "bool")

    @property
    def is_long(self) -> bool:
        return self.width == 4

    @property
    def is_scalar(self) -> bool:
        return self.width > 0

    @property
    def holds_callee(self) -> bool:
        """Whether an object of this type has a pointer to a function in it."""
        if self.record:
            return any(member.type.holds_callee for member in self.record.members)
        if self.kind == "array":
            return self.target.holds_callee
        return self.kind == "pointer" and self.target.kind == "function"

    @property
    def read_only(self) -> bool:
        return self.target.read_only if self.kind == "array" else self.const and not self.volatile

    @property
    def shape(self) -> object:
        """What two declarations of one thing must agree on, though in different files."""
        if self.record:
            return "record"
        inner = self.inner and self.inner.shape
        return self.kind, self.width, self.signed, inner, [each.shape for each in self.parameters]

    def qualified(self, const: bool, volatile: bool) -> "Type":
        if not const and not volatile:
            return self
        if self.kind == "array":
            return replace(self, inner=self.target.qualified(const, volatile))
        return replace(self, const=self.const or const, volatile=self.volatile or volatile)

    def fields(self, path: str = "", offset: int = 0) -> Iterator[ScalarField]:
        if self.record:
            for member in self.record.members:
                inner = ".".join(filter(None, (path, member.name)))
                yield from member.type.fields(inner, offset + member.offset)
        elif self.kind == "array":
            for index in range(self.length or 0):
                yield from self.target.fields(f"{path}[{index}]", offset + index * self.target.size)
        else:
            yield ScalarField(path, offset, self.size, self.signed)


VOID = Type("void")
BOOL = Type("bool", 1)
CHAR = Type("int", 1, signed=True)
UCHAR = Type("int", 1)
INT = Type("int", 2, signed=True)
UINT = Type("int", 2)
LONG = Type("int", 4, signed=True)
ULONG = Type("int", 4)
LONG_LONG = Type("unsupported", refusal="long long is not supported: integers have up to 32 bits")
FLOAT = Type(
    "unsupported", refusal="floating point (float, double) is not supported; use fixed point"
)


def pointer_to(target: Type) -> Type:
    return Type("pointer", 2, inner=target)


def array_of(element: Type, length: int | None) -> Type:
    if element.size * (length or 0) > 0xFFFF:
        raise Refusal("the array is larger than 64 KB")
    return Type("array", inner=element, length=length)


def promoted(first: Type, second: Type = INT) -> Type:
    """The type in which two integers meet: C's usual arithmetic conversions."""
    width = max(first.width, second.width, 2)
    unsigned = any(each.width == width and not each.signed for each in (first, second))
    return (ULONG if unsigned else LONG) if width == 4 else UINT if unsigned else INT

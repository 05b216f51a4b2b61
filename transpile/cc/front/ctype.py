"""C's types, as laid out for the 6809: big-endian, without padding, with a 16-bit `int`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Refusal(Exception):
    """A fault in the C. Whoever catches it knows the place."""


class Field(NamedTuple):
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
    kind: str  # void, bool, int, long, pointer, array, record or function
    width: int = 0
    signed: bool = False
    const: bool = False
    volatile: bool = False
    inner: "Type | None" = None
    length: int | None = None
    record: Record | None = None
    parameters: tuple["Type", ...] = ()
    bits: Bits | None = None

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
        raise Refusal("void has no size" if self.kind == "void" else "the type is incomplete")

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "bool", "long")

    @property
    def is_scalar(self) -> bool:
        return self.width > 0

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

    def fields(self, path: str = "", offset: int = 0) -> Iterator[Field]:
        if self.record:
            for member in self.record.members:
                inner = ".".join(filter(None, (path, member.name)))
                yield from member.type.fields(inner, offset + member.offset)
        elif self.kind == "array":
            for index in range(self.length or 0):
                yield from self.target.fields(f"{path}[{index}]", offset + index * self.target.size)
        else:
            yield Field(path, offset, self.size, self.signed)


VOID = Type("void")
BOOL = Type("bool", 1)
CHAR = Type("int", 1, signed=True)
UCHAR = Type("int", 1)
INT = Type("int", 2, signed=True)
UINT = Type("int", 2)
LONG = Type("long", 2, signed=True)  # of a constant such as 40000; only its low word is computed


def pointer_to(target: Type) -> Type:
    if target.kind == "function":
        raise Refusal("function pointers are not supported; use a switch")
    return Type("pointer", 2, inner=target)


def array_of(element: Type, length: int | None) -> Type:
    if element.size * (length or 0) > 0xFFFF:
        raise Refusal("the array is larger than 64 KB")
    return Type("array", inner=element, length=length)


def promoted(first: Type, second: Type = INT) -> Type:
    """The type in which two integers meet: C's usual arithmetic conversions."""
    return UINT if any(each.width == 2 and not each.signed for each in (first, second)) else INT

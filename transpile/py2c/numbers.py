"""Integer expressions, and C for them that means the same under all three compilers.

The low bits of `+ - * << & | ^` depend only on the low bits of their operands, so these stay a tree
until their user says how many bits it wants (`low`), or that it wants the true value (`exact`).
Everything else is a leaf, already in C. The C never leans on integer promotion: CMOC has none, and
gcc's is to 32 bits.
"""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from transpile.py2c.kinds import Unsupported
from transpile.py2c.spans import CTYPES, I16, U8, U16, CType, Span, ctype_of

PRIMARY, UNARY, CHOICE = 15, 14, 3
RANKS = {
    **dict.fromkeys(["*", "/", "%"], 13),
    **dict.fromkeys(["+", "-"], 12),
    **dict.fromkeys(["<<", ">>"], 11),
    **dict.fromkeys(["<", "<=", ">", ">="], 10),
    **dict.fromkeys(["==", "!="], 9),
    "&": 8,
    "^": 7,
    "|": 6,
    "&&": 5,
    "||": 4,
}
NOTHING: frozenset[str] = frozenset()


class Term(NamedTuple):
    """A piece of C."""

    text: str
    rank: int = PRIMARY
    ctype: CType | None = None
    """Set if it has Python's very value, and this type even in CMOC."""
    wide: bool = False
    """Whether CMOC works it out in 16 bits."""

    def at(self, rank: int) -> str:
        """The text, as an operand that must bind at least as tightly as `rank`."""
        return self.text if self.rank >= rank else f"({self.text})"


@dataclass(slots=True)
class Number:
    """An integer expression: a leaf with its `term`, or an `operator` on `operands`."""

    span: Span
    term: Term = Term("")  # noqa: RUF009
    operator: str = ""
    operands: tuple["Number", ...] = ()
    reads: frozenset[str] = NOTHING
    """Names of the fields and variables that it depends on."""
    writes: frozenset[str] = NOTHING
    """Names of the fields that working it out may change."""
    key: str = ""
    """The same for the same pure expression, so that what a comparison shows can be kept."""
    constant: bool = False
    letter: bool = False
    names: type[enum.Enum] | None = None
    """The enum that it is a member of, if that is known."""
    storage: CType | None = None
    """The C type of a leaf. A variable may hold just the low bits of its value."""
    bounds: "Number | None" = None
    """The number that it is the absolute value of."""
    widen: Callable[[], None] | None = None
    """Tells a variable that its low byte is not enough."""


def flag_class(*numbers: Number) -> type[enum.Flag] | None:
    """The class of the first of these that is a set of flags."""
    return next((n.names for n in numbers if n.names and issubclass(n.names, enum.Flag)), None)


def constant(value: int, text: str = "", rank: int = PRIMARY) -> Number:
    value = int(value)
    if not text:
        text, rank = literal(value), PRIMARY if value >= 0 else UNARY
    term = Term(text, rank, None, not -128 <= value <= 255)
    return Number(Span(value, value), term, key=str(value), constant=True)


def literal(value: int) -> str:
    """C for a number, or for its low 16 bits, that no compiler takes for a `long`."""
    if value == -32768:
        return "(-32767 - 1)"
    return str(value) if -32768 < value < 32768 else f"{value & 0xFFFF}u"


def leaf(span: Span, text: str, ctype: CType, rank: int = PRIMARY) -> Number:
    return Number(span, Term(text, rank, ctype, ctype.bits == 16), storage=ctype)


def cast(ctype: CType, term: Term) -> Term:
    return Term(f"({ctype.name}){term.at(UNARY)}", UNARY, ctype, ctype.bits == 16)


def infix(operator: str, left: Term, right: Term, ctype: CType | None = None) -> Term:
    """`left operator right`, with the brackets that C needs and those that gcc asks for."""
    rank = RANKS[operator]
    first, second = rank, rank + 1
    if operator in ("&", "|", "^"):
        first, second = rank if left.rank == rank else UNARY, UNARY
    elif operator in ("<<", ">>"):
        first = second = UNARY
    elif operator in ("&&", "||"):
        first = rank if left.rank == rank else RANKS["=="]
        second = rank if right.rank == rank else RANKS["=="]
    elif rank <= RANKS["<"]:
        first = second = RANKS["<<"]
    if left.text.startswith("!") and operator not in ("&&", "||"):
        first = PRIMARY
    text = f"{left.at(first)} {operator} {right.at(second)}"
    return Term(text, rank, ctype, left.wide or right.wide)


def prefix(operator: str, term: Term) -> Term:
    rank = PRIMARY if term.text.startswith("-") else UNARY
    return Term(operator + term.at(rank), UNARY, None, term.wide)


def exact(number: Number, ctype: CType, typed: bool = False) -> Term:
    """The value itself, which must fit `ctype`. A constant is cast only if `typed`."""
    if number.constant and not typed:
        return number.term
    term = low(number, ctype.bits)
    return term if term.ctype is ctype else cast(ctype, term)


def stored(number: Number, ctype: CType) -> Term:
    """The value as the right side of an assignment to a `ctype`, or as such an argument."""
    if number.constant and not number.span.within(ctype.span):
        least = ctype.span.low
        return constant((number.span.low - least) % (1 << ctype.bits) + least).term
    term = low(number, ctype.bits)
    return cast(ctype, term) if term.wide and ctype.bits == 8 else term


def common_type(*numbers: Number) -> CType | None:
    """The cheapest type that holds them all; of two as cheap, the one that needs fewer casts."""
    span = Span(min(n.span.low for n in numbers), max(n.span.high for n in numbers))
    fitting = [ctype for ctype in CTYPES if span.within(ctype.span)]
    casts = [(c.bits, sum(n.storage not in (c, None) for n in numbers)) for c in fitting]
    return fitting[casts.index(min(casts))] if fitting else None


def low(number: Number, bits: int) -> Term:
    """C whose low `bits` are right. If it is only a byte and `bits` is 16, it is exact."""
    if number.constant:
        return number.term
    storage = number.storage
    if storage and number.span.within(storage.span):
        return number.term
    byte = ctype_of(number.span)
    if bits == 16 and byte and byte.bits == 8:
        return exact(number, byte)
    if storage:
        if bits > storage.bits and number.widen:
            number.widen()
        return number.term._replace(ctype=None)
    match number.operator, number.operands:
        case "?", (yes, no):
            return _choice(number, yes, no, bits)
        case "min" | "max", _:
            raise Unsupported(f"this needs values {number.span}, which 16 bits cannot hold")
        case "bit", (count,):
            return _bit(count, bits)
        case "<<", (value, count):
            return _shift(number, value, count, bits)
        case operator, (operand,):
            term = low(operand, bits)
            return prefix(operator, term if bits == 8 else _word(term, number))
    return _binary(number, bits)


def _byte(term: Term) -> Term:
    return cast(U8, term)._replace(ctype=None) if term.wide else term


def _word(term: Term, result: Number) -> Term:
    """A byte as a word, signed unless the `result` it goes into is too large for that."""
    if term.wide:
        return term
    unsigned = term.ctype and term.ctype.span.low == 0 and not result.span.within(I16.span)
    return cast(U16 if unsigned else I16, term)


def _unwrapped(number: Number, bits: int) -> Number:
    """What is left of `x & 0xFF`, or of `(x + 128 & 0xFF) - 128`, where only those bits count."""
    ones = (1 << bits) - 1
    match number.operator, number.operands:
        case "&", (value, mask) if mask.constant and mask.span.low & ones == ones:
            return value
        case "-", (value, offset) if offset.constant:
            inner = _unwrapped(value, bits)
            if inner.operator == "+" and inner.operands[1].key == offset.key:
                return inner.operands[0]
    return number


def _binary(number: Number, bits: int) -> Term:
    if (inner := _unwrapped(number, bits)) is not number:
        return low(inner, bits)._replace(ctype=None)
    operator, (a, b) = number.operator, number.operands
    left, right = low(a, bits), low(b, bits)
    if bits == 8 and left.wide != right.wide and not (a.constant or b.constant):
        left, right = _byte(left), _byte(right)
    elif bits == 16 and not any(t.wide and not n.constant for t, n in ((left, a), (right, b))):
        left, right = (left, _word(right, number)) if a.constant else (_word(left, number), right)

    # CMOC gives the result the type of its left operand, if the right is no wider.
    ctype = left.ctype
    alike = b.constant or right.ctype is ctype or (bits == 16 and right.ctype and not right.wide)
    within = ctype and all(each.span.within(ctype.span) for each in (a, b, number))
    # A byte sum is cast even so: the cast tells our compiler that a byte is enough.
    typed = alike and within and (left.wide or operator in "&|^")
    return infix(operator, left, right, ctype if typed else None)


def _shift(number: Number, value: Number, count: Number, bits: int) -> Term:
    if count.span.high < bits:
        term = low(value, bits)
        if value.constant:
            term = cast(I16 if bits == 16 else U8, term)
        elif bits == 16:
            term = _word(term, number)
        return infix("<<", term, count.term)
    if count.constant:
        return Term("0") if not value.writes else infix("&", low(value, bits), Term("0"))
    return Term(f"shift_left({low(value, 16).text}, {count.term.text})", wide=True)


def _bit(count: Number, bits: int) -> Term:
    name = "byte" if bits == 8 else "word"
    if count.span.high < bits:
        return Term(f"{name.upper()}_BITS[{count.term.text}]", wide=bits == 16)
    return Term(f"{name}_bit({count.term.text})", wide=bits == 16)


def _choice(number: Number, yes: Number, no: Number, bits: int) -> Term:
    first, second = low(yes, bits), low(no, bits)
    if bits == 16:
        # CMOC takes the type of `?:` from one branch, and would extend the other by it.
        first, second = _word(first, number), _word(second, number)
    elif first.wide != second.wide:
        first, second = _byte(first), _byte(second)
    text = f"{number.term.at(RANKS['||'])} ? {first.at(RANKS['=='])} : {second.at(CHOICE)}"
    ctype = first.ctype if first.ctype is second.ctype else None
    return Term(text, CHOICE, ctype, first.wide or second.wide)

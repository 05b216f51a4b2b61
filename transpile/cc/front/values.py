"""Typed values, and what C's conversions and operators make of them. Nothing here emits code.

A `Value` is a tree with the C type that the tree itself lacks. The type decides how a byte is
widened and which of the signed and unsigned operations an operator means. Arithmetic on longs needs
statements, and is in `longs`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from transpile.cc import algebra, intervals
from transpile.cc.algebra import binary
from transpile.cc.front.ctype import INT, Refusal, Type, promoted
from transpile.cc.trees import Expr, const

_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor", "<<": "shl"}
_BY_SIGN = {"/": ("udiv", "sdiv"), "%": ("umod", "smod"), ">>": ("shr", "sar")}
COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


@dataclass(slots=True)
class Value:
    type: Type
    expr: Expr
    in_memory: bool = False  # `expr` is its address
    assignable: bool = False
    upper: Expr | None = None  # the upper word of a long, whose `expr` is the lower one

    @property
    def word(self) -> Expr:
        """The value after integer promotion; of a long, the lower word."""
        if not self.type.is_scalar:
            raise Refusal("a number or a pointer is needed here")
        if self.expr.size == 2:
            return self.expr
        return algebra.sext(self.expr) if self.type.signed else algebra.zext(self.expr)

    @property
    def words(self) -> tuple[Expr, Expr]:
        """The upper and lower words of the value as a long."""
        word = self.word
        return self.upper or (sign_word(word) if self.type.signed else const(0, 2)), word

    @property
    def pieces(self) -> tuple[Expr, ...]:
        """The trees that make up a scalar, in the order of memory."""
        return (self.upper, self.expr) if self.upper else (self.expr,)

    @property
    def range(self) -> intervals.Interval:
        view = intervals.signed if self.type.signed else intervals.unsigned
        if not self.upper or (self.type.signed and self.upper is sign_word(self.expr)):
            return view(self.word.interval, 2)
        (a, b), (c, d) = view(self.upper.interval, 2), intervals.unsigned(self.expr.interval, 2)
        return (a << 16) + c, (b << 16) + d

    def widened(self, type: Type) -> "Value":
        upper, lower = self.words
        return Value(type, lower, upper=upper)


def sign_word(word: Expr) -> Expr:
    """All ones if a word is negative, else zero."""
    return binary("sar", word, const(15, 1))


def from_pieces(type: Type, pieces: Sequence[Expr]) -> Value:
    return Value(type, pieces[-1], upper=pieces[0] if type.is_long else None)


def number(value: int, type: Type = INT) -> Value:
    if type.is_long:
        return Value(type, const(value, 2), upper=const(value >> 16, 2))
    return Value(type, const(value, type.size))


def resized(value: Value, type: Type) -> Value:
    """A scalar converted to another scalar type, `_Bool` aside."""
    if type.is_long:
        return value.widened(type)
    narrows = type.size == 1 and value.type.is_scalar
    return Value(type, algebra.low(value.expr) if narrows else value.word)


def from_bits(type: Type, stored: Expr) -> Value:
    """The value of a bit-field, given the byte or word that holds it."""
    assert type.bits
    (shift, length), width = type.bits, 8 * type.size
    if type.signed:
        top = binary("shl", stored, const(width - shift - length, 1))
        expr = binary("sar", top, const(width - length, 1))
    else:
        expr = binary("and", stored, const(type.bits.mask, type.size))
        expr = binary("shr", expr, const(shift, 1))
    whole = Value(Type("int", type.size, type.signed), expr)
    return whole if length == 16 else Value(INT, whole.word)


def into_bits(type: Type, stored: Expr, value: Expr) -> Expr:
    """The byte or word that holds a bit-field, with a new value in that."""
    assert type.bits
    moved = binary("shl", value, const(type.bits.shift, 1))
    others = binary("and", stored, const(~type.bits.mask, type.size))
    return binary("or", others, binary("and", moved, const(type.bits.mask, type.size)))


def operation(operator: str, type: Type) -> str:
    """The name in `trees` of a binary operator of C."""
    return _OPERATORS.get(operator) or _BY_SIGN[operator][type.signed]


def result_type(operator: str, left: Value, right: Value) -> Type:
    """The type of an operation on two integers."""
    if not (left.type.is_integer and right.type.is_integer):
        raise Refusal(f"the operands of {operator} must be integers")
    if operator in ("/", "%") and right.range == (0, 0):
        raise Refusal("division by zero")
    return promoted(left.type) if operator in ("<<", ">>") else promoted(left.type, right.type)


def word_arithmetic(operator: str, type: Type, left: Value, right: Value) -> Value:
    operand = algebra.low(right.expr) if operator in ("<<", ">>") else right.word
    return Value(type, binary(operation(operator, type), left.word, operand))


def pointer_arithmetic(operator: str, left: Value, right: Value) -> Value:
    if operator == "+" and left.type.is_integer:
        left, right = right, left
    if left.type.kind == "pointer" and operator in ("+", "-") and right.type.is_integer:
        step = algebra.times(right.word, left.type.target.size)
        return Value(left.type, binary(_OPERATORS[operator], left.expr, step))
    if operator == "-" and left.type.shape == right.type.shape:
        size, distance = left.type.target.size, binary("sub", left.expr, right.expr)
        if size.bit_count() == 1:
            return Value(INT, binary("sar", distance, const(size.bit_length() - 1, 1)))
        return Value(INT, binary("sdiv", distance, const(size, 2)))
    raise Refusal(f"{operator} cannot take these pointer operands")


def common_type(left: Value, right: Value) -> Type:
    """The type in which two scalars are compared, or chosen between."""
    if not (left.type.is_scalar and right.type.is_scalar):
        raise Refusal("a number or a pointer is needed here")
    for one, other in (left, right), (right, left):
        if one.type.kind == "pointer":
            if other.type.is_integer and other.range != (0, 0):
                raise Refusal("a pointer cannot be mixed with an integer")
            return other.type if one.expr.op == "const" and other.type.inner else one.type
    return promoted(left.type, right.type)


def compare(operator: str, type: Type, left: Value, right: Value) -> tuple[str, Expr, Expr] | bool:
    """A comparison in a type of 16 bits."""
    condition = COMPARISONS[operator]
    if not type.signed:
        condition = intervals.UNSIGNED.get(condition, condition)
    return algebra.comparison(condition, left.word, right.word)

"""Typed values, and what C's conversions and operators make of them. Nothing here emits code."""

from dataclasses import dataclass

from transpile.cc import algebra, spans
from transpile.cc.algebra import binary
from transpile.cc.front.ctype import INT, LONG, UINT, Refusal, Type, promoted
from transpile.cc.trees import Expr, const

_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor", "<<": "shl"}
_BY_SIGN = {"/": ("udiv", "sdiv"), "%": ("umod", "smod"), ">>": ("shr", "sar")}
COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_ANY_LONG = (-(1 << 31), (1 << 31) - 1)


@dataclass(slots=True)
class Value:
    type: Type
    expr: Expr
    in_memory: bool = False  # `expr` is its address
    assignable: bool = False
    bounds: spans.Span = _ANY_LONG  # of a long, whose `expr` is only the low word

    @property
    def word(self) -> Expr:
        """The value after integer promotion."""
        if not self.type.is_scalar:
            raise Refusal("a number or a pointer is needed here")
        if self.expr.size == 2:
            return self.expr
        return algebra.sext(self.expr) if self.type.signed else algebra.zext(self.expr)

    @property
    def range(self) -> spans.Span:
        if self.type is LONG:
            return self.bounds
        return (spans.signed if self.type.signed else spans.unsigned)(self.word.span, 2)


def number(value: int, type: Type = INT) -> Value:
    return Value(type, const(value, type.size), bounds=(value, value))


def resized(value: Value, type: Type) -> Expr:
    """A scalar converted to another scalar type, `_Bool` aside."""
    if type.size == 1 and value.type.is_scalar:
        return algebra.low(value.expr)
    return value.word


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


def arithmetic(operator: str, left: Value, right: Value) -> Value:
    if "pointer" in (left.type.kind, right.type.kind):
        return _pointer_arithmetic(operator, left, right)
    if not (left.type.is_integer and right.type.is_integer):
        raise Refusal(f"the operands of {operator} must be integers")
    if operator in ("/", "%") and right.range == (0, 0):
        raise Refusal("division by zero")
    shift = operator in ("<<", ">>")
    if left.type is LONG or (right.type is LONG and not shift):
        return _long_arithmetic(operator, left, right)
    type = promoted(left.type) if shift else promoted(left.type, right.type)
    return Value(type, _apply(operator, type, left, right))


def _apply(operator: str, type: Type, left: Value, right: Value) -> Expr:
    op = _OPERATORS.get(operator) or _BY_SIGN[operator][type.signed]
    return binary(op, left.word, algebra.low(right.expr) if operator in "<<>>" else right.word)


def _pointer_arithmetic(operator: str, left: Value, right: Value) -> Value:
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


def _long_arithmetic(operator: str, left: Value, right: Value) -> Value:
    """C makes 40000 a long. Such arithmetic is allowed wherever 16 bits give the exact result."""
    (a, b), (c, d) = left.range, right.range
    op = _OPERATORS.get(operator) or _BY_SIGN[operator][True]
    if a == b and c == d and (c >= 0 or operator not in "<<>>"):
        return number(((algebra.fold(op, a, c) or 0) + (1 << 31)) % (1 << 32) - (1 << 31), LONG)
    if operator == "%" and a >= 0 and c == d == 0x10000:
        return Value(LONG, left.word, bounds=(0, min(b, 0xFFFF)))
    if operator in _BY_SIGN:
        type = _exact_type(left, right)
        result = Value(type, _apply(operator, type, left, right))
        return Value(LONG, result.expr, bounds=result.range)
    bounds = _ANY_LONG
    if operator in ("+", "-", "*"):
        corners = [algebra.fold(op, x, y) or 0 for x in (a, b) for y in (c, d)]
        bounds = min(corners), max(corners)
    elif operator == "&" and max(a, c) >= 0:
        bounds = 0, min(hi for lo, hi in ((a, b), (c, d)) if lo >= 0)
    elif operator in ("|", "^") and min(a, c) >= 0:
        bounds = 0, (1 << max(b, d).bit_length()) - 1
    return Value(LONG, _apply(operator, INT, left, right), bounds=bounds)


def _exact_type(left: Value, right: Value) -> Type:
    for type, lo, hi in (UINT, 0, 0xFFFF), (INT, -0x8000, 0x7FFF):
        if spans.within(left.range, lo, hi) and spans.within(right.range, lo, hi):
            return type
    raise Refusal("this needs long, which is not supported; write the large constant with a u")


def common_type(left: Value, right: Value) -> Type:
    """The type in which two scalars are compared, or chosen between."""
    if not (left.type.is_scalar and right.type.is_scalar):
        raise Refusal("a number or a pointer is needed here")
    for one, other in (left, right), (right, left):
        if one.type.kind == "pointer":
            if other.type.is_integer and other.range != (0, 0):
                raise Refusal("a pointer cannot be mixed with an integer")
            return other.type if one.expr.op == "const" and other.type.inner else one.type
    if LONG in (left.type, right.type):
        return _exact_type(left, right)
    return promoted(left.type, right.type)


def compare(operator: str, left: Value, right: Value) -> tuple[str, Expr, Expr] | bool:
    condition = COMPARISONS[operator]
    if LONG in (left.type, right.type) and left.type.is_integer and right.type.is_integer:
        (a, b), (c, d) = left.range, right.range
        if b < c or d < a:
            return operator in (("!=", "<", "<=") if b < c else ("!=", ">", ">="))
    if not common_type(left, right).signed:
        condition = spans.UNSIGNED.get(condition, condition)
    return algebra.comparison(condition, left.word, right.word)

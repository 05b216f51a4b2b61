"""Arithmetic on `long`, written out as arithmetic on its two words.

The intermediate form has only bytes and words, so a long is a pair of trees, and every later pass
treats the halves as ordinary words: one that nobody reads is dropped. Sums, bitwise operations,
comparisons and shifts by a constant are expanded in line. Products, quotients and other shifts call
a routine, chosen by what the operands' ranges allow: `(long)a * b / c` on words takes a 16 by 16
multiplication and a 32 by 16 division. The routines are in `library.c`, except for the division by
a word, which is in assembly.
"""

from transpile.cc import algebra, intervals
from transpile.cc.algebra import binary, times
from transpile.cc.front.builder import Builder
from transpile.cc.front.ctype import INT, UINT, Type
from transpile.cc.front.linkage import Linkage
from transpile.cc.front.values import COMPARISONS, Value, number, operation, sign_word
from transpile.cc.ir import ACCUMULATOR, Block
from transpile.cc.trees import Expr, Var, address, const

_ZERO = 0, 0


def arithmetic(
    code: Builder, linkage: Linkage, operator: str, type: Type, left: Value, right: Value
) -> Value:
    """`left operator right`, where the result has the long `type`."""
    op, shifts = operation(operator, type), operator in ("<<", ">>")
    left = held(code, left, type)
    right = right if shifts else held(code, right, type)
    (a, b), (c, d) = left.range, right.range
    if a == b and c == d:
        return number(algebra.fold(op, a, c & 0xFF if shifts else c) or 0, type)
    if shifts and c == d:
        return _shifted(op, left, c & 0xFF)
    if shifts:
        arguments = *left.words, algebra.low(right.expr)
        return _result(code, type, code.call(linkage.routine(f"__long_{op}"), arguments, 2))
    if op in ("add", "sub", "mul"):
        corners = [algebra.fold(op, x, y) or 0 for x in (a, b) for y in (c, d)]
        if narrow := _word_type((min(corners), max(corners))):
            return Value(narrow, binary(op, left.expr, right.expr)).widened(type)
    if op == "mul":
        return _product(code, linkage, left, right)
    if operator in ("/", "%"):
        return _quotient(code, linkage, operator, left, right)
    lower = _hold(code, binary(op, left.expr, right.expr))
    upper = left.words[0]
    if op == "add":  # a sum has carried if it is below either operand
        upper = binary(op, upper, binary("below", lower, right.expr))
    elif op == "sub":
        upper = binary(op, upper, binary("below", left.expr, right.expr))
    return Value(type, lower, upper=binary(op, upper, right.words[0]))


def branch(
    code: Builder, operator: str, type: Type, left: Value, right: Value, yes: Block, no: Block
) -> None:
    """Compare the upper words and, if they are equal, the lower ones."""
    left, right = held(code, left, type), held(code, right, type)
    signed = COMPARISONS[operator]
    unsigned = intervals.UNSIGNED.get(signed, signed)
    if narrow := _word_type(left.range, right.range):
        test = algebra.comparison(signed if narrow.signed else unsigned, left.expr, right.expr)
        code.branch(test, yes, no)
        return
    uppers = left.words[0], right.words[0]
    if operator not in ("<", ">=") or right.expr.interval != _ZERO:
        equal, different = Block(), Block()
        code.branch(algebra.comparison("eq", *uppers), equal, different)
        code.start(equal)
        code.branch(algebra.comparison(unsigned, left.expr, right.expr), yes, no)
        code.start(different)
    if operator in ("==", "!="):
        code.jump(yes if operator == "!=" else no)
    else:
        code.branch(algebra.comparison(signed if type.signed else unsigned, *uppers), yes, no)


def held(code: Builder, value: Value, type: Type) -> Value:
    """A value as a long whose words are cheap to repeat, and stay as they are now."""
    upper, lower = value.words
    kept = _hold(code, lower)
    upper = sign_word(kept) if upper is sign_word(lower) else _hold(code, upper)
    return Value(type, kept, upper=upper)


def returned(code: Builder) -> Expr:
    """The upper word of the long that a function has just returned."""
    return code.hold(algebra.load(address(ACCUMULATOR), 2))


def _result(code: Builder, type: Type, lower: Expr) -> Value:
    return Value(type, lower, upper=returned(code))


def _hold(code: Builder, word: Expr) -> Expr:
    if word.fixed:
        return word
    code.set(variable := Var("t", 2, interval=word.interval), word)
    return variable


def _word_type(*ranges: intervals.Interval) -> Type | None:
    """The type of word that holds all of some ranges, if there is one."""
    for type, lo, hi in (UINT, 0, 0xFFFF), (INT, -0x8000, 0x7FFF):
        if all(intervals.within(each, lo, hi) for each in ranges):
            return type
    return None


def _shifted(op: str, value: Value, count: int) -> Value:
    def shift(op: str, word: Expr, count: int) -> Expr:
        return binary(op, word, const(min(count, 16), 1))

    upper, lower = value.words
    if count >= 16 and op == "shl":
        upper, lower = shift(op, lower, count - 16), const(0, 2)
    elif count >= 16:
        lower = shift(op, upper, count - 16)
        upper = sign_word(lower) if op == "sar" else const(0, 2)
    elif op == "shl":
        upper = binary("or", shift(op, upper, count), shift("shr", lower, 16 - count))
        lower = shift(op, lower, count)
    else:
        lower = binary("or", shift("shr", lower, count), shift("shl", upper, 16 - count))
        upper = shift(op, upper, count)
    return Value(value.type, lower, upper=upper)


def _power_of_two(value: Value) -> int | None:
    """The exponent, if the value is a constant power of two."""
    lo, hi = value.range
    return lo.bit_length() - 1 if lo == hi > 0 and lo.bit_count() == 1 else None


def _product(code: Builder, linkage: Linkage, left: Value, right: Value) -> Value:
    for value, factor in (left, right), (right, left):
        if (exponent := _power_of_two(factor)) is not None:
            return _shifted("shl", value, exponent)
    signed = _word_type(left.range, right.range) is INT
    routine = linkage.routine("__signed_product" if signed else "__unsigned_product")
    lower, upper = code.call(routine, (left.expr, right.expr), 2), returned(code)
    for (top, _), other in () if signed else ((left.words, right.expr), (right.words, left.expr)):
        crossed = binary("mul", top, other)
        if top.fits(-1, 0):
            crossed = times(binary("and", top, other), -1)
        upper = binary("add", upper, crossed)
    return Value(left.type, lower, upper=upper)


def _quotient(code: Builder, linkage: Linkage, operator: str, left: Value, right: Value) -> Value:
    type, divides, positive = left.type, operator == "/", left.range[0] >= 0
    narrow, divisor = _word_type(left.range, right.range), _word_type(right.range)
    if narrow and not (left.range[0] == -0x8000 and right.range[0] < 0):  # 32768 is no int
        word = binary(operation(operator, narrow), left.expr, right.expr)
        return Value(narrow, word).widened(type)
    if positive and (exponent := _power_of_two(right)) is not None:
        mask = number((1 << exponent) - 1, type)
        rest = arithmetic(code, linkage, "&", type, left, mask)
        return _shifted("shr", left, exponent) if divides else rest
    if not divisor:
        routine = linkage.routine(f"__long_{operation(operator, type)}")
        return _result(code, type, code.call(routine, (*left.words, *right.words), 2))
    halves = address(ACCUMULATOR), address(ACCUMULATOR, 2)
    for where, word in zip(halves, left.words, strict=True):
        code.emit("store", where, word)
    name = "long_by_signed" if divisor.signed else "long_by_word" if positive else "signed_by_word"
    remainder = code.call(linkage.division(name), (right.expr,), 2)
    if divides:
        return _result(code, type, code.hold(algebra.load(halves[1], 2)))
    if positive or right.range[1] <= 0x8000:
        return Value(UINT if positive else INT, remainder).widened(type)
    nonzero = times(binary("below", const(0, 2), remainder), -1)
    return Value(type, remainder, upper=binary("and", sign_word(left.words[0]), nonzero))

"""C for a number, at the least width that gives the bits that are wanted.

A user asks for the low 8, 16 or 32 bits (`low`), or for the true value in a type that holds it
(`exact`). So `(a + b) & 0xFF` is a sum of bytes, and `a * b >> 8` multiplies in 32 bits only if
the product can pass 16. The C never leans on integer promotion, since CMOC has none and gcc's is
to 32 bits.
"""

from transpile.py2c.c import tree
from transpile.py2c.c.tree import Node
from transpile.py2c.model.numbers import Number, Term, constant, long_literal
from transpile.py2c.spans import I16, I32, U8, U16, U32, CType, Span, ctype_for, ctype_of


def type_node(ctype: CType, const: bool = False) -> Node:
    return tree.named_type(ctype.name, const)


def cast(ctype: CType, term: Term) -> Term:
    return Term(tree.cast(type_node(ctype), term.node), ctype, ctype.bits)


def infix(operator: str, left: Term, right: Term, ctype: CType | None = None) -> Term:
    return Term(tree.binary(operator, left.node, right.node), ctype, max(left.bits, right.bits))


def exact(number: Number, ctype: CType, typed: bool = False) -> Term:
    """The value itself, which must fit `ctype`. A constant is cast only if `typed`."""
    if number.constant:
        term = low(number, max(ctype.bits, 16))
        return cast(ctype, term) if typed else term
    short = ctype_of(number.span, 16) if ctype.bits == 32 else None
    term = exact(number, short) if short else low(number, ctype.bits)
    return term if term.ctype is ctype else cast(ctype, term)


def stored(number: Number, ctype: CType) -> Node:
    """The value as the right side of an assignment to a `ctype`, or as such an argument."""
    if number.constant and not number.span.within(ctype.span):
        least = ctype.span.low
        number = constant((number.span.low - least) % (1 << ctype.bits) + least)
    if ctype.bits == 32 and ctype_of(number.span, 16):
        return exact(number, ctype, typed=True).node
    term = low(number, ctype.bits)
    needs_cast = term.bits > ctype.bits or (ctype.bits == 32 and term.ctype is not ctype)
    return cast(ctype, term).node if needs_cast else term.node


def low(number: Number, bits: int) -> Term:
    """C whose low `bits` are right. If it is only a byte and `bits` is 16, it is exact."""
    if number.constant:
        return _long_constant(number) if bits == 32 else number.term
    storage = number.storage
    if storage and number.span.within(storage.span) and (storage.bits == 32) == (bits == 32):
        return number.term
    short = ctype_of(number.span, bits // 2)
    if short:
        return cast(I32, exact(number, short)) if bits == 32 else exact(number, short)
    if storage:
        return _leaf(number, storage, bits)
    match number.operator, number.operands:
        case "?", (yes, no):
            return _choice(number, yes, no, bits)
        case "bit", (count,):
            return _bit(number, count, bits)
        case "<<", (value, count):
            return _shift(number, value, count, bits)
        case operator, (operand,):
            term = _widened(low(operand, bits), number, bits)
            return Term(tree.unary(operator, term.node), None, term.bits)
    return _binary(number, bits)


def _long_constant(number: Number) -> Term:
    value = number.span.low
    if I16.span.low < value <= I16.span.high:
        return number.term
    return Term(long_literal(value), None, 32)


def _leaf(number: Number, storage: CType, bits: int) -> Term:
    """A leaf that is asked for more bits than it has, or for fewer."""
    term = number.term
    if bits > storage.bits:
        if number.operator == "long" and bits == 32:
            return low(number.operands[0], bits)
        # Only a local can be too narrow. Its function is translated again with a wider one.
        term = Term(tree.wide_read(term.node.name, bits), None, term.bits)
        term = cast(I32, term) if bits == 32 else term
    elif storage.bits == 32 > bits:
        ctype = ctype_for(number.span, bits)
        term = cast(ctype, term)
        if number.span.within(ctype.span):
            return term
    return term._replace(ctype=None)


def _byte(term: Term) -> Term:
    return cast(U8, term)._replace(ctype=None) if term.bits > 8 else term


def _widened(term: Term, result: Number, bits: int) -> Term:
    """An exact term at `bits`: signed, unless the `result` that it goes into is too large."""
    if term.bits >= bits:
        return term
    signed, unsigned = (I16, U16) if bits == 16 else (I32, U32)
    is_natural = term.ctype and term.ctype.span.low == 0
    return cast(unsigned if is_natural and not result.span.within(signed.span) else signed, term)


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


def _long_operand(operand: Number, result: Number) -> Term:
    """An operand of 32-bit arithmetic. A cast beside the operator picks a quicker multiply."""
    if operand.constant or not ctype_of(operand.span, 16):
        return low(operand, 32)
    is_large = operand.span.low >= 0 and not result.span.within(I32.span)
    return exact(operand, U32 if is_large else I32)


def _binary(number: Number, bits: int) -> Term:
    if (inner := _unwrapped(number, bits)) is not number:
        return low(inner, bits)._replace(ctype=None)
    operator, (a, b) = number.operator, number.operands
    if bits == 32:
        left, right = _long_operand(a, number), _long_operand(b, number)
        ctype = (right if a.constant else left).ctype
        alike = all(term.ctype is ctype or term.bits < 32 for term in (left, right))
        within = ctype and all(each.span.within(ctype.span) for each in (a, b, number))
        return infix(operator, left, right, ctype if alike and within else None)
    left, right = low(a, bits), low(b, bits)
    if bits == 8 and left.bits != right.bits and not (a.constant or b.constant):
        left, right = _byte(left), _byte(right)
    elif bits == 16 and not any(t.bits > 8 and not n.constant for t, n in ((left, a), (right, b))):
        if a.constant:
            right = _widened(right, number, 16)
        else:
            left = _widened(left, number, 16)

    # CMOC gives the result the type of its left operand, if the right is no wider.
    ctype = left.ctype
    alike = b.constant or right.ctype is ctype or bool(bits == 16 > right.bits and right.ctype)
    within = ctype and all(each.span.within(ctype.span) for each in (a, b, number))
    # A byte sum is cast even so: the cast tells our compiler that a byte is enough.
    typed = alike and within and (left.bits > 8 or operator in "&|^")
    return infix(operator, left, right, ctype if typed else None)


def _shift(number: Number, value: Number, count: Number, bits: int) -> Term:
    if count.span.high < bits:
        term = low(value, bits)
        if value.constant:
            term = cast({8: U8, 16: I16, 32: I32}[bits], term)
        return Term(
            tree.binary("<<", _widened(term, number, bits).node, count.term.node),
            None,
            max(term.bits, bits),
        )
    if count.constant:
        zero = Term(tree.ZERO)
        return _widened(infix("&", low(value, bits), zero) if value.writes else zero, number, bits)
    ctype = U32 if bits == 32 else U16
    return Term(
        tree.call(f"shift_left_{ctype.name}", stored(value, ctype), count.term.node),
        None,
        ctype.bits,
    )


def _bit(number: Number, count: Number, bits: int) -> Term:
    """`1 << count`."""
    if bits == 32:
        return _shift(number, constant(1), count, bits)
    name = "byte" if bits == 8 else "word"
    if count.span.within(Span(0, bits - 1)):
        return Term(tree.index(tree.name(f"{name.upper()}_BITS"), count.term.node), None, bits)
    return Term(tree.call(f"{name}_bit", count.term.node), None, bits)


def _choice(number: Number, yes: Number, no: Number, bits: int) -> Term:
    first, second = low(yes, bits), low(no, bits)
    if bits > 8:
        # CMOC takes the type of `?:` from one branch, and would extend the other by it.
        first, second = _widened(first, number, bits), _widened(second, number, bits)
    elif first.bits != second.bits:
        first, second = _byte(first), _byte(second)
    node = tree.ternary(number.term.node, first.node, second.node)
    return Term(
        node, first.ctype if first.ctype is second.ctype else None, max(first.bits, second.bits)
    )

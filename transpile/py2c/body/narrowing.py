"""Comparisons that would need 32 bits or more as they are written, but need not as they are meant.

A bare `int` fills a word, so even `x + 4` can pass 16 bits. A comparison needs only to know which
side is the larger, though, and that survives moving terms across it, and stopping a side short once
it is sure to be the larger.
"""

from collections.abc import Iterator
from functools import partial, reduce
from math import isqrt

from transpile.py2c.body.arithmetic import SMALL, Arithmetic, are_same
from transpile.py2c.body.temporaries import Temporaries
from transpile.py2c.model.numbers import Number, common_type, constant
from transpile.py2c.spans import I16, Span


def narrowed(
    arithmetic: Arithmetic, temporaries: Temporaries, a: Number, b: Number
) -> tuple[Number, Number]:
    """Two numbers that compare as `a` and `b` do, and that are narrower if they can be."""
    if common_type(a, b, bits=16):
        return a, b
    if moved := _rebalanced(arithmetic, a, b):
        return moved
    cap = partial(_capped_squares, arithmetic, temporaries)
    return (cap(a, b.span.high), b) if a.span.high > b.span.high else (a, cap(b, a.span.high))


def _rebalanced(arithmetic: Arithmetic, a: Number, b: Number) -> tuple[Number, Number] | None:
    """`x + 4 < 90` as `x < 86`, and `x + 4 < y` as `x - y < -4` with a saturated difference."""
    terms = [*_terms(a, 1), *_terms(b, -1)]
    large = sorted((t for t in terms if not t[1].span.within(SMALL)), key=lambda t: -t[0])
    if not (1 <= len(large) <= 2 and all(each.span.within(I16.span) for _, each in large)):
        return None
    side, left = large[0]
    for sign, each in large[1:]:
        left = arithmetic.binary("+" if sign == side else "-", left, each)
    right = constant(0)
    for sign, each in sorted(terms, key=lambda term: (term[1].constant, term[0] == side)):
        if each.span.within(SMALL):
            right = arithmetic.binary("-" if sign == side else "+", right, each)
    short = arithmetic.saturated(left)
    if not (short and right.span.within(Span(-32767, 32766))):
        return None
    return (short, right) if side > 0 else (right, short)


def _capped_squares(
    arithmetic: Arithmetic, temporaries: Temporaries, total: Number, limit: int
) -> Number:
    """`dx * dx + dy * dy`, with each root cut down to the least whose square passes `limit`."""
    terms = list(_terms(total, 1))
    if limit < 0 or any(sign < 0 or term.span.low < 0 for sign, term in terms):
        return total
    most, parts = constant(isqrt(limit) + 1), []
    for _, term in terms:
        if term.operator == "*" and are_same(*term.operands):
            size = arithmetic.extreme("min", arithmetic.absolute(term.operands[0]), most)
            root = temporaries.once(size, "size")
            term = arithmetic.multiply(root, root)
        parts.append(term)
    return reduce(partial(arithmetic.binary, "+"), parts)


def _terms(number: Number, sign: int) -> Iterator[tuple[int, Number]]:
    """The terms of a sum that passes 16 bits, each with its sign."""
    match number.operator, number.operands:
        case "+" | "-", (a, b) if not number.span.within(I16.span):
            yield from _terms(a, sign)
            yield from _terms(b, sign if number.operator == "+" else -sign)
        case _:
            yield sign, number

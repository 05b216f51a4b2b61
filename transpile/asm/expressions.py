"""Expressions: parsed to small trees, and worked out once their symbols have values.

A label has no address until the link, so an operand cannot be a number when it is read. The
assembler evaluates what it can, to choose the shortest encoding, and leaves the rest to the linker.
"""

import operator
import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

Expression: TypeAlias = "int | str | tuple[str, Expression, Expression]"

SYMBOL = r"[A-Za-z_.@?][\w.@?$]*"
MOST_TOKENS = 200

_TOKEN = re.compile(rf"\$\w+|\d\w*|'.'?|{SYMBOL}|.")
_PRECEDENCE = {"|": 1, "&": 1, "^": 1, "+": 2, "-": 2, "*": 3, "/": 3, "%": 3}


class LineError(Exception):
    """A fault in one line; whoever knows the line turns it into a SourceError."""


def _product(left: int, right: int) -> int:
    if abs(left * right) >> 32:
        raise LineError("a product is larger than 32 bits")
    return left * right


def _quotient(left: int, right: int) -> int:
    if right == 0:
        raise LineError("division by zero")
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "+": operator.add,
    "-": operator.sub,
    "*": _product,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
}


def parse(text: str, resolve: Callable[[str], Expression]) -> Expression:
    """Parse `text`, folding constants. `resolve` stands in for each symbol, and for `*`."""
    tokens = _TOKEN.findall(text)[::-1]
    if len(tokens) > MOST_TOKENS:
        raise LineError(f"an expression may have at most {MOST_TOKENS} parts")

    def term() -> Expression:
        token = tokens.pop()
        match token[0]:
            case "$":
                return int(token[1:], 16)
            case "%":
                return int(tokens.pop(), 2)
            case "'":
                return ord(token[1])
            case "+":
                return term()
            case "-":
                return _combine("-", 0, term())
            case "~" | "^":
                return _combine("^", -1, term())
            case "(":
                inner = binary(0)
                if tokens.pop() != ")":
                    raise ValueError
                return inner
            case first if first.isalpha() or first in "_.@?*":
                return resolve(token)
        return int(token, 16 if token[:2] in ("0x", "0X") else 10)

    def binary(above: int) -> Expression:
        left = term()
        while tokens and _PRECEDENCE.get(tokens[-1], 0) > above:
            sign = tokens.pop()
            left = _combine(sign, left, binary(_PRECEDENCE[sign]))
        return left

    try:
        tree = binary(0)
        if tokens:
            raise ValueError
    except (ValueError, IndexError):
        raise LineError(f"'{text}' is not an expression" if text else "value missing") from None
    return tree


def _combine(sign: str, left: Expression, right: Expression) -> Expression:
    if isinstance(left, int) and isinstance(right, int):
        return _OPERATORS[sign](left, right)
    return sign, left, right


def evaluate(tree: Expression, value_of: Callable[[str], int]) -> int:
    """The number that `tree` stands for."""
    if isinstance(tree, str):
        return value_of(tree)
    if isinstance(tree, int):
        return tree
    sign, left, right = tree
    return _OPERATORS[sign](evaluate(left, value_of), evaluate(right, value_of))


def symbols(tree: Expression) -> Iterator[str]:
    """Every symbol in `tree`."""
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, tuple):
        yield from symbols(tree[1])
        yield from symbols(tree[2])

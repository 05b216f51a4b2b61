"""The expressions of `#if`, which C computes in 64 bits whatever the width of `int`.

pycparser parses the expression once its macros are expanded. An operand that C does not evaluate,
such as the second of `0 && 1 / 0`, is still visited, because its type decides that of the result.
"""

import operator
from typing import Any, NamedTuple

from pycparser import c_ast, c_parser

from transpile.cc import algebra
from transpile.cc.front import literals, values
from transpile.cc.front.ctype import INT, Refusal

_BITS = 64
_RELATIONS = {text: getattr(operator, name) for text, name in values.COMPARISONS.items()}
_MALFORMED = "#if needs an expression of integers"


class _Integer(NamedTuple):
    value: int
    signed: bool = True


def holds(words: list[str]) -> bool:
    """Whether an expression that has no names left in it is other than zero."""
    try:
        (declaration,) = c_parser.CParser().parse(f"int x = ({' '.join(words)});").ext
    except (c_parser.ParseError, ValueError):
        raise Refusal(_MALFORMED) from None
    return _evaluate(declaration.init, True).value != 0


def _wrapped(value: int, signed: bool) -> _Integer:
    half = signed << _BITS - 1
    return _Integer((value + half) % (1 << _BITS) - half, signed)


def _evaluate(node: Any, reached: bool) -> _Integer:
    match node:
        case c_ast.Constant() if node.value.endswith("'"):
            return _Integer(literals.character(node.value))
        case c_ast.Constant() if "int" in node.type:
            value = literals.magnitude(node.value)
            return _wrapped(value, "u" not in node.value.lower() and value < 1 << _BITS - 1)
        case c_ast.UnaryOp(op="!"):
            return _Integer(not _evaluate(node.expr, reached).value)
        case c_ast.UnaryOp(op="+" | "-" | "~"):
            value, signed = _evaluate(node.expr, reached)
            return _wrapped({"+": value, "-": -value, "~": ~value}[node.op], signed)
        case c_ast.TernaryOp():
            chosen = _evaluate(node.cond, reached).value != 0
            yes = _evaluate(node.iftrue, reached and chosen)
            no = _evaluate(node.iffalse, reached and not chosen)
            return _wrapped((yes if chosen else no).value, yes.signed and no.signed)
        case c_ast.BinaryOp(op="&&" | "||"):
            first = _evaluate(node.left, reached).value != 0
            settled = first == (node.op == "||")
            second = _evaluate(node.right, reached and not settled).value != 0
            return _Integer(first if settled else second)
        case c_ast.BinaryOp():
            left, right = _evaluate(node.left, reached), _evaluate(node.right, reached)
            return _binary(node.op, left, right, reached)
        case c_ast.ExprList():
            return [_evaluate(each, reached) for each in node.exprs][-1]
    raise Refusal(_MALFORMED)


def _binary(op: str, left: _Integer, right: _Integer, reached: bool) -> _Integer:
    if op in ("<<", ">>"):
        count = min(abs(right.value), _BITS)
        leftwards = (op == "<<") == (right.value >= 0)
        return _wrapped(left.value << count if leftwards else left.value >> count, left.signed)
    signed = left.signed and right.signed
    a, b = _wrapped(left.value, signed).value, _wrapped(right.value, signed).value
    if op in _RELATIONS:
        return _Integer(_RELATIONS[op](a, b))
    value = algebra.fold(values.operation(op, INT), a, b)
    if value is None and reached:
        raise Refusal("division by zero")
    return _wrapped(value or 0, signed)

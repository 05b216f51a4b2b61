"""Dear operations with a constant operand become cheap ones: products and table look-ups."""

from transpile.cc import spans
from transpile.cc.algebra import binary, high, load, low, rebuild, times, zext
from transpile.cc.ir import Function
from transpile.cc.trees import Expr, address, const, table

_DEAR = 20  # the weight of the cheapest tree that this pass improves
_MAX_REPEATED = 24  # a remainder names its dividend twice


def lower(function: Function) -> None:
    for statement in function.statements():
        statement.rewrite(_lowered)


def _lowered(expr: Expr) -> Expr:
    if expr.weight < _DEAR:
        return expr
    expr = rebuild(expr, [_lowered(arg) for arg in expr.args])
    if expr.op in ("shl", "shr", "sar") and expr.args[0].op == "const":
        most = min(spans.unsigned(expr.args[1].span, 1)[1], 15)
        shifted = tuple(binary(expr.op, expr.args[0], const(n, 1)) for n in range(most + 1))
        index = times(zext(expr.args[1]), expr.size)
        return load(binary("add", index, address(table(shifted))), expr.size)
    if expr.op[1:] not in ("div", "mod") or expr.args[1].op != "const":
        return expr
    dividend, divisor = expr.args[0], expr.args[1].value
    quotient = _quotient(dividend, divisor, signed=expr.op[0] == "s")
    if not quotient or expr.op.endswith("div"):
        return quotient or expr
    if dividend.nodes > _MAX_REPEATED:
        return expr
    remainder = binary("sub", dividend, times(quotient, divisor))
    return zext(low(remainder)) if expr.size == 2 and expr.fits(0, 255) else remainder


def _quotient(dividend: Expr, divisor: int, signed: bool) -> Expr | None:
    """The high half of a product with the reciprocal, shifted, if that is exact for all values."""
    if divisor.bit_count() < 2 or (signed and divisor > 0x7FFF):
        return None
    most = 0x8000 if signed else spans.unsigned(dividend.span, dividend.size)[1]
    for shift in range(divisor.bit_length()):
        scale = 1 << 8 * dividend.size + shift
        factor = scale // divisor + 1
        if (factor * divisor - scale) * most >= scale:
            continue
        if dividend.size == 1:
            return binary("shr", high(times(zext(dividend), factor)), const(shift, 1))
        if signed:
            return binary(
                "sdiv", binary("sscale", dividend, const(factor, 2)), const(1 << shift, 2)
            )
        return binary("shr", binary("uscale", dividend, const(factor, 2)), const(shift, 1))
    return None

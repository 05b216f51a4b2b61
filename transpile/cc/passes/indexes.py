"""Cheaper indexes, which are right because an access stays inside its array.

C wraps a byte index before it widens it, which hides that `a[n]` and `a[(u8)(n + 1)]` are
neighbours. In a small array the sum cannot have wrapped, or the access would be outside. There the
index is also under 128, and a signed byte is what the 6809 adds to an address most cheaply:

    load8(zext(n) + &a)          ->     load8(sext(n) + &a)
    load8(zext(n + 1) + &a)      ->     load8((sext(n) + &a) + 1)

The first change waits until loops have been optimised, since they know more about `zext(n)`.
"""

from collections.abc import Callable

from transpile.cc.algebra import binary, plus, rebuild, sext, zext
from transpile.cc.ir import Function
from transpile.cc.trees import Expr, split_offset

# It is given a byte index and the number that it must be under, and gives a better word or None.
_Rule = Callable[[Expr, int], Expr | None]


def unwrap_indexes(function: Function) -> None:
    _apply(function, _unwrapped)


def sign_indexes(function: Function) -> None:
    _apply(function, lambda byte, limit: sext(byte) if limit <= 128 else None)


def _unwrapped(byte: Expr, limit: int) -> Expr | None:
    base, step = split_offset(byte)
    if step < 0 and limit - step <= 256:
        return plus(zext(base), step)
    if step > 0 and (limit - step <= 128 or base.fits(0, 127)):
        return plus(sext(base), step)
    return None


def _apply(function: Function, rule: _Rule) -> None:
    def improved(expr: Expr, is_address: bool) -> Expr:
        if expr.loads:
            expr = rebuild(expr, [improved(arg, expr.op == "load") for arg in expr.args])
        base, offset = split_offset(expr)
        if not is_address or base.op != "add" or base.args[0].op != "zext":
            return expr
        index, start = base.args
        if start.op != "address" or not start.anchor or not start.anchor.size:
            return expr
        better = rule(index.args[0], start.anchor.size - start.value - min(offset, 0))
        return plus(binary("add", better, start), offset) if better else expr

    for statement in function.statements():
        stores = statement.kind == "store"
        statement.args = tuple(
            [improved(arg, stores and not number) for number, arg in enumerate(statement.args)]
        )

"""Python's operators and numeric built-ins, each at the least width that is exact."""

import ast
import operator as python
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from transpile.py2c import spans
from transpile.py2c.kinds import Unsupported
from transpile.py2c.numbers import (
    Number,
    Term,
    common_type,
    constant,
    exact,
    flag_class,
    infix,
    leaf,
    prefix,
)
from transpile.py2c.scope import Scope
from transpile.py2c.spans import I8, I16, NATURAL, U8, U16, CType, Span, ctype_of
from transpile.py2c.values import Fact

OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}
_IDENTITY = {"+": 0, "-": 0, "|": 0, "^": 0, "<<": 0, ">>": 0, "*": 1, "//": 1}
Site = ast.expr | ast.stmt


def effects(number: Number, *operands: Number) -> Number:
    """`number`, made to read and write all that its operands do."""
    for operand in operands:
        number.reads |= operand.reads
        number.writes |= operand.writes
    return number


class Arithmetic(Scope):
    def width(self, node: Site, *numbers: Number) -> CType:
        """A type in which these numbers are all exact."""
        if ctype := common_type(*numbers):
            return ctype
        span = reduce(Span.join, (number.span for number in numbers))
        self.fault(
            node,
            f"this needs values {span}, which 16 bits cannot hold; narrow a range, or put "
            "the value in an annotated variable first (`total: i16 = ...`)",
        )
        return I16

    def apply(self, operator: ast.operator, a: Number, b: Number, node: Site) -> Number:
        """An operator as it was written. Of enums, only flags outlast one."""
        if isinstance(operator, ast.Div):
            raise Unsupported("`/` gives a float; write `//`")
        if isinstance(operator, ast.Pow) and a.constant and b.constant and 0 <= b.span.low <= 32:
            return constant(a.span.low**b.span.low)
        if not (symbol := OPERATORS.get(type(operator))):
            raise Unsupported(
                "this operator is not supported; write a product, `1 << n` or a table"
            )
        result = self.binary(symbol, a, b, node)
        names = flag_class(a, b) if symbol in "&|^" else None
        return result if result.names is names else replace(result, names=names)

    def apply_unary(self, operator: ast.unaryop, a: Number, node: Site) -> Number:
        if isinstance(operator, ast.Invert) and (flags := flag_class(a)):
            # The opposite of some flags is the other flags, not a negative number.
            every = (~flags(0)).value
            if not a.span.within(Span(0, (1 << every.bit_length()) - 1)):
                self.fault(
                    node, f"this may have bits that {flags.__name__} lacks; write `~int(...)`"
                )
            return self.apply(ast.BitXor(), a, constant(every), node)
        symbol = {ast.USub: "-", ast.Invert: "~"}.get(type(operator))
        return self.unary(symbol, a) if symbol else replace(a, names=None)

    def binary(self, operator: str, a: Number, b: Number, node: Site) -> Number:
        if operator in ("//", "%") and b.span == (0, 0):
            self.fault(node, "this divides by zero")
            return a
        if operator in ("<<", ">>") and b.span.high < 0:
            self.fault(node, "this shifts by a negative count")
            return a
        if operator == "<<" and b.span.low >= spans.FAR.bit_length():
            self.fault(node, "this shifts every bit away; write 0")
        span = spans.apply(operator, a.span, b.span)
        if a.constant and b.constant:
            return _folded(operator, a, b, span.low)
        if b.constant and b.span.low == _IDENTITY.get(operator):
            return a
        if a.constant and operator in "+|^*" and a.span.low == _IDENTITY[operator]:
            return b
        if operator == ">>":
            number = self._shift_right(a, b, span, node)
        elif operator in ("//", "%"):
            number = self._divide(operator, a, b, span, node)
        elif operator == "<<":
            count = self._shift_count(b, node)
            is_bit = a.constant and a.span.low == 1
            number = _tree(span, "bit", count) if is_bit else _tree(span, "<<", a, count)
        else:
            number = _tree(span, operator, a, b)
        if number.constant or number is a:
            return number
        key = f"({a.key} {operator} {b.key})" if a.key and b.key else ""
        return self.recall(effects(number, a, b), key)

    def unary(self, operator: str, a: Number) -> Number:
        span = (
            Span(-a.span.high, -a.span.low) if operator == "-" else Span(~a.span.high, ~a.span.low)
        )
        if not a.constant:
            return self.recall(_tree(span, operator, a), a.key and f"({operator}{a.key})")
        if span.within(I16.span) and a.span.within(I16.span):
            return constant(span.low, *prefix(operator, a.term)[:2])
        return constant(span.low)

    def routine(self, name: str, span: Span, result: CType, ctype: CType, *of: Number) -> Number:
        """A call of one of the C routines, with exact arguments of one type."""
        text = f"{name}({', '.join(exact(number, ctype).text for number in of)})"
        keys = [number.key for number in of]
        key = f"{name}({', '.join(keys)})" if all(keys) else ""
        return self.recall(effects(leaf(span, text, result), *of), key)

    def extreme(self, name: str, a: Number, b: Number, node: Site) -> Number:
        """`min` or `max`."""
        pick: Callable[[int, int], int] = min if name == "min" else max
        span = Span(pick(a.span.low, b.span.low), pick(a.span.high, b.span.high))
        wins = python.le if name == "min" else python.ge
        for winner, loser in ((a, b), (b, a)):
            if not loser.writes and all(wins(x, y) for x in winner.span for y in loser.span):
                return winner
        if name == "max" and b.span == (0, 0) and b.constant and (ctype := _subtracted_in(a)):
            # The difference may need a ninth bit, which comparing its operands does not.
            return self.routine(f"excess_{ctype.name}", span, _unsigned(ctype), ctype, *a.operands)
        if not common_type(a, b) and common_type(b) and b.span.within(I16.span):
            a, b = b, a
        if not common_type(a, b) and a.span.within(I16.span):
            if not span.within(I16.span):
                return _tree(span, name, a, b)
            b = self._saturated(b, node)
        ctype = self.width(node, a, b)
        number = self.routine(f"{name}_{ctype.name}", span, ctype, ctype, a, b)
        if number.key and name == "min":
            for operand in (a, b):
                self.flow.facts[f"({operand.key} - {number.key})"] = Fact(NATURAL, number.reads)
        return number

    def _saturated(self, number: Number, node: Site) -> Number:
        """The nearest 16-bit value to a number, which is all that a clamp needs of it."""
        match number.operator, number.operands:
            case "+", (a, b) if a.span.within(I16.span) and b.span.within(I16.span):
                return self.routine("saturated_sum", number.span.meet(I16.span), I16, I16, a, b)
            case ("min" | "max") as name, (a, b):
                return self.extreme(name, a, self._saturated(b, node), node)
        return number

    def absolute(self, a: Number, node: Site) -> Number:
        if a.span.low >= 0:
            return a
        if a.span.high <= 0:
            return self.unary("-", a)
        span = Span(0, max(-a.span.low, a.span.high))
        ctype, whole = _subtracted_in(a), ctype_of(a.span)
        if ctype and (not whole or ctype.bits < whole.bits):
            number = self.routine(
                f"distance_{ctype.name}", span, _unsigned(ctype), ctype, *a.operands
            )
        else:
            ctype = I8 if self.width(node, a) is I8 else I16
            number = self.routine(f"abs_{ctype.name}", span, _unsigned(ctype), ctype, a)
        number.bounds = a
        return number

    def _shift_count(self, count: Number, node: Site) -> Number:
        """A shift's count, as a leaf. Python refuses a negative one."""
        if count.constant:
            return count
        count = replace(count, span=count.span.trusting(NATURAL))
        ctype = self.width(node, count)
        term = exact(count, ctype)
        return effects(leaf(count.span, term.text, ctype, term.rank), count)

    def _shift_right(self, a: Number, b: Number, span: Span, node: Site) -> Number:
        ctype, count = self.width(node, a), self._shift_count(b, node)
        if count.constant and count.span.low >= ctype.bits:
            if span.single and not a.writes:
                return constant(span.low)
            count = constant(ctype.bits - 1) if ctype.span.low else count
        if count.span.high < ctype.bits:
            term = infix(">>", exact(a, ctype, typed=True), count.term)
        else:
            term = Term(f"shift_right_{ctype.name}({exact(a, ctype).text}, {count.term.text})")
        return _computed(span, term, ctype)

    def _divide(self, operator: str, a: Number, b: Number, span: Span, node: Site) -> Number:
        divisor = b.span.low
        if b.constant and divisor > 0:
            if operator == "%" and a.span.within(Span(0, divisor - 1)):
                return a
            if divisor & (divisor - 1) == 0:
                if operator == "//":
                    return self._shift_right(a, constant(divisor.bit_length() - 1), span, node)
                named = not b.term.text[0].isdigit()
                mask = _folded("-", b, constant(1), divisor - 1) if named else constant(divisor - 1)
                return _tree(span, "&", a, mask)
        ctype = self.width(node, a, b)
        if ctype.span.low < 0 and min(a.span.low, b.span.low) < 0:
            name = "floor_divide" if operator == "//" else "floor_modulo"
            return _computed(span, Term(self.routine(name, span, I16, I16, a, b).term.text), I16)
        ctype = _unsigned(ctype)
        term = infix(operator[0], exact(a, ctype, typed=True), exact(b, ctype))
        return _computed(span, term, ctype)


def _subtracted_in(number: Number) -> CType | None:
    """If the number is a difference, a type that holds both of its operands."""
    is_difference = number.operator == "-" and len(number.operands) == 2
    return common_type(*number.operands) if is_difference else None


def _unsigned(ctype: CType) -> CType:
    return U8 if ctype.bits == 8 else U16


def _tree(span: Span, operator: str, *operands: Number) -> Number:
    return effects(Number(span, operator=operator, operands=operands), *operands)


def _computed(span: Span, term: Term, ctype: CType) -> Number:
    return leaf(span, term.text, ctype, term.rank)


def _folded(operator: str, a: Number, b: Number, value: int) -> Number:
    """Arithmetic on constants. It keeps its names wherever C is sure to agree with Python."""
    values = (a.span.low, b.span.low, value)
    named = any(letter.isupper() for letter in a.term.text + b.term.text)
    signs_matter = operator in ("//", "%", "<<", ">>") and min(values) < 0
    far_shift = operator in ("<<", ">>") and b.span.low > 14
    if not named or signs_matter or far_shift or max(map(abs, values)) > I16.span.high:
        return constant(value)
    return constant(value, *infix(operator.replace("//", "/"), a.term, b.term)[:2])

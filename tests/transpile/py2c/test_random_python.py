"""Seeded random programs mean the same in CPython and in C. HERO_FUZZ multiplies their number."""

import os
import random

import pytest

SEEDS = range(
    first := int(os.environ.get("HERO_SEED", 0)), first + 20 * int(os.environ.get("HERO_FUZZ", 1))
)
WIDTHS = {"u8": (0, 255), "i8": (-128, 127), "u16": (0, 65535), "i16": (-32768, 32767)}
CONSTANTS = [0, 1, 2, 3, 4, 5, 7, 8, 10, 15, 16, 63, 100, 127, 128, 200, 255, 256, 1000, 32767]
CONSTANTS += [-1, -2, -3, -8, -100, -128, -129, -1000, -32768, 32768, 65535]
NAMED = {"SMALL": 6, "BYTE": 200, "BELOW": -70, "WORD": 3000, "HUGE": 50000}
HEAD = """
SMALL, BYTE, BELOW, WORD, HUGE = 6, 200, -70, 3000, 50000
TABLE = (3, -90, 0, 77)
@dataclass(slots=True)
class Cell:
    p: i8 = -5
    q: u16 = 40000
@dataclass(slots=True)
class World:
    ub: u8 = 200
    sb: i8 = -100
    uw: u16 = 65535
    sw: i16 = -32768
    row: Annotated[list[u8], Length(4)] = field(default_factory=lambda: [0, 1, 128, 255])
    cells: Annotated[list[Cell], Length(3)] = field(
        default_factory=lambda: [Cell() for _ in "abc"])
"""
FIELDS = {"world.ub": "u8", "world.sb": "i8", "world.uw": "u16", "world.sw": "i16"}


def fits(low, high):
    return (low >= 0 and high <= 65535) or (low >= -32768 and high <= 32767)


class Author:
    """Writes a program that keeps to its declared ranges. An expression is (text, low, high)."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.functions = []
        self.count = 0

    def chance(self, share):
        return self.random.random() < share

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def wrapped(self, expression, width):
        text, low, high = expression
        least, most = WIDTHS[width]
        if least <= low and high <= most:
            return expression
        if fits(min(low, least), max(high, most)) and self.chance(0.4):
            return f"max({least}, min({text}, {most}))", least, most
        mask = most - least
        text = f"(({text} + {-least} & {mask}) - {-least})" if least else f"({text} & {mask})"
        return text, least, most

    def exact(self, depth, count=1):
        """Expressions that all fit one 16-bit type."""
        parts = [self.expression(depth) for _ in range(count)]
        if not fits(min(part[1] for part in parts), max(part[2] for part in parts)):
            widths = self.pick([("u8", "i8", "i16"), ("u8", "u16")])
            parts = [self.wrapped(part, self.pick(widths)) for part in parts]
        return parts

    def place(self, depth):
        if self.chance(0.65):
            return self.pick(list(FIELDS.items()))
        index = self.wrapped(self.expression(depth - 1), "u8")[0]
        cell = f"world.cells[{index} % 3]"
        return self.pick(
            [(f"world.row[{index} & 3]", "u8"), (cell + ".p", "i8"), (cell + ".q", "u16")]
        )

    def atom(self, depth):
        roll = self.random.random()
        if roll < 0.2:
            value = self.pick(CONSTANTS)
            return f"({value})", value, value
        if roll < 0.26:
            name = self.pick(list(NAMED))
            return name, NAMED[name], NAMED[name]
        if roll < 0.75:
            name = self.pick(list(self.spans))
            return name, *self.spans[name]
        text, width = self.place(depth) if depth >= 0 else self.pick(list(FIELDS.items()))
        return text, *WIDTHS[width]

    def expression(self, depth):
        if depth <= 0 or self.chance(0.12):
            return self.atom(depth)
        depth -= 1
        match self.pick("++--**&|^<>>//%%~mma?cfot"):
            case "+" | "-" | "*" as sign:
                (a, *left), (b, *right) = self.expression(depth), self.expression(depth)
                ends = [eval(f"{x} {sign} {y}") for x in left for y in right]
                return f"({a} {sign} {b})", min(ends), max(ends)
            case "&" | "|" | "^" as sign:
                (a, *left), (b, *right) = self.expression(depth), self.expression(depth)
                ones = (1 << max(max(n, ~n).bit_length() for n in left + right)) - 1
                return f"({a} {sign} {b})", ~ones if min(left + right) < 0 else 0, ones
            case "<":
                a, low, high = self.expression(depth) if self.chance(0.7) else ("1", 1, 1)
                count, most = self.shift_count(depth)
                return f"({a} << {count})", min(low, low << most), max(high, high << most)
            case ">":
                ((a, low, high),) = self.exact(depth)
                return f"({a} >> {self.shift_count(depth)[0]})", min(low, 0), max(high, 0)
            case "/" | "%" as sign:
                return self.division("//" if sign == "/" else "%", depth)
            case "~":
                a, low, high = self.expression(depth)
                return self.pick([(f"(-{a})", -high, -low), (f"(~{a})", ~high, ~low)])
            case "m":
                (a, *left), (b, *right) = self.exact(depth, 2)
                return (
                    f"{self.pick(['min', 'max'])}({a}, {b})",
                    min(left + right),
                    max(left + right),
                )
            case "a":
                (a, *left), (b, *right) = self.exact(depth, 2)
                most = max(left + right) - min(left + right)
                options = [(f"abs({a})", 0, max(map(abs, left)))]
                options += [(f"abs({a} - {b})", 0, most), (f"max({a} - {b}, 0)", 0, most)]
                return self.pick(options)
            case "?":
                (a, *left), (b, *right) = self.expression(depth), self.expression(depth)
                return f"({a} if {self.test(depth)} else {b})", min(left + right), max(left + right)
            case "o":
                (a, *left), (b, *right) = self.exact(depth, 2)
                ends = [0, *left, *right]
                return f"({a} {self.pick(['and', 'or'])} {b})", min(ends), max(ends)
            case "t":
                return f"TABLE[{self.expression(depth)[0]} & 3]", -90, 77
            case "f" if self.functions:
                name, widths, result = self.pick(self.functions)
                given = ", ".join(self.wrapped(self.expression(depth), w)[0] for w in widths)
                return f"{name}(world, {given})", *WIDTHS[result]
        return f"bool({self.test(depth)})", 0, 1

    def shift_count(self, depth):
        if self.chance(0.6):
            count = self.pick([1, 1, 2, 3, 4, 7, 8, 8, 9, 15, 16, 20])
            return count, count
        mask = self.pick([3, 7, 15, 31])
        return f"({self.expression(depth)[0]} & {mask})", mask

    def division(self, sign, depth):
        (a, *left), (b, *right) = self.exact(depth, 2)
        if self.chance(0.5):
            divisor = self.pick(
                [2, 3, 4, 7, 10, 16, 100, 256, 300] + [-1, -3, -4] * (left[1] < 32768)
            )
            b, right = f"({divisor})", [divisor, divisor]
        else:
            b, right = f"({b} or 3)", [*right, 3]
        most = max(map(abs, left if sign == "//" else right))
        return f"({a} {sign} {b})", -most if min(left + right) < 0 else 0, most

    def test(self, depth):
        roll = self.random.random()
        if roll < 0.25 and depth > 0:
            return f"({self.test(depth - 1)} {self.pick(['and', 'or'])} {self.test(depth - 1)})"
        if roll < 0.32:
            return f"(not {self.test(depth - 1)})"
        if roll < 0.42:
            return self.exact(depth)[0][0]
        if roll < 0.46:
            return f"({self.wrapped(self.expression(depth), 'i16')[0]} in (0, 1, -1, BYTE))"
        if roll < 0.5 and depth > 0:
            name, outer = self.fresh(), dict(self.spans)
            self.spans[name] = WIDTHS["u8"]
            text = f"{self.pick(['any', 'all'])}({self.test(depth - 1)} for {name} in world.row)"
            self.spans = outer
            return text
        first, *others = self.exact(depth, 2 + self.chance(0.2))
        relations = ["<", "<=", ">", ">=", "==", "!="]
        return f"({first[0]}{''.join(f' {self.pick(relations)} {o[0]}' for o in others)})"

    def target(self):
        return self.pick(list(self.variables.items())) if self.chance(0.5) else self.place(1)

    def block(self, depth, looping, **extra):
        outer, self.spans = self.spans, self.spans | extra
        lines = [
            line
            for _ in range(self.random.randint(1, 3))
            for line in self.statement(depth, looping)
        ]
        if self.chance(0.15):
            ends = ["break", "continue"] * looping
            lines.append(
                self.pick([*ends, f"return {self.wrapped(self.expression(2), self.result)[0]}"])
            )
        self.spans = outer
        return ["    " + line for line in lines]

    def statement(self, depth, looping):
        name = self.fresh()
        match self.pick("===lst" + "iiifwm" * (depth > 0)):
            case "l":
                text, *self.spans[name] = self.expression(2)
                return [f"{name} = {text}"]
            case "s":
                (a, first), (b, second) = self.target(), self.target()
                values = (self.wrapped(self.expression(1), width)[0] for width in (first, second))
                return [f"{a}, {b} = {', '.join(values)}"]
            case "t":
                target, width = self.pick([*self.variables.items(), *FIELDS.items()])
                (low, high), step = WIDTHS[width], self.pick([1, 3, 100])
                return self.pick(
                    [
                        [f"if {target} <= {high - step}:", f"    {target} += {step}"],
                        [f"if {target} >= {low + step}:", f"    {target} -= {step}"],
                        [f"{target} ^= {self.wrapped(self.expression(1), width)[0]}"],
                        [f"{target} >>= 1"],
                    ]
                )
            case "i":
                lines = [f"if {self.test(2)}:", *self.block(depth - 1, looping)]
                if self.chance(0.3):
                    lines += [f"elif {self.test(1)}:", *self.block(depth - 1, looping)]
                return lines + (
                    ["else:", *self.block(depth - 1, looping)] if self.chance(0.5) else []
                )
            case "f":
                heading, spans = self.loop(name, self.fresh())
                return [heading, *self.block(depth - 1, True, **spans)]
            case "w":
                start = [
                    f"{name} = {self.expression(1)[0]} & 3",
                    f"while {name} > 0 and {self.test(1)}:",
                ]
                return [*start, f"    {name} -= 1", *self.block(depth - 1, True, **{name: (0, 2)})]
            case "m":
                lines = [f"match {self.expression(1)[0]} & 3:"]
                for pattern in self.pick(
                    [["0", "1 | 2"], ["3", "1", "_"], ["0 | 1", "2", "3"], ["2"]]
                ):
                    guard = f" if {self.test(1)}" if self.chance(0.15) else ""
                    lines += [f"case {pattern}{guard}:", *self.block(depth - 1, looping)]
                return lines[:1] + ["    " + line for line in lines[1:]]
        target, width = self.target()
        return [f"{target} = {self.wrapped(self.expression(3), width)[0]}"]

    def loop(self, name, other):
        bound = f"({self.pick(list(self.variables))} & 7)"
        step = self.pick([1, 2, 3])
        source, span = self.pick(
            [
                (f"range({bound})", (0, 6)),
                (f"range({bound} - 4, 3, {step})", (-4, 2)),
                (f"range({bound}, -2, -{step})", (-1, 7)),
                (f"reversed(range(1, {bound}, {step}))", (1, 6)),
                ("range(250, 256)", (250, 255)),
                ("world.row", (0, 255)),
                ("reversed(TABLE)", (-90, 77)),
                (f"TABLE[{bound}:]", (-90, 77)),
                (f"TABLE[1:{bound}]", (-90, 77)),
            ]
        )
        return self.pick(
            [
                (f"for {name} in {source}:", {name: span}),
                (f"for {other}, {name} in enumerate({source}):", {name: span, other: (0, 9)}),
                (
                    f"for {name}, {other} in zip({source}, world.row):",
                    {name: span, other: (0, 255)},
                ),
            ]
        )

    def function(self, name):
        widths, self.result = [self.pick(list(WIDTHS)) for _ in "ab"], self.pick(list(WIDTHS))
        self.variables = dict(zip("ab", widths, strict=True))
        self.spans = {variable: WIDTHS[width] for variable, width in self.variables.items()}
        lines = [f"def {name}(world: World, a: {widths[0]}, b: {widths[1]}) -> {self.result}:"]
        for variable in "xy":
            width = self.pick(list(WIDTHS))
            note = f": {width}" * self.chance(0.3)
            lines.append(f"    {variable}{note} = {self.wrapped(self.expression(1), width)[0]}")
            self.variables[variable], self.spans[variable] = width, WIDTHS[width]
        for _ in range(4 if name == "step" else 1):
            lines += ["    " + line for line in self.statement(2 if name == "step" else 1, False)]
        lines.append(f"    return {self.wrapped(self.expression(3), self.result)[0]}")
        self.functions.append((name, widths, self.result))
        return "\n".join(lines)

    def program(self):
        return HEAD + "\n".join(self.function(name) for name in ("first", "second", "step"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program_agrees(agree, seed):
    agree(Author(seed).program())

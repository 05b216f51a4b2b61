"""Each construct of the subset, on the edge values of its inputs."""

import textwrap

import pytest

WIDTHS = ["u8", "i8", "u16", "i16"]


def step(body, a="i8", b="u8", result="i16", before=""):
    heading = f"def step(world: 'World', a: {a}, b: {b}) -> {result}:\n"
    return textwrap.dedent(before) + "\n" + heading + textwrap.indent(textwrap.dedent(body), "    ")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (a, b)
        for a in WIDTHS
        for b in WIDTHS
        if {a, b} != {"u16", "i8"} and {a, b} != {"u16", "i16"}
    ],
)
def test_every_operator_on_every_pair_of_widths(agree, a, b):
    results = ["a + b", "a - b", "a * b", "a & b", "a | b", "a ^ b", "-a", "~a", "a // (b or 7)"]
    results += [
        "a % (b or 7)",
        "a // 8",
        "a % 8",
        "a // 10",
        "a % 10",
        "a >> 1",
        "a >> 9",
        "a >> 16",
    ]
    results += [
        "a >> (b & 31)",
        "a << (b & 31)",
        "1 << (b & 31)",
        "min(a, b)",
        "max(a, b)",
        "abs(a)",
    ]
    results += ["abs(a - b)", "max(a - b, 0)", "a < b", "a == b", "a >= b", "a and b", "a or b"]
    world = f"""
        @dataclass(slots=True)
        class World:
            got: Annotated[list[u16], Length({len(results)})] = field(
                default_factory=lambda: [0] * {len(results)})
    """
    body = "".join(f"world.got[{n}] = ({text}) & 0xFFFF\n" for n, text in enumerate(results))
    agree(step(body + "return 0", a, b, before=world))


@pytest.mark.parametrize(
    "expression",
    [
        "-5 < a <= b - 100 < 50",
        "not a or b > 7 and a < 0",
        "bool(a or b == 5) + 2 * bool(b > 3 and a) + 4 * bool(a and b or b * 300 & 512)",
        "a in (1, -128, 7) or b not in ODD",
        "(c := a + b) + c",
        "a > 0 and (c := b - a) > 3 and c < 100",
        "min(a, b, 50) + max(a, 3, -b)",
        "sum(n * a for n in ODD if n > 1)",
        "any(n == b for n in ODD) + 2 * all(n > a for n in ODD)",
        "any(any(n + b == a for b in ODD) for n in ODD) + b",
        "ODD[-1] + ODD[b % len(ODD)] + GRID[b & 1][a % 3]",
        "int(Way(b & 1) == Way.UP) + Way.DOWN.value",
        "bool(a) + (a if b else -a)",
        "len(NAMES[b & 1]) + ord(NAMES[b & 1][1]) + len(NAMES[a & 1][b & 7 :])",
        "len('\\\\\"??/*/' if a else '')",
        "(a + 128 & 0xFF) - 128 + (b + 200) % 256",
        "BOX.wide + area(BOX) + area(BOXES[b & 1])",
        "count(ODD) + count(())",
        "bool(a & 6) + (not a & 6) + (not not b) + bool(a and b) + (a < 0 or b & 2)",
    ],
)
def test_expression(agree, expression):
    before = """
        ODD = (1, 3, 5, 7, 127)
        GRID = ((1, -2, 3), (400, 5, 6))
        NAMES = ("BAT", "SPIDER")
        class Way(IntEnum):
            UP = 0
            DOWN = 1
        @dataclass(frozen=True)
        class Box:
            wide: u8
            tall: i8
        BOX, BOXES = Box(3, 4), (Box(5, -6), Box(7, 8))
        def area(box: Box) -> int:
            return box.wide * box.tall
        def count(row: tuple[u8, ...]) -> u8:
            return len(row)
    """
    agree(step(f"return {expression}", before=before))


LOOPS = {
    "whole byte": "for n in range(256):\n    total += n > b",
    "down to zero": "for n in reversed(range(b)):\n    total = (total * 3 + n) & 0xFFF",
    "steps": "for n in range(a, b, 50):\n    total += n",
    "down in steps": "for n in range(b, a, -60):\n    total += n",
    "bound changes": "for n in range(b):\n    b = 0\n    total += 1",
    "counter changes": "for n in range(5):\n    n += 3\n    total += n",
    "counter outlives": "n = 9\nfor n in range(b & 3):\n    pass\ntotal = n",
    "same name twice": """
        for n in range(3):
            for n in range(2):
                total += n
            total += n
    """,
    "pairs": "for x, y in ((1, -2), (3, 4)):\n    total += x * a + y",
    "slices": """
        for n in ROW[b & 7 : -1]:
            total += n
        for n in reversed(ROW[:b]):
            total = n
    """,
    "zip": """
        for i, (n, m) in enumerate(zip(ROW, range(b), strict=False), start=a):
            total += i + n + m
    """,
    "text": "for i, c in enumerate('A B'[b & 7 :]):\n    total += i if c == ' ' else ord(c)",
    "enum": "for way in Way:\n    total += way",
    "while": """
        while b > 10:
            b //= 3
            if b == 28:
                continue
            total = total + 1 & 7
    """,
    "walrus": "while (c := b >> 1) > 2:\n    b = c\ntotal = c",
    "forever": "while True:\n    b = b + 7 & 0xFF\n    if b < 7:\n        break\ntotal = b",
    "shares": "while b:\n    part = min(b, 8)\n    b -= part\n    total = part",
    "parameter outgrows its type": "b -= 1\nwhile b >= 0:\n    b -= 100\ntotal = b",
    "jumps in match": """
        for n in range(4):
            match n + b & 3:
                case 0:
                    continue
                case 1 | 2 if a < 0:
                    break
            total += n
    """,
}


@pytest.mark.parametrize("name", LOOPS)
def test_loop(agree, name):
    before = "ROW = (9, 200, 7, 1, 0)\nclass Way(IntEnum):\n    UP = 2\n    DOWN = 5"
    agree(step(f"total = 0\n{textwrap.dedent(LOOPS[name])}\nreturn total", before=before))


def test_operands_are_evaluated_from_left_to_right(agree):
    before = """
        @dataclass(slots=True)
        class World:
            n: u8 = 1
            row: Annotated[list[u8], Length(4)] = field(default_factory=lambda: [1, 2, 3, 4])
            def bump(self, by: u8 = 1, *, times: u8 = 3) -> u8:
                self.n = self.n * times + by & 0xFF
                return self.n
    """
    body = """
        x = world.n - world.bump() + (world.bump(b) & world.bump(times=5, by=world.n))
        world.row[world.n & 3] = world.bump()
        world.row[world.bump() & 3] = world.n
        world.row[world.bump() & 3] ^= world.n
        world.n ^= world.bump()
        world.n, world.row[world.n & 3] = world.row[0], world.n
        world.row[1] = world.n = world.n + 1 & 0xFF
        if world.n < world.bump() < world.bump() or a and world.bump() > 300:
            x += 1
        return x + (world.bump() if a < 0 else world.n - world.bump())
    """
    agree(step(body, before=before))


def test_a_fact_is_forgotten_when_another_name_changes_it(agree):
    before = """
        @dataclass(slots=True)
        class Cell:
            n: u8 = 0
        @dataclass(slots=True)
        class World:
            cells: Annotated[list[Cell], Length(2)] = field(
                default_factory=lambda: [Cell(), Cell(9)])
        def fill(cell: Cell, n: u8) -> None:
            cell.n = n
    """
    body = """
        one, other = world.cells[a & 1], world.cells[b & 1]
        one.n = 1
        other.n = b
        first = one.n + 1
        if one.n < 100:
            fill(other, 255)
            return first + (one.n + 100 > 255) + 2 * (one is other)
        return first
    """
    agree(step(body, before=before))


def test_enums_have_methods_and_flags_their_own_opposite(agree):
    before = """
        class Keys(IntFlag):
            A, B, C = 1, 2, 4
        class Way(IntEnum):
            LEFT, RIGHT, UP, DOWN = range(4)
            @property
            def back(self) -> "Way":
                return Way(self ^ 1)
            def is_level(self) -> bool:
                return self < Way.UP
        def others(keys: Keys) -> Keys:
            return ~keys
    """
    body = """
        keys = Keys(b & 7) if a else Keys.B
        total = ~keys + 2**3 * ~others(keys | Keys.A) + (b & ~Keys.C) + ~int(keys)
        for key in Keys.A, Keys.C:
            total += ~key
        for way in Way:
            total += way.back * way.is_level() + (way is Way(a & 3).back)
        keys = keys + 1
        return total + ~keys
    """
    agree(step(body, before=before))


def test_records_inherit_and_nest(agree):
    before = """
        class Keys(IntFlag):
            A = 1
            B = 4
        @dataclass(slots=True)
        class Body:
            x: Annotated[int, range(-1000, 1000)] = -300
            def push(self, by: i8) -> None:
                self.x = (self.x + by + 1000) % 2000 - 1000
            @property
            def far(self) -> bool:
                return abs(self.x) > self.limit()
            @staticmethod
            def limit() -> u16:
                return 500
        @dataclass(slots=True)
        class Hero(Body):
            keys: Keys = Keys.A | Keys.B
            pack: Body = field(default_factory=Body)
        @dataclass(slots=True)
        class World:
            hero: Hero = field(default_factory=Hero)
            rival: Body = field(default_factory=lambda: Body(7))
        def farther(one: Body, other: Body) -> Body:
            return one if one.x > other.x else other
        def nudge(body: Body) -> None:
            body.push(3)
    """
    body = """
        hero = world.hero
        hero.push(a)
        nudge(hero)
        nudge(world.rival)
        farther(hero.pack, world.rival).push(a)
        hero.keys ^= Keys.B
        return hero.far + world.rival.far
    """
    agree(step(body, before=before))


FAMILY = """
    @dataclass(frozen=True)
    class Thing:
        x: i8
        heavy: ClassVar[bool] = False
        worth: ClassVar[int] = 10
        def reach(self, by: u8) -> i16:
            return self.x + by
        @property
        def size(self) -> u8:
            return 1
    @dataclass(frozen=True)
    class Flier(Thing):
        speed: i16
        def reach(self, by: u8) -> i16:
            return super().reach(by) + self.speed % 1000 + self.size
    @dataclass(frozen=True)
    class Bat(Flier):
        worth: ClassVar[int] = 500
    @dataclass(frozen=True)
    class Moth(Flier):
        wave: u8
        @property
        def size(self) -> u8:
            return self.wave
        def reach(self, by: u8) -> i16:
            return Flier.reach(self, by) - 1
    @dataclass(frozen=True)
    class Rock(Thing):
        heavy: ClassVar[bool] = True
    @dataclass(frozen=True)
    class Room:
        name: str
        things: tuple[Thing, ...]
        exits: Annotated[tuple[u8, ...], Length(2)]
        below: "Room | None" = None
    @dataclass(frozen=True)
    class Content:
        rooms: tuple[Room, ...]
        looks: Mapping[type[Thing], u16]
        words: tuple[str, ...]
        rows: tuple[tuple[i16, ...], ...]
    @dataclass(slots=True)
    class World:
        content: Content
        room: Room = field(init=False)
    PIT = Room("PIT", (), (0, 0))
    CONTENT = Content(
        (Room('"; fcb 1', (Bat(-3, -700), Rock(9), Moth(9, 2, 40), Flier(1, 2)), (1, 255), PIT),
         PIT),
        {Flier: 4, Bat: 1, Moth: 2000, Rock: 3},
        ("", "AB"),
        ((-1, 300), (), (-1, 300)),
    )
"""
USES = {
    "dispatch": "for thing in room.things:\n    total = thing.reach(b) + thing.size + total % 100",
    "class constants": """
        for t in reversed(room.things):
            total = total % 99 + t.worth + t.heavy
    """,
    "by type": "for t in room.things[b & 3 :]:\n    total ^= content.looks[type(t)] & 0xFFF",
    "type tests": """
        for t in room.things:
            total = total * 2 + isinstance(t, Flier) + (type(t) is Rock) & 255
    """,
    "text": """
        for c in room.name:
            total ^= ord(c)
        total += len(content.words[b & 1]) + bool(content.words[a & 1])
    """,
    "rows": "for row in content.rows:\n    total ^= row[-1] if row else room.exits[b & 1]",
    "optional": """
        here: Room | None = room
        while here is not None:
            total = total + len(here.name) & 0xFF
            here = here.below
    """,
    "a pointer that moves on": "world.room = content.rooms[b & 1]\ntotal = len(room.things)",
}


@pytest.mark.parametrize("name", USES)
def test_content(agree, name):
    opening = "content = world.content\nworld.room = content.rooms[a & 1]\nroom = world.room\n"
    agree(step(f"{opening}total = 0\n{textwrap.dedent(USES[name])}\nreturn total", before=FAMILY))


def test_a_bare_int_is_a_signed_word(agree):
    before = "@dataclass\nclass World:\n    y: int = -300"
    body = "c: int = b\nworld.y = max(-6400, min(a + c, 6400))\nreturn world.y"
    agree(step(body, "i16", "i16", before=before))


def test_names_that_c_keeps_for_itself(agree):
    before = """
        def double(long: u8) -> u16:
            return long * 2
        def min_u8(größe: u8) -> u8:
            return min(größe, 9)
    """
    agree(step("n = double(b)\nint = world.n = min_u8(b)\nreturn n + int + a", before=before))


def test_calls_that_give_records(agree):
    before = """
        @dataclass(frozen=True)
        class Prize:
            worth: i8
        @dataclass(frozen=True)
        class Content:
            prizes: tuple[Prize, ...]
        CONTENT = Content((Prize(1), Prize(-2)))
        @dataclass(slots=True)
        class Cell:
            n: u8 = 0
        @dataclass(slots=True)
        class World:
            content: Content
            turn: u8 = 0
            cells: Annotated[list[Cell], Length(2)] = field(
                default_factory=lambda: [Cell(), Cell()])
            def next(self) -> Cell:
                self.turn ^= 1
                return self.cells[self.turn & 1]
            def find(self, worth: i8) -> Prize | None:
                for prize in self.content.prizes:
                    if prize.worth == worth:
                        return prize
                return None
    """
    body = """
        world.next().n ^= b
        one, other = world.next(), world.cells[0]
        one, other = other, one
        return world.next().n - one.n + (prize.worth if (prize := world.find(a)) else other.n)
    """
    agree(step(body, before=before))

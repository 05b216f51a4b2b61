"""Loop optimisation: strength reduction, test replacement and invariant code motion.

A counter is a variable that the loop changes once, by a constant. An address that moves in step
with one becomes a pointer of its own. If the counter is then only tested, the test is made on the
pointer, or by a count down to zero. What never changes is computed before the loop:

        i = 0                                       cursor = &a
    L1: store zext(i) + &a, x * y                   held = x * y
        i = i + 1                       ->      L1: store cursor, held
        if i lo 9 goto L1                           cursor = cursor + 1
                                                    if cursor ne &a+9 goto L1

Inner loops come first. A very short loop is also given two or four copies of its body.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from transpile.cc import flow, intervals
from transpile.cc.algebra import (
    binary,
    comparison,
    low,
    negate,
    plus,
    sext,
    substitute,
    times,
    zext,
)
from transpile.cc.flow import Loop
from transpile.cc.ir import Block, Function, Statement, assign
from transpile.cc.passes import ranges
from transpile.cc.passes.reuse import holder, is_costly
from transpile.cc.trees import Expr, Var, const, node, split_offset

_POINTERS = 3  # one for each index register
_OFTEN = 0.4  # the share of a loop's trips on which code must run to be worth hoisting
_UNROLLED = 64  # the most nodes in an unrolled body


@dataclass(eq=False)
class _Counter:
    """A variable that the loop changes in one statement, by a constant."""

    var: Var
    block: Block
    step: Statement
    amount: int
    exact: set[str]  # of "zext" and "sext", those that see it step without wrapping
    pointers: list[tuple[Var, Expr, int]] = field(default_factory=list)  # with start and stride


def optimise_loops(function: Function) -> bool:
    nest = flow.loops(function)
    if not nest:
        return False
    before_steps: dict[Statement, intervals.Interval] = {}
    small: dict[Var, set[Statement]] = {}  # where each variable is from 0 to 127
    leaving = ranges.analyse(function)
    for block, known in leaving.items():
        for statement in block.statements:
            for var in statement.uses:
                if intervals.within(ranges.interval_of(var, known), 0, 127):
                    small.setdefault(var, set()).add(statement)
            if statement.target:
                before_steps[statement] = ranges.interval_of(statement.target, known)
            ranges.step(statement, known)
    live, frequency = flow.liveness(function), flow.frequencies(function)
    beyond = {to: flow.live_out(to, live) for loop in nest for to in loop.exits()}
    exits = {loop: loop.exits() for loop in nest}
    at_entry = {loop: _known_at_entry(loop, leaving) for loop in nest}
    inner: set[Block] = set()
    pointers: dict[Loop, int] = {}  # how many each loop and those inside it step
    for loop in nest:
        work = _LoopRewriter(loop, _preheader(loop, nest), at_entry[loop])
        pointers_inside = max(
            (n for each, n in pointers.items() if each.header in loop.blocks), default=0
        )
        counters = list(work.counters(before_steps))
        for counter in counters:
            work.expose_indexes(counter, small.get(counter.var, set()))
        work.step_pointers(counters, max(0, _POINTERS - pointers_inside))
        needed_after: set[Var] = set()
        for to in exits[loop]:
            if set(to.entries) <= set(loop.blocks):
                work.keep_pointing(to, counters)
                needed_after |= live[to] & beyond[to].union(*[s.uses for s in to.statements])
            else:
                needed_after |= live[to]
        for counter in counters:
            once_a_trip = counter.block in loop.always and counter.block not in inner
            if once_a_trip and work.shorten_test(counter, needed_after):
                break
        work.hoist(frequency)
        pointers[loop] = pointers_inside + sum(len(c.pointers) + c.var.pointer for c in counters)
        inner.update(loop.blocks)
    flow.order(function)
    flow.tidy(function)
    return True


def _known_at_entry(loop: Loop, leaving: dict[Block, ranges.Ranges]) -> ranges.Ranges:
    entry, *others = (block for block in loop.header.entries if block not in loop.blocks)
    if others or entry not in leaving:
        return {}
    return ranges.along(entry.end, entry.exits.index(loop.header), leaving[entry]) or {}


def _preheader(loop: Loop, nest: list[Loop]) -> Block:
    """A new block, through which alone the loop is entered."""
    header = loop.header
    outside = [entry for entry in header.entries if entry not in loop.blocks]
    preheader = Block([Statement("jump", header.statements[0].location)], [header], outside)
    header.entries = [preheader, *loop.latches]
    for entry in outside:
        entry.exits = [preheader if to is header else to for to in entry.exits]
    for outer in nest:
        if outer is not loop and header in outer.blocks:
            outer.blocks.append(preheader)
            outer.always += [preheader] * (header in outer.always)
    return preheader


class _LoopRewriter:
    def __init__(self, loop: Loop, preheader: Block, at_entry: ranges.Ranges) -> None:
        self.loop, self.preheader, self.at_entry = loop, preheader, at_entry
        self.assigned = Counter(statement.target for statement in loop.statements())
        self.writers = [s for s in loop.statements() if s.callee or s.kind in ("store", "poke")]

    def is_invariant(self, expr: Expr) -> bool:
        if not expr.vars.isdisjoint(self.assigned):
            return False
        return not expr.loads or not any(writer.changes(expr) for writer in self.writers)

    def prepare(self, var: Var, value: Expr) -> Var:
        self.preheader.statements.insert(-1, assign(var, value, self.preheader.end.location))
        return var

    def counters(self, before_steps: dict[Statement, intervals.Interval]) -> Iterator[_Counter]:
        for block in self.loop.blocks:
            for step in block.statements:
                if not (var := step.target) or step.kind != "set" or self.assigned[var] > 1:
                    continue
                base, amount = split_offset(step.args[0])
                if base is var and amount:
                    interval, exact = before_steps.get(step, var.interval), set()
                    for name, view in ("zext", intervals.unsigned), ("sext", intervals.signed):
                        lo, hi = view(interval, var.size)
                        if intervals.within(
                            (lo + amount, hi + amount), *view(var.interval, var.size)
                        ):
                            exact.add(name)
                    yield _Counter(var, block, step, amount, exact)

    def expose_indexes(self, counter: _Counter, small: set[Statement]) -> None:
        """Write the indexes that follow a counter in a form in which `stride` can see that.

        `small` are the statements at which the counter is from 0 to 127.
        """
        var, header = counter.var, self.loop.header
        statements = list(self.loop.statements())
        if counter.exact == {"sext"}:  # it counts down past zero, and is used only until then
            for each in statements:
                if each in small and var.size == 1:
                    each.rewrite(lambda arg: substitute(arg, {zext(var): node("sext", 2, var)}))
        if self.loop.latches != [counter.block]:
            return
        step = counter.block.statements.index(counter.step)
        for position, each in enumerate(header.statements):  # at = row + column
            if not (at := each.target) or each.kind != "set" or self.assigned[at] > 1:
                continue
            index = zext(each.args[0]) if at.size == 1 else None
            if not index or var not in index.vars or not self.stride(index, counter):
                continue
            unsure = header.statements[: position + 1] + counter.block.statements[step:]
            for user in statements if each not in counter.block.statements[step:] else ():
                if at in user.uses and user not in unsure:
                    user.args = tuple([substitute(arg, {zext(at): index}) for arg in user.args])

    def stride(self, expr: Expr, counter: _Counter) -> int | None:
        """By how much a word grows when the counter grows by one, if that is constant."""
        if self.is_invariant(expr):
            return 0
        if expr is counter.var or (expr.op in counter.exact and expr.args[0] is counter.var):
            return 1
        if expr.op == "zext" and (byte := expr.args[0]).op == "add":
            if sum(intervals.unsigned(arg.interval, 1)[1] for arg in byte.args) > 255:
                return None
            expr = node("add", 2, *map(zext, byte.args))  # the sum cannot wrap
        if expr.op not in ("add", "sub", "mul"):
            return None
        left, right = (self.stride(arg, counter) for arg in expr.args)
        if left is None or right is None:
            return None
        if expr.op == "mul":
            return left * expr.args[1].signed_value if expr.args[1].op == "const" else None
        return left + right if expr.op == "add" else left - right

    def step_pointers(self, counters: list[_Counter], registers: int) -> None:
        savings: Counter[tuple[Expr, _Counter, int]] = Counter()

        other_addresses: set[Expr | None] = (
            set()
        )  # None stands for all that need a scratch register

        def search(expr: Expr, is_address: bool, share: int) -> None:
            base = split_offset(expr)[0]
            if (
                base.size == 2
                and base.op in ("add", "sub", "mul")
                and (is_address or is_costly(base))
            ):
                for counter in counters:
                    if counter.var in base.vars and (stride := self.stride(base, counter)):
                        savings[base, counter, stride] += share * base.weight
                        return
            if is_address and not base.fixed:
                other_addresses.add(base if base.op == "var" else None)
            for arg in expr.args:
                search(arg, expr.op == "load", share)

        for block in self.loop.blocks:
            for statement in block.statements:
                for index, arg in enumerate(statement.args):
                    is_address = index == 0 and statement.kind in ("store", "peek", "poke")
                    search(arg, is_address, 1 + (block in self.loop.always))
        threshold = 16 if any(writer.callee for writer in self.writers) else 5
        room = registers - len(other_addresses)
        pointers: dict[Expr, Expr] = {}
        for (expr, counter, stride), saving in savings.most_common(max(1, room)):
            if room < 1 and abs(stride) <= 2:
                break  # a pointer in memory beats only a multiplication
            if saving >= threshold:
                pointers[expr] = pointer = self.prepare(Var("cursor", 2, pointer=True), expr)
                step = assign(
                    pointer, plus(pointer, stride * counter.amount), counter.step.location
                )
                counter.block.statements.insert(counter.block.statements.index(counter.step), step)
                counter.pointers.append((pointer, expr, stride))
                self.assigned[pointer] += 1
        for statement in self.loop.statements() if pointers else ():
            statement.rewrite(lambda arg: substitute(arg, pointers))

    def keep_pointing(self, exit: Block, counters: list[_Counter]) -> None:
        """Use the stepping pointers in a block that only the loop leads to, as a search does."""
        pointers: dict[Expr, Expr] = {e: p for each in counters for p, e, _ in each.pointers}
        for statement in exit.statements:
            statement.args = tuple([substitute(arg, pointers) for arg in statement.args])
            pointers = {expr: p for expr, p in pointers.items() if not statement.changes(expr)}

    def shorten_test(self, counter: _Counter, needed_after: set[Var]) -> bool:
        """Test less often, and by a pointer or a countdown. False if this counter is not tested."""
        latch, var = self.loop.latches[0], counter.var
        test = latch.end
        if len(self.loop.latches) > 1 or test.kind != "branch" or var not in test.uses:
            return False
        out = latch.exits[latch.exits[0] is self.loop.header]
        condition = test.condition if latch.exits[1] is out else intervals.NEGATED[test.condition]
        moving, bound = test.args
        if var in bound.vars:
            condition, moving, bound = intervals.SWAPPED[condition], bound, moving
        if out in self.loop.blocks or not self.is_invariant(bound):
            return False
        needed = needed_after.union(*[statement.uses for statement in self.loop.statements()])
        users = {s for s in self.loop.statements() if var in s.uses}
        users -= {s for s in users if s.kind == "set" and s.target not in needed}
        only_counts = users == {counter.step, test} and var not in needed_after
        trips = self._trips(counter, condition, moving, bound)
        if trips is None:
            if only_counts and moving is var and (found := self._limit(counter, condition, bound)):
                counter.block.statements.remove(counter.step)
                test.condition, test.args = intervals.UNSIGNED.get(condition, condition), found
                latch.exits = [self.loop.header, out]
                return True
            return False
        copies = self._copies(trips)
        body = [
            each for each in latch.statements[:-1] if each is not counter.step or not only_counts
        ]
        latch.statements[:0] = map(replace, body * (copies - 1))
        if only_counts:
            if by_pointer := self._end_by_pointer(counter, trips):
                counter.block.statements.remove(counter.step)
            test.args = by_pointer or self._count_down(counter, trips, copies)
            test.condition, latch.exits = "ne", [self.loop.header, out]
        return True

    def _limit(self, counter: _Counter, condition: str, bound: Expr) -> tuple[Expr, Expr] | None:
        """A pointer that rises with a byte counter, and its value when that is at a bound.

        Only an array in RAM will do: it is too far from both ends of memory for either to wrap.
        """
        op, widen = ("sext", sext) if condition in intervals.UNSIGNED else ("zext", zext)
        for pointer, start, stride in counter.pointers if op in counter.exact else ():
            in_ram = start.anchor and not (start.anchor.const or start.anchor.local)
            if in_ram and 0 < stride <= 16 and start.vars == {counter.var} and bound.size == 1:
                end = substitute(start, {node(op, 2, counter.var): widen(bound)})
                if counter.var not in end.vars and not start.loads:
                    return pointer, end if end.fixed else self.prepare(Var("end", 2), end)
        return None

    def _copies(self, trips: Expr) -> int:
        """How many trips to make into one, which is worth it for a very short body."""
        nodes = sum(arg.nodes for statement in self.loop.statements() for arg in statement.args)
        calls = any(writer.callee for writer in self.writers)
        if len(self.loop.blocks) > 1 or calls or trips.op != "const" or trips.value < 16:
            return 1
        return next(
            n for n in (4, 2, 1) if n == 1 or (trips.value % n == 0 and nodes * n <= _UNROLLED)
        )

    def _end_by_pointer(self, counter: _Counter, trips: Expr) -> tuple[Expr, Expr] | None:
        most = intervals.unsigned(trips.interval, 2)[1] or 0x10000
        for pointer, start, stride in counter.pointers:
            end = binary("add", self._at_entry(start), times(trips, stride * counter.amount))
            if most * abs(stride * counter.amount) <= 0x10000 and (end.fixed or most > 256):
                return pointer, end if end.fixed else self.prepare(Var("end", 2), end)
        return None

    def _count_down(self, counter: _Counter, trips: Expr, copies: int) -> tuple[Expr, Expr]:
        trips = binary("udiv", trips, const(copies, 2))
        trips = low(trips) if trips.fits(0, 256) and trips.interval != (0, 0) else trips
        left = self.prepare(Var("left", trips.size), trips)
        counter.step.target, counter.step.args = left, (plus(left, -1),)
        self.assigned[left] += 1
        return left, const(0, left.size)

    def _at_entry(self, expr: Expr) -> Expr:
        """The expression with the constants that the block before the loop assigns."""
        constants: dict[Expr, Expr] = {}
        entries = self.preheader.entries
        for statement in entries[0].statements if len(entries) == 1 else ():
            if target := statement.target:
                fixed = statement.kind == "set" and statement.args[0].fixed
                constants[target] = statement.args[0] if fixed else target
        return substitute(expr, constants)

    def _trips(self, counter: _Counter, condition: str, moving: Expr, bound: Expr) -> Expr | None:
        """How many trips the loop makes, as a word, if it goes on while `moving` meets `bound`."""
        direct = moving is counter.var or (
            moving.op in counter.exact and moving.args[0] is counter.var
        )
        plain = intervals.UNSIGNED.get(condition, condition)
        wanted = ("ne", "lo", "ls") if counter.amount > 0 else ("ne", "hi", "hs")
        start, amount = self._at_entry(moving), abs(counter.amount)
        first, last = (start, bound) if counter.amount > 0 else (bound, start)
        distance = binary("sub", last, first)
        if not direct or plain not in wanted:
            return None
        if not self._holds_at_entry(condition, start, bound):
            # It may start at its bound, as in `while (n--)`, and then goes all the way round.
            wraps = (plain, amount, moving) == ("ne", 1, counter.var) and moving.size == 1
            return plus(zext(plus(distance, -1)), 1) if wraps else None
        if moving.op == "zext" and first.fits(0, 255):  # then so does the last value
            distance = low(distance)
        distance = zext(distance) if distance.size == 1 else distance
        if amount == 1 and plain not in ("ls", "hs"):
            return distance
        if (
            plain == "ne"
            or ("sext" if condition in intervals.UNSIGNED else "zext") not in counter.exact
        ):
            return None
        if distance.op == "const":
            return const((distance.value - (plain in ("lo", "hi"))) // amount + 1, 2)
        return plus(distance, 1) if amount == 1 else None

    def _holds_at_entry(self, condition: str, start: Expr, bound: Expr) -> bool:
        sides = [ranges.interval_of(side, self.at_entry) for side in (start, bound)]
        if intervals.decide(condition, *sides, start.size):
            return True
        test, entries = comparison(condition, start, bound), self.preheader.entries
        if isinstance(test, bool) or len(entries) > 1 or entries[0].end.kind != "branch":
            return test is True
        guard = entries[0].end
        taken = entries[0].exits[0] is self.preheader
        return test == (
            guard.condition if taken else intervals.NEGATED[guard.condition],
            *guard.args,
        )

    def _subtract_by_adding(self, statement: Statement) -> None:
        """An index register can only add, so `sum -= n` adds a negation made before the loop."""
        if statement.kind == "set" and (value := statement.args[0]).op == "sub" and value.size == 2:
            total, amount = value.args
            if total is statement.target and amount.op != "zext" and self.is_invariant(amount):
                opposite = negate(amount)
                statement.args = (binary("add", total, self.prepare(holder(opposite), opposite)),)

    def hoist(self, frequency: dict[Block, float]) -> None:
        """Compute before the loop what does not change, from the blocks that run on most trips."""
        hoisted: dict[Expr, Expr] = {}

        def search(expr: Expr, certain: bool, wanted_whole: bool = False) -> None:
            """An extended byte is worth holding if it is `wanted_whole`, as a word in memory."""
            if expr in hoisted:
                return
            safe = certain or all(load.args[0].anchor for load in expr.loads)
            worth = is_costly(expr) or (wanted_whole and expr.op in ("zext", "sext"))
            if worth and safe and self.is_invariant(expr):
                hoisted[expr] = self.prepare(holder(expr), expr)
                return
            for index, arg in enumerate(expr.args):
                search(arg, certain, expr.op == "sub" and index == 1 and arg.op == "sext")

        often = frequency[self.loop.header] * _OFTEN
        for block in self.loop.blocks:
            certain = block in self.loop.always
            for statement in (
                block.statements if certain or frequency.get(block, 0) >= often else ()
            ):
                self._subtract_by_adding(statement)
                for arg in statement.args:
                    search(arg, certain, statement.kind == "branch")
        for statement in self.loop.statements() if hoisted else ():
            statement.rewrite(lambda arg: substitute(arg, hoisted))

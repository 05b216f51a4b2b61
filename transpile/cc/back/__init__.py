"""The back end: the intermediate form to 6809 assembly."""

from collections.abc import Collection

from transpile.cc import flow
from transpile.cc.back import jumps, memory, peephole, registers, tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.listing import Listing, Row
from transpile.cc.back.machine import REGISTERS, X, written
from transpile.cc.ir import Function
from transpile.cc.trees import Symbol


def generate(
    functions: list[Function], kept: list[Symbol], room: int, direct: Collection[str]
) -> list[Row]:
    """The listing of some functions, given callees first, and of the data that they need."""
    heat = flow.heat(functions)
    frames = {f: Frame(f, Symbol(f.name, defined=bool(f.blocks), kept=f.kept)) for f in heat}
    for function in functions:
        frame = frames[function]
        for value in (
            arg for block in function.blocks if not block.exits for arg in block.end.args
        ):
            frame.result = "x" if function.returns_pointer else "bd"[value.size - 1]
        registers.generate(frame, frames, heat[function])
        _polish(frame)
        frame.clobbers = written([each for run in frame.runs for each in run.code]) & REGISTERS
        frame.clobbers |= X * any(run.condition == "table" for run in frame.runs)
    own = [frames[function] for function in functions]
    external = [frame for function, frame in frames.items() if not function.blocks]
    return list(Listing(own, external, memory.plan(own, kept, room, direct)).rows())


def _polish(frame: Frame) -> None:
    jumps.tidy(frame)
    for again in True, False:
        tracking.drop_reloads(frame)
        tracking.drop_dead(frame)
        peephole.apply(frame, peephole.EARLY)
        if again:
            tracking.hoist_loads(frame)
            jumps.tidy(frame)
    tracking.drop_dead(frame)
    peephole.drop_tests(frame)
    jumps.tidy(frame)
    jumps.share_tails(frame)
    peephole.apply(frame, peephole.LATE)
    peephole.drop_tests(frame)
    if frame.result and peephole.returns_tested(frame):
        frame.tested = frame.result

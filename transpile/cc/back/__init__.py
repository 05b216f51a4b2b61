"""The back end: the intermediate form to 6809 assembly.

addressing, arithmetic, selection    trees and statements to instructions (`machine`, `runtime`)
registers, frame                     which variables get X, U and Y, and how calls pass values
tracking, reloads, pairs, peephole,  the polishing of a function's instructions
jumps
memory, listing                      addresses, and the text
"""

from transpile.cc import flow
from transpile.cc.back import jumps, memory, pairs, peephole, registers, reloads, runtime, tracking
from transpile.cc.back.frame import Frame
from transpile.cc.back.listing import Listing, Row
from transpile.cc.back.machine import REGISTERS, X, written
from transpile.cc.ir import Function
from transpile.cc.trees import Symbol


def generate(functions: list[Function], kept: list[Symbol]) -> list[Row]:
    """The listing of some functions, given callees first, and of the data that they need."""
    heat = flow.heat(functions)
    frames = {f: Frame(f, Symbol(f.name, defined=bool(f.blocks), kept=f.kept)) for f in heat}
    frames |= {f: runtime.frame_of(f) for f in heat if f.name.startswith("cc.")}
    for function in functions:
        if function.cycle:  # it is called before its code is known
            frames[function].choose_arguments()
            frames[function].clobbers = REGISTERS
    for function in functions:
        registers.generate(frames[function], frames, heat[function])
        _polish(frames[function])
    own = [frames[function] for function in functions]
    external = [frame for frame in frames.values() if not frame.label.defined]
    return list(Listing(own, external, memory.plan(own, kept)).rows())


def _polish(frame: Frame) -> None:
    """Improve a function's code, and then note what its callers may count on."""
    jumps.tidy(frame)
    reloads.drop_reloads(frame)
    tracking.drop_dead(frame)
    peephole.apply(frame, peephole.EARLY)
    reloads.use_what_is_held(frame)
    reloads.hoist_loads(frame)
    jumps.tidy(frame)
    reloads.drop_reloads(frame)
    tracking.drop_dead(frame)
    peephole.apply(frame, peephole.EARLY)
    reloads.use_what_is_held(frame)
    tracking.drop_dead(frame)
    peephole.subtract_early(frame)
    pairs.pair_loads(frame)
    peephole.drop_tests(frame)
    jumps.tidy(frame)
    jumps.share_tails(frame)
    peephole.apply(frame, peephole.LATE)
    peephole.drop_tests(frame)
    if frame.result and peephole.returns_tested(frame):
        frame.tested = frame.result
    frame.clobbers = written([each for run in frame.runs for each in run.code]) & REGISTERS
    frame.clobbers |= X * any(run.condition == "table" for run in frame.runs)

"""Gives X, U and Y to the variables that gain most, judging by the code that would result."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from transpile.cc import flow
from transpile.cc.back.addressing import Crowded
from transpile.cc.back.arithmetic import modifier
from transpile.cc.back.frame import Frame
from transpile.cc.back.machine import INDEX_REGISTERS, MASKS, Code, Operand, Run, written
from transpile.cc.back.selection import Selector
from transpile.cc.ir import Block, Function, Statement
from transpile.cc.trees import Expr, Var, node

_ARRIVING = 10  # the cost of storing an argument that came in a register
_RELUCTANCE = {"x": 0, "u": 1, "y": 2}  # a caller may have to save what its callee uses


@dataclass(eq=False)
class _Site:
    """A statement, and the best code for it under the registers given out so far."""

    statement: Statement
    after: flow.Live
    frequency: float
    previous: Statement | None = None
    code: Code = field(default_factory=list)
    condition: str = ""
    cost: float = 0


def generate(frame: Frame, frames: Mapping[Function, Frame], heat: float) -> None:
    """Fill in a frame's registers, arguments and code. `heat` is how often it is called."""
    function = frame.function
    live, frequency = flow.liveness(function), flow.frequencies(function)
    sites: dict[Block, list[_Site]] = {}
    for block in function.blocks:
        pairs = reversed(list(flow.backwards(block, live)))
        sites[block] = [_Site(each, after, frequency[block] * heat) for each, after in pairs]
        previous = block.entries[0].end if len(block.entries) == 1 else None
        for site in sites[block]:
            site.previous, previous = previous, site.statement
    everywhere = [site for block in function.blocks for site in sites[block]]
    for site in everywhere:
        site.code, site.condition, site.cost = _select(site, frame, frames)
    regions: dict[Var, list[_Site]] = {var: [] for var in _candidates(everywhere)}
    for site in everywhere:
        for var in regions.keys() & {*site.after, *site.statement.uses, site.statement.target}:
            regions[var].append(site)
    for var, region in regions.items():
        _try_registers(var, region, frame, frames)

    if not function.cycle:
        frame.choose_arguments()
    runs = {}
    for block in function.blocks:
        code = [each.at(site.statement.place) for site in sites[block] for each in site.code]
        last = sites[block][-1]
        runs[block] = Run(code, block.end.place, last.frequency, last.condition)
    for block, run in runs.items():
        run.exits = [runs[to] for to in block.exits]
    frame.runs = list(runs.values())
    place = function.blocks[0].statements[0].place
    frame.runs[0].code[:0] = [each.at(place) for each in Selector(frame, (), 1).prologue()]


def _left_behind(statement: Statement) -> Expr | None:
    if statement.kind == "store":
        value = statement.args[1]
        return value if value.op == "var" else node("load", value.size, statement.args[0])
    return statement.args[0] if statement.kind == "branch" else statement.target


def _select(site: _Site, frame: Frame, frames: Mapping[Function, Frame]) -> tuple[Code, str, float]:
    statement = site.statement
    kept = {frame.homes[var] for var in frame.homes.keys() & site.after - {statement.target}}
    busy = kept | {frame.homes.get(var) for var in statement.uses}
    selector = Selector(frame, tuple(r for r in INDEX_REGISTERS if r not in busy), site.frequency)
    if previous := site.previous:
        selector.recent = _left_behind(previous)
        change = previous.kind in ("set", "store") and modifier(previous.args[-1])
        if change and change[1] is selector.recent:
            selector.modified = selector.recent
    code, condition = selector.statement(statement, frames, kept)
    slot = frame.slots.get(selector.recent) if isinstance(selector.recent, Var) else None
    held = bool(slot and code and code[0][:3] == ("ld", "d", Operand("mem", slot)))
    return code, condition, selector.cost(code[held:])  # a reload will be dropped


def _candidates(sites: list[_Site]) -> list[Var]:
    """The words that serve as addresses or as sums, the most used first."""
    use: dict[Var, float] = {}
    for site in sites:
        statement, target = site.statement, site.statement.target
        addresses = [load.args[0] for arg in statement.args for load in arg.loads]
        if statement.kind in ("store", "peek", "poke"):
            addresses.append(statement.args[0])
        found = [var for where in addresses for var in where.vars]
        found += [var for var in statement.uses if var.pointer and statement.callee]
        if target and statement.kind == "set" and statement.args[0].op == "add":
            found += [target] * (target in statement.args[0].args)
        for var in found:
            use[var] = use.get(var, 0) + site.frequency + 1
    return sorted((var for var in use if var.size == 2), key=lambda var: (-use[var], var.serial))


def _try_registers(
    var: Var, region: list[_Site], frame: Frame, frames: Mapping[Function, Frame]
) -> None:
    """`region` is wherever the variable is live or named."""
    mentions = {s for s in region if s.statement.target is var or var in s.statement.uses}
    passed = var in frame.function.parameters
    rivals: set[Var | None] = set(frame.function.parameters if passed else ())
    for site in region:
        if var in site.after or site.statement.target is var:
            rivals |= {*site.after, site.statement.target}
        if var in site.statement.uses:
            rivals |= site.statement.uses
    taken = {frame.homes[other] for other in rivals if other in frame.homes}
    best: tuple[float, str, dict[_Site, tuple[Code, str, float]]] = 0, "", {}
    for name in INDEX_REGISTERS:
        if name in taken:
            continue
        frame.homes[var] = name
        affected = [s for s in region if s in mentions or _needs(s, name)]
        try:
            choices = {site: _select(site, frame, frames) for site in affected}
        except Crowded:
            continue
        gain = sum(site.cost - choice[2] for site, choice in choices.items()) - _RELUCTANCE[name]
        gain += _ARRIVING * passed
        if gain > best[0]:
            best = gain, name, choices
            if len(affected) == len(mentions) and not any(s.statement.callee for s in mentions):
                break
    frame.homes.pop(var, None)
    if best[1]:
        frame.homes[var] = best[1]
        for site, choice in best[2].items():
            site.code, site.condition, site.cost = choice


def _needs(site: _Site, name: str) -> bool:
    return bool(written(site.code) & MASKS[name]) or site.condition == "table"

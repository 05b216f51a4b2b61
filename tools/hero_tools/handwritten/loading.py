"""Looks up each name of a map of fields: in the rules, in the C, and in lwlink's map."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from hero_py.content import Project
from hero_py.content.field_maps import read_field_map
from hero_py.content.problems import unknown
from hero_py.files import read_whole
from hero_py.game import Game
from hero_tools.cartridge.link_map import LinkedSymbol, read_link_map
from hero_tools.errors import UsageError
from hero_tools.handwritten.machine import Binding, HandWritten
from hero_tools.hooks import hooks_for
from transpile.cc import CMOC_DEFINES, Variable, read_variables
from transpile.errors import SourceError
from vectrex import EmulationError

RAM = range(0xC800, 0xD000)
"""With its mirror."""
NEAREST = 3


def load_handwritten(cart: Path, fields: Path, bios: Path | None, project: Project) -> HandWritten:
    """A cartridge with its map of fields. Every name that cannot be found is reported."""
    mapped = read_field_map(fields, project.rules)
    rom, system = read_whole(cart), read_whole(bios) if bios else None
    link_map = cart.with_suffix(".map")
    if not link_map.is_file():
        advice = "CMOC leaves one when it is given --intermediate"
        raise UsageError(f"{cart}: lwlink's {link_map.name} is not beside it; {advice}")
    if not (symbols := read_link_map(link_map)):
        raise UsageError(f"{link_map}: it lists no symbol, so it is not a map from lwlink")
    try:
        variables = read_variables(
            mapped.sources, mapped.include, CMOC_DEFINES | {**mapped.defines}
        )
    except SourceError as error:
        header, missing, _ = error.cause.partition(" not found")
        if missing:
            error.cause = f"{header} not found; list its folder under `include` in {fields}"
        raise

    keys, bindings = _keys(project), []
    for key, path in mapped.fields.items():
        try:
            field = _find("field", mapped.fields.written(key), keys)
            bindings.append(_bind(field, "".join(path.split()), variables, symbols, link_map))
        except LookupError as error:
            mapped.fields.complain(key, error.args[0])
    mapped.fields.document.finish()
    cartridge = HandWritten(cart, rom, system, tuple(symbols), mapped.boot, tuple(bindings))
    try:
        cartridge.power_on("typical")
    except EmulationError as error:
        raise UsageError(f"{cart}{f' with {bios}' if bios else ''}: {error}") from None
    return cartridge


def _keys(project: Project) -> list[str]:
    """The fields of the state, and the numbers that a trace makes of several, such as a score."""
    row = hooks_for(project).describe(Game(project.content()).snapshot())
    return [*{**project.rules.layout.index, **row}]


def _find(what: str, name: str, known: Collection[str], where: str = "") -> str:
    """A name as it is known. Letter case matters only where it tells two names apart."""
    if name in known:
        return name
    if len(alike := [each for each in known if each.casefold() == name.casefold()]) == 1:
        return alike[0]
    raise LookupError(where + unknown(what, name, known, NEAREST))


def _bind(
    field: str,
    path: str,
    variables: Sequence[Variable],
    symbols: Sequence[LinkedSymbol],
    link_map: Path,
) -> Binding:
    """Where a path of the C, such as `enemies[1].x`, lies in RAM."""
    written = path.replace("[", ".").partition(".")[0]
    name = _find("variable", written, {each.name for each in variables}, "in the C: ")
    variable, *namesakes = (each for each in variables if each.name == name)
    if namesakes:
        files = f"{variable.file.name} and {namesakes[0].file.name}"
        raise LookupError(f"{files} each have a {name}; list only one of them under `sources`")
    inside = {
        name + "." * (each.path[:1] not in "[") + each.path: each for each in variable.scalars()
    }
    path = name + path.removeprefix(written)
    if path not in inside and (parts := [each for each in inside if _lies_in(each, path)]):
        raise LookupError(f"{path} is not one number; name a part of it, such as {parts[0]!r}")
    path = _find("member or item", path, inside, "in the C: ")
    scalar = inside[path]
    address = _address(variable, symbols, link_map) + scalar.offset
    if address not in RAM or address + scalar.size - 1 not in RAM:
        raise LookupError(f"{path} is at ${address:04X}, which is not in RAM")
    return Binding(field, path, address, scalar.size, scalar.signed)


def _lies_in(part: str, whole: str) -> bool:
    return part.startswith((f"{whole}.", f"{whole}["))


def _address(variable: Variable, symbols: Sequence[LinkedSymbol], link_map: Path) -> int:
    found = [each for each in symbols if each.name == f"_{variable.name}"]
    if not found:
        names = {each.name[1:] for each in symbols if each.name.startswith("_")}
        raise LookupError(f"in {link_map.name}: {unknown('symbol', variable.name, names, NEAREST)}")
    # The map lists static variables too, so several modules may have one of this name.
    found = [each for each in found if each.module == variable.file.stem] or found
    if len({each.address for each in found}) > 1:
        modules = " and ".join(each.module for each in found)
        advice = "list the file that defines it first under `sources`"
        raise LookupError(f"{link_map.name} has a {variable.name} in {modules}; {advice}")
    return found[0].address

"""Runs a Python module three ways beside CPython: our compiler, gcc, and CMOC if they are here.

A module defines `World` and `step(world, a, b)`, and may define `CONTENT`. After each step, the
result and every number in the world must be what CPython got.
"""

import ctypes
import importlib.util
import itertools
import re
import shutil
import subprocess
import sys
import textwrap
import typing

import pytest

from transpile.asm import FLAT, assemble, link
from transpile.cc import compile_c
from transpile.py2c.annotations import Kinds
from transpile.py2c.data import write_data
from transpile.py2c.kinds import Array, Bounded, Integer, Record, Tuple, is_mutable, number_of
from transpile.py2c.program.structs import part_names
from transpile.py2c.translator import translate
from vectrex import Bare

PRELUDE = """\
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, Flag, IntEnum, IntFlag, auto
from typing import Annotated, ClassVar, NamedTuple, Protocol
from hero_py.kit import bounded
u8, i8 = Annotated[int, range(256)], Annotated[int, range(-128, 128)]
u16, i16 = Annotated[int, range(65536)], Annotated[int, range(-32768, 32768)]
@dataclass(frozen=True)
class Length:
    length: int
"""
EMPTY_WORLD = "\n@dataclass(slots=True)\nclass World:\n    n: u8 = 0\n"
EDGES = [-32768, -32767, -257, -256, -129, -128, -127, -8, -2, -1, 0, 1, 2, 3, 5, 7, 8, 15, 16]
EDGES += [100, 127, 128, 200, 255, 256, 257, 1000, 32767, 32768, 65534, 65535]
_numbers = itertools.count()
_KINDS = Kinds(())


@pytest.fixture
def load(tmp_path):
    """Imports source text, after the prelude, as a module of its own."""
    names = []

    def load(source):
        source = textwrap.dedent(source)
        path = tmp_path / f"case{next(_numbers)}.py"
        path.write_text(PRELUDE + source + EMPTY_WORLD * ("class World" not in source), "utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
        names.append(path.stem)
        spec.loader.exec_module(module)
        return module

    yield load
    for name in names:
        del sys.modules[name]


@pytest.fixture
def translated(load):
    """The C source for a module's `step`."""

    def translated(source):
        module = load(source)
        return translate(module.World, {"game_step": module.step}).files[f"{module.__name__}.c"]

    return translated


@pytest.fixture
def agree(load, tmp_path):
    def agree(source, inputs=None):
        module = load(source + "\ndef boot(world: 'World') -> None: pass\n")
        content = getattr(module, "CONTENT", None)
        world = module.World(content) if content else module.World()
        translation = translate(module.World, {"game_boot": module.boot, "game_step": module.step})
        folder = tmp_path / module.__name__
        folder.mkdir()
        paths = list(_state(world))
        files = translation.files | {"driver.c": _driver(translation.files, paths)}
        for name, text in files.items():
            (folder / name).write_text(text)
        sources = sorted(folder.glob("*.c"))
        linked = content or translation.constants
        data = write_data(content, constants=translation.constants).assembly if linked else ""
        machines = {"ours": _ours(sources, data, len(paths) + 1)}
        if shutil.which("gcc") and not linked:
            machines["gcc"] = _gcc(sources, len(paths) + 1)
        if shutil.which("cmoc"):
            machines["cmoc"] = _cmoc(sources, data, len(paths) + 1)

        for a, b in inputs or _edge_pairs(module.step):
            result = module.step(world, a, b)
            expected = {"result": result, **_state(world)}
            expected = {path: value & 0xFFFF for path, value in expected.items()}
            for name, machine in machines.items():
                found = dict(zip(expected, machine(a & 0xFFFF, b & 0xFFFF), strict=True))
                assert found == expected, f"{name} differs on {a}, {b}; see {folder}"

    return agree


def _edge_pairs(step):
    hints = typing.get_type_hints(step, include_extras=True)
    ranges = [getattr(hints[name], "__metadata__", [range(-32768, 32768)])[0] for name in "ab"]
    return itertools.product(
        *(sorted({r[0], r[-1], *(n for n in EDGES if n in r)}) for r in ranges)
    )


def _state(value, path="", kind=None):
    """Each number in a value, by its path in C. What a bounded list leaves unused must be zero."""
    kind = kind or Record(type(value), inline=True)
    if isinstance(kind, Integer):
        return {path[1:]: 0 if value is None else number_of(value)}
    parts = []
    if isinstance(kind, Array | Bounded) and kind.mutable:
        items, length = list(value or ()), getattr(kind, "length", 0) or kind.capacity
        if isinstance(kind, Bounded):
            parts, path = [(len(items), f"{path}.count", Integer(None, None))], f"{path}.items"
        items += [None] * (length - len(items))
        parts += [(item, f"{path}[{index}]", kind.item) for index, item in enumerate(items)]
    elif isinstance(kind, Tuple):
        named = zip(value or [None] * len(kind.items), part_names(kind), kind.items, strict=True)
        parts = [(item, f"{path}.{name}", each) for item, name, each in named]
    elif isinstance(kind, Record) and is_mutable(kind):
        fields = _KINDS.fields(kind.cls).values()
        parts = [(getattr(value, f.name, None), f"{path}.{f.name}", f.kind) for f in fields]
    return {name: n for part in parts for name, n in _state(*part).items()}


def _driver(files, paths):
    includes = "".join(f'#include "{name}"\n' for name in files if name.endswith(".h"))
    a, b = re.search(r"game_step\((\w+) \w+, (\w+) \w+\)", files["hero.h"]).groups()
    copies = "".join(f"out[{n}] = (u16){path};\n" for n, path in enumerate(paths, 1))
    return f"""{includes}u16 in[2], out[{len(paths) + 1}];
void run(void) {{ out[0] = (u16)game_step(({a})in[0], ({b})in[1]);\n{copies}}}
int main(void) {{ game_boot(); return 0; }}
"""


def _emulated(memory, symbols, count):
    cpu = Bare(memory, symbols=symbols)
    cpu.registers.dp, cpu.registers.s = FLAT.direct_page, FLAT.ram.stop
    cpu.call("_main", 1_000_000)

    def run(a, b):
        cpu.write("_in", a.to_bytes(2) + b.to_bytes(2))
        cpu.call("_run", 10_000_000)
        out = cpu.read("_out", 2 * count)
        return [int.from_bytes(out[at : at + 2]) for at in range(0, len(out), 2)]

    return run


def _ours(sources, data, count):
    program = compile_c(sources, keep=("main", "run", "in", "out"))
    image = link([assemble(data, "data"), assemble(program.assembly, "C")], FLAT)
    return _emulated(image.flat(), image.symbols, count)


def _run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert not done.returncode, f"{done.stdout}{done.stderr}see {folder}"


def _gcc(sources, count):
    folder = sources[0].parent
    flags = ["-std=c89", "-fwrapv", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-Werror=parentheses"]
    _run("gcc", *flags, "-pedantic-errors", "-o", "case.so", *sources, folder=folder)
    library = ctypes.CDLL(str(folder / "case.so"))
    library.main()

    def run(a, b):
        (ctypes.c_uint16 * 2).in_dll(library, "in")[:] = a, b
        library.run()
        return list((ctypes.c_uint16 * count).in_dll(library, "out"))

    return run


def _cmoc(sources, data, count):
    folder = sources[0].parent
    (folder / "data.asm").write_text(data)
    # CMOC's peephole optimiser drops instructions from some mixed-width expressions.
    flags = [
        "-O0",
        "--void-target",
        "--no-relocate",
        "--srec",
        "--org=100",
        "--data=8000",
        "-i",
        "-o",
        "case.srec",
    ]
    names = [source.name for source in sources] + ["data.asm"] * bool(data)
    _run("cmoc", *flags, *names, folder=folder)
    memory = bytearray(65536)
    for row in (folder / "case.srec").read_text().split():
        if row.startswith("S1"):
            start, code = int(row[4:8], 16), bytes.fromhex(row[8:-2])
            memory[start : start + len(code)] = code
    found = re.findall(r"Symbol: (\w+) \(.*\) = (\w+)", (folder / "case.map").read_text())
    return _emulated(bytes(memory), {name: int(at, 16) for name, at in found}, count)

"""C programs on the CPU alone: compile, link into a flat 64 KB, and run `main`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from transpile.asm import FLAT, Image, assemble, link
from transpile.cc import Program, Watcher, compile_c
from transpile.errors import SourceError
from vectrex import Bare, EmulationError

CYCLE_LIMIT = 200_000_000
_MODULE = "compiled C"


@dataclass(frozen=True)
class Outcome:
    result: int  # what `main` returned, by the type it declares
    cycles: int  # of `main`, from its first instruction to the end of its return
    code_bytes: int  # with the run-time routines that it needs, without data


@dataclass(frozen=True)
class Executable:
    program: Program
    image: Image

    @property
    def code_bytes(self) -> int:
        return self.image.sizes[_MODULE].get("code", 0)

    def run(self, limit: int = CYCLE_LIMIT) -> Outcome:
        """Set up the statics and run `main`. A fault is blamed on its line of C."""
        cpu = Bare(self.image.flat(), symbols=self.image.symbols)
        cpu.registers.dp, cpu.registers.s = FLAT.direct_page, FLAT.ram.stop
        try:
            cycles = cpu.call("_main", limit)
        except EmulationError as error:
            self._check_stack(cpu)
            raise self._blame(error) from None
        self._check_stack(cpu)
        field = self.program.results.get("main")
        data = cpu.registers.d.to_bytes(2)[-field.size :] if field else b""
        result = int.from_bytes(data, signed=bool(field and field.signed))
        return Outcome(result, cycles, self.code_bytes)

    def _check_stack(self, cpu: Bare) -> None:
        variables_end = self.image.symbols["s_bss"] + self.image.symbols["l_bss"]
        if cpu.lowest_stack < variables_end:
            raise SourceError("the recursion is too deep: the stack has run into the variables")

    def _blame(self, error: EmulationError) -> SourceError:
        for address, size, _, line in self.image.lines:
            if error.pc in range(address, address + size) and (
                place := self.program.origins.get(line)
            ):
                return SourceError(str(error), place.file, place.line)
        return SourceError(str(error))


def build(
    files: Sequence[Path],
    *,
    include: Sequence[Path] = (),
    defines: Mapping[str, object] | None = None,
    watcher: Watcher | None = None,
) -> Executable:
    program = compile_c(files, include=include, defines=defines, complete=True, watcher=watcher)
    return Executable(program, link([assemble(program.assembly, _MODULE)], FLAT))

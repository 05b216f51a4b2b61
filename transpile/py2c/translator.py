"""The translator's face: a root class and its entry points in, C files out."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from types import FunctionType

from transpile.errors import SourceError
from transpile.py2c.catalogue import Definition, plain
from transpile.py2c.data import Constant
from transpile.py2c.files import Files, Origin
from transpile.py2c.functions import translate_function
from transpile.py2c.kinds import Unsupported
from transpile.py2c.program import Parameter, Program
from transpile.py2c.source import dependencies
from transpile.py2c.values import Block, Line, comment


@dataclass(frozen=True, slots=True)
class Translation:
    files: dict[str, str]
    """The text of each `.c` and `.h`, by name."""
    origins: dict[str, dict[int, Origin]]
    """For each C file, the Python file, line and function behind each of its lines."""
    constants: dict[str, Constant]
    """What the C declares `extern const` and `write_data` must supply, by C name."""
    sources: tuple[str, ...]
    """The Python files that the C depends on."""


def translate(
    root: type,
    entries: Mapping[str, Callable[..., object] | None],
    rom: str | Collection[str] = "content",
    foreign: Mapping[type, str] | None = None,
    header: str = "hero.h",
    state: str | None = None,
    reserved: Collection[str] = (),
) -> Translation:
    """C for `entries`, under the names given, and for all that they reach.

    Each field of `root` becomes a global; those named in `rom` are `extern const`. `foreign` gives
    the header of each class that belongs to the engine. The entries are declared in `header`, and
    the first of them begins by giving the globals their defaults; an entry that is None does
    nothing else. If `state` is given, the fields in RAM are members of one global of that name.
    `reserved` holds the engine's C names and file names, which the translation keeps clear of.
    """
    rom = [rom] if isinstance(rom, str) else rom
    program = Program(root, rom, state, foreign or {}, {*reserved, *entries}, translate_function)
    for index, (name, function) in enumerate(entries.items()):
        if function is None:
            heading, opening = f"void {name}(void)", [] if index else program.power_on()
            source: Block = [Line(heading), Line("{"), opening, Line("}")]
            program.definitions[name] = Definition("", (3, 0), [Line(f"{heading};")], source)
            continue
        assert isinstance(function, FunctionType)
        try:
            _define_entry(program, name, function, [] if index else program.power_on())
        except (Unsupported, RecursionError) as problem:
            too_deep = "this reaches code that is nested too deeply; use `match`, or a table"
            cause = str(problem) if isinstance(problem, Unsupported) else too_deep
            code = function.__code__
            raise SourceError(cause, code.co_filename, code.co_firstlineno) from None
    files = Files(program, [*entries, *program.variables], header)
    constants = {name: each for name, each in program.constants.items() if name in files.uses}
    modules = {*program.sources, *(cls.__module__ for cls in program.kinds.records)}
    texts = dict(sorted(files.texts.items()))
    return Translation(texts, files.origins, constants, dependencies(modules, program.source))


def _define_entry(program: Program, name: str, function: FunctionType, opening: Block) -> None:
    is_method = getattr(program.root, function.__name__, None) is function
    owner = program.root if is_method else None
    callee = program.function(function, owner, program.parameters(function, owner))
    named = [Parameter(plain(n) + "_" * (n in program.taken), k) for n, k in callee.parameters]
    arguments = ", ".join(n for n, kind in named if not program.dropped(kind))
    result = program.annotation(function.__annotations__.get("return"), function.__module__)
    heading = program.heading(name, named, result)
    call = Line(f"{'' if heading.startswith('void ') else 'return '}{callee.name}({arguments});")
    header: Block = [*comment((function.__doc__ or "").partition("\n")[0]), Line(f"{heading};")]
    source: Block = [Line(heading), Line("{"), [*opening, call], Line("}")]
    program.definitions[name] = Definition("", (3, 0), header, source)

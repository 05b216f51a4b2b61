"""`hero cc`: the C compiler on its own."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options


def cc(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The whole program.")],
    run: Annotated[
        bool, typer.Option("--run", help="Run main on the emulated CPU, in a flat 64 KB.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=options.writes(filetypes.ASSEMBLY),
            help="Write the assembly here.",
        ),
    ] = None,
    include: Annotated[
        list[Path] | None, typer.Option("-I", metavar="DIR", help="Look here for headers.")
    ] = None,
    define: Annotated[
        list[str] | None, typer.Option("-D", metavar="NAME[=VALUE]", help="Define a macro.")
    ] = None,
    dump_ir: Annotated[
        bool,
        typer.Option("--dump-ir", help="Print each function after every pass that changes it."),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Compile C for the 6809, and print the assembly or run it.

    \b
    Examples:
      hero cc sieve.c
      hero cc sieve.c --dump-ir
      hero cc main.c maths.c --run --json
    """
    from dataclasses import asdict

    from hero_tools import bare
    from hero_tools.saving import save
    from transpile.cc.inspection import Dump

    parts = (text.partition("=") for text in define or ())
    defines = {name: value if equals else "1" for name, equals, value in parts}
    dump = Dump() if dump_ir else None
    executable = bare.build(files, include=include or (), defines=defines, watcher=dump)
    assembly = filetypes.ASSEMBLY_HEADING + executable.program.assembly
    result: dict[str, object] = {"code_bytes": executable.code_bytes}
    text = f"{executable.code_bytes:,} bytes of code"
    if run:
        options.warn_if_slow()
        outcome = executable.run()
        result = asdict(outcome)
        text = f"main returned {outcome.result} in {outcome.cycles:,} cycles; {text}"
    elif not output and not dump:
        text = assembly.rstrip()
    if dump:
        result["ir"] = ir = "\n\n".join(dump.sections)
        text = f"{ir}\n\n{text}"
    if output:
        save(output, assembly, filetypes.ASSEMBLY)
    options.report(result, text, as_json, output)

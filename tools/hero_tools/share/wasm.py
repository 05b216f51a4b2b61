"""A game as WebAssembly, by the C compiler that comes with zig."""

from __future__ import annotations

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from hero_py.ruleset import Content
from hero_tools.errors import UsageError
from hero_tools.share.portable import MAIN, portable_sources

EXPORTS = ("boot", "step", "draw", "sound", "snapshot", "restore")
OPTIONS = (
    *("--target=wasm32-freestanding", "-Os", "-s", "-w", "-fwrapv", "-fno-strict-aliasing"),
    # With zig's own runtime, a first compilation would spend seconds in building that.
    "-nostdlib",
    *("-Wl,--no-entry", "-Wl,--import-symbols", "-Wl,-z,stack-size=65536"),
    *(f"-Wl,--export=portable_{name}" for name in EXPORTS),
)


def compile_game(content: Content) -> bytes:
    """A module that exports the functions of portable.h, and imports `env.portable_stroke`."""
    if not find_spec("ziglang"):
        raise UsageError('a web page needs the extra "web": pip install ".[web]"')
    files = {name: text for name, text in portable_sources(content).items() if name != MAIN}
    with TemporaryDirectory() as scratch:
        for name, text in files.items():
            Path(scratch, name).write_text(text, "utf-8")
        # Zig's cache goes by paths, and these never come again.
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), f"{scratch}/cache")
        units = [name for name in files if name.endswith(".c")]
        done = subprocess.run(
            [sys.executable, "-P", "-m", "ziglang", "cc", *OPTIONS, *units, "-o", "game.wasm"],
            cwd=scratch,
            env=os.environ | caches,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise UsageError(f"zig could not compile the game:\n{done.stderr.strip()}")
        return Path(scratch, "game.wasm").read_bytes()

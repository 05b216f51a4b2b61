"""A debugger for any game, with no window. The editor's emulator panel is its front end.

A target is a game that runs a frame at a time, stops, and goes back. `python` runs the rules
themselves, and `console` runs any cartridge in the emulator, where `listing` sets the disassembly
beside the source that it came from.
"""

from hero_tools.debugger.console import ConsoleTarget
from hero_tools.debugger.python import PythonTarget

Target = PythonTarget | ConsoleTarget

__all__ = ["ConsoleTarget", "PythonTarget", "Target"]

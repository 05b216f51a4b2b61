"""A debugger for any game, with no window. The editor's emulator panel is its front end.

A *target* is a game that runs a frame or a line at a time, stops, and goes back. Both kinds show
the same things: the Python line that they are at, the calls that led there, and the named state.
Breakpoints and watchpoints go by name, such as `player.py:40` or `player.fuel`, so they carry over
from one target to the next, whichever kind it is.

    source     the rules' Python as text, and places in it
    fields     a field of the state, from the text that a person types
    python     the rules themselves, traced
    console    any cartridge, in the emulator
    calls      the calls in progress on a cartridge
    listing    disassembly, beside the source that it came from
"""

from hero_tools.debugger.console import ConsoleTarget
from hero_tools.debugger.python import PythonTarget

Target = PythonTarget | ConsoleTarget

__all__ = ["ConsoleTarget", "PythonTarget", "Target"]

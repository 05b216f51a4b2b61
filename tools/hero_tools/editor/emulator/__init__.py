"""The emulator `panel`: a `screen`, and a `debugger` beside it."""

"""The emulator panel, which is the front end of `hero_tools.debugger`.

The `panel` has a worker build what is to be tested, and then steps it by a timer at the console's
pace. The `screen` shows its picture and takes the keys. The `debugger` shows its calls and its
state, with the rules in a `source_view` and the 6809 in a `cpu_view`.
"""

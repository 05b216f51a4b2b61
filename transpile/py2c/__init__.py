"""Python to readable C. `docs/python-subset.md` says what is accepted.

`translator.translate` turns the rules into C, and `data.write_data` turns their content into
assembly. Both lay out values by `kinds`. Nothing is imported here, since a change of content
loads only the data writer.

source, rewrite       a module's syntax tree, and generators as loops
program, catalogue    the root and its functions, and all that the C names at file scope
functions, dispatch   one function, and a method that subclasses override
values, numbers       what an expression stands for, and its C; `spans` gives its range
pages                 content that is too big for one bank, in two
files, runtime        the headers and sources, and the routines for Python's arithmetic

One object translates a function, and its class grows through `scope`, `arithmetic`, `places`,
`conditions`, `calls`, `walks`, `loops` and `statements`.
"""

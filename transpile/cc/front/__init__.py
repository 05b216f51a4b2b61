"""The front end: C text to the intermediate form, with every check that can refuse a program.

`tokens`, `macros`, `conditions` and `preprocessor` make a file's tokens, and `source` parses them.
One object then translates the syntax tree in a single walk. Its class grows through `scopes`
(types), `expressions`, `declarations` and `statements`, and it writes through `builder`. It works
with `ctype` (types), `values` (conversions and operators), `literals` and `initialisers`.

The intermediate form has only bytes, words and direct calls. So `longs` writes a long as two words,
and `pointers` writes a call through a pointer as a switch. `linkage` joins the files.
"""

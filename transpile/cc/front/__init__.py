"""The front end: C text to the intermediate form, with every check that can refuse a program.

`source` parses. One object then translates a file, and its class grows through `scopes` (types),
`expressions`, `declarations` and `statements`. `linkage` joins the files.

It works with `ctype` (types), `values` (conversions and operators), `literals` and `initialisers`,
and writes through `builder`.
"""

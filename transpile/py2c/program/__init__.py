"""All that the C has at file scope. Each part defines a thing when it is first asked for it.

catalogue   the C names, and the definition behind each
structs     the C type of each kind, and the structs of records, tuples and lists
inference   the narrowest kind that holds a constant
constants   named numbers, tags, and tables in ROM
root        the globals, the records that have one instance, and their power-on values
functions   what each function takes and gives, and the translations made of it so far
dispatch    a method that subclasses override, as a switch on the tag
whole       these parts together
"""

"""The C side of the translator. Nothing here knows Python's meaning.

tree          builds pycparser's nodes, and answers questions about them
dead_stores   drops the copies that nothing reads
printer   turns a tree into lines of text, once, at the very end
files         sorts definitions into headers and sources, and leaves out what is not used
runtime       the routines that stand for Python's arithmetic and list methods
"""

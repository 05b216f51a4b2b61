"""What the translator knows as it walks a function. All of it is immutable.

numbers   an integer expression, with its range
widths    C for such an expression, at the least width that gives the bits that are wanted
values    all else that an expression can stand for: things in memory, tuples, constants
flow      the locals and the ranges that hold at one point, and how they meet where paths do
"""

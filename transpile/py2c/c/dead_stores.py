"""Removes the stores to locals that nothing reads.

The translator copies values freely, such as each part of a tuple, and relies on this to drop the
copies that turn out to be of no use. Dropping one may leave another unread, so it repeats.
"""

from pycparser import c_ast

from transpile.py2c.c import tree
from transpile.py2c.c.tree import Block, LocalStore


def remove_dead_stores(body: Block) -> None:
    """Remove them from a function's body, in place."""
    blocks, stores, live = [body], list[LocalStore](), set[str]()
    for block in blocks:
        for statement in block:
            if isinstance(statement, LocalStore):
                stores.append(statement)
            elif isinstance(statement, c_ast.Case | c_ast.Default):
                blocks.append(statement.stmts)
                live |= tree.names([getattr(statement, "expr", tree.ZERO)])
            else:
                for part in statement:
                    if isinstance(part, c_ast.Compound):
                        blocks.append(part.block_items)
                    else:
                        live |= tree.names([part])
    while needed := [store for store in stores if store.lvalue.name in live]:
        stores = [store for store in stores if store.lvalue.name not in live]
        live |= tree.names(store.rvalue for store in needed)
    dead = set(stores)
    for block in blocks:
        block[:] = [statement for statement in block if statement not in dead]

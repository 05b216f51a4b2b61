"""Changes to how a function is called, which seeing all of its calls allows.

A parameter that is always given the same constant becomes that constant, and one that is unused is
not passed. A parameter or result that always fits a byte becomes one:

    f(n:16, scale:16)                       f(n:8)
    call f(zext(a), 4)           ->         call f(a)
    call f(zext(b), 4)                      call f(b)
"""

from transpile.cc.algebra import low, sext, zext
from transpile.cc.ir import Function, Statement, assign
from transpile.cc.trees import Var


def bind_constants(function: Function, calls: list[Statement]) -> bool:
    """Give a parameter its value inside the function, if every call passes the same."""
    entry, bound = function.blocks[0], False
    for index, parameter in enumerate(function.parameters):
        value = calls[0].args[index]
        same = all(call.args[index] is value for call in calls)
        if same and value.fixed and not (value.anchor and value.anchor.local):
            entry.statements.insert(0, assign(parameter, value, entry.statements[0].location))
            function.parameters[index], bound = parameter.clone(), True
            function.given.pop(parameter, None)
    return bound


def trim_parameters(function: Function, calls: list[Statement]) -> None:
    """Stop passing what is not used, and pass only a byte for what has become one."""
    used = {var for statement in function.statements() for var in statement.uses}
    for call in calls:
        pairs = zip(function.parameters, call.args, strict=True)
        call.args = tuple(low(arg) if var.size == 1 else arg for var, arg in pairs if var in used)
    function.parameters = [var for var in function.parameters if var in used]


def narrow_result(function: Function, callers: list[Function]) -> None:
    """Return a byte in place of a word that always fits one."""
    returns = [block.end for block in function.blocks if not block.exits and block.end.args]
    if not returns or returns[0].args[0].size == 1 or function.returns_pointer:
        return
    for widen, lo, hi in (zext, 0, 255), (sext, -128, 127):
        if all(statement.args[0].fits(lo, hi) for statement in returns):
            for statement in returns:
                statement.rewrite(low)
            for block in (block for caller in callers for block in caller.blocks):
                for index, call in reversed(list(enumerate(block.statements))):
                    if call.callee is function and (word := call.target):
                        call.target = byte = Var(word.name, 1)
                        block.statements.insert(index + 1, assign(word, widen(byte), call.location))
            return

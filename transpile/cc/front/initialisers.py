"""Initialisers: braces, designators and elided braces, flattened to values at offsets.

C lets an initialiser leave out inner braces and jump about with designators. So the position in the
object is kept as a list of member and element numbers. A designator sets it, a value goes down
from it until the types fit, and then it steps on like an odometer.
"""

from collections.abc import Callable

from pycparser import c_ast

from transpile.cc.front import literals
from transpile.cc.front.ctype import Refusal, Type, array_of
from transpile.cc.front.expressions import Expressions
from transpile.cc.front.source import Node
from transpile.cc.front.values import Value, number

Part = tuple[int, Type, Value]
Designation = list[int]  # the numbers of the members and elements that lead into an aggregate


def flatten(
    unit: Expressions, type: Type, node: Node, evaluate: Callable[[Node], Value]
) -> tuple[Type, list[Part]]:
    """The parts that an initialiser sets, and the type, with an open array's length filled in."""
    parts: list[Part] = []
    if type.kind != "array":
        type.size  # noqa: B018  (it refuses a type that has no size)

    def fill(whole: Type, start: int, node: Node) -> int:
        """Returns how many elements of `whole` were reached."""
        items = node.exprs if isinstance(node, c_ast.InitList) else [node]
        if len(items) == 1 and _spells(items[0], whole):
            text = literals.characters(items[0].value) + b"\0"
            if whole.length is not None and len(text) > whole.length + 1:
                raise Refusal("the string is too long for its array")
            for index, code in enumerate(text[: whole.length]):
                parts.append((start + index, whole.target, number(code)))
            return len(text)
        if not isinstance(node, c_ast.InitList):
            if whole.kind == "array":
                raise Refusal("an array's initialiser needs braces")
            parts.append((start, whole, evaluate(node)))
            return 1
        path, reached = [] if whole.is_scalar else [0], 0
        for position, item in enumerate(items):
            unit.at(item)
            if isinstance(item, c_ast.NamedInitializer):
                path, item = _designated(unit, whole, item.name), item.expr
            elif position and not path:
                raise Refusal("there are too many initialisers")
            type, offset = _follow(whole, path)
            value = None
            while not isinstance(item, c_ast.InitList) and not _spells(item, type):
                value = value or evaluate(item)
                if type.is_scalar or (type.record and type.record is value.type.record):
                    parts.append((start + offset, type, value))
                    break
                path.append(0)
                type, offset = _follow(whole, path)
            else:
                fill(type, start + offset, item)
            reached = max(reached, path[0] + 1 if path else 1)
            _advance(whole, path)
        return reached

    length = fill(type, 0, node)
    if type.kind == "array" and type.length is None:
        if not length:
            raise Refusal("an array needs at least one element")
        type = array_of(type.target, length)
    return type, parts


def _spells(node: Node, type: Type) -> bool:
    """Whether this is a string that initialises an array of characters."""
    is_string = isinstance(node, c_ast.Constant) and node.type == "string"
    return is_string and type.kind == "array" and type.target.width == 1


def _follow(type: Type, path: Designation) -> tuple[Type, int]:
    offset = 0
    for step in path:
        if type.record and type.size:
            _, type, start = type.record.members[step]
            offset += start
            if type.kind == "array" and type.length is None:
                raise Refusal("a flexible array member cannot be initialised")
        else:
            type = type.target
            offset += step * type.size
    return type, offset


def _advance(whole: Type, path: Designation) -> None:
    """Step to the next member or element; the path is left empty after the last."""
    while path:
        step = path.pop() + 1
        type, _ = _follow(whole, path)
        record = type.record
        if step != ((step if record.union else len(record.members)) if record else type.length):
            path.append(step)
            return


def _designated(unit: Expressions, whole: Type, designators: list[Node]) -> Designation:
    path: Designation = []
    for designator in designators:
        type, _ = _follow(whole, path)
        if type.kind == "array":
            index = unit.integer_constant(getattr(designator, "expr", designator))
            if not 0 <= index < (type.length or 0x10000):
                raise Refusal(f"index {index} is outside the array")
            path.append(index)
        elif type.record and (steps := type.record.path_to(getattr(designator, "name", "?"))):
            path += steps
        else:
            raise Refusal("the designator names no member")
    return path

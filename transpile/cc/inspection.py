"""Looking at the intermediate form: as text for people, and with a check of its rules for tests.

`compile_c` calls a `Watcher` after each pass over each function. `Dump` is one, and prints what the
pass has changed. `verify` is another, and blames the pass that has left a function malformed.
"""

from collections import Counter
from collections.abc import Iterator

from transpile.cc.ir import Block, Function, Statement
from transpile.cc.trees import Expr, Var

_INFIX = {"add": "+", "sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^"}
_EXITS = {"jump": 1, "branch": 2, "return": 0}  # a table has any number
# The sizes of the result and operands, for the operations in which they are not all alike.
_SIZES = {"zext": (2, 1), "sext": (2, 1), "low": (1, 2), "high": (1, 2), "join": (2, 1, 1)}


class Dump:
    """Collects the text of each function after every pass that changes it."""

    def __init__(self) -> None:
        self.sections: list[str] = []
        self._latest: dict[Function, str] = {}

    def __call__(self, stage: str, function: Function) -> None:
        text = _Printer(function).text()
        if text != self._latest.get(function):
            self.sections.append(f"; after {stage}\n{text}")
            self._latest[function] = text


class _Printer:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.labels = {block: f"L{number}" for number, block in enumerate(function.blocks)}
        self.names: dict[Var, str] = {}
        self.namesakes: Counter[str] = Counter()

    def text(self) -> str:
        lines = [f"{self.function.name}({', '.join(map(self.target, self.function.parameters))})"]
        for block, label in self.labels.items():
            lines += f"{label}:", *(f"    {self.statement(s, block)}" for s in block.statements)
        return "\n".join(lines)

    def statement(self, statement: Statement, block: Block) -> str:
        args = [self.tree(arg) for arg in statement.args]
        exits = [self.labels[to] for to in block.exits] if statement is block.end else []
        text = f"{statement.kind} {', '.join(args + exits)}".rstrip()
        if statement.kind == "set":
            text = args[0]
        elif statement.kind == "branch":
            text = f"if {args[0]} {statement.condition} {args[1]} goto {exits[0]} else {exits[1]}"
        elif statement.callee:
            text = f"call {statement.callee.name}({', '.join(args)})"
        return f"{self.target(statement.target)} = {text}" if statement.target else text

    def target(self, var: Var) -> str:
        return f"{self.tree(var)}:{8 * var.size}"

    def tree(self, expr: Expr, nested: bool = False) -> str:
        if isinstance(expr, Var):
            if expr not in self.names:
                self.namesakes[expr.name] += 1
                self.names[expr] = f"{expr.name}.{self.namesakes[expr.name]}".removesuffix(".1")
            return self.names[expr]
        if expr.op in _INFIX:
            text = f" {_INFIX[expr.op]} ".join(self.tree(arg, True) for arg in expr.args)
            return f"({text})" if nested else text
        if expr.args:
            width = 8 * expr.size if expr.op == "load" else ""
            return f"{expr.op}{width}({', '.join(map(self.tree, expr.args))})"
        return repr(expr).removesuffix("+0")


def verify(stage: str, function: Function) -> None:
    if fault := next(_faults(function), None):
        raise AssertionError(f"after {stage}, in {function.name}: {fault}")


def _faults(function: Function) -> Iterator[str]:
    blocks = set(function.blocks)
    edges = Counter((block, to) for block in function.blocks for to in block.exits)
    if len(blocks) < len(function.blocks) or not blocks.issuperset(to for _, to in edges):
        yield "a block is missing from the list, or is in it twice"
    if edges != Counter((entry, block) for block in blocks for entry in block.entries):
        yield "the entries of the blocks do not match their exits"
    if function.blocks[0].entries or not all(block.entries for block in function.blocks[1:]):
        yield "the first block, and no other, must be without entries"
    if len({tuple(arg.size for arg in b.end.args) for b in blocks if b.end.kind == "return"}) > 1:
        yield "the returns differ in size"
    statements = list(function.statements())
    if len(set(statements)) < len(statements):
        yield "one statement is in two positions"
    for block in function.blocks:
        ends = [each for each in block.statements if each.kind in (*_EXITS, "table")]
        if ends != [block.end] or _EXITS.get(block.end.kind, len(block.exits)) != len(block.exits):
            yield "a block must end with the one statement that chooses among its exits"
    for statement in statements:
        trees = [expr for arg in statement.args for expr in arg.walk()]
        if not _sizes_agree(statement) or not all(map(_is_well_formed, trees)):
            yield f"the sizes do not agree in {statement.kind} {statement.args}"


def _sizes_agree(statement: Statement) -> bool:
    sizes = [arg.size for arg in statement.args]
    match statement.kind:
        case "set":
            return statement.target is not None and sizes == [statement.target.size]
        case "store" | "poke":
            return len(sizes) == 2 and sizes[0] == 2
        case "peek":
            return sizes == [2]
        case "branch":
            return len(sizes) == 2 and sizes[0] == sizes[1]
        case "table":
            return sizes == [1]
        case "call" if statement.callee:  # a parameter is narrowed before its arguments are
            wanted = [parameter.size for parameter in statement.callee.parameters]
            return len(sizes) == len(wanted) and all(map(int.__ge__, sizes, wanted))
    return True


def _is_well_formed(expr: Expr) -> bool:
    sizes = expr.size, *(arg.size for arg in expr.args)
    if expr.op == "load":
        return sizes[1:] == (2,)
    if expr.op in ("shl", "shr", "sar"):
        return sizes[1:] == (expr.size, 1)
    return sizes == _SIZES[expr.op] if expr.op in _SIZES else len(set(sizes)) == 1

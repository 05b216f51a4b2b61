"""What the files of a program share: external names, strings and the call graph."""

from transpile.cc.front.ctype import Refusal, Type
from transpile.cc.front.source import Node, Sources
from transpile.cc.ir import Function
from transpile.cc.trees import Symbol


class Linkage:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.externals: dict[str, Function | Symbol] = {}
        self.statics: dict[str, Function | Symbol] = {}  # the first of each name
        self.types: dict[Function | Symbol, Type] = {}
        self.initialised: set[Symbol] = set()
        self.first_uses: dict[Symbol, Node] = {}
        self._calls: dict[Function, dict[Function, Node]] = {}

    def find(self, name: str) -> Function | Symbol | None:
        return self.externals.get(name) or self.statics.get(name)

    def declare(self, thing: Function | Symbol, type: Type) -> Type:
        """Check a declaration against the earlier ones, and return all that they say together."""
        known = self.types.setdefault(thing, type)
        lengths = {known.length, type.length} - {None}
        if known.shape != type.shape or len(lengths) > 1 or known.read_only != type.read_only:
            raise Refusal(f"'{thing.name}' was declared before with a different type")
        if known.length is not None and type.length is None:
            return Type("array", inner=type.target, length=known.length)
        if not known.record or known.record.size is None:
            self.types[thing] = type
        return type

    def note_call(self, caller: Function, callee: Function, coord: Node) -> None:
        if caller.name:
            self._calls.setdefault(caller, {}).setdefault(callee, coord)

    def check(self, complete: bool) -> None:
        """Refuse recursion, and uses of what neither C nor another module can define."""
        for symbol, coord in self.first_uses.items():
            if complete and not symbol.defined:
                raise self.sources.error(f"'{symbol.name}' is never defined", coord)
        checked: set[Function] = set()

        def visit(chain: list[Function]) -> None:
            for callee, coord in self._calls.get(chain[-1], {}).items():
                if cause := self._fault(chain, callee, complete):
                    raise self.sources.error(cause, coord)
                if callee not in checked:
                    visit([*chain, callee])
            checked.add(chain[-1])

        for caller in reversed(self._calls):
            visit([caller])

    def _fault(self, chain: list[Function], callee: Function, complete: bool) -> str | None:
        if callee in chain:
            names = " -> ".join(each.name for each in (*chain[chain.index(callee) :], callee))
            return f"recursion is not supported: {names}"
        if len(chain) > 100:
            return "calls are nested more than 100 deep"
        type = self.types[callee]
        in_assembly = type.target.kind == "void" and not type.parameters and not complete
        if not callee.blocks and not (in_assembly and self.externals.get(callee.name) is callee):
            return f"'{callee.name}' is never defined"
        return None

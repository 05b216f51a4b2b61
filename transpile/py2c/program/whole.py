"""The parts that know the program as a whole, put together."""

from collections.abc import Callable, Collection, Mapping

from transpile.errors import SourceError
from transpile.py2c.annotations import Kinds
from transpile.py2c.program.catalogue import Catalogue, snake
from transpile.py2c.program.constants import Constants
from transpile.py2c.program.dispatch import Dispatchers
from transpile.py2c.program.functions import Function, Functions, Request
from transpile.py2c.program.root import Root
from transpile.py2c.program.structs import Structs
from transpile.py2c.sorts import Audit


class Program:
    def __init__(
        self,
        root: type,
        rom: Collection[str],
        state: str | None,
        foreign: Mapping[type, str],
        reserved: Collection[str],
        translate: Callable[["Program", Request], Function],
    ) -> None:
        self.refusals: list[SourceError] = []
        refuse = self.refusals.append
        self.audit = Audit()
        self.kinds = Kinds(foreign, refuse)
        self.catalogue = Catalogue(reserved)
        for cls in foreign:
            calls = (f"{snake(cls.__name__)}_{name}" for name in vars(cls))
            self.catalogue.taken.update([cls.__name__, *calls])
        self.structs = Structs(self.catalogue, self.kinds)
        self.constants = Constants(self.catalogue, self.kinds, self.structs, self.audit)
        self.root = Root(root, rom, state, self.constants)
        self.functions = Functions(
            self.catalogue,
            self.kinds,
            self.structs,
            self.root,
            refuse,
            lambda request: translate(self, request),
        )
        self.dispatchers = Dispatchers(self.functions, self.constants)
        # A macro would replace a member that has its name.
        for fields in self.kinds.records.values():
            self.catalogue.taken.update(name for name in fields if name.isupper())

"""Lists whose length varies, up to a bound. The cartridge has room for just that many items.

`sparks: list[Spark] = bounded(8)` declares one. The default is a descriptor, so whatever list is
stored in the field, such as that of a comprehension, becomes one that raises when it is overfilled.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, SupportsIndex, TypeVar

Item = TypeVar("Item")
LONGEST = 255


def bounded(capacity: int, start: Callable[[], Iterable[Any]] = list) -> Any:
    """The default of a list field that holds up to `capacity` items. `start` makes its first."""
    if not (isinstance(capacity, int) and 1 <= capacity <= LONGEST):
        raise ValueError(f"a list's bound must be from 1 to {LONGEST}, not {capacity!r}")
    return Bound(capacity, start)


class BoundedList(list[Item]):
    """A list that raises OverflowError rather than grow past its capacity."""

    name, capacity = "this list", LONGEST

    def append(self, item: Item) -> None:
        self._check(len(self) + 1)
        super().append(item)

    def insert(self, index: SupportsIndex, item: Item) -> None:
        self._check(len(self) + 1)
        super().insert(index, item)

    def extend(self, items: Iterable[Item]) -> None:
        self[len(self) :] = items

    def __iadd__(self, items: Iterable[Item]) -> Self:  # type: ignore[override,misc]
        self.extend(items)
        return self

    def __setitem__(self, where: Any, value: Any) -> None:
        if isinstance(where, slice):
            value = list(value)
            self._check(len(self) - len(self[where]) + len(value))
        super().__setitem__(where, value)

    def _check(self, length: int) -> None:
        if length > self.capacity:
            raise OverflowError(
                f"{self.name} has room for {self.capacity} items, not {length}; "
                "test its `len` first, or raise its bound"
            )


class Bound:
    """The default of a bounded field, and the descriptor through which the field is set."""

    def __init__(self, capacity: int, start: Callable[[], Iterable[Any]]) -> None:
        self.capacity, self._start = capacity, start

    def __iter__(self) -> Iterator[Any]:
        return iter(self._start())

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        setattr(owner, f"_{name}_bound", _SlotGuard(name, self))

    def __set__(self, record: object, items: Iterable[Any]) -> None:
        # With no `__get__`, reading the field goes straight to the record's own dict.
        vars(record)[self._name] = self.wrapped(items, vars(record).get(self._name))

    def wrapped(self, items: Iterable[Any], present: object) -> Any:
        """Some items as the field's list. After `+=` they are the `present` list itself."""
        if items is present:
            return items
        made = BoundedList[Any]()
        made.name, made.capacity = self._name, self.capacity
        made.extend(items)
        return made


class _SlotGuard:
    """`dataclass(slots=True)` makes a class anew, without its defaults. This restores a bound."""

    def __init__(self, name: str, bound: Bound) -> None:
        self.name, self.bound = name, bound

    def __set_name__(self, owner: type, _: str) -> None:
        slot, name = vars(owner)[self.name], self.name

        def store(record: object, items: Iterable[Any]) -> None:
            slot.__set__(record, self.bound.wrapped(items, getattr(record, name, None)))

        setattr(owner, name, property(slot.__get__, store))

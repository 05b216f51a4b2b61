"""What an import had to change or leave out."""

from __future__ import annotations


class Changes:
    """Each kind of change is told once, with every place at which it was made."""

    def __init__(self) -> None:
        self._places: dict[str, dict[int, dict[int, None]]] = {}

    def add(self, sentence: str, level: int = 0, room: int = 0) -> None:
        """Note a change, to the whole project unless it is given a level, or a room of one."""
        levels = self._places.setdefault(sentence, {})
        if level:
            levels.setdefault(level, {}).update({room: None} if room else {})

    def sentences(self) -> list[str]:
        """Such as `A wall was cut: level 2 rooms 1, 4; level 3 room 1.`"""
        told = []
        for sentence, levels in self._places.items():
            places = "; ".join(_place(level, [*rooms]) for level, rooms in levels.items())
            if len(levels) > 1 and not any(levels.values()):
                places = "levels " + ", ".join(map(str, levels))
            told.append(f"{sentence}: {places}." if places else f"{sentence}.")
        return told


def _place(level: int, rooms: list[int]) -> str:
    numbers = ", ".join(map(str, rooms))
    return f"level {level}" + f" room{'s' * (len(rooms) > 1)} {numbers}" * bool(rooms)

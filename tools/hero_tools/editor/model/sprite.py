"""A frame of a sprite, or a letter of the font, as figures."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from hero_py.content.caves.art import ALPHABET, LETTER_CELL
from hero_py.content.editing.tree import branch, items, thawed
from hero_py.content.sprites import GRID, SPRITE, Box
from hero_py.kit import LETTER_WIDTH
from hero_py.kit.pen import SCREEN, Shape, Sprite
from hero_tools.cartridge.build import beam_commands
from hero_tools.editor.model.declared import Section, built
from hero_tools.editor.model.figures import LINES, Figure, Figures, box_of, middle, polyline
from hero_tools.editor.model.room import refilled
from hero_tools.editor.model.workspace import Draft, Location, Workspace
from hero_tools.errors import UsageError
from transpile.beam import Calibration, cost
from transpile.errors import SourceError

LETTER = "letter "
LOGO_WIDTH = 220


def names(workspace: Workspace) -> list[str]:
    """The sprites that the rules draw, and then the letters, whether the file has them or not."""
    path = workspace.folder / "sprites.yaml"
    letters = [*workspace.data(path, "font"), *map(str.lower, ALPHABET[1:])] * workspace.caves
    sprites = Section(workspace, "sprites").names()
    return list(dict.fromkeys([*sprites, *(LETTER + letter for letter in letters)]))


def entry(workspace: Workspace, name: str) -> dict[str, Any]:
    """What the file says of a sprite. A letter is given as a sprite of one frame."""
    path = workspace.folder / "sprites.yaml"
    if not name.startswith(LETTER):
        return Section(workspace, "sprites").entry(name)
    glyph = workspace.data(path, "font").get(name.removeprefix(LETTER))
    return {"frames": [glyph or []], "advance": LETTER_WIDTH}


def letter_logo(workspace: Workspace, text: str) -> None:
    """Make the `logo` sprite this text, in the project's font and as large as it fits."""
    scale = min(LOGO_WIDTH / (LETTER_WIDTH * max(len(text), 1)), 4)
    lines = [
        [(x + index * LETTER_WIDTH, y) for x, y in line]
        for index, letter in enumerate(text.lower())
        for line in Frame(workspace, LETTER + letter).frames[0]
    ]
    if not lines:
        raise UsageError("the font has none of the title's letters")
    x0, y0 = middle(box_of(point for line in lines for point in line))
    frame = [
        [[round((x - x0) * scale), round((y - y0) * scale)] for x, y in line] for line in lines
    ]
    section = Section(workspace, "sprites")
    with workspace.editing("Letter logo", Location(section.path, "logo")) as draft:
        section.drafted(draft, "logo")["frames"] = [frame]


def price(shape: Shape) -> tuple[int, int] | None:
    """The cycles and the bytes of a shape, if the beam can draw it."""
    try:
        commands = beam_commands(shape, Calibration())
    except SourceError:
        return None
    return cost(commands, Calibration()), len(commands)


class Frame:
    """One frame as it now is."""

    def __init__(self, workspace: Workspace, name: str, index: int = 0) -> None:
        self.workspace, self.name = workspace, name
        self.path = workspace.folder / "sprites.yaml"
        self.letter = name.removeprefix(LETTER) if name.startswith(LETTER) else None
        self.bounds = LETTER_CELL if self.letter else Box(-SCREEN, SCREEN, -SCREEN, SCREEN)
        self.data = entry(workspace, name)
        self.frames = [
            tuple(points for line in items(frame) if (points := polyline(line)))
            for frame in items(self.data.get("frames")) or [None]
        ]
        self.index = min(index, len(self.frames) - 1)
        self.location = Location(self.path, name, self.index)
        self.figures = tuple(Figure("frame", points) for points in self.frames[self.index])

    @cached_property
    def sprite(self) -> Sprite | None:
        """The sprite as the loader builds it, if it can."""
        return built(SPRITE, self.data, self.name)

    def adopt(self, figure: Figure) -> Figure | None:
        points = tuple((round(x * GRID) / GRID, round(y * GRID) / GRID) for x, y in figure.points)
        return Figure("frame", points) if figure.layer in LINES else None

    def store(self, label: str, figures: Figures, gesture: object = None) -> None:
        if figures == self.figures:
            return
        lines = [[list(point) for point in figure.points] for figure in figures]
        with self.workspace.editing(label, self.location, gesture) as draft:
            if self.letter:
                font = branch(draft[self.path], "font")
                font[self.letter] = refilled(font.get(self.letter), lines, polyline)
            else:
                frames = self._frames(draft)
                frames[self.index] = refilled(frames[self.index], lines, polyline)

    def set_key(self, key: str, value: Any) -> None:
        """Set `hold`, `advance` or `half_size`. None leaves it to its default."""
        with self.workspace.editing(f"Set {key}", self.location, (self.name, key)) as draft:
            sprite = self._drafted(draft)
            sprite[key] = value
            if value is None:
                del sprite[key]

    def duplicate(self) -> None:
        """Add a copy of this frame after it."""
        with self.workspace.editing("Add frame", self.location) as draft:
            frames = self._frames(draft)
            frames.insert(self.index + 1, thawed(frames[self.index]) or [])

    def remove(self) -> None:
        """Remove this frame."""
        if len(self.frames) == 1:
            raise UsageError("a sprite needs one frame at least")
        with self.workspace.editing("Remove frame", self.location) as draft:
            del self._frames(draft)[self.index]

    def move(self, to: int) -> None:
        """Give this frame another place in the animation."""
        with self.workspace.editing("Move frame", self.location) as draft:
            frames = self._frames(draft)
            frames.insert(to, frames.pop(self.index))

    def _drafted(self, draft: Draft) -> dict[str, Any]:
        if self.letter:
            raise UsageError("a letter has one frame, and no keys")
        return Section(self.workspace, "sprites").drafted(draft, self.name)

    def _frames(self, draft: Draft) -> list[Any]:
        sprite = self._drafted(draft)
        frames = sprite["frames"] = items(sprite.get("frames")) or [[]]
        return frames

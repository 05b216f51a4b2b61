"""The properties of the room and of its level, and the warning over a shared outline."""

from __future__ import annotations

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from hero_py.content.editing.tree import written
from hero_py.rules.atlas import Way
from hero_tools.editor.context import Context
from hero_tools.editor.form import Form, Property
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.room import Room, outline_files
from hero_tools.editor.parts import action, button, column, heading, label, row


class Details(QWidget):
    """Its exits may lead to any room, even where the map cannot lay them side by side."""

    renamed = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.level_form, self.room_form = Form(context), Form(context)
        self.setLayout(column(heading("Level"), self.level_form, heading("Room"), self.room_form))

    def show_room(self, room: Room) -> None:
        level = room.level

        def rename(name: str) -> None:
            self.renamed.emit(level.rename_room(room.name, name))

        self.level_form.fill([Property("name", str(level.data.get("name") or ""), level.rename)])
        outlines = {"(its own)": None} | {written(n): n for n in outline_files(room.workspace)}
        rooms = {"(none)": None} | {level.title(name): name for name in level.rooms}
        exits = level.exits(room.name)
        fields = [
            Property("name", level.title(room.name), rename),
            Property("outline", room.outline or None, room.use_outline, choices=outlines),
            Property("mirrored", room.mirrored, room.set_mirrored),
            *(
                Property(
                    way.name.lower(),
                    exits.get(way),
                    partial(level.join, room.name, way),
                    None,
                    rooms,
                )
                for way in (Way.LEFT, Way.RIGHT, Way.UP, Way.DOWN)
            ),
        ]
        self.room_form.fill(fields if level.rooms else [])


class Banner(QWidget):
    """It shows while a change of the cave would change other rooms."""

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__()
        self.context, self.room = context, room
        self.text = label()
        self.text.setMinimumWidth(1)
        tip = "Give this room a cave of its own, so that changes stay here"
        self.copy = action(self, "Make own copy", self._copy, tip=tip)
        self.setProperty("warning", True)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setLayout(bar := row(self.text, button(self.copy)))
        bar.setContentsMargins(8, 0, 0, 0)

    def show_room(self, room: Room) -> None:
        self.room, sharers, campaign = room, room.sharers(), Campaign(room.workspace)
        self.text.setText(f"{len(sharers) + 1} rooms share this cave")
        names = (
            f"{campaign.name(location.path)}: {written(location.name)}" for location in sharers
        )
        self.text.setToolTip(
            "<nobr>" + "<br>".join(["A change of it shows in:", *map(escape, names)])
        )
        self.setVisible(bool(sharers))

    def _copy(self) -> None:
        with self.context.attempt():
            self.room.use_outline(None)

"""The properties of the game, of the level and of the room that shows."""

from __future__ import annotations

from functools import partial
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hero_py.content.editing.tree import numeric, written
from hero_py.rules.atlas import Way
from hero_tools.editor import dialogs, theme
from hero_tools.editor.context import Context
from hero_tools.editor.form import Form, Property
from hero_tools.editor.levels.outline_picker import OutlinePicker
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.fitting import has_cave
from hero_tools.editor.model.room import Room, outline_files
from hero_tools.editor.model.sprite import letter_logo
from hero_tools.editor.parts import action, button, column, heading, label, row, toolbar


class Details(QWidget):
    """Its exits may lead to any room, even where the map cannot lay them side by side."""

    renamed = Signal(str)

    def __init__(self, context: Context, room: Room) -> None:
        super().__init__()
        self.context, self.room = context, room
        self.game_form, self.level_form, self.room_form = (Form(context) for _ in range(3))
        self.cave = label(wrap=True)
        self.choose = action(self, "Choose…", self._choose, tip="Use one of the shared outlines")
        self.share = action(self, "Share…", self._share, tip="Let other rooms use this cave")
        tip = "Give this room a cave of its own, so that changes stay here"
        self.copy = action(self, "Make own copy", self._copy, tip=tip)
        tip = "Replace the logo of the title screen with the title, in the game's font"
        self.logo = action(self, "Write title as logo", self._write_logo, tip=tip)
        forms = (
            heading("Game"),
            self.game_form,
            row(button(self.logo), None),
            heading("Level"),
            self.level_form,
        )
        cave = heading("Cave"), self.cave, toolbar(self.choose, self.share, self.copy)
        self.setLayout(column(*forms, heading("Room"), self.room_form, *cave))

    def show_room(self, room: Room) -> None:
        self.room, level, campaign = room, room.level, Campaign(room.workspace)

        def rename(name: str) -> None:
            self.renamed.emit(level.rename_room(room.name, name))

        numbered = {
            f"{at:02} {campaign.name(each)}": at for at, each in enumerate(campaign.levels, 1)
        }
        game = room.workspace.data(campaign.path)
        self.game_form.fill(
            [
                _title(campaign),
                Property(
                    "demo",
                    numeric(game.get("demo")),
                    partial(campaign.set_key, "demo"),
                    choices={"(none)": None} | numbered,
                    tip="The level whose stored solution plays at the title screen",
                ),
            ]
        )
        rooms = {"(none)": None} | {level.title(name): name for name in level.rooms}
        exits = level.exits(room.name)
        fields = [
            Property("name", level.title(room.name), rename),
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
        name = Property("name", str(level.data.get("name") or ""), level.rename)
        self.level_form.fill([name] if level.rooms else [])
        self.room_form.fill(fields if level.rooms else [])
        self._show_cave(campaign)

    def _show_cave(self, campaign: Campaign) -> None:
        room, sharers = self.room, self.room.sharers()
        others = f", in {len(sharers) + 1} rooms" * bool(sharers)
        self.cave.setText(f"Shared outline {room.outline}{others}" if room.outline else "Its own")
        self.cave.setStyleSheet(f"color: {theme.WARNING if sharers else theme.QUIET}")
        names = (f"{campaign.name(each.path)}: {written(each.name)}" for each in sharers)
        tip = "<nobr>" + "<br>".join(["A change of it shows in:", *map(escape, names)])
        self.cave.setToolTip(tip if sharers else "")
        self.copy.setVisible(bool(room.outline))
        self.share.setVisible(not room.outline and has_cave(room))
        self.choose.setEnabled(bool(room.level.rooms and outline_files(room.workspace)))

    def _write_logo(self) -> None:
        self.context.settling.emit()
        with self.context.attempt():
            letter_logo(self.room.workspace, _title(Campaign(self.room.workspace)).value)
            self.context.said.emit("The title is now the sprite “logo”, where it can be reshaped")

    def _choose(self) -> None:
        self.context.settling.emit()
        with self.context.attempt():
            if dialogs.agreed(picker := OutlinePicker(self, self.room)):
                picker.apply()

    def _share(self) -> None:
        self.context.settling.emit()
        usual = self.room.level.title(self.room.name)
        if name := dialogs.ask_text(self, "Share this cave", "The outline's name:", usual):
            with self.context.attempt():
                self.room.share(name)

    def _copy(self) -> None:
        with self.context.attempt():
            self.room.use_outline(None)


class NoLevels(QWidget):
    """What stands in for the level panel in a game that is not one of caves."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.campaign, self.form = Campaign(context.workspace), Form(context)
        self.form.setMaximumWidth(360)
        self.fault = label(wrap=True)
        self.fault.setStyleSheet(f"color: {theme.WARNING}")
        text = (
            "Levels are only for games of caves, and this game is not one.\n"
            "Its sprites and sounds are edited in their panels, and F5 runs it in the emulator."
        )
        self.setLayout(
            column(label(text, wrap=True), heading("Game"), self.form, self.fault, None, margin=24)
        )
        context.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.form.fill([_title(self.campaign)])
        self.fault.setText(self.campaign.workspace.rules_fault)


def _title(campaign: Campaign) -> Property:
    title = str(campaign.workspace.data(campaign.path).get("title") or "")
    return Property("title", title, partial(campaign.set_key, "title"))

"""The insides of a run: its source, its calls, its state and its stops."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QListWidget,
    QTabWidget,
    QTreeWidgetItem,
    QWidget,
)

from hero_py.content import Problem
from hero_tools.debugger import ConsoleTarget, Target
from hero_tools.debugger.source import Call
from hero_tools.editor import dialogs
from hero_tools.editor.context import Context
from hero_tools.editor.emulator.cpu_view import CpuView
from hero_tools.editor.emulator.source_view import SourceView
from hero_tools.editor.parts import (
    Part,
    Table,
    action,
    button,
    column,
    fill_list,
    pane,
    row,
    split,
    with_menu,
)
from transpile.asm import CARTRIDGE

MEMORY_ROWS = 64


class Debugger(QWidget):
    """It keeps the stops, by name, and gives them to each target in turn."""

    editing = Signal(object)
    """Asks that a line of the rules be opened as text."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.target: Target | None = None
        self.breaks: list[str] = []
        self.watches: list[str] = []
        self.calls: list[Call] = []
        """The innermost first. While the target runs there are none."""
        self._chosen = 0
        self._address = CARTRIDGE.ram.start

        self.source, self.files, self.cpu = SourceView(), QComboBox(), CpuView()
        self.source.margin_clicked.connect(
            lambda line: self._toggle(f"{self.files.currentText()}:{line}")
        )
        self.files.activated.connect(self._show_source)
        self.files.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.files.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.cpu.clicked.connect(self._toggle)
        self.edit = action(self, "Edit…", self._edit, tip="Change this file; F5 then tests it")
        self.stack, self.variables = Table(call=22, line=16), Table(variable=10, value=20)
        self.stack.itemClicked.connect(
            lambda item: self._choose(self.stack.indexOfTopLevelItem(item))
        )
        self.state = Table(name=24, value=10)
        self.state.itemDoubleClicked.connect(self._use_field)
        self.change = action(self, "Change value…", lambda: self._change(self.state.currentItem()))
        watch = action(
            self, "Stop when written", lambda: self._use_field(self.state.currentItem(), 0)
        )
        with_menu(self.state, self.change, watch)
        self.filter = _entry("Filter; double-click a name or a value")
        self.filter.setToolTip(
            "Double-click a name to stop when it is written, or a value to change it"
        )
        self.filter.textChanged.connect(self._show_data)
        self.memory = Table(address=7, bytes=48)
        self.origin = _entry("Go to C800, a symbol or player.x")
        self.origin.returnPressed.connect(self._go_to)
        self.place = _entry("player.py:40, game_step, player.fuel or C880")
        self.place.returnPressed.connect(lambda: self._toggle(self.place.text().strip()))
        self.stops = QListWidget()
        self.stops.itemDoubleClicked.connect(self._remove_stop)
        remove = action(self, "Remove", self._remove_stop)

        self.code_tabs = _tabs(Python=(self.source,), Assembly=(self.cpu,))
        self.code_tabs.setCornerWidget(pane(row(self.files, button(self.edit))))
        self.tabs = _tabs(
            State=(self.filter, self.state),
            Stops=(row(self.place, button(remove)), self.stops),
            Memory=(self.origin, self.memory),
        )
        for tabs in self.code_tabs, self.tabs:
            tabs.currentChanged.connect(self._show_data)
        calls = split((self.stack, 160), (self.variables, 160), upright=True)
        below = split((calls, 320), (self.tabs, 330))
        self.setLayout(column(split((self.code_tabs, 420), (below, 320), upright=True)))

    def attach(self, target: Target | None) -> None:
        self.target, self.calls = target, []
        if not target:
            return
        target.set_stops(self.breaks, self.watches)
        on_console, shown = isinstance(target, ConsoleTarget), self.files.currentText()
        self.files.clear()
        self.files.addItems(list(target.sources.paths))
        self.files.setCurrentText(shown)
        self.code_tabs.setTabEnabled(0, bool(target.sources.paths))
        self.code_tabs.setTabEnabled(1, on_console)
        self.code_tabs.setCurrentIndex(0 if target.sources.paths else 1)
        self.tabs.setTabEnabled(2, on_console)
        self.variables.setVisible(not on_console)

    def refresh(self, paused: bool) -> None:
        """Show the target as it now is."""
        self.calls = self.target.calls()[::-1] if self.target and paused else []
        self._choose(0)
        self._show_data()

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.stack.fill([(call.function, call.place) for call in self.calls], [index])
        self.variables.fill(list(self.calls[index].variables) if self.calls else [])
        if self.calls:
            self.files.setCurrentText(self.calls[index].file)
        self._show_source()

    def _show_source(self) -> None:
        name, chosen = self.files.currentText(), self.calls[self._chosen :][:1]
        places = (each.partition(":") for each in self.breaks)
        lines = {int(line) for file, _, line in places if file == name}
        marked = next((call.line for call in chosen if call.file == name), 0)
        self.source.show_text(self.target.sources.text(name) if self.target else "", lines, marked)
        path = self.target and self.target.sources.paths.get(name)
        self.edit.setEnabled(bool(path and path.is_relative_to(self.context.workspace.folder)))

    def _show_data(self) -> None:
        target = self.target
        texts = [f"Before {name}" for name in self.breaks] + [
            f"After a write to {name}" for name in self.watches
        ]
        fill_list(self.stops, texts, min(self.stops.currentRow(), len(texts) - 1))
        if target and self.state.isVisible():
            wanted = self.filter.text().strip().casefold()
            rows = [(name, str(value)) for name, value in target.state().items() if wanted in name]
            old = {each[0]: each[1] for each in self.state.rows}
            self.state.fill(rows, (i for i, (k, v) in enumerate(rows) if old.get(k, v) != v))
        if isinstance(target, ConsoleTarget) and self.cpu.isVisible():
            self.cpu.show_target(target)
        if isinstance(target, ConsoleTarget) and self.memory.isVisible():
            starts, read = range(self._address, 0x10000, 16)[:MEMORY_ROWS], target.emulator.read
            self.memory.fill([(f"{at:04X}", read(at, 16).hex(" ").upper()) for at in starts])

    def _toggle(self, name: str) -> None:
        """Add a stop, or remove it. One in data is a watchpoint."""
        if not (target := self.target):
            return
        with self.context.attempt():
            if stops := next((each for each in (self.breaks, self.watches) if name in each), None):
                stops.remove(name)
            elif target.is_data(name):
                self.watches.append(name)
                self.context.said.emit(f"It will stop when {name} is written")
            else:
                self.breaks.append(name)
            target.set_stops(self.breaks, self.watches)
        self._show_source()
        self._show_data()

    def _remove_stop(self) -> None:
        if self.stops.currentRow() >= 0:
            self._toggle([*self.breaks, *self.watches][self.stops.currentRow()])

    def _use_field(self, item: QTreeWidgetItem | None, column: int) -> None:
        if column:
            self._change(item)
        elif item:
            self._toggle(item.text(0))

    def _change(self, item: QTreeWidgetItem | None) -> None:
        if item and (target := self.target):
            name = item.text(0)
            if text := dialogs.ask_text(self, "Change the state", f"{name}:", item.text(1)):
                with self.context.attempt():
                    target.set_field(name, text)
                self._show_data()

    def _edit(self) -> None:
        if self.target:
            line = self.source.marked or self.source.firstVisibleBlock().blockNumber() + 1
            self.editing.emit(
                Problem(self.target.sources.paths[self.files.currentText()], line, "")
            )

    def _go_to(self) -> None:
        if isinstance(self.target, ConsoleTarget):
            with self.context.attempt():
                self._address = self.target.find(self.origin.text().strip())[0] & 0xFFF0
        self._show_data()
        self.memory.scrollToTop()


def _tabs(**pages: tuple[Part, ...]) -> QTabWidget:
    tabs = QTabWidget()
    for name, parts in pages.items():
        tabs.addTab(pane(layout := column(*parts)), name)
        layout.setContentsMargins(0, 6, 0, 0)
    return tabs


def _entry(prompt: str) -> QLineEdit:
    entry = QLineEdit()
    entry.setPlaceholderText(prompt)
    return entry

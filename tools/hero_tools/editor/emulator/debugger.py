"""The insides of a run: its code, registers, memory, named state and stops."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QListWidget, QTabWidget, QTreeWidgetItem, QWidget

from hero_tools.debugger import ConsoleTarget, Target
from hero_tools.debugger.listing import ListingRow, listing
from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.parts import (
    Part,
    Table,
    action,
    button,
    column,
    fill_list,
    heading,
    label,
    pane,
    row,
    split,
)
from transpile.asm import CARTRIDGE

ROWS_BEFORE, ROWS = 6, 48
MEMORY_ROWS = 64
FLAGS = "EFHINZVC"


class Debugger(QWidget):
    """A game in Python has its state alone."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.run: Target | None = None
        self._rows: list[ListingRow] = []
        self._address = CARTRIDGE.ram.start
        self._stops: list[Callable[[], None]] = []

        self.registers = label(wrap=True)
        self.registers.setFont(theme.fixed_font())
        self.code = Table(_=1, address=7, instruction=21, line=16, source=30)
        self.code.itemClicked.connect(self._break_at)
        self.state = Table(name=28, value=10)
        self.state.itemDoubleClicked.connect(lambda item: self._watch(item.text(0)))
        self.filter = _entry("Filter by name; double-click a field to watch it")
        self.filter.textChanged.connect(self.refresh)
        self.memory = Table(address=7, bytes=48)
        self.origin = _entry("Go to an address, a symbol or a field: C800, player.x")
        self.origin.returnPressed.connect(self._go_to)
        self.place = _entry("player.py:40, game_step, player.fuel or C880")
        self.place.returnPressed.connect(self._stop_at)
        self.stops = QListWidget()
        self.stops.itemDoubleClicked.connect(self._remove_stop)
        self.add_break = action(self, "Break", self._break, tip="Stop before the code there")
        self.add_watch = action(self, "Watch", self._watch, tip="Stop after a write there")
        remove = action(self, "Remove", self._remove_stop)

        self.tabs = QTabWidget()
        stops = row(self.place, *map(button, (self.add_break, self.add_watch, remove)))
        pages: dict[str, tuple[Part, Part]] = {
            "State": (self.filter, self.state),
            "Memory": (self.origin, self.memory),
            "Breakpoints": (stops, self.stops),
        }
        for name, parts in pages.items():
            self.tabs.addTab(pane(layout := column(*parts)), name)
            layout.setContentsMargins(0, 6, 0, 0)
        self.tabs.currentChanged.connect(self.refresh)
        caption = row(heading("Code"), None, label("Click a row to break there", "quiet"))
        self._cpu = pane(column(heading("Registers"), self.registers, caption, self.code))
        self.setLayout(column(split((self._cpu, 420), (self.tabs, 320), upright=True)))

    def attach(self, run: Target | None) -> None:
        self.run = run
        self._cpu.setVisible(not run or isinstance(run, ConsoleTarget))
        for tab in 1, 2:
            self.tabs.setTabEnabled(tab, isinstance(run, ConsoleTarget))
        self.refresh()

    def refresh(self) -> None:
        """Show the run as it now is."""
        run = self.run
        if run and self.state.isVisible():
            wanted = self.filter.text().strip().casefold()
            rows = [(name, str(value)) for name, value in run.state().items() if wanted in name]
            old = {each[0]: each[1] for each in self.state.rows}
            self.state.fill(rows, (i for i, (k, v) in enumerate(rows) if old.get(k, v) != v))
        if isinstance(run, ConsoleTarget):
            self._show_cpu(run)
            self._show_stops(run)
            if self.memory.isVisible():
                starts = range(self._address, 0x10000, 16)[:MEMORY_ROWS]
                read = run.emulator.read
                self.memory.fill([(f"{at:04X}", read(at, 16).hex(" ").upper()) for at in starts])

    def _show_cpu(self, run: ConsoleTarget) -> None:
        cpu = run.emulator.registers
        words = [f"{name.upper()} {getattr(cpu, name):04X}" for name in ("pc", "x", "y", "u", "s")]
        parts = [f"{name.upper()} {getattr(cpu, name):02X}" for name in ("a", "b", "dp")]
        flags = "".join(name if cpu.cc << at & 0x80 else "·" for at, name in enumerate(FLAGS))
        parts += f"CC {flags}", f"cycle {run.emulator.cycles:,}"
        self.registers.setText("   ".join(words) + "\n" + "   ".join(parts))
        self._rows = listing(run, cpu.pc, ROWS_BEFORE, ROWS)
        self.code.fill(
            [("●" * (at in run.breakpoints), f"{at:04X}", *rest) for at, *rest in self._rows],
            (index for index, each in enumerate(self._rows) if each.address == cpu.pc),
        )
        for index in range(len(self._rows)):
            if item := self.code.topLevelItem(index):
                for place, colour in (0, theme.BAD), (1, theme.QUIET), (3, theme.QUIET):
                    item.setForeground(place, QColor(colour))
                item.setForeground(4, QColor(theme.WARNING))
                item.setToolTip(4, item.text(4) and f"<nobr>{escape(item.text(4))}")

    def _show_stops(self, run: ConsoleTarget) -> None:
        breaks, watches = run.breakpoints.items(), run.watchpoints.items()
        texts = [f"Break at {name}" for _, name in breaks]
        texts += [f"Watch {name}" for _, name in watches]
        self._stops = [partial(run.toggle_breakpoint, at) for at, _ in breaks]
        self._stops += [partial(run.toggle_watchpoint, *each) for each in watches]
        fill_list(self.stops, texts, min(self.stops.currentRow(), len(texts) - 1))

    def _with_console(self, act: Callable[[ConsoleTarget], object]) -> None:
        if isinstance(self.run, ConsoleTarget):
            with self.context.attempt():
                act(self.run)
            self.refresh()

    def _break_at(self, item: QTreeWidgetItem) -> None:
        address = self._rows[self.code.indexOfTopLevelItem(item)].address
        self._with_console(lambda run: run.toggle_breakpoint(address))

    def _break(self) -> None:
        name = self.place.text()
        self._with_console(lambda run: run.toggle_breakpoint(run.find(name).start, name))

    def _watch(self, name: str = "") -> None:
        name = name or self.place.text()

        def watch(run: ConsoleTarget) -> None:
            run.toggle_watchpoint(span := run.find(name), name)
            self.context.said.emit(
                f"{'Now' if span in run.watchpoints else 'No longer'} watching {name}"
            )

        self._with_console(watch)

    def _stop_at(self) -> None:
        def stop(run: ConsoleTarget) -> None:
            in_ram = run.find(self.place.text()).start in CARTRIDGE.ram
            (self.add_watch if in_ram else self.add_break).trigger()

        self._with_console(stop)

    def _remove_stop(self) -> None:
        if self.stops.currentRow() >= 0:
            self._with_console(lambda _: self._stops[self.stops.currentRow()]())

    def _go_to(self) -> None:
        def go(run: ConsoleTarget) -> None:
            self._address = run.find(self.origin.text()).start & ~15

        self._with_console(go)
        self.memory.scrollToTop()


def _entry(prompt: str) -> QLineEdit:
    entry = QLineEdit()
    entry.setPlaceholderText(prompt)
    return entry

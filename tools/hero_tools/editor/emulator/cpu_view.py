"""The 6809 under the debugger: its registers and its instructions."""

from __future__ import annotations

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from hero_tools.debugger import ConsoleTarget
from hero_tools.debugger.listing import listing
from hero_tools.editor import theme
from hero_tools.editor.parts import Table, column, label

ROWS_BEFORE, ROWS = 6, 48
FLAGS = "EFHINZVC"


class CpuView(QWidget):
    """A click on an instruction asks for a breakpoint there, by its address."""

    clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.registers = label(wrap=True)
        self.registers.setFont(theme.fixed_font())
        self.code = Table(_=1, address=7, instruction=21, line=16, source=30)
        self.code.itemClicked.connect(lambda item: self.clicked.emit(f"${item.text(1)}"))
        self.setLayout(column(self.registers, self.code))

    def show_target(self, target: ConsoleTarget) -> None:
        cpu = target.emulator.registers
        words = [f"{name.upper()} {getattr(cpu, name):04X}" for name in ("pc", "x", "y", "u", "s")]
        parts = [f"{name.upper()} {getattr(cpu, name):02X}" for name in ("a", "b", "dp")]
        flags = "".join(name if (cpu.cc << at) & 0x80 else "·" for at, name in enumerate(FLAGS))
        parts += f"CC {flags}", f"cycle {target.emulator.cycles:,}"
        self.registers.setText("   ".join(words) + "\n" + "   ".join(parts))
        rows = listing(target, target.pc, ROWS_BEFORE, ROWS)
        self.code.fill(
            [("●" * (at in target.breakpoints), f"{at:04X}", *rest) for at, *rest in rows],
            (index for index, each in enumerate(rows) if each.address == target.pc),
        )
        for index in range(len(rows)):
            if item := self.code.topLevelItem(index):
                for place, colour in (0, theme.BAD), (1, theme.QUIET), (3, theme.QUIET):
                    item.setForeground(place, QColor(colour))
                item.setForeground(4, QColor(theme.WARNING))
                item.setToolTip(4, item.text(4) and f"<nobr>{escape(item.text(4))}")

"""The editor's colours. What stands in a cave has the colour that `hero check --map` gives it."""

from __future__ import annotations

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from hero_tools.caves.maps.chart import BY_KIND, BY_PLACE, CAVE, DECOR, LINE, MAGMA, PLAYER, WALL
from hero_tools.editor.model.figures import Figure

WINDOW, WELL, RAISED, BORDER = "#1b1e25", "#12141a", "#2a2f3a", "#343a47"
TEXT, QUIET, ACCENT, CHOSEN = "#dfe3ea", "#8c95a6", "#4cc9f0", "#1f4b5e"
GOOD, WARNING, BAD = "#6ed08a", "#e3b35c", "#ff6b6b"
PHOSPHOR, OPEN = "#cfe8ff", CAVE
BY_LAYER = {
    "cave": LINE,
    "decor": DECOR,
    "frame": PHOSPHOR,
    "walls": WALL,
    "magma": MAGMA,
    "start": PLAYER,
    **BY_PLACE,
}

STYLE = f"""
QToolTip {{ background: {RAISED}; color: {TEXT}; border: 1px solid {BORDER}; padding: 4px; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {BORDER}; }}
QTabBar::tab {{ padding: 8px 20px; color: {QUIET}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom-color: {ACCENT}; }}
QTabBar::tab:hover {{ color: {TEXT}; }}
QTabBar::tab:disabled {{ color: #434955; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px 6px; }}
QToolButton[framed="true"] {{ background: {RAISED}; border-color: {BORDER}; }}
QToolButton:hover {{ background: {BORDER}; }}
QToolButton:checked {{ background: {CHOSEN}; border-color: {ACCENT}; }}
QToolButton:disabled {{ color: #59606e; }}
QToolButton[primary="true"] {{ background: {CHOSEN}; border-color: {ACCENT}; padding: 3px 12px; }}
QFileDialog QToolButton {{ background: {QUIET}; }}  /* Their icons are black. */
QListWidget, QTreeWidget, QPlainTextEdit {{
    background: {WELL}; border: 1px solid {BORDER}; border-radius: 4px; outline: 0; }}
QListWidget::item {{ padding: 3px 4px; }}
QListWidget::item:selected, QTreeWidget::item:selected {{ background: {CHOSEN}; color: {TEXT}; }}
QHeaderView::section {{ background: {WINDOW}; color: {QUIET}; border: 0; padding: 3px 4px; }}
QLabel[role="heading"] {{ color: {QUIET}; font-size: 8pt; font-weight: bold; padding-top: 6px; }}
QPushButton {{ background: {RAISED}; border: 1px solid {BORDER}; border-radius: 4px;
    padding: 5px 14px; }}
QPushButton:hover {{ background: {BORDER}; }}
QPushButton:default {{ background: {CHOSEN}; border-color: {ACCENT}; }}
QCheckBox::indicator {{ width: 12px; height: 12px; border: 1px solid {QUIET}; border-radius: 2px; }}
QCheckBox::indicator:checked {{ background: {ACCENT}; border-color: {ACCENT}; }}
QLabel[role="quiet"] {{ color: {QUIET}; }}
QWidget[warning="true"] {{ background: #3a3220; border-radius: 4px; }}
QToolBar {{ border: 0; spacing: 3px; padding: 0; }}
QToolBar::separator {{ width: 1px; margin: 6px 4px; background: {BORDER}; }}
QToolBarExtension {{ background: {QUIET}; padding: 0; }}  /* Its icon is black too. */
QMenu {{ background: {RAISED}; border: 1px solid {BORDER}; padding: 4px; }}
QMenu::item {{ padding: 4px 18px; }}
QMenu::item:selected {{ background: {CHOSEN}; }}
QMenu::item:disabled {{ color: #59606e; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QScrollArea {{ border: 0; }}
QSplitter::handle {{ background: transparent; }}
QStatusBar {{ border-top: 1px solid {BORDER}; }}
QStatusBar::item {{ border: 0; }}
"""


def dress(app: QApplication) -> None:
    """Give an application the dark look."""
    role, palette = QPalette.ColorRole, QPalette(QColor(RAISED), QColor(WINDOW))
    for colour, roles in {
        TEXT: (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        WELL: (role.Base,),
        WINDOW: (role.AlternateBase,),
        "#20242d": (role.Button,),
        QUIET: (role.PlaceholderText,),
        "#2b7f9e": (role.Highlight, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.WindowText, role.Text, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#59606e"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(STYLE)


def tint(colour: str, opacity: float = 1) -> QColor:
    """A colour, faded."""
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded


def colour_of(figure: Figure) -> str:
    """The colour that a figure is drawn in."""
    kind = str(figure.keys.get("kind")).casefold()
    return BY_KIND.get(kind) or BY_LAYER.get(kind) or BY_LAYER[figure.layer]


def fixed_font() -> QFont:
    """The font of code and of tables of numbers."""
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)

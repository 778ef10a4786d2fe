"""This module gives the window its light or dark colors, its font and its icons."""

from enum import StrEnum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from shipyard.drawing.style import DARK, LIGHT, Colors, icon_pixmap, load_fonts, mixed
from shipyard.paths import RESOURCES

Role = QPalette.ColorRole
SHEET = """
QTabWidget::pane {{ border: 0; border-top: 1px solid {line} }}
QTabBar {{ qproperty-drawBase: 0 }}
QTabBar::tab {{ padding: 4px 7px; border: 0; border-bottom: 2px solid transparent; color: {muted} }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent} }}
QTabBar::tab:hover, QTabBar::tab:focus {{ background: {hover} }}
QWidget#top {{ background: {bar} }}
QTabBar#documents::tab {{ padding: 5px 8px 5px 10px; border: 0; border-top: 2px solid transparent }}
QTabBar#documents::tab:selected {{ background: {window}; border-top-color: {accent} }}
QToolButton[role="tab"] {{ padding: 5px 8px; border: 0; border-top: 2px solid transparent }}
QToolButton[role="tab"]:hover, QToolButton[role="tab"]:focus {{ background: {hover} }}
QToolButton[role="tab"]:checked {{ background: {window}; border-top-color: {accent} }}
QToolButton[role="menu"]::menu-indicator {{ width: 0 }}
QPushButton[role="primary"] {{ background: {accent}; color: {base}; border: 1px solid {accent};
    border-radius: 4px; padding: 4px 14px; font-weight: bold }}
QPushButton[role="primary"]:focus, QPushButton[role="primary"]:hover {{ border-color: {text} }}
QPushButton[role="primary"]:disabled {{ background: {line}; border-color: {line}; color: {muted} }}
QPushButton[role="switch"] {{ background: {base}; color: {accent}; border: 1px solid {accent};
    border-radius: 4px; padding: 3px 10px }}
QPushButton[role="switch"]:checked {{ background: {accent}; color: {base} }}
QPushButton[role="switch"]:focus, QPushButton[role="switch"]:hover {{ border-color: {text} }}
QTabBar#modes::tab {{ padding: 4px 16px; border: 1px solid {line}; background: {base} }}
QTabBar#modes::tab:first {{ border-top-left-radius: 5px; border-bottom-left-radius: 5px }}
QTabBar#modes::tab:last {{ border-top-right-radius: 5px; border-bottom-right-radius: 5px }}
QTabBar#modes::tab:selected {{ background: {accent}; border-color: {accent}; color: {base} }}
QTabBar#modes::tab:focus {{ border-color: {text} }}
QSplitter::handle {{ background: transparent }}
QSplitter::handle:hover {{ background: {hover} }}
QHeaderView::section {{ background: {base}; color: {muted}; border: 0; padding: 3px 4px;
    border-bottom: 1px solid {line} }}
QCheckBox::indicator, QRadioButton::indicator, QListView::indicator, QMenu::indicator {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 3px; background: {base} }}
QRadioButton::indicator {{ border-radius: 7px }}
QCheckBox::indicator:checked, QListView::indicator:checked,
QMenu::indicator:checked {{ background: #1f77d0; border-color: #1f77d0; image: url("{tick}") }}
QRadioButton::indicator:checked {{ background: #1f77d0; border-color: #1f77d0;
    image: url("{dot}") }}
QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border: 1px solid {text} }}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ border-color: {line} }}
QCheckBox::indicator:checked:disabled, QRadioButton::indicator:checked:disabled,
QMenu::indicator:checked:disabled {{ background: #6b7787; border-color: #6b7787 }}
QMenu {{ background: {card}; border: 1px solid {line}; padding: 3px 0 }}
QMenu::item {{ padding: 3px 20px 3px 13px }}
QMenu::item:disabled {{ color: {muted} }}
QMenu::separator {{ height: 1px; margin: 3px 6px; background: {line} }}
QMenu::item:selected {{ background: {selection} }}
QMenu::indicator, QMenu::icon {{ left: 6px }}
QSlider::handle {{ background: {accent}; border-radius: 4px }}
QToolButton[role="doubt"] {{ color: {muted}; border: 1px solid {muted}; border-radius: 8px;
    min-width: 14px; max-width: 14px; min-height: 14px; max-height: 14px; padding: 0 }}
QToolButton[role="doubt"]:hover, QToolButton[role="doubt"]:focus {{ color: {text};
    border-color: {accent}; background: {hover} }}
QLineEdit {{ border: 1px solid {line}; border-radius: 3px; padding: 1px 2px }}
QLineEdit:focus {{ border-color: {accent} }}
QAbstractSpinBox QLineEdit {{ border: 0; padding: 0 }}
QProgressBar#space {{ border: 0; background: {base}; text-align: center; padding: 1px 0 }}
QProgressBar#space::chunk {{ background: {hover}; border-bottom: 2px solid {accent} }}
QFrame#rule {{ background: {line}; max-height: 1px; min-height: 1px; margin: 0 6px }}
QLabel[role="muted"] {{ color: {muted} }}
QLabel[role="error"] {{ color: {error} }}
QLabel[role="warning"] {{ color: {warning} }}
QLabel[role="heading"] {{ font-weight: bold }}
QFrame#notice, QFrame#picker {{ background: {hover}; border: 1px solid {accent};
    border-radius: 4px }}
"""
_current = LIGHT


class Theme(StrEnum):
    """A Theme is the GM's choice of light colors, dark colors, or whichever the system uses."""

    SYSTEM = auto()
    LIGHT = auto()
    DARK = auto()


def colors() -> Colors:
    """Return the colors of the theme that is in use."""
    return _current


def icon(name: str, color: str = "") -> QIcon:
    """Return the named icon in the given color, or else in a grey that shows in both themes."""
    return QIcon(icon_pixmap(name, color or "#7c8a9c", 48))


def apply_theme(choice: Theme) -> None:
    """Give the whole application the theme's colors, unless it has them already."""
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = choice == Theme.DARK or (choice == Theme.SYSTEM and system_is_dark)
    wanted = DARK if is_dark else LIGHT
    if application.styleSheet() and wanted is _current:
        return
    font = application.font()
    if not application.styleSheet():
        load_fonts("Inter")
        font = QFont("Inter", max(9, font.pointSize() - 1))
    _current = wanted
    application.setPalette(_palette(wanted))
    application.setStyleSheet(_style_sheet(wanted))
    application.setFont(font)  # last, since a style sheet gives menus and lists Windows' own font


def _selection(theme: Colors) -> QColor:
    return mixed(theme.base, theme.accent, 0.32)


def _palette(theme: Colors) -> QPalette:
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for roles, color in (
        ((Role.Base, Role.ToolTipBase), theme.base),
        ((Role.AlternateBase, Role.Button), theme.card),
        (
            (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText, Role.HighlightedText),
            theme.text,
        ),
        ((Role.PlaceholderText,), mixed(theme.muted, theme.base, 0.25).name()),
        ((Role.Link, Role.Accent), theme.accent),
    ):
        for role in roles:
            palette.setColor(role, QColor(color))
    palette.setColor(Role.Highlight, _selection(theme))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, mixed(theme.muted, theme.window, 0.35))
    return palette


def _style_sheet(theme: Colors) -> str:
    hover = mixed(theme.window, theme.accent, 0.13)
    marks = {name: (RESOURCES / f"icons/{name}.svg").as_posix() for name in ("tick", "dot")}
    if theme.is_dark:
        bar = mixed(theme.window, theme.base, 0.8)
    else:
        bar = mixed(theme.window, theme.line, 0.5)
    shades = {"hover": hover.name(), "bar": bar.name(), "selection": _selection(theme).name()}
    return SHEET.format(**theme._asdict(), **marks, **shades)

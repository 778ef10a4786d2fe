"""This module starts the window, or tells the user why it cannot start."""

import ctypes
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from shipyard.errors import InputError

LIBRARIES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def missing_library(error: Exception) -> InputError:
    """Make the error that tells the user which system packages to install for Qt."""
    advice = f"On Debian or Ubuntu, run:\n  sudo apt install {LIBRARIES}"
    return InputError(f"Shipyard needs a system library that is missing ({error}).\n{advice}")


def check_display() -> None:
    """Raise InputError if Linux has no display that the window could open on.

    Qt itself would abort the process, so this has to run first.
    """
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform not in ("", "xcb"):
        return
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return
    no_display = InputError(
        "Shipyard found no display to open its window on. Start it from a desktop, or use the "
        "commands that need none: shipyard --help"
    )
    if not os.environ.get("DISPLAY"):
        raise no_display
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms/libqxcb.so"))
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise missing_library(error) from None
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open: an X server resets when its last client leaves.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise no_display


def launch(files: Sequence[Path]) -> int:
    """Open the window with these files, run until it is closed, and return the exit code."""
    try:
        check_display()
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise missing_library(error) from None
    from shipyard.gui.crash_reporting import report_exceptions
    from shipyard.gui.window import Window

    application = QApplication.instance() or QApplication(["shipyard", "-style", "fusion"])
    application.setApplicationName("Shipyard")
    QApplication.setDesktopFileName("shipyard")
    window = Window()
    report_exceptions(window)
    if sys.platform == "darwin":
        application.installEventFilter(window)
    window.start(files)
    return application.exec()

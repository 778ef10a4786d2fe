"""What PyInstaller gathers and Shipyard never loads. Each entry is (name, source file, kind)."""

import shutil
import subprocess
import sys
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]

UNUSED_MODULES = [
    "PySide6.QtNetwork",
    "PySide6.QtQml",
    "PySide6.QtQuick",
    "_hashlib",  # OpenSSL, for hashes that Python also has built in
    "_ssl",
    "readline",
    "setuptools",
    "ssl",
    "tkinter",
]
USED_PLUGINS = [
    "iconengines/*",
    "imageformats/*jpeg*",
    "imageformats/*svg*",
    "imageformats/*webp*",
    "platforminputcontexts/*",
    "platforms/*cocoa*",
    "platforms/*offscreen*",
    "platforms/*wayland*",
    "platforms/*windows*",
    "platforms/*xcb*",
    "platformthemes/*portal*",
    "printsupport/*",
    "styles/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg*",
]
UNUSED_FILES = [
    "icu*.dll",  # Qt uses the one that comes with Windows
    "opengl32sw.dll",
    "pyqtgraph/icons/peegee/*",
    "translations/*.qm",
]


def _is_unused(name: PurePath) -> bool:
    if name.parent.parent.name == "plugins":
        return not any(map(name.match, USED_PLUGINS))
    return any(map(name.match, UNUSED_FILES))


def _orphans(binaries: list[Entry]) -> set[str]:
    """The file names of the libraries that no module or plugin still links to."""
    libraries, to_read = {}, []
    for name, source, kind in binaries:
        file = PurePath(name).name
        if kind == "BINARY" and "plugins" not in name and file.startswith(("lib", "Qt6")):
            libraries[file] = source
        # The printing plugin is left to find CUPS on the system, which has it if it can print.
        elif kind != "SYMLINK" and "cups" not in name:
            to_read.append(source)
    while to_read:
        linked = [PurePath(name).name for name, _ in get_imports(to_read.pop())]
        to_read += [libraries.pop(file) for file in linked if file in libraries]
    return {file for file in libraries if not file.startswith("libpython")}


def trimmed(binaries: list[Entry], datas: list[Entry]) -> list[Entry]:
    binaries = [entry for entry in binaries if not _is_unused(PurePath(entry[0]))]
    datas = [entry for entry in datas if not _is_unused(PurePath(entry[0]))]
    orphans = set() if sys.platform == "darwin" else _orphans(binaries)  # it links by other names
    return [entry for entry in binaries + datas if PurePath(entry[0]).name not in orphans]


def strip_python(folder: Path) -> None:
    """Only Python's own files: the wheels come stripped, and a second strip damages numpy's."""
    if sys.platform == "linux" and shutil.which("strip"):
        files = [*folder.glob("libpython*"), *folder.glob("python*/lib-dynload/*.so")]
        for file in files:
            subprocess.run(["strip", "--strip-unneeded", file], check=True)

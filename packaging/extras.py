"""What goes into the bundle beside what PyInstaller finds: modules, icons and licences."""

import shutil
import sysconfig
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).parent
ROOT = HERE.parent
ICON = ROOT / "resources/icons/shipyard.svg"
BUILD_TOOLS = {"pip", "setuptools", "altgraph", "pyinstaller-hooks-contrib", "macholib", "pefile"}


def compiled_cores() -> list[str]:
    """A package compiled by mypyc keeps its code in a module that no Python file imports."""
    files = [file for package in metadata.distributions() for file in package.files or ()]
    return [file.name.split(".")[0] for file in files if "__mypyc." in file.parts[0]]


def write_icon(path: Path) -> str:
    """In the format that the path's extension names."""
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not image.save(str(path)):
        raise OSError(f"{path} could not be written")
    return str(path)


def gather_licences(folder: Path) -> None:
    shutil.copytree(HERE / "licenses", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources/fonts/LICENSE.txt", folder / "fonts.txt")
    shutil.copy(ROOT / "resources/icons/LICENSE.txt", folder / "icons.txt")
    for python in (sysconfig.get_path("stdlib"), sysconfig.get_config_var("installed_base")):
        if (licence := Path(python, "LICENSE.txt")).exists():
            shutil.copy(licence, folder / "Python.txt")
    lines = []
    for package in metadata.distributions():
        if package.name.lower() in BUILD_TOOLS:
            continue
        terms = (
            package.metadata.get("License-Expression")
            or package.metadata.get("License")
            or "see its folder"
        )
        lines.append(f"{package.name} {package.version}: {terms.splitlines()[0]}\n")
        for file in package.files or ():
            if ".dist-info" in file.parts[0] and any(
                word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE")
            ):
                target = folder.joinpath(package.name, *file.parts[1:])
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), target)
    (folder / "PACKAGES.txt").write_text("".join(sorted(set(lines), key=str.lower)), "utf-8")

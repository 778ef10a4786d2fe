# The PyInstaller recipe for Linux, Windows and macOS. Run it through build.py.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, SPECPATH)
import extras

from shipyard import __version__

KINDS = ("ship", "voyage", "map", "campaign", "setting")
suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
icon = suffix and extras.write_icon(Path(workpath, "shipyard" + suffix))
analysis = Analysis(
    [str(extras.HERE / "entry.py")],
    datas=collect_data_files("shipyard"),
    excludes=["tkinter", "setuptools", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"],
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows and macOS a program has either a window or a console, so there is one of each.
programs = [program("shipyard", not suffix)] + ([program("shipyard-cli", True)] if suffix else [])
bundle = COLLECT(*programs[::-1], analysis.binaries, analysis.datas, name="Shipyard")
folder = Path(DISTPATH, "Shipyard")

if sys.platform == "darwin":
    types = [
        {"CFBundleTypeName": f"Shipyard {kind}", "CFBundleTypeExtensions": [kind], "CFBundleTypeRole": "Editor"}
        for kind in KINDS
    ]
    plist = {"CFBundleDocumentTypes": types, "CFBundleExecutable": "shipyard", "NSHighResolutionCapable": True}
    BUNDLE(bundle, name="Shipyard.app", icon=icon, version=__version__, info_plist=plist)
elif sys.platform == "win32":
    shutil.copy(extras.HERE / "windows/install.bat", folder)
else:
    shutil.copytree(extras.HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(extras.ICON, folder)
extras.gather_licences(folder / "licenses")

"""Build the self-contained bundle for this system into dist/: python packaging/build.py"""

import os
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build"


def main() -> None:
    # A fresh environment, so that nothing but the runtime dependencies can get into the bundle.
    venv.create(WORK / "venv", with_pip=True, clear=True)
    python = WORK / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", ROOT, "pyinstaller>=6"], check=True)
    places = ["--distpath", ROOT / "dist", "--workpath", WORK / "pyinstaller"]
    subprocess.run(
        [python, "-m", "PyInstaller", "-y", *places, ROOT / "packaging/shipyard.spec"],
        check=True,
        cwd=WORK,
    )


if __name__ == "__main__":
    main()

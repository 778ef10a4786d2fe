"""Set Shipyard up in a private environment beside this file, then run it.

python run.py            open the app (or pass any `shipyard` arguments)
python run.py test       run the tests, with no display
python run.py check      run ruff, mypy and the import contract
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def set_up(for_development: bool) -> None:
    """Install once, and again when the dependencies change or the folder moves."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = ENVIRONMENT / ("installed-dev" if for_development else "installed")
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting Shipyard up. This needs the network and takes a minute.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python cannot make an environment. Try: sudo apt install python3-venv")
    target = ".[dev]" if for_development else "."
    install = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*install, "-e", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The download failed. Check the network and run this again.")
    stamp.write_text(digest)
    (ENVIRONMENT / "installed").write_text(digest)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Shipyard needs Python 3.11 or newer.")
    command = arguments[0] if arguments else ""
    set_up(for_development=command in ("test", "check"))
    if command == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if command == "check":
        return max(subprocess.call([str(PROGRAMS / c[0]), *c[1:]], cwd=ROOT) for c in CHECKS)
    return subprocess.call([str(PYTHON), "-m", "shipyard", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

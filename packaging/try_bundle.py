"""Run each command and the window from a built bundle, on Linux or under Wine.

xvfb-run -a python3 packaging/try_bundle.py dist/Shipyard

Each command must print what it prints from this checkout. It needs xdotool, pdftotext and a font
with Chinese in it.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 120  # seconds
FORMATS = ("pdf", "txt", "md", "bbcode", "html", "csv", "gcs", "svg", "png")
COMMANDS = [
    "--version",
    "stats merchant.ship --explain",
    "plan rim-gamble.voyage",
    "plan rim-gamble.voyage --roll --seed 7",
    "plan to-mars-and-back.voyage",
    "campaign the-ember-run.campaign",
    "port the-ember-run.campaign",
    "route ember-reach.map --from Anvil --to Marrowgate --max-jump 30",
    "window --from Earth --to Mars --after 2026-01-01 --before 2027-06-01",
    "hit bastion-cruiser.ship --section front --damage 6dx20",
    "hit merchant.ship --section rear --damage 40 --seed 3 -o hit.ship",
    "design --tl 10 --cargo 200 --ftl 1 -o designed.ship",
    *(f"export merchant.ship -o merchant.{suffix}" for suffix in FORMATS),
    "decks merchant.ship",
    "export merchant.ship --deck 1 -o deck.uvtt",
    "export *.ship -o fleet.pdf",
    "export across-the-reach.voyage -o brief.pdf",
    "export ember-reach.map -o reach.png",
    "import merchant.txt -o pasted.ship",
    "export the-ember-run.campaign -o run.zip",
    "unpack run.zip -o unpacked",
]
PAGES = {
    "across-the-reach.voyage": "Across the Reach",
    "solar-system.map": "The solar system",
    "the-ember-run.campaign": "The Ember run",
}


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        expect(time.monotonic() < deadline, what)
        time.sleep(0.5)


def printed(command: list[str], folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, input="", capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    expect(not done.returncode, f"{shlex.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def try_commands(program: list[str], folder: Path) -> None:
    twin = shutil.copytree(folder, folder.with_name("from source"))
    for command in COMMANDS:
        ours = printed([*program, *command.split()], folder)
        source = printed([sys.executable, str(ROOT / "run.py"), *command.split()], twin)
        if command.startswith("unpack"):  # it prints a path
            ours, source = (text.replace("\\", "/").split("unpacked")[1] for text in (ours, source))
        expect(ours == source, f"{command} printed\n{ours}\nand from the source\n{source}")
        print("ok:", command)
    for made in twin.rglob("*.*"):
        expect((folder / made.relative_to(twin)).stat().st_size, f"{made.name} is empty")


def try_chinese(program: list[str], folder: Path) -> None:
    ship = (folder / "merchant.ship").read_text("utf-8").replace('"Merchant"', '"天津丸"')
    (folder / "天津丸.ship").write_text(ship, "utf-8")
    printed([*program, "export", "天津丸.ship", "-o", "天津丸.pdf"], folder)
    expect("天津丸" in printed(["pdftotext", "天津丸.pdf", "-"], folder), "Chinese in a PDF")
    print("ok: Chinese in a file's name and in a PDF")


def try_associations(wine: str, bundle: Path) -> None:
    printed([wine, "cmd", "/c", "install.bat"], bundle)
    key = r"HKCU\Software\Classes\Shipyard.Document\shell\open\command"
    with tempfile.TemporaryDirectory() as name:
        printed([wine, "reg", "export", key, "key.reg"], Path(name))
        stored = Path(name, "key.reg").read_text("utf-16")
    expect(rf"{bundle.name}\\shipyard.exe\" \"%1\"" in stored, f"install.bat stored\n{stored}")
    print("ok: install.bat")


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def press(title: str, *keys: str) -> None:
    """In the window whose title starts so, once it is there."""

    def found() -> list[str]:
        return xdotool("search", "--onlyvisible", "--name", f"^{title}").split()

    wait_until(found, f"a window called {title}")
    xdotool("windowfocus", "--sync", found()[0])
    time.sleep(3)
    xdotool("key", "--delay", "300", *keys)


def try_window(program: list[str], folder: Path, home: Path) -> None:
    ship = folder / "merchant.ship"
    for name, title in {ship.name: "Merchant", **PAGES}.items():
        window = subprocess.Popen([*program, name], cwd=folder, stdin=subprocess.DEVNULL)
        try:
            if name == ship.name:
                press(title, "ctrl+1", "Down", *"tank", "Return", "ctrl+s")
                wait_until(lambda: "fuel_tank" in ship.read_text("utf-8"), "saving an edit")
                press(title, "ctrl+e")
                press("Export", "Escape")
            press(title, "ctrl+l", "alt+Home", "ctrl+q")
            expect(window.wait(PATIENCE) == 0, f"the window on {name} did not end well")
        finally:
            window.kill()
        log = home / "shipyard.log"
        expect(not log.exists(), log.exists() and log.read_text("utf-8"))
        print("ok: the window on", name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--wine", help="Wine's program, for a Windows bundle")
    given = parser.parse_args()
    bundle, wine = given.bundle.resolve(), given.wine
    window = [wine, str(bundle / "shipyard.exe")] if wine else [str(bundle / "shipyard")]
    console = [wine, str(bundle / "shipyard-cli.exe")] if wine else window
    with tempfile.TemporaryDirectory() as name:
        home = Path(name, "home")
        os.environ["SHIPYARD_HOME"] = str(home)
        folder = shutil.copytree(ROOT / "resources/examples", Path(name, "from the bundle"))
        try_commands(console, folder)
        try_chinese(console, folder)
        if wine:
            try_associations(wine, bundle)
        try_window(window, folder, home)


if __name__ == "__main__":
    main()

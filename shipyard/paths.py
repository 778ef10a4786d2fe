"""This module says where the bundled resources and the user's own data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside the package; a checkout has them beside it.
RESOURCES = next(p for p in (_PACKAGE / "resources", _PACKAGE.parent / "resources") if p.is_dir())
MANUAL = RESOURCES.parent / "docs"
EXAMPLES = RESOURCES / "examples"
SOLAR_SYSTEM = EXAMPLES / "solar-system.map"


def user_folder() -> Path:
    """Return the folder for preferences, settings, recovery copies and the log.

    The environment variable SHIPYARD_HOME moves it.
    """
    import platformdirs

    if home := os.environ.get("SHIPYARD_HOME"):
        return Path(home)
    return platformdirs.user_data_path("Shipyard", appauthor=False)


def examples(suffix: str) -> list[Path]:
    return sorted(EXAMPLES.glob(f"*{suffix}"))


def example_name(path: Path) -> str:
    """Return the name that a bundled example gives itself, without parsing the whole file."""
    with path.open(encoding="utf-8") as lines:
        line = next(each for each in lines if each.startswith("name = "))
    return line.partition("=")[2].strip().strip('"')

"""The sample of a campaign with no seed, whose jobs, prices and costs were all typed by the GM."""

import shutil
from pathlib import Path

from shipyard.paths import EXAMPLES

UNSEEDED = Path(__file__).parent / "unseeded"


def examples_copy(folder):
    """Copies the examples as they are shipped, and gives the path of their campaign."""
    return shutil.copytree(EXAMPLES, folder) / "the-ember-run.campaign"


def unseeded_copy(folder):
    """Copies the examples, with the sample and its map in place of their own campaign and map."""
    path = examples_copy(folder)
    shutil.copytree(UNSEEDED, folder, dirs_exist_ok=True)
    return path

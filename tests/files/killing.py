"""Run with a campaign's file, it kills 100 processes as they save that, and prints what each left.

It is a program of its own, because forking a process that has Qt's threads is not safe.
"""

import os
import random
import signal
import sys
import time
from itertools import cycle
from pathlib import Path

from shipyard.campaign import vessel_actions
from shipyard.campaign.entries import SpendOrEarn
from shipyard.workspace.workspace import Workspace

KILLS = 100


def main(path):
    workspace, dice = Workspace(), random.Random(1)
    document = workspace.load(path)
    old, state = document.value, workspace.campaigns.state(document)
    new, known = vessel_actions.recorded(state, 0, SpendOrEarn(money=-1)), {}

    def save(value):
        document.value = value
        workspace.save(document, path, overwrite=True)

    for name, value in (("new", new), ("old", old)):
        began = time.perf_counter()
        save(value)
        known[path.read_bytes()], seconds = name, time.perf_counter() - began
    for _ in range(KILLS):
        if not (child := os.fork()):
            for value in cycle([new, old]):
                save(value)
        time.sleep(dice.uniform(0, seconds * 4))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        sys.stdout.write(known.get(path.read_bytes(), "neither") + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

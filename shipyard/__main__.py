"""The `shipyard` program: process-wide settings, then the command line."""

import gc
import os
import sys


def tune() -> None:
    gc.set_threshold(400_000)  # start-up and the commands make many objects and little garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's arrays here are too small for more


def run() -> int:
    tune()
    from shipyard.cli import main

    return main()


if __name__ == "__main__":
    sys.exit(run())

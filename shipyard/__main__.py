"""The `shipyard` program: process-wide settings, then the command line."""

import gc
import os
import sys


def tune() -> None:
    # Start-up makes many objects and little garbage, and no pydantic plugin is wanted.
    gc.set_threshold(100_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def run() -> int:
    tune()
    from shipyard.cli import main

    return main()


if __name__ == "__main__":
    sys.exit(run())

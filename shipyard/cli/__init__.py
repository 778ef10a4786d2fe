"""The command line: arguments in, a call to the layers below, text or JSON out."""

from shipyard.cli.commands import main

__all__ = ["main"]

"""The command line reads its arguments, calls the layers below, and prints text or JSON."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from shipyard.cli.exit_codes import BAD_INPUT, DONE
from shipyard.errors import InputError

CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


def _open_window(files: Sequence[Path]) -> int:
    from shipyard.gui.launch import launch

    return launch(files)


def _run(words: Sequence[str]) -> int:
    from shipyard.cli.commands import COMMANDS
    from shipyard.cli.typed_argparse import expand_wildcards, run_command

    first = words[0]
    if first not in COMMANDS and ("." in first[1:] or Path(first).is_file()):
        return _open_window(expand_wildcards(words))
    status = run_command(COMMANDS, words)
    if sys.stdout:  # a program with no console has none
        sys.stdout.flush()  # here, where a closed pipe can still be answered
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, or open the window, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(words) if words else _open_window([])
    except InputError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except OSError as error:  # as in `shipyard plan ... | head`
        if error.errno not in CLOSED_PIPE or error.filename:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE

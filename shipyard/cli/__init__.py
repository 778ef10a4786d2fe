"""The command line: arguments in, a call to the layers below, text or JSON out."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from shipyard.cli.outcomes import BAD_INPUT, DONE
from shipyard.errors import InputError

CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


def _open_window(files: Sequence[Path]) -> int:
    from shipyard.gui.launch import launch

    return launch(files)


def _run(words: Sequence[str]) -> int:
    from shipyard.cli.arguments import expanded, parser_of_commands
    from shipyard.cli.commands import COMMANDS

    if words[0] not in COMMANDS and ("." in words[0][1:] or Path(words[0]).is_file()):
        return _open_window(expanded(words))
    arguments = parser_of_commands().parse_args(words)
    outcome = COMMANDS[arguments.command](arguments)
    if sys.stdout:  # a program with no console has none
        sys.stdout.flush()  # here, where a closed pipe can still be answered
    return outcome


def main(argv: Sequence[str] | None = None) -> int:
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

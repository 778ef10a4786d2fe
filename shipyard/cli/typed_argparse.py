"""This module puts types on argparse, so that mypy checks each use of an argument.

A command declares its arguments as the attributes of a class. That one declaration gives argparse
the argument and gives mypy its name and type.
"""

import argparse
import glob
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar, Unpack, cast

from shipyard import __version__

Value = TypeVar("Value")
Declared = TypeVar("Declared", bound="CommandArguments")


class ArgumentDetails(TypedDict, total=False):
    """These are the optional argparse keywords for an argument: its help, metavar and choices."""

    help: str | Callable[[], str]  # a function, if the text needs a slow import
    metavar: str
    choices: Sequence[object]


class Argument(Generic[Value]):
    """A command-line argument is declared as a class attribute.

    Read from an instance, that attribute is the argument's parsed value.
    """

    def __init__(self, flags: Sequence[str], details: ArgumentDetails, **keywords: object) -> None:
        self.flags = flags  # none for a positional argument
        self.keywords: dict[str, Any] = {**details, **keywords}

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, arguments: "CommandArguments", owner: type) -> Value:
        return cast(Value, arguments._parsed[self.name])

    def add_to(self, parser: argparse.ArgumentParser) -> None:
        keywords = dict(self.keywords)
        if callable(keywords.get("help")):
            keywords["help"] = keywords["help"]()
        if self.flags:
            parser.add_argument(*self.flags, dest=self.name, **keywords)
        else:
            parser.add_argument(self.name, **keywords)


class CommandArguments:
    """A subclass declares one command's arguments, in the order in which its help lists them."""

    def __init__(self, parsed: Mapping[str, object]) -> None:
        self._parsed = parsed

    @classmethod
    def add_to(cls, parser: argparse.ArgumentParser) -> None:
        for attribute in vars(cls).values():
            if isinstance(attribute, Argument):
                attribute.add_to(parser)


def switch(flag: str, help: str) -> Argument[bool]:
    """Declare a flag that takes no value, and is true if it is given."""
    return Argument([flag], {"help": help}, action="store_true")


def positional(read: Callable[[str], Value], **details: Unpack[ArgumentDetails]) -> Argument[Value]:
    """Declare an argument that is known by its position and has no flag."""
    return Argument([], details, type=read)


def positionals(**details: Unpack[ArgumentDetails]) -> Argument[list[str]]:
    """Declare one or more arguments in a row that have no flag."""
    return Argument([], details, nargs="+")


def required(
    read: Callable[[str], Value], flag: str, **details: Unpack[ArgumentDetails]
) -> Argument[Value]:
    """Declare a flag with a value, which must be given."""
    return Argument([flag], details, type=read, required=True)


def optional(
    read: Callable[[str], Value], *flags: str, **details: Unpack[ArgumentDetails]
) -> Argument[Value | None]:
    """Declare a flag with a value, which is None if the flag is left out."""
    return Argument(flags, details, type=read)


def defaulted(
    read: Callable[[str], Value], flag: str, default: Value, **details: Unpack[ArgumentDetails]
) -> Argument[Value]:
    """Declare a command-line flag that takes a value, and has a default if it is left out."""
    return Argument([flag], details, type=read, default=default)


def repeatable(flag: str, **details: Unpack[ArgumentDetails]) -> Argument[list[str]]:
    """Declare a command-line flag that may be repeated, with one value each time."""
    return Argument([flag], details, action="append", default=[])


def optional_list(
    read: Callable[[str], Value], flag: str, **details: Unpack[ArgumentDetails]
) -> Argument[list[Value] | None]:
    """Declare a flag that is followed by one or more values, and is None if it is left out."""
    return Argument([flag], details, type=read, nargs="+")


class Subcommand:
    """A subcommand joins a line of help, a class of arguments and the function that takes them."""

    def __init__(
        self, summary: str, arguments: type[Declared], function: Callable[[Declared], int]
    ) -> None:
        def run(parsed: Mapping[str, object]) -> int:
            return function(arguments(parsed))

        self.summary = summary
        self.arguments: type[CommandArguments] = arguments
        self.run = run


def run_command(commands: Mapping[str, Subcommand], words: Sequence[str]) -> int:
    """Parse the words of a command line, run the command that they name and return its status."""
    parser = argparse.ArgumentParser(
        "shipyard",
        description="Design ships and plan voyages. Without a command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Shipyard {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    named = [word for word in words if word in commands]
    for name, command in commands.items():
        subparser = subparsers.add_parser(
            name, help=command.summary, description=command.summary, allow_abbrev=False
        )
        if named and name == named[0]:  # the help of `export` loads every writer
            command.arguments.add_to(subparser)
    parsed = vars(parser.parse_args(words))
    return commands[parsed["command"]].run(parsed)


def expand_wildcards(words: Iterable[str]) -> list[Path]:
    """Turn words into paths, filling in `*` and `?`, which Windows shells leave to the program."""
    paths: list[Path] = []
    for word in words:
        matches = []
        if ("*" in word or "?" in word) and not os.path.lexists(word):
            # Brackets are common in names, and are no pattern on Windows.
            matches = sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207
        paths += map(Path, matches or [word])
    return paths

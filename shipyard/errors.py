"""Shipyard's own exceptions, which tell bad input apart from a bug."""


class InputError(Exception):
    """A file or an argument cannot be used. The message names the file, the place and the cause."""


class RefusedError(ValueError):
    """A value or an edit breaks a rule. The message tells the GM why.

    It is a ValueError so that pydantic adds the key's place when a validator raises it.
    """

"""The exit codes."""

DONE, NO, BAD_INPUT = 0, 1, 2

"""This module names the optimizer's three uses, so that a menu need not load the optimizer."""

from enum import StrEnum


class DesignPurpose(StrEnum):
    """The GM can ask the optimizer for these three things, each of which titles its dialog."""

    NEW = "Design it for me"
    FILL = "Fill the rest"
    VOYAGE = "Design for this voyage"

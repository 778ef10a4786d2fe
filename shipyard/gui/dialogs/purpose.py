"""What the optimizer is asked for."""

from enum import StrEnum


class Purpose(StrEnum):
    """As its dialog is titled."""

    NEW = "Design it for me"
    FILL = "Fill the rest"
    VOYAGE = "Design for this voyage"

"""This module names the three jobs for which the ship optimizer's dialog can be opened.

It stands apart so that the menus need not import the optimizer.
"""

from enum import StrEnum


class DesignPurpose(StrEnum):
    """This enum names the three jobs that the ship optimizer can be asked to do.

    It can design a new ship, fill a ship's remaining slots, or design for a voyage. Each value is
    the title of the dialog.
    """

    NEW = "Design it for me"
    FILL = "Fill the rest"
    VOYAGE = "Design for this voyage"

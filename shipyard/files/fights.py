"""Fight files."""

from pathlib import Path

from shipyard.combat.fight import Fight
from shipyard.files.documents import DocumentKind
from shipyard.files.ships import resolved
from shipyard.ships.references import embedded


def _resolved(fight: Fight, folder: Path) -> Fight:
    return fight.edit(
        fighter=[each.edit(ship=resolved(each.ship, folder)) for each in fight.fighter]
    )


def _trimmed(fight: Fight) -> Fight:
    return fight.edit(fighter=[each.edit(ship=embedded(each.ship)) for each in fight.fighter])


FIGHT = DocumentKind(Fight, resolved=_resolved, trimmed=_trimmed)

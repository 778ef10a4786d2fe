"""This module reads the words of one line of a typed table, with its ship and its effects."""

import re

from shipyard.base_model import slug
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.encounters.results import EncounterEffect, EncounterResult
from shipyard.errors import RefusedError
from shipyard.travel.rule_tables import WEATHERS
from shipyard.units import exact, signed_dollars

TAGS = "[pirate], [6 hours], [2 days], [fuel -10%], [damage 10%], [-$500] or [storm]"
ROLES_BY_WORD = {role.value: role for role in ShipRole} | {
    "raider": ShipRole.PIRATE,
    "corsair": ShipRole.PIRATE,
    "merchant": ShipRole.FREIGHTER,
    "trader": ShipRole.FREIGHTER,
    "prospector": ShipRole.MINER,
    "navy": ShipRole.WARSHIP,
}
_TAG = re.compile(r"\[([^\[\]]*)\]")
_NOTHING = re.compile(r"(?i)(?:nothing(?: happens)?|none|no (?:encounter|event)|all quiet)\.?")


def _with_effect(effect: EncounterEffect, tag: str) -> EncounterEffect:
    if found := re.fullmatch(r"([\d.]+) ?(h|hours?|d|days?)", tag):
        return effect.edit(hours=exact(found[1]) * (24 if found[2].startswith("d") else 1))
    if found := re.fullmatch(r"fuel ([-+][\d.]+) ?%", tag):
        return effect.edit(fuel=exact(found[1].removeprefix("+")))
    if found := re.fullmatch(r"damage ([\d.]+) ?%", tag):
        return effect.edit(damage=exact(found[1]))
    if re.fullmatch(r"[-+]\$?[\d,.]+[km]?", tag):
        return effect.edit(money=signed_dollars(tag.removeprefix("+").upper()))
    if slug(tag) in WEATHERS:
        return effect.edit(weather=tag)
    raise RefusedError(
        f"[{tag[:40]}] is no ship or effect. Use round brackets for a remark, or write {TAGS}"
    )


def _with_tag(result: EncounterResult, tag: str) -> EncounterResult:
    if tag == "no ship":
        return result.edit(ship=None)
    if tag in ROLES_BY_WORD:
        return result.edit(ship=ROLES_BY_WORD[tag])
    if slug(tag) in set(ShipPurpose):
        return result.edit(purpose=ShipPurpose(slug(tag)))
    return result.edit(effect=_with_effect(result.effect, tag))


def _role_named(text: str) -> ShipRole | None:
    for word in re.findall(r"\w+", text.casefold()):
        if role := ROLES_BY_WORD.get(word.removesuffix("s")):
            return role
    return None


def result_of(line: str) -> EncounterResult:
    """Read what the crew sees, then the truth after a bar or a tab, and any tags in brackets."""
    cells = (" ".join(cell.split()).strip('";,') for cell in re.split(r"[|\t]", _TAG.sub("", line)))
    seen, *rest = [cell for cell in cells if cell] or [""]
    if not seen:
        raise RefusedError("it says nothing. Write what happens, or “Nothing”")
    truth = " ".join(rest)
    result = EncounterResult(
        seen=seen,
        truth=truth,
        ship=_role_named(truth) or _role_named(seen),
        nothing=bool(_NOTHING.fullmatch(seen)),
    )
    for tag in _TAG.findall(line):
        result = _with_tag(result, re.sub("[–—−]", "-", " ".join(tag.casefold().split())))
    return result

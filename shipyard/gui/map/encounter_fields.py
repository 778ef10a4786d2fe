"""This module has the fields that choose the encounter table of a map, a zone or a place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from shipyard.base_model import REFUSALS, words
from shipyard.encounters.encounter_rules import EncounterRules, encounter_rules
from shipyard.form_fields import Choice, FormBinding, FormField, heading
from shipyard.gui.session import Session
from shipyard.maps.map_model import NO_TABLE, EncounterChoice, RolledEach
from shipyard.nested_field_access import with_value
from shipyard.stored_document import FileType
from shipyard.units import exact, typed

# The first of each is what a choice that names none means.
ON_A_MAP = [
    (RolledEach.TRIP, "Trip"),
    (RolledEach.DAY, "Day of travel"),
    (RolledEach.ARRIVAL, "Arrival at a place"),
]
IN_A_ZONE = [(RolledEach.ARRIVAL, "Entry into it"), (RolledEach.DAY, "Day in it")]
AT_A_PLACE = [(RolledEach.ARRIVAL, "Arrival"), (RolledEach.DAY, "Day there")]
ABOUT_TABLES = "For campaigns. Write your own under Encounter, on a campaign's Voyage page"
ABOUT_CHANCE = "The usual chance is Shipyard's own, and is higher near amber and red worlds"


def _rules_in_use(session: Session) -> list[EncounterRules]:
    found = [encounter_rules()]
    if not any(each.kind == FileType.CAMPAIGN for each in session.workspace.open):
        return found  # and a map alone opens without loading any of a campaign's rules
    from shipyard.campaign.campaign import Campaign
    from shipyard.campaign.encounter_tables import rules_in

    for campaign in session.workspace.all(Campaign):
        with suppress(*REFUSALS):  # its own page says what is wrong
            found.append(rules_in(session.state_of(campaign)))
    return found


def _with_chance(choice: EncounterChoice, text: str | None) -> EncounterChoice:
    """Take a chance as a percentage, or as a GM says it: '1 in 6' or '1/6'."""
    if text and " in " in (said := text.lower().replace("/", " in ")):
        times, _, of = said.partition(" in ")
        return choice.edit(chance=exact(f"{times.strip()}/{of.strip()}") * 100)
    return with_value(choice, lambda each: each.chance, text and text.rstrip("% "))


def encounter_fields(
    form: FormBinding[EncounterChoice], session: Session, periods: Sequence[Choice[RolledEach]]
) -> Iterator[FormField]:
    """Yield the fields for a table, among those of the open campaigns, and for its chance."""
    choice = form.model
    in_use = _rules_in_use(session)
    tables = {"": "As usual", NO_TABLE: "None"}
    tables |= {key: rules.name_of(key)[:40] for rules in in_use for key in rules.table}
    tables.setdefault(choice.table, words(choice.table))
    yield heading("Encounters")
    yield form.choice(lambda choice: choice.table, "Table", tables.items(), ABOUT_TABLES)
    if choice.table == NO_TABLE:
        return
    (usual, usual_text), *others = periods
    each = [(usual if choice.each == usual else None, usual_text), *others]
    yield form.choice(lambda choice: choice.each, "Rolled for each", each)
    hint = typed(in_use[-1].usual_chance(choice.each or usual) * 100)
    yield form.text(lambda choice: choice.chance, "Chance, %", hint, ABOUT_CHANCE, _with_chance)

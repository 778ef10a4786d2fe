"""This module writes a ship as a GURPS Character Sheet (GCS) file, version 5.

Foundry VTT's GURPS system also reads such files.
"""

import base64
import hashlib
import json
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from shipyard.files.toml_writing import to_plain
from shipyard.reports.gcs_defenses import SheetDefenses, SheetTrait, hull_name
from shipyard.reports.gcs_weapons import damage_fields, damage_text, usage_notes
from shipyard.reports.report_model import Paragraph, Report
from shipyard.reports.ship_json import json_number
from shipyard.reports.stat_block import stat_block
from shipyard.reports.stat_line import stat_line, tech_level
from shipyard.reports.text_output import as_markdown
from shipyard.ships.catalog_items_in_design import with_own_rules_only
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DisplayUnits, details
from shipyard.ships.weapons import Armament, armaments
from shipyard.units import number

Json = dict[str, Any]


def _untagged(text: str) -> str:
    """Stop a user's text from being read as HTML by Foundry, or as a script by GCS.

    The two share no escape, so a zero-width space is put after each opening angle bracket.
    """
    return text.replace("<", "<\u200b")


def _portrait(picture: str) -> str:
    """Return a design's picture as strict base64, or nothing if it is not base64 at all.

    A file may have been edited by hand, and GCS refuses a sheet whose portrait it cannot decode.
    """
    try:
        return base64.b64encode(base64.b64decode(picture)).decode()
    except ValueError:
        return ""


class _GcsWriter:
    """This class builds the JSON for exporting one ship to the GURPS Character Sheet program."""

    def __init__(self, design: Design, scale: DisplayUnits) -> None:
        self.design = design
        self.scale = scale
        self.stats = evaluate(design)
        self.defenses = SheetDefenses(design, scale)
        self.times = 10 if scale.ordinary else 1

    def id(self, kind: str, place: str) -> str:
        """Return a repeatable id for an item on a ship's exported GURPS character sheet.

        The id is a hash of the ship's name, `kind` and `place`. `place` must include the item's
        name, because the Foundry virtual tabletop keeps an item's old name if its id is unchanged.
        """
        digest = hashlib.sha256(
            f"{self.design.name}\0{kind}\0{place}".encode(errors="replace")
        ).digest()
        return kind + base64.urlsafe_b64encode(digest[:12]).decode()

    def trait(self, trait: SheetTrait) -> Json:
        written: Json = {
            "id": self.id("t", trait.name),
            "name": _untagged(trait.name),
            "local_notes": _untagged(trait.notes),
            "calc": {"points": 0},
        }
        if trait.dr:
            bonus = {"type": "dr_bonus", "locations": trait.location_ids, "amount": trait.dr}
            written |= {"features": [bonus], "disabled": True}
        return written

    def weapon(self, each: Armament, index: int) -> Json:
        usage = f"{each.weapon.count}× {each.name}"
        shots = int(each.shots or 0)
        return {
            "id": self.id("W", f"{each.part.address} {index} {each.part.system.id} {usage}"),
            "sv": 1,
            "damage": damage_fields(each, self.scale),
            "usage": _untagged(usage),
            "usage_notes": _untagged("; ".join(usage_notes(each, self.scale))),
            "accuracy": number(each.s_acc),
            "rate_of_fire": str(each.rof),
            "recoil": number(each.rcl),
            "shots": str(shots) if shots else "",
            "calc": {"level": 0, "damage": damage_text(each, self.scale)},
        }

    def item(self, place: str, name: str, cost: Fraction | int, notes: str = "") -> Json:
        return {
            "id": self.id("e", f"{place} {name}"),
            "description": _untagged(name),
            "quantity": 1,
            "equipped": True,
            "local_notes": _untagged(notes),
            "base_value": str(int(cost)),
            "calc": {"value": int(cost), "extended_value": int(cost), "extended_weight": "0 lb"},
        }

    def system(self, part: InstalledSystem) -> Json:
        name = f"[{part.address.mark}] {part.system.name}"
        if part.slot.name:
            name += f" ({part.slot.name})"
        cost = part.cost.value if part.counts else 0
        notes = ", ".join(details(part, self.scale))
        item = self.item(f"{part.address} {part.system.id}", name, cost, notes)
        if part.counts:
            weapons = [self.weapon(each, index) for index, each in enumerate(armaments(part))]
            if weapons:
                item["weapons"] = weapons
        return item

    def container(self, name: str, children: list[Json]) -> Json:
        value = sum(child["calc"]["extended_value"] for child in children)
        return {
            "id": self.id("E", name),
            "description": name,
            "quantity": 1,
            "equipped": True,
            "calc": {"extended_value": value, "extended_weight": "0 lb"},
            "children": children,
        }

    def sections(self, stage: Stats) -> list[Json]:
        prefix = f"Stage {stage.stage + 1} " if stage.stage else ""
        containers = []
        for section in SECTIONS:
            parts = [part for at, part in stage.installed.items() if at.section == section]
            name = prefix + hull_name(section)
            containers.append(self.container(name, [self.system(part) for part in parts]))
        return containers

    def equipment(self) -> list[Json]:
        found = [section for stage in self.stats.stages() for section in self.sections(stage)]
        rest = self.stats.cost.value - sum(each["calc"]["extended_value"] for each in found)
        if rest:
            found.append(self.item("features", "Design features and adjustments", rest))
        return found

    def notes(self) -> list[Json]:
        line = "; ".join(f"{cell.label} {cell.text}" for cell in stat_line(self.stats, self.scale))
        scale = "ordinary scale (×10)" if self.scale.ordinary else "decade scale"
        block = stat_block(self.design, self.scale, with_remarks=False)
        paragraphs = [each for each in block.blocks if isinstance(each, Paragraph)]
        texts = (
            f"ST, HP, DR and damage are in {scale}. {line}",
            as_markdown(Report(block.title, block.subtitle, paragraphs)),
            self.defenses.advice(),
        )
        return [
            {"id": self.id("n", str(n)), "markdown": _untagged(text)}
            for n, text in enumerate(texts)
        ]

    def attribute(self, key: str, value: int) -> Json:
        attribute: Json = {"attr_id": key, "adj": 0}
        calc = {"value": value, "points": 0}
        if key == "hp":
            lost = self.design.damage.dhp_lost * self.times
            attribute["damage"] = lost
            calc["current"] = value - lost
        return attribute | {"calc": calc}

    def profile(self) -> Json:
        design = self.design
        profile = {"name": design.name, "tech_level": tech_level(self.stats), "SM": design.sm}
        if portrait := _portrait(design.picture):
            profile["portrait"] = portrait
        return profile

    def whole(self) -> Json:
        stats = self.stats
        design = self.design
        points = int(stats.dst_hp.value * self.times)
        values = {"st": points, "ht": int(stats.ht.value), "hp": points}
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return {
            "version": 5,
            "id": self.id("A", ""),
            "total_points": 0,
            "settings": {
                "attributes": [
                    {
                        "id": key,
                        "type": "pool" if key == "hp" else "integer",
                        "name": key.upper(),
                        "base": str(value),
                    }
                    for key, value in values.items()
                ],
                "notes_display": "inline",  # or GCS hides them
                "body_type": self.defenses.body_type(),
            },
            "attributes": [self.attribute(key, value) for key, value in values.items()],
            "traits": [self.trait(each) for each in self.defenses.traits()],
            "equipment": self.equipment(),
            "notes": self.notes(),
            "created_date": now,
            "modified_date": now,
            # These two hold the picture, and come late so that it does not fill the preview.
            "profile": self.profile(),
            "third_party": {"shipyard": to_plain(with_own_rules_only(design.standalone()))},
            "calc": {
                "thrust": "0",
                "swing": "0",
                "basic_lift": f"{json_number(Fraction(round(points**2 / 5)))} lb",
                "move": [0] * 5,
                "dodge": [0] * 5,
            },
        }


def as_gcs(design: Design, scale: DisplayUnits) -> str:
    return json.dumps(_GcsWriter(design, scale).whole(), indent=1) + "\n"

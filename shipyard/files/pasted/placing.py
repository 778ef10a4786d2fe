"""Putting the entries of a pasted text into a design's slots."""

import re
from fractions import Fraction

from shipyard.files.pasted.entries import SlotText, with_sections
from shipyard.files.pasted.fittings import fitted
from shipyard.files.pasted.wording import stems, system_named, with_digits
from shipyard.ships.address import Address
from shipyard.ships.catalog import Catalog, built_in_settings, catalog_of
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot, with_slots
from shipyard.ships.entries import System, at_tl
from shipyard.ships.kinds import SECTIONS, HullSection, Location
from shipyard.ships.layout import arranged
from shipyard.ships.parts import Frame
from shipyard.ships.references import in_setting
from shipyard.ships.statistics import evaluate
from shipyard.units import counted

MOST_COUNTED = 60  # slots; a ship has 20


class Placer:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.remarks: list[str] = []
        self.unplaced: list[str] = []

    def named(self, entry: SlotText) -> System | None:
        head = entry.name if entry.at_end else re.split(r"[(\n]| with ", entry.name[:200])[0]
        named = system_named(stems(head or entry.details[:200])[:8], self.catalog, entry.at_end)
        is_kind = not entry.at_end and re.match(r"(?i)armou?r|weapon|power|factory", head)
        if is_kind and not (named and named.exact):
            phrase = [word for word in stems(entry.details[:200])[:8] if word != "factory"]
            named = system_named(phrase, self.catalog) or named
        if named is None:
            return None
        system = self.catalog.system[named.system]
        if not named.exact:
            self.remarks.append(f"Read “{' '.join(head.split()[-8:])}” as {system.name}.")
        return system

    def _slots(self, frame: Frame, entry: SlotText, count: int, smaller: bool) -> list[Slot]:
        system = self.named(entry)
        if system is None or not count:
            return []
        if system.location == Location.SPINAL and entry.section in SECTIONS[1:]:
            return [Slot(system=system.id)] * count
        details = f"{entry.name} {entry.details}" if entry.at_end else entry.details
        return fitted(system, details, frame, count, smaller, self.remarks)

    def _thirds(self, frame: Frame, entry: SlotText) -> list[Slot]:
        """'2/3 Mining, 1/3 Fuel Refining'."""
        if not re.match(r"(?i)split|small|\W*(?:[12]/3|[⅓⅔])", entry.name):
            return []
        parts: list[Slot] = []
        pattern = r"(?<![\d/])([12])/3 ([a-z][^,.;\n]{2,60})"
        for count, words in re.findall(pattern, with_digits(entry.details[:2000])):
            third = entry._replace(name=words, details=words)
            slots = self._slots(frame, third, int(count), True)
            if slots and len(parts) + len(slots) <= 3:
                parts += slots
            else:
                self._keep(f"{count}/3 {words}")
        return parts

    def _keep(self, source: str) -> None:
        self.unplaced.append(source)
        short = " ".join(source[:200].split())[:60]
        self.remarks.append(f"Could not place “{short}”; it is in the notes.")

    def placed(self, design: Design, entries: list[SlotText]) -> Design:
        if not all(entry.section for entry in entries):
            self.remarks.append("Some slots have no hull section named; they run nose to tail.")
        entries, frame = with_sections(entries), Frame.of(design, self.catalog)
        numbers: tuple[int, ...] = ()
        for index, entry in enumerate(entries):
            numbers = entry.numbers or numbers
            beside = (entries[i] for i in (index - 1, index + 1) if 0 <= i < len(entries))
            here = (entry.section, numbers, None)
            repeated = any((e.section, e.numbers, e.part) == here and self.named(e) for e in beside)
            smaller = entry.part is not None or repeated
            if thirds := self._thirds(frame, entry):
                slots, smaller = [Slot(smaller=tuple(thirds))] * len(numbers), False
            elif re.match(r"(?i)smaller (?:sm )?systems?\W*$|empty\W*$", entry.name):
                continue
            else:
                slots = self._slots(frame, entry, len(numbers), smaller)
            times = re.search(r"\b[x×]([23])\b", entry.name) if smaller else None
            wanted = list(zip(numbers, slots, strict=False)) * (int(times[1]) if times else 1)
            whole = bool(wanted)
            for number, slot in wanted:
                target = Address(HullSection(entry.section), number)
                place = _free_part(design, target, entry.part) if smaller else target
                if place and design.slot(place).is_empty:
                    design = with_slot(design, place, slot)
                else:
                    whole = False
            if not whole:
                self._keep(entry.source)
        return design

    def counted(self, design: Design, counts: list[tuple[Fraction, str]], ddr: str) -> Design:
        """`ddr` is the stat line's, which shows where the armor goes."""
        if sum(count for count, _ in counts) > MOST_COUNTED:
            raise ValueError(f"the parts add up to over {MOST_COUNTED}; paste one ship at a time")
        frame, whole, thirds = Frame.of(design, self.catalog), list[Slot](), list[Slot]()
        for count, words in counts:
            stated = re.match(r"(?i)SM ?\+?(\d{1,2})\s+", words)
            entry = SlotText("", (), None, words[stated.end() :] if stated else words, words, words)
            if not self.named(entry) or count % Fraction(1, 3):
                self._keep(f"{float(count):g} x {words}")
                continue
            if stated and int(stated[1]) == design.sm - 1 and count.denominator == 1:
                count /= 3
            if count % 1 and count > 1:  # a stated capacity is that of both groups together
                entry = entry._replace(details=re.sub(r"(?i)[\d,.]{1,12} ton", "ton", words))
            whole += self._slots(frame, entry, int(count), False)
            thirds += self._slots(frame, entry, int(count % 1 * 3), True)
        whole += [Slot(smaller=tuple(thirds[i : i + 3])) for i in range(0, len(thirds), 3)]
        self.remarks.append(
            "The text gives no slots, so Shipyard placed the systems."
            if whole
            else "The text lists no systems, so the hull is empty."
        )
        figures = (re.findall(r"\d+", ddr) * 3)[:3]
        armored = [s for s, n in zip(SECTIONS, figures, strict=False) if n.strip("0")] or SECTIONS
        layers = [slot for slot in whole if slot.system and self.catalog.system[slot.system].ddr]
        armor = [(slot, armored[i % len(armored)]) for i, slot in enumerate(layers)]
        others = [(slot, "") for slot in whole if slot not in layers]
        design, left_over = arranged(design, [*armor, *others])
        for slot in left_over:
            held = (each.system for each in slot.smaller or (slot,) if each.system)
            self._keep(", ".join(self.catalog.system[system].name for system in held))
        if len(left_over) > 1:
            self.remarks.append(f"There was no room for {counted(len(left_over), 'system')}.")
        return design

    def in_likely_setting(self, design: Design, entries: list[SlotText]) -> Design:
        """An engine's stated thrust can show which setting the ship comes from."""
        for entry in entries:
            stated = re.search(r"(?<![\d.])(\d{1,4}(?:\.\d{1,4})?)G\b", entry.details)
            if not (stated and (system := self.named(entry)) and system.accel_g):
                continue
            thrust = Fraction(stated[1])
            if at_tl(system.accel_g, design.tl) in (thrust, thrust / max(1, len(entry.numbers))):
                continue
            for setting in built_in_settings().values():
                if at_tl(catalog_of(setting).system[system.id].accel_g, design.tl) == thrust:
                    why = f"A {stated[0]} {system.name} at TL{design.tl} suits {setting.name}"
                    self.remarks.append(f"{why}, so the ship is in that setting.")
                    return in_setting(design, setting)
        return design


def _free_part(design: Design, target: Address, part: int | None) -> Address | None:
    if design.slot(target).system:
        return None
    places = (target._replace(part=index) for index in range(part or 0, 3))
    return next((place for place in places if design.slot(place).is_empty), None)


def with_usual_fuel(design: Design) -> Design:
    """A tank that holds what the engine burns need not say so."""
    unstated = with_slots(design, lambda _, slot: slot.edit(fuel="") if slot.fuel else slot)
    usual = {tank.address: fuel for tank, fuel in evaluate(unstated).tanks}
    return with_slots(design, lambda at, s: unstated.slot(at) if usual.get(at) == s.fuel else s)

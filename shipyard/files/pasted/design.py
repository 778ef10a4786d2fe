"""From pasted text to a design, with a remark on everything that had to be assumed."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from shipyard.files.pasted import header, supplement
from shipyard.files.pasted.entries import Entry, counted_lines, cut, with_sections
from shipyard.files.pasted.fittings import fitted, mentioned
from shipyard.files.pasted.wording import cleaned, stems, system_named, with_digits
from shipyard.files.ships import find_setting
from shipyard.ships.address import SECTIONS, Address
from shipyard.ships.catalog import base_catalog, built_in_settings, catalog_of
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot, with_slots
from shipyard.ships.entries import System, at_tl
from shipyard.ships.layout import arranged
from shipyard.ships.parts import Frame
from shipyard.ships.references import in_setting, with_ids
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import evaluate

LONGEST_PASTE, MOST_ENTRIES, MOST_STAGES = 1_000_000, 300, 11
OWN_TEXT = "Made with Shipyard."


@dataclass
class Pasted:
    design: Design | None = None  # None until the GM supplies what is missing
    missing: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    stat_line: dict[str, str] = field(default_factory=dict)
    ordinary: bool = False


def read_pasted(
    text: str, tl: int | str | None = None, sm: int | str | None = None, setting: str | None = None
) -> Pasted:
    """Raises ValueError if the text holds no design."""
    if len(text) > LONGEST_PASTE:
        raise ValueError(f"the text is too long; the limit is {LONGEST_PASTE:,} characters")
    text, extra = supplement.split_off(text)
    chosen = supplement.setting_in(extra) or (find_setting(setting) if setting else None)
    pasted = read_words(text, tl, sm, chosen, setting is None)
    if pasted.design:
        pasted.design = with_ids(supplement.applied(pasted.design, extra))
    return pasted


def read_words(
    text: str, tl: int | str | None, sm: int | str | None, setting: Setting | None, infer: bool
) -> Pasted:
    text = cleaned(text)
    is_own = OWN_TEXT in text
    stages = (
        re.split(r"(?m)^Stage \d+: ", text.rpartition(OWN_TEXT)[0], maxsplit=MOST_STAGES)
        if is_own
        else [text]
    )
    if setting is None and infer:
        known = (s for s in built_in_settings().values() if s.name.lower() in text.lower())
        setting = next(known, None)
    readers = [_Reader(stage, setting, is_own) for stage in stages]
    bottom = readers[0]
    bottom.read(tl, sm, infer and not is_own)
    for upper in readers[1:]:
        upper.read(None, None, False)
    design = None
    for reader in reversed(readers):
        plain = design and design.edit(setting="", house_rules=None)
        design = reader.result.design and reader.result.design.edit(upper_stage=plain)
    bottom.result.design = design
    return bottom.result


class _Reader:
    def __init__(self, text: str, setting: Setting | None, is_own: bool) -> None:
        self.text, self.setting, self.is_own = text, setting, is_own
        self.catalog = catalog_of(setting) if setting else base_catalog()
        self.result = Pasted()
        self.unplaced: list[str] = []

    def read(self, tl: int | str | None, sm: int | str | None, infer_setting: bool) -> None:
        result, text, keys = self.result, self.text, dict[str, Any]()
        if self.is_own:
            text, keys = self._own_parts()
        result.stat_line, result.ordinary, text = header.stat_line(text)
        entries, rest = cut(text, self.catalog)
        counts: list[tuple[Fraction, str]] = []
        if not any(self._named(entry) for entry in entries[:MOST_ENTRIES]):
            entries, (counts, rest) = [], counted_lines(text)
        if not (entries or counts or result.stat_line):
            raise ValueError("no design was found: no slots such as [1], parts count or stat line")
        if len(entries) + len(counts) > MOST_ENTRIES:
            raise ValueError(
                f"the text lists over {MOST_ENTRIES} systems; paste one ship at a time"
            )
        tl = tl or header.tech_level(rest, result.stat_line)
        sm = sm or header.size(rest, result.stat_line)
        result.missing = [label for label, value in (("TL", tl), ("SM", sm)) if not value]
        if result.missing:
            return
        name, shape = header.name_in(text), header.is_streamlined(rest)
        keys = {"name": name, "streamlined": shape, "features": self._features(text), **keys}
        design = in_setting(Design.model_validate({"tl": tl, "sm": sm, **keys}), self.setting)
        design = self._placed(design, entries) if entries else self._counted(design, counts)
        if infer_setting and self.setting is None:
            design = self._in_likely_setting(design, entries)
        if not self.is_own:
            kept = re.sub(r"\n\s*\n", "\n", rest).strip().removeprefix(design.name).strip()
            design = design.edit(notes="\n".join([*self.unplaced, kept]).strip()[:100_000])
        result.design, result.remarks = (
            _with_usual_fuel(design),
            list(dict.fromkeys(result.remarks)),
        )

    def _own_parts(self) -> tuple[str, dict[str, Any]]:
        """Shipyard's own layout has a known place for the GM's words, which are not searched."""
        lead, heading, body = self.text.rpartition("\nFront Hull\n")
        name, _, lead = lead.strip("\n").partition("\n")
        hull, _, description = lead.strip("\n").partition("\n")
        body, _, notes = body.partition("\nNotes: ")
        notes = re.split(r"\n\n(?:Breaks the rules|Warnings|Remarks): ", notes)[0]
        features = re.search(r"(?m)^Design features: (.+(?:\n.+)*)", body)
        keys = {
            "name": name.strip()[:1000],
            "description": description.strip("\n")[:100_000],
            "notes": notes.strip("\n")[:100_000],
            "features": self._features(re.sub(r"\([^()]*\)", "", features[1])) if features else [],
        }
        return f"{hull}\n{heading}{body}", keys

    def _features(self, text: str) -> list[str]:
        text = re.sub(r"(?i)\b(?:no|not|without) \w+(?: \w+)?", "", text)
        text = re.sub(r"(?i)\bwings\b", "winged", text)
        offered = (f for f in self.catalog.feature.values() if not self.catalog.refusal(f))
        return [feature.id for feature in mentioned(offered, text)]

    def _named(self, entry: Entry) -> System | None:
        head = entry.name if entry.at_end else re.split(r"[(\n]| with ", entry.name[:200])[0]
        phrase = stems(head or entry.details[:200])[:8]
        named = system_named(phrase, self.catalog, entry.at_end)
        if (
            named is None
            and not entry.at_end
            and re.match(r"(?i)(armou?r|weapon|power|factory)", head)
        ):
            named = system_named(stems(entry.details[:200])[:8], self.catalog)
        if named is None:
            return None
        system = self.catalog.system[named.system]
        if not named.exact:
            self.result.remarks.append(f"Read “{' '.join(head.split()[-8:])}” as {system.name}.")
        return system

    def _slots(self, frame: Frame, entry: Entry, count: int, smaller: bool) -> list[Slot] | None:
        system = self._named(entry)
        if system is None:
            return None
        return fitted(
            system,
            f"{entry.name if entry.at_end else ''} {entry.details}",
            frame,
            count,
            smaller,
            self.result.remarks,
        )

    def _thirds(self, frame: Frame, entry: Entry) -> list[Slot]:
        """'2/3 Mining, 1/3 Fuel Refining'."""
        parts: list[Slot] = []
        for count, words in re.findall(
            r"(?<![\d/])([12])/3 ([a-z][^,.;\n]{2,60})", with_digits(entry.details)
        ):
            parts += (
                self._slots(frame, entry._replace(name=words, details=words), int(count), True)
                or []
            )
        return parts[:3] if re.match(r"(?i)split|small|\W*[12]/3", entry.name) else []

    def _placed(self, design: Design, entries: list[Entry]) -> Design:
        if not all(entry.section for entry in entries):
            self.result.remarks.append(
                "Some slots have no hull section named; they run nose to tail."
            )
        entries, frame = with_sections(entries), Frame.of(design, self.catalog)
        numbers: tuple[int, ...] = ()
        for index, entry in enumerate(entries):
            numbers = entry.numbers or numbers
            targets = [Address(entry.section, number) for number in numbers]
            beside = (entries[i] for i in (index - 1, index + 1) if 0 <= i < len(entries))
            repeated = any(
                (e.section, e.numbers) == (entry.section, numbers) and self._named(e)
                for e in beside
            )
            smaller = entry.part is not None or (repeated and bool(entry.numbers))
            if thirds := self._thirds(frame, entry):
                slots: list[Slot] | None = [Slot(smaller=tuple(thirds))] * len(targets)
            elif re.match(r"(?i)smaller|empty\b", entry.name):
                continue
            else:
                slots = self._slots(frame, entry, len(targets), smaller)
            times = re.search(r"\b[x×]([23])\b", entry.name) if smaller else None
            for target, slot in zip(targets, slots or (), strict=False):
                for _ in range(int(times[1]) if times else 1):
                    place = (
                        _free_part(design, target, entry.part) if smaller and not thirds else target
                    )
                    if place is None or not design.slot(place).is_empty:
                        slots = None
                        break
                    design = with_slot(design, place, slot)
            if not slots:
                self._keep(entry.source)
        return design

    def _keep(self, source: str) -> None:
        self.unplaced.append(source)
        self.result.remarks.append(
            f"Could not place “{' '.join(source.split())[:60]}”; it is in the notes."
        )

    def _counted(self, design: Design, counts: list[tuple[Fraction, str]]) -> Design:
        frame, whole, thirds = Frame.of(design, self.catalog), list[Slot](), list[Slot]()
        for count, words in counts:
            stated = re.match(r"(?i)SM ?\+?(\d+)\s+", words)
            entry = Entry("", (), None, words[stated.end() :] if stated else words, words, words)
            if stated and int(stated[1]) == design.sm - 1:
                count /= 3
            if not self._named(entry):
                self._keep(words)
            for into, n, smaller in (
                (whole, int(count), False),
                (thirds, int(count % 1 * 3), True),
            ):
                into += (n and self._slots(frame, entry, n, smaller)) or []
        whole += [Slot(smaller=tuple(thirds[i : i + 3])) for i in range(0, len(thirds), 3)]
        if whole:
            self.result.remarks.append("The text gives no slots, so Shipyard placed the systems.")
        ddr = re.findall(r"\d+", self.result.stat_line.get("ddr", "1"))
        armored = [
            s for s, n in zip(SECTIONS, (ddr * 3)[:3], strict=False) if n.strip("0")
        ] or SECTIONS
        layers = [slot for slot in whole if slot.system and self.catalog.system[slot.system].ddr]
        wanted = [(slot, armored[i % len(armored)]) for i, slot in enumerate(layers)]
        wanted += [(slot, "") for slot in whole if slot not in layers]
        design, left_over = arranged(design, wanted[:60])
        for slot in left_over:
            self._keep(
                ", ".join(
                    self.catalog.system[s.system].name for s in slot.smaller or (slot,) if s.system
                )
            )
        return design

    def _in_likely_setting(self, design: Design, entries: list[Entry]) -> Design:
        """An engine's stated thrust can show which setting the ship comes from."""
        for entry in entries:
            stated, system = (
                re.search(r"(?<![\d.])(\d{1,4}(?:\.\d{1,4})?)G\b", entry.details),
                self._named(entry),
            )
            if not (stated and system and system.accel_g):
                continue
            thrust = Fraction(stated[1])
            if at_tl(system.accel_g, design.tl) in (thrust, thrust / max(1, len(entry.numbers))):
                continue
            for setting in built_in_settings().values():
                if at_tl(catalog_of(setting).system[system.id].accel_g, design.tl) == thrust:
                    why = f"A {stated[0]} {system.name} at TL{design.tl} suits {setting.name}"
                    self.result.remarks.append(f"{why}, so the ship is in that setting.")
                    return in_setting(design, setting)
        return design


def _free_part(design: Design, target: Address, part: int | None) -> Address | None:
    if design.slot(target).system:
        return None
    places = (target._replace(part=index) for index in range(part or 0, 3))
    return next((place for place in places if design.slot(place).is_empty), None)


def _with_usual_fuel(design: Design) -> Design:
    """A tank that holds what the engine burns need not say so."""
    unstated = with_slots(design, lambda _, slot: slot.edit(fuel="") if slot.fuel else slot)
    usual = {tank.address: fuel for tank, fuel in evaluate(unstated).tanks}
    return with_slots(design, lambda at, s: unstated.slot(at) if usual.get(at) == s.fuel else s)

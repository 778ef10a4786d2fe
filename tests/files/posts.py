"""This module makes random designs, and writes them out in the many ways that people do."""

from collections import Counter
from itertools import groupby

from shipyard.reports.stat_line import book_line
from shipyard.ships.enums import SECTIONS
from shipyard.ships.slot_address import addresses
from shipyard.ships.statistics import evaluate
from tests.strategies import CATALOG, ship

ANYWHERE = [
    system.id
    for system in CATALOG.system.values()
    if system.location in ("any", "hull") and not system.ddr and 9 in system.cost
]
ENGINES = [system.id for system in CATALOG.system.values() if system.location == "rear"]
ARMOR = [system.id for system in CATALOG.system.values() if system.ddr_streamlined]
COMMON = ["cargo_hold", "fuel_tank", "habitat", "battery_medium", "battery_secondary"]
WORDS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
HEADINGS = [
    ("Front Hull", "Central Hull", "Rear Hull"),
    ("FORWARD", "MIDSHIPS", "AFT"),
    ("**Bow section:**", "**Middle section:**", "**Stern section:**"),
    ("== Front ==", "== Center ==", "== Rear =="),
    ("[b]Fore[/b]", "[b]Amidships[/b]", "[b]Tail[/b]"),
    ("### Front hull systems", "### Centre hull systems", "### Rear hull systems"),
]


def _slot(dice, system):
    slot, entry = {"system": system}, CATALOG.system[system]
    suited = [o.id for o in CATALOG.option.values() if o.suits(entry) and not o.setting_only]
    if suited and not entry.cabins and dice.random() < 0.3:
        slot["options"] = [dice.choice(suited)]
    if entry.mounts:
        count, mount = dice.randint(1, min(9, entry.mounts)), dice.choice(["turret", "fixed"])
        slot["weapons"] = [
            {"type": dice.choice(list(CATALOG.weapon)), "count": count, "mount": mount}
        ]
    if entry.cabins and dice.random() < 0.7:
        rooms = dice.sample(["bunkroom", "office", "luxury_cabin", "lab", "briefing_room"], 2)
        slot["rooms"] = {"cabin": dice.randint(1, 6), **{r: dice.randint(1, 3) for r in rooms}}
    return slot


def random_design(dice):
    sections, no_core = [], dice.choice(SECTIONS[1:])
    for name in SECTIONS:
        slots = [_slot(dice, dice.choice(ARMOR))]
        while len(slots) < 6:
            slot = _slot(dice, dice.choice(dice.choice([ANYWHERE, COMMON])))
            slots += [slot] * (1 if len(slot) > 1 else dice.randint(1, 6 - len(slots)))
        if name == "rear":
            slots[5] = _slot(dice, dice.choice(ENGINES))
        core = "control_room" if name == "front" else "reactor_fusion"
        sections.append(slots if name == no_core else [*slots, core])
    features = dice.sample(["artificial_gravity", "stealth", "high_automation"], dice.randint(0, 2))
    name = dice.choice(["Grey Tern", "Steel Rain", "Stealth Runner", "Cargo Cult", "Aft Agley"])
    keys = {
        "tl": dice.randint(9, 12),
        "sm": dice.randint(9, 12),
        "streamlined": dice.random() < 0.5,
    }
    return ship(*sections, name=name, features=features, **keys)


class Writer:
    def __init__(self, dice, design):
        self.dice, self.design = dice, design
        self.case = dice.choice([str, str.lower, str.upper, str.capitalize])
        self.count_style = dice.choice(
            ["{n} {name}", "{n}x {name}", "{name} x{n}", "{word} {name}"]
        )

    def counted(self, n, name):
        name = name if n == 1 or "x" in self.count_style else name.replace("ttery", "tterie") + "s"
        return self.count_style.format(n=n, name=name, word=WORDS[n] if n < len(WORDS) else n)

    def name(self, slot):
        name = CATALOG.system[slot.system].name
        first, _, last = name.rpartition(" ")
        if last in ("Armor", "Reactor", "Battery") and self.dice.random() < 0.3 and self.turns:
            name = self.dice.choice([f"{last}, {first}", f"{last} - {first}", f"{last} ({first})"])
        return name.replace("Armor", self.dice.choice(["Armor", "Armour"])).replace(
            "Comm/Sensor ", ""
        )

    turns = False

    def details(self, slot):
        said = [CATALOG.option[option].name for option in slot.options]
        said += [self.counted(n, CATALOG.room[room].name) for room, n in slot.rooms.items()]
        for weapon in slot.weapons:
            kind, n = CATALOG.weapon[weapon.type].name, weapon.count
            mount = "fixed mount" if weapon.mount == "fixed" else "turret"
            said.append(
                self.dice.choice(
                    [
                        self.counted(n, f"{kind} {mount}"),
                        f"{n} {mount}s, each with a {kind}",
                        f"{WORDS[n]} {kind}s in {mount}s",
                    ]
                )
            )
        return self.case(", ".join(said))

    def words(self, slot, count=None):
        name, details = self.case(self.name(slot)), self.details(slot)
        name = self.counted(count, name) if count else name
        return f"{name} ({details})" if details else name

    def runs(self, section):
        here = [a for a in addresses() if a.section == section and self.design.slot(a).system]
        for (slot, _), run in groupby(here, lambda a: (self.design.slot(a), a.is_core)):
            run = list(run)
            for part in [run] if not self.details(slot) else [[each] for each in run]:
                yield slot, [address.mark for address in part]

    def mark(self, marks):
        if len(marks) == 1:
            return marks[0]
        return self.dice.choice(
            [f"{marks[0]}-{marks[-1]}", f"{marks[0]}–{marks[-1]}", ", ".join(marks)]
        )

    def sections(self, body, joint="\n"):
        titles = zip(self.dice.choice(HEADINGS), SECTIONS, strict=True)
        return "\n\n".join(f"{title}\n{joint.join(body(section))}" for title, section in titles)

    def marked(self):
        self.turns = True
        form = self.dice.choice(
            [
                "[{}] {}.",
                "- [{}] {}",
                "{}. {}",
                "({}) {}",
                "Slot {}: {}",
                "| {} | {} |",
                "{}\t{}",
                "{} - {}",
                "{1} [{0}]",
            ]
        )
        return self.sections(
            lambda s: (form.format(self.mark(m), self.words(x)) for x, m in self.runs(s))
        )

    def two_lines(self):
        def body(section):
            for slot, marks in self.runs(section):
                line = f"[{self.mark(marks)}]   {self.name(slot)}"
                yield f"{line}\n        {self.details(slot)}".strip()

        return self.sections(body)

    def run_together(self):
        joint = self.dice.choice([" ", "; ", ", "])
        return self.sections(
            lambda s: (f"[{self.mark(m)}] {self.words(x)}" for x, m in self.runs(s)), joint
        )

    def _unmarked(self, section, counts):
        for slot, marks in self.runs(section):
            if marks == ["core"]:
                yield f"{self.words(slot)} (core)"
            else:
                yield from (
                    [self.words(slot, len(marks))] if counts else [self.words(slot)] * len(marks)
                )

    def bare(self):
        counts, bullet = self.dice.random() < 0.5, self.dice.choice(["", "* ", "• "])
        self.turns = not counts
        return self.sections(lambda s: (bullet + line for line in self._unmarked(s, counts)))

    def one_line_each(self):
        return "\n".join(
            f"{s.capitalize()}: {', '.join(self._unmarked(s, True))}" for s in SECTIONS
        )

    def table(self):
        rows = (
            f"| {s} | {self.mark(m)} | {self.words(x)} |" for s in SECTIONS for x, m in self.runs(s)
        )
        return "| Section | Slot | System |\n|---|---|---|\n" + "\n".join(rows)

    def side_by_side(self):
        rows = []
        for row in zip(*(addresses()[n : n + 7] for n in (0, 7, 14)), strict=True):
            slots = (self.design.slot(address) for address in row)
            rows.append(
                " | ".join([row[0].mark, *(self.words(s) if s.system else "—" for s in slots)])
            )
        return "| Slot | Front | Central | Rear |\n" + "\n".join(f"| {row} |" for row in rows)

    def prose(self):
        def sentence(section):
            *most, last = (
                f"{self.name(x).lower()} [{self.mark(m)}]"
                + (f" with {d}" if (d := self.details(x)) else "")
                for x, m in self.runs(section)
            )
            return f"The {section} hull has {'; '.join(most)}; and a {last}."

        return self.dice.choice([" ", "\n\n"]).join(map(sentence, SECTIONS))

    def parts_count(self):
        slots = Counter(slot for _, slot in self.design.slots() if slot.system)
        plain = [self.words(slot, n) for slot, n in slots.items() if not self.details(slot)]
        fitted = [self.words(slot, 1) for slot in slots.elements() if self.details(slot)]
        return "\n".join(self.dice.sample(plain + fitted, len(plain + fitted)))

    def head(self):
        d, features = self.design, [CATALOG.feature[f].name for f in self.design.features]
        shape = "streamlined" if d.streamlined else "unstreamlined"
        listed = f"Features: {', '.join(features) or 'none'}"
        fields = (
            f"{f.name}: {'yes' if f.id in d.features else 'no'}"
            for f in map(CATALOG.feature.get, ["artificial_gravity", "stealth", "high_automation"])
        )
        tons = f"{int(CATALOG.hull.tons[d.sm]):,}"
        return self.dice.choice(
            [
                f"{d.name} (TL{d.tl})\nSM+{d.sm}, {shape}.\n{listed}",
                f"Hi all!\nTell me what you think.\n\n# {d.name}\n"
                f"TL {d.tl}^ SM +{d.sm} {shape}\n{listed}",
                f"Name: {d.name}\nTech Level: {d.tl}\nSize: +{d.sm}\n"
                f"Streamlined: {'yes' if d.streamlined else 'no'}\n" + "\n".join(fields),
                f"{d.name.upper()}\nA TL{d.tl} ship on a {tons}-ton {shape} hull. "
                f"It has {' and '.join(features) or 'no wings'}.",
            ]
        )

    def stats(self):
        cells = book_line(evaluate(self.design))
        labels, texts = [c.label for c in cells], [c.text for c in cells]
        cut = self.dice.randint(4, 9)
        return self.dice.choice(
            [
                f"{'  '.join(labels)}\n{'  '.join(texts)}",
                f"{' '.join(labels)}\n{' '.join(texts[:cut])}\n{' '.join(texts[cut:])}",
                "\n".join(
                    " ".join(row) for row in (labels[:cut], texts[:cut], labels[cut:], texts[cut:])
                ),
                f"| {' | '.join(labels)} |\n|{'---|' * 12}\n| {' | '.join(texts)} |",
                "\n".join(labels + texts),
                "; ".join(f"**{c.label}** {c.text}" for c in cells),
                "\n".join(f"{c.label}: {c.text}" for c in cells),
            ]
        )

    def post(self, layout):
        body = self.dice.sample([getattr(self, layout)(), self.stats()], 2)
        text = "\n\n".join([self.head(), *body])
        return self.dice.choice(
            [
                text,
                text.replace("\n", "\r\n"),
                f"```md\n{text}\n```",
                text.replace(" ", "\u202f"),
                "> " + text.replace("\n", "\n> "),
            ]
        )


def remarks(pasted):
    return list(dict.fromkeys(doubt.message for doubt in pasted.doubts))

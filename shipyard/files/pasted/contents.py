"""The rooms of a habitat and the weapons of a battery."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from shipyard.files.pasted.phrases import NUMBER, Phrase, is_denied, mentions
from shipyard.ships.design import Weapon
from shipyard.ships.entries import CABIN, WeaponType
from shipyard.ships.kinds import Mount, WeaponKind
from shipyard.ships.parts import Frame, Part

T = TypeVar("T")
KINDS = {"beam": WeaponKind.BEAM, "gun": WeaponKind.GUN, "launcher": WeaponKind.LAUNCHER}
THE_REST = r"rest|remainder|remaining|balance"
UNUSED = r"\b(?:unused|empty|spare|vacant|unfilled|unarmed|not (?:fitted|installed|used))\b"


def rooms_in(phrase: Phrase, part: Part, count: int, guesses: list[str]) -> Counter[str]:
    """`count` habitats share them. A room with no number, beside none other, fills the space."""
    known, rooms, left = part.frame.catalog.room, Counter[str](), []
    text = re.sub(
        rf" [(:,] (?:x )?({NUMBER}(?: bed| ton)?)(?: \)|(?= [,;.)]|$))", r" x \1", f" {phrase.text}"
    )
    text = re.sub(rf" (?:with|of) ({NUMBER} bed)\b(?! (?:auto|sick))", r" x \1", text)
    text = re.sub(rf"\b({NUMBER}) bed sickbay (?:with|\() \1 automed", r"\1 automed", text)
    text = re.sub(
        r"\b(cell or cage|steerage(?: cargo)?)(?: space| hold)?\b", lambda m: m[1].split()[0], text
    )
    text = re.sub(r"projector \( send or receive only \)", "projector send or receive only", text)
    uncounted = []
    for clause in re.split(r"[,;()]| \.(?= |$)| and | plus | / ", text):
        found = mentions(known.values(), clause)
        counts_follow = bool(found) and not re.search(r"\d|\ban?\b", clause[: found[0].start])
        edges = [0, *(edge for each in found for edge in each[:2]), len(clause)]
        gaps = [clause[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        for index, (start, end, room) in enumerate(found):
            gap = index + counts_follow
            amount = re.search(
                rf"(?<!\S)({NUMBER}|an?(?=(?: \w+)? $))(?: x)?( ton| bed)?(?!\S)", gaps[gap]
            )
            if amount:
                gaps[gap] = gaps[gap].replace(amount[0], "", 1)
                number = Fraction(1 if amount[1].isalpha() else amount[1])
                number /= room.cargo_tons if room.cargo_tons and amount[2] else 1
                rooms[room.id] += min(round(number), 10**6)
                if number % 1:
                    guesses.append(f"{room.name} comes only in whole units, so it is rounded.")
            elif is_denied(clause, start, end):
                rooms[room.id] += 0
            else:
                uncounted.append((room, bool(re.search(THE_REST, clause))))
        left.append(" ".join(gaps))
    for room, is_rest in uncounted:
        used = sum(part.space_of(known[each]) * number for each, number in rooms.items())
        if is_rest or room.id == CABIN or (len(uncounted) == 1 and not rooms and room.sleeps):
            rooms[room.id] += max(0, (part.room_space * count - used) // part.space_of(room))
            if not is_rest and room.id != CABIN:
                guesses.append(f"No count is given for the {room.name}, so it fills the habitat.")
        else:
            rooms[room.id] += 1
            guesses.append(f"No count is given for the {room.name}, so there is one.")
    phrase.text = " ".join(" , ".join(left).split())
    phrase.take(rf"{THE_REST}|no")
    return rooms


@dataclass
class Mounted:
    """What the text has said so far of one group of mounts."""

    kind: WeaponType | None = None
    count: int | None = None
    mount: Mount | None = None
    size: str = ""
    warhead: str = ""
    words: list[str] = field(default_factory=list)  # those that may name options


def usual_weapon(kind: WeaponKind, frame: Frame) -> WeaponType:
    allowed = [w for w in frame.catalog.weapon.values() if w.kind == kind]
    return min(
        allowed, key=lambda w: (bool(frame.catalog.refusal(w)), w.tl > frame.tl, w.superscience)
    )


def _clause(phrase: Phrase, frame: Frame, guesses: list[str]) -> Mounted:
    said = Mounted()
    said.warhead = next((w.id for w in phrase.take_named(frame.catalog.warhead.values())), "")
    said.size = next((m[0].replace(" ", "") for m in phrase.take(rf"{NUMBER} (?:[kmgtp]j|cm)")), "")
    phrase.take(rf"{NUMBER} (?:shot|round|ton)(?: each)?")
    if named := mentions(frame.catalog.weapon.values(), phrase.text):
        start, end, said.kind = named[0]
        phrase.text = phrase.text[:start] + phrase.text[end:]
    elif vague := phrase.take("|".join(KINDS)):
        said.kind = usual_weapon(KINDS[vague[0][0]], frame)
        guesses.append(f"Read “{vague[0][0]}” as {said.kind.name}.")
    if mounts := phrase.take("fixed|turret"):
        said.mount = Mount.FIXED if any(m[0] == "fixed" for m in mounts) else Mount.TURRET
    is_mounts = phrase.take("mount|weapon|beam|launcher|tube|hold") or said.mount
    number = re.search(r"(?<!\S)[1-9]\d{0,2}(?!\S)", phrase.text)
    if number and (
        said.kind or is_mounts or not Phrase(phrase.text.replace(number[0], "", 1)).left
    ):
        said.count = int(number[0])
        phrase.text = phrase.text[: number.start()] + phrase.text[number.end() :]
        phrase.take(r"of (?:the )?\d+")
    elif re.match(r"\s*(?:with )?an? ", f"{phrase.text} ") and (said.kind or said.mount):
        said.count = 0  # one, unless another clause counts the mounts
    return said


def weapons_in(
    phrase: Phrase, part: Part, count: int, guesses: list[str]
) -> tuple[Counter[Weapon], list[str]]:
    """With the sizes that the text gives them. A count may stand apart from its weapon."""
    groups: list[Mounted] = []
    phrase.text = re.sub(r"\b(\d+) ?/ ?\d+ (?=mount|turret)", r"\1 ", phrase.text)
    left, frame = [], part.frame
    for text in re.split(
        r"[,;():]| \.(?= |$)| and | plus | / |(?<=turret) (?=each|with)", phrase.text
    ):
        if re.search(UNUSED, text) and not mentions(frame.catalog.weapon.values(), text):
            continue
        clause = Phrase(text.strip())
        is_each = bool(re.search(r"\b(?:each|with)\b", text))
        said = _clause(clause, frame, guesses)
        last = groups[-1] if groups else None
        is_per_mount = (
            last and last.kind is None and said.count in (0, 1) and (is_each or last.count == 1)
        )
        clashes = last and (
            (said.kind and last.kind)
            or (said.count is not None and last.count is not None and not is_per_mount)
            or (said.mount and last.mount and said.mount != last.mount)
        )
        if last is None or clashes:
            groups.append(last := Mounted())
        last.kind, last.mount = last.kind or said.kind, last.mount or said.mount
        last.size, last.warhead = last.size or said.size, last.warhead or said.warhead
        last.count = said.count if last.count is None else last.count
        last.words.append(clause.text)
    # "Three turrets: two lasers and a launcher".
    whole, *parts = groups or [Mounted()]
    if whole.kind is None and whole.count == sum(g.count or 1 for g in parts if g.kind) > 0:
        groups = [replace(group, mount=group.mount or whole.mount) for group in parts]
        left += whole.words
    weapons, sizes = Counter[Weapon](), []
    for before, group in zip([None, *groups], groups, strict=False):
        words = Phrase(" , ".join(group.words))
        kind = group.kind
        if kind is None and (group.count is not None or group.size):
            usual = usual_weapon(
                WeaponKind.LAUNCHER if "cm" in group.size else WeaponKind.BEAM, frame
            )
            kind = (before and before.kind) or usual
            guesses.append(f"No weapon is named for some mounts, so they hold the {kind.name}.")
        if kind:
            options = words.take_named(o for o in frame.catalog.option.values() if o.suits(kind))
            mounts = part.system.mounts
            number = (
                mounts * count if group.count is None and len(groups) == 1 else group.count or 1
            )
            if group.count is None and mounts > 1:
                fills = f"fills {mounts} mounts" if len(groups) == 1 else "takes one mount"
                guesses.append(f"No count is given for the {kind.name}, so it {fills}.")
            weapon = Weapon(
                type=kind.id,
                warhead=group.warhead,
                mount=group.mount or Mount.TURRET,
                options=tuple(option.id for option in options),
            )
            weapons[weapon] += number
            sizes += [group.size] if group.size else []
        left.append(words.text)
    phrase.text = " , ".join(left)
    return weapons, sizes


def shared(
    items: Counter[T], size: Callable[[T], Fraction | int], space: Fraction | int, count: int
) -> list[Counter[T]]:
    """A total, dealt out to systems that each have this much space."""
    shares, left = [Counter[T]() for _ in range(count)], Counter(items)
    for share in shares:
        room = space
        for item in sorted(left, key=lambda each: -size(each)):
            share[item] = left[item] if share is shares[-1] else min(left[item], room // size(item))
            room -= share[item] * size(item)
        left -= share
    return [+share for share in shares]

"""This module reads an encounter table as a GM types or pastes it, one result to a line."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from shipyard.base_model import REFUSALS, explain
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.typed_results import result_of
from shipyard.errors import RefusedError

MOST_LINES = 2000
LONGEST_LINE = 2000
LARGEST_DIE = 1000
MOST_THROWS = 10_000  # that several dice can make between them
_DASH = r"(?:[-\u2010-\u2015−~]{1,2}|\.\.+|to\b)"
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_BULLET = re.compile(r"^(?:[*•·‣◦]|[-–—](?=\s))\s*")
_RULE = re.compile(r"[\W_]*")  # a blank line, an underline, or a row of empty cells
_DICE = re.compile(r"(?i)(?<!\w)(\d?)d(\d{1,4}|%|(?<=\dd))(?!\w)")
_AS_A_DATE = re.compile(
    r"(?i)\d\d?(?:-(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|/\d\d?/\d)"
)
_WEIGHT_FIRST = re.compile(rf"(?i)({_NUMBER})\s*(?:%|×|x(?![\w-]))(.*)")
_WEIGHT_LAST = re.compile(rf"(?i)(.*?)(?:\s[x×] ?({_NUMBER})|\(({_NUMBER})%?\)|\s({_NUMBER})%)")
_FACES = re.compile(
    rf"(?i)[(\[]?(\d{{1,6}})(?:\s*{_DASH}\s*(\d{{1,6}})(?!\w)|[,/](\d{{1,6}})(?=[\s.:)]))?"
    r"(\+|\s+or (?:more|higher|less|lower)\b)?(?![\w']|\.\d)(.*)"
)
_ROLL_LAST = re.compile(rf'(.*?)(?:[\t|;]|(?<!\d),) *"?(\d{{1,6}}(?: *{_DASH} *\d{{1,6}})?)"?')
_BEFORE_TEXT = " \t.:;,)]|=-–—"


class TypedTable(NamedTuple):
    """This is what a typed table says: its title if it has one, its results, and how it is read."""

    title: str
    results: tuple[EncounterResult, ...]
    reading: str


class _Line(NamedTuple):
    number: int
    text: str
    whole: str  # with the number that it starts with
    low: int | None = None
    high: int = 0
    weight: Fraction | None = None
    open_end: str = ""  # such as "+" or "or less"

    @property
    def is_plain(self) -> bool:
        return self.low is None and self.weight is None

    def refusal(self, cause: str) -> RefusedError:
        return RefusedError(f"line {self.number}: {cause}")


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _line_of(number: int, typed: str) -> _Line:
    text = _BULLET.sub("", typed.strip().strip("|").strip().replace("**", ""))
    text = re.sub(r'^"([^"]{1,15})"', r"\1", text)
    line = _Line(number, text, text)
    if not _FACES.fullmatch(text) and (found := _ROLL_LAST.fullmatch(text)):
        text = f"{found[2]}\t{found[1]}"
    if _AS_A_DATE.match(text):
        raise line.refusal("a spreadsheet has made a date of its roll. Write it like 1-3")
    if found := _WEIGHT_FIRST.fullmatch(text):
        return line._replace(text=found[2].lstrip(_BEFORE_TEXT), weight=Fraction(found[1]))
    if found := _FACES.fullmatch(text):
        low, high = _face(found[1]), _face(found[2] or found[3] or found[1])
        if found[3] and high != low + 1:
            raise line.refusal(f"{low} and {high} are not neighbors. Give each a line of its own")
        if high < low:
            raise line.refusal(f"{low}-{high} runs backwards. Write the lower number first")
        open_end = (found[4] or "").strip().lower()
        return _Line(number, found[5].lstrip(_BEFORE_TEXT), text, low, high, None, open_end)
    if found := _WEIGHT_LAST.fullmatch(text):
        return line._replace(text=found[1], weight=Fraction(found[2] or found[3] or found[4]))
    return line


def _lines_of(text: str) -> list[_Line]:
    """Return the lines that say something. An indented one carries on a numbered one above it."""
    typed_lines = text.removeprefix("\ufeff").splitlines()
    if len(typed_lines) > MOST_LINES:
        raise RefusedError(f"the table is too long; the limit is {MOST_LINES:,} lines")
    lines: list[_Line] = []
    for number, typed in enumerate(typed_lines, 1):
        if len(typed) > LONGEST_LINE:
            raise RefusedError(f"line {number}: too long; the limit is {LONGEST_LINE:,} letters")
        if _RULE.fullmatch(typed):
            continue
        line = _line_of(number, typed)
        if line.is_plain and typed[0].isspace() and lines and not lines[-1].is_plain:
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.text}")
        else:
            lines.append(line)
    return lines


def _without_stray_numbers(lines: list[_Line]) -> list[_Line]:
    """In a plain list, take the number of a line such as '3 ships in a row' as one of its words."""
    numbered = [line for line in lines if line.low is not None]
    if 2 * len(numbered) >= len(lines) or any(line.low != line.high for line in numbered):
        return lines
    if [line.low for line in numbered[:2]] == [1, 2]:
        return lines
    return [
        line if line.low is None else line._replace(text=line.whole, low=None) for line in lines
    ]


def _heading_lines(lines: Sequence[_Line]) -> int:
    """Return how many lines at the top are a title or a row of column names."""
    if any(line.low is not None for line in lines):
        return next(index for index, line in enumerate(lines) if not line.is_plain)
    if len(lines) < 2 or not lines[0].is_plain:
        return 0
    first, *rest = lines
    stands_apart = rest[0].number > first.number + 1 and (
        len(rest) < 2 or rest[1].number == rest[0].number + 1
    )
    is_worded_so = re.search(r"(?i)^#|:$|\b(?:table|encounters)\b", first.text)
    return int(bool(stands_apart or is_worded_so or not any(line.is_plain for line in rest)))


def _throws(dice: int, sides: int) -> Counter[int]:
    """Count the ways in which some dice give each number."""
    if (dice, sides) == (1, 66):
        return Counter(10 * tens + ones for tens, ones in product(range(1, 7), repeat=2))
    return Counter(map(sum, product(range(1, sides + 1), repeat=dice)))


def _dice_named(heading: Sequence[_Line]) -> tuple[int, int] | None:
    for line in heading:
        if found := _DICE.search(line.text):
            dice = int(found[1] or 1)
            sides = 100 if found[2] == "%" else int(found[2] or 6)
            if not (dice and 1 < sides <= LARGEST_DIE and sides**dice <= MOST_THROWS):
                raise line.refusal(f"{found[0]} is no roll that a table can have")
            return dice, sides
    return None


def _dice_implied(lines: Sequence[_Line]) -> tuple[int, int]:
    low = min(line.low or 0 for line in lines)
    last = max(lines, key=lambda line: line.high)
    if last.high > LARGEST_DIE:
        raise last.refusal(f"{last.high} is too high; the limit is {LARGEST_DIE:,}")
    usual = {(2, 12): (2, 6), (3, 18): (3, 6), (11, 66): (1, 66)}
    return usual.get((low, last.high), (1, last.high))


def _by_dice(lines: Sequence[_Line], dice: int, sides: int) -> tuple[list[Fraction], str]:
    """Return each line's chance on some dice, or refuse a roll that has no line or two."""
    name = f"{dice if dice > 1 else ''}d{sides}"
    throws = _throws(dice, sides)
    owners: dict[int, _Line] = {}
    weights = []
    for line in lines:
        low, high = line.low or 0, line.high
        if low not in throws or high not in throws:
            raise line.refusal(f"{name} cannot roll {high if low in throws else low}")
        if line.open_end in ("or less", "or lower"):
            low = min(throws)
        elif line.open_end:
            high = max(throws)
        faces = [face for face in range(low, high + 1) if face in throws]
        for face in faces:
            if owners.setdefault(face, line) is not line:
                raise line.refusal(f"a roll of {face} is already on line {owners[face].number}")
        weights.append(Fraction(sum(throws[face] for face in faces)))
    if missing := throws.keys() - owners.keys():
        face = min(missing)
        line = next((line for line in lines if line.high > face), lines[-1])
        raise line.refusal(
            f"no line has a roll of {face} on {name}. Add one, such as “{face} Nothing”, or "
            "write weights, such as “3x Pirates”"
        )
    return weights, f"Rolled on {name}"


def _are_weights(lines: Sequence[_Line]) -> bool:
    """Say whether the lines' numbers are weights. Ranges, and numbers that only rise, are rolls."""
    if any(line.low != line.high or line.open_end for line in lines):
        return False
    steps = [after.high - line.high for line, after in pairwise(lines)]
    # A numbered list with one slip in it is still a list, whose slip is then refused.
    is_a_list = len(steps) > 2 and steps.count(1) >= len(steps) - 2 and steps.count(1) > 1
    return not (steps and (is_a_list or min(steps) > 0))


def _weights(lines: Sequence[_Line], heading: Sequence[_Line]) -> tuple[list[Fraction], str]:
    if all(line.is_plain for line in lines):
        return [Fraction(1)] * len(lines), "All equally likely"
    if all(line.low is None for line in lines):
        return [
            Fraction(1) if each.weight is None else each.weight for each in lines
        ], "Picked by weight"
    for line in lines:
        if line.low is None:
            raise line.refusal(
                "it has no roll, as other lines have. Start it with one, such as 4 or 4-6, or "
                "indent it to carry on the line above"
            )
    dice = _dice_named(heading)
    says_weight = any(re.search(r"(?i)\bweights?\b", line.text) for line in heading)
    if dice is None and (says_weight or _are_weights(lines)):
        return [Fraction(line.high) for line in lines], "Picked by weight"
    return _by_dice(lines, *(dice or _dice_implied(lines)))


@lru_cache(maxsize=256)
def typed_table(text: str) -> TypedTable:
    """Read a typed table, or raise RefusedError with the line that cannot be used, and why."""
    lines = _without_stray_numbers(_lines_of(text))
    if not lines:
        raise RefusedError("the table is empty. Write one result on each line")
    top = _heading_lines(lines)
    heading, lines = lines[:top], lines[top:]
    weights, reading = _weights(lines, heading)
    results = []
    for line, weight in zip(lines, weights, strict=True):
        try:
            results.append(result_of(line.text).edit(weight=weight))
        except REFUSALS as error:
            raise line.refusal(explain(error)) from None
    if not any(result.weight and not result.nothing for result in results):
        raise lines[0].refusal("nothing can ever happen on this table")
    title = heading[0].text.strip("#:;, \t") if heading else ""
    if re.search(r"[|\t]", title):  # it names the columns
        title = ""
    return TypedTable(title, tuple(results), reading)

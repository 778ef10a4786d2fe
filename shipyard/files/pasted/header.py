"""The name, TL, size and stat line of a pasted design."""

import re

LABELS = {
    "tl": "TL",
    "dst_hp": r"d?ST/d?HP|dHP",
    "hnd_sr": r"(?:Hnd|Hand|H)/SR",
    "ht": "HT",
    "move": "Move",
    "lwt": r"LWt\.?",
    "load": "Load",
    "sm": "SM",
    "occ": r"Occ\.?",
    "ddr": "d?DR",
    "range": "Range",
    "cost": "Cost",
}
ANY_LABEL = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{label})' for key, label in LABELS.items())})(?:, ?t)?", re.I
)
FOOTNOTE = re.compile(r" ?\[[\w,]{1,12}\]")
VALUE = r"([-+−$x×]?(?:\d|FTL|—)[^\s;|]{0,30}(?: mps)?|—)"


def _key(label: str) -> str:
    found = ANY_LABEL.fullmatch(label)
    return found.lastgroup or "" if found else ""


def _cells(line: str) -> list[str]:
    line = FOOTNOTE.sub("", line[:1000])
    if "|" in line or "\t" in line:
        return [cell.strip() for cell in re.split(r"[|\t]", line.strip(" ").strip("|"))]
    return (
        re.sub(r" (?=mps|km/s)| (?=\+ )|(?<=\+) (?=\d+ )|(?<=,) (?=t\b)", "\xa0", line)
        .replace("\xa0", "")
        .split()
    )


def stat_table(text: str) -> tuple[dict[str, str], str]:
    """Its cells, and the text without it."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        labels = _cells(line) if "/" in line else []
        keys = [_key(label) for label in labels]
        if sum(map(bool, keys)) < max(5, len(keys) - 2):
            continue
        below = (
            i for i in range(index + 1, min(len(lines), index + 4)) if re.search(r"\d", lines[i])
        )
        if (row := next(below, None)) is None:
            continue
        values = _cells(lines[row])
        # A name may hold spaces, so the columns after it are matched from the right.
        found = dict(zip(reversed(keys), reversed(values), strict=False))
        if "|" in line or "\t" in line:
            found = dict(zip(keys, values, strict=False))
        if keys[0] == "tl" and values:
            found["tl"] = values[0]
        cells = {key: value for key, value in found.items() if key and value}
        return cells, "\n".join(lines[:index] + lines[row + 1 :])
    return {}, text


def labelled_stats(text: str) -> dict[str, str]:
    """'HT 13; Move 2G/c', on one line or many."""
    cells = {}
    for key, pattern in LABELS.items():
        if labelled := re.search(rf"(?i)(?<![\w/])(?<!air )(?:{pattern})\s?[: ]\s?{VALUE}", text):
            cells[key] = labelled[1].rstrip(".,")
    is_line = len(cells.keys() - {"tl", "sm"}) >= 4
    return cells if is_line else {}


def is_ordinary_scale(text: str) -> bool:
    return bool(re.search(r"(?<!\w)ST/HP", text))


def tech_level(text: str, cells: dict[str, str]) -> str | None:
    found = re.match(r"(\d{1,2})(?:\+(\d))?", cells.get("tl", ""))
    found = found or re.search(r"(?i)\b(?:TL|tech level)\s?:?\s?(\d{1,2})(?:\+(\d))?", text)
    return str(int(found[1]) + int(found[2] or 0)) if found else None


def size(text: str, cells: dict[str, str]) -> str | None:
    found = re.fullmatch(r"(?i)(?:SM)?\+?(\d{1,2})", cells.get("sm", ""))
    found = found or re.search(r"(?i)\b(?:SM|size modifier)\s?:?\s?\+?\s?(\d{1,2})\b", text)
    return found[1] if found else None


def is_streamlined(text: str) -> bool | None:
    found = re.search(r"(?i)\b(un-? ?|non-? ?|not )?streamlined", text)
    return not found[1] if found else None


def name_in(text: str) -> str:
    if labelled := re.search(r"(?im)^name:\s?(.{1,80})$", text):
        return labelled[1].strip()
    first = text.strip().split("\n", 1)[0].strip()
    first = re.sub(r"\s?\(TL[^)]{0,10}\)$", "", first[:200])
    if first and len(first) <= 60 and not re.search(r"[:|\[]|\bSM ?\+?\d|\.$", first):
        return first.title() if first.isupper() else first
    described = re.search(r"\bTL ?\d+\^? ([a-z][a-z -]{2,40}?) (?:ship|vessel|craft)\b", text)
    return described[1].capitalize() if described else "Pasted ship"

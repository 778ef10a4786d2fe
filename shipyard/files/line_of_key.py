"""This module finds the line of a TOML file that a refusal of some nested key is about."""

import re


def _position(key: str, number: int, text: str, start: int) -> int:
    """Return where a key is, or the header of that numbered table of it, or else `start`."""
    spelling = "[ _-]".join(map(re.escape, key.split("_")))
    headers = list(re.compile(rf"(?i)[.\[]{spelling}\s*\]\]").finditer(text, start))
    if 1 <= number <= len(headers):
        return headers[number - 1].start()
    found = re.compile(rf"""(?i)(?<!\w){spelling}["']?[ \t]*[=.\]]""").search(text, start)
    found = found or re.compile(rf"""(?i)["']{spelling}["']""").search(text, start)
    return found.start() if found else start


def with_line_of_key(message: str, text: str) -> str:
    """Add its line to a refusal such as 'ports prepared 2 offer 1 fee: should be a number'."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    keys = re.findall(r"(\S+)(?: (\d+)\b)?", message.partition(":")[0])
    keys += [(key, "") for key in re.findall(r"unknown \w+ '([^']+)'", message)]
    position = 0
    for key, number in keys:
        position = _position(key, int(number or 0), text, position)
    line = text.count("\n", 0, position) + 1
    # A typed encounter table counts its own lines, from the first inside the quotes.
    typed = re.search(r": line (\d+):", message)
    opening = re.compile(r"""lines\s*=\s*(?:"{3}|'{3})\r?\n?""").search(text, position)
    if typed and opening:
        line = text.count("\n", 0, opening.end()) + int(typed[1])
    return f"{message} (at line {line})"

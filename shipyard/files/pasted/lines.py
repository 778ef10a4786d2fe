"""This module holds the patterns for headings, bullets and labels in a pasted list of systems."""

import re

from shipyard.files.pasted.markers import BRACKETED, SECTION_TITLE

BULLET = " \t-*•·◦▪‣+|>=_~—\"'"
HEADING = re.compile(
    rf"(?i)\W{{0,40}}(?:(?:\d|[a-c]|i{{1,3}})[.)] |section: )?{SECTION_TITLE}"
    r"(?:[ :,-]{0,4}(?:\([^)]{0,40}\)|d?DR:? ?\d+))?"
    r"(?:\W{1,40}(?:systems?|slots?|notes?|cost))*\W{0,40}"
)
PREFIX = re.compile(
    rf"(?i){SECTION_TITLE}(?: ?\(d?DR \d+\))?"
    rf"(?:[ ]{{0,12}}[:|\t,—-]+[ ]*|[ ]*(?=[\[(\d]|core|slot))"
)
INITIAL = re.compile(r"(?i)\[?(?P<initial>[FCMR])[- ]?(?=[1-6]\b|core\b|(?<=[FCMR])(?-i:C)\b)")
TRAILING_HEADING = re.compile(rf"(?i){SECTION_TITLE}\W{{0,4}}\Z")
CORE_HEADING = re.compile(r"(?i)\W*cores?(?: systems?| slots?)?\W*")
COLUMN_TITLES = re.compile(
    r"(?i)(?:\W*\b(?:ship|slots?|systems?|section|hull|location|notes?|details|cost|qty"
    r"|quantity|count"
    r"|no|description|components?|parts|list|name)\b){1,7}\W*"
)
IN_CORE = re.compile(
    r"(?i)[(\[]core!?[)\]]|[,-] core\b|\b(?:in|at|as) (?:the |its |her )?core\b|(?<=\()core, "
    r"|^core (?=[a-z])"
)
DIVIDED = re.compile(
    r"(?i)\W*(?:split|small(?:er)?(?: sm| size)? systems?|smaller:|mixed|(?:three|3) "
    r"(?:small(?:er)?|SM ?\+?\d+) systems)"
)
OWN_SECTION = re.compile(
    rf"(?i)(?:(?P<open>\()|[,-]) ?(?:in the )?{SECTION_TITLE}(?P<core> core)?(?(open)\)|$)"
)
EMPTY = re.compile(r"(?i)\W*(?:empty|none|unused|vacant|nothing|n/a)?(?: slots?)?\W*")
TRAILING = re.compile(rf"(?i)(?<=[ \t|])(?:{BRACKETED.pattern})[.,;]? *\Z")

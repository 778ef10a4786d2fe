from shipyard.decks.plan import Deck, PlanRoom, RoomUse
from shipyard.reports.deck_key import key_of
from shipyard.ships.enums import Harm


def cabin(number, **details):
    return PlanRoom("", "Cabin", "cabin", RoomUse.CABIN, number=number, **details)


def test_a_run_is_one_line_until_a_room_differs_or_a_number_is_skipped():
    upper = [cabin(2), cabin(1), cabin(0), cabin(3), cabin(4, occupant="Cook"), cabin(5)]
    lower = [cabin(5), cabin(6), cabin(8), cabin(9, note="Bugged")]
    lower.append(cabin(10, harm=Harm.DISABLED, is_secret=True))
    key = key_of([Deck((), tuple(upper)), Deck((), tuple(lower))])
    assert [(entry.numbers, entry.details, entry.note) for entry in key] == [
        ("1–3", "", ""),
        ("4", "Cook", ""),
        ("5–6", "", ""),
        ("8", "", ""),
        ("9", "", "Bugged"),
        ("10", "disabled; secret", ""),
    ]

"""These functions look up the export formats that suit some documents or a file's suffix."""

from collections.abc import Sequence

from shipyard.errors import RefusedError
from shipyard.reports.exports.accepted_documents import has_a_ship
from shipyard.reports.exports.campaign_copies import CAMPAIGN_COPIES
from shipyard.reports.exports.export_format import ExportFormat, FileExtension, SheetKind
from shipyard.reports.exports.exportable_documents import (
    MOST_COPIES,
    Exportable,
    ExportedCampaign,
    ExportOptions,
    kind_of,
)
from shipyard.reports.exports.format_registry import FORMATS


def formats_accepting(items: Sequence[Exportable]) -> list[ExportFormat]:
    """Return every format in which these documents can be exported."""
    return [each for each in FORMATS if each.accepts(items)]


def format_for(items: Sequence[Exportable], suffix: str, options: ExportOptions) -> ExportFormat:
    """Return the format that writes these documents with this suffix, or raise RefusedError."""
    suffix = suffix.lower()
    candidates = [each for each in FORMATS if suffix in (each.suffix, *each.extension.aliases)]
    if not candidates:
        raise RefusedError(f"cannot write '{suffix}' files; use {', '.join(_suffixes())}")
    if not items:
        raise RefusedError("there is nothing to export")
    _check_sheet_options(items, candidates, options)
    sheet = _deck_sheet_asked_for(candidates, options)
    _check_deck_options(items, candidates, options, sheet)
    sheet = sheet or _sheet_asked_for(items, options)
    for each in candidates:
        if each.writes(sheet) and each.accepts(items):
            if options.card and not (each.takes_card and has_a_ship(items)):
                raise RefusedError("the card goes with a ship's stat block, as a .pdf or in words")
            if options.with_decks and not (each.takes_decks and has_a_ship(items)):
                raise RefusedError("deck plans follow a ship's stat block only in a .pdf of it")
            return each
    raise RefusedError(candidates[0].extension.refusal)


def _sheet_asked_for(items: Sequence[Exportable], options: ExportOptions) -> SheetKind:
    if options.port:
        return SheetKind.PORT
    if options.recap:
        return SheetKind.RECAP
    if options.copies is not None:
        return SheetKind.FIGHT
    if options.play_sheet and has_a_ship(items):
        return SheetKind.PLAY
    return SheetKind.USUAL


def _deck_sheet_asked_for(
    candidates: Sequence[ExportFormat], options: ExportOptions
) -> SheetKind | None:
    """Return the kind of deck plan that the options or the suffix ask for, if they ask for any."""
    if options.deck is not None or options.miniatures:
        return SheetKind.DECK
    if options.all_decks and any(each.writes(SheetKind.DECK_PLANS) for each in candidates):
        return SheetKind.DECK_PLANS
    if options.all_decks or all(each.is_of_decks for each in candidates):
        return SheetKind.DECK
    return None


def _check_deck_options(
    items: Sequence[Exportable],
    candidates: Sequence[ExportFormat],
    options: ExportOptions,
    sheet: SheetKind | None,
) -> None:
    """Raise RefusedError if the options for deck plans suit neither each other nor the file."""
    if options.labels is not None and sheet != SheetKind.DECK:
        raise RefusedError("labels are a choice only for a deck by itself; add --deck N")
    if sheet is None:
        if options.grid and not options.with_decks:
            raise RefusedError("a grid goes on deck plans; add --deck N or --decks")
        return
    if options.deck is not None and options.all_decks:
        raise RefusedError("give --deck N or --decks, not both")
    if not any(each.is_of_decks for each in candidates):
        suffixes = dict.fromkeys(each.suffix for each in FORMATS if each.is_of_decks)
        raise RefusedError(f"deck plans are not written as this type; use {', '.join(suffixes)}")
    if len(items) == 1 and not has_a_ship(items):
        kind = kind_of(items[0])
        advice = "; add --vessel NAME" if isinstance(items[0], ExportedCampaign) else ""
        raise RefusedError(
            f"deck plans are made from exactly one ship, and this is a {kind}{advice}"
        )
    if not any(each.writes(sheet) and each.accepts(items) for each in candidates):
        raise RefusedError(
            "deck plans are made from exactly one ship; --with-decks adds them to a fleet book"
        )
    if options.miniatures and not any(each.is_paged for each in candidates):
        raise RefusedError("a deck for miniatures is a .pdf")
    if options.play_sheet or options.copies is not None or options.with_decks:
        raise RefusedError("choose either deck plans or another of a ship's sheets")


def _check_sheet_options(
    items: Sequence[Exportable], candidates: Sequence[ExportFormat], options: ExportOptions
) -> None:
    """Raise RefusedError if an export cannot be the play sheet, recap or fight sheet asked for.

    Each of those suits only certain documents and file suffixes.
    """
    if options.play_sheet and not any(each.writes(SheetKind.PLAY) for each in candidates):
        raise RefusedError("a play sheet is a .pdf")
    if options.port:
        if len(items) > 1 or not any(each.writes(SheetKind.PORT) for each in candidates):
            raise RefusedError("a port sheet is a .pdf of one campaign")
        if options.recap or options.play_sheet:
            raise RefusedError("choose either a port sheet or another sheet")
    if options.recap:
        are_campaigns = all(isinstance(item, ExportedCampaign) for item in items)
        # A suffix that holds no campaign at all is refused later, in its own words.
        holds_campaign = any(each.accepts(items[:1]) for each in candidates)
        holds_recap = any(each.writes(SheetKind.RECAP) for each in candidates)
        if not are_campaigns or (holds_campaign and not holds_recap):
            raise RefusedError("a recap is of a campaign, as a .pdf or in words")
    if options.copies is None:
        return
    if not has_a_ship(items) or not any(each.writes(SheetKind.FIGHT) for each in candidates):
        raise RefusedError("a fight sheet is a .pdf of a ship")
    if options.play_sheet:
        raise RefusedError("choose either a play sheet or a fight sheet of several copies")
    if not 1 <= options.copies <= MOST_COPIES:
        raise RefusedError(f"a fight sheet holds from 1 to {MOST_COPIES} copies")


def _extensions(of_pictures: bool) -> list[FileExtension]:
    rows = (each for each in FORMATS if each.is_picture == of_pictures and not each.is_of_decks)
    return list(dict.fromkeys(each.extension for each in rows))


def _only_for_decks() -> list[FileExtension]:
    others = {each.extension for each in FORMATS if not each.is_of_decks}
    return [each.extension for each in FORMATS if each.extension not in others]


def _suffixes() -> list[str]:
    extensions = _extensions(of_pictures=False) + sorted(_extensions(of_pictures=True))
    return [each.suffix for each in extensions + _only_for_decks()]


def _alternatives(extensions: Sequence[FileExtension]) -> str:
    names = [f"{each.suffix[1:]} {each.hint}".strip() for each in extensions]
    return f"{', '.join(names[:-1])} or {names[-1]}"


def suffix_help() -> str:
    """Return the help text that lists the file suffixes to which the command line can export."""
    parts = [
        _alternatives(_extensions(of_pictures=False)),
        f"a picture is {_alternatives(_extensions(of_pictures=True))}",
    ]
    parts += [f"{suffix[1:]} {copy.hint}" for suffix, copy in CAMPAIGN_COPIES.items() if copy.hint]
    parts += [f"{each.suffix[1:]} {each.hint}" for each in _only_for_decks()]
    return "; ".join(parts)

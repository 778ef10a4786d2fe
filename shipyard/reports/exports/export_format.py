"""This module defines what a row in the table of export formats holds."""

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from typing import NamedTuple, TypeVar

from shipyard.errors import RefusedError
from shipyard.pausable_work import Work
from shipyard.reports.deck_files import without_dots
from shipyard.reports.exports.exportable_documents import (
    Exportable,
    ExportedCampaign,
    ExportOptions,
    Writable,
    deck_plans_of,
    gms_version,
    name_for_reader,
    players_versions,
)
from shipyard.reports.exports.results_with_previews import (
    BitmapPreview,
    ExportPreview,
    PagesPreview,
    TextPreview,
    VectorPreview,
)

Accepted = TypeVar("Accepted")
Written = TypeVar("Written")
LONGEST_NAME = 50  # letters of a document's name in a file's name


class FileExtension(NamedTuple):
    """This describes a file type that can be exported, such as PDF, by its suffix and name.

    Several export formats may share one.
    """

    suffix: str
    name: str  # in the Save dialog's list of types
    refusal: str = "this type of file cannot hold these documents"
    aliases: tuple[str, ...] = ()  # other spellings of the suffix
    hint: str = ""  # follows the suffix in the command line's help


class SheetKind(Enum):
    """These are the kinds of printout, such as the usual one, a play sheet or a recap.

    The kind tells apart export formats that have the same suffix and take the same documents.
    """

    USUAL = auto()
    PLAY = auto()
    FIGHT = auto()
    RECAP = auto()
    PORT = auto()
    DECK_PLANS = auto()  # all of a ship's decks together, with their key
    DECK = auto()  # a deck by itself, or each of them in turn


class ScaleChoice(Flag):
    """These flags say which unit options an export format offers: metric, and ordinary scale.

    Ordinary scale gives a ship's armor, hit points and damage in plain GURPS points rather than in
    tens.
    """

    NONE = 0
    ORDINARY = auto()
    METRIC = auto()
    BOTH = ORDINARY | METRIC


class ExportFormat:
    """An export format is one choice in the Export dialog, such as a stat block or a PNG token.

    mypy checks that `writer` takes what `accepts` returns, and that `preview` takes what `writer`
    returns. Only the constructor is generic: if the class were, a list of formats would type each
    with Any, and neither check would be made.
    """

    def __init__(
        self,
        extension: FileExtension,
        title: str,
        about: str,
        *,
        accepts: Callable[[Sequence[Writable]], Accepted | None],
        writer: Callable[[Accepted, ExportOptions], Work[Written]],
        preview: Callable[[Written], ExportPreview],
        sheet: SheetKind = SheetKind.USUAL,
        scales: ScaleChoice = ScaleChoice.NONE,
        also_writes_recap: bool = False,
        takes_card: bool = False,
        takes_decks: bool = False,
    ) -> None:
        def write(items: Sequence[Writable], options: ExportOptions) -> Work[ExportPreview]:
            accepted = accepts(items)
            if accepted is None:
                raise RefusedError(extension.refusal)
            return preview((yield from writer(accepted, options)))

        self.extension = extension
        self.title = title
        self.about = about
        self.sheet = sheet
        self.scales = scales
        self.takes_card = takes_card  # of what players ask, after each ship's stat block
        self.takes_decks = takes_decks  # the page of deck plans, after each ship's stat block
        self.is_of_decks = sheet in (SheetKind.DECK_PLANS, SheetKind.DECK)
        self.is_paged = preview is PagesPreview
        self.is_picture = preview in (BitmapPreview, VectorPreview)
        self.is_text = isinstance(preview, type) and issubclass(preview, TextPreview)
        self._also_writes_recap = also_writes_recap
        self._accepts = accepts
        self._write = write

    @property
    def suffix(self) -> str:
        return self.extension.suffix

    @property
    def label(self) -> str:
        """The Export dialog lists a format by its title and, unless it is text, its file type."""
        if self.is_text:
            return self.title
        return f"{self.title} ({self.suffix[1:].upper()})"

    def accepts(self, items: Sequence[Exportable]) -> bool:
        return self._accepts([gms_version(item) for item in items]) is not None

    def writes(self, sheet: SheetKind) -> bool:
        """Say whether this export format makes the given kind of printout, such as a play sheet."""
        return sheet == self.sheet or (sheet == SheetKind.RECAP and self._also_writes_recap)

    def export(self, items: Sequence[Exportable], options: ExportOptions) -> Work[ExportPreview]:
        """Write documents in this export format, or raise RefusedError if it cannot hold them.

        Every export and print passes through here, so this is where the GM's secrets are removed
        from one that is meant for the players.
        """
        if self.is_of_decks or options.with_decks:
            options = options._replace(plans=(yield from deck_plans_of(items, options.players)))
        versions: list[Writable]
        if self.sheet == SheetKind.PORT and isinstance(items[0], ExportedCampaign):
            versions = [(yield from items[0].with_port(options.players))]
        elif options.players and not self.is_of_decks:  # whose writers draw only the plans
            versions = yield from players_versions(items, options)
        else:
            versions = [gms_version(item) for item in items]
        return (yield from self._write(versions, options))

    def file_name(self, items: Sequence[Exportable], options: ExportOptions) -> str:
        """Suggest a name for an exported file, without its suffix.

        A long name is shortened before "for players" is added, so that the players' copy never gets
        the same name as the GM's.
        """
        words = ["Fleet" if len(items) > 1 else name_for_reader(items[0], options)[:LONGEST_NAME]]
        if self.sheet == SheetKind.DECK and options.deck:
            words.append(self.title.lower().replace("deck", f"deck {options.deck}"))
        elif self.sheet != SheetKind.USUAL:
            words.append(self.title.lower())
        if options.players:
            words.append("for players")
        name = " ".join(words)
        return without_dots(name) if self.sheet == SheetKind.DECK else name

"""This module puts together the card of what players ask about a ship, and sets it as a report."""

from collections.abc import Iterator, Sequence

from shipyard.pausable_work import Work
from shipyard.reports.card_journeys import trips_table, worlds_table
from shipyard.reports.card_model import CARD_TITLE, CardAnswer, CardRow, CardTable, QuestionCard
from shipyard.reports.card_supplies import costs_table, supplies_table
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.ships.design import Design
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from shipyard.travel.game_presets import USUAL_GAME, Game
from shipyard.travel.trial_voyages import trips_of

DOUBT = " (unconfirmed)"  # the window shows this in a working, and the page does not


def _assumptions(design: Design, game: Game) -> Iterator[str]:
    yield f"Rules: {game.title}."
    state = ", with the damage that it has now" if design.damage.is_any else ""
    yield f"Each answer starts on full tanks{state}."
    if any(trip.destination for trip in trips_of(design, game)):
        yield (
            "Trips between worlds run from orbit to orbit with no date: straight across when the "
            "worlds are at their closest, or by a Hohmann transfer from its launch window."
        )
    yield "The loan, wages and upkeep are Shipyard's own rules."


def question_card(
    design: Design, game: Game = USUAL_GAME, scale: DisplayUnits = DECADE
) -> Work[QuestionCard]:
    """Answer what players ask about a ship under a game's travel rules, pausing between answers."""
    tables = [costs_table(design, game)]
    yield
    tables.append(supplies_table(design, game, scale))
    yield
    tables.append((yield from worlds_table(design, game, scale)))
    tables.append((yield from trips_table(design, game, scale)))
    kept = [table for table in tables if table.rows]
    return QuestionCard(kept, " ".join(_assumptions(design, game)))


def working_text(working: Sequence[str]) -> str:
    return " ".join(f"{line[0].upper()}{line[1:]}." for line in working)


def labelled_workings(table: CardTable, row: CardRow) -> Iterator[str]:
    """Yield the working of each of a row's answers, led by its column if there are several."""
    answers = row.answers[:1] if row.answers[0] == row.answers[-1] else row.answers
    for column, answer in zip(table.columns, answers, strict=False):
        if answer.working:
            lead = f"{column}: " if len(answers) > 1 else ""
            yield lead + working_text(answer.working)


def printed_working(working: Sequence[str]) -> str:
    return working_text(working).replace(DOUBT, "")


def reason_text(answer: CardAnswer) -> str:
    """Return what follows an answer: the delta-V that it takes, and why it cannot be done."""
    return ", ".join(filter(None, (answer.detail, answer.why_not)))


def _cell(answer: CardAnswer) -> str:
    """Write an answer for a table of text, which leaves the reason for a no to the working."""
    if not answer.working:
        return answer.text
    return ", ".join(filter(None, (answer.text, reason_text(answer))))


def _table_block(table: CardTable) -> TableBlock:
    rows = []
    for row in table.rows:
        cells = list(map(_cell, row.answers))
        rows.append([row.question, *cells, *cells[-1:] * (len(table.columns) - len(cells))])
    return TableBlock([table.title, *table.columns], rows)


def _explanations(table: CardTable) -> Iterator[Paragraph]:
    for row in table.rows:
        reasons = dict.fromkeys(each.why_not for each in row.answers if each.why_not)
        text = " ".join([working_text(list(reasons)), *labelled_workings(table, row)])
        yield Paragraph(text.strip().replace(DOUBT, ""), row.question)


def card_report(
    design: Design, game: Game = USUAL_GAME, scale: DisplayUnits = DECADE
) -> Work[Report]:
    card = yield from question_card(design, game, scale)
    blocks: list[Block] = [*map(_table_block, card.tables), Paragraph(card.assumptions)]
    blocks.append(Heading("The working"))
    for table in card.tables:
        blocks += _explanations(table)
    return Report(design.name, CARD_TITLE, blocks)

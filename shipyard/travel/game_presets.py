"""This module lists the games that a GM may be playing, each a fuel rule and a navigation rule."""

from collections.abc import Iterator
from typing import NamedTuple

from shipyard.form_fields import FormField
from shipyard.ships.design import Design
from shipyard.travel.craft import FigureFields
from shipyard.travel.craft_edits import under_rule
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.fuel.jump_fuel import JumpFuelRule
from shipyard.travel.fuel.no_fuel import NoFuel
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.fuel.usage_die import UsageDie
from shipyard.travel.leg_edits import with_navigation_rule
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.fixed_jump import FixedJump
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.voyage import Vehicle, Voyage
from shipyard.travel.voyage_wide_settings import Conventions

MIX = "A mix"
ABOUT_MIX = "Take the fuel from one game and the navigator's roll from another."


class Game(NamedTuple):
    """A Game pairs the fuel rule and the navigation rule of one rulebook, under its title."""

    title: str
    about: str
    fuel: type[FuelRule] | None = None  # None for the usual rule, which is Starflight's
    navigation: type[NavigationRule] | None = None
    short_title: str = ""  # where the whole one is too long for a form
    key: str = ""  # as a campaign's file spells it

    @property
    def has_skill_rolls(self) -> bool:
        """This is true for the games in which a new campaign's crew rolls its GURPS skills."""
        return self.key in ("starflight", "gurps", "traveller")

    def craft_fields(self, figures: FigureFields) -> Iterator[FormField]:
        """Yield a form field for each ship statistic, such as tank size, that this game uses."""
        if self.fuel in (None, Starflight):
            yield from (figures.efficiency, figures.capacity)
        if self.navigation:
            yield from self.navigation.craft_fields(figures)
        else:
            yield figures.parsecs_a_day

    def new_voyage(self) -> Voyage:
        """Return an empty voyage that uses this game's fuel and navigation rules.

        It turns on two options: terrain and weather slow its craft, and its rockets spend delta-V.
        A saved file that omits them has the first off, and may have the second off if it names a
        fuel rule.
        """
        fuel = Vehicle(rule=self.fuel)
        if not fuel.spends_delta_v:
            fuel = fuel.edit(delta_v=True)
        conventions = Conventions(slow_going=True)
        return Voyage(navigation=self.navigation, fuel=fuel, conventions=conventions)


USUAL_GAME = Game(
    "GURPS Spaceships, with Starflight's fuel",
    "A rocket spends its delta-V. Other travel burns fuel, and terrain and weather cost more.",
    short_title="GURPS + Starflight",
    key="starflight",
)
TRAVELLER = Game(
    "Traveller",
    "A jump takes a week, and the tank holds so many parsecs.",
    JumpFuelRule,
    FixedJump,
    key="traveller",
)
GAMES = (
    USUAL_GAME,
    Game(
        "GURPS Spaceships alone",
        "Only a rocket's delta-V is spent.",
        DeltaV,
        None,
        "GURPS alone",
        "gurps",
    ),
    TRAVELLER,
    Game("The usage die", UsageDie.about, UsageDie, key="usage_die"),
    Game(
        "d20 astrogation",
        "The navigator rolls a d20 to jump between regions of the galaxy. Jumps cost no fuel.",
        NoFuel,
        Astrogation,
        key="astrogation",
    ),
    Game("The 'Verse", Verse.about, NoFuel, Verse, key="verse"),
)
GAMES_BY_KEY = {game.key: game for game in GAMES}


def game_for(fuel: type[FuelRule] | None, navigation: type[NavigationRule] | None) -> Game:
    """Return the game that has this fuel rule and this navigation rule, or else "A mix"."""
    as_listed = None if fuel is Starflight else fuel
    for game in GAMES:
        if game.fuel is as_listed and game.navigation is navigation:
            return game
    return Game(MIX, ABOUT_MIX, fuel, navigation)


def game_of(voyage: Voyage) -> Game:
    """Return the game whose rules a voyage uses.

    A voyage that names no navigation rule has that of its legs.
    """
    navigation = voyage.navigation or next(iter(voyage.navigation_rules), None)
    return game_for(voyage.fuel.rule, navigation)


def under_game(voyage: Voyage, game: Game, ship: Design | None) -> Voyage:
    fuel = under_rule(voyage.fuel, game.fuel, rules_of(voyage, ship)[0].craft)
    if game in GAMES and not game.has_skill_rolls:
        voyage = voyage.edit(skill_rolls=None)
    return with_navigation_rule(voyage.edit(fuel=fuel), game.navigation)

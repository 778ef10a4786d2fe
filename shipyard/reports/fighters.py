"""What the fight page says of each ship."""

from collections.abc import Iterator

from shipyard.combat.defenses import in_action, screen_of, struck_stage
from shipyard.combat.fight import Fighter, guns_of
from shipyard.combat.systems import harm_in, places_in
from shipyard.drawing.fighter import Bar, Cell, Glance
from shipyard.reports.stat_line import move_of, section_dr
from shipyard.ships.address import CORE, Address
from shipyard.ships.describe import DECADE
from shipyard.ships.kinds import SECTIONS, HullSection
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import ZERO, counted, number, signed


def _cells(stats: Stats, section: HullSection) -> Iterator[Cell]:
    stage = struck_stage(stats, section)
    for slot in (Address(section, n, None, stage.stage) for n in range(1, CORE + 1)):
        parts = [stage.installed[a] for a in places_in(stats.whole, slot) if a in stage.installed]
        if not parts:
            yield Cell()
            continue
        names = dict.fromkeys(part.system.name for part in parts)
        text = "Armor" if all(part.system.ddr for part in parts) else " / ".join(names)
        is_idle = any(part.unpowered for part in parts)
        yield Cell(
            f"{slot.mark[0]}  {text}", parts[0].system.category, harm_in(stats.whole, slot), is_idle
        )


def _lines(fighter: Fighter, stats: Stats) -> Iterator[str]:
    is_lost = fighter.ship.damage.wrecked
    move = f"Move {move_of(stats.drive, DECADE)}" if stats.drive and not is_lost else "No thrust"
    handling = f"Hnd {signed(stats.hnd.value)}" if stats.hnd and not is_lost else ""
    ftl = f"FTL-{number(stats.ftl.value, 2)}" if stats.ftl and not is_lost else ""
    yield "  ·  ".join(filter(None, (move, handling, ftl, f"HT {number(stats.ht.value)}")))
    guns = list(guns_of(fighter))
    working, every = sum(g.working for g in guns), sum(g.weapon.weapon.count for g in guns)
    arms = f"{working:,} of {counted(every, 'weapon')}" if every else "Unarmed"
    fired = sum(fighter.fired.values())
    made, needed = (number(each.value, 2) for each in (stats.power_made, stats.power_needed))
    tanks = [sum((t.fuel_tons for t, _ in s.tanks), ZERO) for s in (stats, evaluate(fighter.ship))]
    facts = (
        arms + (f", {fired:,} fired" if fired else ""),
        f"Power {made}, needs {needed}" if (made, needed) != ("0", "0") else "",
        f"Tanks {float(tanks[0] / tanks[1]):.0%} intact" if tanks[1] else "",
    )
    yield "  ·  ".join(filter(None, facts))


def _alarm(fighter: Fighter, stats: Stats) -> str:
    if fighter.ship.damage.wrecked:
        return "Destroyed"
    if fighter.explodes_after is not None:
        return f"Explodes after round {fighter.explodes_after}"
    return "Crippled" if stats.dhp_left <= 0 else ""


def glance_at(fighter: Fighter) -> Glance:
    stats = in_action(fighter.ship, fighter.profile)
    full, left, screen = stats.dst_hp.value, stats.dhp_left, None
    if part := screen_of(stats):
        now = max(ZERO, part.screen_ddr - fighter.screen_lost)
        name = "Strained screen" if fighter.screen_is_strained else "Screen"
        screen = Bar(f"{name} {number(now)}", float(now / part.screen_ddr))
    elif any(each.system.screen_ddr for each in stats.parts):
        screen = Bar("Screen down", 0)
    return Glance(
        " ".join(fighter.name.split()),
        fighter.ship,
        _alarm(fighter, stats),
        Bar(f"{number(left)} of {number(full)} dHP", float(left / (full or 1))),
        screen,
        list(_lines(fighter, stats)),
        [f"{each.capitalize()} · dDR {section_dr(stats, each, DECADE)}" for each in SECTIONS],
        [list(_cells(stats, each)) for each in SECTIONS],
    )

from shipyard.ships.design_edits import emptied
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from tests.strategies import example

MECHANICS = "technicians_mechanic_vehicle_type"


def mechanics(design):
    return next(role for role in evaluate(design).roster.roles if role.id == MECHANICS)


def test_mechanics_have_the_specialty_of_the_ships_piloting():
    cruiser = example("bastion-cruiser").edit(crew={MECHANICS: 3})
    assert mechanics(cruiser).skill == "Mechanic (High-Performance Spacecraft)"
    adrift = emptied(cruiser, [Address("rear", 4), Address("rear", 5)])
    assert (mechanics(adrift).name, mechanics(adrift).people) == ("Technicians: Mechanic", 3)


def test_a_tenth_of_the_technicians_as_typed_are_officers():
    cruiser = example("bastion-cruiser")
    usual = mechanics(cruiser).people
    doubled = cruiser.edit(crew={MECHANICS: usual + 100})
    assert evaluate(doubled).roster.officers.people == evaluate(cruiser).roster.officers.people + 10

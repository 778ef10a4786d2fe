"""This module holds what a campaign stores about its ports, which is only what the GM chose."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from shipyard.base_model import FrozenMap, Model, Name
from shipyard.errors import RefusedError
from shipyard.ports.market import TypedGood
from shipyard.ports.offers import Offer
from shipyard.ports.port_rules import MOST_GOODS
from shipyard.ships.design import DesignCopy
from shipyard.ships.setting import Correction

MOST_PREPARED_PORTS = 5000
MOST_OFFERS = 500  # that the GM has typed or changed at one port


class PreparedPort(Model):
    """A PreparedPort has the offers and the prices that the GM has typed or changed at one place.

    An offer takes the place of the generated one that has its id.
    """

    place: Annotated[Name, Field(min_length=1)]  # its identity
    offer: Annotated[tuple[Offer, ...], Field(max_length=MOST_OFFERS)] = ()
    good: Annotated[tuple[TypedGood, ...], Field(max_length=MOST_GOODS)] = ()

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        seen: set[str] = set()
        for number, offer in enumerate(self.offer, 1):
            if offer.id and offer.id in seen:
                raise RefusedError(f"offer {number}: there is already one with the id '{offer.id}'")
            seen.add(offer.id)
        return self


class PortSetup(Model):
    """This is a campaign's part in its ports: its changes to the rules, and the GM's own offers."""

    rules: Correction = Field(default_factory=FrozenMap)
    prepared: Annotated[tuple[PreparedPort, ...], Field(max_length=MOST_PREPARED_PORTS)] = ()
    first_ship: DesignCopy | None = None  # frozen, since the usual carrier follows from it
    is_carrier: bool = False  # the GM has made that ship the usual carrier, trader or not

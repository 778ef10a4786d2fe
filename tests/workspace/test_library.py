"""These tests scan, search, filter and sort the library."""

import os
import shutil

import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.linked_ships import ShipReader
from shipyard.files.save_any_document import save
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import finish
from shipyard.ships.setting import Setting
from shipyard.workspace.library.filters import LibraryFilter, filters_for, in_order
from shipyard.workspace.library.scanning import Library, LibrarySources
from shipyard.workspace.library.search import LibraryQuery
from shipyard.workspace.library.ship_summary import FileProblem, Listing, listing_of
from shipyard.workspace.library.summary_cache import LibraryIndex
from tests.strategies import ship

LASER = {"system": "battery_major", "weapons": [{"type": "laser"}]}


@pytest.fixture
def fleet(tmp_path):
    (tmp_path / "fleet").mkdir()
    shutil.copy(EXAMPLES / "merchant.ship", tmp_path / "fleet")
    return tmp_path / "fleet"


@pytest.fixture
def read(monkeypatch):
    """Record the names of the files that have been opened."""
    names = []
    read = ShipReader.read
    monkeypatch.setattr(ShipReader, "read", lambda own, p: names.append(p.name) or read(own, p))
    return names


@pytest.fixture
def reopen(home, fleet):
    def scanned(version="1", **sources):
        library = Library(LibraryIndex(home / "index", version))
        finish(library.scanning(LibrarySources(folders=[fleet], **sources)))
        return library

    return scanned


def listed(design):
    return listing_of(design, Listing(EXAMPLES / "any.ship", (), ""))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("LASERS", "Bastion Merchant, Sandpiper Shrike Stoat"),
        ("laser Military", "Bastion Shrike"),
        ('"uv laser"', "Sandpiper Shrike"),
        ("xray", "Bastion"),
        ("freighter cost<40M", "Merchant Merchant,"),
        ("laser, tl10", "Merchant, Shrike Stoat"),
        ("sm+5", "Shrike"),
        ("weapons >= 4", "Bastion Shrike"),
        ("wren", "Heron"),
        ("ion tl<11 sm<12", "Dray"),
        ("teapot", ""),
    ],
)
def test_searching_the_examples(reopen, text, names):
    found = filter(LibraryQuery(text).finds, reopen().listings.values())
    assert sorted({each.name.split()[0] for each in found}) == names.split()


def test_what_is_aboard_any_stage_is_found_and_named():
    boat = ship(["control_room"], [], [], name="Étoile", sm=5, tags=["fighter"])
    upper = ship([LASER, {"system": "habitat", "rooms": {"sickbay": 1}}], [], [], sm=7)
    hangar = {"system": "hangar_bay", "craft": [{"ship": boat}]}
    listing = listed(ship([], [hangar], [], sm=8, features=["spin_gravity"], upper_stage=upper))
    for text, reason in {
        "laser": "Laser, 100MJ (stage 2)",
        "sickbay": "Sickbay bed (stage 2)",
        "etoile": "Étoile (stowed, fighter)",
        "spin": "Spin Gravity",
        "hangars": "Hangar Bay",
    }.items():
        assert LibraryQuery(text).finds(listing)
        assert [each.casefold() for each in LibraryQuery(text).reasons(listing)] == [
            reason.casefold()
        ]
    assert not LibraryQuery("laser missile").finds(listing)


def test_a_slip_is_respelled_and_a_bad_test_is_refused(reopen):
    listings = reopen().listings.values()
    assert LibraryQuery("Lazer cost<50M").respelled(listings) == "laser cost<50M"
    assert LibraryQuery("teapot").respelled(listings) == ""
    with pytest.raises(REFUSALS, match="did you mean 'cost'"):
        LibraryQuery("kost<5")
    for odd in ('"', "(*[\\", "cost<", "<>=", "-", "x" * 5000):
        assert sum(map(LibraryQuery(odd).finds, listings)) <= len(listings)


def test_filters_and_orders(reopen, fleet):
    listings = list(reopen().listings.values())
    offered = filters_for(listings, [fleet])

    def names(kind, choice):
        return [each.name for each in filter(offered[kind][choice], in_order(listings, "name"))]

    assert list(offered[LibraryFilter.TL]) == [f"TL{n}" for n in range(7, 13)]
    assert (
        names(LibraryFilter.SOURCE, "My ships")
        == names(LibraryFilter.SOURCE, "In fleet")
        == ["Merchant"]
    )
    assert names(LibraryFilter.ROLE, "Military") == ["Bastion cruiser", "Shrike fighter"]
    assert names(LibraryFilter.COST, "Up to $10M") == [
        "Heron launcher",
        "Petrel shuttle",
        "Shrike fighter",
    ]
    assert (
        len(names(LibraryFilter.ABILITY, "Armed")) + len(names(LibraryFilter.ABILITY, "Unarmed"))
        == 16
    )
    for descending in (False, True):
        assert in_order(listings, "accel", descending)[-1].name == "Lantern Station"
    marks = [listed(ship([], [], [], name=name)) for name in ("Mk 10", "mk 2")]
    assert [each.name for each in in_order(marks, "name")] == ["mk 2", "Mk 10"]


def test_only_a_changed_ship_is_worked_out_again(reopen, fleet, read):
    first, path = reopen().listings, fleet / "merchant.ship"
    read.clear()
    assert reopen().listings == first and read == []
    before = path.stat()
    (fleet / "new").write_text(path.read_text().replace("Merchant", "Marchant"))
    (fleet / "new").replace(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert reopen().listings[path].name == "Marchant" and read == ["merchant.ship"]
    reopen(version="2")
    assert len(read) == 2 + len(first)  # and the class of the one variant


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"28800000", b"28800001"),
        lambda data: bytes(range(256)) * 9,
        lambda data: b"",
    ],
)
def test_a_damaged_index_does_no_harm_and_is_mended(reopen, home, read, spoil):
    first, data = reopen().listings, (home / "index").read_bytes()
    assert spoil(data) != data
    (home / "index").write_bytes(spoil(data))
    assert reopen().listings == first
    read.clear()
    reopen()
    assert read == []


def test_an_index_that_cannot_be_kept_does_no_harm(reopen, home):
    (home / "index").mkdir(parents=True)
    assert len(reopen().listings) == 16


def test_a_ship_follows_the_setting_file_that_it_names(reopen, fleet):
    path = fleet / "local.ship"
    path.write_text('format = 1\ntl = 9\nsm = 6\nsetting = "ours"\n')
    assert reopen().listings[path].trouble == FileProblem.DAMAGED
    for name in ("Ours", "OURS!"):
        save(Setting(name=name), fleet / "ours.setting")
        assert reopen().listings[path].setting == name


def test_a_missing_file_keeps_its_name_and_a_forgotten_one_is_left_out(reopen, fleet):
    path = fleet / "merchant.ship"
    assert path not in reopen(files=[path], forgotten=[path]).listings
    reopen()
    path.unlink()
    for _ in range(2):
        gone = reopen(files=[path]).listings[path]
        assert (gone.name, gone.trouble) == ("Merchant", FileProblem.MISSING)
    assert path not in reopen().listings


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_are_listed_once_and_a_pipe_is_not_read(reopen, fleet):
    (fleet / "alias.ship").symlink_to(fleet / "merchant.ship")
    (fleet / "circle").symlink_to(fleet)
    os.mkfifo(fleet / "pipe.ship")
    own = {each.name: each.trouble for each in reopen().listings.values() if not each.is_example}
    assert own == {"Merchant": None, "pipe": FileProblem.DAMAGED} and len(reopen().listings) == 17


def test_the_armor_shown_is_the_thickest_section_and_weapons_are_counted_in_all():
    # On an unstreamlined SM+8 hull, a layer of steel is dDR 5 and a hold takes 50 tons.
    listing = listed(ship(["armor_steel", LASER], ["armor_steel"] * 2, ["cargo_hold", LASER]))
    figures = {key: listing.figure(key) for key in ("ddr", "weapons", "cargo", "lwt", "hp", "ftl")}
    assert figures == {"ddr": 10, "weapons": 2, "cargo": 50, "lwt": 1000, "hp": 70, "ftl": None}
    assert LibraryQuery("ddr>=10").finds(listing) and not LibraryQuery("ddr>10").finds(listing)

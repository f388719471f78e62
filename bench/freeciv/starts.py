"""Make starts from seeds: one human player, cities on bare land, and idle Workers.

An AI plays alone first, so Freeciv makes the map and picks the city sites. Its units, tile
improvements and buildings are then removed and its research is stopped. Every city gets a Temple
and builds Coinage. After some turns of growth, Workers without upkeep appear in the oldest cities.
"""

from __future__ import annotations

from dataclasses import dataclass

from saves import FreecivError, Map, Row, Save
from server import Server

REMOVED_EXTRAS = {"Irrigation", "Mine", "Oil Well", "Road", "Railroad", "Farmland", "Pollution", "Fortress", "Hut"}
GROWTH_TURNS = 15


@dataclass(frozen=True)
class Kind:
    """The settings of a start, apart from its seed."""

    name: str
    topology: str = "WRAPX"
    generator: str = "RANDOM"
    government: str = "Monarchy"
    size: tuple[int, int] = (48, 32)
    land_percent: int = 45
    cities_per_worker: int = 2
    founding_turns: int = 80


KINDS = (
    Kind("small", government="Despotism", size=(32, 24), founding_turns=50),
    Kind("plain"),
    Kind("hex", topology="WRAPX|ISO|HEX", size=(32, 48)),
    Kind("isometric", topology="WRAPX|ISO", size=(32, 48)),
    Kind("fractal", generator="FRACTAL", government="Republic"),
    Kind("island", generator="ISLAND", government="Despotism"),
    Kind("few-workers", topology="", cities_per_worker=4),
    Kind("many-workers", topology="WRAPX|WRAPY", government="Republic", cities_per_worker=1),
    Kind("hex-rows", topology="WRAPX|HEX", size=(32, 48), land_percent=35),
)


def kind_of(seed: int) -> Kind:
    """Seeds from 1 up take the kinds in turn."""
    return KINDS[(seed - 1) % len(KINDS)]


def settle(server: Server, seed: int, kind: Kind) -> Save:
    """The game after the AI has founded its cities."""
    width, height = kind.size
    return server.new_game(
        "classic", gameseed=seed, mapseed=seed, topology=kind.topology, mapsize="XYSIZE", xsize=width, ysize=height,
        generator=kind.generator, landmass=kind.land_percent, aifill=1, endturn=kind.founding_turns, citymindist=4,
        huts=0, animals=0, barbarians="DISABLED", disasters=0, globalwarming="disabled", nuclearwinter="disabled")


def clear_land(save: Save) -> None:
    """Remove all tile improvements but the free roads of city centres."""
    tiles = Map(save)
    for extras in tiles.extras:
        extras -= REMOVED_EXTRAS
    for city in save.cities():
        extras = tiles.extras[tiles.tile_of(city)]
        if "River" not in extras or "Bridge Building" in save.techs():
            extras.add("Road")
    tiles.store_extras(save)


def reset_cities(save: Save) -> None:
    buildings = save.names("improvement")
    for city in save.cities():
        city["improvements"] = "".join("1" if name == "Temple" or (name == "Palace" and built == "1") else "0"
                                       for name, built in zip(buildings, str(city["improvements"])))
        city.update(currently_building_kind="Building", currently_building_name="Coinage",
                    changed_from_kind="Building", changed_from_name="Coinage",
                    shield_stock=0, before_change_shields=0, caravan_shields=0, wl_length=0)
        city.update({column: 0 for column in city if column.startswith("traderoute")})
        city["food_stock"] = 1000  # forces a growth, which makes the server place the citizens afresh


def reset_player(save: Save, government: str) -> None:
    """Make the player a rich human with a settled government, no units and no research."""
    save.make_human(0)
    entries = save.sections["player0"]
    for key in [key for key in entries if key.startswith(("task", "target_government"))]:
        del entries[key]
    fixed: Row = {"government_name": government, "revolution_finishes": -1, "gold": 10000,
                  "rates.tax": 60, "rates.science": 40, "rates.luxury": 0, "nunits": 0}
    for key, value in fixed.items():
        save.put("player0", key, value)
    save.units().clear()
    save.table("research", "r")[0].update(bulbs=0, bulbs_before=0)
    save.set_settings(sciencebox=10000, aifill=0)


def add_worker(save: Save, city: Row) -> None:
    unit_id = int(save.get("players", "identity_number_used")) + 1
    save.put("players", "identity_number_used", unit_id)
    worker: Row = dict(
        id=unit_id, x=city["x"], y=city["y"], facing="2", nationality=0, veteran=0, hp=10, homecity=0,
        type_by_name="Workers", activity=0, activity_count=0, activity_tgt=-1, changed_from=0,
        changed_from_count=0, changed_from_tgt=-1, done_moving=True, moves=0, fuel=0, born=1, battlegroup=-1,
        go=False, goto_x=0, goto_y=0, passenger=0, ferryboat=0, charge=0, bodyguard=0, ord_map=0,
        ord_city=0, moved=False, paradropped=False, transported_by=-1, carrying="", action_decision=0,
        action_decision_tile_x=-1, action_decision_tile_y=-1, stay=False, orders_length=0, orders_index=0,
        orders_repeat=False, orders_vigilant=False, orders_list="-", dir_list="-", activity_list="-")
    if save.has_agents:
        worker.update(action_vec=-1, tgt_vec=-1, sub_tgt_vec=-1)
    else:
        worker.update(action_list="-", sub_tgt_vec=-1)
    save.automate(worker, False)
    save.units().append(worker)
    save.put("player0", "nunits", len(save.units()))


def make_start(server: Server, seed: int) -> Save:
    """A game between two turns, in which no worker has had a head start."""
    kind = kind_of(seed)
    save = settle(server, seed, kind)
    if not save.cities():
        raise FreecivError("the AI founded no city; try another seed")
    clear_land(save)
    reset_cities(save)
    reset_player(save, kind.government)
    save = server.play(save, GROWTH_TURNS)[-1]
    if any(city["anarchy"] for city in save.cities()):
        raise FreecivError("a city is in disorder; try another seed")
    oldest_first = sorted(save.cities(), key=lambda city: int(city["id"]))
    for city in oldest_first[:max(2, len(oldest_first) // kind.cities_per_worker)]:
        add_worker(save, city)
    return save

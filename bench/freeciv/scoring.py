"""What a player's cities collect under the classic rules, worked out from saves without Reeve's help."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from saves import FreecivError, Map, Save


class Yield(NamedTuple):
    food: int
    shields: int
    trade: int

    def weighted(self) -> int:
        """Worth by the weights that Freeciv's automation uses."""
        return 30 * self.food + 17 * self.shields + 18 * self.trade

    def minus(self, other: Yield) -> Yield:
        return Yield(*(mine - theirs for mine, theirs in zip(self, other)))


def total(yields: Iterable[Yield]) -> Yield:
    return Yield(*map(sum, zip((0, 0, 0), *yields)))


@dataclass(frozen=True)
class Terrain:
    base: Yield
    resources: dict[str, Yield]
    irrigable: bool
    irrigation_food: int
    mine_shields: int
    road_trade: int


@functools.cache
def classic_terrain(rulesets: Path) -> dict[str, Terrain]:
    """Terrain by name, from a server's folder of rule sets."""
    def number(block: str, key: str) -> int:
        match = re.search(rf"^{key}\s*=\s*(\d+)", block, re.MULTILINE)
        return int(match[1]) if match else 0

    def strings(block: str, key: str) -> list[str]:
        match = re.search(rf"^{key}\s*=(.*)", block, re.MULTILINE)
        return re.findall(r'"([^"]*)"', match[1]) if match else []

    def output(block: str) -> Yield:
        return Yield(number(block, "food"), number(block, "shield"), number(block, "trade"))

    blocks = (rulesets / "classic" / "terrain.ruleset").read_text(encoding="utf-8").split("\n[")
    resources = {strings(block, "extra")[0]: output(block) for block in blocks if block.startswith("resource_")}
    return {
        strings(block, "name")[0]: Terrain(
            base=output(block),
            resources={name: resources[name] for name in strings(block, "resources")},
            irrigable=number(block, "irrigation_time") > 0 and strings(block, "irrigation_result") in ([], ["yes"]),
            irrigation_food=number(block, "irrigation_food_incr"),
            mine_shields=number(block, "mining_shield_incr"),
            road_trade=number(block, "road_trade_incr_pct") // 100)
        for block in blocks if block.startswith("terrain_")}


def tile_yield(terrain: Terrain, extras: set[str], government: str,
               centre: bool = False, celebrating: bool = False) -> Yield:
    """What a worked tile gives a city that has no buildings that boost tiles."""
    resources = [terrain.resources[name] for name in extras if name in terrain.resources]
    food, shields, trade = total([terrain.base, *resources])
    mined = "Mine" in extras or "Oil Well" in extras
    if mined:
        shields += terrain.mine_shields
    if "Irrigation" in extras or (centre and terrain.irrigable and not mined):
        food += terrain.irrigation_food
    if "Road" in extras:
        trade += terrain.road_trade
    if "River" in extras:
        trade += 1
    if "Railroad" in extras:
        shields += shields // 2
    trade_bonus = government in ("Republic", "Democracy") or (celebrating and government in ("Monarchy", "Communism"))
    if trade and trade_bonus:
        trade += 1
    if government in ("Anarchy", "Despotism") and not celebrating:
        food, shields, trade = (amount - 1 if amount > 2 else amount for amount in (food, shields, trade))
    if centre:
        food, shields = max(food, 1), max(shields, 1)
    return Yield(food, shields, trade)


def city_yields(terrains: dict[str, Terrain], before: Save, after: Save) -> dict[int, Yield]:
    """Tile output by city id in the turn between two saves.

    In a turn, work is finished before cities collect, and citizens move only afterwards.
    """
    tiles = Map(after)
    government = str(before.get("player0", "government_name"))
    cities = {int(city["id"]): city for city in before.cities()}
    worked: dict[int, list[Yield]] = {city_id: [] for city_id in cities}
    for tile, city_id in Map(before).numbers("worked").items():
        city = cities[city_id]
        worked[city_id].append(tile_yield(terrains[tiles.terrain[tile]], tiles.extras[tile], government,
                                          centre=tile == tiles.tile_of(city),
                                          celebrating=bool(city["was_happy"]) and int(city["size"]) >= 3))
    return {city_id: total(yields) for city_id, yields in worked.items()}


def check_food(before: Save, after: Save, yields: dict[int, Yield]) -> None:
    """Fail unless the computed food matches the server's granaries, where these show it."""
    later = {city["id"]: city for city in after.cities()}
    for city in before.cities():
        size, result = int(city["size"]), later[city["id"]]
        stock = int(city["food_stock"]) + yields[int(city["id"])].food - 2 * size
        if result["size"] == size and not result["anarchy"] and min(stock, 10 * (size + 1)) != result["food_stock"]:
            raise FreecivError(f"turn {after.turn}: the food computed for {city['name']} is not the server's")


def score(rulesets: Path, history: list[Save]) -> Yield:
    """All tile output between the first save and the last."""
    def conditions(save: Save) -> object:
        return save.get("player0", "government_name"), save.techs(), {city["id"] for city in save.cities()}

    outputs: list[Yield] = []
    for before, after in itertools.pairwise(history):
        if conditions(before) != conditions(after):
            raise FreecivError(f"turn {after.turn}: the government, the techs or the set of cities changed")
        yields = city_yields(classic_terrain(rulesets), before, after)
        check_food(before, after, yields)
        outputs += yields.values()
    return total(outputs)

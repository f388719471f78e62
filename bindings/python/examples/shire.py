"""A game that keeps its land in numpy arrays and has its own rules, and lets Reeve advise its serfs.

Usage: python shire.py [PICTURE.svg]
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy

import reeve

FIELD, HILLS, LAKE = range(3)
DAYS_OF_WORK = {"farm": 3, "mine": 5}
SUITS = {"farm": FIELD, "mine": HILLS}
TOWNS = {"Marlow": (4, 4), "Hurley": (14, 5), "Cookham": (9, 10)}
RULES = """
format = 2
yield = [{ name = "grain" }, { name = "iron" }]
terrain = [
  { name = "field", yields = { grain = 2 }, look = { colour = "#a9c06a", symbol = "grass" } },
  { name = "hills", yields = { iron = 1 }, look = { colour = "#b5a16b", symbol = "hills" } },
  { name = "lake", water = true, look = { colour = "#4585b8", symbol = "water" } },
]
feature = [{ name = "farm" }, { name = "mine" }]
effect = [{ with = ["farm"], add = { grain = 1 } }, { with = ["mine"], add = { iron = 3 } }]
job = [
  { name = "farm", builds = ["farm"], work = { field = 3 } },
  { name = "mine", builds = ["mine"], work = { hills = 5 } },
]
unit = [{ name = "serf", work = 1 }]
cities = { taste = { grain = 1, iron = 1 } }
"""


@dataclass
class Serf:
    tile: reeve.Tile
    duty: str | None = None
    days: int = 0


class Shire:
    """The game. It knows nothing of Reeve."""

    def __init__(self, seed: int) -> None:
        self.day = 0
        self.land = numpy.random.default_rng(seed).choice([FIELD, HILLS, LAKE], size=(14, 20), p=[0.7, 0.2, 0.1])
        for x, y in TOWNS.values():
            self.land[y, x] = FIELD
        self.built = {duty: numpy.zeros(self.land.shape, bool) for duty in SUITS}
        self.serfs = [Serf(tile) for tile in TOWNS.values()]

    def walk(self, serf: Serf, x: int, y: int) -> None:
        if self.land[y, x] != LAKE:
            serf.tile, serf.duty, serf.days = (x, y), None, 0

    def begin(self, serf: Serf, duty: str) -> None:
        x, y = serf.tile
        if self.land[y, x] == SUITS[duty]:
            serf.duty, serf.days = duty, 0

    def end_day(self) -> None:
        self.day += 1
        for serf in self.serfs:
            serf.days += serf.duty is not None
            if serf.duty and serf.days == DAYS_OF_WORK[serf.duty]:
                x, y = serf.tile
                self.built[serf.duty][y, x] = True
                serf.duty, serf.days = None, 0


def world_for(shire: Shire) -> reeve.World:
    height, width = shire.land.shape
    world = reeve.World(reeve.Rules(RULES), reeve.Grid(width=width, height=height))
    world.set_terrain(shire.land, ["field", "hills", "lake"])
    for number, (name, tile) in enumerate(TOWNS.items(), start=100):
        world.put_city(reeve.City(id=number, tile=tile, citizens=8))
        world.set_city_name(number, name)
    return world


def mirror(shire: Shire, world: reeve.World) -> None:
    state = world.get_state()
    state.turn = shire.day
    world.put_state(state)
    for feature, layer in shire.built.items():
        world.set_feature(feature, layer)
    for number, serf in enumerate(shire.serfs):
        world.put_unit(reeve.Unit(id=number, type="serf", tile=serf.tile, job=serf.duty, progress=serf.days))


def follow_advice(shire: Shire, world: reeve.World) -> None:
    world.advise(0, "worker")
    for command in world.commands():
        assert command.unit is not None
        serf = shire.serfs[command.unit]
        if command.kind == "move":
            shire.walk(serf, *command.tile)
        elif command.kind == "work":
            shire.begin(serf, str(command.what))


def main() -> None:
    shire = Shire(seed=1)
    world = world_for(shire)
    for _ in range(40):
        mirror(shire, world)
        follow_advice(shire, world)
        shire.end_day()
    print(f"By day {shire.day}:", " and ".join(f"{layer.sum()} {name}s" for name, layer in shire.built.items()))
    for number in range(len(shire.serfs)):
        print(f"Serf {number}: {world.get_unit_doing(number)}")
    if len(sys.argv) > 1:
        picture = reeve.Picture()
        picture.draw_world(world)
        Path(sys.argv[1]).write_text(picture.svg(), encoding="utf-8")


if __name__ == "__main__":
    main()

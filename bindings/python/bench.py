"""What mirroring a turn on 128×128 costs from Python, beside the advice that it is for."""

import statistics
import time
from collections.abc import Callable

import reeve


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(200):
        start = time.thread_time()
        work()
        times.append(time.thread_time() - start)
    return 1000 * statistics.median(times)


def measure(workers: int) -> None:
    scenario = reeve.builtin_text("scenarios", "homeland")
    game = reeve.Game(scenario, seed=1, width=128, height=128)
    home = game.cities()[0].tile
    worker = game.units()[0].type
    while len(game.units()) < workers:
        game.paint_unit(worker, [home])
    for _ in range(10):
        game.step()
    terrain, owners = game.get_terrain(), game.get_owner_layer()
    features = {name: game.get_feature(name) for name in ("road", "mine", "irrigation")}
    units, cities = game.units(), game.cities()

    def land() -> None:
        game.set_terrain(terrain)
        game.set_owner_layer(owners)
        for name, layer in features.items():
            game.set_feature(name, layer)

    def things() -> None:
        game.put_state(game.get_state())
        for city in cities:
            game.put_city(reeve.City(id=city.id, tile=city.tile, citizens=city.citizens, food=city.food))
        for unit in units:
            game.put_unit(reeve.Unit(id=unit.id, type=unit.type, tile=unit.tile, job=unit.job, progress=unit.progress))

    parts = [median_ms(land), median_ms(things)]
    game.advise(0, "worker")
    parts.append(median_ms(game.commands))
    print(f"{len(units):5} {len(cities):6}", *(f"{part:8.2f}" for part in [*parts, sum(parts)]))


print("Milliseconds of CPU time, Reeve's own share of each call included")
print("units cities 5 layers     puts commands   a turn")
for count in (20, 50, 200):
    measure(count)

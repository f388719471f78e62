"""Measure the commanders: speed, fairness to each seat, strength, and on request, evolution from new seeds."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

WRITTEN = ["rush", "expand", "turtle", "harass"]
PARTS = ["scaling", "random", "champion", "mirrors", "evolve", "rosters"]
RIVALS = [str(path) for path in sorted(Path(__file__).parent.glob("rivals/*.toml"))]
UNSEEN_MAPS = 9000  # A match seed. Evolution draws its own maps from 64 random bits.


class Bench:
    def __init__(self, reeve: str) -> None:
        self.reeve = reeve

    def run(self, *words: str) -> Any:
        return json.loads(subprocess.run([self.reeve, *words, "--json"], check=True, stdout=subprocess.PIPE).stdout)

    def match(self, first: str, second: str, games: int, threads: int = 1, seed: int = UNSEEN_MAPS) -> Any:
        return self.run("match", first, second, "--games", str(games), "--seed", str(seed), "--threads", str(threads))

    def against(self, name: str, opponents: list[str], games: int) -> None:
        for opponent in opponents:
            report = self.match(name, opponent, games)
            player = report["players"][0]
            print(f"{Path(name).stem:<9} beats {Path(opponent).stem:<9} {player['win_rate']:6.1%}"
                  f" ({player['low']:.1%} to {player['high']:.1%}) in {report['mean_turns']:.0f} turns,"
                  f" at {report['games_per_cpu_second']:.0f} games a CPU second", flush=True)

    def mirror(self, name: str) -> None:
        """Drawn games are made up for on further maps."""
        wins, games, seconds, seed = [0, 0], 0, 0.0, UNSEEN_MAPS
        while sum(wins) < 1000:
            report = self.match(name, name, max(20, 1000 - sum(wins)), seed=seed)
            wins = [old + new for old, new in zip(wins, report["seat_wins"])]
            games += report["games"]
            seconds += report["games"] / report["games_per_cpu_second"]
            seed += 1
        print(f"{name:<9} mirror: the first seat wins {wins[0] / sum(wins):.1%} of {sum(wins)} decided,"
              f" at {games / seconds:.0f} games a CPU second", flush=True)

    def scaling(self, games: int) -> None:
        def seconds(threads: int) -> float:
            start = time.monotonic()
            self.match("champion", "harass", games, threads)
            return time.monotonic() - start

        ratios = sorted(seconds(1) / seconds(2) for _ in range(7))
        print(f"two threads play {statistics.median(ratios):.2f} times as fast as one by the wall clock,"
              f" from {ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} trials", flush=True)

    def evolve(self, seed: int, games: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            genome = f"{folder}/seed-{seed}.toml"
            print(self.run("evolve", "-o", genome, "--seed", str(seed)), flush=True)
            self.against(genome, WRITTEN, games)

    def roster(self, folder: Path, games: int, minutes: float) -> None:
        scenario = ["--scenario", str(folder / "scenario.toml"), "--threads", "1"]
        with tempfile.TemporaryDirectory() as scratch:
            genome = f"{scratch}/evolved.toml"
            run = self.run("evolve", "-o", genome, "--minutes", str(minutes), "--population", "240", *scenario)
            print(folder.name, run, flush=True)
            report = self.run("match", genome, str(folder / "written.toml"), "--games", str(games),
                              "--seed", str(UNSEEN_MAPS), *scenario)
        print(f"it wins {report['players'][0]['win_rate']:.1%}; winners make {report['built']['winners']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reeve", default=str(Path(__file__).parents[2] / "build/release/bin/reeve"))
    parser.add_argument("--games", type=int, default=400, help="in each match; a mirror match has 1,000 decided")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:-2], help="by default, not the last two")
    parser.add_argument("--minutes", type=float, default=10, help="of evolution for each roster")
    arguments = parser.parse_args()
    bench = Bench(arguments.reeve)
    if "scaling" in arguments.parts:
        bench.scaling(arguments.games)
    if "random" in arguments.parts:
        for name in WRITTEN:
            bench.against(name, ["random"], arguments.games)
    if "champion" in arguments.parts:
        bench.against("champion", WRITTEN + RIVALS + ["normal"], arguments.games)
        bench.against("normal", ["easy"], arguments.games)
    if "mirrors" in arguments.parts:
        for name in WRITTEN + ["champion"]:
            bench.mirror(name)
    if "evolve" in arguments.parts:
        for seed in (1, 2, 3):
            bench.evolve(seed, arguments.games)
    if "rosters" in arguments.parts:
        for folder in sorted(Path(__file__).parent.glob("rosters/*")):
            bench.roster(folder, arguments.games, arguments.minutes)


if __name__ == "__main__":
    main()

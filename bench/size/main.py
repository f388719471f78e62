"""Measure how time and memory grow: every scenario and command at ten times its usual size, and at the limits."""

from __future__ import annotations

import argparse
import json
import os
import random
import resource
import signal
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PARTS = ["scenarios", "commands", "limits"]
TENFOLD_SIDE = 10 ** 0.5

# Ten times the tiles, and ten times the players, cities or units. An arena holds at most four players.
SCENARIOS = {
    "archipelago": "--size 202x140 --players 40",
    "archipelago-war": "--size 202x140 --players 40",
    "colony": "--size 202x152 --units 120",
    "convoy": "--size 190x126 --players 2 --units 264",
    "fiefdom": "--size 88x88 --players 4",
    "fleet": "--size 202x140 --units 340",
    "frontier": "--size 140x100 --units 80",
    "heartland": "--size 94x70 --players 20",
    "homeland": "--size 126x94 --cities 75",
    "maze": "--size 158x158 --units 49",
    "skirmish": "--size 102x102 --players 4",
    "village": "--size 140x100 --units 80",
}

LIMITS = [f"{name} --size 4096x4096" for name in SCENARIOS] + [
    "archipelago --size 256x256 --players 64",
    "homeland --size 2048x2048 --players 8 --cities 3000 --units 12500 --effort low",
    "village --size 1024x1024 --units 100000",
    "fleet --size 1024x1024 --players 1 --units 99980",
    "homeland --size 4096x4096 --players 64 --cities 100 --units 1562 --effort low",
    "archipelago --size 4096x4096 --players 64 --units 1561",
    "maze --size 4096x4096 --players 64 --units 1587",
]


@dataclass
class Run:
    seconds: float
    megabytes: int
    report: Any  # Its JSON object, or None.
    complaint: str


class Bench:
    def __init__(self, reeve: str, folder: Path, most_megabytes: int, most_seconds: int) -> None:
        self.reeve = reeve
        self.folder = folder
        self.most_bytes = most_megabytes << 20
        self.most_seconds = most_seconds

    def confine(self) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (self.most_bytes, self.most_bytes))
        signal.alarm(self.most_seconds)  # A limit on CPU time would make the process's CPU clock coarse.

    def run(self, words: str) -> Run:
        with open(self.folder / "out", "w+") as out, open(self.folder / "err", "w+") as err:
            child = subprocess.Popen([self.reeve, *words.split(), "--json"], stdout=out, stderr=err,
                                     cwd=self.folder, preexec_fn=self.confine)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            # A child starts with its parent's peak of memory, so long reports are left unread.
            text = out.read(1 << 16)
            report = json.loads(text) if child.returncode == 0 and text.endswith("}\n") else None
            complaint = "" if child.returncode == 0 else err.read().strip() or text[:200] or "out of time"
        return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, report, complaint)

    def scenario(self, name: str, turns: int, repeats: int) -> None:
        """Each time is the lowest of some runs, which leaves out the machine's own stalls."""
        cells = [f"{name:<16}"]
        means = []
        for larger in ("", SCENARIOS[name]):
            runs = [self.run(f"run {name} {larger} --turns {turns} --threads 1") for _ in range(repeats)]
            if runs[0].complaint:
                print(name, runs[0].complaint, flush=True)
                return
            means.append(min(run.report["ai_cpu_ms"]["mean"] for run in runs))
            slowest = min(run.report["ai_cpu_ms"]["max"] for run in runs)
            cells.append(f"{means[-1]:8.2f} ms {slowest / means[-1]:5.1f} {runs[0].megabytes:4} MB")
        print(*cells, f"{means[1] / means[0]:6.1f}", flush=True)

    def town(self, side: int, trips: int) -> str:
        """Writes a map of streets between blocks of many sizes, and trips across it. Returns the arguments."""
        dice = random.Random(side)
        lot = 16
        with open(self.folder / "town.map", "w") as file:
            file.write(f"type octile\nheight {side}\nwidth {side}\nmap\n")
            for y in range(side):
                if y % lot == 0:
                    blocks = [(dice.randrange(lot - 3), dice.randrange(lot - 3)) for _ in range(side // lot + 1)]
                row = "".join(("..." + "@" * wide * (3 <= y % lot < 3 + high)).ljust(lot, ".") for wide, high in blocks)
                file.write(row[:side] + "\n")
        spots: dict[tuple[int, int], None] = {}
        while len(spots) < 2 * trips:
            x, y = dice.randrange(side), dice.randrange(side)
            if min(x % lot, y % lot) < 3:
                spots[x, y] = None
        ends = iter(spots)
        with open(self.folder / "town.scen", "w") as file:
            file.write("version 1\n")
            for start, goal in zip(ends, ends):
                file.write("\t".join(map(str, [0, "town.map", side, side, *start, *goal, 0])) + "\n")
        return "town.map"

    def command(self, title: str, words: Callable[[int], str], job: str = "") -> None:
        """`words` takes 1 or 10. `job` is a key of the report that says how much was done."""
        usual, large = (self.run(words(times)) for times in (1, 10))
        cells = [f"{run.seconds:7.2f} s {run.megabytes:4} MB" for run in (usual, large)]
        grown = f"{large.report[job] / usual.report[job]:.0f} times the {job}" if job and large.report else ""
        print(f"{title:<22}", *cells, f"{large.seconds / usual.seconds:6.1f}", grown, large.complaint, flush=True)

    def commands(self) -> None:
        def side(usual: int, times: int) -> int:
            return round(usual * (TENFOLD_SIDE if times > 1 else 1))

        def size(usual: int, times: int) -> str:
            return f"--size {side(usual, times)}x{side(usual, times)}"

        def trips(times: int) -> str:
            return f"{self.town(side(256, times), 1000 * times)} --scen town.scen"

        def across(times: int) -> str:
            far = (side(512, times) - 1) // 16 * 16
            return f"{self.town(side(512, times), 0)} 0,0 {far},{far}"

        def saved(times: int) -> str:
            self.run(f"run homeland {size(256, times)} --cities {100 * times} --turns 0 --save game.toml")
            return "run game.toml --turns 0 --save again.toml"

        self.command("map", lambda times: f"map {self.town(side(1024, times), 0)} -o copy.map")
        self.command("path", lambda times: f"path {trips(times)}")
        self.command("scout", lambda times: f"scout {across(times)}")
        for options in ("--moves 4", "--moves 8", "--moves 4 --live"):
            self.command(f"move {options}", lambda times: f"move {trips(times)} {options} -o plan", "sum_of_costs")
        self.command("craft", lambda times: f"craft frontier --want iron_bar={100 * times},stew={100 * times}")
        self.command("run, from a save", saved)
        self.command("match", lambda times: f"match champion expand {size(32, times)} --games 20 --threads 1")
        self.command("evolve", lambda times: f"evolve -o bred.toml --population {96 * times} --generations 2"
                     " --threads 1", "games")

    def limit(self, words: str) -> None:
        run = self.run(f"run {words} --turns 2 --threads 1")
        print(f"{words:<80}{run.seconds:6.1f} s {run.megabytes:5} MB", run.complaint, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reeve", default=str(Path(__file__).parents[2] / "build/release/bin/reeve"))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:-1], help="by default, not the last")
    parser.add_argument("--turns", type=int, default=40, help="of each scenario")
    parser.add_argument("--repeats", type=int, default=2, help="of each scenario")
    parser.add_argument("--megabytes", type=int, default=6144, help="that a run may have")
    parser.add_argument("--seconds", type=int, default=120, help="that a run may take")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(os.path.abspath(arguments.reeve), Path(folder), arguments.megabytes, arguments.seconds)
        if "scenarios" in arguments.parts:
            print("At the usual size and at ten times it: a turn, the slowest over the mean, memory; times as long")
            for name in SCENARIOS:
                bench.scenario(name, arguments.turns, arguments.repeats)
        if "commands" in arguments.parts:
            print("At the usual size and at ten times it: CPU time, memory; times as long")
            bench.commands()
        if "limits" in arguments.parts:
            for words in LIMITS:
                bench.limit(words)


if __name__ == "__main__":
    main()

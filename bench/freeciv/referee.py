"""Have the server carry out Reeve's orders, and see what comes of them."""

from __future__ import annotations

import json
import re
import resource
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from saves import FreecivError, Map, Save
from server import Server


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


@dataclass(frozen=True)
class Task:
    """As Reeve printed it."""

    unit: int
    job: str
    x: int
    y: int
    finish: int

    def done_between(self, before: Map, after: Map) -> bool:
        tile = self.y * before.width + self.x
        if self.job in ("cultivate", "plant", "transform"):
            return before.terrain[tile] != after.terrain[tile]
        if self.job.startswith("clean "):
            before, after = after, before
        return self.job.removeprefix("clean ") in {name.lower() for name in after.extras[tile] - before.extras[tile]}


@dataclass
class Planner:
    """Calls `reeve orders` for one player, and keeps the CPU time of each call."""

    server: Server
    program: Path
    options: list[str]
    player: int = 0
    call_ms: list[float] = field(default_factory=list)
    plan_ms_per_worker: list[float] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)  # those that were due before the next call

    def with_orders(self, game: Save, turns_left: int, next_call: int) -> Save:
        with tempfile.TemporaryDirectory(prefix="reeve-") as folder:
            source, target = Path(folder, "in.sav"), Path(folder, "out.sav")
            game.write(source)
            command = [str(self.program), "orders", str(source), "-o", str(target), "--json",
                       "--freeciv-data", str(self.server.rulesets),
                       "--player", str(self.player), "--turns", str(turns_left), *self.options]
            before = children_cpu_ms()
            result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
            self.call_ms.append(children_cpu_ms() - before)
            if result.returncode:
                raise FreecivError(f"reeve exited with {result.returncode}: {result.stderr.strip()}")
            report = json.loads(result.stdout)
            self.plan_ms_per_worker.append(report["plan_ms"] / max(1, len(report["units"])))
            self.tasks += [Task(unit["id"], task["job"], task["tile"][0], task["tile"][1], task["finish"])
                           for unit in report["units"] for task in unit["tasks"]
                           if task["job"] != "go" and task["finish"] <= next_call]
            return Save.read(target)

    def play(self, start: Save, turns: int, every: int) -> list[Save]:
        """The start and the game after each turn, with new orders every few turns."""
        history = [start]
        for left in range(turns, 0, -every):
            game, span = history[-1], min(every, left)
            history += self.server.play(self.with_orders(game, left, game.turn + span), span)[1:]
        return history


def aborted_orders(history: list[Save], player: int) -> list[str]:
    """The server's message for each order list it discarded, with the unit's native position."""
    messages = []
    for save in history[1:]:
        units = {str(unit["id"]): f"unit {unit['id']} at {unit['x']},{unit['y']}" for unit in save.units(player)}
        for event in save.table("event_cache", "events"):
            for_player = str(event["target"])[player:player + 1] == "1"
            if event["event"] == "E_UNIT_ORDERS" and event["turn"] == save.turn and for_player:
                text = re.sub(r"\[l [^]]*?id=(\d+)[^]]*\]", lambda link: units.get(link[1], f"unit {link[1]}"),
                              str(event["message"]))
                messages.append(f"turn {save.turn}: " + re.sub(r"\[[^]]*\]", "", text))
    return messages


def missed(tasks: list[Task], history: list[Save]) -> list[Task]:
    """Those that the server did not finish on the printed turn."""
    maps = {save.turn: Map(save) for save in history}
    return [task for task in tasks if not task.done_between(maps[task.finish - 1], maps[task.finish])]


def automated(start: Save) -> Save:
    game = start.copy()
    for unit in game.units():
        game.automate(unit, unit["type_by_name"] == "Workers")
    return game


def new_extras(start: Save, end: Save, player: int) -> dict[str, int]:
    """Extras that appeared on tiles the player owned at the start, counted by name."""
    before, after = Map(start), Map(end)
    return dict(Counter(name for tile, owner in before.numbers("owner").items() if owner == player
                        for name in sorted(after.extras[tile] - before.extras[tile])))

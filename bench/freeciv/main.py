"""Score Reeve's workers against Freeciv's own automation, in the real server.

Each seed makes a start, which is played three ways: workers idle, automated by Freeciv, and ordered by Reeve.
A way's score is the food, shields and trade of all worked tiles, summed over the turns. The ratio is Reeve's
gain over idle divided by Freeciv's, by the weights that Freeciv's automation uses: 30, 17 and 18.

With --live, a stand-in client plays Reeve's way through `reeve freeciv`, which plans every turn.

With --ordinary, the server's AIs play a default game instead. Each player in turn is then handed to Reeve,
and only the improvements built, the orders aborted and the tasks finished on their printed turn are counted.

The exit status is 1 if an order aborts or the mean ratio is below --least.
"""

from __future__ import annotations

import argparse
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from live import play_live
from referee import Planner, aborted_orders, automated, missed, new_extras
from saves import FreecivError
from scoring import Yield, score, total
from server import VERSIONS, Server
from starts import KINDS, kind_of, make_start

SKIPPED = 77  # The status by which CTest knows that a test could not run.
ALONE: dict[str, str | int] = {"aifill": 1, "barbarians": "DISABLED", "animals": 0, "mapsize": "FULLSIZE", "size": 1}


@dataclass
class Outcome:
    freeciv: Yield
    reeve: Yield
    aborted: list[str]
    planner: Planner

    @property
    def ratio(self) -> float:
        return self.reeve.weighted() / self.freeciv.weighted()


def planner_for(args: argparse.Namespace, player: int = 0) -> Planner:
    weights = ["--weights", args.weights] if args.weights else []
    return Planner(args.server, args.reeve, ["--effort", args.effort, *weights], player)


def compare(args: argparse.Namespace, seed: int) -> Outcome:
    server = args.server
    start = make_start(server, seed)
    idle = score(server.rulesets, server.play(start, args.turns))
    freeciv = score(server.rulesets, server.play(automated(start), args.turns)).minus(idle)
    if freeciv.weighted() <= 0:
        raise FreecivError("Freeciv's automation gains nothing, so there is no ratio; play more turns")
    planner = planner_for(args)
    if args.live:
        history, aborted, report = play_live(args.reeve, server, start, args.turns, planner.options)
        planner.call_ms.append(report["plan_ms"]["mean"])
        planner.plan_ms_per_worker.append(report["plan_ms"]["mean"] / len(start.units()))
        return Outcome(freeciv, score(server.rulesets, history).minus(idle), aborted, planner)
    history = planner.play(start, args.turns, args.every)
    return Outcome(freeciv, score(server.rulesets, history).minus(idle), aborted_orders(history, 0), planner)


def print_row(label: str, outcome: Outcome, ratio: float) -> None:
    gains = "  ".join("".join(f"{amount:+7}" for amount in gain) for gain in (outcome.freeciv, outcome.reeve))
    print(f"{label:16}{gains}{ratio:8.3f}{len(outcome.aborted):9}{statistics.mean(outcome.planner.call_ms):9.0f}"
          f"{statistics.mean(outcome.planner.plan_ms_per_worker):11.2f}", flush=True)


def run_scored(args: argparse.Namespace) -> bool:
    columns = f"{'food':>7}{'shield':>7}{'trade':>7}"
    print(f"{'':16}{'Freeciv gains':>21}{'Reeve gains':>23}{'CPU ms':>26}{'planning':>11}")
    print(f"{'seed':16}{columns}  {columns}{'ratio':>8}{'aborted':>9}{'a call':>9}{'a worker':>11}")
    outcomes = []
    everyone = planner_for(args)
    for seed in args.seeds:
        outcome = compare(args, seed)
        outcomes.append(outcome)
        everyone.call_ms += outcome.planner.call_ms
        everyone.plan_ms_per_worker += outcome.planner.plan_ms_per_worker
        print_row(f"{seed} {kind_of(seed).name}", outcome, outcome.ratio)
    aborted = [message for outcome in outcomes for message in outcome.aborted]
    mean = statistics.mean(outcome.ratio for outcome in outcomes)
    print_row("sum or mean", Outcome(total(outcome.freeciv for outcome in outcomes),
                                     total(outcome.reeve for outcome in outcomes), aborted, everyone), mean)
    print(f"The lowest ratio is {min(outcome.ratio for outcome in outcomes):.3f}.", *aborted, sep="\n")
    return not aborted and mean >= args.least


def run_ordinary(args: argparse.Namespace) -> bool:
    clean = True
    for seed in args.seeds:
        game = args.server.new_game(args.ordinary, gameseed=seed, mapseed=seed, endturn=args.after,
                                    **(ALONE if args.alone else {}))
        for player in range(int(game.get("players", "nplayers"))):
            if not game.cities(player):
                continue
            start = game.copy()
            start.make_human(player)
            planner = planner_for(args, player)
            history = planner.play(start, args.turns, args.every)
            on_time = len(planner.tasks) - len(missed(planner.tasks, history))
            built = ", ".join(f"{name} {count}" for name, count in new_extras(start, history[-1], player).items())
            aborted = aborted_orders(history, player)
            print(f"seed {seed}, player {player}: aborted {len(aborted)}, {on_time} of {len(planner.tasks)} tasks "
                  f"on their turn, built {built or 'nothing'}", *aborted, sep="\n    ", flush=True)
            clean = clean and not aborted
    return clean


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", metavar="N", type=positive, nargs="+", default=range(1, len(KINDS) + 1),
                        help=f"(1 to {len(KINDS)}, one of each kind of start)")
    parser.add_argument("--turns", type=positive, default=60, help="turns to play (%(default)s)")
    parser.add_argument("--every", type=positive, default=5, help="turns between calls to Reeve (%(default)s)")
    parser.add_argument("--live", action="store_true", help="play the scored starts through `reeve freeciv`")
    parser.add_argument("--effort", choices=("low", "normal", "high"), default="normal")
    parser.add_argument("--weights", metavar="F,S,T", help="passed on to Reeve")
    parser.add_argument("--least", metavar="RATIO", type=float, default=0.0, help="the lowest mean that passes")
    parser.add_argument("--ordinary", metavar="RULESET", help="classic or civ2civ3")
    parser.add_argument("--alone", action="store_true", help="with --ordinary, one player on a small map")
    parser.add_argument("--after", type=positive, default=80, help="turns that the AIs play first (%(default)s)")
    parser.add_argument("--server", metavar="FOLDER", type=lambda text: Server(Path(text).resolve()), default="/",
                        help="one that tools/unpack made, in place of the installed server")
    parser.add_argument("--reeve", metavar="PROGRAM", type=Path,
                        default=Path(__file__).resolve().parents[2] / "build/release/bin/reeve")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    if args.server.version is None:
        print(f"{args.server.root} has no freeciv-server of version {', '.join(VERSIONS)}", file=sys.stderr)
        return SKIPPED
    try:
        return 0 if (run_ordinary if args.ordinary else run_scored)(args) else 1
    except (FreecivError, OSError) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

"""A balance study: how does the price of an anti-air gun change which way of playing wins?

Usage: python balance.py PLOT.png [GAMES]
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
from matplotlib import pyplot  # type: ignore

import reeve

PRICES = [40, 60, 75, 100, 150, 225]
RIVALS = ["expand", "harass", "turtle"]


def win_rate(price: int, rival: str, games: int) -> float:
    """Of `rush`. A draw is not a win."""
    rules = reeve.Rules(f'format = 2\nextends = "skirmish"\nunit = [{{ name = "anti-air", cost = {price} }}]')
    rush, _ = reeve.match("skirmish", rules, ["rush", rival], reeve.ContestSettings(games=games))
    return rush.wins / rush.games


def main() -> None:
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    # Reeve lets go of the GIL, so threads use every core.
    with ThreadPoolExecutor() as pool:
        matches = {rival: [pool.submit(win_rate, price, rival, games) for price in PRICES] for rival in RIVALS}
    for rival, results in matches.items():
        rates = numpy.array([result.result() for result in results])
        print(f"against {rival:8}", *(f"{rate:4.0%}" for rate in rates))
        error = numpy.sqrt(rates * (1 - rates) / games)
        pyplot.errorbar(PRICES, 100 * rates, 100 * error, marker="o", capsize=3, label=f"against {rival}")
    pyplot.title(f"How often rush wins, in {games} games a point")
    pyplot.xlabel("The price of an anti-air gun")
    pyplot.ylabel("Wins, in percent, with their standard error")
    pyplot.ylim(-3, 103)
    pyplot.legend()
    pyplot.savefig(sys.argv[1])


if __name__ == "__main__":
    main()

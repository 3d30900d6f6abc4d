#!/usr/bin/env python3
"""Plays each level against the one below it, and prints the higher one's scores.

Every game starts from the usual position with a seed of its own, and the levels take turns to move
first. The exit status is 1 unless each 95% interval lies above 50%. It needs the Python package:

    PYTHONPATH=build/release/python bench/compare/levels.py --games 200 connect4 checkers
"""

import argparse
import math
import os
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import plywood
from common import print_table

POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def points_of_higher(game: str, level: int, seed: int) -> float:
    higher = ("first", "second")[seed % 2]
    position = plywood.Position(game)
    while position.outcome is None:
        own = level if position.side_to_move == higher else level - 1
        position = position.after(plywood.choose_move(position, own, seed=seed))
    points = POINTS[position.outcome]
    return points if position.side_to_move == higher else 1 - points


def match(game: str, level: int, games: int, jobs: int) -> tuple[float, float]:
    """The higher level's mean score, and the half-width of its 95% interval."""
    with ThreadPoolExecutor(jobs) as pool:
        points = list(pool.map(partial(points_of_higher, game, level), range(games)))
    return statistics.mean(points), 1.96 * statistics.stdev(points) / math.sqrt(games)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="+", metavar="GAME")
    parser.add_argument("--games", type=int, default=100, help="in each match")
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, 10), help="higher ones")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    rows, is_shown = [], True
    for game in options.names:
        results = [match(game, level, options.games, options.jobs) for level in options.levels]
        is_shown = is_shown and all(score - doubt > 0.5 for score, doubt in results)
        cells = [f"{100 * score:.0f}% ± {100 * doubt:.0f}" for score, doubt in results]
        rows.append([game, str(options.games), *cells])
    print_table(["Game", "Games", *(f"{level} v {level - 1}" for level in options.levels)], rows)
    return 0 if is_shown else 1


if __name__ == "__main__":
    sys.exit(main())

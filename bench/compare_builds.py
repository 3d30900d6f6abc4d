#!/usr/bin/env python3
"""Runs this build and an earlier one in turn, and prints how many times faster this one is."""

import argparse
import random
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from common import PLYWOOD, ROOT, print_table, records, total

ALONE = "--threads 1 --jobs 1"


@dataclass
class Timing:
    seconds: float = 0  # as the records give them
    wall: float = 0
    nodes: float = 0
    slowest: float = 0


def timings(builds: list[str], options: str, lines: list[str], together: int) -> list[Timing]:
    """So many lines go to each fresh process. Taking short turns evens out the machine's moods."""
    sums = [Timing() for _ in builds]
    for first in range(0, len(lines), together):
        for build, timing in zip(builds, sums):
            start = time.perf_counter()
            found = records(build, options, lines[first : first + together])
            timing.wall += time.perf_counter() - start
            timing.seconds += total(found, "seconds")
            timing.nodes += total(found, "nodes")
            timing.slowest = max(timing.slowest, total(found, "seconds"))
    return sums


def openings(plywood: str, each: int) -> list[str]:
    """Of 7 to 14 plies: half at random near the centre, and half by moves that keep the outcome."""
    chance = random.Random(1)
    found: list[str] = []
    while len(found) < 8 * each:
        moves, is_good = "", len(found) // 8 % 2 == 1
        while len(moves) < 7 + len(found) % 8:
            (record,) = records(plywood, "solve --weak --all-moves", [moves or "start"])
            if record["status"] == "over":
                break
            scores = record["moves"]
            columns = [c for c in scores if not is_good or scores[c] == record["score"]]
            moves += chance.choices(columns, [4 - abs(int(c) - 4) for c in columns])[0]
        else:
            found.append(moves)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", help="its program")
    parser.add_argument("data", type=Path, help="the folder that PLYWOOD_TEST_DATA names")
    parser.add_argument("--plywood", default=PLYWOOD)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    def compare(name: str, options: str, lines: list[str], together: int, *measures: str) -> None:
        builds = [arguments.earlier, arguments.plywood]
        rounds = [timings(builds, options, lines, together) for _ in range(arguments.rounds)]
        for measure in measures:
            ratios = [
                (new.nodes / new.seconds) / (old.nodes / old.seconds)
                if measure == "rate"
                else getattr(old, measure) / getattr(new, measure)
                for old, new in rounds
            ]
            rows.append(
                [name, measure, f"{median(ratios):.3g}", f"{min(ratios):.3g} to {max(ratios):.3g}"]
            )

    def lines_of(name: str) -> list[str]:
        return list((arguments.data / name).read_text().splitlines())

    rows: list[list[str]] = []
    fens = (ROOT / "bench/benchmark/chess_positions.epd").read_text().splitlines()
    puzzles = lines_of("chess/suites/lichess_db_puzzle_sample.csv")
    full_width = f"analyze --full-width --eval fast --depth 8 --hash 16 {ALONE}"
    solve = f"solve --no-book --hash 1024 {ALONE}"
    compare("full-width chess to depth 8", full_width, fens, 1, "seconds", "rate")
    compare("default chess search", f"analyze --nodes 300k {ALONE}", fens, 1, "rate")
    compare(
        "puzzles at 10,000 nodes", f"analyze --nodes 10k {ALONE}", puzzles, len(puzzles), "wall"
    )
    compare("Test_L2_R2", solve, lines_of("connect4/Test_L2_R2"), 1000, "seconds", "wall")
    compare(
        "Test_L1_R2, first 200",
        solve,
        lines_of("connect4/Test_L1_R2")[:200],
        100,
        "seconds",
        "wall",
    )
    compare(
        "all moves of 96 openings",
        "solve --all-moves",
        openings(arguments.plywood, 12),
        1,
        "seconds",
        "slowest",
    )
    print_table(["Task", "By", "Times faster", "From round to round"], rows)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Solves files of `moves score` lines with Plywood and another solver in turn.

The peer reads such lines (`start` is the empty board), keeps its table from one to the next, and
prints `moves score seconds` for each.
"""

import argparse
import shlex
import subprocess
from pathlib import Path
from statistics import geometric_mean, median

from common import PLYWOOD, records, total, wall_time


def solving_times(plywood: str, peer: list[str], lines: list[str]) -> tuple[float, float]:
    ours = records(plywood, "solve --no-book --jobs 1 --threads 1 --hash 1024", lines)
    answers = subprocess.check_output(peer, input="\n".join(lines) + "\n", text=True)
    theirs = [line.split() for line in answers.splitlines()]
    if [record["score"] for record in ours] != [int(fields[1]) for fields in theirs]:
        raise SystemExit("the two solvers disagree")
    return total(ours, "seconds"), sum(float(fields[2]) for fields in theirs)


def wall_times(plywood: str, peer: list[str], lines: list[str]) -> tuple[float, float]:
    text = "\n".join(lines) + "\n"
    return wall_time([plywood, "solve", "-"], text), wall_time(peer, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="its command")
    parser.add_argument("sets", nargs="+", help="FILE, FILE:COUNT for its first lines, or start")
    parser.add_argument("--plywood", default=PLYWOOD)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--wall", action="store_true", help="default options, start-up included")
    arguments = parser.parse_args()

    measure = wall_times if arguments.wall else solving_times
    ratios = []
    for name in arguments.sets:
        path, _, count = name.partition(":")
        lines = (
            [name]
            if name == "start"
            else Path(path).read_text().splitlines()[: int(count or 10**9)]
        )
        rounds = [
            measure(arguments.plywood, shlex.split(arguments.peer), lines)
            for _ in range(arguments.rounds)
        ]
        ours, theirs = (median(times[side] for times in rounds) for side in (0, 1))
        ratios.append(theirs / ours)
        print(
            f"{Path(name).name:16} Plywood {ours:8.3f} s   peer {theirs:8.3f} s   {ratios[-1]:.2f} times",
            flush=True,
        )
    print(f"geometric mean {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()

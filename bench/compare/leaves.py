#!/usr/bin/env python3
"""Has another solver check a random sample of a Connect Four proof's leaves.

A question that the solver gives up on is split into one for each move. Plywood only suggests which
move to ask about first, so every verdict is still the solver's.
"""

import argparse
import random
import re
import shlex
import subprocess
from pathlib import Path
from string import ascii_lowercase as COLUMNS

from common import PLYWOOD, records


def in_letters(position: str) -> str:
    return re.sub("[1-9]", lambda digit: COLUMNS[int(digit[0]) - 1], position)


class Checker:
    def __init__(self, solver: str, plywood: str, proof: Path) -> None:
        board = re.search(r"^game connect4 size=(\d+)x(\d+) inarow=4$", proof.read_text(), re.M)
        if not board:
            raise SystemExit(f"{proof} is no proof of Connect Four")
        self.width, self.height = map(int, board.groups())
        self.plywood = plywood
        pipe = subprocess.PIPE
        self.solver = subprocess.Popen(shlex.split(solver), stdin=pipe, stdout=pipe, text=True)
        self.splits = 0

    def reaches(self, position: str, beta: int) -> bool:
        """Does the side to move score at least `beta`?"""
        assert self.solver.stdin and self.solver.stdout
        print(position, beta, file=self.solver.stdin, flush=True)
        answer = self.solver.stdout.readline().strip()
        if answer in ("yes", "no"):
            return answer == "yes"
        if answer != "unknown":
            raise SystemExit(f"{position} {beta}: the solver says {answer!r}")
        self.splits += 1
        return any(not self.reaches(position + move, 1 - beta) for move in self.moves(position))

    def moves(self, position: str) -> list[str]:
        """Plywood's choice comes first."""
        solve = f"solve --weak --size {self.width}x{self.height}"
        best = COLUMNS[int(records(self.plywood, solve, [position])[0]["best"]) - 1]
        legal = [column for column in COLUMNS[: self.width] if position.count(column) < self.height]
        return sorted(legal, key=lambda column: column != best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof", type=Path)
    parser.add_argument(
        "solver",
        help="a command that reads `position beta` lines, with letters for the columns, and for "
        "each prints `yes` if the side to move scores at least beta, `no` if not, or `unknown` if "
        "it gives up, which it may not do where a move wins at once",
    )
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plywood", default=PLYWOOD)
    arguments = parser.parse_args()

    listing = [arguments.plywood, "verify", "--leaves", arguments.proof]
    leaves = subprocess.run(listing, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    if not leaves:
        raise SystemExit(f"{arguments.proof} has no leaves")
    sample = random.Random(arguments.seed).sample(leaves, min(arguments.sample, len(leaves)))
    checker = Checker(arguments.solver, arguments.plywood, arguments.proof)
    for position, lower, upper in map(str.split, sample):
        moves = in_letters(position)
        if not checker.reaches(moves, int(lower)) or checker.reaches(moves, int(upper) + 1):
            raise SystemExit(f"{position}: the solver denies a score from {lower} to {upper}")
        print(f"{position} scores from {lower} to {upper}.", flush=True)
    print(
        f"The solver confirms {len(sample)} of {len(leaves)} leaves, "
        f"with {checker.splits} questions split."
    )


if __name__ == "__main__":
    main()

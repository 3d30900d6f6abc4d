#!/usr/bin/env python3
"""Has another solver check a random sample of a proof's leaves."""

import argparse
import random
import shlex
import subprocess
from pathlib import Path

from common import PLYWOOD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof", type=Path)
    parser.add_argument(
        "solver",
        help="a command that reads `position beta` lines, and for each prints `yes` if the side to "
        "move scores at least beta, and else `no`",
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
    claims = [
        (f"{position} {beta}", answer)
        for position, lower, upper in map(str.split, sample)
        for beta, answer in ((int(lower), "yes"), (int(upper) + 1, "no"))
    ]
    questions = "".join(f"{question}\n" for question, _ in claims)
    answers = subprocess.check_output(shlex.split(arguments.solver), input=questions, text=True)
    for (question, claimed), answer in zip(claims, answers.split(), strict=True):
        if answer != claimed:
            raise SystemExit(f"{question}: the proof says {claimed}, and the solver {answer}")
    print(f"The solver confirms {len(sample)} of {len(leaves)} leaves.")


if __name__ == "__main__":
    main()

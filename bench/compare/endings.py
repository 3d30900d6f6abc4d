#!/usr/bin/env python3
"""Lists the chess endings of three and four men that Plywood misjudges without tablebases.

The men and their squares are drawn at random. A score of a pawn or more claims a win, and any
other claims a draw. Syzygy tables tell the truth.
"""

import argparse
import json
import random
import re
import subprocess

from common import PLYWOOD, Record, records

WINNING_SCORE = 100


def random_fen(chance: random.Random) -> str:
    """It may be illegal."""
    men = ["K", "k", *chance.choices("QRBNPqrbnp", k=1 if chance.random() < 1 / 7 else 2)]
    board = dict(zip(chance.sample(range(64), len(men)), men))
    ranks = ("".join(board.get(8 * rank + file, "1") for file in range(8)) for rank in range(8))
    placement = re.sub("1+", lambda gap: str(len(gap[0])), "/".join(ranks))
    return f"{placement} {chance.choice('wb')} - - 0 1"


def known_endings(plywood: str, syzygy: str, count: int, seed: int) -> dict[str, str]:
    """Each has a move to play, and its outcome."""
    chance = random.Random(seed)
    fens = [random_fen(chance) for _ in range(2 * count + 20)]
    argv = [plywood, "analyze", "--syzygy", syzygy, "--depth", "1", "--format", "jsonl", "-"]
    # The illegal ones give error records, and so a status that is not 0.
    done = subprocess.run(argv, input="\n".join(fens), capture_output=True, text=True, check=False)
    found = zip(fens, map(json.loads, done.stdout.splitlines()))
    known = [(fen, one["outcome"]) for fen, one in found if one.get("origin") == "tablebase"]
    if len(known) < count:
        raise SystemExit(f"{syzygy} lacks tables of three or four men\n{done.stderr[:1000]}")
    return dict(known[:count])


def claim(record: Record) -> str:
    if "mate" not in record and abs(record["score"]) < WINNING_SCORE:
        return "draw"
    return "win" if record.get("mate", record.get("score")) > 0 else "loss"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syzygy", help="the folder of the tables")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plywood", default=PLYWOOD)
    arguments = parser.parse_args()

    truth = known_endings(arguments.plywood, arguments.syzygy, arguments.count, arguments.seed)
    search = f"analyze --threads 1 --nodes {arguments.nodes}"
    found = zip(truth, records(arguments.plywood, search, list(truth)), strict=True)
    wrong = [(fen, record) for fen, record in found if claim(record) != truth[fen]]
    for fen, record in wrong:
        print(f"{fen} is a {truth[fen]}, and scores {record.get('score')}")
    print(f"{len(wrong)} of {len(truth):,} are misjudged")


if __name__ == "__main__":
    main()

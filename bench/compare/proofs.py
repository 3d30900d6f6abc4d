#!/usr/bin/env python3
"""Prints what a weak solve of the empty board pays for a proof file, for kills and for MPI."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from common import PLYWOOD, Record, print_table

MEASURES = [
    "Nodes with `--proof`, over nodes without",
    "The same after ten kills",
    "How many times sooner two ranks finish than one",
    "How many times as much two separate solves do as one",
    "Nodes of 16 ranks over one's",
]


class Board:
    def __init__(self, plywood: str, size: str, folder: Path) -> None:
        self.plywood, self.size, self.file = plywood, size, folder / "proof"

    def start(self, options: str = "", ranks: int = 0) -> "subprocess.Popen[str]":
        mpi = f"mpirun --allow-run-as-root --oversubscribe --bind-to none -n {ranks}".split()
        program = [*mpi, f"{self.plywood}-mpi"] if ranks else [self.plywood]
        call = f"solve --weak --size {self.size} --threads 1 --hash 256 --format jsonl {options}"
        argv = [*program, *call.split(), "start"]
        return subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)

    def prove_afresh(self, ranks: int = 0) -> Record:
        self.file.unlink(missing_ok=True)
        return record_of(self.start(f"--proof {self.file}", ranks))

    def nodes_with_kills(self, kills: int, whole: Record) -> float:
        """A killed run writes no record, so it is charged for its time at the `whole` run's rate."""
        self.file.unlink()
        share = 1 / (kills + 1)
        for _ in range(kills):
            with self.start(f"--proof {self.file}") as run:
                time.sleep(share * whole["seconds"])
                run.kill()
        last = record_of(self.start(f"--proof {self.file}"))
        return float(kills * share * whole["nodes"] + last["nodes"])

    def round(self) -> tuple[Record, float, float]:
        """One rank's record, and over its speed those of two ranks and of two separate solves."""
        one, two = self.prove_afresh(ranks=1), self.prove_afresh(ranks=2)
        files = [self.file.with_name(name) for name in "ab"]
        apart = [record_of(run) for run in [self.start(f"--proof {file}") for file in files]]
        for file in files:
            file.unlink()
        gain_apart = sum(one["seconds"] / record["seconds"] for record in apart)
        return one, one["seconds"] / two["seconds"], gain_apart

    def measure(self, count: int) -> list[float]:
        plain = record_of(self.start())["nodes"]
        ones, gains, gains_apart = zip(*(self.round() for _ in range(count)))
        whole = ones[0]["nodes"]
        return [
            whole / plain,
            self.nodes_with_kills(10, ones[0]) / plain,
            median(gains),
            median(gains_apart),
            self.prove_afresh(ranks=16)["nodes"] / whole,
        ]


def record_of(run: "subprocess.Popen[str]") -> Record:
    return dict(json.loads(run.communicate()[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["8x5", "9x5"])
    parser.add_argument("--plywood", default=PLYWOOD, help="with plywood-mpi beside it")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        boards = [Board(arguments.plywood, size, Path(folder)) for size in arguments.sizes]
        columns = [[f"{x:.1f}" for x in board.measure(arguments.rounds)] for board in boards]
    print_table(["Measure", *arguments.sizes], [list(row) for row in zip(MEASURES, *columns)])


if __name__ == "__main__":
    main()

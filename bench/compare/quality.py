#!/usr/bin/env python3
"""Measures how good Plywood's moves, scores and marks are."""

import argparse
import json
import math
import subprocess
from pathlib import Path
from statistics import correlation, mean, pstdev, stdev
from typing import Callable

from common import PLYWOOD, Record, UciEngine, print_table, records

LARGEST_SCORE = 600  # beyond this a game is won, and engines' scales part
MARKS = [None, "inaccuracy", "mistake", "blunder"]


def kept(file: Path | None, work: Callable[[], list[Record]]) -> list[Record]:
    """The results of `work`, which is done only once if there is a file to keep them in."""
    if file is None:
        return work()
    if not file.exists():
        file.write_text(json.dumps(work()))
    return list(json.loads(file.read_text()))


def share(hits: list[bool]) -> str:
    """With a 95% interval."""
    if not hits:
        return "none of 0"
    rate = mean(hits)
    margin = 1.96 * math.sqrt(rate * (1 - rate) / len(hits))
    return f"{100 * rate:.0f}% ± {100 * margin:.0f} of {len(hits)}"


def share_of_points(record: Record) -> float:
    return float(
        record["points"] / record["most_points"] if "points" in record else record["correct"]
    )


def suite(arguments: argparse.Namespace) -> None:
    """Scores an EPD test suite, with a 95% interval. Points count, where it gives them."""
    lines = [line for line in arguments.file.read_text().splitlines() if line.strip()]
    found = records(arguments.plywood, f"analyze --threads 1 --time {arguments.seconds}", lines)
    shares = list(map(share_of_points, found))
    margin = 1.96 * stdev(shares) / len(shares) ** 0.5
    print(f"{sum(shares):.0f} of {len(shares)}: {100 * mean(shares):.1f}% ± {100 * margin:.1f}")


def outcomes(arguments: argparse.Namespace) -> None:
    """Counts how often MCTS keeps the outcome of Connect Four positions that are not lost."""
    lines = [line.split() for path in arguments.files for line in path.read_text().splitlines()]
    positions = [moves for moves, score in lines if int(score) >= 0]
    truths = records(arguments.plywood, "solve --weak --all-moves", positions)
    search = "analyze --game connect4 --search mcts --no-book --threads 1 --jobs 1"
    rows = []
    for leaves in ("playout", "evaluate"):
        options = f"{search} --time {arguments.seconds} --leaves {leaves}"
        found = records(arguments.plywood, options, positions)
        hits = [truth["moves"][one["best"]] == truth["score"] for one, truth in zip(found, truths)]
        rows.append([f"`{leaves}`", f"{mean(hits):.1%}"])
    print_table(["Leaves", f"Outcome kept, of {len(positions):,}"], rows)


def answers(command: str, nodes: int, fens: list[str]) -> list[Record]:
    engine = UciEngine(command, ["Threads=1", "Hash=16"])
    found = [engine.search(fen, f"nodes {nodes}") for fen in fens]
    engine.close()
    return found


def is_undecided(answer: Record) -> bool:
    return answer["mate"] is None and abs(answer["score"]) <= LARGEST_SCORE


def agreement(arguments: argparse.Namespace) -> None:
    """Compares Plywood's moves and scores with a UCI engine's, at fixed nodes."""
    fens = arguments.file.read_text().splitlines()
    ours = answers(arguments.plywood, arguments.nodes, fens)
    theirs = kept(arguments.keep, lambda: answers(arguments.engine, arguments.engine_nodes, fens))
    pairs = list(zip(ours, theirs, strict=True))
    print(f"the same move in {share([a['best'] == b['best'] for a, b in pairs])} positions")

    scores = [(a["score"], b["score"]) for a, b in pairs if is_undecided(a) and is_undecided(b)]
    mine, others = zip(*scores)
    print(
        f"of {len(scores)} scores within ±{LARGEST_SCORE}: "
        f"correlation {correlation(mine, others):.3f}, "
        f"spread {pstdev(mine) / pstdev(others):.2f} times the engine's"
    )


def chances(score: int) -> float:
    return 100 / (1 + math.exp(-0.00368208 * score))


def beside_mate(lead: int) -> int:
    return 1 if lead > 999 else 2 if lead > 700 else 3


def severity(before: Record, reply: Record) -> int:
    """From 0 to 3. Each record is for its own side to move."""
    if before.get("mate", 0) > 0:
        return 0 if reply.get("mate", 0) < 0 else beside_mate(-reply.get("score", 0))
    if "mate" in before or reply.get("mate", 0) < 0:
        return 0
    if "mate" in reply:
        return beside_mate(-before["score"])
    return max(0, min(3, int((chances(before["score"]) - chances(-reply["score"])) / 5)))


def marks(arguments: argparse.Namespace) -> None:
    """Holds the marks of `annotate` to a UCI engine's scores, under Lichess's rules."""

    def run(*words: object) -> list[Record]:
        argv = [arguments.plywood, *words, arguments.file, "--threads", 1, "--format", "jsonl"]
        output = subprocess.check_output(list(map(str, argv)))
        return [json.loads(line) for line in output.splitlines()]

    # The engine scores each position once, and a move is judged by the score of the next.
    judge = ["--engine", arguments.engine, "--nodes", arguments.engine_nodes]
    judged = kept(arguments.keep, lambda: run("analyze", *judge))
    marked = run("annotate", "--nodes", arguments.nodes)
    pairs = [
        (severity(before, reply), MARKS.index(move.get("mark")))
        for before, reply, move in zip(judged, judged[1:], marked)
        if before["game"] == reply["game"]
    ]
    print(f"{len(pairs)} moves")
    print(share([ours > 0 for true, ours in pairs if true > 1]), "mistakes and blunders get a mark")
    print(share([true > 0 for true, ours in pairs if ours > 1]), "of Plywood's are real")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="MEASURE")

    def add(measure: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        about = measure.__doc__
        command = commands.add_parser(measure.__name__, help=about, description=about)
        command.set_defaults(measure=measure)
        command.add_argument("--plywood", default=PLYWOOD)
        return command

    command = add(suite)
    command.add_argument("file", type=Path, help="the suite")
    command.add_argument("--seconds", type=float, default=0.1, help="for each position")

    command = add(outcomes)
    command.add_argument("files", nargs="+", type=Path, help="files of `moves score` lines")
    command.add_argument("--seconds", type=float, default=0.005, help="for each move")

    for measure, content in [(agreement, "a FEN on each line"), (marks, "games in PGN")]:
        command = add(measure)
        command.add_argument("engine", help="its command")
        command.add_argument("file", type=Path, help=content)
        command.add_argument("--nodes", type=int, default=300_000)
        command.add_argument("--engine-nodes", type=int, default=400_000)
        command.add_argument("--keep", type=Path, help="keeps the engine's answers, to use again")

    arguments = parser.parse_args()
    arguments.measure(arguments)


if __name__ == "__main__":
    main()

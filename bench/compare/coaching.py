#!/usr/bin/env python3
"""Holds the reasons and the puzzles of `annotate` to Stockfish's lines."""

import argparse
import csv
import json
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Iterator, Sequence

from common import PLYWOOD, Record, UciEngine, print_table
from quality import MARKS, chances

PAWNS = dict(p=1, n=3, b=3, r=5, q=9)
MEN = dict(pawn=1, knight=3, bishop=3, rook=5, queen=9)
NUMBERS = dict(a=1, two=2, three=3, four=4, five=5)
PLIES = 12  # of a line, after which its material is counted
MATE = 10_000  # as a score, or in pawns
LEVEL = 30  # centipawns within which a position counts as drawn
MISTAKE = 10  # the drop in winning chances that makes one


class Stockfish:
    """A position is a FEN and the moves after it."""

    def __init__(self, command: str, nodes: int, keep: Path | None) -> None:
        self.engine = UciEngine(command, ["Threads=1", "Hash=16"])
        self.nodes = nodes
        self.keep = keep
        self.known: dict[str, list[Record]] = {}
        if keep and keep.exists():
            self.known = json.loads(keep.read_text())

    def lines(self, fen: str, moves: Sequence[str], count: int = 1) -> list[Record]:
        """The best lines of the last depth that has an exact score for each."""
        position = f"position fen {fen} moves {' '.join(moves)}"
        key = f"{position}; {count} lines; {self.nodes} nodes"
        if key not in self.known:
            self.engine.ask(f"setoption name MultiPV value {count}\nucinewgame\nisready", "readyok")
            by_depth: dict[int, dict[str, Record]] = defaultdict(dict)
            for info in self.engine.ask(f"{position}\ngo nodes {self.nodes}", "bestmove"):
                pattern = r"depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) nodes.* pv (.*)"
                if found := re.search(pattern, info):
                    depth, rank, kind, number, pv = found.groups()
                    score = int(number) if kind == "cp" else MATE if int(number) > 0 else -MATE
                    by_depth[int(depth)][rank] = dict(score=score, pv=pv.split())
            whole = [ranks for ranks in by_depth.values() if len(ranks) == count]
            self.known[key] = [line for _, line in sorted(whole[-1].items())] if whole else []
        return self.known[key]

    def board(self, fen: str, moves: Sequence[str]) -> tuple[int, bool]:
        """White's lead in pawns, and whether the side to move is in check."""
        shown = "".join(
            self.engine.ask(f"position fen {fen} moves {' '.join(moves)}\nd", "Checkers")
        )
        men = shown.split("Fen: ")[1].split()[0]
        lead = sum(PAWNS.get(man.lower(), 0) * (1 if man.isupper() else -1) for man in men)
        return lead, bool(shown.split("Checkers:")[1].strip())

    def material(self, fen: str, moves: Sequence[str]) -> int:
        """What the first mover has gained, at the last quiet position within so many plies."""
        boards = [self.board(fen, moves[:plies]) for plies in range(min(len(moves), PLIES + 1) + 1)]
        leads = [lead for lead, _ in boards]
        quiet = [
            lead
            for (lead, is_check), following in zip(boards[: PLIES + 1], leads[1:] + leads[-1:])
            if lead == following and not is_check
        ]
        return ((quiet or leads)[-1] - leads[0]) * (1 if " w " in fen else -1)

    def close(self) -> None:
        self.engine.close()
        if self.keep:
            self.keep.write_text(json.dumps(self.known))


def claimed_pawns(verdict: str) -> int:
    """From words such as "loses a rook for a knight and a pawn to Nc7+"."""
    taken, _, given = verdict.partition(" for ")

    def worth(words: str) -> int:
        parts = re.findall(rf"\b({'|'.join(NUMBERS)}) ({'|'.join(MEN)})", words)
        return sum(NUMBERS[number] * MEN[man] for number, man in parts)

    return MEN["knight"] if "promote" in verdict else worth(taken) - worth(given)


def holds(record: Record, game: Sequence[Record], stockfish: Stockfish) -> bool:
    """Do Stockfish's lines show what the reason claims? `game` has the records before this one."""
    fen, played, reason = record["position"], record["played"], record["reason"]
    # A draw may rest on the positions before, but Stockfish cannot make a null move.
    earlier = [one["played"] for one in game]
    start, moves = (game[0]["position"], earlier) if game and "0000" not in earlier else (fen, [])
    (reply,) = stockfish.lines(start, [*moves, played]) or [dict(score=0, pv=[])]
    if reason == "mate":
        return bool(reply["score"] == MATE)
    if reason == "draw":
        return bool(abs(reply["score"]) <= LEVEL)
    (best,) = stockfish.lines(start, moves)
    if reason == "missed_mate":
        return bool(best["score"] == MATE and reply["score"] > -MATE)

    # To be mated is worse than any loss of men, and the lines may trade a pawn differently.
    def gain(score: int, line: list[str]) -> int:
        return score if abs(score) == MATE else stockfish.material(fen, line)

    after_played = gain(-reply["score"], [played, *reply["pv"]])
    after_best = gain(best["score"], best["pv"])
    shown = -after_played if reason == "material" else after_best
    return after_played < after_best and shown >= max(1, claimed_pawns(record["verdict"]) - 1)


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)}" + (f", {sum(hits) / len(hits):.1%}" if hits else "")


def check_reasons(records: Sequence[Record], stockfish: Stockfish) -> Iterator[list[str]]:
    hits: dict[str, list[bool]] = defaultdict(list)
    for index, record in enumerate(records):
        if record.get("reason", "position") == "position":
            continue
        hit = holds(record, records[index + 1 - record["ply"] : index], stockfish)
        hits[record["reason"]].append(hit)
        if not hit:
            print(f"game {record['game']}, ply {record['ply']}: {record['verdict']}")
    yield from ([f"`{reason}` holds", share(own)] for reason, own in sorted(hits.items()))
    yield ["a claim of any kind holds", share([hit for own in hits.values() for hit in own])]
    for mark in MARKS[1:]:
        claims = [one["reason"] != "position" for one in records if one.get("mark") == mark]
        yield [f"`{mark}` has a claim", share(claims)]


def is_only_answer(fen: str, moves: Sequence[str], stockfish: Stockfish) -> bool:
    """The last of the moves must be the best, and any other at least a mistake."""
    best, second = stockfish.lines(fen, moves[:-1], 2)
    lead = chances(best["score"]) - chances(second["score"])
    return bool(best["pv"][0] == moves[-1] and lead >= MISTAKE)


def check_puzzles(puzzles: Sequence[Record], stockfish: Stockfish) -> Iterator[list[str]]:
    hits = []
    for puzzle in puzzles:
        moves = puzzle["Moves"].split()
        ends = range(2, len(moves) + 1, 2)
        hits.append([is_only_answer(puzzle["FEN"], moves[:end], stockfish) for end in ends])
        if not all(hits[-1]):
            print(f"puzzle {puzzle['PuzzleId']}: answer {hits[-1].index(False) + 1} of {moves}")
    yield ["an answer is the only good move", share([hit for own in hits for hit in own])]
    yield ["all answers of a puzzle are", share([all(own) for own in hits])]


def games_in(file: Path) -> bytes:
    """The first move of a Lichess puzzle is a mistake that someone made, and is taken as a game."""
    if file.suffix != ".csv":
        return file.read_bytes()
    rows = csv.DictReader(file.read_text().splitlines())
    return "".join(
        f'[FEN "{row["FEN"]}"]\n\n{row["Moves"].split()[0]} *\n\n' for row in rows
    ).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stockfish", help="its command")
    parser.add_argument("games", type=Path, help="PGN, or Lichess's puzzles in CSV")
    parser.add_argument("--plywood", default=PLYWOOD)
    parser.add_argument("--nodes", type=int, default=20_000, help="for annotate")
    parser.add_argument("--engine-nodes", type=int, default=300_000, help="for Stockfish")
    parser.add_argument(
        "--shard", default="1/1", metavar="I/N", help="every Nth game, from the Ith"
    )
    parser.add_argument("--keep", type=Path, help="keeps Stockfish's lines, to use again")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "puzzles.csv"
        options = f"--nodes {arguments.nodes} --shard {arguments.shard} --threads 1 --format jsonl"
        argv = [arguments.plywood, "annotate", *options.split(), "--puzzles", table]
        output = subprocess.check_output([*argv, "-"], input=games_in(arguments.games))
        puzzles = list(csv.DictReader(table.read_text().splitlines()))
    records = [json.loads(line) for line in output.splitlines()]

    stockfish = Stockfish(arguments.stockfish, arguments.engine_nodes, arguments.keep)
    rows = [*check_reasons(records, stockfish), *check_puzzles(puzzles, stockfish)]
    stockfish.close()
    print_table(["Against Stockfish", "How often"], rows)


if __name__ == "__main__":
    main()

"""The measurements behind docs/speed.md: a function for each table. `figures` runs them."""

import importlib
import json
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable, TypeVar

from common import CHESS_POSITIONS, Record, UciEngine, records, total

ALONE = "--threads 1 --jobs 1"
EASY = "2252576253462244111563365343671351441"  # a Connect Four position that needs no search
FULL_WIDTH = "--full-width --eval fast"
STOCKFISH = "Stockfish, classical evaluation"
T = TypeVar("T")


@dataclass
class Setup:
    """The options of `figures`. Those that were not given are empty."""

    plywood: str
    data: str
    stockfish: str
    steininger: str
    set_9x5: str
    release_2: str
    smoke: bool

    def size(self, whole: T, smoke: T) -> T:
        return smoke if self.smoke else whole

    def lines(self, name: str) -> list[str]:
        return (Path(self.data) / name).read_text().splitlines()

    def beside_plywood(self, name: str) -> Path:
        return Path(self.plywood).parent / name

    def bench(self, workloads: str, options: str = "") -> Record:
        length = self.size("--seconds 1 --repeat 5", "--seconds 0.05 --repeat 1")
        words = f"bench --workload {workloads} {length} {options} --format json".split()
        return dict(json.loads(subprocess.check_output([self.plywood, *words])))


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]
    note: str = ""  # sentences for below the table
    summary: str = ""  # what the README says of it


def rounded(number: float) -> str:
    """To two digits, which is all that a timing is good for."""
    return f"{float(f'{number:.2g}'):,g}"


def rate(number: float) -> str:
    return f"{rounded(number / 1e6)} M" if number >= 1e6 else rounded(number)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def wall_time(plywood: str, options: str, path: Path) -> float:
    argv = [plywood, *options.split(), "--format", "jsonl", str(path)]
    quiet = subprocess.DEVNULL
    return seconds_of(lambda: subprocess.run(argv, stdout=quiet, stderr=quiet, check=True))


def headline(setup: Setup) -> Table:
    results = setup.bench("chess-full-width", "--search lazy-smp")
    runs = [results["runs"][0], results["headline"]]  # the serial search comes first
    deep_blue = runs[1]["per_second"] / runs[1]["deep_blue_share"]
    rows = [
        [
            str(run["threads"]),
            rate(run["per_second"]),
            rate(run["made_per_second"]),
            f"{run['per_second'] / deep_blue:.0%}",
        ]
        for run in runs
    ]
    threads, nodes, made, share = rows[1]
    spread = max(run["spread"] for run in results["runs"])
    return Table(
        ["Threads", "Nodes a second", "Made nodes a second", "Share of Deep Blue's rate"],
        rows,
        note=f"The rounds differ by up to {spread:.0%}.",
        summary=f"{threads} threads search {nodes} nodes a second, which is {share} of Deep Blue's "
        f"rate. {made} of those are made, and the rest are scored in place",
    )


def chess_round(setup: Setup, peer: UciEngine, depths: dict[str, int]) -> dict[str, list[float]]:
    """Each search's nodes a second, and its seconds to its depth."""
    milliseconds = setup.size(250, 10)
    timed: dict[str, list[Record]] = {search: [] for search in depths}
    deep: dict[str, list[Record]] = {search: [] for search in depths}
    # The turns are short, because a machine's speed can change within seconds.
    for fen in CHESS_POSITIONS[: setup.size(None, 2)]:
        for search, depth in depths.items():
            if search == STOCKFISH:
                timed[search].append(peer.search(fen, f"movetime {milliseconds}"))
                deep[search].append(peer.search(fen, f"depth {depth}"))
            else:
                options = f"analyze {search} {ALONE} --hash 16"
                timed[search] += records(
                    setup.plywood, f"{options} --time {milliseconds / 1000}", [fen]
                )
                deep[search] += records(setup.plywood, f"{options} --depth {depth}", [fen])
    return {
        search: [total(found, "nodes") / total(found, "seconds"), total(deep[search], "seconds")]
        for search, found in timed.items()
    }


def stockfish(setup: Setup) -> Table:
    deep = setup.size(14, 6)
    depths = {STOCKFISH: deep, FULL_WIDTH: setup.size(8, 4), "--eval fast": deep}
    depths["--eval strong"] = deep
    # Other engines count the moves that they make. Only this search previews any.
    serial = setup.bench("chess-full-width", "--search lazy-smp --threads 1")["runs"][0]
    made_shares = {FULL_WIDTH: serial["made_per_second"] / serial["per_second"]}

    peer = UciEngine(setup.stockfish, ["Hash=16", "Use NNUE=false"])
    rounds = [chess_round(setup, peer, depths) for _ in range(setup.size(3, 1))]
    peer.close()

    rows = {}
    for search, depth in depths.items():
        made_share = made_shares.get(search, 1)
        rows[search] = [
            search if search == STOCKFISH else f"`{search}`",
            f"{made_share * median(one[search][0] / one[STOCKFISH][0] for one in rounds):.1f}",
            f"{rounded(median(one[search][1] for one in rounds))} s to depth {depth}",
        ]
    theirs, ours = (
        rate(median(one[search][0] for one in rounds)) for search in (STOCKFISH, "--eval strong")
    )
    return Table(
        ["Search", "Rate of made nodes, over Stockfish's", "Time for all positions"],
        list(rows.values()),
        note=f"Stockfish makes {theirs} nodes a second, and the default search {ours}.",
        summary=f"One thread makes {rows[FULL_WIDTH][1]} times as many nodes a second at full "
        f"width, and {rows['--eval strong'][1]} times as many in the default search",
    )


def perft_and_playouts(setup: Setup) -> Table:
    names = {
        "perft": "Chess perft, in leaves a second",
        "chess-mcts": "Chess, in playouts a second",
        "connect4-mcts": "Connect Four, in playouts a second",
    }
    runs = setup.bench(",".join(names), "--threads 1")["runs"]
    rates = {run["workload"]: run["per_second"] for run in runs}
    return Table(["Work", "One thread"], [[names[key], rate(rates[key])] for key in names])


def solving_times(setup: Setup, size: str, lines: list[str]) -> tuple[float, float]:
    """Plywood's seconds and the peer's."""
    ours = records(setup.plywood, f"solve --no-book {ALONE} --hash 1024 --size {size}", lines)
    peer = [*shlex.split(setup.steininger), size]
    answers = subprocess.check_output(peer, input="\n".join(lines) + "\n", text=True)
    theirs = [line.split() for line in answers.splitlines()]
    if [record["score"] for record in ours] != [int(fields[1]) for fields in theirs]:
        raise SystemExit(f"the two solvers disagree on {size}")
    return total(ours, "seconds"), sum(float(fields[2]) for fields in theirs)


def steininger(setup: Setup) -> Table:
    tasks = [
        ("7x6", "Test_L2_R2", setup.lines("connect4/Test_L2_R2")),
        ("7x6", "the first 200 of Test_L1_R2", setup.lines("connect4/Test_L1_R2")[:200]),
    ]
    if not setup.smoke:
        tasks += [
            ("7x6", "the first 10 of Test_L1_R3", setup.lines("connect4/Test_L1_R3")[:10]),
            ("7x6", "the empty board", ["start"]),
        ]
    if setup.set_9x5:
        lines = Path(setup.set_9x5).read_text().splitlines()
        tasks.append(("9x5", "the first 200 of midgame_L2", lines[:200]))
    rows, standard = [], []
    for size, name, lines in tasks:
        ours, theirs = solving_times(setup, size, lines[: setup.size(None, 3)])
        times = [f"{rounded(ours)} s", f"{rounded(theirs)} s", rounded(theirs / ours)]
        rows.append([f"{size}, {name}", *times])
        standard += [theirs / ours] if size == "7x6" else []
    return Table(
        ["Positions", "Plywood", "Steininger's solver", "Times faster"],
        rows,
        summary=f"It is {rounded(min(standard))} to {rounded(max(standard))} times as fast on "
        "7x6, with one thread and no book",
    )


def table_printed(argv: list[str]) -> Table:
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in subprocess.check_output(argv, text=True).splitlines()
    )
    return Table(header, rows)


def rows_printed(setup: Setup, script: str, peers: list[str], rounds: dict[str, int]) -> Table:
    """Runs a script of this folder for each group of its tasks, with that group's rounds."""
    argv = [sys.executable, str(Path(__file__).with_name(script)), *peers, setup.data]
    table = Table([], [])
    for tasks, count in setup.size(rounds, {"Test_L2_R2": 1}).items():
        options = ["--plywood", setup.plywood, "--only", tasks, "--rounds", str(count)]
        part = table_printed([*argv, *options])
        table.header = part.header
        table.rows += part.rows
    return table


def release_2(setup: Setup) -> Table:
    rounds = {"chess": 3, "7x6": 3, "weak": 1}
    table = rows_printed(setup, "compare_builds.py", [setup.release_2], rounds)
    spread = table.header.index("From round to round")
    for row in table.rows:
        if row[0].startswith("weak"):
            row[spread] = "one round"
    return table


def two_threads(setup: Setup) -> Table:
    table = rows_printed(setup, "threads.py", [], {"7x6": 3, "weak": 1, "chess": 3})
    table.header[-1] = "Nodes of 16 threads over one's"
    return table


def census(setup: Setup) -> Table:
    argv = [str(setup.beside_plywood("census-ybw")), *setup.size(["4", "16", "64"], ["2"])]
    return table_printed(argv)


def projection(setup: Setup) -> Table:
    argv = [str(setup.beside_plywood("project-ybw")), setup.size("7", "3")]
    costs, _, header, _, row = subprocess.check_output(argv, text=True).splitlines()
    cores = [cell.split()[0] for cell in header.split("|")[2:-2]]
    speed_ups = [rounded(float(cell)) for cell in row.split("|")[2:-2]]
    note = costs.replace("Measured:", "In the recording,")
    return Table(["Cores", *cores], [["Projected speed-up", *speed_ups]], note)


def batch(setup: Setup) -> Table:
    def typical(measure: Callable[[], float]) -> float:
        return median(measure() for _ in range(setup.size(3, 1)))

    puzzles = setup.lines("chess/suites/lichess_db_puzzle_sample.csv")[: setup.size(None, 20)]
    games = (Path(setup.data) / "chess/pgn/dortmund-latin1.pgn").read_bytes() + b"\n"
    easy_count = setup.size(200_000, 1000)

    def puzzle_run(jobs: int) -> tuple[float, float]:
        """Puzzles a second, and the share of the time that no search took."""
        start = time.perf_counter()
        found = records(setup.plywood, f"analyze --nodes 10k --threads 1 --jobs {jobs}", puzzles)
        seconds = time.perf_counter() - start
        return len(found) / seconds, 1 - total(found, "seconds") / jobs / seconds

    one_job = [puzzle_run(1) for _ in range(setup.size(3, 1))]
    two_jobs = typical(lambda: puzzle_run(2)[0])
    with tempfile.TemporaryDirectory() as scratch:
        pgn, easy = Path(scratch) / "games.pgn", Path(scratch) / "easy.txt"
        megabytes = pgn.write_bytes(games * setup.size(40, 1)) / 1e6
        easy.write_text(f"{EASY}\n" * easy_count)
        # Every game is parsed and played through, and only the first is worked on.
        read = f"analyze --depth 1 {ALONE} --shard 1/1G"
        reading = typical(lambda: wall_time(setup.plywood, read, pgn))
        answering = typical(lambda: wall_time(setup.plywood, f"solve {ALONE}", easy))
    rows = [
        ["Puzzles a second, with one job", rounded(median(run[0] for run in one_job))],
        ["Puzzles a second, with two jobs", rounded(two_jobs)],
        ["Time outside the search, with one job", f"{median(run[1] for run in one_job):.0%}"],
        ["Reading PGN and playing its moves", f"{rounded(megabytes / reading)} MB a second"],
        [
            "Reading, answering and writing an easy position",
            f"{rounded(1e6 * answering / easy_count)} µs",
        ],
    ]
    return Table(["Measure", "Result"], rows)


def python(setup: Setup) -> Table:
    sys.path.insert(0, str(setup.beside_plywood("python")))
    package = importlib.import_module("plywood")
    call = median(seconds_of(lambda: package.solve(EASY)) for _ in range(setup.size(20_000, 100)))

    lines = setup.lines("connect4/Test_L2_R2")[: setup.size(None, 10)]
    games = [line.split()[0] for line in lines]
    # Each side starts with an empty table.
    ratio = median(
        seconds_of(lambda: list(package.Engine("connect4").solve_many(games)))
        / seconds_of(lambda: records(setup.plywood, "solve", games))
        for _ in range(setup.size(7, 1))
    )
    rows = [
        ["A call of `solve` on an easy position", f"{rounded(1e6 * call)} µs"],
        ["The time of `solve_many`, over the command line's", f"{ratio:.2f}"],
    ]
    return Table(["Measure", "Result"], rows)

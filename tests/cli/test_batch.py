"""Files in and out: encodings, tables, order, resuming and clusters."""

import csv
import gzip
import os
import random
import re
import shutil
import signal
import subprocess
from pathlib import Path

from support import MATE_IN_ONE, PROGRAM, SANITIZED, Case, column

QUICK = "analyze --game connect4 --no-book --nodes 3000"
FORMATS = ("jsonl", "csv", "tsv", "plain", "table")


def openings(count):
    chosen = random.Random(1)
    return "".join("".join(chosen.choices("1234567", k=5)) + "\n" for _ in range(count))


def timeless(text):
    return re.sub(r"\d+\.\d+(e-\d+)?|\de-\d+", "", text)


class Test(Case):
    def test_a_table_is_read_however_it_was_saved(self):
        table = f'Name,FEN\n"Zoë, =1",{MATE_IN_ONE}\n'
        for content in [
            table.encode("utf-8-sig"),
            table.encode("utf-16"),
            table.replace("\n", "\r\n").encode("latin-1"),
            gzip.compress(table.encode()),
            f"My positions;\n;\nName;fen\nZoë, =1;{MATE_IN_ONE}\n;\n",
            f"Name\tFen\nZoë, =1\t{MATE_IN_ONE}",
        ]:
            record = self.record("analyze --depth 2", self.file("table", content))
            self.assert_has(record, mate=1, input={"Name": "Zoë, =1"})

    def test_a_cut_archive_keeps_the_records_before_the_cut(self):
        packed = gzip.compress(openings(20_000).encode())
        output, errors = self.call(
            "perft --game connect4 --depth 1", self.file("cut.gz", packed[:-500]), status=3
        )
        self.assertTrue("cut.gz" in errors and output.count("\n") > 10_000)

    def test_users_text_stays_text_in_csv(self):
        path = self.file("ids.csv", f'id,fen,+note\n"=1+1, b",{MATE_IN_ONE},@x\n')
        (row,) = csv.DictReader(self.call("analyze --depth 1 --format csv", path)[0].splitlines())
        self.assertEqual([row["id"], row["input.+note"]], ["'=1+1, b", "'@x"])

    def test_an_ending_is_kept_or_refused(self):
        self.call("solve -o out.tsv", self.file("in.csv", 'moves,note\n4453,"a\tb, c"\n'))
        with open(self.folder / "out.tsv", newline="") as file:
            (row,) = csv.DictReader(file, delimiter="\t")
        self.assertEqual([row["score"], row["input.note"]], ["-2", "a\tb, c"])
        for name in ("out.parquet", "out.csv.gz", "out.XLSX", "out.json", "out.pgn"):
            self.assert_refused("--format", f"solve 4453 -o {name}")
            self.assertFalse((self.folder / name).exists())
        self.assert_refused(".csv", "annotate --game connect4 4 --summary out.xlsx")
        self.call("solve 4453 -o out.json --format jsonl")
        self.call("solve 4453 -o out.json --resume")

    def test_a_run_that_misread_its_input_is_not_resumed(self):
        """A pipe stands in for a release that read the same file otherwise."""
        for number, (command, before, now) in enumerate(
            [(f"solve --format {name}", "4\n45\n", "44\n45\n46\n") for name in FORMATS]
            + [(f"solve --format {name}", "x\n45\n", "44\n45\n46\n") for name in FORMATS]
            + [("annotate --depth 1", "1. e4 *\n1. c4 *\n", "1. d4 *\n1. c4 *\n1. f4 *\n")]
        ):
            self.call(f"{command} -o {number}", stdin=before, status=int("x" in before))
            written = (self.folder / str(number)).read_bytes()
            _, errors = self.call(f"{command} -o {number} --resume", stdin=now, status=2)
            self.assertIn("stdin:1", errors)
            self.assertEqual((self.folder / str(number)).read_bytes(), written)

    def test_a_puzzle_starts_after_its_first_move(self):
        rows = "Puzzle ID,FEN,Moves\np1,7k/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,h8g8 {}\n"
        for mate in ("a1a8", "b1b8"):
            records, errors = self.call(
                "analyze --depth 3 --format jsonl -", stdin=rows.format(mate)
            )
            self.assertTrue('"id":"p1"' in records and "1 of 1 correct" in errors)

    def test_jobs_and_shards_change_nothing(self):
        path = self.file("in.txt", openings(100))
        alone = timeless(self.call(f"{QUICK} --jobs 1 --threads 1 --format jsonl", path)[0])
        self.assertEqual(
            timeless(self.call(f"{QUICK} --jobs 8 --threads 1 --format jsonl", path)[0]), alone
        )
        shard = timeless(self.call(f"{QUICK} --shard 2/3 --format jsonl", path)[0])
        self.assertEqual(shard.splitlines(), alone.splitlines()[1::3])

    def test_idle_jobs_help_with_a_slow_solve(self):
        # With neither --jobs nor --threads. The scores are those of Pons's solver.
        lines = "121212 18\n" * 3 + "5454435 -5\n" + "121212 18\n" * 3 + "4355235 3\n"
        self.assertEqual(
            column(self.records("solve --no-book -", stdin=lines), "correct"), [True] * 8
        )

    def test_an_idle_job_works_on_the_only_solve_that_is_left(self):
        if not Path("/proc/self/task").exists() or len(os.sched_getaffinity(0)) < 2:
            self.skipTest("this needs two CPUs, and Linux's account of each thread")
        if os.environ.get("PLYWOOD_SANITIZE") == "thread":
            self.skipTest(
                "its plain threads do not take up work that was offered while they were busy"
            )
        process = self.start("solve --size 9x8 --hash 16", self.file("endless", "1212121\nstart\n"))
        seconds = []

        def has_two_busy_threads_or_one_very_busy():
            threads = Path(f"/proc/{process.pid}/task").glob("*/stat")
            ticks = [int(thread.read_text().rpartition(")")[2].split()[11]) for thread in threads]
            seconds[:] = sorted(count / os.sysconf("SC_CLK_TCK") for count in [0, *ticks])
            return seconds[-2] > 0.3 or seconds[-1] > 5

        self.wait_until(has_two_busy_threads_or_one_very_busy)
        self.assertGreater(seconds[-2], 0.3, seconds)

    def assert_resumes_from_any_byte(self, command, *outputs, status=1):
        self.call(f"{command} --force -o out", status=status)
        whole = [(self.folder / name).read_bytes() for name in ("out", *outputs)]
        notes = (self.folder / "out.resume").read_bytes()
        for size in [0, len(whole[0]), *random.Random(1).sample(range(len(whole[0])), 5)]:
            self.file("out", whole[0][:size])
            self.file("out.resume", notes)
            self.call(f"{command} --resume --jobs 3 --threads 1 -o out", status=status)
            resumed = [(self.folder / name).read_bytes() for name in ("out", *outputs)]
            self.assertEqual(
                timeless(b"".join(resumed).decode()), timeless(b"".join(whole).decode())
            )

    def test_every_format_resumes_from_any_byte(self):
        self.file("in.csv", "moves,note\nwrong,\n" + openings(12).replace("\n", ',"two\nlines"\n'))
        for name in FORMATS:
            self.assert_resumes_from_any_byte(f"{QUICK} --format {name} in.csv")

    def test_annotate_resumes_with_its_summary(self):
        game = '[White "w"]\n[Black "b"]\n\n1.f3 e5 2.g4 Qh4# 0-1\n'
        self.file("in.pgn", game + "1.e5 *\n" + game + "1.e4 e5 2.Ke3 Nc6\n" + 2 * game)
        for name in ("pgn", "csv"):
            self.assert_resumes_from_any_byte(
                f"annotate --depth 3 --summary s.csv --format {name} in.pgn", "s.csv"
            )

    def test_another_run_is_not_resumed(self):
        self.file("in.txt", "44\n")
        self.call(f"{QUICK} -o out.csv in.txt")
        self.assert_refused("--resume", f"{QUICK} -o out.csv in.txt")
        self.assert_refused("--depth", f"{QUICK} --depth 2 --resume -o out.csv in.txt")
        self.assert_refused("also an input", f"{QUICK} --force -o in.txt in.txt")
        self.file("in.txt", "45\n")
        self.assert_refused("in.txt", f"{QUICK} --resume -o out.csv in.txt")

    def test_a_signal_keeps_finished_records_and_a_second_run_is_refused(self):
        output = self.folder / "out.jsonl"
        self.file("in.txt", "121212\nstart\n")
        process = self.start("solve --no-book --jobs 1 --threads 1 -o out.jsonl in.txt")
        self.wait_until(lambda: output.exists() and output.stat().st_size > 0)
        self.assert_refused("another run", "solve --resume -o out.jsonl in.txt")
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 128 + signal.SIGTERM)
        self.assertEqual(output.read_text().count("\n"), 1)

    def test_a_full_disk_and_a_closed_pipe_stop_the_run(self):
        with open("/dev/full", "w") as full:
            for command in ("solve 121212", "--help"):
                self.assertIn("No space", self.call(command, stdout=full, status=3)[1])
        process = self.start(
            "perft --game connect4 --depth 1", self.file("in.txt", openings(20_000))
        )
        process.stdout.close()
        self.assertEqual(process.wait(), 128 + signal.SIGPIPE)

    def test_a_signal_sent_twice_is_one_request(self):
        process = self.start("play --game tictactoe -o game.txt")
        process.stdout.readline()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGINT, signal.SIGTERM):
            process.send_signal(number)
        self.assertGreater(process.wait(), 128)
        self.assertIn(".../.../...", (self.folder / "game.txt").read_text())

    def test_messages_do_not_land_in_the_output_when_standard_error_is_closed(self):
        self.call("solve 121212 343434 -o out.csv", preexec_fn=lambda: os.close(2))
        self.assertEqual((self.folder / "out.csv").read_text().count("\n"), 3)

    def test_a_line_that_is_too_long_is_one_error(self):
        records = self.records("solve", self.file("in.txt", "1" * 2_000_000 + "\n121212"), status=1)
        self.assertEqual(column(records, "status"), ["error", "ok"])

    def test_mpi_ranks_write_the_same_and_resume_after_one_is_killed(self):
        program = Path(PROGRAM).with_name("plywood-mpi")
        if not (program.exists() and shutil.which("mpirun")):
            self.skipTest("plywood-mpi is not built")
        options = f"{QUICK} --nodes {1000 if SANITIZED else 20_000} --jobs 2 --threads 1 in.txt --format csv"
        self.file("in.txt", "moves,note\n" + openings(1500).replace("\n", ",x\n"))
        launch = "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 3".split()
        # Open MPI does not free what it starts with.
        launch += ["-x", "ASAN_OPTIONS=detect_leaks=0"]
        launch += [program, *options.split(), "--resume", "-o", "out"]
        output = self.folder / "out"
        with subprocess.Popen(launch, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
            self.wait_until(lambda: output.exists() and output.stat().st_size > 1000)
            ranks = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            os.kill(int(ranks[-1]), signal.SIGKILL)
        self.assertLess(output.read_text().count("\n"), 1500)
        subprocess.run(launch, cwd=self.folder, check=True)
        self.assertEqual(timeless(output.read_text()), timeless(self.call(options)[0]))

        game = '[Black "Bo"]\n[ECO "C23"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {Oh.} 4. Qxf7# 1-0\n\n'
        self.file("in.pgn", game * 9)
        review = "annotate --depth 2 --jobs 1 --threads 1 in.pgn --player bo --by opening,phase"
        review += " --report {0}.html --summary {0}.csv --puzzles {0}.txt"
        ranks = launch[: launch.index(program) + 1]
        argv = [*ranks, *review.format("ranks").split()]
        games = subprocess.check_output(argv, cwd=self.folder, text=True)
        self.assertEqual(games, self.call(review.format("alone"))[0])
        for ending in ("html", "csv", "txt"):
            self.assertEqual(
                *[(self.folder / f"{name}.{ending}").read_text() for name in ("ranks", "alone")]
            )

        self.file("in.csv", "fen,move\n" + "start,f3\nstart,\n" * 20)
        grading = "analyze --depth 2 --jobs 1 --threads 1 --played move in.csv --format csv"
        done = subprocess.run(
            [*ranks, *grading.split()], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(timeless(done.stdout), timeless(self.call(grading)[0]))
        self.assertIn("of 20 played moves", done.stderr)

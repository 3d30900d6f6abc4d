"""Past a limit comes a clear refusal, and defaults fit the memory that there is."""

import itertools
import os
import re
import resource
import subprocess
import time
from pathlib import Path

from support import MATE_IN_ONE, SANITIZED, Case, column

GAME = '[Event "a"]\n\n1. e4 *\n'


class Test(Case):
    def capped(self, mebibytes):
        """What to pass to a call, to limit its address space and its processor time."""
        if SANITIZED:
            self.skipTest("a sanitizer reserves terabytes")

        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

        return dict(preexec_fn=limit)

    def test_a_game_past_a_limit_costs_only_itself(self):
        for moves, cause in [
            ("1. e4 " + "(1. d4\n" * 50_000, "nested more than 1000"),
            ("Nf3 Nf6 Ng1 Ng8\n" * 6000, "longer than 20000 plies"),
            ("1. e4 {" + ("a" * 999 + "\n") * 5000 + "}", "longer than 4194304 bytes"),
        ]:
            path = self.file("in.pgn", f'[Event "b"]\n\n{moves} *\n\n{GAME}')
            records = self.records("perft --depth 0", path, status=1, **self.capped(200))
            self.assertIn(cause, records[-2]["error"])
            self.assert_has(records[-1], status="ok", game=2)

    def test_huge_games_and_names_keep_the_memory_promise(self):
        if SANITIZED:
            self.skipTest("a sanitizer takes memory of its own")
        moves = "Nf3 Nf6 Ng1 Ng8 " * 20
        names = f'[White "{"a" * 1_000_000}"]\n[Black "{chr(1) * 1_000_000}"]\n\n1. {moves}*\n\n'
        comments = '[Event "a"]\n\n1. e4 ' + ("{}" * 500 + "\n") * 2900 + "e5 *\n\n"
        rows = "fen,id\n" + f"{MATE_IN_ONE},{chr(1) * 1_000_000}\n" * 40
        men = itertools.product("QRBNP", "QRBNPqrbnp")
        endings = "".join(f"7k/8/8/8/8/4{b}3/2{a}5/K7 w - -\n" for a, b in men)
        for command, content in [
            ("analyze --format jsonl", endings),
            ("analyze --format jsonl", names * 5 + comments * 5),
            ("annotate", comments * 8 + names * 5),
            ("analyze --format jsonl", rows),
        ]:
            options = f"{command} --nodes 3k --hash 2 --jobs 4 --threads 1"
            process = self.start(options, self.file("in", content), stdout=subprocess.DEVNULL)
            peak = 0
            # Python's own memory would count in the rusage of its child.
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
                time.sleep(0.01)
            self.assertEqual(process.returncode, 0)
            self.assertLess(peak / 1024, 4 * 2 + 64 + 4 * 2, command)

    def test_a_line_without_end_stops_the_run_and_keeps_what_came_before(self):
        path = self.file("in.txt", "44\n45\n")
        os.truncate(path, 1 << 31)
        output, errors = self.call("solve --format jsonl", path, status=3, **self.capped(200))
        self.assertIn("line 3 has not ended", errors)
        self.assertEqual(len(output.splitlines()), 2)

    def test_records_that_are_cut_short_are_not_read_again_and_again(self):
        path = self.file("in.jsonl", '{"a": [4,\n{"moves": "121212"}\n' * 30_000)
        records = self.records("solve --hash 2", path, status=1, **self.capped(300))
        self.assertEqual(column(records, "status"), ["error", "ok"] * 30_000)

    def test_a_table_may_be_wide_but_not_endlessly(self):
        def table(columns):
            return self.file("in.csv", "moves" + ",c" * columns + "\n44" + ",a" * columns)

        self.assertEqual(len(self.record("solve", table(1000))["input"]), 1000)
        self.assert_refused("at most 4096", "solve", table(100_000))

    def test_a_book_that_is_far_too_large_is_refused_before_it_fills_memory(self):
        for size in ("7x6", "9x8"):
            book = f"book --size {size} --plies 30 -o out.book"
            self.assertIn("at most 10000000", self.call(book, status=2, **self.capped(200))[1])

    def test_defaults_fit_a_small_allowance(self):
        cap = self.capped(160)
        self.assert_has(self.record("solve --no-book 5454435", **cap), score=-5)
        for search in ("--search mcts", "--depth 30"):
            self.assert_has(self.record(f"analyze {search} --time 1", MATE_IN_ONE, **cap), mate=1)
        screen, _ = self.call("play --game tictactoe --first engine --second engine", **cap)
        self.assertIn("Game over: draw", screen)

    def test_threads_that_fit_run_and_more_are_refused(self):
        cap = self.capped(600)
        records = self.records("solve --no-book --jobs 32 -", stdin="5454435\n" * 64, **cap)
        self.assertEqual(column(records, "score"), [-5] * 64)
        for options in ("--threads 200", "--hash 4096"):
            _, errors = self.call(f"analyze {options} start", status=2, **cap)
            self.assertIn("only 600 MiB may be used", errors)
        typed = "setoption name Threads value 1000\ngo depth 3\n"
        output, _ = self.call("uci", stdin=typed, **cap)
        self.assertRegex(output, "(?s)not enough memory.*bestmove [a-h]")

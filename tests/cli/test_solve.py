"""`solve` on Connect Four."""

import csv
import gzip
import re

from support import SANITIZED, SEARCHES, Case, column

GRID = [".......", ".......", ".......", "xo.....", "xo.....", "xo....."]


class Test(Case):
    def test_every_search_gives_the_published_values(self):
        # Tromp's Fhourstones position; the others were checked with Pons's solver.
        for search in SEARCHES:
            records = self.records(f"solve --no-book {search} 45461667 121212 5454435")
            self.assertEqual(records[0]["outcome"], "win")
            self.assertEqual(column(records[1:], "score"), [18, -5])

    def test_the_opening_and_tromps_positions_have_their_published_values(self):
        moves = dict(zip("1234567", [-2, -1, 0, 1, 0, -1, -2]))
        self.assert_has(self.record("solve --all-moves start"), score=1, moves=moves)
        if not SANITIZED:
            records = self.records("solve --weak --no-book 35333571 13333111")
            self.assertEqual(column(records, "outcome"), ["loss", "draw"])

    def test_a_sample_of_each_of_pons_sets(self):
        counts = dict(L3_R1=1000, L2_R1=1000, L1_R1=1000, L2_R2=300, L1_R2=30, L1_R3=2)
        for name, count in list(counts.items())[: 3 if SANITIZED else None]:
            path = self.data(f"connect4/Test_{name}")
            records = self.records(f"solve --no-book --limit {count}", path)
            self.assertEqual(column(records, "correct"), [True] * count)

    def test_rows_of_the_uci_data_set(self):
        rows = gzip.decompress(self.data("connect4/connect-4.data.gz").read_bytes()).decode()
        records = self.records("solve --weak -", stdin="\n".join(rows.splitlines()[::20000]))
        self.assertEqual(column(records, "correct"), [True] * 4)

    def test_small_boards_have_their_published_values(self):
        for size, outcome, plies in [("4x4", "draw", 16), ("6x4", "loss", 24), ("5x5", "draw", 25)]:
            record = self.record(f"solve --size {size} start")
            self.assert_has(record, outcome=outcome, plies=plies)

    def test_one_position_written_many_ways(self):
        for text in ["121212", "1,2,1,2,1,2", "1 2 1 2 1 2", "ababab", "/".join(GRID)]:
            self.assert_has(self.record("solve", text), score=18, plies=1, best="1")
        for content in ["\n".join(GRID), "Id;Moves\ng1;121212\n", "121212\r\n".encode("utf-16")]:
            self.assert_has(self.record("solve", self.file("in", content)), score=18)
        self.assert_has(self.record("solve --zero-based 010101"), best="0")

    def test_impossible_positions_name_their_cause(self):
        for text, cause in [
            ("1111111", "full"),
            ("3302", "--zero-based"),
            ("4,453", "expected score"),
            ("12121212", "won"),
            ("/".join(GRID[:1] * 4 + ["...x...", "o......"]), "float"),
            ("/".join(GRID[:1] * 5 + ["xx.xx.."]), "stone counts"),
        ]:
            self.assertIn(cause, self.record("solve", text, status=1)["error"])

    def test_a_bad_line_costs_one_record(self):
        records = self.records("solve -", stdin="121212\nhello\n\n1212121\n", status=1)
        self.assertEqual(column(records, "status"), ["ok", "error", "over"])
        self.assertEqual(column(records, "source"), ["stdin:1", "stdin:2", "stdin:4"])

    def test_all_moves_agree_with_solving_each_child(self):
        moves = self.record("solve --all-moves 44444433211")["moves"]
        self.assertEqual(list(moves), list("123567"))
        for move, score in moves.items():
            self.assertEqual(self.record("solve 44444433211" + move)["score"], -score)
        output, _ = self.call("solve --all-moves --format csv 44444433211")
        (row,) = csv.DictReader(output.splitlines())
        self.assertEqual((row["move_4"], row["move_5"]), ("", str(moves["5"])))

    def test_a_spent_budget_gives_bounds(self):
        record = self.record("solve --no-book --nodes 10k start", status=1)
        self.assertTrue(record["status"] == "unsolved" and record["lower"] <= 1 <= record["upper"])

    def test_a_book_gives_what_the_search_gives(self):
        self.call("book --size 5x5 --plies 4 -o small.book")
        openings = ["start"] + [a + b for a in "12345" for b in ["", "1", "35", "422"]]
        searched = self.records("solve --size 5x5 --all-moves", *openings)
        read = self.records("solve --size 5x5 --book small.book", *openings)
        self.assertEqual(set(column(read, "origin")), {"book"})
        for found, truth in zip(read, searched):
            self.assertEqual([found["score"], truth["moves"][found["best"]]], [truth["score"]] * 2)
        self.assert_refused("--size 5x5", "solve --book small.book start")

    def test_a_dense_book_gives_the_same_from_the_same_bytes(self):
        for flags in ("", "--dense"):
            self.call(f"book --size 5x4 --plies 4 {flags} --force --jobs 1 -o one.book")
            self.call(f"book --size 5x4 --plies 4 {flags} --force --jobs 3 -o three.book")
            made = [(self.folder / name).read_bytes() for name in ("one.book", "three.book")]
            self.assertEqual(*made)
        openings = ["start", "3", "25", "331", "1234", "5544", "12345"]
        for how in ("--all-moves", "--weak --all-moves"):
            searched = self.records(f"solve --size 5x4 {how}", *openings)
            read = self.records(f"solve --size 5x4 --book one.book {how}", *openings)
            self.assertEqual(column(read, "moves"), column(searched, "moves"))
            self.assertEqual(column(read, "origin"), ["book"] * 4 + ["search"] * 3)
        self.assert_refused("at most 28 plies", "book --size 6x5 --plies 29 --dense -o big.book")

    def test_a_dense_builds_progress_is_not_taken_for_another(self):
        self.file("other.book.progress", "plywood-book-progress 1 4x4 2 dense\n")
        self.assert_refused("other options", "book --size 4x4 --plies 2 -o other.book")

    def test_a_list_of_one_wide_column_is_one_move(self):
        record = self.record(
            "analyze --game connect4 --size 12x4 --depth 1",
            self.file("a.jsonl", '{"moves": ["11"]}\n'),
        )
        self.assertEqual(record["position"], "k")

    def test_a_damaged_book_is_refused(self):
        self.call("book --size 4x4 --plies 2 -o good.book")
        good = (self.folder / "good.book").read_bytes()
        for cause, bad in [
            ("damaged", good[:-1]),
            ("damaged", good[:20] + bytes([good[20] ^ 1]) + good[21:]),
            ("version 3", good[:8] + b"\3" + good[9:]),
            ("not a", b""),
        ]:
            self.assert_refused(cause, "solve --size 4x4 start --book", self.file("bad.book", bad))

    def test_a_killed_book_build_resumes(self):
        if SANITIZED:
            self.skipTest("slow under a sanitizer")
        build = "book --size 6x5 --plies 3 -o resumed.book"
        progress = self.folder / "resumed.book.progress"
        process = self.start(build)
        self.wait_until(lambda: progress.exists() and progress.read_text().count("\n") > 5)
        process.kill()
        process.wait()
        progress.write_bytes(progress.read_bytes()[:-3])
        solving, total = re.search(r"solving (\d+) of (\d+)", self.call(build)[1]).groups()
        self.assertLess(int(solving), int(total))
        self.assertFalse(progress.exists())
        record = self.record("solve --size 6x5 --book resumed.book start")
        self.assert_has(record, outcome="draw", origin="book")

    def test_the_built_in_book_answers_to_eleven_plies_without_a_search(self):
        openings = ["4453", "444441515", "43451621377", "434516213771"]
        read = self.records("solve --all-moves", *openings)
        self.assertEqual(column(read, "origin"), ["book"] * 3 + ["search"])
        self.assertEqual(column(read, "nodes")[:3], [0] * 3)
        searched = self.records("solve --all-moves --no-book", *openings[2:])
        self.assertEqual(column(read, "moves")[2:], column(searched, "moves"))

    def test_a_board_that_is_planned_has_its_published_outcome_on_any_number_of_threads(self):
        """By Tromp's table of board sizes, the second player wins 8x4."""
        for threads in (2,) if SANITIZED else (1, 2, 8, 64):
            record = self.record(f"solve --size 8x4 --weak --jobs 1 --threads {threads} start")
            self.assert_has(record, outcome="loss")

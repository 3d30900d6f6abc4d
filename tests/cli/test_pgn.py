"""Reading PGN, and `annotate`."""

import csv
import re
import shutil
import subprocess

from support import SANITIZED, Case, column

QUICK = "analyze --depth 1"
SCHOLAR = """[Event "a \\"quoted\\" name"]
[White "=cmd"]
[Black "Victim"]

{Before.} 1.e4 {[%clk 0:05:00] [%eval 9.99] kept} e5!? (1...c5 $1 {a ) b} 2.Nf3) 2.Qh5 Nc6
3.Bc4 Nf6 ; oops
4.Qxf7# 1-0
"""


class Test(Case):
    def played(self, text, **how):
        return column(self.records(QUICK, self.file("game.pgn", text), **how), "played")

    def test_games_as_programs_write_them(self):
        for text, moves in [
            (
                "1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5 4.0-0 O-O 0-1",
                "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8",
            ),
            ("1.e4 (1.d4 d5 (1...Nf6 {a ) b})) 1. ... e5$1 +- *", "e2e4 e7e5"),
            ('[FEN "8/4P3/8/8/8/8/k7/4K3 w - - 0 1"]\n1.e8Q *', "e7e8q"),
            ('A title\n\n[Event "a"]\n1.e4\n[Event "b"] 1.Ngf3 1-0 1.c4', "e2e4 g1f3 c2c4"),
            ("1.e4 e5\n\n1.d4 -- 2.c4", "e2e4 e7e5 d2d4 0000 c2c4"),
            ('1.e4 {see\n[Event "x"]\n} e5\n%1.a3\n*', "e2e4 e7e5"),
        ]:
            self.assertEqual(self.played(text), moves.split())

    def test_json_is_not_taken_for_a_comment(self):
        record = self.record(QUICK, self.file("game.pgn", '{"fen": "1. e4"}'))
        self.assertIn("4P3", record["position"])

    def test_a_fault_costs_only_its_game(self):
        for fault, cause in [
            ("1.e4 e5 2.Ke3 Nc6 *", "ply 3: .Ke3"),
            ("1.e4 e5 {lost 2.Nf3 *", "comment"),
            ("1.e4 e5 (1...c5 2.Nf3 *", "variation"),
            ("1.e4 e5 " + "(1...c5 " * 2000, "nested"),
        ]:
            path = self.file(
                "game.pgn", f'[Event "a"]\n\n{fault}\n\n[Event "b"]\n\n1.d4 {{ok}} *\n'
            )
            records = self.records(QUICK, path, status=1)
            self.assertEqual(column(records, "status"), ["ok", "ok", "error", "ok"])
            self.assertEqual(column(records, "game"), [1, 1, 1, 2])
            self.assertRegex(records[2]["error"], cause)
        self.assertEqual(self.played('[Variant "Atomic"]\n1.e4 *', status=1), [None])

    def test_real_files_have_their_published_counts(self):
        lines = self.data("chess/pgn/counts.tsv").read_text().splitlines()
        for row in csv.DictReader(lines, delimiter="\t"):
            if not SANITIZED or int(row["moves"]) < 1000:
                records = self.records("perft --depth 0", self.data("chess/pgn") / row["file"])
                self.assertEqual(len(records), int(row["moves"]))
                self.assertEqual(column(records[-1:], "played"), row["last_move"].split())

    def test_the_history_of_a_game_counts(self):
        text = '[FEN "7k/8/8/8/8/8/2Q5/K7 w - -"]\n' + "Kb1 Kg8 Ka1 Kh8 " * 2
        self.assert_has(
            self.records("analyze --depth 5", self.file("a.pgn", text))[-1], score=0, best="g8h8"
        )

    def test_shards_take_whole_games(self):
        path = self.file("games.pgn", "1.e4 e5 * 1.d4 * 1.c4 c5 * 1.f4 *")
        records = self.records(f"{QUICK} --shard 2/2", path)
        self.assertEqual([(one["game"], one["index"]) for one in records], [(2, 3), (4, 6)])

    def test_annotate_keeps_everything_and_adds_it_once(self):
        broken = '[Event "broken"]\n1.Ke2   e5 *\n'
        once, errors = self.call(
            "annotate --depth 6", self.file("a.pgn", SCHOLAR + broken), status=1
        )
        self.assertIn("Ke2", errors)
        flat = " ".join(once.split())
        for kept in [
            SCHOLAR.split("\n")[0],
            "{Before.}",
            "[%clk 0:05:00] kept",
            "e5!?",
            "$1 {a ) b}",
        ]:
            self.assertIn(kept, flat)
        self.assertIn(broken, once)
        verdict = "{ Plywood's verdict: Nf6 allows mate in 1 (4.Qxf7#). }"
        self.assertIn("Nf6 $4 { [%eval #1] oops } " + verdict, flat)
        self.assertRegex(flat, r"Qxf7#\)\. \} \( 3\.\.\. .*\) 4\. Qxf7# 1-0")
        self.assertEqual(len(re.findall("%eval", once)), 6)
        self.assertNotIn("9.99", once)
        self.assertEqual(
            self.call("annotate --depth 6", self.file("b.pgn", once), status=1)[0], once
        )

    def annotated(self, content, options="", **how):
        self.call(
            f"annotate --depth 2 --force -o out.pgn {options}", self.file("in", content), **how
        )
        return (self.folder / "out.pgn").read_bytes()

    def test_the_moves_before_a_bad_one_are_reviewed(self):
        for rest in ("2.Ke3  {mine} Nc6 1-0", "Ke3 *", "{never closed 2.Nf3 *", "(1...c5 2.Nf3 *"):
            once = self.annotated(f'[Event "a"]\n\n1.e4 e5 {{ok}} {rest}\n', status=1)
            self.assertEqual((once.count(b"[%eval"), once.count(b"ok")), (2, 1), once)
            self.assertTrue(once.endswith(f"{rest}\n\n".encode()), once)
            self.assertEqual(self.annotated(once, status=1), once)
        for game, moves, legal, cause in [
            ("connect4", "445566771", 7, "won"),
            ("connect4", "4444444", 6, "full"),
            ("connect4", "4,4,9", 2, "not a column"),
            ("tictactoe", "4 0 4", 2, "not a legal move"),
        ]:
            records = self.records(f"annotate --game {game}", moves, status=1)
            self.assertEqual(column(records, "status"), ["ok"] * legal + ["error"])
            self.assertIn(cause, records[-1]["error"])

    def test_annotate_keeps_what_people_put_in(self):
        tags = '[White "ann"]\n[White ACPL "25"]\n'
        moves = "1. e4 e5\n% my line\n2. Qh5!? { Mistake. Nf3 was best. } (2. Nf3) *"
        written = self.annotated(f"{tags}\n{moves}\n", "--replace").decode()
        for kept in (tags, "\n% my line\n", "Qh5!?"):
            self.assertIn(kept, written)
        self.assertNotIn("Mistake", written)

    def test_a_game_goes_back_in_the_bytes_that_it_came_in(self):
        for encoding, name in [("cp1251", "Ђорђе Ќ ђ"), ("shift_jis", "表ソ、羽生"), ("latin1", "Zoë")]:
            tag, comment = f'[White "{name}"]'.encode(encoding), f"{name} ".encode(encoding)
            for options in ("", f"--encoding {encoding}"):
                written = self.annotated(tag + b"\n\n1. e4 {" + comment + b"} *\n", options)
                self.assertTrue(tag in written and comment + b"}" in written, written)
        mixed = '[White "Zoë"]\n'.encode("latin-1") + "\n1. ♘f3 {déjà} *\n".encode()
        written = self.annotated(mixed + '\n[White "Zoë"]\n\n1. e4 *\n'.encode())
        for part in ("Zoë".encode("latin-1"), "déjà".encode(), "Zoë".encode()):
            self.assertIn(part, written)
        name = "Иван".encode("cp1251")
        self.assertIn(name, self.annotated(b"white,moves\n" + name + b",e4\n"))

    def test_annotate_starts_no_line_with_what_would_hide_it(self):
        self.file("in.pgn", '[Event "a"]\n\n % 1. e4 ;}\n # e5 *\n')
        self.call("annotate --nodes 100 in.pgn -o out.pgn")
        self.assertEqual(
            column(self.records("perft --depth 0 out.pgn"), "played"), ["e2e4", "e7e5"]
        )

    def test_annotate_writes_rows_and_a_summary(self):
        rows = self.records("annotate --depth 6 --summary players.csv", self.file("a.pgn", SCHOLAR))
        self.assert_has(rows[5], played_san="Nf6", mark="blunder", played_mate=-1)
        self.assertTrue(all(row["loss"] == 0 for row in rows if row["best"] == row["played"]))
        white, black = csv.DictReader((self.folder / "players.csv").read_text().splitlines())
        self.assert_has(white, player="'=cmd", games="1", moves="4", blunders="0")
        self.assertAlmostEqual(
            float(black["average_centipawn_loss"]), sum(column(rows[1::2], "loss")) / 3, 1
        )

    def test_pgn_extract_reads_what_annotate_writes(self):
        peer = shutil.which("pgn-extract", path="/usr/games:/usr/bin")
        if not peer:
            self.skipTest("pgn-extract is not installed")
        names = ["variations", "lichess-clk-eval", "cutechess-fischerrandom", "wcc_2023"]
        self.call(
            "annotate --depth 2 -o out.pgn", *[self.data(f"chess/pgn/{name}.pgn") for name in names]
        )
        done = subprocess.run(
            [peer, "--quiet", "-s", "-w9999", self.folder / "out.pgn"],
            capture_output=True,
            text=True,
        )
        self.assertEqual((done.stderr, done.stdout.count("[Event ")), ("", 9))

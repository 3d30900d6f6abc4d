"""Checkers games in Portable Draughts Notation: reading, reviewing and writing them."""

from pathlib import Path

from support import Case, column

EXAMPLE = Path(__file__).parents[2] / "examples/checkers.pdn"
READ = "perft --game checkers --depth 0"
REVIEW = "annotate --depth 6"
PLAYED = ["11-15", "22-18", "15x22", "25x18"]
# 8-3 gives one man and takes two, which are all that Black has.
SHOT = '[Black "Ann"]\n[White "Bob"]\n[FEN "W:W8,9,15:B5,7"]\n'


class Test(Case):
    def read(self, text, status=0):
        return self.records(READ, self.file("in.txt", text), status=status)

    def test_movetext_as_programs_and_books_write_it(self):
        for text in [
            "1. 11-15 22-18 2. 15x22 25x18 *",
            "1.11-15 22-18\n2.15-22 25:18 1/2-1/2",
            "1. 11 - 15! 1... 22–18(?) $2 2. 15 × 22* +- 25X18 ½-½",
            "% a line\nA title, 1-0\n\n[Event 'x']\n1. 11-15, 22-18; 15x22 % 9-13\n 25x18 2-0",
            "{first} 1. 11-15 (1. 9-14 (1. 9-13 or so 1-0) {)}) 22-18 {two\nlines} 15x22 25x18",
            '[Event "a"]\n[Event "b"]\n[GameType "21,B,8,8,N1,0"]\n11-15 22-18 15x22 25x18 0-0',
            '```pdn\n[Setup "1"] [FEN "B:W21-32:B01-12."] 1. 11-15 22-18 15x22 25x18 *\n```',
        ]:
            with self.subTest(text):
                records = self.read(text)
                self.assertEqual(column(records, "played"), PLAYED)
                self.assertEqual(set(column(records, "game")), {1})

    def test_games_are_told_apart_and_keep_their_tags(self):
        text = '[Red "Ann"]\n[White "Bob"]\n[Result "1-0"]\n[BlackRating "1800"]\n'
        text += "1. 11-15 {[%clock w0:10:00 B0:09:58]} 22-18 {[%clk 0:09:00]} *\n"
        text += "1. 9-13 22-18\n1. 9-14 0-2\n"
        text += '[FEN "W:W18:B9"]\n[FEN "B:W18:B9"] *\n[Event "x"] /FEN "W:W18:B1"/ 1. ... 18-15'
        records = self.read(text)
        self.assertEqual(column(records, "game"), [1, 1, 2, 2, 3, 4, 5, 6])
        self.assert_has(records[0], black="Ann", white="Bob", player="Ann", result="1-0")
        self.assert_has(records[0], clock=598, black_elo=1800, source=f"{self.folder}/in.txt:5")
        self.assert_has(records[1], player="Bob", clock=540)
        self.assert_has(records[4], result="0-1")
        self.assert_has(records[5], position="W:W18:B9", played=None)
        self.assert_has(records[7], position="W:W18:B1", played="18-15")

    def test_other_kinds_of_draughts_are_refused_by_name(self):
        for text, name in [
            ('[GameType "20"] 1. 32-28', "international draughts"),
            ('[GameType "22,W,8,8,N2,1"] 1. 21-17', "Italian draughts"),
            ('[GameType "23"] 1. 11-15', "pool checkers"),
            ('[GameType "25"] 1. c3-d4', "Russian draughts"),
            ('[GameType "21,W,8,8,A0,0"] 1. c3-d4', "lays the board out otherwise"),
            ('[Variant "Frisian"] 1. 11-15', "Frisian"),
            ("1. 32-28 19-23", "international draughts"),
            ("1. c3-d4 f6-g5", "Russian or Brazilian"),
            ("1. 21-18 10-13", "Italian draughts"),
            ('[FEN "W:W31-50:B1-20"]', "international draughts"),
            ('[FEN "W:W23:B9"] 1. 23-19 9-13 2. 19-41 13-37', "international draughts"),
        ]:
            with self.subTest(text):
                refused, following = self.read(text + " *\n1. 11-15 *\n", status=1)
                self.assertIn(name, refused["error"])
                self.assert_has(following, game=2, played="11-15")

    def test_the_legal_moves_before_a_fault_are_kept(self):
        for rest, cause in [
            ("9-13", "captures are compulsory"),
            ("15x52", "not a legal move"),
            ("resigns", "'resigns' is not a move"),
            ("{lost", "comment is never closed"),
            ("(9-13", "variation is never closed"),
            ('/FEN "B:W18:B1"/ 1-5', "new position"),
        ]:
            with self.subTest(rest):
                records = self.read(f'1. 11-15 22-18\n2. {rest}\n[Event "b"]\n1. 9-13 *', status=1)
                self.assertEqual(column(records, "played"), ["11-15", "22-18", None, "9-13"])
                self.assertIn(cause, records[2]["error"])

    def test_a_short_capture_is_read_only_if_the_game_tells_which(self):
        start = '[FEN "B:W14,15,22,23,32:B10"] 1. '
        for moves, route in [
            ("10x26 23-19", "10x17x26"),
            ("10x26 22-17", "10x19x26"),
            ("10x19x26", "10x19x26"),
        ]:
            self.assertEqual(self.read(start + moves)[0]["played"], route)
        self.assertIn("could be", self.read(start + "10x26 32-28", status=1)[0]["error"])
        self.assertEqual(len(self.read('[FEN "B:W6,7,14,15:BK2"] 1. 2x2')), 1)

    def test_a_position_may_be_a_game_or_have_counters(self):
        for text, position in [
            ("R:W18,24:R12,16:H0:F1", "B:W18,24:B12,16"),
            ("B:WK18:BK1:H7:F30", "B:WK18:BK1:H7"),
            ('[FEN "W:W18:B9"] 1... 18-14', "B:W14:B9"),
            (
                "11-15 22-18 15x22",
                "W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22",
            ),
        ]:
            self.assertEqual(self.record(READ, text)["position"], position)
        analyze = "analyze --game checkers --depth 1"
        self.assertIn("forty-move", self.record(analyze, "B:WK18:BK1:H80")["warnings"][0])
        twice = '[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 2
        self.assertIn("repetition", self.record(analyze, twice)["warnings"][0])
        self.assertIn("who is to move", self.record(READ, "?:W18:B9", status=1)["error"])

    def test_only_the_name_of_the_file_itself_chooses_checkers(self):
        (self.folder / "from.pdn.site").mkdir()
        self.assert_has(
            self.record("perft --depth 0", self.file("from.pdn.site/a.pgn", "1. e4 *")),
            played="e2e4",
        )

    def test_games_in_tables_and_lines(self):
        table = 'white,black,winner,initial_fen,moves\nBob,Ann,black,"B:W18:B9",9-13 18-15\n'
        first, second = self.records(f"{REVIEW} --game checkers", self.file("games.csv", table))
        self.assert_has(first, player="Ann", position="B:W18:B9", result="1-0")
        self.assert_has(second, player="Bob", white="Bob", played="18-15")
        self.assertEqual(self.record(READ, "games.csv")["position"], "B:W15:B13")
        records = self.records(f"{REVIEW} --game checkers -", stdin="11-15 22-18\n9-13\n")
        self.assertEqual(column(records, "game"), [1, 1, 2])

    def test_a_review_gives_marks_and_reasons(self):
        games = SHOT + "1... 8-3 5x14 3x17 0-1\n\n" + SHOT + "1... 9-6 *\n\n"
        games += '[FEN "B:W8,9,15:B1,7"] 1. 1-5 *\n'
        records = self.records(REVIEW, self.file("games.pdn", games))
        self.assertEqual(column(records[:3], "mark"), [None] * 3)
        self.assert_has(records[0], played_outcome="win", loss=0, player="Bob")
        self.assert_has(records[3], reason="missed_mate", best="8-3")
        self.assert_has(records[4], reason="mate", refutation=["8-3", "5x14", "3x10x17"])
        hung = self.records(
            f"{REVIEW} --game checkers", "1. 9-13 24-19 2. 5-9 28-24 3. 11-15 21-17 4. 1-5"
        )
        self.assert_has(hung[-1], mark="blunder", reason="material")
        self.assertIn("loses a piece after 17-14", hung[-1]["verdict"])

    def test_written_games_keep_their_text_and_gain_nothing_twice(self):
        text = "Léon's games\n" + EXAMPLE.read_text().replace(
            "24-19", "24-19 {Né.} (1... 22-18)", 1
        )
        text += '\n[GameType "20"]\n1. 32-28 *\n\n' + SHOT + "1... 9-6! % so\n2. 7-99 *\n"
        self.file("in.pdn", text.encode("latin-1"))
        self.call(f"{REVIEW} in.pdn -o once.pdn", status=1)
        self.call(f"{REVIEW} once.pdn -o twice.pdn", status=1)
        once = (self.folder / "once.pdn").read_bytes()
        self.assertEqual((self.folder / "twice.pdn").read_bytes(), once)
        for kept in ("Léon's", "{Né.} (1... 22-18)", "1. 32-28 *", "9-6! {", "(1... 8-3", "$4"):
            self.assertIn(kept.encode("latin-1"), once)
        before, after = (self.records(READ, name, status=1) for name in ("in.pdn", "once.pdn"))
        self.assertEqual(column(after, "position"), column(before, "position"))
        self.assert_refused("PDN holds checkers", "annotate e4 --format pdn")
        self.assert_refused("PGN holds chess", "annotate in.pdn -o out.pgn")

    def test_a_review_resumes_and_shards(self):
        self.file("in.pdn", "".join(f"1. {n}-{n + 4} 23-18 *\n\n" for n in (9, 10, 11, 12)))
        output = self.folder / "out.pdn"
        self.call(f"{REVIEW} in.pdn -o out.pdn")
        whole = output.read_text()
        output.write_text(whole[: len(whole) * 2 // 3])
        self.call(f"{REVIEW} in.pdn -o out.pdn --resume")
        self.assertEqual(output.read_text(), whole)
        self.assertEqual(column(self.records(f"{REVIEW} in.pdn --shard 2/2"), "game"), [2, 2, 4, 4])

    def test_a_game_that_was_played_is_saved_as_pdn(self):
        play = "play --game checkers --first human --second engine --depth 4 -o game.pdn"
        self.call(play, "W:W8,9,15:B5,7", stdin="5x14\n")
        records = self.records(READ, "game.pdn")
        self.assertEqual(column(records, "played"), ["8-3", "5x14", "3x10x17"])
        self.assert_has(records[0], black="Human", result="0-1")

"""Checkers against published counts, its rules one by one, and endings from the manuals."""

from support import SANITIZED, SEARCHES, Case

PERFT = [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128]  # Aart Bik's
RING = "B:W6,7,14,15:BK2"  # the king can go round either way


class Test(Case):
    def moves(self, position):
        return sorted(self.record("perft --game checkers --depth 1 --divide", position)["divide"])

    def test_perft(self):
        depths = range(1, 7 if SANITIZED else 12)
        counts = [
            self.record(f"perft --game checkers --depth {depth}")["nodes"] for depth in depths
        ]
        self.assertEqual(counts, PERFT[: len(counts)])

    def test_captures(self):
        self.assertEqual(self.moves("B:W18,26:B1,14"), ["14x23x30"])
        self.assertEqual(self.moves(RING), ["2x11x18x9x2", "2x9x18x11x2"])
        # A man that is crowned stops, and a king goes on.
        self.assertEqual(self.moves("B:W26,27:B22"), ["22x31"])
        self.assertEqual(self.moves("B:W26,27:BK22"), ["22x31x24"])

    def test_a_side_that_cannot_move_has_lost(self):
        for position in ("B:W8,11:B4", "B:W20:B"):
            self.assert_has(
                self.record("analyze --game checkers", position), status="over", outcome="loss"
            )

    def test_positions_as_pdn_writes_them(self):
        for text in ("W:BK1,2-4:WK31,18", '[FEN "w:W18, k31:B4,3,2,K1."]'):
            record = self.record("analyze --game checkers --depth 1", text)
            self.assertEqual(record["position"], "W:W18,K31:BK1,2,3,4")
        for text, cause in [
            ("B:W33:B1", "from 1 to 32"),
            ("B:W5:B5", "twice"),
            ("B:W2:B9", "write K2"),
            ("B:W32:B1-13", "more than 12"),
            ("B:W:B1", "no piece"),
            ("B:W18", "side to move"),
        ]:
            self.assertIn(cause, self.record("analyze --game checkers", text, status=1)["error"])

    def test_every_search_finds_the_shot(self):
        """White gives one man and takes two."""
        for search in [*SEARCHES, "--search minimax"]:
            record = self.record(f"analyze --game checkers --depth 4 {search}", "W:W8,9,15:B5,7")
            self.assert_has(record, best="8-3", outcome="win", plies=3)

    def test_two_kings_beat_one_and_one_draws_with_one(self):
        play = "play --game checkers --first engine --second engine --threads 1 --depth"
        self.assertIn("Black wins", self.call(f"{play} 10", "B:WK32:BK1,K2")[0])
        self.assertIn("draw", self.call(f"{play} 10", "B:WK32:BK1")[0])

    def test_a_capture_may_be_named_by_its_ends(self):
        play = "play --game checkers --first human --second human"
        self.assertIn("Black wins", self.call(play, "B:W18,26:B14", stdin="14x30\n")[0])
        self.assertIn("could be", self.call(play, RING, stdin="2x2\nquit\n")[0])

    def test_whites_view_is_the_second_players(self):
        for side in "BW":
            position = f"{side}:W21-32:B1-8"
            record = self.record("analyze --game checkers --depth 4 --pov white", position)
            self.assertGreater(record["score"], 200)

    def test_a_tree_takes_a_position_in_brackets(self):
        text, _ = self.call("tree --game checkers --depth 1", '[FEN "B:W18,26:B14"]')
        self.assertIn("14x23x30", text)

    def test_mcts_finds_the_shot_by_either_kind_of_leaf(self):
        for leaves in ("playout", "evaluate"):
            analyze = f"analyze --game checkers --search mcts --leaves {leaves}"
            self.assert_has(self.record(analyze, "W:W8,9,15:B5,7"), best="8-3", outcome="win")

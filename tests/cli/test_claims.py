"""Whatever the budget, a mate or an outcome that the program states is true."""

import re

from support import SANITIZED, Case

# Each with the moves to its shortest mate, negative for the side that is mated.
MATES = {
    "6k1/5ppp/8/8/8/8/3r1PPP/R5K1 w - - 10 30": 2,
    "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10": 2,
    "k7/8/8/2K5/8/8/8/7R w - - 0 1": 2,
    "k7/8/2K5/8/8/8/8/7R b - - 1 1": -2,
}
# Here the first moves that a search tries are mated, but others are not.
NOT_LOST = [
    "2bq2n1/1r1kp3/1n3b1r/p2P1ppp/1P1P1B2/4N1PN/P3PP1P/R1Q1KBR1 b - - 4 21",
    "5r2/1bp2B1k/p1q1pQ2/1p6/8/2P1R1Pr/P4N2/4R1K1 w - - 3 34",
    "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3",
]
BUDGETS = [30, 2000] if SANITIZED else [3, 10, 30, 100, 300, 1000, 2000, 10_000]
SEARCHES = ["", "--full-width --eval fast --search ybw --threads 2", "--multipv 3 --threads 2"]
SEARCHES += [] if SANITIZED else ["--search minimax"]


class Test(Case):
    def assert_possible(self, fen, mate):
        """A mate may be longer than the shortest, never shorter."""
        self.assertGreaterEqual(mate / MATES[fen], 1, fen)

    def assert_end_in_mate(self, lines):
        """Takes a position, a mate in moves and its variation for each line."""
        self.assertTrue(lines)
        for fen, mate, moves in lines:
            self.assertEqual(len(moves), 2 * mate - 1 if mate > 0 else -2 * mate, fen)
        script = [f"position fen {fen} moves {' '.join(pv)}\ngo depth 1\n" for fen, _, pv in lines]
        output, _ = self.call("uci", stdin="".join(script))
        self.assertEqual(output.count("bestmove 0000"), len(lines))
        self.assertNotIn("error", output)

    def test_analyze_invents_no_mate(self):
        claims = set()
        for options in (f"{search} --nodes {nodes}" for search in SEARCHES for nodes in BUDGETS):
            for record in self.records(f"analyze {options}", *MATES, *NOT_LOST):
                fen = record["position"]
                if fen in NOT_LOST:
                    self.assertGreaterEqual(record.get("mate", 0), 0, options)
                elif "mate" in record:
                    self.assert_possible(fen, record["mate"])
                for line in [record, *record.get("lines", [])]:
                    if "mate" in line:
                        claims.add((fen, line["mate"], tuple(line["pv"])))
        self.assertLessEqual(set(MATES), {fen for fen, _, _ in claims})
        self.assert_end_in_mate(claims)

    def test_uci_invents_no_mate_with_a_kept_table(self):
        claims = set()
        for fen in [*MATES, *NOT_LOST]:
            script = f"position fen {fen}\n" + "".join(f"go nodes {n}\n" for n in BUDGETS)
            output, _ = self.call("uci", stdin=script)
            for mate, moves in re.findall(r"score mate (-?\d+) .* pv (.*)", output):
                claims.add((fen, int(mate), tuple(moves.split())))
        for fen, mate, _ in claims:
            if fen in NOT_LOST:
                self.assertGreater(mate, 0, fen)
            else:
                self.assert_possible(fen, mate)
        self.assertLessEqual(set(MATES), {fen for fen, _, _ in claims})
        self.assert_end_in_mate(claims)

    def test_mcts_reports_the_mates_that_it_proves(self):
        claims = set()
        for threads in (1, 2) if SANITIZED else (1, 2, 8):
            for options in ("--multipv 2", "--hash 1", "--leaves playout --playouts 2k"):
                search = f"analyze --search mcts --threads {threads} {options}"
                for record in self.records(search, *list(MATES)[2:]):
                    self.assertEqual("mate" in record, "outcome" in record, record)
                    for line in [record, *record.get("lines", [])]:
                        if "mate" in line:
                            self.assert_possible(record["position"], line["mate"])
                            claims.add((record["position"], line["mate"], tuple(line["pv"])))
        self.assertEqual({fen for fen, _, _ in claims}, set(list(MATES)[2:]))
        self.assert_end_in_mate(claims)

    def test_a_full_tree_keeps_the_line_of_its_mate(self):
        if SANITIZED:
            self.skipTest("too slow under a sanitizer")
        fen = "2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - - 0 1"
        record = self.record("analyze --search mcts --threads 1 --hash 1 --playouts 1M", fen)
        self.assert_end_in_mate([(fen, record["mate"], record["pv"])])

    def test_a_proven_win_has_plies_however_it_was_found(self):
        # The last captures lie beyond the depth.
        for search in ("--depth 1", "--depth 1 --threads 2", "--search mcts"):
            record = self.record(f"analyze --game checkers {search}", "B:W18,26:B1,14")
            self.assert_has(record, outcome="win", plies=1)
            record = self.record(f"analyze --game checkers {search}", "W:W18:B9,10")
            self.assert_has(record, outcome="loss", plies=2)

    def test_annotate_writes_no_mate_that_can_be_parried(self):
        game = self.file("game.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n")
        for nodes in BUDGETS:
            text, _ = self.call(f"annotate --nodes {nodes}", game)
            before, after = text.split("Nf6", 1)
            self.assertNotIn("[%eval #", before)
        self.assertIn("[%eval #1]", after)

    def test_connect4_outcomes_agree_with_the_solver(self):
        games = ["27573772361321663724362213661574", "6213724444421524673215767767233"]
        games += ["16357157437461355316457465722", "656111255627271542471671672526"]
        positions = [moves[: len(moves) - back] for moves in games for back in range(6)]
        truth = self.records("solve", *positions)
        claims = 0
        for search in ["alphabeta", "ybw --threads 2", "minimax", "mcts"]:
            for nodes in BUDGETS:
                options = f"analyze --game connect4 --no-book --search {search} --nodes {nodes}"
                for record, solved in zip(self.records(options, *positions), truth):
                    claims += "outcome" in record
                    self.assertEqual(record.get("outcome", solved["outcome"]), solved["outcome"])
                    self.assertGreaterEqual(record.get("plies", 42), solved["plies"])
        self.assertGreater(claims, len(positions))

    def test_play_calls_no_drawn_game_lost(self):
        # The first moves tried lose at once, and only the last cell blocks.
        for nodes in range(1, 40, 8 if SANITIZED else 1):
            players = f"--first alphabeta --second alphabeta --nodes {nodes}"
            output, _ = self.call(f"play --game tictactoe {players}", ".../.O./XX.")
            self.assertNotIn("wins", re.search(r"O plays.*", output)[0])

    def test_the_evaluation_judges_small_endings_as_the_tablebases_do(self):
        if SANITIZED:
            self.skipTest("slow under a sanitizer")
        signs = {
            "8/4k3/8/8/8/8/5P1K/8 b - -": 0,
            "8/2K5/8/6Q1/8/8/p7/k7 b - -": 0,
            "6k1/8/8/7P/8/3B4/8/4K3 w - -": 0,
            "k7/8/8/P7/8/4B3/8/4K3 w - -": 0,  # only one way out of a check keeps the corner
            "8/1B1K4/5k2/8/7P/8/8/8 w - -": 0,  # taking a new queen gains more than a queen
            "8/8/p7/7b/5k2/8/3K4/8 b - -": 0,
            "6k1/4n3/6K1/8/8/8/7R/8 w - -": 1,
            "8/8/8/3k4/r5K1/1N6/8/8 w - -": -1,
        }
        search = "analyze --nodes 100k --depth 100"  # a depth keeps the bitbases out of it
        for fen, record in zip(signs, self.records(search, *signs), strict=True):
            self.assertEqual((record["score"] >= 100) - (record["score"] <= -100), signs[fen], fen)

    def test_a_board_full_of_queens_is_searched(self):
        fen = "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq - 0 1"
        for options in ("", "--full-width --eval fast"):
            self.assert_has(self.record(f"analyze --depth 1 --nodes 100k {options}", fen), depth=1)

    def test_tablebases_serve_many_threads(self):
        fens = [f"6k1/8/7{b}/8/8/5{a}2/1p6/1K6 w - - 0 1" for a in "QRBNP" for b in "qrbnp"]
        tables = self.data("chess/syzygy")
        for options in ["--threads 4 --jobs 1", "--threads 1 --jobs 8"] * 3:
            _, errors = self.call(f"analyze --nodes 2k {options} --syzygy {tables}", *fens)
            self.assertNotIn("munmap", errors)

"""Chess endings of up to four men, without tablebases. The outcomes are Syzygy's."""

from support import SANITIZED, Case

ROOK_AND_KNIGHT = "8/8/6n1/8/4R3/7K/k7/8 b - -"  # Black loses, in over 20 moves
# The search alone misjudges each of these.
SIGNS = {
    "4k3/8/8/8/R7/6q1/8/7K w - -": 0,
    "6K1/8/8/5P2/8/1k5p/8/8 b - -": 0,
    "8/2PK4/8/3q4/8/3k4/8/8 w - -": 0,
    "8/5K2/8/8/7n/8/2R5/7k w - -": 0,
    "8/8/8/8/5K2/8/3P2k1/r7 w - -": 0,
    ROOK_AND_KNIGHT: -1,
}


def sign(line):
    score = line["mate"] * 1000 if "mate" in line else line["score"]
    assert score == 0 or abs(score) >= 500, line
    return (score > 0) - (score < 0)


class Test(Case):
    def setUp(self):
        super().setUp()
        if SANITIZED:
            self.skipTest("slow under a sanitizer")

    def test_outcomes_are_right_at_any_budget_and_on_any_threads(self):
        for nodes, threads in [(1, 1), (300, 2), (20_000, 1), (20_000, 8)]:
            records = self.records(f"analyze --nodes {nodes} --threads {threads}", *SIGNS)
            self.assertEqual([sign(record) for record in records], list(SIGNS.values()))
            self.assertEqual(records[0]["wdl"], [0, 1000, 0])

    def test_lines_are_ranked_and_scored_as_the_tablebases_have_them(self):
        tables = self.data("chess/syzygy")
        fens = ["8/8/1KP5/3r4/8/8/8/k7 w - -", "7k/8/8/8/1p6/8/P7/K7 w - -", *SIGNS]
        truths = self.records(f"analyze --depth 1 --multipv 50 --syzygy {tables}", *fens)
        for count in (1, 2, 50):
            records = self.records(f"analyze --nodes 3k --multipv {count}", *fens)
            for record, truth in zip(records, truths, strict=True):
                signs = {line["best"]: sign(line) for line in truth["lines"]}
                lines = record.get("lines", [record])
                self.assertEqual([sign(line) for line in lines], list(signs.values())[:count])
                self.assertEqual(
                    [sign(one) for one in lines], [signs[one["best"]] for one in lines]
                )

    def test_a_given_move_gets_its_own_outcome(self):
        saavedra = "8/2P5/8/8/3r4/8/2K5/k7 w - -"
        for move, expected in [("c7c8r", 1), ("c7c8q", 0)]:
            record = self.record(f"analyze --nodes 10 --only-moves {move}", saavedra)
            self.assertEqual((record["best"], sign(record)), (move, expected))

    def test_no_win_is_claimed_that_the_fifty_move_rule_prevents(self):
        self.assert_has(self.record("analyze --nodes 20k", f"{ROOK_AND_KNIGHT} 96 80"), score=0)

    def test_a_third_repetition_saves_a_lost_ending(self):
        position = "position fen 8/8/8/4k3/8/8/R7/K7 w - - moves "
        position += "a1b1 e5e6 b1a1 e6e5 a1b1 e5e6 b1a1"
        output, _ = self.call("uci", stdin=f"{position}\ngo nodes 5000\n")
        self.assertRegex(output, r"score cp 0 .*\nbestmove e6e5")

    def test_a_result_does_not_depend_on_what_was_solved_before(self):
        options = "analyze --nodes 5k --threads 1 --jobs 1"
        first, second = self.records(options, ROOK_AND_KNIGHT, ROOK_AND_KNIGHT)
        self.assert_has(second, **{name: first[name] for name in ("score", "pv", "nodes")})

    def test_a_stop_during_the_solving_still_gives_a_searched_move(self):
        script = "position fen 6K1/8/8/5P2/8/1k5p/8/8 b - - 0 1\ngo infinite\nstop\n"
        output, _ = self.call("uci", stdin=script)
        self.assertRegex(output, r" nodes 10000 .*\nbestmove ")

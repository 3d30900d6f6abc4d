"""`annotate`: marks, verdicts and the tables that sum them up."""

import csv
import json
import math
import random
import shlex
import statistics
import sys

from support import SANITIZED, Case, column

SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#"
LICHESS = """[White "A"]
[Black "B"]

1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 { [%clk 1:02:03.5] } { C20 King's Pawn Game }
2. Qh5?! { (0.20 → -0.40) Inaccuracy. Nf3 was best. } { [%eval -0.4] } (2. Nf3 Nc6) (2. Bc4)
2... Nc6 $2 { [%eval 0.1] Mistake. d6 was
best. I doubt that. } (2... d6 { mine } 3. Bc4) 3. Bc4!? { Ann said: Mistake. Qf3 was best. } (3. Qf3)
3... Nf6?? { Checkmate is now unavoidable. g6 was best. } (3... g6 4. Qf3) 4. Qxf7# 1-0
"""


def sign(number):
    return (number > 0) - (number < 0)


def chances(record, prefix):
    mate = record.get(prefix + "mate")
    score = 1000 * sign(mate) if mate else max(-1000, min(1000, record[prefix + "score"]))
    return 100 / (1 + math.exp(-0.00368208 * score))


def lichess_accuracy(course, side):
    """From White's winning chances at the start and after each move."""
    width = max(2, min(8, (len(course) - 1) // 10))
    windows = [course[:width]] * (width - 2)
    windows += [course[start : start + width] for start in range(len(course) - width + 1)]
    weights = [max(0.5, min(12, statistics.pstdev(window))) for window in windows][side::2]
    drops = [(a - b) * (-1) ** side for a, b in zip(course, course[1:])][side::2]
    moves = [max(0, min(100, 103.1668 * math.exp(-0.04354 * drop) - 2.1669)) for drop in drops]
    weighted = sum(a * w for a, w in zip(moves, weights)) / sum(weights)
    return (weighted + statistics.harmonic_mean([max(1, a) for a in moves])) / 2


class Test(Case):
    def rows(self, name):
        with open(self.folder / name, newline="") as table:
            return list(csv.DictReader(table))

    def random_games(self, count):
        """Of Connect Four on 5x4, some of them played to the end."""
        chance = random.Random(1)
        lines = ["".join(chance.sample("12345" * 4, 20)) for _ in range(count)]
        prefixes = [line[:length] for line in lines for length in range(1, 21)]
        records = self.records("solve --size 5x4 -", stdin="\n".join(prefixes), status=1)
        legal = {r["position"] for r in records if r["status"] != "error"}
        return [max((p for p in legal if line.startswith(p)), key=len) for line in lines]

    def test_exact_marks_follow_from_solving_each_position(self):
        games = self.random_games(12)
        for jobs in (1, 2, 8):
            call = f"annotate --game connect4 --size 5x4 --jobs {jobs} -"
            records = self.records(call, stdin="\n".join(games))
            self.assertEqual(column(records, "played"), list("".join(games)))
            after = [game[: ply + 1] for game in games for ply in range(len(game))]
            replies = self.records("solve --size 5x4 -", stdin="\n".join(after))
            befores = self.records(
                "solve --size 5x4 -", stdin="\n".join(column(records, "position"))
            )
            for record, before, reply in zip(records, befores, replies, strict=True):
                best, played = before["score"], -reply["score"]
                slower = "inaccuracy" if best > played > 0 else None
                mark = [slower, "mistake", "blunder"][sign(best) - sign(played)]
                self.assert_has(record, score=best, played_score=played, mark=mark)
                self.assertEqual(record["moves"][record["best"]], best)
                self.assertEqual("verdict" in record, mark is not None)

    def test_a_short_budget_claims_only_what_is_proven(self):
        games = "\n".join(self.random_games(6))
        call = "annotate --game connect4 --size 5x4 --jobs 1 --threads 1 -"
        truths = self.records(call, stdin=games)
        for nodes in (1, 30, 300):
            records = self.records(f"{call} --nodes {nodes}", stdin=games, status=1)
            for record, truth in zip(records, truths, strict=True):
                for name in ("score", "played_score", "mark", "outcome", "played_outcome"):
                    self.assertIn(record.get(name), (None, truth.get(name)), record)
                for prefix in ("", "played_"):
                    if prefix + "score" in record:
                        self.assertEqual(record.get(prefix + "plies"), truth.get(prefix + "plies"))
                self.assertNotRegex(record.get("verdict", ""), "(wins|loses) by")
                if record["status"] == "unsolved" and "mark" not in record:
                    self.assertIn("Not proven", record["verdict"])
                if "played_lower" in record:
                    span = range(record["played_lower"], record["played_upper"] + 1)
                    self.assertIn(truth["played_score"], span)

    def test_summaries_count_the_moves_that_could_not_be_judged(self):
        if SANITIZED:
            self.skipTest("it would take long")
        call = "annotate --game connect4 --size 9x7 --nodes 1k --summary a.csv --games b.csv"
        self.call(call, "5247", "121212", status=1)
        first, _ = self.rows("a.csv")
        self.assertEqual(first["games"], "2")
        self.assertEqual(int(first["moves"]) + int(first["unjudged_moves"]), 5)
        self.assert_has(self.rows("b.csv")[0], moves="0", accuracy="", unjudged_moves="2")

    def test_summaries_cover_the_moves_before_a_bad_one(self):
        players = {"white": {"user": {"name": "ann"}}, "black": {"user": {"name": "bo"}}}
        games = [
            {"players": players, "winner": "black", "moves": "e4 e5 Nf3 Qh4 Nxh4 Ke5"},
            {"players": players, "moves": "e5"},
        ]
        call = "annotate --depth 3 --summary a.csv --games b.csv -"
        self.call(call, stdin="\n".join(map(json.dumps, games)), status=1)
        ann, bo = self.rows("a.csv")
        self.assert_has(ann, player="ann", games="1", moves="3", unjudged_moves="0")
        self.assert_has(bo, player="bo", games="1", moves="2", blunders="1")
        rows = [(row["player"], row["result"], row["moves"]) for row in self.rows("b.csv")]
        unread = [("ann", "*", "0"), ("bo", "*", "0")]
        self.assertEqual(rows, [("ann", "0-1", "3"), ("bo", "0-1", "2"), *unread])

    def test_the_table_says_what_threw_the_game_away(self):
        output, _ = self.call("annotate --game connect4 1")
        self.assertIn("Blunder: playing 1 throws away the win and loses in 40 plies", output)
        self.assertIn("playing 4 wins in 41 plies", output)

    def test_the_other_solvable_games(self):
        records = self.records("annotate --game tictactoe 410 4,0")
        self.assertEqual(column(records, "mark"), [None, "mistake", None, None, None])
        # The last stone ends in South's store, so South moves twice.
        again = self.records("annotate --game kalah --size 3x2", "2 1")
        self.assertEqual([record["position"][-1] for record in again], ["s", "s"])
        self.assertEqual(again[0]["played_score"], again[1]["score"])

    def test_what_is_no_game_costs_one_record(self):
        board = "/".join(["." * 7] * 5 + ["...x..."])
        records = self.records("annotate --game connect4 4", board, "9", "start", "3", status=1)
        self.assertEqual(column(records, "game"), [1, 2, 3, 4, 5])
        for record, cause in zip(records[1:], ["order of its moves", "not a column", "no moves"]):
            self.assertIn(cause, record["error"])
        self.assert_refused("PGN", "annotate --game connect4 --format pgn 4")
        self.assert_refused("--format pgn", "annotate --pov white", SCHOLAR)
        self.assert_refused("--depth", "annotate --game connect4 --depth 3 4")

    def test_games_come_from_arguments_tables_and_json(self):
        table = self.file("games.csv", f"White,Black,moves\nAnn,Bo,{SCHOLAR}\nC,D,e2e4 e7e5\n")
        records = self.records("annotate --depth 2", table)
        self.assertEqual(column(records, "game"), [1] * 7 + [2] * 2)
        self.assert_has(records[5], white="Ann", black="Bo", mark="blunder", source=f"{table}:2")
        self.assertIn("3. Bc4", self.call("annotate --depth 2", SCHOLAR)[0])
        lines = self.file("games.jsonl", '{"moves": [4, 4], "id": "a"}\n{"moves": "1"}\n')
        records = self.records("annotate --game connect4 --shard 2/2", lines)
        self.assertEqual([(r["index"], r["game"], r["played"]) for r in records], [(3, 2, "1")])

    def test_marks_around_mates(self):
        for fen, move, mark in [
            ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Ra8#", None),
            ("k7/8/1K6/8/8/8/8/6Q1 w - - 0 1", "Qg7", None),  # a slower mate
            ("6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1", "h3", "blunder"),
            ("k7/8/1K6/8/8/8/8/6Q1 w - - 0 1", "Qh2", "blunder"),  # it leaves no move
        ]:
            game = self.file("game.pgn", f'[FEN "{fen}"]\n\n1. {move} *')
            self.assert_has(self.record("annotate --nodes 20k", game), mark=mark)

    def test_a_mate_that_only_comes_later_or_sooner_has_no_mark(self):
        if SANITIZED:
            self.skipTest("it would take long")
        for fen, moves in [
            ("8/8/4R3/8/8/k7/2K5/8 w - - 0 1", "1. Re2"),
            ("8/7p/4R2P/8/8/k7/2K5/8 w - - 0 1", "1. Re2"),
            ("8/8/8/8/k7/4R3/2K5/8 b - - 0 1", "1... Kb4 2. Kb2 Ka4 3. Kc2 Ka5 4. Kc3 Ka4"),
            ("8/8/4R3/8/1k6/8/2K5/8 b - - 0 1", "1... Ka3"),
        ]:
            game = self.file("game.pgn", f'[FEN "{fen}"]\n\n{moves} *')
            for nodes in ("2k", "20k"):
                marks = column(self.records(f"annotate --nodes {nodes}", game), "mark")
                self.assertEqual(set(marks), {None}, fen)

    def judged(self, best, played):
        """The record of 1. d4, by an engine that prefers e4 and gives these scores for White."""
        kind, number = played.split()
        script = self.file(
            "engine.py",
            f"""import sys
for line in sys.stdin:
    if line.startswith("position"):
        score, move = ("{kind} {-int(number)}", "d7d5") if "d2d4" in line else ("{best}", "e2e4")
    if line.startswith("go"):
        print(f"info depth 1 score {{score}} pv {{move}}\\nbestmove {{move}}")
    print({{"uci": "uciok", "isready": "readyok"}}.get(line.strip(), ""), flush=True)
""",
        )
        engine = shlex.join([sys.executable, str(script)])
        return self.record("annotate --jobs 1 --threads 1 --engine", engine, "1. d4")

    def test_marks_and_verdicts_follow_the_scores(self):
        for best, played, mark, harm in [
            ("cp 0", "cp -54", None, ""),
            ("cp 0", "cp -55", "inaccuracy", "worsens the position by 0.6"),
            ("cp 0", "cp -111", "mistake", "turns a level position into a disadvantage"),
            ("cp 600", "cp 200", "blunder", "turns a winning position into a mere advantage"),
            ("cp 200", "cp -200", "blunder", "turns an advantage into a disadvantage"),
            ("cp -200", "cp -600", "blunder", "turns a disadvantage into a lost position"),
            # Capped at ten pawns, these would drop the chances by 3.5 only.
            ("cp 2000", "cp 750", "inaccuracy", "worsens the position by 12.5"),
            ("cp -750", "cp -2000", "inaccuracy", "worsens the position by 12.5"),
            ("mate 2", "mate 9", None, ""),
            ("mate 2", "cp 1501", None, ""),
            ("cp -1501", "mate -3", None, ""),
            ("mate 2", "cp 1500", "inaccuracy", "misses mate in 2"),
            ("mate 2", "cp 1000", "inaccuracy", "misses mate in 2"),
            ("mate 2", "cp 999", "mistake", "misses mate in 2"),
            ("mate 2", "cp 700", "blunder", "misses mate in 2"),
            ("mate 2", "mate -3", "blunder", "allows mate in 3"),
            ("cp -1000", "mate -3", "inaccuracy", "allows mate in 3"),
            ("cp -701", "mate -3", "mistake", "allows mate in 3"),
            ("cp -700", "mate -3", "blunder", "allows mate in 3"),
            ("mate -9", "mate -3", None, ""),
        ]:
            verdict = mark and f"{mark.title()}: d4 {harm}. Better was e4."
            self.assert_has(self.judged(best, played), mark=mark, verdict=verdict)

    def test_a_third_repetition_is_a_draw(self):
        game = '[FEN "7k/8/8/8/8/8/1R6/R5K1 b - - 0 1"]\n\n1... Kg8 2. Kg2 Kh8 3. Kg1 Kg8 4. Kg2 Kh8 5. Kg1 *'
        last = self.records("annotate --nodes 20k", self.file("game.pgn", game))[-1]
        self.assert_has(last, played_score=0, mark="blunder")

    def test_replace_drops_only_what_a_machine_wrote(self):
        games = self.file("games.pgn", LICHESS * 2)
        kept, errors = self.call("annotate --depth 2", games)
        self.assertEqual(errors.count("--replace"), 1)
        self.assertEqual(kept.count("Nf3 was best"), 2)
        output, errors = self.call("annotate --depth 2 --replace --limit 1", games)
        text = " ".join(output.split())
        self.assertNotIn("--replace", errors)
        for gone in ("Inaccuracy", "d6 was", "unavoidable", "Qh5?!", "2. Nf3 Nc6 )", "g6 4. Qf3 )"):
            self.assertNotIn(gone, text)
        for stays in (
            "C20 King's",
            "I doubt that.",
            "{ mine }",
            "( 2. Bc4 )",
            "Bc4!?",
            "Ann said: Mistake. Qf3 was best.",
            "( 3. Qf3 )",
            "[%clk 0:03:00]",
        ):
            self.assertIn(stays, text)
        self.assertIn("Nf6 $4", text)

    def test_clocks_are_seconds(self):
        records = self.records("analyze --depth 1", self.file("game.pgn", LICHESS))
        self.assertEqual(column(records, "clock")[:3], [180, 3723.5, None])

    def test_a_games_accuracy_is_lichess_formula(self):
        game = self.data("chess/pgn/lichess-bullet-game.pgn")
        records = self.records("annotate --depth 3 --games games.csv", game)
        course = [chances(record, "played_") for record in records]
        course = [chances(records[0], "")] + [100 - c if n % 2 else c for n, c in enumerate(course)]
        for side, row in enumerate(self.rows("games.csv")):
            self.assertAlmostEqual(
                float(row["accuracy"]), lichess_accuracy(course, side), delta=0.06
            )
            marks = column(records[side::2], "mark")
            name = ["white", "black"][side]
            self.assert_has(
                row, side=name, player=records[0][name], blunders=str(marks.count("blunder"))
            )

    def test_a_resumed_run_writes_the_same_overviews(self):
        self.file("games.pgn", LICHESS * 3)
        names = ["games.csv", "players.csv", "page.html"]
        call = (
            "annotate --depth 2 games.pgn --games {} --summary {} --report {} --resume -o".format(
                *names
            )
        )
        for output in (self.folder / "moves.jsonl", self.folder / "moves.pgn"):
            self.call(call, output)
            whole = [(self.folder / name).read_bytes() for name in names]
            output.write_bytes(output.read_bytes()[: output.stat().st_size // 2])
            self.call(call, output)
            self.assertEqual([(self.folder / name).read_bytes() for name in names], whole)
            for name in names:
                (self.folder / name).unlink()

    def test_no_file_is_lost(self):
        page = self.file("page.html", "mine")
        self.assert_refused("--force", "annotate --game connect4 4 --report page.html")
        self.assert_refused("twice", "annotate --game connect4 4 --games a.csv --summary a.csv")
        self.assertEqual(page.read_text(), "mine")

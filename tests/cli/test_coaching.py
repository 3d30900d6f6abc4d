"""Whose mistakes, where and why, what to practise, and moves that someone else chose."""

import csv
import json
import shlex
import signal
import statistics
import sys
from collections import defaultdict

from support import MATE_IN_ONE, Case, column

CLUB = """[Event "Club"]
[Site "https://lichess.org/abcdefgh"]
[Date "2024.03.??"]
[Round "?"]
[White "Ann"]
[Black "Réti, Łukasz"]
[WhiteElo "1500"]
[BlackElo "-"]
[ECO "C23"]
[Opening "Bishop's Opening: Early Queen, Main Line"]

1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

[White "Cy"]
[Black "Retiman"]

1. d4 d5 *

[White "Lukasz RETI"]
[Black "Cy"]
[ECO "A00"]

1. f3 e5 2. g4 d6 3. Kf2 0-1

[White "Ann"]
[Black "Réti, Łukasz"]
[FEN "r3k3/8/2n5/8/8/8/4P3/R2QK2R w - - 0 40"]

40. Rxa8+ Ke7 41. e3 Kf6 1/2-1/2
"""


class Test(Case):
    def setUp(self):
        super().setUp()
        self.file("club.pgn", CLUB)

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as table:
            return list(csv.DictReader(table))

    # Who and where

    def test_records_have_the_mover_the_phase_and_the_tags(self):
        records = self.records("analyze --depth 1 club.pgn")
        self.assertEqual(column(records, "player")[:3], ["Ann", "Réti, Łukasz", "Ann"])
        tags = dict(event="Club", date="2024.03.??", round=None, eco="C23", result="1-0")
        self.assert_has(records[6], white_elo=1500, black_elo=None, phase="opening", **tags)
        self.assertEqual({r["phase"] for r in records if r["game"] == 4}, {"endgame"})
        self.call("analyze --depth 1 club.pgn -o moves.csv")
        self.assert_has(self.rows("moves.csv")[1], player="Réti, Łukasz", white_elo="1500")

        # The queen's move leaves three men at home, and its way back brings no opening back.
        there_and_back = (
            "1. e4 e5 2. Nf3 Nf6 3. Nc3 Nc6 4. Bc4 a6 5. d3 b6 6. Be3 h6 7. Qe2 g6 8. Qd1 d6"
        )
        phases = column(self.records("analyze --depth 1 -", stdin=there_and_back + " *"), "phase")
        self.assertEqual(phases, ["opening"] * 13 + ["middlegame"] * 3)
        phases = column(self.records("annotate --game tictactoe 402635718"), "phase")
        self.assertEqual(phases, ["opening"] * 3 + ["middlegame"] * 3 + ["endgame"] * 3)

    def test_a_player_is_found_by_whole_words_in_any_order_case_and_accents(self):
        everyone = self.records("analyze --depth 1 club.pgn")
        places = [(r["index"], r["game"]) for r in everyone if r["game"] != 2]
        for name in ("reti", "ŁUKASZ réti", "Re\u0301ti,lukasz"):
            records = self.records("analyze --depth 1 club.pgn --player", name)
            self.assertEqual([(r["index"], r["game"]) for r in records], places)
        second = self.records("annotate --depth 1 club.pgn --player reti --limit 2 --shard 1/2")
        self.assertEqual(set(column(second, "game")), {1, 3})
        _, errors = self.call("annotate --depth 1 club.pgn --player ret")
        self.assertIn("no game has the --player 'ret'", errors)
        self.assert_refused("is no name", "annotate club.pgn --player ,")

        games = "first,second,moves\nТАЛЬ М,b,4\nb,Таль Г,44\nПетросян,b,444\n"
        output, errors = self.call("annotate --game connect4 --player таль -", stdin=games)
        self.assertEqual(len(output.splitlines()), 1 + 3)
        self.assertIn("takes both 'ТАЛЬ М' and 'Таль Г'", errors)
        table = "white,black,fen\na,b,start\nc,a,start\nc,d,start\n"
        records = self.records("analyze --depth 1 --player a -", stdin=table)
        self.assertEqual(column(records, "index"), [1, 2])

    def test_a_split_summary_adds_up_the_records(self):
        for by, keys in [
            ("colour,opening,phase", ["eco", "opening", "phase", "colour"]),
            ("phase", ["phase"]),
        ]:
            call = f"annotate --depth 3 club.pgn --force --player reti --summary s.csv --by {by}"
            groups = defaultdict(list)
            for record in self.records(call):
                record["colour"] = "white" if " w " in record["position"] else "black"
                if record["player"] not in ("Ann", "Cy"):
                    groups[tuple(record.get(key, "") for key in ["player", *keys])].append(record)
            rows = self.rows("s.csv")
            self.assertEqual(list(rows[0])[: len(keys) + 2], ["player", *keys, "games"])
            self.assertEqual(len(rows), len(groups))
            for row in rows:
                moves = groups[tuple(row[key] for key in ["player", *keys])]
                self.assertEqual(int(row["games"]), len(set(column(moves, "game"))))
                self.assertEqual(int(row["moves"]), len(moves))
                self.assertEqual(int(row["blunders"]), column(moves, "mark").count("blunder"))
                loss = statistics.mean(column(moves, "loss"))
                self.assertAlmostEqual(float(row["average_centipawn_loss"]), loss, delta=0.051)
        self.assert_refused("without --summary", "annotate club.pgn --by phase")
        self.assert_refused("'elo' is not one of", "annotate club.pgn --summary a.csv --by elo")

    def test_spaces_around_a_name_make_no_other_player_or_opening(self):
        games = "".join(
            f'[White "Ann{gap}"]\n[Black "{gap}Bo"]\n[Opening "Open Game{gap}"]\n\n1. e4 e5 *\n\n'
            for gap in ("", " ")
        )
        self.records("annotate --depth 1 - --summary s.csv --by opening", stdin=games)
        rows = [(row["player"], row["opening"], row["games"]) for row in self.rows("s.csv")]
        self.assertEqual(rows, [("Ann", "Open Game", "2"), ("Bo", "Open Game", "2")])

    # Why

    def test_the_search_finds_each_kind_of_reason(self):
        hung_bishop = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. e3 h6"
        free_queen = "1. e4 e5 2. Nf3 Qh4"
        cases = [
            ("1. f3 e5", "g4", "mate", "allows mate in 1", "Qh4#"),
            (MATE_IN_ONE, "Ra2", "missed_mate", "misses mate in 1", None),
            (hung_bishop, "Qd2", "material", "loses a bishop", "hxg5"),
            (
                "1. e4 e5 2. Qh5 Nc6",
                "Qxf7+",
                "material",
                "loses a queen for a pawn to Kxf7",
                "Kxf7",
            ),
            (free_queen, "Nc3", "missed_material", "misses a chance to win a queen", None),
            (
                "k7/8/1K6/8/8/8/8/6Q1 w - - 0 1",
                "Qh2",
                "draw",
                "draws by stalemate, and misses",
                None,
            ),
        ]
        table = "position,move\n" + "".join(f"{at},{move}\n" for at, move, *_ in cases)
        records = self.records("analyze --nodes 10k --played move -", stdin=table)
        for record, (_, move, reason, words, reply) in zip(records, cases, strict=True):
            self.assert_has(record, reason=reason)
            self.assertIn(f"{move} {words}", record["verdict"])
            self.assertIn(reply, (None, *record["refutation_san"][:1]))
        self.assert_has(records[0], refutation=["d8h4"])
        self.assert_has(records[-1], refutation=[])

    def test_a_reason_is_only_what_the_lines_show(self):
        quiet = "a2a3 a7a6 b2b3 b7b6 h2h3 h7h6"
        knight_on_e5 = "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3"
        pawn_ending = "8/8/8/8/8/1k5p/6P1/K7 w - - 0 1"
        checks = "6k1/6p1/8/8/4q3/8/RR4P1/6K1 w - - 0 1"
        # The position, the move, the best score and line, the reply's, and what is to be said.
        cases = [
            (knight_on_e5, "Nd4", 0, quiet, 400, "e5d4 a2a3", "loses a knight to exd4"),
            # A pawn that falls later is no part of the exchange.
            (
                knight_on_e5,
                "Nd4",
                0,
                quiet,
                400,
                "e5d4 a2a3 f6e4 b2b3",
                "loses a knight to exd4",
            ),
            (
                knight_on_e5,
                "Nd4",
                0,
                quiet,
                400,
                "e5d4 c2c3 a7a6 c3d4 a6a5",
                "loses a knight to",
            ),
            # The scores say that there is play for the piece.
            (knight_on_e5, "Nd4", 0, quiet, 100, "e5d4 a2a3", "worsens the position by 1.0"),
            # It comes back, or the line ends where it could be taken back.
            (knight_on_e5, "Nd4", 0, quiet, 400, "e5d4 e4e5 a7a6 e5f6 a6a5 a2a3", "turns a level"),
            (knight_on_e5, "d3", 0, quiet, 400, "f6e4", "turns a level"),
            # A side that is lost anyway is blamed only for a piece that goes at once.
            (
                knight_on_e5,
                "Nd4",
                -400,
                quiet,
                800,
                "e5d4 a2a3",
                "loses a knight to exd4",
            ),
            (
                knight_on_e5,
                "h3",
                -400,
                quiet,
                800,
                "f6e4 a2a3 a7a6 b2b3 b7b6",
                "worsens",
            ),
            # A late loss must be forced.
            (
                knight_on_e5,
                "Nd4",
                0,
                quiet,
                600,
                "a7a6 a2a3 b7b6 b2b3 e5d4 h2h3",
                "turns a level",
            ),
            # The better line loses it too.
            (knight_on_e5, "Nd4", 0, "f3h4 f6e4 a2a3 d8h4 b2b3", 400, "e5d4 a2a3", "turns a level"),
            (knight_on_e5, "h3", 0, quiet, 200, "f6e4 a2a3 a7a6 b2b3 b7b6", "loses a pawn to Nxe4"),
            (pawn_ending, "g3", 0, "g2h3", 900, "h3h2 g3g4 h2h1q", "turns a level"),
            (pawn_ending, "Kb1", 0, "g2h3", 900, "h3g2 b1c1 g2g1q c1d2", "lets a pawn promote"),
            (checks, "Rc2", 500, "a2a8", 0, "e4e1 g1h2 e1h4 h2g1 h4e1", "allows a perpetual check"),
            (knight_on_e5, "d3", 400, quiet, 0, "b8a6 b1a3 a6b8 a3b1", "turns a winning position"),
            # The piece is the harm, even if the line then repeats.
            (knight_on_e5, "Nd4", 400, quiet, 0, "e5d4 b1a3 b8a6 a3b1 a6b8", "loses a knight"),
            (
                checks,
                "Rc2",
                500,
                "a2a8",
                0,
                "e4e1 g1h2 e1h4",
                "turns a winning position into a level",
            ),
        ]
        script = """import json, sys
answers = iter(json.load(open("answers.json")))
for line in sys.stdin:
    if line.startswith("ucinewgame"):
        best, reply = next(answers)
    if line.startswith("position"):
        score, pv = reply if " moves " in line else best
    if line.startswith("go"):
        print(f"info depth 9 score cp {score} pv {pv}\\nbestmove {pv.split()[0]}")
    print({"uci": "uciok", "isready": "readyok"}.get(line.strip(), ""), flush=True)
"""
        self.file("answers.json", json.dumps([(case[2:4], case[4:6]) for case in cases]))
        engine = shlex.join([sys.executable, str(self.file("engine.py", script))])
        games = "".join(f'[FEN "{fen}"]\n\n{move} *\n\n' for fen, move, *_ in cases)
        records = self.records("annotate --jobs 1 --threads 1 - --engine", engine, stdin=games)
        for record, (_, move, *_, reply, words) in zip(records, cases, strict=True):
            self.assertIn(f"{move} {words}", record["verdict"])
            self.assertEqual(record["reason"] == "position", words.startswith(("turns", "worsens")))
            self.assertEqual(record["refutation"], reply.split())

    def test_material_is_not_claimed_if_a_deeper_search_wins_it_back(self):
        script = """import sys
for line in sys.stdin:
    if line.startswith("position"):
        is_reply = " moves " in line
    if line.startswith("go"):
        is_deep = int(line.split("nodes")[1].split()[0]) >= 8000
        reply = sys.argv[1] if is_deep else "e5d4 a2a3"
        score, pv = (400, reply) if is_reply else (0, "a2a3 a7a6 b2b3 b7b6 h2h3 h7h6")
        print(f"info depth 9 score cp {score} pv {pv}\\nbestmove {pv.split()[0]}")
    print({"uci": "uciok", "isready": "readyok"}.get(line.strip(), ""), flush=True)
"""
        game = '[FEN "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3"]\n\nNd4 *'
        for deeper, reason in [
            ("e5d4 b2b3", "material"),
            ("e5d4 e4e5 a7a6 e5f6 a6a5 a2a3", "position"),
        ]:
            engine = shlex.join([sys.executable, str(self.file("engine.py", script)), deeper])
            record = self.record("annotate --nodes 1000 - --engine", engine, stdin=game)
            self.assert_has(record, mark="blunder", reason=reason)

    def test_a_solved_games_refutation_is_perfect_play(self):
        call = "annotate --game connect4 --size 5x4 1122 33115"
        marked = [record for record in self.records(f"{call} --jobs 1") if "mark" in record]
        self.assertTrue(marked)
        for record in marked:
            before = record["position"].replace("start", "") + record["played"]
            line = "".join(record["refutation"])
            steps = [before + line[:plies] for plies in range(len(line) + 1)]
            scores = column(self.records("solve --size 5x4", *steps), "score")
            self.assertEqual(
                scores, [record["played_score"] * -((-1) ** n) for n in range(len(steps))]
            )
            reasons = dict(loss="mate", draw="draw", win="position")
            self.assertEqual(record["reason"], reasons[record["played_outcome"]])
        again = [record for record in self.records(f"{call} --jobs 8") if "mark" in record]
        self.assertEqual(column(again, "refutation"), column(marked, "refutation"))

    def test_pgn_has_one_verdict_however_often_it_is_reviewed(self):
        stale = "Plywood's verdict: g4 is old (2...a6\n3.a3)."
        game = f"1. f3 e5 2. g4 {{ Mine. {stale} Also mine. }} ( 2. e4 ) Qh4# *"
        once, _ = self.call("annotate --depth 3 -", stdin=game)
        text = " ".join(once.split())
        self.assertIn(
            "Mine. Also mine. } { Plywood's verdict: g4 allows mate in 1 (2...Qh4#). }", text
        )
        self.assertNotIn("old", text)
        self.assertEqual(self.call("annotate --depth 3 -", stdin=once)[0], once)

    # What to practise

    def test_puzzles_have_one_answer_and_are_read_back(self):
        # Black allows a mate in 2. In the last game Black allows two mates, so neither is the answer.
        games = f"""{CLUB}
[FEN "3r2k1/5ppp/2q5/8/8/8/4RPPP/4R1K1 b - - 0 1"]\n\n1... Qc7 *\n
[FEN "2r3k1/5ppp/8/8/8/8/5PPP/RR4K1 b - - 0 1"]\n\n1... Rc2 *\n"""
        self.call("annotate --nodes 1k - --puzzles p.csv", stdin=games)
        puzzles = {row["PuzzleId"]: row for row in self.rows("p.csv")}
        self.assertEqual(len(puzzles), len(self.rows("p.csv")))
        self.assert_has(
            puzzles["g1p7"],
            FEN="r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3",
            Moves="g8f6 h5f7",
            Themes="mate mateIn1 opening oneMove punish",
            GameUrl="https://lichess.org/abcdefgh#6",
            OpeningTags="Bishops_Opening Bishops_Opening_Early_Queen",
        )
        self.assert_has(
            puzzles["g3p4"], Moves="g2g4 d8h4", Themes="mate mateIn1 opening oneMove missed"
        )
        self.assert_has(puzzles["g5p2"], Moves="c6c7 e2e8 d8e8 e1e8")
        self.assertNotIn("g6p2", puzzles)
        solved = self.records("analyze --nodes 20k p.csv")
        self.assertEqual(column(solved, "id"), list(puzzles))
        self.assertEqual(set(column(solved, "correct")), {True})

        self.call("annotate --nodes 1k club.pgn --player cy --puzzles cy.csv")
        self.assertIn("g3p4", column(self.rows("cy.csv"), "PuzzleId"))
        self.call("annotate --nodes 1k club.pgn --player ann --limit 1 --puzzles ann.csv")
        self.assertNotIn("g1p7", column(self.rows("ann.csv"), "PuzzleId"))
        self.assert_refused("exists", "annotate club.pgn --puzzles p.csv")
        self.assert_refused("connect4", "annotate --game connect4 4 --puzzles q.csv")

    def test_a_killed_run_and_shards_give_the_same_files(self):
        self.file("many.pgn", (CLUB + "\n") * 5)
        names = ["puzzles.csv", "summary.csv", "page.html"]
        review = "annotate --depth 2 --jobs 1 --threads 1 --player reti --by opening,phase"
        call = review + " - --puzzles {} --summary {} --report {} -o out.pgn".format(*names)
        self.call(call, stdin=(CLUB + "\n") * 5)
        whole = [(self.folder / name).read_bytes() for name in names]
        puzzles = self.rows("puzzles.csv")
        self.assertGreaterEqual(len(puzzles), 5)

        process = self.start(call + " --force")
        print((CLUB + "\n") * 3, file=process.stdin, flush=True)
        output = self.folder / "out.pgn"
        self.wait_until(lambda: 6 <= output.read_text().count("[White ") <= 9)
        process.send_signal(signal.SIGKILL)
        process.wait()
        self.call(call + " --resume", stdin=(CLUB + "\n") * 5)
        self.assertEqual([(self.folder / name).read_bytes() for name in names], whole)

        shards = []
        for shard in (1, 2):
            self.call(
                f"{review} many.pgn --shard {shard}/2 --force --summary s.csv --puzzles p.csv"
            )
            shards += self.rows("p.csv")
        self.assertCountEqual(shards, puzzles)

    # Given moves

    def test_only_the_given_moves_are_chosen_among(self):
        record = self.record("analyze --depth 3 --multipv 3 --only-moves Kf1,a1a2,Kf1", MATE_IN_ONE)
        self.assertCountEqual(column(record["lines"], "best"), ["g1f1", "a1a2"])
        truth = self.record("solve --all-moves 4453")["moves"]
        record = self.record("analyze --game connect4 --only-moves 1,2,7 4453")
        self.assertEqual(truth[record["best"]], max(truth[move] for move in "127"))
        good, bad = self.records("analyze --depth 1 --only-moves e4 start", MATE_IN_ONE, status=1)
        self.assert_has(good, best="e2e4")
        self.assertIn("--only-moves, 'e4'", bad["error"])

    def test_another_engine_must_keep_to_the_given_moves(self):
        engine = shlex.join(
            [sys.executable, __file__.replace("test_coaching", "fake_engine"), "lie"]
        )
        call = "analyze start --jobs 1 --threads 1 --only-moves"
        self.assert_has(self.record(call, "e4,d4", "--engine", engine), best="e2e4")
        (log,) = self.folder.glob("engine-*.log")
        self.assertIn("searchmoves d2d4 e2e4\n", log.read_text())
        self.assertIn(
            "does not keep to", self.record(call, "a3", "--engine", engine, status=1)["error"]
        )

    def test_played_moves_are_scored_and_added_up(self):
        answers = ["1. Ra8#", "a1a2", "Rb9", ""]
        self.file("a.csv", "fen,My Move\n" + "".join(f"{MATE_IN_ONE},{a}\n" for a in answers))
        call = "analyze --depth 3 --played my_move a.csv -o out.csv --resume"
        _, errors = self.call(call, status=1)
        best, worse, illegal, empty = self.rows("out.csv")
        self.assert_has(best, played="a1a8", played_mate="1", loss="0", mark="")
        self.assert_has(worse, played_san="Ra2", mate="1", reason="missed_mate")
        self.assertEqual(int(worse["loss"]), 1000 - int(worse["played_score"]))
        self.assertIn("'Rb9'", illegal["error"])
        self.assert_has(empty, status="ok", best="a1a8", played="", loss="")
        totals = f"1 of 2 played moves without loss, mean loss {int(worse['loss']) / 2:.1f}"
        self.assertIn(totals, errors)
        output = self.folder / "out.csv"
        output.write_bytes(b"".join(output.read_bytes().splitlines(keepends=True)[:3]))
        self.assertIn(totals, self.call(call, status=1)[1])

        self.assert_refused("no column 'move'", "analyze --played move a.csv")
        self.assert_refused("--only-moves", "analyze --played e4 start")
        self.assertIn(
            "has no 'm'",
            self.record("analyze --played m -", stdin='{"fen": "start"}', status=1)["error"],
        )

    def test_played_moves_of_a_solved_game_have_the_solvers_values(self):
        for game, position, moves in [
            ("connect4 --size 5x4", "33221", "12345"),
            ("kalah --size 3x2", "start", "123"),
        ]:
            truth = self.record(f"solve --game {game} --all-moves", position)["moves"]
            table = "position,move\n" + "".join(f"{position},{move}.0\n" for move in moves)
            records = self.records(f"analyze --game {game} --played move -", stdin=table)
            for record in records:
                exact = truth[record["played"]]
                alone = self.record(
                    f"analyze --game {game} --only-moves", record["played"], position
                )
                self.assert_has(
                    record, played_score=alone["score"], loss=record["score"] - alone["score"]
                )
                self.assertEqual(
                    record["played_outcome"], ["draw", "win", "loss"][(exact > 0) - (exact < 0)]
                )
                self.assertEqual(record["loss"] == 0, exact == max(truth.values()))

    def test_a_suite_is_scored_by_its_points(self):
        back_rank = MATE_IN_ONE.removesuffix(" 0 1")
        cases = [
            (f'{back_rank} c0 "Ra7=10, Ra8#=4";', 4, 10),
            (f'{back_rank} c0 "Ra8=1"; c8 "100 35"; c9 "a1a7 a1a8";', 35, 100),
            (f'{back_rank} c0 "Ra7=10";', 0, 10),
            ('7k/4P3/6K1/8/8/8/8/8 w - - c0 "e8=Q#=7 e8=R+=7 e8=N=9";', 7, 9),
            (f'{back_rank} c0 "depth=10, eval=35"; c8 "12"; c9 "1-0";', None, None),
            (f'{back_rank} c0 "Ra8=10, Rb9=3";', None, None),
        ]
        self.file("suite.epd", "\n".join(line for line, *_ in cases))
        records = self.records("analyze --depth 2 suite.epd")
        for record, (_, points, most) in zip(records, cases, strict=True):
            self.assert_has(record, points=points, most_points=most)
        self.assertEqual(["warnings" in record for record in records], [False] * 5 + [True])
        call = "analyze --depth 2 suite.epd -o out.csv --resume"
        self.assertIn("46 of 129 points", self.call(call)[1])
        output = self.folder / "out.csv"
        output.write_bytes(b"".join(output.read_bytes().splitlines(keepends=True)[:3]))
        self.assertIn("46 of 129 points", self.call(call)[1])
        line = json.dumps({"epd": cases[0][0], "move": "Ra7"})
        self.assert_has(
            self.record("analyze --depth 2 --played move -", stdin=line), played_points=10
        )

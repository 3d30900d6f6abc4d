"""UCI, books, tablebases and elementary mates."""

import re
import shutil

from support import MATE_IN_ONE, SANITIZED, Case, column


class Test(Case):
    def engine(self):
        self.process = self.start("uci")

    def ask(self, commands, answer):
        """Returns the lines up to the first that starts with `answer`."""
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        while not (lines and lines[-1].startswith(answer)):
            lines.append(self.process.stdout.readline())
            self.assertTrue(lines[-1], "the engine has ended")
        return lines

    def best(self, commands):
        return self.ask(commands, "bestmove")[-1].split()[1]

    def test_every_go_gets_one_bestmove(self):
        forms = ["depth 3", "nodes 1", "movetime 0", "wtime 0 btime -5", "infinite"]
        forms += ["wtime 50 btime 50 winc 1 binc 1 movestogo 2", "ponder wtime 9"]
        forms += [] if SANITIZED else ["", "mate 1", "depth x"]  # these search long
        for search in ("lazy-smp", "ybw", "mcts", "alphabeta"):
            setup = f"setoption name Search value {search}\nsetoption name Threads value 2\n"
            output, _ = self.call("", stdin=setup + "".join(f"go {form}\n" for form in forms))
            self.assertEqual(output.count("bestmove"), len(forms))
            self.assertNotIn("0000", [word for word in output.split()])

    def test_a_mistaken_limit_gives_a_short_search(self):
        self.engine()
        for go in ["movetime 50.0", "depth 3.0", "nodes 1e3", "wtime 100.5 btime 100.5"]:
            self.assertNotIn("info string", "".join(self.ask(f"go {go}", "bestmove")))
        for go in ["depth", "movetime 100ms", "depth 99 movetime x", "movetme 5", "9", "winc 5"]:
            self.assertIn("info string go:", self.ask(f"go {go}", "bestmove")[0])

    def test_go_perft_counts(self):
        self.engine()
        lines = self.ask("position startpos moves e2e4\ngo perft 2", "Nodes searched")
        self.assertTrue(lines[-1] == "Nodes searched: 600\n" and "e7e5: 29\n" in lines)
        self.assertEqual(self.ask("isready", "readyok"), ["readyok\n"])

    def test_info_has_chances_fullness_and_bounds(self):
        self.engine()
        self.assertNotIn(" wdl ", "".join(self.ask("go depth 3", "bestmove")))
        setup = "setoption name UCI_ShowWDL value true\nsetoption name Hash value 1\n"
        words = self.ask(setup + "go nodes 30000", "bestmove")[-2].split()
        at = words.index("wdl")
        self.assertEqual(sum(map(int, words[at + 1 : at + 4])), 1000)
        self.assertTrue(50 < int(words[words.index("hashfull") + 1]) < 500)
        lines = self.ask(f"position fen {MATE_IN_ONE}\ngo depth 3", "bestmove")
        self.assertIn("score mate 1 wdl 1000 0 0 ", lines[-2])
        if not SANITIZED:
            rising = "8/7p/5k2/5p2/p1p2P2/Pr1pPK2/1P1R3P/8 b - -"  # Win At Chess 2
            lines = self.ask(f"position fen {rising}\ngo nodes 2000000", "bestmove")
            self.assertRegex("".join(lines), r"score cp -?\d+ (lower|upper)bound")
            self.assertNotIn("bound", lines[-2])

    def test_bench_ends_with_the_same_nodes_each_time(self):
        commands = "bench 5\ngo depth 2\nbench 5\nbench x\nquit\n"
        lines = self.call("uci", stdin=commands)[0].splitlines()
        counts = [line.split()[0] for line in lines if re.fullmatch(r"\d+ nodes \d+ nps", line)]
        self.assertTrue(len(counts) == 2 and counts[0] == counts[1], lines)
        self.assertEqual(sum("error: bench" in line for line in lines), 1)

    def test_chances_take_the_view_of_the_score(self):
        ahead = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq -"
        mover = self.record("analyze --threads 1 --depth 3", ahead)
        white = self.record("analyze --threads 1 --depth 3 --pov white", ahead)
        self.assertGreater(mover["wdl"][0], 950)
        self.assertEqual(white["wdl"], mover["wdl"][::-1])
        self.assertEqual(
            (mover["pv_san"][0], len(mover["pv_san"])), (mover["san"], len(mover["pv"]))
        )

    def test_it_listens_while_it_thinks(self):
        self.engine()
        for go, release in [("infinite", "stop"), ("ponder wtime 100 btime 100", "ponderhit")]:
            self.ask(f"nonsense\nposition fen {MATE_IN_ONE}\ngo {go}", "info depth 1")
            self.assertNotIn("bestmove", "".join(self.ask("isready", "readyok")))
            self.assertEqual(self.best(release), "a1a8")

    def test_mcts_reports_while_it_thinks(self):
        for leaves, threads in [("evaluate", 1), ("evaluate", 2), ("playout", 2)]:
            self.engine()
            options = dict(Search="mcts", Leaves=leaves, Threads=threads, MultiPV=2)
            setup = "".join(f"setoption name {name} value {options[name]}\n" for name in options)
            lines = self.ask(setup + "go infinite", "info depth") + self.ask("", "info depth")
            self.assertRegex(lines[-1], r"multipv 2 score cp -?\d+ nodes \d+ .* pv \w+")
            self.ask("stop", "bestmove")
            self.assertIn(
                "score mate 1 ",
                "".join(self.ask(f"position fen {MATE_IN_ONE}\ngo nodes 99999", "bestmove")),
            )

    def test_a_short_search_does_not_wait_for_a_large_table(self):
        self.engine()
        go = "go movetime 400 depth 1"
        self.assertIn("it uses 16", self.ask(f"setoption name Hash value 64\n{go}", "bestmove")[0])
        self.assertNotIn(
            "string", "".join(self.ask("isready", "readyok") + self.ask(go, "bestmove"))
        )

    def test_a_bad_position_is_reported_and_survived(self):
        self.engine()
        for position in ["fen 8/8 w", "startpos moves e2e5", ""]:
            lines = self.ask(f"position {position}\ngo depth 2", "bestmove 0000")
            self.assertIn("error", lines[0])
        shuffle = " g1f3 g8f6 f3g1 f6g8" * (1000 if SANITIZED else 60_000)
        self.assertEqual(
            self.best(f"position startpos moves{shuffle}\ngo searchmoves a2a3 depth 3"), "a2a3"
        )

    def test_a_repetition_saves_a_lost_game(self):
        self.engine()
        moves = " a1b1 h8g8 b1a1 g8h8" + " a1b1 h8g8 b1a1"
        lines = self.ask(
            f"position fen 7k/8/8/8/8/8/2Q5/K7 w - - moves{moves}\ngo depth 6", "bestmove"
        )
        self.assertTrue("score cp 0 " in lines[-2] and "g8h8" in lines[-1], lines[-2:])

    def test_castling_is_written_as_the_gui_asks(self):
        self.engine()
        go = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves e1h1"
        self.assertEqual(self.best(go), "e1g1")
        self.assertEqual(self.best("setoption name UCI_Chess960 value true\n" + go), "e1h1")

    def test_it_mates_a_bare_king(self):
        if SANITIZED:
            self.skipTest("too slow under a sanitizer")
        self.engine()
        for pieces in ("Q7", "R7", "BB6"):
            moves = []
            while len(moves) < 100 and "0000" not in moves:
                position = f"position fen 8/8/8/8/4k3/8/{pieces}/K7 w - - moves {' '.join(moves)}"
                lines = self.ask(position + "\ngo nodes 50000", "bestmove")
                moves.append(lines[-1].split()[1])
            self.assertIn("score mate 0", lines[-2], pieces)

    def test_a_polyglot_book_is_played_and_checked(self):
        # The key is the specification's own example: 1. e4 d5 2. e5 f5, with en passant possible.
        entries = ["22a48b5a8e47ff78 092d 0009 00000000", "22a48b5a8e47ff78 02db 0001 00000000"]
        book = self.file("book.bin", bytes.fromhex("".join(entries)))
        fen = "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3"
        record = self.record("analyze --multipv 2 --book", book, fen)
        self.assert_has(record, san="exf6", origin="book")
        self.assertEqual(column(record["lines"], "best"), ["e5f6", "d2d4"])
        self.engine()
        lines = self.ask(
            f"setoption name BookFile value {book}\nposition fen {fen}\ngo depth 4", "bestmove"
        )
        self.assertRegex(
            "".join(lines), r"book move\ninfo .* score cp -?\d+ .* pv e5f6.*\nbestmove e5f6"
        )
        self.assert_has(self.record("analyze --depth 1 --book", book, "start"), origin="search")
        self.assert_refused("cut short", "analyze start --book", self.file("bad.bin", b"x" * 20))
        self.assert_refused("absent.bin", "analyze start --book absent.bin")

    def test_tablebases_are_used_at_the_root_and_in_the_search(self):
        options = f"analyze --depth 6 --syzygy {self.data('chess/syzygy')}"
        record = self.record(options, "8/8/5K2/2k5/2p5/R7/8/8 w - - 0 1")
        self.assert_has(record, best="f6e5", outcome="win", origin="tablebase")
        self.assert_has(self.record(options, "8/8/8/4k3/8/8/R7/K7 w - - 98 80"), outcome="draw")
        record = self.record(options, "8/8/8/3k4/7r/8/4P2R/K7 w - - 0 1")
        self.assertTrue(record["origin"] == "search" and record["score"] > 10_000)

    def test_a_tablebase_win_is_no_wrong_mate_and_no_evaluation(self):
        tables = f"--depth 3 --syzygy {self.data('chess/syzygy')}"
        for mate, correct in [(2, None), (1, False), (-2, False)]:
            record = self.record(f"analyze {tables}", f"k7/8/2K5/8/8/8/8/7R w - - dm {mate};")
            self.assert_has(record, outcome="win", correct=correct)
        game = self.file("won.pgn", '[FEN "k7/8/8/8/2K5/8/8/7R w - -"]\n\n1. Kc5 Kb7 *\n')
        self.assertNotIn("%eval", self.call(f"annotate {tables}", game)[0])

    def test_a_tablebase_move_does_not_walk_into_a_repetition(self):
        tables = f"--depth 3 --syzygy {self.data('chess/syzygy')}"
        fen = "8/8/8/4k3/8/8/R7/K7 w - - 0 1"
        best = self.record(f"analyze {tables}", fen)["best"]
        there_and_back = f"{best} e5e6 {best[2:]}{best[:2]} e6e5 "
        game = self.file("game.pgn", f'[FEN "{fen}"]\n\n{there_and_back * 2}{best} *\n')
        last = self.records(f"analyze {tables}", game)[-1]
        self.assertTrue(last["outcome"] == "win" and last["best"] != best)

    def test_a_stray_file_or_a_bad_folder_leaves_the_other_tables_in_use(self):
        for folder in ("good", "damaged", "empty"):
            (self.folder / folder).mkdir()
        for ending in ("rtbw", "rtbz"):
            shutil.copy(self.data(f"chess/syzygy/KRvK.{ending}"), self.folder / "good")
            self.file(f"good/._KRvK.{ending}", b"\0\5\x16\7" + bytes(4092))
        self.file("good/KRvK (1).rtbw", "")
        self.file("damaged/KQvK.rtbw", "cut short")
        fen = "8/8/8/4k3/8/8/R7/K7 w - - 0 1"
        for folders in ("good", "absent:good", "good:empty", "damaged:good"):
            bad = folders.replace("good", "").strip(":")
            output, errors = self.call(f"analyze --format jsonl --syzygy {folders}", fen)
            self.assertIn('"tablebase"', output)
            self.assertTrue(bad in errors if bad else not errors, errors)
            script = f"setoption name SyzygyPath value {folders}\nposition fen {fen}\ngo depth 1\n"
            output, _ = self.call("uci", stdin=script)
            self.assertTrue("tbhits 1" in output and bad in output, output)
        self.assert_refused("absent", "analyze start --syzygy absent")

    def test_a_damaged_tablebase_is_refused(self):
        self.assert_refused("no .rtbw", "analyze start --syzygy .")
        shutil.copy(self.data("chess/syzygy/KRvK.rtbw"), self.folder)
        self.file("KQvK.rtbw", self.data("chess/syzygy/KQvK.rtbw").read_bytes()[:100])
        self.assert_refused("KQvK.rtbw", "analyze start --syzygy .")

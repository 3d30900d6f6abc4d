"""The Python package, beside the command line."""

import _thread
import ctypes
import importlib.util
import itertools
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

import numpy
import plywood

BOARD_4453 = [[0] * 7] * 4 + [[0, 0, 0, 2, 0, 0, 0], [0, 0, 2, 1, 1, 0, 0]]
SCORES_4453 = [-5, -5, -2, -3, -4, -2, -2]
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
ENDLESS = dict(game="connect4", size="9x8")


def command_line(*words):
    call = [os.environ["PLYWOOD"], *words, "--format", "jsonl"]
    return json.loads(subprocess.run(call, capture_output=True).stdout)


def score_in_child(moves):
    alone = plywood.solve(moves, no_book=True)["score"]
    return alone, next(plywood.solve_many([moves], no_book=True))["score"]


class Test(unittest.TestCase):
    def test_generated_sets_are_those_of_the_command_line(self):
        for keywords, words in [
            (dict(plies=(2, 6), seed=3), "--plies 2-6 --seed 3"),
            (dict(plies=8, level=2, game="checkers"), "--plies 8 --level 2 --game checkers"),
            (dict(plies=5, start="33", size="5x4"), "--plies 5 --size 5x4 33"),
        ]:
            call = [os.environ["PLYWOOD"], "generate", "--count", "60", *words.split()]
            lines = subprocess.check_output(call, text=True).splitlines()
            self.assertEqual(list(plywood.generate(60, **keywords)), lines)
        with self.assertWarnsRegex(RuntimeWarning, "only 1 "):
            self.assertEqual(list(plywood.generate(2, 0)), ["start"])
        self.assertRaisesRegex(ValueError, "^plies", plywood.generate, 1, (5, 3))

    def test_a_higher_level_beats_a_lower_one(self):
        wins = 0
        for seed in range(20):
            position, higher = plywood.Position("connect4"), ("first", "second")[seed % 2]
            while position.outcome is None:
                level = 5 if position.side_to_move == higher else 2
                position = position.after(plywood.choose_move(position, level, seed=seed))
            wins += position.outcome == "loss" and position.side_to_move != higher
        self.assertGreaterEqual(wins, 16)
        self.assertRaisesRegex(ValueError, "over", plywood.choose_move, "1212121", 3)

    def test_trees_and_reviews_of_checkers(self):
        root = plywood.tree("[[3,5],[2,9]]")
        leaves = root["children"][1]["children"]
        self.assertEqual([node.get("score") for node in [root, *leaves]], [3, 2, None])
        # Whoever is to move, a node's wins are those of its own playout and of its children.
        nodes = list(plywood.tree("4453", game="connect4", search="mcts")["children"])
        for node in nodes:
            nodes += node["children"]
            below = sum(child["visits"] * child["win_rate"] for child in node["children"])
            if "score" not in node:
                self.assertIn(round(node["visits"] * node["win_rate"] - below, 6), (0, 0.5, 1))
        self.assertRaisesRegex(ValueError, "^seed does not", plywood.tree, depth=1, seed=2)
        (move,) = plywood.annotate('[FEN "W:W8,9,15:B5,7"] 1... 9-6', game="checkers", depth=4)
        self.assertEqual((move["reason"], move["best"]), ("missed_mate", "8-3"))

    def test_records_are_those_of_the_command_line(self):
        for record, words in [
            (plywood.solve("4453", all_moves=True), "solve --all-moves 4453"),
            (
                plywood.solve("X../..O/...", game="tictactoe", threads=1),
                "solve --game tictactoe --threads 1 X../..O/...",
            ),
            (plywood.solve("1212121"), "solve 1212121"),
            (
                plywood.analyze("e4", nodes=3e4, multipv=2, pov="white", afresh=True),
                "analyze --nodes 30k --multipv 2 --pov white e4",
            ),
            (
                plywood.analyze("44", game="connect4", search="mcts", playouts=999, threads=1),
                "analyze --game connect4 --search mcts --playouts 999 --threads 1 44",
            ),
        ]:
            self.assertEqual(record | {"seconds": 0}, command_line(*words.split()) | {"seconds": 0})

    def test_positions_in_every_form(self):
        board = numpy.array(BOARD_4453)
        strided = numpy.repeat(board.astype(">f4"), 2, axis=1)[:, ::2]
        rows = ["".join(".xo"[cell] for cell in row) for row in BOARD_4453]
        forms = [
            b"4453",
            4453,
            4453.0,
            [4, 4, 5, 3],
            numpy.array([4.0, 4, 5, 3]),
            ("4", "4", "5", "3"),
        ]
        forms += [
            BOARD_4453,
            list(board),
            board.ravel(),
            numpy.asfortranarray(board),
            strided,
            rows,
        ]
        forms += [numpy.where(board == 2, -1, board), {"board": sum(BOARD_4453, []), "mark": 1}]
        planes = numpy.stack([board == 1, board == 2]).astype(numpy.int8)
        forms += [planes, planes.transpose(1, 2, 0)]
        for form in forms:
            record = plywood.solve(form)
            self.assertEqual((record["score"], record["plies"]), (-2, 36), form)
        self.assertEqual(plywood.solve([])["position"], "start")
        self.assertEqual(plywood.solve(["4", "5"])["position"], "45")
        for columns, letters in [(["10"], "j"), (["10", "3"], "jc"), (["3", "12"], "cl")]:
            record = plywood.solve(columns, size="12x4", nodes=1, hash=1)
            self.assertEqual(record["position"], letters)

    def test_a_list_or_an_array_is_never_guessed_at(self):
        for moves in (["44"], [44, 53], ["4 4"], ["4453", "-2"], [[4, 4], [5, 3]], [4, [4]]):
            self.assertRaises(ValueError, plywood.solve, moves)
        self.assertEqual(plywood.solve([1, 2, 1, 2, 1, 2])["position"], "121212")
        self.assertEqual(plywood.solve(["d", "D"])["position"], "44")
        self.assertEqual(plywood.solve([0, 1], zero_based=True)["position"], "01")
        self.assertEqual(plywood.solve([4, 0], game="tictactoe")["position"], "O../.X./...")
        for board in ([2, 0, 0, 0, 1, 0, 0, 0, 0], ["O..", ".X.", "..."], numpy.diag([2, 1, 0])):
            self.assertEqual(plywood.solve(board, game="tictactoe")["position"], "O../.X./...")
        self.assertEqual(plywood.solve([1, 1], game="kalah", size="2x1")["status"], "ok")
        records = plywood.solve_many([[4, 9], [[0.5] * 7] * 6, numpy.zeros((7, 6)), [4]])
        for cause in ("move 2: '9' is not a column", "a cell is 0.5", "the shape (7, 6)"):
            self.assertIn(cause, next(records)["error"])
        self.assertEqual(next(records)["score"], -1)

    def test_a_position_plays_and_every_call_takes_it(self):
        position = plywood.Position("connect4", [4, 4, 5, 3])
        self.assertEqual((str(position), position.legal_moves), ("4453", list("1234567")))
        self.assertEqual(
            (position.side_to_move, position.after(1).player), ("first", "second player")
        )
        self.assertEqual({position}, {plywood.Position("connect4", numpy.array(BOARD_4453))})
        self.assertNotEqual(position, position.after("3"))
        self.assertEqual(plywood.Position("connect4", "121212").after("1").outcome, "loss")
        self.assertRaisesRegex(ValueError, "full", plywood.Position("connect4", "444444").after, 4)
        self.assertEqual(plywood.solve(position, no_book=True, nodes=1)["position"], "4453")
        self.assertEqual(plywood.analyze(position)["outcome"], "loss")
        self.assertEqual(plywood.move_scores(position).tolist(), SCORES_4453)

        small = plywood.Position("connect4", size="4x4", zero_based=True).after(0)
        self.assertEqual(eval(repr(small), vars(plywood)), small)
        self.assertEqual(plywood.move_scores([small]).shape, (1, 4))
        self.assertEqual(next(plywood.solve_many([small]))["position"], "0")
        self.assertEqual(next(plywood.analyze_many([small], nodes=99))["position"], "0")
        for engine in (plywood.Engine("connect4"), plywood.Engine("connect4", size="4x4")):
            self.assertRaisesRegex(ValueError, "4x4 with zero_based", engine.solve, small)
        self.assertRaises(
            ValueError, plywood.Position, "connect4", small.after(1).after(1), size="4x4"
        )
        self.assertRaises(ValueError, plywood.Position, "kalah", plywood.Position("chess"))

    def test_a_proof_goes_on_from_its_file(self):
        with tempfile.TemporaryDirectory() as folder:
            keywords = {"size": "6x5", "weak": True, "proof": Path(folder) / "p"}
            self.assertEqual(plywood.solve("", nodes=1000, **keywords)["status"], "unsolved")
            self.assertEqual(plywood.solve("", **keywords)["outcome"], "draw")
            self.assertEqual(plywood.solve("", **keywords)["nodes"], 0)

    def test_other_lengths_of_line(self):
        three = plywood.Position("connect4", "1212", inarow=3)
        self.assertEqual(three.after(1).outcome, "loss")
        self.assertEqual(plywood.solve(three)["plies"], 1)
        self.assertRaisesRegex(ValueError, "3 in a row", plywood.Engine("connect4").solve, three)
        self.assertEqual(plywood.Position("connect4", inarow=4), plywood.Position("connect4"))
        self.assertRaisesRegex(ValueError, "inarow", plywood.solve, "4", inarow=7)
        for stated in ({"inarow": 3}, {"configuration": {"inarow": 3}}):
            observation = {"board": [0] * 42, **stated}
            self.assertEqual(plywood.solve(observation, inarow=3)["outcome"], "win")
            self.assertRaisesRegex(ValueError, "see inarow", plywood.solve, observation)

    def test_a_position_keeps_its_history_even_when_pickled(self):
        position = plywood.Position("chess", "Nf3 Nf6 Ng1 Ng8".split())
        for move in "Nf3 Nf6 Ng1".split():
            position = pickle.loads(pickle.dumps(position.after(move)))
        self.assertEqual((position.outcome, position.after("Ng8").outcome), (None, "draw"))
        self.assertIn("threefold", plywood.analyze(position.after("Ng8"), nodes=99)["warnings"][0])

    def test_messages_name_keywords_and_not_flags(self):
        for position in ("40", [4, 0]):
            self.assertRaisesRegex(ValueError, "add zero_based$", plywood.solve, position)
        self.assertRaisesRegex(ValueError, "^size: ", plywood.Engine, "connect4", size="1x1")
        self.assertRaisesRegex(ValueError, "^pv does not", plywood.solve, "4", pv=True, weak=True)
        self.assertRaisesRegex(
            ValueError, "^threads does", plywood.Engine, search="minimax", threads=2
        )
        record = plywood.analyze("4k3/8/8/8/8/8/8/1R2K3 w KQ -", nodes=9)
        self.assertIn("add chess960)", record["warnings"][1])

    def test_analyze_keeps_its_table_unless_it_starts_afresh(self):
        engine = plywood.Engine(hash=4, threads=1, full_width=True)
        first = engine.analyze("start", depth=4)["nodes"]
        self.assertLess(engine.analyze("start", depth=4, nodes=10**9)["nodes"], first / 2)
        self.assertEqual(engine.analyze("start", depth=4, afresh=True)["nodes"], first)
        records = engine.analyze_many(["start"] * 5, depth=4)
        self.assertEqual({record["nodes"] for record in records}, {first})

    def test_the_environment_is_left_alone(self):
        self.assertEqual(len(list(plywood.solve_many(["4453"]))), 1)
        if "HWLOC_PLUGINS_PATH" not in os.environ:
            self.assertEqual(ctypes.CDLL(None).getenv(b"HWLOC_PLUGINS_PATH"), 0)

    def test_the_types_fit_the_native_module_and_a_program(self):
        if not importlib.util.find_spec("mypy"):
            self.skipTest("mypy is not installed")
        here = Path(__file__).parent
        sources = os.environ | {"MYPYPATH": str(here.parents[1] / "python")}
        for call in [
            ["mypy.stubtest", "plywood._native"],
            ["mypy", "--strict", here / "typed_program.py"],
        ]:
            with tempfile.TemporaryDirectory() as folder:
                done = subprocess.run(
                    [sys.executable, "-m", *call],
                    env=sources,
                    cwd=folder,
                    capture_output=True,
                    text=True,
                )
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_python_chess_board_brings_its_history(self):
        try:
            import chess.variant
        except ImportError:
            self.skipTest("python-chess is not installed")
        board = chess.Board()
        self.assertEqual(plywood.analyze(board, nodes=100)["position"], board.fen())
        for move in "Nf3 Nf6 Ng1 Ng8".split() * 2:
            board.push_san(move)
        self.assertIn("threefold", plywood.analyze(board, nodes=100)["warnings"][0])
        board = chess.Board("4k3/8/8/8/8/8/8/RK5R w KQ - 0 1", chess960=True)
        board.push_san("O-O")
        self.assertEqual(plywood.analyze(board, nodes=100)["position"], board.fen())
        board = chess.Board("r5k1/8/8/8/8/8/8/1R4KR b KQq - 0 1", chess960=True)
        board.push(chess.Move.null())
        ours = plywood.Position("chess", board)
        self.assertEqual(sorted(ours.legal_moves), sorted(move.uci() for move in board.legal_moves))
        self.assertRaises(ValueError, plywood.analyze, chess.variant.AtomicBoard())

    def test_a_python_chess_board_that_was_changed_by_hand_is_taken_as_it_is(self):
        try:
            import chess
        except ImportError:
            self.skipTest("python-chess is not installed")
        changes = dict(turn=chess.WHITE, castling_rights=0, halfmove_clock=40, fullmove_number=9)
        for name, value in changes.items():
            for played in ("", "e4", "Nf3 Nf6 Ng1"):
                board = chess.Board()
                for move in played.split():
                    board.push_san(move)
                setattr(board, name, value)
                for _ in range(2):
                    record = plywood.analyze(board, nodes=100)
                    self.assertEqual(record["position"], board.fen())
                    board.push_uci(record["best"])

    def test_analysis_gives_the_exact_answer(self):
        truth = plywood.solve("267323226611", all_moves=True)
        one = plywood.analyze("267323226611", game="connect4")
        (other,) = plywood.analyze_many(["267323226611"], game="connect4")
        for record in (one, other):
            self.assertEqual((record["outcome"], record["plies"]), ("win", truth["plies"]))
            self.assertEqual(truth["moves"][record["best"]], truth["score"])

    def test_a_keyword_that_does_nothing_is_refused(self):
        for cause, keywords in [
            ("full_width does not apply to connect4", dict(game="connect4", full_width=True)),
            ("does not apply to kalah", dict(game="kalah", no_book=True)),
            ("eval does not apply to checkers", dict(game="checkers", eval="fast")),
            ("hash does not apply to search='minimax'", dict(search="minimax", hash=4)),
            ("seed does not apply without search='mcts'", dict(seed=0)),
        ]:
            self.assertRaisesRegex(ValueError, cause, plywood.Engine, **keywords)
        self.assertRaisesRegex(ValueError, "playouts", plywood.analyze, "start", playouts=5)

    def test_an_engine_is_made_under_a_debugger(self):
        def trace(frame, event, argument):
            frame.f_locals["__return__"] = argument
            return trace

        self.addCleanup(sys.settrace, sys.gettrace())
        sys.settrace(trace)
        engine = pickle.loads(pickle.dumps(plywood.Engine("connect4", size="5x4")))
        self.assertEqual(engine.solve("start")["score"], 0)

    def test_the_interpreter_exits_while_daemon_threads_search(self):
        for call in [
            "plywood.analyze('start', depth=100, threads=2)",
            "plywood.analyze('start', nodes=300)",
            "plywood.solve('start', size='9x8', hash=16)",
            "list(plywood.solve_many(['start'] * 9, size='9x8', hash=16))",
        ]:
            script = f"import plywood, threading, time\ndef work():\n    while True: {call}\n"
            script += "threading.Thread(target=work, daemon=True).start()\ntime.sleep(0.2)"
            done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
            self.assertEqual((done.returncode, done.stderr), (0, b""), call)

    def test_stop_reaches_the_searches_of_every_budget(self):
        engine = plywood.Engine(hash=1)
        with ThreadPoolExecutor(3) as threads:
            budgets = [dict(depth=99), dict(nodes=10**15)]  # on all CPUs, and on one
            calls = [threads.submit(engine.analyze, "start", **budget) for budget in budgets]
            calls.append(threads.submit(list, engine.analyze_many(["start"], depth=98)))
            time.sleep(0.1)
            engine.close()
            while not all(call.done() for call in calls):
                engine.stop()
                time.sleep(0.01)
        self.assertEqual([call.result()["status"] for call in calls[:2]], ["ok", "ok"])

    def test_move_scores_does_not_pass_off_a_stopped_solve(self):
        engine = plywood.Engine(**ENDLESS, hash=16)
        with ThreadPoolExecutor(1) as threads:
            call = threads.submit(engine.move_scores, ["start"])
            while not call.done():
                engine.stop()
                time.sleep(0.01)
        self.assertRaisesRegex(RuntimeError, "board 0: the solve was stopped", call.result)

    def test_a_free_threaded_interpreter_stays_so(self):
        if not sysconfig.get_config_var("Py_GIL_DISABLED"):
            self.skipTest("this interpreter has a global lock")
        self.assertFalse(sys._is_gil_enabled())

    def test_bad_input_is_a_value_error(self):
        with self.assertRaises(ValueError) as caught:
            plywood.solve("44444444")
        self.assertIn(str(caught.exception), command_line("solve", "44444444")["error"])
        endless = []
        endless.append(endless)
        board = numpy.array(BOARD_4453)
        for position in [
            None,
            float("nan"),
            "\ud800\0",
            b"\xff",
            "4" * 2**21,
            endless,
            object(),
            -1,
        ]:
            self.assertRaises(ValueError, plywood.solve, position)
        for position in [board.T, board / 2, board[::-1], board[1:], [4.5], numpy.zeros((3, 6, 7))]:
            self.assertRaises(ValueError, plywood.solve, position)
        for keywords in [dict(game="go"), dict(game="chess"), dict(nodes=-1), dict(jobs=0.5)]:
            self.assertRaises(ValueError, plywood.solve, "start", **keywords)
        for keywords in [dict(search="mcts", depth=3), dict(time=float("nan")), dict(size="7x6")]:
            self.assertRaises(ValueError, plywood.analyze, "start", **keywords)
        self.assertRaises(ValueError, list, plywood.solve_many(["start"], game="chess"))

    def test_batches_are_lazy_and_in_order(self):
        for options in [{}, dict(jobs=1), dict(jobs=8), dict(threads=2)]:
            engine = plywood.Engine("connect4", **options)
            records = engine.solve_many(itertools.cycle(["4453", "9", "121212"]))
            for index, record in enumerate(itertools.islice(records, 600)):
                self.assertEqual(record["index"], index + 1)
                self.assertEqual(record.get("score"), [-2, None, 18][index % 3])
                if index % 100 == 0:
                    self.assertEqual(engine.solve("4")["score"], -1)

    def test_a_failing_iterable_keeps_its_earlier_records(self):
        records = plywood.analyze_many((MATE_IN_ONE * (1 // n) for n in (1, 0)), nodes=1000)
        self.assertEqual(next(records)["san"], "Ra8#")
        self.assertRaises(ZeroDivisionError, next, records)

    def test_move_scores(self):
        with redirect_stderr(StringIO()) as bar:
            scores = plywood.move_scores([BOARD_4453, "444444", "1212121"], progress=True)
        self.assertIn("3 of 3", bar.getvalue())
        self.assertEqual((scores.dtype, scores.shape), (numpy.int8, (3, 7)))
        self.assertEqual(scores[0].tolist(), SCORES_4453)
        self.assertEqual((scores == -128).sum(axis=1).tolist(), [0, 1, 7])
        self.assertEqual(plywood.move_scores(numpy.array(BOARD_4453)).tolist(), SCORES_4453)
        self.assertEqual(plywood.move_scores(numpy.zeros((0, 6, 7))).shape, (0, 7))
        self.assertRaisesRegex(ValueError, "^board 1: ", plywood.move_scores, ["4", "8"])

    def test_threads_share_an_engine(self):
        games = ["44444433" + "".join(moves) for moves in itertools.product("1257", repeat=2)]
        expected = [record["score"] for record in plywood.solve_many(games)]
        for options in [{}, dict(jobs=1), dict(jobs=3)]:
            with plywood.Engine("connect4", **options) as engine, ThreadPoolExecutor(8) as pool:
                batch = pool.submit(lambda: list(engine.solve_many(games)))
                for records in (pool.map(engine.solve, games), batch.result()):
                    self.assertEqual([record["score"] for record in records], expected)

    def test_ctrl_c_stops_a_search_that_would_never_end(self):
        engine = plywood.Engine(**ENDLESS, hash=16)
        for call in [
            lambda: engine.solve("start"),
            lambda: list(engine.solve_many(["start"] * 99)),
            lambda: plywood.analyze("start", depth=100),
        ]:
            threading.Timer(0.2, _thread.interrupt_main).start()
            self.assertRaises(KeyboardInterrupt, call)
        self.assertEqual(engine.solve("121212")["plies"], 1)

    def test_a_forked_child_works_while_its_parent_searches(self):
        self.assertEqual(score_in_child("44444433"), (plywood.solve("44444433")["score"],) * 2)
        engine = plywood.Engine(**ENDLESS, hash=16)
        with ThreadPoolExecutor(1) as threads:
            busy = threads.submit(engine.solve, "start")
            with multiprocessing.get_context("fork").Pool(2) as pool:
                self.assertEqual(
                    pool.map(score_in_child, ["44444433"]), [score_in_child("44444433")]
                )
                self.assertEqual(pool.map(engine.solve, ["121212"])[0]["plies"], 1)
            while not busy.done():
                engine.stop()
        self.assertEqual(busy.result()["status"], "unsolved")
        self.assertEqual(pickle.loads(pickle.dumps(engine)).solve("989898")["best"], "9")

    def test_annotate_gives_the_records_of_the_command_line(self):
        pgn = '[White "A"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White "B"]\n\n1. e4 e4 *\n'
        for text, keywords, count in [
            (pgn, dict(nodes=2000), 6),
            ("0314\n", dict(game="tictactoe"), 4),
        ]:
            call = [os.environ["PLYWOOD"], "annotate", "--format=jsonl", "-"]
            call += [f"--{name}={value}" for name, value in keywords.items()]
            output = subprocess.run(call, input=text, capture_output=True, text=True).stdout
            theirs = [json.loads(line) for line in output.replace("stdin:", "text:").splitlines()]
            ours = plywood.annotate(text, **keywords)
            self.assertEqual(len(ours), count)
            varying = dict.fromkeys(["seconds", "nodes"] if "game" in keywords else ["seconds"])
            self.assertEqual([one | varying for one in ours], [one | varying for one in theirs])
        self.assertRaises(ValueError, plywood.annotate, ["e4"])
        self.assertRaisesRegex(
            ValueError, "reviews", plywood.annotate, "4", game="connect4", depth=2
        )

    def test_annotate_writes_the_files_of_the_command_line(self):
        pgn = '[White "A"]\n\n1. e4 *\n\n[Black "Bé"]\n[ECO "C23"]\n\n'
        pgn += "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"
        with tempfile.TemporaryDirectory() as folder:
            files = {name: Path(folder, name) for name in ("summary", "report", "puzzles")}
            call = [os.environ["PLYWOOD"], "annotate", "--depth=3", "--player=be", "-"]
            call += ["--by=opening,phase", *(f"--{name}={path}" for name, path in files.items())]
            subprocess.run(call, input=pgn.encode(), capture_output=True, check=True)
            theirs = [path.read_text() for path in files.values()]
            self.assertIn("g8f6 h5f7", theirs[2])
            keywords = dict(depth=3, player="be", by=["opening", "phase"], **files)
            self.assertRaisesRegex(ValueError, "add force", plywood.annotate, pgn, **keywords)
            files["puzzles"].write_text("mine")
            records = plywood.annotate(pgn, force=True, **keywords)
            self.assertEqual([path.read_text() for path in files.values()], theirs)
        self.assertEqual([record["game"] for record in records], [2] * 7)
        self.assertRaisesRegex(ValueError, "without summary", plywood.annotate, pgn, by="phase")

    def test_given_moves_are_chosen_among_and_scored(self):
        fool = plywood.Position("chess", "1. f3 e5")
        self.assertEqual(fool.phase, "opening")
        self.assertEqual(plywood.analyze(fool, depth=2, only_moves=["g4"])["mate"], -1)
        self.assertIn(plywood.analyze(fool, depth=2, only_moves="a3, h3")["san"], ("a3", "h3"))
        self.assertEqual(plywood.analyze(fool, depth=2, played="g4")["refutation"], ["d8h4"])
        self.assertRaisesRegex(ValueError, "played", plywood.analyze, fool, depth=1, played="e5")
        moves = [1, None, 2.0, float("nan"), 9] * 20
        records = plywood.analyze_many(["121212"] * 100, game="connect4", played=iter(moves))
        self.assertEqual(
            [record.get("played_outcome", record["status"]) for record in records],
            ["win", "ok", "loss", "ok", "error"] * 20,
        )
        for moves, complaint in [(["e4"], "fewer"), (["e4"] * 3, "more")]:
            records = plywood.analyze_many(["start"] * 2, depth=1, played=moves)
            self.assertRaisesRegex(ValueError, complaint, list, records)

    def test_annotate_takes_a_python_chess_game(self):
        try:
            import chess.pgn
        except ImportError:
            self.skipTest("python-chess is not installed")
        game = chess.pgn.read_game(StringIO('[White "Fool"]\n\n1. f3 e5 2. g4 Qh4# 0-1'))
        records = plywood.annotate(game, nodes=2000)
        self.assertEqual([one["played"] for one in records], list(map(str, game.mainline_moves())))
        self.assertEqual((records[2]["white"], records[2]["mark"]), ("Fool", "blunder"))

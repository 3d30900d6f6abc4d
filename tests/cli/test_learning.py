"""Generated sets, levels, the textbook search, trees of MCTS, and the tutorial's counts."""

import re
import shutil
import subprocess
from pathlib import Path

from support import MATE_IN_ONE, PROGRAM, SANITIZED, Case, column

ROOT = Path(__file__).parents[2]
GAMES = ("chess", "checkers", "connect4", "kalah", "pentago", "tictactoe")
SET = "generate --count 400 --plies 2-6 --seed 5"  # in which many samples come twice
SELF_PLAY = "play --first engine --second engine"


class Test(Case):
    def lines(self, options, *arguments, **how):
        return self.call(options, *arguments, **how)[0].splitlines()

    def test_a_set_is_distinct_unfinished_and_reads_back(self):
        for game in GAMES:
            texts = self.lines(f"generate --game {game} --count 60 --plies 3-8")
            records = self.records(f"perft --game {game} --depth 0 -", stdin="\n".join(texts))
            self.assertEqual(column(records, "position"), texts)
            self.assertEqual(set(column(records, "status")), {"ok"})
            self.assertEqual(len(set(texts)), 60)
        self.assertEqual({len(moves) for moves in self.lines(SET)}, {2, 3, 4, 5, 6})
        self.assertEqual({moves[:2] for moves in self.lines(SET, "44")}, {"44"})

    def test_a_set_that_runs_dry_has_every_position_once(self):
        """Connect Four has 1, 7, 49 and 238 positions of up to three stones, by 343 orders."""
        self.assertEqual(len(self.lines("generate --count 295 --plies 0-3")), 295)
        if SANITIZED:
            return
        texts, errors = self.call("generate --count 300 --plies 3", status=1)
        self.assertEqual(len(texts.split()), 238)
        self.assertIn("only 238", errors)

    def test_a_set_follows_from_its_seed_alone(self):
        for call in (SET, "generate --count 12 --plies 4-6 --level 3"):
            whole = self.lines(call, "--jobs", 1)
            for jobs in (2, 8):
                self.assertEqual(self.lines(call, "--jobs", jobs), whole)
            self.assertEqual(self.lines(call, "--count", 7), whole[:7])
            self.assertEqual(self.lines(call, "--shard", "2/3"), whole[1::3])
            self.assertNotEqual(self.lines(call, "--seed", 6), whole)

    def test_a_set_resumes_from_any_cut_and_grows(self):
        output = self.folder / "set.txt"
        for call in (SET, f"{SET} --shard 2/3"):
            whole = self.call(call)[0]
            self.call(f"{call} --count 100 --force -o set.txt")
            for cut in (None, len(whole) - 2, len(whole) // 2, 1):
                if cut:
                    output.write_text(whole[:cut])
                self.call(f"{call} --resume -o set.txt")
                self.assertEqual(output.read_text(), whole)
        self.assert_refused("--seed was", f"{call} --seed 6 --resume -o set.txt")
        self.assert_refused("more positions", f"{call} --count 9 --resume -o set.txt")
        self.assert_refused("--resume to continue", f"{call} -o set.txt")
        edited = self.file("set.txt", whole[: whole.index("\n")] + "\n1234567\n").read_text()
        self.assert_refused("has been changed", f"{call} --resume -o set.txt")
        self.assertEqual(output.read_text(), edited)

    def test_wrong_calls_of_generate_are_refused(self):
        for cause, options in [
            ("needs --count", "--plies 3"),
            ("--plies", "--count 1 --plies 5-3"),
            ("--level", "--count 1 --plies 3 --level 10"),
            ("--hash of 477 MiB", "--count 1G --plies 30"),
            ("game is over", "--count 1 --plies 3 1212121"),
            ("promises a format", "--count 1 --plies 3 -o set.csv"),
            ("without -o", "--count 1 --plies 3 --resume"),
        ]:
            self.assert_refused(cause, f"generate {options}")

    def test_ranks_generate_the_same_set_and_review_the_same_checkers(self):
        program = Path(PROGRAM).with_name("plywood-mpi")
        if SANITIZED or not (program.exists() and shutil.which("mpirun")):
            self.skipTest("it needs plywood-mpi, and no sanitizer")
        launch = "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 3".split()
        # The kings repeat, which a rank can only know from the moves before.
        self.file("kings.pdn", '[FEN "B:WK32,K31:BK1:H60"]\n' + "1-5 32-28 5-1 28-32 " * 6)
        for call in (
            "generate --count 60 --plies 6-9 --level 4 --jobs 1",
            "annotate kings.pdn --depth 6 --jobs 1 --threads 1 --format pdn",
        ):
            argv = [*launch, program, *call.split()]
            shared = subprocess.check_output(argv, cwd=self.folder, text=True)
            self.assertEqual(shared, self.call(call)[0])

    def test_a_level_plays_by_its_seed(self):
        games = [self.call(f"{SELF_PLAY} --level 3 --seed {seed}")[0] for seed in (1, 1, 2, 3)]
        self.assertEqual(games[0], games[1])
        self.assertEqual(len(set(games)), 3)
        screen, advice = self.call(f"{SELF_PLAY} --level 3")
        again = re.search(r"--seed \d+", advice)[0]
        self.assertEqual(self.call(f"{SELF_PLAY} --level 3 {again}")[0], screen)

    def uci_moves(self, skill, position, go="go wtime 99000 btime 99000", seeds=range(1, 41)):
        script = f"setoption name Skill Level value {skill}\nposition {position}\n"
        script += "".join(f"setoption name Seed value {seed}\n{go}\n" for seed in seeds)
        return re.findall(r"^bestmove (\w+)", self.call("uci", stdin=script)[0], re.MULTILINE)

    def test_a_low_skill_level_is_greedy_at_times_but_takes_a_mate(self):
        guarded_pawn = "fen 4k3/8/4p3/3p4/8/8/3Q4/4K3 w - - 0 1"
        self.assertIn(self.uci_moves(0, guarded_pawn).count("d2d5"), range(1, 20))
        self.assertNotIn("d2d5", self.uci_moves(19, guarded_pawn, "go depth 3"))
        self.assertEqual(set(self.uci_moves(0, f"fen {MATE_IN_ONE}")), {"a1a8"})
        some = self.uci_moves(0, "startpos", "go depth 9 searchmoves e2e4 d2d4")
        self.assertEqual(set(some), {"e2e4", "d2d4"})
        self.assertEqual(len(set(self.uci_moves(2, "startpos", seeds=[7] * 9))), 1)
        self.assertGreater(len(set(self.uci_moves(0, "startpos", seeds=[0] * 40))), 1)
        self.assertEqual(len(set(self.uci_moves(20, "startpos", "go depth 1\nucinewgame"))), 1)

    def test_the_textbook_search_has_the_values_of_minimax_in_fewer_nodes(self):
        for game, depth in zip(GAMES, (2, 5, 5, 5, 1 if SANITIZED else 2, 7)):
            texts = self.call(f"generate --game {game} --count 5 --plies 2-24")[0]
            analyze = f"analyze --game {game} --depth {depth} --multipv 2 - --search"
            values = []
            for search in ("minimax", "textbook", "textbook --ordering --transpositions --hash 1"):
                records = self.records(f"{analyze} {search}", stdin=texts)
                scores = [[(n.get("score"), n.get("mate")) for n in r["lines"]] for r in records]
                values.append((scores, sum(column(records, "nodes"))))
            for scores, nodes in values[1:]:
                self.assertEqual(scores, values[0][0], game)
                self.assertLess(nodes, values[0][1] + (depth == 1), game)

    def test_the_textbook_search_is_that_of_tree_and_solves(self):
        for extra in ("", "--ordering"):
            call = f"--game connect4 --depth 4 --search textbook {extra} 4453"
            nodes = self.record(f"analyze {call}")["nodes"]
            self.assertIn(f"alpha-beta visits {nodes} nodes", self.call(f"tree {call}")[0])
        texts = self.call("generate --game kalah --size 3x2 --count 20 --plies 1-6")[0]
        solve = "solve --game kalah --size 3x2 --all-moves - --search"
        whole, cut = (self.records(f"{solve} {s}", stdin=texts) for s in ("minimax", "textbook"))
        self.assertEqual(column(cut, "moves"), column(whole, "moves"))
        self.assert_refused("without --search textbook", "analyze start --ordering")
        self.assert_refused("without --transpositions", "analyze start --search textbook --hash 1")

    def test_a_textbook_search_that_is_cut_short_claims_no_loss(self):
        """Only column 1 blocks, and it is tried late."""
        for nodes in range(1, 40, 3):
            call = f"analyze --game connect4 --search textbook --depth 2 --nodes {nodes} 12131"
            self.assertNotIn("outcome", self.record(call))

    def test_a_tree_of_mcts_adds_up(self):
        graph, _ = self.call("tree --search mcts --playouts 60 --format dot --game connect4")
        visits = dict(re.findall(r'(n\d+) \[label="(\d+) visit', graph))
        below = dict.fromkeys(visits, 0)
        for parent, child in re.findall(r"(n\d+) -> (n\d+)", graph):
            below[parent] += int(visits[child])
        self.assertEqual((len(visits), below.pop("n0")), (61, 60))
        self.assertEqual(below, {node: int(visits[node]) - 1 for node in below})

        for leaves in ("playout", "evaluate"):
            lines = self.lines(f"tree --search mcts --leaves {leaves} --playouts 5000 X../..O/...")
            self.assertRegex(lines[0], r"^root max [\d,]+ visits, win@\d  \*$")
            self.assertRegex(lines[1], r"^\|-- [246] min [\d,]+ visits, win@\d  \*$")
        self.assert_refused("needs a game", "tree --search mcts [[1,2],3]")
        self.assert_refused("without --search mcts", "tree --depth 1 --playouts 9")

    def test_the_tutorial_has_the_true_counts_and_its_links_lead_to_code(self):
        page = (ROOT / "docs/tutorial.md").read_text()
        for path in re.findall(r"\]\(\.\./([^)]+)\)", page):
            self.assertTrue((ROOT / path).is_file(), path)
        steps = re.findall(r"```console\n\$ plywood (analyze [^|]*)\|[^`]*?([\d,]+) nodes in", page)
        self.assertEqual(len(steps), 5)
        for call, nodes in steps[1 if SANITIZED else 0 :]:
            self.assertEqual(f"{self.record(call)['nodes']:,}", nodes, call)

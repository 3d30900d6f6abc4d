"""Long proofs: stopped, killed, continued, shared among processes, and checked."""

import random
import resource
import shutil
import signal
import subprocess
import time
import zlib
from pathlib import Path

from support import PROGRAM, SANITIZED, Case

# Values from Tromp's table of board sizes: 6x5 and 7x5 are draws.
SMALL = "solve --size 6x5 start"
LARGER = "solve --size 7x5 start"
FIELDS = ("outcome", "score", "plies", "moves")


class Test(Case):
    def steps(self, name):
        """The lines of a proof without its checksum, each as a list of fields."""
        return [line.split("\t") for line in (self.folder / name).read_text().splitlines()[:-1]]

    def assert_rejected(self, steps, cause):
        """Writes the steps with a checksum that matches, so that only the rules can object."""
        body = "".join("\t".join(fields) + "\n" for fields in steps)
        self.file("forged", body + f"end {zlib.crc32(body.encode()):08x}\n")
        self.assertIn(cause, self.call("verify --sample 1M forged", status=1)[1])

    def test_a_proof_gives_the_solver_s_values_in_every_game(self):
        calls = [
            SMALL,
            "solve --size 5x4 --zero-based --all-moves 20",
            "solve --size 5x4 --inarow 3 --weak --all-moves start",
            "solve --game tictactoe --all-moves X../..O/...",
        ]
        if not SANITIZED:
            calls += [
                "solve --game kalah --size 5x3 --rules empty-capture start",
                "solve --game pentago xoxox./oxoxo./xxooxx/ooxxoo/x.o..x/.o..x.",
            ]
        for number, call in enumerate(calls):
            plain = self.record(call)
            for threads in (1, 2, 8):
                with self.subTest(call=call, threads=threads):
                    name = f"{number}-{threads}"
                    record = self.record(f"{call} --threads {threads} --proof {name}")
                    self.assert_has(record, **{field: plain.get(field) for field in FIELDS})
            self.assertIn("Taken on trust: 0 leaves", self.call(f"verify --sample 1M {name}")[0])

    def test_the_best_move_and_the_line_keep_the_score(self):
        record = self.record("solve --size 5x5 --pv --proof p 33")
        scores = self.record("solve --size 5x5 --all-moves 33")["moves"]
        self.assertEqual(scores[record["best"]], record["score"])
        self.assertEqual(len(record["pv"]), record["plies"])

    def test_small_budgets_add_up_and_a_weak_proof_goes_on_to_a_strong_one(self):
        call = "solve --size 6x5 --proof p 12"
        for sitting in range(200):
            options = f"{call} --weak --nodes 9k --threads {(1, 2, 8)[sitting % 3]} --format csv"
            run = self.start(options)
            header, row = (line.split(",") for line in run.communicate()[0].splitlines())
            self.assertLessEqual(int(dict(zip(header, row))["nodes"]), 9000)
            if run.returncode == 0:
                break
            self.assertIn("unfinished", self.call("verify --sample 3 p", status=1)[0])
        self.assertGreater(sitting, 0)
        self.assert_has(self.record(f"{call} --weak"), nodes=0)
        score = self.record("solve --size 6x5 12")["score"]
        self.assert_has(self.record(call), score=score)
        self.assert_has(self.record(call), score=score, nodes=0)
        self.call("verify p")
        moves = self.record(f"{call} --all-moves")["moves"]
        self.assert_has(self.record(f"{call} --all-moves"), moves=moves, nodes=0)

    def test_the_file_is_sound_after_any_kill_and_is_one_run_s_at_a_time(self):
        call, path = "solve --size 9x6 --proof p start", self.folder / "p"
        pauses = random.Random(1)
        for _ in range(3):
            before = path.read_bytes() if path.exists() else b""
            run = self.start(call)
            self.wait_until(lambda: path.exists() and path.read_bytes() != before)
            self.assert_refused("another run is working on it", call)
            time.sleep(pauses.random() / 20)
            run.kill()
            run.wait()
            self.assertIn("unfinished", self.call("verify --sample 0 p", status=1)[0])

    def test_a_full_disk_leaves_the_file_as_it_was(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.call(f"{LARGER} --nodes 20k --proof p", status=1)
        before = (self.folder / "p").read_bytes()
        run = self.start(f"{LARGER} --proof p", preexec_fn=limit_files)
        self.assertIn("cannot write p", run.communicate()[1])
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual([path.read_bytes() for path in self.folder.iterdir()], [before])

    def test_another_file_is_refused_and_left_alone(self):
        self.call("solve --size 5x4 --proof p 12")
        whole = (self.folder / "p").read_bytes()
        self.assert_refused("size=5x4", "solve --size 4x5 --proof p 12")
        self.assert_refused("another position", "solve --size 5x4 --proof p 54")
        self.assert_refused("one position", "solve --size 5x4 --proof p 12 13")
        self.assert_refused("named twice", "solve --size 5x4 --proof p -o p --force 12")
        self.assertEqual((self.folder / "p").read_bytes(), whole)
        for text, cause in (("my notes\n", "not a proof"), (whole[:-9], "cut short")):
            kept = self.file("other", text).read_bytes()
            self.assert_refused(cause, "solve --size 5x4 --proof other 12")
            self.assertIn(cause, self.call("verify other", status=1)[1])
            self.assertEqual((self.folder / "other").read_bytes(), kept)
        self.file("saved", b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
        self.assert_has(self.record("solve --size 5x4 --proof saved 12"), nodes=0)
        self.call("verify saved")

    def test_verify_rejects_a_missing_reply_a_false_leaf_and_a_false_transposition(self):
        self.call(f"{LARGER} --weak --threads 1 --proof p")
        *above, root = self.steps("p")
        self.assert_rejected([*above, root[:-1]], "nothing shows that the move")

        # The root is said to win, by a leaf that says the reply loses.
        self.assert_rejected(
            [*above[:2], ["start", "1..", "..", "0", "4 @3"]], "not an earlier step"
        )
        self.assert_rejected([*above, ["start", "1..", *root[2:]]], "no move is shown to score 1")
        self.assert_rejected(
            [*above[:2], ["1234567", "9..", "..", "0", "4 ..-9 0"]], "12345674' does not score"
        )
        self.assert_rejected(
            [*above[:2], ["121212", "..0", "..", "0", *(f"{move} 0.. 0" for move in range(1, 8))]],
            "the rules contradict the leaf",
        )

        move, line = next(field.split() for field in root[4:] if "@" in field)
        wrong = [f"{move} @3" if field.startswith(f"{move} ") else field for field in root]
        self.assertNotEqual(line, "@3")
        self.assert_rejected([*above, wrong], "line 3 is not about")

    def test_the_leaves_are_listed_for_another_solver(self):
        self.call(f"{LARGER} --weak --proof p")
        leaves = [line.split() for line in self.call("verify --leaves p")[0].splitlines()]
        self.assertGreater(len(leaves), 5)
        leaves = sorted(leaves, key=lambda leaf: len(leaf[0]))[-6:]
        positions = "".join(f"{moves}\n" for moves, _, _ in leaves)
        for (_, lower, upper), record in zip(
            leaves, self.records("solve --size 7x5 -", stdin=positions), strict=True
        ):
            self.assertTrue(int(lower) <= record["score"] <= int(upper), record)

    def test_mpi_ranks_share_one_proof(self):
        program = Path(PROGRAM).with_name("plywood-mpi")
        if not (program.exists() and shutil.which("mpirun")):
            self.skipTest("plywood-mpi is not built")
        launch = "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 3".split()
        launch += ["-x", "ASAN_OPTIONS=detect_leaks=0", program]
        options = f"{SMALL} --threads 2 --proof p --format csv".split()
        output = subprocess.check_output([*launch, *options], cwd=self.folder, text=True)
        self.assertEqual(len(output.splitlines()), 2)
        self.assert_has(self.record(f"{SMALL} --proof p"), outcome="draw", nodes=0)
        self.call("verify --sample 1M p")

    def test_a_batch_retries_only_its_unsolved_rows(self):
        self.file("in.txt", "121212\nstart\n9\n3434\n12\n")
        solve = "solve --size 6x5 --jobs 1 in.txt"
        scores = [record.get("score") for record in self.records(solve, status=1)]
        for ending in ("csv", "jsonl"):
            first, second = self.folder / f"a.{ending}", self.folder / f"b.{ending}"
            self.call(f"{solve} --nodes 300 -o {first.name}", status=1)
            retry = f"{solve} --retry {first.name}"
            self.call(f"{retry} -o {second.name}", status=1)
            whole = second.read_text().splitlines(keepends=True)
            for old, new in zip(first.read_text().splitlines(keepends=True), whole, strict=True):
                self.assertEqual(old == new, "unsolved" not in old)
                self.assertNotIn("unsolved", new)
            second.write_bytes(b"".join(second.read_bytes().splitlines(keepends=True)[:3]))
            self.call(f"{retry} -o {second.name} --resume", status=1)
            self.assertEqual(len(second.read_text().splitlines()), len(whole))
            self.assert_refused("would be destroyed", f"{retry} -o {first.name} --force")
            self.assert_refused("--weak was not given", f"{retry} --weak -o c.{ending}")
        self.assertEqual([record.get("score") for record in self.records(retry, status=1)], scores)
        written = first.read_bytes()
        for changed in (
            written.split(b"\n", 1)[1],
            written.replace(b"\n", b"\r\n"),
            written.replace(b"unsolved", b"Unsolved"),
        ):
            first.write_bytes(changed)
            self.assert_refused("it has been edited", f"{retry} --format jsonl")
        self.assert_refused("no such file", f"{solve} --retry absent.csv")

    def test_the_proofs_of_the_repository_hold_by_the_rules_and_give_the_stated_results(self):
        folder = Path(__file__).parents[2] / "proofs"
        winners = {"10x5": "first", "11x4": "second", "11x5": "first", "12x5": "first"}
        for size, winner in winners.items():
            report, _ = self.call("verify --sample 0", folder / f"{size}.proof")
            self.assertIn(f"{size}, start: {winner} player wins", report)

"""`bench`. Nothing here depends on how fast the machine is."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from support import SANITIZED, Case, column
from test_compare import charts_in, words_in

# Any change to what the chess search does changes this; CONTRIBUTING.md says how to prove it.
SIGNATURE = 684128
# The signature of each version of each workload. If one changes, raise the workload's version in
# library/benchmark/workloads.cpp, and add a line. Results are stored, so never edit a released one.
WORK = {
    ("chess-full-width", 2): 530890,
    ("chess", 2): 121667,
    ("chess", 3): 89228,
    ("chess-mcts", 1): 2025,
    ("connect4", 2): 287045,
    ("connect4-solve", 2): None,
    ("connect4-mcts", 1): 21050,
    ("perft", 1): None,
}
# Proofs have no signature, since their nodes differ without AVX2. These are both counts of one.
PROOFS = {2: (73287, 73317)}
# For each version of the score: its workload's version, and the nodes of a deeper search than the
# signature's.
SCORES = {1: (2, 9886543)}
QUICK = "bench --seconds 0.02 --repeat 2"
QUICK_SCORE = f"{QUICK} --score"


class Test(Case):
    def test_the_signature_is_unchanged(self):
        if SANITIZED:
            self.skipTest("slow under a sanitizer, and checked with the results below")
        self.assertEqual(self.call("bench --signature")[0], f"{SIGNATURE}\n")

    def test_every_workload_runs_and_reports(self):
        if SANITIZED:
            self.skipTest("too slow under a sanitizer")
        results = json.loads(self.call(f"{QUICK} --threads 1,2 --format json")[0])
        units = {run["workload"]: run["unit"] for run in results["runs"]}
        self.assertEqual(sorted(units.values()), ["leaves"] + ["nodes"] * 4 + ["playouts"] * 2)
        for run in results["runs"]:
            work = run["workload"], run["workload_version"]
            self.assertEqual(run.get("signature"), WORK[work], f"{work} needs a new version")
            if run["workload"] == "connect4-solve":
                proof = self.record("solve --no-book --threads 1 --hash 2 6736563")
                self.assertIn(
                    proof["nodes"], PROOFS[run["workload_version"]], "it needs a new version"
                )
            self.assertTrue(0 < run["cpu_share"] < 1.1, run)
            self.assertAlmostEqual(run["per_second"] / sum(run["samples"]), 0.5)
            made = run.get("made_per_second", 0) / run["per_second"]
            if run["workload"] == "chess-full-width":
                self.assertTrue(0 < made < 1)
            else:
                self.assertEqual(made, run["unit"] == "nodes")

    def test_what_does_not_apply_is_named(self):
        _, errors = self.call(f"{QUICK} --workload connect4,perft --search ybw,mcts --threads 1")
        self.assertRegex(errors, "left out.*: perft")
        self.assertRegex(errors, "left out.*: mcts")

    def test_results_say_where_and_when(self):
        call = f"{QUICK} --workload connect4 --search ybw --threads 2 --hash 4 --label =desk"
        results = json.loads(self.call(f"{call} --format json")[0])
        self.assertRegex(results["date"], r"^20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertEqual((results["label"], results["options"]["hash"]), ("=desk", 4))
        self.assertIn(os.uname().release, results["machine"]["os"])
        self.assertGreater(results["machine"]["memory_bytes"], 2**28)
        self.call(f"{call} -o runs.csv")
        rows = list(csv.DictReader((self.folder / "runs.csv").read_text().splitlines()))
        self.assertEqual(column(rows, "search"), ["alphabeta", "ybw"])
        self.assert_has(rows[1], label="'=desk", threads="2", cpu=results["machine"]["cpu"])

    def test_results_are_drawn_and_compared(self):
        self.call(f"{QUICK} --workload chess-full-width --threads 2,max -o a.json --report a.html")
        results = json.loads((self.folder / "a.json").read_text())
        self.assertEqual(results["signature"], SIGNATURE)
        headline = results["headline"]
        self.assertEqual(headline["deep_blue_share"], headline["per_second"] / 2e8)
        self.assert_has(results["score"], per_second=headline["per_second"], standard=False)
        self.call("compare a.json a.json --report b.html")
        for name in ("a.html", "b.html"):
            shares = re.findall(r"([\d.]+%) of Deep Blue", (self.folder / name).read_text())
            self.assertEqual(set(shares), {f"{100 * headline['deep_blue_share']:.1f}%"})

        page = (self.folder / "a.html").read_text()
        self.assertNotIn("`", page)
        rates, times = charts_in(page)
        self.assertIn("independent", words_in(rates))
        self.assertNotIn("independent", words_in(times))
        for chart in (rates, times):
            whiskers = chart.findall("{*}path[@stroke]")
            self.assertLessEqual({"first", "second"}, {path.get("class") for path in whiskers})

    def test_the_score_is_one_line(self):
        output, errors = self.call(f"{QUICK_SCORE} -o a.json --report a.html")
        line = re.fullmatch(r"Plywood score (\d+): (\d+) \+/- (\d+) positions a second\n", output)
        results = json.loads((self.folder / "a.json").read_text())
        (run,), score = results["runs"], results["score"]
        self.assert_has(run, search="lazy-smp", threads=results["machine"]["allowed_cpus"])
        self.assert_has(score, version=int(line[1]), per_second=run["per_second"], standard=False)
        self.assertAlmostEqual(int(line[2]) / score["per_second"], 1, delta=0.005)
        self.assertGreaterEqual(int(line[3]), min(score["uncertainty"], int(line[2])))
        self.assertIn(f"the {results['machine']['build']} build", errors)
        self.assertIn("not one to cite", errors)
        self.assertIn(output.strip(), (self.folder / "a.html").read_text())
        for option in ("--threads 1", "--workload chess", "--full", "--hash 4", "--pin none"):
            self.assert_refused(f"{option.split()[0]} does not apply", f"bench --score {option}")

    def test_the_scores_work_changes_only_with_its_version(self):
        if SANITIZED:
            self.skipTest("slow under a sanitizer")
        results = json.loads(self.call(f"{QUICK_SCORE} --format json")[0])
        (run,) = results["runs"]
        positions = Path(__file__).parents[2] / "library/benchmark/chess_positions.epd"
        deeper = self.records(
            "analyze --full-width --eval fast --depth 7 --threads 1 --hash 2", positions
        )
        self.assertEqual(
            (run["workload_version"], sum(column(deeper, "nodes"))),
            SCORES[results["score"]["version"]],
        )
        self.assertEqual(run["signature"], WORK["chess-full-width", run["workload_version"]])

    def test_a_busy_neighbour_is_named_in_every_form(self):
        cpu = min(os.sched_getaffinity(0))
        share_a_cpu = dict(preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
        neighbour = subprocess.Popen([sys.executable, "-c", "while True: pass"], **share_a_cpu)
        self.addCleanup(neighbour.wait)
        self.addCleanup(neighbour.kill)
        for name in ("a.json", "a.csv", "a.txt"):
            call = f"bench --score --seconds 0.1 --repeat 1 --force --report a.html -o {name}"
            _, errors = self.call(call, **share_a_cpu)
            for text in (errors, *((self.folder / each).read_text() for each in (name, "a.html"))):
                self.assertIn("other processes took", text)
        self.assertLess(
            json.loads((self.folder / "a.json").read_text())["runs"][0]["cpu_share"], 0.8
        )

    def test_unlike_cores_are_named(self):
        cpus = sorted(os.sched_getaffinity(0))[:2]
        if len(cpus) < 2 or cpus[1] > 31:
            self.skipTest("it needs two CPUs with low numbers")

        def sets(*cpus):
            mask = hex(sum(1 << cpu for cpu in cpus))
            return f'cpuset="{mask}" complete_cpuset="{mask}" nodeset="0x1" complete_nodeset="0x1"'

        topology = f"""<topology version="2.0">
            <object type="Machine" {sets(*cpus)}>
            <object type="NUMANode" os_index="0" {sets(*cpus)}/>
            <object type="PU" os_index="{cpus[0]}" {sets(cpus[0])}/>
            <object type="PU" os_index="{cpus[1]}" {sets(cpus[1])}/>
            </object>
            <cpukind cpuset="{hex(1 << cpus[0])}" forced_efficiency="1"/>
            <cpukind cpuset="{hex(1 << cpus[1])}" forced_efficiency="0"/>
            </topology>"""
        environment = os.environ | {"HWLOC_XMLFILE": str(self.file("hybrid.xml", topology))}
        results = json.loads(self.call(f"{QUICK_SCORE} --format json", env=environment)[0])
        self.assertIn("the cores are of 2 unlike kinds", " ".join(results["warnings"]))

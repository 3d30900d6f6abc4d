"""`compare`, on made-up results and on those that earlier releases stored."""

import html
import json
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from support import Case, column

STORED = [Path(__file__).parent / f"release-{number}/bench.json" for number in (1, 2)]


def charts_in(page):
    """Each as its link saves it, which must be what the page shows."""
    saved = [unquote(link) for link in re.findall(r'href="data:image/svg\+xml[^,]*,([^"]*)"', page)]
    assert saved == re.findall(r"<svg.*?</svg>\n", page, re.DOTALL)
    return [ElementTree.fromstring(svg) for svg in saved]


def words_in(chart):
    return " ".join(text.text for text in chart.iterfind("{http://www.w3.org/2000/svg}text"))


class Test(Case):
    def result(self, name, rate, noise=0.001, repeat=3, run={}, **fields):
        """A headline whose samples have the standard deviation `noise`, as a share."""
        samples = [rate, rate * (1 - noise), rate * (1 + noise)][:repeat]
        headline = dict(workload="chess-full-width", workload_version=2, search="lazy-smp")
        headline |= dict(unit="nodes", threads=8, samples=samples, per_second=rate)
        whole = dict(format_version=1, machine=dict(allowed_cpus=8), runs=[headline | run])
        return self.file(name, json.dumps(whole | fields)).name

    def compare(self, *files):
        """The terminal's lines, the JSON and the page, which must open with the same answer."""
        lines = self.call("compare --force --report all.html", *files)[0].splitlines()
        data = json.loads(self.call("compare --format json", *files)[0])
        page = (self.folder / "all.html").read_text()
        self.assertEqual(data["answer"]["text"], lines[0])
        self.assertEqual(html.unescape(re.search("<p>(.*?)</p>", page)[1]), lines[0])
        return lines, data, page

    def test_the_first_sentence_answers(self):
        slow = self.result("slow", 2e7, 0.01)
        for other, sentence, is_beyond_noise in [
            # The ranges are the ratio times exp(+-2.57 * sqrt(2) / 100), rounded outwards.
            (
                dict(rate=3e7, noise=0.01),
                r"b is the fastest.* 1\.50 .*beyond.* 1\.44 to 1\.56",
                True,
            ),
            (dict(rate=2.04e7, noise=0.01), r"No machine.* 1\.02 .*within.* 0\.98 to 1\.06", False),
            (dict(rate=2.08e7, noise=0.01), r"b is the fastest.* 1\.002 to 1\.079", True),
            (dict(rate=2.5e7, noise=0.2), r"No machine.* 1\.2 times .* 0\.7 to 2\.1", False),
            (dict(rate=6e7, repeat=1), r"b ran the fastest, about 3\.0 times.* one sample", False),
        ]:
            lines, data, _ = self.compare(slow, self.result("b", **other))
            self.assertRegex(lines[0], sentence)
            self.assert_has(data["answer"], fastest=1, beyond_noise=is_beyond_noise)
            self.assertAlmostEqual(data["rows"][0]["ratio"], other["rate"] / 2e7)

    def test_the_fastest_must_lead_every_other_by_more_than_the_noise(self):
        files = [self.result("a", 3e7), self.result("b", 2.9e7), self.result("c", 2.8e7)]
        self.assertRegex(self.compare(*files)[0][0], "^a is the fastest.* the next, b,")
        self.result("c", 2.8e7, 0.1)
        self.assertRegex(self.compare(*files)[0][0], "^No machine is clearly.* a ran .* as c,")

    def test_other_work_is_named_at_the_top_and_has_no_ratio(self):
        for old, cause in [
            (dict(workload_version=1), "version 1, not 2"),
            (dict(signature=2), "a different search"),
        ]:
            files = [self.result("old", 9e7, run=old)]
            files += [
                self.result(name, rate, run=dict(signature=1))
                for name, rate in [("a", 1e7), ("b", 2e7)]
            ]
            lines, data, page = self.compare(*files)
            self.assertRegex(lines[0], r"^b is the fastest: it is 2\.00 times as fast as a,")
            self.assertIn(f"old did other work in chess-full-width ({cause})", lines[2])
            self.assertLess(page.index("old did other work"), page.index("<svg"))
            self.assertEqual(column(data["rows"], "ratio"), [None, None])
            self.assertIn("b reaches 10.0% of Deep Blue", page)
            self.assertIn("cannot be compared", self.compare(*files[:2])[0][0])
        perft = self.result("perft", 1e9, run=dict(workload="perft"))
        self.assertIn("no two have a run in common", self.compare("a", perft)[0][0])
        self.assertIn("perft is left out", self.compare("a", "b", perft)[0][2])

    def test_stored_results_are_marked_where_they_did_other_work(self):
        self.assertIn("cannot be compared", self.compare(*STORED)[0][0])
        self.call(
            "bench --seconds 0.02 --repeat 1 --workload connect4,perft --threads 1 -o now.json"
        )
        _, data, _ = self.compare(STORED[1], "now.json")
        has_ratio = {row["workload"]: "ratio" in row for row in data["rows"]}
        self.assertEqual(has_ratio, {"connect4": False, "perft": True})
        self.assertIn("different programs", " ".join(data["warnings"]))

    def test_every_warning_is_kept_and_differing_options_are_named(self):
        hybrid = dict(allowed_cpus=16, topology=dict(core_kinds=2))
        a = self.result("a", 1e7, warnings=["it was raining"], options=dict(hash=64, seconds=1))
        b = self.result("b", 2e7, machine=hybrid, options=dict(hash=128, seconds=1))
        lines, data, page = self.compare(a, b)
        for text in ("\n".join(lines), "\n".join(data["warnings"]), page):
            self.assertIn("a: it was raining", text)
            self.assertIn("b: the cores are of 2 unlike kinds", text)
            self.assertIn("b ran on only 8 of its 16 CPUs", text)
            self.assertIn("a and b differ: hash is 64 and 128", text)
        self.assertLess(page.index("Take care"), page.index("<svg"))

    def test_scores_of_one_version_compare_across_programs(self):
        score = dict(version=1, per_second=1e7, uncertainty=1e5, standard=True)
        both = dict(score=score, run=dict(signature=7))
        a = self.result("a", 1e7, signature=1, options=dict(hash=64), **both)
        b = self.result("b", 2e7, signature=2, options=dict(hash=512), **both)
        lines, data, _ = self.compare(a, b)
        self.assertEqual((lines[1], data["warnings"]), ("This goes by Plywood score 1.", []))

    def test_many_machines_share_a_chart(self):
        long = "a label that is far too long for one line of a chart, and differs only at its end: "
        rates = {long + "1": 1e7, "<i>": 4e7, long + "2": 2e7}
        files = [self.result(f"{rate:.0f}", rate, label=label) for label, rate in rates.items()]
        _, data, page = self.compare(*files)
        self.assertEqual([(row["b"], row["ratio"]) for row in data["rows"]], [(1, 4), (2, 2)])
        (chart,) = charts_in(page)
        *widths, gauge, reached = [float(bar.get("width")) for bar in chart.iterfind("{*}rect")]
        self.assertEqual([round(width / widths[-1]) for width in widths], [4, 2, 1])
        self.assertGreater(widths[0], 190, "Deep Blue's rate has flattened the bars")
        self.assertAlmostEqual(reached / gauge, 0.2, places=3)
        for words in (*rates, "20.0% of Deep Blue's 200 M"):
            self.assertIn(words, words_in(chart))
        self.assertNotIn("<i>", page)
        self.assert_refused("--force", "compare --report all.html", *files)

    def test_names_differ_and_stay_text(self):
        hostile = "\x1b\u202ea\x9b"
        odd = dict(label="desk", warnings=[hostile], machine=dict(cpu=hostile, allowed_cpus=8))
        a, b = (self.result(name, 1e7, run=dict(workload=hostile), **odd) for name in "ab")
        lines, data, page = self.compare(a, b, a)
        self.assertEqual(data["names"], ["desk (a)", "desk (b)", "desk (a) #3"])
        self.assertNotRegex("".join(lines) + page, "[\x1b\x9b\u202e]")
        self.assertEqual(len(charts_in(page)), 1)

    def test_other_files_are_refused(self):
        a = self.result("a", 1e7)
        self.assert_refused("c.json", "compare", a, self.file("c.json", "[]"))
        self.assert_refused("score", "compare", a, self.result("b", 1e7, score=dict(version=1)))

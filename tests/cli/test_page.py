"""The page of `annotate --report`, in a browser."""

import csv
import html
import json
import re
import shutil
import subprocess
from pathlib import Path

from support import SANITIZED, Case, column
from test_coaching import CLUB

HELPERS = """
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const one = (selector) => document.querySelector(selector);
const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
const men = () => one("#board svg").getAttribute("aria-label");
"""
HOSTILE = "</script><img src=x onerror=alert(1)><!--<script>"
# Castling both ways, en passant, a promotion and a null move; and castling in Chess960.
SPECIAL_MOVES = """1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O 7. Be2 -- 8. O-O a6 *

[Variant "Chess960"]
[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/R4KR1 w AGah - 0 1"]

1. O-O O-O-O 2. a3 *
"""


def men_in(fen):
    squares = re.sub(r"\d", lambda gap: " " * int(gap[0]), fen.split()[0]).replace("/", "")
    return ", ".join(
        f"{'white' if man.isupper() else 'black'} {man.upper()} {'abcdefgh'[n % 8]}{8 - n // 8}"
        for n, man in enumerate(squares)
        if man != " "
    )


def pieces_in(fen):
    pieces = {
        int(number): f"{colour} {'king' if king else 'man'} {number}"
        for colour, squares in zip(("white", "black"), fen.split(":")[1:])
        for king, number in re.findall(r"(K?)(\d+)", squares)
    }
    return ", ".join(pieces[number] for number in sorted(pieces))


class Test(Case):
    def setUp(self):
        super().setUp()
        if SANITIZED or not shutil.which("chromium"):
            self.skipTest("it needs Chromium, and no sanitizer")

    def browse(self, script, address="", window="800,600"):
        """What `script` returns, once the page's own has run. An error in either fails the test."""
        driver = f"""<script type="module">{HELPERS}
            document.body.textContent = JSON.stringify((() => {{ {script} }})());</script>"""
        page = self.file("driven.html", (self.folder / "page.html").read_text() + driver)
        options = (
            "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-sync"
        )
        options += " --disable-background-networking --disable-component-update"
        options += f" --enable-logging=stderr --window-size={window} --dump-dom"
        argv = [
            "chromium",
            *options.split(),
            f"--user-data-dir={self.folder}/profile",
            page.as_uri() + address,
        ]
        done = subprocess.run(argv, capture_output=True, text=True, check=True)
        self.assertEqual([line for line in done.stderr.splitlines() if "Uncaught" in line], [])
        dom = done.stdout
        return json.loads(html.unescape(re.search(r"<body[^>]*>(.*)</body>", dom, re.S)[1]))

    def test_the_checkers_board_follows_captures_and_crownings(self):
        game = Path(__file__).parents[2] / "examples/checkers.pdn"
        records = self.records("annotate --depth 4 --report page.html", game)
        boards = self.browse('return texts(".move").map(() => [men(), press("ArrowRight")][0]);')
        self.assertEqual(boards, [pieces_in(fen) for fen in column(records, "position")])

    def test_the_board_follows_every_kind_of_move(self):
        games = self.file("games.pgn", SPECIAL_MOVES)
        records = self.records("annotate --depth 1 --report page.html", games)
        boards = self.browse(
            """return [0, 1].flatMap(() => {
                 const seen = texts(".move").map(() => [men(), press("ArrowRight")][0]);
                 press("]");
                 return seen;
               });"""
        )
        self.assertEqual(boards, [men_in(fen) for fen in column(records, "position")])

    def test_a_blunder_is_shown_and_users_text_stays_text(self):
        game = f'[White "{HOSTILE}"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {{ {HOSTILE} [%clk 0:01:05] }} 4. Qxf7#'
        records = self.records("annotate --depth 4 --report page.html", self.file("game.pgn", game))
        seen = self.browse(
            """one(".turns button:last-child").click();
               const shown = { title: texts("h1")[0], comment: texts("blockquote")[0], clocks: texts(".clock"),
                               arrows: texts(".arrow").length, images: document.images.length, at: men() };
               press("b");
               const better = men();
               press("Escape");
               return { ...shown, differs: better !== shown.at, isBack: men() === shown.at };"""
        )
        self.assert_has(
            seen, title=f"{HOSTILE} – Black", comment=HOSTILE, clocks=["1:05"], arrows=2
        )
        self.assert_has(
            seen, images=0, at=men_in(records[6]["position"]), differs=True, isBack=True
        )

    def test_one_players_overview_leads_to_the_moves(self):
        call = "annotate --depth 3 --player reti --report page.html --summary s.csv --by phase"
        games = CLUB.replace("Lukasz RETI", "Réti, Łukasz").replace("Main Line", HOSTILE)
        records = self.records(call, self.file("club.pgn", games))
        seen = self.browse(
            """const follow = (link) => { history.replaceState(null, "", link.hash); dispatchEvent(new Event("hashchange")); };
               const first = { title: texts("h1")[0], results: texts("#event")[0], hasBoard: !one("main").hidden,
                               phases: texts("#by-phase tr:nth-child(2) > *"), openings: texts("#by-opening th[scope=row]") };
               const counts = [...document.querySelectorAll("#figures a")].filter((link) => !link.text.endsWith("%"))
                 .map((link) => [follow(link), Number(link.text) - texts("#entries a").length][1]);
               follow(one("#by-reason a[href*='allows%20mate/blunder']"));
               follow(one("#entries a[href^='#1/']"));
               const move = texts(".headline b")[0];
               press("r");
               const refuted = { move, refuted: men(), images: document.images.length };
               follow(one("#trail a"));
               return { ...first, ...refuted, counts, list: texts("#entries-title")[0] };"""
        )
        self.assert_has(
            seen, title="Réti, Łukasz", results="3 games: 1 drawn, 2 lost", hasBoard=False
        )
        with open(self.folder / "s.csv", newline="", encoding="utf-8") as table:
            row = next(csv.DictReader(table))
        figures = [
            row[name] for name in ("moves", "accuracy", "inaccuracies", "mistakes", "blunders")
        ]
        self.assertEqual(
            [text.rstrip("%") for text in seen["phases"]], ["Opening", row["games"], "", *figures]
        )
        self.assertIn(f"C23 Bishop's Opening: Early Queen, {HOSTILE}", seen["openings"])
        self.assertEqual(set(seen["counts"]), {0})
        self.assert_has(seen, move="3… Nf6??", images=0, list="Blunders: allows mate (2)")
        self.assertEqual(
            seen["refuted"], men_in("r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR")
        )
        self.assertEqual(records[5]["refutation"], ["h5f7"])

    def test_columns_show_their_results_and_the_graph_can_be_clicked(self):
        self.call("annotate --game connect4 --report page.html 4455667")
        seen = self.browse(
            """const results = texts("#results b");
               const graph = one("[role=slider]");
               const clientX = graph.getBoundingClientRect().right;
               graph.dispatchEvent(new PointerEvent("pointerdown", { clientX, buttons: 1 }));
               return { results, stones: texts(".stone").length };"""
        )
        self.assert_has(seen, results="loss loss draw win draw loss loss".split(), stones=7)

    def test_a_winning_line_of_the_games_length_is_marked(self):
        script = """return texts(".move").flatMap(() => {
                      press("ArrowRight");
                      return [...document.querySelectorAll(".winning-line")].map((line) =>
                        ["x1", "y1", "x2", "y2"].map((name) => Number(line.getAttribute(name))));
                    });"""
        for length, moves, line in [
            (3, "1223533", [50, 350, 250, 150]),
            (5, "112233445", [50, 350, 450, 350]),
        ]:
            call = f"annotate --game connect4 --size 5x4 --inarow {length} --force"
            self.call(f"{call} --report page.html {moves}")
            self.assertEqual(self.browse(script), [line])

    def test_games_past_the_limit_are_named(self):
        _, errors = self.call("annotate --game tictactoe --report page.html -", stdin="4\n" * 1002)
        self.assertIn("before game 1001", errors)
        seen = self.browse('return [texts(".game-list button").length, texts("#notices p")[0]];')
        self.assertEqual(seen, [1000, "The page is full: 2 more of the run's games are left out."])

    def walk(self, options, moves):
        """The records of a game, and what the page shows after each move."""
        call = f"annotate {options} --jobs 1 --threads 1 --force --report page.html"
        records = self.records(call, moves, status=1)
        return records, self.browse(
            """return texts(".move").map(() => {
                 press("ArrowRight");
                 const seen = { value: texts(".headline span")[0], advises: Boolean(one("#better")),
                                hasBoard: Boolean(one("#board > *")), page: document.body.innerText };
                 for (const key of ["b", "ArrowRight", "Escape"].slice(0, seen.advises ? 3 : 0)) press(key);
                 return seen;
               });"""
        )

    def test_only_what_is_proven_is_shown(self):
        for options, moves in [
            ("--game connect4 --size 9x7 --nodes 20k", "5247535566455654324126696473697483479733"),
            ("--game connect4 --no-book --nodes 30k", "554315455453264334422366"),
            ("--game kalah --nodes 1k", "3 6 2 1"),
            ("--game pentago --nodes 1k", "a1-4R f6-1L b2-4R"),
        ]:
            records, shown = self.walk(options, moves)
            judged = sum("loss" in record for record in records)
            for record, seen in zip(records, shown, strict=True):
                value = record.get("played_outcome", "")
                if "played_plies" in record:
                    value += f" in {record['played_plies']}"
                is_worse = record.get("played_score", 99) < record.get("score", -99)
                self.assert_has(seen, value=value, advises=is_worse or "mark" in record)
                self.assertTrue(seen["hasBoard"])
                self.assertIn(f"{judged} of {len(records)} moves could be judged", seen["page"])
                self.assertNotRegex(seen["page"], "%|No mistake was found|undefined|NaN| by \\d")

    def test_a_game_that_cannot_be_read_is_not_called_faultless(self):
        games = self.file("games.pgn", '[FEN "8/8 w"]\n\n1. e4 *\n\n1. e4 e5 2. Ke3 1-0\n')
        self.call("annotate --depth 2 --report page.html", games, status=1)
        first, second = self.browse(
            'return [0, 1].map(() => [document.body.innerText, press("]")][0]);'
        )
        self.assertIn("No move can be read, so none is judged", first)
        self.assertNotIn("%", first)
        self.assertRegex(second, "The review ends early.*Ke3")
        self.assertNotIn("No mistake was found", first + second)

    def test_each_result_stands_over_its_column(self):
        for size, window in [("7x6", "667,375"), ("9x13", "1280,800")]:
            call = f"annotate --game connect4 --size {size} --nodes 1 --no-book --force"
            self.call(f"{call} --report page.html 4", status=1)
            results, names = self.browse(
                """const centre = (node) => { const box = node.getBoundingClientRect(); return box.x + box.width / 2; };
                   return ["#results .results > div", "#board .name"].map(
                     (selector) => [...document.querySelectorAll(selector)].map(centre));""",
                window=window,
            )
            self.assertEqual(len(results), int(size[0]))
            for result, name in zip(results, names, strict=True):
                self.assertAlmostEqual(result, name, delta=1)

    def test_a_game_has_one_number(self):
        games = self.file(
            "games.pgn", '1. e4 *\n\n[White "none"]\n\n*\n\n[White "third"]\n\n1. d4 *'
        )
        self.call("annotate --depth 1 --report page.html", games)
        script = (
            'return [texts("summary")[0], texts("h1")[0], texts("#notices p"), one("main").hidden];'
        )
        self.assertEqual(
            self.browse(script, "#3/1"), ["Game 3 · choose another", "third – Black", [], False]
        )
        missing = ["Game 2 has no moves, or is not on this page."]
        self.assertEqual(self.browse(script, "#2/1"), ["Games", "Game review", missing, True])

    def test_an_unproven_column_does_not_look_full(self):
        self.call(
            "annotate --game connect4 --size 9x7 --nodes 1 --report page.html 11111112", status=1
        )
        script = 'return texts("#results b").join("");'
        self.assertEqual(self.browse(script, "#1/7"), "·????????")

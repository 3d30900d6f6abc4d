"""The calls of `plywood serve`, and its guards. tests/site/ drives its page."""

import base64
import gzip
import http.client
import json
import os
import random
import signal
import socket
from urllib.parse import urlsplit

from support import MATE_IN_ONE, Case

ENDLESS = {"position": "start", "size": "9x7", "hash": 4}
WITH_PROGRESS = {"Accept": "application/x-ndjson"}


def comparable(record):
    return {name: record[name] for name in record.keys() - {"source", "seconds", "index"}}


class Test(Case):
    def serve(self, options="--no-browser", **how):
        self.server = self.start(f"serve --port 0 {options}", **how)
        self.address = self.server.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        self.assertEqual(self.address, f"http://127.0.0.1:{self.port}/")

    def send(self, path, body, method="POST", **headers):
        # Shorter than the server's own limit, so a search that should have ended fails the test.
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=100)
        self.addCleanup(connection.close)
        connection.request(
            method, path, json.dumps(body) if isinstance(body, dict) else body, headers
        )
        return connection.getresponse()

    def post(self, path, body, status=200, **headers):
        reply = self.send(path, body, **headers)
        text = reply.read()
        self.assertEqual(reply.status, status, text)
        return json.loads(text)

    def test_calls_give_the_command_lines_records(self):
        self.serve()
        for call, position, keywords in [
            ("solve", "4453", dict(all_moves=True)),
            ("solve", "start", dict(game="kalah", size="3x2", pv=True, threads=1)),
            ("solve", "1212121", {}),
            ("analyze", "1. f3 e5 2. g4", dict(nodes=5000, multipv=2, pov="white")),
            ("analyze", "start", dict(game="kalah", search="mcts", playouts=200, threads=1)),
        ]:
            flags = " ".join(
                f"--{name.replace('_', '-')} {'' if value is True else value}"
                for name, value in keywords.items()
            )
            self.assertEqual(
                comparable(self.post(f"/{call}", {"position": position, **keywords})),
                comparable(self.record(f"{call} {flags}", position)),
            )
        board = [[0] * 7] * 5 + [[0, 0, 0, 1, 0, 0, 0]]
        for position in [4, [4], ["4"], board, sum(board, [])]:
            self.assert_has(self.post("/solve", {"position": position}), score=-1)
        self.assert_has(self.post("/solve", {"position": "44", "moves": [5, 3]}), score=-2)
        graded = self.post("/analyze", {"position": MATE_IN_ONE, "nodes": 1e3, "played": "Ra2"})
        self.assert_has(graded, reason="missed_mate")

    def test_a_bad_request_names_its_fault(self):
        self.serve()
        for path, body, cause in [
            ("/solve", {"position": "4444444"}, "column 4, which is full"),
            ("/solve", {"position": "04"}, "zero_based"),
            ("/solve", {"position": "4", "colour": 1}, "colour"),
            ("/solve", {"position": "4", "nodes": -1}, "nodes: -1 is not a whole number"),
            ("/solve", {"position": "4", "weak": "no"}, "weak"),
            ("/solve", {"position": "4", "weak": True, "pv": True}, "pv does not apply with weak"),
            ("/solve", {"position": "start", "game": "chess"}, "cannot be solved"),
            ("/solve", {"position": [[0, 1], [0]]}, "rows of one length"),
            ("/solve", {"position": "4", "hash": 100_000}, "hash may be"),
            ("/solve", {"position": "4", "time": 1e6}, "time may be 120 seconds"),
            ("/solve", {"position": "4", "threads": 4096}, "threads may be"),
            ("/solve", {}, "no position"),
            ("/solve", "{", "not JSON"),
            ("/solve", "[" * 10_000, "nested"),
            ("/solve", '{"nodes": 1e999}', "too large"),
            ("/solve", b'{"position": "\xff"}', "not JSON"),
            ("/analyze", {"position": "start", "seed": 1}, "without search='mcts'"),
            ("/analyze", {"position": "start", "only_moves": ["e5"]}, "only_moves"),
            ("/move", {"position": "1212121"}, "over"),
            ("/position", {"position": "start", "moves": [4, 8]}, "move 2"),
            ("/review", {"file": "no base64!"}, "base64"),
            *[
                (path, {"position": "start", name: "x"}, f"{name}.* is not a key")
                for path in ["/solve", "/analyze", "/review"]
                for name in ["book", "syzygy", "proof", "engine", "report"]
            ],
        ]:
            self.assertRegex(self.post(path, body, 400)["error"], cause)
        self.post("/nothing", {}, 404)
        self.assertEqual(self.send("/solve", None, "GET").status, 405)

    def test_any_value_under_any_key_is_answered_or_refused(self):
        self.serve()
        chance = random.Random(7)
        keys = """game size inarow rules zero_based chess960 position moves ply text number level
            seed players file played only_moves multipv pov search hash depth weak pv""".split()
        values = [
            None,
            True,
            0,
            1,
            4,
            -1,
            2.5,
            2**63,
            1e30,
            "",
            "4",
            "start",
            "e4",
            "0000",
            "\0é",
        ]
        values += ["chess", "kalah", "pentago", "4x4", "mcts", [], [[]], [4, 4], ["0000"], [None]]
        values += [[[1, 2], [0, 0]], [[[0]]], [0] * 42, [2] * 9, {}, {"a": [1]}, "QQ==", "1. e4 {"]
        calls = {
            "/solve": {"position": "4", "nodes": 50, "hash": 1},
            "/analyze": {"position": "start", "nodes": 50},
            "/explore": {"position": "4", "time": 0.001, "hash": 1},
            "/move": {"position": "4", "level": 1},
            "/review": {"position": "start", "moves": ["e4"], "nodes": 50},
            "/position": {"position": "4"},
            "/read": {"text": "4"},
        }
        for path, request in calls.items():
            for _ in range(60):
                body = request | {chance.choice([*keys, *request]): chance.choice(values)}
                body |= {name: request[name] for name in ("nodes", "time") if name in request}
                reply = self.send(path, body)
                answer = json.load(reply)
                self.assertIn(reply.status, [200, 400], body)
                self.assertTrue(reply.status == 200 or answer["error"], body)

    def test_a_long_request_is_refused_however_it_comes(self):
        self.serve()
        long = b'{"position": "4"' + b" " * (5 << 20) + b"}"
        self.post("/solve", long, 413)
        self.post("/solve", iter([long]), 413)
        packed = self.send("/solve", gzip.compress(long), **{"Content-Encoding": "gzip"})
        self.assertIn(packed.status, [400, 413, 415])

    def test_other_sites_are_turned_away(self):
        self.serve()
        own = f"localhost:{self.port}"
        self.post("/solve", {"position": "4"}, Host=own, Origin=f"http://{own}")
        for headers in [
            dict(Origin="https://elsewhere.example"),
            dict(Origin="null"),
            dict(Origin=f"http://127.0.0.1:{self.port + 1}"),
            dict(Host="elsewhere.example"),
            dict(Host="localhost.elsewhere.example"),
        ]:
            self.post("/solve", {"position": "4"}, 403, **headers)
            self.assertEqual(self.send("/", None, "GET", **headers).status, 403)
        self.assertIn(b"Connect Four", self.send("/", None, "GET").read())

    def test_searches_run_side_by_side_and_stop_when_nobody_listens(self):
        self.serve()
        for headers in [WITH_PROGRESS, {}]:
            # So many take every engine, and the last call gets one only if another has stopped.
            replies = [self.send("/solve", ENDLESS, **headers) for _ in range(6)]
            for reply in replies if headers else []:
                while not json.loads(reply.readline())["progress"].get("nodes"):
                    pass
            self.assert_has(self.post("/position", {"position": "4"}), side=1)
            for reply in replies:
                reply.close()
            self.assert_has(self.post("/solve", {"position": "4"}), score=-1)

    def test_ctrl_c_ends_it_and_its_searches(self):
        self.serve()
        reply = self.send("/solve", ENDLESS, **WITH_PROGRESS)
        reply.readline()
        with socket.create_connection(("127.0.0.1", self.port)):  # as a browser keeps one spare
            self.server.send_signal(signal.SIGINT)
            self.assertEqual(self.server.wait(100), 128 + signal.SIGINT)

    def test_a_port_in_use_is_named(self):
        self.serve()
        self.assert_refused(f"port {self.port}: it is in use", f"serve --port {self.port}")

    def test_it_opens_the_browser(self):
        self.file("xdg-open", '#!/bin/sh\necho "$1" > opened\n').chmod(0o755)
        self.serve("", env=os.environ | {"PATH": str(self.folder)})
        opened = self.folder / "opened"
        self.wait_until(lambda: opened.exists() and opened.read_text() == self.address + "\n")

    def test_exploring_reports_only_what_solve_proves(self):
        self.serve()
        for game, plies, threads in [
            (dict(game="connect4", size="6x5"), "6-10", 1),
            (dict(game="connect4", no_book=True), "14-18", 2),
            (dict(game="kalah", size="4x3"), "1-4", 8),
        ]:
            flags = f"--game {game['game']} --size {game.get('size', '7x6')}"
            positions, _ = self.call(f"generate {flags} --count 4 --plies {plies} --seed 3")
            for truth in self.records(f"solve {flags} --all-moves -", stdin=positions):
                request = {**game, "position": truth["position"], "threads": threads}
                *reports, last = map(json.loads, self.send("/explore", request, **WITH_PROGRESS))
                scores = {move: proven["score"] for move, proven in last["moves"].items()}
                self.assertEqual(scores, truth["moves"])
                self.assertEqual(
                    last["moves"][truth["best"]].get("plies"),
                    truth["score"] and truth.get("plies") or None,
                )
                for report in reports:
                    for move, proven in report["progress"].get("moves", {}).items():
                        final = last["moves"][move]
                        for name in proven.keys() - {"plies"}:
                            self.assertEqual(proven[name], final[name])
                        self.assertGreaterEqual(proven.get("plies", 99), final.get("plies", 0))

    def test_pasted_text_keeps_its_moves(self):
        self.serve()
        grid = "......./......./......./......./...o.../..oxx.."
        for game, text, position, moves in [
            ("connect4", " 4, 4, 5, 3\n", "start", "4 4 5 3"),
            ("connect4", "4453 -2", "start", "4 4 5 3"),
            ("connect4", grid.replace("/", "\r\n"), grid, ""),
            ("chess", '[White "A"]\n\n1. e4 { best } e5 (1... c5) *', "start", "e2e4 e7e5"),
            ("chess", '[Round "1"]\n\n1. d4 *\n\n[Round "2"]\n\n1. c4 *', "start", "d2d4"),
            ("chess", MATE_IN_ONE, MATE_IN_ONE, ""),
            ("checkers", "1. 11-15 23-19", "start", "11-15 23-19"),
            ("kalah", "3 6", "start", "3 6"),
            ("tictactoe", "x../.o./...", "X../.O./...", ""),
        ]:
            read = self.post("/read", {"game": game, "text": text})
            self.assert_has(read, position=position, moves=moves.split())
        self.assertIn("Ke3", self.post("/read", {"game": "chess", "text": "1. Ke3"}, 400)["error"])

    def test_chess960_has_its_published_numbers(self):
        self.serve()
        starts = {n: self.post("/chess960", {"number": n})["position"] for n in (0, 518, 959)}
        self.assertEqual(
            [start[:8] for start in starts.values()], ["bbqnnrkr", "start", "rkrnnqbb"]
        )

    def test_every_game_is_played_and_reviewed(self):
        self.serve()
        chance = random.Random(1)
        for game in ["connect4", "chess", "checkers", "tictactoe", "kalah", "pentago"]:
            played = {"game": game, "position": "start", "moves": []}
            while "outcome" not in (at := self.post("/position", played)) and len(at["moves"]) < 12:
                chosen = self.post("/move", {**played, "level": 1})["best"]
                self.assertIn(chosen, [move["name"] for move in at["legal"]])
                played["moves"].append(chance.choice([chosen, at["legal"][0]["name"]]))
            page = self.post("/review", {**played, "nodes": 200, "players": "Ann\nBob"})["page"]
            self.assertEqual(page.count('"shown":'), len(played["moves"]), game)
            self.assertRegex(page, '"player":"Ann","opponent":"Bob".*"player":"Bob"')

    def test_a_files_review_is_annotates_page(self):
        self.serve()
        games = self.file("games.pgn.gz", gzip.compress(b'[White "R\xe9ti"]\n\n1. f3 e5 2. g4 *'))
        self.call("annotate --nodes 2k --report page.html --format csv", games)
        request = {"file": base64.b64encode(games.read_bytes()).decode(), "nodes": 2000}
        self.assertEqual(
            self.post("/review", request)["page"], (self.folder / "page.html").read_text()
        )

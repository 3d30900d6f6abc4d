"""Positions in the forms that other programs, data sets and people keep them in."""

import csv
import gzip
import io
import json
import tarfile
import zipfile

from support import MATE_IN_ONE, SANITIZED, Case, column

QUICK = "analyze --nodes 1000 --threads 1"
AFTER_E4_E5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
BOARD = [[0] * 7] * 4 + [[0, 0, 0, 2, 0, 0, 0], [0, 0, 2, 1, 1, 0, 0]]
GRID = "......./......./......./......./...o.../..oxx.."


def rows_of(board, cell="{}", gap=" "):
    return [gap.join(cell.format(number) for number in row) for row in board]


def zipped(**files):
    bytes = io.BytesIO()
    with zipfile.ZipFile(bytes, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return bytes.getvalue()


def tarred(**files):
    bytes = io.BytesIO()
    with tarfile.open(fileobj=bytes, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return bytes.getvalue()


class Test(Case):
    def solved(self, content, options="", **how):
        return self.records(f"solve {options}", self.file("input", content), **how)

    def test_json_in_every_layout(self):
        rows = [
            dict(id="a", moves="4453", score=-2),
            dict(id='b",]', moves=[1, 2, 1, 2, 1, 2], n=[]),
        ]
        for text in [
            json.dumps(rows),
            json.dumps(rows, indent=1),
            "\n" + "".join(json.dumps(row) + "\r\n" for row in rows),
            "".join(json.dumps(row, indent=2) for row in rows),
            json.dumps(rows).encode("utf-16"),
            json.dumps(rows, indent=1).replace("\n", "\n\n"),
            json.dumps(dict(games=rows)),
            "```json\n// games\n" + json.dumps(rows).replace("}", ", }") + "\n```\n",
            json.dumps(dict(games=rows[:1]), indent=1) + json.dumps(dict(games=rows[1:])),
        ]:
            first, second = self.solved(text)
            self.assert_has(first, id="a", position="4453", correct=True)
            self.assert_has(second, id='b",]', score=18, input=dict(id='b",]', n="[]"))

    def test_an_array_is_one_position_or_a_list_of_them(self):
        for text, positions in [
            ('["4453", "4"]', ["4453", "4"]),
            ("[4453, 44, 123]", ["4453", "44", "123"]),
            ("[\n 4,\n 44.0\n]", ["4", "44"]),
            ("[[4, 4, 5, 3], [4]]", ["4453", "4"]),
            ("[4, 4, 5, 3]", ["4453"]),
            ('{"position": ["4", "5"]}', ["45"]),
            ('["4", "5"]\n[]\n["4", "4"]', ["45", "start", "44"]),
            ("id,position\n1,\"['4', '5']\"", ["45"]),
            ('{"positions": ["44", "45"]}', ["44", "45"]),
            ('{"tags": [{"a": 1}], "moves": "44"}', ["44"]),
            ("[]", []),
            ('{"games": []}', []),
        ]:
            self.assertEqual(column(self.solved(text), "position"), positions, text)
        self.assert_has(self.record("solve", '["4", "5"]'), position="45")
        self.assert_has(self.record(QUICK, self.file("in", '["e4", "e5"]')), position=AFTER_E4_E5)

    def test_numbers_as_python_writes_them(self):
        digits = "123456712345672143657"
        (record,) = self.solved(
            f'{{"moves": {digits}, "id": {"9" * 23}, "score": NaN, "x": -Infinity}}'
        )
        self.assert_has(record, position=digits, id="9" * 23, warnings=None)
        self.assertEqual(record["input"]["x"], "-Infinity")

    def test_a_long_json_array_is_streamed(self):
        if SANITIZED:
            self.skipTest("it would take long")
        rows = [dict(moves="121212", note=f"é, {n}" * 50) for n in range(5000)]
        for whole in (rows, dict(games=rows)):
            records = self.solved(json.dumps(whole, ensure_ascii=False))
            self.assertEqual(column(records, "input"), [dict(note=row["note"]) for row in rows])

    def test_a_bad_json_record_costs_only_itself(self):
        for cause, line in [
            ("never closed", '{"moves": "44'),
            ("not JSON", "{'moves': '44'}"),
            ("--column", '{"game": "44"}'),
            ("orient=", '{"moves": {"0": "44"}}'),
            ("nested", '{"moves": ' + "[" * 99 + "]" * 99 + "}"),
            ("longer than", json.dumps(dict(moves="4", more=[0] * 2**19))),
            ("lost digits", '{"moves": 4.4531234567123457e+21}'),
        ]:
            records = self.solved(f'{{"moves": "4"}}\n{line}\n{{"moves": 4453}}', status=1)
            self.assertEqual(column(records, "score"), [-1, None, -2], cause)
            self.assertIn(cause, records[1]["error"])
            self.assertTrue(records[1]["source"].endswith(":2"))
        self.assertIn("cut short", self.solved('[{"moves": "4"}, ', status=1)[1]["error"])

    def test_a_bad_record_in_an_array_costs_only_itself(self):
        for bad in [
            '{"moves": "44}',
            '{"moves": 44"}',
            '{"moves": "44"',
            '"moves": "44"}',
            '{"moves": oops}',
            '{"moves": [4, 4}',
            '{"moves": "44" "a": [{"b": 1}, {"b": 2}]}',
        ]:
            for gap in (",", ",\n"):
                text = gap.join(['[{"moves": "4"}', bad, '{"moves": "4453"}', bad + "]"])
                scores = column(self.solved(text, status=1), "score")
                self.assertEqual(scores[:4], [-1, None, -2, None], text)
        wrapped = '{"games": [{"moves": "44"}}, {"moves": "4"}]}'
        self.assertEqual(column(self.solved(wrapped, status=1), "score"), [1, None, -1])
        records = self.solved('ves": "44"}\n{"moves": "4"}\n', status=1)
        self.assertEqual(column(records, "score"), [None, -1])

    def test_csv_keeps_a_key_however_late_it_comes(self):
        text = '{"moves": "121212", "a": 1}\n' * 1200 + '{"moves": "44", "b": 2}\n'
        *_, row = csv.DictReader(self.call("solve --format csv", self.file("in", text))[0].split())
        self.assert_has(row, **{"input.a": "", "input.b": "2", "input.other_keys": None})
        *_, row = csv.DictReader(self.call("solve --format csv -", stdin=text)[0].split())
        self.assertEqual(json.loads(row["input.other_keys"]), dict(b="2"))

    def test_results_can_be_fed_back(self):
        for form in ("jsonl", "csv"):
            first, _ = self.call(f"solve --all-moves --format {form} 4453 121212")
            self.assertEqual(column(self.solved(first), "correct"), [True, True])

    def test_boards_of_numbers(self):
        flat = sum(BOARD, [])
        printed = "[[" + "]\n [".join(rows_of(BOARD, "{}.")) + "]]"
        for text in [
            json.dumps(BOARD),
            json.dumps(flat),
            json.dumps(flat, indent=1),
            json.dumps(dict(board=flat, mark=1)),
            json.dumps(BOARD, indent=4).replace("2", "-1"),
            json.dumps(GRID.split("/")),
            printed,
            "array([[" + "],\n       [".join(rows_of(BOARD, gap=", ")) + "]], dtype=int8)",
            "\n".join(rows_of(BOARD, "{:.18e}")),
            "\n".join(rows_of(BOARD, gap="")),
            ",".join(rows_of(BOARD, gap=",")),
            GRID.replace(".", "_ ").replace("/", "\n"),
        ]:
            records = self.solved(f"{text}\n\n{text}\n")
            self.assertEqual(column(records, "position"), [GRID] * 2, text)
        for text in [
            json.dumps([BOARD] * 3),
            json.dumps([flat] * 3),
            f"[{printed}\n\n {printed * 2}]",
        ]:
            self.assertEqual(column(self.solved(text), "position"), [GRID] * 3, text)

    def test_a_board_may_have_a_column_for_each_cell(self):
        cells = [(row, place) for row in range(6) for place in range(7)]
        for name_of, symbols in [
            (lambda row, place: f"pos_{7 * row + place + 1:02}", ["0.0", "1.0", "-1.0"]),
            (lambda row, place: str(7 * row + place), "012"),
            (lambda row, place: f"c{7 * row + place}", "012"),
            (lambda row, place: f"r{row}c{place}", ["", "X", "O"]),
            (lambda row, place: f"{'abcdefg'[place]}{6 - row}", "bxo"),
        ]:
            board = {name_of(row, place): symbols[BOARD[row][place]] for row, place in cells}
            row = dict(id="a", **dict(sorted(board.items())), winner="1")
            for text in (",".join(row) + "\n" + ",".join(row.values()), json.dumps(row)):
                (record,) = self.solved(text)
                self.assert_has(record, position=GRID, input=dict(id="a", winner="1"))

    def test_the_counts_of_stones_tell_whose_plane_is_whose(self):
        after_445 = BOARD[:5] + [[0, 0, 0, 1, 1, 0, 0]]
        for board, grid, order in [
            (BOARD, GRID, (1, 2)),
            (after_445, GRID.replace("oxx", ".xx"), (1, 2)),
            (after_445, GRID.replace("oxx", ".xx"), (2, 1)),
        ]:
            last = [[[int(cell == own) for own in order] for cell in row] for row in board]
            first = [[[int(cell == own) for cell in row] for row in board] for own in order]
            for planes in (last, first):
                for value in (planes, [planes], dict(observation=planes)):
                    self.assertEqual(column(self.solved(json.dumps(value)), "position"), [grid])
                self.assertEqual(len(self.solved(json.dumps([planes] * 2, indent=1))), 2)
        self.assertEqual(len(self.solved(json.dumps([BOARD] * 2))), 2)

    def test_a_board_that_is_nearly_legal_is_explained(self):
        swapped = [[0] * 7] * 5 + [[0, 0, 0, 2, 0, 0, 0]]
        for cause, board in [
            ("upside down", BOARD[::-1]),
            ("players swapped", swapped),
            ("upside down and", swapped[::-1]),
            ("has 6 cells", list(zip(*BOARD))),
            ("--size", BOARD[1:]),
        ]:
            (record,) = self.solved(json.dumps(board), status=1)
            self.assertIn(cause, record["error"])

    def test_rows_of_digits_name_their_other_reading(self):
        (board,) = self.solved("\n".join(rows_of(BOARD, gap="")), "--zero-based")
        self.assertRegex(board["warnings"][0], "one board.*a game")
        games = self.solved("1212122\n" * 6 + "\n1212122\n")
        self.assertRegex(games[5]["warnings"][0], "a game.*a board")
        self.assertNotIn("warnings", games[6])

    def test_moves_that_became_floats(self):
        self.assert_has(
            self.solved(",moves,score\n0,4453.0,-2\n")[0], position="4453", correct=True
        )
        self.assert_has(self.solved('id,moves\n1,"4,453,123"\n')[0], position="4453123")
        self.assert_has(self.solved("id,moves\n1,4.453E+03\n")[0], position="4453")
        for cell in ("4453123456712345.0", "4.45312E+17"):
            self.assertIn("lost digits", self.solved(f"moves\n{cell}\n", status=1)[0]["error"])

    def test_a_table_needs_no_header(self):
        table = self.file("in", f"{MATE_IN_ONE},+500\n{AFTER_E4_E5},#3\n")
        self.assertEqual(self.records(QUICK, table)[0]["input"], dict(column_2="+500"))
        text = "g1;4453;1\ng2;121212;2\n"
        self.assertEqual(column(self.solved(text), "position"), ["4453", "121212"])
        self.assertEqual(column(self.solved(text, "--column 3"), "position"), ["1", "2"])
        self.assertIn("no header", self.call("solve -", stdin=text)[1])
        self.assertEqual(column(self.solved("44,53,9\n", status=1), "status"), ["error"])

    def test_chess_moves_name_a_position(self):
        for text in ("1. e4 e5", "e4 e5", "e2e4 e7e5", '[Event "a/b"] 1.e4 {x} e5 1/2-1/2'):
            self.assert_has(self.record(QUICK, text), position=AFTER_E4_E5)
        for header in ("pgn", "moves"):
            table = self.file("in", f"name\t{header}\nOpen\t1. e4 e5\n")
            self.assert_has(self.record(QUICK, table), position=AFTER_E4_E5)
        self.assertIn("threefold", self.record(QUICK, "Nf3 Nf6 Ng1 Ng8 " * 2)["warnings"][0])
        self.assertIn("ply 3", self.record(QUICK, "e4 e5 Ke3", status=1)["error"])

    def test_each_member_of_an_archive_is_a_file_of_its_own(self):
        files = {
            "games/a.csv": b"name,moves\nA,44",
            "__MACOSX/._a.csv": b"\0",
            "é.csv": "moves,note\n45,3\n".encode("utf-16"),
            "c.jsonl.gz": gzip.compress(b'{"moves": "46"}'),
            "d.png": b"\x89PNG\r\n\x1a\n\0",
        }
        tar = tarred(**files)
        for content in (zipped(**{"games/": ""}, **files), tar, gzip.compress(tar)):
            records = self.solved(content, status=1)
            self.assertEqual(column(records, "position")[:3], ["44", "45", "46"])
            self.assertTrue(records[1]["source"].endswith("input/é.csv:2"), records[1])
            self.assertIn("PNG", records[3]["error"])
            output, _ = self.call("solve --format csv input", status=1)
            self.assertEqual(column(csv.DictReader(output.splitlines()), "input.note")[1], "3")
            with open(self.folder / "input", "rb") as file:
                process = self.start("solve --format plain -", stdin=file)
                self.assertEqual(process.communicate()[0].count("\n"), 4)

    def test_what_is_no_text_is_named(self):
        stored = zipped(**{"a.txt": "4453\n"})
        for cause, content in [
            ("spreadsheet", zipped(**{"[Content_Types].xml": "<Types/>"})),
            ("Parquet", b"PAR1\x15\x04" + bytes(60)),
            ("NumPy", gzip.compress(b"\x93NUMPY\x01\x00")),
            ("damaged", gzip.compress(tarred(a=b"44\n"))[:-8] + bytes(8)),
            ("cut short", tarred(a=b"44\n" * 500)[:1000]),
            ("damaged", stored[:14] + b"\0\0\0\0" + stored[18:]),
            ("damaged", stored[:38]),
        ]:
            process = self.start("solve", self.file("in", content))
            self.assertIn(cause, process.communicate()[1])
            self.assertIn(process.returncode, (2, 3))

    def test_columns_beyond_the_ninth(self):
        def read(moves, options=""):
            return self.record(f"perft --game connect4 --size 12x4 --depth 1 {options}", moves)

        for moves, position in [
            ("10,1,12", "jal"),
            ("10 1 12", "jal"),
            ("JAL", "jal"),
            ("11", "11"),
            ("11,", "k"),
            ("[11]", "k"),
            ("4,10", "dj"),
            ("abc", "123"),
        ]:
            self.assert_has(read(moves), position=position, warnings=None)
        self.assert_has(read("9,0", "--zero-based"), position="90")
        self.assertIn("score", read("11 4")["warnings"][0])
        self.assert_has(self.record("solve --size 12x9 lalala"), best="12", plies=1)
        self.assert_refused("at most 128", "solve --size 12x10 start")

    def test_a_published_wide_board(self):
        lines = self.data("connect4/10x6_zero_based.txt").read_text().splitlines()
        late = "\n".join(line for line in lines if len(line) > 34)
        self.assertEqual(
            set(column(self.solved(late, "--size 10x6 --zero-based"), "correct")), {True}
        )

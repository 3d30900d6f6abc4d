"""The installed library and program, used from outside the tree."""

import re
import shutil
import subprocess
from pathlib import Path

from support import PROGRAM, SANITIZED, Case

ROOT = Path(__file__).parents[2]


class Test(Case):
    def cmake(self, *arguments):
        done = subprocess.run(
            ["cmake", *arguments], cwd=self.folder, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    def build(self, example, source=None):
        """Returns the prefix that it installed to."""
        if SANITIZED:
            self.skipTest("the installed library would need the sanitizer too")
        prefix = self.folder / "a prefix"
        shutil.copytree(ROOT / "examples" / example, self.folder / example)
        if source:
            self.file(f"{example}/{example}.cpp", source)
        for step in [
            ["--install", Path(PROGRAM).parent, "--prefix", prefix],
            ["-G", "Ninja", "-S", example, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}"],
            ["--build", "build"],
        ]:
            status, log = self.cmake(*step)
            self.assertEqual(status, 0, log)
        return prefix

    def test_the_engine_example_builds_against_the_installed_package(self):
        self.build("engine")
        output = subprocess.check_output(self.folder / "build/engine", stderr=subprocess.STDOUT)
        self.assertEqual(output, b"score -2, column 3\nRe8+, mate in 2\n")

    def test_the_short_examples_in_the_docs_print_what_they_show(self):
        page = (ROOT / "docs/library.md").read_text()
        examples = re.findall(r"```cpp\n((?:(?!```).)*)```\n```text\n(.*?)```", page, re.DOTALL)
        self.assertEqual(len(examples), page.count("```cpp") - 2)
        headers = ["fstream", "iostream"]
        headers += [
            f"plywood/{name}.hpp"
            for name in "benchmark file generate keywords levels tree verify".split()
        ]
        source = "".join(f"#include <{header}>\n" for header in headers)
        source += "using namespace plywood;\nint main() {\n"
        self.build("engine", source + "".join(f"{{\n{code}}}\n" for code, _ in examples) + "}\n")
        output = subprocess.check_output(self.folder / "build/engine", cwd=self.folder, text=True)
        self.assertEqual(output, "".join(shown for _, shown in examples))

    def test_a_wrong_hook_in_a_games_definition_does_not_compile(self):
        if SANITIZED:
            self.skipTest("it does not run the program")
        source = (ROOT / "games/tictactoe/definition.hpp").read_text()
        source = source.replace(" plies(", " plys(").replace("std::string draw(", "int draw(")
        source = source.replace(" all_moves(", " every_move(").replace("#pragma once", "")
        source += """struct Searches { using Evalutor = int; };
            static_assert(plywood::SearchesOf<Searches, plywood::tictactoe::TicTacToe>);"""
        call = ["c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}", self.file("game.cpp", source)]
        errors = subprocess.run(call, capture_output=True, text=True).stderr
        for complaint in [
            r"plys.*(does not override|marked 'override')",
            r"every_move.*(does not override|marked 'override')",
            r"return type.*draw|draw.*return type",
            r"Evaluator",
        ]:
            self.assertRegex(errors, re.compile(complaint, re.DOTALL))

    def test_every_hook_of_the_built_in_games_is_marked_override(self):
        for path in ROOT.glob("games/*/definition.hpp"):
            public = re.search(
                r"Definition final(.*?)(\n private:|\n};)", path.read_text(), re.DOTALL
            )
            self.assertEqual(re.findall(r".*\) const\b(?!\s+override)", public[1]), [], path)

    def test_a_game_of_ones_own_builds_against_the_installed_package(self):
        prefix = self.build("nim")
        # From 3, 4, 5 this is the only move that leaves heaps whose exclusive or is 0.
        self.assertEqual(
            subprocess.check_output(self.folder / "build/nim"), b"take 2 from heap 1\n" * 3
        )
        self.assertIn(
            b"first player wins", subprocess.check_output([prefix / "bin/plywood", "solve", "4"])
        )

        source = self.folder / "nim/nim.cpp"
        source.write_text(source.read_text().replace(" hash(", " hsah("))
        self.assertRegex(self.cmake("--build", "build")[1], r"game\.hash\(at\).* invalid")

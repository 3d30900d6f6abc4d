"""The examples in the README and the manual. CONTRIBUTING.md says how to write one."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import PROGRAM, SANITIZED, Case

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)

# Times, rates and counts of nodes, as sentences, JSON and the table's column of seconds give them.
EFFORT = re.compile(
    r"(?<=\bin )\d[\d.]* m?s\b"
    r"|\d[\d.,]* (?:[kMG] )?nodes(?= in | a second)"
    r'|(?<="nodes":)\d+|(?<="seconds":)[\d.e-]+'
    r"|\b\d+\.\d{3}\b"
)
# A number with its unit, or a move, and any further ones up to the next word.
FIGURE = r"[-+$#]*(?:[A-Za-z]*\d[\w=]*(?: (?:[kMG]|CPUs?)\b)?|O-O(?:-O)?)[+#]?"
FIGURES = re.compile(rf"{FIGURE}(?:[^A-Za-z]*?{FIGURE})*[ )]*")


def blocks(page, *languages):
    """The language, first line number and text of each such block."""
    text = page.read_text()
    return [
        (block[1], text.count("\n", 0, block.start(2)) + 1, block[2])
        for block in BLOCK.finditer(text)
        if not languages or block[1] in languages
    ]


def steady(output, varies):
    """What must be the same in every run."""
    output = re.sub(r" *\n *", "\n", re.sub(" +", " ", EFFORT.sub("0", output))).strip()
    return FIGURES.sub("0", " ".join(output.split())) if varies else output


def shows(shown, output, varies):
    parts = [re.escape(steady(part, varies)) for part in shown.split("…")]
    return re.fullmatch(".*".join(parts), steady(output, varies), re.DOTALL) is not None


def in_place(examples):
    """A file in which each example has the line numbers that it has on its page."""
    text = ""
    for line, code in examples:
        text += "\n" * (line - 1 - text.count("\n")) + code
    return text


def imports(code, module):
    return re.search(rf"^(>>> )?(import|from) {module}\b", code, re.MULTILINE) is not None


class Test(Case):
    def setUp(self):
        super().setUp()
        if SANITIZED:
            self.skipTest("other tests run these commands under a sanitizer")
        self.keep_to_one_cpu()
        (self.folder / "bin").mkdir()
        (self.folder / "bin/plywood").symlink_to(Path(PROGRAM).resolve())

    def keep_to_one_cpu(self):
        """Threads that race may find another line in any run, and would fail a sound example."""
        if hasattr(os, "sched_setaffinity"):
            allowed = os.sched_getaffinity(0)
            self.addCleanup(os.sched_setaffinity, 0, allowed)
            os.sched_setaffinity(0, {max(allowed)})

    def folder_for(self, page):
        folder = self.folder / page.stem
        shutil.copytree(ROOT / "examples", folder / "examples")
        return folder

    def run_in(self, folder, *argv):
        path = f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        streams = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return subprocess.run(
            argv, cwd=folder, env=os.environ | {"PATH": path}, encoding="utf-8", **streams
        )

    def test_commands_print_what_is_shown(self):
        commands = 0
        for page in PAGES:
            folder = self.folder_for(page)
            for language, line, text in blocks(page, "console", "console varies"):
                before, *examples = re.split(r"^\$ ", text, flags=re.MULTILINE)
                self.assertEqual(before, "", f"{page.name}:{line} must start with a command")
                for command, shown in (example.split("\n", 1) for example in examples):
                    commands += 1
                    output = self.run_in(folder, "bash", "-c", command).stdout
                    with self.subTest(f"{page.name}:{line}: {command}"):
                        is_shown = shows(shown, output, varies=language != "console")
                        self.assertTrue(is_shown, f"it prints\n{output}and not\n{shown}")
        self.assertGreater(commands, 20)

    def run_python(self, of_the_package):
        has_chess = importlib.util.find_spec("chess") is not None
        runs = 0
        for page in PAGES:
            code = "".join(text for _, _, text in blocks(page, "python", "pycon"))
            if imports(code, "plywood") != of_the_package:
                continue
            folder = self.folder_for(page)
            for language, options in [("python", []), ("pycon", ["-m", "doctest", "-oELLIPSIS"])]:
                examples = [
                    (line, text)
                    for _, line, text in blocks(page, language)
                    if has_chess or not imports(text, "chess")
                ]
                if examples:
                    runs += 1
                    (folder / page.name).write_text(in_place(examples))
                    done = self.run_in(folder, sys.executable, "-B", *options, page.name)
                    with self.subTest(page.name):
                        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertGreater(runs, 0)

    def test_python_examples_that_drive_the_program_run(self):
        self.run_python(of_the_package=False)

    def test_python_examples_of_the_package_run(self):
        if not importlib.util.find_spec("plywood"):
            self.skipTest("the Python package is not built")
        self.run_python(of_the_package=True)

    def test_no_example_escapes_by_a_misspelt_language(self):
        for page in PAGES:
            for language, line, text in blocks(page):
                if language not in ("console", "console varies"):
                    self.assertNotRegex(text, r"(?m)^\$ ", f"{page.name}:{line}")
                if language != "pycon":
                    self.assertNotRegex(text, r"(?m)^>>> ", f"{page.name}:{line}")
                if language not in ("python", "pycon"):
                    self.assertFalse(imports(text, "plywood"), f"{page.name}:{line}")

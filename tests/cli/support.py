"""Runs the program in a scratch folder, as a user would."""

import json
import os
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.environ.get("PLYWOOD", str(Path(__file__).parents[2] / "build/release/plywood"))
SANITIZED = bool(os.environ.get("PLYWOOD_SANITIZE"))
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
SEARCHES = ["--search alphabeta"] + [
    f"--search {search} --threads {threads}"
    for search in ("lazy-smp", "ybw")
    for threads in (1, 2, 8)
]


def column(records, name):
    return [record.get(name) for record in records]


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def data(self, name):
        """A file of public test data; without the data the test is skipped."""
        if not os.environ.get("PLYWOOD_TEST_DATA"):
            self.skipTest("PLYWOOD_TEST_DATA is not set")
        return Path(os.environ["PLYWOOD_TEST_DATA"]) / name

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def start(self, options, *arguments, **how):
        argv = [PROGRAM, *shlex.split(options), *map(str, arguments)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(argv, cwd=self.folder, encoding="utf-8", **(pipes | how))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def call(self, options, *arguments, stdin="", status=0, **how):
        """Returns standard output and standard error."""
        process = self.start(options, *arguments, **how)
        output, errors = process.communicate(stdin)
        self.assertEqual(process.returncode, status, errors + str(output)[-2000:])
        return output, errors

    def records(self, options, *arguments, **how):
        output, _ = self.call(options, *arguments, "--format", "jsonl", **how)
        return [json.loads(line) for line in output.splitlines()]

    def record(self, options, *arguments, **how):
        (only,) = self.records(options, *arguments, **how)
        return only

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def assert_has(self, record, **fields):
        self.assertEqual({name: record.get(name) for name in fields}, fields, record)

    def assert_refused(self, cause, options, *arguments):
        output, errors = self.call(options, *arguments, status=2)
        self.assertIn(cause, errors)
        self.assertEqual(output, "")

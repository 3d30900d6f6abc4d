"""manual.py PROGRAM FILE: writes the manual page from the program's own --help."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

OPENING = r""".TH PLYWOOD 1
.SH NAME
plywood \- parallel game-tree search for chess, Connect Four and other games
.SH SYNOPSIS
.B plywood
.I COMMAND
[\fIOPTIONS\fR] [\fIINPUT\fR...]
.SH DESCRIPTION
Results go to standard output; progress, warnings and the summary go to standard error.
Input files may be compressed with gzip, zstd, bzip2, xz or zip, and their format is told by their content.
.SH COMMANDS
"""
CLOSING = r""".SH EXIT STATUS
0 finished; 1 finished, but a record is an error or unsolved; 2 a wrong call, nothing written;
3 stopped early, because reading, writing or memory failed; 128 plus the number of a signal.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, boards are drawn without colour.
.TP
.B PLYWOOD_BUILD
In a package, the build to run in place of the best one for this processor.
.SH SEE ALSO
The pages in /usr/share/doc/plywood/docs.
"""


def help_of(*argv: str) -> str:
    return subprocess.run([*argv, "--help"], capture_output=True, text=True, check=True).stdout


def escaped(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")


def section(program: str, command: str) -> str:
    summary, rest = help_of(program, command).split("Usage: ")
    options, examples = rest.split("Examples:\n")
    lines = [f".SS {escaped(options.splitlines()[0])}"]
    lines += [escaped(sentence.rstrip(".") + ".") for sentence in summary.splitlines()]
    for name, meaning in re.findall(r"^  (-\S+(?: \S+)?)\s{2,}(.*)", options, re.MULTILINE):
        lines += [".TP", f".B {escaped(name)}", escaped(meaning)]
    return "\n".join([*lines, ".PP", ".nf", *map(escaped, examples.splitlines()), ".fi\n"])


def main(program: str, path: str) -> None:
    commands = re.findall(r"^  ([a-z]+)  ", help_of(program), re.MULTILINE)
    page = OPENING + "".join(section(program, name) for name in commands) + CLOSING
    Path(path).write_bytes(gzip.compress(page.encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])

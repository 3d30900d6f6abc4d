"""Checks that includes point one way; docs/architecture.md has the order. Takes the files' names."""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterator

# What each of these may include, besides itself.
LAYERS = {
    "core": set[str](),
    "games": {"core"},
    "parallel": {"core"},
    "library": {"core", "games", "parallel"},
    "bench": {"core", "games", "parallel", "library"},
    "python": {"core", "games", "parallel", "library"},
    "app": {"core", "games", "parallel", "library"},
    "wasm": {"core", "games", "parallel", "library", "app"},
}
# The one place for each of these libraries.
OWNERS = {
    "tbb/": "parallel/",
    "hwloc": "parallel/machine/",
    "CLI/": "app/",
    "mpi.h": "app/mpi/",
    "httplib.h": "app/serve/",
    "emscripten": "wasm/",
}

# The front ends use the library as any other program would.
FRONT_ENDS = ("app/", "python/")
PUBLIC = ("library/plywood/", "core/text/")


def includes(file: Path) -> list[str]:
    return re.findall(r'^#include [<"](.+)[>"]', file.read_text(), re.MULTILINE)


def parting(file: Path, header: Path) -> Iterator[tuple[Path, Path]]:
    """The two folders, side by side, at which their paths part; nothing if they do not."""
    for own, other in zip(reversed(file.parents), reversed(header.parents)):
        if own != other:
            yield own, other
            return


def is_private(header: str) -> bool:
    return header.split("/")[0] in LAYERS and not header.startswith(PUBLIC + FRONT_ENDS)


def faults(files: list[Path]) -> Iterator[str]:
    needs: dict[Path, set[Path]] = defaultdict(set)
    for file in (file for file in files if file.parts[0] in LAYERS):
        for header in includes(file):
            layer, other = file.parts[0], header.split("/")[0]
            if other in LAYERS and other != layer and other not in LAYERS[layer]:
                yield f"{file} may not include {header}"
            if str(file).startswith(FRONT_ENDS) and is_private(header):
                yield f"{file} is a front end, and {header} is not public"
            for prefix, owner in OWNERS.items():
                if header.startswith(prefix) and not str(file).startswith(owner):
                    yield f"{file} includes {header}, which is for {owner} alone"
            for own, needed in parting(file, Path(header)):
                needs[own].add(needed)
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as cycle:
        yield "these folders include each other: " + " <- ".join(map(str, cycle.args[1]))


if __name__ == "__main__":
    sys.exit("\n".join(faults([Path(name) for name in sys.argv[1:]])) or None)

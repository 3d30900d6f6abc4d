"""Checks the values of keywords. Whether they fit together is the engine's to say."""

from __future__ import annotations

import os
from typing import Any, Optional, Union

from . import _native

Path = Union[str, "os.PathLike[str]"]
Budget = tuple[Optional[int], Optional[int], Optional[int], Optional[float]]
"""Depth, nodes, playouts and time."""

SEARCHES = ("minimax", "textbook", "alphabeta", "lazy-smp", "ybw", "mcts")


def number(name: str, value: Any, least: float, most: float) -> float | None:
    if value is None:
        return None
    if not hasattr(value, "__float__") or not least <= value <= most:
        raise ValueError(f"{name}: {value!r} is not a number from {least:g} to {most:g}")
    return float(value)


def count(name: str, value: Any, least: int = 1, most: int = 10**18) -> int | None:
    """It may be a float, such as 1e6."""
    if value is None:
        return None
    if not hasattr(value, "__float__") or not least <= value <= most or value % 1:
        raise ValueError(f"{name}: {value!r} is not a whole number from {least} to {most}")
    return int(value)


def choice(name: str, value: Any, choices: tuple[str, ...]) -> str | None:
    if value is not None and value not in choices:
        raise ValueError(f"{name}: {value!r} is not one of {', '.join(choices)}")
    return None if value is None else str(value)


def path(value: Path | None) -> bytes | None:
    return None if value is None else os.fsencode(value)


def game(
    name: object,
    size: object = None,
    rules: object = None,
    zero_based: object = False,
    chess960: object = False,
    inarow: object = None,
    book: Path | None = None,
    syzygy: Path | None = None,
    no_book: object = False,
) -> _native.Game:
    return _native.Game(
        str(name),
        None if size is None else str(size),
        None if rules is None else str(rules),
        path(book),
        path(syzygy),
        bool(no_book),
        bool(zero_based),
        bool(chess960),
        count("inarow", inarow, 3, 6),
    )


def given(**keywords: object) -> list[str]:
    """The names of those that differ from leaving them out."""
    return [name for name, value in keywords.items() if value is not None and value is not False]


def budget(depth: Any, nodes: Any, playouts: Any, time: Any) -> Budget:
    return (
        count("depth", depth, 1, 100),
        count("nodes", nodes),
        count("playouts", playouts),
        number("time", time, 1e-6, 1e9),
    )


def solve_query(
    all_moves: bool, weak: bool, pv: bool, nodes: Any, time: Any, proof: Path | None = None
) -> _native.SolveQuery:
    limits = _native.Limits(*budget(None, nodes, None, time))
    return _native.SolveQuery(limits, bool(weak), bool(all_moves), bool(pv), path(proof))

"""Hands keywords to the engine, which checks them, and checks those that only Python has."""

from __future__ import annotations

import operator
import os
from typing import Any, Optional, Union

from . import _native

Path = Union[str, "os.PathLike[str]"]
Budget = tuple[Optional[int], Optional[int], Optional[int], float]
"""Depth, nodes, playouts and time."""
Value = Union[bool, int, float, bytes, list[bytes]]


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


def _plain(value: Any) -> Value:
    """Any type of number becomes one that C++ knows. What is no value at all is sent as text."""
    if isinstance(value, (bool, bytes)) or (isinstance(value, list) and _are_names(value)):
        return value
    if isinstance(value, str):
        return value.encode(errors="replace")
    try:
        if hasattr(value, "__index__") and 0 <= value < 2**64:
            return operator.index(value)
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return repr(value).encode(errors="replace")


def _are_names(items: list[Any]) -> bool:
    return all(isinstance(item, bytes) for item in items)


def keywords(earlier: _native.Keywords = _native.Keywords(), **more: object) -> _native.Keywords:
    """None is the same as leaving a keyword out."""
    return earlier.plus([(name, _plain(more[name])) for name in more if more[name] is not None])


def game_keywords(
    name: object,
    size: object = None,
    rules: object = None,
    zero_based: object = False,
    chess960: object = False,
    inarow: object = None,
) -> _native.Keywords:
    return keywords(
        game=str(name),
        size=None if size is None else str(size),
        rules=None if rules is None else str(rules),
        zero_based=bool(zero_based),
        chess960=bool(chess960),
        inarow=inarow,
    )


def game(*rules: object) -> _native.Game:
    """It takes the arguments of `game_keywords`."""
    return _native.Game(game_keywords(*rules))


def given(**keywords: object) -> list[str]:
    """The names of those that differ from leaving them out."""
    return [name for name, value in keywords.items() if value is not None and value is not False]


def solve_query(
    all_moves: bool, weak: bool, pv: bool, nodes: Any, time: Any, proof: Path | None = None
) -> _native.SolveQuery:
    return keywords(
        all_moves=bool(all_moves),
        weak=bool(weak),
        pv=bool(pv),
        nodes=nodes,
        time=time,
        proof=path(proof),
    ).solve_query()

"""Training data, an opponent to learn against, and the trees that searches visit."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterator
from typing import Any, Literal

from . import _native, _options
from ._positions import Position, PositionLike
from ._records import TreeNode

_MOST_AHEAD = 16_384
_LARGEST_SEED = 2**64 - 1


def _position(given: PositionLike, game: str | None, usual: str, rules: dict[str, Any]) -> Position:
    if isinstance(given, Position) and game in (None, given.game) and not rules:
        return given
    return Position(usual if game is None else game, given, **rules)


def _whole(name: str, value: Any, least: int, most: int) -> int:
    number = _options.count(name, value, least, most)
    if number is None:
        raise ValueError(f"{name}: None is not a whole number from {least} to {most}")
    return number


def generate(
    count: int,
    plies: int | tuple[int, int],
    *,
    game: str | None = None,
    start: PositionLike = "start",
    seed: int = 1,
    level: int | None = None,
    jobs: int | None = None,
    hash: int = 32,
    **rules: Any,
) -> Iterator[str]:
    """Distinct unfinished positions as text: lazy, and the same as the command line's.

        >>> len(set(plywood.generate(100, (14, 20), seed=7)))
        100

    `plies` is the least and the most that are played from `start`, at random or at `level`. Further
    keywords are those of `Position`. If no new position turns up for long, it warns and ends.
    """
    least, most = plies if isinstance(plies, (tuple, list)) else (plies, plies)
    wanted, mebibytes = _whole("count", count, 0, 10**18), _whole("hash", hash, 1, 2**32)
    if wanted > mebibytes << 21:
        raise ValueError(f"keeping {wanted:,} distinct needs a hash of {-(-wanted >> 21)} MiB")
    generator = _native.Generator(
        _position(start, game, "connect4", rules)._native,
        _whole("plies", least, 0, 10_000),
        _whole("plies", most, 0, 10_000),
        _whole("seed", seed, 0, _LARGEST_SEED),
        _options.count("level", level, 1, 9),
        mebibytes << 20,
        _options.count("jobs", jobs, 1, 4096),
    )
    return _take_all(generator, wanted, _MOST_AHEAD if level is None else 256)


def _take_all(generator: _native.Generator, count: int, most_ahead: int) -> Iterator[str]:
    """The pieces grow, so that the first position comes soon and the rest come quickly."""
    found = 0
    while found < count:
        wanted = min(count - found, found + 8, most_ahead)
        texts = generator.take(wanted)
        found += len(texts)
        yield from texts
        if len(texts) < wanted:
            message = f"found only {found:,} distinct positions, and then no new one for long"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            return


@functools.lru_cache(maxsize=4)
def _engine_for_levels(process: int, game: str, **rules: Any) -> _native.Engine:
    """A child of fork has none of its parent's threads, so an engine is for one process."""
    return _native.engine_for_levels(Position(game, **rules)._native, os.cpu_count() or 1)


def choose_move(
    position: PositionLike,
    level: int,
    *,
    seed: int | None = None,
    game: str | None = None,
    **rules: Any,
) -> str:
    """The move of an opponent at a level from 1 to 9. The same seed makes the same errors.

    Without a seed each call has a new one. Further keywords are those of `Position`.
    """
    at = _position(position, game, "connect4", rules)
    return _native.choose_move(
        _engine_for_levels(os.getpid(), at.game, **at.options),
        at._native,
        _whole("level", level, 1, 9),
        _options.count("seed", seed, 0, _LARGEST_SEED),
    )


def tree(
    position: PositionLike = "start",
    *,
    game: str | None = None,
    search: Literal["minimax", "textbook", "alphabeta", "mcts"] = "textbook",
    depth: int | None = None,
    ordering: bool = False,
    playouts: int | None = None,
    leaves: Literal["playout", "evaluate"] | None = None,
    seed: int | None = None,
    exploration: float | None = None,
    **rules: Any,
) -> TreeNode:
    """The root of the tree that a search visits, as `plywood tree` draws it.

        >>> plywood.tree("[[3,5],[2,9]]")["score"]
        3

    A node that was pruned has no `score`. MCTS gives `visits` and `win_rate`, and a `score` only
    for what it has proven. Further keywords are those of `Position`.
    """
    _options.choice("search", search, ("minimax", "textbook", "alphabeta", "mcts"))
    of_mcts = _options.given(playouts=playouts, leaves=leaves, seed=seed, exploration=exploration)
    if of_mcts and search != "mcts":
        raise ValueError(f"{of_mcts[0]} does not apply without search='mcts'")
    if ordering and search in ("minimax", "mcts"):
        raise ValueError("ordering does not apply to a search that prunes nothing")
    depth = _options.count("depth", depth, 1, 100)
    if isinstance(position, str) and position.lstrip().startswith("[") and game is None:
        if search == "mcts" or depth or ordering or rules:
            raise ValueError("a tree of leaf values takes only search='minimax' or 'textbook'")
        return _native.trace(position, 1, search != "minimax", False)
    root = _position(position, game, "tictactoe", rules)._native
    if search != "mcts":
        if depth is None:
            raise ValueError("tree needs depth")
        return _native.trace(root, depth, search != "minimax", bool(ordering))
    return _native.trace_mcts(
        root,
        _options.count("playouts", playouts) or 100,
        _options.choice("leaves", leaves, ("playout", "evaluate")) == "evaluate",
        _whole("seed", 1 if seed is None else seed, 0, _LARGEST_SEED),
        _options.number("exploration", 1 if exploration is None else exploration, 0, 1000) or 0,
        depth or 100,
    )

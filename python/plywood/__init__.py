"""Exact Connect Four values and best chess moves, by a parallel game-tree search.

    >>> plywood.solve("4453")["score"]
    -2
    >>> plywood.analyze("1. f3 e5 2. g4", nodes=10_000)["san"]
    'Qh4#'

Each function here that is named after a method of `Engine` takes the keywords of both. The
engines are kept, so that later calls find their tables filled. Without `game`, they play that of a
`Position` or of the first in a list; otherwise solving is for Connect Four, and analysis for chess.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ._engine import KEYWORDS, NO_MOVE, Engine
from ._learning import choose_move, generate, tree
from ._native import version as __version__
from ._positions import GamesLike, MoveLike, Position, PositionLike
from ._records import Line, Record, TreeNode

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import NDArray

__all__ = [
    "Engine",
    "GamesLike",
    "Line",
    "MoveLike",
    "NO_MOVE",
    "Position",
    "PositionLike",
    "Record",
    "TreeNode",
    "__version__",
]
__all__ += ["analyze", "analyze_many", "annotate", "move_scores", "solve", "solve_many"]
__all__ += ["choose_move", "generate", "tree"]

_kept_engine = functools.lru_cache(maxsize=4)(Engine)


def _take_engine(game: str | None, usual: str, given: object, keywords: dict[str, Any]) -> Engine:
    """Removes the engine's own keywords."""
    own = {name: keywords.pop(name) for name in sorted(KEYWORDS.intersection(keywords))}
    first = given[0] if isinstance(given, Sequence) and given else given
    if isinstance(first, Position) and game in (None, first.game):
        return _kept_engine(first.game, **first.options | own)
    return _kept_engine(usual if game is None else game, **own)


def solve(position: PositionLike, *, game: str | None = None, **keywords: Any) -> Record:
    """The exact value of a position; see `Engine.solve`."""
    return _take_engine(game, "connect4", [position], keywords).solve(position, **keywords)


def solve_many(
    positions: Iterable[PositionLike], *, game: str | None = None, **keywords: Any
) -> Iterator[Record]:
    """The exact values of many positions, on all CPUs; see `Engine.solve_many`."""
    return _take_engine(game, "connect4", positions, keywords).solve_many(positions, **keywords)


def move_scores(
    boards: Iterable[PositionLike] | Position, *, game: str | None = None, **keywords: Any
) -> NDArray[int8]:
    """The exact score of every move, as an array; see `Engine.move_scores`."""
    return _take_engine(game, "connect4", boards, keywords).move_scores(boards, **keywords)


def analyze(position: PositionLike, *, game: str | None = None, **keywords: Any) -> Record:
    """The best move within a budget; see `Engine.analyze`."""
    return _take_engine(game, "chess", [position], keywords).analyze(position, **keywords)


def annotate(games: GamesLike, *, game: str | None = None, **keywords: Any) -> list[Record]:
    """A record for each move of some games, with its mistakes marked; see `Engine.annotate`."""
    return _take_engine(game, "chess", None, keywords).annotate(games, **keywords)


def analyze_many(
    positions: Iterable[PositionLike], *, game: str | None = None, **keywords: Any
) -> Iterator[Record]:
    """The best moves of many positions, on all CPUs; see `Engine.analyze_many`."""
    return _take_engine(game, "chess", positions, keywords).analyze_many(positions, **keywords)

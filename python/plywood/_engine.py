"""The Engine class."""

from __future__ import annotations

import functools
import inspect
import json
import os
import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _native, _options
from ._batches import records_of
from ._options import Budget, Path
from ._positions import GamesLike, MoveLike, Position, PositionLike
from ._positions import given_of, name_of_played, names_of_moves, text_of_games
from ._records import Record

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import NDArray

NO_MOVE = -128
"""What `move_scores` gives for a full column, and for every move of a finished game."""

View = Literal["side", "white"]


class Engine:
    """One game, with the tables and threads to search it, which are kept from call to call.

    The keywords are the command line's options; `hash` is in MiB. Any thread may call an engine,
    and so may a child process. A bad position or option raises ValueError.
    """

    def __init__(
        self,
        game: str = "chess",
        *,
        size: str | None = None,
        inarow: int | None = None,
        rules: str | None = None,
        book: Path | None = None,
        no_book: bool = False,
        syzygy: Path | None = None,
        zero_based: bool = False,
        chess960: bool = False,
        search: str | None = None,
        threads: int | None = None,
        jobs: int | None = None,
        hash: int | None = None,
        eval: Literal["fast", "strong"] | None = None,
        full_width: bool = False,
        seed: int | None = None,
        exploration: float | None = None,
        leaves: Literal["playout", "evaluate"] | None = None,
        ordering: bool = False,
        transpositions: bool = False,
    ) -> None:
        arguments = locals()  # to which a debugger may add names
        self._keywords = {name: arguments[name] for name in KEYWORDS}
        self._wanted = _options.keywords(
            _options.game_keywords(game, size, rules, zero_based, chess960, inarow),
            book=_options.path(book),
            no_book=bool(no_book),
            syzygy=_options.path(syzygy),
            search=search,
            threads=threads,
            jobs=jobs,
            hash=hash,
            eval=eval,
            full_width=bool(full_width),
            seed=seed,
            exploration=exploration,
            leaves=leaves,
            ordering=bool(ordering),
            transpositions=bool(transpositions),
        )
        self._game = _native.Game(self._wanted)
        self._wanted.check(self._game, False, False)
        self._has_jobs = jobs is not None
        # A child of fork has none of its parent's threads, so a native engine is for one process.
        self._solving: tuple[int, _native.Engine] | None = None
        self._analysing: tuple[tuple[int, Budget, bool], _native.Engine] | None = None
        # Each with its process. One that has been replaced lives on while it is searching.
        self._started: dict[weakref.ref[_native.Engine], int] = {}

    def solve(
        self,
        position: PositionLike,
        *,
        all_moves: bool = False,
        weak: bool = False,
        pv: bool = False,
        nodes: int | None = None,
        time: float | None = None,
        proof: _options.Path | None = None,
    ) -> Record:
        """The exact value, for the side to move. If a budget ends first, `status` is "unsolved".

        `all_moves` adds a score for every move, `pv` a perfect line, and `weak` finds only the
        outcome, which is faster. The file `proof` keeps what is proven, and a later call goes on from it.
        """
        query = _options.solve_query(all_moves, weak, pv, nodes, time, proof)
        attempts = self._solver().solve(given_of(position, self._game), query)
        *earlier, record = map(json.loads, attempts)
        for attempt in earlier:
            record["nodes"] += attempt["nodes"]
            record["seconds"] += attempt["seconds"]
        return _checked(record)

    def solve_many(
        self,
        positions: Iterable[PositionLike],
        *,
        all_moves: bool = False,
        weak: bool = False,
        pv: bool = False,
        nodes: int | None = None,
        time: float | None = None,
        progress: bool = False,
    ) -> Iterator[Record]:
        """`solve` on all CPUs: lazy, in order, and with an error record for a bad position."""
        native = self._solver()
        stream = native.solve_stream(_options.solve_query(all_moves, weak, pv, nodes, time))
        return records_of(stream, native.jobs(), self._game, positions, progress)

    def move_scores(
        self,
        boards: Iterable[PositionLike] | Position,
        *,
        weak: bool = False,
        progress: bool = False,
    ) -> NDArray[int8]:
        """The exact score of every move in each position, as an array with a row for each.

        On 7x6, boards of the shape (n, 6, 7) give (n, 7), and one board or Position gives (7,). A move
        that cannot be played has NO_MOVE. After `stop` it raises RuntimeError, since the array has no
        place for a score that is unknown. This alone needs NumPy.
        """
        import numpy

        names = self._game.move_names()
        if isinstance(boards, Position) or getattr(boards, "shape", None) == self._game.shape():
            row: NDArray[int8] = self.move_scores([cast(PositionLike, boards)], weak=weak)[0]
            return row
        scores = bytearray()
        for record in self.solve_many(boards, all_moves=True, weak=weak, progress=progress):
            place = f"board {record['index'] - 1}: "
            if _checked(record, place)["status"] == "unsolved":
                raise RuntimeError(place + "the solve was stopped")
            moves = record.get("moves", {})
            scores.extend([moves.get(name, NO_MOVE) & 0xFF for name in names])
        return numpy.frombuffer(scores, numpy.int8).reshape(-1, max(len(names), 1))

    def analyze(
        self,
        position: PositionLike,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        playouts: int | None = None,
        multipv: int | None = None,
        pov: View = "side",
        afresh: bool = False,
        only_moves: Iterable[MoveLike] | None = None,
        played: MoveLike | None = None,
    ) -> Record:
        """The best move within a budget: by default 1 M nodes, or 100 k playouts.

        `multipv` adds so many `lines`, and `pov` says whose view scores take. The search gains by
        what earlier calls left in the table, unless `afresh` asks for a result that repeats.
        `only_moves` are those to choose from, and `played` is a move to score beside the best.
        """
        wanted = self._analysis(depth, nodes, playouts, time, multipv, pov, afresh, only_moves)
        wanted.check(self._game, played is not None, False)
        native, query = self._analyst(wanted, not self._has_jobs), wanted.analysis_query()
        move = None if played is None else name_of_played(played)
        return _checked(json.loads(native.analyze(given_of(position, self._game), move, query)))

    def analyze_many(
        self,
        positions: Iterable[PositionLike],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        playouts: int | None = None,
        multipv: int | None = None,
        pov: View = "side",
        only_moves: Iterable[MoveLike] | None = None,
        played: Iterable[MoveLike | None] | None = None,
        progress: bool = False,
    ) -> Iterator[Record]:
        """`analyze` afresh on all CPUs: lazy, in order, with an error record for a bad position.

        `played` has a move for each position, or None where there is none to score.
        """
        wanted = self._analysis(depth, nodes, playouts, time, multipv, pov, True, only_moves)
        wanted.check(self._game, played is not None, False)
        native, query = self._analyst(wanted, False), wanted.analysis_query()
        return records_of(
            native.analysis_stream(query), native.jobs(), self._game, positions, progress, played
        )

    def annotate(
        self,
        games: GamesLike,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        multipv: int | None = None,
        pov: View = "side",
        player: str | None = None,
        summary: Path | None = None,
        by: str | Iterable[str] | None = None,
        report: Path | None = None,
        puzzles: Path | None = None,
        force: bool = False,
    ) -> list[Record]:
        """A record for each move of some games, with its `loss`, and a `mark` if it is a mistake.

        `games` is text, such as PGN, or a python-chess Game. The budget is for each move, and all
        CPUs are used. After the legal moves of a game that has a bad one comes an error record.

        `player` picks one person's games. `summary`, `report` and `puzzles` name files to write as
        the command line does, `by` splits the summary, and `force` overwrites.
        """
        wanted = self._analysis(depth, nodes, None, time, multipv, pov, True, None)
        wanted.check(self._game, False, True)
        solves = self._game.is_reviewed_by_solving()
        native = self._solver() if solves else self._analyst(wanted, False)
        split = by if by is None or isinstance(by, str) else ",".join(by)
        files = _native.ReviewFiles(
            _options.path(summary),
            split,
            _options.path(report),
            _options.path(puzzles),
            bool(force),
        )
        name = None if player is None else str(player).encode(errors="replace")
        records = native.annotate(text_of_games(games), wanted.analysis_query(), name, files)
        return [json.loads(record) for record in records]

    def stop(self) -> None:
        """From another thread: makes the searches that are running return what they have."""
        for reference, process in self._started.copy().items():
            if (native := reference()) and process == os.getpid():
                native.stop()

    def close(self) -> None:
        """Frees the tables, once the running calls have ended. A later call makes new ones."""
        self._solving = self._analysing = None

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Engine, **self._keywords), ()

    def _start(self, planned: _native.EngineOptions) -> _native.Engine:
        native = _native.Engine(self._game, planned)
        self._started[weakref.ref(native, self._started.pop)] = os.getpid()
        return native

    def _solver(self) -> _native.Engine:
        kept = self._solving
        if kept is None or kept[0] != os.getpid():
            self._solving = kept = os.getpid(), self._start(self._wanted.plan_solving())
        return kept[1]

    def _analyst(self, wanted: _native.Keywords, one_position: bool) -> _native.Engine:
        """The threads and the table follow from the budget, as on the command line."""
        key, kept = (os.getpid(), wanted.budget(), one_position), self._analysing
        if kept is None or kept[0] != key:
            planned = wanted.plan_analysis(one_position)
            if kept is not None and kept[0][0] == os.getpid() and kept[1].has_options(planned):
                self._analysing = kept = key, kept[1]
            else:
                self._analysing = kept = key, self._start(planned)
        return kept[1]

    def _analysis(
        self,
        depth: int | None,
        nodes: int | None,
        playouts: int | None,
        time: float | None,
        multipv: int | None,
        pov: View,
        afresh: bool,
        only_moves: Iterable[MoveLike] | None,
    ) -> _native.Keywords:
        return _options.keywords(
            self._wanted,
            depth=depth,
            nodes=nodes,
            playouts=playouts,
            time=time,
            multipv=multipv,
            pov=pov,
            afresh=bool(afresh),
            only_moves=names_of_moves(only_moves) or None,
        )


KEYWORDS = frozenset(inspect.signature(Engine).parameters)


def _checked(record: Record, place: str = "") -> Record:
    if record["status"] == "error":
        raise ValueError(place + record["error"])
    return record

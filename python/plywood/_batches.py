"""Feeds an iterable of positions to the engine, and yields their records in order."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sized

from . import _native
from ._positions import Given, MoveLike, PositionLike, given_of, name_of_played
from ._records import Record

_LEAST_AHEAD_PER_JOB = 16
_MOST_AHEAD = 4096


def records_of(
    stream: _native.Stream,
    jobs: int,
    game: _native.Game,
    positions: Iterable[PositionLike],
    progress: bool,
    played: Iterable[MoveLike | None] | None = None,
) -> Iterator[Record]:
    if isinstance(positions, (str, bytes)):
        raise ValueError("give a list or another iterable of positions, not one text")
    if isinstance(played, (str, bytes)):
        raise ValueError("played: give a list or another iterable, with a move for each position")
    given: Iterator[Given] = (given_of(position, game) for position in positions)
    moves: list[bytes] = []
    if played is not None:
        given = _noting_moves(given, iter(played), moves)
    records = _in_order(stream, jobs * _LEAST_AHEAD_PER_JOB, given, moves)
    if not progress:
        return records
    return _with_progress(records, len(positions) if isinstance(positions, Sized) else None)


def _noting_moves(
    positions: Iterator[Given], played: Iterator[MoveLike | None], moves: list[bytes]
) -> Iterator[Given]:
    """Adds each position's move to `moves` as it yields the position."""
    names = map(name_of_played, played)
    for position in positions:
        if (name := next(names, None)) is None:
            raise ValueError("played: there are fewer moves than positions")
        moves.append(name)
        yield position
    if next(names, None) is not None:
        raise ValueError("played: there are more moves than positions")


def _in_order(
    stream: _native.Stream, ahead: int, positions: Iterator[Given], moves: list[bytes]
) -> Iterator[Record]:
    """Reads further ahead only while records come quickly, to hide the cost of each exchange.

    `moves` gains a move to score for each position that is read, or stays empty.
    """
    process = os.getpid()
    failure: Exception | None = None
    unanswered = 0
    while os.getpid() == process:
        batch = []
        try:
            for _, position in zip(range(0 if failure else ahead - unanswered), positions):
                batch.append(position)
        except Exception as error:  # the positions before it still get their records
            failure = error
        stream.push(batch, moves)
        moves.clear()
        unanswered += len(batch)
        if unanswered == 0:
            if failure:
                raise failure
            return
        records = json.loads(stream.take(ahead // 2))
        unanswered -= len(records)
        if len(records) >= ahead // 2 and ahead < _MOST_AHEAD:
            ahead *= 2
        yield from records
    raise RuntimeError("these records are being made in the process that this one was forked from")


def _with_progress(records: Iterator[Record], total: int | None) -> Iterator[Record]:
    start = shown = time.monotonic()
    done = 0
    try:
        for done, record in enumerate(records, 1):
            if time.monotonic() > shown + 0.2:
                shown = time.monotonic()
                print(_bar(done, total, shown - start), end="", file=sys.stderr, flush=True)
            yield record
    finally:
        print(_bar(done, total, time.monotonic() - start), file=sys.stderr)


def _bar(done: int, total: int | None, seconds: float) -> str:
    if not total or not done:
        return f"\r{done:,} in {seconds:.0f} s"
    left = seconds * (total - done) / done
    return f"\r[{'#' * (30 * done // total):<30}] {done:,} of {total:,}, {left:.0f} s left   "

"""The Position class, and the other things that Python programs keep positions in."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, Union

from . import _native, _options


class Position:
    """A position of a built-in game. It never changes, and every call of an engine takes it.

        >>> position = plywood.Position("connect4", "4453")
        >>> str(position.after("3"))
        '44533'

    `position` is in any form that `solve` takes. A bad position or move raises ValueError.
    """

    def __init__(
        self,
        game: str,
        position: PositionLike = "start",
        *,
        size: str | None = None,
        inarow: int | None = None,
        rules: str | None = None,
        zero_based: bool = False,
        chess960: bool = False,
    ) -> None:
        options = dict(
            size=size, inarow=inarow, rules=rules, zero_based=zero_based, chess960=chess960
        )
        self._game = str(game)
        self._options: dict[str, Any] = {name: options[name] for name in _options.given(**options)}
        opened = _opened_game(self._game, size, rules, zero_based, chess960, inarow)
        # For pickling, it keeps how it was made: that alone has the moves that could be repeated.
        self._start: Given
        self._moves: tuple[bytes, ...]
        if isinstance(position, Position):
            self._start, self._moves = position._start, position._moves
        else:
            self._start, self._moves = given_of(position, opened), ()
        self._native = _native.Position(opened, self._start)
        for move in self._moves:
            self._native = self._native.after(move)
        if isinstance(position, Position) and hasattr(position, "_native") and position != self:
            raise ValueError(f"{position!r} is a position of another game")

    @property
    def game(self) -> str:
        return self._game

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that it was made with, which an `Engine` for it needs too."""
        return dict(self._options)

    @property
    def legal_moves(self) -> list[str]:
        """As records write them. A draw by repetition or by rule still leaves moves."""
        return self._native.legal_moves()

    @property
    def outcome(self) -> Literal["win", "draw", "loss"] | None:
        """For the side to move; None until the game is over, be it by repetition or by rule."""
        return self._native.outcome()

    @property
    def side_to_move(self) -> Literal["first", "second"]:
        return "first" if self._native.is_first_to_move() else "second"

    @property
    def player(self) -> str:
        """The game's name for the side to move, such as "White"."""
        return self._native.player()

    @property
    def phase(self) -> Literal["opening", "middlegame", "endgame"]:
        return self._native.phase()

    def after(self, move: MoveLike) -> Position:
        """The position after a move, which may be in any notation that the game reads."""
        name = _move_name(move)
        following = Position.__new__(Position)
        vars(following).update(
            vars(self), _native=self._native.after(name), _moves=(*self._moves, name)
        )
        return following

    def draw(self) -> str:
        """The board, for people."""
        return self._native.draw()

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"Position({self._game!r}, {str(self)!r}{options})"

    def __eq__(self, other: object) -> bool:
        """The same game, board and rights to move, however they were reached."""
        return isinstance(other, Position) and self._native.equals(other._native)

    def __hash__(self) -> int:
        return hash(self._native.hash())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).update(vars(Position(self._game, self, **self._options)))


class _Array(Protocol):
    def tolist(self) -> Any:
        """As NumPy's arrays have it."""


class _Board(Protocol):
    def fen(self) -> str:
        """As python-chess's boards have it."""


class _Move(Protocol):
    def uci(self) -> str:
        """As python-chess's moves have it."""


class _Game(Protocol):
    def mainline_moves(self) -> Any:
        """As python-chess's games have it."""


MoveLike = Union[str, int, _Move]
"""A move in any notation that the game reads, or a python-chess Move."""

GamesLike = Union[str, _Game]
"""Text as the command line takes it in a file, such as PGN, or a python-chess Game."""

PositionLike = Union[Position, str, bytes, float, Sequence[Any], Mapping[str, Any], _Array, _Board]
"""A Position; text as the command line takes it; a list of moves; a board as nested or flat numbers,
in lists or an array; a mapping with a "board"; or a python-chess Board."""

_Moves = tuple[bytes, list[bytes]]
_Cells = tuple[list[int], list[int]]
Given = Union[bytes, _Moves, _Cells, _native.Position, _native.Refusal]
"""As the engine takes it: text; a start and its moves; or the values of cells and their shape."""

_opened_game = functools.lru_cache(maxsize=16)(_options.game)
_CELLS = frozenset([0, 1, 2, -1, "0", "1", "2", "-1"])
_DRAWN_CELLS = {"x": 1, "o": 2, ".": 0, "_": 0}


def given_of(position: Any, game: _native.Game) -> Given:
    """Whatever is no position becomes a Refusal."""
    if isinstance(position, (str, bytes)):
        return _encoded(position)
    if isinstance(position, Position):
        return position._native
    try:
        if hasattr(position, "move_stack"):
            return _game_on(position)
        if isinstance(position, Mapping) and "board" in position:
            _check_length(position, game.in_a_row())
            position = position["board"]
        plain = _plain(position)
        if not isinstance(plain, (list, tuple)):
            return _encoded(plain)  # such as moves that a data frame took for a number
        return _cells_of(plain) if _is_board(plain, *game.shape()) else _moves_of(plain)
    except ValueError as error:
        return _native.Refusal(_encoded(error))


def _check_length(record: Mapping[str, Any], own: int) -> None:
    """Kaggle's ConnectX states it in a configuration, which may be merged with the observation."""
    for part in (record, record.get("configuration")):
        stated = part.get("inarow") if isinstance(part, Mapping) else None
        if own and stated is not None and stated not in (own, str(own)):
            raise ValueError(f"inarow is {stated}, but this game has {own} (see `inarow`)")


def text_of_games(games: Any) -> bytes:
    """A python-chess Game prints as PGN."""
    if not isinstance(games, str) and not hasattr(games, "headers"):
        raise ValueError("give games as text, such as PGN, or one python-chess Game")
    return _encoded(games)


def names_of_moves(moves: Iterable[MoveLike] | None) -> list[bytes]:
    """One text is a list too, with commas or spaces between its moves."""
    if moves is None:
        return []
    names = list(
        map(_move_name, moves.replace(",", " ").split() if isinstance(moves, str) else moves)
    )
    if not names:
        raise ValueError("only_moves: name at least one move")
    return names


def name_of_played(move: MoveLike | None) -> bytes:
    """None and a data frame's NaN or NA stand for no answer."""
    return b"" if move is None or str(move) in ("nan", "<NA>") else _move_name(move)


def _encoded(value: object) -> bytes:
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _is_drawn_row(value: object) -> bool:
    return isinstance(value, str) and value != "" and not value.lower().strip("xo._ |")


def _is_board(items: Sequence[Any], rows: int, columns: int) -> bool:
    """No game has as many moves as that among 0, 1 and 2, so a flat list has only one reading."""
    if not items or not rows:
        return False
    if isinstance(_plain(items[0]), (list, tuple)) or _is_drawn_row(items[0]):
        return True
    is_long = len(items) > 3 * rows or len(items) == rows * columns
    return is_long and _are_cells(items)


def _moves_of(items: Sequence[Any]) -> _Moves:
    return b"start", [_move_name(item) for item in items]


def _move_name(move: Any) -> bytes:
    move = _plain(move)
    if isinstance(move, (list, tuple)):
        raise ValueError("a list of moves holds no lists, and this is no board of the game")
    is_whole = isinstance(move, bool) or (isinstance(move, float) and move.is_integer())
    return _encoded(int(move) if is_whole else move)


def _cells_of(items: Sequence[Any]) -> _Cells:
    """Flattens an axis at a time."""
    most_axes = 4
    shape = [len(items)]
    while items and (isinstance(_plain(items[0]), (list, tuple)) or _is_drawn_row(items[0])):
        rows = [_drawn_cells(item) if _is_drawn_row(item) else _plain(item) for item in items]
        is_even = all(isinstance(row, (list, tuple)) and len(row) == len(rows[0]) for row in rows)
        if not is_even or len(shape) == most_axes:
            raise ValueError("the rows of a board must all be lists of cells, of one length")
        if len(rows[0]) > 1 or not isinstance(items[0], str):  # a lone letter is a cell
            shape.append(len(rows[0]))
        items = [cell for row in rows for cell in row]
    if not _are_cells(items):
        odd = next(cell for cell in items if not _are_cells([cell]))
        raise ValueError(f"a cell is {odd!r:.40}, but cells are 0, 1, and 2 or -1")
    return list(map(int, items)), shape


def _drawn_cells(row: str) -> list[int]:
    return [_DRAWN_CELLS[cell] for cell in row.lower() if cell in _DRAWN_CELLS]


def _are_cells(items: Sequence[Any]) -> bool:
    try:
        return _CELLS.issuperset(items)
    except TypeError:  # a list has no hash
        return False


def _game_on(board: Any) -> _Moves:
    """A python-chess board's FEN from as far back as could be repeated, and the moves since.

    A program may set the turn or the castling rights by hand, and python-chess then keeps moves
    that no longer lead to the board. The history ends there.
    """
    if board.uci_variant != "chess":
        raise ValueError(f"the variant {board.aliases[0]!r} is neither chess nor Chess960")
    files = board.chess960  # naming the rooks' files tells Chess960 from ordinary chess
    start = board.fen(shredder=files)
    moves: list[bytes] = []
    earlier = board.copy(stack=board.halfmove_clock)
    while earlier.move_stack:
        move = earlier.pop()
        if not (earlier.is_legal(move) if move else not earlier.is_check()):
            break
        replayed = earlier.copy(stack=False)
        replayed.push(move)
        if replayed.fen(shredder=files) != start:
            break
        start = earlier.fen(shredder=files)
        moves.insert(0, _encoded(move.uci()))
    return _encoded(start), moves

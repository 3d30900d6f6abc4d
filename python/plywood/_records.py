"""The shapes of results, for type checkers. At run time they are plain dicts."""

from typing import Literal, TypedDict


class Line(TypedDict, total=False):
    """A best move, and what follows from it."""

    best: str
    san: str
    score: int
    mate: int
    win_rate: float
    wdl: list[int]
    pv: list[str]
    pv_san: list[str]


class Record(Line, total=False):
    """The fields of the command line's JSONL records. Those that do not apply are absent."""

    index: int
    source: str
    position: str
    status: Literal["ok", "over", "unsolved", "error"]
    game: int
    ply: int
    white: str
    black: str
    player: str
    phase: Literal["opening", "middlegame", "endgame"]
    result: str
    event: str
    date: str
    round: str
    eco: str
    opening: str
    white_elo: int
    black_elo: int
    played: str
    played_san: str
    clock: float
    id: str
    outcome: Literal["win", "draw", "loss"]
    plies: int
    moves: dict[str, int]
    move_bounds: dict[str, list[int]]
    lower: int
    upper: int
    depth: int
    dtz: int
    lines: list[Line]
    playouts: int
    visits: dict[str, int]
    played_score: int
    played_mate: int
    played_outcome: Literal["win", "draw", "loss"]
    played_plies: int
    played_lower: int
    played_upper: int
    loss: int
    mark: Literal["inaccuracy", "mistake", "blunder"]
    verdict: str
    reason: Literal["mate", "missed_mate", "material", "missed_material", "draw", "position"]
    refutation: list[str]
    refutation_san: list[str]
    origin: Literal["search", "book", "tablebase"]
    correct: bool
    points: int
    most_points: int
    played_points: int
    nodes: int
    seconds: float
    warnings: list[str]
    error: str


class TreeNode(TypedDict, total=False):
    """A node of a search tree. Its values are for the side at the root."""

    move: str
    maximises: bool
    score: int
    window: list[int]
    visits: int
    win_rate: float
    children: list["TreeNode"]

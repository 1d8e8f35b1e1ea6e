"""Traces of the textbook searches, and puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import SupportsIndex

from . import _arguments, _native
from ._arguments import Progress, job
from ._board import Board, BoardOrSize, as_board


@dataclass(frozen=True)
class Step:
    """One step of `trace`. Printing it gives the command's line, which counts from 1."""

    event: str
    """`"place"`, `"remove"`, `"reject"`, `"move"`, `"solution"` or `"stuck"`."""

    row: int | None
    """The row of the square, which for a move is the one moved to. A solution has none."""

    column: int | None
    """Its column."""

    columns: tuple[int | None, ...]
    """Each row's column after the step, or `None` for an empty row."""

    depth: int
    """How many queens the search has on the board after the step."""

    reason: str | None
    """Why a square is rejected, or a queen removed or moved. It counts from 1."""

    _line: str = field(repr=False, compare=False)

    level: int | None = field(default=None, repr=False)
    """For a step of deduction, its level from 1 to 4, or 0 for the last step."""

    squares: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """The square on which such a step places a queen, or all those that it crosses out."""

    def __str__(self) -> str:
        return self._line


@dataclass(frozen=True)
class Summary:
    """The result of `trace_summary`."""

    solutions: int
    """How many solutions the search found."""

    placed: int
    """How many times it put a queen down."""

    tested: int
    """How many squares it tested one by one, which only `"arrays"` does."""

    moves: int
    """How many times it moved a queen, which only `"min-conflicts"` does."""

    cut_short: bool
    """Whether `limit` ended the search before it was done."""

    by_depth: tuple[int, ...]
    """How many times it put down its first queen, its second, and so on."""


def trace(
    board: BoardOrSize,
    method: str = "bitmasks",
    *,
    first: bool = False,
    limit: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
) -> Iterator[Step]:
    """A lazy iterator over the steps of a textbook search.

    `method` is `"arrays"`, `"bitmasks"`, `"look-ahead"`, `"fewest-first"`, `"min-conflicts"` or
    `"deduction"`, which solves as a person would.
    The search stops at the `first` solution, or after `limit` steps. Only min-conflicts uses the
    `seed`, and without a limit it never ends on a board that has no solution.
    """
    steps = _tracer(method, first, limit, seed).steps(as_board(board)._native)
    return (
        Step(event, row, column, tuple(columns), depth, why, line, level, tuple(squares))
        for event, row, column, columns, depth, why, line, level, squares in iter(steps.step, None)
    )


def trace_summary(
    board: BoardOrSize,
    method: str = "bitmasks",
    *,
    first: bool = False,
    limit: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    timeout: float | None = None,
    progress: Progress = None,
) -> Summary:
    """The totals of the steps that `trace` gives."""
    tracer = _tracer(method, first, limit, seed)
    totals = tracer.summary(as_board(board)._native, job(None, timeout, progress))
    return Summary(*totals[:-1], tuple(totals[-1]))


def puzzle(
    size: SupportsIndex,
    clues: str = "queens",
    *,
    rules: str | None = None,
    difficulty: str = "medium",
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Board:
    """A board that has exactly one solution, and would have more without any one of its clues.

    `size` is from 4 to 40. `clues` are placed `"queens"` or `"blocks"`. `rules` are as for `Board`.
    With `"regions"` it is from 6 to 15, and `difficulty` is `"easy"`, `"medium"` or `"hard"`.
    """
    clues, difficulty = _arguments.text(clues, "clues"), _arguments.text(difficulty, "difficulty")
    options = clues, difficulty, _arguments.seed(seed)
    if rules is None and clues.lower() == "regions":
        rules = "rook + king"
    empty, board = Board(size, rules=rules), Board.__new__(Board)
    board._native = _native.puzzle(empty._native, *options, job(threads, timeout, progress))
    return board


def _tracer(method: object, first: object, limit: object, seed: object) -> _native.Tracer:
    steps = None if limit is None else _arguments.integer(limit, "limit", range(2**64))
    name, stops = _arguments.text(method, "method"), _arguments.flag(first, "first")
    return _native.Tracer(name, stops, steps, _arguments.seed(seed))

"""The problem to be solved."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

from . import _arguments, _native
from ._display import Drawable, abridged
from ._files import File, contents

_SIDES = range(_native.MAX_SIDE + 1)

_Squares: TypeAlias = Iterable[Iterable[SupportsIndex]]


class Board(Drawable):
    """A board with its constraints. It never changes, and stores nothing for a free square.

    Args:
        rows: The height.
        columns: The width, which is the height unless given.
        blocked: Squares `(row, column)` where no queen may stand. Attacks pass through them.
        placed: Squares of queens that every solution keeps.
        excluded: Diagonals with no queen: `("rising", row + column)` or
            `("falling", row - column)`.
        rules: `"classic"`, `"toroidal"` (diagonals wrap), `"superqueens"` (with knight's moves), or
            a sum such as `"queen + ride(1,2)"` of `queen`, `rook`, `rising`, `falling`,
            `leap(a,b)`, `ride(a,b)` and `torus`. The default is `"classic"`, or with regions
            `"rook + king"`.
        queens: How many a solution has, placed ones included. The default is the shorter side.
        regions: For each row, a letter or number for each square. Each region holds one queen.

    Constraints may contradict each other. Such a board has no solution.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        rows: SupportsIndex,
        columns: SupportsIndex | None = None,
        *,
        blocked: _Squares = (),
        placed: _Squares = (),
        excluded: Iterable[tuple[str, SupportsIndex]] = (),
        rules: str | None = None,
        queens: SupportsIndex | None = None,
        regions: Iterable[Iterable[object]] | None = None,
    ) -> None:
        rows = _arguments.integer(rows, "the size" if columns is None else "rows", _SIDES)
        columns = rows if columns is None else _arguments.integer(columns, "columns", _SIDES)
        queens = min(rows, columns) if queens is None else queens
        self._native = _native.Board(
            rows,
            columns,
            _arguments.squares(blocked, "blocked"),
            _arguments.squares(placed, "placed"),
            _arguments.diagonals(excluded),
            None if rules is None else _arguments.text(rules, "rules"),
            _arguments.integer(queens, "queens", range(2**32)),
            None if regions is None else [[str(name) for name in row] for row in regions],
        )

    @classmethod
    def read(cls, file: File, format: str | None = None) -> Board:
        """Reads a board in any format that the `bezzel` command takes.

        `file` is a path or an open file. Bytes, or a string with a line break, are the contents
        themselves. `format` names the format, such as `"p1562"`, where that cannot be told.
        """
        name = None if format is None else _arguments.text(format, "format")
        board = cls.__new__(cls)
        board._native, note = _native.read(contents(file), name)
        if note is not None:
            warnings.warn(note, stacklevel=2)
        return board

    @property
    def rows(self) -> int:
        """The height."""
        return self._native.rows

    @property
    def columns(self) -> int:
        """The width."""
        return self._native.columns

    @property
    def blocked(self) -> list[tuple[int, int]]:
        """A new list of the blocked squares, in order."""
        return self._native.blocked

    @property
    def placed(self) -> list[tuple[int, int]]:
        """A new list of the placed queens, in order."""
        return self._native.placed

    @property
    def excluded(self) -> list[tuple[str, int]]:
        """A new list of the excluded diagonals."""
        return self._native.excluded

    @property
    def regions(self) -> list[list[str]] | None:
        """The name of each square's region, row by row, if the board has regions."""
        return self._native.regions

    @property
    def rules(self) -> str:
        """How queens attack."""
        return self._native.rules

    @property
    def queens(self) -> int:
        """How many queens a solution has."""
        return self._native.queens

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.rows, self.columns, *self.blocked, None, *self.placed, *self.excluded))

    def __getstate__(self) -> dict[str, Any]:
        names = ("rows", "columns", "blocked", "placed", "excluded", "rules", "queens", "regions")
        return {name: getattr(self, name) for name in names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Board.__init__(self, **state)

    def __repr__(self) -> str:
        parts = [str(self.rows)] if self.rows == self.columns else [f"{self.rows}, {self.columns}"]
        for name in ("blocked", "placed", "excluded", "regions"):
            if found := getattr(self, name):
                parts.append(f"{name}={abridged(found)}")
        if self.rules != "classic" or self.regions:
            parts.append(f"rules={self.rules!r}")
        if self.queens != min(self.rows, self.columns):
            parts.append(f"queens={self.queens}")
        return f"Board({', '.join(parts)})"

    def _sides(self) -> Iterable[int]:
        return self.rows, self.columns

    def _draw(self) -> str:
        return _native.board_svg(self._native)


BoardOrSize: TypeAlias = Board | SupportsIndex


def as_board(board: BoardOrSize) -> Board:
    if isinstance(board, Board):
        return board
    try:
        return Board(board)
    except TypeError:
        raise _arguments.mismatch("the board", "a size or a Board", board) from None

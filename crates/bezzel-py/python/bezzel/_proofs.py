"""Formulas for other solvers, and proofs for the checker VeriPB."""

from typing import IO, SupportsIndex, overload

from . import _arguments, _native
from ._answers import Solution, trusted
from ._arguments import Path, Progress, job
from ._board import BoardOrSize, as_board


@overload
def export(board: BoardOrSize, to: str, *, file: None = None) -> str: ...
@overload
def export(board: BoardOrSize, to: str, *, file: IO[str]) -> None: ...
def export(board: BoardOrSize, to: str, *, file: IO[str] | None = None) -> str | None:
    """A formula whose models are the solutions, as `"cnf"`, `"opb"` or `"lp"`.

    The square `(row, column)` is variable `row * board.columns + column + 1`. With an open text
    `file`, the formula is written there piece by piece, and is not returned.
    """
    native, to = as_board(board)._native, _arguments.text(to, "to")
    if file is None:
        pieces: list[str] = []
        _native.export(native, to, pieces.append)
        return "".join(pieces)
    if not hasattr(file, "write"):
        raise _arguments.mismatch("file", "an open text file", file)
    _native.export(native, to, file.write)
    return None


def prove_first(
    board: BoardOrSize,
    proof: Path,
    *,
    force: bool = False,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Solution | None:
    """The first of `solutions`, or `None`, with a proof that no solution comes before it.

    `proof` is the stem of the files `STEM.opb` and `STEM.pbp`, which VeriPB checks. They replace
    only files that Bezzel wrote, unless `force` is true.
    """
    board, stem = as_board(board), _arguments.stem(proof, force)
    columns = _native.prove_first(board._native, stem, job(threads, timeout, progress))
    return None if columns is None else trusted(columns, board)

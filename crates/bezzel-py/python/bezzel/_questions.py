"""What can be asked of a board."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from . import _arguments, _native
from ._answers import Best, Estimate, Heat, Solution, UnprovedError, Verdict, judged, trusted
from ._arguments import Columns, Job, Path, Progress, job
from ._board import Board, BoardOrSize, as_board


def count(
    board: BoardOrSize,
    *,
    unique: bool = False,
    symmetry: str | None = None,
    device: str = "cpu",
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> int:
    """The number of solutions. It is always computed.

    With `unique`, rotations and reflections of a solution of the empty board count as one.
    With a `symmetry`, `"half-turn"` or `"quarter-turn"`, only the solutions count that this turn of
    the board leaves unchanged. `device` is `"gpu"`, or a name from `devices`.
    """
    turn = None if symmetry is None else _arguments.text(symmetry, "symmetry")
    options = _arguments.flag(unique, "unique"), turn, _arguments.text(device, "device")
    return _native.count(as_board(board)._native, *options, job(threads, timeout, progress))


def devices() -> dict[str, str]:
    """The name of each device that can count, and what it is. `"cpu"` is always there."""
    return dict(_native.devices())


def solutions(
    board: BoardOrSize,
    *,
    unique: bool = False,
    skip: SupportsIndex = 0,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Iterator[Solution]:
    """A lazy iterator over the solutions in lexicographic order.

    It starts at rank `skip`, which it reaches by counting. With `unique`, it gives only the first
    of each set of rotations and reflections. Like any generator, it ends at an exception.
    A `timeout` counts from this call.
    """
    board = as_board(board)
    skip = _arguments.integer(skip, "skip", range(2**128))
    unique, options = _arguments.flag(unique, "unique"), job(threads, timeout, progress)
    return _listed(_native.Listing(board._native, unique, skip, options), board, options)


def _listed(listing: _native.Listing, board: Board, options: Job) -> Iterator[Solution]:
    while batch := listing.batch(options):
        for columns in batch:
            yield trusted(columns, board)


def solve(
    board: BoardOrSize,
    *,
    seed: SupportsIndex | None = None,
    proof: Path | None = None,
    force: bool = False,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Solution | None:
    """One solution, or `None` if it is proved that there is none.

    A `seed` asks for a random solution, though not a uniformly random one as `sample` gives.
    With a stem as `proof`, it writes `STEM.opb` and `STEM.pbp`, which VeriPB checks, on one thread.
    Those replace only files that Bezzel wrote, unless `force` is true.
    After `timeout` seconds with no answer, it raises `TimeoutError`.
    """
    board = as_board(board)
    seed = None if seed is None else _arguments.seed(seed)
    options = job(threads, timeout, progress)
    stem = None if proof is None else _arguments.stem(proof, force)
    columns = _native.solve(board._native, seed, stem, options)
    return None if columns is None else trusted(columns, board)


def check(columns: Columns, board: BoardOrSize | None = None) -> Verdict:
    """A verdict that is true if `columns` solve `board`, and otherwise has a `reason`.

    The default board is that of a `Solution`, or else the empty one of the same size.
    """
    _, _, reason = judged(columns, board)
    return Verdict(reason)


def conflicts(columns: Columns, board: BoardOrSize | None = None) -> int:
    """How many pairs of queens attack each other, whatever stands between them.

    This is the cost in a local search or a genetic algorithm. The default board is as for `check`.
    """
    found, board, _ = judged(columns, board)
    return _native.conflicts(board._native, found)


def safe(board: BoardOrSize, *, timeout: float | None = None) -> int:
    """How many squares hold no queen, are not blocked, and are attacked by no placed queen."""
    return _native.safe(as_board(board)._native, job(None, timeout, None))


def rank(
    columns: Columns,
    board: BoardOrSize | None = None,
    *,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> int:
    """How many solutions come before this one, so that `solutions(board, skip=rank)` starts at it.

    The default board is as for `check`. It raises `ValueError` if `columns` are no solution.
    """
    solution = Solution(columns, board)
    return _native.rank(solution.board._native, solution, job(threads, timeout, progress))


def sample(
    board: BoardOrSize,
    k: SupportsIndex = 1,
    *,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> list[Solution]:
    """A list of `k` solutions, each drawn independently and exactly uniformly.

    It is empty if there is no solution. The same `seed` gives the same ones, whatever the threads.
    """
    board, k = as_board(board), _arguments.integer(k, "k", range(2**32))
    drawn = _native.sample(board._native, k, _arguments.seed(seed), job(threads, timeout, progress))
    return [trusted(columns, board) for columns in drawn]


def heat(
    board: BoardOrSize,
    *,
    estimate: bool = False,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Heat:
    """For each square, how many solutions have a queen there.

    With `estimate`, it is about what share of them do, which is quick on boards too large to count.
    """
    rows = _native.estimate_heat if _arguments.flag(estimate, "estimate") else _native.heat
    return Heat(rows(as_board(board)._native, job(threads, timeout, progress)))


def best(
    values: Iterable[Iterable[SupportsIndex]],
    board: BoardOrSize | None = None,
    *,
    smallest: bool = False,
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Best | None:
    """The largest (or `smallest`) sum of `values` under a solution, and that solution.

    `values` are rows of integers, and the default board is the empty one of their shape. With no
    solution, it is `None`. After `timeout` seconds it raises `UnprovedError`, a `TimeoutError`
    that holds the best so far.
    """
    rows = _arguments.grid(values)
    board = Board(len(rows), len(rows[0]) if rows else 0) if board is None else as_board(board)
    options = _arguments.flag(smallest, "smallest"), job(threads, timeout, progress)
    valued, bound = _native.best(board._native, rows, *options)
    found = None if valued is None else Best(valued[0], trusted(valued[1], board))
    if bound is None:
        return found
    so_far = "no solution" if found is None else f"a best of {found.value}"
    error = UnprovedError(f"the time ran out with {so_far} so far, and a bound of {bound}")
    error.best, error.bound = found, bound
    raise error


def estimate(
    board: BoardOrSize,
    *,
    seconds: float = 2.0,
    seed: SupportsIndex | None = None,
    device: str = "cpu",
    timeout: float | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> Estimate:
    """An estimate of the count with its standard error, from about `seconds` of processor time.

    Part of the time goes to a forecast of `count`'s own time on `device`. A side of 1,000, which is
    the limit, takes some seconds at least.
    """
    effort, device = _arguments.seconds(seconds, "seconds"), _arguments.text(device, "device")
    options = _arguments.seed(seed), effort, device
    found = _native.estimate(as_board(board)._native, *options, job(threads, timeout, progress))
    return Estimate(*found)


def emit(board: BoardOrSize, *, standalone: bool = False, loops: bool = False) -> str:
    """The Rust code that the macro `solver!` generates for an empty board with sides up to 32.

    With `standalone`, it is a whole program that prints three solutions and the count. With
    `loops`, it is a module that needs no other crate.
    """
    forms = _arguments.flag(standalone, "standalone"), _arguments.flag(loops, "loops")
    if all(forms):
        raise ValueError("`standalone` and `loops` do not go together")
    return _native.emit(as_board(board)._native, *forms)

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypedDict, final, type_check_only

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_PLACEMENT_BYTES",
    "MAX_SIDE",
    "MAX_SVG_SIDE",
    "VERSION",
    "Board",
    "Grader",
    "Listing",
    "Trace",
    "Tracer",
    "best",
    "board_svg",
    "check_file",
    "conflicts",
    "count",
    "devices",
    "emit",
    "estimate",
    "estimate_heat",
    "export",
    "fault",
    "heat",
    "heat_svg",
    "prove_first",
    "puzzle",
    "rank",
    "read",
    "read_values",
    "safe",
    "sample",
    "solution_svg",
    "solve",
]

_Columns: TypeAlias = Sequence[int | None]
_Step: TypeAlias = tuple[
    str, int | None, int | None, _Columns, int, str | None, str, int | None, list[tuple[int, int]]
]
_Stem: TypeAlias = tuple[str, bool]
_Job: TypeAlias = tuple[int, float | None, Callable[[float], object] | None]

VERSION: str
MAX_SIDE: int
MAX_SVG_SIDE: int
MAX_FILE_BYTES: int
MAX_PLACEMENT_BYTES: int

@final
class Board:
    def __new__(
        cls,
        rows: int,
        columns: int,
        blocked: list[tuple[int, int]],
        placed: list[tuple[int, int]],
        excluded: list[tuple[str, int]],
        rules: str | None,
        queens: int,
        regions: list[list[str]] | None,
    ) -> Board: ...
    @property
    def regions(self) -> list[list[str]] | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def blocked(self) -> list[tuple[int, int]]: ...
    @property
    def placed(self) -> list[tuple[int, int]]: ...
    @property
    def excluded(self) -> list[tuple[str, int]]: ...
    @property
    def rules(self) -> str: ...
    @property
    def queens(self) -> int: ...

@final
class Listing:
    def __new__(cls, board: Board, unique: bool, skip: int, job: _Job) -> Listing: ...
    def batch(self, job: _Job) -> list[_Columns]: ...

@final
class Grader:
    def __new__(cls, board: Board, expect: str, base: str | None, ignore: list[str]) -> Grader: ...
    def grade(
        self, file: bytes, job: _Job
    ) -> tuple[str, int, int, int, int | None, str | None, list[int]]: ...

@final
class Tracer:
    def __new__(cls, method: str, first: bool, limit: int | None, seed: int) -> Tracer: ...
    def steps(self, board: Board) -> Trace: ...
    def summary(self, board: Board, job: _Job) -> tuple[int, int, int, int, bool, list[int]]: ...

@final
class Trace:
    def step(self) -> _Step | None: ...

@type_check_only
class _Checked(TypedDict):
    passed: bool
    faults: list[str | None]
    missing: tuple[int | None, _Columns] | None
    wrong_total: int | None
    skipped: list[int]
    notes: list[str]

def check_file(
    file: bytes,
    board: Board | None,
    all: bool,
    reading: tuple[str | None, str | None, list[str]],
    job: _Job,
) -> _Checked: ...
def conflicts(board: Board, columns: _Columns) -> int: ...
def read_values(file: bytes, board: Board | None) -> tuple[list[list[int]], str | None]: ...
def read(file: bytes, format: str | None) -> tuple[Board, str | None]: ...
def count(board: Board, unique: bool, symmetry: str | None, device: str, job: _Job) -> int: ...
def devices() -> list[tuple[str, str]]: ...
def solve(board: Board, seed: int | None, stem: _Stem | None, job: _Job) -> _Columns | None: ...
def export(board: Board, to: str, write: Callable[[str], object]) -> None: ...
def prove_first(board: Board, stem: _Stem, job: _Job) -> _Columns | None: ...
def puzzle(empty: Board, clues: str, difficulty: str, seed: int, job: _Job) -> Board: ...
def fault(board: Board, columns: _Columns) -> str | None: ...
def safe(board: Board, job: _Job) -> int: ...
def rank(board: Board, columns: _Columns, job: _Job) -> int: ...
def sample(board: Board, count: int, seed: int, job: _Job) -> list[_Columns]: ...
def heat(board: Board, job: _Job) -> list[list[int]]: ...
def estimate_heat(board: Board, job: _Job) -> list[list[float]]: ...
def estimate(
    board: Board, seed: int, seconds: float, device: str, job: _Job
) -> tuple[float, float, float, float, float | None]: ...
def best(
    board: Board, values: list[list[int]], smallest: bool, job: _Job
) -> tuple[tuple[int, _Columns] | None, int | None]: ...
def emit(board: Board, standalone: bool, loops: bool) -> str: ...
def board_svg(board: Board) -> str: ...
def solution_svg(board: Board, columns: _Columns) -> str: ...
def heat_svg(heat: Sequence[Sequence[float]]) -> str: ...

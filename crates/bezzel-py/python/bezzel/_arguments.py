"""Arguments as the native module takes them, or an error that names the cause."""

import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from collections.abc import Set as AbstractSet
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any, SupportsIndex, TypeAlias

Progress: TypeAlias = Callable[[float], object] | None
Job: TypeAlias = tuple[int, float | None, Progress]
Columns: TypeAlias = Iterable[SupportsIndex | None]
Path: TypeAlias = str | os.PathLike[str]

_INT64 = range(-(2**63), 2**63)

# The most items in an argument: the rows of the largest board that can be solved.
_MOST_ITEMS = 10**8

# An iterator with no length may never end, so it is read only this far.
_MOST_UNSIZED_ITEMS = 10**7

# Far more rows or columns of values than `best` takes.
_MOST_VALUES = 10**4

# Thirty years, which a clock can still add.
_MOST_SECONDS = 1e9


def mismatch(what: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}: {_short(value)}")


def _short(value: object) -> str:
    # Python refuses to print an integer of thousands of digits.
    huge = isinstance(value, int) and value.bit_length() > 256
    return "a huge number" if huge else reprlib.repr(value)


def integer(value: Any, what: str, limits: range = _INT64) -> int:
    # A bool is most likely a cell of a mask, which would be misread as a row or column.
    if isinstance(value, bool):
        raise mismatch(what, "an integer", value)
    try:
        number = operator.index(value)
    except TypeError:
        raise mismatch(what, "an integer", value) from None
    if not limits.start <= number < limits.stop:
        bounds = f"from {limits.start} to {limits.stop - 1}"
        raise ValueError(f"{what} must be {bounds}, not {_short(number)}")
    return number


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise mismatch(what, "a string", value)
    return value


def stem(proof: object, force: object) -> tuple[str, bool]:
    if not isinstance(proof, str | os.PathLike):
        raise mismatch("proof", "a path", proof)
    return os.fsdecode(proof), flag(force, "force")


def flag(value: object, what: str) -> bool:
    # Python takes "no" and "false" as true.
    if isinstance(value, str | bytes):
        raise mismatch(what, "True or False", value)
    return bool(value)


def _iterate(value: Any, what: str, expected: str, *, ordered: bool = True) -> Iterator[Any]:
    # These would iterate, but over characters, over keys, or in no order.
    misleading = (str, bytes, Mapping, AbstractSet) if ordered else (str, bytes, Mapping)
    if type(value) not in (list, tuple) and isinstance(value, misleading):
        raise mismatch(what, expected, value)
    try:
        iterator: Iterator[Any] = iter(value)
    except TypeError:
        raise mismatch(what, expected, value) from None
    return iterator


def items(
    value: Any, what: str, expected: str, *, ordered: bool = True, most: int = _MOST_ITEMS
) -> Iterable[Any]:
    iterator = _iterate(value, what, expected, ordered=ordered)
    if isinstance(value, Sized):
        # The length of a range can be too large for `len`.
        is_long = bool(value[most:]) if isinstance(value, range) else len(value) > most
        if is_long:
            raise ValueError(f"{what} may have at most {most} items")
        return iterator
    most = min(most, _MOST_UNSIZED_ITEMS)
    found = list(islice(iterator, most + 1))
    if len(found) > most:
        raise ValueError(f"{what} may have at most {most} items, if it is given as an iterator")
    return found


def _pairs(value: object, what: str, form: str) -> Iterator[list[Any]]:
    each, expected = f"each item of {what}", f"a pair {form}"
    for item in items(value, what, f"a list of pairs {form}", ordered=False):
        pair = list(islice(_iterate(item, each, expected), 3))
        if len(pair) != 2:
            raise ValueError(f"{each} must be {expected}, not {_short(item)}")
        yield pair


def squares(value: object, what: str) -> list[tuple[int, int]]:
    row, column = f"a row in {what}", f"a column in {what}"
    return [(integer(r, row), integer(c, column)) for r, c in _pairs(value, what, "(row, column)")]


def diagonals(value: object) -> list[tuple[str, int]]:
    return [
        (text(way, "a diagonal's direction"), integer(number, "a diagonal's number"))
        for way, number in _pairs(value, "excluded", "(direction, number)")
    ]


def columns(value: object) -> list[int | None]:
    found = items(value, "a placement", "a sequence of columns")
    return [None if column is None else integer(column, "a column") for column in found]


def grid(value: object) -> list[list[int]]:
    sequence = partial(items, most=_MOST_VALUES)
    rows = [
        [integer(number, "a value") for number in sequence(row, "a row of values", "a sequence")]
        for row in sequence(value, "values", "a sequence of rows")
    ]
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {index} has {len(row)} values, and row 0 has {len(rows[0])}")
    return rows


def seed(value: object) -> int:
    if value is None:
        return int.from_bytes(os.urandom(8), "little")
    return integer(value, "seed", range(2**64))


def seconds(value: Any, what: str) -> float:
    if not issubclass(type(value), Real):
        raise mismatch(what, "a number of seconds", value)
    if not value >= 0:
        raise ValueError(f"{what} must be 0 or more, not {_short(value)}")
    return float(value) if value < _MOST_SECONDS else _MOST_SECONDS


def job(threads: object, timeout: object, progress: Progress) -> Job:
    """The options that every long call takes."""
    if progress is not None and not callable(progress):
        raise mismatch("progress", "a function of the share that is done", progress)
    return (
        0 if threads is None else integer(threads, "threads", range(2**32)),
        None if timeout is None else seconds(timeout, "timeout"),
        progress,
    )

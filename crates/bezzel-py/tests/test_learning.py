"""Traces and puzzles."""

import pickle

import pytest

import bezzel


@pytest.mark.parametrize("method", ["arrays", "bitmasks", "look-ahead", "fewest-first"])
def test_a_trace_finds_the_listed_solutions_and_adds_up(method):
    board = bezzel.Board(7, blocked=[(0, 0)])
    steps, summary = list(bezzel.trace(board, method)), bezzel.trace_summary(board, method)
    found = sorted(step.columns for step in steps if step.event == "solution")
    assert found == list(bezzel.solutions(board))
    assert summary.placed == sum(step.event == "place" for step in steps) == sum(summary.by_depth)


def test_a_trace_is_lazy_and_counts_from_zero():
    step = next(bezzel.trace(100))
    assert (step.event, step.row, step.column, step.depth) == ("place", 0, 0, 1)
    assert bezzel.trace_summary(3, "min-conflicts", limit=50).cut_short
    with pytest.raises(TimeoutError):
        bezzel.trace_summary(30, timeout=0.01)


def test_a_puzzle_has_one_solution():
    board = bezzel.puzzle(9, "blocks", seed=1)
    assert bezzel.count(board) == 1
    assert board.blocked
    assert not board.placed
    assert board == bezzel.puzzle(9, "blocks", seed=1, threads=1)


def test_wrong_arguments_are_refused_at_the_call():
    with pytest.raises(ValueError, match="look-ahead"):
        bezzel.trace(8, "greedy")
    with pytest.raises(ValueError, match="up to 1000"):
        bezzel.trace(1001)
    with pytest.raises(ValueError, match="from 4 to 40"):
        bezzel.puzzle(3)


def test_a_puzzle_with_regions_is_deduced():
    puzzle = bezzel.puzzle(7, "regions", difficulty="easy", seed=1)
    *steps, last = bezzel.trace(puzzle, "deduction")
    assert (last.event, bezzel.count(puzzle)) == ("solution", 1)
    assert all(step.level in (1, 2) and step.squares and step.reason for step in steps)
    assert bezzel.Board(7, regions=["".join(row).lower() for row in puzzle.regions]) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle

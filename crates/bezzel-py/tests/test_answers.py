"""Each function against a brute force that shares nothing with it."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

import bezzel
from bezzel import Board


def attacks(a, b, board):
    down, across = a[0] - b[0], a[1] - b[1]
    if board.rules == "toroidal":
        diagonal = 0 in ((down - across) % board.rows, (down + across) % board.rows)
    else:
        diagonal = abs(down) == abs(across)
    leap = board.rules == "superqueens" and abs(down * across) == 2
    return down == 0 or across == 0 or diagonal or leap


def open_squares(board):
    return [
        (row, column)
        for row, column in itertools.product(range(board.rows), range(board.columns))
        if (row, column) not in board.blocked
        and not {("rising", row + column), ("falling", row - column)} & set(board.excluded)
    ]


def brute_force(board):
    partial = [[]]
    for square in open_squares(board):
        partial += [
            [*queens, square]
            for queens in partial
            if not any(attacks(square, queen, board) for queen in queens)
        ]
    whole = [dict(q) for q in partial if len(q) == board.queens and set(board.placed) <= set(q)]
    found = [tuple(map(queens.get, range(board.rows))) for queens in whole]
    return sorted(found, key=lambda columns: [-1 if at is None else at for at in columns])


def random_board(seed):
    rng = random.Random(seed)
    rules = rng.choice(["classic", "classic", "toroidal", "superqueens"])
    rows = rng.randint(3, 6)
    columns = rows if rules == "toroidal" else rng.randint(3, 7)
    squares = list(itertools.product(range(rows), range(columns)))
    return Board(
        rows,
        columns,
        blocked=rng.sample(squares, rng.randint(0, 3)),
        placed=rng.sample(squares, rng.randint(0, 1)),
        excluded=rng.sample([("rising", 1), ("falling", -2), ("falling", 1)], rng.randint(0, 1)),
        rules=rules,
        queens=min(rows, columns) - rng.randint(0, 2),
    )


@pytest.mark.parametrize("board", [*map(random_board, range(40))], ids=repr)
def test_every_answer_agrees_with_brute_force(board):
    expected = brute_force(board)
    assert bezzel.count(board) == len(expected)
    assert list(bezzel.solutions(board)) == expected
    assert list(bezzel.solutions(board, skip=2)) == expected[2:]
    assert bezzel.solve(board) in (expected or [None])
    assert all(bezzel.check(columns, board) for columns in expected)
    assert [bezzel.rank(found, board) for found in expected[:5]] == [*range(len(expected))][:5]

    drawn = bezzel.sample(board, 5)
    assert len(drawn) == (5 if expected else 0)
    assert set(drawn) <= set(expected)

    used = Counter(square for columns in expected for square in enumerate(columns))
    rows, columns = range(board.rows), range(board.columns)
    assert bezzel.heat(board) == tuple(tuple(used[r, c] for c in columns) for r in rows)

    safe = [s for s in open_squares(board) if not any(attacks(s, q, board) for q in board.placed)]
    assert bezzel.safe(board) == len(safe)

    values = np.random.default_rng(0).integers(-50, 50, (board.rows, board.columns))
    worth = {s: sum(values[r, c] for r, c in enumerate(s) if c is not None) for s in expected}
    for pick in (max, min):
        best = bezzel.best(values, board, smallest=pick is min)
        if expected:
            assert best.value == worth[best.solution] == pick(worth.values())
        else:
            assert best is None


def test_known_counts():
    assert [bezzel.count(size) for size in range(9)] == [1, 1, 0, 0, 2, 10, 4, 40, 92]
    assert bezzel.count(14, threads=2) == 365_596
    assert bezzel.count(8, unique=True) == len([*bezzel.solutions(8, unique=True)]) == 12
    assert bezzel.safe(Board(10**9)) == 10**18
    assert [*bezzel.solutions(0)] == [bezzel.solve(0)] == [()]


def test_batches_join_up():
    found = [*bezzel.solutions(11)]
    assert found == sorted(set(found))
    assert len(found) == 2680


def test_a_listing_is_lazy():
    assert bezzel.check(next(bezzel.solutions(24)))


def test_a_seed_fixes_random_answers():
    assert bezzel.sample(10, 9, seed=1, threads=1) == bezzel.sample(10, 9, seed=1, threads=2)
    assert bezzel.sample(10, 9) != bezzel.sample(10, 9)
    first, again, other = (bezzel.solve(1000, seed=seed, threads=1) for seed in (1, 1, 2))
    assert first == again != other


def test_estimates_are_near_the_truth():
    small, large = (bezzel.estimate(size, seconds=0.1, seed=1) for size in (14, 200))
    assert abs(small.count - 365_596) <= 6 * small.standard_error + 1
    assert small.log10 == pytest.approx(math.log10(small.count))
    # Simkin's limit is (0.143 n)^n.
    assert large.log10 == pytest.approx(200 * math.log10(0.143 * 200), rel=0.02)
    shares = np.array(bezzel.heat(12, estimate=True))
    assert shares == pytest.approx(np.array(bezzel.heat(12)) / 14_200, abs=0.05)


@pytest.mark.parametrize(
    ("columns", "board", "reason"),
    [
        ([0, 1, 3, 2], None, "(0, 0) and (1, 1) share a falling diagonal"),
        ([2, 4, 1, 3], None, "(1, 4) is off the board"),
        ([1, 3, 0, -2], None, "(3, -2) is off the board"),
        ([1, 3, 0, 2**32 + 2], None, "off the board"),
        ([1, 3, 0, None], None, "expected 4 queens, found 3"),
        ([1, 3, 0, 2], 5, "expected 5 rows, found 4"),
        ([1, 3, 0, 2], Board(4, blocked=[(2, 0)]), "(2, 0) stands on a blocked square"),
        ([1, 3, 0, 2], Board(4, placed=[(0, 2)]), "(0, 2) is missing"),
    ],
)
def test_a_reason_counts_from_zero(columns, board, reason):
    verdict = bezzel.check(columns, board)
    assert not verdict
    assert reason in verdict.reason
    assert reason in repr(verdict)


def test_a_solution_is_judged_on_its_own_board():
    *_, last = bezzel.solutions(Board(4, 6))
    assert bezzel.check(last)
    assert not bezzel.check(last, 4)
    assert bezzel.rank(last) == bezzel.count(Board(4, 6)) - 1


def test_symmetric_solutions_are_those_that_a_turn_keeps():
    kept = [s for s in bezzel.solutions(10) if s == [9 - column for column in reversed(s)]]
    assert bezzel.count(10, symmetry="half-turn") == len(kept) > 0


def test_best_solutions():
    # The solution [1, 3, 0, 2] has the sum 11, and [2, 0, 3, 1] has 13.
    values = [[0, 5, 1, 0], [2, 0, 0, 3], [1, 0, 0, 9], [0, 1, 2, 0]]
    best = bezzel.best(values)
    value, solution = best
    assert (value, solution) == (best.value, best.solution) == (13, [2, 0, 3, 1])
    assert bezzel.best(values, smallest=True, timeout=3600.0) == (11, [1, 3, 0, 2])
    assert bezzel.best(values, Board(4, placed=[(0, 1)])).value == 11
    assert bezzel.best([[2**63 - 1] * 4] * 4).value == 4 * (2**63 - 1)
    assert bezzel.best([[0] * 3] * 3) is None


def test_any_rules_serve_everywhere():
    board = Board(11, rules="Nightrider + amazon")
    assert board.rules == "queen + ride(1,2)"
    assert bezzel.count(board) == 44
    assert "down2_left1_0" in bezzel.emit(board, loops=True)
    puzzle = bezzel.puzzle(7, rules="rook + king", seed=1)
    assert puzzle.rules == "rook + leap(1,1)"
    assert bezzel.count(puzzle) == 1

//! Both engines against plain backtracking, on boards of every lane width.

#[path = "../../../core/runtime/tests/support/boards.rs"]
mod boards;

use bezzel_runtime::masks::Masks;
use bezzel_runtime::{Board, Job, Rules, Square, generic};
use bezzel_shapes::{Batched, Few};
use bezzel_simd::Isa;
use fastrand::Rng;

/// A random board that is as wide as some lanes, and yet quick to count.
fn random_board(rng: &mut Rng) -> Board {
    let rules = boards::USUAL_RULES[rng.usize(..3)];
    let long =
        [rng.u32(1..=10), rng.u32(15..=17), rng.u32(31..=33), rng.u32(63..=64)][rng.usize(..4)];
    let short = if rules == Rules::Toroidal || rng.bool() { long } else { rng.u32(1..=long) };
    let (rows, columns) = if rng.bool() { (short, long) } else { (long, short) };
    let mut board = boards::empty_board(rules, rows, columns);
    // Plain backtracking must stay quick, so only a small or mostly blocked board gets many queens.
    let open = if rng.bool() { rows * columns } else { rng.u32(20..200) }.min(rows * columns);
    let most = if open <= 100 { 8 } else { 1 + 1_000_000u32.ilog(open) };
    board.set_queens(rng.u32(..=most.min(short + 1)));
    let blocked =
        if long > 17 && open <= 100 { rows * columns - open / 4 } else { rows * columns - open };
    for index in rng.choose_multiple(0..rows * columns, blocked as usize) {
        board.block(Square::new(index / columns, index % columns)).unwrap();
    }
    if (open > 100 || long <= 10) && rng.bool() {
        boards::constrain(&mut board, rng);
    }
    board
}

#[test]
fn both_engines_match_plain_backtracking() {
    // Most of these counts are too short to use a second thread themselves.
    std::thread::scope(|scope| {
        [22, 23].map(|seed| scope.spawn(move || compare(seed))).map(|it| it.join().unwrap())
    });
}

fn compare(seed: u64) {
    let (rng, mut solvable) = (&mut Rng::with_seed(seed), 0);
    for case in 0..450 {
        let (board, job) = (random_board(rng), Job::default().with_threads(1 + case % 3));
        let expected = generic::count(&Masks::new(&board).unwrap());
        assert_eq!(Few::new(&board).unwrap().count(&job), Ok(expected), "few on {board:?}");
        let batched = Batched::new(&board).unwrap();
        if batched.expected_seconds(job.isa) < 0.1 {
            for isa in Isa::available() {
                assert_eq!(batched.count(&job.with_isa(isa)), Ok(expected), "{isa:?} on {board:?}");
            }
            solvable += u32::from(expected > 0 && board.queens() > 2);
        }
    }
    assert!(solvable > 100, "{solvable} boards test too little");
}

/// On a board too wide for bitmasks, the formula and the counts of the lines check each other.
#[test]
fn the_formula_for_two_queens_matches_the_counts_of_the_lines() {
    let job = &Job::default();
    for rules in [Rules::Classic, Rules::Toroidal, Rules::Superqueens] {
        for (rows, columns) in [(100, 100), (101, 101), (2, 9_999), (300, 70)] {
            let mut board = Board::rectangle(rows, columns).unwrap();
            if board.set_queens(2).set_rules(rules).is_err() {
                continue;
            }
            let count = |board: &Board| Few::new(board).unwrap().count(job).unwrap();
            let square = Square::new(1, 5);
            let with = count(board.clone().place(square).unwrap());
            let without = count(board.clone().block(square).unwrap());
            assert_eq!(with + without, count(&board), "{board:?}");
        }
    }
}

/// OEIS A036464 and A047659.
#[test]
fn large_boards_give_the_published_formulas() {
    let count = |side, queens| {
        Few::new(Board::new(side).unwrap().set_queens(queens)).unwrap().count(&Job::default())
    };
    let n: u128 = 1_000_000_000;
    assert_eq!(count(n as u32, 2), Ok(n * (n - 1) * (n - 2) * (3 * n - 1) / 6));
    let n: u128 = 150;
    assert_eq!(
        count(150, 3),
        Ok(n * (n - 2).pow(2) * (2 * n.pow(3) - 12 * n * n + 23 * n - 10) / 12)
    );
}

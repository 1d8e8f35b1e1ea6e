//! Skipping, ranks, samples, heat maps and symmetric solutions, against the naive oracle.

use bezzel::{
    Board, Counter, Engine, Error, Grid, Lister, Placement, Rules, Simd, Square, Symmetry,
    UnsupportedKind,
};
use fastrand::Rng;

use crate::common::{USUAL_RULES, any_board, board_under, constrain, oracle};

fn all(lister: &Lister, board: &Board) -> Vec<Placement> {
    lister.solutions(board).unwrap().map(Result::unwrap).collect()
}

fn heat_of(board: &Board, solutions: &[Placement]) -> Grid<u128> {
    let mut rows = vec![vec![0; board.columns() as usize]; board.rows() as usize];
    for queen in solutions.iter().flat_map(Placement::queens) {
        rows[queen.row as usize][queen.column as usize] += 1;
    }
    Grid::from_fn(board.rows(), board.columns(), |at| rows[at.row as usize][at.column as usize])
}

fn check_places(lister: &Lister, board: &Board, solutions: &[Placement], rng: &mut Rng) {
    let total = solutions.len();
    let ranks = [rng.usize(..=total), rng.usize(..=total), total.saturating_sub(1), 0];
    for skip in ranks.into_iter().chain([total, total + 1]) {
        let listing = lister.clone().skip(skip as u128).solutions(board).unwrap();
        let found: Vec<_> = listing.take(3).map(Result::unwrap).collect();
        assert!(found.iter().eq(solutions.iter().skip(skip).take(3)), "skip {skip} on {board:?}");
    }
    let (ranks, chosen): (Vec<u128>, Vec<_>) = ranks
        .into_iter()
        .filter_map(|rank| Some((rank as u128, solutions.get(rank)?.clone())))
        .unzip();
    assert_eq!(lister.ranks(board, &chosen), Ok(ranks), "{board:?}");
}

#[test]
fn small_boards_of_any_kind_match_the_oracle() {
    let rng = &mut Rng::with_seed(11);
    for _ in 0..600 {
        let board = any_board(rng);
        let solutions = oracle(&board);
        for engine in [Engine::Auto, Engine::Pruning] {
            check_places(&Lister::new().engine(engine), &board, &solutions, rng);
        }
        assert_eq!(Counter::new().heat(&board), Ok(heat_of(&board, &solutions)), "{board:?}");
        let drawn = Lister::new().sample(&board, 5, 1).unwrap();
        assert_eq!(drawn.len(), 5 * solutions.len().min(1));
        assert!(drawn.iter().all(|solution| solutions.contains(solution)));
    }
}

/// These are large enough to be cut into pieces, counted past, and listed on several threads.
#[test]
fn larger_boards_match_the_plain_iterator() {
    let rng = &mut Rng::with_seed(12);
    let squares = (0..9).map(|case| (13, 13, 13, USUAL_RULES[case % 3]));
    let others = [(14, 14, 14), (9, 13, 9), (13, 9, 9), (10, 10, 4), (40, 40, 2)];
    for (rows, columns, queens, rules) in
        squares.chain(others.map(|(r, c, q)| (r, c, q, Rules::Classic)))
    {
        let mut board = Board::rectangle(rows, columns).unwrap();
        board.set_rules(rules).unwrap().set_queens(queens);
        if rows == 13 {
            constrain(&mut board, rng);
        }
        let solutions: Vec<Placement> = board.solutions().unwrap().collect();
        for (simd, threads) in [(Simd::Auto, 3), (Simd::Portable, 1)] {
            let lister = Lister::new().simd(simd).threads(threads);
            assert!(all(&lister, &board) == solutions, "{board:?}");
            check_places(&lister, &board, &solutions, rng);
        }
        assert_eq!(Counter::new().heat(&board), Ok(heat_of(&board, &solutions)), "{board:?}");
    }
}

/// Later goals use the boundaries that earlier ones found, from either side and by the mirror.
#[test]
fn one_listing_leaps_to_many_places() {
    let rng = &mut Rng::with_seed(16);
    for size in [12, 13] {
        let board = Board::new(size).unwrap();
        let solutions: Vec<Placement> = board.solutions().unwrap().collect();
        for goals in (0..40).map(|case| 1 + case % 8) {
            let mut ranks: Vec<usize> = (0..goals).map(|_| rng.usize(..solutions.len())).collect();
            ranks.sort_unstable();
            ranks.dedup();
            let (mut listing, mut next) = (Lister::new().solutions(&board).unwrap(), 0);
            for &rank in &ranks {
                assert_eq!(listing.nth(rank - next), Some(Ok(solutions[rank].clone())));
                next = rank + 1;
            }
            let chosen: Vec<_> = ranks.iter().map(|&rank| solutions[rank].clone()).collect();
            let found = Lister::new().ranks(&board, &chosen).unwrap();
            assert!(found.into_iter().eq(ranks.into_iter().map(|rank| rank as u128)));
        }
    }
}

/// With the split named, nothing is listed.
#[test]
fn heat_by_a_count_for_each_square_matches_the_oracle() {
    let rng = &mut Rng::with_seed(22);
    for board in (0..400).map(|case| board_under(USUAL_RULES[case % 3], 0..=7, rng)) {
        let expected = Ok(heat_of(&board, &oracle(&board)));
        for engine in [Engine::Batched, Engine::Few] {
            assert_eq!(
                Counter::new().engine(engine).heat(&board),
                expected,
                "{engine} on {board:?}"
            );
        }
    }
}

#[test]
fn heat_by_counts_uses_only_the_symmetries_that_a_board_has() {
    let rng = &mut Rng::with_seed(13);
    for case in 0..120 {
        let size = 4 + case % 6;
        let mut board = Board::new(size).unwrap();
        let (row, column, last) = (rng.u32(..size), rng.u32(..size), size - 1);
        let images =
            [(row, column), (column, row), (last - row, last - column), (row, last - column)];
        for (row, column) in images.into_iter().filter(|_| rng.bool()) {
            let square = Square::new(row, column);
            if case % 5 == 0 { board.place(square) } else { board.block(square) }.unwrap();
        }
        let heat = Counter::new().engine(Engine::Split).heat(&board);
        assert_eq!(heat, Ok(heat_of(&board, &oracle(&board))), "{board:?}");
    }
}

/// The model expects next to no solution here, so the first piece overfills its chunk.
#[test]
fn a_board_with_far_more_solutions_than_expected_lists_in_order() {
    let mut board = Board::rectangle(8, 64).unwrap();
    for (row, column) in (0..8).flat_map(|row| (0..64).map(move |column| (row, column))) {
        if column / 8 != (row * 3) % 8 || column % 8 > 5 {
            board.block(Square::new(row, column)).unwrap();
        }
    }
    let expected: Vec<Placement> = board.solutions().unwrap().collect();
    assert!(expected.len() > 1_000_000 && all(&Lister::new(), &board) == expected);
}

#[test]
fn a_size_hint_promises_only_what_needs_no_search() {
    let control = bezzel::Control::new();
    let lister = Lister::new().skip(5).control(&control);
    let mut listing = lister.solutions(&Board::new(12).unwrap()).unwrap();
    assert_eq!(listing.size_hint().0, 0);
    assert!(listing.nth(1).unwrap().is_ok());
    control.cancel();
    let promised = listing.size_hint().0;
    assert!(promised > 0);
    assert_eq!(listing.take_while(Result::is_ok).count(), promised);
}

#[test]
fn unique_solutions_have_ranks_too() {
    let (board, lister) = (Board::new(10).unwrap(), Lister::new().unique(true));
    check_places(&lister, &board, &all(&lister, &board), &mut Rng::with_seed(14));
    let last = all(&Lister::new(), &board).split_off(723);
    assert!(matches!(lister.ranks(&board, &last), Err(Error::InvalidValue { .. })));
    let wrong = [Placement::from_columns(0..10)];
    assert!(matches!(Lister::new().ranks(&board, &wrong), Err(Error::InvalidValue { .. })));
}

#[test]
fn samples_are_uniform_and_the_same_on_any_threads() {
    let board = Board::new(8).unwrap();
    let drawn = Lister::new().sample(&board, 92_000, 1).unwrap();
    let excess =
        |solution| drawn.iter().filter(|&drawn| *drawn == solution).count() as f64 - 1000.0;
    let chi_squared: f64 =
        oracle(&board).into_iter().map(|solution| excess(solution).powi(2) / 1000.0).sum();
    // With 91 degrees of freedom, one seed in 500 falls outside these.
    assert!((55.0..138.0).contains(&chi_squared), "{chi_squared}");

    let board = Board::new(14).unwrap();
    let [one, many] =
        [1, 4].map(|threads| Lister::new().threads(threads).sample(&board, 200, 2).unwrap());
    assert!(one == many && !one.is_sorted());
}

#[test]
fn work_out_of_reach_is_refused() {
    let board = Board::new(40).unwrap();
    let skipped = Lister::new().skip(1 << 90).solutions(&board).unwrap().next().unwrap().map(drop);
    for refusal in [
        Lister::new().sample(&board, 1, 0).map(drop),
        Counter::new().heat(&board).map(drop),
        skipped,
    ] {
        assert!(matches!(refusal, Err(Error::Unsupported { kind: UnsupportedKind::Limit, .. })));
    }
}

#[test]
fn symmetric_solutions_match_the_oracle() {
    let (rng, mut found) = (&mut Rng::with_seed(15), [0, 0]);
    for _ in 0..2000 {
        let board = any_board(rng);
        let (solutions, rows, columns) = (oracle(&board), board.rows(), board.columns());
        for (symmetry, found) in
            [Symmetry::HalfTurn, Symmetry::QuarterTurn].into_iter().zip(&mut found)
        {
            let counted = Counter::new().symmetry(symmetry).count(&board);
            let turn = |Square { row, column }| match symmetry {
                Symmetry::HalfTurn => Square::new(rows - 1 - row, columns - 1 - column),
                _ => Square::new(column, rows - 1 - row),
            };
            if symmetry == Symmetry::QuarterTurn && rows != columns {
                assert!(matches!(
                    counted,
                    Err(Error::Unsupported { kind: UnsupportedKind::Board, .. })
                ));
                continue;
            }
            let is_kept = |solution: &&Placement| {
                solution.queens().all(|queen| solution.queens().any(|other| other == turn(queen)))
            };
            let expected = solutions.iter().filter(is_kept).count() as u128;
            assert_eq!(counted, Ok(expected), "{symmetry} on {board:?}");
            *found += expected;
        }
    }
    assert!(found[0] > 900 && found[1] > 300, "{found:?} solutions test too little");
}

#[test]
fn symmetric_solutions_give_a032522_a033148_and_a051224() {
    let half = [
        0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144_620,
        375_664, 1_250_692,
    ];
    let quarter = [0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0];
    for ((size, half), quarter) in (2..).zip(half).zip(quarter) {
        let count = |symmetry| Counter::new().symmetry(symmetry).count(&Board::new(size).unwrap());
        assert_eq!(
            (count(Symmetry::HalfTurn), count(Symmetry::QuarterTurn)),
            (Ok(half), Ok(quarter))
        );
    }
    for (size, known) in (9..).zip([0, 1, 6, 22, 239, 653]) {
        let mut board = Board::new(size).unwrap();
        board.set_rules(Rules::Superqueens).unwrap();
        assert_eq!(Counter::new().unique(true).count(&board), Ok(known));
        assert_eq!(all(&Lister::new().unique(true), &board).len() as u128, known);
    }
}

#[test]
fn a_turn_that_no_number_of_queens_fits_counts_zero_at_once() {
    for size in [62, 63] {
        let counter = Counter::new().symmetry(Symmetry::QuarterTurn);
        assert_eq!(counter.count(&Board::new(size).unwrap()), Ok(0));
    }
}

#[test]
fn an_estimate_says_when_its_effort_was_too_short_to_time_the_count() {
    let effort = std::time::Duration::from_millis(10);
    let estimate = Counter::new().estimate(&Board::new(30).unwrap(), 1, effort).unwrap();
    assert!(!estimate.is_timed && estimate.cpu_seconds.is_finite(), "{estimate:?}");
}

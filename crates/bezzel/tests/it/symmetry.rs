//! Each use of symmetry, against a count with none.

use std::time::Duration;

use bezzel::{Board, Counter, Engine, Lister, Rules, Simd, Square, Symmetry};
use bezzel_runtime::masks::Masks;
use bezzel_runtime::symmetry::{self, Image};
use bezzel_runtime::{generic, tree};
use fastrand::Rng;

use crate::common::{any_rules, empty_board, new_rules};

/// A board whose blocked squares and placed queens have a few symmetries, which the rules may lack.
fn symmetric_board(rng: &mut Rng) -> Board {
    let rules = any_rules(rng);
    let rows = rng.u32(1..=13);
    let mut board = empty_board(rules, rows, rows + [0, 0, 0, 1, 2][rng.usize(..5)]);
    let columns = board.columns();
    if rng.u8(..4) == 0 {
        board.set_queens(rng.u32(..=rows));
    }
    let mut maps: Vec<Box<dyn Fn(Square) -> Square>> = Vec::new();
    for _ in 0..rng.u8(1..=3) {
        let image =
            Image { transposes: rows == columns && rng.bool(), flips: [rng.bool(), rng.bool()] };
        let [factor, down, across] = [(); 3].map(|()| rng.u32(..rows) * u32::from(rng.bool()));
        let moved = move |line: u32, by| (line * factor.max(1) + by) % rows;
        maps.push(match board.moves().wraps && rng.bool() {
            true => Box::new(move |at| Square::new(moved(at.row, down), moved(at.column, across))),
            false => Box::new(move |at| image.of(at, rows, columns)),
        });
    }
    for nth in 0..[0, 1, 2, 5][rng.usize(..4)] {
        let middle = Square::new(rows / 2, columns / 2);
        let any = Square::new(rng.u32(..rows), rng.u32(..columns));
        let (mut orbit, mut next) = (vec![if rng.u8(..6) == 0 { middle } else { any }], 0);
        while let Some(&square) = orbit.get(next) {
            for image in maps.iter().map(|map| map(square)) {
                orbit.extend((!orbit.contains(&image)).then_some(image));
            }
            next += 1;
        }
        let add =
            if nth == 0 && orbit.len() <= 4 && rng.bool() { Board::place } else { Board::block };
        orbit.into_iter().for_each(|square| _ = add(&mut board, square).unwrap());
    }
    board
}

fn is_quick(board: &Board) -> bool {
    tree::expected_nodes(&Masks::new(board).unwrap()).iter().sum::<f64>() < 1e6
}

fn pruning(rng: &mut Rng) -> Counter {
    let simd = [Simd::Auto, Simd::Portable][rng.usize(..2)];
    Counter::new().engine(Engine::Pruning).simd(simd).threads(rng.usize(1..=3))
}

#[test]
fn every_symmetry_keeps_the_count() {
    let (rng, mut solvable, mut eightfold) = (&mut Rng::with_seed(32), 0, 0);
    let boards =
        Vec::from_iter(std::iter::repeat_with(|| symmetric_board(rng)).filter(is_quick).take(2000));
    for board in boards {
        let masks = Masks::new(&board).unwrap();
        let (expected, parts) = (generic::count(&masks), symmetry::parts(&masks));
        let sum = parts.iter().map(|(part, copies)| u128::from(*copies) * generic::count(part));
        assert_eq!(sum.sum::<u128>(), expected, "{board:?}");
        assert_eq!(pruning(rng).count(&board), Ok(expected), "{board:?}");
        for turn in [Symmetry::HalfTurn, Symmetry::QuarterTurn] {
            let expected = Counter::new().engine(Engine::Generic).symmetry(turn).count(&board);
            assert_eq!(pruning(rng).symmetry(turn).count(&board), expected, "{turn} {board:?}");
        }
        solvable += u32::from(expected > 0);
        eightfold += u32::from(expected > 0 && parts.iter().any(|part| part.1 == 8));
    }
    assert!(solvable >= 800 && eightfold >= 100, "{solvable} and {eightfold} test too little");
}

#[test]
fn the_empty_torus_of_any_side_is_counted_by_its_triples() {
    let (rng, mut solvable) = (&mut Rng::with_seed(23), 0);
    for _ in 0..400 {
        let (rules, side) = (format!("{} + torus", new_rules(rng)), rng.u32(..=15));
        let board = empty_board(rules.parse().unwrap(), side, side);
        if is_quick(&board) {
            let expected = generic::count(&Masks::new(&board).unwrap());
            assert_eq!(pruning(rng).count(&board), Ok(expected), "{board:?}");
            solvable += u32::from(expected > 0 && side > 3);
        }
    }
    assert!(solvable >= 40, "{solvable} test too little");
}

/// These are large enough for the lanes to do nearly all the work, on several threads.
#[test]
fn longer_counts_are_those_of_the_oeis() {
    for (rules, size, turn, known) in [
        // A051906, A102388, A189873, A000170, A033148 and A032522.
        ("toroidal", 19, None, 820_496),
        ("toroidal", 23, None, 128_850_048),
        ("queen + ride(1,2)", 20, None, 516),
        ("queen + ride(1,3)", 19, None, 27_368),
        ("queen", 14, None, 365_596),
        ("queen", 40, Some(Symmetry::QuarterTurn), 77_184_000),
        ("queen", 41, Some(Symmetry::QuarterTurn), 101_492_736),
        ("queen", 22, Some(Symmetry::HalfTurn), 1_250_692),
    ] {
        let board = empty_board(rules.parse().unwrap(), size, size);
        let counter = Counter::new().engine(Engine::Pruning).symmetry(turn).threads(3);
        assert_eq!(counter.count(&board), Ok(known), "{rules}, size {size}");
    }
}

#[test]
fn a_listing_by_lines_is_complete_and_in_order_on_any_number_of_threads() {
    for (rules, size, threads) in
        [(Rules::Classic, 12, 1), (Rules::Classic, 13, 3), (Rules::Toroidal, 13, 2)]
    {
        let board = empty_board(rules, size, size);
        let listed =
            Lister::new().engine(Engine::Pruning).threads(threads).solutions(&board).unwrap();
        assert!(listed.map(Result::unwrap).eq(board.solutions().unwrap()), "{rules}, size {size}");
    }
}

#[test]
fn an_estimate_by_lines_is_within_its_error() {
    // OEIS A051906 and A102388.
    for (rules, size, count) in
        [("toroidal", 29, 605_917_055_356.0), ("queen + ride(1,2)", 33, 5_229_335_374.0)]
    {
        let board = empty_board(rules.parse::<Rules>().unwrap(), size, size);
        assert_eq!(Counter::new().forecast(&board).unwrap().engine, Engine::Pruning);
        let estimate = Counter::new().estimate(&board, 1, Duration::from_secs(2)).unwrap();
        let miss = (estimate.count - count).abs();
        assert!(
            estimate.relative_error < 1.0 && miss < 2.5 * estimate.standard_error,
            "{estimate:?}"
        );
    }
}

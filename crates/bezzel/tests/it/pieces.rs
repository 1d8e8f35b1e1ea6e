//! Rules beyond the usual three. The other files' random boards have such rules too.

use std::collections::BTreeSet;

use bezzel::{
    Board, Counter, Engine, Error, Lister, Outcome, Placement, Rules, Solver, Square,
    UnsupportedKind,
};
use fastrand::Rng;

use crate::common::{any_board, attacks_on, empty_board, new_rules, oracle};

fn board(size: u32, rules: &str) -> Board {
    empty_board(rules.parse().unwrap(), size, size)
}

#[test]
fn counts_are_those_of_the_oeis() {
    for (rules, known) in [
        // A102388, A189873, A189874, A189864, A137774 and A099152, from n = 1.
        ("queen + ride(1,2)", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 6, 78, 8, 16][..]),
        ("queen + ride(1,3)", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 56, 18, 116, 112]),
        ("queen + ride(1,4)", &[1, 0, 0, 2, 10, 0, 0, 4, 8, 28, 100, 186, 624]),
        ("queen + leap(1,3)", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 56, 176, 1_932]),
        ("rook + knight", &[1, 2, 2, 8, 20, 94, 438, 2_766, 19_480]),
        ("rook + rising", &[1, 1, 3, 7, 23, 83, 405, 2_113, 12_657]),
    ] {
        for ((size, &known), engine) in (1..)
            .zip(known)
            .flat_map(|it| [Engine::Auto, Engine::Generic, Engine::Pruning].map(|by| (it, by)))
        {
            let count = Counter::new().engine(engine).count(&board(size, rules));
            assert_eq!(count, Ok(known), "{rules}, size {size}, {engine}");
        }
    }
}

#[test]
fn the_usual_rules_serve_as_patterns() {
    let name = |text: &str| match text.parse().unwrap() {
        Rules::Classic => 1,
        Rules::Toroidal => 2,
        Rules::Superqueens => 3,
        _ => 4,
    };
    assert_eq!(["queen", "queen + torus", "amazon", "rook"].map(name), [1, 2, 3, 4]);
    assert!(matches!("knight".parse::<Rules>(), Err(Error::InvalidValue { .. })));
}

#[test]
fn an_engine_refuses_a_piece_that_it_would_take_for_a_queen() {
    for engine in [Engine::Generated, Engine::Split, Engine::Batched, Engine::Few] {
        for rules in ["rook + rising", "queen + nightrider", "amazon + torus"] {
            let refusal = Counter::new().engine(engine).count(&board(11, rules));
            let Err(Error::Unsupported { kind: UnsupportedKind::Engine, reason, .. }) = refusal
            else {
                panic!("{engine}, {rules}: {refusal:?}")
            };
            assert!(reason.contains("`generic`"), "{reason}");
        }
    }
    let too_wide =
        Board::new(1001).unwrap().set_rules("rook + nightrider".parse().unwrap()).map(drop);
    assert!(matches!(too_wide, Err(Error::Unsupported { kind: UnsupportedKind::Limit, .. })));
}

#[test]
fn unique_solutions_are_the_first_of_their_images_that_keep_the_rules() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let (rules, size) = (new_rules(rng), rng.u32(..=7));
        let board = empty_board(rules, size, size);
        let count = Counter::new().unique(true).count(&board);
        if rules.to_string().contains("tor") {
            assert!(count.is_err());
            continue;
        }
        let text = rules.to_string();
        let has_mirror = !text.contains("rising") && !text.contains("falling");
        let image = |solution: &Placement, bits: u32| {
            let flip = |bit, line| if bits & bit == 0 { line } else { size - 1 - line };
            let moved = solution.queens().map(|at| [flip(1, at.row), flip(2, at.column)]);
            let moved = moved
                .map(|[row, column]| if bits & 4 == 0 { (row, column) } else { (column, row) });
            Placement::from_columns(
                BTreeSet::from_iter(moved).into_iter().map(|(_, column)| column),
            )
        };
        let first = |solution: &Placement| {
            (0..8)
                .filter(|bits| has_mirror || bits & 1 == bits >> 1 & 1)
                .map(|it| image(solution, it))
                .min()
        };
        let firsts = Vec::from_iter(BTreeSet::from_iter(oracle(&board).iter().filter_map(first)));
        assert_eq!(count, Ok(firsts.len() as u128), "{board:?}");
        let listed: Result<Vec<_>, _> =
            Lister::new().unique(true).solutions(&board).unwrap().collect();
        assert_eq!(listed, Ok(firsts), "{board:?}");
    }
}

#[test]
fn safe_squares_and_conflicts_match_the_oracle() {
    let rng = &mut Rng::with_seed(2);
    for mut board in (0..1500).map(|_| any_board(rng)).collect::<Vec<_>>() {
        let (attacks, columns) = (attacks_on(&board), board.columns());
        let squares = (0..board.rows() * columns).map(|it| Square::new(it / columns, it % columns));
        let is_safe =
            |&at: &Square| board.allows(at) && !board.placed().any(|queen| attacks(queen, at));
        let safe = board.safe_squares();
        assert!(squares.clone().all(|at| safe.contains(at) == is_safe(&at)), "{board:?}");
        assert_eq!(safe.count(), Ok(squares.filter(is_safe).count() as u128), "{board:?}");

        if board.rows() > 3 && columns > 3 {
            let queens = Placement::from_columns((0..board.rows()).map(|_| rng.u32(..columns)));
            let pairs = queens.queens().flat_map(|a| queens.queens().map(move |b| (a, b)));
            let expected = pairs.filter(|&(a, b)| a < b && attacks(a, b)).count() as u64;
            let checker =
                bezzel::formats::Checker::new().board(board.set_queens(queens.rows() as u32));
            let found = checker
                .base(bezzel::formats::Base::One)
                .conflicts(queens.to_string())
                .unwrap()
                .counts;
            assert_eq!(found, [Ok(expected)], "{queens} on {board:?}");
        }
    }
}

#[test]
fn large_boards_are_solved_or_refuted() {
    for (size, rules) in [
        (100_000, "queen + leap(1,3) + leap(4,15)"),
        (100_000, "rook + king + torus"),
        (1000, "rook + rising + nightrider"),
        (40, "queen + nightrider"),
        (999, "rook + rising + torus"),
        (999, "rook + falling + torus"),
    ] {
        let outcome = Solver::new().solve(&board(size, rules));
        assert!(matches!(outcome, Ok(Outcome::Found(_))), "{rules}: {outcome:?}");
    }
    for rules in ["rook + rising + torus", "rook + falling + knight + torus"] {
        assert!(matches!(Solver::new().solve(&board(100, rules)), Ok(Outcome::Impossible)));
    }
}

//! The solver against counting, against a SAT solver, and on boards too large for either.

use std::ops::ControlFlow;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use bezzel::{Board, Counter, Engine, Lister, Outcome, Placement, Rules, Solver, Square};
use fastrand::Rng;

use crate::common::{any_board, attacks_on, oracle};

/// A solution, which the solver has checked, or `None` for a proof.
fn solve(solver: &Solver, board: &Board) -> Option<Placement> {
    match solver.solve(board).unwrap() {
        Outcome::Found(solution) => Some(solution.to_placement()),
        Outcome::Impossible => None,
        Outcome::Undecided => panic!("there is no timeout"),
    }
}

fn squares(size: u32) -> impl Iterator<Item = Square> {
    (0..size * size).map(move |index| Square::new(index / size, index % size))
}

/// About `open` squares a row are left.
fn sparse_board(size: u32, open: f64, rng: &mut Rng) -> Board {
    let mut board = Board::new(size).unwrap();
    for square in squares(size).filter(|_| rng.f64() * f64::from(size) > open) {
        board.block(square).unwrap();
    }
    board
}

fn batsat_solves(board: &Board) -> bool {
    let (mut solver, attacks) = (BasicSolver::default(), attacks_on(board));
    let open = squares(board.rows()).filter(|&square| board.allows(square));
    let queens: Vec<_> =
        open.map(|square| (square, Lit::new(solver.new_var_default(), true))).collect();
    for (index, &(square, queen)) in queens.iter().enumerate() {
        for &(_, other) in queens[..index].iter().filter(|&&(earlier, _)| attacks(earlier, square))
        {
            solver.add_clause_reuse(&mut vec![!queen, !other]);
        }
    }
    for line in 0..board.rows() {
        for index in [|square: Square| square.row, |square: Square| square.column] {
            let on_line = queens.iter().filter(|&&(square, _)| index(square) == line);
            solver.add_clause_reuse(&mut on_line.map(|&(_, queen)| queen).collect());
        }
    }
    solver.solve_limited(&[]) == lbool::TRUE
}

#[test]
fn a_small_board_is_solved_exactly_when_it_has_a_solution() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..3000 {
        let board = any_board(rng);
        let (solutions, solver) = (
            oracle(&board),
            if rng.bool() { Solver::new() } else { Solver::new().seed(rng.u64(..)) },
        );
        match solve(&solver, &board) {
            Some(solution) => assert!(solutions.contains(&solution), "{board:?}"),
            None => assert_eq!(solutions, [], "{board:?}"),
        }
    }
}

#[test]
fn verdicts_on_sparse_boards_match_batsat() {
    let (rng, mut solved) = (&mut Rng::with_seed(6), 0);
    for _ in 0..100 {
        let board = sparse_board(rng.u32(16..30), 6.3, rng);
        let found = solve(&Solver::new(), &board).is_some();
        assert_eq!(found, batsat_solves(&board), "{board:?}");
        solved += u32::from(found);
    }
    assert!((20..80).contains(&solved), "{solved} of 100 is too lopsided to test much");
}

/// These take enough dead ends for restarts and for threads to share the search.
#[test]
fn threads_counting_and_listing_agree_on_hard_boards() {
    let (rng, mut solved) = (&mut Rng::with_seed(7), 0);
    for _ in 0..24 {
        let board = sparse_board(42, 6.9, rng);
        let count = bezzel::count(&board).unwrap();
        for threads in [1, 2, 5] {
            assert_eq!(solve(&Solver::new().threads(threads), &board).is_some(), count > 0);
        }
        let mut listed = Vec::new();
        let _ = Lister::new().visit(&board, |solution| {
            listed.push(solution.clone());
            ControlFlow::<()>::Continue(())
        });
        assert!(listed.len() as u128 == count && listed.is_sorted_by(|a, b| a < b));
        assert!(listed.iter().all(|solution| board.check(solution.queens()).is_ok()));
        assert_eq!(Counter::new().forecast(&board).unwrap().engine, Engine::Pruning);
        solved += u32::from(count > 0);
    }
    assert!((4..20).contains(&solved), "{solved} of 24 is too lopsided to test much");
}

#[test]
fn the_empty_board_is_solved_by_formula_and_at_random() {
    for size in 0..=2000 {
        let board = Board::new(size).unwrap();
        assert_eq!(solve(&Solver::new(), &board).is_some(), !matches!(size, 2 | 3));
        if size < 300 {
            assert_eq!(solve(&Solver::new().seed(1), &board).is_some(), !matches!(size, 2 | 3));
        }
    }
}

#[test]
fn large_boards_of_other_shapes_and_rules_are_solved() {
    let with_rules = |size, rules| Board::new(size).unwrap().set_rules(rules).unwrap().clone();
    let mut fewer = Board::rectangle(5000, 3000).unwrap();
    fewer.set_queens(2000).place(Square::new(4999, 7)).unwrap();
    for board in [
        with_rules(10_001, Rules::Toroidal),
        with_rules(5000, Rules::Superqueens),
        Board::rectangle(2, 100_000).unwrap(),
        fewer,
    ] {
        assert!(
            solve(&Solver::new(), &board).is_some()
                && solve(&Solver::new().seed(3), &board).is_some()
        );
    }
    assert_eq!(solve(&Solver::new(), &with_rules(10_000, Rules::Toroidal)), None);
}

#[test]
fn a_seed_fixes_the_solution_and_kept_queens_are_completed() {
    let (rng, empty) = (&mut Rng::with_seed(8), Board::new(1000).unwrap());
    let [first, again, other] =
        [1, 1, 2].map(|seed| solve(&Solver::new().seed(seed).threads(1), &empty).unwrap());
    assert!(first == again && first != other);
    for kept in [500, 800, 900, 950] {
        let mut board = empty.clone();
        rng.choose_multiple(first.queens(), kept)
            .into_iter()
            .for_each(|queen| _ = board.place(queen).unwrap());
        assert!(solve(&Solver::new(), &board).is_some());
    }
}

/// The first size is searched whole, and the second only in its most blocked lines.
#[test]
fn a_large_board_is_decided_by_its_few_tight_rows() {
    for size in [200, 4000] {
        for (gap, solvable) in [(1, false), (2, true)] {
            let mut board = Board::new(size).unwrap();
            for (row, open) in [(10, 50), (11, 50 + gap)] {
                (0..size)
                    .filter(|&column| column != open)
                    .for_each(|column| _ = board.block(Square::new(row, column)).unwrap());
            }
            assert_eq!(solve(&Solver::new(), &board).is_some(), solvable);
        }
    }
}

#[test]
fn a_seed_can_give_any_solution_of_a_small_torus() {
    let mut torus = Board::new(13).unwrap();
    torus.set_rules(Rules::Toroidal).unwrap();
    let has_one_step = |seed: &u64| {
        let Ok(Outcome::Found(found)) = Solver::new().seed(*seed).solve(&torus) else { panic!() };
        let columns: Vec<u32> = found.queens().map(|queen| queen.column).collect();
        columns.windows(3).all(|three| (three[0] + three[2]) % 13 == 2 * three[1] % 13)
    };
    // Only 130 of the 4,524 solutions have a constant step.
    assert!((0..50).filter(has_one_step).count() < 25);
}

#[test]
fn a_lifted_queen_is_as_if_never_placed() {
    let (mut board, [first, second]) =
        (Board::new(5).unwrap(), [0, 1].map(|it| Square::new(it, it)));
    let before = board.place(first).unwrap().clone();
    assert!(board.place(second).unwrap().conflict().is_some());
    assert_eq!(*board.lift(second).lift(second), before);
}

//! Traces and puzzles, against searches that share no code with them.

use bezzel::trace::{Event, Method, Reason, Step, Tracer};
use bezzel::{Board, Clues, Placement, Solver, Square};
use fastrand::Rng;

use crate::common::{any_board, attacks_on, oracle};

const COMPLETE: [Method; 4] =
    [Method::Arrays, Method::Bitmasks, Method::LookAhead, Method::FewestFirst];

/// A board, with the oracle for its attacks.
struct Rulebook<'a>(&'a Board, &'a dyn Fn(Square, Square) -> bool);

impl Rulebook<'_> {
    /// How many of `queens` and of the board's own attack `square` from other rows.
    fn attackers(&self, queens: &[Square], square: Square) -> u32 {
        let all = self.0.placed().chain(queens.iter().copied());
        all.filter(|&queen| queen.row != square.row && self.1(queen, square)).count() as u32
    }

    fn free(&self, queens: &[Square], row: u32) -> Vec<Square> {
        unblocked(self.0, row).filter(|&at| self.attackers(queens, at) == 0).collect()
    }
}

fn unblocked(board: &Board, row: u32) -> impl Iterator<Item = Square> {
    (0..board.columns()).map(move |at| Square::new(row, at)).filter(|&at| board.allows(at))
}

/// Replays a step on `queens`, and checks all that it says.
fn replay(book @ &Rulebook(board, attacks): &Rulebook<'_>, queens: &mut Vec<Square>, step: &Step) {
    match step.event {
        Event::Place(square) => queens.push(square),
        Event::Remove(square) => assert_eq!(queens.pop(), Some(square)),
        Event::Move(from, to) => {
            let count = |square| book.attackers(queens, square);
            assert_eq!(step.reason, Some(Reason::Attackers(count(from), count(to))));
            assert!(count(from) > 0 && from != to && board.allows(to));
            assert_eq!(unblocked(board, from.row).map(count).min(), Some(count(to)));
            *queens.iter_mut().find(|queen| **queen == from).unwrap() = to;
        }
        Event::Reject(square) => match step.reason {
            Some(Reason::Attacked(by, _)) => {
                assert!(step.placement().queens().any(|it| it == by) && attacks(by, square));
            }
            reason => assert!(reason == Some(Reason::Blocked) && !board.allows(square)),
        },
        _ => assert_eq!(board.check(step.placement().queens()), Ok(())),
    }
    assert_eq!(step.queens, *queens);
    if let (Event::Remove(square), Some(Reason::NoFreeSquare(row))) = (step.event, step.reason) {
        assert_eq!(book.free(&[queens, &[square][..]].concat(), row), []);
    }
    if let Some(row) = step.next_row {
        let mask = step.masks(row).free;
        let shown = (0..board.columns()).filter(|&at| mask.contains(at));
        assert!(shown.eq(book.free(queens, row).iter().map(|at| at.column)));
    }
    assert!(step.to_string().contains(step.event.name()));
}

#[test]
fn each_complete_method_finds_the_solutions_and_explains_itself_truly() {
    let (mut rng, mut total) = (Rng::with_seed(23), 0);
    for _ in 0..400 {
        let board = any_board(&mut rng);
        let (expected, attacks) = (oracle(&board), attacks_on(&board));
        for method in COMPLETE {
            let (tracer, mut queens) = (Tracer::new().method(method), Vec::new());
            let steps = tracer.steps(&board).unwrap();
            let mut found: Vec<Placement> = steps
                .inspect(|step| replay(&Rulebook(&board, &attacks), &mut queens, step))
                .filter_map(|step| (step.event == Event::Solution).then(|| step.placement()))
                .collect();
            if method == Method::FewestFirst {
                found.sort();
            }
            assert_eq!((&found, &queens[..]), (&expected, &[][..]), "{method} on {board:?}");
            assert_eq!(tracer.summary(&board).unwrap().solutions, expected.len() as u64);
        }
        total += expected.len();
    }
    assert!(total > 5000, "{total} solutions test too little");
}

/// Counts the queens that a recursive search puts down, on a square board with no placed queen.
fn textbook(book: &Rulebook<'_>, method: Method, queens: &mut Vec<Square>, by_depth: &mut [u64]) {
    let empty = (0..book.0.rows()).filter(|&row| queens.iter().all(|queen| queen.row != row));
    let mut rows: Vec<_> = empty.map(|row| book.free(queens, row)).collect();
    if method == Method::FewestFirst {
        rows.sort_by_key(Vec::len);
    }
    if method == Method::LookAhead && rows.iter().any(Vec::is_empty) {
        return;
    }
    for &square in rows.first().into_iter().flatten() {
        by_depth[queens.len()] += 1;
        queens.push(square);
        textbook(book, method, queens, by_depth);
        queens.pop();
    }
}

#[test]
fn the_totals_are_the_textbooks() {
    let (eight, arrays) = (Board::new(8).unwrap(), Tracer::new().method(Method::Arrays));
    let (whole, first) =
        (arrays.summary(&eight).unwrap(), arrays.first(true).summary(&eight).unwrap());
    assert_eq!((whole.placed, whole.tested, first.placed, first.tested), (2056, 15720, 113, 876));
    assert_eq!(whole.by_depth, [8, 42, 140, 344, 568, 550, 312, 92]);

    let mut rng = Rng::with_seed(5);
    for (size, method) in (0..40).map(|round| (5 + round % 5, COMPLETE[round as usize % 4])) {
        let mut board = Board::new(size).unwrap();
        for _ in 0..rng.u32(..2 * size) {
            board.block(Square::new(rng.u32(..size), rng.u32(..size))).unwrap();
        }
        let mut expected = vec![0; size as usize];
        textbook(&Rulebook(&board, &attacks_on(&board)), method, &mut Vec::new(), &mut expected);
        let summary = Tracer::new().method(method).summary(&board).unwrap();
        assert_eq!(summary.by_depth, expected, "{method} on {board:?}");
    }
}

#[test]
fn the_masks_are_those_of_the_shifting_program() {
    let bits = |mask: u32| format!("{:08b}", (mask as u8).reverse_bits());
    for step in Tracer::new().limit(300).steps(&Board::new(8).unwrap()).unwrap() {
        let (mut columns, mut falling, mut rising) = (0, 0, 0);
        for Square { row, column } in step.queens.iter().copied() {
            let masks = step.masks(row);
            let shown = [masks.columns, masks.falling, masks.rising].map(|it| it.to_string());
            assert_eq!(shown, [columns, falling, rising].map(bits));
            let queen = 1 << column;
            (columns, falling, rising) =
                (columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
        }
    }
}

#[test]
fn min_conflicts_moves_to_least_attacked_squares_and_never_stays_stuck() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..400 {
        let is_empty = seed < 100;
        let board = if is_empty { Board::new(4 + seed % 30).unwrap() } else { any_board(&mut rng) };
        let tracer = Tracer::new().method(Method::MinConflicts).seed(seed.into());
        let limit = if is_empty { 100_000 } else { 500 };
        let (mut steps, mut queens) = (tracer.limit(limit).steps(&board).unwrap(), Vec::new());
        let book = Rulebook(&board, &attacks_on(&board));
        steps.by_ref().for_each(|step| replay(&book, &mut queens, &step));
        let summary = steps.summary();
        let is_hopeless = summary.steps == 0 && oracle(&board).is_empty();
        assert!(summary.solutions == 1 || !is_empty && (summary.is_cut_short || is_hopeless));
    }
}

#[test]
fn a_limit_cuts_short_only_a_search_that_had_more_to_do() {
    let board = Board::new(5).unwrap();
    let steps = Tracer::new().summary(&board).unwrap().steps;
    let is_cut = |limit| Tracer::new().limit(limit).summary(&board).unwrap().is_cut_short;
    assert_eq!([0, steps - 1, steps, steps + 1].map(is_cut), [true, true, false, false]);
    assert!(Tracer::new().steps(&Board::new(Tracer::MAX_SIDE + 1).unwrap()).is_err());
}

#[test]
fn a_puzzle_has_one_solution_and_needs_every_clue() {
    for (size, seed) in (4..=14).flat_map(|size| (0..4).map(move |seed| (size, seed))) {
        for kind in [Clues::Queens, Clues::Blocks] {
            let puzzle = Solver::new().seed(seed).puzzle(size, kind).unwrap();
            assert_eq!(Solver::new().seed(seed).threads(1).puzzle(size, kind).unwrap(), puzzle);
            assert_eq!(puzzle.solutions().unwrap().count(), 1, "{puzzle:?}");
            let clues: Vec<_> = puzzle.placed().chain(puzzle.blocked()).collect();
            assert_eq!(puzzle.placed().len(), if kind == Clues::Queens { clues.len() } else { 0 });
            for dropped in &clues {
                let mut board = Board::new(size).unwrap();
                let keep = if kind == Clues::Queens { Board::place } else { Board::block };
                for &clue in clues.iter().filter(|&clue| clue != dropped) {
                    keep(&mut board, clue).unwrap();
                }
                assert!(board.solutions().unwrap().nth(1).is_some(), "{dropped} in {puzzle:?}");
            }
        }
    }
    assert!([3, 41].iter().all(|&size| Solver::new().puzzle(size, Clues::Queens).is_err()));
}

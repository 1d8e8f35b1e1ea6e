//! The macro, as another crate uses it.

#![deny(warnings)]

use std::ops::ControlFlow;

use bezzel::{Board, FixedBoard, Rules, Square};

mod renamed {
    pub(crate) use bezzel as queens;
}

macro_rules! through_another_macro {
    ($name:ident, $size:literal) => {
        bezzel::solver!(mod $name, size = $size);
    };
}

through_another_macro!(one, 1);
bezzel::solver!(
    /// Attributes go on the module.
    #[cfg(test)]
    pub(crate) mod eight,
    size = 8,
    crate = crate::solver_macro::renamed::queens,
);
bezzel::solver!(mod classic, sizes = 1..9);
bezzel::solver!(mod toroidal, sizes = 1..=8, rules = toroidal);
bezzel::solver!(mod superqueens, sizes = 1..=10, rules = superqueens, simd = 1..=5);

#[test]
fn one_size_counts_and_visits_with_blocked_squares_and_a_prefix() {
    assert_eq!((one::SIZE, one::count(&FixedBoard::new())), (1, 1));
    let mut board = FixedBoard::new().with_prefix(&[0]).unwrap();
    assert_eq!(eight::count(&board), 4);
    board.block(Square::new(1, 4)).unwrap();
    assert_eq!(eight::count(&board), 3);
    assert_eq!(
        eight::visit(&board, |columns| ControlFlow::Break(*columns)),
        ControlFlow::Break([0, 5, 7, 2, 6, 3, 1, 4])
    );
    let mut listed = Vec::new();
    let _ = eight::list(&board, |columns| {
        listed.push(*columns);
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(
        listed,
        [[0, 5, 7, 2, 6, 3, 1, 4], [0, 6, 3, 5, 7, 1, 4, 2], [0, 6, 4, 7, 1, 3, 5, 2]]
    );
    assert_eq!(
        one::list(&FixedBoard::new(), |columns| ControlFlow::Break(*columns)),
        ControlFlow::Break([0])
    );
    assert!(board.place(Square::new(0, 8)).is_err() && board.with_prefix(&[0; 9]).is_err());
}

#[test]
fn a_range_dispatches_and_matches_the_generic_solver() {
    type Count = fn(&Board) -> Result<u128, bezzel::Error>;
    let ranges: [(Rules, u32, Count); 3] = [
        (Rules::Classic, 8, classic::count),
        (Rules::Toroidal, 8, toroidal::count),
        (Rules::Superqueens, 10, superqueens::count),
    ];
    for (rules, largest, count) in ranges {
        for size in 0..=largest + 1 {
            let mut board = Board::new(size).unwrap();
            let expected = (1..=largest)
                .contains(&size)
                .then(|| board.set_rules(rules).unwrap().solutions().unwrap().count() as u128);
            assert_eq!(
                count(board.set_rules(rules).unwrap()).ok(),
                expected,
                "{rules}, size {size}"
            );
        }
    }
    for size in 1..=8 {
        let mut expected = Board::new(size).unwrap().solutions().unwrap();
        let flow = classic::visit(&Board::new(size).unwrap(), |found| {
            if expected.next().as_ref() == Some(found) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        assert_eq!((flow, expected.next()), (Ok(ControlFlow::Continue(())), None), "size {size}");
    }
    assert!(toroidal::count(&Board::new(5).unwrap()).is_err(), "the board's rules are classic");
    let first =
        classic::visit(&Board::new(4).unwrap(), |found| ControlFlow::Break(found.to_string()));
    assert_eq!(first, Ok(ControlFlow::Break("2 4 1 3".to_owned())));
}

/// Generates a solver, and compares it with the generic engine on boards with random constraints.
macro_rules! check_shape {
    ($rows:literal x $columns:literal, $queens:literal, $rules:expr $(, $option:ident = $value:tt)?) => {{
        bezzel::solver!(
            mod shape, rows = $rows, columns = $columns, queens = $queens, rules = $rules
            $(, $option = $value)?
        );
        bezzel::solver!(
            mod alone, rows = $rows, columns = $columns, queens = $queens, rules = $rules, standalone = true
        );
        let (mut rng, mut total) = (fastrand::Rng::with_seed($rows), 0);
        for constraints in [0, 1, 2, 2, 3, 3, 5, 8] {
            let (mut fixed, mut board) = (FixedBoard::new(), Board::rectangle($rows, $columns).unwrap());
            board.set_queens($queens).set_rules(stringify!($rules).parse().unwrap()).unwrap();
            for _ in 0..constraints {
                let square = Square::new(rng.u32(..$rows), rng.u32(..$columns));
                match rng.u8(..4) {
                    0 => assert!(fixed.place(square).is_ok() && board.place(square).is_ok()),
                    _ => assert!(fixed.block(square).is_ok() && board.block(square).is_ok()),
                }
            }
            let (mut expected, mut count) = (board.solutions().unwrap(), 0);
            let _ = shape::list(&fixed, |&columns| {
                assert_eq!(Some(columns.into_iter().collect()), expected.next(), "{board:?}");
                count += 1;
                ControlFlow::<()>::Continue(())
            });
            assert_eq!((expected.next(), shape::count(&fixed)), (None, count), "{board:?}");
            total += count;

            if board.placed().len() == 0 {
                let mut open = [u32::MAX; $rows];
                board.blocked().for_each(|at| open[at.row as usize] ^= 1 << at.column);
                let first = alone::visit(&open, |&columns| ControlFlow::Break(columns.into_iter().collect()));
                assert_eq!(first.break_value(), board.solutions().unwrap().next(), "{board:?}");
                assert_eq!(alone::count(&open), count, "{board:?}");
            }
        }
        assert!(total > 0 && (alone::ROWS, alone::COLUMNS, alone::QUEENS) == ($rows, $columns, $queens));
    }};
}

#[test]
fn rectangles_match_the_generic_solver() {
    check_shape!(1 x 5, 1, classic);
    check_shape!(2 x 32, 2, superqueens);
    check_shape!(3 x 32, 3, classic);
    check_shape!(4 x 16, 4, superqueens);
    check_shape!(4 x 17, 4, classic);
    check_shape!(10 x 11, 10, classic);
    check_shape!(9 x 12, 9, superqueens);
    check_shape!(6 x 7, 6, classic, simd = false);
}

#[test]
fn boards_with_empty_rows_match_the_generic_solver() {
    check_shape!(5 x 1, 1, classic);
    check_shape!(8 x 6, 6, classic);
    check_shape!(32 x 3, 2, superqueens);
    check_shape!(7 x 9, 4, superqueens);
    check_shape!(8 x 8, 5, toroidal);
}

/// These have each kind of mask, and each use of symmetry.
#[test]
fn new_pieces_match_the_generic_solver() {
    check_shape!(6 x 6, 6, rook);
    check_shape!(7 x 7, 7, rook + rising + king);
    check_shape!(11 x 11, 11, queen + ride(1, 2));
    check_shape!(9 x 9, 9, rook + ride(2, 3) + ride(3, 4) + leap(1, 5));
    check_shape!(7 x 7, 7, rook + falling + leap(1, 3) + torus);
    check_shape!(8 x 8, 8, rook + ride(2, 4) + torus);
    check_shape!(3 x 32, 3, rook + falling + ride(1, 15) + knight);
    check_shape!(7 x 5, 4, rook + rising + nightrider);
}

#[test]
fn a_standalone_solver_counts_at_compile_time() {
    bezzel::solver!(mod alone, sizes = 5..=8, standalone = true);
    const WAYS: [u128; 2] =
        [alone::size_5::count(&alone::size_5::OPEN), alone::size_8::count(&alone::size_8::OPEN)];
    assert_eq!(WAYS, [10, 92]);
    bezzel::solver!(mod wide, rows = 6, columns = 9, queens = 4);
    assert_eq!((wide::ROWS, wide::COLUMNS, wide::QUEENS), (6, 9, 4));
}

#[test]
fn a_queen_on_a_blocked_square_leaves_no_solution() {
    bezzel::solver!(mod two, size = 5, queens = 2);
    let (mut board, square) = (FixedBoard::new(), Square::new(1, 1));
    assert_eq!(two::count(board.block(square).unwrap().place(square).unwrap()), 0);
}

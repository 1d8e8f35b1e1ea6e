//! The one maker of random boards. The tests of several crates include this file.

#![allow(dead_code)]

use std::ops::RangeInclusive;

use bezzel_runtime::{Board, Diagonal, Regions, Rules, Square};
use fastrand::Rng;

/// The rules that every engine takes.
pub(crate) const USUAL_RULES: [Rules; 3] = [Rules::Classic, Rules::Toroidal, Rules::Superqueens];

/// Rules with any diagonals, and up to three leaps and rides. Most steps fit a small board.
pub(crate) fn new_rules(rng: &mut Rng) -> Rules {
    let mut text = ["rook", "rook + rising", "rook + falling", "queen"][rng.usize(..4)].to_owned();
    for _ in 0..rng.u32(..=3) {
        let (kind, most) = (["leap", "ride"][rng.usize(..2)], [3, 3, 5, 15][rng.usize(..4)]);
        text += &format!(" + {kind}({},{})", rng.u32(1..=most), rng.u32(1..=most));
    }
    (text + ["", "", "", " + torus"][rng.usize(..4)]).parse().unwrap()
}

pub(crate) fn any_rules(rng: &mut Rng) -> Rules {
    if rng.bool() { USUAL_RULES[rng.usize(..3)] } else { new_rules(rng) }
}

/// The empty board, which is square if the rules need that.
pub(crate) fn empty_board(rules: Rules, rows: u32, columns: u32) -> Board {
    let with_rules = |columns| Board::rectangle(rows, columns)?.set_rules(rules).cloned();
    with_rules(columns).or_else(|_| with_rules(rows)).unwrap()
}

/// Adds blocked squares, placed queens and excluded diagonals, each to some boards only.
pub(crate) fn constrain(board: &mut Board, rng: &mut Rng) {
    let (rows, columns) = (board.rows(), board.columns());
    if rows * columns == 0 {
        return;
    }
    for (kind, most) in [rows * columns / 2, 2, 3].into_iter().enumerate() {
        let mirrored = rng.u8(..4) == 0;
        for _ in 0..if rng.bool() { rng.u32(..=most) } else { 0 } {
            let square @ Square { row, column } = Square::new(rng.u32(..rows), rng.u32(..columns));
            let (r, c) = (i64::from(row), i64::from(column));
            match kind {
                0 if mirrored => {
                    board.block(square).unwrap().block(Square::new(row, columns - 1 - column))
                }
                0 => board.block(square),
                1 => board.place(square),
                _ if rng.bool() => board.exclude(Diagonal::Rising(r + c)),
                _ => board.exclude(Diagonal::Falling(r - c)),
            }
            .unwrap();
        }
    }
}

/// A board with these `sides`, and of any shape, number of queens and constraints.
pub(crate) fn board_under(rules: Rules, sides: RangeInclusive<u32>, rng: &mut Rng) -> Board {
    let rows = rng.u32(sides.clone());
    let mut board =
        empty_board(rules, rows, if rng.bool() { rows } else { rng.u32(sides.clone()) });
    if rng.bool() {
        board.set_queens(rng.u32(*sides.start()..=rows + 1));
    }
    constrain(&mut board, rng);
    board
}

/// A board with regions, which are connected or scattered, under any rules and constraints.
pub(crate) fn board_with_regions(sides: RangeInclusive<u32>, rng: &mut Rng) -> Board {
    let side = rng.u32(sides);
    let centres = rng.choose_multiple(0..side * side, side as usize);
    let is_scattered = rng.bool();
    let mut region = |at: u32| {
        let distance =
            |centre: u32| (centre / side).abs_diff(at / side) + (centre % side).abs_diff(at % side);
        let nearest = (0..side).min_by_key(|&it| distance(centres[it as usize])).unwrap();
        if is_scattered && !centres.contains(&at) { rng.u32(..side) } else { nearest }
    };
    let rows =
        (0..side).map(|row| Vec::from_iter((0..side).map(|column| region(row * side + column))));
    let mut board = Board::with_regions(Regions::from_rows(rows).unwrap());
    if rng.bool() {
        board.set_rules(any_rules(rng)).unwrap();
    }
    match rng.u8(..20) {
        0 => _ = board.set_queens(side - 1),
        1..=6 => constrain(&mut board, rng),
        _ => {}
    }
    board
}

/// A small one under any rules.
pub(crate) fn any_board(rng: &mut Rng) -> Board {
    board_under(any_rules(rng), 0..=7, rng)
}

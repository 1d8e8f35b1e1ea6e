//! The Lanqiao Cup's 2n queens: n black ones and n white ones on one board.

use std::collections::HashMap;

use bezzel::{Board, Placement, Square};

use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::reader::Legend;
use crate::session::Session;
use crate::task::Task;

const LEGEND: Legend = Legend { free: '1', blocked: '0' };

/// The most solutions that a board may have, since counting pairs of them takes quadratic time.
/// This is enough for the empty 14 × 14 board, which takes some seconds.
const MOST_SOLUTIONS: usize = 400_000;

pub(super) const TASK: Task = Task {
    name: "lanqiao2n",
    summary: "Lanqiao: ordered pairs of solutions that share no square",
    input: "n, then n rows of 1 for allowed and 0 for forbidden",
    sides: 1..=8,
    limits: Limits::seconds(1).mebibytes(512),
    comparison: Comparison::Lines,
    generate: Draw::blocked_board,
    write: |cases| format!("{}\n{}", cases[0].rows, cases[0].grid(LEGEND, " ")),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let size = session.input.size()?;
    let mut board = Board::new(size)?;
    for index in 0..size * size {
        if session.input.cell(LEGEND)? {
            board.block(Square::new(index / size, index % size))?;
        }
    }
    session.input.finish(format_args!("row {size}"))?;
    let solutions = session.solutions(&board, MOST_SOLUTIONS + 1)?;
    if solutions.len() > MOST_SOLUTIONS {
        let message = format!("the board is past the limit of {MOST_SOLUTIONS} solutions to pair");
        return Err(Error::Unanswerable(message));
    }
    Ok(writeln!(session.out, "{}", disjoint_pairs(&solutions))?)
}

fn disjoint_pairs(solutions: &[Placement]) -> u64 {
    // For each square, a bitset of the solutions that have a queen there.
    let words = solutions.len().div_ceil(64);
    let mut through: HashMap<Square, Vec<u64>> = HashMap::new();
    for (index, solution) in solutions.iter().enumerate() {
        for queen in solution.queens() {
            through.entry(queen).or_insert_with(|| vec![0; words])[index / 64] |= 1 << (index % 64);
        }
    }
    let partners = |solution: &Placement| {
        let mut clashing = vec![0u64; words];
        for queen in solution.queens() {
            clashing.iter_mut().zip(&through[&queen]).for_each(|(all, word)| *all |= word);
        }
        let clashes: u32 = clashing.iter().map(|word| word.count_ones()).sum();
        solutions.len() as u64 - u64::from(clashes)
    };
    solutions.iter().map(partners).sum()
}

//! Aizu's ALDS1_13_A, 8 Queens Problem.

use bezzel::Board;

use crate::case::{Case, lines};
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::{Error, Result};
use crate::session::{Session, drawn_rows};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "alds1-13a",
    summary: "Aizu: the one solution of 8x8 with the given queens",
    input: "k, then k pairs `row col`, counted from 0",
    sides: 8..=8,
    comparison: Comparison::Exact,
    generate,
    shrink: |case, _| case.fewer_squares(1).into_iter().filter(has_one_solution).collect(),
    write: |cases| format!("{}\n{}", cases[0].squares.len(), cases[0].pairs(0)),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let board = session.input.queens(0, Board::new(8)?)?;
    let solutions = session.solutions(&board, 2)?;
    let Some(first) = solutions.first() else {
        let cause = board.conflict().map(|conflict| format!(": counted from 1, {conflict}"));
        let message = format!("these queens leave no solution{}", cause.unwrap_or_default());
        return Err(Error::Unanswerable(message));
    };
    if solutions.len() > 1 {
        (session.context.note)("these queens leave several solutions, and this is the first");
    }
    Ok(write!(session.out, "{}", lines(drawn_rows(first)))?)
}

fn generate(draw: &mut Draw) -> Case {
    let queens = draw.solution(8);
    let fewest = if draw.one_in(4) { draw.number(1..=8) } else { 1 };
    let first = |count: u32| Case::square(8, queens.iter().copied().take(count as usize));
    (fewest..8).map(first).find(has_one_solution).unwrap_or_else(|| first(8))
}

fn has_one_solution(case: &Case) -> bool {
    case.with_queens().and_then(|board| bezzel::count(&board)) == Ok(1)
}

//! UVa 750, 8 Queens Chess Problem.

use bezzel::{Board, Square};

use crate::case::{Case, joined};
use crate::comparison::Comparison;
use crate::error::Result;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "uva750",
    summary: "UVa: the solutions through a given square",
    input: "the number of cases, then `row col` for each",
    sides: 8..=8,
    most_cases: 100,
    comparison: Comparison::Exact,
    generate: |draw| Case::square(8, [draw.square(8, 8)]),
    shrink: |_, _| Vec::new(),
    write,
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let empty = Board::new(8)?;
    let queens = session.counted_cases(|input| input.square(1, &empty))?;
    for (case, queen) in queens.into_iter().enumerate() {
        let gap = if case == 0 { "" } else { "\n" };
        writeln!(session.out, "{gap}SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n")?;
        // The task wants the row of each column, which is a solution of the transposed board.
        let mut board = empty.clone();
        board.place(Square::new(queen.column, queen.row))?;
        session.print_solutions(&board, usize::MAX, |out, number, solution| {
            writeln!(out, "{number:2}      {solution}")
        })?;
    }
    Ok(())
}

fn write(cases: &[Case]) -> String {
    format!("{}\n\n{}", cases.len(), joined(cases.iter().map(|case| case.pairs(1)), "\n"))
}

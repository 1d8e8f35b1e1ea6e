//! UVa 11195, Another n-Queen Problem.

use crate::case::Case;
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::reader::Legend;
use crate::session::Session;
use crate::task::Task;

const LEGEND: Legend = Legend { free: '.', blocked: '*' };

pub(super) const TASK: Task = Task {
    name: "uva11195",
    summary: "UVa: counts with bad squares",
    input: "cases of n and n rows, then 0",
    sides: 3..=15,
    most_cases: 10,
    // A board of 15 takes a textbook program most of the default time limit.
    usual_side: 14,
    limits: Limits::seconds(5),
    comparison: Comparison::Exact,
    generate: Draw::blocked_board,
    write,
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let boards = session.cases(|input| match input.size()? {
        0 => Ok(None),
        size => input.grid(LEGEND, size, size).map(Some),
    })?;
    for (board, case) in boards.iter().zip(1u64..) {
        let count = session.count(board)?;
        writeln!(session.out, "Case {case}: {count}")?;
    }
    Ok(())
}

fn write(cases: &[Case]) -> String {
    let board = |case: &Case| format!("{}\n{}", case.rows, case.grid(LEGEND, ""));
    cases.iter().map(board).collect::<String>() + "0\n"
}

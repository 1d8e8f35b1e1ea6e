//! OpenJudge 2754, the solutions of 8 × 8 by their number.

use bezzel::Board;

use crate::case::{Case, joined, lines};
use crate::comparison::Comparison;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "openjudge2754",
    summary: "OpenJudge: the b-th solution of 8x8",
    input: "the number of cases, then a b from 1 to 92 for each",
    sides: 8..=8,
    most_cases: 100,
    limits: Limits::seconds(1).mebibytes(64),
    comparison: Comparison::Lines,
    generate: |draw| Case::of_numbers(vec![draw.number(1..=92)]),
    shrink: |case, _| case.smaller_numbers(),
    write: |cases| format!("{}\n{}", cases.len(), lines(cases.iter().map(|case| case.numbers[0]))),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let solutions = session.solutions(&Board::new(8)?, usize::MAX)?;
    for number in session.counted_cases(|input| input.number("b", 1..=solutions.len()))? {
        let digits = solutions[number - 1].queens().map(|queen| queen.column + 1);
        writeln!(session.out, "{}", joined(digits, ""))?;
    }
    Ok(())
}

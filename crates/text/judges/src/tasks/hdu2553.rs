//! HDU 2553, the count for each of many sizes.

use std::collections::HashMap;

use bezzel::Board;

use crate::case::{Case, lines};
use crate::comparison::Comparison;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "hdu2553",
    summary: "HDU: the count for each size",
    input: "a size on each line, then 0",
    sides: 1..=10,
    // The statement gives no number, but the judge times out a program that searches again
    // for each case. This many do that to a bitmask search too.
    most_cases: 50_000,
    usual_cases: 100,
    limits: Limits::seconds(1).mebibytes(32),
    comparison: Comparison::Exact,
    write: |cases| lines(cases.iter().map(Case::side)) + "0\n",
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    // Test files ask for the same few sizes thousands of times.
    let mut counted = HashMap::new();
    for size in session.cases(|input| Ok(Some(input.size()?).filter(|&size| size > 0)))? {
        let count = match counted.get(&size) {
            Some(&count) => count,
            None => session.count(&Board::new(size)?)?,
        };
        counted.insert(size, count);
        writeln!(session.out, "{count}")?;
    }
    Ok(())
}

//! UVa 11085, Back to the 8-Queens.

use bezzel::{Board, Placement};

use crate::case::{Case, joined, lines};
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::reader::Reader;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "uva11085",
    summary: "UVa: the fewest queens to move within their columns",
    input: "lines of eight numbers, the row of each column's queen",
    sides: 8..=8,
    most_cases: 999,
    limits: Limits::seconds(3),
    comparison: Comparison::Exact,
    generate,
    shrink: |case, _| case.smaller_numbers(),
    write: |cases| lines(cases.iter().map(|case| joined(&case.numbers, " "))),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    // The input gives each column's row, but a solution gives each row's column. That does not
    // matter, since transposing maps the set of all solutions to itself.
    let solutions = session.solutions(&Board::new(8)?, usize::MAX)?;
    let moves = |rows: &[u32; 8], solution: &Placement| {
        solution.queens().zip(rows).filter(|&(queen, &row)| queen.column + 1 != row).count()
    };
    let by_line = session.cases(|input| whole_cases(input.line("a case")?).map(Some))?;
    for (rows, case) in by_line.iter().flatten().zip(1u64..) {
        let fewest = solutions.iter().map(|solution| moves(rows, solution)).fold(8, usize::min);
        writeln!(session.out, "Case {case}: {fewest}")?;
    }
    Ok(())
}

fn generate(draw: &mut Draw) -> Case {
    // Start from a solution, and move some of its queens. Sometimes they all go to the same
    // row.
    let mut rows = vec![draw.number(1..=8); 8];
    if !draw.one_in(4) {
        rows.fill_with(|| draw.rng.u32(1..=8));
    }
    let kept = draw.number(0..=8) as usize;
    for queen in draw.solution(8).into_iter().take(kept) {
        rows[queen.column as usize] = queen.row + 1;
    }
    Case::of_numbers(rows)
}

/// Reads the cases on one line. A case may not continue on the next line, so that one with too few
/// numbers is an error and does not take numbers from the next case.
fn whole_cases(mut line: Reader<'_>) -> Result<Vec<[u32; 8]>> {
    let mut cases = Vec::new();
    while !line.at_end() {
        let mut rows = [0; 8];
        for row in &mut rows {
            *row = line.number("a queen's row", 1..=8)?;
        }
        cases.push(rows);
    }
    Ok(cases)
}

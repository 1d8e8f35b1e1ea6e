//! UVa 167, The Sultan's Successors.

use bezzel::{Board, Placement};

use crate::case::{Case, joined, lines};
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "uva167",
    summary: "UVa: the largest sum under a solution",
    input: "k, then k boards of 64 integers",
    sides: 8..=8,
    most_cases: 20,
    comparison: Comparison::Exact,
    generate,
    shrink: |case, _| case.smaller_numbers(),
    write,
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let solutions = session.solutions(&Board::new(8)?, usize::MAX)?;
    let best_sums = session.counted_cases(|input| {
        let mut values = [[0; 8]; 8];
        for value in values.as_flattened_mut() {
            *value = i128::from(input.number("a square's value", i64::MIN..=i64::MAX)?);
        }
        let sum = |solution: &Placement| {
            solution.queens().map(|queen| values[queen.row as usize][queen.column as usize]).sum()
        };
        Ok(solutions.iter().map(sum).fold(i128::MIN, i128::max))
    })?;
    best_sums.iter().try_for_each(|sum| Ok(writeln!(session.out, "{sum:5}")?))
}

fn generate(draw: &mut Draw) -> Case {
    // The range varies, so that sums of one, two and three digits all occur.
    let highest = draw.number(1..=99);
    let lowest = if draw.one_in(4) { draw.number(1..=highest) } else { 1 };
    Case::of_numbers((0..64).map(|_| draw.rng.u32(lowest..=highest)).collect())
}

fn write(cases: &[Case]) -> String {
    let rows = cases.iter().flat_map(|case| case.numbers.chunks(8));
    format!("{}\n{}", cases.len(), lines(rows.map(|row| joined(row, " "))))
}

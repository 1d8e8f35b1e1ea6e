//! Luogu P1219, which is USACO's Checker Challenge.

use crate::comparison::Comparison;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::source::{Source, count_function, visit_function};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "p1219",
    summary: "Luogu: the first three solutions and the count",
    input: "one number, the size",
    sides: 6..=13,
    limits: Limits::seconds(1).mebibytes(125),
    comparison: Comparison::Lines,
    may_have_crlf: true,
    source: Some(Source { main: MAIN, pieces: &[count_function, visit_function] }),
    cpp: Some(include_str!("../../answers/p1219.cpp")),
    python: Some(include_str!("../../answers/p1219.py")),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let board = session.input.only_size()?;
    session.print_solutions(&board, 3, |out, _, solution| writeln!(out, "{solution}"))?;
    session.print_count(&board)
}

const MAIN: &str = r#"
fn main() {
    let size: usize = input().split_whitespace().next().unwrap().parse().unwrap();
    let mut rows = vec![(1 << size) - 1; size];

    let mut printed = 0;
    visit(&rows, |solution| {
        let columns: Vec<String> = solution.iter().map(|column| (column + 1).to_string()).collect();
        println!("{}", columns.join(" "));
        printed += 1;
        printed < 3
    });

    // A mirror swaps the halves of the first row, so only the left one is searched.
    rows[0] = (1 << (size / 2)) - 1;
    let mut solutions = 2 * count(&rows);
    if size % 2 == 1 {
        rows[0] = 1 << (size / 2);
        solutions += count(&rows);
    }
    println!("{}", solutions);
}
"#;

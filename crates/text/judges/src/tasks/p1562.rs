//! Luogu P1562, where a dot is a forbidden square.

use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::reader::Legend;
use crate::session::Session;
use crate::source::{Source, count_function};
use crate::task::Task;

const LEGEND: Legend = Legend { free: '*', blocked: '.' };

pub(super) const TASK: Task = Task {
    name: "p1562",
    summary: "Luogu: the count with forbidden squares",
    input: "n, then n rows of `*` and `.`",
    sides: 1..=14,
    comparison: Comparison::Lines,
    may_have_crlf: true,
    generate: Draw::blocked_board,
    write: |cases| format!("{}\n{}", cases[0].rows, cases[0].grid(LEGEND, "")),
    source: Some(Source { main: MAIN, pieces: &[count_function] }),
    cpp: Some(include_str!("../../answers/p1562.cpp")),
    python: Some(include_str!("../../answers/p1562.py")),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let size = session.input.size()?;
    let board = session.input.grid(LEGEND, size, size)?;
    session.input.finish(format_args!("row {size}"))?;
    session.print_count(&board)
}

const MAIN: &str = r#"
fn main() {
    let text = input();
    let size: usize = text.split_whitespace().next().unwrap().parse().unwrap();
    let cells = text.chars().filter(|&cell| cell == '*' || cell == '.');
    let mut rows = vec![0; size];
    for (index, cell) in cells.take(size * size).enumerate() {
        rows[index / size] |= u32::from(cell == '*') << (index % size);
    }
    println!("{}", count(&rows));
}
"#;

//! CSES 1624, Chessboard and Queens.

use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::reader::{Legend, Reader};
use crate::session::Session;
use crate::source::{Source, visit_function};
use crate::task::Task;

const LEGEND: Legend = Legend { free: '.', blocked: '*' };

pub(super) const TASK: Task = Task {
    name: "cses1624",
    summary: "CSES: the count on 8x8 with reserved squares",
    input: "8 rows of `.` and `*`",
    sides: 8..=8,
    limits: Limits::seconds(1).mebibytes(512),
    comparison: Comparison::Words,
    generate: Draw::blocked_board,
    write: |cases| cases[0].grid(LEGEND, ""),
    source: Some(Source { main: MAIN, pieces: &[visit_function] }),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let (rows, columns) = sides(&mut session.input)?;
    let board = session.input.grid(LEGEND, rows, columns)?;
    session.input.finish(format_args!("row {rows}"))?;
    session.print_count(&board)
}

/// Reads a line with the sides if there is one. Otherwise the board is as high as it is wide.
fn sides(input: &mut Reader<'_>) -> Result<(u32, u32)> {
    if !input.clone().peek().starts_with(|c: char| c.is_ascii_digit()) {
        let width = input.clone().line("a row")?.cells(LEGEND)?.len() as u32;
        return Ok((width, width));
    }
    let mut line = input.line("the size")?;
    let rows = line.side("the size")?;
    let columns = if line.at_end() { rows } else { line.side("the number of columns")? };
    line.finish("the size")?;
    Ok((rows, columns))
}

const MAIN: &str = r#"
fn main() {
    let text = input();
    let cells = text.chars().filter(|&cell| cell == '.' || cell == '*');
    let mut rows = [0; 8];
    for (index, cell) in cells.take(64).enumerate() {
        rows[index / 8] |= u32::from(cell == '.') << (index % 8);
    }
    let mut solutions = 0;
    visit(&rows, |_| {
        solutions += 1;
        true
    });
    println!("{}", solutions);
}
"#;

//! Luogu P2105, K queens on a rectangle.

use bezzel::Board;

use crate::case::Case;
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::source::{Source, safe_squares};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "p2105",
    summary: "Luogu: squares that K queens leave unattacked",
    input: "`n m K`, then K pairs `row col`",
    sides: 1..=20_000,
    limits: Limits::seconds(1).mebibytes(31),
    comparison: Comparison::Lines,
    may_have_crlf: true,
    generate,
    shrink: |case, _| [case.fewer_squares(1), case.smaller_rectangles()].concat(),
    write,
    source: Some(Source { main: MAIN, pieces: &[safe_squares] }),
    cpp: Some(include_str!("../../answers/p2105.cpp")),
    python: Some(include_str!("../../answers/p2105.py")),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let rows = session.input.side("the number of rows")?;
    let columns = session.input.side("the number of columns")?;
    session.print_safe_squares(Board::rectangle(rows, columns)?)
}

fn generate(draw: &mut Draw) -> Case {
    let (rows, columns) = (draw.side(), draw.side());
    draw.queens(rows, columns, 500)
}

fn write(cases: &[Case]) -> String {
    let case = &cases[0];
    format!("{} {} {}\n{}", case.rows, case.columns, case.squares.len(), case.pairs(1))
}

const MAIN: &str = r#"
fn main() {
    let text = input();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (height, width, count) = (next(), next(), next());
    let queens: Vec<(i64, i64)> = (0..count).map(|_| (next(), next())).collect();
    println!("{}", safe_squares(height, width, &queens));
}
"#;

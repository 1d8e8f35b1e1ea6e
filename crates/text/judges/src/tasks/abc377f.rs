//! AtCoder Beginner Contest 377 F, Avoid Queen Attack.

use bezzel::Board;

use crate::case::Case;
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::session::Session;
use crate::source::{Source, safe_squares};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "abc377f",
    summary: "AtCoder: squares that M queens leave unattacked on a huge board",
    input: "`N M`, then M pairs `row col`",
    sides: 1..=1_000_000_000,
    comparison: Comparison::Words,
    generate,
    shrink: |case, _| [case.fewer_squares(1), case.smaller_boards(1)].concat(),
    write: |cases| format!("{} {}\n{}", cases[0].rows, cases[0].squares.len(), cases[0].pairs(1)),
    source: Some(Source { main: MAIN, pieces: &[safe_squares] }),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let side = session.input.side("the size")?;
    session.print_safe_squares(Board::new(side)?)
}

fn generate(draw: &mut Draw) -> Case {
    let side = draw.side();
    draw.queens(side, side, 1000)
}

const MAIN: &str = r#"
fn main() {
    let text = input();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (side, count) = (next(), next());
    let queens: Vec<(i64, i64)> = (0..count).map(|_| (next(), next())).collect();
    println!("{}", safe_squares(side, side, &queens));
}
"#;

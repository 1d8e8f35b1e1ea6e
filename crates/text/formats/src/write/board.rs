//! A board with all its constraints, as JSON.

use std::io::{self, Write};

use bezzel_runtime::{Board, Diagonal, Rules, Square};

/// Writes `board` as one line of JSON, which reads back as an equal board.
///
/// A square board with only blocked squares comes out as PyCSP3 writes it.
///
/// # Errors
///
/// If `out` fails.
pub fn write_board(mut out: impl Write, board: &Board) -> io::Result<()> {
    let (height, width) = (board.rows(), board.columns());
    if height == width {
        write!(out, r#"{{"n": {height}"#)?;
    } else {
        write!(out, r#"{{"height": {height}, "width": {width}"#)?;
    }
    if board.rules() != Rules::Classic || board.regions().is_some() {
        write!(out, r#", "rules": "{}""#, board.rules())?;
    }
    if board.queens() != height.min(width) {
        write!(out, r#", "numqueens": {}"#, board.queens())?;
    }
    let square = |square: Square| [square.row, square.column].map(i64::from);
    let diagonal = |diagonal| match diagonal {
        Diagonal::Rising(sum) => [sum, 1],
        Diagonal::Falling(difference) => [difference + i64::from(width) - 1, 0],
        _ => unreachable!("a diagonal rises or falls"),
    };
    pairs(&mut out, "blocks", board.blocked().map(square))?;
    if board.placed().len() > 0 {
        pairs(&mut out, "init", board.placed().map(square))?;
    }
    if board.excluded().len() > 0 {
        pairs(&mut out, "diags", board.excluded().map(diagonal))?;
    }
    if let Some(regions) = board.regions() {
        // Names are letters and digits, so none needs an escape.
        let name =
            |row, column| format!(r#""{}""#, regions.name(regions.of(Square::new(row, column))));
        let row =
            |row| format!("[{}]", Vec::from_iter((0..width).map(|at| name(row, at))).join(","));
        write!(out, r#", "regions": [{}]"#, Vec::from_iter((0..height).map(row)).join(","))?;
    }
    writeln!(out, "}}")
}

fn pairs(out: &mut impl Write, key: &str, pairs: impl Iterator<Item = [i64; 2]>) -> io::Result<()> {
    write!(out, r#", "{key}": ["#)?;
    for (index, [first, second]) in pairs.enumerate() {
        write!(out, "{}[{first},{second}]", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

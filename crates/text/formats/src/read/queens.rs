//! Boards that are given by their queens alone.

use bezzel_runtime::{Board, Square};

use super::claim::{Claim, List};
use super::file::{BoardFile, ON_BOARD, rectangle, within_limit};
use super::lines::{Shape, lines};
use super::placements::each_on_board;
use super::scanner::{Scanner, pair};
use crate::{Notation, ParseError};

const CHESSBOARD: u32 = 8;

/// Reads rows, columns, a number of queens and their squares.
pub(super) fn counted(mut scanner: Scanner<'_>) -> Result<Board, ParseError> {
    let rows = scanner.side("the number of rows")?.value;
    let mut board = rectangle(rows, scanner.side("the number of columns")?.value);
    let queens = scanner.number("the number of queens")?;
    within_limit(queens.value, "queens", |message| scanner.blame(&queens, message))?;
    for read in 0..queens.value {
        if scanner.at_end() {
            return Err(scanner.expected(format_args!("queen {} of {}", read + 1, queens.value)));
        }
        let pair = pair(scanner.number("a row")?, scanner.number("a column")?);
        board.place(scanner.locate(&pair, 1, &board)?).expect(ON_BOARD);
    }
    scanner.finish(&format!("the {} queens", queens.value))?;
    Ok(board)
}

/// Reads one placement, in any form that `check` takes.
pub(super) fn placement(text: &str) -> Result<BoardFile, ParseError> {
    let is_chess = lines(text).map(|line| line.shape).find(|it| it.is_data()) == Some(Shape::Chess);
    let mut file = None;
    each_on_board(text, |claim| match file {
        Some(_) => Err(claim.blame(text, "a second placement starts here, and a board is one")),
        None => board(text, claim, is_chess).map(|board| file = Some(board)),
    })
    .map_err(ParseError::without_hints)?;
    Ok(file.expect("a file with no placement is refused"))
}

fn board(text: &str, claim: &Claim<'_>, is_chess: bool) -> Result<BoardFile, ParseError> {
    let queens = claim.queens().count();
    within_limit(queens as u64, "queens", |message| claim.blame(text, message))?;
    let is_partial = queens < claim.rows as usize;
    let is_chessboard = is_chess && claim.rows <= CHESSBOARD && (is_partial || queens < 4);
    let has_no_size =
        |list: List<'_>| list.notation == Notation::Pairs && list.side < Some(claim.rows);
    if is_partial && !is_chessboard && (is_chess || claim.list.is_some_and(has_no_size)) {
        return Err(claim
            .blame(text, "these squares do not give the size of their board")
            .ambiguous([])
            .with_help(r#"write them like {"n": 8, "init": [[0,1]]}, which counts from 0"#));
    }
    let sides = [claim.rows, claim.columns.unwrap_or(claim.rows)];
    let [rows, columns] = if is_chessboard { [CHESSBOARD; 2] } else { sides };
    let mut board = rectangle(rows, columns);
    for Square { row, column } in claim.queens() {
        board.place(Square::new(row + rows - claim.rows, column)).expect(ON_BOARD);
    }
    let file = BoardFile::new(board);
    Ok(match claim.list {
        _ if is_chess => file.with_note(format!("read as queens on a {rows}x{columns} board")),
        Some(list) if is_partial && list.notation != Notation::Pairs => {
            file.with_note("columns count from 1, so each 0 is an empty row")
        }
        _ => file,
    })
}

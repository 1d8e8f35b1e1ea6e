//! Boards as the page holds them, and as files.

use bezzel::formats::{BoardFormat, BoardReader, ParseError, Picture, attack_lines, write_board};
use bezzel::trace::Line;
use bezzel::{Board, Regions, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

/// A board as the page holds it. Its faults are told in a player's words, and in no parser's.
#[derive(Deserialize)]
#[serde(try_from = "Fields")]
pub(crate) struct PageBoard(pub(crate) Board);

#[derive(Deserialize)]
pub(crate) struct Fields {
    height: u32,
    width: u32,
    rules: String,
    numqueens: u32,
    blocks: Vec<[u32; 2]>,
    init: Vec<[u32; 2]>,
    /// Each row, with one sign for each square.
    regions: Option<Vec<String>>,
}

impl TryFrom<Fields> for PageBoard {
    type Error = Box<dyn std::error::Error>;

    fn try_from(fields: Fields) -> Result<Self> {
        let mut board = match &fields.regions {
            Some(rows) => {
                Board::with_regions(Regions::from_rows(rows.iter().map(|it| it.chars()))?)
            }
            None => Board::rectangle(fields.height, fields.width)?,
        };
        if [board.rows(), board.columns()] != [fields.height, fields.width] {
            return Err("the regions do not have the size of the board".into());
        }
        board.set_rules(fields.rules.parse()?)?.set_queens(fields.numqueens);
        for square in from_pairs(&fields.blocks) {
            board.block(square)?;
        }
        for square in from_pairs(&fields.init) {
            board.place(square)?;
        }
        Ok(Self(board))
    }
}

pub(crate) fn from_pairs(pairs: &[[u32; 2]]) -> impl Iterator<Item = Square> + Clone {
    pairs.iter().map(|&[row, column]| Square::new(row, column))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Form {
    Json,
    Svg,
}

pub(crate) fn pairs(squares: impl Iterator<Item = Square>) -> Value {
    squares.map(|square| json!([square.row, square.column])).collect()
}

pub(crate) fn squares(board: &Board) -> impl Iterator<Item = Square> {
    (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |at| Square::new(row, at)))
}

/// The page has no excluded diagonals, so their squares become blocked ones.
pub(crate) fn to_page(board: &Board) -> Result {
    const MOST_BLOCKED: usize = 20_000;
    let (rows, columns, most) = (board.rows(), board.columns(), Picture::MAX_SVG_SIDE);
    if ![rows, columns].iter().all(|side| (1..=most).contains(side)) {
        return Err(format!("the page takes sides from 1 to {most}, not {rows}x{columns}").into());
    }
    if board.queens() > rows * columns {
        return Err(format!("{} queens do not fit on {rows}x{columns}", board.queens()).into());
    }
    let blocked: Vec<_> = match board.excluded().len() {
        0 => board.blocked().collect(),
        _ => squares(board).filter(|&square| !board.allows(square)).collect(),
    };
    if blocked.len() + board.placed().len() > MOST_BLOCKED {
        return Err(
            format!("the page takes up to {MOST_BLOCKED} queens and blocked squares").into()
        );
    }
    let mut page = json!({
        "height": rows, "width": columns, "rules": board.rules().to_string(),
        "numqueens": board.queens(),
        "blocks": pairs(blocked.into_iter()), "init": pairs(board.placed()),
    });
    if let Some(regions) = board.regions() {
        page["regions"] = signs(regions).into();
    }
    Ok(page)
}

/// The rows of `regions` with one sign for each square. Longer names get letters in their place.
fn signs(regions: &Regions) -> Vec<String> {
    const SIGNS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456";
    let all = 0..regions.side();
    let are_short = all.clone().all(|region| regions.name(region).len() == 1);
    let sign =
        |region: u32| if are_short { regions.name(region) } else { &SIGNS[region as usize..][..1] };
    all.clone()
        .map(|row| all.clone().map(|at| sign(regions.of(Square::new(row, at)))).collect())
        .collect()
}

/// The squares of the `lines` that a deduction speaks of.
pub(crate) fn on_lines(board: &Board, lines: &[Line]) -> Value {
    let is_on = |at: &Square| {
        let region = board.regions().map(|regions| Line::Region(regions.of(*at)));
        [Line::Row(at.row), Line::Column(at.column)]
            .into_iter()
            .chain(region)
            .any(|it| lines.contains(&it))
    };
    pairs(squares(board).filter(is_on))
}

/// SVG path data for the lines between those of `queens` that attack each other.
pub(crate) fn lines(board: &Board, queens: &[Square]) -> Value {
    attack_lines(board, queens).iter().map(|line| line.svg_path()).collect()
}

pub(crate) fn read(text: &str, format: Option<&str>) -> Result {
    let format = format.map(str::parse).transpose()?;
    let reader = format.into_iter().fold(BoardReader::new(), BoardReader::format);
    let file = reader.read(text).map_err(|error| explained(&error))?;
    // Queens alone, drawn or listed, may as well be a program's answer or a judge's input.
    let has_keys = [BoardFormat::Json, BoardFormat::Param].map(|it| BoardReader::new().format(it));
    let is_sure = file.board.regions().is_some()
        || has_keys.iter().any(|reader| reader.read(text).is_ok())
        || file.board.blocked().len() > 0
            && file.board.placed().len() < file.board.queens() as usize;
    Ok(json!({ "board": to_page(&file.board)?, "note": file.note, "isSure": is_sure }))
}

pub(crate) fn explained(error: &ParseError) -> String {
    error.help().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))
}

pub(crate) fn save(board: &Board, form: Form) -> Result {
    let mut text = Vec::new();
    match form {
        Form::Json => write_board(&mut text, board),
        Form::Svg => Picture::board(board).write_svg(&mut text),
    }?;
    Ok(String::from_utf8(text)?.into())
}

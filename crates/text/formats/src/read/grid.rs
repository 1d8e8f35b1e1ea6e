//! A board that is drawn as a grid.

use bezzel_runtime::{Board, board};

use super::drawing::{Drawing, not_a_square};
use super::file::{BoardFile, ON_BOARD, rectangle, within_limit};
use super::lines::{Line, Shape, is_ruler, lines, size};
use super::row::{Content, Gap};
use super::sheet::{Sheet, cell_count, is_boxed, unframed};
use super::spacing::{Spacing, is_free};
use super::tokens::{has_prose, ink, is_ink, parts, words};
use crate::error::{blame, nothing};
use crate::{BoardFormat, Hint, ParseError, ParseErrorKind};

const SECOND: &str = "a second grid starts here, and a board is one";
const OUTSIDE: &str = "this is outside the brackets of any row";

/// Reads a board in one of the formats that draw it.
pub(super) fn board(text: &str, format: BoardFormat) -> Result<BoardFile, ParseError> {
    let (mut sheet, size, skipped) = rows(text)?;
    let is_unfolded = sheet.unfold(size.map(|[_, columns]| columns), false);
    let spacing = sheet.settle(text, size, format != BoardFormat::Grid)?;
    let (rows, width) = (&sheet.rows[..], sheet.rows.first().map(|row| spacing.width(row.text)));
    if let Some(line) = skipped.iter().find(|line| is_mistyped_row(line, spacing, width)) {
        let stray = line.whole.matches(|c| is_ink(c) && !is_cell(c)).next();
        return Err(not_a_square(text, stray.unwrap_or(line.whole)));
    }
    let has = |content| rows.iter().any(|row| row.content == content);
    if size.is_none() && rows.len() < 1 + usize::from(has(Content::Empty)) {
        return Err(nothing(text, "a board"));
    }

    let height = size.map_or(width.unwrap_or(0), |[height, _]| height);
    let draws_dashes =
        rows.iter().any(|row| row.content == Content::Symbols && row.text.contains('-'));
    let may_have_frame = size.is_some() || has(Content::Dashes) && !draws_dashes;
    let unframed = unframed(rows, height).filter(|rows| rows.len() == height && may_have_frame);
    let has_titles = skipped.iter().any(|line| line.shape == Shape::Text);
    // A board that is not square may come from a misreading, so the note says what was assumed.
    let doubt = match () {
        _ if is_unfolded => Some("with each word as a row"),
        _ if size.is_some() || rows.len() == height => None,
        _ if unframed.is_some() => Some("with the lines of dashes as a frame"),
        _ if has_titles && rows[0].content == Content::Empty => {
            return Err(blame(text, rows[0].text, "this may be a row, or a gap below the title")
                .ambiguous([])
                .with_help("write the size above the grid, or `.` for each free square"));
        }
        _ if spacing != Spacing::Symbols => Some("with the blanks as free squares"),
        _ if has(Content::Dashes) => Some("with the lines of dashes as rows"),
        _ if has_titles || rows[1..].iter().any(|row| row.gap > Gap::None) => {
            Some("without the lines that are no rows")
        }
        _ if rows.len() == 1 && (2..height).contains(&words(rows[0].text).count()) => {
            Some("with all the words in one row")
        }
        _ => None,
    };
    let rows = unframed.as_deref().unwrap_or(rows);
    if let Some(row) = rows.iter().skip(1).find(|row| row.gap == Gap::Title) {
        return Err(blame(text, row.text, SECOND));
    }
    let drawing = Drawing::new(text, rows, spacing, size)?;
    let file = BoardFile::new(constraints(text, &drawing, format)?);
    let is_sized_dots = size.is_some() && drawing.cells().all(|(_, symbol, _)| symbol == '.');
    let Drawing { height, width, .. } = drawing;
    Ok(match doubt {
        _ if is_sized_dots && board::is_unconstrained(&file.board) => {
            let hints = vec![Hint::Format(BoardFormat::P1562)];
            BoardFile { hints, ..file.with_note("read as an empty board") }
        }
        Some(doubt) => file.with_note(format!("read as a {height}x{width} board, {doubt}")),
        None => file,
    })
}

type Rows<'a> = (Sheet<'a>, Option<[usize; 2]>, Vec<Line<'a>>);

/// The rows of `text`, the size above them, and the titles and comments that were skipped.
fn rows(text: &str) -> Result<Rows<'_>, ParseError> {
    let (mut sheet, mut stated, mut skipped, mut lines) =
        (Sheet::default(), None, Vec::new(), lines(text));
    while let Some(line @ Line { shape, content, .. }) = lines.next() {
        // `10` is a size and no row of a matrix only if ten cells come below it.
        let is_size = |&[rows, columns]: &[&str; 2]| match (shape, lines.next_data()) {
            (Shape::Bits, None) => columns == "0" && content.as_ptr() == text.as_ptr(),
            (Shape::Bits, Some(below)) => {
                stated.is_none()
                    && !rows.starts_with('0')
                    && columns.parse() == Ok(cell_count(below.content))
            }
            (Shape::Text, None) => sheet.rows.iter().all(|row| row.content != Content::Symbols),
            _ => true,
        };
        match (shape, size(line.whole).filter(is_size)) {
            (_, Some([rows, columns])) => {
                let size = Some([side(text, rows)?, side(text, columns)?]);
                if stated.is_some() || sheet.rows.iter().any(|row| row.content == Content::Symbols)
                {
                    return Err(blame(text, content, SECOND));
                }
                (sheet, stated) = (Sheet::default(), size);
            }
            (Shape::Blank | Shape::Frame, _) => sheet.add_filler(line),
            _ if is_ruler(line.whole) => sheet.add_gap(Gap::Rule),
            (Shape::Text | Shape::Comment, _) => {
                sheet.add_gap(if shape == Shape::Text { Gap::Title } else { Gap::Rule });
                skipped.push(line);
            }
            _ if line.is_unclosed => return Err(blame(text, content, "a bracket is not closed")),
            _ if is_boxed(content) || parts(content).nth(1).is_none() => sheet.add_row(content),
            _ => {
                for part in parts(content) {
                    match words(part.text).next() {
                        _ if part.is_leaf => sheet.add_bracketed(part.text),
                        Some(word) => return Err(blame(text, word, OUTSIDE)),
                        None if part.ends_group => sheet.add_gap(Gap::Title),
                        None => {}
                    }
                }
            }
        }
    }
    Ok((sheet, stated, skipped))
}

fn side(text: &str, digits: &str) -> Result<usize, ParseError> {
    digits.parse().ok().filter(|&side| side <= Board::MAX_SIDE as usize).ok_or_else(|| {
        blame(text, digits, format_args!("the size is past the limit of {}", Board::MAX_SIDE))
            .with_kind(ParseErrorKind::Limit)
    })
}

fn is_cell(c: char) -> bool {
    is_free(c) || matches!(c, ' ' | '#' | '*' | 'x' | 'X' | 'q' | 'Q')
}

/// Whether a title or a comment is more likely a row of this `width` with a typing error in it.
fn is_mistyped_row(line: &Line<'_>, spacing: Spacing, width: Option<usize>) -> bool {
    let (text, cells) = (line.whole, spacing.cells(line.whole));
    let (all, squares) =
        (spacing.width(text), cells.clone().filter(|cell| cell.chars().all(is_cell)).count());
    let is_mostly_cells = Some(all) == width && 2 * squares >= all;
    let start = words(text).take_while(|word| word.chars().all(is_cell)).flat_map(str::chars);
    let starts_with_row = Some(start.clone().count()) == width
        && start.clone().any(|c| c != '#' && Some(c) != ink(text).last());
    match spacing {
        // A spreadsheet pads its title to the width of the grid.
        Spacing::Fields { .. } => {
            is_mostly_cells && (!has_prose(text) || cells.take(1).any(str::is_empty))
        }
        Spacing::Symbols if line.shape == Shape::Text => {
            is_mostly_cells || starts_with_row || !has_prose(text) && 2 * squares > all
        }
        _ => is_mostly_cells,
    }
}

fn constraints(
    text: &str,
    drawing: &Drawing<'_>,
    format: BoardFormat,
) -> Result<Board, ParseError> {
    let (mut board, mut marked) = (rectangle(drawing.height, drawing.width), 0);
    for (square, symbol, written) in drawing.cells() {
        use BoardFormat::{Cses, Grid, OnesBlocked, OnesFree, P1562};
        match (format, symbol) {
            (Grid, ' ' | '.' | '_' | '-')
            | (P1562, '*')
            | (Cses, '.')
            | (OnesFree, '1')
            | (OnesBlocked, '0') => continue,
            (Grid, '#' | 'x')
            | (P1562, '.')
            | (Cses, '*')
            | (OnesFree, '0')
            | (OnesBlocked, '1') => board.block(square),
            (Grid, 'q') => board.place(square),
            (Grid, '*') => {
                return Err(blame(text, written, "judges disagree on what `*` means")
                    .ambiguous([P1562, Cses].map(Hint::Format)));
            }
            _ => return Err(not_a_square(text, written)),
        }
        .expect(ON_BOARD);
        marked += 1;
        within_limit(marked, "queens and blocked squares", |why| blame(text, written, why))?;
    }
    Ok(board)
}

//! Goes through a file of placements a line at a time.
//!
//! A list of columns is handed over at once. The rows of a grid, and squares that have a line each,
//! are collected until something else comes. Every other line goes to [`remarks`](super::remarks).

use std::cell::OnceCell;
use std::fmt::Display;

use bezzel_runtime::Error;

use super::chess::{fen, from_fen};
use super::claim::{Claim, ClaimLines, List};
use super::lines::{Line, Lines, Shape, is_cells, lines};
use super::options::Options;
use super::pending::{Grids, Squares};
use super::row::Gap;
use super::sheet::{cell_count, is_boxed};
use super::tokens::{has_prose, ink, is_bracket, is_digits, parts, read_plain_list, tokens};
use super::totals::{Total, settle};
use crate::error::{blame, offset};
use crate::{Base, CheckError, Hint, Notation};

pub(super) const SHAPE: &str = "a placement is the column of each row's queen, like `2 4 1 3`, or \
                                a grid with `Q` for a queen and `.` for the rest";

/// What a file holds besides its placements.
#[derive(Clone, Debug, Default)]
pub struct Summary<'a> {
    /// How many placements there were.
    pub placements: u64,
    /// The lines that hold numbers or cells, but were not read.
    pub skipped: Vec<usize>,
    /// One of those that is not known to be harmless. It is a comment only if all such are.
    pub doubt: Option<&'a str>,
    /// The numbers that may be totals.
    pub totals: Vec<Total<'a>>,
    /// An option that would read the whole file in another way.
    pub hint: Option<Hint>,
}

/// How a step of the reading ends.
pub(super) type Done = Result<(), CheckError>;

type Take<'a> = &'a mut dyn FnMut(&Claim<'_>) -> Done;

#[derive(Default)]
pub(super) struct Reader<'a, 'b> {
    pub(super) text: &'a str,
    pub(super) options: Options<'a>,
    take: Option<Take<'b>>,
    /// Its lines are byte offsets until the reading is over.
    pub(super) summary: Summary<'a>,
    /// The sizes and the possible totals, and how many of them know their place among the placements.
    pub(super) numbers: Vec<Total<'a>>,
    placed_numbers: usize,
    pub(super) grids: Grids<'a>,
    pub(super) squares: Squares<'a>,
    /// A number alone on its line. The next placement will show whether it is that one's size.
    pub(super) lone_number: Option<&'a str>,
    pub(super) last_source_is_digits: Option<bool>,
    last_height: Option<usize>,
    first_height: OnceCell<Option<usize>>,
    /// Squares count from 0 if any square in the file holds a 0.
    base_of_squares: OnceCell<Base>,
}

/// Calls `take` for each placement in `text`.
///
/// # Errors
///
/// The first fault in the text, or the first failure of `take`.
pub fn placements<'a>(
    text: &'a str,
    options: Options<'a>,
    take: Take<'_>,
) -> Result<Summary<'a>, CheckError> {
    let mut reader = Reader { text, options, take: Some(take), ..Reader::default() };
    let is_dimacs = options.notation == Some(Notation::Dimacs);
    let done = if is_dimacs { reader.read_models() } else { reader.read_lines() };
    done.map_err(|error| match error {
        CheckError::Parse(error) => error.with_help(SHAPE).into(),
        other => other,
    })?;
    reader.place_numbers(text.len());
    let (Reader { mut summary, mut numbers, .. }, lines) = (reader, ClaimLines::new(text));
    numbers.sort_by_key(|number| offset(text, number.source));
    summary.totals = settle(&numbers, summary.placements, options);
    summary.skipped.sort_unstable();
    summary.skipped.iter_mut().for_each(|place| *place = lines.at(*place));
    summary.skipped.dedup();
    Ok(summary)
}

impl<'a> Reader<'a, '_> {
    fn read_lines(&mut self) -> Done {
        let (mut lines, mut buffer, mut above) = (lines(self.text), Vec::new(), None);
        while let Some(line) = lines.next() {
            if !self.read_grid_label(line, above, &lines)? {
                self.read_line(line, &mut buffer)?;
            }
            above = if line.shape == Shape::Frame { above } else { Some(line) };
        }
        self.finish()?;
        self.read_lone_number()
    }

    /// Tells the numbers that stand before byte `end` how many placements they follow.
    fn place_numbers(&mut self, end: usize) {
        let size = self.last_height.filter(|_| self.options.board.is_none()).map(|it| it as u32);
        let unplaced = self.numbers[self.placed_numbers..].iter_mut();
        for number in unplaced.take_while(|number| offset(self.text, number.source) < end) {
            (number.after, number.size) = (self.summary.placements, size);
            self.placed_numbers += 1;
        }
    }

    fn read_line(&mut self, line: Line<'a>, numbers: &mut Vec<i32>) -> Done {
        let Line { shape, whole, content, .. } = line;
        // A title such as `Sorry :(` may leave a bracket open, and data may not.
        let open = || content.rsplit(['[', '(', '{']).next().unwrap_or(content);
        if line.is_unclosed && (!has_prose(content) || open().contains(char::is_numeric)) {
            return Err(self.fault(&whole[whole.len()..], "a bracket is not closed"));
        }
        let list = content.trim_ascii().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let list = list.unwrap_or(content);
        match shape {
            Shape::Blank | Shape::Frame => {
                self.grids.sheet.add_filler(line);
                self.part_squares(shape)
            }
            Shape::Comment => {
                self.grids.sheet.add_gap(Gap::Rule);
                // After a shell's prompt stands a command, and not its output.
                self.read_words(if whole.starts_with("$ ") { &whole[..0] } else { whole });
                Ok(())
            }
            Shape::Fen => {
                self.finish()?;
                let position = from_fen(self.text, fen(content).unwrap_or(content))?;
                self.emit(&Claim::drawn(position, content))
            }
            Shape::Numbers if read_plain_list(list, numbers) && numbers.len() > 2 => {
                self.list(numbers, list)
            }
            Shape::Bits
                if self.is_row_of_bits(whole)
                    && !whole.contains(is_bracket)
                    && whole == content =>
            {
                self.add_rows(whole, false)
            }
            Shape::Bits if is_digits(whole) => self.hold(whole),
            Shape::Cells | Shape::Bits
                if is_boxed(content) || shape == Shape::Cells && !content.contains(is_bracket) =>
            {
                let (label, rest) = whole.split_at(offset(whole, content));
                self.read_beside_row(label);
                self.read_beside_row(&rest[content.len()..]);
                self.add_rows(content, false)
            }
            _ => self.read_numbers(line),
        }
    }

    /// Hands over the grids or squares that were collected.
    pub(super) fn finish(&mut self) -> Done {
        self.finish_grids()?;
        self.finish_squares()
    }

    /// Hands over a placement. Every form ends up here.
    pub(super) fn emit(&mut self, claim: &Claim<'_>) -> Done {
        self.lone_number.take_if(|size| size.parse() == Ok(claim.rows));
        self.read_lone_number()?;
        self.place_numbers(offset(self.text, claim.source));
        self.summary.placements += 1;
        self.last_source_is_digits = Some(claim.list.is_some() && is_digits(claim.source));
        self.last_height = Some(claim.rows as usize);
        self.take.as_mut().map_or(Ok(()), |take| take(claim))
    }

    pub(super) fn fault(&self, part: &str, message: impl Display) -> CheckError {
        blame(self.text, part, message).into()
    }

    pub(super) fn expected(&self, what: &str, found: &str) -> CheckError {
        self.fault(found, format_args!("expected {what}, found `{found:.20}`"))
    }

    /// Hands over a flat list of numbers, in the notation that was asked for.
    pub(super) fn list(&mut self, numbers: &[i32], source: &str) -> Done {
        self.finish()?;
        if numbers.iter().zip(1..5).filter(|&(&number, index)| number == -index).count() > 2 {
            self.summary.hint = Some(Hint::Notation(Notation::Dimacs));
        }
        let has_size = self.lone_number.is_some_and(|size| size.parse() == Ok(numbers.len()));
        let notation = match self.options.notation {
            Some(Notation::Sized) if !has_size => Notation::Sized,
            Some(Notation::Pairs) => Notation::Pairs,
            _ => Notation::Columns,
        };
        self.emit_numbers(numbers, notation, None, source)
    }

    /// `side` is as in [`List`].
    pub(super) fn emit_numbers(
        &mut self,
        numbers: &[i32],
        notation: Notation,
        side: Option<u32>,
        source: &str,
    ) -> Done {
        let default =
            || if notation == Notation::Pairs { self.base_of_squares() } else { Base::One };
        let (base, board) = (self.options.base.unwrap_or_else(default), self.options.board);
        let list = List { numbers, notation, base, side, board, source };
        let hints = || list.other_readings().take(1).flat_map(|(hints, _)| hints);
        self.emit(&list.read().map_err(|why| blame(self.text, source, why).with_hints(hints()))?)
    }

    fn base_of_squares(&self) -> Base {
        *self.base_of_squares.get_or_init(|| {
            let has_0 = |it: List<'_>| it.notation == Notation::Pairs && it.numbers.contains(&0);
            let options = Options { base: Some(Base::One), ..self.options };
            let trial = placements(self.text, options, &mut |claim| {
                if claim.list.is_some_and(has_0) { Err(Error::Cancelled.into()) } else { Ok(()) }
            });
            if matches!(trial, Err(CheckError::Board(_))) { Base::Zero } else { Base::One }
        })
    }

    /// The n that decides doubtful lines. It is the height of the board, or else of the placement
    /// before, or else the length of the file's first plain list or row.
    pub(super) fn usual_height(&self) -> Option<usize> {
        let height = self.options.board.map(|board| board.rows() as usize).or(self.last_height);
        height.or_else(|| *self.first_height.get_or_init(|| first_length(lines(self.text))))
    }
}

/// The length of the first plain list or row among `lines`.
fn first_length(lines: Lines<'_>) -> Option<usize> {
    let length = |text: &str| {
        let text = text.split(['"', '\'']).find(|row| cell_count(row) > 2).unwrap_or(text);
        match is_cells(text) {
            true => ink(text).any(|c| Some(c) != ink(text).next()).then(|| cell_count(text)),
            false => tokens(text).try_fold(0, |count, token| token.number().map(|_| count + 1)),
        }
    };
    let parts = lines.filter(|line| line.shape.is_data()).flat_map(|line| parts(line.content));
    parts.filter_map(|part| length(part.text)).find(|&length| length > 2)
}

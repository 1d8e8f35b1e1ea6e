//! The ways into the [`reader`](super::reader) of placements, and what it gives back.

use std::fmt::Display;

use bezzel_runtime::{Error, Placement, error};
use regex_lite::Regex;

use super::claim::Claim;
use super::comments::{ASP_BLOCK, C_BLOCK, is_comment, without_blocks};
use super::file::within;
use super::options::Options;
use super::reader::{SHAPE, Summary, placements};
use crate::error::{blame, nothing};
use crate::text::{as_shown, simplified};
use crate::{CheckError, Hint, ParseError, ParseErrorKind};

/// The largest file of placements, in bytes.
pub const MAX_PLACEMENT_BYTES: u64 = 1_000_000_000;

/// How many rows [`read_placements`] stores beyond one for each byte of the file.
const SPARE_ROWS: usize = 10_000_000;

/// What is said of a line that was not read.
pub const IN_DOUBT: &str = "this may be part of an answer";

/// The placements in `file`, each for a square board, whether or not they are solutions.
///
/// # Errors
///
/// The first fault in the file. A [`Placement`] cannot hold two queens in a row or one off the
/// board, so those are faults. So are a grid that is not square, and squares that would need over
/// ten million empty rows.
pub fn read_placements(file: impl AsRef<[u8]>) -> Result<Vec<Placement>, ParseError> {
    with_text(file.as_ref(), &Ignored::default(), |text| {
        let (mut all, mut room) = (Vec::new(), text.len() + SPARE_ROWS);
        each_on_board(text, |claim| {
            let limit = format_args!("the empty rows are past the limit of {SPARE_ROWS}");
            let too_many = || claim.blame(text, limit).with_kind(ParseErrorKind::Limit);
            room = room.checked_sub(claim.rows as usize).ok_or_else(too_many)?;
            let fault =
                if claim.is_square() { "two queens share a row" } else { "it is not square" };
            let placement = claim.to_placement().filter(|_| claim.is_square());
            placement.map(|it| all.push(it)).ok_or_else(|| claim.blame(text, fault))
        })?;
        Ok(all)
    })
}

/// Patterns for the lines that are no part of the answer.
#[derive(Clone, Debug, Default)]
pub struct Ignored(Vec<Regex>);

impl Ignored {
    /// Adds a regular expression, or says why `pattern` is none.
    pub fn add(&mut self, pattern: &str) -> Result<(), Error> {
        let invalid = |why| error::invalid_value(format!("a regular expression ({why})"), pattern);
        Regex::new(pattern).map(|regex| self.0.push(regex)).map_err(invalid)
    }
}

/// Calls `read` with the text of a file of placements, in which `ignored` lines are empty comments.
pub fn with_text<T, E: From<ParseError>>(
    file: &[u8],
    Ignored(ignored): &Ignored,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, E> {
    let mut text = as_shown(within(file, MAX_PLACEMENT_BYTES)?);
    if !ignored.is_empty() {
        let kept = |line| if ignored.iter().any(|it| it.is_match(line)) { "//" } else { line };
        let lines = text.lines().flat_map(|line| line.split('\r'));
        text = lines.flat_map(|line| [kept(line), "\n"]).collect();
    }
    let text = simplified(text);
    read(&without_blocks(&without_blocks(&text, C_BLOCK), ASP_BLOCK))
}

/// Calls `take` for each placement. There must be one, and all its queens must lie on the board.
pub(super) fn each_on_board(
    text: &str,
    mut take: impl FnMut(&Claim<'_>) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    let take = &mut |claim: &Claim<'_>| {
        let Some(queen) = claim.outlier else { return Ok(take(claim)?) };
        let fault = format!("queen {queen} is off the {0}x{0} board", claim.rows);
        Err(claim.blame(text, fault).with_kind(ParseErrorKind::OffBoard).into())
    };
    match placements(text, Options::default(), take) {
        Err(CheckError::Parse(error)) => Err(error),
        Ok(Summary { doubt: Some(it), .. }) if !is_comment(it) => Err(blame(text, it, IN_DOUBT)),
        Ok(Summary { placements: 1.., .. }) => Ok(()),
        _ => Err(no_placement(text)),
    }
}

/// The refusal of a file that could pass only if this `part` of its `text` were no answer.
pub fn doubt(text: &str, part: &str, why: impl Display) -> ParseError {
    blame(text, part.trim(), why).ambiguous([Hint::Ignore])
}

/// The error for a `text` that should hold a placement, and holds none.
pub fn no_placement(text: &str) -> ParseError {
    nothing(text, "a placement").with_help(SHAPE)
}

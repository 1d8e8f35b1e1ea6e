//! What is wrong with a file, and where.

use std::fmt::Display;
use std::ops::Range;

use bezzel_runtime::Error;

use crate::format::Hint;

/// How many bytes of a long line are shown on each side of an error.
const CONTEXT: usize = 40;

/// A fault in a file. `Display` gives its line, its column and its cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ParseErrorKind,
    message: String,
    help: Option<String>,
    hints: Vec<Hint>,
    line: usize,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

/// Why a file could not be judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// It could not be read, or could pass only if a line that may be an answer is none.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The constraints do not fit a placement's size, or the board's solutions cannot be listed.
    #[error(transparent)]
    Board(#[from] Error),
}

/// What sort of fault a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// It holds nothing to read.
    Empty,
    /// Something is missing, is not understood, or disagrees with the rest.
    Malformed,
    /// It can be read in more than one way. [`ParseError::hints`] has those that an option picks.
    Ambiguous,
    /// A square, column or diagonal lies outside the board.
    OffBoard,
    /// It is past a stated limit.
    Limit,
}

impl ParseError {
    /// A [`Malformed`](ParseErrorKind::Malformed) fault at the bytes `span` of `text`, for a reader
    /// of one's own. A span that is not within the text is cut to fit.
    pub fn new(text: &str, span: Range<usize>, message: impl Display) -> Self {
        let at = text.floor_char_boundary(span.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        let start = text.ceil_char_boundary(at.saturating_sub(CONTEXT).max(line_start));
        let end = text.floor_char_boundary((at + 2 * CONTEXT).min(line_end));
        Self(Box::new(Details {
            kind: ParseErrorKind::Malformed,
            message: message.to_string().chars().map(printable).collect(),
            help: None,
            hints: Vec::new(),
            line: 1 + text[..line_start].matches('\n').count(),
            column: 1 + text[line_start..at].chars().count(),
            excerpt: text[start..end].to_owned(),
            span: at - start..text.floor_char_boundary(span.end.clamp(at, end)) - start,
        }))
    }

    /// Says what to try, unless something more exact is said already.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    pub(crate) fn with_kind(mut self, kind: ParseErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_hints(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.0.hints.extend(hints);
        self
    }

    /// Makes it a doubt between readings, which `hints` may settle.
    pub(crate) fn ambiguous(self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.with_kind(ParseErrorKind::Ambiguous).with_hints(hints)
    }

    /// Puts what the reader `assumed` before the message.
    pub(crate) fn assuming(mut self, assumed: impl Display) -> Self {
        self.0.message = format!("{assumed}: {}", self.0.message);
        self
    }

    pub(crate) fn without_hints(mut self) -> Self {
        self.0.hints.clear();
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The character in the line, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The line, or the part of a long one around the fault.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// The bytes of the [`excerpt`](Self::excerpt) that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// How the file should be written.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The options that would read the file in another way.
    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// An error at `part`, which is a slice of `text`.
pub(crate) fn blame(text: &str, part: &str, message: impl Display) -> ParseError {
    let start = offset(text, part);
    ParseError::new(text, start..start + part.len(), message)
}

/// The error for a `text` that lacks `what` it should hold.
pub(crate) fn nothing(text: &str, what: &str) -> ParseError {
    match text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(line) => blame(text, line, format_args!("expected {what}, found only other text")),
        None => ParseError::new(text, 0..0, format_args!("expected {what}, found an empty input"))
            .with_kind(ParseErrorKind::Empty),
    }
}

/// Keeps a file's control characters from reaching the terminal.
fn printable(c: char) -> char {
    if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }
}

//! What is wrong with a file, and where.

use std::ops::Range;

/// How many characters of a long line are shown on each side of an error.
const CONTEXT: usize = 40;

/// A fault in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ParseError {
    /// The cause.
    pub message: String,
    /// What to try.
    pub help: Option<Box<str>>,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line, or the part of a long one around the fault.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub span: Range<usize>,
}

impl ParseError {
    pub(crate) fn new(text: &str, span: Range<usize>, message: String) -> Self {
        let line_start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end =
            text[span.start..].find('\n').map_or(text.len(), |newline| span.start + newline);
        let start = text.ceil_char_boundary(span.start.saturating_sub(CONTEXT).max(line_start));
        let end = text.floor_char_boundary((span.start + 2 * CONTEXT).min(line_end));
        Self {
            message,
            help: None,
            line: 1 + text[..line_start].matches('\n').count(),
            column: 1 + text[line_start..span.start].chars().count(),
            excerpt: text[start..end].to_owned(),
            span: span.start - start..span.end.min(end) - start,
        }
    }

    /// Says what to try, unless something more exact is said already.
    #[must_use]
    pub fn help(mut self, help: impl Into<Box<str>>) -> Self {
        self.help.get_or_insert_with(|| help.into());
        self
    }
}

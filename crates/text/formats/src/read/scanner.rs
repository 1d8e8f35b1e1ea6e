//! A cursor over text that knows where each value came from.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use bezzel_runtime::{Board, Square};

use super::comments::is_comment;
use crate::{ParseError, ParseErrorKind};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A value and the bytes of the text that it was read from.
#[derive(Clone, Debug)]
pub(super) struct Located<T> {
    pub(super) value: T,
    pub(super) span: Range<usize>,
}

/// A number that the text has given a name.
pub(super) struct Constant {
    pub(super) name: Located<String>,
    pub(super) value: u64,
    pub(super) is_used: bool,
}

/// Reads numbers and words. White space, commas, semicolons and comments all separate them.
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) position: usize,
    pub(super) constants: BTreeMap<String, Constant>,
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';')
}

/// `#const` and the like are no comments.
fn starts_comment(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'#', next, ..] => !next.is_ascii_alphabetic(),
        [first, ..] => !first.is_ascii_alphanumeric() && is_comment(rest),
        [] => false,
    }
}

impl<'a> Scanner<'a> {
    /// A cursor at the byte `position` of `text`.
    pub(super) fn new(text: &'a str, position: usize) -> Self {
        let text = text.trim_end();
        Self { text, position: position.min(text.len()), constants: BTreeMap::new() }
    }

    /// A second cursor at the same place, to look ahead with. It knows no constants.
    pub(super) fn ahead(&self) -> Self {
        Self { constants: BTreeMap::new(), ..*self }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub(super) fn is_at_semicolon(&self) -> bool {
        self.rest().trim_start().starts_with(';')
    }

    /// Moves to the next thing that is no separator, and returns its first byte.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            let byte = *self.text.as_bytes().get(self.position)?;
            if is_separator(byte) {
                self.position += 1;
            } else if starts_comment(self.rest()) {
                self.skip_line();
            } else {
                return Some(byte);
            }
        }
    }

    /// Whether only separators are left.
    pub(super) fn at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    pub(super) fn skip_line(&mut self) {
        self.position += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    /// Skips a word, or else one character.
    pub(super) fn skip_token(&mut self) {
        if self.word().value.is_empty() {
            self.position = self.text.ceil_char_boundary(self.position + 1);
        }
    }

    /// Takes the word `name`, in any letter case, if it comes next.
    pub(super) fn eat_word(&mut self, name: &str) -> bool {
        let mut ahead = self.ahead();
        let found = ahead.word().value == name;
        self.position = if found { ahead.position } else { self.position };
        found
    }

    /// Takes `token` if it comes next. Otherwise it takes nothing, not even a semicolon.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let start = self.position;
        let found = self.peek().is_some() && self.rest().starts_with(token);
        self.position = if found { self.position + token.len() } else { start };
        found
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(format_args!("`{token}`"))) }
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Located<&'a str> {
        let (start, rest) = (self.position, self.rest());
        let length = rest.bytes().position(|byte| !wanted(byte)).unwrap_or(rest.len());
        self.position += length;
        Located { value: &rest[..length], span: start..self.position }
    }

    /// A name in lower case, which is empty if none comes next.
    pub(super) fn word(&mut self) -> Located<String> {
        self.peek();
        let Located { value, span } =
            self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Located { value: value.to_ascii_lowercase(), span }
    }

    /// A natural number, which the messages call `what`.
    pub(super) fn number(&mut self, what: &str) -> Parsed<Located<u64>> {
        self.peek();
        let start = self.position;
        self.position += usize::from(self.rest().starts_with(['-', '+']));
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        let ends_cleanly = match self.rest().as_bytes() {
            [b'.', next, ..] => !next.is_ascii_digit(),
            [] | [b']' | b')' | b'}' | b'|' | b'.', ..] => true,
            [next, ..] => is_separator(*next) || starts_comment(self.rest()),
        };
        if digits.value.is_empty() || !ends_cleanly {
            self.position = start;
            return Err(self.expected(format_args!("{what} as a whole number")));
        }
        let (span, written) = (start..self.position, &self.text[start..self.position]);
        written.parse().map(|value| Located { value, span: span.clone() }).map_err(|_| {
            let fault =
                if written.starts_with('-') { "cannot be negative" } else { "is too large" };
            ParseError::new(self.text, span, format_args!("{what} {fault}"))
        })
    }

    /// `number` as a side of a board, which the messages call `what`.
    pub(super) fn as_side(&self, number: Located<u64>, what: &str) -> Parsed<Located<u32>> {
        match u32::try_from(number.value) {
            Ok(value @ ..=Board::MAX_SIDE) => Ok(Located { value, span: number.span }),
            _ => Err(self
                .blame(&number, format!("{what} is past the limit of {}", Board::MAX_SIDE))
                .with_kind(ParseErrorKind::Limit)),
        }
    }

    /// The square of `board` that `pair` names, where rows and columns count from `first`.
    pub(super) fn locate(
        &self,
        pair: &Located<[u64; 2]>,
        first: u64,
        board: &Board,
    ) -> Parsed<Square> {
        let index = |written: u64, lines: u32| {
            written.checked_sub(first).filter(|&index| index < lines.into())
        };
        let ([row, column], rows, columns) = (pair.value, board.rows(), board.columns());
        match (index(row, rows), index(column, columns)) {
            (Some(row), Some(column)) => Ok(Square::new(row as u32, column as u32)),
            _ => {
                let why = format!("row {row}, column {column} is off the {rows}x{columns} board");
                let error = self.blame(pair, why).with_kind(ParseErrorKind::OffBoard);
                Err(error.with_help(format!("rows and columns count from {first} here")))
            }
        }
    }

    /// Checks that nothing is left after `what`.
    pub(super) fn finish(&mut self, what: &str) -> Parsed<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected(format_args!("nothing after {what}")))
        }
    }

    /// An error at the next token, which is not `what` it should be.
    pub(super) fn expected(&self, what: impl Display) -> ParseError {
        let mut next = self.ahead();
        next.peek();
        let token = next.take_while(|byte| !is_separator(byte));
        let found = match token.value {
            "" if self.text.is_empty() => "an empty input".to_owned(),
            "" => "the end of the input".to_owned(),
            word => format!("`{word:.20}`"),
        };
        self.blame(&token, format!("expected {what}, found {found}"))
    }

    /// An error at a value that was read earlier.
    pub(super) fn blame<T>(&self, value: &Located<T>, message: impl Display) -> ParseError {
        ParseError::new(self.text, value.span.clone(), message)
    }
}

/// The row and the column of a square, as written.
pub(super) fn pair(row: Located<u64>, column: Located<u64>) -> Located<[u64; 2]> {
    Located { value: [row.value, column.value], span: row.span.start..column.span.end }
}

//! Which format a board is in, and where it starts.

use super::lines::{Line, Shape, is_ruler, lines, size};
use super::scanner::Scanner;
use super::tokens::{is_bracket, words};
use crate::error::offset;
use crate::{BoardFormat, ParseError, ParseErrorKind};

/// The format that the first line of data shows.
pub(super) fn format(text: &str) -> BoardFormat {
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        // Rows of dashes or of empty fields make a grid too.
        let is_bare_row = |line: &Line<'_>| {
            matches!(line.shape, Shape::Blank | Shape::Frame)
                && line.whole.contains(['-', ',', ';', '\t'])
        };
        let is_over_grid = || {
            lines.next_data().map_or_else(
                || lines.clone().filter(is_bare_row).count() > 1,
                |it| it.shape == Shape::Cells,
            )
        };
        if (size(line.whole).is_some() || is_ruler(line.whole)) && is_over_grid() {
            return BoardFormat::Grid;
        }
        return match (language(text, &line), line.shape) {
            (Some(format), _) => format,
            (_, Shape::Cells) => BoardFormat::Grid,
            (_, Shape::Numbers | Shape::Bits) if !line.content.contains(is_bracket) => {
                BoardFormat::P2105
            }
            (_, Shape::Numbers | Shape::Bits | Shape::Chess) => BoardFormat::Placement,
            (_, Shape::Fen) => BoardFormat::Fen,
            _ => continue,
        };
    }
    BoardFormat::Grid
}

/// Adds to `error` why the file was taken to be in this `format`.
pub(super) fn explain(error: ParseError, format: BoardFormat) -> ParseError {
    let start = match format {
        _ if error.kind() == ParseErrorKind::Empty => return error,
        BoardFormat::P2105 => "starts with numbers",
        BoardFormat::Placement => "starts with a list",
        BoardFormat::Param => "starts with a name and its value",
        BoardFormat::Asp => "starts with a fact",
        BoardFormat::Json => "starts with `{`",
        BoardFormat::Fen => "has ranks with `/` between them",
        _ => "looks like no other format",
    };
    error.assuming(format_args!("read as {format}, since it {start}"))
}

/// A scanner at the first line that could say anything about the board.
pub(super) fn below_titles(text: &str) -> Scanner<'_> {
    let is_wrapping = |line: &Line<'_>| match line.shape {
        _ if language(text, line).is_some() => false,
        Shape::Text => is_separator_hint(line.whole) || !may_be_statement(line.whole.trim()),
        shape => !shape.is_data(),
    };
    let first = lines(text).find(|line| !is_wrapping(line));
    Scanner::new(text, first.map_or(text.len(), |line| offset(text, line.whole)))
}

fn may_be_statement(line: &str) -> bool {
    line.contains(['=', '[', '{', '<', '>'])
        || line.contains(":-")
        || line.contains('(') && line.ends_with(['.', ','])
        || line.ends_with(';') && !line.ends_with(";;")
        || line.ends_with('.') && words(line).count() == 1
}

/// The first line of a spreadsheet's export, such as `sep=;`.
fn is_separator_hint(line: &str) -> bool {
    words(line).next().is_some_and(|word| word.eq_ignore_ascii_case("sep="))
}

/// The named language that `line` starts a statement of.
fn language(text: &str, line: &Line<'_>) -> Option<BoardFormat> {
    let start = line.whole.trim_start();
    match line.shape {
        Shape::Comment => {
            let directive = start.strip_prefix('#')?.split(' ').next()?.to_ascii_lowercase();
            let is_directive =
                ["const", "show", "include"].contains(&directive.trim_end_matches('.'));
            return (is_directive && start.contains('.')).then_some(BoardFormat::Asp);
        }
        Shape::Blank | Shape::Frame => return None,
        _ if is_separator_hint(start) => return None,
        _ => {}
    }
    let mut scanner = Scanner::new(text, offset(text, start));
    if scanner.eat("{") {
        let is_list = scanner.peek().is_some_and(|byte| byte.is_ascii_digit() || byte == b'{');
        return (!is_list && line.shape != Shape::Cells).then_some(BoardFormat::Json);
    }
    let name = scanner.word().value;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let is_key =
        |scanner: &mut Scanner<'_>| scanner.eat_word("be") || scanner.eat("=") && !scanner.eat("=");
    // A legend, such as `Q = queen`.
    let is_legend =
        matches!(name.as_str(), "q" | "x") && !start.contains(|c: char| c.is_ascii_digit());
    if matches!(name.as_str(), "language" | "letting")
        || name == "int" && scanner.eat(":")
        || is_key(&mut scanner.ahead()) && !is_legend && line.shape != Shape::Cells
    {
        return Some(BoardFormat::Param);
    }
    // A title may have brackets too, but seldom a bare number in them.
    let has_number = scanner.eat("(") && (scanner.number("").is_ok() || start.contains(")."));
    (has_number && (start.contains(").") || !start.ends_with(')') || !start.contains(" (")))
        .then_some(BoardFormat::Asp)
}

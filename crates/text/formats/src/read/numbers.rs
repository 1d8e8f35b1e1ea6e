//! Finds placements among the numbers, words and brackets of one line, by their shape.
//!
//! Two numbers in brackets are a square, and three or more in a row go to [`lists`](super::lists).
//! Words are labels, so `Best: array([2, 4, 1, 3]) cost: 0` needs no rule of its own.

use bezzel_runtime::Board;

use super::lines::{Line, Shape, is_cells};
use super::pending::Form;
use super::reader::{Done, Reader};
use super::remarks::is_shuffled;
use super::row::Gap;
use super::sheet::cell_count;
use super::tokens::{
    Kind, Part, QUEEN_ATOMS, SIZE_ATOMS, Token, has_prose, is_digits, is_gap, is_one_of, parts,
    tokens,
};
use crate::error::{blame, offset};
use crate::{Expect, Hint};

/// The labels that the two numbers of a square may have, as in `{"row": 1, "col": 3}`.
const AXES: [&str; 9] = ["row", "col", "column", "r", "c", "x", "y", "i", "j"];

/// The JSON keys whose value is a list of columns, however short.
const LIST_KEYS: [&str; 2] = [r#""columns""#, r#""solution""#];

/// What a line has given so far.
#[derive(Default)]
pub(super) struct Found<'a> {
    line: &'a str,
    pub(super) has_words: bool,
    /// Whether it came after a number such as `3:`.
    is_numbered: bool,
    /// How many numbers it holds, counted only up to three.
    numbers: usize,
    /// Whether anything in it has been read.
    pub(super) is_read: bool,
    /// The rest of the line after that, and what stands before the squares.
    unread: &'a str,
    label: &'a str,
    /// The squares in the open brackets, their name if they have one, and where they start.
    pub(super) pairs: Vec<[i32; 2]>,
    name: &'a str,
    source: &'a str,
    /// Whether another list, or a key for one, came just before. Two numbers are then no square.
    pub(super) expects_list: bool,
    /// The numbers that belong to no list.
    pub(super) loose: Vec<Token<'a>>,
}

impl<'a> Found<'a> {
    /// Moves on to the end of `part`, and returns what stands before it.
    pub(super) fn pass(&mut self, part: &str) -> &'a str {
        let (before, rest) = self.unread.split_at(offset(self.unread, part));
        self.unread = &rest[part.len()..];
        before
    }
}

impl<'a> Reader<'a, '_> {
    /// Reads any line that is not plainly a row, a list or a comment.
    pub(super) fn read_numbers(&mut self, line: Line<'a>) -> Done {
        let Line { shape, whole, content, .. } = line;
        let has_words = matches!(shape, Shape::Numbers | Shape::Text) && has_label(content);
        let has_title = has_prose(&whole[..offset(whole, content)]);
        let mut found = Found {
            unread: if has_title { whole } else { &whole[offset(whole, content)..] },
            has_words,
            numbers: tokens(content).filter_map(Token::number).take(3).count(),
            is_numbered: offset(whole, content) > 0,
            line: content,
            ..Found::default()
        };
        for part in parts(content) {
            self.read_part(part, &mut found)?;
            if part.ends_group {
                self.grids.sheet.add_gap(Gap::Title);
                found.expects_list = false;
                // Among words, one pair is more often a size or a move than a placement.
                if found.pairs.len() > usize::from(has_words) {
                    self.emit_pairs(&mut found)?;
                }
            }
        }
        // A solver writes an answer on each line, but facts, which end with a dot, go on.
        let are_facts = is_one_of(found.name, &QUEEN_ATOMS) && content.contains(").");
        let is_move = has_words && found.pairs.len() == 2 && self.usual_height() > Some(3);
        if found.pairs.len() > 1 && !are_facts && !is_move {
            self.emit_pairs(&mut found)?;
        }
        if found.is_read && found.pairs.is_empty() {
            self.read_words(found.unread);
            return Ok(());
        }
        self.read_short_line(whole, &found)
    }

    /// Reads a line with too few numbers for a placement: one square, one number, or a remark.
    fn read_short_line(&mut self, whole: &'a str, found: &Found<'a>) -> Done {
        let Found { line: content, has_words, is_numbered, .. } = *found;
        let is_bare = tokens(content).all(|it| !matches!(it.kind, Kind::Word | Kind::Link));
        // `[2,4]` is how `list` writes two rows.
        let may_be_list =
            content.contains(']') || self.options.board.is_some_and(|it| it.rows() == 2);
        let fits_board = |digits: &str| {
            self.options.board.is_some_and(|it| [1, digits.len()].contains(&(it.rows() as usize)))
        };
        let numbers = Vec::from_iter(tokens(whole).filter_map(key_or_number).take(4));
        match (&found.pairs[..], &found.loose[..], &numbers[..]) {
            (pair @ [_], [], _) if is_bare && may_be_list => {
                self.add_squares(Form::Bare, pair, whole)
            }
            (pairs @ [_, ..], ..) if !has_words => self.add_squares(Form::Marked, pairs, whole),
            (pair @ [_], ..) => self.add_squares(Form::Worded, pair, whole),
            ([], [one], _)
                if is_digits(one.text)
                    && (is_bare && (!is_numbered || fits_board(one.text))
                        || self.is_digit_list(one.text, whole)) =>
            {
                self.hold(one.text)
            }
            ([], [_, _], &[.., row, column]) if is_bare => {
                self.add_squares(Form::Bare, &[[row, column]], whole)
            }
            ([], _, &([row, column] | [_, row, column])) => {
                self.add_squares(Form::Worded, &[in_order(whole, [row, column])], whole)
            }
            _ => self.read_remark(whole),
        }
    }

    /// Whether `digits` are a placement, as in `Solution: 2413` and not in `Steps: 1207`.
    fn is_digit_list(&self, digits: &str, line: &str) -> bool {
        let label = line.to_lowercase().replace("solutions", "");
        let is_named =
            ["solution", "board", "queen", "best", "answer"].iter().any(|it| label.contains(it));
        let is_named = (is_named || !has_prose(line)) && self.options.expect != Expect::Count;
        let fits =
            || is_shuffled(digits) && self.usual_height().is_none_or(|it| it == digits.len());
        let is_last = line.trim_end_matches(is_gap).ends_with(digits);
        is_last
            && (4..=10).contains(&digits.len())
            && (is_named && self.are_columns(digits) || fits())
    }

    fn emit_pairs(&mut self, found: &mut Found<'a>) -> Done {
        found.is_read = true;
        self.finish()?;
        self.read_words(found.label);
        self.emit_squares(Form::Marked, &std::mem::take(&mut found.pairs), found.source)
    }

    /// Reads the text between two brackets: a row, a size, a square, a dictionary, or lists.
    fn read_part(&mut self, part: Part<'a>, found: &mut Found<'a>) -> Done {
        let Part { text, name, is_leaf, depth, .. } = part;
        if !is_leaf && text.chars().all(is_gap) {
            return Ok(());
        }
        let before = &found.line[..offset(found.line, text)];
        let key = before.strip_suffix('[').unwrap_or_default().trim_end_matches([' ', ':']);
        found.expects_list =
            is_leaf && (found.expects_list || LIST_KEYS.iter().any(|it| key.ends_with(it)));
        // The `x` of `f(x)` is no row.
        let holds_cells = || match cell_count(text) {
            0 => text.contains([',', '"', '\'']),
            cells => (!found.has_words || depth > 1 || cells > 3) && is_cells(text),
        };
        // In `6: 10`, the 10 is a column.
        let is_column = text.len() < 5 && !is_leaf && found.is_numbered;
        if !is_column && self.is_row_of_bits(text) || is_leaf && holds_cells() {
            found.is_read = true;
            self.read_beside_row(found.pass(text));
            return self.add_rows(text, is_leaf);
        }
        let items = tokens(text).filter(|token| !matches!(token.kind, Kind::Comment | Kind::Close));
        let is_axis = |it: Token<'_>| it.kind != Kind::Word || is_one_of(it.text, &AXES);
        match Vec::from_iter(items.clone().filter_map(Token::number).take(3))[..] {
            _ if !is_leaf => {}
            [side] if is_one_of(name, &SIZE_ATOMS) => {
                self.squares.side =
                    self.squares.side.max(side.clamp(0, Board::MAX_SIDE as i32) as u32);
                found.is_read |= !found.has_words;
                self.read_words(found.pass(text));
                return Ok(());
            }
            [_, _] if name == "block" => {
                let error = || blame(self.text, name, "a blocked square belongs to the board");
                self.options.board.ok_or_else(|| error().with_hints([Hint::Board]))?;
                found.is_read = true;
                self.read_words(found.pass(text));
                return Ok(());
            }
            [row, column] if items.clone().all(is_axis) && !found.expects_list => {
                let label = found.pass(text);
                if found.pairs.is_empty() {
                    (found.name, found.source, found.label) = (name, text, label);
                } else if name != found.name
                    && [name, found.name].iter().any(|it| is_one_of(it, &QUEEN_ATOMS))
                {
                    return Err(self.expected("only queens", name));
                }
                found.pairs.push(in_order(text, [row, column]));
                return Ok(());
            }
            [_] if !found.pairs.is_empty() && name == found.name && !has_prose(text) => {
                return Err(self.expected("a row and a column", text));
            }
            // Among words, a number in brackets is more often an index than a short list.
            ref few @ ([] | [_] | [_, _])
                if items.clone().count() == few.len()
                    && (found.expects_list
                        || !found.has_words && found.numbers == few.len()
                        || text.is_empty() && before.ends_with('[')) =>
            {
                return self.read_list(few, text, found);
            }
            _ => {}
        }
        let mut bodies = [text].into_iter().chain(text.split_once(':').map(|(_, body)| body));
        let Some(body) = bodies.find(|it| is_dictionary(it, if is_leaf { 2 } else { 3 })) else {
            return self.read_lists(part, found);
        };
        let numbers = Vec::from_iter(tokens(body).filter_map(key_or_number));
        let (pairs, _) = numbers.as_chunks::<2>();
        // Keys that only name the rows in turn say nothing of the base of the columns.
        if self.options.board.is_none_or(|board| board.rows() as usize == pairs.len())
            && pairs.iter().zip(pairs[0][0].clamp(0, 1)..).all(|(pair, row)| pair[0] == row)
            && self.options.notation.is_none()
        {
            return self.read_list(&Vec::from_iter(pairs.iter().map(|it| it[1])), body, found);
        }
        (found.pairs, found.source, found.label) = (pairs.to_vec(), body, found.pass(body));
        self.emit_pairs(found)
    }

    /// Hands over a list that stands in a longer line.
    pub(super) fn read_list(&mut self, list: &[i32], text: &'a str, found: &mut Found<'a>) -> Done {
        found.is_read = true;
        self.finish()?;
        self.read_words(found.pass(text));
        self.list(list, text.trim_start_matches(is_gap))
    }

    /// Reads what stands beside a row of a grid, unless it is only that row's number.
    pub(super) fn read_beside_row(&mut self, label: &'a str) {
        if has_prose(label) && !label.to_lowercase().contains("row") {
            self.read_words(label);
        }
    }
}

/// Whether `line` has a word other than the name of an atom such as `queen(1,2)`.
fn has_label(line: &str) -> bool {
    let is_atom = |name| {
        (is_one_of(name, &QUEEN_ATOMS) || is_one_of(name, &SIZE_ATOMS) || name == "block")
            && line[offset(line, name) + name.len()..].trim_start().starts_with('(')
    };
    let words = tokens(line).filter(|token| token.kind == Kind::Word);
    let mut names = words.map(|word| word.text.trim_start_matches('.'));
    line.contains(char::is_alphabetic)
        && names.any(|name| name.contains(char::is_alphabetic) && !is_atom(name))
}

/// A number, or the number in a key such as `Q3` or `row3`.
fn key_or_number(token: Token<'_>) -> Option<i32> {
    let digits = token.text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    let name = token.text[..offset(token.text, digits)].trim_end_matches('_');
    token.number().or_else(|| {
        digits.parse().ok().filter(|_| name.len() == 1 || is_one_of(name, &["queen", "row", "col"]))
    })
}

/// Whether `text` maps at `least` so many rows to columns, as `1: 2, 2: 4` and `Q1=2 Q2=4` do.
fn is_dictionary(text: &str, least: usize) -> bool {
    let fits = |(token, place): (Token<'_>, _)| match place {
        0 => key_or_number(token).is_some(),
        1 => token.kind == Kind::Link,
        _ => token.number().is_some(),
    };
    let items = tokens(text).filter(|token| token.kind != Kind::Comment);
    let is_whole = |count: usize| count.is_multiple_of(3) && count >= 3 * least;
    items.clone().zip((0..3).cycle()).all(fits) && is_whole(items.count())
}

/// The two numbers of `text` as a row and a column, even if it names the column first.
fn in_order(text: &str, [first, second]: [i32; 2]) -> [i32; 2] {
    let text = if text.contains(char::is_alphabetic) { text.to_lowercase() } else { String::new() };
    if text.find("col").zip(text.find("row")).is_some_and(|(column, row)| column < row) {
        [second, first]
    } else {
        [first, second]
    }
}

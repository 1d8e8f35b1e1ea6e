//! The tokenizer: a line's numbers, words and brackets.

use super::comments::is_error_value;
use crate::error::offset;

/// The ASP atoms that give the size of the board, as `board(8)` does.
pub(super) const SIZE_ATOMS: [&str; 5] = ["board", "size", "num", "row", "col"];

/// The ASP atoms that place a queen.
pub(super) const QUEEN_ATOMS: [&str; 2] = ["queen", "q"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number, such as `3`, `3.0` or `np.int64(3)`. One too large for the type is clamped.
    Number(i32),
    Word,
    Open,
    Close,
    /// `:`, `=` or an arrow, which joins a label to its value.
    Link,
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
}

impl Token<'_> {
    pub(super) fn number(self) -> Option<i32> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// The 0 or 1 of a matrix, which may be written as `False` or `True`.
    pub(super) fn bit(self) -> Option<i32> {
        let word = self.text.strip_prefix("np.").unwrap_or(self.text).trim_end_matches('_');
        match self.kind {
            Kind::Number(number @ (0 | 1)) => Some(number),
            Kind::Word if word.eq_ignore_ascii_case("false") => Some(0),
            Kind::Word if word.eq_ignore_ascii_case("true") => Some(1),
            _ => None,
        }
    }
}

/// The tokens of `text`. Spaces, line breaks, commas, semicolons, bars and quotes only part them.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_gap(byte.into()))?..];
        let (kind, length) = match rest.chars().next()? {
            '0'..='9' => plain_number(rest).unwrap_or_else(|| word_or_number(rest)),
            '-' | '=' if rest[1..].starts_with('>') => (Kind::Link, 2),
            link @ (':' | '=' | '→') => (Kind::Link, link.len_utf8()),
            '[' | '(' | '{' | '<' => (Kind::Open, 1),
            ']' | ')' | '}' | '>' => (Kind::Close, 1),
            _ if starts_comment(rest) => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            _ => word_or_number(rest),
        };
        let text;
        (text, rest) = rest.split_at(length);
        Some(Token { kind, text })
    })
}

/// A short cut for the commonest token: digits, and then a separator or a closing bracket.
fn plain_number(rest: &str) -> Option<(Kind, usize)> {
    let length = rest.bytes().take_while(u8::is_ascii_digit).count();
    let ends = matches!(rest.as_bytes().get(length), None | Some(b' ' | b',' | b']' | b')'));
    Some((Kind::Number(rest[..length].parse().ok().filter(|_| ends)?), length))
}

/// A `#` may also be a blocked square or mean "number", so it needs prose after it.
fn starts_comment(rest: &str) -> bool {
    let is_remark =
        |rest: &str| starts_with_prose(rest.trim_start_matches('#').trim_start_matches(' '));
    rest.starts_with('%')
        || rest.starts_with("//")
        || rest.starts_with('#') && is_remark(rest) && !is_error_value(rest)
}

/// The kind and the length of the token that `rest` starts with.
fn word_or_number(rest: &str) -> (Kind, usize) {
    let ends_word = |&(at, c): &(usize, char)| match c {
        '-' | '/' => at > 0 && ["->", "//"].iter().any(|mark| rest[at..].starts_with(mark)),
        // The colons of a time such as 12:30:45 are part of it.
        ':' => !is_time(rest) || at > 5,
        _ => !is_ink(c) || matches!(c, '=' | '→'),
    };
    let (word, after) =
        rest.split_at(rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at));
    let wrapped = || {
        let inside = after.strip_prefix(['(', '['])?;
        let number = inside.split(|c| !is_ink(c)).next()?;
        let is_wrapper =
            inside[number.len()..].starts_with([')', ']']) && !is_one_of(word, &SIZE_ATOMS);
        Some((
            Kind::Number(clamped(number).filter(|_| is_wrapper)?),
            offset(rest, number) + number.len() + 1,
        ))
    };
    clamped(word)
        .map(|number| (Kind::Number(number), word.len()))
        .or_else(wrapped)
        .unwrap_or((Kind::Word, word.len()))
}

fn is_time(rest: &str) -> bool {
    matches!(rest.as_bytes(), [b'0'..=b'2', _, b':', b'0'..=b'5', _, b':', b'0'..=b'5', ..])
}

fn clamped(word: &str) -> Option<i32> {
    let number = whole_number(word).or_else(|| is_digits(word).then_some(i64::MAX))?;
    Some(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

/// An integer, or a float that is one: `2.`, `2.0` or `2e+00`. `1.000` is none, as it may mean a
/// thousand.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    word.parse().ok().or_else(|| match word.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') => {
            whole.parse().ok().filter(|_| zeros.len() != 3)
        }
        _ => {
            let float: f64 = word.parse().ok().filter(|_| word.contains(['e', 'E']))?;
            (float.fract() == 0.0 && float.abs() < EXACT_BELOW).then_some(float as i64)
        }
    })
}

/// Reads `text` into `numbers` if it is nothing but numbers, spaces and commas. This is the fast
/// path for a list that may be a gigabyte long.
pub(super) fn read_plain_list(text: &str, numbers: &mut Vec<i32>) -> bool {
    let (bytes, mut at) = (text.as_bytes(), 0);
    numbers.clear();
    loop {
        // Eight bytes at a time, while a number and its separator lie within them.
        while let Some(&word) = bytes[at..].first_chunk() {
            let Some((number, length)) = leading_number(u64::from_le_bytes(word)) else { break };
            if !matches!(bytes.get(at + length), Some(b' ' | b',')) {
                break;
            }
            numbers.push(number);
            at += length + 1;
        }
        let length = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match (text[at..at + length].parse(), bytes.get(at)) {
            (Ok(number), _) => numbers.push(number),
            (_, Some(b' ' | b',')) => at += 1,
            (_, next) => return next.is_none(),
        }
        at += length;
    }
}

/// The value and the length of the digits that the eight bytes of `word` start with.
fn leading_number(word: u64) -> Option<(i32, usize)> {
    const ONES: u64 = u64::MAX / 255;
    let digits = word ^ (ONES * u64::from(b'0'));
    // A carry out of a byte spoils only the bytes after one that is no digit.
    let others = (digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xf0);
    let length = others.trailing_zeros() / 8;
    let digits = digits.checked_shl(64 - 8 * length)?;
    let twos = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100).wrapping_add(twos >> 16) & 0x0000_ffff_0000_ffff;
    Some((((fours as u32) * 10_000 + (fours >> 32) as u32) as i32, length as usize))
}

/// The text between one bracket and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'a> {
    pub(super) text: &'a str,
    /// The word that touches its opening bracket, as `queen` does in `queen(1,2)`.
    pub(super) name: &'a str,
    /// How many brackets are open around it.
    pub(super) depth: usize,
    /// Whether it fills a pair of brackets that holds no others.
    pub(super) is_leaf: bool,
    /// Whether it ends a pair of brackets that holds others.
    pub(super) ends_group: bool,
}

/// Cuts `text` at each bracket. A bracket that closes nothing, as in `1)`, is left in its part.
pub(super) fn parts(text: &str) -> impl Iterator<Item = Part<'_>> + Clone {
    let (mut tokens, mut next_start, mut depth, mut opened_by) = (tokens(text), Some(0), 0, None);
    std::iter::from_fn(move || {
        let start = next_start?;
        let bracket =
            tokens.find(|it| it.kind == Kind::Open || it.kind == Kind::Close && depth > 0);
        let end = bracket.map_or(text.len(), |bracket| offset(text, bracket.text));
        let (inside, closes) =
            (&text[start..end], bracket.is_some_and(|it| it.kind == Kind::Close));
        let is_leaf = closes && opened_by.is_some();
        let part = Part {
            text: inside,
            name: opened_by.unwrap_or(""),
            depth,
            is_leaf,
            ends_group: closes && !is_leaf,
        };
        next_start = bracket.map(|_| end + 1);
        opened_by = inside.rsplit(|c: char| !c.is_alphanumeric()).next().filter(|_| !closes);
        depth = if closes { depth - 1 } else { depth + 1 };
        Some(part)
    })
}

/// Whether `c` may stand between cells or numbers.
pub(super) fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | ',' | ';' | '|' | '"' | '\'')
}

pub(super) fn is_bracket(c: char) -> bool {
    matches!(c, '[' | '(' | '{' | '<' | ']' | ')' | '}' | '>')
}

/// Whether `c` is "ink": a cell or part of a word, and so neither a separator nor a bracket.
pub(super) fn is_ink(c: char) -> bool {
    !is_gap(c) && !is_bracket(c)
}

pub(super) fn ink(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| is_ink(c))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| !is_ink(c)).filter(|word| !word.is_empty())
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether some grid might draw a square with `c`.
pub(super) fn is_symbol(c: char) -> bool {
    matches!(c.to_ascii_lowercase(), 'q' | 'x' | 'o' | '0' | '1')
        || !c.is_alphanumeric() && !matches!(c, ':' | '=' | '/' | char::REPLACEMENT_CHARACTER)
}

/// Prose is two letters in a row that are not both cells, so `no` is prose and `xQ` is not.
pub(super) fn has_prose(text: &str) -> bool {
    text.char_indices().any(|(at, _)| starts_with_prose(&text[at..]))
}

fn starts_with_prose(text: &str) -> bool {
    let letters =
        text.chars().take(2).filter(|&c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER);
    letters.clone().count() == 2 && !letters.clone().all(is_symbol)
}

//! Files of named numbers and lists of pairs: CSPLib's `param`, and JSON.
//!
//! JSON goes through the same reader, and not a JSON library, so that a square off the board has
//! a line, and a key given twice is caught.

use std::cell::Cell;

use bezzel_runtime::{Board, Diagonal, Rules};

use super::constants::Span;
use super::file::{BoardFile, ON_BOARD, rectangle, within_limit};
use super::scanner::{Located, Parsed, Scanner, pair};
use crate::ParseErrorKind;

const PARAM_KEYS: [&str; 5] = ["n", "blocks", "init", "diags", "numdiags"];
const JSON_KEYS: &[&str] =
    &["n", "height", "width", "rules", "numqueens", "blocks", "init", "diags", "regions"];

type Pairs = Vec<Located<[u64; 2]>>;

#[derive(Default)]
struct Values {
    n: Option<Located<u32>>,
    height: Option<Located<u32>>,
    width: Option<Located<u32>>,
    rules: Option<Located<Rules>>,
    numqueens: Option<Located<u64>>,
    numdiags: Option<Located<u64>>,
    blocks: Pairs,
    init: Pairs,
    diags: Pairs,
    /// A board with nothing else yet.
    regions: Option<Located<Board>>,
    given: Vec<String>,
}

pub(super) fn param(mut scanner: Scanner<'_>, diagonals: usize) -> Parsed<BoardFile> {
    let mut values = Values::default();
    if scanner.eat_word("language") {
        scanner.skip_line();
    }
    while !scanner.at_end() {
        if scanner.eat_word("int") {
            scanner.expect(":")?;
        }
        scanner.eat_word("letting");
        let key = scanner.word();
        let is_assigned = scanner.eat_word("be") || scanner.eat("=");
        let is_number = is_assigned && scanner.peek().is_some_and(|byte| byte.is_ascii_digit());
        if is_number && !key.value.is_empty() && !PARAM_KEYS.contains(&key.value.as_str()) {
            let value = scanner.number("a constant")?;
            scanner.define(key, value.value)?;
            continue;
        }
        require_known(&scanner, &key, &PARAM_KEYS)?;
        if !is_assigned {
            return Err(scanner.expected("`=`"));
        }
        values.read(&mut scanner, &key)?;
        if let Some(n) = values.n.as_ref().filter(|_| key.value == "n") {
            scanner.define(key, n.value.into())?;
        }
    }
    // A number that nothing here uses may be one that the model takes as a constraint.
    let mut unused = scanner.constants.values().filter(|constant| !constant.is_used);
    unused.try_for_each(|constant| require_known(&scanner, &constant.name, &PARAM_KEYS))?;
    values.into_board(&scanner, 1, diagonals)
}

pub(super) fn json(mut scanner: Scanner<'_>, diagonals: usize) -> Parsed<BoardFile> {
    let mut values = Values::default();
    scanner.expect("{")?;
    while !scanner.eat("}") {
        if !scanner.eat("\"") {
            return Err(scanner.expected("a key in quotes, or `}`"));
        }
        let key = scanner.word();
        require_known(&scanner, &key, JSON_KEYS)?;
        scanner.expect("\"")?;
        scanner.expect(":")?;
        values.read(&mut scanner, &key)?;
    }
    scanner.finish("`}`")?;
    values.into_board(&scanner, 0, diagonals)
}

fn require_known(scanner: &Scanner<'_>, key: &Located<String>, known: &[&str]) -> Parsed<()> {
    let error = match key.value.as_str() {
        name if known.contains(&name) => return Ok(()),
        "" => scanner.expected("a key"),
        name => scanner.blame(key, format!("unknown key `{name:.40}`")),
    };
    Err(error.with_help(format!("the keys are `{}`", known.join("`, `"))))
}

/// A list of pairs: `[[1,2],[3,4]]`, with or without the index domains of Essence′, or MiniZinc's
/// `[|1,2|3,4|]` or `array2d(1..2,1..2,[1,2,3,4])`.
fn pairs(scanner: &mut Scanner<'_>) -> Parsed<Pairs> {
    let mut pairs = Pairs::new();
    let mut indices = None;
    if scanner.eat_word("array2d") {
        scanner.expect("(")?;
        indices = Some(scanner.range("an index")?);
        let columns = scanner.range("an index")?;
        require_length(scanner, &columns, 2)?;
    }
    scanner.expect("[")?;
    let has_bars = scanner.eat("|");
    while !(end_of_list(scanner, pairs.len())? || has_bars && scanner.eat("|]")) {
        let is_nested = !has_bars && indices.is_none();
        if is_nested && !scanner.eat("[") {
            return Err(scanner.expected("a pair in brackets, or `]`"));
        }
        let pair = pair(scanner.term("a row")?, scanner.term("a column")?);
        let count = pairs.len() as u64 + 1;
        within_limit(count, "pairs in a list", |message| scanner.blame(&pair, message))?;
        pairs.push(pair);
        if has_bars {
            scanner.expect("|")?;
        } else if is_nested && !end_of_list(scanner, 2)? {
            return Err(scanner.expected("`]`"));
        }
    }
    if let Some(indices) = indices {
        require_length(scanner, &indices, pairs.len())?;
        scanner.expect(")")?;
    }
    Ok(pairs)
}

/// Takes the end of a list of `length` items if it comes next: `]`, or `; int(1..2)]`.
fn end_of_list(scanner: &mut Scanner<'_>, length: usize) -> Parsed<bool> {
    if matches!(scanner.peek(), Some(b'i' | b'I')) && scanner.eat_word("int") {
        scanner.expect("(")?;
        let indices = scanner.range("an index")?;
        require_length(scanner, &indices, length)?;
        scanner.expect(")")?;
        return scanner.expect("]").map(|()| true);
    }
    Ok(scanner.eat("]"))
}

fn require_length(scanner: &Scanner<'_>, indices: &Span, length: usize) -> Parsed<()> {
    let stated = indices.length();
    if stated != length as u64 {
        return Err(
            scanner.blame(indices, format!("these are {stated} indices for {length} items"))
        );
    }
    Ok(())
}

fn rules(scanner: &mut Scanner<'_>) -> Parsed<Located<Rules>> {
    scanner.expect("\"")?;
    let name = scanner.take_while(|byte| !matches!(byte, b'"' | b'\n'));
    let value = name.value.parse().map_err(|error| scanner.blame(&name, error))?;
    scanner.expect("\"")?;
    Ok(Located { value, span: name.span })
}

fn regions(scanner: &mut Scanner<'_>) -> Parsed<Located<Board>> {
    if scanner.peek() != Some(b'[') {
        return Err(scanner.expected("a list of rows"));
    }
    let (depth, is_closed) = (Cell::new(0), Cell::new(false));
    let list = scanner.take_while(|byte| {
        depth.set(depth.get() + i32::from(byte == b'[') - i32::from(byte == b']'));
        !is_closed.replace(is_closed.get() || depth.get() == 0)
    });
    Ok(Located { value: super::regions::board(scanner.text, list.value)?, span: list.span })
}

impl Values {
    /// Reads the value of a known key.
    fn read(&mut self, scanner: &mut Scanner<'_>, key: &Located<String>) -> Parsed<()> {
        if self.given.contains(&key.value) {
            let error = scanner.blame(key, format!("`{}` is given twice", key.value));
            return Err(error.with_help("keep one of them"));
        }
        match self.given.push_mut(key.value.clone()).as_str() {
            "n" => self.n = Some(scanner.side("the size")?),
            "height" => self.height = Some(scanner.side("the height")?),
            "width" => self.width = Some(scanner.side("the width")?),
            "rules" => self.rules = Some(rules(scanner)?),
            "numqueens" => self.numqueens = Some(scanner.number("the number of queens")?),
            "numdiags" => self.numdiags = Some(scanner.term("a count of diagonals")?),
            "regions" => self.regions = Some(regions(scanner)?),
            "blocks" => self.blocks = pairs(scanner)?,
            "init" => self.init = pairs(scanner)?,
            _ => self.diags = pairs(scanner)?,
        }
        Ok(())
    }

    /// Blocked squares count from `first_block`, and everything else from 0.
    fn into_board(
        self,
        scanner: &Scanner<'_>,
        first_block: u64,
        most_diagonals: usize,
    ) -> Parsed<BoardFile> {
        let (height, width) = match (self.n, self.height, self.width) {
            (Some(n), None, None) => (n.value, n.value),
            (None, Some(height), Some(width)) => (height.value, width.value),
            (Some(n), ..) => {
                return Err(scanner.blame(&n, "give `n`, or `height` and `width`, but not both"));
            }
            (None, None, None) if let Some(it) = &self.regions => {
                (it.value.rows(), it.value.rows())
            }
            (None, None, None) => return Err(scanner.expected("the size `n`")),
            (None, ..) => return Err(scanner.expected("both `height` and `width`")),
        };
        let mut board = match self.regions {
            Some(it) if [height, width] != [it.value.rows(); 2] => {
                let side = it.value.rows();
                return Err(scanner.blame(
                    &it,
                    format!("these regions are {side}x{side}, and the board is {height}x{width}"),
                ));
            }
            Some(regions) => regions.value,
            None => rectangle(height, width),
        };
        if let Some(rules) = self.rules {
            board.set_rules(rules.value).map_err(|error| scanner.blame(&rules, error))?;
        }
        if let Some(queens) = self.numqueens {
            let too_many = |_| scanner.blame(&queens, "the number of queens is too large");
            board.set_queens(queens.value.try_into().map_err(too_many)?);
        }
        for pair in &self.blocks {
            board.block(scanner.locate(pair, first_block, &board)?).expect(ON_BOARD);
        }
        for pair in &self.init {
            board.place(scanner.locate(pair, 0, &board)?).expect(ON_BOARD);
        }
        let diags = self.diags;
        if let Some(stated) = self.numdiags.filter(|stated| stated.value != diags.len() as u64) {
            let message =
                format!("`numdiags` is {}, but `diags` lists {}", stated.value, diags.len());
            return Err(scanner.blame(&stated, message).with_help("make them agree"));
        }
        for (index, pair) in diags.iter().enumerate() {
            let [value, kind] = pair.value;
            if height == 0 || width == 0 || value >= u64::from(height + width - 1) {
                let message = format!("diagonal {value} is off the {height}x{width} board");
                let error = scanner.blame(pair, message).with_kind(ParseErrorKind::OffBoard);
                return Err(error.with_help("diagonals go from 0 to 2n - 2"));
            } else if kind > 1 {
                let error = scanner.blame(pair, format!("a diagonal's kind is 0 or 1, not {kind}"));
                let help = "`[v,1]` excludes row + col = v, and `[v,0]` row - col + n - 1 = v";
                return Err(error.with_help(help));
            }
            let falling = Diagonal::Falling(value as i64 + 1 - i64::from(width));
            let diagonal = if kind == 0 { falling } else { Diagonal::Rising(value as i64) };
            if index < most_diagonals {
                board.exclude(diagonal).expect(ON_BOARD);
            }
        }
        Ok(BoardFile { diagonals: diags.len(), ..BoardFile::new(board) })
    }
}

//! The facts of answer set programming: `num(1..N).` or `board(N).`, `block(R,C).` and
//! `queen(R,C).`

use bezzel_runtime::Board;

use super::constants::Span;
use super::file::{ON_BOARD, rectangle, within_limit};
use super::scanner::{Located, Parsed, Scanner};
use super::tokens::QUEEN_ATOMS;

#[derive(Default)]
struct Facts {
    sizes: Vec<Located<u32>>,
    numbers: Vec<[Located<u32>; 2]>,
    /// Ranges of rows and of columns, and whether queens stand where they cross, or blocks.
    areas: Vec<(Vec<Span>, Vec<Span>, bool)>,
    items: u64,
}

pub(super) fn board(mut scanner: Scanner<'_>) -> Parsed<Board> {
    let (start, mut facts) = (scanner.position, Facts::default());
    define_constants(&mut scanner)?;
    scanner.position = start;
    while !scanner.at_end() {
        if scanner.eat("#") {
            skip_directive(&mut scanner)?;
        } else {
            facts.read(&mut scanner)?;
        }
    }

    let Facts { mut sizes, numbers, areas, .. } = facts;
    sizes.extend(last_number(&scanner, numbers)?);
    if let Some(n) = scanner.constants.get("n").filter(|_| sizes.is_empty()) {
        let n = Located { value: n.value, span: n.name.span.clone() };
        sizes.push(scanner.as_side(n, "the size")?);
    }
    let size = sizes.first().ok_or_else(|| scanner.expected("the size, as `board(N).`"))?.value;
    if let Some(other) = sizes.iter().find(|other| other.value != size) {
        let why = format!("this makes the size {}, but it is also given as {size}", other.value);
        return Err(scanner.blame(other, why));
    }
    let mut board = rectangle(size, size);
    for (rows, columns, has_queens) in areas {
        let span = rows[0].span.start..columns[columns.len() - 1].span.end;
        let numbers = |all: Vec<Span>| all.into_iter().flat_map(|it| it.value[0]..=it.value[1]);
        let across = Vec::from_iter(numbers(columns));
        for value in numbers(rows).flat_map(|row| across.iter().map(move |&at| [row, at])) {
            let square = scanner.locate(&Located { value, span: span.clone() }, 1, &board)?;
            if has_queens { board.place(square) } else { board.block(square) }.expect(ON_BOARD);
        }
    }
    Ok(board)
}

/// Reads each `#const`, which holds above its line as well.
fn define_constants(scanner: &mut Scanner<'_>) -> Parsed<()> {
    while !scanner.at_end() {
        if scanner.eat("#") && scanner.eat_word("const") {
            let name = scanner.word();
            scanner.expect("=")?;
            let value = scanner.term("a constant")?;
            scanner.define(name, value.value)?;
            scanner.expect(".")?;
        } else {
            scanner.skip_token();
        }
    }
    Ok(())
}

/// Skips a `#const`, which is read already, or a `#show`, which constrains nothing.
fn skip_directive(scanner: &mut Scanner<'_>) -> Parsed<()> {
    let name = scanner.word();
    if !matches!(name.value.as_str(), "const" | "show") {
        return Err(scanner.blame(&name, format!("unknown directive `#{:.40}`", name.value)));
    }
    while !scanner.at_end() && scanner.peek() != Some(b'.') {
        scanner.skip_token();
    }
    scanner.expect(".")
}

impl Facts {
    fn read(&mut self, scanner: &mut Scanner<'_>) -> Parsed<()> {
        let name = scanner.word();
        let is_queen = QUEEN_ATOMS.contains(&name.value.as_str());
        match name.value.as_str() {
            "" => return Err(scanner.expected("a fact")),
            "board" | "num" | "block" => {}
            _ if is_queen => {}
            other => {
                let error = scanner.blame(&name, format!("unknown fact `{other:.40}`"));
                return Err(error.with_help("the facts are `board`, `num`, `block` and `queen`"));
            }
        }
        scanner.expect("(")?;
        loop {
            let mut items = 1;
            let firsts = alternatives(scanner, "a number")?;
            match name.value.as_str() {
                "board" | "num" => {
                    for Located { value, span } in firsts {
                        let end = |value| Located { value, span: span.clone() };
                        let [first, last] = value.map(|it| scanner.as_side(end(it), "the size"));
                        match name.value.as_str() {
                            "num" => self.numbers.push([first?, last?]),
                            _ => self.sizes.extend([first?, last?]),
                        }
                    }
                }
                _ if scanner.is_at_semicolon() => {
                    return Err(scanner
                        .blame(&name, "`;` parts two facts, so this one has no column")
                        .with_help("write a square as `block(1,2)`"));
                }
                _ => {
                    let columns = alternatives(scanner, "a column")?;
                    let [down, across] = [&firsts, &columns]
                        .map(|all| all.iter().map(Span::length).fold(0, u64::saturating_add));
                    items = down.saturating_mul(across);
                    self.areas.extend((items > 0).then_some((firsts, columns, is_queen)));
                }
            }
            self.items = self.items.saturating_add(items);
            within_limit(self.items, "facts", |message| scanner.blame(&name, message))?;
            // A pool, as in `block(1,2; 3,4)`.
            if !scanner.is_at_semicolon() || scanner.peek() == Some(b')') {
                break;
            }
        }
        scanner.expect(")")?;
        scanner.expect(".")
    }
}

/// One argument of a fact: a number, a range, or a pool of them such as `(1;3..4)`.
fn alternatives(scanner: &mut Scanner<'_>, what: &str) -> Parsed<Vec<Span>> {
    let is_pool = scanner.eat("(");
    let mut ranges = vec![scanner.range(what)?];
    while is_pool && scanner.is_at_semicolon() {
        ranges.push(scanner.range(what)?);
    }
    if is_pool { scanner.expect(")").map(|()| ranges) } else { Ok(ranges) }
}

/// The N of `num` facts, which must cover 1 to N.
fn last_number(
    scanner: &Scanner<'_>,
    mut ranges: Vec<[Located<u32>; 2]>,
) -> Parsed<Option<Located<u32>>> {
    ranges.sort_by_key(|[first, _]| first.value);
    let mut highest: Option<Located<u32>> = None;
    for [first, last] in ranges {
        let next = highest.as_ref().map_or(1, |highest| highest.value + 1);
        let help = "give every `num` from 1 to the size, or `board(N).`";
        if first.value == 0 {
            return Err(scanner.blame(&first, "lines count from 1").with_help(help));
        } else if first.value > next {
            return Err(scanner.blame(&first, format!("`num({next})` is missing")).with_help(help));
        }
        if last.value >= next {
            highest = Some(last);
        }
    }
    Ok(highest)
}

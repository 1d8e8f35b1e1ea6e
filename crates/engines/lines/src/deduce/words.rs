//! A step of deduction as people get it.

use bezzel_runtime::masks::ones;
use bezzel_runtime::{Board, Square};

use super::{Finding, Id, Knowledge, REGIONS, Reasoner, members};

/// A row, a column or a region, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// From the top.
    Row(u32),
    /// From the left.
    Column(u32),
    /// As `Regions::of` numbers them.
    Region(u32),
}

/// One step of solving a board with no guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// From 1 to 4. At 1 it places a queen, and above that it crosses squares out. It is 0 at the end.
    pub level: u8,
    /// The queen's square, or those that it crosses out. There are none at the end.
    pub squares: Vec<Square>,
    /// The lines that the reason speaks of.
    pub lines: Vec<Line>,
    /// Why, in words.
    pub reason: String,
    /// The squares that may still get a queen afterwards.
    pub free: Vec<Square>,
}

/// Such as "1, 2 and 4".
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn named(board: &Board, (kind, numbers): (usize, u64)) -> String {
    let regions = board.regions().filter(|_| kind == REGIONS);
    let name =
        |number: u32| regions.map_or((number + 1).to_string(), |it| it.name(number).to_owned());
    let plural = if numbers.count_ones() > 1 { "s" } else { "" };
    format!("{}{plural} {}", ["row", "column", "region"][kind], listed(ones(numbers).map(name)))
}

impl Reasoner {
    /// Takes the easiest step on `board`, which it was made for.
    pub fn step(&self, board: &Board, known: &mut Knowledge) -> Deduction {
        let finding = self.find(known, 4, true);
        self.apply(known, &finding);
        let square = |at: u32| Square::new(at / self.columns, at % self.columns);
        let squares_of = |set: &[u64]| Vec::from_iter(members(set.iter().copied()).map(square));
        let one = |&(kind, number): &Id| (kind, 1 << number);
        let name = |id| named(board, one(id));
        let (squares, lines, reason) = match &finding {
            Finding::Only(id, at) => (
                vec![square(*at)],
                vec![one(id)],
                format!("{} has only this square left", name(id)),
            ),
            Finding::Attacks(id, gone) => (
                squares_of(gone),
                vec![one(id)],
                format!("a queen there would attack all that is left of {}", name(id)),
            ),
            Finding::Within(lines, gone) => {
                let [inner, outer] = lines.map(|lines| named(board, lines));
                (
                    squares_of(gone),
                    lines.to_vec(),
                    format!("what is left of {inner} lies within {outer}, and so uses them up"),
                )
            }
            Finding::Refuted(at, forced, id) => {
                let queens = listed(forced.iter().map(|&at| square(at).to_string()));
                let way = if forced.is_empty() {
                    "rule out more squares, and so".to_owned()
                } else {
                    format!("force {queens}, and then")
                };
                (
                    vec![square(*at)],
                    vec![one(id)],
                    format!("a queen there would {way} leave {} with no square", name(id)),
                )
            }
            Finding::Starved(id) => {
                (Vec::new(), vec![one(id)], format!("{} has no square left", name(id)))
            }
            Finding::Solved => (Vec::new(), Vec::new(), "every queen is placed".to_owned()),
            Finding::Undecided => (Vec::new(), Vec::new(), "no deduction is left".to_owned()),
        };
        let each = |(kind, numbers): (usize, u64)| {
            ones(numbers).map([Line::Row, Line::Column, Line::Region][kind])
        };
        let (level, lines) =
            (finding.level().unwrap_or(0), lines.into_iter().flat_map(each).collect());
        Deduction { level, squares, lines, reason, free: squares_of(&known.free) }
    }
}

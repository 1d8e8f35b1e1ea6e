//! Rules as text: terms that are joined by `+`, such as `queen + ride(1,2)`.

use std::fmt;
use std::str::FromStr;

use crate::{Move, Moves};

/// Each name, with what it stands for. A new piece needs only a row here.
const NAMES: &[(&str, &str)] = &[
    ("rook", "ride(0,1)"),
    ("queen", "rook + rising + falling"),
    ("classic", "queen"),
    ("knight", "leap(1,2)"),
    ("king", "leap(1,1)"),
    ("nightrider", "ride(1,2)"),
    ("toroidal", "queen + torus"),
    ("superqueens", "queen + knight"),
    ("amazon", "superqueens"),
];

/// The rules that are printed as one of those names.
const PRINTED_NAMES: [&str; 3] = ["classic", "toroidal", "superqueens"];

/// Why some text is not a set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Which term is wrong, counted from 0, unless the fault is in their sum.
    pub term: Option<usize>,
    /// What would be right.
    pub expected: String,
    /// The text at fault.
    pub found: String,
}

/// The terms so far, before those that others cover are dropped.
#[derive(Default)]
struct Sum {
    rook: bool,
    rising: bool,
    falling: bool,
    wraps: bool,
    others: Vec<Move>,
}

impl Sum {
    /// Fails with what was expected in place of `term`.
    fn add(&mut self, term: &str) -> Result<(), String> {
        let term: String = term.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if let Some((_, terms)) = NAMES.iter().find(|(name, _)| *name == term) {
            return terms.split('+').try_for_each(|term| self.add(term));
        }
        let (word, arguments) = term.split_once('(').unwrap_or((&term, ""));
        match (word.trim(), word == term) {
            ("rising", true) => self.rising = true,
            ("falling", true) => self.falling = true,
            ("torus", true) => self.wraps = true,
            (word @ ("leap" | "ride"), _) => {
                let most = Move::LONGEST;
                let (short, long) = step(arguments).ok_or_else(|| {
                    format!("`{word}(a,b)` with two numbers from 0 to {most}, not both 0")
                })?;
                match (word == "ride", short, long) {
                    (true, 0, 1) => self.rook = true,
                    (true, 1, 1) => (self.rising, self.falling) = (true, true),
                    // The rook makes these moves.
                    (_, 0, _) => {}
                    (rides, ..) => self.others.push(Move { rides, short, long }),
                }
            }
            _ => {
                let names: String = NAMES.iter().map(|(name, _)| format!("`{name}`, ")).collect();
                return Err(format!(
                    "terms joined by `+`, each one of {names}`rising`, `falling`, `torus`, \
                     `leap(a,b)` or `ride(a,b)`"
                ));
            }
        }
        Ok(())
    }

    /// Fails with what was expected in place of the whole `text`.
    fn total(mut self, text: &str) -> Result<Moves, String> {
        if !self.rook {
            return Err(format!(
                "a piece that moves at least as a rook, such as `rook + {text}` or `queen + {text}`"
            ));
        }
        let mut moves = Moves::ROOK;
        (moves.rising, moves.falling, moves.wraps) = (self.rising, self.falling, self.wraps);
        self.others.sort_unstable();
        self.others.dedup();
        let is_covered = |it: &Move| {
            let covers = |by: &Move| by.rides && by.reaches(it.short.into(), it.long.into());
            moves.has_diagonals() && it.short == it.long
                || self.others.iter().any(|by| by != it && covers(by))
        };
        let others: Vec<Move> = self.others.iter().copied().filter(|it| !is_covered(it)).collect();
        if others.len() > Moves::MOST_OTHERS {
            return Err(format!("at most {} leaps and rides", Moves::MOST_OTHERS));
        }
        Ok(others.into_iter().fold(moves, Moves::with))
    }
}

/// Reads `2, 1)` as its shorter and its longer side.
fn step(arguments: &str) -> Option<(u8, u8)> {
    let (a, b) = arguments.strip_suffix(')')?.split_once(',')?;
    let (a, b): (u8, u8) = (a.trim().parse().ok()?, b.trim().parse().ok()?);
    (1..=Move::LONGEST).contains(&a.max(b)).then(|| (a.min(b), a.max(b)))
}

impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut sum, text) = (Sum::default(), text.trim());
        for (index, term) in text.split('+').enumerate() {
            // An empty term would be no help as a quotation.
            let found = if term.trim().is_empty() { text } else { term.trim() }.to_owned();
            sum.add(term).map_err(|expected| ParseError { term: Some(index), expected, found })?;
        }
        sum.total(text).map_err(|expected| ParseError { term: None, expected, found: text.into() })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({},{})", if self.rides { "ride" } else { "leap" }, self.short, self.long)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = PRINTED_NAMES.iter().find(|name| name.parse() == Ok(*self)) {
            return f.pad(name);
        }
        let lines = match (self.rising, self.falling) {
            (true, true) => "queen",
            (true, false) => "rook + rising",
            (false, true) => "rook + falling",
            (false, false) => "rook",
        };
        let others: String = self.others().iter().map(|other| format!(" + {other}")).collect();
        f.pad(&format!("{lines}{others}{}", if self.wraps { " + torus" } else { "" }))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! The start of every refutation: a variable for each line, which is true if it stays empty.
//!
//! With it, each line's constraint is an equation, and may take a weight of either sign. Adding up
//! a family's equations tells how many of its lines are empty.

use bezzel_runtime::Square;

use crate::proof::formula::{Family, Line, Relation, Subject};
use crate::proof::log::Log;
use crate::proof::names::{Bounds, Id};
use crate::proof::sum::Adder;

/// The squares that a refutation is about.
#[derive(Clone, Copy)]
pub enum Region<'a> {
    /// All of them.
    Whole,
    /// These rows, which are sorted, on a board whose rows each need a queen.
    Rows(&'a [u32]),
    /// The same for columns.
    Columns(&'a [u32]),
}

impl Region<'_> {
    fn holds(self, square: impl FnOnce() -> Square) -> bool {
        match self {
            Self::Whole => true,
            Self::Rows(rows) => rows.binary_search(&square().row).is_ok(),
            Self::Columns(columns) => columns.binary_search(&square().column).is_ok(),
        }
    }
}

/// The numbers of the formula's own constraints.
pub(crate) struct Stated {
    /// For each family and line. Only a line that must be filled has a `least`.
    pub(crate) lines: [Vec<Bounds>; 4],
    all_queens: Option<Bounds>,
    pub(crate) last: Id,
}

impl Stated {
    pub(crate) fn new(formula: &crate::proof::Formula) -> Self {
        let lines = Family::ALL.map(|it| vec![Bounds::default(); formula.lines(it) as usize]);
        let mut stated = Self { lines, all_queens: None, last: 0 };
        formula.each(|constraint| {
            let bounds = match constraint.relation {
                Relation::AtMost => Bounds { least: 0, most: stated.last + 1 },
                Relation::Exactly => Bounds::of_equation(stated.last + 1),
            };
            stated.last = bounds.most;
            match constraint.subject {
                Subject::Line(it) => stated.lines[it.family as usize][it.number as usize] = bounds,
                Subject::AllQueens => stated.all_queens = Some(bounds),
                Subject::Ride | Subject::Region | Subject::Other => {}
            }
        });
        stated.lines = Family::ALL.map(|it| stated.lines[formula.stated_as(it) as usize].clone());
        stated
    }
}

impl Log {
    /// Gives a variable and an equation to the part of each line that lies in `region`.
    pub(crate) fn define_lines(&mut self, region: Region<'_>) {
        let stated = Stated::new(&self.formula);
        self.lines.is_whole = matches!(region, Region::Whole);
        for family in Family::ALL {
            let numbered = (0..).zip(&stated.lines[family as usize]);
            self.lines.equations[family as usize] = numbered
                .map(|(number, stated)| self.define(Line { family, number }, stated.most, region))
                .collect();
        }

        let pick = |family: Family, numbers: &[u32]| -> Vec<Bounds> {
            numbers.iter().map(|&number| stated.lines[family as usize][number as usize]).collect()
        };
        let filled = Family::ALL.into_iter().find(|&family| self.formula.is_filled(family));
        let parts = match (region, filled) {
            (Region::Rows(rows), _) => pick(Family::Rows, rows),
            (Region::Columns(columns), _) => pick(Family::Columns, columns),
            (Region::Whole, Some(family)) => stated.lines[family as usize].clone(),
            (Region::Whole, None) => Vec::from_iter(stated.all_queens),
        };
        let queens = self.add_up(&parts);
        for family in Family::ALL {
            let lines: Vec<_> = self.lines.of(family).map(|it| self.lines.equation(it)).collect();
            let all = self.add_up(&lines);
            let (least, most) =
                (self.add(queens.least, all.most), self.add(queens.most, all.least));
            self.lines.totals[family as usize] = Bounds { least, most };
            self.spent.extend([all.least, all.most]);
        }
        self.spent.extend([queens.least, queens.most]);
    }

    /// Returns the first half of the equation, or 0 for a line with no square.
    fn define(&mut self, line: Line, at_most_one: Id, region: Region<'_>) -> Id {
        let formula = &self.formula;
        let squares: Vec<_> =
            formula.squares(line).filter(|&it| region.holds(|| formula.square(it))).collect();
        if squares.is_empty() {
            return 0;
        }
        let start = |log: &mut Self, rule, term| {
            log.begin(rule);
            for &square in &squares {
                log.text.put(term).number(square);
                log.spill();
            }
        };
        if !self.lines.is_whole {
            // With this at hand, the checker need not search for why the second half holds.
            start(self, "ia ", "-1 x");
            self.text.put(">= -1 : ").number(at_most_one);
            self.end();
        }
        let id = self.last + 1;
        start(self, "red ", "1 x");
        self.text.put("1 e").number(id).put(">= 1 : e").number(id).put("-> 1");
        self.end();
        start(self, "red ", "-1 x");
        self.text.put("-1 e").number(id).put(">= -1 : e").number(id).put("-> 0");
        self.end();
        id
    }

    fn add_up(&mut self, parts: &[Bounds]) -> Bounds {
        let [least, most] = [-1, 1].map(|sign| {
            let mut adder = Adder::new(self);
            parts.iter().for_each(|part| adder.add(part.for_weight(sign), 1));
            adder.finish();
            self.end()
        });
        Bounds { least, most }
    }
}

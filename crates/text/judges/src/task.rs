//! What every task provides.

use std::ops::RangeInclusive;

use crate::case::{Case, lines};
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::source::Source;

/// One problem of an online judge.
pub(crate) struct Task {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    /// A description of the input format, for error messages. It completes the sentence "the input
    /// is …".
    pub(crate) input: &'static str,
    /// The board sizes that the task allows. Generated inputs stay within them, but `answer`
    /// accepts other sizes too.
    pub(crate) sides: RangeInclusive<u32>,
    pub(crate) most_cases: usize,
    /// Only the largest inputs go past this side, or past so many cases.
    pub(crate) usual_side: u32,
    pub(crate) usual_cases: usize,
    pub(crate) limits: Limits,
    pub(crate) comparison: Comparison,
    /// Whether some of the judge's inputs may end their lines with `\r\n`.
    pub(crate) may_have_crlf: bool,
    /// Reads an input, and writes the expected output.
    pub(crate) answer: fn(&mut Session<'_>) -> Result,
    /// One random case within the limits.
    pub(crate) generate: fn(&mut Draw) -> Case,
    /// Given a case and the smallest side, simpler versions for shrinking to try, with the biggest
    /// simplifications first. All must be within the task's limits.
    pub(crate) shrink: fn(&Case, u32) -> Vec<Case>,
    /// Writes cases, of which there is at least one, in the task's input format.
    pub(crate) write: fn(&[Case]) -> String,
    /// A Rust program to submit.
    pub(crate) source: Option<Source>,
    /// Programs from `answers/`, for a student to read.
    pub(crate) cpp: Option<&'static str>,
    pub(crate) python: Option<&'static str>,
}

impl Task {
    /// The defaults, which suit an input of one board's size. Each task must set the three texts.
    pub(crate) const fn answered_by(answer: fn(&mut Session<'_>) -> Result) -> Self {
        Self {
            name: "",
            summary: "",
            input: "",
            sides: 8..=8,
            most_cases: 1,
            usual_side: u32::MAX,
            usual_cases: usize::MAX,
            limits: Limits { time: None, memory: None },
            comparison: Comparison::Exact,
            may_have_crlf: false,
            answer,
            generate: |draw| Case::square(draw.side(), []),
            shrink: |case, smallest| match case.squares[..] {
                [] => (smallest..case.rows).map(|side| Case::square(side, [])).collect(),
                _ => [case.smaller_boards(smallest), case.fewer_squares(0)].concat(),
            },
            write: |cases| lines(cases.iter().map(Case::side)),
            source: None,
            cpp: None,
            python: None,
        }
    }

    pub(crate) fn usual_sides(&self) -> RangeInclusive<u32> {
        *self.sides.start()..=self.usual_side.min(*self.sides.end())
    }

    pub(crate) fn simpler(&self, case: &Case) -> Vec<Case> {
        (self.shrink)(case, *self.sides.start())
    }
}

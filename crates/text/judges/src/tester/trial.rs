//! Runs of a program, each on a new input, and their verdicts.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::program::{Allowance, Program};
use super::report::{Failure, Verdict};
use crate::case::Case;
use crate::comparison::Comparison;
use crate::draw::{FEW_CASES, QUICK_SIDE};
use crate::error::Result;
use crate::judge::Judge;
use crate::limits::Usage;
use crate::session::Context;

pub(super) struct Trial<'a> {
    pub(super) judge: Judge,
    pub(super) program: &'a Program,
    /// Each run may write its expected output on top of this.
    pub(super) allowed: Allowance,
    pub(super) context: Context<'a>,
    /// Whether inputs end their lines with `\r\n`.
    pub(super) sends_crlf: bool,
    /// Hashes of the inputs that have been run.
    pub(super) tried: HashSet<u64>,
    pub(super) greatest: Usage,
}

pub(super) enum Tried {
    /// The program has had this input already, and was not run again.
    Before,
    Passed,
    Failed(Failure),
}

impl Trial<'_> {
    pub(super) fn run(&mut self, cases: &[Case]) -> Result<Tried> {
        let Self { judge, program, mut allowed, context, .. } = *self;
        let input = (judge.task.write)(cases);
        let input = if self.sends_crlf { input.replace('\n', "\r\n") } else { input };
        if !self.tried.insert(self.tried.hasher().hash_one(&input)) {
            return Ok(Tried::Before);
        }
        let mut expected = Vec::new();
        judge.answer(input.as_bytes(), &mut expected, context)?;
        allowed.output_bytes += expected.len() as u64;
        let run = program.run(input.as_bytes(), allowed, context.control)?;
        self.greatest = self.greatest.max(run.usage);

        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (expected, output) = (text(&expected), text(&run.output));
        let accepts = |comparison: Comparison| comparison.accepts(cases, &expected, &output);
        let verdict = match run.ending {
            Err(verdict) => verdict,
            Ok(status) if !status.success() => Verdict::Crash(status),
            Ok(_) if accepts(judge.task.comparison) => return Ok(Tried::Passed),
            Ok(_) if accepts(Comparison::Words) => Verdict::WrongSpacing,
            Ok(_) => Verdict::WrongAnswer,
        };
        let is_large = cases.len() > FEW_CASES || cases.iter().any(|case| case.side() > QUICK_SIDE);
        let errors = text(&run.errors);
        Ok(Tried::Failed(Failure { verdict, input, expected, output, errors, is_large }))
    }
}

//! Tests a program on generated inputs.
//!
//! `program.rs` runs the program, and `trial.rs` turns one such run into a verdict. The program's
//! processes are a `family.rs`, whose time and memory `gauge.rs` measures. If it does not start,
//! `advice.rs` says what to do. After a failure, `shrink.rs` looks for a smaller input that fails
//! too, and `report.rs` prints it.

mod advice;
mod family;
mod gauge;
mod program;
mod report;
mod shrink;
mod trial;

use std::time::Duration;

use fastrand::Rng;

use crate::draw::Aim;
use crate::error::Result;
use crate::judge::Judge;
use crate::limits::Limits;
use crate::session::Context;
use program::Allowance;
pub use program::Program;
pub use report::{Failure, Report, Verdict};
use trial::{Trial, Tried};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

/// A program may write this much more than the expected output before it is stopped. That leaves
/// room for any choice of white space.
const SPARE_BYTES: u64 = 1 << 20;

/// How many board sizes, from the smallest up, the first half of the inputs steps through.
const SWEPT_SIDES: u32 = 16;

/// The most draws that this takes, so that a test of very many inputs gets past the small ones.
const MOST_CLIMBING_DRAWS: u32 = 5000;

/// The options of a test.
#[derive(Clone, Copy, Debug)]
pub struct Tester {
    /// How many different inputs to try, if the task has that many. The largest come on top.
    pub inputs: u32,
    /// The random seed for the inputs.
    pub seed: u64,
    /// Whether every input is as large as the task allows.
    pub largest: bool,
    /// Whether to enforce the judge's limits, and to send CRLF if its data may have that.
    pub strict: bool,
    /// The limits that were asked for, which win over the judge's. If neither gives one, a run has
    /// two seconds, or the judge's time if that is longer, and any amount of memory.
    pub limits: Limits,
}

impl Tester {
    /// Runs `program` until it fails or has passed every input. On Unix, this process must not
    /// ignore SIGCHLD, or the system discards the program's exit status.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or the test is cancelled.
    pub fn test(self, judge: Judge, program: &Program, context: Context<'_>) -> Result<Report> {
        let allowed = self.allowance(judge, context);
        let (sends_crlf, tried, greatest) = Default::default();
        let mut trial = Trial { judge, program, allowed, context, sends_crlf, tried, greatest };
        let tries_crlf = self.strict && judge.task.may_have_crlf;
        let mut seeds = Rng::with_seed(self.seed);
        let (mut passed, mut repeats, mut failed) = (0, 0, None);
        for index in 0..=u32::MAX {
            if passed == self.inputs || repeats == self.most_repeats() {
                break;
            }
            let cases = judge.cases(seeds.u64(..), self.aim(judge, index));
            trial.sends_crlf = tries_crlf && index % 2 == 1;
            match trial.run(&cases)? {
                Tried::Before => repeats += u32::from(index >= self.climbing_draws()),
                Tried::Passed => (passed, repeats) = (passed + 1, 0),
                Tried::Failed(failure) => {
                    failed = Some((cases, failure));
                    break;
                }
            }
        }
        // One case goes first, so that a slow program still shows whether it is right at this size.
        let (largest, passed_others) = (judge.cases(seeds.u64(..), Aim::Largest), failed.is_none());
        for cases in [&largest[..1], &largest] {
            if self.largest || failed.is_some() {
                break;
            }
            trial.sends_crlf = false;
            match trial.run(cases)? {
                Tried::Before => {}
                Tried::Passed => passed += 1,
                Tried::Failed(failure) => failed = Some((cases.to_vec(), failure)),
            }
        }
        let (greatest, judge_limits) = (trial.greatest, judge.task.limits);
        let failure = match failed {
            Some((_, failure)) if passed_others && failure.verdict.is_time_out() => Some(failure),
            Some((cases, failure)) => Some(shrink::smallest(trial, cases, failure, seeds)?),
            None => None,
        };
        // A task with few inputs comes to its largest in due course.
        let is_largest = |it: &Failure| passed > 0 && it.input == (judge.task.write)(&largest);
        let fails_only_largest = failure.as_ref().is_some_and(|it| passed_others || is_largest(it));
        Ok(Report { passed, fails_only_largest, failure, greatest, judge_limits })
    }

    /// The limits on time and memory. A strict test says which of the judge's it does not know.
    fn allowance(self, judge: Judge, context: Context<'_>) -> Allowance {
        let Limits { mut time, mut memory } = self.limits;
        let (name, known) = (judge.name(), judge.task.limits);
        if self.strict {
            (time, memory) = (time.or(known.time), memory.or(known.memory));
            let unknown = |limit: &str, instead: &str| {
                (context.note)(&format!(
                    "the {limit} limit of {name} is not known, so {instead}; `--{limit}-limit` sets it"
                ));
            };
            if time.is_none() {
                unknown("time", &format!("it is {DEFAULT_TIME_LIMIT:?}"));
            }
            if memory.is_none() {
                unknown("memory", "there is none");
            }
        }
        let time = time.unwrap_or(DEFAULT_TIME_LIMIT.max(known.time.unwrap_or_default()));
        Allowance { time, memory, output_bytes: SPARE_BYTES }
    }

    /// After this many draws in a row that bring nothing new, the task is taken to have no more
    /// inputs. The largest ones are slow to draw, and are either all alike or nearly all different.
    fn most_repeats(self) -> u32 {
        if self.largest { 10 } else { 300 }
    }

    fn climbing_draws(self) -> u32 {
        if self.largest { 0 } else { MOST_CLIMBING_DRAWS.min(self.inputs / 2) }
    }

    /// How large draw number `index` should be. The first half grow slowly from the smallest size,
    /// so that most mistakes show up early, on a board that is easy to read. The rest have any
    /// size.
    fn aim(self, judge: Judge, index: u32) -> Aim {
        let (smallest, largest) = judge.task.usual_sides().into_inner();
        let (swept, climbing) = (SWEPT_SIDES.min(largest - smallest + 1), self.climbing_draws());
        match index {
            _ if self.largest => Aim::Largest,
            _ if index >= climbing => Aim::Any,
            0 => Aim::Smallest,
            _ => Aim::Side(smallest + swept * index / climbing),
        }
    }
}

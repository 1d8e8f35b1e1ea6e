//! What a test found, for people to read.

use std::fmt::{self, Display, Formatter};
use std::process::ExitStatus;
use std::time::Duration;

use crate::limits::{Limits, Mebibytes, Usage};

/// How much of an output is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_WIDTH: usize = 200;

/// An input that timed out is shown only in part if it has more lines than this. Such inputs can
/// hardly be shrunk, and would push the verdict far off the screen.
const LONG_INPUT_LINES: usize = 2000;

/// The result of a test.
#[derive(Debug)]
pub struct Report {
    /// How many different inputs the program passed.
    pub passed: u32,
    /// Whether it passed every other input, and failed only on one at the task's limits.
    pub fails_only_largest: bool,
    /// How it failed on the next one, if it did, shown on the smallest input that was found.
    pub failure: Option<Failure>,
    /// The greatest time and the greatest memory on those inputs, before any shrinking.
    pub greatest: Usage,
    /// What the judge allows, whether or not the test enforced it.
    pub judge_limits: Limits,
}

/// A run that the judge would reject.
#[derive(Debug)]
pub struct Failure {
    /// The kind of failure.
    pub verdict: Verdict,
    /// What the program was given.
    pub input: String,
    /// A right output.
    pub expected: String,
    /// The program's output.
    pub output: String,
    /// The start of its standard error.
    pub errors: String,
    /// Whether the input has a large board or many cases.
    pub is_large: bool,
}

/// What was wrong with a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Verdict {
    /// The output is not right.
    #[error("wrong answer")]
    WrongAnswer,
    /// The output differs only in white space, but this task's judge does not accept that.
    #[error("wrong answer (presentation error: only white space differs)")]
    WrongSpacing,
    /// The output is far longer than any right one.
    #[error("wrong answer (too much output)")]
    TooMuchOutput,
    /// The program ended with this status.
    #[error("crash ({0})")]
    Crash(ExitStatus),
    /// The program used more CPU time than this limit.
    #[error("time-out (over the time limit of {0:?})")]
    TimeOut(Duration),
    /// The program was within that limit as far as is known, but had not ended after so long.
    #[error("time-out (it had not ended after {:.0} s)", .0.as_secs_f64())]
    Stalled(Duration),
    /// The program used more memory than this limit.
    #[error("out of memory (over the memory limit of {0})")]
    OutOfMemory(Mebibytes),
}

impl Verdict {
    pub(super) fn is_time_out(self) -> bool {
        matches!(self, Self::TimeOut(_) | Self::Stalled(_))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.failure, self.passed) {
            (None, 1) => writeln!(f, "passed 1 case")?,
            (None, passed) => writeln!(f, "passed {passed} cases")?,
            (Some(failure), passed) => writeln!(f, "{} on case {}", failure.verdict, passed + 1)?,
        }
        let Usage { time, memory } = self.greatest;
        writeln!(f, "greatest time {:.3} s, greatest memory {memory}", time.as_secs_f64())?;
        if let Some(limit) = self.judge_limits.time.filter(|&limit| time > limit) {
            writeln!(f, "note: that is over the judge's time limit of {limit:?}")?;
        }
        if let Some(limit) = self.judge_limits.memory.filter(|&limit| memory > limit) {
            writeln!(f, "note: that is over the judge's memory limit of {limit}")?;
        }
        let Some(failure) = &self.failure else { return Ok(()) };
        if self.fails_only_largest && failure.verdict.is_time_out() {
            writeln!(f, "note: time ran out only on the largest input, and all others were right")?;
        }
        failure.hints().try_for_each(|hint| writeln!(f, "hint: {hint}"))?;
        failure.write_evidence(f)
    }
}

impl Failure {
    /// The usual causes of such a failure.
    fn hints(&self) -> impl Iterator<Item = &'static str> {
        let is_crash = matches!(self.verdict, Verdict::Crash(_));
        let is_wrong = self.verdict == Verdict::WrongAnswer;
        let is_silent = self.output.is_empty() && (is_wrong || is_crash && self.errors.is_empty());
        let overflow = "check the sizes of your arrays; in C or C++, `-fsanitize=address` finds one \
                        that is too small";
        let files = "it printed nothing; it must use standard input and output, so take out any \
                     `freopen`";
        let hints = [(is_crash || is_wrong && self.is_large, overflow), (is_silent, files)];
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint))
    }

    fn write_evidence(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.input.contains('\r') {
            writeln!(f, r"note: this input's lines end with CRLF (\r\n), as the judge's may")?;
        }
        let (title, lines) = ("smallest failing input found", self.input.lines().count());
        if lines > LONG_INPUT_LINES && self.verdict.is_time_out() {
            excerpt(f, &format!("{title}, which has {lines} lines"), &self.input, 0, false)?;
        } else {
            write!(f, "--- {title}\n{}", self.input)?;
        }
        let quoted = self.verdict == Verdict::WrongSpacing;
        let pairs = self.expected.lines().zip(self.output.lines());
        let agreeing =
            pairs.take_while(|(a, b)| a == b || !quoted && a.trim_end() == b.trim_end()).count();
        let skip = if agreeing < SHOWN_LINES { 0 } else { agreeing - SHOWN_LINES / 2 };
        excerpt(f, "expected output", &self.expected, skip, quoted)?;
        excerpt(f, "the program's output", &self.output, skip, quoted)?;
        if !self.errors.is_empty() {
            excerpt(f, "its standard error", &self.errors, 0, false)?;
        }
        Ok(())
    }
}

/// Prints a few lines of a text. Control characters are replaced or escaped, so that a program's
/// output cannot send commands to the terminal.
/// `quoted` prints each line in quotes, with its ending escaped, so that white space is visible.
fn excerpt(f: &mut Formatter, title: &str, text: &str, skip: usize, quoted: bool) -> fmt::Result {
    match skip {
        _ if text.is_empty() => writeln!(f, "--- {title}: nothing")?,
        0 => writeln!(f, "--- {title}")?,
        _ => writeln!(f, "--- {title}, from line {}", skip + 1)?,
    }
    let mut lines = text.split_inclusive('\n').skip(skip);
    for line in lines.by_ref().take(SHOWN_LINES) {
        let line = if quoted {
            format!("{line:?}")
        } else {
            let is_unsafe = |c: char| c.is_control() && c != '\t';
            line.trim_end_matches(['\r', '\n']).replace(is_unsafe, "\u{fffd}")
        };
        let cut = if line.chars().count() > SHOWN_WIDTH { " …" } else { "" };
        writeln!(f, "{line:.SHOWN_WIDTH$}{cut}")?;
    }
    lines.next().map_or(Ok(()), |_| writeln!(f, "…"))
}

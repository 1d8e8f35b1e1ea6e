//! Exit codes, and the message for each way to fail.

use std::io;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use bezzel::UnsupportedKind;
use bezzel::formats::{CheckError, ParseError};
use bezzel::proofs::ProofError;
use bezzel::runs::{RunError, RunErrorKind};

use crate::hints::advice;
use crate::messages::remark;

/// The exit codes. Scripts rely on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Answered = 0,
    /// There is no solution, or a placement is invalid.
    Negative = 1,
    BadInput = 2,
    TimedOut = 3,
    UnitsMissing = 4,
    CheckFailed = 5,
}

impl Status {
    pub(crate) fn verdict(is_positive: bool) -> Self {
        if is_positive { Self::Answered } else { Self::Negative }
    }
}

pub(crate) type Outcome = Result<Status, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    Message(Status, String),
    /// A parse error, with the name of the input once that is known.
    Parse(Box<ParseError>, Option<String>),
    /// Standard output could not be written.
    Write(io::Error),
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::Message(Status::BadInput, message.into())
    }

    /// Wraps `error`. If it is about a limit, the message also suggests what to do `instead`.
    pub(crate) fn past_limit(error: bezzel::Error, instead: &str) -> Self {
        match error {
            bezzel::Error::Unsupported { kind: UnsupportedKind::Limit, .. } => {
                Self::usage(format!("{error}; {instead}"))
            }
            other => other.into(),
        }
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Tells the user, and returns the exit code.
    pub(crate) fn report(self) -> Status {
        let (status, message) = match self {
            _ if self.is_closed_pipe() => return Status::Answered,
            Self::Write(error) => (Status::BadInput, format!("cannot write the answer: {error}")),
            Self::Message(status, message) => (status, message),
            Self::Parse(error, name) => {
                remark(render(&error, name.as_deref().unwrap_or("input")));
                return Status::BadInput;
            }
        };
        remark(
            Renderer::styled()
                .render(&[Level::ERROR.primary_title(message).elements(None::<Origin<'_>>)]),
        );
        status
    }
}

fn render(error: &ParseError, name: &str) -> String {
    // The excerpt of a long line starts in its middle, so the snippet cannot tell the column.
    let title = format!("{name}, {error}");
    let marker = AnnotationKind::Primary.span(error.span());
    let snippet = Snippet::source(error.excerpt()).line_start(error.line()).annotation(marker);
    let help = error
        .help()
        .map(str::to_owned)
        .into_iter()
        .chain(error.hints().iter().map(advice))
        .map(|help| Level::HELP.message(help));
    Renderer::styled().render(&[Level::ERROR.primary_title(title).element(snippet).elements(help)])
}

impl From<bezzel::Error> for Failure {
    fn from(error: bezzel::Error) -> Self {
        let status = match error {
            bezzel::Error::SelfCheck { .. } => Status::CheckFailed,
            bezzel::Error::TimedOut => Status::TimedOut,
            _ => Status::BadInput,
        };
        Self::Message(status, error.to_string())
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        let (status, advice) = match error.kind() {
            RunErrorKind::Count(error) => return error.into(),
            RunErrorKind::WrongRecords => (Status::CheckFailed, ""),
            RunErrorKind::RecordsLost => (Status::UnitsMissing, ""),
            RunErrorKind::NoRun => (Status::BadInput, ": `count BOARD --run DIR` starts one"),
            _ => (Status::BadInput, ""),
        };
        Self::Message(status, format!("{error}{advice}"))
    }
}

impl From<ProofError> for Failure {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Board(error) => error.into(),
            ProofError::Write { path: None, error, .. } => error.into(),
            ProofError::Foreign { .. } => {
                Self::usage(format!("{error}; give another stem, or `--force` to replace it"))
            }
            other => Self::usage(format!("{other}; no proof was written")),
        }
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Parse(Box::new(error), None)
    }
}

impl From<CheckError> for Failure {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Parse(error) => error.into(),
            CheckError::Board(error) => error.into(),
            other => Self::usage(other.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

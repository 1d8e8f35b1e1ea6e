//! Why a run cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use crate::{Place, Unit};

/// Why a run cannot be opened, continued or trusted.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields are")]
pub enum RunError {
    #[error(transparent)]
    Count(#[from] bezzel_runtime::Error),
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error(
        "cannot write {}: {cause}. The same command resumes once that is mended. To keep the unit \
         that was just finished, add this line to a .records file there: {record}",
        path.display()
    )]
    Unsaved { path: PathBuf, cause: io::Error, record: String },
    #[error("{} holds no run: `count BOARD --run DIR` starts one", .0.display())]
    NoRun(PathBuf),
    #[error(
        "{} is in {what} {version}, which this Bezzel does not know; a later release may",
        path.display()
    )]
    Unknown { path: PathBuf, what: &'static str, version: String },
    #[error(
        "{} is damaged at line {line}. Delete that one file and repeat the `count --run` command, \
         which writes it again and keeps every record",
        path.display()
    )]
    BadManifest { path: PathBuf, line: usize },
    #[error("{} holds a run of another board ({found}, not {wanted})", directory.display())]
    OtherBoard { directory: PathBuf, found: String, wanted: String },
    #[error(
        "two records of unit {unit} disagree: {} at {}, and {} at {}. Delete both lines, and the \
         next count does that unit again",
        records[0].0, records[0].1, records[1].0, records[1].1
    )]
    Disagreement { unit: Unit, records: Box<[(u128, Place); 2]> },
    #[error(
        "unit {unit} is stored as {stored} at {place}, but counting it again gives {counted}. \
         Delete its records, and the next count does it again"
    )]
    WrongRecord { unit: Unit, stored: u128, place: Place, counted: u128 },
    #[error("{0}")]
    Implausible(String),
}

impl RunError {
    /// Whether the stored values or the machine are in doubt, and not the request.
    pub fn is_failed_check(&self) -> bool {
        matches!(
            self,
            Self::Disagreement { .. }
                | Self::WrongRecord { .. }
                | Self::Implausible(_)
                | Self::Count(bezzel_runtime::Error::SelfCheck { .. })
        )
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }
}

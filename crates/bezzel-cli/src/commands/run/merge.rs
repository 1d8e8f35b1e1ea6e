//! `bezzel run merge`.

use std::path::PathBuf;

use clap::Args;

use super::units_missing;
use crate::failure::Outcome;
use crate::output::{answer_line, warn};

#[derive(Args)]
#[command(after_help = "Example:
  bezzel run merge q24 from-laptop from-server")]
pub(crate) struct Merge {
    /// The directory that gets the units; it is created if need be
    into: PathBuf,

    /// The directories to copy from, which stay as they are
    #[arg(required = true)]
    from: Vec<PathBuf>,
}

impl Merge {
    pub(super) fn run(self) -> Outcome {
        let (ledger, damage) = bezzel_runs::merge(&self.into, &self.from)?;
        damage.into_iter().for_each(warn);
        answer_line(ledger.total()?.ok_or_else(|| units_missing(&ledger))?)
    }
}

//! `--proof`, which leaves both of its files or neither.

use std::path::Path;

use bezzel::Control;
use bezzel::proofs::{Destination, ProofError};
use clap::Args;

use crate::board::BoardArgs;
use crate::failure::Failure;
use crate::messages::remark;
use crate::progress;
use crate::signals::{self, Delay};

#[derive(Args)]
pub(crate) struct Force {
    /// Let --proof replace files that Bezzel did not write, except the board's own
    #[arg(long, requires = "proof")]
    force: bool,
}

/// Lets `prove` write the files of `stem`, and shows its progress. A signal waits until the
/// unfinished files are removed.
pub(crate) fn write<T>(
    stem: &Path,
    Force { force }: &Force,
    board: &BoardArgs,
    prove: impl FnOnce(&Control, Destination) -> Result<T, ProofError>,
) -> Result<T, Failure> {
    if let Some(path) = Destination::paths(stem).iter().find(|path| board.is_read_from(path)) {
        return Err(Failure::usage(format!("{path:?} is the board's own file; give another stem")));
    }
    signals::install();
    let delay = Delay::start();
    let proved = progress::show(|control| {
        let open = if *force { Destination::replacing } else { Destination::files };
        progress::cancel_at_signal(&delay, control, || prove(control, open(stem)?))
    });
    if delay.is_signalled() && proved.is_err() {
        remark("interrupted: no proof was written");
    }
    Ok(proved?)
}

//! Internal to Bezzel, with no stable API: use the `bezzel` command instead.
//!
//! Run directories: a count that is stored a unit at a time, so that it can be stopped, spread
//! over machines and audited. What they hold is stable, and `docs/run-format.md` defines it.

#![forbid(unsafe_code)]

mod error;
mod journal;
mod ledger;
mod manifest;
mod merge;
mod problem;
mod published;
mod record;
mod run;
mod scheme;
mod shard;
mod status;
mod verify;

pub use error::RunError;
pub use ledger::{Damage, Ledger};
pub use merge::merge;
pub use problem::Problem;
pub use published::published_count;
pub use record::Place;
pub use run::{Machine, Run};
pub use scheme::Unit;
pub use shard::Shard;
pub use status::Status;
pub use verify::{Audit, Recount, Sample};

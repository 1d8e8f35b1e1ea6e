//! Time and memory: what a program may use for one input, and what it did use.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// An amount of memory. Judges write "MB" for this unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mebibytes(pub u64);

impl Mebibytes {
    /// Rounds up, so that the result is over a limit exactly when `bytes` is.
    pub(crate) fn holding(bytes: u64) -> Self {
        Self(bytes.div_ceil(1 << 20))
    }
}

impl Display for Mebibytes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", self.0)
    }
}

/// What a program may use for one input, as far as that is stated.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The CPU time of all the program's threads and processes.
    pub time: Option<Duration>,
    /// The peak resident memory of the program's largest process.
    pub memory: Option<Mebibytes>,
}

impl Limits {
    pub(crate) const fn seconds(seconds: u64) -> Self {
        Self { time: Some(Duration::from_secs(seconds)), memory: None }
    }

    pub(crate) const fn mebibytes(self, mebibytes: u64) -> Self {
        Self { memory: Some(Mebibytes(mebibytes)), ..self }
    }
}

/// What a program used, measured as for [`Limits`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Its time.
    pub time: Duration,
    /// Its memory.
    pub memory: Mebibytes,
}

impl Usage {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

//! Why a request has no answer.

use crate::{Board, Diagonal, Square};

/// Why a board could not be built or a job was not done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is longer than [`Board::MAX_SIDE`].
    #[error("a side of {side} is past the limit of {}", Board::MAX_SIDE)]
    #[non_exhaustive]
    SideTooLong {
        /// The side that was asked for.
        side: u32,
    },
    /// A square lies outside the board.
    #[error("the square {square} is off the {rows}x{columns} board")]
    #[non_exhaustive]
    SquareOffBoard {
        /// The square.
        square: Square,
        /// The board's height.
        rows: u32,
        /// The board's width.
        columns: u32,
    },
    /// A diagonal crosses no square of the board.
    #[error("the diagonal crosses no square of the board")]
    #[non_exhaustive]
    DiagonalOffBoard {
        /// The diagonal.
        diagonal: Diagonal,
    },
    /// The job is past a limit, or combines things that do not go together.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The cause, and what would work.
        reason: String,
    },
    /// [`Control::cancel`](crate::Control::cancel) ended the job.
    #[error("cancelled")]
    Cancelled,
    /// The system would not start the threads.
    #[error("cannot start threads: {reason}")]
    #[non_exhaustive]
    Threads {
        /// What the system said.
        reason: String,
    },
    /// A result failed a check of Bezzel's own, which means a bug or faulty hardware.
    #[error("self-check failed: {reason}")]
    #[non_exhaustive]
    SelfCheck {
        /// Which check failed.
        reason: String,
    },
}

/// Constructors for the sibling crates, which cannot name a non-exhaustive variant.
#[doc(hidden)]
impl Error {
    pub fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into() }
    }

    pub fn threads(reason: impl ToString) -> Self {
        Self::Threads { reason: reason.to_string() }
    }

    pub fn self_check(reason: impl Into<String>) -> Self {
        Self::SelfCheck { reason: reason.into() }
    }
}

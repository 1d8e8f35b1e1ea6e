//! The engines, and which boards each takes.

use bezzel_fixed::built_in;
use bezzel_runtime::board::{full_square, longest_side};
use bezzel_runtime::masks::{MAX_SIDE, Masks};
use bezzel_runtime::{error, names};
use bezzel_shapes::{Batched, Few};
use bezzel_split::Split;

use crate::{Board, Error};

/// A way to count or list. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is expected to be fastest on the board. The choice may change between releases.
    #[default]
    Auto,
    /// Bitmask backtracking with the size at run time. It takes any board up to 64 × 64.
    Generic,
    /// The code that [`solver!`](crate::solver) generated for the board's size and rules. It
    /// needs the `generated` feature.
    Generated,
    /// The colour split, which only counts: n queens on n × n up to 32, under classic rules.
    Split,
    /// The search of [`Solver`](crate::Solver), which takes the line with the fewest squares next. It
    /// suits a torus, new pieces, symmetric solutions and heavily blocked boards, up to 64 × 64.
    Pruning,
    /// SIMD backtracking with the shape at run time, which only counts. It takes classic,
    /// toroidal and superqueens boards up to 64 × 64, and suits rectangles and boards with fewer
    /// queens than rows.
    Batched,
    /// For a few queens on a large board. It only counts, and takes sides up to 10,000, or any
    /// empty board with at most two queens. The piece must be a queen: on a torus, or with any leaps.
    Few,
}

/// What an engine is asked to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    Count,
    List,
}

impl Engine {
    /// Why this engine cannot do `task` on `board`, if it cannot.
    fn limit(self, task: Task, board: &Board) -> Option<String> {
        match self {
            _ if board.regions().is_some() => {
                (!matches!(self, Self::Auto | Self::Pruning)).then(|| "takes no regions".to_owned())
            }
            Self::Split | Self::Batched | Self::Few if task == Task::List => {
                Some("only counts".to_owned())
            }
            Self::Batched if !Batched::takes(board.moves()) => {
                Some(format!("takes {}", Batched::SCOPE))
            }
            Self::Few if !Few::takes(board.moves()) => Some(format!("takes {}", Few::SCOPE)),
            // Preparing this engine checks its limits.
            Self::Auto | Self::Few if task == Task::Count => None,
            Self::Auto | Self::Few | Self::Generic | Self::Pruning | Self::Batched => {
                (longest_side(board) > MAX_SIDE).then(|| format!("takes sides up to {MAX_SIDE}"))
            }
            // The board of size 0 has no row to generate code for.
            Self::Generated => (full_square(board) != Some(0) && built_in::solver(board).is_none())
                .then(|| format!("takes {}", built_in::scope(board))),
            Self::Split => (!Split::takes(board)).then(|| format!("takes {}", Split::SCOPE)),
        }
    }

    /// Fails, naming the engines that would serve, unless this one can do `task` on `board`.
    pub(crate) fn require(self, task: Task, board: &Board) -> Result<(), Error> {
        let Some(limit) = self.limit(task, board) else { return Ok(()) };
        let able: Vec<String> = [Self::Generic, Self::Generated, Self::Batched, Self::Split]
            .into_iter()
            .chain(board.regions().map(|_| Self::Pruning))
            .filter(|engine| engine.limit(task, board).is_none())
            .map(|engine| format!("`{engine}`"))
            .collect();
        // A board that is too large for masks has no engine to name, and fails with that limit.
        Masks::without_regions(board)?;
        let able = able.join(" or ");
        Err(error::unfit_engine(format!("the `{self}` engine {limit}; {able} can take this board")))
    }
}

names!(Engine {
    Auto = "auto", Generic = "generic", Generated = "generated", Split = "split",
    Pruning = "pruning", Batched = "batched", Few = "few",
});

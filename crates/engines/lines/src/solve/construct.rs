//! Solutions by formula: of the empty board, and of a torus with one placed queen.

use bezzel_runtime::board::is_unconstrained;
use bezzel_runtime::{Board, Moves};
use fastrand::Rng;

/// The exact solver fills a torus of this side in under a second, and needs ten times as long for
/// every ten more. Local search fills three quarters of any.
const LARGEST_SEARCHED_TORUS: u32 = 50;

/// The first `queens` rows of a solution of the `size` × `size` board, on a board of `rows` rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Construction {
    rows: u32,
    queens: u32,
    size: u32,
    pattern: Pattern,
    /// Where the pattern starts. On a torus it runs on over the bottom edge.
    first_row: u32,
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    /// Two staircases of knight's moves, after Hoffman, Loessi and Moore (1969).
    Staircases,
    /// Column = step × row + shift, modulo the size, after Pólya (1918).
    Linear { step: u32, shift: u32 },
}

/// Pólya proved that the torus holds n queens exactly when this is true of n.
fn torus_is_solvable(size: u32) -> bool {
    size == 0 || !(size.is_multiple_of(2) || size.is_multiple_of(3))
}

/// Whether his argument shows that `size` such pieces fit no torus of that side. For an even side it
/// needs only one kind of diagonal.
pub(crate) fn is_ruled_out_on_torus(moves: &Moves, size: u32) -> bool {
    let has_enough =
        moves.has_diagonals() || size.is_multiple_of(2) && (moves.rising || moves.falling);
    moves.wraps && has_enough && !torus_is_solvable(size)
}

impl Construction {
    /// A formula for `board`, if there is one. With `rng` a random solution is wanted, and a
    /// formula gives only a few special ones. So it is then used only where searching is too slow.
    pub(crate) fn new(board: &Board, rng: Option<&mut Rng>) -> Option<Self> {
        let (size, moves) = (board.rows().min(board.columns()), board.moves());
        // Any solution of a torus can be slid until its first queen is on a given square.
        let slides = moves.wraps
            && board.regions().is_none()
            && board.placed().len() <= 1
            && board.blocked().len() + board.excluded().len() == 0;
        let is_searchable = size <= LARGEST_SEARCHED_TORUS || board.queens() <= size / 4 * 3;
        let pattern = match (moves.wraps, rng) {
            // A solution for queens is one for any piece that attacks no more than they do.
            _ if size < 4 || moves.has_others() || !(slides || is_unconstrained(board)) => {
                return None;
            }
            (false, None) => Pattern::Staircases,
            (true, None) if torus_is_solvable(size) => Pattern::Linear { step: 2, shift: 0 },
            // With one kind of diagonal, a long one of the other kind serves on any odd side.
            (true, None) if size % 2 == 1 && !moves.has_diagonals() => {
                Pattern::Linear { step: if moves.falling { size - 1 } else { 1 }, shift: 0 }
            }
            (true, Some(rng)) if torus_is_solvable(size) && !is_searchable => {
                let mut steps = std::iter::repeat_with(|| rng.u32(2..size - 1));
                let step =
                    steps.find(|&step| (step - 1..=step + 1).all(|slope| coprime(slope, size)))?;
                Pattern::Linear { step, shift: rng.u32(..size) }
            }
            _ => return None,
        };
        let mut construction =
            Self { rows: board.rows(), queens: board.queens(), size, pattern, first_row: 0 };
        if let (Some(queen), Pattern::Linear { shift, .. }) =
            (board.placed().next(), &mut construction.pattern)
        {
            (construction.first_row, *shift) = (queen.row, queen.column);
        }
        Some(construction)
    }

    pub(crate) fn rows(self) -> u32 {
        self.rows
    }

    #[inline]
    pub(crate) fn column(self, row: u32) -> Option<u32> {
        let row =
            row.checked_sub(self.first_row).unwrap_or_else(|| row + self.size - self.first_row);
        (row < self.queens).then(|| match self.pattern {
            Pattern::Staircases => staircases(self.size, row),
            Pattern::Linear { step, shift } => {
                ((u64::from(step) * u64::from(row) + u64::from(shift)) % u64::from(self.size))
                    as u32
            }
        })
    }
}

#[inline]
fn staircases(size: u32, row: u32) -> u32 {
    // The even patterns leave the main diagonal free, so an odd board adds its corner.
    let (even, half) = (size & !1, size / 2);
    let shifted = |row: u32| match 2 * row + half - 1 {
        column if column >= even => column - even,
        column => column,
    };
    match (even % 6 == 2, row < half) {
        _ if row == even => even,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (true, false) => even - 1 - shifted(even - 1 - row),
    }
}

fn coprime(a: u32, b: u32) -> bool {
    if b == 0 { a == 1 } else { coprime(b, a % b) }
}

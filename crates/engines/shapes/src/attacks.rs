//! What queens attack in the rows below them, as bit operations that work on one board or on a
//! vector of boards. The rows that hold a queen need not be adjacent, so a diagonal may move
//! sideways by more than one column from one to the next.

use std::ops::{Add, BitAnd, BitOr, Not, Shl, Shr, Sub};

use bezzel_runtime::masks::low_bits;
use bezzel_simd::{Simd, Vector, Word};

/// A mask of the squares of one row, for one board or for one in each lane.
pub(crate) trait Mask:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    /// A mask of the same type, with `bits` for every board.
    fn with(self, bits: u64) -> Self;

    /// How many squares it has.
    fn squares(self) -> Self;

    /// The product of two numbers of squares.
    fn times(self, other: Self) -> Self;
}

impl Mask for u64 {
    #[inline(always)]
    fn with(self, bits: u64) -> Self {
        bits
    }

    #[inline(always)]
    fn squares(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }
}

impl<S: Simd, W: Word> Mask for Vector<S, W> {
    #[inline(always)]
    fn with(self, bits: u64) -> Self {
        self.filled(W::truncate(bits as u32))
    }

    #[inline(always)]
    fn squares(self) -> Self {
        self.count_ones()
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.short_product(other)
    }
}

/// The most rows that a leap may span, since [`Queens`] keeps only the last two.
pub(crate) const FURTHEST_LEAP: u32 = 2;

/// A row that holds a queen in every solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(crate) open: u64,
    /// Its number on the board.
    pub(crate) index: u32,
}

/// The queens down to some row, as that row sees them.
#[derive(Clone, Copy)]
pub(crate) struct Queens<M> {
    pub(crate) columns: M,
    pub(crate) falling: M,
    pub(crate) rising: M,
    /// The last queen and the one before it. Only these are near enough for a leap.
    pub(crate) last: [M; 2],
}

/// The rules, as constants so that each gets its own code: whether diagonals wrap around the edges,
/// and whether queens also leap.
#[derive(Clone, Copy)]
pub(crate) struct Attacks<const WRAPS: bool, const LEAPS: bool> {
    pub(crate) width: u32,
    /// How far sideways a leap goes, for each distance in rows. It is 0 where there is none.
    pub(crate) leaps: [u32; FURTHEST_LEAP as usize + 2],
}

/// A row, as it is reached from a queen above it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    open: u64,
    distance: u32,
    /// How far sideways each of [`Queens::last`] leaps to reach this row. One that is too far away
    /// gets 0, which names its own column, and so attacks nothing new.
    leaps: [u32; 2],
}

impl<M: Mask> Queens<M> {
    /// With one more `queen`, in the row that sees these.
    #[inline(always)]
    pub(crate) fn and(self, queen: M) -> Self {
        Self {
            columns: self.columns | queen,
            falling: self.falling | queen,
            rising: self.rising | queen,
            last: [queen, self.last[0]],
        }
    }
}

impl<const WRAPS: bool, const LEAPS: bool> Attacks<WRAPS, LEAPS> {
    /// Row `to` of `rows`, from the queen of row `from`.
    pub(crate) fn target(self, rows: &[Row], from: usize, to: usize) -> Target {
        let distance = |from: usize| rows[to].index - rows[from].index;
        let leaps = [from, from.saturating_sub(1)].map(|from| self.leap(distance(from)));
        Target { open: rows[to].open, distance: distance(from), leaps }
    }

    #[inline(always)]
    fn leap(self, distance: u32) -> u32 {
        self.leaps[distance.min(FURTHEST_LEAP + 1) as usize]
    }

    /// The same queens as `target` sees them, and its free squares.
    #[inline(always)]
    pub(crate) fn descend<M: Mask>(self, queens: Queens<M>, target: Target) -> (Queens<M>, M) {
        let [falling, rising] = self.slide([queens.falling, queens.rising], target.distance);
        let mut attacked = queens.columns | falling | rising;
        if LEAPS {
            let ([last, before], [far, near]) = (queens.last, target.leaps);
            attacked = attacked | last << far | last >> far | before << near | before >> near;
        }
        (Queens { falling, rising, ..queens }, attacked.with(target.open) & !attacked)
    }

    /// The number of ways to add a queen to each of the two rows `targets`.
    #[inline(always)]
    pub(crate) fn last_two<M: Mask>(self, queens: Queens<M>, targets: [Target; 2]) -> M {
        let [(_, upper), (_, lower)] =
            [self.descend(queens, targets[0]), self.descend(queens, targets[1])];
        self.pairs(upper, lower, targets[1].distance - targets[0].distance)
    }

    /// How many pairs of a square of `upper` and one of `lower` do not attack each other, if their
    /// rows are `distance` apart. Each kind of attack is one shift, and no pair has two kinds.
    #[inline(always)]
    pub(crate) fn pairs<M: Mask>(self, upper: M, lower: M, distance: u32) -> M {
        let [falling, rising] = self.slide([upper, upper], distance);
        let mut attacking = (upper & lower).squares() + (falling & lower).squares();
        // Halfway around a torus, a queen's two diagonals meet again.
        if !WRAPS || 2 * distance != self.width {
            attacking = attacking + (rising & lower).squares();
        }
        if let leap @ 1.. = self.leap(distance)
            && LEAPS
        {
            attacking =
                attacking + (upper << leap & lower).squares() + (upper >> leap & lower).squares();
        }
        upper.squares().times(lower.squares()) - attacking
    }

    /// Moves masks of falling and rising diagonals down by `distance`, which is below the width.
    #[inline(always)]
    fn slide<M: Mask>(self, [falling, rising]: [M; 2], distance: u32) -> [M; 2] {
        if !WRAPS {
            return [falling << distance, rising >> distance];
        }
        let (back, all) = (self.width - distance, falling.with(low_bits(self.width)));
        [(falling << distance | falling >> back) & all, (rising >> distance | rising << back) & all]
    }
}

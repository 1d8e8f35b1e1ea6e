//! The rules as a value, and what an engine may ask about them.

/// A move that is neither straight nor a whole diagonal: `short` rows and `long` columns, or the
/// other way round, in any direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Whether it also reaches every multiple of its step.
    pub rides: bool,
    /// At least 1.
    pub short: u8,
    /// At least `short`.
    pub long: u8,
}

impl Move {
    /// The longest step.
    pub const LONGEST: u8 = 15;

    /// Its steps that go down the board, as rows and columns to the right, in order.
    pub fn directions(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        let (short, long) = (i32::from(self.short), i32::from(self.long));
        let all = [(short, -long), (short, long), (long, -short), (long, short)];
        all.into_iter().take(if short == long { 2 } else { 4 })
    }

    /// Whether it joins two squares that are `near` apart one way, and `far` the other.
    #[inline]
    pub(crate) fn reaches(self, near: u64, far: u64) -> bool {
        let (short, long) = (u64::from(self.short), u64::from(self.long));
        match self.rides {
            true => near * long == far * short && near.is_multiple_of(short),
            false => (near, far) == (short, long),
        }
    }
}

/// How a piece attacks. Equal moves are equal values, since none is kept that another covers.
///
/// A turn by 180° and a reflection in either long diagonal keep all moves. The other reflections
/// and turns keep them if [`has_mirror`](Self::has_mirror), and so does every shift of a torus.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves {
    /// Whether it attacks along diagonals shaped like `/`.
    pub rising: bool,
    /// The same for `\`.
    pub falling: bool,
    /// Whether every move wraps around the edges.
    pub wraps: bool,
    count: u8,
    others: [Move; Self::MOST_OTHERS],
}

impl Moves {
    /// The most [`others`](Self::others).
    pub const MOST_OTHERS: usize = 8;

    /// The longest side of a board, if the piece [`has_rides`](Self::has_rides). What such a piece
    /// attacks is listed square by square, which takes time in proportion to the side.
    pub const MAX_RIDDEN_SIDE: u32 = 1000;

    /// Rows and columns alone.
    pub const ROOK: Self = Self {
        rising: false,
        falling: false,
        wraps: false,
        count: 0,
        others: [Move { rides: false, short: 0, long: 0 }; Self::MOST_OTHERS],
    };

    /// The usual rules.
    pub const QUEEN: Self = Self::ROOK.rising().falling();

    /// With rising diagonals.
    pub const fn rising(self) -> Self {
        Self { rising: true, ..self }
    }

    /// With falling diagonals.
    pub const fn falling(self) -> Self {
        Self { falling: true, ..self }
    }

    /// On a torus.
    pub const fn torus(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// With a leap. Moves must be added as [`others`](Self::others) would list them.
    pub const fn leap(self, short: u8, long: u8) -> Self {
        self.with(Move { rides: false, short, long })
    }

    /// The same for a ride.
    pub const fn ride(self, short: u8, long: u8) -> Self {
        self.with(Move { rides: true, short, long })
    }

    pub(crate) const fn with(mut self, other: Move) -> Self {
        self.others[self.count as usize] = other;
        self.count += 1;
        self
    }

    /// The moves beyond rows, columns and whole diagonals, in order.
    #[inline]
    pub fn others(&self) -> &[Move] {
        &self.others[..self.count.into()]
    }

    /// Whether it has any [`others`](Self::others).
    #[inline]
    pub fn has_others(&self) -> bool {
        self.count > 0
    }

    /// Whether one of the [`others`](Self::others) is a ride.
    pub fn has_rides(&self) -> bool {
        self.others().iter().any(|other| other.rides)
    }

    /// The same piece with no rides among its [`others`](Self::others).
    pub fn without_rides(&self) -> Self {
        let lines = Self { count: 0, others: Self::ROOK.others, ..*self };
        self.others()
            .iter()
            .filter(|other| !other.rides)
            .fold(lines, |moves, &leap| moves.with(leap))
    }

    /// Whether it attacks along both kinds of diagonal, and so all that a queen does.
    #[inline]
    pub fn has_diagonals(&self) -> bool {
        self.rising && self.falling
    }

    /// Whether the mirror image of a solution is a solution.
    pub fn has_mirror(&self) -> bool {
        self.rising == self.falling
    }

    /// How many rows apart the [`others`](Self::others) attack at most, without wrapping.
    pub fn rows_reached(&self) -> u32 {
        let rows = |other: &Move| if other.rides { u32::MAX } else { other.long.into() };
        self.others().iter().map(rows).max().unwrap_or(0)
    }

    /// Fails, with the reason, unless these moves have a meaning on a board of this shape.
    pub fn require_shape(&self, rows: u32, columns: u32) -> Result<(), String> {
        if self.wraps && rows != columns {
            return Err(format!("toroidal rules need a square board, not {rows}x{columns}"));
        }
        Ok(())
    }
}

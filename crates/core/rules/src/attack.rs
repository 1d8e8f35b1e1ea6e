//! Which squares attack which. That depends only on the step from one to the other.

use std::fmt;

use crate::{Move, Moves};

/// How two queens attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attack {
    /// They share a row.
    Row,
    /// They share a column.
    Column,
    /// They share a diagonal shaped like `/`.
    RisingDiagonal,
    /// They share a diagonal shaped like `\`.
    FallingDiagonal,
    /// They are a knight's move apart.
    KnightMove,
    /// They are another `leap(a,b)` apart. The shorter side comes first.
    Leap(u8, u8),
    /// They are a multiple of that step apart, under rules with `ride(a,b)`.
    Ride(u8, u8),
    /// They share one of the board's regions.
    Region,
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row => f.write_str("share a row"),
            Self::Column => f.write_str("share a column"),
            Self::RisingDiagonal => f.write_str("share a rising diagonal"),
            Self::FallingDiagonal => f.write_str("share a falling diagonal"),
            Self::Region => f.write_str("share a region"),
            Self::Leap(1, 1) => f.write_str("touch"),
            Self::KnightMove => f.write_str("are a knight's move apart"),
            Self::Leap(a, b) => write!(f, "are a leap({a},{b}) apart"),
            Self::Ride(a, b) => write!(f, "share a line of ride({a},{b})"),
        }
    }
}

/// The way from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// How many rows it goes down.
    pub down: i32,
    /// How many columns it goes to the right.
    pub across: i32,
}

impl Move {
    fn attack(self) -> Attack {
        match self {
            Self { rides: true, short, long } => Attack::Ride(short, long),
            Self { short: 1, long: 2, .. } => Attack::KnightMove,
            Self { short, long, .. } => Attack::Leap(short, long),
        }
    }

    /// Whether it makes this step on a torus.
    fn reaches_around(self, down: i64, across: i64, side: i64) -> bool {
        self.directions().any(|(rows, columns)| {
            let (rows, columns) = (i64::from(rows), i64::from(columns));
            let fits = |times: i64| {
                (times * rows - down) % side == 0 && (times * columns - across) % side == 0
            };
            // A ride is back at its start after going round the board `rows` times.
            let after = |laps: i64| (down.rem_euclid(side) + laps * side) / rows;
            if self.rides { (0..rows).map(after).any(fits) } else { fits(1) || fits(-1) }
        })
    }
}

impl Moves {
    /// How two squares that are `step` apart attack each other, if they do. The `width` of the
    /// board matters only on a torus.
    #[inline]
    pub fn attack(&self, step: Step, width: u32) -> Option<Attack> {
        self.attack_on_line(step, width).or_else(|| self.other_attack(step, width))
    }

    /// The same, for the [`others`](Self::others) alone.
    #[inline]
    pub fn other_attack(&self, Step { down, across }: Step, width: u32) -> Option<Attack> {
        let (rows, columns) = (u64::from(down.unsigned_abs()), u64::from(across.unsigned_abs()));
        let reaches = |other: &&Move| match self.wraps {
            true => other.reaches_around(down.into(), across.into(), width.into()),
            false => other.reaches(rows.min(columns), rows.max(columns)),
        };
        self.others().iter().find(reaches).map(|other| other.attack())
    }

    /// The same, for rows, columns and diagonals alone.
    #[inline]
    pub fn attack_on_line(&self, Step { down, across }: Step, width: u32) -> Option<Attack> {
        let is_none = |sum: i32| sum == 0 || self.wraps && sum.unsigned_abs() == width;
        match (down, across) {
            (0, _) => Some(Attack::Row),
            (_, 0) => Some(Attack::Column),
            _ if self.rising && is_none(down + across) => Some(Attack::RisingDiagonal),
            _ if self.falling && is_none(down - across) => Some(Attack::FallingDiagonal),
            _ => None,
        }
    }

    /// Each step within a board of this shape that attacks, but not along a row, a column or a
    /// diagonal that the piece has, in order.
    ///
    /// None needs to be wrapped: a move on a torus is here once for each way that it can cross the
    /// edges, and from any square just one of those ends on the board.
    pub fn other_steps(&self, rows: u32, columns: u32) -> Vec<Step> {
        let (mut steps, side) =
            (Vec::with_capacity(8 * self.others().len()), rows.max(columns) as i32);
        let ways = |length: i32| match self.wraps && side > 0 {
            true => [length.rem_euclid(side), length.rem_euclid(side) - side].into_iter().take(2),
            false => [length; 2].into_iter().take(1),
        };
        let is_wanted = |&step: &Step| {
            let fits = step.down.unsigned_abs() < rows && step.across.unsigned_abs() < columns;
            fits && self.attack_on_line(step, columns).is_none()
        };
        for other in self.others() {
            let most = if other.rides { side } else { 1 };
            for (down, across) in other.directions() {
                for times in (1..=most).flat_map(|times| [times, -times]) {
                    for down in ways(times * down) {
                        steps.extend(
                            ways(times * across)
                                .map(|across| Step { down, across })
                                .filter(is_wanted),
                        );
                    }
                }
            }
        }
        steps.sort_unstable();
        steps.dedup();
        steps
    }
}

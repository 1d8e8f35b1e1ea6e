//! The squares that no queen attacks.

mod bitsets;
mod crossings;

use std::collections::BTreeSet;

use crate::{Board, Diagonal, Error, Job, Square, board, error};

/// About a minute of work by the quicker method.
const MOST_STEPS: f64 = 6e10;

/// The lines that are attacked or excluded, each kind sorted and without repeats.
#[derive(Debug)]
struct Lines {
    height: i64,
    width: i64,
    rows: Vec<i64>,
    columns: Vec<i64>,
    /// Values of row + column.
    rising: Vec<i64>,
    /// Values of row − column.
    falling: Vec<i64>,
}

impl Lines {
    fn new(board: &Board) -> Self {
        let (height, width) = (i64::from(board.rows()), i64::from(board.columns()));
        let [mut rows, mut columns, mut rising, mut falling] = [const { Vec::new() }; 4];
        let moves = board.moves();
        let wraps: &[i64] = if moves.wraps { &[-width, 0, width] } else { &[0] };
        for queen in board.placed() {
            rows.push(queen.row.into());
            columns.push(queen.column.into());
            rising.extend(wraps.iter().filter(|_| moves.rising).map(|wrap| queen.sum() + wrap));
            falling.extend(
                wraps.iter().filter(|_| moves.falling).map(|wrap| queen.difference() + wrap),
            );
        }
        for diagonal in board.excluded() {
            match diagonal {
                Diagonal::Rising(sum) => rising.push(sum),
                Diagonal::Falling(difference) => falling.push(difference),
            }
        }
        rising.retain(|sum| (0..height + width - 1).contains(sum));
        falling.retain(|difference| (1 - width..height).contains(difference));
        for lines in [&mut rows, &mut columns, &mut rising, &mut falling] {
            lines.sort_unstable();
            lines.dedup();
        }
        Self { height, width, rows, columns, rising, falling }
    }

    /// The same lines with rows and columns swapped.
    fn transposed(self) -> Self {
        let Self { height, width, rows, columns, rising, falling } = self;
        let falling = falling.into_iter().rev().map(|difference| -difference).collect();
        Self { height: width, width: height, rows: columns, columns: rows, rising, falling }
    }

    fn cover(&self, square: Square) -> bool {
        let has = |lines: &[i64], line: i64| lines.binary_search(&line).is_ok();
        has(&self.rows, square.row.into())
            || has(&self.columns, square.column.into())
            || has(&self.rising, square.sum())
            || has(&self.falling, square.difference())
    }
}

/// The squares of a board that hold no queen, are not blocked, and are attacked by no placed
/// queen. The queens may attack each other.
#[derive(Debug)]
pub struct SafeSquares {
    lines: Lines,
    transposed: bool,
    /// The blocked squares and those that other moves attack, unless they lie on one of the lines.
    others: BTreeSet<Square>,
}

impl Board {
    /// The squares that the placed queens leave unattacked.
    ///
    /// ```
    /// # use bezzel_runtime::{Board, Square};
    /// let mut board = Board::new(1_000_000_000)?;
    /// board.place(Square::new(0, 0))?;
    /// assert_eq!(board.safe_squares().count()?, 999_999_997_000_000_002);
    /// # Ok::<(), bezzel_runtime::Error>(())
    /// ```
    pub fn safe_squares(&self) -> SafeSquares {
        let (lines, reach, mut others) = (Lines::new(self), board::reach(self), BTreeSet::new());
        let squares = self.blocked().chain(self.placed().flat_map(|queen| reach.from(queen)));
        let squares =
            squares.chain(self.placed().flat_map(|queen| board::held_by_region(self, queen)));
        others.extend(squares.filter(|&square| !lines.cover(square)));
        // The bitsets work a row at a time, so long rows suit them.
        let lines = if self.rows() > self.columns() { lines.transposed() } else { lines };
        SafeSquares { transposed: self.rows() > self.columns(), lines, others }
    }
}

/// [`SafeSquares::count`], as a job that can be stopped.
pub fn count(safe: &SafeSquares, job: &Job) -> Result<u128, Error> {
    let (by_bitsets, by_crossings) = (bitsets::steps(&safe.lines), crossings::steps(&safe.lines));
    if by_bitsets.min(by_crossings) > MOST_STEPS {
        return Err(error::past_limit(
            "too many queens: on a board this large, safe squares are limited to about 50,000 (25,000 on a torus)",
        ));
    }
    let method = if by_bitsets < by_crossings { bitsets::uncovered } else { crossings::uncovered };
    Ok(u128::from(method(&safe.lines, job)? - safe.others.len() as u64))
}

impl SafeSquares {
    /// How many there are. The time is at most quadratic in the queens, whatever the board's size.
    ///
    /// # Errors
    ///
    /// If that would take over about a minute, which takes over 25,000 queens on a board of
    /// over 10¹² squares or with a side of over 10⁷.
    pub fn count(&self) -> Result<u128, Error> {
        count(self, &Job::default())
    }

    /// Whether `square` is one of them.
    pub fn contains(&self, square: Square) -> bool {
        let turned = if self.transposed { Square::new(square.column, square.row) } else { square };
        i64::from(turned.row) < self.lines.height
            && i64::from(turned.column) < self.lines.width
            && !self.lines.cover(turned)
            && !self.others.contains(&square)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, rules};

    #[test]
    fn both_methods_agree_with_painting_the_board() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..3000 {
            let [rows, columns] =
                [(); 2].map(|()| [rng.u32(1..4), rng.u32(1..20), rng.u32(60..140)][rng.usize(..3)]);
            let rules = [Rules::Classic, Rules::Superqueens, Rules::Toroidal][rng.usize(..3)];
            let columns = if rules == Rules::Toroidal { rows } else { columns };
            let mut board = Board::rectangle(rows, columns).unwrap();
            board.set_rules(rules).unwrap();
            for _ in 0..[rng.u32(..4), rng.u32(..40)][rng.usize(..2)] {
                let square = Square::new(rng.u32(..rows), rng.u32(..columns));
                match rng.u32(..6) {
                    0 => board.block(square),
                    1 => board.exclude(square.diagonals()[rng.usize(..2)]),
                    _ => board.place(square),
                }
                .unwrap();
            }
            let (safe, mut painted) = (board.safe_squares(), 0);
            for square in
                (0..rows * columns).map(|index| Square::new(index / columns, index % columns))
            {
                let attacked = board
                    .placed()
                    .any(|queen| rules::attack(board.moves(), queen, square, columns).is_some());
                assert_eq!(safe.contains(square), board.allows(square) && !attacked);
                painted += u64::from(safe.contains(square));
            }
            assert_eq!(safe.count(), Ok(painted.into()), "{board:?}");
            for lines in [Lines::new(&board), Lines::new(&board).transposed()] {
                assert_eq!(
                    bitsets::uncovered(&lines, &Job::default()).unwrap(),
                    painted + safe.others.len() as u64
                );
                assert_eq!(
                    crossings::uncovered(&lines, &Job::default()).unwrap(),
                    painted + safe.others.len() as u64
                );
            }
        }
    }
}

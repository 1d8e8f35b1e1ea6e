//! Bitmask backtracking with the size as a const generic, which is as far as Rust goes with no macro.

use anyhow::{Result, bail};
use bezzel::Board;

fn search<const N: u32>(columns: u32, falling: u32, rising: u32, allowed: u32) -> u64 {
    let all = (1 << N) - 1;
    if columns == all {
        return 1;
    }
    let (mut untried, mut solutions) = (allowed & all & !(columns | falling | rising), 0);
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        solutions +=
            search::<N>(columns | queen, (falling | queen) << 1, (rising | queen) >> 1, all);
    }
    solutions
}

/// It searches only half of the first row and doubles the result, as the engines do.
fn count_size<const N: u32>() -> u64 {
    let (left, middle) = ((1 << (N / 2)) - 1, (N % 2) << (N / 2));
    2 * search::<N>(0, 0, 0, left) + search::<N>(0, 0, 0, middle)
}

/// Counts the solutions of an empty, classic `board` with a side from 2 to 16.
pub fn count(board: &Board) -> Result<u128> {
    macro_rules! dispatch {
        ($($size:literal)*) => {
            match board.rows() {
                $($size if *board == Board::new($size)? => Ok(count_size::<$size>().into()),)*
                _ => bail!("const generics count only the empty board, with a side from 2 to 16"),
            }
        };
    }
    dispatch!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
}

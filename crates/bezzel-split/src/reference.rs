//! One colour's count by plain backtracking on the whole board. It shares no table, list or
//! vector with the joins, so it both checks them and stands in where a counter fills.

use bezzel_runtime::{Control, Error};

use crate::Part;
use crate::class::{Class, Region};
use crate::geometry::{Colour, Parity};

impl Part<'_> {
    /// What [`sum`](Self::sum) gives, a tuple at a time and many times slower.
    ///
    /// # Errors
    ///
    /// If `control` cancels it.
    pub fn sum_by_backtracking(self, region: &Region, control: &Control) -> Result<u128, Error> {
        let mut sum = 0;
        for re in self.class.even_rows(region) {
            let Region { odd_rows, even_columns, odd_columns, .. } =
                self.class.taken_with(re, region);
            for (ro, ce) in odd_rows.flat_map(|ro| even_columns.clone().map(move |ce| (ro, ce))) {
                control.checkpoint()?;
                let weights = self.class.weights(re, ro, ce);
                for co in odd_columns.clone() {
                    let count = |colour| {
                        u128::from(placements(self.open, self.class, colour, [re, ro, ce, co]))
                    };
                    let black = count(Colour::Black);
                    if black > 0 {
                        let weight = if weights.tied.0.contains(&co) {
                            weights.tied.1
                        } else {
                            weights.usual
                        };
                        sum += u128::from(weight) * black * count(Colour::White);
                    }
                }
            }
        }
        Ok(sum)
    }
}

/// The placements of `colour` on exactly the lines that it has in the tuple (Re, Ro, Ce, Co).
pub(crate) fn placements(open: &[u64], class: &Class, colour: Colour, tuple: [usize; 4]) -> u64 {
    let [re, ro, ce, co] = tuple;
    let lines = |parity: Parity, position| {
        parity.lines_in(class.size(), class.set(colour, parity, position))
    };
    let columns =
        lines(Parity::Even, ce).chain(lines(Parity::Odd, co)).fold(0, |all, c| all | 1 << c);
    let mut rows: Vec<(u32, u64)> = lines(Parity::Even, re)
        .chain(lines(Parity::Odd, ro))
        .map(|row| {
            let coloured = 0x5555_5555 << ((row + colour as u32) % 2);
            (row, open[row as usize] & columns & coloured)
        })
        .collect();
    rows.sort_unstable();
    extend(&rows, 0, 0, 0)
}

/// `rising` has bit row + column, and `falling` bit column − row + 31.
fn extend(rows: &[(u32, u64)], columns: u64, rising: u64, falling: u64) -> u64 {
    let [(row, open), below @ ..] = rows else { return 1 };
    let mut untried = open & !(columns | rising >> row | falling >> (31 - row));
    let mut placements = 0;
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        placements +=
            extend(below, columns | queen, rising | queen << row, falling | queen << (31 - row));
    }
    placements
}

//! How many of a tile's solutions use each square.
//!
//! A hit of one colour is in as many solutions as the other colour has placements for its tuple.
//! That number, times the tuple's multiplicity, is the hit's *credit*. So a layer is counted as
//! usual, and then each colour is joined again, to add each hit's credit to its queens' squares.

use bezzel_runtime::{Error, Job, error};
use bezzel_simd::{Simd, with_simd};

use super::SetWorker;
use crate::backend::Worker;
use crate::cpu::Plan;
use crate::cpu::counts::SATURATED;
use crate::cpu::join::{CreditJoin, Lane, QuarterSums};
use crate::planned::PlannedClass;
use crate::scheme::lines::{Colour, Parity};
use crate::scheme::reference;
use crate::scheme::region::{Axis, Region};
use crate::scheme::sets::Multiplicities;

/// The buffers of one thread for the tiles of one class.
pub(crate) struct HeatWorker {
    counter: SetWorker,
    joins: [CreditJoin; 2],
    /// For each colour and tuple, the credit of a hit: the multiplicity times the other colour's
    /// count. It is laid out like the colour's own counts.
    credits: [Vec<u32>; 2],
    /// For each square of the board, row after row, the credits that it has got in this tile.
    squares: Vec<u128>,
}

impl HeatWorker {
    /// For a class by sets.
    pub(crate) fn new(planned: &PlannedClass) -> Self {
        let plan = Plan::ungrouped(&planned.class);
        let counter = SetWorker::new(planned.class.sets().clone(), plan.joins);
        let joins = counter.quarters.each_ref().map(|of| CreditJoin::new(of, plan.key_bits));
        Self { counter, joins, credits: Default::default(), squares: Vec::new() }
    }

    /// For each square, row after row, the total credit that it gets from `tile`. Calls `on_layer`
    /// after each layer.
    pub(crate) fn heat(
        &mut self,
        planned: &PlannedClass,
        tile: &Region,
        job: &Job,
        mut on_layer: impl FnMut(&Region),
    ) -> Result<Vec<u128>, Error> {
        let (size, mut sum) = (self.counter.class.size() as usize, 0);
        self.squares = vec![0; size * size];
        if planned.admits(tile) {
            self.counter.load(tile, job)?;
            for colour in Colour::BOTH {
                with_simd!(job.isa, |simd| self.pack(simd, colour));
            }
        }
        for ro in tile.odd_rows.clone() {
            job.checkpoint()?;
            if planned.admits(&tile.layer(ro)) {
                with_simd!(job.isa, |simd| self.counter.count_layer(simd, ro));
                sum += self.counter.sums.iter().sum::<u128>();
                self.set_credits(ro);
                for colour in Colour::BOTH {
                    with_simd!(job.isa, |simd| self.credit_hits(simd, colour, ro));
                }
            }
            on_layer(&tile.layer(ro));
        }
        for colour in Colour::BOTH {
            let sums = self.joins[colour as usize].finish();
            self.add(colour, Parity::Even, &sums);
        }
        // A solution has one queen in each line, so each line must add up to the tile's sum. This
        // also catches an overflow of a credit or a sum, since wrapping only makes them smaller.
        let row = |row| self.squares[row * size..][..size].iter().sum::<u128>();
        let column = |column| self.squares[column..].iter().step_by(size).sum::<u128>();
        if (0..size).any(|line| row(line) != sum || column(line) != sum) {
            return Err(error::self_check("a line of a heat map does not add up to the count"));
        }
        Ok(std::mem::take(&mut self.squares))
    }

    fn pack<S: Simd>(&mut self, simd: S, colour: Colour) {
        let (mut diagonals, mut lanes) = (Vec::new(), Vec::new());
        let ranks = self.counter.even_rows.clone();
        self.counter.make_targets(colour, &ranks, &mut |rows, cell, start| {
            diagonals.extend(cell.iter().map(|target| target.diagonals));
            lanes.extend(cell.iter().map(|target| Lane {
                rows,
                columns: target.columns,
                start,
                sum: 0,
            }));
        });
        self.joins[colour as usize].pack(simd, diagonals, lanes);
        self.credits[colour as usize].resize(self.counter.counts[colour as usize].len(), 0);
    }

    fn set_credits(&mut self, ro: usize) {
        let SetWorker { class, tile, counts, even_rows, sums, .. } = &self.counter;
        self.credits.iter_mut().for_each(|credits| credits.fill(0));
        for index in (0..sums.len()).filter(|&index| sums[index] > 0) {
            let (re, [height, width]) = even_rows[index];
            let matrix = height * width;
            let [black, white] = counts.each_ref().map(|all| &all[index * matrix..][..matrix]);
            let [of_black, of_white] =
                self.credits.each_mut().map(|all| &mut all[index * matrix..][..matrix]);
            let Region { even_columns, odd_columns, .. } = class.taken_with(re, tile);
            for (row, ce) in even_columns.enumerate() {
                let Multiplicities { usual, tied: (ties, tied) } = class.multiplicities(re, ro, ce);
                for (column, co) in odd_columns.clone().enumerate() {
                    let multiplicity = if ties.contains(&co) { tied } else { usual };
                    let credit = |colour, count| match count {
                        SATURATED => {
                            std::hint::cold_path();
                            (reference::on_tuple(class, colour, [re, ro, ce, co]) as u32)
                                .wrapping_mul(multiplicity)
                        }
                        count => u32::from(count) * multiplicity,
                    };
                    let (at_black, at_white) = (row * width + column, column * height + row);
                    of_black[at_black] = credit(Colour::White, white[at_white]);
                    of_white[at_white] = credit(Colour::Black, black[at_black]);
                }
            }
        }
    }

    fn credit_hits<S: Simd>(&mut self, simd: S, colour: Colour, ro: usize) {
        let rows = self.counter.class.set(colour, Axis::OddRows, ro);
        let (probes, credits) =
            (&self.counter.probes[colour as usize], &self.credits[colour as usize]);
        let sums = self.joins[colour as usize].run(simd, rows, probes, credits);
        self.add(colour, Parity::Odd, &sums);
    }

    /// Adds the `sums` of the quarter of `colour` in the `rows` of one parity.
    fn add(&mut self, colour: Colour, rows: Parity, sums: &QuarterSums) {
        let (size, columns) = (self.counter.class.size(), colour.columns(rows));
        for row in 0..rows.lines(size) {
            for column in 0..columns.lines(size) {
                let square = rows.line(size, row) * size + columns.line(size, column);
                self.squares[square as usize] += u128::from(sums[row as usize][column as usize]);
            }
        }
    }
}

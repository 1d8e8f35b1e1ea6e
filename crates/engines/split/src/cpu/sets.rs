//! The worker for a class by sets. It packs a tile's targets once. For each layer, it then joins
//! each colour's probes with them, and multiplies black's counts by white's.
//!
//! The targets may be packed in *groups* of a few ranks of Re. A group meets only the probes that
//! its own ranks need, and its counts are multiplied while they are still in the cache. The price is
//! a shallower sieve.

pub(crate) mod heat;

use bezzel_runtime::{Error, Job};
use bezzel_simd::{Simd, with_simd};

use super::counts::{Counts, Matrices};
use super::join::{Join, JoinPlan, Packed};
use super::product::{self, Product};
use crate::backend::{OnPart, Worker};
use crate::cells::{Cells, Placement, Placer};
use crate::quarters::Quarters;
use crate::scheme::lines::{Colour, LineSet, Parity};
use crate::scheme::reference;
use crate::scheme::region::{Axis, Region};
use crate::scheme::sets::{Multiplicities, SetClass};
use crate::targets::Targets;

/// The buffers of one thread for the tiles of one class.
pub(crate) struct SetWorker {
    class: SetClass,
    quarters: [Quarters; 2],
    joins: [Join; 2],
    group_ranks: [usize; 2],
    groups: [Vec<Group>; 2],
    placers: [Placer; 2],
    /// Each colour's probes in the last layer that was counted.
    probes: [Cells; 2],
    /// For each Re of the current group, black's counts by Ce then Co, and white's by Co then Ce.
    counts: [Matrices; 2],
    /// One of white's matrices, transposed to match black's.
    turned: Matrices,
    /// For each Re, Σ multiplicity × B × W over the last layer that was counted.
    sums: Vec<u128>,
    /// The tile whose targets are packed.
    tile: Region,
    /// For each Re, its position and the padded lengths of Ce and Co in its matrices.
    even_rows: Vec<(usize, [usize; 2])>,
}

/// Some targets of one colour, which have consecutive ranks of Re.
struct Group {
    packed: Packed,
    /// For each cell, the index at which its counts start.
    starts: Vec<u32>,
    /// Its last position of Re. What is taken with that covers what is taken with the others.
    last: usize,
    /// The length of all its matrices.
    counts: usize,
}

impl SetWorker {
    pub(crate) fn new(class: SetClass, plans: [JoinPlan; 2]) -> Self {
        let quarters = Quarters::of_both_colours(class.open());
        Self {
            joins: [0, 1].map(|colour| Join::new(&quarters[colour], plans[colour])),
            class,
            quarters,
            group_ranks: plans.map(|plan| plan.group_ranks),
            groups: Default::default(),
            placers: Default::default(),
            probes: Default::default(),
            counts: Default::default(),
            turned: Matrices::default(),
            sums: Vec::new(),
            tile: Region::default(),
            even_rows: Vec::new(),
        }
    }

    fn pack<S: Simd>(&mut self, simd: S, colour: Colour) {
        // The colours' matrices must match, so they shrink with the groups only if those do too.
        let [black, white] = self.group_ranks;
        let positions: Vec<usize> = self.class.even_rows(&self.tile).collect();
        self.even_rows.clear();
        for alike in positions.chunks(if black == white { black } else { usize::MAX }) {
            let taken = self.class.taken_with(alike[alike.len() - 1], &self.tile);
            let side = |parity| taken[Axis::columns(parity)].len().max(1);
            let sides = Parity::BOTH.map(|it| side(it).next_multiple_of(product::alignment::<S>()));
            self.even_rows.extend(alike.iter().map(|&re| (re, sides)));
        }
        let mut longest = 0;
        for ranks in self.even_rows.clone().chunks(self.group_ranks[colour as usize]) {
            let (mut targets, mut starts) = (Targets::default(), Vec::new());
            self.make_targets(colour, ranks, &mut |_, cell, start| {
                targets.push_cell(cell);
                starts.push(start);
            });
            let (last, [height, width]) = ranks[ranks.len() - 1];
            let counts = ranks.len() * height * width;
            let packed = self.joins[colour as usize].pack(simd, targets);
            self.groups[colour as usize].push(Group { packed, starts, last, counts });
            self.turned.reset(height * width);
            longest = counts.max(longest);
        }
        self.counts[colour as usize].reset(longest);
    }

    /// Gives `take` each cell of the targets of a group's `ranks`, with its rows and the start of
    /// its counts.
    fn make_targets(
        &mut self,
        colour: Colour,
        ranks: &[(usize, [usize; 2])],
        take: &mut dyn FnMut(LineSet, &[Placement], u32),
    ) {
        let (class, tile) = (&self.class, &self.tile);
        let (placer, axis) =
            (&mut self.placers[colour as usize], Axis::columns(colour.columns(Parity::Even)));
        for (index, &(re, sides)) in ranks.iter().enumerate() {
            let (matrix, stride) =
                (sides[0] * sides[1], sides[colour.columns(Parity::Odd) as usize]);
            let rows = class.set(colour, Axis::EvenRows, re);
            placer.set_rows(&self.quarters[colour as usize].targets, rows);
            for (cell, position) in class.taken_with(re, tile)[axis].clone().enumerate() {
                let targets = placer.cell(class.set(colour, axis, position));
                take(rows, targets, (index * matrix + cell * stride) as u32);
            }
        }
    }

    fn count_layer<S: Simd>(&mut self, simd: S, ro: usize) {
        self.make_probes(ro);
        self.sums.clear();
        for index in 0..self.even_rows.len() {
            self.join(simd, index, ro);
            let sum = self.multiply(simd, index, ro);
            self.sums.push(sum);
        }
    }

    fn make_probes(&mut self, ro: usize) {
        for colour in Colour::BOTH {
            let (class, axis) = (&self.class, Axis::columns(colour.columns(Parity::Odd)));
            let (placer, rows) =
                (&mut self.placers[colour as usize], class.set(colour, Axis::OddRows, ro));
            placer.set_rows(&self.quarters[colour as usize].probes, rows);
            let probes = &mut self.probes[colour as usize];
            probes.clear();
            for position in self.tile[axis].clone() {
                placer.add_cell(class.set(colour, axis, position), probes);
            }
            self.joins[colour as usize].set_probes(rows, probes);
        }
    }

    /// Counts each group that starts with the Re at `index`, unless none of it is taken with `ro`.
    fn join<S: Simd>(&mut self, simd: S, index: usize, ro: usize) {
        for colour in Colour::BOTH {
            let ranks = self.group_ranks[colour as usize];
            let Group { packed, starts, last, counts } =
                &self.groups[colour as usize][index / ranks];
            if index.is_multiple_of(ranks) && self.takes(*last, ro) {
                let buffer = &mut self.counts[colour as usize][..*counts];
                buffer.fill(0);
                let axis = Axis::columns(colour.columns(Parity::Odd));
                let cells = self.class.taken_with(*last, &self.tile)[axis].len();
                self.joins[colour as usize].run(simd, packed, cells, Counts { buffer, starts });
            }
        }
    }

    /// Whether these positions of Re and Ro are taken together.
    fn takes(&self, re: usize, ro: usize) -> bool {
        self.class.taken_with(re, &self.tile.layer(ro)).odd_rows.contains(&ro)
    }

    /// Σ multiplicity × B × W over the matrices of the Re at `index`.
    fn multiply<S: Simd>(&mut self, simd: S, index: usize, ro: usize) -> u128 {
        let (class, (re, [height, width])) = (&self.class, self.even_rows[index]);
        if !self.takes(re, ro) {
            return 0;
        }
        let [black, white] = [0, 1].map(|colour| {
            &self.counts[colour][index % self.group_ranks[colour] * height * width..]
                [..height * width]
        });
        let turned = &mut self.turned[..height * width];
        let Region { even_columns, odd_columns, .. } = class.taken_with(re, &self.tile);
        let black = &black[..even_columns.len() * width];
        simd.enter(
            #[inline(always)]
            || {
                product::transpose(simd, white, height, turned);
                let matrices = Product::new(black, turned, |colour, at| {
                    let [ce, co] =
                        [even_columns.start + at / width, odd_columns.start + at % width];
                    reference::on_tuple(class, colour, [re, ro, ce, co])
                });
                // Neighbouring Ce mostly have the same multiplicities, and make one long product.
                let (mut sum, mut first) = (0, 0);
                while first < even_columns.len() {
                    let of_row =
                        |row: usize| class.multiplicities(re, ro, even_columns.start + row);
                    let multiplicities = of_row(first);
                    let alike = (first..even_columns.len())
                        .take_while(|&row| of_row(row) == multiplicities);
                    let rows = first..first + alike.count();
                    let Multiplicities { usual, tied: (ties, tied) } = multiplicities;
                    sum += matrices.dot(rows.start * width..rows.end * width) * u128::from(usual);
                    for co in ties.filter(|co| odd_columns.contains(co)) {
                        let places = rows.clone().map(|row| row * width + co - odd_columns.start);
                        sum -= matrices.exact_dot(places) * u128::from(usual - tied);
                    }
                    first = rows.end;
                }
                sum
            },
        )
    }
}

impl Worker for SetWorker {
    fn load(&mut self, tile: &Region, job: &Job) -> Result<(), Error> {
        (self.tile, self.groups) = (tile.clone(), Default::default());
        for colour in Colour::BOTH {
            job.checkpoint()?;
            with_simd!(job.isa, |simd| self.pack(simd, colour));
        }
        Ok(())
    }

    fn sum_layer(&mut self, ro: usize, job: &Job, on_part: OnPart<'_>) -> Result<(), Error> {
        with_simd!(job.isa, |simd| self.count_layer(simd, ro));
        for (re, &sum) in self.class.even_rows(&self.tile).zip(&self.sums) {
            on_part(Region { even_rows: re..re + 1, ..self.tile.layer(ro) }, sum);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Plan;
    use crate::cpu::counts::SATURATED;
    use crate::{Class, Scheme};
    use bezzel_simd::Isa;

    /// Counts a layer as if every count of `from` or more had saturated. Returns how many those are.
    fn saturating<S: Simd>(simd: S, worker: &mut SetWorker, ro: usize, from: u16) -> usize {
        worker.make_probes(ro);
        worker.join(simd, 0, ro);
        let counts = worker.counts.iter_mut().flat_map(|counts| counts.iter_mut());
        let full = counts.filter(|count| **count >= from);
        let saturated = full.map(|count| *count = SATURATED).count();
        let ranks = 0..worker.even_rows.len();
        worker.sums = ranks.map(|index| worker.multiply(simd, index, ro)).collect();
        saturated
    }

    #[test]
    fn saturated_counts_are_counted_again() {
        let class = Class::all(Scheme::One, &[(1 << 16) - 1; 16], 3).swap_remove(0);
        let tile = Region {
            even_rows: 56..62,
            odd_rows: 50..62,
            even_columns: 35..62,
            odd_columns: 41..62,
        };
        let mut worker = SetWorker::new(class.sets().clone(), Plan::ungrouped(&class).joins);
        for isa in Isa::available() {
            let job = Job::default().with_isa(isa);
            worker.load(&tile, &job).unwrap();
            for (ro, from) in tile.odd_rows.clone().zip([1, 2, 3].into_iter().cycle()) {
                assert!(with_simd!(isa, |simd| saturating(simd, &mut worker, ro, from)) > 0);
                let expected = reference::sum(&class, &tile.layer(ro), &job);
                assert_eq!(Ok(worker.sums.iter().sum()), expected);
            }
        }
    }
}

//! The worker for a class by rings. A cut is *normal* for the colour of its first line, and a
//! colour is joined only where both cuts are normal for it. Its other counts are copies of those.
//! "Rings" in `docs/colour-split.md` explains why.
//!
//! The joins run on a board of n + 1 lines, with the targets always on its odd lines. The probes
//! start at line 0 if their label comes first in the cut, and at line 2 if not. So both colours and
//! all cuts share one pair of quarters, and each target is packed only once.
//!
//! ```text
//! for each set of Ro's necklace, for first in even, odd:       # the cut of the rows moves on
//!     for each set of Re:                                      # all in the same joins
//!         chain.push(counts of the colour that this cut is normal for, at its normal column cuts)
//! ```

mod chain;
mod columns;

use bezzel_runtime::masks::low_bits;
use bezzel_runtime::{Error, Job};

use super::{Machine, STRIP};
use crate::backend::{OnPart, Shape, Worker};
use crate::cells::Placer;
use crate::quarters::Quarters;
use crate::scheme::lines::{Colour, LineSet, Parity};
use crate::scheme::necklace::Cut;
use crate::scheme::region::{Axis, Region};
use crate::scheme::rings::RingClass;
use crate::targets::Targets;
use chain::{Chain, Product};
use columns::{Columns, Start};

/// A quick layer is timed for about this long.
const TIMED_SECONDS: f64 = 0.3;

pub(super) fn most_counts(class: &RingClass, shape: Shape) -> usize {
    let (lines, queens) = (class.lines() as usize, class.sets().queens() as usize);
    // Of all cuts of the columns, the share `queens / lines` is normal for black, the heavier colour.
    let cuts = 2 * shape.even_columns * shape.odd_columns * lines * lines;
    let padding = shape.even_columns.max(shape.odd_columns) * lines * STRIP;
    shape.even_rows * lines * Chain::MATRICES * (cuts / lines * queens + padding)
}

/// The targets of one colour that have the same [`Start`] of their rows, and of their columns.
struct Group<Packed> {
    packed: Packed,
    /// For each cell, its set of Re and where its counts start in a matrix.
    cells: Vec<(u32, u32)>,
}

pub(crate) struct RingWorker<M: Machine> {
    class: RingClass,
    quarters: Quarters,
    machine: M,
    placer: Placer,
    /// The tile whose targets are packed.
    tile: Region,
    columns: Columns,
    /// Every set of the tile's Re, with the position of its necklace.
    even_rows: Vec<(usize, LineSet)>,
    /// For each colour, by the [`Start`] of the rows and then that of the columns.
    groups: [Vec<Group<M::Packed>>; 2],
    /// For each of `even_rows`, the chain that has reached it.
    chains: Vec<Chain>,
    starts: Vec<u32>,
}

impl<M: Machine> RingWorker<M> {
    pub(crate) fn new(class: RingClass, make: impl FnOnce(&[Quarters; 2]) -> M) -> Self {
        let size = class.sets().size() + 1;
        let open = vec![low_bits(size); size as usize];
        let quarters = Quarters::new(&open, Colour::Black, Parity::Odd);
        let machine = make(&std::array::repeat(quarters.clone()));
        let (placer, tile, columns, even_rows, groups, chains, starts) = Default::default();
        Self { class, quarters, machine, placer, tile, columns, even_rows, groups, chains, starts }
    }

    fn pack_group(&mut self, colour: Colour, [rows, columns]: [Start; 2], job: &Job) {
        let (mut targets, mut cells) = (Targets::default(), Vec::new());
        let all = low_bits(self.class.lines()) as LineSet;
        for (&(re, set), index) in self.even_rows.iter().zip(0..) {
            if Start::of(colour.share(set, all)) != rows {
                continue;
            }
            self.placer.set_rows(&self.quarters.targets, colour.share(set, all));
            for (set, start) in self.columns.targets(&self.class, re, colour, columns) {
                targets.push_cell(self.placer.cell(set));
                cells.push((index, start));
            }
        }
        let packed = self.machine.pack(colour, targets, job);
        self.groups[colour as usize].push(Group { packed, cells });
    }

    /// The cuts of the rows in order, once around the ring. Their even set is left empty.
    fn row_cuts(&self, ro: usize) -> Vec<Cut> {
        let (odd, lines) = (&self.class.necklace(Axis::OddRows, ro).sets, self.class.lines());
        let cuts = |&odd| Parity::BOTH.map(|first| Cut { sets: [0, odd], first, lines });
        odd.iter().cycle().take(lines as usize).flat_map(cuts).collect()
    }

    /// Starts chains whose last cut is normal for `last`.
    fn start_chains(&mut self, last: Colour) {
        let matrix = self.columns.matrix();
        self.chains = (0..self.even_rows.len()).map(|nth| Chain::new(nth, matrix, last)).collect();
        self.machine.start_layer(self.tile.even_rows.len() * self.columns.necklace_pairs());
    }

    /// Takes every chain past the cut `rows`.
    fn advance(&mut self, ro: usize, rows: Cut, job: &Job) -> Result<(), Error> {
        job.checkpoint()?;
        self.count_cut(rows, job)?;
        self.pass_cut(ro, rows);
        Ok(())
    }

    fn count_cut(&mut self, rows: Cut, job: &Job) -> Result<(), Error> {
        for (chain, &(_, even)) in self.chains.iter_mut().zip(&self.even_rows) {
            chain.begin(Cut { sets: [even, rows.sets[1]], ..rows }, &mut self.machine);
        }
        for colour in Colour::BOTH {
            if rows.first == Parity::Even || rows.colour() == colour {
                self.join(colour, rows, job)?;
            }
        }
        Ok(())
    }

    fn pass_cut(&mut self, ro: usize, rows: Cut) {
        self.multiply(ro, Chain::end);
        if rows.first == Parity::Even {
            // An even line has moved to the end, which turns each set of Re into the next.
            let mut rest = &mut self.chains[..];
            for necklace in self.even_rows.chunk_by(|a, b| a.0 == b.0) {
                rest.split_off_mut(..necklace.len()).expect("a chain for each").rotate_right(1);
            }
        }
    }

    fn join(&mut self, colour: Colour, rows: Cut, job: &Job) -> Result<(), Error> {
        let probe_rows = columns::probe_set(rows, colour, Parity::Odd);
        self.machine.set_probes(
            colour,
            probe_rows,
            self.columns.probes(colour, Start::AtCut),
            job,
        )?;
        // Where the targets' label comes first, a normal cut has a target in its first line.
        let row_starts = if rows.first == Parity::Even { 1 } else { 2 };
        for columns in Start::BOTH {
            let probe_cells = self.columns.probes(colour, columns).len();
            for groups in self.groups[colour as usize].chunks(Start::BOTH.len()).take(row_starts) {
                let Group { packed, cells } = &groups[columns as usize];
                let start =
                    |&(chain, start): &(u32, u32)| self.chains[chain as usize].matrix() + start;
                self.starts.clear();
                self.starts.extend(cells.iter().map(start));
                self.machine.join(colour, packed, probe_cells, &self.starts, job)?;
            }
        }
        Ok(())
    }

    /// Calls `step`, which multiplies matrices, on each chain whose Re is taken with this Ro.
    fn multiply(&mut self, ro: usize, step: fn(&mut Chain, &mut M, Product<'_>)) {
        let Self { class, columns, tile, .. } = self;
        for (chain, &(re, _)) in self.chains.iter_mut().zip(&self.even_rows) {
            if class.taken_with(re, &tile.layer(ro)).odd_rows.contains(&ro) {
                let first_sum = (re - tile.even_rows.start) * columns.necklace_pairs();
                step(chain, &mut self.machine, Product { class, columns, re, first_sum });
            }
        }
    }
}

impl<M: Machine> Worker for RingWorker<M> {
    fn load(&mut self, tile: &Region, job: &Job) -> Result<(), Error> {
        (self.tile, self.groups) = (tile.clone(), Default::default());
        let places;
        (self.columns, places) = Columns::new(&self.class, tile);
        self.even_rows.clear();
        for re in tile.even_rows.clone() {
            let sets = &self.class.necklace(Axis::EvenRows, re).sets;
            self.even_rows.extend(sets.iter().map(|&set| (re, set)));
        }
        // Packing briefly needs twice the memory of its result, so the largest group goes first.
        for colour in Colour::BOTH {
            for starts in
                Start::BOTH.map(|rows| Start::BOTH.map(|columns| [rows, columns])).concat()
            {
                job.checkpoint()?;
                self.pack_group(colour, starts, job);
            }
        }
        let counts = self.even_rows.len() * Chain::MATRICES * self.columns.matrix();
        self.machine.start_tile(counts, places);
        Ok(())
    }

    fn sum_layer(&mut self, ro: usize, job: &Job, on_part: OnPart<'_>) -> Result<(), Error> {
        let layer = &self.tile.layer(ro);
        let cuts = self.row_cuts(ro);
        self.start_chains(cuts[cuts.len() - 1].colour());
        for rows in cuts {
            self.advance(ro, rows, job)?;
        }
        self.multiply(ro, Chain::close);
        // A necklace with fewer sets than lines repeats around the ring, so its cuts were summed
        // several times.
        let repeats =
            self.class.lines() as usize / self.class.necklace(Axis::OddRows, ro).sets.len();
        let sums = self.machine.sums(job)?;
        for (re, sums) in layer.even_rows.clone().zip(sums.chunks(self.columns.necklace_pairs())) {
            if self.class.taken_with(re, layer).odd_rows.contains(&ro) {
                for (pair, [ce, co]) in self.columns.taken_pairs(&self.class, re) {
                    let (at, sum) = ([re, ro, ce, co], sums[pair] / repeats as u128);
                    on_part(Region::at(at), sum * u128::from(self.class.multiplicity(at)));
                }
            }
        }
        Ok(())
    }

    /// A layer takes up to minutes, so this times a few cuts of each kind.
    fn time_layer(&mut self, ro: usize, offset: f64, job: &Job) -> Result<f64, Error> {
        let started = self.machine.seconds(job)?;
        // A cut's time depends on whether its first line is even, odd and black, or odd and white.
        let kind = |rows: Cut| rows.first as usize * (1 + rows.colour() as usize);
        let (cuts, mut times) = (self.row_cuts(ro), [(0.0, 0.0); 3]);
        self.start_chains(Colour::Black);
        let skipped = (offset * 1e6) as usize % cuts.len();
        for &rows in cuts.iter().cycle().skip(skipped).take(cuts.len()) {
            let (before, (seconds, samples)) = (self.machine.seconds(job)?, &mut times[kind(rows)]);
            if *samples == 0.0 || before - started < TIMED_SECONDS {
                self.advance(ro, rows, job)?;
                *seconds += self.machine.seconds(job)? - before;
                *samples += 1.0;
            }
        }
        Ok(cuts.iter().map(|&rows| times[kind(rows)].0 / times[kind(rows)].1).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::JoinPlan;
    use crate::cpu::counts::SATURATED;
    use crate::cpu::processor::Processor;
    use crate::scheme::reference;
    use crate::{Class, Scheme};

    fn middle_class(size: u32) -> RingClass {
        match Class::all(Scheme::Two, &vec![low_bits(size); size as usize], 12).swap_remove(0) {
            Class::Rings(class) => class,
            Class::Sets(_) => panic!("the middle class has rings"),
        }
    }

    fn worker(class: &RingClass, kernel: usize) -> RingWorker<Processor> {
        RingWorker::new(class.clone(), |it| Processor::new(it, [JoinPlan::EACH_KERNEL[kernel]; 2]))
    }

    /// A whole quadruple of these boards would take backtracking minutes.
    #[test]
    fn counts_of_the_largest_boards_match_backtracking() {
        for size in [26, 28, 30] {
            let (class, job) = (middle_class(size), &Job::default());
            let at = Axis::ALL.map(|axis| class.whole()[axis].end / 2);
            let mut worker = worker(&class, 2);
            worker.load(&Region::at(at), job).unwrap();
            let mut solutions = 0;
            for rows in worker.row_cuts(at[1]).into_iter().take(2) {
                worker.start_chains(Colour::Black);
                worker.count_cut(rows, job).unwrap();
                for (chain, index) in worker.columns.places(0).step_by(97).enumerate() {
                    let cut = worker.columns.cut(&class, index);
                    let places = worker.machine.places[index];
                    let rows = Cut { sets: [worker.even_rows[chain].1, rows.sets[1]], ..rows };
                    let sets = cut.sets.each_ref().map(std::slice::from_ref);
                    let expected = reference::on_cuts(&class, rows.colour(), rows, cut.first, sets);
                    let place = worker.chains[chain].matrix() + places[rows.colour() as usize];
                    assert_eq!(
                        expected,
                        [worker.machine.counts[place as usize].into()],
                        "{rows:?} {cut:?}"
                    );
                    solutions += expected[0];
                }
            }
            assert!(solutions > 0, "size {size} tested nothing");
        }
    }

    #[test]
    fn saturated_counts_are_counted_again() {
        let class = middle_class(12);
        let (job, ro, mut worker) = (&Job::default(), 1, worker(&class, 0));
        worker.load(&class.whole().layer(ro), job).unwrap();
        let (cuts, mut saturated) = (worker.row_cuts(ro), 0);
        let [expected, found] = [SATURATED, 2].map(|from| {
            worker.start_chains(cuts[cuts.len() - 1].colour());
            for &rows in &cuts {
                worker.count_cut(rows, job).unwrap();
                let full = worker.machine.counts.iter_mut().filter(|count| **count >= from);
                saturated += full.map(|count| *count = SATURATED).count();
                worker.pass_cut(ro, rows);
            }
            worker.multiply(ro, Chain::close);
            worker.machine.sums(job).unwrap()
        });
        assert!(saturated > 0 && expected.iter().any(|&sum| sum > 0));
        assert_eq!(found, expected);
    }

    #[test]
    fn no_tile_needs_more_than_the_most_counts() {
        for size in (4..=30).step_by(2) {
            for class in Class::all(Scheme::Two, &vec![low_bits(size); size as usize], 12) {
                let Class::Rings(class) = class else { continue };
                let tile = class.whole().before(|axis| [2, 1, 3, 7][axis as usize]);
                let most =
                    most_counts(&class, Shape { even_rows: 2, even_columns: 3, odd_columns: 7 });
                let chains = 2 * class.lines() as usize;
                assert!(chains * Chain::MATRICES * Columns::new(&class, &tile).0.matrix() <= most);
            }
        }
    }
}

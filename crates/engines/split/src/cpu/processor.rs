//! The processor as a [`Machine`], on which classes by rings are counted.

use std::ops::Range;

use bezzel_runtime::clock::CpuTimer;
use bezzel_runtime::{Error, Job};
use bezzel_simd::with_simd;

use super::counts::{Counts, Matrices, SATURATED};
use super::join::{Join, JoinPlan, Packed};
use super::product;
use crate::cells::{Cells, Placer};
use crate::machine::{Colour, LineSet, Machine, Place, Quarters, Targets, Term};

pub(crate) struct Processor {
    quarters: [Quarters; 2],
    joins: [Join; 2],
    placer: Placer,
    cells: Cells,
    pub(crate) counts: Matrices,
    pub(crate) places: Vec<Place>,
    sums: Vec<u128>,
    timer: CpuTimer,
}

impl Processor {
    pub(crate) fn new(quarters: &[Quarters; 2], plans: [JoinPlan; 2]) -> Self {
        let joins = [0, 1].map(|colour| Join::new(&quarters[colour], plans[colour]));
        let (placer, cells, counts, places, sums) = Default::default();
        let (quarters, timer) = (quarters.clone(), CpuTimer::start());
        Self { quarters, joins, placer, cells, counts, places, sums, timer }
    }
}

impl Machine for Processor {
    type Packed = Packed;

    fn pack(&mut self, colour: Colour, targets: Targets, job: &Job) -> Packed {
        with_simd!(job.isa, |simd| self.joins[colour as usize].pack(simd, targets))
    }

    fn start_tile(&mut self, counts: usize, places: Vec<Place>) {
        self.counts.reset(counts);
        self.places = places;
    }

    fn start_layer(&mut self, sums: usize) {
        self.sums = vec![0; sums];
    }

    fn clear(&mut self, matrix: Range<usize>) {
        self.counts[matrix].fill(0);
    }

    fn copy(&mut self, matrix: Range<usize>, to: usize) {
        self.counts.copy_within(matrix, to);
    }

    fn set_probes(
        &mut self,
        colour: Colour,
        rows: LineSet,
        columns: &[LineSet],
        _: &Job,
    ) -> Result<(), Error> {
        self.placer.set_probe_rows(&self.quarters[colour as usize], rows);
        self.cells.clear();
        columns.iter().for_each(|&set| self.placer.add_cell(set, &mut self.cells));
        self.joins[colour as usize].set_probes(rows, &self.cells);
        Ok(())
    }

    fn join(
        &mut self,
        colour: Colour,
        targets: &Packed,
        probe_cells: usize,
        starts: &[u32],
        job: &Job,
    ) -> Result<(), Error> {
        let counts = Counts { buffer: &mut self.counts, starts };
        let join = &mut self.joins[colour as usize];
        with_simd!(job.isa, |simd| join.run(simd, targets, probe_cells, counts));
        Ok(())
    }

    fn multiply(
        &mut self,
        matrices: [Range<usize>; 2],
        terms: impl Iterator<Item = Term>,
        recount: impl Fn(Colour, usize) -> u128,
    ) {
        let [black, white] = matrices.map(|matrix| &self.counts[matrix]);
        let is_exact = !black.contains(&SATURATED) && !white.contains(&SATURATED);
        for Term { places, sum } in terms {
            let counts = self.places[places.clone()].iter();
            let counts = counts.map(|&[b, w]| [black[b as usize], white[w as usize]]);
            self.sums[sum] += if is_exact {
                // A term has a few hundred places, so 64 bits hold their sum.
                counts.map(|[b, w]| u64::from(b) * u64::from(w)).sum::<u64>().into()
            } else {
                let exact = |(counts, place)| product::exact(counts, |it| recount(it, place));
                counts.zip(places).map(exact).sum::<u128>()
            };
        }
    }

    fn sums(&mut self, _: &Job) -> Result<Vec<u128>, Error> {
        Ok(std::mem::take(&mut self.sums))
    }

    fn seconds(&mut self, _: &Job) -> Result<f64, Error> {
        Ok(self.timer.seconds())
    }
}

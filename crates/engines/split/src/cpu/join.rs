//! Counts, for every target cell and probe cell of a colour, the pairs that share no diagonal.
//!
//! The targets are `packed` into blocks, which are visited in the order of a `route`. Along it, the
//! `funnel` drops the probes that clash with a whole block, and a `table` tests the rest. Their
//! hits are counted by the `segmented` join or the `mixed` one. `credit` is the join for heat maps.

mod bytes;
mod credit;
mod funnel;
mod method;
mod mixed;
mod ones;
mod packed;
mod route;
mod segmented;
mod slices;
mod spans;
mod table;
mod tally;

use bezzel_simd::Simd;

use super::counts::Counts;
use super::sieve::Sieve;
use crate::cells::Cells;
use crate::quarters::Quarters;
use crate::scheme::lines::LineSet;
use crate::targets::Targets;
pub(crate) use credit::{CreditJoin, Lane, QuarterSums};
use funnel::Funnel;
pub(crate) use method::MOST_SEGMENTED_LOOKUPS;
pub use method::{JoinPlan, Thresholds};
use mixed::MixedJoin;
pub(crate) use packed::Packed;
use segmented::SegmentedJoin;
use table::{Table, with_lookups};

/// The buffers of one colour. Targets are packed once, to meet many lists of probes.
#[derive(Debug)]
pub(crate) struct Join {
    sieve: Sieve,
    table: Table,
    funnel: Funnel,
    pass_cells: usize,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Segmented(SegmentedJoin),
    Mixed(MixedJoin),
}

impl Join {
    pub(crate) fn new(quarters: &Quarters, plan: JoinPlan) -> Self {
        Self {
            sieve: Sieve::new(plan.key_bits, &quarters.probe_squares),
            table: Table::new(quarters),
            funnel: Funnel::default(),
            pass_cells: plan.pass_cells,
            method: match plan.mixed {
                None => Method::Segmented(SegmentedJoin::default()),
                Some(thresholds) => Method::Mixed(MixedJoin::new(thresholds)),
            },
        }
    }

    pub(crate) fn pack<S: Simd>(&mut self, simd: S, targets: Targets) -> Packed {
        match self.method {
            Method::Segmented(_) => segmented::pack(simd, &mut self.sieve, &targets),
            Method::Mixed(_) => {
                Packed::sieved(simd, &mut self.sieve, targets.diagonals, targets.owners)
            }
        }
    }

    /// Takes the `probes` for the next runs. They stand on `rows`.
    pub(crate) fn set_probes(&mut self, rows: LineSet, probes: &Cells) {
        // The mixed join dominates the compile time, so it is built for only some numbers of
        // look-ups. The others are rare, and are rounded up.
        let is_mixed = matches!(self.method, Method::Mixed(_));
        self.table.set_rows(rows, if is_mixed { &[3, 4, 5, 8] } else { &[1, 2, 3, 4] });
        self.funnel.fill(probes, self.pass_cells, self.table.lookups());
    }

    /// Adds the hits between `targets` and the first `cells` of the probes to `counts`. The targets
    /// must have been packed by this join.
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        targets: &Packed,
        cells: usize,
        mut counts: Counts<'_>,
    ) {
        if targets.blocks.is_empty() {
            return;
        }
        let Self { table, funnel, .. } = self;
        for (pass, first) in (0..cells).step_by(self.pass_cells).enumerate() {
            funnel.start(pass, self.pass_cells.min(cells - first));
            let counts = counts.skip(first);
            match &mut self.method {
                Method::Segmented(join) => {
                    with_lookups!(
                        table.lookups(), join.run(simd, targets, table, funnel, counts), 1 2 3 4
                    )
                }
                Method::Mixed(join) => {
                    with_lookups!(
                        table.lookups(), join.run(simd, targets, table, funnel, counts), 3 4 5 8
                    )
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bezzel_simd::{Isa, with_simd};

    use super::*;
    use crate::cells::Placement;
    use crate::cpu::counts::SATURATED;
    use crate::scheme::lines::{Colour, Parity};

    /// Joins one cell of `targets` with one of `probes`, all of which are compatible.
    fn all_pairs<S: Simd>(simd: S, plan: JoinPlan, target_count: usize, probe_count: usize) -> u16 {
        let quarters = Quarters::new(&[0xff; 8], Colour::Black, Parity::Even);
        let (mut targets, mut probes) = (Targets::default(), Cells::default());
        targets.push_cell(&vec![Placement::default(); target_count]);
        let probe = Placement { diagonals: quarters.probes.diagonal_bits(0, 0), columns: 0 };
        probes.push(&vec![probe; probe_count]);
        let (mut join, mut counts) = (Join::new(&quarters, plan), [0; 16]);
        let targets = join.pack(simd, targets);
        join.set_probes(1, &probes);
        join.run(simd, &targets, 1, Counts { buffer: &mut counts, starts: &[0] });
        assert_eq!(counts[1..], [0; 15]);
        counts[0]
    }

    #[test]
    fn counts_saturate_and_never_wrap() {
        let [segmented, mixed @ ..] = JoinPlan::EACH_KERNEL;
        for isa in Isa::available() {
            let pairs = |plan, targets, probes| {
                with_simd!(isa, |simd| all_pairs(simd, plan, targets, probes))
            };
            assert_eq!(pairs(segmented, 8, 31), 248);
            assert_eq!(pairs(segmented, 8, 32), SATURATED, "a byte sum filled");
            for plan in mixed {
                // Enough hits to overflow every size of counter, and the byte that it carries into.
                for (targets, probes) in
                    [1, 8, 9, 600].into_iter().flat_map(|l| (1..40).map(move |p| (l, p)))
                {
                    assert_eq!(
                        usize::from(pairs(plan, targets, probes)),
                        targets * probes,
                        "{plan:?}"
                    );
                }
            }
            for plan in JoinPlan::EACH_KERNEL {
                assert_eq!(pairs(plan, 2114, 31), 65_534);
                assert_eq!(pairs(plan, 2115, 31), SATURATED, "a cell filled");
            }
        }
    }
}

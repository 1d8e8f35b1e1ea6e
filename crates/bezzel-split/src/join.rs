//! Counts, for every lane cell and probe cell of a colour, the pairs that share no diagonal.

mod bytes;
mod funnel;
mod mixed;
mod ones;
mod route;
mod segmented;
mod slices;
mod table;
mod tally;

use bezzel_simd::Simd;

use crate::geometry::{Half, LineSet};
use crate::lanes::Lanes;
use crate::placements::Cells;
use crate::plan::JoinPlan;
use mixed::MixedJoin;
use segmented::SegmentedJoin;
use table::Table;

/// A count that may have been greater. Counts stop here and never wrap.
pub(crate) const SATURATED: u16 = u16::MAX;

/// How many probe cells are transposed or added at once: the side of the squares of bytes that
/// vectors transpose.
const STRIP: usize = 16;

/// The lanes of one colour, packed once to meet many lists of probes.
#[derive(Debug)]
pub(crate) struct Join<'a> {
    table: Table<'a>,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Segmented(SegmentedJoin),
    Mixed(MixedJoin),
}

/// Calls a method that is generic over the number of table look-ups for a probe.
macro_rules! with_lookups {
    ($lookups:expr, $join:ident.run $arguments:tt, $($count:literal)*) => {
        match $lookups {
            $($count => $join.run::<S, $count> $arguments,)*
            _ => unreachable!("a plan gives no join more queens than it takes"),
        }
    };
}

impl<'a> Join<'a> {
    pub(crate) fn new(half: &'a Half, plan: JoinPlan) -> Self {
        let method = match plan {
            JoinPlan::Segmented { key_bits } => {
                Method::Segmented(SegmentedJoin::new(half, key_bits))
            }
            JoinPlan::Mixed { key_bits, thresholds } => {
                Method::Mixed(MixedJoin::new(half, key_bits, thresholds))
            }
        };
        Self { table: Table::new(&half.probes), method }
    }

    /// Takes new lanes. A row of their counts is `row_length` long.
    pub(crate) fn pack<S: Simd>(&mut self, simd: S, lanes: Lanes, row_length: usize) {
        match &mut self.method {
            Method::Segmented(join) => join.pack(simd, &lanes, row_length),
            Method::Mixed(join) => join.pack(simd, lanes, row_length),
        }
    }

    /// Adds the hits of `probes`, which stand on `rows`, to the counts of their pairs of cells.
    /// A row of counts has room for the probe cells rounded up to a multiple of [`STRIP`].
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        rows: LineSet,
        probes: &Cells,
        counts: &mut [u16],
    ) {
        let table = &mut self.table;
        table.set_rows(rows);
        match &mut self.method {
            Method::Segmented(join) => {
                with_lookups!(table.lookups(), join.run(simd, table, probes, counts), 1 2 3 4)
            }
            Method::Mixed(join) => {
                with_lookups!(table.lookups(), join.run(simd, table, probes, counts), 1 2 3 4 5 6 7 8)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bezzel_simd::{Isa, Kernel};

    use super::*;
    use crate::geometry::Colour;
    use crate::placements::Placement;

    /// Joins one cell of `lanes` with one of `probes`, all of which are compatible.
    struct AllPairs {
        plan: JoinPlan,
        lanes: usize,
        probes: usize,
    }

    impl Kernel for AllPairs {
        type Output = u16;

        fn run<S: Simd>(self, simd: S) -> u16 {
            let half = Half::new(&[0xff; 8], Colour::Black);
            let (mut lanes, mut probes) = (Lanes::default(), Cells::default());
            lanes.push_cell(&vec![Placement::default(); self.lanes], 0);
            let probe = Placement { diagonals: half.probes.diagonal_bits(0, 0), columns: 0 };
            probes.push(&vec![probe; self.probes]);
            let (mut join, mut counts) = (Join::new(&half, self.plan), [0; 16]);
            join.pack(simd, lanes, 16);
            join.run(simd, 1, &probes, &mut counts);
            assert_eq!(counts[1..], [0; 15]);
            counts[0]
        }
    }

    #[test]
    fn counts_saturate_and_never_wrap() {
        let [segmented, mixed @ ..] = JoinPlan::EACH_KERNEL;
        for isa in Isa::available() {
            let pairs = |plan, lanes, probes| isa.run(AllPairs { plan, lanes, probes });
            assert_eq!(pairs(segmented, 8, 31), 248);
            assert_eq!(pairs(segmented, 8, 32), SATURATED, "a byte sum filled");
            for plan in mixed {
                // Past the top of every counter, and of the byte behind them.
                for (lanes, probes) in
                    [1, 8, 9, 600].into_iter().flat_map(|l| (1..40).map(move |p| (l, p)))
                {
                    assert_eq!(usize::from(pairs(plan, lanes, probes)), lanes * probes, "{plan:?}");
                }
            }
            for plan in JoinPlan::EACH_KERNEL {
                assert_eq!(pairs(plan, 2114, 31), 65_534);
                assert_eq!(pairs(plan, 2115, 31), SATURATED, "a cell filled");
            }
        }
    }
}

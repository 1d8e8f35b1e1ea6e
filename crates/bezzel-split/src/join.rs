//! Counts, for every lane cell and probe cell of a colour, the pairs that share no diagonal.

mod dense;
mod ones;
mod sparse;
mod table;

use bezzel_simd::Simd;

use crate::geometry::{Half, LineSet};
use crate::placements::Cells;
use crate::plan::{JoinPlan, Segment};
use dense::DenseJoin;
use sparse::SparseJoin;
use table::Table;

/// A count that may have been greater. Counts stop here and never wrap.
pub(crate) const SATURATED: u16 = u16::MAX;

/// The lanes of one colour, packed once to meet many lists of probes.
#[derive(Debug)]
pub(crate) struct Join<'a> {
    table: Table<'a>,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Bytes(DenseJoin<1>),
    Nibbles(DenseJoin<2>),
    Sparse(SparseJoin),
}

/// Calls a method that is generic over the number of table look-ups for a probe.
macro_rules! with_lookups {
    ($lookups:expr, $join:ident.run $arguments:tt) => {
        with_lookups!($lookups, $join.run $arguments, 1 2 3 4 5 6 7)
    };
    ($lookups:expr, $join:ident.run $arguments:tt, $($count:literal)*) => {
        match $lookups {
            $($count => $join.run::<S, $count> $arguments,)*
            _ => $join.run::<S, 8> $arguments,
        }
    };
}

impl<'a> Join<'a> {
    pub(crate) fn new(half: &'a Half, plan: JoinPlan) -> Self {
        let method = match plan {
            JoinPlan::Dense { key_bits, segment: Segment::Byte } => {
                Method::Bytes(DenseJoin::new(half, key_bits))
            }
            JoinPlan::Dense { key_bits, segment: Segment::Nibble } => {
                Method::Nibbles(DenseJoin::new(half, key_bits))
            }
            JoinPlan::Sparse { key_bits, shared_bits } => {
                Method::Sparse(SparseJoin::new(half, key_bits, shared_bits))
            }
        };
        Self { table: Table::new(&half.probes), method }
    }

    /// Takes new lanes. `offsets` says where each cell's row of counts starts.
    pub(crate) fn pack<S: Simd>(&mut self, simd: S, lanes: &Cells, offsets: &[u32]) {
        match &mut self.method {
            Method::Bytes(join) => join.pack(simd, lanes, offsets),
            Method::Nibbles(join) => join.pack(simd, lanes, offsets),
            Method::Sparse(join) => join.pack(simd, lanes, offsets),
        }
    }

    /// Adds to `counts[offset of the lane cell + index of the probe cell]`, for `probes` on `rows`.
    /// A row of counts has room for the probe cells rounded up to a multiple of 16.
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
            Method::Bytes(join) => {
                with_lookups!(table.lookups(), join.run(simd, table, probes, counts))
            }
            Method::Nibbles(join) => {
                with_lookups!(table.lookups(), join.run(simd, table, probes, counts))
            }
            Method::Sparse(join) => {
                with_lookups!(table.lookups(), join.run(simd, table, probes, counts))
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
            let [mut lanes, mut probes] = [Cells::default(), Cells::default()];
            lanes.push(&vec![Placement::default(); self.lanes]);
            let probe = Placement { diagonals: half.probes.diagonal_bits(0, 0), columns: 0 };
            probes.push(&vec![probe; self.probes]);
            let (mut join, mut counts) = (Join::new(&half, self.plan), [0; 16]);
            join.pack(simd, &lanes, &[0]);
            join.run(simd, 1, &probes, &mut counts);
            assert_eq!(counts[1..], [0; 15]);
            counts[0]
        }
    }

    #[test]
    fn counts_saturate_and_never_wrap() {
        let [dense, nibbles] = [Segment::Byte, Segment::Nibble]
            .map(|segment| JoinPlan::Dense { key_bits: 3, segment });
        let sparse = JoinPlan::Sparse { key_bits: 3, shared_bits: 1 };
        for isa in Isa::available() {
            let pairs = |plan, lanes, probes| isa.run(AllPairs { plan, lanes, probes });
            assert_eq!(pairs(dense, 8, 31), 248);
            assert_eq!(pairs(dense, 8, 32), SATURATED, "a byte sum filled");
            assert_eq!(pairs(nibbles, 8, 63), 504);
            assert_eq!(pairs(nibbles, 8, 64), SATURATED, "a byte sum filled");
            assert_eq!(pairs(sparse, 8, 32), 256);
            for plan in [dense, nibbles, sparse] {
                assert_eq!(pairs(plan, 2114, 31), 65_534);
                assert_eq!(pairs(plan, 2115, 31), SATURATED, "a cell filled");
            }
        }
    }
}

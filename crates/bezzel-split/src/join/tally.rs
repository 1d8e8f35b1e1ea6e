//! Counts a block's hits one by one, which is quickest where they are few.

use bezzel_simd::{Simd, Vector};

use super::bytes::ByteCounts;
use super::funnel::Probes;
use super::ones::{Batch, Ones};
use super::table::Lookup;
use crate::block::{LANES, Line};
use crate::lanes::MatrixRow;

#[derive(Debug)]
pub(super) struct Tally {
    batch: Box<Batch>,
    ones: Box<Ones>,
}

impl Tally {
    pub(super) fn new() -> Self {
        Self { batch: Batch::new(), ones: Ones::new() }
    }

    pub(super) fn count<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        lookup: Lookup<'_, LOOKUPS>,
        mut probes: Probes<'_>,
        rows: &[MatrixRow; LANES],
        counts: &mut ByteCounts<'_>,
    ) {
        while probes.len() > 0 {
            let lines = fill(simd, lookup, &mut probes, &mut self.batch);
            self.ones.find(simd, &self.batch, lines, |hits| add(hits, rows, counts));
        }
    }
}

/// Tests probes until half the batch holds lines with a hit, and returns how many it holds. A bit's
/// position is its probe's cell times [`LANES`], plus its lane.
fn fill<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &mut Probes<'_>,
    batch: &mut Batch,
) -> usize {
    simd.enter(
        #[inline(always)]
        move || {
            let mut kept = 0;
            while kept < Batch::LINES / 2 && probes.len() > 0 {
                for probe in probes.take(Batch::LINES - kept).iter() {
                    // The remainder changes nothing, but lets the compiler drop the bounds checks.
                    let (at, mut any) = (kept % Batch::LINES, Vector::splat(simd, 0));
                    for part in 0..Line::parts::<S>() {
                        let hits = lookup.hits(simd, probe, part);
                        batch.lines[at].set_part(part, hits);
                        any = any | hits;
                    }
                    batch.bases[at] = (probe.cell() * LANES) as u32;
                    kept += usize::from(any.any());
                }
            }
            kept
        },
    )
}

#[inline(never)]
fn add(hits: &[u32], rows: &[MatrixRow; LANES], counts: &mut ByteCounts<'_>) {
    counts.add(1, hits.iter().map(|&hit| (rows[hit as usize % LANES], hit as usize / LANES)));
}

//! The join for few hits. Lanes lie in any order, so the sieve goes deep, and hits are picked out
//! one by one.

use bezzel_simd::{Simd, Vector};

use super::SATURATED;
use super::families::Families;
use super::index::{Key, Probe, ProbeIndex};
use super::ones::Ones;
use super::table::{Lookup, Table};
use crate::block::{LANES, Line};
use crate::geometry::Half;
use crate::lanes::Lanes;
use crate::placements::Cells;

#[derive(Debug)]
pub(super) struct SparseJoin<'a> {
    families: Families<'a>,
    row_length: u32,
    /// Of all probes, and of those that pass the sieve of the current family.
    indexes: Box<[ProbeIndex; 2]>,
    passing: Vec<u32>,
    ones: Box<Ones>,
}

impl<'a> SparseJoin<'a> {
    pub(super) fn new(half: &'a Half, key_bits: u32, family_blocks: usize) -> Self {
        Self {
            families: Families::new(&half.probe_squares, key_bits, family_blocks),
            row_length: 0,
            indexes: Box::default(),
            passing: Vec::new(),
            ones: Ones::new(),
        }
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, lanes: Lanes, row_length: usize) {
        self.families.pack(simd, lanes);
        self.row_length = row_length as u32;
    }

    pub(super) fn run<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        table: &mut Table<'_>,
        probes: &Cells,
        counts: &mut [u16],
    ) {
        let Self { families, row_length, indexes, passing, ones } = self;
        let [all, family] = &mut **indexes;
        let tagged = probes.iter().zip((0..).step_by(LANES)).flat_map(|(cell, tag)| {
            cell.iter().map(move |probe| Probe {
                columns: probe.columns.to_le_bytes(),
                key: probe.diagonals as Key,
                tag,
            })
        });
        all.fill(simd, tagged);
        let (mut indexed_for, mut tests, mut hits) = (None, 0, 0);
        for blocks in families.iter() {
            let shared =
                blocks.iter().fold(Key::MAX, |shared, (block, _)| shared & block.taken as Key);
            if indexed_for.replace(shared) != Some(shared) {
                all.sift(simd, shared, ones, passing);
                family.fill(simd, passing.iter().map(|&probe| all.probes()[probe as usize]));
            }
            for (block, rows) in blocks {
                let taken = block.taken as Key;
                family.sift(simd, taken ^ shared, ones, passing);
                if passing.is_empty() {
                    continue;
                }
                let lookup = table.fill::<S, LOOKUPS>(simd, block, taken.into());
                let probes = family.probes();
                // Where most probes hit nothing, it pays to drop those first.
                let mostly_misses = hits < tests;
                tests += passing.len();
                if mostly_misses {
                    drop_misses(simd, lookup, probes, passing);
                }
                let offsets = rows.map(|row| u32::from(row) * *row_length);
                find_hits(simd, lookup, probes, passing, ones, |found| {
                    hits += found.len();
                    tally(found, &offsets, counts);
                });
            }
        }
    }
}

fn drop_misses<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[Probe],
    passing: &mut Vec<u32>,
) {
    let indices = &mut passing[..];
    let kept = simd.enter(
        #[inline(always)]
        move || {
            let mut kept = 0;
            for at in 0..indices.len() {
                let probe = &probes[indices[at] as usize].columns;
                let mut hits = lookup.hits(simd, probe, 0);
                for part in 1..Line::parts::<S>() {
                    hits = hits | lookup.hits(simd, probe, part);
                }
                indices[kept] = indices[at];
                kept += usize::from(hits.any());
            }
            kept
        },
    );
    passing.truncate(kept);
}

/// Hands `take` each hit, as its probe's tag plus its lane.
fn find_hits<S: Simd, const LOOKUPS: usize>(
    simd: S,
    lookup: Lookup<'_, LOOKUPS>,
    probes: &[Probe],
    passing: &[u32],
    finder: &mut Ones,
    take: impl FnMut(&[u32]),
) {
    simd.enter(
        #[inline(always)]
        move || {
            finder.find(
                simd,
                passing.len(),
                #[inline(always)]
                |at| {
                    let Probe { columns, tag, .. } = &probes[passing[at] as usize];
                    let mut hits = [Vector::splat(simd, 0); Line::MOST_PARTS];
                    for (part, hits) in hits[..Line::parts::<S>()].iter_mut().enumerate() {
                        *hits = lookup.hits(simd, columns, part);
                    }
                    (*tag, hits)
                },
                take,
            );
        },
    );
}

#[inline(never)]
fn tally(hits: &[u32], offsets: &[u32; LANES], counts: &mut [u16]) {
    let mut add = |&hit: &u32| {
        let (probe_cell, lane) = (hit as usize / LANES, hit as usize % LANES);
        let count = &mut counts[offsets[lane] as usize + probe_cell];
        *count = count.wrapping_add(1);
        if *count == 0 {
            saturate(count);
        }
    };
    let (fours, rest) = hits.as_chunks::<4>();
    fours.iter().for_each(|four| four.iter().for_each(&mut add));
    rest.iter().for_each(add);
}

#[cold]
#[inline(never)]
fn saturate(count: &mut u16) {
    *count = SATURATED;
}

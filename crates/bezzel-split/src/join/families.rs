//! Packs the lanes of the sparse join with a sieve of two levels.
//!
//! Lanes are first grouped into *families* by the longest diagonals, and each family into blocks
//! by the diagonals that suit it.

use bezzel_simd::Simd;

use super::index::KEY_BITS;
use crate::block::{Block, LANES, PADDING};
use crate::lanes::{Lanes, MatrixRow};
use crate::sieve::Sieve;

/// The first level looks at this many more diagonals than it takes to tell the families apart.
const SPARE_KEY_BITS: u32 = 7;

/// A block, with the row of counts of each lane.
pub(super) type Member = (Block, [MatrixRow; LANES]);

#[derive(Debug)]
pub(super) struct Families<'a> {
    stopping_power: &'a [u32],
    key_bits: u32,
    family_blocks: usize,
    blocks: Vec<Member>,
}

impl<'a> Families<'a> {
    pub(super) fn new(stopping_power: &'a [u32], key_bits: u32, family_blocks: usize) -> Self {
        Self { stopping_power, key_bits, family_blocks, blocks: Vec::new() }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Member]> {
        self.blocks.chunks(self.family_blocks)
    }

    pub(super) fn pack<S: Simd>(&mut self, simd: S, mut lanes: Lanes) {
        let padded = lanes.diagonals.len().next_multiple_of(LANES);
        lanes.diagonals.resize(padded, PADDING);
        lanes.rows.resize(padded, 0);
        // The old blocks go first, so that they and the sieve's scratch are never both held.
        self.blocks = Vec::with_capacity(padded / LANES);
        simd.enter(
            #[inline(always)]
            || {
                let (family_lanes, mut order) = (self.family_blocks * LANES, Vec::new());
                let depth = (padded / family_lanes).checked_ilog2();
                Sieve::new(depth.map_or(0, |depth| depth + SPARE_KEY_BITS), self.stopping_power)
                    .group(&lanes.diagonals, family_lanes, &mut order);
                let (mut members, mut keys, mut inner) = (Vec::new(), Vec::new(), Vec::new());
                for family in order.chunks(family_lanes) {
                    members.clear();
                    members.extend(family.iter().map(|&lane| lanes.diagonals[lane as usize]));
                    self.sieve_for(&members, &mut keys).group(&keys, LANES, &mut inner);
                    for group in inner.as_chunks::<LANES>().0 {
                        let block = Block::new(|lane| members[group[lane] as usize]);
                        let rows = group.map(|member| lanes.rows[family[member as usize] as usize]);
                        self.blocks.push((block, rows));
                    }
                }
            },
        );
    }

    /// Picks the diagonals that part this family best, and writes each member's key in those.
    #[inline(always)]
    fn sieve_for(&self, members: &[u64], keys: &mut Vec<u64>) -> Sieve {
        let mut diagonals: Vec<usize> = (0..self.stopping_power.len().min(KEY_BITS)).collect();
        diagonals.sort_by_cached_key(|&diagonal| {
            let users: u64 = members.iter().map(|member| member >> diagonal & 1).sum();
            let is_spent = users == members.len() as u64;
            (is_spent, std::cmp::Reverse(users * u64::from(self.stopping_power[diagonal])))
        });
        diagonals.truncate(self.key_bits as usize);
        keys.clear();
        keys.resize(members.len(), 0);
        for (bit, diagonal) in diagonals.iter().enumerate() {
            for (key, member) in keys.iter_mut().zip(members) {
                *key |= (member >> diagonal & 1) << bit;
            }
        }
        let power: Vec<u32> = diagonals.iter().map(|&d| self.stopping_power[d]).collect();
        Sieve::new(self.key_bits, &power)
    }
}

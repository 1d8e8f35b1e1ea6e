//! Groups placements that use the same long diagonals.
//!
//! A group need not be tested against any probe that uses one of the diagonals that all its
//! members use, and each such diagonal removes about two probes in five.
//!
//! ```text
//! for set in the sets of key diagonals, those that stop the most probes first:
//!     while a whole group of the items that are left use all of set:
//!         make them a group
//! ```

use bezzel_runtime::masks::ones;

use super::block::{LANES, PADDING};

/// The counts of this many consecutive keys, a *run*, are added up as one vector.
const RUN: usize = 16;

/// The keys of a run differ only in their low four bits. For each set of those bits, this is a mask
/// that selects the keys which contain the set.
const CONTAINING: [[u32; RUN]; RUN] = {
    let (mut masks, mut index) = ([[0; RUN]; RUN], 0);
    while index < RUN * RUN {
        let (set, key) = (index / RUN, index % RUN);
        masks[set][key] = if key & set == set { u32::MAX } else { 0 };
        index += 1;
    }
    masks
};

/// Groups items greedily by their *key*, which says which of the first few diagonals they use. The
/// longest diagonal is the key's highest bit, so that the keys that contain a good set lie close
/// together in memory.
#[derive(Debug)]
pub(crate) struct Sieve {
    key_mask: usize,
    /// Every set of key diagonals, those that stop the most probes first.
    best_first: Vec<u32>,
    /// The items' indices, sorted by key. Key `k` has `left[k]` items that are in no group yet, and
    /// they begin at `starts[k]`.
    by_key: Vec<u32>,
    starts: Vec<u32>,
    left: Vec<u32>,
    /// For each set, an upper bound on how many of the remaining items use all its diagonals.
    using: Vec<u32>,
}

impl Sieve {
    /// `stopping_power` scores each diagonal by how many probes it rules out. A set's score is the
    /// sum over its diagonals.
    pub(crate) fn new(key_bits: u32, stopping_power: &[u32]) -> Self {
        let mut power = vec![0];
        for diagonal in (0..key_bits.max(RUN.ilog2()) as usize).rev() {
            let diagonal = stopping_power.get(diagonal).unwrap_or(&0);
            power.extend_from_within(..);
            let without = power.len() / 2;
            power[without..].iter_mut().for_each(|set| *set += diagonal);
        }
        let keys = power.len();
        let mut best_first: Vec<u32> = (0..keys as u32).rev().collect();
        best_first.sort_by_key(|&set| std::cmp::Reverse(power[set as usize]));
        let zeros = || vec![0; keys];
        Self {
            key_mask: keys - 1,
            best_first,
            by_key: Vec::new(),
            starts: zeros(),
            left: zeros(),
            using: zeros(),
        }
    }

    /// Writes the indices of `items` to `order`, so that each chunk of `group` items shares
    /// diagonals that rule out many probes. Items that are left over come last.
    #[inline(always)]
    pub(crate) fn group(&mut self, items: &[u64], group: usize, order: &mut Vec<u32>) {
        order.clear();
        if items.len() <= group {
            return order.extend(0..items.len() as u32);
        }
        self.sort_by_key(items);
        self.recount();
        // `using` goes stale as items are taken, which causes searches that find nothing. Recount
        // it whenever the searches have cost about as much as a recount does.
        let mut wasted = 0;
        for index in 0..self.best_first.len() {
            let set = self.best_first[index] as usize;
            if (self.using[set] as usize) < group && set != 0 {
                continue;
            }
            let available = self.available(set);
            self.take(set, if set == 0 { available } else { available / group * group }, order);
            wasted += 1 << ((self.key_mask ^ set) / RUN).count_ones();
            if wasted > self.key_mask {
                wasted = 0;
                self.recount();
            }
        }
        assert_eq!(order.len(), items.len(), "the empty set takes all that are left");
    }

    /// Pads targets to whole blocks, given the `diagonals` and owner of each. Returns their indices,
    /// block after block.
    #[inline(always)]
    pub(crate) fn group_blocks<Owner: Copy + Default>(
        &mut self,
        diagonals: &mut Vec<u64>,
        owners: &mut Vec<Owner>,
    ) -> Vec<u32> {
        let padded = diagonals.len().next_multiple_of(LANES);
        diagonals.resize(padded, PADDING);
        owners.resize(padded, Owner::default());
        let mut order = Vec::with_capacity(padded);
        self.group(diagonals, LANES, &mut order);
        // Free the scratch before the blocks are made, to lower the peak memory.
        self.shrink();
        order
    }

    /// How many items are left that use all of `set`.
    #[inline(always)]
    fn available(&self, set: usize) -> usize {
        let (runs, mut sums) = (self.left.as_chunks::<RUN>().0, [0; RUN]);
        for run in supersets(set / RUN, self.key_mask / RUN) {
            sums = std::array::from_fn(|key| sums[key] + runs[run][key]);
        }
        sums.iter().zip(CONTAINING[set % RUN]).map(|(sum, mask)| sum & mask).sum::<u32>() as usize
    }

    /// Moves `wanted` of the remaining items that use all of `set` to `order`.
    #[inline(always)]
    fn take(&mut self, set: usize, mut wanted: usize, order: &mut Vec<u32>) {
        for run in supersets(set / RUN, self.key_mask / RUN) {
            if wanted == 0 {
                return;
            }
            let left = &mut self.left.as_chunks_mut::<RUN>().0[run];
            let masked = left.iter().zip(CONTAINING[set % RUN]).map(|(left, mask)| left & mask);
            let keys =
                masked.enumerate().fold(0u32, |all, (key, left)| all | u32::from(left != 0) << key);
            for key in ones(keys.into()).map(|key| key as usize % RUN) {
                let taken = wanted.min(left[key] as usize);
                wanted -= taken;
                left[key] -= taken as u32;
                let first = (self.starts[run * RUN + key] + left[key]) as usize;
                order.extend(self.by_key[first..first + taken].iter().copied());
            }
        }
    }

    /// Frees the scratch buffer, which has an entry for each item of the last grouping.
    pub(crate) fn shrink(&mut self) {
        self.by_key = Vec::new();
    }

    #[inline(always)]
    fn sort_by_key(&mut self, items: &[u64]) {
        let unused = (self.key_mask as u32).leading_zeros();
        let key = |item: u64| ((item as u32).reverse_bits() >> unused) as usize;
        self.left.fill(0);
        items.iter().for_each(|&item| self.left[key(item)] += 1);
        let mut total = 0;
        for (start, count) in self.starts.iter_mut().zip(&self.left) {
            total += count;
            *start = total;
        }
        self.by_key.resize(items.len(), 0);
        for (&item, index) in items.iter().zip(0..) {
            let start = &mut self.starts[key(item)];
            *start -= 1;
            self.by_key[*start as usize] = index;
        }
    }

    #[inline(always)]
    fn recount(&mut self) {
        self.using.copy_from_slice(&self.left);
        for bit in 0..self.key_mask.count_ones() {
            // Constant strides let the compiler vectorise the short runs too.
            match bit {
                0 => add_supersets(&mut self.using, 1),
                1 => add_supersets(&mut self.using, 2),
                2 => add_supersets(&mut self.using, 4),
                3 => add_supersets(&mut self.using, 8),
                _ => add_supersets(&mut self.using, 1 << bit),
            }
        }
    }
}

#[inline(always)]
fn add_supersets(counts: &mut [u32], stride: usize) {
    for pair in counts.chunks_exact_mut(2 * stride) {
        let (without, with) = pair.split_at_mut(stride);
        without.iter_mut().zip(with).for_each(|(without, with)| *without += *with);
    }
}

/// The keys that contain `set`, in increasing order. So those that use no other long diagonal come
/// first.
#[inline(always)]
fn supersets(set: usize, key_mask: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(set), move |&key| (key != key_mask).then(|| (key + 1) | set))
}

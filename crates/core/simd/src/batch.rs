//! A backtracking search that works on many nodes at once, one in each SIMD lane. It never branches
//! on the state of a single node, so it avoids the mispredictions that slow a plain search down.
//!
//! A node is a few integers, its *fields*. The last field is a bitmask of the choices that the node
//! has not tried yet. For N-Queens, a node is a partial board, and its choices are the free squares
//! of the next row. Each level of the search tree has a *batch*: a list of waiting nodes.
//!
//! One step loads a vector of nodes, and takes the lowest untried choice of each. Nodes that have
//! more choices are written back to their batch. Children that have any choice are appended to the
//! next level's batch, which is stepped in turn once it holds enough nodes to fill many vectors.

use std::ops::ControlFlow;

use crate::{Isa, MOST_LANES, Simd, Vector, Word, with_simd};

/// The most nodes that one step of a batch handles, which is called a *pass*. It is also the most
/// leaves that [`collect_leaves`] hands over at once.
pub const PASS: usize = 256;

/// The most nodes in a batch. It receives children only while it holds fewer than `PASS` nodes, and
/// then at most `PASS` of them.
const CAPACITY: usize = 2 * PASS;

/// The waiting nodes of one level, stored as one array for each of their `FIELDS` fields, so that a
/// vector can load the same field of many nodes.
pub struct Batch<W, const FIELDS: usize> {
    fields: [[W; CAPACITY + MOST_LANES]; FIELDS],
    len: usize,
}

impl<W: Word, const FIELDS: usize> Batch<W, FIELDS> {
    const UNTRIED: usize = FIELDS - 1;

    /// Tries the next choice of up to [`PASS`] nodes, and appends the resulting nodes to
    /// `children`. It always returns 0, the number of leaves counted, so that [`Levels::step`] can
    /// return its result just as that of [`finish`](Self::finish).
    ///
    /// `child` computes the children. In its argument, the last field is the one choice being
    /// tried. In its result, the last field must be the child's own choices, or 0 for a dead end.
    /// It is also called on lanes that hold no node, and those results are ignored.
    #[inline]
    pub fn branch<S: Simd>(
        &mut self,
        simd: S,
        children: &mut Self,
        child: impl Fn([Vector<S, W>; FIELDS]) -> [Vector<S, W>; FIELDS],
    ) -> u32 {
        simd.enter(
            #[inline(always)]
            move || {
                let mut len = children.len;
                self.pass(
                    simd,
                    #[inline(always)]
                    |nodes| {
                        let born = child(nodes);
                        let alive = born[Self::UNTRIED] & !nodes[Self::UNTRIED].is_zero();
                        len += children.write(len, alive, born);
                    },
                );
                children.len = len;
                0
            },
        )
    }

    /// Like [`branch`](Self::branch), but for the last level, where children are only counted.
    /// `leaves` returns the number of leaves, 1,024 at most, under the choice in each lane.
    /// This method returns their total.
    #[inline]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        leaves: impl Fn([Vector<S, W>; FIELDS]) -> Vector<S, W>,
    ) -> u32 {
        simd.enter(
            #[inline(always)]
            move || {
                // A vector has at least eight lanes of 16 bits, so each gets 32 additions at most.
                let mut sums = Vector::splat(simd, W::default());
                self.pass(
                    simd,
                    #[inline(always)]
                    |nodes| {
                        sums = sums + (leaves(nodes) & !nodes[Self::UNTRIED].is_zero());
                    },
                );
                sums.lanes().iter().map(|&sum| sum.into()).sum()
            },
        )
    }

    /// Removes the lowest choice from each of the last `PASS` nodes, and calls `take` with a vector
    /// of them at a time, with that choice as the last field. Nodes with no choice left leave the
    /// batch.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, mut take: impl FnMut([Vector<S, W>; FIELDS])) {
        let zero = Vector::splat(simd, W::default());
        let end = self.len % CAPACITY;
        zero.store(&mut self.fields[Self::UNTRIED][end..]);
        let mut read = end.saturating_sub(PASS);
        let mut written = read;
        while read < end {
            let mut nodes = [zero; FIELDS];
            for (node, field) in nodes.iter_mut().zip(&self.fields) {
                *node = Vector::load(simd, &field[read..]);
            }
            let choice = nodes[Self::UNTRIED].lowest_bit();
            nodes[Self::UNTRIED] = nodes[Self::UNTRIED] ^ choice;
            written += self.write(written, nodes[Self::UNTRIED], nodes);
            nodes[Self::UNTRIED] = choice;
            take(nodes);
            read += Vector::<S, W>::LANES;
        }
        self.len = written;
    }

    /// Stores the `nodes` of the lanes where `keep` is not zero, without gaps, from index `at` on.
    /// Returns how many those are.
    #[inline(always)]
    fn write<S: Simd>(
        &mut self,
        at: usize,
        keep: Vector<S, W>,
        nodes: [Vector<S, W>; FIELDS],
    ) -> usize {
        debug_assert!(at < CAPACITY);
        // A loop and not `array::map`, which the compiler would not inline with many fields.
        let mut outputs: [&mut [W]; FIELDS] = std::array::from_fn(|_| Default::default());
        for (output, field) in outputs.iter_mut().zip(&mut self.fields) {
            // The remainder changes nothing, but lets the compiler drop the bounds checks.
            *output = &mut field[at % CAPACITY..];
        }
        keep.pack(nodes, outputs)
    }
}

/// A search tree of fixed depth, for [`count_leaves`] and [`collect_leaves`].
pub trait Levels<W: Word, const FIELDS: usize> {
    /// How many levels have a batch. It must be at least 1.
    fn depth(&self) -> usize;

    /// Advances `nodes`, the batch of `level`, by calling [`Batch::branch`]. When counting, the
    /// last level calls [`Batch::finish`] instead. Returns what that call returned.
    fn step<S: Simd>(
        &self,
        simd: S,
        level: usize,
        nodes: &mut Batch<W, FIELDS>,
        children: &mut Batch<W, FIELDS>,
    ) -> u32;
}

/// Counts the leaves under `root`. Returns `None` on the portable instruction set, where batches
/// are slower than a plain search.
pub fn count_leaves<W: Word, const FIELDS: usize>(
    isa: Isa,
    levels: impl Levels<W, FIELDS>,
    root: [W; FIELDS],
) -> Option<u128> {
    let take = &mut |_: [&[W]; FIELDS]| ControlFlow::Continue(());
    search(isa, &levels, root, take)?.continue_value()
}

/// Searches under `root`, and calls `take` with the leaves, which are the children of the last
/// level, until it returns `Break`. They come in groups and in no particular order, as one slice
/// for each field. Returns `None` on the portable instruction set.
pub fn collect_leaves<W: Word, const FIELDS: usize>(
    isa: Isa,
    levels: impl Levels<W, FIELDS>,
    root: [W; FIELDS],
    take: &mut Take<'_, W, FIELDS>,
) -> Option<ControlFlow<()>> {
    Some(search(isa, &levels, root, take)?.map_continue(drop))
}

type Take<'a, W, const FIELDS: usize> = dyn FnMut([&[W]; FIELDS]) -> ControlFlow<()> + 'a;

#[allow(unreachable_code, unused_variables, reason = "some targets have only the portable code")]
fn search<W: Word, const FIELDS: usize>(
    isa: Isa,
    levels: &impl Levels<W, FIELDS>,
    root: [W; FIELDS],
    take: &mut Take<'_, W, FIELDS>,
) -> Option<ControlFlow<(), u128>> {
    let step: &Step<'_, W, FIELDS> = with_simd!(
        isa,
        |simd| &move |level, nodes, children| levels.step(simd, level, nodes, children),
        |_| return None
    );
    Some(drive(levels.depth(), root, take, step))
}

type Step<'a, W, const FIELDS: usize> =
    dyn Fn(usize, &mut Batch<W, FIELDS>, &mut Batch<W, FIELDS>) -> u32 + 'a;

/// Runs the search, and returns the number of leaves counted. It always steps the deepest level
/// that has at least `PASS` nodes, which keeps the vectors full and the memory bounded. If there is
/// none, it steps the shallowest level that has any node.
fn drive<W: Word, const FIELDS: usize>(
    depth: usize,
    root: [W; FIELDS],
    take: &mut Take<'_, W, FIELDS>,
    step: &Step<'_, W, FIELDS>,
) -> ControlFlow<(), u128> {
    let empty =
        || Box::new(Batch { fields: [[W::default(); CAPACITY + MOST_LANES]; FIELDS], len: 0 });
    // `batches[0]` belongs to level `first`, the shallowest that is not finished. Batches are
    // allocated on demand and reused, since a small search needs only a few at a time.
    let mut batches = vec![empty()];
    for (field, word) in batches[0].fields.iter_mut().zip(root) {
        field[0] = word;
    }
    batches[0].len = 1;
    let mut leaves = 0;
    for first in 0..depth {
        let mut level = first;
        loop {
            let [nodes, children, ..] = &mut batches[level - first..] else {
                batches.push(empty());
                continue;
            };
            if children.len >= PASS {
                level += 1;
            } else if nodes.len >= PASS || (level == first && nodes.len > 0) {
                leaves += u128::from(step(level, nodes, children));
                if level + 1 == depth && children.len > 0 {
                    let len = std::mem::take(&mut children.len);
                    take(children.fields.each_ref().map(|field| &field[..len]))?;
                }
            } else if level > first {
                level -= 1;
            } else {
                break;
            }
        }
        batches.rotate_left(1);
    }
    ControlFlow::Continue(leaves)
}

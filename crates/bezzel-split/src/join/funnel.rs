//! Sifts the probes of the dense join, one diagonal after another, and keeps them in their cells.

use bezzel_runtime::masks::ones;
use bezzel_simd::{MOST_LANES, Simd, Vector};

use crate::placements::Cells;

/// Those of a placement's diagonals that a probe can be sifted by: the longest.
pub(super) type Key = u16;

/// The columns of up to eight queens. A colour with more on a quarter has the sparse join.
pub(super) type Probe = [u8; 4];

/// Keeps every stage of the last sifting, since the next mostly starts with the same diagonals.
#[derive(Debug, Default)]
pub(super) struct Funnel {
    /// Stage `s` holds the probes that avoid the first `s` diagonals of `taken`.
    stages: [Stage; Key::BITS as usize + 1],
    taken: Key,
    ends: Vec<u32>,
}

#[derive(Debug, Default)]
struct Stage {
    len: usize,
    probes: Vec<u32>,
    /// The index of the probe's cell, above the key diagonals that it leaves free.
    labels: Vec<u32>,
}

impl Funnel {
    pub(super) fn fill(&mut self, probes: &Cells) {
        let Stage { len, probes: columns, labels } = &mut self.stages[0];
        columns.clear();
        labels.clear();
        for (cell, index) in probes.iter().zip(0u32..) {
            columns.extend(cell.iter().map(|probe| (probe.columns as u32).to_le()));
            let free = cell.iter().map(|probe| u32::from(!probe.diagonals as Key));
            labels.extend(free.map(|free| index << Key::BITS | free));
        }
        *len = labels.len();
        self.stages[0].make_room(probes.all().len());
        self.taken = 0;
        self.ends.resize(probes.iter().count(), 0);
    }

    /// The probes that use none of the diagonals `taken`, and where each cell of them ends.
    pub(super) fn sift<S: Simd>(&mut self, simd: S, taken: Key) -> (&[Probe], &[u32]) {
        let first_change = (taken ^ std::mem::replace(&mut self.taken, taken)).trailing_zeros();
        for (stage, diagonal) in ones(taken.into()).enumerate() {
            if diagonal >= first_change {
                let (before, after) = self.stages.split_at_mut(stage + 1);
                after[0].keep(simd, &before[stage], diagonal);
            }
        }
        let Stage { len, probes, labels } = &self.stages[taken.count_ones() as usize];
        self.ends.fill(0);
        for (label, end) in labels[..*len].iter().zip(1..) {
            self.ends[(label >> Key::BITS) as usize] = end;
        }
        // An empty cell ends where the one before it does.
        self.ends.iter_mut().fold(0, |last, end| {
            *end = last.max(*end);
            *end
        });
        (bytemuck::cast_slice(&probes[..*len]), &self.ends)
    }
}

impl Stage {
    fn make_room(&mut self, len: usize) {
        if self.labels.len() < len + MOST_LANES {
            self.probes.resize(len + MOST_LANES, 0);
            self.labels.resize(len + MOST_LANES, 0);
        }
    }

    /// Becomes the probes of `from` that leave `diagonal` free.
    fn keep<S: Simd>(&mut self, simd: S, from: &Self, diagonal: u32) {
        self.make_room(from.len);
        let (probes, labels) = (&mut self.probes[..], &mut self.labels[..]);
        self.len = simd.enter(
            #[inline(always)]
            move || {
                let (lanes, bit) = (Vector::<S, u32>::LANES, Vector::splat(simd, 1 << diagonal));
                let padded = from.len.next_multiple_of(lanes);
                let vectors = from.probes[..padded]
                    .chunks_exact(lanes)
                    .zip(from.labels[..padded].chunks_exact(lanes));
                let mut len = 0;
                for (probe, label) in vectors {
                    let fields = [Vector::load(simd, probe), Vector::load(simd, label)];
                    len += (fields[1] & bit).pack(fields, [&mut probes[len..], &mut labels[len..]]);
                }
                // These leave no diagonal free, so the next stage drops them.
                Vector::splat(simd, 0).store(&mut labels[len..]);
                len
            },
        );
    }
}

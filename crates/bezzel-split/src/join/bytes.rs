//! A byte in front of each count, since hits fall all over a matrix and half the size misses the
//! cache less. A byte that reaches [`FULL`] spills into its count.

use bezzel_simd::Simd;

use super::STRIP;
use crate::block::{LANES, Line};
use crate::lanes::MatrixRow;

/// How many probe cells lie side by side: a cache line of bytes.
pub(super) const PANEL: usize = LANES / 8;

/// Every byte is below this between additions, so up to as much can be added to it at once.
pub(super) const FULL: u8 = 128;

#[derive(Debug)]
pub(super) struct ByteCounts<'a> {
    /// Panel after panel, with a line for each row.
    lines: &'a mut [Line],
    rows: usize,
    counts: &'a mut [u16],
    row_length: usize,
}

impl<'a> ByteCounts<'a> {
    /// `lines` must be all zero, as [`finish`](Self::finish) leaves them.
    pub(super) fn new(lines: &'a mut Vec<Line>, counts: &'a mut [u16], row_length: usize) -> Self {
        let rows = counts.len() / row_length;
        lines.resize(rows * row_length.div_ceil(PANEL), Line::EMPTY);
        Self { lines, rows, counts, row_length }
    }

    pub(super) fn panels(&self) -> usize {
        self.row_length.div_ceil(PANEL)
    }

    /// A line for each row. Whoever fills a byte must [`spill`](Self::spill) its line.
    #[inline(always)]
    pub(super) fn panel(&mut self, panel: usize) -> &mut [Line] {
        &mut self.lines[panel * self.rows..][..self.rows]
    }

    /// Adds `hits`, which is [`FULL`] at most, to each count that `places` gives by row and cell.
    #[inline(always)]
    pub(super) fn add(&mut self, hits: u8, mut places: impl Iterator<Item = (MatrixRow, usize)>) {
        loop {
            let (lines, rows) = (&mut *self.lines, self.rows);
            let Some((row, cell)) = places.find(|&(row, cell)| {
                let byte = &mut lines[cell / PANEL * rows + usize::from(row)].0[cell % PANEL];
                *byte += hits;
                *byte >= FULL
            }) else {
                return;
            };
            std::hint::cold_path();
            self.spill(cell / PANEL, row.into());
        }
    }

    #[inline(always)]
    pub(super) fn spill(&mut self, panel: usize, row: usize) {
        let line = &mut self.lines[panel * self.rows + row];
        let counts = &mut self.counts[row * self.row_length..][panel * PANEL..self.row_length];
        let strips = line.0.as_chunks::<STRIP>().0.iter();
        for (bytes, counts) in strips.zip(counts.as_chunks_mut::<STRIP>().0) {
            *counts = std::array::from_fn(|cell| counts[cell].saturating_add(bytes[cell].into()));
        }
        *line = Line::EMPTY;
    }

    pub(super) fn finish<S: Simd>(mut self, simd: S) {
        simd.enter(
            #[inline(always)]
            move || {
                for row in 0..self.rows {
                    for panel in 0..self.panels() {
                        self.spill(panel, row);
                    }
                }
            },
        );
    }
}

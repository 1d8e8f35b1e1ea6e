//! Sums regions one after another, for callers that choose and keep their own.

use bezzel_runtime::{Control, Error};
use bezzel_simd::Isa;

use crate::tile::Worker;
use crate::{Part, Region};

/// The buffers of one thread. Regions that differ only in Ro are quickest in a row, since they
/// share their lanes.
pub struct Summer<'a> {
    isa: Isa,
    control: &'a Control,
    worker: Option<Worker<'a>>,
}

impl<'a> Summer<'a> {
    /// Its sums stop when `control` is cancelled.
    pub fn new(isa: Isa, control: &'a Control) -> Self {
        Self { isa, control, worker: None }
    }

    /// Σ weight × black × white over `region`. `on_piece` gets the terms that were added up: each
    /// has one Re and one Ro, and together they cover the region.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn sum(
        &mut self,
        part: Part<'a>,
        region: &Region,
        mut on_piece: impl FnMut(Region, u128),
    ) -> Result<u128, Error> {
        let worker = Worker::reuse(&mut self.worker, part);
        let on_row = &mut |row: &Region, sums: &[u128]| {
            for (index, re) in part.class.even_rows(row).enumerate() {
                let piece = Region { even_rows: re..re + 1, ..row.clone() };
                on_piece(piece, sums.get(index).copied().unwrap_or(0));
            }
        };
        let tiles = part.tiling(region, f64::INFINITY).into_tiles();
        tiles.map(|tile| worker.count(self.isa, &tile, self.control, on_row)).sum()
    }
}

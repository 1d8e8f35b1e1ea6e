//! The worker for a class by sets. Each Re has two matrices: black's counts by Ce then Co, and
//! white's by Co then Ce. A layer takes one join of each colour.

use std::ops::Range;

use bezzel_runtime::{Error, Job};

use super::{Machine, STRIP, Term};
use crate::backend::{OnPart, Shape, Worker};
use crate::cells::Placer;
use crate::quarters::Quarters;
use crate::scheme::lines::{Colour, Parity};
use crate::scheme::reference;
use crate::scheme::region::{Axis, Region};
use crate::scheme::sets::{Multiplicities, SetClass};
use crate::targets::Targets;

pub(super) fn most_counts(class: &SetClass, shape: Shape) -> usize {
    let sides = [shape.even_columns, shape.odd_columns].map(|side| side.next_multiple_of(STRIP));
    2 * shape.even_rows.div_ceil(class.per_rank()) * sides[0] * sides[1]
}

pub(super) struct SetWorker<M: Machine> {
    class: SetClass,
    quarters: [Quarters; 2],
    machine: M,
    placer: Placer,
    /// The tile whose targets are packed.
    tile: Region,
    /// Each colour's targets, and where the stride of each of their cells starts.
    targets: Vec<(M::Packed, Vec<u32>)>,
}

impl<M: Machine> SetWorker<M> {
    pub(super) fn new(class: SetClass, make: impl FnOnce(&[Quarters; 2]) -> M) -> Self {
        let quarters = Quarters::of_both_colours(class.open());
        let (placer, tile, targets) = Default::default();
        Self { class, machine: make(&quarters), quarters, placer, tile, targets }
    }

    fn stride(&self, colour: Colour) -> usize {
        self.tile[Axis::columns(colour.columns(Parity::Odd))].len().next_multiple_of(STRIP)
    }

    /// The matrix of `colour` for the `nth` Re of the tile.
    fn matrix(&self, nth: usize, colour: Colour) -> Range<usize> {
        let length = self.stride(Colour::Black) * self.stride(Colour::White);
        let start = (2 * nth + colour as usize) * length;
        start..start + length
    }

    /// The counts of all matrices.
    fn counts(&self) -> Range<usize> {
        0..self.matrix(self.class.even_rows(&self.tile).count(), Colour::Black).start
    }

    fn pack(&mut self, colour: Colour, job: &Job) -> (M::Packed, Vec<u32>) {
        let (mut targets, mut starts) = (Targets::default(), Vec::new());
        let (class, axis) = (&self.class, Axis::columns(colour.columns(Parity::Even)));
        for (nth, re) in class.even_rows(&self.tile).enumerate() {
            let rows = class.set(colour, Axis::EvenRows, re);
            self.placer.set_rows(&self.quarters[colour as usize].targets, rows);
            let strides = self.matrix(nth, colour).step_by(self.stride(colour));
            for (position, start) in class.taken_with(re, &self.tile)[axis].clone().zip(strides) {
                targets.push_cell(self.placer.cell(class.set(colour, axis, position)));
                starts.push(start as u32);
            }
        }
        (self.machine.pack(colour, targets, job), starts)
    }

    fn join(&mut self, colour: Colour, ro: usize, job: &Job) -> Result<(), Error> {
        let axis = Axis::columns(colour.columns(Parity::Odd));
        let rows = self.class.set(colour, Axis::OddRows, ro);
        let columns: Vec<_> = self.tile[axis]
            .clone()
            .map(|position| self.class.set(colour, axis, position))
            .collect();
        self.machine.set_probes(colour, rows, &columns, job)?;
        let (targets, starts) = &self.targets[colour as usize];
        self.machine.join(colour, targets, columns.len(), starts, job)
    }

    /// The taken tuples of this Re and Ro, as ranges of places that share a multiplicity.
    fn alike(&self, re: usize, ro: usize) -> Vec<(Range<usize>, u32)> {
        let taken = self.class.taken_with(re, &self.tile.layer(ro));
        let (Range { start, end }, width) = (taken.odd_columns, self.tile.odd_columns.len());
        let of_row = |(row, ce): (usize, usize)| {
            let Multiplicities { usual, tied: (ties, tied) } =
                self.class.multiplicities(re, ro, ce);
            // No position after the ties is taken.
            let first_tie = if ties.is_empty() { end } else { ties.start.clamp(start, end) };
            let [first, middle, last] = [start, first_tie, end].map(|co| row * width + co - start);
            [(first..middle, usual), (middle..last, tied)]
        };
        let rows = taken.even_columns.filter(|_| taken.odd_rows.contains(&ro)).enumerate();
        rows.flat_map(of_row).filter(|(places, _)| !places.is_empty()).collect()
    }
}

impl<M: Machine> Worker for SetWorker<M> {
    fn load(&mut self, tile: &Region, job: &Job) -> Result<(), Error> {
        (self.tile, self.targets) = (tile.clone(), Vec::new());
        for colour in Colour::BOTH {
            job.checkpoint()?;
            let packed = self.pack(colour, job);
            self.targets.push(packed);
        }
        let [black, white] = Colour::BOTH.map(|colour| self.stride(colour) as u32);
        let (height, width) = (tile.even_columns.len() as u32, tile.odd_columns.len() as u32);
        let of_row = |ce| (0..width).map(move |co| [ce * black + co, co * white + ce]);
        self.machine.start_tile(self.counts().end, (0..height).flat_map(of_row).collect());
        Ok(())
    }

    fn sum_layer(&mut self, ro: usize, job: &Job, on_part: OnPart<'_>) -> Result<(), Error> {
        let parts: Vec<_> =
            self.class.even_rows(&self.tile).map(|re| (re, self.alike(re, ro))).collect();
        self.machine.start_layer(parts.iter().map(|(_, alike)| alike.len()).sum());
        self.machine.clear(self.counts());
        for colour in Colour::BOTH {
            self.join(colour, ro, job)?;
        }
        let mut indices = 0..;
        for (nth, (re, alike)) in parts.iter().enumerate() {
            let matrices = Colour::BOTH.map(|colour| self.matrix(nth, colour));
            let terms = alike.iter().zip(&mut indices);
            let terms = terms.map(|((places, _), sum)| Term { places: places.clone(), sum });
            self.machine.multiply(matrices, terms, |colour, place| {
                let Region { even_columns, odd_columns, .. } = &self.tile;
                let ce = even_columns.start + place / odd_columns.len();
                let co = odd_columns.start + place % odd_columns.len();
                reference::on_tuple(&self.class, colour, [*re, ro, ce, co]).into()
            });
        }
        let mut sums = self.machine.sums(job)?.into_iter();
        for (re, alike) in parts.into_iter().filter(|(_, alike)| !alike.is_empty()) {
            let weighed = alike.iter().zip(&mut sums).map(|(it, sum)| u128::from(it.1) * sum);
            on_part(Region { even_rows: re..re + 1, ..self.tile.layer(ro) }, weighed.sum());
        }
        Ok(())
    }

    fn time_layer(&mut self, ro: usize, _offset: f64, job: &Job) -> Result<f64, Error> {
        let before = self.machine.seconds(job)?;
        self.sum_layer(ro, job, &mut |_, _| {})?;
        Ok(self.machine.seconds(job)? - before)
    }
}

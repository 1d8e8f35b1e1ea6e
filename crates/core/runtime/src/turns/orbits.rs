//! Symmetric solutions of any board: each queen comes with its images under a turn or a
//! reflection.

use super::tree::Node;
use crate::Square;
use crate::masks::{AttackTable, MAX_SIDE, Masks, low_bits, ones};
use crate::symmetry::Image;

type Rows = [u64; MAX_SIDE as usize];

/// A square and the squares that the turn maps it to. A symmetric solution has queens on all of
/// them or on none.
struct Orbit {
    rows: u64,
    attacked: Rows,
}

pub(super) struct Orbits {
    masks: Masks,
    /// For each square in row-major order, its orbit, or `None` if a square of that is closed or
    /// its queens would attack each other.
    orbits: Vec<Option<Orbit>>,
}

impl Orbits {
    pub(super) fn new(masks: Masks, image: Image) -> Self {
        let (rows, columns) = (masks.open.len() as u32, masks.columns);
        let mut moves = masks.moves;
        // Two queens on a diagonal of one kind would have images on one of the other.
        if image.mirrors() && !moves.has_mirror() {
            moves = moves.rising().falling();
        }
        let attacks = AttackTable::new(&Masks { moves, ..masks.clone() });
        let turn = |&square: &Square| Some(image.of(square, rows, columns));
        let orbit = |first: Square| {
            let images = std::iter::successors(turn(&first), turn);
            let mut orbit = Orbit { rows: 0, attacked: [0; _] };
            for Square { row, column } in images.take_while(|&image| image != first).chain([first])
            {
                let free = masks.open[row as usize] & !orbit.attacked[row as usize];
                if free >> column & 1 == 0 {
                    return None;
                }
                orbit.rows |= 1 << row;
                let attacked = attacks.of(Square { row, column });
                orbit
                    .attacked
                    .iter_mut()
                    .zip(attacked)
                    .for_each(|(all, attacked)| *all |= attacked);
            }
            Some(orbit)
        };
        let squares =
            (0..rows * columns).map(|index| Square::new(index / columns, index % columns));
        Self { orbits: squares.map(orbit).collect(), masks }
    }

    pub(super) fn root(&self) -> Partial<'_> {
        let (undecided, missing) = (low_bits(self.masks.open.len() as u32), self.masks.queens);
        Partial { orbits: self, attacked: [0; _], undecided, missing }
    }
}

#[derive(Clone)]
pub(super) struct Partial<'a> {
    orbits: &'a Orbits,
    attacked: Rows,
    undecided: u64,
    missing: u32,
}

impl Node for Partial<'_> {
    fn value(&self) -> Option<u64> {
        match self.missing {
            0 => Some(u64::from(self.undecided & self.orbits.masks.required == 0)),
            missing => (missing > self.undecided.count_ones()).then_some(0),
        }
    }

    fn branch(&self, mut visit: impl FnMut(Self)) {
        let Orbits { masks, orbits } = self.orbits;
        let row = self.undecided.trailing_zeros() as usize;
        if masks.required >> row & 1 == 0 {
            visit(Self { undecided: self.undecided ^ 1 << row, ..*self });
        }
        let free = ones(masks.open[row] & !self.attacked[row]);
        let of_row = &orbits[row * masks.columns as usize..];
        // The attacks are symmetric too, so a free square's images are free.
        for orbit in free.filter_map(|column| of_row[column as usize].as_ref()) {
            let queens = orbit.rows.count_ones();
            if orbit.rows & !self.undecided == 0 && queens <= self.missing {
                visit(Self {
                    orbits: self.orbits,
                    attacked: std::array::from_fn(|row| self.attacked[row] | orbit.attacked[row]),
                    undecided: self.undecided ^ orbit.rows,
                    missing: self.missing - queens,
                });
            }
        }
    }
}

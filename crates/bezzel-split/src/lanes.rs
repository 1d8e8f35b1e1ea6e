//! The placements on a colour's even rows, as the joins take them.

use crate::placements::Placement;

/// The row of the matrix of counts that belongs to a cell of lanes.
pub(crate) type MatrixRow = u16;

/// A tile's lanes, cell after cell. They are most of its memory, so each keeps only ten bytes.
#[derive(Debug, Default)]
pub(crate) struct Lanes {
    pub(crate) diagonals: Vec<u64>,
    pub(crate) rows: Vec<MatrixRow>,
}

impl Lanes {
    pub(crate) fn push_cell(&mut self, cell: &[Placement], row: usize) {
        let row = MatrixRow::try_from(row).expect("a plan keeps the rows of a tile few");
        self.diagonals.extend(cell.iter().map(|lane| lane.diagonals));
        self.rows.resize(self.diagonals.len(), row);
    }

    /// The cells that are not empty.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&[u64], MatrixRow)> {
        let mut rest = &self.diagonals[..];
        self.rows.chunk_by(|a, b| a == b).map(move |rows| {
            let cell;
            (cell, rest) = rest.split_at(rows.len());
            (cell, rows[0])
        })
    }
}

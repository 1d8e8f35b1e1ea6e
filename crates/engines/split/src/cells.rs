//! The placements of queens on one quarter, for a given set of rows and set of columns.
//!
//! Backtracking once for each set of columns would mispredict a branch every few placements. So
//! this meets in the middle. It lists the placements of the upper half of the rows, and those of
//! the lower half, once for all columns. To make a cell, it tries each way to divide the cell's
//! columns between the halves, and keeps the pairs of placements that share no diagonal.

use bezzel_runtime::masks::ones;

use crate::quarters::{Quarter, Quarters};
use crate::scheme::lines::LineSet;

/// Queens on one quarter that do not attack each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// A bit for each diagonal that holds a queen.
    pub diagonals: u64,
    /// The column of each queen, in four bits each. The top row's queen is in the lowest bits.
    pub columns: u64,
}

/// Lists of placements, end to end. Each list is a *cell*: one set of rows and one of columns.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// It is kept longer than its contents. So each candidate can be written without a branch, and
    /// is kept by advancing the end past it.
    buffer: Vec<Placement>,
    ends: Vec<usize>,
}

impl Cells {
    pub(crate) fn clear(&mut self) {
        self.ends.clear();
    }

    /// The placements of all cells.
    #[inline]
    pub(crate) fn all(&self) -> &[Placement] {
        &self.buffer[..self.ends.last().copied().unwrap_or(0)]
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn get(&self, cell: usize) -> &[Placement] {
        &self.buffer[cell.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[cell]]
    }

    /// Appends a cell.
    pub(crate) fn push(&mut self, cell: &[Placement]) {
        self.buffer.truncate(self.all().len());
        self.buffer.extend(cell);
        self.ends.push(self.buffer.len());
    }
}

/// Makes the cells of one set of rows.
#[derive(Debug, Default)]
pub struct Placer {
    upper: Partials,
    lower: Partials,
    shares: Vec<LineSet>,
    /// For each set of indices into a set of columns, the columns that it picks from the current cell's.
    subsets: Vec<LineSet>,
    single: Cells,
}

impl Placer {
    /// Makes ready for the cells of the probes on `rows`.
    pub fn set_probe_rows(&mut self, quarters: &Quarters, rows: LineSet) {
        self.set_rows(&quarters.probes, rows);
    }

    /// For the upper and the lower half of the rows, their placements in the order of their sets of
    /// columns, and where those of each set start.
    pub fn halves(&self) -> [(&[Placement], &[u32]); 2] {
        [&self.upper, &self.lower].map(|half| (&half.sorted[..], &half.starts[..]))
    }

    /// The ways to give the upper rows their columns, as sets of indices into a set of columns.
    pub fn shares(&self) -> &[LineSet] {
        &self.shares
    }

    pub(crate) fn set_rows(&mut self, quarter: &Quarter, rows: LineSet) {
        let rows: Vec<u32> = ones(rows.into()).collect();
        let (upper, lower) = rows.split_at(rows.len() / 2);
        self.upper.fill(quarter, upper, 0);
        self.lower.fill(quarter, lower, upper.len());
        if self.subsets.len() != 1 << rows.len() {
            self.subsets.resize(1 << rows.len(), 0);
            let sets = (0..self.subsets.len()).map(|set| set as LineSet);
            self.shares = sets.filter(|set| set.count_ones() as usize == upper.len()).collect();
        }
    }

    /// The cell of these `columns` alone.
    pub(crate) fn cell(&mut self, columns: LineSet) -> &[Placement] {
        let mut single = std::mem::take(&mut self.single);
        single.clear();
        self.add_cell(columns, &mut single);
        self.single = single;
        self.single.all()
    }

    /// Appends the cell of these `columns` to `cells`. There must be as many columns as rows.
    pub(crate) fn add_cell(&mut self, columns: LineSet, cells: &mut Cells) {
        for (index, column) in ones(columns.into()).enumerate() {
            let (without, with) = self.subsets.split_at_mut(1 << index);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | 1 << column);
        }
        let mut end = cells.all().len();
        for &share in &self.shares {
            let upper_columns = self.subsets[usize::from(share)];
            let (uppers, lowers) =
                (self.upper.on(upper_columns), self.lower.on(columns ^ upper_columns));
            let room = end + uppers.len() * lowers.len();
            if cells.buffer.len() < room {
                cells.buffer.resize(room + 1024, Placement::default());
            }
            let buffer = &mut cells.buffer[..];
            for upper in uppers {
                for lower in lowers {
                    buffer[end] = Placement {
                        diagonals: upper.diagonals | lower.diagonals,
                        columns: upper.columns | lower.columns,
                    };
                    end += usize::from(upper.diagonals & lower.diagonals == 0);
                }
            }
        }
        cells.ends.push(end);
    }
}

/// Every placement on a few rows, sorted by its set of columns.
#[derive(Debug, Default)]
struct Partials {
    sorted: Vec<Placement>,
    starts: Vec<u32>,
    levels: [Vec<(Placement, LineSet)>; 2],
}

impl Partials {
    /// The queen of the first of `rows` is number `first_queen` of the whole placement.
    fn fill(&mut self, quarter: &Quarter, rows: &[u32], first_queen: usize) {
        let [found, next] = &mut self.levels;
        found.clear();
        found.push(Default::default());
        for (&row, queen) in rows.iter().zip(first_queen..) {
            let mut end = 0;
            for column in ones(quarter.open[row as usize].into()) {
                let (diagonals, set) = (quarter.diagonal_bits(row, column), 1 << column);
                next.resize(end + found.len(), Default::default());
                for &(placement, used) in found.iter() {
                    let longer = Placement {
                        diagonals: placement.diagonals | diagonals,
                        columns: placement.columns | u64::from(column) << (4 * queen),
                    };
                    next[end] = (longer, used | set);
                    end += usize::from((placement.diagonals & diagonals == 0) & (used & set == 0));
                }
            }
            next.truncate(end);
            std::mem::swap(found, next);
        }

        let widest = quarter.open.iter().fold(0, |all, open| all | open);
        self.starts.clear();
        self.starts.resize(usize::from(widest) + 2, 0);
        found.iter().for_each(|&(_, set)| self.starts[usize::from(set)] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.resize(found.len(), Placement::default());
        for &(placement, set) in found.iter() {
            let start = &mut self.starts[usize::from(set)];
            *start -= 1;
            self.sorted[*start as usize] = placement;
        }
    }

    #[inline]
    fn on(&self, columns: LineSet) -> &[Placement] {
        match self.starts.get(usize::from(columns)..usize::from(columns) + 2) {
            Some(&[start, end]) => &self.sorted[start as usize..end as usize],
            _ => &[],
        }
    }
}

//! What is left to decide on a board: its open squares, and the lines that each lies on.

use std::ops::Range;

use bezzel_runtime::{Error, Job, Square};

use crate::solve::frame::Frame;

/// The number of an open square.
pub(crate) type Cell = u32;

/// The number of a row, column or diagonal that has an open square.
pub(super) type Line = u32;

/// Rows, columns, rising diagonals and falling diagonals.
pub(super) const FAMILIES: usize = 4;

/// The task as a constraint problem: choose `queens` of the cells, no two on a line.
///
/// It lists the cells of each line and the lines of each cell, so forward checking visits only the
/// open squares that a queen attacks, on a board of any width. `Frame` can only test one square at
/// a time, and `Masks` has neither columns nor diagonals to branch on. The price is memory for each
/// open square.
pub(crate) struct Problem {
    pub(super) queens: u32,
    /// In order of rows, then columns.
    pub(super) squares: Vec<Square>,
    pub(super) lines_of: Vec<[Line; FAMILIES]>,
    pub(super) families: [Range<usize>; FAMILIES],
    pub(super) on_line: Lists,
    /// If the piece has other moves, the cells that they reach from each cell.
    pub(super) others: Option<Lists>,
}

/// Many lists of cells in one array, as in the compressed sparse row format.
pub(super) struct Lists {
    starts: Vec<u32>,
    cells: Vec<Cell>,
}

impl Lists {
    /// Builds `lists` lists from pairs of a list's index and a cell that belongs in it.
    fn new(lists: usize, members: impl DoubleEndedIterator<Item = (u32, Cell)> + Clone) -> Self {
        let mut starts = vec![0; lists + 1];
        members.clone().for_each(|(list, _)| starts[list as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut cells = vec![0; total as usize];
        members.rev().for_each(|(list, cell)| {
            starts[list as usize] -= 1;
            cells[starts[list as usize] as usize] = cell;
        });
        Self { starts, cells }
    }

    #[inline]
    pub(super) fn get(&self, list: u32) -> &[Cell] {
        &self.cells[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

impl Problem {
    /// The most open squares. At about 50 bytes each, they take 500 MB.
    pub(crate) const MAX_CELLS: usize = 10_000_000;

    /// The most cells times steps of other moves.
    const MAX_REACHED: usize = 8 * Self::MAX_CELLS;

    /// The most pairs of a free row and a free column that are looked at, in a few seconds.
    const MAX_AREA: u64 = 1 << 31;

    /// The problem of completing `frame`, or `None` if it is past the size limits.
    pub(crate) fn whole(frame: &Frame<'_>, job: &Job) -> Result<Option<Self>, Error> {
        let rows: Vec<u32> = frame.free_rows().collect();
        Self::new(frame, &rows, &frame.free_columns(), frame.missing(), job)
    }

    /// The problem of placing `queens` on some free `rows` and `columns`, both sorted. Returns
    /// `None` if it is past the size limits.
    pub(crate) fn new(
        frame: &Frame<'_>,
        rows: &[u32],
        columns: &[u32],
        queens: usize,
        job: &Job,
    ) -> Result<Option<Self>, Error> {
        if rows.len() as u64 * columns.len() as u64 > Self::MAX_AREA {
            return Ok(None);
        }
        let most = Self::MAX_CELLS.min(Self::MAX_REACHED / frame.reach.steps.len().max(1));
        let mut squares = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            if columns.len() > 1000 || index % 1024 == 1023 {
                job.checkpoint()?;
            }
            let open = columns
                .iter()
                .map(|&column| Square::new(row, column))
                .filter(|&square| frame.admits(square));
            squares.extend(open.take(most + 1 - squares.len()));
            if squares.len() > most {
                return Ok(None);
            }
        }

        let on_board = |&square: &Square| {
            let [rising, falling] = frame.diagonals_of(square);
            [square.row, square.column, rising, falling]
        };
        let mut lines_of: Vec<[Line; FAMILIES]> = squares.iter().map(on_board).collect();
        let mut lines = 0;
        let families = std::array::from_fn(|family| {
            // Renumber the lines that have a cell. 0 means "no number yet", so the table starts as
            // zeroed memory, whose untouched pages cost nothing on a huge board.
            let mut numbers = vec![0; (frame.board.rows() + frame.board.columns()) as usize];
            let first = lines as usize;
            for line in lines_of.iter_mut().map(|lines| &mut lines[family]) {
                let number = &mut numbers[*line as usize];
                if *number == 0 {
                    lines += 1;
                    *number = lines;
                }
                *line = *number - 1;
            }
            first..lines as usize
        });
        job.checkpoint()?;
        let cells = 0..squares.len() as Cell;
        let on_line = Lists::new(
            lines as usize,
            cells.clone().flat_map(|cell| lines_of[cell as usize].map(|line| (line, cell))),
        );
        let others = frame.board.moves().has_others().then(|| {
            let reached_from = |cell: Cell| {
                let near = frame
                    .reach
                    .from(squares[cell as usize])
                    .filter_map(|square| squares.binary_search(&square).ok());
                near.map(move |near| (cell, near as Cell))
            };
            Lists::new(squares.len(), cells.flat_map(reached_from))
        });
        Ok(Some(Self { queens: queens as u32, squares, lines_of, families, on_line, others }))
    }

    /// How many more diagonals than queens there are, in the direction that has fewer.
    pub(super) fn spare_diagonals(&self) -> u32 {
        (self.families[2].len().min(self.families[3].len()) as u32).saturating_sub(self.queens)
    }

    pub(super) fn lines(&self) -> usize {
        self.families[FAMILIES - 1].end
    }

    pub(super) fn squares_of<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = Square> + 'a {
        cells.iter().map(|&cell| self.squares[cell as usize])
    }
}

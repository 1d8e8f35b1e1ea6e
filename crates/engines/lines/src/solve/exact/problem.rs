//! What is left to decide on a board: its open squares, and the lines that each lies on.

use std::collections::HashMap;
use std::ops::Range;

use bezzel_runtime::rules::{self, Reach, Step};
use bezzel_runtime::symmetry::Image;
use bezzel_runtime::{Board, Error, Job, Square};

use crate::solve::frame::Frame;

/// The number of an open square.
pub(crate) type Cell = u32;

/// The number of a row, a column, a diagonal or a ride's line that has an open square.
pub(super) type Line = u32;

/// Rows, columns, rising diagonals and falling diagonals. Regions take the place of the last, and
/// the falling diagonals are then lines of no family.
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
    /// Whether each family is its own, and not the columns again in place of a diagonal.
    pub(super) is_own: [bool; FAMILIES],
    /// Whether the first two families are the same lines, of which a cell takes two. It then counts
    /// as two of the `queens`.
    pub(super) is_paired: bool,
    /// Each cell's lines of no family, such as those of rides. All cells have equally many.
    further: Vec<Line>,
    further_each: usize,
    pub(super) on_line: Lists,
    /// If the piece has leaps, the cells that they reach from each cell.
    leaps: Option<Lists>,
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

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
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

        Self::over(frame.board, squares, queens as u32, &[], job).map(Some)
    }

    /// The problem with these cells. Under a turn of the board, each stands for a square and its
    /// `images`, which must be closed under the turn, and the cells must be in the top left part.
    pub(super) fn over(
        board: &Board,
        squares: Vec<Square>,
        queens: u32,
        images: &[Image],
        job: &Job,
    ) -> Result<Self, Error> {
        let (rows, columns, moves) = (board.rows(), board.columns(), board.moves());
        let (is_turned, is_paired) = (!images.is_empty(), images.iter().any(|it| it.transposes));
        let has_regions = board.regions().is_some();
        let on_board = |&square: &Square| match is_turned {
            true => {
                let column = square.column.min(columns - 1 - square.column);
                [square.row, column, column, column]
            }
            false => {
                let [row, column, rising, falling] = rules::lines(moves, square, columns);
                [row, column, rising, board.regions().map_or(falling, |regions| regions.of(square))]
            }
        };
        let mut lines_of: Vec<[Line; FAMILIES]> = squares.iter().map(on_board).collect();
        let (mut lines, mut families) = (0, [const { 0..0 }; FAMILIES]);
        let groups: &[_] = if is_paired { &[0..2, 2..3, 3..4] } else { &[0..1, 1..2, 2..3, 3..4] };
        for group in groups {
            // Renumber the lines that have a cell. 0 means "no number yet", so the table starts as
            // zeroed memory, whose untouched pages cost nothing on a huge board.
            let (mut numbers, first) = (vec![0; (rows + columns) as usize], lines as usize);
            for line in lines_of.iter_mut().flat_map(|lines| &mut lines[group.clone()]) {
                let number = &mut numbers[*line as usize];
                if *number == 0 {
                    lines += 1;
                    *number = lines;
                }
                *line = *number - 1;
            }
            families[group.clone()].fill(first..lines as usize);
        }
        job.checkpoint()?;

        let with_images = |square: Square| {
            images.iter().map(move |image| image.of(square, rows, columns)).chain([square])
        };
        let rides = moves.others().iter().filter(|it| it.rides).flat_map(|it| it.directions());
        let diagonals = [
            (moves.rising && is_turned, (1, -1)),
            (moves.falling && (is_turned || has_regions), (1, 1)),
        ]
        .into_iter();
        let diagonals = diagonals.filter(|&(has, _)| has).map(|(_, way)| way);
        let ways: Vec<Step> =
            rides.chain(diagonals).map(|(down, across)| Step { down, across }).collect();
        let (mut numbers, mut further) = (HashMap::new(), Vec::new());
        for square in squares.iter().flat_map(|&square| with_images(square)) {
            for (index, &way) in ways.iter().enumerate() {
                let next = lines + numbers.len() as Line;
                further.push(
                    *numbers.entry((index, first_on_line(board, square, way))).or_insert(next),
                );
            }
        }
        let (further_each, cells) = (ways.len() * (1 + images.len()), 0..squares.len() as Cell);
        let memberships = cells.clone().flat_map(|cell| {
            let further = &further[cell as usize * further_each..][..further_each];
            lines_of[cell as usize].iter().chain(further).map(move |&line| (line, cell))
        });
        let on_line = Lists::new(lines as usize + numbers.len(), memberships);

        let reach = Reach::new(&moves.without_rides(), rows, columns);
        let leaps = (!reach.steps.is_empty()).then(|| {
            let reached_from = |cell: Cell| {
                let near = reach.from(squares[cell as usize]).flat_map(with_images);
                let near = near.filter_map(|square| squares.binary_search(&square).ok());
                near.map(move |near| (cell, near as Cell))
            };
            Lists::new(squares.len(), cells.flat_map(reached_from))
        });
        let is_own = [
            true,
            !is_paired,
            moves.rising && !is_turned,
            moves.falling && !is_turned || has_regions,
        ];
        Ok(Self {
            queens,
            squares,
            lines_of,
            families,
            is_own,
            is_paired,
            further,
            further_each,
            on_line,
            leaps,
        })
    }

    /// The lines of `cell` that are in no family.
    #[inline]
    pub(super) fn further_lines(&self, cell: Cell) -> &[Line] {
        &self.further[cell as usize * self.further_each..][..self.further_each]
    }

    /// The cells that a queen on `cell` attacks by leaps.
    #[inline]
    pub(super) fn leaps(&self, cell: Cell) -> &[Cell] {
        self.leaps.as_ref().map_or(&[], |leaps| leaps.get(cell))
    }

    /// How many more diagonals than queens there are, in the direction that has fewer.
    pub(super) fn spare_diagonals(&self) -> u32 {
        (self.families[2].len().min(self.families[3].len()) as u32).saturating_sub(self.queens)
    }

    pub(super) fn lines(&self) -> usize {
        self.families[FAMILIES - 1].end
    }
}

/// The first square of those that steps of `way` join to `square`, which names their line.
fn first_on_line(board: &Board, square: Square, Step { down, across }: Step) -> Square {
    let (rows, columns) = (board.rows() as i32, board.columns() as i32);
    let back = |times| (square.row as i32 - times * down, square.column as i32 - times * across);
    let first = match board.moves().wraps {
        true => {
            (0..rows).map(back).map(|(row, at)| (row.rem_euclid(rows), at.rem_euclid(rows))).min()
        }
        false => {
            (0..).map(back).take_while(|(row, at)| *row >= 0 && (0..columns).contains(at)).last()
        }
    };
    first.map_or(square, |(row, column)| Square::new(row as u32, column as u32))
}

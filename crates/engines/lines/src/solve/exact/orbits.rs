//! How symmetry shortens a count.
//!
//! A *pattern* is a few queens, and its images under the board's symmetries are its *orbit*. The
//! orbits are put in order. For each, the search finds only the solutions that have one fixed
//! pattern of it, and none of an earlier orbit. If the orbit has s patterns and such a solution has
//! k of them, it stands for s / k solutions.

use bezzel_runtime::board::{full_square, is_unconstrained};
use bezzel_runtime::symmetry::Image;
use bezzel_runtime::{Board, Square};

use super::lanes::Found;
use super::problem::{Cell, Problem};
use super::search::Branch;
use super::triples::{Earlier, Torus, Triples};

pub(super) enum Orbits {
    /// There is no symmetry, so the one pattern has no queen.
    None,
    /// A pattern is one cell. These are the cells of each orbit, and the orbit of each cell.
    Cells(Vec<Vec<Cell>>, Vec<usize>),
    Triples(Triples),
}

impl Orbits {
    /// For a `problem` that was made from `board`, with these `images` of each cell.
    pub(super) fn new(board: &Board, problem: &Problem, images: &[Image]) -> Self {
        let (rows, columns, moves) = (board.rows(), board.columns(), board.moves());
        let slides = moves.wraps && images.is_empty() && rows >= 3;
        if slides && is_unconstrained(board) && full_square(board).is_some() {
            return Self::Triples(Triples::new(moves, rows));
        }
        let mut classes = Classes::new(board, problem, images);
        if slides {
            classes.join_on_torus(&Torus::new(rows), board);
        } else {
            for image in Image::all(moves, rows, columns) {
                classes.join(|square| image.of(square, rows, columns));
            }
        }
        let cells = 0..problem.squares.len() as Cell;
        if problem.queens == 0 || cells.clone().all(|cell| classes.first(cell) == cell) {
            return Self::None;
        }
        // Every solution has a queen in a row that needs one. Queens near the middle attack the
        // most, so their searches are the shortest while few orbits are closed. The middle row itself
        // would be its own image, so this takes one two rows above it.
        let off_middle = |cell: Cell| {
            let Square { row, column } = problem.squares[cell as usize];
            [(2 * row + 5).abs_diff(rows), (2 * column + 1).abs_diff(columns)]
        };
        let lines = problem.families[0].clone().map(|line| problem.on_line.get(line as u32));
        let row =
            lines.min_by_key(|cells| (!cells.len(), cells.iter().map(|&it| off_middle(it)).min()));
        let row = row.filter(|_| problem.families[0].len() == problem.queens as usize);
        let mut starts = row.map_or_else(|| cells.clone().collect(), <[Cell]>::to_vec);
        starts.sort_by_key(|&cell| off_middle(cell).iter().sum::<u32>());

        let (mut orbits, mut orbit_of) = (Vec::new(), vec![usize::MAX; problem.squares.len()]);
        for start in starts {
            if orbit_of[start as usize] == usize::MAX {
                let first = classes.first(start);
                let others = cells.clone().filter(|&it| it != start && classes.first(it) == first);
                let orbit: Vec<Cell> = [start].into_iter().chain(others).collect();
                orbit.iter().for_each(|&cell| orbit_of[cell as usize] = orbits.len());
                orbits.push(orbit);
            }
        }
        Self::Cells(orbits, orbit_of)
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::None => 1,
            Self::Cells(orbits, _) => orbits.len(),
            Self::Triples(triples) => triples.orbits.len(),
        }
    }

    /// The steps to the search of `orbit`.
    pub(super) fn path(&self, orbit: usize) -> Vec<Branch> {
        let branch = |has_queen| move |&cell: &Cell| Branch { cell, has_queen };
        match self {
            Self::None => Vec::new(),
            Self::Cells(orbits, _) => {
                let closed = orbits[..orbit].iter().flatten().map(branch(false));
                orbits[orbit][..1].iter().map(branch(true)).chain(closed).collect()
            }
            Self::Triples(triples) => {
                [0].iter().chain(&triples.orbits[orbit][0]).map(branch(true)).collect()
            }
        }
    }

    /// What else that search may leave out as it goes.
    pub(super) fn earlier(&self, orbit: usize) -> Option<Earlier<'_>> {
        if let Self::Triples(triples) = self { Some(Earlier(triples, orbit)) } else { None }
    }

    /// How many patterns `orbit` has, on a board with this many `cells`.
    pub(super) fn size(&self, orbit: usize, cells: usize) -> usize {
        match self {
            Self::None => 1,
            Self::Cells(orbits, _) => orbits[orbit].len(),
            Self::Triples(triples) => triples.orbits[orbit].len() * cells,
        }
    }

    /// About how long a count takes over each solution that it meets.
    pub(super) fn solution_seconds(&self) -> f64 {
        match self {
            Self::None => 5e-9,
            Self::Cells(..) => 25e-9,
            Self::Triples(_) => 500e-9,
        }
    }

    /// How many patterns of `orbit` a solution of its search has, or 0 if an earlier orbit has counted it.
    #[inline]
    pub(super) fn patterns_in(
        &self,
        orbit: usize,
        found: Found<'_>,
        memory: &mut Vec<u64>,
    ) -> usize {
        match self {
            Self::None => 1,
            Self::Cells(_, orbit_of) => {
                found.cells().filter(|&it| orbit_of[it as usize] == orbit).count()
            }
            Self::Triples(triples) => triples.patterns_in(orbit, found, memory),
        }
    }
}

/// The cells that symmetries take to each other, as a union-find forest.
struct Classes<'a> {
    problem: &'a Problem,
    columns: u32,
    /// For each square, the cell that stands for it.
    cell_of: Vec<Option<Cell>>,
    parents: Vec<Cell>,
}

impl<'a> Classes<'a> {
    fn new(board: &Board, problem: &'a Problem, images: &[Image]) -> Self {
        let (rows, columns) = (board.rows(), board.columns());
        let mut cell_of = vec![None; (rows * columns) as usize];
        for (&square, cell) in problem.squares.iter().zip(0..) {
            for at in images.iter().map(|image| image.of(square, rows, columns)).chain([square]) {
                cell_of[(at.row * columns + at.column) as usize] = Some(cell);
            }
        }
        Self { problem, columns, cell_of, parents: (0..problem.squares.len() as Cell).collect() }
    }

    fn first(&self, mut cell: Cell) -> Cell {
        while self.parents[cell as usize] != cell {
            cell = self.parents[cell as usize];
        }
        cell
    }

    /// Joins each cell to its image under `map`, which must keep who attacks whom, if all those
    /// images are cells.
    fn join(&mut self, map: impl Fn(Square) -> Square) {
        let image = |&square: &Square| {
            let Square { row, column } = map(square);
            self.cell_of[(row * self.columns + column) as usize]
        };
        let images: Option<Vec<Cell>> = self.problem.squares.iter().map(image).collect();
        for (cell, image) in (0..).zip(images.unwrap_or_default()) {
            let [a, b] = [cell, image].map(|cell| self.first(cell));
            for joined in [a, b, cell, image] {
                self.parents[joined as usize] = a.min(b);
            }
        }
    }

    /// The same for every linear map of a torus, followed by a slide.
    fn join_on_torus(&mut self, torus: &Torus, board: &Board) {
        let is_open: Vec<bool> = self.cell_of.iter().map(Option::is_some).collect();
        // A symmetry takes the rarer kind of square to its own kind, so a wrong one fails at once.
        let kind = 2 * self.problem.squares.len() < is_open.len();
        let rare: Vec<u32> =
            (0..).zip(&is_open).filter(|it| *it.1 == kind).map(|it| it.0).collect();
        let Some(&first) = rare.first() else { return self.parents.fill(0) };
        for (index, map) in torus.linear_maps(board.moves()).into_iter().enumerate() {
            let moved = |slide, number| torus.plus(torus.mapped(map, number), slide);
            let slides = rare.iter().map(|&to| torus.minus(to, torus.mapped(map, first)));
            let keeps =
                |&slide: &u32| rare.iter().all(|&it| is_open[moved(slide, it) as usize] == kind);
            // The identity finds all slides. After those, one is enough for each other map.
            for slide in slides.filter(keeps).take(if index == 0 { usize::MAX } else { 1 }) {
                self.join(|at| torus.square(moved(slide, torus.number(at))));
            }
        }
    }
}

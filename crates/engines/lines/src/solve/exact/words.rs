//! A search state for small, sparse problems. Each row and each column has a 32-bit mask (a
//! *word*), with one bit for each of its cells.
//!
//! Placing a queen ANDs every word with a precomputed mask, and undo copies the words back. The
//! loops do not branch on the data, so the compiler vectorises them.

use bezzel_runtime::masks::ones;
use bezzel_simd::{Isa, Simd, with_simd};
use fastrand::Rng;

use super::problem::{Cell, Line, Problem};
use super::state::{DeadEnd, State};

/// Set in the word of a line that still needs its queen. Bit `i` below it is the line's `i`th cell.
const WAITING: u32 = 1 << 31;

/// With more rows and columns than this, updating every word is slower than `Counters`, which
/// visits only the attacked cells. `best_line` also packs a line's number into the low bits of a
/// score.
const MOST_LINES: usize = 512;

/// Words are padded to a multiple of this, so that no loop has a remainder.
const CHUNK: usize = 16;

/// A vector that straddles two cache lines slows the search by a fifth.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Chunk<T>([T; CHUNK]);

fn of_line<T: Copy>(chunks: &[Chunk<T>], line: usize) -> T {
    chunks[line / CHUNK].0[line % CHUNK]
}

fn of_line_mut<T>(chunks: &mut [Chunk<T>], line: usize) -> &mut T {
    &mut chunks[line / CHUNK].0[line % CHUNK]
}

#[derive(Clone)]
pub(crate) struct Words<'a> {
    table: &'a AttackTable<'a>,
    isa: Isa,
    words: Vec<Chunk<u32>>,
    placed: Vec<Cell>,
    /// The words at each mark, end to end.
    saved: Vec<Chunk<u32>>,
    /// For each line, 1 plus how often it has caused a dead end.
    failures: Vec<Chunk<f32>>,
}

/// For each cell, the masks that a queen there ANDs into the words.
pub(crate) struct AttackTable<'a> {
    problem: &'a Problem,
    /// How many chunks the words take.
    width: usize,
    kept: Vec<Chunk<u32>>,
    /// For each cell, its bit in its row and in its column.
    bits: Vec<[u32; 2]>,
}

impl<'a> AttackTable<'a> {
    /// `None` unless every row and column needs a queen, and they are few and short enough. Also
    /// `None` if diagonals are about to run short, which words do not see.
    pub(crate) fn new(problem: &'a Problem) -> Option<Self> {
        let (lines, cells) = (problem.families[1].end, problem.squares.len());
        let on_line = |line: usize| problem.on_line.get(line as Line);
        let fits =
            problem.families[..2].iter().all(|family| family.len() == problem.queens as usize)
                && problem.spare_diagonals() > problem.queens / 10
                && lines <= MOST_LINES
                && (0..lines).all(|line| on_line(line).len() <= WAITING.ilog2() as usize);
        if !fits {
            return None;
        }
        let mut bits = vec![[0; 2]; cells];
        for line in 0..lines {
            for (index, &cell) in on_line(line).iter().enumerate() {
                bits[cell as usize][usize::from(line >= problem.families[1].start)] = 1 << index;
            }
        }
        let width = lines.div_ceil(CHUNK).max(1);
        let mut kept = vec![Chunk([u32::MAX; CHUNK]); cells * width];
        for (kept, queen) in kept.chunks_exact_mut(width).zip(0..) {
            let own = problem.lines_of[queen as usize];
            let others = problem.others.iter().flat_map(|others| others.get(queen));
            for &cell in own.iter().flat_map(|&line| problem.on_line.get(line)).chain(others) {
                for (line, bit) in problem.lines_of[cell as usize].iter().zip(bits[cell as usize]) {
                    *of_line_mut(kept, *line as usize) &= !bit;
                }
            }
            own[..2].iter().for_each(|&line| *of_line_mut(kept, line as usize) = 0);
        }
        Some(Self { problem, width, kept, bits })
    }

    fn of(&self, queen: Cell) -> &[Chunk<u32>] {
        &self.kept[queen as usize * self.width..][..self.width]
    }
}

impl<'a> Words<'a> {
    pub(crate) fn new(table: &'a AttackTable<'a>, isa: Isa) -> Self {
        let (problem, mut words) = (table.problem, vec![Chunk([0; CHUNK]); table.width]);
        for line in 0..problem.families[1].end {
            let cells = problem.on_line.get(line as Line).len();
            *of_line_mut(&mut words, line) = WAITING | ((1 << cells) - 1);
        }
        let failures = vec![Chunk([1.0; CHUNK]); table.width];
        Self { table, isa, words, placed: Vec::new(), saved: Vec::new(), failures }
    }

    /// Puts a queen on `queen` if given, and then on the cell of every line that has only one.
    fn settle(&mut self, queen: Option<Cell>) -> Result<(), DeadEnd> {
        with_simd!(self.isa, |simd| simd.enter(
            #[inline(always)]
            || self.propagate(queen)
        ))
    }

    #[inline(always)]
    fn propagate(&mut self, mut queen: Option<Cell>) -> Result<(), DeadEnd> {
        loop {
            if let Some(queen) = queen {
                self.placed.push(queen);
                for (words, kept) in self.words.iter_mut().zip(self.table.of(queen)) {
                    words.0 = std::array::from_fn(|lane| words.0[lane] & kept.0[lane]);
                }
            }
            // A line with no cell outranks one with a single cell.
            let urgency = |word: u32, _| {
                let single = u32::from(word & word.wrapping_sub(1) == WAITING);
                (single + 2 * u32::from(word == WAITING)) * MOST_LINES as u32
            };
            let Some(line) = self.best_line(urgency) else { return Ok(()) };
            let cells = of_line(&self.words, line) ^ WAITING;
            if cells == 0 {
                *of_line_mut(&mut self.failures, line) += 1.0;
                return Err(DeadEnd);
            }
            queen = Some(self.cell(line, cells.trailing_zeros()));
        }
    }

    /// The line with the highest `score` of its word and failures, unless every score is 0. The low
    /// bits of a score are ignored.
    #[inline(always)]
    fn best_line(&self, score: impl Fn(u32, f32) -> u32) -> Option<usize> {
        const LINE: u32 = MOST_LINES as u32 - 1;
        let (mut best, mut lines) = ([0; CHUNK], std::array::from_fn::<_, CHUNK, _>(|i| i as u32));
        for (Chunk(words), Chunk(failures)) in self.words.iter().zip(&self.failures) {
            for lane in 0..CHUNK {
                best[lane] =
                    best[lane].max(score(words[lane], failures[lane]) & !LINE | lines[lane]);
                lines[lane] += CHUNK as u32;
            }
        }
        let best = best.into_iter().fold(0, u32::max);
        (best > LINE).then_some((best & LINE) as usize)
    }

    #[inline(always)]
    fn cell(&self, line: usize, index: u32) -> Cell {
        self.table.problem.on_line.get(line as Line)[index as usize]
    }
}

impl State for Words<'_> {
    /// How many chunks were saved before, and how many queens were placed.
    type Mark = (usize, usize);

    fn problem(&self) -> &Problem {
        self.table.problem
    }

    fn placed(&self) -> &[Cell] {
        &self.placed
    }

    fn is_alive(&self, cell: Cell) -> bool {
        let row = self.table.problem.lines_of[cell as usize][0];
        of_line(&self.words, row as usize) & self.table.bits[cell as usize][0] != 0
    }

    fn mark(&mut self) -> Self::Mark {
        let mark = (self.saved.len(), self.placed.len());
        self.saved.extend_from_slice(&self.words);
        mark
    }

    fn undo(&mut self, (saved, placed): Self::Mark) {
        self.saved.truncate(saved + self.words.len());
        self.words.copy_from_slice(&self.saved[saved..]);
        self.placed.truncate(placed);
    }

    fn start(&mut self) -> Result<(), DeadEnd> {
        self.settle(None)
    }

    fn place(&mut self, cell: Cell) -> Result<(), DeadEnd> {
        self.settle(Some(cell))
    }

    fn forbid(&mut self, cell: Cell) -> Result<(), DeadEnd> {
        let lines = self.table.problem.lines_of[cell as usize];
        for (line, bit) in lines.into_iter().zip(self.table.bits[cell as usize]) {
            *of_line_mut(&mut self.words, line as usize) &= !bit;
        }
        self.start()
    }

    fn choose(&self, rng: &mut Rng) -> (Cell, u32) {
        // Positive floats sort as their bits do.
        let score = |word: u32, failures: f32| {
            let score = (failures / (word & !WAITING).count_ones() as i32 as f32).to_bits();
            if word == 0 { 0 } else { score }
        };
        let line = with_simd!(self.isa, |simd| simd.enter(
            #[inline(always)]
            || self.best_line(score)
        ));
        let line = line.expect("a line waits for each missing queen");
        let cells = of_line(&self.words, line) ^ WAITING;
        let index = ones(cells.into()).nth(rng.usize(..cells.count_ones() as usize));
        (self.cell(line, index.expect("the line has that many cells")), cells.count_ones())
    }
}

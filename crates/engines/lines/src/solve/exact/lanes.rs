//! The bottom of the search, where nearly all of its nodes are. Each line that needs a queen is a
//! 16-bit lane with a bit for each of its live cells, so a whole position is a few vectors.
//!
//! A table has, for each cell, what a queen there leaves. Placing it is then one AND for each
//! vector, whatever the rules are. Positions wait in a batch for each depth, and no branch depends
//! on one of them, so the processor works on many at once and seldom guesses wrong.

use std::ops::ControlFlow;

use bezzel_runtime::{Error, Job};
use bezzel_simd::{Simd, Vector, with_simd};

use super::counters::Counters;
use super::problem::{Cell, FAMILIES, Line, Problem};
use super::triples::Earlier;

/// Set in the lane of a line that has no queen yet. The other bits are its cells. A line with a
/// queen keeps just that cell, so a lane is `WAITING` alone only at a dead end, and never less.
const WAITING: u16 = 1;
const MOST_CELLS: u32 = u16::BITS - 1;
const MOST_LANES: usize = 128;

/// The most positions of one depth. Those of a few depths and the table fit the nearest cache.
const BATCH: usize = 64;

/// The most children that are tested at once.
const TRIES: usize = 4 * BATCH;

/// With more lines than this in the whole problem, making a table would outweigh the search.
const MOST_PROBLEM_LINES: usize = 8192;

/// How often the job is asked whether to stop: about once a millisecond.
const NODES_A_CHECK: u64 = 1 << 17;

/// A solution, which is decoded only if someone asks.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    placed: &'a [Cell],
    lanes: &'a [u16],
    numbers: &'a [[u16; 16]],
    cells: &'a [Cell],
}

impl<'a> Found<'a> {
    pub(super) fn new(placed: &'a [Cell]) -> Self {
        Self { placed, lanes: &[], numbers: &[], cells: &[] }
    }

    /// Its cells. Those of a paired problem may come twice.
    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let cell = move |(lane, numbers): (&u16, &[u16; 16])| {
            self.cells[usize::from(numbers[lane.trailing_zeros() as usize % 16])]
        };
        self.placed.iter().copied().chain(self.lanes.iter().zip(self.numbers).map(cell))
    }
}

/// Gets each solution, and ends the search by returning `Break`.
pub(super) type Take<'a> = dyn FnMut(Found<'_>) -> ControlFlow<()> + 'a;

/// Why a search ended before its last node.
pub(super) enum Stop {
    Taken,
    /// It found nothing within its budget.
    Spent,
    Failed(Error),
}

/// The lanes of one position, and memory that the next will use again.
#[derive(Clone, Default)]
pub(super) struct Lanes {
    lines: Vec<Line>,
    /// The live cells are numbered from 1. These are the cell of each number, the number of each
    /// cell or else 0, and the number of each bit of each lane.
    cells: Vec<Cell>,
    number_of: Vec<u16>,
    numbers: Vec<[u16; 16]>,
    memory: Vec<u16>,
    /// The pairs of numbers that may not both get a queen, although they do not attack.
    apart: Vec<[u16; 2]>,
    /// How many positions the last search made.
    pub(super) nodes: u64,
}

impl Lanes {
    /// Takes the position of `state`, and returns whether it fits.
    pub(super) fn load(&mut self, state: &Counters<'_>, earlier: Option<Earlier<'_>>) -> bool {
        let problem = state.problem;
        let tight =
            (0..FAMILIES).filter(|&family| problem.is_own[family] && state.is_tight(family));
        let lines = tight.flat_map(|family| problem.families[family].clone());
        self.lines.clear();
        self.lines.extend(lines.filter(|&line| state.counts[line] > 0).map(|line| line as Line));
        if !(1..=MOST_LANES).contains(&self.lines.len())
            || problem.on_line.len() > MOST_PROBLEM_LINES
            || self.lines.iter().any(|&line| state.counts[line as usize] > MOST_CELLS)
        {
            return false;
        }
        self.number_of.resize(problem.squares.len(), 0);
        self.cells.drain(..).for_each(|cell| self.number_of[cell as usize] = 0);
        self.cells.push(0);
        self.numbers.clear();
        for &line in &self.lines {
            let (mut numbers, mut bit) = ([0; 16], 1);
            for &cell in problem.on_line.get(line).iter().filter(|&&it| state.alive[it as usize]) {
                if self.number_of[cell as usize] == 0 {
                    self.number_of[cell as usize] = self.cells.len() as u16;
                    self.cells.push(cell);
                }
                (numbers[bit], bit) = (self.number_of[cell as usize], bit + 1);
            }
            self.numbers.push(numbers);
        }
        self.apart.clear();
        for (earlier, &queen) in
            earlier.map(Earlier::foremost).into_iter().cycle().zip(&state.placed)
        {
            for (&cell, number) in self.cells.iter().zip(0..).skip(1) {
                self.apart.extend(
                    earlier
                        .thirds(queen, cell)
                        .map(|third| [number, self.number_of[third as usize]]),
                );
            }
        }
        true
    }

    /// About what one core with AVX2 takes for the table of the loaded position.
    pub(super) fn table_seconds(&self) -> f64 {
        0.5e-6 + self.cells.len() as f64 * (20e-9 + 0.3e-9 * self.lines.len() as f64)
    }

    /// The same for a node below it.
    pub(super) fn node_seconds(&self) -> f64 {
        6e-9 + 0.12e-9 * self.lines.len() as f64
    }

    /// The same for all nodes of the last search.
    pub(super) fn search_seconds(&self) -> f64 {
        self.nodes as f64 * self.node_seconds()
    }

    /// Gives `take` the solutions below the position that was loaded from `state`. It gives up if it
    /// has found none after `budget` nodes.
    pub(super) fn search(
        &mut self,
        state: &Counters<'_>,
        budget: u64,
        job: &Job,
        take: &mut Take<'_>,
    ) -> ControlFlow<Stop> {
        with_simd!(job.isa, |simd| self.search_with(simd, state, budget, job, take))
    }

    fn search_with<S: Simd>(
        &mut self,
        simd: S,
        state: &Counters<'_>,
        budget: u64,
        job: &Job,
        take: &mut Take<'_>,
    ) -> ControlFlow<Stop> {
        macro_rules! by_width {
            ($($width:literal)*) => {$(
                if const { $width % Vector::<S, u16>::LANES == 0 } && self.lines.len() <= $width {
                    return self.run::<S, $width>(simd, state, budget, job, take);
                }
            )*};
        }
        by_width!(16 32 48 64 80 96 112);
        self.run::<S, MOST_LANES>(simd, state, budget, job, take)
    }

    fn run<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        state: &Counters<'_>,
        budget: u64,
        job: &Job,
        take: &mut Take<'_>,
    ) -> ControlFlow<Stop> {
        let (problem, missing) = (state.problem, state.missing() as usize);
        let depths = 1 + (missing >> u32::from(problem.is_paired));
        let sizes = [self.cells.len(), self.cells.len(), problem.on_line.len(), depths * BATCH];
        let mut memory = std::mem::take(&mut self.memory);
        memory.resize(memory.len().max(sizes.iter().sum::<usize>() * WIDTH + 32), 0);
        // A vector that straddles two cache lines slows the search by a fifth.
        let start = memory.as_ptr().align_offset(64).min(32);
        let mut rest = memory[start..].as_chunks_mut::<WIDTH>().0;
        let [kept, own, on_line, batches] =
            sizes.map(|size| rest.split_off_mut(..size).expect("the memory has room for all"));
        let root = simd.enter(
            #[inline(always)]
            || self.fill_table(problem, kept, own, on_line),
        );
        let key = simd.enter(
            #[inline(always)]
            || Walk::<S, WIDTH>::shortest_line(|at| Vector::load(simd, &root[at..]), simd),
        );
        batches[0] = root;
        let found = Found {
            placed: &state.placed,
            lanes: &[],
            numbers: &self.numbers[..missing],
            cells: &self.cells,
        };
        let mut numbers = [[0; 16]; MOST_LANES];
        numbers[..self.numbers.len()].copy_from_slice(&self.numbers);
        let mut walk = Walk {
            simd,
            kept,
            numbers: &numbers,
            found,
            take,
            job,
            nodes: 0,
            solutions: 0,
            budget,
            next_check: NODES_A_CHECK.min(budget),
        };
        let batch = |positions| Batch { positions, keys: [key; BATCH], len: 0 };
        let mut batches: Vec<_> = batches.as_chunks_mut().0.iter_mut().map(batch).collect();
        batches[0].len = 1;
        let flow = (0..depths).try_for_each(|depth| walk.empty(&mut batches[depth..]));
        (self.nodes, self.memory) = (walk.nodes, memory);
        flow
    }

    /// Writes what a queen on each cell leaves into `kept`, and returns the position. It goes by way
    /// of each cell's `own` bits and of those `on_line`, which is far quicker than by pairs of cells.
    #[inline(always)]
    fn fill_table<const WIDTH: usize>(
        &self,
        problem: &Problem,
        kept: &mut [[u16; WIDTH]],
        own: &mut [[u16; WIDTH]],
        on_line: &mut [[u16; WIDTH]],
    ) -> [u16; WIDTH] {
        let add = |sum: &mut [u16; WIDTH], bits: &[u16; WIDTH]| {
            *sum = std::array::from_fn(|lane| sum[lane] | bits[lane]);
        };
        let lines_of = |cell: Cell| [&problem.lines_of[cell as usize], problem.further_lines(cell)];
        own.fill([0; WIDTH]);
        on_line.fill([0; WIDTH]);
        // A spare lane looks like a line that has its queen.
        let mut position = [WAITING << 1; WIDTH];
        for (lane, (&line, numbers)) in self.lines.iter().zip(&self.numbers).enumerate() {
            (position[lane], on_line[line as usize][lane]) = (WAITING, WAITING);
            for (bit, &number) in numbers.iter().enumerate().skip(1).take_while(|it| *it.1 > 0) {
                own[usize::from(number)][lane] = 1 << bit;
                position[lane] |= 1 << bit;
            }
        }
        for (&cell, own) in self.cells.iter().zip(&*own).skip(1) {
            for lines in lines_of(cell) {
                for &line in lines {
                    add(&mut on_line[line as usize], own);
                }
            }
        }
        for (number, &cell) in self.cells.iter().enumerate().skip(1) {
            let mut gone = [0; WIDTH];
            for lines in lines_of(cell) {
                for &line in lines {
                    add(&mut gone, &on_line[line as usize]);
                }
            }
            for &near in problem.leaps(cell) {
                add(&mut gone, &own[usize::from(self.number_of[near as usize])]);
            }
            kept[number] = std::array::from_fn(|lane| !gone[lane] | own[number][lane]);
        }
        for &[number, other] in &self.apart {
            let (kept, own) = (&mut kept[usize::from(number)], &own[usize::from(other)]);
            *kept = std::array::from_fn(|lane| kept[lane] & !own[lane]);
        }
        position
    }
}

/// The positions of one depth that wait to be searched.
struct Batch<'a, const WIDTH: usize> {
    positions: &'a mut [[u16; WIDTH]; BATCH],
    /// For each, the lane to branch on, in its low seven bits.
    keys: [u16; BATCH],
    len: usize,
}

struct Walk<'a, 'b, S, const WIDTH: usize> {
    simd: S,
    kept: &'a [[u16; WIDTH]],
    numbers: &'a [[u16; 16]; MOST_LANES],
    found: Found<'a>,
    take: &'a mut Take<'b>,
    job: &'a Job,
    nodes: u64,
    solutions: u64,
    budget: u64,
    next_check: u64,
}

impl<S: Simd, const WIDTH: usize> Walk<'_, '_, S, WIDTH> {
    const STEP: usize = Vector::<S, u16>::LANES;

    /// Replaces the positions of the first of `batches` by their children. Those wait in the next
    /// batch, which is emptied in turn whenever it is full.
    fn empty(&mut self, batches: &mut [Batch<'_, WIDTH>]) -> ControlFlow<Stop> {
        let [batch, deeper @ ..] = batches else { return ControlFlow::Continue(()) };
        let (len, positions) = (std::mem::take(&mut batch.len).min(BATCH), &*batch.positions);
        self.nodes += len as u64;
        if self.nodes > self.next_check {
            self.check()?;
        }
        if deeper.is_empty() {
            self.solutions += len as u64;
            for lanes in &positions[..len] {
                (self.take)(Found { lanes, ..self.found }).map_break(|()| Stop::Taken)?;
            }
            return ControlFlow::Continue(());
        }
        let (simd, kept, numbers) = (self.simd, self.kept, self.numbers);
        // Each loop is short and has one job, so that the processor sees many rounds of it at once.
        simd.enter(
            #[inline(always)]
            || {
                let (mut tries, mut lives, mut next) = ([0u32; TRIES], [0; TRIES], 0);
                while next < len {
                    // A try is a position and a queen. Most lines have two cells at most, so that
                    // many are written in any case.
                    let mut tried = 0;
                    while next < len && tried < TRIES - 16 {
                        let lane = usize::from(batch.keys[next]) % MOST_LANES;
                        let mut untried = u32::from(positions[next][lane.min(WIDTH - 1)] ^ WAITING);
                        let end = tried + untried.count_ones() as usize;
                        loop {
                            for slot in &mut tries[tried % TRIES..][..2] {
                                let queen = numbers[lane][untried.trailing_zeros() as usize % 16];
                                (*slot, untried) = (
                                    (next as u32) << 16 | u32::from(queen),
                                    untried & untried.wrapping_sub(1),
                                );
                            }
                            tried += 2;
                            if untried == 0 {
                                break;
                            }
                        }
                        (tried, next) = (end, next + 1);
                    }
                    let tried = tried.min(TRIES);
                    let child = |tried: u32, at: usize| {
                        let (position, kept) = (
                            &positions[(tried >> 16) as usize % BATCH],
                            &kept[usize::from(tried as u16)],
                        );
                        Vector::load(simd, &position[at..]) & Vector::load(simd, &kept[at..])
                    };
                    for index in 0..tried {
                        let mut lanes = child(tries[index], 0);
                        for at in (Self::STEP..WIDTH).step_by(Self::STEP) {
                            lanes = lanes.min(child(tries[index], at));
                        }
                        lives[index] = u8::from(!(lanes ^ lanes.filled(WAITING)).is_zero().any());
                    }
                    let mut alive = 0;
                    for index in 0..tried {
                        tries[alive % TRIES] = tries[index];
                        alive += usize::from(lives[index]);
                    }
                    let mut alive = &tries[..alive];
                    while !alive.is_empty() {
                        let Batch { positions, keys, len } = &mut deeper[0];
                        let now;
                        (now, alive) = alive.split_at(alive.len().min(BATCH - *len));
                        for ((position, key), &tried) in
                            positions[*len..].iter_mut().zip(&mut keys[*len..]).zip(now)
                        {
                            *key = Self::shortest_line(
                                #[inline(always)]
                                |at| {
                                    let lanes = child(tried, at);
                                    lanes.store(&mut position[at..]);
                                    lanes
                                },
                                simd,
                            );
                        }
                        *len += now.len();
                        if *len == BATCH {
                            self.empty(deeper)?;
                        }
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// The key of the first lane with the fewest cells among those that wait for a queen.
    #[inline(always)]
    fn shortest_line(mut lanes_at: impl FnMut(usize) -> Vector<S, u16>, simd: S) -> u16 {
        // Above the lane is its number of bits less two, which wraps around if it has its queen.
        let offsets = const {
            let (mut offsets, mut lane) = ([0; WIDTH], 0);
            while lane < WIDTH {
                offsets[lane] = (lane as u16).wrapping_sub(2 * 128);
                lane += 1;
            }
            offsets
        };
        let mut least = Vector::splat(simd, u16::MAX);
        for at in (0..WIDTH).step_by(Self::STEP) {
            least =
                least.min(lanes_at(at).count_ones_by_128() + Vector::load(simd, &offsets[at..]));
        }
        least.least()
    }

    #[cold]
    fn check(&mut self) -> ControlFlow<Stop> {
        self.next_check = self.nodes + NODES_A_CHECK;
        match self.job.checkpoint() {
            Err(error) => ControlFlow::Break(Stop::Failed(error)),
            // A second search would find a solution again, so one that has any must go on.
            Ok(()) if self.nodes > self.budget && self.solutions == 0 => {
                ControlFlow::Break(Stop::Spent)
            }
            Ok(()) => ControlFlow::Continue(()),
        }
    }
}

//! Grows one population of partial boards (the particles of sequential Monte Carlo) to the last
//! row.
//!
//! Each board has an *importance*, which corrects for the bias of its random choices. The
//! literature calls that an importance weight, but here "weight" means a line weight.

use bezzel_runtime::{Error, Job};
use bezzel_simd::{Floats, Mask, Simd};
use fastrand::Rng;

use super::plan::{Plan, Stage};

/// The population is resampled when its effective sample size, 1 / Σ importance², falls below this
/// share of its size.
const EVEN_ENOUGH: f64 = 0.7;

pub(super) struct Population<'a> {
    pub(super) plan: &'a Plan,
    pub(super) size: usize,
    pub(super) rng: Rng,
    pub(super) job: &'a Job,
    /// Its share of the job's progress.
    pub(super) share: f64,
}

/// The memory layout of one partial board. First comes its number of queens. Then come bits for the
/// used columns and diagonals, each in the order that a row crosses them. Last, for a piece
/// with other moves, comes each row's column counted from 1.
#[derive(Clone, Copy)]
struct Shape {
    /// Where the columns, the rising diagonals and the falling diagonals start, in bits.
    families: [usize; 3],
    columns_of_rows: usize,
    bytes: usize,
}

impl Shape {
    fn new(plan: &Plan) -> Self {
        let (columns, diagonals) = (16 * plan.blocks, plan.rows + 16 * plan.blocks);
        let families = [16, 16 + columns, 16 + columns + diagonals];
        // A window of sixteen bits is read as four bytes.
        let columns_of_rows = (families[2] + diagonals) / 8 + 3;
        let remembered = if plan.steps.is_empty() { 0 } else { plan.rows };
        Self { families, columns_of_rows, bytes: columns_of_rows + 2 * remembered }
    }

    /// The bits of the lines through the first square of `row`.
    fn starts(&self, plan: &Plan, row: usize) -> [usize; 3] {
        let [columns, rising, falling] = self.families;
        let rising = if plan.moves.rising { rising + row } else { columns };
        [columns, rising, if plan.moves.falling { falling + plan.rows - 1 - row } else { columns }]
    }
}

#[inline(always)]
fn number(board: &[u8], at: usize) -> usize {
    u16::from_le_bytes([board[at], board[at + 1]]).into()
}

#[inline(always)]
fn set_number(board: &mut [u8], at: usize, number: usize) {
    board[at..at + 2].copy_from_slice(&(number as u16).to_le_bytes());
}

#[inline(always)]
fn window(board: &[u8], bit: usize) -> Mask {
    let bytes = board[bit / 8..][..4].try_into().expect("these are four bytes");
    (u32::from_le_bytes(bytes) >> (bit % 8)) as Mask
}

impl Population<'_> {
    /// The natural logarithm of one unbiased estimate.
    pub(super) fn grow(mut self, simd: impl Simd) -> Result<f64, Error> {
        let (plan, shape, even) = (self.plan, Shape::new(self.plan), 1.0 / self.size as f64);
        let (mut boards, mut importances) =
            (vec![0; self.size * shape.bytes], vec![even; self.size]);
        let (mut spare, mut log) = (Vec::new(), plan.log_start);
        let mut grower = Grower {
            simd,
            plan,
            shape,
            open: vec![Floats::splat(simd, 0.0); plan.blocks],
            reached: vec![0; plan.blocks],
        };
        for (stage, rows) in plan.stages.iter().zip((1..=plan.stages.len()).rev()) {
            self.job.checkpoint()?;
            self.job.advance(self.share / plan.stages.len() as f64);
            // Subtract the first board's drift from every board's, so that `exp` does not overflow.
            let mut offset = None;
            simd.enter(
                #[inline(always)]
                || {
                    for (board, importance) in
                        boards.chunks_exact_mut(shape.bytes).zip(&mut importances)
                    {
                        if *importance > 0.0 {
                            let (ways, drift) = grower.grow(board, stage, rows, &mut self.rng);
                            *importance *= ways * (drift - *offset.get_or_insert(drift)).exp();
                        }
                    }
                },
            );
            let sum: f64 = importances.iter().sum();
            log += sum.ln() + offset.unwrap_or(0.0);
            if sum == 0.0 {
                break;
            }
            importances.iter_mut().for_each(|importance| *importance /= sum);
            if even
                < EVEN_ENOUGH
                    * importances.iter().map(|importance| importance * importance).sum::<f64>()
            {
                resample(&boards, &importances, self.rng.f64(), &mut spare);
                std::mem::swap(&mut boards, &mut spare);
                importances.fill(even);
            }
        }
        Ok(log)
    }
}

/// Systematic resampling: draws a new population of the same size, at equal steps through the
/// cumulative `importances`, from the random offset `phase`.
fn resample(boards: &[u8], importances: &[f64], phase: f64, drawn: &mut Vec<u8>) {
    let (size, bytes) = (importances.len(), boards.len() / importances.len());
    let last = importances.iter().rposition(|&importance| importance > 0.0).unwrap_or(0);
    let (mut source, mut passed) = (0, importances[0]);
    drawn.clear();
    for step in 0..size {
        while source < last && passed <= (step as f64 + phase) / size as f64 {
            source += 1;
            passed += importances[source];
        }
        drawn.extend_from_slice(&boards[source * bytes..][..bytes]);
    }
}

struct Grower<'a, S> {
    simd: S,
    plan: &'a Plan,
    shape: Shape,
    /// The chances of the row's squares that the board leaves free.
    open: Vec<Floats<S>>,
    reached: Vec<Mask>,
}

impl<S: Simd> Grower<'_, S> {
    /// Randomly places a queen in the row of `stage`, or leaves it empty. `rows` counts the rows
    /// that are left, with this one. Returns `(ways, drift)`: the board's importance is to be
    /// multiplied by ways × e^drift.
    #[inline(always)]
    fn grow(&mut self, board: &mut [u8], stage: &Stage, rows: usize, rng: &mut Rng) -> (f64, f64) {
        if !self.plan.steps.is_empty() {
            self.mark_reached(board, stage.row);
        }
        let (zero, starts) =
            (Floats::splat(self.simd, 0.0), self.shape.starts(self.plan, stage.row));
        let (mut chances, mut drift) = (zero, zero);
        let blocks = stage.blocks.iter().zip(&mut self.open).zip(&self.reached);
        for (index, ((block, open), &reached)) in blocks.enumerate() {
            let (mut attacked, mut drifts) = (reached, zero);
            for (start, &lanes) in starts.iter().zip(&block.drifts) {
                let used = window(board, start + 16 * index);
                drifts = drifts + Floats::new(self.simd, lanes).only(used, zero);
                attacked |= used;
            }
            *open = zero.only(attacked, Floats::new(self.simd, block.chances));
            (chances, drift) = (chances + *open, drift + drifts);
        }
        let (total, missing) =
            (sum(chances.lanes), (self.plan.queens as usize - number(board, 0)) as f64);
        let filled = f64::from(total) * stage.unit * missing;
        let empty = if stage.may_be_empty { (rows as f64 - missing).max(0.0) } else { 0.0 };
        if filled > 0.0 && (empty == 0.0 || rng.f64() * (filled + empty) < filled) {
            let mut ticket = rng.f32() * total;
            let lane = pick(chances.lanes.into_iter(), &mut ticket);
            let block = pick(self.open.iter().map(|open| open.lanes[lane]), &mut ticket);
            self.place(board, stage.row, 16 * block + lane);
        }
        ((filled + empty) / rows as f64, f64::from(sum(drift.lanes)) + missing * stage.queen_drift)
    }

    fn mark_reached(&mut self, board: &[u8], row: usize) {
        self.reached.fill(0);
        for step in &self.plan.steps {
            let near = row.wrapping_add_signed(step.down as isize);
            if near < self.plan.rows
                && let Some(queen) =
                    number(board, self.shape.columns_of_rows + 2 * near).checked_sub(1)
                && let column = queen.wrapping_add_signed(-step.across as isize)
                && column < self.plan.columns
            {
                self.reached[column / 16] |= 1 << (column % 16);
            }
        }
    }

    #[inline(always)]
    fn place(&self, board: &mut [u8], row: usize, column: usize) {
        let (shape, side) = (&self.shape, self.plan.columns);
        set_number(board, 0, number(board, 0) + 1);
        let mut set = |bit: usize| board[bit / 8] |= 1 << (bit % 8);
        let bits = shape.starts(self.plan, row).map(|start| start + column);
        bits.into_iter().for_each(&mut set);
        if self.plan.moves.wraps {
            // A diagonal of the torus is two of the plain board's.
            for (first, bit) in
                shape.families.into_iter().zip(bits).skip(1).filter(|it| it.1 >= it.0)
            {
                set(first + (bit - first + side) % (2 * side));
            }
        }
        if !self.plan.steps.is_empty() {
            set_number(board, shape.columns_of_rows + 2 * row, column + 1);
        }
    }
}

#[inline(always)]
fn sum(mut lanes: [f32; 16]) -> f32 {
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
    }
    lanes[0]
}

/// Roulette-wheel selection: returns the index of the chance in which `ticket` falls, and leaves in
/// `ticket` its offset within that chance. It never picks a chance of 0, whatever rounding does.
#[inline(always)]
fn pick(chances: impl Iterator<Item = f32>, ticket: &mut f32) -> usize {
    let (mut picked, mut rest) = (0, *ticket);
    for (index, chance) in chances.enumerate() {
        let reached = (chance > 0.0) & (rest >= 0.0);
        (picked, *ticket) =
            std::hint::select_unpredictable(reached, (index, rest), (picked, *ticket));
        rest -= chance;
    }
    picked
}

//! Generated solvers behind function pointers, so that all sizes have one type, and one can be
//! chosen at run time.

use std::ops::ControlFlow;

use bezzel_runtime::agenda::{Agenda, FIRST_NODES, MOST_NODES};
use bezzel_runtime::board::full_square;
use bezzel_runtime::masks::{Masks, low_bits};
use bezzel_runtime::{Board, Chunk, Error, Moves, Placement, error, placement};
use bezzel_simd::{Isa, trust};

use crate::board::{FixedBoard, open_squares};
use crate::leaves::Leaves;
use crate::shape::sum_of_parts;

/// Roughly what a node of the search tree takes in batches.
pub(crate) const BATCHED_NODE_SECONDS: f64 = 0.3e-9;

/// A callback that gets one solution, as the column of each row's queen.
type Visitor<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// A generated SIMD counter. It returns `None` on the portable instruction set, where the caller
/// should use the nested loops.
type BatchedCounter = fn(Isa, &[u64]) -> Option<u128>;

/// A generated SIMD lister, which adds every solution to the `Leaves`. It returns `Break` if they
/// become too many for a chunk, and `None` on the portable instruction set.
type BatchedLister = fn(Isa, &[u64], &mut Leaves) -> Option<ControlFlow<()>>;

/// The generated code for one size. Its functions take the board as one mask for each row, with a
/// bit set for each open square.
pub struct Solver {
    /// The side of the board.
    pub size: u32,
    /// How queens attack.
    pub moves: Moves,
    /// The nested loops.
    pub visit: fn(&[u64], &mut Visitor<'_>) -> ControlFlow<()>,
    /// The SIMD counter, if the size has one.
    pub count_in_batches: Option<BatchedCounter>,
    /// The SIMD lister, if the size has one.
    pub collect_in_batches: Option<BatchedLister>,
}

impl Solver {
    /// Lists on this thread, with the best instruction set.
    pub fn list_fixed<const N: usize, B>(
        &self,
        board: &FixedBoard<N>,
        mut visitor: impl FnMut(&[u32; N]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (open, required) = (open_squares(board).map(u64::from).to_vec(), low_bits(self.size));
        let masks =
            Masks { open, required, columns: self.size, queens: self.size, moves: self.moves };
        self.list(masks, |chunk, index| {
            let mut columns = [0; N];
            columns
                .iter_mut()
                .zip(chunk.columns(index).flatten())
                .for_each(|(slot, column)| *slot = column);
            visitor(&columns)
        })
    }

    /// Whether it counts with vector instructions under `isa`.
    pub fn is_batched(&self, isa: Isa) -> bool {
        self.count_in_batches.is_some() && isa != Isa::PORTABLE
    }

    /// Roughly what a node of the search tree takes under `isa`.
    pub fn node_seconds(&self, isa: Isa) -> f64 {
        if self.is_batched(isa) {
            BATCHED_NODE_SECONDS
        } else {
            bezzel_runtime::generic::NODE_SECONDS
        }
    }

    /// Counts on this thread, with no use of symmetry.
    pub fn count(&self, isa: Isa, open: &[u64]) -> u128 {
        self.count_in_batches
            .and_then(|count| count(isa, open))
            .unwrap_or_else(|| self.count_visits(open))
    }

    /// The same by the nested loops.
    pub fn count_visits(&self, open: &[u64]) -> u128 {
        let mut solutions = 0;
        let _ = (self.visit)(open, &mut |_| {
            solutions += 1;
            ControlFlow::Continue(())
        });
        solutions
    }

    /// All solutions in lexicographic order, or `None` if there are too many for one chunk.
    pub fn collect(&self, isa: Isa, open: &[u64]) -> Option<Chunk> {
        let mut leaves = Leaves::new(isa, self.size);
        if let Some(flow) = self.collect_in_batches.and_then(|find| find(isa, open, &mut leaves)) {
            return flow.is_continue().then(|| leaves.into_chunk());
        }
        let (mut chunk, capacity) = (Chunk::new(open.len()), Chunk::capacity(open.len()));
        let flow = (self.visit)(open, &mut |columns| {
            chunk.push(columns.iter().copied().map(Some));
            if chunk.len() > capacity { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(chunk)
    }

    /// Calls `visitor` for each solution in lexicographic order, with the chunk that holds the
    /// solution and its index there.
    ///
    /// The search is cut into pieces by fixing its first queens, and each piece is collected and
    /// sorted in turn. A piece with too many solutions goes back on the agenda in smaller parts.
    fn list<B>(
        &self,
        masks: Masks,
        mut visitor: impl FnMut(&Chunk, usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut agenda, isa) = (Agenda::new(masks), best_isa());
        for nodes in piece_sizes() {
            let Some(piece) = agenda.take_small(|piece| piece.exceeds(nodes)) else { break };
            match self.collect(isa, &piece.masks.open) {
                Some(chunk) => (0..chunk.len()).try_for_each(|index| visitor(&chunk, index))?,
                None => agenda.scatter(piece),
            }
        }
        ControlFlow::Continue(())
    }
}

/// The best instruction set, unless it has failed its check.
pub fn best_isa() -> Isa {
    trust::vetted(Isa::best())
}

/// The size to aim at for each piece, in nodes of the search tree. The first is small so that the
/// first solution comes quickly, and they double up to a limit.
fn piece_sizes() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(FIRST_NODES), |nodes| Some(MOST_NODES.min(2.0 * nodes)))
}

/// The solvers of a range of sizes under the same rules, smallest first. There is at least one.
pub struct Solvers(pub &'static [Solver]);

impl Solvers {
    /// Counts on this thread, with symmetry and the best instruction set.
    pub fn count(&self, board: &Board) -> Result<u128, Error> {
        let (solver, isa) = (self.fitting(board)?, best_isa());
        Ok(sum_of_parts(&Masks::new(board)?, |open| solver.count(isa, open)))
    }

    /// Visits the solutions in lexicographic order.
    pub fn visit<B>(
        &self,
        board: &Board,
        mut visitor: impl FnMut(&Placement) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let mut solution = Placement::default();
        Ok(self.fitting(board)?.list(Masks::new(board)?, |chunk, index| {
            placement::refill(&mut solution, chunk.columns(index));
            visitor(&solution)
        }))
    }

    pub(crate) fn find(&self, board: &Board) -> Option<&'static Solver> {
        self.0.iter().find(|solver| {
            full_square(board) == Some(solver.size) && *board.moves() == solver.moves
        })
    }

    fn fitting(&self, board: &Board) -> Result<&'static Solver, Error> {
        self.find(board)
            .ok_or_else(|| error::unfit_engine(format!("these solvers take {}", self.scope())))
    }

    /// Which boards these solvers take, in words.
    pub(crate) fn scope(&self) -> String {
        let (first, last) = (&self.0[0], &self.0[self.0.len() - 1]);
        let (smallest, largest, rules) = (first.size, last.size, first.moves);
        format!("n queens on n x n for n = {smallest} to {largest} under {rules} rules")
    }
}

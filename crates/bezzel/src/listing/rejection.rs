//! Uniform samples with no count, for boards on which the queens have room: put them on random rows
//! and columns, and start again if they are no solution.

use std::ops::ControlFlow;

use bezzel_runtime::board::attack;
use bezzel_runtime::{Board, Error, Job, Placement, Square, placement};
use fastrand::Rng;

/// So many attempts tell how often one succeeds, and each takes about this long.
const TRIAL_ATTEMPTS: u32 = 20_000;
const ATTEMPT_SECONDS: f64 = 100e-9;

/// A sampler by rejection.
pub(crate) struct Rejection<'a> {
    board: &'a Board,
    /// The rows and the columns that no placed queen has.
    lines: [Vec<u32>; 2],
    queens: Vec<Square>,
}

impl<'a> Rejection<'a> {
    /// The sampler for `board`, if it draws a solution within these `seconds` on average. That
    /// depends on nothing else, so the choice of method cannot bias a sample.
    pub(crate) fn within(board: &'a Board, seconds: f64) -> Option<Self> {
        let fits = board.queens() <= board.rows().min(board.columns());
        if !fits || board.conflict().is_some() {
            return None;
        }
        let free = |count: u32, line: fn(Square) -> u32| {
            Vec::from_iter((0..count).filter(|&at| board.placed().all(|queen| line(queen) != at)))
        };
        let lines = [free(board.rows(), |it| it.row), free(board.columns(), |it| it.column)];
        let mut sampler = Self { board, lines, queens: board.placed().collect() };
        let rng = &mut Rng::with_seed(0);
        let successes = (0..TRIAL_ATTEMPTS).filter(|_| sampler.attempt(rng)).count() as f64;
        (ATTEMPT_SECONDS * f64::from(TRIAL_ATTEMPTS) < seconds * successes).then_some(sampler)
    }

    /// Calls `visitor` with `count` independent, uniform draws.
    ///
    /// # Errors
    ///
    /// If the job is cancelled or times out.
    pub(crate) fn sample<B>(
        mut self,
        count: usize,
        seed: u64,
        job: &Job,
        mut visitor: impl FnMut(&Placement) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let (rng, mut solution) = (&mut Rng::with_seed(seed), Placement::default());
        let mut columns = vec![None; self.board.rows() as usize];
        for index in 0..count {
            if index % 64 == 0 {
                job.advance_to(index as f64 / count as f64);
                job.checkpoint()?;
            }
            while !self.attempt(rng) {}
            columns.fill(None);
            self.queens.iter().for_each(|queen| columns[queen.row as usize] = Some(queen.column));
            placement::refill(&mut solution, columns.iter().copied());
            if let flow @ ControlFlow::Break(_) = visitor(&solution) {
                return Ok(flow);
            }
        }
        job.advance_to(1.0);
        Ok(ControlFlow::Continue(()))
    }

    /// Every solution can be drawn in the same number of orders, so all are equally likely.
    fn attempt(&mut self, rng: &mut Rng) -> bool {
        let Self { board, lines, queens } = self;
        queens.truncate(board.placed().len());
        (0..board.queens() as usize - queens.len()).all(|nth| {
            let [row, column] = lines.each_mut().map(|lines| {
                let drawn = rng.usize(nth..lines.len());
                lines.swap(nth, drawn);
                lines[nth]
            });
            let queen = Square::new(row, column);
            let attacks = |&other: &Square| attack(board, other, queen).is_some();
            let is_free = !queens.iter().any(attacks) && board.allows(queen);
            queens.push(queen);
            is_free
        })
    }
}

#[test]
fn every_solution_is_equally_likely() {
    use std::collections::BTreeMap;

    use bezzel_runtime::Rules;

    for rules in [Rules::Classic, Rules::Toroidal, Rules::Superqueens] {
        let mut board = Board::new(6).unwrap();
        board.set_rules(rules).unwrap().set_queens(3).place(Square::new(2, 0)).unwrap();
        board.block(Square::new(0, 3)).unwrap();
        let mut tally = BTreeMap::from_iter(board.solutions().unwrap().map(|it| (it, 0)));
        let sampler = Rejection::within(&board, 1.0).unwrap();
        let flow = sampler.sample(2_000 * tally.len(), 1, &Job::default(), |drawn| {
            *tally.get_mut(drawn).expect("only solutions are drawn") += 1;
            ControlFlow::<()>::Continue(())
        });
        assert!(flow.is_ok() && tally.values().all(|it| (1_800..2_200).contains(it)), "{tally:?}");
    }
}

//! Divides a board into classes, and adds up their sums.

use std::sync::Arc;

use bezzel_runtime::board::full_square;
use bezzel_runtime::masks::Masks;
use bezzel_runtime::{Board, Error, Job, Rules, error};

use crate::backend::Backend;
use crate::planned::PlannedClass;
use crate::scheme::class::Class;
use crate::scheme::version::Scheme;
use crate::summer::Summer;
use crate::terms::{Purpose, Terms};

/// The colour split of one board.
#[derive(Debug)]
pub struct Split {
    pub(crate) terms: Terms,
    /// Every multiplicity is multiplied by this, which makes it an integer.
    scale: u32,
}

impl Split {
    /// The largest board size. Up to this, the diagonals of one colour fit in a 64-bit word.
    pub const MAX_SIZE: u32 = 32;

    /// Which boards the split takes, in words.
    pub const SCOPE: &str = "n queens on n x n for n up to 32 under classic rules, with no regions";

    /// Whether the split can count `board`.
    pub fn takes(board: &Board) -> bool {
        board.rules() == Rules::Classic
            && board.regions().is_none()
            && full_square(board).is_some_and(|size| size <= Self::MAX_SIZE)
    }

    /// Divides `board` into classes in whichever way is expected to be fastest, and plans each.
    ///
    /// # Errors
    ///
    /// If it is not a board that the split [`takes`](Self::takes).
    pub fn new(board: &Board, backend: &Arc<dyn Backend>) -> Result<Self, Error> {
        Ok(Self {
            terms: Terms::quickest(&Self::open(board)?, Purpose::Count, backend),
            scale: Terms::SCALE,
        })
    }

    /// Divides `board` into classes exactly as `scheme` defines, for a stored run.
    ///
    /// # Errors
    ///
    /// If the split or the scheme does not take `board`.
    pub fn stored(
        board: &Board,
        scheme: Scheme,
        backend: &Arc<dyn Backend>,
    ) -> Result<Self, Error> {
        let open = Self::open(board)?;
        scheme.require(board)?;
        Ok(Self {
            terms: Terms::sum_of(Class::all(scheme, &open, scheme.scale()), backend),
            scale: scheme.scale(),
        })
    }

    pub(crate) fn open(board: &Board) -> Result<Vec<u64>, Error> {
        if !Self::takes(board) {
            return Err(error::unfit_engine(format!("the colour split takes {}", Self::SCOPE)));
        }
        Ok(Masks::new(board)?.open)
    }

    /// The classes whose sums are added, in order of their number of queens. A split from
    /// [`new`](Self::new) may also subtract classes, but a stored one never does.
    pub fn classes(&self) -> &[PlannedClass] {
        &self.terms.added
    }

    /// Roughly how long the count takes on one core with vector instructions.
    pub fn expected_seconds(&self) -> f64 {
        self.terms.expected_seconds()
    }

    /// Counts the solutions.
    ///
    /// # Errors
    ///
    /// If the job is stopped.
    pub fn count(&self, job: &Job) -> Result<u128, Error> {
        let total_seconds = self.expected_seconds();
        let sums = job.share(self.terms.tiles(job.thread_count()), |tiles| {
            let (mut summer, mut sum) = (Summer::new(job), 0);
            for (sign, planned, tile) in tiles {
                let mut add = |_, part: u128| sum += i128::from(sign) * part.cast_signed();
                summer.sum_parts(planned, &tile, &mut add, |layer| {
                    job.advance(planned.expected_seconds(layer) / total_seconds)
                })?;
            }
            Ok::<_, Error>(sum)
        })?;
        let sum = u128::try_from(sums.into_iter().sum::<i128>());
        self.unscale(sum.map_err(|_| error::self_check("the sum over the tuples is negative"))?)
    }

    /// The number of solutions, given the sum of all classes, which includes the scale of the
    /// multiplicities.
    ///
    /// # Errors
    ///
    /// If the sum is not a multiple of the scale, which means that it is wrong.
    pub fn unscale(&self, sum: u128) -> Result<u128, Error> {
        if !sum.is_multiple_of(self.scale.into()) {
            return Err(error::self_check(
                "the sum over the tuples is not a whole number of solutions",
            ));
        }
        Ok(sum / u128::from(self.scale))
    }
}

#[cfg(test)]
mod tests;

//! Checks the stored sums by counting units again, and the total against what else is known.
//!
//! Backtracking is far slower than the join, too slow for a whole unit of a large board.
//! So the join counts the unit again in small pieces, which must add up to the record, and
//! backtracking then checks as many of those very pieces as there is time for.

use std::time::{Duration, Instant};

use bezzel_runtime::unique::half_turn_solutions;
use bezzel_runtime::{Control, Error};
use bezzel_split::Summer;
use fastrand::Rng;

use crate::{Ledger, Machine, Run, RunError, Unit, published_count, record};

/// The half-turn count of this size takes about a second, and triples with each further size.
const HALF_TURN_SECOND_AT: i32 = 23;

/// Which units to count again.
#[derive(Clone, Debug)]
pub struct Sample {
    /// It fixes the order in which units and their pieces are taken.
    pub seed: u64,
    /// About how long to go on. At least one unit and one piece of it are always checked.
    pub effort: Duration,
    /// These units whatever they take, in place of a sample.
    pub only: Vec<Unit>,
}

/// How much was counted again, all with the stored result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recount {
    /// Units, by the join.
    pub units: u64,
    /// Those that backtracking also counted whole.
    pub wholly_backtracked: u64,
    /// Those of which backtracking counted some pieces.
    pub partly_backtracked: u64,
}

/// The checks that a total passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// It equals this number of half-turn solutions modulo 8.
    pub half_turn_solutions: Option<u128>,
    /// It equals the published count.
    pub is_published: bool,
}

impl Run {
    /// Counts a sample of the units in `ledger` again.
    ///
    /// # Errors
    ///
    /// If a result differs, or `control` cancels it.
    pub fn recount(
        &self,
        ledger: &Ledger,
        sample: &Sample,
        machine: Machine,
        control: &Control,
    ) -> Result<Recount, RunError> {
        let mut units = sample.only.clone();
        if let Some(unit) = units.iter().find(|&&unit| ledger.sum(unit).is_none()) {
            return Err(Error::unsupported(format!("unit {unit} has no record to check")).into());
        }
        if units.is_empty() {
            units.extend(ledger.finished().map(|(unit, _)| unit));
            Rng::with_seed(sample.seed).shuffle(&mut units);
        }
        let (started, effort) = (Instant::now(), sample.effort);
        let in_time = |&(index, _): &(usize, Unit)| {
            index == 0 || !sample.only.is_empty() || started.elapsed() < effort
        };
        let jobs = units.into_iter().enumerate().take_while(in_time);
        let found = machine.threads.share(jobs, |jobs| {
            let (mut summer, mut found) = (machine.summer(control), Vec::new());
            for (index, unit) in jobs {
                // The second half of the time goes to the join alone, which reaches more units.
                let backtracks =
                    index == 0 || !sample.only.is_empty() || started.elapsed() < effort / 2;
                let check = UnitCheck {
                    unit,
                    backtracking: backtracks.then_some(effort / 4),
                    rng: Rng::with_seed(sample.seed ^ unit.0),
                };
                found.push(self.check(check, ledger, &mut summer, control)?);
                let progress = started.elapsed().div_duration_f64(effort).min(1.0);
                control.advance(progress - control.progress());
            }
            Ok::<_, RunError>(found)
        })?;
        let with = |wanted| found.iter().flatten().filter(|&&depth| depth == wanted).count() as u64;
        Ok(Recount {
            units: found.iter().flatten().count() as u64,
            wholly_backtracked: with(Backtracked::Wholly),
            partly_backtracked: with(Backtracked::Partly),
        })
    }

    fn check<'a>(
        &'a self,
        UnitCheck { unit, backtracking, mut rng }: UnitCheck,
        ledger: &Ledger,
        summer: &mut Summer<'a>,
        control: &Control,
    ) -> Result<Backtracked, RunError> {
        let ((part, region), mut pieces) = (self.manifest.scheme.locate(unit), Vec::new());
        let counted = summer.sum(part, &region, |piece, sum| pieces.push((piece, sum)))?;
        if let Some(stored) = ledger.sum(unit).filter(|&stored| stored != counted) {
            let place = record::find(&self.manifest, &ledger.files, unit)?;
            return Err(RunError::WrongRecord { unit, stored, place, counted });
        }
        let Some(time) = backtracking else { return Ok(Backtracked::Not) };
        pieces.retain(|(piece, sum)| *sum > 0 || part.class().tuples(piece) > 0);
        rng.shuffle(&mut pieces);
        let started = Instant::now();
        for (index, (piece, sum)) in pieces.iter().enumerate() {
            if index > 0 && started.elapsed() > time {
                return Ok(Backtracked::Partly);
            }
            let expected = part.sum_by_backtracking(piece, control)?;
            if expected != *sum {
                return Err(Error::self_check(format!(
                    "in unit {unit}, backtracking gives {expected} and the join {sum} for {piece:?}"
                ))
                .into());
            }
        }
        Ok(Backtracked::Wholly)
    }

    /// Checks the `total` of an empty board, in about `effort` at most.
    ///
    /// # Errors
    ///
    /// If it fails a check, or `control` cancels it.
    pub fn audit(
        &self,
        total: u128,
        effort: Duration,
        machine: Machine,
        control: &Control,
    ) -> Result<Audit, RunError> {
        let (size, mut audit) = (self.problem().size(), Audit::default());
        if !self.problem().is_empty_board() {
            return Ok(audit);
        }
        let wrong = |reason| RunError::Implausible(format!("the total {total} is wrong: {reason}"));
        if let Some(published) = published_count(size) {
            if published != total {
                return Err(wrong(format!("the published count is {published}")));
            }
            audit.is_published = true;
        }
        let seconds = 3f64.powi(size as i32 - HALF_TURN_SECOND_AT) / machine.threads() as f64;
        if size >= 2 && seconds <= effort.as_secs_f64().max(1.0) {
            // Every other solution has eight different images.
            let symmetric = half_turn_solutions(size, machine.threads, control)?;
            if symmetric % 8 != total % 8 {
                return Err(wrong(format!(
                    "modulo 8 it should equal the {symmetric} solutions that a half turn keeps"
                )));
            }
            audit.half_turn_solutions = Some(symmetric);
        }
        Ok(audit)
    }
}

struct UnitCheck {
    unit: Unit,
    /// How long backtracking may go on, if it runs.
    backtracking: Option<Duration>,
    rng: Rng,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Backtracked {
    Not,
    Partly,
    Wholly,
}

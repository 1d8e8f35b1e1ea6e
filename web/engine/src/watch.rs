//! A trace that can be wound both ways, for the view Watch.

use std::cell::RefCell;
use std::time::Duration;

use bezzel::trace::{Deduction, Event, Masks, Method, Summary, Trace, Tracer};
use bezzel::{Board, Outcome, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

use crate::board::{PageBoard, lines, on_lines, pairs};
use crate::{Result, tell};

/// How many copies of the search are kept for going back. This bounds the memory.
const MOST_SNAPSHOTS: usize = 1024;

/// A reply is due this soon, even if it is short of the step that was asked for.
const SLICE: Duration = Duration::from_millis(25);

/// The time for finding out that a board has no solution.
const GLANCE: Duration = Duration::from_secs(2);

/// The methods that are compared, each with a limit on its steps that is enough for all of n = 12.
const COMPARED: [(Method, u64); 4] = [
    (Method::Bitmasks, 2_000_000),
    (Method::LookAhead, 2_000_000),
    (Method::FewestFirst, 2_000_000),
    (Method::Arrays, 12_000_000),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Seek {
    board: PageBoard,
    method: String,
    seed: u64,
    /// How many steps should have been taken.
    step: u64,
    /// Whether to go on from there to the next solution.
    to_solution: bool,
}

struct Tape {
    subject: (Board, Method, u64),
    trace: Trace,
    /// Snapshot `i` is the search after `i * spacing` steps.
    snapshots: Vec<Trace>,
    spacing: u64,
}

thread_local! {
    static TAPE: RefCell<Option<Tape>> = const { RefCell::new(None) };
}

impl Tape {
    fn new(subject: (Board, Method, u64)) -> Result<Self> {
        let is_impossible =
            || matches!(Solver::new().timeout(GLANCE).solve(&subject.0), Ok(Outcome::Impossible));
        if subject.1 == Method::MinConflicts && is_impossible() {
            return Err("this board has no solution, and min-conflicts would look for ever".into());
        }
        let trace = Tracer::new().method(subject.1).seed(subject.2).steps(&subject.0)?;
        Ok(Self { subject, snapshots: vec![trace.clone()], trace, spacing: 256 })
    }

    fn steps(&self) -> u64 {
        self.trace.summary().steps
    }

    /// Goes toward `step`, or past it to a solution. Returns false if its time ran out first.
    fn seek(&mut self, step: u64, to_solution: bool) -> bool {
        let nearest = (step / self.spacing).min(self.snapshots.len() as u64 - 1);
        if !(nearest * self.spacing..=step).contains(&self.steps()) {
            self.trace = self.snapshots[nearest as usize].clone();
        }
        let started = Instant::now();
        while self.steps() < step || to_solution {
            let Some(event) = self.trace.advance() else { break };
            if self.steps() == self.snapshots.len() as u64 * self.spacing {
                self.take_snapshot();
            }
            if self.steps() > step && event == Event::Solution {
                break;
            }
            if self.steps().is_multiple_of(4096) && started.elapsed() > SLICE {
                return false;
            }
        }
        true
    }

    fn take_snapshot(&mut self) {
        self.snapshots.push(self.trace.clone());
        if self.snapshots.len() > MOST_SNAPSHOTS {
            self.snapshots = self.snapshots.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
    }
}

pub(crate) fn frame(seek: Seek) -> Result {
    let subject = (seek.board.0, seek.method.parse()?, seek.seed);
    let kept = TAPE.take().filter(|tape| tape.subject == subject);
    let mut tape = kept.map_or_else(|| Tape::new(subject), Ok)?;
    let has_arrived = tape.seek(seek.step, seek.to_solution);
    let mut frame = json!({
        "totals": totals(tape.trace.summary()), "hasArrived": has_arrived,
        "isLast": tape.trace.clone().advance().is_none(),
    });
    if let Some(step) = tape.trace.step() {
        let rows = step.queens.iter().map(|queen| queen.row).chain(step.next_row);
        let digits = |row| {
            let Masks { columns, falling, rising, closed, free, .. } = step.masks(row);
            let [columns, falling, rising, closed, free] =
                [columns, falling, rising, closed, free].map(|mask| mask.to_string());
            json!({
                "row": row, "columns": columns, "falling": falling, "rising": rising,
                "closed": closed, "free": free,
            })
        };
        let mut queens = Vec::from_iter(step.placement().queens());
        let is_tested = matches!(step.event, Event::Reject(_)) && step.deduction.is_none();
        queens.extend(step.event.square().filter(|_| is_tested));
        frame["step"] = json!({
            "event": step.event.name(), "square": pairs(step.event.square().into_iter())[0],
            "text": step.event.to_string(), "reason": step.why(),
            "queens": pairs(step.queens.iter().copied()), "lines": lines(&tape.subject.0, &queens),
            "nextRow": step.next_row, "masks": Value::from_iter(rows.map(digits)),
        });
        if let Some(Deduction { level, squares, lines, free, .. }) = step.deduction {
            frame["step"]["deduction"] = json!({
                "level": level, "squares": pairs(squares.into_iter()),
                "lines": on_lines(&tape.subject.0, &lines), "free": pairs(free.into_iter()),
            });
        }
    }
    TAPE.set(Some(tape));
    Ok(frame)
}

fn totals(summary: &Summary) -> Value {
    let Summary { steps, solutions, placed, tested, moves, by_depth, .. } = summary;
    json!({
        "steps": steps, "solutions": solutions, "placed": placed, "tested": tested, "moves": moves,
        "byDepth": by_depth,
    })
}

/// The totals of each method that backtracks, by its name, unless it would take long.
pub(crate) fn depths(board: &Board) -> Result {
    let mut all = json!({});
    for (method, limit) in COMPARED {
        let summary = Tracer::new().method(method).limit(limit).summary(board)?;
        if !summary.is_cut_short {
            all[method.to_string()] = totals(&summary);
            tell(&all);
        }
    }
    Ok(all)
}

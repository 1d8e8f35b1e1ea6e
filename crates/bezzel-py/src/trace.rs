//! The steps of a textbook search, and its totals.

use bezzel::trace::{self, Summary};
use pyo3::prelude::*;

use crate::board::{Board, Columns};
use crate::errors::exception;
use crate::job::Job;

/// The fields of Python's `Step`, in order.
type Step = (
    &'static str,
    Option<u32>,
    Option<u32>,
    Columns,
    usize,
    Option<String>,
    String,
    Option<u8>,
    Vec<(u32, u32)>,
);

/// Those of its `Summary`.
type Totals = (u64, u64, u64, u64, bool, Vec<u64>);

#[pyclass(frozen, module = "bezzel._native")]
pub(crate) struct Tracer(trace::Tracer);

#[pymethods]
impl Tracer {
    #[new]
    fn new(method: &str, first: bool, limit: Option<u64>, seed: u64) -> PyResult<Self> {
        let tracer = trace::Tracer::new().method(method.parse().map_err(exception)?);
        Ok(Self(limit.into_iter().fold(tracer.first(first).seed(seed), trace::Tracer::limit)))
    }

    fn steps(&self, board: &Board) -> PyResult<Trace> {
        self.0.steps(&board.0).map(Trace).map_err(exception)
    }

    fn summary(&self, board: &Bound<'_, Board>, job: Job<'_>) -> PyResult<Totals> {
        let tracer = self.0.clone();
        let Summary { solutions, placed, tested, moves, is_cut_short, by_depth, .. } =
            job.run(board, move |board, job| job.tracer(tracer).summary(board))?;
        Ok((solutions, placed, tested, moves, is_cut_short, by_depth))
    }
}

#[pyclass(module = "bezzel._native")]
pub(crate) struct Trace(trace::Trace);

#[pymethods]
impl Trace {
    fn step(&mut self) -> Option<Step> {
        let step = self.0.next()?;
        let square = step.event.square();
        let (row, column) = square.map(|at| (at.row, at.column)).unzip();
        let (columns, depth) = (step.placement().columns().collect(), step.queens.len());
        let level = step.deduction.as_ref().map(|deduction| deduction.level);
        let squares =
            step.deduction.iter().flat_map(|it| &it.squares).map(|at| (at.row, at.column));
        Some((
            step.event.name(),
            row,
            column,
            columns,
            depth,
            step.why(),
            step.to_string(),
            level,
            squares.collect(),
        ))
    }
}

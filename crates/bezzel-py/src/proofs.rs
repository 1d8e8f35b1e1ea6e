//! Formulas and proofs.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::channel;

use bezzel::proofs::{Destination, ProofError};
use pyo3::exceptions::{PyFileExistsError, PyValueError};
use pyo3::prelude::*;

use crate::board::{Board, Columns};
use crate::errors::exception;
use crate::job::{Job, Options};

/// The stem of a proof's files, and whether they may replace any others.
pub(crate) type Stem = (PathBuf, bool);

/// A Python function that takes text.
struct Printer(Py<PyAny>);

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            // A formula is ASCII, so it can be cut anywhere.
            self.0.call1(py, (String::from_utf8_lossy(bytes),))
        })
        // A write that fails as `Interrupted` would be tried again.
        .map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn unwritten(error: ProofError) -> PyErr {
    match error {
        ProofError::Board(error) => exception(error),
        ProofError::Write { path: None, error, .. } => error.into(),
        ProofError::Write { error: ref cause, .. } => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        ProofError::Foreign { .. } => {
            PyFileExistsError::new_err(format!("{error}; give another stem, or force=True"))
        }
        other => PyValueError::new_err(other.to_string()),
    }
}

#[pyfunction]
pub(crate) fn export(py: Python<'_>, board: &Board, to: &str, write: Py<PyAny>) -> PyResult<()> {
    let syntax = to.parse().map_err(exception)?;
    py.detach(|| bezzel::proofs::export(&board.0, syntax, Printer(write))).map_err(unwritten)
}

#[pyfunction]
pub(crate) fn prove_first(
    board: &Bound<'_, Board>,
    stem: Stem,
    job: Job<'_>,
) -> PyResult<Option<Columns>> {
    let first = write(board, stem, &job, |board, job, to| job.lister().prove_first(board, to))?;
    Ok(first.map(|first| first.columns().collect()))
}

/// Unlike other calls, this waits for cancelled work to end, since that removes unfinished files.
pub(crate) fn write<T: Send + 'static>(
    board: &Bound<'_, Board>,
    (stem, force): Stem,
    job: &Job<'_>,
    prove: impl FnOnce(&bezzel::Board, Options, Destination) -> Result<T, ProofError> + Send + 'static,
) -> PyResult<T> {
    let (working, ended) = channel::<()>();
    let proved = job.run(board, move |board, options| {
        let _working = working;
        let open = if force { Destination::replacing } else { Destination::files };
        Ok(open(stem).and_then(|to| prove(board, options, to)))
    });
    board.py().detach(move || _ = ended.recv());
    proved?.map_err(unwritten)
}

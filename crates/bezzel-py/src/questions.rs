//! What can be asked of a board. Each is one call of the library.

use bezzel::formats::{Base, Checker, Notation, write_json};
use bezzel::{Best, DeviceInfo, Estimate, Grid, Outcome, Placement, Solver};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::board::{Board, Columns};
use crate::errors::{exception, off_board, reason, unjudged};
use crate::job::{Job, Options, duration};
use crate::proofs::{Stem, write};

#[pyfunction]
pub(crate) fn count(
    board: &Bound<'_, Board>,
    unique: bool,
    symmetry: Option<&str>,
    device: &str,
    job: Job<'_>,
) -> PyResult<u128> {
    let symmetry = symmetry.map(str::parse).transpose().map_err(exception)?;
    let device = device.parse().map_err(exception)?;
    job.run(board, move |board, job| {
        job.counter().device(device).unique(unique).symmetry(symmetry).count(board)
    })
}

/// Each device's name and description.
#[pyfunction]
pub(crate) fn devices(py: Python<'_>) -> Vec<(String, String)> {
    let named = |found: DeviceInfo| (found.device.to_string(), found.description);
    py.detach(bezzel::devices).into_iter().map(named).collect()
}

/// With a `stem`, it also writes a proof.
#[pyfunction]
pub(crate) fn solve(
    board: &Bound<'_, Board>,
    seed: Option<u64>,
    stem: Option<Stem>,
    job: Job<'_>,
) -> PyResult<Option<Columns>> {
    let solver = move |job: Options| seed.into_iter().fold(job.solver(), Solver::seed);
    let outcome = match stem {
        Some(stem) => write(board, stem, &job, move |board, job, to| solver(job).prove(board, to)),
        None => job.run(board, move |board, job| solver(job).solve(board)),
    };
    match outcome? {
        Outcome::Found(solution) => Ok(Some(board.py().detach(|| solution.columns().collect()))),
        Outcome::Impossible => Ok(None),
        Outcome::Undecided => {
            Err(PyTimeoutError::new_err("the time ran out with no solution and no proof of none"))
        }
    }
}

/// A puzzle of the size and rules of the `empty` board.
#[pyfunction]
pub(crate) fn puzzle(
    empty: &Bound<'_, Board>,
    clues: &str,
    difficulty: &str,
    seed: u64,
    job: Job<'_>,
) -> PyResult<Board> {
    let clues = clues.parse().map_err(exception)?;
    let difficulty = difficulty.parse().map_err(exception)?;
    let made = job.run(empty, move |empty, job| {
        job.solver().seed(seed).difficulty(difficulty).puzzle_under(
            empty.rules(),
            empty.rows(),
            clues,
        )
    })?;
    Ok(Board(made.into()))
}

/// Why `columns` are no solution, if they are none.
#[pyfunction]
pub(crate) fn fault(py: Python<'_>, board: &Board, columns: Vec<Option<i64>>) -> Option<String> {
    let check = |placement: Placement| board.0.check(placement.queens()).map_err(reason);
    py.detach(|| placement(board, columns).and_then(check).err())
}

/// How many pairs of queens attack each other.
#[pyfunction]
pub(crate) fn conflicts(py: Python<'_>, board: &Board, columns: Vec<Option<i64>>) -> PyResult<u64> {
    py.detach(|| {
        let placement = placement(board, columns).map_err(PyValueError::new_err)?;
        let mut file = Vec::new();
        write_json(&mut file, placement.columns())?;
        let checker = Checker::new().board(&board.0).notation(Notation::Columns).base(Base::One);
        let count = checker.conflicts(file).map_err(unjudged)?.counts[0];
        count.map_err(|fault| PyValueError::new_err(fault.to_string()))
    })
}

/// `columns` as a placement, or why they do not lie on `board`.
fn placement(board: &Board, columns: Vec<Option<i64>>) -> Result<Placement, String> {
    let (expected, found) = (board.0.rows(), columns.len());
    if found != expected as usize {
        return Err(format!("expected {expected} rows, found {found}"));
    }
    let on_board = |(row, column): (usize, Option<i64>)| {
        let narrow = |column| u32::try_from(column).ok().filter(|&at| at < board.0.columns());
        column.map(|at| narrow(at).ok_or_else(|| off_board("queen at", row, at))).transpose()
    };
    columns.into_iter().enumerate().map(on_board).collect()
}

#[pyfunction]
pub(crate) fn safe(board: &Bound<'_, Board>, job: Job<'_>) -> PyResult<u128> {
    job.run(board, |board, job| job.counter().count_safe(board))
}

#[pyfunction]
pub(crate) fn rank(board: &Bound<'_, Board>, columns: Columns, job: Job<'_>) -> PyResult<u128> {
    let solutions = [Placement::from_columns(columns)];
    job.run(board, move |board, job| Ok(job.lister().ranks(board, &solutions)?[0]))
}

#[pyfunction]
pub(crate) fn sample(
    board: &Bound<'_, Board>,
    count: usize,
    seed: u64,
    job: Job<'_>,
) -> PyResult<Vec<Columns>> {
    job.run(board, move |board, job| {
        let drawn = job.lister().sample(board, count, seed)?;
        Ok(drawn.into_iter().map(|solution| solution.columns().collect()).collect())
    })
}

#[pyfunction]
pub(crate) fn heat(board: &Bound<'_, Board>, job: Job<'_>) -> PyResult<Vec<Vec<u128>>> {
    job.run(board, |board, job| job.counter().heat(board).map(rows))
}

#[pyfunction]
pub(crate) fn estimate_heat(board: &Bound<'_, Board>, job: Job<'_>) -> PyResult<Vec<Vec<f64>>> {
    job.run(board, |board, job| job.counter().estimate_heat(board).map(rows))
}

/// The count, its standard error, its logarithm, its relative error, and its time if that is known.
#[pyfunction]
pub(crate) fn estimate(
    board: &Bound<'_, Board>,
    seed: u64,
    seconds: f64,
    device: &str,
    job: Job<'_>,
) -> PyResult<(f64, f64, f64, f64, Option<f64>)> {
    let (effort, device) = (duration(seconds)?, device.parse().map_err(exception)?);
    let Estimate {
        count, standard_error, log10_count, relative_error, cpu_seconds, is_timed, ..
    } = job
        .run(board, move |board, job| job.counter().device(device).estimate(board, seed, effort))?;
    let cpu_seconds = (is_timed || cpu_seconds.is_infinite()).then_some(cpu_seconds);
    Ok((count, standard_error, log10_count, relative_error, cpu_seconds))
}

type Valued = (i128, Columns);

/// The best solution that was found, and a bound if the time ran out.
#[pyfunction]
pub(crate) fn best(
    board: &Bound<'_, Board>,
    values: Vec<Vec<i64>>,
    smallest: bool,
    job: Job<'_>,
) -> PyResult<(Option<Valued>, Option<i128>)> {
    let values = Grid::from_rows(values).map_err(exception)?;
    let search = if smallest { Solver::smallest } else { Solver::largest };
    let found = job.run(board, move |board, job| search(&job.solver(), board, &values))?;
    let valued = |(value, solution): (i128, Placement)| (value, solution.columns().collect());
    Ok(match found {
        Best::Proved { value, solution } => (Some(valued((value, solution))), None),
        Best::Impossible => (None, None),
        Best::Undecided { so_far, bound } => (so_far.map(valued), Some(bound)),
    })
}

#[pyfunction]
pub(crate) fn emit(board: &Board, standalone: bool, loops: bool) -> PyResult<String> {
    let source = match (standalone, loops) {
        (true, _) => bezzel::emit::standalone_for,
        (_, true) => bezzel::emit::loops_for,
        _ => bezzel::emit::module_for,
    };
    source(&board.0).map_err(exception)
}

fn rows<T: Clone>(grid: Grid<T>) -> Vec<Vec<T>> {
    grid.iter_rows().map(<[T]>::to_vec).collect()
}

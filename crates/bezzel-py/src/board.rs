//! Boards from their parts and from files.

use std::sync::Arc;

use bezzel::formats::BoardReader;
use bezzel::{Diagonal, Regions, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{exception, off_board, unreadable, with_hints};

/// For each row its queen's column, or `None`.
pub(crate) type Columns = Vec<Option<u32>>;

/// It is shared with the thread of each job.
#[pyclass(frozen, eq, module = "bezzel._native")]
#[derive(PartialEq)]
pub(crate) struct Board(pub(crate) Arc<bezzel::Board>);

#[pymethods]
impl Board {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "they are those of the Python class")]
    fn new(
        rows: u32,
        columns: u32,
        blocked: Vec<(i64, i64)>,
        placed: Vec<(i64, i64)>,
        excluded: Vec<(String, i64)>,
        rules: Option<&str>,
        queens: u32,
        regions: Option<Vec<Vec<String>>>,
    ) -> PyResult<Self> {
        let mut board = match regions.map(Regions::from_rows).transpose().map_err(exception)? {
            Some(regions) if [rows, columns] != [regions.side(); 2] => {
                let side = regions.side();
                return Err(PyValueError::new_err(format!(
                    "the regions are {side}x{side}, and the board is {rows}x{columns}"
                )));
            }
            Some(regions) => bezzel::Board::with_regions(regions),
            None => bezzel::Board::rectangle(rows, columns).map_err(exception)?,
        };
        let rules = rules.map_or(Ok(board.rules()), str::parse).map_err(exception)?;
        board.set_queens(queens).set_rules(rules).map_err(exception)?;
        for (row, column) in blocked {
            let done = square(row, column).and_then(|square| board.block(square).ok());
            done.ok_or_else(|| PyValueError::new_err(off_board("blocked square", row, column)))?;
        }
        for (row, column) in placed {
            let done = square(row, column).and_then(|square| board.place(square).ok());
            done.ok_or_else(|| PyValueError::new_err(off_board("placed queen at", row, column)))?;
        }
        for (way, number) in excluded {
            let refusal = |cause| PyValueError::new_err(format!("({way:?}, {number}): {cause}"));
            let diagonal = match way.as_str() {
                "rising" => Diagonal::Rising(number),
                "falling" => Diagonal::Falling(number),
                _ => return Err(refusal("a diagonal is \"rising\" or \"falling\"".to_owned())),
            };
            board.exclude(diagonal).map_err(|error| refusal(error.to_string()))?;
        }
        Ok(Self(Arc::new(board)))
    }

    #[getter]
    fn rows(&self) -> u32 {
        self.0.rows()
    }

    #[getter]
    fn columns(&self) -> u32 {
        self.0.columns()
    }

    #[getter]
    fn blocked(&self) -> Vec<(u32, u32)> {
        self.0.blocked().map(|square| (square.row, square.column)).collect()
    }

    #[getter]
    fn placed(&self) -> Vec<(u32, u32)> {
        self.0.placed().map(|square| (square.row, square.column)).collect()
    }

    #[getter]
    fn excluded(&self) -> PyResult<Vec<(&'static str, i64)>> {
        let pair = |diagonal| match diagonal {
            Diagonal::Rising(sum) => Ok(("rising", sum)),
            Diagonal::Falling(difference) => Ok(("falling", difference)),
            _ => Err(PyValueError::new_err(format!("{diagonal:?} has no form in Python"))),
        };
        self.0.excluded().map(pair).collect()
    }

    #[getter]
    fn regions(&self) -> Option<Vec<Vec<&str>>> {
        let regions = self.0.regions()?;
        let name = |row, column| regions.name(regions.of(Square::new(row, column)));
        Some(
            (0..regions.side())
                .map(|row| (0..regions.side()).map(|at| name(row, at)).collect())
                .collect(),
        )
    }

    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    #[getter]
    fn queens(&self) -> u32 {
        self.0.queens()
    }
}

fn square(row: i64, column: i64) -> Option<Square> {
    Some(Square::new(row.try_into().ok()?, column.try_into().ok()?))
}

/// The board in a file, and a note if it could be meant in another way.
#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    file: &[u8],
    format: Option<&str>,
) -> PyResult<(Board, Option<String>)> {
    let format = format.map(str::parse).transpose().map_err(exception)?;
    let reader = format.into_iter().fold(BoardReader::new(), BoardReader::format);
    let file = py.detach(|| reader.read(file)).map_err(|error| unreadable(&error))?;
    let note = file.note.map(|note| with_hints(&note, &file.hints));
    Ok((Board(Arc::new(file.board)), note))
}

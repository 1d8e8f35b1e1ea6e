//! The module `bezzel._native` of the Python package. It has no stable API.
//!
//! The Python side checks the arguments and wraps the answers. This side calls `bezzel`, keeps the
//! interpreter free meanwhile, and words the library's errors with squares that count from 0.

#![cfg(feature = "extension")]
#![forbid(unsafe_code)]

mod board;
mod errors;
mod files;
mod job;
mod listing;
mod pictures;
mod proofs;
mod questions;
mod trace;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::board::{Board, read};
    #[pymodule_export]
    use crate::files::{Grader, check_file, read_values};
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::pictures::{board_svg, heat_svg, solution_svg};
    #[pymodule_export]
    use crate::proofs::{export, prove_first};
    #[pymodule_export]
    use crate::questions::{
        best, conflicts, count, devices, emit, estimate, estimate_heat, fault, heat, puzzle, rank,
        safe, sample, solve,
    };
    #[pymodule_export]
    use crate::trace::{Trace, Tracer};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_SIDE: u32 = bezzel::Board::MAX_SIDE;
    #[pymodule_export]
    const MAX_SVG_SIDE: u32 = bezzel::formats::Picture::MAX_SVG_SIDE;
    #[pymodule_export]
    const MAX_FILE_BYTES: u64 = bezzel::formats::BoardReader::MAX_BYTES;
    #[pymodule_export]
    const MAX_PLACEMENT_BYTES: u64 = bezzel::formats::Checker::MAX_BYTES;
}

//! The generated solvers that are compiled into the library. There are none without the `generated`
//! feature.

use bezzel_runtime::Board;

use crate::{Solver, Solvers};

// Below size 9, the nested loops finish sooner than a SIMD counter can fill its batches.
crate::solver!(#[cfg(feature = "generated")] mod classic, sizes = 1..=32, simd = 9..=32);
crate::solver!(#[cfg(feature = "generated")] mod toroidal, sizes = 9..=25, rules = toroidal);
crate::solver!(#[cfg(feature = "generated")] mod superqueens, sizes = 10..=22, rules = superqueens);

static RANGES: &[&Solvers] = cfg_select! {
    feature = "generated" => &[&classic::SOLVERS, &toroidal::SOLVERS, &superqueens::SOLVERS],
    _ => &[],
};

/// The solver for `board`, if there is one.
pub fn solver(board: &Board) -> Option<&'static Solver> {
    RANGES.iter().find_map(|range| range.find(board))
}

/// Which boards have a solver under the rules of `board`, in words.
pub fn scope(board: &Board) -> String {
    match RANGES.iter().find(|range| range.0[0].moves == *board.moves()) {
        Some(range) => range.scope(),
        None if RANGES.is_empty() => {
            "no board in a build without the `generated` feature".to_owned()
        }
        None => {
            format!("no board under `{}` here, though `solver!` compiles any rules", board.rules())
        }
    }
}

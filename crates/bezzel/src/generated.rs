//! The solvers that the library is built with. This file is slow to compile, so it holds no more.

use crate::support::{Solver, Solvers};
use crate::{Board, Rules};

// Below 9, a SIMD counter spends longer filling its batches than the loops take.
crate::solver!(mod classic, sizes = 1..=32, simd = 9..=32);
crate::solver!(mod toroidal, sizes = 9..=25, rules = toroidal);
crate::solver!(mod superqueens, sizes = 10..=22, rules = superqueens);

/// The solvers for these rules.
pub(crate) fn solvers(rules: Rules) -> &'static Solvers {
    match rules {
        Rules::Classic => &classic::SOLVERS,
        Rules::Toroidal => &toroidal::SOLVERS,
        Rules::Superqueens => &superqueens::SOLVERS,
        _ => &Solvers(&[]),
    }
}

/// The solver for `board`, if there is one.
pub(crate) fn solver(board: &Board) -> Option<&'static Solver> {
    solvers(board.rules()).find(board)
}

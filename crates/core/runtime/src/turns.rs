//! Counts the solutions that a rotation (a *turn*) of the board leaves unchanged.
//!
//! `orbits` works on any board. `folded` is faster, but only for half turns of the empty classic
//! board. Each describes a search tree, which `tree` walks on several threads.

mod folded;
mod orbits;
mod tree;

use folded::Folded;
use orbits::Orbits;

use crate::board::{full_square, is_unconstrained};
use crate::masks::Masks;
use crate::symmetry::Image;
use crate::{Board, Error, Job, Rules, error, names};

/// A turn of the board about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// By 180°.
    HalfTurn,
    /// By 90°. The board must be square.
    QuarterTurn,
}

/// How many such turns make a full one.
pub fn order(symmetry: Symmetry) -> u32 {
    match symmetry {
        Symmetry::HalfTurn => 2,
        Symmetry::QuarterTurn => 4,
    }
}

/// The turn, as what it does to squares.
pub fn image(symmetry: Symmetry) -> Image {
    match symmetry {
        Symmetry::HalfTurn => Image { transposes: false, flips: [true, true] },
        Symmetry::QuarterTurn => Image { transposes: true, flips: [false, true] },
    }
}

/// Fails unless the turn takes `board` to one of the same shape.
pub fn require(board: &Board, symmetry: Symmetry) -> Result<(), Error> {
    let (rows, columns) = (board.rows(), board.columns());
    if symmetry == Symmetry::QuarterTurn && rows != columns {
        let reason = format!("a quarter turn needs a square board, not {rows}x{columns}");
        return Err(error::unfit_board(reason));
    }
    Ok(())
}

/// Whether a symmetric placement can have this many queens. They come in twos or in fours, with one
/// more only if the board has a centre square.
pub fn fits(board: &Board, symmetry: Symmetry) -> bool {
    let has_centre = board.rows() % 2 == 1 && board.columns() % 2 == 1;
    board.queens() % order(symmetry) <= u32::from(has_centre)
}

/// What one core takes for a node of each search. Measured on boards of sizes 20 to 37.
const FOLDED_NODE_SECONDS: f64 = 16e-9;
const ORBIT_NODE_SECONDS: f64 = 37e-9;

/// The side of `board`, if the folded search can count it.
fn folded_size(board: &Board, symmetry: Symmetry) -> Option<u32> {
    let is_plain = is_unconstrained(board) && board.rules() == Rules::Classic;
    full_square(board).filter(|_| is_plain && symmetry == Symmetry::HalfTurn)
}

/// Roughly how long [`count`] takes on one core.
///
/// # Errors
///
/// If that would refuse the board.
pub fn expected_seconds(board: &Board, symmetry: Symmetry) -> Result<f64, Error> {
    require(board, symmetry)?;
    let masks = Masks::new(board)?;
    Ok(match folded_size(board, symmetry) {
        _ if !fits(board, symmetry) => 0.0,
        Some(size) => tree::expected_nodes(Folded::new(size)) * FOLDED_NODE_SECONDS,
        None => {
            tree::expected_nodes(Orbits::new(masks, image(symmetry)).root()) * ORBIT_NODE_SECONDS
        }
    })
}

/// The number of solutions of `board` that `symmetry` leaves unchanged.
pub fn count(board: &Board, symmetry: Symmetry, job: &Job) -> Result<u128, Error> {
    require(board, symmetry)?;
    let masks = Masks::new(board)?;
    match folded_size(board, symmetry) {
        _ if !fits(board, symmetry) => Ok(0),
        Some(size) => tree::sum(Folded::new(size), job),
        None => tree::sum(Orbits::new(masks, image(symmetry)).root(), job),
    }
}

/// The number of solutions of a square `board` that a reflection in its falling long diagonal leaves
/// unchanged, plus that for the rising one.
pub(crate) fn count_reflected(board: &Board, job: &Job) -> Result<u128, Error> {
    let count = |flips| {
        let image = Image { transposes: true, flips: [flips; 2] };
        tree::sum(Orbits::new(Masks::new(board)?, image).root(), job)
    };
    Ok(count(false)? + count(true)?)
}

names!(Symmetry { HalfTurn = "half-turn", QuarterTurn = "quarter-turn" });

#[test]
fn folding_agrees_with_the_search_over_orbits() {
    let job = &Job::default().with_threads(2);
    for size in 0..=19 {
        let orbits =
            Orbits::new(Masks::new(&Board::new(size).unwrap()).unwrap(), image(Symmetry::HalfTurn));
        assert_eq!(tree::sum(Folded::new(size), job), tree::sum(orbits.root(), job), "size {size}");
    }
}

#[test]
fn the_estimate_of_a_tree_is_near_its_size() {
    fn size<N: tree::Node>(node: &N) -> f64 {
        let mut nodes = 1.0;
        if node.value().is_none() {
            node.branch(|child| nodes += size(&child));
        }
        nodes
    }
    let orbits =
        |side, turn| Orbits::new(Masks::new(&Board::new(side).unwrap()).unwrap(), image(turn));
    let (half, quarter) = (orbits(16, Symmetry::HalfTurn), orbits(24, Symmetry::QuarterTurn));
    let ratios = [half.root(), quarter.root()].map(|it| size(&it) / tree::expected_nodes(it));
    let folded = size(&Folded::new(21)) / tree::expected_nodes(Folded::new(21));
    assert!(
        ratios.iter().chain([&folded]).all(|it| (0.7..1.4).contains(it)),
        "{ratios:?} {folded}"
    );
}

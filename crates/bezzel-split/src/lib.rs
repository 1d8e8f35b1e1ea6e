//! Internal to Bezzel, with no stable API: add the `bezzel` crate instead.
//!
//! The colour-split counter. Queens on squares of different colour never share a diagonal, so the
//! count is a sum, over the ways to share out the lines, of black placements times white ones.
//! `docs/colour-split.md` explains the method and the names.

#![forbid(unsafe_code)]

mod block;
mod bound;
mod cache;
mod class;
mod cost;
mod estimate;
mod geometry;
mod join;
mod lanes;
mod placements;
mod plan;
mod product;
mod reference;
mod sieve;
mod split;
mod summer;
mod tile;
mod tiling;

pub use class::{Class, Region, WEIGHT_SCALE};
pub use estimate::Estimate;
pub use split::{Part, Split};
pub use summer::Summer;
pub use tiling::{Sides, Tiling};

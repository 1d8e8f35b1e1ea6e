//! Boards, placements and values from text.
//!
//! `tokens` cuts text into numbers, words and brackets, once `comments` has taken out the block
//! comments. `lines` uses those tokens to tell each line's *shape*: a list, a row of cells, a title
//! and so on. Rows of cells are collected in a `sheet`. `spacing` decides how they are cut into
//! squares, and `drawing` makes a rectangle of symbols from them.
//!
//! A file of placements enters at `placements`, and `reader` goes through it a line at a time. It
//! sends each line to `numbers` and `lists`, or to `squares`, `grids`, `chess` or `dimacs`. A
//! placement of several lines is `pending` until it ends. Each comes out as a `claim`.
//! What is left goes to `remarks`, where `labels` tell the
//! harmless numbers from the `totals`.
//!
//! A board enters at `board`, in the format that `detect` finds: `grid`, `regions`, `queens`, `asp` or
//! `keyed`. Those with a grammar are not read by shape, as every sign in them matters. They use
//! `scanner` and `constants`. `values` reads a table of numbers, and `file` has the shared limits.

mod asp;
mod board;
mod chess;
mod claim;
mod comments;
mod constants;
mod detect;
mod dimacs;
mod drawing;
mod file;
mod grid;
mod grids;
mod keyed;
mod labels;
mod lines;
mod lists;
mod numbers;
mod options;
mod pending;
mod placements;
mod queens;
mod reader;
mod regions;
mod remarks;
mod row;
mod scanner;
mod sheet;
mod spacing;
mod squares;
mod tokens;
mod totals;
mod values;

pub use board::{BoardReader, read_board};
pub use claim::{Claim, ClaimLines};
pub use file::BoardFile;
pub use labels::Meaning;
pub use options::Options;
pub use placements::{
    IN_DOUBT, Ignored, MAX_PLACEMENT_BYTES, doubt, no_placement, read_placements, with_text,
};
pub use reader::{Summary, placements};
pub use totals::Total;
pub use values::{ValuesFile, read_values};

//! Internal to Bezzel, with no stable API: install `bezzel-cli` instead.
//!
//! Text to boards and placements, and answers to text and pictures.

#![forbid(unsafe_code)]

mod error;
pub mod read;
mod scanner;
mod text;
pub mod write;

pub use error::ParseError;
pub use scanner::{Located, Scanner};
pub use text::Text;

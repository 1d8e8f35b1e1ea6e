//! Internal to Bezzel, with no stable API: install `bezzel-cli` instead.
//!
//! This crate implements `bezzel judge`. An online judge is a site that runs submitted programs on
//! hidden inputs, and a *task* is one of its problems. For each N-Queens task, a [`Judge`] can
//! print the expected output for an input and generate random inputs. For some, it can write a
//! program to submit. A [`Tester`] runs someone's [`Program`] on generated inputs, and if that
//! fails, shrinks the input to a small one that still fails. The crate uses only the documented API
//! of `bezzel`.
//!
//! Each task is one file in `tasks/` that fills in the struct in `task.rs`; `tasks/p1562.rs` is a
//! short one to start with. `judge.rs` wraps a task as the public [`Judge`]. The other files are
//! what the tasks share:
//!
//! - To answer an input, `reader.rs` parses numbers and grids, and `session.rs` runs the searches
//!   and prints the results.
//! - To generate an input, `draw.rs` makes random cases. `case.rs` defines a case, with the ways to
//!   print it and to shrink it.
//! - To test a program, `tester.rs` and `tester/` run it, shrink a failure and write the report.
//!   `comparison.rs` decides whether an output is right, and `limits.rs` has time and memory.
//! - To write a program to submit, `source.rs` joins the task's `main` to generated search
//!   functions and to the files in `pieces/`. Those in C++ and Python are whole files in `answers/`.

#![forbid(unsafe_code)]
#![cfg_attr(not(any(unix, windows)), allow(dead_code, reason = "there is no tester"))]

mod case;
mod comparison;
mod draw;
mod error;
mod judge;
mod limits;
mod reader;
mod session;
mod source;
mod task;
mod tasks;
#[cfg(any(unix, windows))]
mod tester;

pub use error::Error;
pub use judge::Judge;
pub use limits::{Limits, Mebibytes, Usage};
pub use session::Context;
pub use source::Language;
#[cfg(any(unix, windows))]
pub use tester::{Failure, Program, Report, Tester, Verdict};

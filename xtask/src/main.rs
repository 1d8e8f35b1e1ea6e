//! Project chores: `cargo xtask --help` lists them.

#![forbid(unsafe_code)]

mod bench;
mod workspace;

use clap::Parser;

/// Bezzel's project chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build in release, and compare the solvers with each other and with outside programs
    Bench(bench::Bench),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
    }
}

//! The subcommands, a file each.

mod best;
mod check;
mod count;
mod devices;
mod emit;
mod export;
mod grade;
mod heat;
mod judge;
mod list;
mod manual;
mod puzzle;
mod rank;
mod run;
mod safe;
mod sample;
mod selftest;
mod solve;
mod trace;

use bezzel::Simd;
use clap::Subcommand;

use crate::choices::DeviceChoice;
use crate::failure::Outcome;

// Building the options of every command would be a tenth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Count the solutions
    Count(count::Count),
    /// List the solutions in lexicographic order
    List(list::List),
    /// Find one solution, or prove that there is none
    Solve(solve::Solve),
    /// Find the solution on the largest or smallest sum of given values
    Best(best::Best),
    /// Give the place of each solution in a file in the order of `list`
    Rank(rank::Rank),
    /// Draw solutions uniformly at random
    Sample(sample::Sample),
    /// Count the solutions that use each square
    Heat(heat::Heat),
    /// Count the squares that no placed queen attacks
    Safe(safe::Safe),
    /// Say whether each placement in a file is a solution
    Check(check::Check),
    /// Grade what many programs printed for one board
    Grade(grade::GradeFiles),
    /// Show a textbook search step by step
    Trace(trace::Trace),
    /// Make a board that has exactly one solution
    Puzzle(puzzle::Puzzle),
    /// Print the board as a formula for a SAT, pseudo-Boolean or integer solver
    Export(export::Export),
    /// Answer an online judge's input in its expected format
    Judge(judge::Judge),
    /// Print the Rust that the solver! macro generates
    Emit(emit::Emit),
    /// Watch, join, audit or schedule a count that is stored with `count --run`
    #[command(subcommand)]
    Run(run::RunCommand),
    /// Test each engine and instruction set against known counts and each other
    Selftest(DeviceChoice),
    /// List the devices that can count, with their names for `--device`
    Devices,
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page, as roff
    Man,
}

impl Command {
    /// `root` describes the whole program, for its manual.
    pub(crate) fn run(self, simd: Simd, root: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Count(command) => command.run(simd),
            Self::List(command) => command.run(simd),
            Self::Solve(command) => command.run(simd),
            Self::Best(command) => command.run(simd),
            Self::Rank(command) => command.run(simd),
            Self::Sample(command) => command.run(simd),
            Self::Heat(command) => command.run(simd),
            Self::Safe(command) => command.run(),
            Self::Check(command) => command.run(simd),
            Self::Grade(command) => command.run(simd),
            Self::Trace(command) => command.run(),
            Self::Puzzle(command) => command.run(simd),
            Self::Export(command) => command.run(),
            Self::Judge(command) => command.run(simd),
            Self::Emit(command) => command.run(simd),
            Self::Run(command) => command.run(simd),
            Self::Selftest(device) => selftest::run(device, simd),
            Self::Devices => devices::run(),
            Self::Completions(command) => command.run(root()),
            Self::Man => manual::man_page(root()),
        }
    }
}

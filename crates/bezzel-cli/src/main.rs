//! The `bezzel` command. It parses arguments, calls the `bezzel` library, and prints the result.
//!
//! `commands` has a file for each subcommand. They share their arguments: `board` is the BOARD
//! argument with its options, `placements` is a file of queens to check or rank, `input` reads a
//! file or standard input, and `choices` has the values of options such as `--engine`.
//!
//! Only the *answer* goes to standard output, through `output`, or through `solutions` if there are
//! many, so that scripts can read it. All else goes to standard error: `messages`, the bar of
//! `progress`, and the remarks of `run_report` on a *run*, which is a long count that is stored in
//! a directory. `proof` writes the files of `--proof`.
//!
//! A subcommand returns an exit status or a `Failure`, which `failure` turns into a message and an
//! exit code. `signals` decides how Ctrl-C and other signals end the program.

#![forbid(unsafe_code)]

mod board;
mod choices;
mod commands;
mod estimate;
mod failure;
mod hints;
mod input;
mod messages;
mod output;
mod placements;
mod progress;
mod proof;
mod run_report;
mod signals;
mod solutions;

use std::process::ExitCode;

use bezzel::Simd;
use clap::{CommandFactory, Parser};

use crate::choices::described;
use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  bezzel count 18                      How many solutions
  bezzel list 8 --limit 3              The first three, in order
  bezzel count 8 --block 1,1           With a square forbidden
  bezzel solve board.param             One solution, or a proof that there is none
  bezzel safe 12x13 --place 10,4       Squares that no queen attacks
  bezzel trace 4 --first               Backtracking, step by step
  bezzel judge p1219 input.txt         A judge's file in, its expected output out
  bezzel count 24 --run q24            A long count that can be stopped and resumed
  bezzel emit 8                        The solver that the macro generates";

/// Counts, lists, solves and checks N-Queens boards.
///
/// Rows and columns count from 1 at the top left. Answers go to standard output, and nothing else
/// does.
#[derive(Parser)]
#[command(name = "bezzel", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Which vector instructions to use
    #[arg(long, global = true, default_value_t, display_order = 100)]
    #[arg(value_parser = described([
        (Simd::Auto, "The best that this processor has"),
        (Simd::Portable, "Plain code that runs everywhere"),
        (Simd::Avx2, "AVX2, even where there is AVX-512"),
    ]))]
    simd: Simd,
}

fn main() -> ExitCode {
    signals::catch_file_limit();
    let Cli { command, simd } = Cli::parse();
    // Watching for signals takes a thread, and a short listing ends sooner than one starts. So
    // `list` installs the handlers itself, and only if it may take long.
    if !matches!(command, Command::List(_)) {
        signals::install();
    }
    let outcome = simd.require().map_err(Into::into).and_then(|()| command.run(simd, Cli::command));
    if Simd::failed_check() {
        messages::warn(
            "this processor's vector instructions gave a wrong answer in a check, so the portable code ran instead",
        );
    }
    ExitCode::from(outcome.unwrap_or_else(failure::Failure::report) as u8)
}

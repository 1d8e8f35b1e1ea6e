//! The program that `cargo xtask bench` builds in release mode and starts for each measurement. It
//! runs one method on one problem, and prints the answer. Some subcommands instead print an input
//! file for a benchmark.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bezzel::formats::{BoardFormat, BoardReader};
use bezzel::{Board, Outcome, Placement, Rules, Solver, Square};
use bezzel_benches::{Method, blocked_board, cnf, crowded_board, textbook};
use clap::Parser;

#[derive(Parser)]
enum Job {
    /// Print the count, and the seconds that it takes
    Count {
        method: Method,
        size: u32,
        #[arg(long, default_value_t = 0)]
        blocked: u32,
        #[arg(long, default_value_t = 1)]
        threads: usize,
        #[arg(long, default_value_t = Rules::Classic)]
        rules: Rules,
        #[arg(long, conflicts_with = "blocked")]
        columns: Option<u32>,
        #[arg(long)]
        queens: Option<u32>,
        /// Use no symmetry but the mirror
        #[arg(long, conflicts_with_all = ["blocked", "rules", "columns", "queens"])]
        mirror: bool,
    },
    /// Print the number of solutions with a hash of them, and the seconds that listing takes
    List { method: Method, size: u32 },
    /// Print whether a board can be solved, and the seconds that one thread takes to tell
    Solve { file: PathBuf },
    /// Print a board as a formula for a SAT solver
    Cnf { file: PathBuf },
    /// Answer P1219 the textbook's way
    P1219 { size: u32 },
    /// Answer P1562 the textbook's way
    P1562 { file: PathBuf },
    /// Answer P2105 the textbook's way
    P2105 { file: PathBuf },
    /// Print a value from 1 to 99 for each square
    Values { size: u32 },
    /// Print an input for P1562
    P1562Input { size: u32, blocked: u32 },
    /// Print an input for P2105, with the board transposed if asked
    P2105Input {
        size: u32,
        queens: u32,
        #[arg(long)]
        transposed: bool,
    },
}

fn main() -> Result<()> {
    match Job::parse() {
        Job::Count { method, size, blocked, threads, rules, columns, queens, mirror } => {
            let mut board = match columns {
                Some(columns) => Board::rectangle(size, columns)?,
                None => blocked_board(size, blocked)?,
            };
            board.set_rules(rules)?;
            if let Some(queens) = queens {
                board.set_queens(queens);
            }
            let count = if mirror && size > 1 { Method::count_by_mirror } else { Method::count };
            time(|| Ok(count(method, black_box(&board), threads)?.to_string()))?;
        }
        Job::List { method, size } => {
            let board = Board::new(size)?;
            time(|| {
                method.list(black_box(&board)).map(|(count, hash)| format!("{count} {hash:x}"))
            })?;
        }
        Job::Solve { file } => {
            let (board, solver) = (load(&file, None)?, Solver::new().threads(1));
            time(|| {
                let found = matches!(solver.solve(&board)?, Outcome::Found(_));
                Ok(if found { "SATISFIABLE" } else { "UNSATISFIABLE" }.to_owned())
            })?;
        }
        Job::Cnf { file } => cnf::write(&mut std::io::stdout().lock(), &load(&file, None)?)?,
        Job::P1219 { size } => {
            let (board, mut printed) = (Board::new(size)?, 0);
            let _ = textbook::visit(&board, |columns| {
                println!("{}", columns.iter().copied().collect::<Placement>());
                printed += 1;
                if printed < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            println!("{}", textbook::count(&board));
        }
        Job::P1562 { file } => {
            println!("{}", textbook::count(&load(&file, Some(BoardFormat::P1562))?))
        }
        Job::P2105 { file } => {
            println!("{}", textbook::safe_squares(&load(&file, Some(BoardFormat::P2105))?))
        }
        Job::Values { size } => {
            let mut rng = fastrand::Rng::with_seed(size.into());
            for _ in 0..size {
                let row: Vec<String> = (0..size).map(|_| rng.u8(1..=99).to_string()).collect();
                println!("{}", row.join(" "));
            }
        }
        Job::P1562Input { size, blocked } => {
            let board = blocked_board(size, blocked)?;
            println!("{size}");
            for row in 0..size {
                let cell = |column| if board.allows(Square::new(row, column)) { '*' } else { '.' };
                println!("{}", (0..size).map(cell).collect::<String>());
            }
        }
        Job::P2105Input { size, queens, transposed } => {
            let board = crowded_board(size, queens)?;
            println!("{size} {size} {}", board.placed().len());
            for Square { row, column } in board.placed() {
                let (first, second) = if transposed { (column, row) } else { (row, column) };
                println!("{} {}", first + 1, second + 1);
            }
        }
    }
    Ok(())
}

fn load(file: &Path, format: Option<BoardFormat>) -> Result<Board> {
    let reader = format.into_iter().fold(BoardReader::new(), BoardReader::format);
    Ok(reader.read(std::fs::read(file)?)?.board)
}

/// Prints the answer of `job`, and on the last line its mean time in seconds. A quick job is
/// repeated for 30 ms, so that the time is accurate.
fn time(job: impl Fn() -> Result<String>) -> Result<()> {
    let started = Instant::now();
    let (answer, mut runs) = (job()?, 1);
    while started.elapsed() < Duration::from_millis(30) {
        ensure!(job()? == answer, "the answer changed between two runs");
        runs += 1;
    }
    println!("{answer}\n{}", started.elapsed().as_secs_f64() / f64::from(runs));
    Ok(())
}

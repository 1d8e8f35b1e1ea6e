//! The generated code, and the engines side by side, for the view Code.

use std::time::Duration;

use bezzel::{Board, Counter, Device, Engine, Simd};
use serde_json::{Value, json};
use web_time::Instant;

use crate::{Result, tell};

/// A browser's clock is coarse, and it optimises a function only once that has run for a while. So a
/// quick method is repeated for this long, twice, and the second round counts.
const ROUND: Duration = Duration::from_millis(150);

pub(crate) fn expansion(board: &Board) -> Result {
    let mut shape = Board::rectangle(board.rows(), board.columns())?;
    Ok(bezzel::emit::module_for(shape.set_rules(board.rules())?.set_queens(board.queens()))?.into())
}

/// Times each method on the empty board, the usual winner first.
pub(crate) fn race(size: u32) -> Result {
    let by = |engine| Counter::new().threads(1).engine(engine);
    let entries = [
        ("split", Some(by(Engine::Split))),
        ("batches", Some(by(Engine::Generated))),
        ("loops", Some(by(Engine::Generated).simd(Simd::Portable))),
        ("bitmasks", Some(by(Engine::Generic))),
        ("arrays", None),
    ];
    let (board, mut results) = (Board::new(size)?, json!({}));
    for (name, counter) in entries {
        let run = || counter.as_ref().map_or_else(|| Ok(by_arrays(size)), |it| it.count(&board));
        let (mut count, mut time) = round(run)?;
        if time < 4 * ROUND {
            (count, time) = round(run)?;
        }
        results[name] = json!({ "count": count.to_string(), "seconds": time.as_secs_f64() });
        tell(&results);
    }
    Ok(results)
}

/// The count, and the mean time that it took.
fn round(run: impl Fn() -> std::result::Result<u128, bezzel::Error>) -> Result<(u128, Duration)> {
    let (started, mut runs) = (Instant::now(), 0);
    loop {
        let count = run()?;
        runs += 1;
        if started.elapsed() >= ROUND {
            return Ok((count, started.elapsed() / runs));
        }
    }
}

/// The textbook's search, with a flag for each column and diagonal. Like `generic`, it tries half
/// of the first row, and counts the mirror images too.
fn by_arrays(size: u32) -> u128 {
    fn fill(size: usize, row: usize, taken: &mut [bool]) -> u128 {
        if row == size {
            return 1;
        }
        if row == 4 {
            // WebKit can end a worker only while it runs JavaScript, as the clock does.
            std::hint::black_box(Instant::now());
        }
        let mut count = 0;
        for column in 0..if row == 0 { size.div_ceil(2) } else { size } {
            let lines = [column, size + row + column, 4 * size + row - column];
            if lines.iter().all(|&line| !taken[line]) {
                lines.iter().for_each(|&line| taken[line] = true);
                let images = if row == 0 && 2 * column + 1 < size { 2 } else { 1 };
                count += images * fill(size, row + 1, taken);
                lines.iter().for_each(|&line| taken[line] = false);
            }
        }
        count
    }
    fill(size as usize, 0, &mut vec![false; 5 * size as usize])
}

pub(crate) fn self_test() -> Result {
    let row = |trial: bezzel::Trial| {
        json!({
            "engine": trial.engine.to_string(), "instructions": trial.instruction_set,
            "boards": trial.boards, "fault": trial.fault,
        })
    };
    Ok(Value::from_iter(bezzel::self_test(Device::Cpu, Simd::Auto)?.into_iter().map(row)))
}

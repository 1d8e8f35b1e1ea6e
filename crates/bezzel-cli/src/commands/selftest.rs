//! `bezzel selftest`.

use std::io::Write;

use bezzel::{Board, Counter, Engine, Error, Simd, Square};
use bezzel_runs::published_count;

use crate::failure::{Failure, Outcome, Status};
use crate::output::answer;

const RANDOM_BOARDS: usize = 120;

pub(crate) fn run(simd: Simd) -> Outcome {
    let reference = Counter::new().engine(Engine::Generic).threads(1);
    let mut random = Vec::new();
    for board in random_boards()? {
        random.push((reference.count(&board)?, board));
    }
    let mut runs =
        vec![(Engine::Generic, Simd::Portable, 14), (Engine::Pruning, Simd::Portable, 12)];
    for simd in [Simd::Auto, Simd::Portable].into_iter().skip(usize::from(simd == Simd::Portable)) {
        runs.extend([(Engine::Generated, simd, 14), (Engine::Split, simd, 17)]);
    }
    let mut passed = true;
    answer(|out| {
        for (engine, simd, largest) in runs {
            let counter = Counter::new().engine(engine).simd(simd);
            let instruction_set = counter.forecast(&Board::new(largest)?)?.instruction_set;
            let mut cases = random.clone();
            for (size, known) in
                (0..=largest).filter_map(|size| Some((size, published_count(size)?)))
            {
                cases.push((known, Board::new(size)?));
            }
            let fault =
                cases.iter().find_map(|(expected, board)| fault(&counter, board, *expected));
            passed &= fault.is_none();
            let verdict = fault.unwrap_or_else(|| {
                format!("ok: sizes 0 to {largest} and {RANDOM_BOARDS} blocked boards")
            });
            writeln!(out, "{:<10} {instruction_set:<9} {verdict}", engine.to_string())?;
            out.flush()?;
        }
        Ok(())
    })?;
    if passed && !Simd::failed_check() {
        return Ok(Status::Answered);
    }
    Err(Failure::Message(
        Status::CheckFailed,
        "the self-test failed, so do not trust this build on this machine".to_owned(),
    ))
}

fn fault(counter: &Counter, board: &Board, expected: u128) -> Option<String> {
    let found = match counter.count(board) {
        Ok(count) if count == expected => return None,
        Ok(count) => count.to_string(),
        Err(error) => error.to_string(),
    };
    let (size, blocked) = (board.rows(), board.blocked().len());
    Some(format!(
        "FAILED: size {size} with {blocked} blocked squares should give {expected}, not {found}"
    ))
}

/// Larger boards are more heavily blocked, so that every size is quick.
fn random_boards() -> Result<Vec<Board>, Error> {
    let mut rng = fastrand::Rng::with_seed(1848);
    let board = |index: usize| {
        let size = 4 + index as u32 % 11;
        let mut board = Board::new(size)?;
        for _ in 0..size * size * size.saturating_sub(10) / 12 + rng.u32(..size) {
            board.block(Square::new(rng.u32(..size), rng.u32(..size)))?;
        }
        Ok(board)
    };
    (0..RANDOM_BOARDS).map(board).collect()
}

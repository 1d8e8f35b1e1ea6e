//! Testing this build on this machine.

use bezzel_runtime::published_count;

use crate::{Board, Counter, Device, Engine, Error, Simd, Square};

const RANDOM_BOARDS: usize = 120;

/// How one engine fared on one instruction set in a [`self_test`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Where it ran.
    pub device: Device,
    /// The engine.
    pub engine: Engine,
    /// `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub instruction_set: &'static str,
    /// How many boards it was given.
    pub boards: usize,
    /// Its first wrong answer in words, if it gave one.
    pub fault: Option<String>,
}

/// Tests each engine of `device` against published counts, and against the generic one on blocked
/// boards, with the portable code and with what `simd` chooses. It takes a few seconds.
///
/// ```no_run
/// use bezzel::{Device, Simd};
///
/// let trials = bezzel::self_test(Device::Cpu, Simd::Auto)?;
/// assert!(trials.iter().all(|trial| trial.fault.is_none()) && !Simd::failed_check());
/// # Ok::<(), bezzel::Error>(())
/// ```
///
/// # Errors
///
/// If the generic engine fails, so that nothing can be compared with it, or the device is missing or
/// fails the test that precedes every count.
pub fn self_test(device: Device, simd: Simd) -> Result<Vec<Trial>, Error> {
    let random = random_cases()?;
    let trial = |engine, simd, largest| {
        trial(&Counter::new().device(device).engine(engine).simd(simd), largest, &random)
    };
    if device != Device::Cpu {
        return Ok(vec![trial(Engine::Split, simd, 16)?]);
    }
    let mut trials =
        vec![trial(Engine::Generic, Simd::Portable, 14)?, trial(Engine::Few, Simd::Portable, 10)?];
    for simd in [simd, Simd::Portable].into_iter().skip(usize::from(simd == Simd::Portable)) {
        if cfg!(feature = "generated") {
            trials.push(trial(Engine::Generated, simd, 14)?);
        }
        trials.push(trial(Engine::Batched, simd, 14)?);
        trials.push(trial(Engine::Pruning, simd, 13)?);
        trials.push(trial(Engine::Split, simd, 17)?);
    }
    Ok(trials)
}

/// A board and its number of solutions.
type Case = (Board, u128);

fn trial(counter: &Counter, largest: u32, random: &[Case]) -> Result<Trial, Error> {
    let Counter { device, engine, .. } = *counter;
    let instruction_set = counter.forecast(&Board::new(largest)?)?.instruction_set;
    let mut cases = random.to_vec();
    for (size, known) in (0..=largest).filter_map(|size| Some((size, published_count(size)?))) {
        cases.push((Board::new(size)?, known));
    }
    let fault = cases.iter().find_map(|case| fault(counter, case));
    Ok(Trial { device, engine, instruction_set, boards: cases.len(), fault })
}

fn fault(counter: &Counter, (board, expected): &Case) -> Option<String> {
    let found = match counter.count(board) {
        Ok(count) if count == *expected => return None,
        Ok(count) => count.to_string(),
        Err(error) => error.to_string(),
    };
    let (size, blocked) = (board.rows(), board.blocked().len());
    Some(format!("size {size} with {blocked} blocked squares should give {expected}, not {found}"))
}

/// Larger boards are more heavily blocked, so that every size is quick.
fn random_cases() -> Result<Vec<Case>, Error> {
    let reference = Counter::new().engine(Engine::Generic).threads(1);
    let mut rng = fastrand::Rng::with_seed(1848);
    let case = |index: usize| {
        let size = 4 + index as u32 % 11;
        let mut board = Board::new(size)?;
        for _ in 0..size * size * size.saturating_sub(10) / 12 + rng.u32(..size) {
            board.block(Square::new(rng.u32(..size), rng.u32(..size)))?;
        }
        let count = reference.count(&board)?;
        Ok((board, count))
    };
    (0..RANDOM_BOARDS).map(case).collect()
}

#[test]
fn a_wrong_count_is_a_fault() {
    let wrong = [(Board::new(5).unwrap(), 11)];
    let counter = Counter::new().engine(Engine::Generic).simd(Simd::Portable);
    let fault = trial(&counter, 4, &wrong).unwrap().fault;
    assert_eq!(fault.as_deref(), Some("size 5 with 0 blocked squares should give 11, not 10"));
}

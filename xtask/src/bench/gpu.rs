//! The table that compares a GPU with the processor.

use anyhow::{Context, Result};

use super::jobs::{case, empty_board, entry};
use super::measure::{Case, Kind, Table};
use crate::known::LARGEST_KNOWN;
use crate::workspace::{cargo, command, output, target_directory};

/// A software driver would take minutes for a count past this size, and hours for a unit.
const LARGEST_IN_SOFTWARE: u32 = 18;

/// A size that is too large to count whole is timed on `stripes`, each from another class. A stripe
/// is the few consecutive units that a run gives to one thread.
pub(super) fn table(gpu: usize, sizes: &[u32], stripes: usize) -> Result<Table> {
    let build = "build --release --package=bezzel-gpu --features=gpu --example=timing";
    output(&mut cargo(build))?;
    let program = target_directory()?.join("release/examples/timing");
    let program = program.with_extension(std::env::consts::EXE_EXTENSION);
    let described = output(&mut command(&program, &format!("{gpu} name")))?;
    let (kind, name) = described.trim().split_once(' ').context("the GPU has no name")?;

    let timed = |name, kind, words: String| entry(name, kind, &program, &format!("{gpu} {words}"));
    let on_gpu = |size, words| {
        (kind != "software" || size <= LARGEST_IN_SOFTWARE)
            .then(|| timed("GPU", Kind::SelfTimed, words))
    };
    let whole = |size: u32| {
        let on_cpu = [("one core", 1), ("all cores", 0)].map(|(name, threads)| {
            timed(name, Kind::SelfTimed, format!("count cpu {size} {threads}"))
        });
        empty_board(size, on_cpu.into_iter().chain(on_gpu(size, format!("count gpu {size} 4"))))
    };
    let stripe = |size: u32, nth: usize| {
        let on = |device| format!("stripe {device} {size} {nth}");
        let entries = [
            Some(timed("one core", Kind::SelfTimed, on("cpu"))),
            on_gpu(size, on("gpu")),
            Some(timed("the host's share", Kind::Variant("idle"), on("host"))),
        ];
        case(format!("n = {size}, stripe {nth}"), None, entries.into_iter().flatten())
    };
    let of_size = |&size: &u32| -> Vec<Case> {
        if size > LARGEST_KNOWN {
            (1..=stripes).map(|nth| stripe(size, nth)).collect()
        } else {
            vec![whole(size)]
        }
    };
    let cases = sizes.iter().flat_map(of_size).collect();
    Ok(Table { title: format!("The processor and {name}"), cases, totals: false })
}

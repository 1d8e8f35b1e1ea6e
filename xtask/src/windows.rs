//! `cargo xtask windows`: builds the command for Windows with MinGW, and tests it under Wine.

use std::path::Path;

use anyhow::{Context, Result};

use crate::workspace::{cargo, command, run, target_directory};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// These start `rustc`, which Wine does not have.
const NEEDING_RUSTC: [&str; 3] = ["a_standalone_program", "sources::", "common_mistakes"];

pub(crate) fn test() -> Result<()> {
    let folder = target_directory()?.join("wine");
    std::fs::create_dir_all(&folder)?;
    build_random_library(&folder).context("this needs MinGW: see docs/architecture.md")?;
    run(cargo("test --locked --no-fail-fast --tests --package=bezzel-cli --package=bezzel-judges")
        .args(["--target", TARGET, "--"])
        .args(NEEDING_RUSTC.map(|name| format!("--skip={name}")))
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .env("WINEPREFIX", folder.join("prefix"))
        .env("WINEPATH", &folder)
        .env("WINEDEBUG", "-all"))
}

/// Rust's standard library needs `ProcessPrng`, which Wine 8 lacks. An older function does the same.
fn build_random_library(folder: &Path) -> Result<()> {
    let exports = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";
    std::fs::write(folder.join("random.def"), exports)?;
    let words = "-shared random.def -o bcryptprimitives.dll";
    run(command("x86_64-w64-mingw32-gcc", words).current_dir(folder))
}

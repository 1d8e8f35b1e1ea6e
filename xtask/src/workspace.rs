//! Running cargo and other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// `program`, with the arguments that `words` has between its spaces.
pub(crate) fn command(program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    command
}

/// Cargo, in the workspace's root.
pub(crate) fn cargo(words: &str) -> Command {
    let mut cargo = command(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), words);
    cargo.current_dir(root());
    cargo
}

/// Clippy and rustdoc, for a crate that the workspace's own checks see as empty.
pub(crate) fn linters(package: &str) -> [Command; 2] {
    let mut doc = cargo(&format!("doc --locked {package} --no-deps --document-private-items"));
    doc.env("RUSTDOCFLAGS", "--deny warnings");
    [cargo(&format!("clippy --locked {package} -- --deny=warnings")), doc]
}

/// Runs `command` to its end, and lets it print.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// Runs `command` to its end, and returns what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What cargo says of the workspace's own packages.
pub(crate) fn metadata() -> Result<serde_json::Value> {
    let text = output(&mut cargo("metadata --no-deps --format-version=1"))?;
    Ok(serde_json::from_str(&text)?)
}

pub(crate) fn target_directory() -> Result<PathBuf> {
    Ok(metadata()?["target_directory"].as_str().context("cargo names no target directory")?.into())
}

/// Builds every binary of the workspace but this one in release, and returns the path of `name`.
/// Building them apart would give their dependencies other features, and compile the solvers twice.
pub(crate) fn release_binary(name: &str) -> Result<PathBuf> {
    output(&mut cargo("build --release --workspace --exclude=xtask --bins"))?;
    Ok(target_directory()?.join("release").join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
}

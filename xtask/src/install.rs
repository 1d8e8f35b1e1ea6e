//! `cargo xtask install`: the three ways in which Bezzel reaches people, each outside the checkout.
//!
//! Neither `.cargo/config.toml` nor the workspace's profiles apply there, so the installed binaries
//! are timed against the checkout's own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::known::SOLUTIONS;
use crate::workspace::{cargo, command, metadata, output, release_binary, root, target_directory};

const SIZE: usize = 18;

/// Far above the noise, and far below what losing the vector instructions costs.
const SLOWEST_RATIO: f64 = 1.5;

const OUTSIDE_PROGRAM: &str = r#"
bezzel::solver!(mod ten, size = 10);

fn main() -> Result<(), bezzel::Error> {
    let generated = ten::count(&bezzel::FixedBoard::new());
    println!("{generated} {}", bezzel::count(&bezzel::Board::new(18)?)?);
    Ok(())
}
"#;

pub(crate) fn run() -> Result<()> {
    let (scratch, own) = (TempDir::new()?, release_binary("bezzel")?);
    let scratch = scratch.path();
    let outside_cargo = |words: &str| {
        let mut cargo = cargo(words);
        cargo.current_dir(scratch).env("CARGO_TARGET_DIR", scratch.join("target"));
        cargo
    };

    let url = format!("file://{}", root().display());
    output(outside_cargo("install --locked --root=git bezzel-cli --git").arg(url))?;
    compare("cargo install --git (the last commit)", &scratch.join("git/bin/bezzel"), &own)?;

    let packages = unpack_packages(scratch)?;
    let find =
        |wanted| packages.iter().find(|(name, _)| name == wanted).context("a package is missing");
    // The patches stand in for the registry, which would serve the same files.
    let siblings = packages.iter().filter(|(name, _)| name != "bezzel-cli");
    let patches: String =
        siblings.map(|(name, path)| format!("{name}.path = {path:?}\n")).collect();
    fs::write(scratch.join("patches.toml"), format!("[patch.crates-io]\n{patches}"))?;
    let patched = format!("--config={}", scratch.join("patches.toml").display());
    let cli = &find("bezzel-cli")?.1;
    output(outside_cargo("install --root=packaged --path").arg(cli).arg(&patched))?;
    compare("cargo install, from the packages", &scratch.join("packaged/bin/bezzel"), &own)?;

    let (user, library) = (scratch.join("user"), &find("bezzel")?.1);
    fs::create_dir_all(user.join("src"))?;
    fs::write(user.join("src/main.rs"), OUTSIDE_PROGRAM)?;
    fs::write(
        user.join("Cargo.toml"),
        format!(
            "[package]\nname = \"user\"\nedition = \"2021\"\n[dependencies]\nbezzel.path = {library:?}\n"
        ),
    )?;
    let printed = output(outside_cargo("run --release").arg(patched).current_dir(user))?;
    ensure!(printed == format!("{} {}\n", SOLUTIONS[10], SOLUTIONS[18]), "it printed {printed}");
    println!("An outside crate with one dependency: the library and the macro work");
    Ok(())
}

/// Packages every published crate, and returns the name and the unpacked directory of each.
fn unpack_packages(scratch: &Path) -> Result<Vec<(String, PathBuf)>> {
    let unpublished = ["xtask", "bezzel-benches", "bezzel-py", "bezzel-wasm"];
    let unpublished = unpublished.map(|name| format!("--exclude={name}"));
    output(cargo("package --workspace --no-verify --allow-dirty").args(unpublished))?;
    let metadata = metadata()?;
    let members = metadata["packages"].as_array().context("cargo lists no packages")?;
    let archives = target_directory()?.join("package");
    let unpack = |package: &Value| {
        let (name, version) =
            package["name"].as_str().zip(package["version"].as_str()).context("no name")?;
        let archive = archives.join(format!("{name}-{version}.crate"));
        output(command("tar", "-xzf").arg(archive).current_dir(scratch))?;
        Ok((name.to_owned(), scratch.join(format!("{name}-{version}"))))
    };
    members.iter().filter(|package| package["publish"].is_null()).map(unpack).collect()
}

fn compare(route: &str, installed: &Path, own: &Path) -> Result<()> {
    let count = |binary: &Path| {
        let words = format!("count {SIZE} --threads 1 --format json");
        let answer: Value = serde_json::from_str(&output(&mut command(binary, &words))?)?;
        let known = SOLUTIONS[SIZE].to_string();
        ensure!(answer["count"] == known, "{route} gives {answer}");
        answer["seconds"].as_f64().context("no time was printed")
    };
    let mut best = [f64::INFINITY; 2];
    for _ in 0..7 {
        best = [best[0].min(count(installed)?), best[1].min(count(own)?)];
    }
    let ratio = best[0] / best[1];
    println!("{route}: Q({SIZE}) is right, in {ratio:.2} times the time of the checkout's build");
    ensure!(ratio < SLOWEST_RATIO, "{route} is too slow");
    Ok(())
}

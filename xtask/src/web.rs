//! `cargo xtask web`: builds the page as one HTML file, and serves, checks or times it.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::workspace::{
    cargo, command, linters, output, release_binary, root, run, target_directory,
};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Args)]
#[group(multiple = false)]
pub(crate) struct Web {
    /// Then serve it on the loopback address, until Ctrl-C
    #[arg(long)]
    serve: bool,

    /// Then run its linters, and its tests in Chromium and Firefox
    #[arg(long)]
    test: bool,

    /// Then time it in Chromium, beside plain JavaScript and the native command
    #[arg(long)]
    bench: bool,
}

impl Web {
    pub(crate) fn run(self) -> Result<()> {
        let target = target_directory()?;
        let folder = target.join("web");
        require_tools()?;
        build_engine(&target)?;
        let npm = |words: &str| npm(&folder, words);
        output(&mut npm("ci --no-audit --no-fund --loglevel=error"))?;
        output(&mut npm("run build"))?;
        println!("{}", folder.join("index.html").display());

        if self.serve {
            run(&mut npm("run serve"))?;
        } else if self.test {
            linters(&format!("--package=bezzel-wasm --target={TARGET}"))
                .iter_mut()
                .try_for_each(run)?;
            run(&mut npm("run lint"))?;
            // This builds the command with the features of `cargo test`, so the two share a build.
            run(&mut cargo("test --locked --workspace --no-run --test=it"))?;
            run(npm("run test").env("BEZZEL", target.join("debug/bezzel")))?;
        } else if self.bench {
            run(npm("run bench").env("BEZZEL", release_binary("bezzel")?))?;
        }
        Ok(())
    }
}

/// npm in the page's directory, with the `folder` that the page is built into.
fn npm(folder: &Path, words: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, "--silent");
    npm.current_dir(root().join("web")).env("PAGE_FOLDER", folder).args(words.split(' '));
    npm
}

fn require_tools() -> Result<()> {
    output(&mut npm(root(), "--version"))
        .context("the page needs Node.js 20.19 or later, with npm: see https://nodejs.org")?;
    let libraries = output(command("rustc", "--print=target-libdir --target").arg(TARGET))?;
    anyhow::ensure!(
        Path::new(libraries.trim()).exists(),
        "the page needs Rust's WebAssembly target: run `rustup target add {TARGET}`"
    );
    Ok(())
}

/// Compiles the engine, and writes it with its bindings to `web/generated`.
fn build_engine(target: &Path) -> Result<()> {
    // These replace any flags of the environment, which are meant for native code. The stack is as
    // large as the command's.
    let flags = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"].join("\x1f");
    let build = format!("build --locked --release --package=bezzel-wasm --target={TARGET}");
    run(cargo(&build).env("CARGO_ENCODED_RUSTFLAGS", flags))?;
    run(cargo("run --locked --package=xtask --bin=bindgen --features=bindgen --")
        .arg(target.join(TARGET).join("release/bezzel_wasm.wasm"))
        .arg("web/generated"))
}

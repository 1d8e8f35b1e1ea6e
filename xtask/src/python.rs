//! `cargo xtask python`: builds and checks the Python package, in an environment of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::workspace::{command, linters, root, run, target_directory};

/// Leaves out the generated solvers, which are most of the time to compile and change no answer.
const QUICK: &str = "--no-default-features";

/// The judges' short answers, which are linted along with the package.
const ANSWERS: &str = "../text/judges/answers";

#[derive(Args)]
pub(crate) struct Python {
    /// The Python, 3.10 or later, to make the environment from when there is none yet
    #[arg(long, default_value = if cfg!(windows) { "python" } else { "python3" })]
    interpreter: PathBuf,

    /// Test a release build, as `pip install` makes it
    #[arg(long)]
    release: bool,
}

impl Python {
    pub(crate) fn run(self) -> Result<()> {
        let environment = Environment::open(&self.interpreter)?;
        let tool = |words: &str| environment.run("python", &format!("-m {words}"));
        tool("pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt")?;
        tool(&format!("ruff format --check --no-cache . {ANSWERS}"))?;
        tool(&format!("ruff check --no-cache . {ANSWERS}"))?;
        tool(&format!("mypy python {ANSWERS}"))?;

        for mut linter in linters(&format!("--package=bezzel-py --features=extension {QUICK}")) {
            run(linter.env("PYO3_PYTHON", environment.program("python")))?;
        }

        let build = if self.release { "--release" } else { QUICK };
        environment.run("maturin", &format!("develop --locked {build}"))?;
        tool("mypy.stubtest bezzel._native")?;
        tool("pytest --quiet -p no:cacheprovider")
    }
}

/// A virtual environment under the target directory.
struct Environment(PathBuf);

impl Environment {
    fn open(interpreter: &Path) -> Result<Self> {
        let environment = Self(target_directory()?.join("python"));
        // One that was cut short, or whose interpreter is gone, is made again.
        let pip = command(environment.program("python"), "-m pip -V").output();
        if !pip.is_ok_and(|pip| pip.status.success()) {
            run(command(interpreter, "-m venv --clear").arg(&environment.0))
                .context("this needs Python 3.10 or later, with its module `venv`")?;
        }
        Ok(environment)
    }

    fn program(&self, name: &str) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(name)
    }

    fn run(&self, name: &str, words: &str) -> Result<()> {
        run(command(self.program(name), words)
            .current_dir(root().join("crates/bezzel-py"))
            .env("VIRTUAL_ENV", &self.0)
            .env_remove("CONDA_PREFIX")
            .env("MYPY_CACHE_DIR", self.0.join("mypy")))
    }
}

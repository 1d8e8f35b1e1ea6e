//! `cargo xtask cluster`: a run under a real Slurm, with one of its tasks killed.
//!
//! The daemons live in a network namespace and a scratch directory of their own, so they cannot
//! meet a cluster that this machine belongs to.

mod slurm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::known::SOLUTIONS;
use crate::workspace::{output, release_binary};
use slurm::{Slurm, wait_for};

const SIZE: usize = 21;
const SHARDS: usize = 4;

#[derive(Args)]
pub(crate) struct Cluster {
    /// The binary under test, which is given once inside the namespace
    #[arg(long, hide = true)]
    inside: Option<PathBuf>,
}

impl Cluster {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(bezzel) = self.inside {
            return exercise(&bezzel);
        }
        for program in ["munged", "slurmctld", "slurmd", "sbatch", "unshare", "ip"] {
            ensure!(
                Command::new(program).arg("-V").output().is_ok(),
                "`{program}` is missing; on Debian, install slurm-wlm, munge and iproute2"
            );
        }
        let bezzel = release_binary("bezzel")?;
        let mut unshare = Command::new("unshare");
        unshare
            .arg("--net")
            .arg(std::env::current_exe()?)
            .args(["cluster", "--inside"])
            .arg(bezzel);
        ensure!(unshare.status()?.success(), "the cluster test failed; it has to run as root");
        Ok(())
    }
}

fn exercise(bezzel: &Path) -> Result<()> {
    let slurm = Slurm::start()?;
    let directory = slurm.home.path().join("it's a $run");
    let run = |task: &str| {
        let mut command = Command::new(bezzel);
        command.args(["run", task]);
        command
    };
    let script = slurm.home.path().join("job.sh");
    let size = SIZE.to_string();
    fs::write(
        &script,
        output(run("slurm").arg(size).arg(&directory).arg(format!("--shards={SHARDS}")))?,
    )?;
    let job = output(slurm.command("sbatch").arg("--parsable").arg(&script))?;
    let job = job.trim();
    println!("Submitted array {job}: Q({SIZE}) in {SHARDS} shards");

    let records = |task| {
        let file = directory.join(format!("shard-{task}-of-{SHARDS}.records"));
        fs::read_to_string(file).map_or(0, |text| text.lines().count())
    };
    wait_for("task 1 to store units", || Ok(records(1) >= 3))?;
    let counter = slurm.process_of(&format!("{job}_1"), "bezzel")?;
    output(Command::new("kill").args(["-KILL", &counter]))?;
    println!("Killed the counter of task 1 after {} units", records(1));
    wait_for("task 3 to store units", || Ok(records(3) >= 3))?;
    output(slurm.command("scancel").args(["--batch", "--signal=USR1", &format!("{job}_3")]))?;
    println!("Sent task 3 the time limit's signal after {} units", records(3));

    wait_for("the array to end", || Ok(output(slurm.command("squeue").arg("-h"))?.is_empty()))?;
    for task in [1, 3] {
        let shown =
            output(slurm.command("scontrol").args(["show", "job", &format!("{job}_{task}")]))?;
        ensure!(shown.contains("Restarts=1"), "task {task} was not requeued once:\n{shown}");
    }
    let status = output(run("status").arg(&directory).args(["--format", "json"]))?;
    let status: serde_json::Value = serde_json::from_str(&status)?;
    let known = SOLUTIONS[SIZE].to_string();
    ensure!(status["count"] == known, "the total should be {known}: {status}");
    ensure!(status["units"] == (1..=SHARDS).map(records).sum::<usize>(), "units were done twice");
    println!("Both were requeued, no unit was stored twice, and the total is {known}");
    Ok(())
}

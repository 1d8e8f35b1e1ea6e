//! `cargo xtask cluster`: a run under a real Slurm, with one of its tasks killed.
//!
//! The daemons live in a network namespace and a scratch directory of their own, so they cannot
//! meet a cluster that this machine belongs to.

mod slurm;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::known::SOLUTIONS;
use crate::workspace::{command, output, release_binary};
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
                command(program, "-V").output().is_ok(),
                "`{program}` is missing; on Debian, install slurm-wlm, munge and iproute2"
            );
        }
        let bezzel = release_binary("bezzel")?;
        let mut unshare = command("unshare", "--net");
        unshare.arg(std::env::current_exe()?).args(["cluster", "--inside"]).arg(bezzel);
        ensure!(unshare.status()?.success(), "the cluster test failed; it has to run as root");
        Ok(())
    }
}

fn exercise(bezzel: &Path) -> Result<()> {
    let slurm = Slurm::start()?;
    let directory = slurm.home.path().join("it's a $run");
    let script = slurm.home.path().join("job.sh");
    let words = format!("run slurm --shards={SHARDS} {SIZE}");
    fs::write(&script, output(command(bezzel, &words).arg(&directory))?)?;
    let job = output(slurm.command("sbatch", "--parsable").arg(&script))?;
    let job = job.trim();
    println!("Submitted array {job}: Q({SIZE}) in {SHARDS} shards");

    let records = |task| {
        let file = directory.join(format!("shard-{task}-of-{SHARDS}.records"));
        fs::read_to_string(file).map_or(0, |text| text.lines().count())
    };
    wait_for("task 1 to store units", || Ok(records(1) >= 3))?;
    let counter = slurm.process_of(&format!("{job}_1"), "bezzel")?;
    output(command("kill", "-KILL").arg(counter))?;
    println!("Killed the counter of task 1 after {} units", records(1));
    wait_for("task 3 to store units", || Ok(records(3) >= 3))?;
    output(slurm.command("scancel", "--batch --signal=USR1").arg(format!("{job}_3")))?;
    println!("Sent task 3 the time limit's signal after {} units", records(3));

    wait_for("the array to end", || Ok(output(&mut slurm.command("squeue", "-h"))?.is_empty()))?;
    for task in [1, 3] {
        let shown = output(slurm.command("scontrol", "show job").arg(format!("{job}_{task}")))?;
        ensure!(shown.contains("Restarts=1"), "task {task} was not requeued once:\n{shown}");
    }
    let status = output(command(bezzel, "run status --format json").arg(&directory))?;
    let status: serde_json::Value = serde_json::from_str(&status)?;
    let known = SOLUTIONS[SIZE].to_string();
    ensure!(status["count"] == known, "the total should be {known}: {status}");
    ensure!(status["units"] == (1..=SHARDS).map(records).sum::<usize>(), "units were done twice");
    println!("Both were requeued, no unit was stored twice, and the total is {known}");
    Ok(())
}

//! A real Slurm cluster of one node.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::workspace::{command, output};

const PATIENCE: Duration = Duration::from_secs(300);

pub(super) fn wait_for(what: &str, mut is_over: impl FnMut() -> Result<bool>) -> Result<()> {
    let started = Instant::now();
    while !is_over()? {
        ensure!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

/// The cluster ends when this is dropped.
pub(super) struct Slurm {
    pub(super) home: TempDir,
    daemons: Vec<Child>,
}

impl Slurm {
    pub(super) fn start() -> Result<Self> {
        output(&mut command("ip", "link set lo up"))?;
        // Slurm's name look-ups fail where 127.0.0.1 is the only address.
        output(&mut command("ip", "address add 127.0.0.2/8 dev lo"))?;
        let mut slurm = Self { home: TempDir::new()?, daemons: Vec::new() };
        let home = slurm.home.path().display().to_string();
        let host = output(&mut command("hostname", "-s"))?;
        let host = host.trim();
        fs::write(
            slurm.home.path().join("slurm.conf"),
            format!(
                "ClusterName=bezzel\nSlurmctldHost={host}(127.0.0.1)\nSlurmUser=root\n\
                 AuthInfo=socket={home}/munge.socket,cred_expire=5\n\
                 StateSaveLocation={home}\nSlurmdSpoolDir={home}/spool\n\
                 SlurmctldPidFile={home}/slurmctld.pid\nSlurmdPidFile={home}/slurmd.pid\n\
                 ProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\n\
                 SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n\
                 SchedulerParameters=sched_interval=2\nSlurmdParameters=config_overrides\n\
                 NodeName={host} NodeAddr=127.0.0.1 CPUs=2\n\
                 PartitionName=all Nodes={host} Default=YES State=UP\n"
            ),
        )?;
        output(Command::new("mungekey").arg(format!("--keyfile={home}/munge.key")))?;
        let files =
            [("socket", "socket"), ("key-file", "key"), ("pid-file", "pid"), ("seed-file", "seed")];
        let files = files.map(|(option, name)| format!("--{option}={home}/munge.{name}"));
        slurm.spawn("munged", "--foreground --force", &files)?;
        wait_for("munged", || Ok(slurm.home.path().join("munge.socket").exists()))?;
        slurm.spawn("slurmctld", "-D", &[])?;
        slurm.spawn("slurmd", "-D", &[])?;
        wait_for("the node", || {
            slurm.check_daemons()?;
            let nodes = slurm.command("sinfo", "-h -o %T").output()?;
            Ok(nodes.stdout.trim_ascii() == b"idle")
        })?;
        Ok(slurm)
    }

    pub(super) fn command(&self, program: &str, words: &str) -> Command {
        let mut command = command(program, words);
        command.env("SLURM_CONF", self.home.path().join("slurm.conf")).current_dir(&self.home);
        command
    }

    fn spawn(&mut self, program: &str, words: &str, files: &[String]) -> Result<()> {
        let log = File::options().create(true).append(true).open(self.home.path().join("log"))?;
        let daemon =
            self.command(program, words).args(files).stdout(Stdio::null()).stderr(log).spawn();
        self.daemons.push(daemon.with_context(|| format!("cannot start {program}"))?);
        Ok(())
    }

    fn check_daemons(&mut self) -> Result<()> {
        for daemon in &mut self.daemons {
            if daemon.try_wait()?.is_some() {
                bail!("a daemon ended:\n{}", fs::read_to_string(self.home.path().join("log"))?);
            }
        }
        Ok(())
    }

    /// The id of the process called `name` in one task of an array.
    pub(super) fn process_of(&self, task: &str, name: &str) -> Result<String> {
        let job = output(self.command("squeue", "-h -o %A -j").arg(task))?;
        let listing = output(self.command("scontrol", "listpids").arg(job.trim()))?;
        let mut ids = listing.lines().filter_map(|line| line.split_whitespace().next());
        let is_named = |id: &&str| {
            fs::read_to_string(format!("/proc/{id}/comm")).is_ok_and(|found| found.trim() == name)
        };
        Ok(ids.find(is_named).with_context(|| format!("task {task} runs no {name}"))?.to_owned())
    }
}

impl Drop for Slurm {
    fn drop(&mut self) {
        // After a failure, jobs may still be running. There is no one left to tell if this fails.
        let _ = self.command("scancel", "--full --signal=KILL --partition=all").output();
        for daemon in self.daemons.iter_mut().rev() {
            let _ = daemon.kill().and_then(|()| daemon.wait());
        }
    }
}

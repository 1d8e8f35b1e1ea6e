//! Runs the program under test. It may never read its input, write or allocate without end, or
//! never exit, and none of that may hang the tester.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use bezzel::Control;

use super::advice;
use super::family::Family;
use super::report::Verdict;
use crate::error::{Error, Result};
use crate::limits::{Mebibytes, Usage};

/// How much of standard error is kept.
const ERROR_BYTES: u64 = 64 << 10;

/// A program that keeps waking up is stopped after its patience times this.
const MOST_WAITS: u32 = 10;

/// The command that starts a program. It is run directly, and not through a shell.
#[derive(Clone, Debug)]
pub struct Program {
    /// A file, or a name to look for on the `PATH`.
    pub path: OsString,
    /// The program's arguments.
    pub arguments: Vec<OsString>,
}

/// What one run may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    pub(super) memory: Option<Mebibytes>,
    pub(super) output_bytes: u64,
}

pub(super) struct Run {
    /// How it exited, or how it went past its allowance.
    pub(super) ending: std::result::Result<ExitStatus, Verdict>,
    pub(super) usage: Usage,
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
}

impl Program {
    pub(super) fn run(&self, input: &[u8], allowed: Allowance, control: &Control) -> Result<Run> {
        let mut command = Command::new(&self.path);
        let streams = Streams::attach(command.args(&self.arguments), input);
        let streams = streams.map_err(Error::Scratch)?;
        let cannot_run = |reason| Error::Run { program: self.path.display().to_string(), reason };
        let mut family = Family::spawn(command)
            .map_err(|cause| cannot_run(advice::explain(self.path.as_ref(), &cause)))?;
        // How long the program may go on with no sign that it uses the processor.
        let patience = allowed.time.saturating_mul(3).saturating_add(Duration::from_secs(2));
        let started = Instant::now();
        // Its CPU time so far, and when that last grew.
        let mut progress = (Duration::ZERO, started);
        let (ending, usage) = loop {
            let (status, usage @ Usage { time, memory }) =
                family.poll().map_err(|cause| cannot_run(cause.to_string()))?;
            progress = if time > progress.0 { (time, Instant::now()) } else { progress };
            let (clock, idle) = (started.elapsed(), progress.1.elapsed());
            streams.trim_errors().map_err(Error::Scratch)?;
            let output_bytes = streams.output.metadata().map_err(Error::Scratch)?.len();
            let ending = match (status, allowed.memory) {
                _ if control.is_cancelled() => return Err(bezzel::Error::Cancelled.into()),
                (_, Some(limit)) if memory > limit => Err(Verdict::OutOfMemory(limit)),
                _ if output_bytes > allowed.output_bytes => Err(Verdict::TooMuchOutput),
                _ if time > allowed.time => Err(Verdict::TimeOut(allowed.time)),
                (Some(status), _) => Ok(status),
                _ if idle > patience || clock / MOST_WAITS > patience => {
                    Err(Verdict::Stalled(clock))
                }
                _ => {
                    thread::sleep(pause_after(clock));
                    continue;
                }
            };
            break (ending, usage);
        };
        drop(family);
        let output = start_of(streams.output, allowed.output_bytes).map_err(Error::Scratch)?;
        let errors = start_of(streams.errors, ERROR_BYTES).map_err(Error::Scratch)?;
        Ok(Run { ending, usage, output, errors })
    }
}

/// How long to sleep before looking at the program again. It is short at first, since most runs
/// take a millisecond or two.
fn pause_after(elapsed: Duration) -> Duration {
    (elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5))
}

/// The program's standard output and error. Like its input, they are files with no name: a program
/// may map its input or ask for its size, and neither side can block on a file.
struct Streams {
    output: File,
    errors: File,
}

impl Streams {
    fn attach(command: &mut Command, input: &[u8]) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(file).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        Ok(Self { output, errors })
    }

    /// A program may write any amount to standard error, and that must not fill the disk.
    fn trim_errors(&self) -> io::Result<()> {
        if self.errors.metadata()?.len() > ERROR_BYTES {
            self.errors.set_len(ERROR_BYTES)?;
        }
        Ok(())
    }
}

fn start_of(mut file: File, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

//! A running program together with all processes that it starts.

use std::any::Any;
use std::io;
use std::process::{Child, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResourceUsage, Wait4};

use super::gauge::{Gauge, inherited_bytes};
use crate::limits::{Mebibytes, Usage};

/// Dropping this kills all the processes.
pub(super) struct Family {
    group: Box<dyn ChildWrapper>,
    gauge: Gauge,
    usage: Usage,
    /// Once it has been waited for, the program's process id may belong to another process.
    has_exited: bool,
}

impl Family {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let group = command.spawn()?;
        // A program may end before its first sample, and it has used some memory all the same.
        let usage = Usage { memory: Mebibytes(1), ..Usage::default() };
        Ok(Self { gauge: Gauge::new(group.id()), group, usage, has_exited: false })
    }

    /// The program's exit status if it has ended, and what it has used so far. There must be no
    /// further call after a status.
    pub(super) fn poll(&mut self) -> io::Result<(Option<ExitStatus>, Usage)> {
        self.usage = self.usage.max(self.gauge.sample());
        let exit = self.leader().try_wait4()?;
        if let Some(exit) = exit {
            self.has_exited = true;
            // Take the system's own figures, but not one that may be the tester's memory.
            let ResourceUsage { utime, stime, maxrss, .. } = exit.rusage;
            let memory = Mebibytes::holding(if maxrss > inherited_bytes() { maxrss } else { 0 });
            self.usage = self.usage.max(Usage { time: utime + stime, memory });
        }
        Ok((exit.map(|exit| exit.status), self.usage))
    }

    fn leader(&mut self) -> &mut Child {
        let leader: &mut dyn Any = self.group.inner_mut();
        leader.downcast_mut().expect("the only wrapper holds the child itself")
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Kill the process group, which may be gone already. If the program is still alive, it may
        // have moved to another group, so kill it directly too.
        let _ = self.group.start_kill();
        if !self.has_exited && self.leader().kill().is_ok() {
            let _ = self.leader().wait();
        }
    }
}

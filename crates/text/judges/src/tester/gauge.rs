//! Measures the CPU time of a program's processes, and the peak resident memory of the largest.
//!
//! The system reports both when the program ends, which is too late to stop an endless loop or a
//! leak. On Linux the figure for memory also survives `exec` (see getrusage(2)), so it is never less
//! than the tester's own peak. So the processes are sampled through `/proc` while they run.

pub(super) use system::{Gauge, inherited_bytes};

#[cfg(target_os = "linux")]
mod system {
    use std::time::{Duration, Instant};

    use procfs::process::{Process, StatFlags, all_processes};

    use crate::limits::{Mebibytes, Usage};

    /// How often to look for new members of the group, which takes a look at every process.
    const SEARCH_PERIOD: Duration = Duration::from_millis(25);

    /// The kernel's counts of pages are approximate (see proc_pid_statm(5)), so two readings of the
    /// tester's peak may differ a little.
    const COUNTING_ERROR_BYTES: u64 = 1 << 20;

    pub(crate) struct Gauge {
        leader: i32,
        members: Vec<Process>,
        searched: Instant,
    }

    impl Gauge {
        /// For the process group of `leader`.
        pub(crate) fn new(leader: u32) -> Self {
            let leader = leader.cast_signed();
            let members = Process::new(leader).into_iter().collect();
            Self { leader, members, searched: Instant::now() }
        }

        /// Processes come and go, so one that cannot be read is left out.
        pub(crate) fn sample(&mut self) -> Usage {
            let leader = self.leader;
            if self.searched.elapsed() > SEARCH_PERIOD {
                let is_member = |process: &Process| {
                    process.pid == leader || process.stat().is_ok_and(|stat| stat.pgrp == leader)
                };
                let all = all_processes().into_iter().flatten().flatten();
                (self.members, self.searched) = (all.filter(is_member).collect(), Instant::now());
            }
            // `spawn` can return a moment before the leader gives up the tester's memory.
            let is_own = |process: &&Process| process.pid != leader || has_called_exec(process);
            let peak = self.members.iter().filter(is_own).filter_map(high_water_bytes).max();
            // A process that has ended counts for the parent that waited for it. Parents are read
            // first, so one that ends meanwhile is not counted twice.
            let stats = self.members.iter().filter_map(|process| process.stat().ok());
            let ticks =
                stats.map(|it| it.utime + it.stime + (it.cutime + it.cstime).unsigned_abs());
            let time = Duration::from_secs(ticks.sum()) / procfs::ticks_per_second() as u32;
            Usage { time, memory: Mebibytes::holding(peak.unwrap_or(0)) }
        }
    }

    /// The most that the system's figure for a child can owe to this process.
    pub(crate) fn inherited_bytes() -> u64 {
        let own = Process::myself().ok().as_ref().and_then(high_water_bytes);
        own.map_or(0, |bytes| bytes + COUNTING_ERROR_BYTES)
    }

    fn has_called_exec(process: &Process) -> bool {
        process.stat().is_ok_and(|stat| stat.flags & StatFlags::PF_FORKNOEXEC.bits() == 0)
    }

    fn high_water_bytes(process: &Process) -> Option<u64> {
        Some(process.status().ok()?.vmhwm? << 10)
    }
}

/// Elsewhere there are only the figures at the end.
#[cfg(not(target_os = "linux"))]
mod system {
    pub(crate) struct Gauge;

    impl Gauge {
        pub(crate) fn new(_leader: u32) -> Self {
            Self
        }

        pub(crate) fn sample(&mut self) -> crate::limits::Usage {
            Default::default()
        }
    }

    pub(crate) fn inherited_bytes() -> u64 {
        0
    }
}

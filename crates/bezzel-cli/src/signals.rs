//! How SIGINT, SIGTERM, SIGHUP and SIGQUIT end the program.
//!
//! A shell stops a loop at Ctrl-C only if its child was killed by that signal. So a signal from the
//! terminal is raised again with its default action. A signal that another process sent makes the
//! program exit with the code 128 + its number. SIGHUP and SIGQUIT are caught only to tidy up, and
//! are always raised again.
//!
//! Windows has console events in their place: Ctrl-C, Ctrl-Break and a closed console. After the
//! last of these, the system allows five seconds to tidy up.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use signal_hook::low_level;

/// It is set once the handlers are in place, or have failed.
static SETTLED: OnceLock<()> = OnceLock::new();

#[derive(Clone, Copy)]
struct Signal {
    number: i32,
    is_raised_again: bool,
}

impl Signal {
    fn end_program(self) -> ! {
        if self.is_raised_again {
            let _ = low_level::emulate_default_handler(self.number);
        }
        low_level::exit(128 + self.number)
    }
}

struct State {
    delays: usize,
    pending: Option<Signal>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { delays: 0, pending: None });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Catches SIGXFSZ, which would kill the program at a limit on file size (`ulimit -f`). The write
/// then fails instead, and is reported like a full disk.
pub(crate) fn catch_file_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Catches SIGCHLD, in case the parent process left it ignored. The system would then discard the
/// exit status of each child: see wait(2).
pub(crate) fn catch_child_exits() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, std::sync::Arc::default());
}

/// Starts the thread that waits for signals, unless it runs already. Until then, or if that fails,
/// the signals keep their default action, which ends the program too.
pub(crate) fn install() {
    static STARTED: std::sync::Once = std::sync::Once::new();
    let settle = |_| _ = SETTLED.set(());
    STARTED.call_once(|| {
        _ = std::thread::Builder::new().spawn(move || watch().map_err(settle)).map_err(settle);
    });
}

/// Waits for the handlers. A child that started before them could outlive the program.
pub(crate) fn await_handlers() {
    install();
    SETTLED.wait();
}

fn receive(signal: Signal) {
    let mut state = state();
    // A second signal does not wait.
    if state.pending.replace(signal).is_some() || state.delays == 0 {
        signal.end_program();
    }
}

#[cfg(windows)]
fn watch() -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut interrupt, mut stop, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
        _ = SETTLED.set(());
        loop {
            std::future::poll_fn(|context| match interrupt.poll_recv(context) {
                std::task::Poll::Pending if stop.poll_recv(context).is_pending() => {
                    close.poll_recv(context)
                }
                _ => Some(()).into(),
            })
            .await;
            receive(Signal { number: signal_hook::consts::SIGINT, is_raised_again: false });
        }
    })
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;

    // Where the ignored signals are unknown, `nohup` must still work. It never leaves standard error
    // on a terminal.
    let may_be_nohup = !std::io::IsTerminal::is_terminal(&std::io::stderr());
    let ignored = ignored_signals().unwrap_or(u128::from(may_be_nohup) << (SIGHUP - 1));
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(|number| ignored >> (number - 1) & 1 == 0);
    let mut signals = SignalsInfo::<WithOrigin>::new(wanted)?;
    _ = SETTLED.set(());
    for origin in &mut signals {
        let is_raised_again = matches!(origin.signal, SIGHUP | SIGQUIT) || origin.process.is_none();
        receive(Signal { number: origin.signal, is_raised_again });
    }
    Ok(())
}

/// The signals that the parent process set to be ignored, with bit n − 1 for signal n. Asking
/// `sigaction` needs unsafe code, so this reads `/proc` where there is one: see proc_pid_status(5).
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// A guard that postpones the exit after a signal until all guards are dropped, so that the
/// terminal can be restored and child processes ended.
pub(crate) struct Delay(());

impl Delay {
    pub(crate) fn start() -> Self {
        state().delays += 1;
        Self(())
    }

    pub(crate) fn is_signalled(&self) -> bool {
        state().pending.is_some()
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut state = state();
        state.delays -= 1;
        if let Some(signal) = state.pending.filter(|_| state.delays == 0) {
            signal.end_program();
        }
    }
}

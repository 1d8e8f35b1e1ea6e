//! SIGINT and SIGTERM end the program at once, with the exit codes that shells expect.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) fn install() {
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal's default action still ends the program.
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&AT_ONCE));
        let _ = flag::register_usize(signal, Arc::clone(&EXIT_CODE), 128 + signal as usize);
    }
    // With a handler, a limit on file size fails the write, which is reported like a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// While one lives, a signal waits for it to be dropped, so that the terminal can be tidied.
pub(crate) struct Delay(());

impl Delay {
    pub(crate) fn start() -> Self {
        AT_ONCE.store(false, SeqCst);
        Self(())
    }

    pub(crate) fn is_signalled(&self) -> bool {
        EXIT_CODE.load(SeqCst) != 0
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        AT_ONCE.store(true, SeqCst);
        if self.is_signalled() {
            signal_hook::low_level::exit(EXIT_CODE.load(SeqCst) as i32);
        }
    }
}

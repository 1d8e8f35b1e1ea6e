//! A progress bar on standard error, for long work on a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use bezzel::{Control, Placement};
use indicatif::{ProgressBar, ProgressStyle};

use crate::messages::{duration, note};
use crate::signals::Delay;

/// Quicker work shows no bar.
const QUIET: Duration = Duration::from_millis(700);
const NOTE_AFTER: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(50);
const STEPS: u64 = 10_000;

/// Runs `work`, and shows the progress that it reports to the control.
pub(crate) fn show<T>(work: impl FnOnce(&Control) -> T) -> T {
    show_until(|control, _| work(control))
}

/// The same for work whose length users cannot guess. With no terminal, a note says it once.
pub(crate) fn show_or_tell<T>(work: impl FnOnce(&Control) -> T) -> T {
    let tell = |control: &Control, wait: &dyn Fn(Duration) -> bool| {
        if !std::io::stderr().is_terminal() && wait(NOTE_AFTER) {
            let share = control.progress().max(1e-3);
            let left = duration(NOTE_AFTER.as_secs_f64() * (1.0 - share) / share);
            note(format_args!("{:.0}% done, about {left} left", 100.0 * share));
        }
    };
    show(|control| beside(|wait| tell(control, wait), || work(control)))
}

/// The same as [`show`], and `work` gets a function that takes the bar off the screen for good.
pub(crate) fn show_until<T>(work: impl FnOnce(&Control, &mut dyn FnMut()) -> T) -> T {
    let control = Control::new();
    if !std::io::stderr().is_terminal() {
        return work(&control, &mut || {});
    }
    beside_until(|wait| draw(&control, wait), |stop| work(&control, stop))
}

/// Runs `work`, and cancels `control` at a signal. The `delay` lets the work tidy up.
pub(crate) fn cancel_at_signal<T>(delay: &Delay, control: &Control, work: impl FnOnce() -> T) -> T {
    let watch = |wait: &dyn Fn(Duration) -> bool| {
        while wait(Duration::from_millis(20)) {
            if delay.is_signalled() {
                control.cancel();
            }
        }
    };
    beside(watch, work)
}

/// Runs `work` while another thread runs `helper`. The helper is given a sleep function, which
/// wakes early and returns false once `work` has finished.
pub(crate) fn beside<T>(
    helper: impl FnOnce(&dyn Fn(Duration) -> bool) + Send,
    work: impl FnOnce() -> T,
) -> T {
    beside_until(helper, |_| work())
}

/// The same, and `work` gets a function that ends the helper early.
fn beside_until<T>(
    helper: impl FnOnce(&dyn Fn(Duration) -> bool) + Send,
    work: impl FnOnce(&mut dyn FnMut()) -> T,
) -> T {
    std::thread::scope(|scope| {
        let (running, over) = channel::<()>();
        // The work is still done if the system has no thread to spare.
        let thread = std::thread::Builder::new().spawn_scoped(scope, move || {
            helper(&|time| over.recv_timeout(time) == Err(RecvTimeoutError::Timeout));
        });
        let mut helping = thread.ok().map(|thread| (running, thread));
        work(&mut || {
            if let Some((running, thread)) = helping.take() {
                drop(running);
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        })
    })
}

fn draw(control: &Control, wait: &dyn Fn(Duration) -> bool) {
    let started = Instant::now();
    if !wait(QUIET / 2) {
        return;
    }
    // Work that was resumed starts part of the way along, so the rate is taken from here.
    let (first_time, first_share) = (started.elapsed(), control.progress());
    if !wait(QUIET / 2) {
        return;
    }
    let delay = Delay::start();
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(STEPS).with_style(style);
    while !delay.is_signalled() {
        let (time, share) = (started.elapsed(), control.progress());
        let left = (time - first_time).as_secs_f64() / (share - first_share) * (1.0 - share);
        let spent = duration(time.as_secs_f64());
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(if let Some(prefix) = control.prefix() {
            format!("{spent}, {}", reached(&prefix))
        } else if share > first_share {
            format!("{spent}, about {} left", duration(left))
        } else {
            spent
        });
        if !wait(TICK) {
            break;
        }
    }
    bar.finish_and_clear();
}

/// The last rows of `prefix`, which are those that change.
fn reached(prefix: &Placement) -> String {
    const SHOWN: usize = 8;
    let hidden = prefix.rows().saturating_sub(SHOWN);
    let shown: Placement = prefix.columns().skip(hidden).collect();
    format!("trying {shown} in rows {} to {}", hidden + 1, prefix.rows())
}

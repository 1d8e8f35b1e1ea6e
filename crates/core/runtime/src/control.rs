//! Progress, cancellation and deadlines. Engines reach them through their [`Job`](crate::Job).

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::clock::Instant;
use crate::{Error, Placement};

/// Progress is kept in fixed point, so that threads can add to it atomically. This stands for 100%.
const WHOLE: f64 = (1u64 << 60) as f64;

/// A handle through which another thread watches or cancels a job. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    /// The deadline is not shared between clones, so the caller's handle still works after one call
    /// has timed out.
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
    prefix: Mutex<Option<Placement>>,
    /// For a sub-job made by `step`: its parent, and the share of the parent's progress that it
    /// makes up.
    outer: Option<(Control, f64)>,
    observer: Option<Observer>,
}

struct Observer(Box<dyn Fn(f64) + Send + Sync + RefUnwindSafe + UnwindSafe>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl Control {
    /// A handle for one job.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that calls `observer` with the [`progress`](Self::progress) whenever that grows.
    /// It serves where no other thread can ask, as in a browser. The job's own threads make the
    /// calls, and often, so `observer` should be quick.
    pub fn observed(
        observer: impl Fn(f64) + Send + Sync + RefUnwindSafe + UnwindSafe + 'static,
    ) -> Self {
        let shared = Shared { observer: Some(Observer(Box::new(observer))), ..Shared::default() };
        Self { shared: Arc::new(shared), deadline: None }
    }

    /// Makes the job, and any later one with this handle, stop soon without an answer.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
            || self.shared.outer.as_ref().is_some_and(|(outer, _)| outer.is_cancelled())
    }

    /// An estimate of the share of the job that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.shared.done.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    /// The queens in the top rows that a listing is trying now. No solution that is still to come
    /// sorts before them. Only a large board reports this, since its progress stays near 0.
    pub fn prefix(&self) -> Option<Placement> {
        self.shared.prefix.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set_prefix(&self, prefix: Option<Placement>) {
        if let Some((outer, _)) = &self.shared.outer {
            outer.set_prefix(prefix.clone());
        }
        *self.shared.prefix.lock().unwrap_or_else(PoisonError::into_inner) = prefix;
    }

    pub(crate) fn advance(&self, share: f64) {
        let add = |done: u64| done.saturating_add((share * WHOLE) as u64);
        let before = self.shared.done.update(Relaxed, Relaxed, add) as f64 / WHOLE;
        if let Some((outer, own_share)) = &self.shared.outer {
            outer.advance(own_share * share.min(1.0 - before).max(0.0));
        }
        if let Some(Observer(observer)) = self.shared.observer.as_ref().filter(|_| share > 0.0) {
            observer(self.progress());
        }
    }

    pub(crate) fn reset(&self) {
        self.shared.done.store(0, Relaxed);
        *self.shared.prefix.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub(crate) fn step(&self, share: f64) -> Self {
        let shared = Shared { outer: Some((self.clone(), share)), ..Shared::default() };
        Self { shared: Arc::new(shared), deadline: self.deadline }
    }

    /// A clone whose deadline is at most `time` from now.
    pub(crate) fn limited_to(&self, time: Option<Duration>) -> Self {
        let new = time.and_then(|time| Instant::now().checked_add(time));
        Self { shared: self.shared.clone(), deadline: new.into_iter().chain(self.deadline).min() }
    }

    pub(crate) fn checkpoint(&self) -> Result<(), Error> {
        // WebKit can end a worker only while it runs JavaScript, as the clock does.
        if cfg!(target_family = "wasm") {
            std::hint::black_box(Instant::now());
        }
        match self.deadline {
            _ if self.is_cancelled() => Err(Error::Cancelled),
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }
}

//! Noticing a solver in this process that never comes back, and on which grid.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Case, Problem};

pub(crate) const TICK: Duration = Duration::from_millis(100);

/// Room for solvers that recurse once per cell. Only what is used gets memory.
const STACK: usize = 256 << 20;

/// The grid that a thread is solving, and for how many ticks it has been at it.
type Solving<P> = Option<(Case<P>, u64)>;

pub(crate) struct Watch<P>(Arc<Mutex<Solving<P>>>);

impl<P: Problem> Watch<P> {
    /// Two ends: one for the thread that solves, one for the thread that ticks.
    pub fn pair() -> (Self, Self) {
        let slot = Arc::default();
        (Self(Arc::clone(&slot)), Self(slot))
    }

    pub fn during<T>(&self, case: &Case<P>, solve: impl FnOnce() -> T) -> T {
        *lock(&self.0) = Some((case.clone(), 0));
        let result = solve();
        *lock(&self.0) = None;
        result
    }

    /// Gives the grid once patience with it has run out: ten seconds, and one more for each 20,000
    /// of work. Counting ticks, not the clock, keeps a suspended process from looking stuck.
    pub fn tick(&self) -> Option<Case<P>> {
        let mut slot = lock(&self.0);
        let (case, ticks) = slot.as_mut()?;
        *ticks += 1;
        (*ticks > 100 + P::work(case) / 2_000).then(|| case.clone())
    }
}

/// A panic elsewhere is reported where it happened, so a poisoned lock is no news.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs each job on its own thread, calling `on_tick` while it waits. If a solver stalls, its
/// thread is abandoned and its grid is the error.
pub(crate) fn supervise<P: Problem, T: Send + 'static>(
    jobs: impl IntoIterator<Item = impl FnOnce(Watch<P>) -> T + Send + 'static>,
    mut on_tick: impl FnMut(),
) -> Result<Vec<T>, Case<P>> {
    let (alive, all_gone) = mpsc::channel::<()>();
    let start = |job: _| {
        let ((theirs, ours), alive) = (Watch::pair(), alive.clone());
        let thread =
            thread::Builder::new().stack_size(STACK).spawn(move || run(job, theirs, alive));
        (ours, thread.expect("the system can start a thread"))
    };
    let running: Vec<_> = jobs.into_iter().map(start).collect();
    drop(alive);
    while all_gone.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        on_tick();
        if let Some(stalled) = running.iter().find_map(|(watch, _)| watch.tick()) {
            return Err(stalled);
        }
    }
    let join = |(_, thread): (_, thread::JoinHandle<T>)| {
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    };
    Ok(running.into_iter().map(join).collect())
}

/// [`supervise`] for a single job.
pub(crate) fn supervise_one<P: Problem, T: Send + 'static>(
    job: impl FnOnce(Watch<P>) -> T + Send + 'static,
) -> Result<T, Case<P>> {
    supervise([job], || {}).map(|mut results| results.remove(0))
}

fn run<P, T>(job: impl FnOnce(Watch<P>) -> T, watch: Watch<P>, _alive: mpsc::Sender<()>) -> T {
    job(watch)
}

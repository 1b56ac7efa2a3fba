//! Noticing code in this process that never comes back, and on which input.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::model::{Answer, Input, Spec, lock, solver_thread};
use crate::timeouts::{REFERENCE_TICKS_RATIO, solver_ticks};

/// What a thread is busy with.
#[derive(Clone)]
pub enum Task {
    Reference(Input),
    /// An `is_correct`.
    Checker(Input),
    Solver {
        input: Input,
        expected: Answer,
    },
}

impl Task {
    pub fn input(&self) -> &Input {
        let (Self::Reference(input) | Self::Checker(input) | Self::Solver { input, .. }) = self;
        input
    }

    pub fn doer(&self) -> &'static str {
        match self {
            Self::Reference(_) => "the reference",
            Self::Checker(_) => "`is_correct`",
            Self::Solver { .. } => "a solver",
        }
    }
}

/// Shared by a thread that solves and one that ticks. It holds the task, and the ticks so far.
#[derive(Clone, Default)]
pub struct Watch(Arc<Mutex<Option<(Task, u64)>>>);

impl Watch {
    /// There is no task for work that keeps to limits by itself.
    pub(super) fn during<T>(&self, task: Option<Task>, work: impl FnOnce() -> T) -> T {
        let outer = std::mem::replace(&mut *lock(&self.0), task.map(|task| (task, 0)));
        let result = work();
        *lock(&self.0) = outer;
        result
    }

    /// The task in hand, and its ticks so far.
    pub(crate) fn current(&self) -> Option<(Task, u64)> {
        lock(&self.0).clone()
    }

    /// Gives the task once it has had all its ticks.
    pub fn tick(&self, spec: &Spec) -> Option<Task> {
        let mut slot = lock(&self.0);
        let (task, ticks) = slot.as_mut()?;
        *ticks += 1;
        let most = match task {
            Task::Reference(input) => REFERENCE_TICKS_RATIO * solver_ticks(spec, input),
            Task::Solver { input, .. } | Task::Checker(input) => solver_ticks(spec, input),
        };
        (*ticks > most).then(|| task.clone())
    }
}

/// Work for a watched thread. It is boxed so that threads are compiled once, not for each caller.
pub(super) type Job = Box<dyn FnOnce(Watch) + Send>;

/// Runs each job on its own thread, calling `on_tick` while it waits. If one stalls, the threads
/// are abandoned and its task is the error.
pub(super) fn supervise(
    spec: &Spec,
    tick: Duration,
    jobs: Vec<Job>,
    on_tick: &mut dyn FnMut(),
) -> Result<(), Task> {
    // Nothing is ever sent: the channel closes when the last thread has dropped its end.
    let (alive, all_gone) = mpsc::channel::<()>();
    let (mut watches, mut threads) = (Vec::new(), Vec::new());
    for job in jobs {
        let (watch, alive) = (Watch::default(), alive.clone());
        watches.push(watch.clone());
        let thread = solver_thread().spawn(move || {
            let _alive = alive;
            job(watch)
        });
        threads.push(thread.expect("the system can start a thread"));
    }
    drop(alive);
    while all_gone.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
        on_tick();
        if let Some(stalled) = watches.iter().find_map(|watch| watch.tick(spec)) {
            return Err(stalled);
        }
    }
    for thread in threads {
        thread.join().unwrap_or_else(|panic| resume_unwind(panic));
    }
    Ok(())
}

//! Catching a solver's panic quietly, even where the panic hook aborts, as libfuzzer-sys's does.
//!
//! A thread that the solver has started, and that dies of a panic, counts against it too. Rust does not
//! say who started a thread, but on Linux one without a name of its own keeps that of its parent. A
//! pool's thread lives on after a panic, and hands that to whoever gave it the job.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::RecvTimeoutError::Disconnected;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, Once};
use std::time::Duration;
use std::{fs, thread};

/// Room for solvers that recurse once per cell. Only what is used gets memory.
const THREAD_STACK: usize = 256 << 20;
/// Linux keeps 15 bytes of a name, and this leaves room for a number.
const THREAD_PREFIX: &str = "grid#";
/// Ample for a thread to unwind and end.
const TIME_TO_DIE: Duration = Duration::from_millis(200);

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
    /// It is dropped when its thread ends, which the other end of the channel sees.
    static ALIVE: Cell<Option<Sender<()>>> = const { Cell::new(None) };
}

/// By the name of a solver's thread, the first panic on a thread that it has started.
static OF_CHILDREN: Mutex<BTreeMap<String, (String, Receiver<()>)>> = Mutex::new(BTreeMap::new());
/// Spares every call that lock, until there is such a panic.
static HAS_CHILD_PANICKED: AtomicBool = AtomicBool::new(false);

/// A thread to run solvers on.
pub(crate) fn solver_thread() -> thread::Builder {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let name = format!("{THREAD_PREFIX}{}", COUNT.fetch_add(1, Relaxed));
    thread::Builder::new().name(name).stack_size(THREAD_STACK)
}

/// The result of `work`, or where and why it panicked. Other panics reach the hook as before.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_hook);
    // One that came between two calls belongs to neither.
    take_panic_of_child();
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    let has_died = |it: &Receiver<()>| it.recv_timeout(TIME_TO_DIE) == Err(Disconnected);
    match take_panic_of_child() {
        Some((message, thread)) if result.is_err() || has_died(&thread) => Err(message),
        _ => result.map_err(|_| MESSAGE.take().unwrap_or("panicked on another thread".into())),
    }
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |spec| {
        let message = spec.to_string().replacen('\n', " ", 1);
        if CATCHING.get() {
            MESSAGE.set(Some(message));
        } else if let (Some(parent), Ok(mut panics)) = (solver_thread_above(), OF_CHILDREN.lock()) {
            panics.entry(parent).or_insert_with(|| {
                let (alive, thread) = mpsc::channel();
                ALIVE.set(Some(alive));
                (message, thread)
            });
            HAS_CHILD_PANICKED.store(true, Relaxed);
        } else {
            previous(spec);
        }
    }));
}

/// The name of the solver's thread that has started this one, if any did.
fn solver_thread_above() -> Option<String> {
    let inherited = fs::read_to_string("/proc/thread-self/comm").ok()?;
    let is_child = thread::current().name().is_none() && inherited.starts_with(THREAD_PREFIX);
    is_child.then(|| inherited.trim_end().into())
}

fn take_panic_of_child() -> Option<(String, Receiver<()>)> {
    HAS_CHILD_PANICKED.load(Relaxed).then_some(())?;
    OF_CHILDREN.lock().ok()?.remove(thread::current().name()?)
}

//! What the terminal and other processes may ask of this one: to end, or to pause.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::process_tree;
use gridfuzz_core::model::lock;

/// How long this process has been paused in all.
static PAUSED: Mutex<Duration> = Mutex::new(Duration::ZERO);

/// Comes before the first child is started. Later calls do nothing. After Ctrl-C or the like, all the
/// children and their folders are cleared away, and then `end` is called.
pub(crate) fn prepare_this_process(end: fn() -> !) -> Result<()> {
    static PREPARED: AtomicBool = AtomicBool::new(false);
    if PREPARED.swap(true, Relaxed) {
        return Ok(());
    }
    process_tree::set_inherited_limits();
    let optional = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(optional.chain([SIGINT, SIGTERM, SIGTSTP]))?;
    thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGTSTP { pause() } else { process_tree::abandon_all(end) }
        }
    });
    Ok(())
}

/// The time on a clock that stands still during a pause.
pub(crate) fn running_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let paused = lock(&PAUSED);
    START.elapsed().saturating_sub(*paused)
}

/// Ctrl-Z reaches only this process, as each child has a group of its own.
fn pause() {
    // Held throughout, so that nobody reads the clock between waking and its correction.
    let (mut paused, started) = (lock(&PAUSED), Instant::now());
    process_tree::with_children_stopped(|| drop(emulate_default_handler(SIGTSTP)));
    *paused += started.elapsed();
}

/// Whether this process was started to ignore a signal, as `nohup` does. Only Linux says.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

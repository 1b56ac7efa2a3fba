//! The time, from a source that a test can replace.

use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn real() -> Self {
        let started = Instant::now();
        Self::new(move || started.elapsed())
    }

    pub fn now(&self) -> Duration {
        self.0()
    }

    /// A clock that counts from now.
    pub fn stopwatch(&self) -> Self {
        let (clock, started) = (self.clone(), self.now());
        Self::new(move || clock.now() - started)
    }
}

//! What [`Campaign`](crate::Campaign), [`Comparison`](crate::Comparison) and a fuzz target share: their
//! settings, and how a test is run.

use std::path::PathBuf;
use std::{env, thread};

use anyhow::Result;

use crate::corpus::{Corpus, CorpusError};
use crate::engines::report::Report;
use crate::engines::run::{Settings, run};
use crate::harness::Setup;
use crate::text::shell_word;

/// What a builder comes to. The error is for a bad description.
pub struct Plan {
    pub(super) setup: Result<Setup>,
    pub(super) settings: Settings,
}

impl Plan {
    /// The variables of the environment fill in what is not set.
    pub(super) fn new(setup: Result<Setup>, mut settings: Settings) -> Self {
        settings.seed = settings.seed.or_else(|| {
            let seed = env::var_os("GRIDFUZZ_SEED")?;
            let number = seed.to_str().and_then(|seed| seed.parse().ok());
            Some(number.unwrap_or_else(|| panic!("GRIDFUZZ_SEED is {seed:?}, not a whole number")))
        });
        settings.corpus = settings.corpus.or_else(Corpus::chosen_folder);
        Self { setup, settings }
    }

    /// Any error but one of the corpus is a mistake in the caller's code, and a panic.
    #[track_caller]
    pub(super) fn run(self) -> Result<Report, CorpusError> {
        let Self { setup, settings } = self;
        let report = setup.and_then(|setup| {
            let own =
                env::var_os("CARGO_MANIFEST_DIR").map(|root| PathBuf::from(root).join("corpus"));
            let corpus = settings.corpus.clone().or(own).map_or(Corpus::BUILT_IN, Corpus::at);

            run(Setup { corpus: corpus.with_built_in(), ..setup }, &settings, &mut |_, _| {})
        });
        match report.map_err(anyhow::Error::downcast) {
            Ok(report) => Ok(with_replay_command(report)),
            Err(Ok(of_corpus)) => Err(of_corpus),
            Err(Err(error)) => panic!("{error:#}"),
        }
    }
}

/// The test runner names each test's thread after it. Any other program has only the seed to go by.
fn with_replay_command(mut report: Report) -> Report {
    let mut command = format!("GRIDFUZZ_SEED={}", report.seed);
    if let Some(test) = thread::current().name().filter(|&name| name != "main") {
        command += &format!(" cargo test {}", shell_word(test));
    }
    if let Some(last) = report.further_failures.last_mut().or(report.failure.as_mut()) {
        last.commands.push(("replay", command));
    }
    report
}

/// The methods of a builder that has a field `settings`, and a method `plan`.
macro_rules! shared_methods {
    () => {
        /// Sets the seed, in place of `GRIDFUZZ_SEED` or a random one.
        pub fn seed(mut self, seed: u64) -> Self {
            self.settings.seed = Some(seed);
            self
        }

        /// Stops after this long, though never before the end of the corpus. How many inputs are reached
        /// then depends on the machine.
        pub fn time(mut self, time: std::time::Duration) -> Self {
            self.settings.time = Some(time);
            self
        }

        /// Stops after this many generated inputs. The same seed then gives the same ones.
        pub fn cases(mut self, cases: u64) -> Self {
            self.settings.cases = Some(cases);
            self
        }

        /// Sets the corpus folder, in place of `GRIDFUZZ_CORPUS` or that of the crate under test. A failure
        /// is saved in any of those. In a folder that is named, so is any edge case or known mistake that no
        /// stored case covers.
        pub fn corpus(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
            self.settings.corpus = Some(folder.into());
            self
        }

        /// Whether to go on after a failure, and report each distinct one: by its kind, and by where it
        /// panicked. A hang still ends the run, as its thread cannot be stopped.
        pub fn keep_going(mut self, keeps_going: bool) -> Self {
            self.settings.keeps_going = keeps_going;
            self
        }

        /// Runs it. A failure is in the report, and the error is for a corpus that cannot be read.
        ///
        /// # Panics
        /// If nothing can be judged: a description is bad or does not fit the functions; the reference
        /// panics, contradicts an example or is rejected by `is_correct`; or the run is inconclusive.
        #[track_caller]
        pub fn run(self) -> Result<crate::Report, crate::CorpusError> {
            self.plan(false).run()
        }

        /// Runs it as a test.
        ///
        /// # Panics
        /// On a failure, and where [`Self::run`] would panic or give an error.
        #[track_caller]
        pub fn assert_passes(self) {
            match self.run() {
                Ok(report) => report.assert_passed(),
                Err(error) => panic!("{error}"),
            }
        }
    };
}
pub(super) use shared_methods;

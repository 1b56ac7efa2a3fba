//! The engine behind [`fuzz_target!`](crate::fuzz_target). It knows libFuzzer's habits, but does
//! not link to it: the macro does that in the fuzz crate.

mod invocation;
mod monitor;
mod reporter;

use std::path::Path;
use std::sync::Arc;
use std::{env, process, thread};

use anyhow::{Result, bail};

use self::invocation::{Invocation, Role};
use self::monitor::{Event, Monitor};
use self::reporter::Reporter;
use crate::corpus::{Corpus, Stored, write_whole};
use crate::generate::bytes::seed_file;
use crate::generate::mutator::{MutateBytes, Mutator};
use crate::harness::{Budget, Session, Setup, Subject, Watch};
use crate::model::{Input, Rules};
use crate::text::printable;

/// libFuzzer takes its length limit from its longest seed, and this fits any of the four problems.
const PADDING: usize = 10_240;

/// The state of a running fuzz target.
pub(crate) struct Engine {
    session: Session,
    mutator: Mutator,
    /// Whether a known mistake is being hunted, which no stored or left-over input may help with.
    from_scratch: bool,
    /// Whether the next input is new, and not one from libFuzzer's corpus folder.
    mutated: bool,
    monitor: Monitor,
    reporter: Arc<Reporter>,
}

impl Engine {
    /// Runs in every process, before libFuzzer reads its corpus folder.
    pub fn start(setup: Setup, fuzz_crate: &Path, target: &'static str) -> Self {
        Self::try_start(setup, fuzz_crate, target).unwrap_or_else(|error| {
            eprintln!("gridfuzz: {}", printable(error));
            process::exit(2)
        })
    }

    fn try_start(mut setup: Setup, fuzz_crate: &Path, target: &'static str) -> Result<Self> {
        let invocation = Invocation::of_this_process();
        let role = invocation.role;
        // Merging only measures coverage, and a mistake would make it drop good inputs.
        let mistake = chosen_mistake(&*setup.rules)?.filter(|_| role != Role::Merging);
        let corpus = match (Corpus::chosen_folder(), mistake) {
            (Some(folder), _) => Corpus::at(folder),
            (None, Some(_)) => Corpus::BUILT_IN,
            (None, None) => corpus_beside(fuzz_crate),
        };
        (setup.corpus, setup.budget) = match role.fuzzes() {
            true => (corpus, Budget::BRIEF),
            false => (corpus.read_only(), Budget::NONE),
        };
        let mut stored = Vec::new();
        if let Some(mistake) = mistake {
            setup.subject = Subject::Mistake(mistake);
        } else if role.fuzzes() {
            stored = setup.corpus.load(&*setup.rules)?;
            setup.fill_gaps_in(&stored);
        }

        let monitor = Monitor::new(&setup.rules, &invocation);
        let reporter = Arc::new(Reporter::new(target, &invocation, setup, monitor.outlet.clone()));
        let mut engine = Self {
            session: reporter.setup.session(start_watchdog(Arc::clone(&reporter))),
            mutator: Mutator::new(role == Role::Minimising),
            from_scratch: mistake.is_some() && role.fuzzes(),
            mutated: false,
            monitor,
            reporter,
        };
        if let Some(folder) = invocation.corpus_folder().filter(|_| role.leads()) {
            engine.replay(&stored);
            write_seeds(folder, &stored);
        }
        Ok(engine)
    }

    /// Checks one input, and says whether libFuzzer may keep it.
    pub fn execute(&mut self, input: &Input) -> bool {
        let is_new = std::mem::take(&mut self.mutated);
        if self.from_scratch && !is_new || !self.session.judges(input) {
            return false;
        }
        let examined = self.session.examine(input, None, |expected, edges| {
            if is_new {
                self.monitor.record(input, expected, edges);
            }
        });
        if let Some(finding) = examined.transpose() {
            self.reporter.report(finding, None);
            process::abort();
        }
        for note in self.reporter.setup.take_notes() {
            self.monitor.outlet.send(Event::Note(note));
        }
        true
    }

    /// libFuzzer's custom mutator.
    pub fn mutate(
        &mut self,
        data: &mut [u8],
        sizes: (usize, usize),
        seed: u32,
        mutate_bytes: MutateBytes,
    ) -> usize {
        self.mutated = true;
        self.mutator.mutate(&*self.session.rules, data, sizes, seed, mutate_bytes)
    }

    /// Under `--jobs`, libFuzzer would drop a failing seed and carry on.
    fn replay(&mut self, cases: &[Stored]) {
        for case in cases {
            let examined = self.session.examine(&case.input, Some(case), |_, _| {});
            if let Some(finding) = examined.transpose() {
                self.reporter.report(finding, Some(&case.origin));
                process::exit(1);
            }
        }
    }
}

fn corpus_beside(fuzz_crate: &Path) -> Corpus {
    let root = fuzz_crate.parent().unwrap_or(fuzz_crate);
    let corpus = Corpus::at(root.join("corpus"));
    // In gridfuzz's own checkout, the folder is what gets built in.
    if root == Path::new(env!("CARGO_MANIFEST_DIR")) { corpus } else { corpus.with_built_in() }
}

fn chosen_mistake(rules: &dyn Rules) -> Result<Option<usize>> {
    let Some(name) = env::var_os("GRIDFUZZ_MISTAKE").filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let mut known = String::new();
    for (index, mistake) in rules.info().mistakes.iter().enumerate() {
        if name == mistake.solver.name {
            return Ok(Some(index));
        }
        known += &format!("\n  {:24} {}", mistake.solver.name, mistake.about);
    }
    bail!("{} has no mistake named {name:?}. It has:{known}", rules.info().name)
}

/// libFuzzer's own time limit is 20 minutes, and under `--jobs` it carries on after a hang.
fn start_watchdog(reporter: Arc<Reporter>) -> Watch {
    let watch = Watch::default();
    let watched = watch.clone();
    thread::spawn(move || {
        let setup = &reporter.setup;
        loop {
            thread::sleep(setup.tick);
            if let Some(task) = watch.tick(&*setup.rules) {
                reporter.report(setup.stalled(task), None);
                process::abort();
            }
        }
    });
    watched
}

fn write_seeds(folder: &Path, cases: &[Stored]) {
    let padding = ("padding".into(), vec![0x55; PADDING]);
    for (name, bytes) in cases.iter().map(|case| seed_file(&case.input)).chain([padding]) {
        let path = folder.join(name);
        if !path.exists()
            && let Err(error) = write_whole(&path, &bytes)
        {
            return eprintln!("gridfuzz: warning: cannot give libFuzzer its seeds: {error}");
        }
    }
}

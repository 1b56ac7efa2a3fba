//! The engine behind [`fuzz_target!`](crate::fuzz_target). It knows libFuzzer's habits, but does
//! not link to it: the macro does that in the fuzz crate.

mod feeder;
mod invocation;
mod monitor;
mod reporter;

use std::path::Path;
use std::sync::Arc;
use std::{env, fs, process, thread};

use anyhow::{Result, bail};

use self::feeder::Feeder;
pub use self::feeder::Request;
use self::invocation::{Invocation, Role};
use self::monitor::{Event, Monitor};
use self::reporter::Reporter;
use super::reference_errors::with_smallest_input;
use super::search::replay;
use crate::corpus::{Corpus, Stored, write_whole};
use crate::generate::bytes::{decode, seed_file};
use crate::harness::{
    Budget, Finding, Limits, Session, Setup, Subject, Tally, Tried, Watch, as_finding,
};
use crate::model::{Input, Rules};
use crate::text::{counted, printable};

/// A longer input is not kept. An edit to so many cells shows nothing, and each would stay in memory.
const LONGEST_KEPT: usize = 1 << 16;

/// The state of a running fuzz target.
pub(crate) struct Engine {
    session: Session,
    feeder: Feeder,
    /// Whether a known mistake is being hunted, which no stored or left-over input may help with.
    from_scratch: bool,
    monitor: Monitor,
    reporter: Arc<Reporter>,
}

impl Engine {
    /// Runs in every process, before libFuzzer reads its corpus folder.
    pub fn start(setup: Result<Setup>, fuzz_crate: &Path, target: &'static str) -> Self {
        let started = setup.and_then(|setup| Self::try_start(setup, fuzz_crate, target));
        started.unwrap_or_else(|error| {
            eprintln!("gridfuzz: {}", printable(format_args!("{error:#}")));
            process::exit(2)
        })
    }

    fn try_start(mut setup: Setup, fuzz_crate: &Path, target: &'static str) -> Result<Self> {
        let invocation = Invocation::of_this_process();
        invocation.restart_with_defaults()?;
        let role = invocation.role;
        // Merging only measures coverage, and a mistake would make it drop good inputs.
        let mistake = chosen_mistake(&*setup.rules)?.filter(|_| role != Role::Merging);
        let corpus = match (Corpus::chosen_folder(), mistake) {
            (Some(folder), _) => Corpus::at(folder),
            (None, Some(_)) => Corpus::BUILT_IN,
            (None, None) => corpus_beside(fuzz_crate),
        };
        (setup.corpus, setup.budget) = match role.fuzzes() {
            true => (corpus, setup.budget),
            false => (corpus.read_only(), Budget::NONE),
        };
        setup.known.take_if(|_| !role.fuzzes());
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
            feeder: Feeder::new(&*reporter.setup.rules, &invocation),
            from_scratch: mistake.is_some() && role.fuzzes(),
            monitor,
            reporter,
        };
        if role.leads() {
            engine.replay(&stored);
            write_seeds(&invocation, &stored);
        } else if engine.session.known.is_some() {
            engine.learn_known_failures(&stored);
        }
        Ok(engine)
    }

    pub fn decode(&self, bytes: &[u8]) -> Input {
        decode(&*self.session.rules, bytes)
    }

    /// Checks one input, and says whether libFuzzer may keep it.
    pub fn execute(&mut self, bytes: &[u8]) -> bool {
        let is_new = self.feeder.note_run(bytes);
        if self.from_scratch && !is_new {
            return false;
        }
        let input = self.decode(bytes);
        if self.feeder.is_unwanted(&input, self.session.rules.info().blank) {
            return false;
        }
        let mut tally = Tally::new(&*self.session.rules);
        let examined = self.session.examine(&mut Limits::in_process(), &input, None, &mut tally);
        if is_new {
            self.monitor.record(&input, &tally);
        }
        if let Some(finding) = examined.map(Tried::finding).transpose()
            && !self.report(finding, None)
        {
            process::abort();
        }
        for note in self.reporter.setup.take_notes() {
            self.monitor.outlet.send(Event::Note(note));
        }
        tally.compared > 0 && bytes.len() <= LONGEST_KEPT
    }

    /// libFuzzer's custom mutator.
    pub fn mutate(&mut self, data: &mut [u8], request: Request) -> usize {
        self.feeder.next(&self.session, &self.monitor.outlet, data, request)
    }

    /// Under `--jobs`, libFuzzer would drop a failing seed and carry on.
    fn replay(&mut self, cases: &[Stored]) {
        loop {
            let (runner, mut tally) = (&mut Limits::in_process(), Tally::new(&*self.session.rules));
            let goes_on = match replay(&mut self.session, runner, cases, &mut tally, |_, _| {}) {
                Ok(None) => {
                    let examples = self.session.rules.info().examples.len() as u64;
                    let replayed = counted(tally.compared.saturating_sub(examples), "stored case");
                    return self.monitor.outlet.send(Event::Note(format!("replayed {replayed}")));
                }
                Ok(Some((finding, origin))) => self.report(Ok(finding), Some(&origin)),
                Err(error) => self.report(Err(error), None),
            };
            if !goes_on {
                process::exit(1);
            }
        }
    }

    /// A worker lives for seconds, and must not shrink and save what earlier ones have.
    fn learn_known_failures(&mut self, cases: &[Stored]) {
        for case in cases {
            let tried = self.session.step(&mut Limits::in_process(), &case.input, Some(case));
            if let (Ok(Tried::Failed(finding)), Some(known)) = (tried, &mut self.session.known) {
                known.push(finding.fault.identity());
            }
        }
    }

    /// Says whether the run goes on.
    fn report(&mut self, finding: Result<Finding>, origin: Option<&str>) -> bool {
        let finding = finding.map_err(|error| with_smallest_input(&mut self.session, error));
        let fault = self.reporter.report(finding, origin).filter(|fault| !fault.is_final());
        let (Some(fault), Some(known)) = (fault, &mut self.session.known) else { return false };
        known.push(fault.identity());
        true
    }
}

fn corpus_beside(fuzz_crate: &Path) -> Corpus {
    // A target that was copied to another machine has only what is built into it.
    if !fuzz_crate.join("Cargo.toml").exists() {
        return Corpus::BUILT_IN;
    }
    let root = fuzz_crate.parent().unwrap_or(fuzz_crate);
    let corpus = Corpus::at(root.join("corpus"));
    if Corpus::is_checkout(root) { corpus } else { corpus.with_built_in() }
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
                reporter.report(as_finding(setup.stalled(task)), None);
                process::abort();
            }
        }
    });
    watched
}

fn write_seeds(invocation: &Invocation, cases: &[Stored]) {
    let Some(folder) = invocation.first_path() else { return };
    // libFuzzer makes a missing folder only after this, and without the flag it complains itself.
    let may_create = invocation.is_on("create_missing_dirs");
    if !(folder.is_dir() || may_create && fs::create_dir_all(folder).is_ok()) {
        return;
    }
    for (name, bytes) in cases.iter().map(|case| seed_file(&case.input)) {
        let path = folder.join(name);
        if !path.exists()
            && let Err(error) = write_whole(&path, &bytes)
        {
            return eprintln!("gridfuzz: warning: cannot give libFuzzer its seeds: {error}");
        }
    }
}

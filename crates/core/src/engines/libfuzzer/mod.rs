//! The engine behind [`fuzz_target!`](crate::fuzz_target). It knows libFuzzer's habits, but does
//! not link to it: the macro does that in the fuzz crate.
//!
//! The `invocation` says what this process is for, and the `feeder` makes its inputs. The `monitor`
//! counts them and the `reporter` handles a failure, which it leaves among the `artifacts`. Both tell
//! the `console`, which prints the run's `progress`.

mod artifacts;
mod console;
mod feeder;
mod invocation;
mod monitor;
mod progress;
mod reporter;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs, thread};

use anyhow::{Context, Error, Result, bail};
use signal_hook::consts::{SIGINT, SIGTERM};

use self::artifacts::{GuardedRunner, guarding};
use self::console::{Console, Event};
use self::feeder::Feeder;
pub use self::feeder::Request;
use self::invocation::{Invocation, ProcessRole};
use self::monitor::Monitor;
use self::progress::Progress;
use self::reporter::Reporter;
use super::run::{Settings, run_beyond_reach};
use super::search::full_size_input;
use crate::corpus::{Corpus, Stored, files_under, nearby, write_whole};
use crate::generate::bytes::{decode, seed_file};
use crate::harness::{
    Budget, Finding, Limits, Session, Setup, Subject, Tally, Tried, Watch, as_finding, replay,
    with_smallest_input,
};
use crate::model::{Answer, Input, Spec, fresh_seed};
use crate::text::counted;
use crate::timeouts::SLOW_FUNCTION_WHEN_FUZZING;

/// The state of a running fuzz target.
pub(crate) struct Engine {
    session: Session,
    feeder: Feeder,
    reporter: Arc<Reporter>,
}

impl Engine {
    /// Runs in every process, before libFuzzer reads its corpus folder.
    pub fn start(
        mut setup: Setup,
        settings: &Settings,
        fuzz_crate: &Path,
        target: &'static str,
    ) -> Result<Self> {
        let invocation = Invocation::of_this_process(fuzz_crate);
        let role = invocation.role;
        // Merging only measures coverage, and a mistake would make it drop good inputs.
        let mistake = chosen_mistake(&setup.spec)?.filter(|_| role != ProcessRole::Merging);
        // No stored or left-over input may help with the hunt for a known mistake.
        invocation.restart_with_defaults(settings, mistake.is_some() && role.leads())?;
        let corpus = match &settings.corpus {
            Some(folder) => Corpus::at(folder),
            None if mistake.is_some() || invocation.is_hosted => Corpus::BUILT_IN,
            None => corpus_beside(fuzz_crate),
        };
        if role.fuzzes() {
            setup.corpus = corpus;
        } else {
            setup.budget = Budget::NONE;
        }
        setup.reported = (settings.keeps_going && role.fuzzes()).then(Vec::new);
        let mut stored = Vec::new();
        if let Some(mistake) = mistake {
            setup.subject = Subject::Mistake(mistake);
        } else if role.fuzzes() {
            stored = setup.corpus.load(&setup.spec)?;
            setup.fill_gaps_in(&stored);
        }

        let start_console = || Console::start(Progress::new(&setup, &stored), &invocation);
        let monitor = Monitor::new(&setup.spec, &invocation, start_console);
        let watch = Watch::default();
        let reporter = Arc::new(Reporter { setup, monitor, invocation, watch, target });
        start_ticking(Arc::clone(&reporter))?;
        let mut engine = Self {
            session: reporter.setup.session(reporter.watch.clone()),
            feeder: Feeder::new(&reporter.setup.spec, &reporter.invocation),
            reporter,
        };
        if role.leads() {
            engine.replay(&stored);
            let replayed = format!("replayed {}", counted(stored.len(), "stored case"));
            engine.reporter.monitor.send(Event::Note(replayed));
            // Under `--jobs`, libFuzzer would drop a failing input of its own corpus, and carry on.
            if role == ProcessRole::Coordinating {
                engine.replay(&inputs_of_libfuzzer(&engine.reporter)?);
            }
            let seed = engine.reporter.invocation.flag("seed").and_then(|seed| seed.parse().ok());
            engine.run_full_size(seed.unwrap_or_else(fresh_seed))?;
            write_seeds(&engine.reporter.invocation, &stored);
        } else {
            // A worker takes up the climbs where earlier ones have left them.
            stored.retain(|case| case.is_record() || engine.session.reported.is_some());
            if !stored.is_empty() {
                engine.replay(&stored);
            }
        }
        Ok(engine)
    }

    /// The rules that turn bytes into an input.
    pub fn spec(&self) -> &Spec {
        &self.session.spec
    }

    /// Checks one input, and says whether libFuzzer may keep it.
    pub fn execute(&mut self, input: &Input) -> bool {
        let is_new = self.feeder.note_run(input);
        if self.feeder.is_unwanted(input, self.spec().rules.blank) {
            return false;
        }
        let mut tally = Tally::new(self.spec());
        let examined = self.session.examine(&mut Limits::in_process(), input, None, &mut tally);
        if is_new && self.reporter.invocation.role.fuzzes() {
            self.reporter.monitor.record(input, &tally);
        }
        self.announce_saves();
        match examined {
            Ok(Tried::Failed(finding)) => {
                self.session.mark_reported(self.reporter.report(*finding, None))
            }
            Ok(_) => {}
            Err(error) => self.give_up(error, Some(input)),
        }
        tally.compared > 0 && self.feeder.may_keep_last()
    }

    /// libFuzzer's custom mutator.
    pub fn mutate(&mut self, data: &mut [u8], request: Request) -> usize {
        self.feeder.next(&self.session, &self.reporter.monitor, data, request)
    }

    /// Holds the solvers to the examples and to cases, with their answers.
    fn replay(&mut self, cases: &[Stored]) {
        loop {
            let runner = &mut GuardedRunner(&self.reporter.invocation);
            let tally = &mut Tally::new(&self.session.spec);
            match replay(&mut self.session, runner, cases, tally, |_, _| {}) {
                Ok(None) => return self.announce_saves(),
                // A worker lives for seconds, and must not shrink and save what earlier ones have.
                Ok(Some((Finding { fault, .. }, _)))
                    if !self.reporter.invocation.role.leads()
                        && self.session.reported.is_some()
                        && !fault.is_final() =>
                {
                    self.session.mark_reported(fault.identity())
                }
                Ok(Some((finding, origin))) => {
                    self.session.mark_reported(self.reporter.report(finding, Some(&origin)))
                }
                Err(error) => self.give_up(error, None),
            }
        }
    }

    /// Fuzzing goes no further than the slow function keeps up, so the largest size is run apart.
    fn run_full_size(&mut self, seed: u64) -> Result<()> {
        let (reporter, tally) = (&self.reporter, Tally::new(self.spec()));
        if reporter.setup.full_size_solver.is_some()
            && let Some(input) = full_size_input(&mut self.session, seed, &tally)?
        {
            let run = || {
                run_beyond_reach(&reporter.setup, input.clone(), SLOW_FUNCTION_WHEN_FUZZING, &tally)
            };
            if let Some(failure) = guarding(&reporter.invocation, &input, run)? {
                self.session.mark_reported(reporter.show(failure));
            }
        }
        Ok(())
    }

    fn announce_saves(&self) {
        for save in self.reporter.setup.take_save_notes() {
            self.reporter.monitor.send(Event::Seeded(save));
        }
    }

    fn give_up(&mut self, error: Error, input: Option<&Input>) -> ! {
        self.reporter.monitor.send(Event::Found);
        self.reporter.give_up(with_smallest_input(&mut self.session, error), input)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.reporter.on_exit();
    }
}

fn inputs_of_libfuzzer(Reporter { invocation, setup, .. }: &Reporter) -> Result<Vec<Stored>> {
    let mut cases = Vec::new();
    for folder in invocation.paths().filter(|path| path.is_dir()) {
        for file in files_under(folder)? {
            let bytes = fs::read(&file).with_context(|| file.display().to_string())?;
            cases.push(Stored::with_origin(
                nearby(&file).display(),
                decode(&setup.spec, &bytes),
                Answer::Unknown,
            ));
        }
    }
    Ok(cases)
}

fn corpus_beside(fuzz_crate: &Path) -> Corpus {
    let root = fuzz_crate.parent().unwrap_or(fuzz_crate);
    let corpus = Corpus::at(root.join("corpus"));
    if Corpus::is_checkout(root) { corpus } else { corpus.with_built_in() }
}

fn chosen_mistake(spec: &Spec) -> Result<Option<usize>> {
    let Some(name) = env::var_os("GRIDFUZZ_MISTAKE").filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let mut known = String::new();
    for (index, mistake) in spec.own.mistakes.iter().enumerate() {
        if name == mistake.solver.name {
            return Ok(Some(index));
        }
        known += &format!("\n  {:24} {}", mistake.solver.name, mistake.about);
    }
    bail!("{} has no mistake named {name:?}. It has:{known}", spec.name)
}

/// Starts the thread that passes on counts, answers Ctrl-C and notices a hang. libFuzzer's own time
/// limit is 20 minutes, and under `--jobs` it carries on after a hang.
fn start_ticking(reporter: Arc<Reporter>) -> Result<()> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    // libFuzzer leaves these handlers in place. Its own would end the run with no verdict.
    let Invocation { role, is_hosted, .. } = reporter.invocation;
    if matches!(role, ProcessRole::Alone | ProcessRole::Working) && !is_hosted {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
    }
    thread::spawn(move || {
        let setup = &reporter.setup;
        loop {
            thread::sleep(setup.tick);
            reporter.monitor.tick();
            if is_interrupted.load(Relaxed) {
                reporter.on_interrupt();
            }
            if let Some(task) = reporter.watch.tick(&setup.spec) {
                let input = task.input().clone();
                match as_finding(setup.stalled(task)) {
                    Ok(finding) => drop(reporter.report(finding, None)),
                    Err(error) => reporter.give_up(error, Some(&input)),
                }
            }
        }
    });
    Ok(())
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

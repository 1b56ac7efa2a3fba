//! Everything behind [`fuzz_target!`](crate::fuzz_target). It knows libFuzzer's habits, but does
//! not link to it: the macro does that in the fuzz crate.

mod invocation;
mod monitor;
mod mutator;
mod reporter;

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::{env, process, thread};

use self::invocation::{Invocation, Role};
use self::monitor::{Event, Monitor};
use self::mutator::Mutator;
use self::reporter::Reporter;
use crate::corpus::seeder::Seeder;
use crate::corpus::{Corpus, Stored, write_whole};
use crate::harness::failure::shrink_fault;
use crate::harness::oracle::expected;
use crate::harness::shrink::{Budget, fingerprint};
use crate::harness::solver::{Fault, Solver, Subject, Watched};
use crate::harness::tally::edges_shown;
use crate::harness::watchdog::{TICK, Watch};
use crate::text::printable;
use crate::{Case, Failure, Problem};

/// Makes a whole `cargo fuzz` target: the generator, a mutator that edits grids, seeds from the
/// corpus, shrinking, and saving what is found.
///
/// With only a problem, it fuzzes that problem's fast solvers. With a function too, it fuzzes that
/// in their place:
///
/// ```ignore
/// #![no_main]
///
/// gridfuzz::fuzz_target!(gridfuzz::Forest, my_crate::cut_off_tree);
/// ```
///
/// The fuzz crate must depend on `libfuzzer-sys`. Findings go to the `corpus` folder beside the
/// fuzz crate's own folder, or to the one that `GRIDFUZZ_CORPUS` names.
#[macro_export]
macro_rules! fuzz_target {
    ($problem:ty $(, $solve:expr)? $(,)?) => {
        ::std::thread_local! {
            // Its `Drop` runs when libFuzzer exits, and prints the last table.
            static GRIDFUZZ: ::std::cell::RefCell<$crate::fuzzing::Fuzzer<$problem>> =
                ::std::cell::RefCell::new(
                    $crate::fuzzing::Target::new(env!("CARGO_MANIFEST_DIR"), env!("CARGO_BIN_NAME"))
                        $(.solver($solve))?
                        .start(),
                );
        }

        ::libfuzzer_sys::fuzz_target!(
            init: GRIDFUZZ.with(|_| ()),
            |case: $crate::Case<$problem>| -> ::libfuzzer_sys::Corpus {
                if GRIDFUZZ.with_borrow_mut(|fuzzer| fuzzer.execute(case)) {
                    ::libfuzzer_sys::Corpus::Keep
                } else {
                    ::libfuzzer_sys::Corpus::Reject
                }
            }
        );

        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            GRIDFUZZ.with_borrow_mut(|fuzzer| {
                fuzzer.mutate(data, size, max_size, seed, ::libfuzzer_sys::fuzzer_mutate)
            })
        });
    };
}

/// libFuzzer takes its length limit from its longest seed, and this fits any of the four problems.
const PADDING: usize = 10_240;

/// What a fuzz target was declared with.
pub struct Target<P: Problem> {
    fuzz_crate: &'static Path,
    name: &'static str,
    subject: Subject<P>,
}

impl<P: Problem> Target<P> {
    pub fn new(fuzz_crate: &'static str, name: &'static str) -> Self {
        Self { fuzz_crate: Path::new(fuzz_crate), name, subject: Subject::Own }
    }

    pub fn solver<A>(self, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        Self { subject: Subject::foreign(solve), ..self }
    }

    /// Runs in every process, before libFuzzer reads its corpus folder.
    pub fn start(self) -> Fuzzer<P> {
        let invocation = Invocation::of_this_process();
        let role = invocation.role;
        // Merging only measures coverage, and a mistake would make it drop good inputs.
        let mistake = chosen_mistake().filter(|_| role != Role::Merging);
        let corpus = match (Corpus::chosen_folder(), &mistake) {
            (Some(folder), _) => Corpus::at(folder),
            (None, Some(_)) => Corpus::BUILT_IN,
            (None, None) => self.own_corpus(),
        };
        let corpus = if role.fuzzes() { corpus } else { corpus.read_only() };
        let from_scratch = mistake.is_some() && role.fuzzes();
        let stored = match role.fuzzes() && !from_scratch {
            true => corpus.load::<P>().unwrap_or_else(|error| refuse(error)),
            false => Vec::new(),
        };

        let subject = mistake.unwrap_or(self.subject);
        let monitor = Monitor::new::<P>(&invocation);
        let reporter = Arc::new(Reporter::new(self.name, &invocation, &corpus, &subject, &monitor));
        let mut fuzzer = Fuzzer {
            role,
            solver: subject.watched(start_watchdog(Arc::clone(&reporter), &subject)),
            seeder: (!from_scratch).then(|| Seeder::new(&corpus, &stored, Budget::BRIEF)),
            mutator: Mutator::new(role == Role::Minimising),
            mutated: false,
            monitor,
            reporter,
        };
        if let Some(folder) = invocation.corpus_folder().filter(|_| role.leads()) {
            fuzzer.replay(&stored);
            plant(folder, &stored);
        }
        fuzzer
    }

    fn own_corpus(&self) -> Corpus {
        let root = self.fuzz_crate.parent().unwrap_or(self.fuzz_crate);
        let corpus = Corpus::at(root.join("corpus"));
        // In gridfuzz's own checkout, the folder is what gets built in.
        if root == Path::new(env!("CARGO_MANIFEST_DIR")) { corpus } else { corpus.with_built_in() }
    }
}

fn chosen_mistake<P: Problem>() -> Option<Subject<P>> {
    let name = env::var_os("GRIDFUZZ_MISTAKE").filter(|name| !name.is_empty())?;
    let Some(mistake) = P::MISTAKES.iter().find(|mistake| name == mistake.name) else {
        let known =
            P::MISTAKES.iter().map(|mistake| format!("\n  {:24} {}", mistake.name, mistake.about));
        refuse(format!(
            "{} has no mistake named {name:?}. It has:{}",
            P::NAME,
            known.collect::<String>()
        ))
    };
    Some(Subject::Mistake(mistake))
}

fn refuse(why: impl Display) -> ! {
    eprintln!("gridfuzz: {}", printable(why));
    process::exit(2)
}

/// libFuzzer's own time limit is 20 minutes, and under `--jobs` it carries on after a hang.
fn start_watchdog<P: Problem>(reporter: Arc<Reporter<P>>, subject: &Subject<P>) -> Watch<P> {
    let ((theirs, ours), stall) = (Watch::pair(), subject.stall());
    thread::spawn(move || {
        loop {
            thread::sleep(TICK);
            if let Some(case) = ours.tick() {
                reporter.report(&case, Failure::new(&case, stall));
                process::abort();
            }
        }
    });
    theirs
}

fn plant<P: Problem>(folder: &Path, stored: &[Stored<P>]) {
    let seeds = stored
        .iter()
        .map(|stored| (format!("seed-{:016x}", fingerprint(&stored.case)), stored.case.to_bytes()));
    for (name, bytes) in seeds.chain([("padding".into(), vec![0x55; PADDING])]) {
        let path = folder.join(name);
        if let Some(Err(error)) = (!path.exists()).then(|| write_whole(&path, &bytes)) {
            return eprintln!("gridfuzz: warning: cannot give libFuzzer its seeds: {error}");
        }
    }
}

/// The state of a running fuzz target.
pub struct Fuzzer<P: Problem> {
    role: Role,
    solver: Watched<P>,
    /// None while hunting a known mistake from scratch.
    seeder: Option<Seeder<P>>,
    mutator: Mutator,
    /// Whether the next input is new, and not one from libFuzzer's corpus folder.
    mutated: bool,
    monitor: Monitor,
    reporter: Arc<Reporter<P>>,
}

impl<P: Problem> Fuzzer<P> {
    /// Checks one input, and says whether libFuzzer may keep it.
    pub fn execute(&mut self, case: Case<P>) -> bool {
        let mutated = std::mem::take(&mut self.mutated);
        // Earlier runs leave inputs behind, and finding a mistake with those would prove nothing.
        if !mutated && self.seeder.is_none() || !self.solver.answers_for(&case) {
            return false;
        }
        let expected = expected(&case);
        let edges = edges_shown(&case, &expected.answer);
        if mutated {
            self.monitor.record(&case, &expected, &edges);
        }
        if let Some(fault) = self.solver.fault(&case, &expected.answer) {
            self.fail(case, fault, None);
            process::abort();
        }
        if let Some(seeder) = &self.seeder {
            seeder.offer(&case, &expected.answer, &edges, |note| self.monitor.note(note));
        }
        true
    }

    /// libFuzzer's custom mutator. `mutate_bytes` is its built-in one.
    pub fn mutate(
        &mut self,
        data: &mut [u8],
        size: usize,
        max_size: usize,
        seed: u32,
        mutate_bytes: fn(&mut [u8], usize, usize) -> usize,
    ) -> usize {
        self.mutated = true;
        self.mutator.mutate::<P>(data, size, max_size, seed, mutate_bytes)
    }

    /// Under `--jobs`, libFuzzer would drop a failing seed and carry on.
    fn replay(&mut self, stored: &[Stored<P>]) {
        for stored in stored {
            let Some(fault) = stored.replay(&mut self.solver) else { continue };
            if stored.misstated(&expected(&stored.case).answer).is_some() {
                self.reporter.show(&stored.case, Failure::new(&stored.case, fault));
            } else {
                self.fail(stored.case.clone(), fault, Some(stored));
            }
            process::exit(1);
        }
    }

    fn fail(&mut self, case: Case<P>, fault: Fault, from: Option<&Stored<P>>) {
        self.monitor.outlet.send(Event::Found);
        let budget =
            if self.role.fuzzes() { Budget::BRIEF } else { Budget { work: 0, ..Budget::BRIEF } };
        let (case, fault) = shrink_fault(&mut self.solver, case, fault, budget);
        let mut failure = Failure::new(&case, fault);
        from.inspect(|stored| failure.note("from", &stored.origin));
        self.reporter.report(&case, failure);
    }
}

//! The engine behind `gridfuzz corpus seed`: a small, strong test set from a reference alone.
//!
//! It has the examples, small inputs for all kinds of `answers`, the extremes of the rules, and the
//! heaviest `shapes`.

mod answers;
mod shapes;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::check::OnStatus;
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::harness::{
    Session, Setup, Subject, expected_of_example, new_case, with_smallest_input,
};
use gridfuzz_core::model::{Answer, Ask, Dice, Input, Spec};
use gridfuzz_core::timeouts::SEEDED_ANSWER;

/// How the `kept-for` of a seeded case begins.
const SEEDED: &str = "seed ";

/// Of a set's cases, one in this many is for the answers, and up to twice as many for the extremes. The shapes,
/// which catch the most, get the rest.
const ONE_IN: usize = 4;
/// Of the time, one part in this many goes to looking for answers.
const TIME_FOR_ANSWERS: u32 = 6;
/// An extreme that is invalid, or too hard for the reference, is made anew this many times.
const TRIES: u64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct SeedOptions {
    pub seed: u64,
    pub time: Duration,
    /// How many seeded cases the corpus is to have.
    pub count: usize,
}

/// The cases that are chosen so far.
struct TestSet {
    spec: Arc<Spec>,
    /// Each with the name of its file.
    new: Vec<(&'static str, Stored)>,
    /// What they, and those that are stored already, are kept for, and their inputs.
    purposes: HashSet<String>,
    inputs: HashSet<Input>,
    /// How many more there may be.
    room: usize,
}

impl TestSet {
    fn lacks(&self, kind: &str, purpose: &str) -> bool {
        self.room > 0 && !self.purposes.contains(&format!("{SEEDED}{kind} {purpose}"))
    }

    /// Takes a case, if it is lacking. `purpose` tells it from others of its kind, on every run.
    fn add(
        &mut self,
        kind: &'static str,
        purpose: &str,
        input: &Input,
        answer: &Answer,
        why: &str,
    ) {
        let case = new_case(&self.spec, input, answer, why.into());
        if self.lacks(kind, purpose) && self.inputs.insert(case.input.clone()) {
            let kept_for = format!("{SEEDED}{kind} {purpose}");
            self.purposes.insert(kept_for.clone());
            self.new.push((kind, Stored { kept_for: Some(kept_for), ..case }));
            self.room -= 1;
        }
    }

    /// How many it has of these kinds.
    fn count(&self, kinds: &[&str]) -> usize {
        let is_of = |purpose: &str, kind| purpose.starts_with(&format!("{SEEDED}{kind} "));
        self.purposes.iter().filter(|it| kinds.iter().any(|kind| is_of(it, kind))).count()
    }
}

pub(crate) fn is_seeded(case: &Stored) -> bool {
    case.kept_for.as_ref().is_some_and(|purpose| purpose.starts_with(SEEDED))
}

/// The cases that the `stored` ones lack, each with its kind.
pub(crate) fn run(
    setup: &Setup,
    options: SeedOptions,
    stored: &[Stored],
    progress: impl Fn(f64, String) + Send + 'static,
) -> Result<Vec<(&'static str, Stored)>> {
    let mut set = TestSet {
        spec: Arc::clone(&setup.spec),
        new: Vec::new(),
        purposes: stored.iter().filter_map(|case| case.kept_for.clone()).collect(),
        inputs: stored.iter().map(|case| case.input.clone()).collect(),
        room: options.count.saturating_sub(stored.iter().filter(|it| is_seeded(it)).count()),
    };
    Setup { subject: Subject::Nothing, ..setup.clone() }.run(move |session| {
        if set.room > 0 {
            session.start()?;
            let filled = fill(&mut set, session, options, &progress);
            filled.map_err(|error| with_smallest_input(session, error))?;
        }
        Ok(set.new)
    })
}

fn fill(
    set: &mut TestSet,
    session: &mut Session,
    options: SeedOptions,
    progress: OnStatus,
) -> Result<()> {
    let (spec, stopwatch) = (Arc::clone(&session.spec), session.clock.stopwatch());
    let show = |_, doing| progress(stopwatch.now().div_duration_f64(options.time), doing);
    let (mut examples, share) = (Vec::new(), options.count.div_ceil(ONE_IN));
    for (number, example) in (1..).zip(&spec.rules.examples) {
        let Some(expected) = expected_of_example(session, example)? else { continue };
        let why = format!("Example {number} of the description.");
        set.add("example", &number.to_string(), &example.input, &expected.answer, &why);
        examples.push((example.input.clone(), expected.answer));
    }
    let time = options.time / TIME_FOR_ANSWERS;
    let found = answers::smallest_of_each_class(
        session,
        SeedOptions { time, ..options },
        &examples,
        &show,
    )?;
    answers::add(set, session, &found, options.seed, share)?;
    show(0.0, "the extremes of the rules".into());
    add_extremes(set, session, options.seed, 2 * share)?;
    let time = options.time.saturating_sub(stopwatch.now()).max(options.time / 2);
    shapes::add(set, session, SeedOptions { time, ..options }, &show)?;
    // Where few shapes are valid, the answers get the room that is left.
    answers::add(set, session, &found, options.seed, options.count)
}

fn add_extremes(set: &mut TestSet, session: &mut Session, seed: u64, count: usize) -> Result<()> {
    let (spec, mut too_hard) = (Arc::clone(&session.spec), HashSet::new());
    for attempt in 0..TRIES {
        for (what, input) in Dice::seeded(seed, attempt, |dice| spec.inputs.extremes(dice)) {
            if set.count(&["extreme"]) >= count
                || !set.lacks("extreme", &what)
                || too_hard.contains(&what)
            {
                continue;
            }
            match session.expect(&input, SEEDED_ANSWER)? {
                Ok(expected) if expected.is_unknown() => drop(too_hard.insert(what)),
                Ok(expected) => {
                    let why = format!("An extreme of the rules: {what}.");
                    set.add("extreme", &what, &input, &expected.answer, &why);
                }
                Err(_) => {}
            }
        }
    }
    Ok(())
}

/// None if the input is not valid, or the reference is too slow.
fn answer(session: &mut Session, input: &Input, ask: Ask) -> Result<Option<Answer>> {
    let expected = session.expect(input, ask)?.ok().filter(|it| !it.is_unknown());
    Ok(expected.map(|it| it.answer))
}

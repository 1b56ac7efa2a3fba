//! The smallest input for each class of answer, and its nearest neighbours that answer otherwise.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{SeedOptions, TestSet, answer};
use crate::check::{self, ChildRunner, OnStatus};
use gridfuzz_core::engines::search::search;
use gridfuzz_core::generate::bands::Bands;
use gridfuzz_core::generate::classes::AnswerClass;
use gridfuzz_core::generate::edits::one_step_from;
use gridfuzz_core::generate::explorer::Explorer;
use gridfuzz_core::harness::{Budget, Expected, Reply, Runner, Session, Tally, Tried, shrink};
use gridfuzz_core::model::{Answer, Dice, Input};
use gridfuzz_core::text::{counted, glimpse};
use gridfuzz_core::timeouts::SMALL_ANSWER;

/// The search has come near the smallest input already.
const SHRINKING: Budget = Budget { time: Some(Duration::from_millis(300)), ..Budget::BRIEF };
/// How many neighbours of an input are tried, and how many of them are kept at most.
const NEIGHBOURS_TRIED: u64 = 100;
const MOST_NEIGHBOURS: usize = 3;
/// A whole program takes a process for each, which would add up to minutes.
const TIME_FOR_NEIGHBOURS: Duration = Duration::from_secs(1);

/// Runs no solver, but keeps the smallest input of each class.
struct Collector<'a> {
    asking: ChildRunner<'a>,
    smallest: BTreeMap<AnswerClass, (Input, Answer)>,
}

impl Runner for Collector<'_> {
    fn expect(&mut self, session: &mut Session, input: &Input) -> Result<Reply> {
        self.asking.expect(session, input)
    }

    fn send_ahead(&mut self, session: &mut Session, to_ask: &[Input], _: &[Input]) -> Result<()> {
        self.asking.send_ahead(session, to_ask, &[])
    }

    fn run(&mut self, session: &mut Session, input: &Input, expected: &Expected) -> Result<Tried> {
        let (blank, class) = (session.spec.rules.blank, AnswerClass::of(input, &expected.answer));
        let is_simpler = |(old, _): &(Input, _)| input.complexity(blank) < old.complexity(blank);
        if !expected.is_unknown() && self.smallest.get(&class).is_none_or(is_simpler) {
            self.smallest.insert(class, (input.clone(), expected.answer.clone()));
        }
        Ok(Tried::Passed { expected: expected.clone(), time: Duration::ZERO })
    }
}

/// The smallest input that the search found for a class, with its answer.
pub(super) type Smallest = (AnswerClass, (Input, Answer));

/// Brings the set's cases of these two kinds up to `count`.
pub(super) fn add(
    set: &mut TestSet,
    session: &mut Session,
    found: &[Smallest],
    seed: u64,
    count: usize,
) -> Result<()> {
    let classes = found.len().min((count / 2).max(1));
    let neighbours = (count.saturating_sub(classes) / classes.max(1)).min(MOST_NEIGHBOURS);
    for number in 0..classes {
        if set.room == 0 || set.count(&["answer", "neighbour"]) >= count {
            break;
        }
        // From the lowest answer to the highest, in even steps.
        let found = &found[number * (found.len() - 1) / (classes - 1).max(1)];
        let ((smallest, answer), class) = (shrunk(session, found)?, found.0.to_string());
        let why = format!("The smallest input found whose answer is {class}.");
        set.add("answer", &class, &smallest, &answer, &why);

        let why = format!(
            "One change away from {}, where the answer is {} instead.",
            smallest.in_short(),
            glimpse(answer.to_json())
        );
        for (number, (near, other)) in
            (1..).zip(nearest(session, &smallest, &answer, seed, neighbours)?)
        {
            set.add("neighbour", &format!("{number} of {class}"), &near, &other, &why);
        }
    }
    Ok(())
}

fn shrunk(session: &mut Session, (class, (start, known)): &Smallest) -> Result<(Input, Answer)> {
    let (spec, clock, mut known) =
        (Arc::clone(&session.spec), session.clock.clone(), known.clone());
    let shrunk = shrink(&spec, start.clone(), SHRINKING, &clock, &mut |input| {
        let answer = answer(session, input, SMALL_ANSWER)?;
        let kept = answer.filter(|answer| AnswerClass::of(input, answer) == *class);
        Ok(kept.map(|answer| known = answer).is_some())
    })?;
    Ok((shrunk.smallest, known))
}

/// Up to `count` inputs that are one change away, each with an answer of its own.
fn nearest(
    session: &mut Session,
    input: &Input,
    own: &Answer,
    seed: u64,
    count: usize,
) -> Result<Vec<(Input, Answer)>> {
    let (mut found, mut hashes) = (Vec::new(), HashSet::from([own.hashed()]));
    let stopwatch = session.clock.stopwatch();
    for attempt in 0..NEIGHBOURS_TRIED {
        if found.len() == count || stopwatch.now() > TIME_FOR_NEIGHBOURS {
            break;
        }
        let near = Dice::seeded(seed, attempt, |dice| one_step_from(&session.spec, input, dice));
        if let Some(near) = near
            && let Some(other) = answer(session, &near, SMALL_ANSWER)?
            && hashes.insert(other.hashed())
        {
            found.push((near, other));
        }
    }
    Ok(found)
}

pub(super) fn smallest_of_each_class(
    session: &mut Session,
    SeedOptions { seed, time, .. }: SeedOptions,
    examples: &[(Input, Answer)],
    progress: OnStatus,
) -> Result<Vec<Smallest>> {
    let spec = Arc::clone(&session.spec);
    let mut asking = ChildRunner::new(
        session,
        check::Options {
            seed,
            time,
            time_limit: None,
            is_plain_stress: false,
            has_warm_runs: false,
        },
        progress,
    );
    asking.start_searching(session);
    let mut collector = Collector { asking, smallest: BTreeMap::new() };
    let mut explorer = Explorer::new(Bands::for_one_run(&spec, seed, Vec::new()).without_large());
    for (input, answer) in examples {
        explorer.start_from(input, answer);
        collector.run(session, input, &Expected::of(answer))?;
    }
    let goes_on = |elapsed, tally: &Tally| {
        progress(0.0, counted(tally.compared, "answer"));
        elapsed < time || !tally.has_enough_to_tell()
    };
    let mut tally = Tally::new(&spec);
    search(session, &mut collector, &mut explorer, time, &mut tally, goes_on)?;
    if let Some(inconclusive) = tally.too_few_inputs(&spec) {
        return Err(inconclusive.into_error(&spec, &tally));
    }
    Ok(collector.smallest.into_iter().collect())
}

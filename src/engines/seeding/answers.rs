//! The smallest input for each class of answer, and its nearest neighbours that answer otherwise.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Options, TestSet, answer};
use crate::engines::check::{self, ChildRunner, Progress};
use crate::engines::search::search;
use crate::generate::bands::Bands;
use crate::generate::classes::AnswerClass;
use crate::generate::edits::one_step_from;
use crate::generate::explorer::Explorer;
use crate::harness::{Budget, Expected, Reply, Runner, Session, Tally, Tried, new_case, shrink};
use crate::model::{Answer, Dice, Input};
use crate::text::{counted, glimpse};
use crate::timeouts::SMALL_ANSWER;

/// The search has come near the smallest input already.
const SHRINKING: Budget = Budget { time: Some(Duration::from_millis(300)), ..Budget::BRIEF };
/// How many neighbours of an input are tried, and how many of them are kept at most.
const NEIGHBOURS_TRIED: u64 = 100;
const MOST_NEIGHBOURS: usize = 3;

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
        let (blank, class) = (session.rules.info().blank, AnswerClass::of(input, &expected.answer));
        let is_simpler = |(old, _): &(Input, _)| input.complexity(blank) < old.complexity(blank);
        if !expected.is_unknown() && self.smallest.get(&class).is_none_or(is_simpler) {
            self.smallest.insert(class, (input.clone(), expected.answer.clone()));
        }
        Ok(Tried::Passed { expected: expected.clone(), time: Duration::ZERO })
    }
}

/// Brings the set's cases of these two kinds up to `count`.
pub(super) fn add(
    set: &mut TestSet,
    session: &mut Session,
    options: Options,
    examples: &[(Input, Answer)],
    progress: Progress,
) -> Result<()> {
    let rules = Arc::clone(&session.rules);
    let found = Vec::from_iter(smallest_of_each_class(session, options, examples, progress)?);
    let classes = found.len().min((options.count / 2).max(1));
    let neighbours = (options.count.saturating_sub(classes) / classes.max(1)).min(MOST_NEIGHBOURS);
    for number in 0..classes {
        // From the lowest answer to the highest, in even steps.
        let (class, (start, known)) = &found[number * (found.len() - 1) / (classes - 1).max(1)];
        if set.count(&["answer", "neighbour"]) >= options.count {
            break;
        }
        let (mut known, clock) = (known.clone(), session.clock.clone());
        let shrunk = shrink(&*rules, start.clone(), SHRINKING, &clock, &mut |input| {
            let answer = answer(session, input, SMALL_ANSWER)?;
            let kept = answer.filter(|answer| AnswerClass::of(input, answer) == *class);
            Ok(kept.map(|answer| known = answer).is_some())
        })?;
        let (smallest, why) =
            (shrunk.smallest, format!("The smallest input found whose answer is {class}."));
        set.add("answer", &class.to_string(), new_case(&*rules, &smallest, &known, why));

        let mut hashes = vec![known.hashed()];
        for attempt in 0..NEIGHBOURS_TRIED {
            let near =
                Dice::seeded(options.seed, attempt, |dice| one_step_from(&*rules, &smallest, dice));
            let Some(near) =
                near.filter(|it| hashes.len() <= neighbours && !set.inputs.contains(it))
            else {
                continue;
            };
            let Some(other) = answer(session, &near, SMALL_ANSWER)? else { continue };
            if !hashes.contains(&other.hashed()) {
                let (input, answer) = (smallest.in_short(), glimpse(known.to_json()));
                let why = format!("One change away from {input}, whose answer is {answer}.");
                let purpose = format!("{} of {class}", hashes.len());
                set.add("neighbour", &purpose, new_case(&*rules, &near, &other, why));
                hashes.push(other.hashed());
            }
        }
    }
    Ok(())
}

fn smallest_of_each_class(
    session: &mut Session,
    Options { seed, time, .. }: Options,
    examples: &[(Input, Answer)],
    progress: Progress,
) -> Result<BTreeMap<AnswerClass, (Input, Answer)>> {
    let rules = Arc::clone(&session.rules);
    let mut asking =
        ChildRunner::new(session, check::Options { seed, time, is_plain_stress: false }, progress);
    asking.start_searching(session);
    let mut collector = Collector { asking, smallest: BTreeMap::new() };
    let mut explorer = Explorer::new(Bands::for_one_run(&*rules, seed, Vec::new()).without_large());
    for (input, answer) in examples {
        explorer.start_from(input, answer);
        collector.run(session, input, &Expected::of(answer))?;
    }
    let goes_on = |elapsed, tally: &Tally| {
        progress(0.0, counted(tally.compared, "answer"));
        elapsed < time || !tally.has_enough_to_tell()
    };
    let mut tally = Tally::new(&*rules);
    search(session, &mut collector, &mut explorer, time, &mut tally, goes_on)?;
    tally.ensure_worth(&*rules, None)?;
    Ok(collector.smallest)
}

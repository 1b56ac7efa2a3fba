//! The heaviest shapes, at full size or as near to it as the reference can answer.
//!
//! The sweep has far more shapes than a test set has room for. So it is first run at a modest size,
//! and the shapes are taken from each class of answer in turn, from the highest down.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{SeedOptions, TestSet, answer};
use crate::check::OnStatus;
use gridfuzz_core::generate::classes::AnswerClass;
use gridfuzz_core::generate::schedule::{MODEST, Size};
use gridfuzz_core::harness::Session;
use gridfuzz_core::model::{Answer, Ask, Input};
use gridfuzz_core::timeouts::SMALL_ANSWER;

/// Of the time, one part in this many goes to trying the sweep at a modest size.
const TIME_FOR_SURVEY: u32 = 8;
/// A shape grows by this factor, for as long as the reference is likely to keep up.
const GROWTH: u32 = 4;

/// An item of the sweep, with its largest input that has been answered.
struct SweptShape {
    item: u64,
    name: String,
    cells: usize,
    input: Input,
    answer: Answer,
}

/// Fills the set up.
pub(super) fn add(
    set: &mut TestSet,
    session: &mut Session,
    options: SeedOptions,
    progress: OnStatus,
) -> Result<()> {
    let (spec, stopwatch) = (Arc::clone(&session.spec), session.clock.stopwatch());
    if set.room == 0 {
        return Ok(());
    }
    progress(0.0, "a survey of the shapes".into());
    for shape in survey(session, options)? {
        let purpose = shape.item.to_string();
        if !set.lacks("shape", &purpose) {
            continue;
        }
        progress(0.0, shape.name.clone());
        let time =
            options.time.saturating_sub(stopwatch.now()) / set.room.min(u32::MAX as usize) as u32;
        let SweptShape { name, cells, input, answer, .. } =
            grown(session, shape, options.seed, time)?;
        let size = match cells == spec.rules.largest_area {
            true => "at full size",
            false => "as large as it was found valid and answered in time",
        };
        let why = format!("A heavy shape, {size}: {name}, as far as the rules allow.");
        set.add("shape", &purpose, &input, &answer, &why);
    }
    Ok(())
}

/// The shapes that the reference answers, the most telling first.
fn survey(
    session: &mut Session,
    SeedOptions { seed, time, .. }: SeedOptions,
) -> Result<Vec<SweptShape>> {
    let (spec, stopwatch) = (Arc::clone(&session.spec), session.clock.stopwatch());
    let (mut cells, mut seen) = (MODEST.min(spec.rules.largest_area), HashSet::new());
    let mut classes = BTreeMap::<_, VecDeque<_>>::new();
    for item in 0..spec.rules.sweep_length as u64 {
        let input = Size::Near(cells).swept(&spec, seed, item);
        if stopwatch.now() >= time / TIME_FOR_SURVEY {
            break;
        }
        if !seen.insert(input.fingerprint()) {
            continue;
        }
        match session.expect(&input, SMALL_ANSWER)? {
            Ok(expected) if expected.is_unknown() => cells = cells.div_ceil(2),
            Ok(expected) => {
                let (class, answer) = (AnswerClass::of(&input, &expected.answer), expected.answer);
                let name = spec.inputs.sweep_shape(item as usize);
                classes.entry(class).or_default().push_back(SweptShape {
                    item,
                    name,
                    cells,
                    input,
                    answer,
                });
            }
            Err(_) => {}
        }
    }
    // One shape comes in several proportions. It gets a second only when all others have had a first.
    let (mut shapes, mut names) = (Vec::new(), HashSet::new());
    while classes.values().any(|class| !class.is_empty()) {
        let taken = shapes.len();
        for class in classes.values_mut().rev() {
            let new = class.iter().position(|shape| names.insert(shape.name.clone()));
            shapes.extend(new.and_then(|place| class.remove(place)));
        }
        if shapes.len() == taken {
            names.clear();
        }
    }
    Ok(shapes)
}

fn grown(
    session: &mut Session,
    mut shape: SweptShape,
    seed: u64,
    time: Duration,
) -> Result<SweptShape> {
    let (spec, stopwatch) = (Arc::clone(&session.spec), session.clock.stopwatch());
    let largest = spec.rules.largest_area;
    while shape.cells < largest && stopwatch.now() * GROWTH < time {
        let cells = largest.min(shape.cells * GROWTH as usize);
        let input = Size::Near(cells).swept(&spec, seed, shape.item);
        let Some(answer) = answer(session, &input, Ask::Answer { within: time })? else { break };
        shape = SweptShape { cells, input, answer, ..shape };
    }
    Ok(shape)
}

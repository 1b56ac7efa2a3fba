//! The timed search for new inputs.

mod pipeline;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use self::pipeline::Pipeline;
use crate::generate::bands::Sizes;
use crate::generate::explorer::Explorer;
use crate::generate::schedule::{MODEST, Size, generator_seed};
use crate::harness::{Finding, Runner, Session, Tally};
use crate::model::Input;
use crate::timeouts;

/// Small inputs have the start to themselves, since most bugs show on them: this long, and for a
/// program that is slow to start, until this many have been compared.
const HEAD_START: Duration = Duration::from_secs(1);
const HEAD_START_INPUTS: u64 = 150;
/// But never for more than one part in this many of the search.
const HEAD_START_SHARE: u32 = 4;
/// From then on, small and large inputs have half of the time each. Either goes on until it is this
/// far ahead, since batches run best one after another.
const SLICE: Duration = Duration::from_millis(50);
/// The shape of a large failure is tried again from this many cells up, each time with half as many more.
const FEWEST_CELLS_AFRESH: usize = 12;
/// So many inputs of the sweep have its first shape in every proportion. Each may take seconds to make.
const FULL_SIZE_TRIES: usize = 7;

/// Tries what the explorer draws, until an input fails or it has no more. `time` is what the search
/// is meant to take, but `goes_on` decides, given the time so far.
pub fn search(
    session: &mut Session,
    runner: &mut dyn Runner,
    explorer: &mut Explorer,
    time: Duration,
    tally: &mut Tally,
    goes_on: impl Fn(Duration, &Tally) -> bool,
) -> Result<Option<Finding>> {
    let compared_before = tally.compared;
    explorer.bands.records = session.records.clone();
    let mut pipeline = Pipeline::new(session, runner, explorer, tally);
    let (mut sizes, mut head_start) = (Sizes::Small, Duration::ZERO);
    loop {
        let (elapsed, compared) = (pipeline.elapsed(), pipeline.tally.compared - compared_before);
        if (elapsed < HEAD_START || compared < HEAD_START_INPUTS)
            && elapsed < time / HEAD_START_SHARE
        {
            head_start = elapsed - pipeline.time_on_large;
        }
        let (small, large) =
            (elapsed - pipeline.time_on_large - head_start, pipeline.time_on_large);
        if small.abs_diff(large) > SLICE {
            // Modest sizes keep their share in either half, as one huge input may use up the large one.
            sizes = if small < large { Sizes::UpToModest } else { Sizes::Large };
        }
        let has_more = pipeline.take_turn(sizes, &goes_on)?;
        if let Some(first) = pipeline.finding.take() {
            let mut findings = vec![first];
            look_among_generated(&mut pipeline, &mut findings, time)?;
            if !pipeline.session.spec.is_closed() {
                look_afresh(&mut pipeline, &mut findings, time)?;
            }
            let blank = pipeline.session.spec.rules.blank;
            findings.sort_by_cached_key(|it| (it.input.size(), it.input.complexity(blank)));
            for finding in findings {
                if pipeline.runner.confirm(pipeline.session, &finding)? {
                    return Ok(Some(finding));
                }
            }
        } else if !has_more {
            pipeline.tally.has_run_out_of_inputs = goes_on(pipeline.elapsed(), pipeline.tally);
            pipeline.tally.evidence.add(&pipeline.session.evidence);
            return Ok(None);
        }
    }
}

/// A valid input of the largest size that the rules allow, unless the search has run one as large.
pub fn full_size_input(session: &mut Session, seed: u64, tally: &Tally) -> Result<Option<Input>> {
    let (spec, (rows, cols)) = (Arc::clone(&session.spec), tally.largest_run);
    let reached = rows * cols;
    if reached >= spec.rules.most_cells() {
        return Ok(None);
    }
    for item in 0..FULL_SIZE_TRIES.min(spec.rules.sweep_length) {
        let input = Size::Near(spec.rules.most_cells()).swept(&spec, seed, item as u64);
        if input.area() > reached && session.expect_if_valid(&input)?.is_some() {
            return Ok(Some(input));
        }
    }
    Ok(None)
}

/// Adds ever simpler failures from the user's own generator. Only an input that would be one is run.
fn look_among_generated(
    pipeline: &mut Pipeline,
    findings: &mut Vec<Finding>,
    time: Duration,
) -> Result<()> {
    let (blank, stopwatch) =
        (pipeline.session.spec.rules.blank, pipeline.session.clock.stopwatch());
    let Pipeline { session, runner, explorer, tally, .. } = pipeline;
    let Some(generator) = &mut explorer.generator else { return Ok(()) };
    while stopwatch.now() < timeouts::afresh(time) {
        let (seed, number) = explorer.bands.next_dice();
        let input = generator(generator_seed(seed, number))?;
        if input.complexity(blank) < findings[findings.len() - 1].input.complexity(blank) {
            findings.extend(session.examine(*runner, &input, None, tally)?.finding());
        }
    }
    Ok(())
}

/// Adds smaller failures to a large one. Cropping that takes long, and ends far above the smallest
/// if the bug needs its shape.
fn look_afresh(pipeline: &mut Pipeline, findings: &mut Vec<Finding>, time: Duration) -> Result<()> {
    let (spec, end) =
        (Arc::clone(&pipeline.session.spec), pipeline.elapsed() + timeouts::afresh(time));
    let (area, mut cells) = (findings[0].input.size(), FEWEST_CELLS_AFRESH);
    // A large input runs alone, so it is usually the last that was drawn.
    while area > MODEST && cells < area / 2 && findings.len() == 1 && pipeline.elapsed() < end {
        let Pipeline { session, runner, explorer, tally, .. } = pipeline;
        let input = explorer.bands.current_input_at(&spec, Size::Near(cells));
        findings.extend(session.examine(*runner, &input, None, tally)?.finding());
        cells += cells / 2;
    }
    if findings.iter().all(|finding| finding.input.size() > MODEST) {
        while pipeline.take_turn(Sizes::Small, &|elapsed, _| elapsed < end)? {}
        findings.extend(pipeline.finding.take());
    }
    Ok(())
}

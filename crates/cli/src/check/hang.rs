//! Telling a hang on large inputs from slowness.
//!
//! A slow solution gets slower by degrees, so just below the size at which it is stopped, it is
//! nearly as slow. One that hangs is quick right up to that threshold, which is found by cropping. A
//! crop can spoil what made the input hard, so the sweep is tried just below the threshold as well.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use gridfuzz_core::generate::schedule::{SMALL, Size};
use gridfuzz_core::harness::{Clock, Expected, Fault, Finding, Limits, Session, Skip, Tried};
use gridfuzz_core::model::{Ask, Edit, Input, Kind, Spec};
use gridfuzz_core::timeouts::{
    self, HANG_AT_THRESHOLD, HANG_AT_THRESHOLD_OVER_REFERENCE, HANG_OVER_NEIGHBOURS, SPIN,
};

/// A run that takes over one part in this many of its timeout shows that time grows by degrees.
const NEARLY_STOPPED: u32 = 3;
/// How many inputs of the sweep are tried below the threshold: its first shapes, in all proportions.
const SWEPT_NEIGHBOURS: u64 = 60;
/// In looking for a crop that is not costly, each side loses one part in this many at a time.
const CROP_STEPS: usize = 20;
/// For a hang, this many inputs of at least half the threshold's cells must have finished.
const FEWEST_NEIGHBOURS: usize = 10;

/// What a run that was stopped comes to: slow, a failure, or a pass if it is no trouble again.
/// `overhead` is what even the quickest run takes, and `time` is for the whole inquiry.
pub(super) fn inquire(
    session: &mut Session,
    stopped: &Finding,
    ask: Ask,
    overhead: Duration,
    time: Duration,
) -> Result<Tried> {
    let slow = Tried::Skipped(Skip::Slow(Box::new(stopped.clone())));
    // Single numbers cannot be cropped, and their sizes lie too far apart to be neighbours.
    let has_neighbours =
        !stopped.input.signature().is_sized_by_numbers() && !session.spec.is_closed();
    if may_be_backtracking(stopped) || !has_neighbours {
        return Ok(slow);
    }
    session.solver().restart(false);
    if let Some(finding) = fails_when_cheap(session, &stopped.input, ask)? {
        return Ok(Tried::Failed(Box::new(finding)));
    }
    let (stopwatch, threshold) = (session.clock.stopwatch(), stopped.input.clone());
    let (finished, is_over, failure) = Default::default();
    let mut inquiry =
        Inquiry { session, stopwatch, time, ask, overhead, threshold, finished, is_over, failure };
    if inquiry.is_stopped(&stopped.input)? {
        inquiry.crop()?;
        while inquiry.finds_a_smaller_one()? {
            inquiry.crop()?;
        }
        inquiry.try_the_threshold()?;
    } else if let Some(&(_, time)) = inquiry.finished.first() {
        // If it is nearly as slow this time, that was no spin either.
        if stopped.fault.time < SPIN.max(NEARLY_STOPPED * time) {
            return Ok(Tried::Passed { expected: Expected::of(&stopped.expected), time });
        }
        inquiry.fail(stopped.clone(), stopped.fault.time);
    }
    Ok(inquiry.failure.map_or(slow, |finding| Tried::Failed(Box::new(finding))))
}

/// Where costs are declared, any input that is not costly must be answered. So this tries the largest
/// such crops, without their middle, their start or their end.
fn fails_when_cheap(session: &mut Session, stopped: &Input, ask: Ask) -> Result<Option<Finding>> {
    let (spec, (rows, cols)) = (Arc::clone(&session.spec), stopped.main_table().shape());
    if spec.is_described() {
        return Ok(None);
    }
    for halves_before in [1, 0, 2] {
        let crop = |part: usize| {
            let gap = |length: usize| {
                let cut = length * part / CROP_STEPS;
                let start = (length - cut) * halves_before / 2;
                start..start + cut
            };
            without(&spec, stopped, gap(rows), gap(cols))
        };
        let mut crops = (1..CROP_STEPS).filter_map(crop);
        let Some(cheap) = crops.find(|it| !timeouts::is_costly(&spec, it)) else { continue };
        let limits = Limits { ask, timeout: timeouts::hang_by_cost(&spec, &cheap) };
        if let Some(finding) = session.find_fault(&cheap, limits)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// The input without these lines of its main table, if that can be made valid.
fn without(spec: &Spec, input: &Input, rows: Range<usize>, cols: Range<usize>) -> Option<Input> {
    spec.inputs.mended(spec.inputs.edit(input, input.main(), &Edit::Crop { rows, cols })?)
}

/// Right backtracking can also go from quick to endless within a few cells, but only on small grids.
/// Whether it must finish those is for [`timeouts::hang`] to say.
fn may_be_backtracking(stopped: &Finding) -> bool {
    stopped.input.size() <= SMALL
}

struct Inquiry<'a> {
    session: &'a mut Session,
    stopwatch: Clock,
    time: Duration,
    ask: Ask,
    overhead: Duration,
    /// The smallest input that was stopped.
    threshold: Input,
    /// The cells and the time of each that was not.
    finished: Vec<(usize, Duration)>,
    /// Nothing more is run once this is set. Without a failure, the solution is then taken for slow.
    is_over: bool,
    failure: Option<Finding>,
}

impl Inquiry<'_> {
    /// The failure is to be confirmed within `timeout`.
    fn fail(&mut self, mut finding: Finding, timeout: Duration) {
        finding.fault.timeout = timeout;
        (self.failure, self.is_over) = (Some(finding), true);
    }

    fn is_stopped(&mut self, input: &Input) -> Result<bool> {
        self.is_over |= self.stopwatch.now() >= self.time;
        if self.is_over {
            return Ok(false);
        }
        let Ok(expected) = self.session.expect(input, self.ask)? else { return Ok(false) };
        let timeout = timeouts::probe(&self.session.spec, input, self.overhead);
        match self.session.check(input, &expected, timeout)? {
            Tried::Passed { time, .. } if time > timeout / NEARLY_STOPPED => self.is_over = true,
            Tried::Passed { time, .. } => self.finished.push((input.size(), time)),
            Tried::Failed(finding) if finding.fault.kind == Kind::OutOfTime => return Ok(true),
            Tried::Failed(finding) => self.fail(*finding, HANG_AT_THRESHOLD),
            Tried::Skipped(_) => {}
        }
        Ok(false)
    }

    /// Bisects both sides at once, then the rows, then the columns.
    fn crop(&mut self) -> Result<()> {
        let spec = Arc::clone(&self.session.spec);
        for (by_rows, by_cols) in [(true, true), (true, false), (false, true)] {
            let whole = self.threshold.clone();
            let (rows, cols) = whole.main_table().shape();
            let side = match (by_rows, by_cols) {
                (true, true) => rows.min(cols),
                (true, false) => rows,
                (false, _) => cols,
            };
            // It is stopped with `least` lines cut off, and not with `most`.
            let (mut least, mut most) = (0, side);
            while most - least > 1 {
                let cut = (least + most) / 2;
                let tail = |length: usize, is_cut| if is_cut { length - cut..length } else { 0..0 };
                let cropped = without(&spec, &whole, tail(rows, by_rows), tail(cols, by_cols));
                match cropped.filter(|cropped| cropped.size() < self.threshold.size()) {
                    Some(cropped) if self.is_stopped(&cropped)? => {
                        (least, self.threshold) = (cut, cropped)
                    }
                    _ => most = cut,
                }
            }
        }
        Ok(())
    }

    /// Tries the sweep on a quarter fewer cells. One that is stopped too becomes the threshold.
    fn finds_a_smaller_one(&mut self) -> Result<bool> {
        for item in 0..SWEPT_NEIGHBOURS {
            if self.is_over {
                break;
            }
            let cells = self.threshold.size();
            let neighbour = Size::Near(cells * 3 / 4).swept(&self.session.spec, 0, item);
            if neighbour.size() < cells && self.is_stopped(&neighbour)? {
                self.threshold = neighbour;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives it far longer than its neighbours took.
    fn try_the_threshold(&mut self) -> Result<()> {
        let input = self.threshold.clone();
        let neighbours =
            self.finished.iter().filter(|(cells, _)| 2 * cells >= input.size()).count();
        if self.is_over || neighbours < FEWEST_NEIGHBOURS {
            return Ok(());
        }
        let slowest = self.finished.iter().map(|&(_, time)| time).max().unwrap_or_default();
        let least = HANG_AT_THRESHOLD.max(HANG_OVER_NEIGHBOURS * slowest);
        self.session.solver().restart(false);
        let Ok(expected) = self.session.expect(&input, self.ask)? else { return Ok(()) };
        let reference_time = expected.reference_time().unwrap_or_default();
        let timeout = least.max(HANG_AT_THRESHOLD_OVER_REFERENCE * reference_time);
        let Some(finding) = self.session.check(&input, &expected, timeout)?.finding() else {
            return Ok(());
        };
        let Fault { kind, time, .. } = finding.fault;
        if kind != Kind::OutOfTime || !may_be_backtracking(&finding) {
            self.fail(finding, least.max(time));
        }
        Ok(())
    }
}

//! Telling a hang on large inputs from slowness.
//!
//! A slow solution gets slower by degrees, so just below the size at which it is stopped, it is
//! nearly as slow. One that hangs is quick right up to the edge. The edge is found by cropping. A
//! crop can spoil what made the input hard, so the sweep is tried just below the edge as well.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::generate::schedule::{SMALL, Size};
use crate::harness::{Checked, Clock, Expected, Finding, Kind, Session};
use crate::model::{Edit, Input};

/// Closing in, a run is stopped after this long, more for its cost, and a multiple of any overhead.
const LEAST_LIMIT: Duration = Duration::from_millis(250);
const NANOSECONDS_PER_VISIT: u64 = 3_000;
const LONGEST_WORK: Duration = Duration::from_secs(1);
const OVERHEAD_RATIO: u32 = 6;
/// A run that finishes but takes over one part in this many of its limit shows a slope.
const SLOPE: u32 = 3;

/// How many inputs of the sweep are tried below the edge: its first shapes, in all proportions.
const PEERS: u64 = 60;
/// This many inputs of at least half as many cells must have finished.
const FEWEST_NEIGHBOURS: usize = 10;
/// At the edge it then gets this long, and these multiples of its neighbours' and the reference's time.
const HANG_TIME: Duration = Duration::from_secs(4);
const NEIGHBOUR_RATIO: u32 = 30;
const REFERENCE_RATIO: u32 = 10;
/// A run that burnt this much was a spin, if the same input is quick the next time.
const SPIN: Duration = Duration::from_secs(3);

pub(super) enum Slope {
    /// The input was no trouble the second time, and took this long.
    Absent(Duration),
    /// It is slow, or there was no telling.
    Gradual,
    /// A hang or some other fault, and the time limit to confirm it with.
    Cliff(Box<Finding>, Duration),
}

/// `overhead` is what even the quickest run takes.
pub(super) fn inquire(
    session: &mut Session,
    stopped: &Finding,
    overhead: Duration,
    time: Duration,
) -> Result<Slope> {
    if may_be_backtracking(stopped) {
        return Ok(Slope::Gradual);
    }
    let (stopwatch, edge) = (session.clock.stopwatch(), stopped.input.clone());
    let mut inquiry =
        Inquiry { session, stopwatch, time, overhead, edge, finished: Vec::new(), end: None };
    inquiry.session.solver().restart(false);
    if !inquiry.is_stopped(&stopped.input)? {
        return Ok(match (inquiry.end, inquiry.finished.first()) {
            (Some(end), _) => end,
            (None, Some(_)) if stopped.fault.time >= SPIN => {
                Slope::Cliff(Box::new(stopped.clone()), stopped.fault.time)
            }
            (None, Some(&(_, time))) => Slope::Absent(time),
            (None, None) => Slope::Gradual,
        });
    }
    loop {
        inquiry.crop()?;
        if !inquiry.meets_a_smaller_one()? {
            return inquiry.conclude();
        }
    }
}

/// Right backtracking has cliffs too, but only small grids lie below them. A hang on those is left to
/// the rule for inputs that must be finished.
fn may_be_backtracking(stopped: &Finding) -> bool {
    stopped.input.area() <= SMALL
}

struct Inquiry<'a> {
    session: &'a mut Session,
    stopwatch: Clock,
    time: Duration,
    overhead: Duration,
    /// The smallest input that was stopped.
    edge: Input,
    /// The cells and the time of each that was not.
    finished: Vec<(usize, Duration)>,
    /// Once this is known, nothing more is run.
    end: Option<Slope>,
}

impl Inquiry<'_> {
    /// None for an input that is not known to be valid and fair.
    fn run(
        &mut self,
        input: &Input,
        limit: impl Fn(&Expected) -> Duration,
    ) -> Result<Option<Checked>> {
        let Some(expected) = self.session.expected(input)? else { return Ok(None) };
        self.session.check(input, &expected.answer, limit(&expected)).map(Some)
    }

    fn is_stopped(&mut self, input: &Input) -> Result<bool> {
        if self.stopwatch.now() >= self.time {
            self.end.get_or_insert(Slope::Gradual);
        }
        if self.end.is_some() {
            return Ok(false);
        }
        let work = Duration::from_nanos(
            self.session.rules.cost(input).saturating_mul(NANOSECONDS_PER_VISIT),
        );
        let limit = LEAST_LIMIT + work.min(LONGEST_WORK) + OVERHEAD_RATIO * self.overhead;
        match self.run(input, |_| limit)? {
            Some(Checked::Passed { time }) if time > limit / SLOPE => {
                self.end = Some(Slope::Gradual)
            }
            Some(Checked::Passed { time }) => self.finished.push((input.area(), time)),
            Some(Checked::Failed(finding)) if finding.fault.was_stopped() => return Ok(true),
            Some(Checked::Failed(finding)) => self.end = Some(Slope::Cliff(finding, HANG_TIME)),
            None => {}
        }
        Ok(false)
    }

    /// Bisects both sides at once, then the rows, then the columns.
    fn crop(&mut self) -> Result<()> {
        let rules = Arc::clone(&self.session.rules);
        for (by_rows, by_cols) in [(true, true), (true, false), (false, true)] {
            let whole = self.edge.clone();
            let (rows, cols) = (whole.grid().rows(), whole.grid().cols());
            let side = if by_rows && by_cols {
                rows.min(cols)
            } else if by_rows {
                rows
            } else {
                cols
            };
            // It is stopped with `least` lines cut off, and not with `most`.
            let (mut least, mut most) = (0, side);
            while most - least > 1 {
                let cut = (least + most) / 2;
                let tail = |length: usize, is_cut| if is_cut { length - cut..length } else { 0..0 };
                let edit = Edit::Crop { rows: tail(rows, by_rows), cols: tail(cols, by_cols) };
                let cropped = rules.edit(&whole, &edit).and_then(|input| rules.mended(input));
                match cropped.filter(|cropped| cropped.area() < self.edge.area()) {
                    Some(cropped) if self.is_stopped(&cropped)? => {
                        (least, self.edge) = (cut, cropped)
                    }
                    _ => most = cut,
                }
            }
        }
        Ok(())
    }

    /// Tries the sweep on a quarter fewer cells. One that is stopped too becomes the edge.
    fn meets_a_smaller_one(&mut self) -> Result<bool> {
        for item in 0..PEERS {
            if self.end.is_some() {
                break;
            }
            let peer = Size::Near(self.edge.area() * 3 / 4).swept(&*self.session.rules, 0, item);
            if peer.area() < self.edge.area() && self.is_stopped(&peer)? {
                self.edge = peer;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn conclude(mut self) -> Result<Slope> {
        if let Some(end) = self.end {
            return Ok(end);
        }
        let edge = self.edge.clone();
        let neighbours = self.finished.iter().filter(|(cells, _)| 2 * cells >= edge.area()).count();
        let slowest = self.finished.iter().map(|&(_, time)| time).max().unwrap_or_default();
        if neighbours < FEWEST_NEIGHBOURS {
            return Ok(Slope::Gradual);
        }
        let least = HANG_TIME.max(NEIGHBOUR_RATIO * slowest);
        self.session.solver().restart(false);
        let checked = self.run(&edge, |expected| least.max(REFERENCE_RATIO * expected.time))?;
        let Some(finding) = checked.and_then(Checked::finding) else { return Ok(Slope::Gradual) };
        // Memory, stack and output run out by degrees as well, and no later than a neighbour ends.
        let is_steep = finding.fault.kind == Kind::OutOfTime
            || finding.fault.time >= NEIGHBOUR_RATIO * slowest;
        if finding.fault.was_stopped() && (may_be_backtracking(&finding) || !is_steep) {
            return Ok(Slope::Gradual);
        }
        let limit = least.max(finding.fault.time);
        Ok(Slope::Cliff(Box::new(finding), limit))
    }
}

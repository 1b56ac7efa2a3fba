//! From an input that is over the limit to the smallest that still is.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Origin, TimingSearch};
use crate::check::verdict::{Confirmed, Timed};
use gridfuzz_core::generate::schedule::Size;
use gridfuzz_core::harness::{Budget, Failure, Fault, Finding, Tried, shrink};
use gridfuzz_core::model::{Answer, Input, Kind};

/// How often the range of sizes is halved. That comes within a few percent of the cells.
const BISECTIONS: usize = 7;
/// Shrinking gets this many times the limit, since each step that helps takes as long as that.
const SHRINKING_IN_LIMITS: u32 = 12;

impl TimingSearch<'_> {
    /// The failure is on the smallest input found that is still over the limit.
    pub(super) fn too_slow(
        &mut self,
        origin: Origin,
        worst: Timed,
        expected: Answer,
    ) -> Result<Confirmed> {
        let (spec, limit) = (Arc::clone(&self.session.spec), self.settings.limit);
        let detail = format!("it takes more than the time limit of {} s", limit.as_secs_f64());
        let fault = Fault::new(self.session.solver().name(), Kind::TooSlow, detail);
        let (mut smallest, mut again) =
            (Finding { input: worst.input.clone(), expected, fault }, None);
        self.session.weigh_doubts(&mut smallest);
        let mut is_cut_short = false;
        match origin {
            Origin::Given => {}
            Origin::Sweep(item) => {
                let (mut within, mut over) = (0, spec.rules.most_cells());
                for _ in 0..BISECTIONS {
                    let cells = (within + over).div_ceil(2);
                    let input = Size::Near(cells).swept(&spec, self.seed, item);
                    if self.takes_its_place(&input, &mut smallest)? {
                        over = cells
                    } else {
                        within = cells
                    }
                }
                again = Some(self.command(item, over));
            }
            Origin::Made => {
                let budget =
                    Budget { overtime: limit.saturating_mul(SHRINKING_IN_LIMITS), ..Budget::NONE };
                let clock = self.session.clock.clone();
                is_cut_short = !shrink(&spec, worst.input.clone(), budget, &clock, &mut |it| {
                    self.takes_its_place(it, &mut smallest)
                })?
                .is_finished
                    && !spec.is_closed();
            }
        }
        let mut failure = Failure::new(&spec, smallest);
        if let Some(command) = again {
            failure.commands.push(("made by", command));
        } else if is_cut_short {
            failure.note("note", "shrinking was cut short, so a smaller input may be too slow too");
        }
        Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) })
    }

    /// Whether the input is valid and too slow as well, in a fresh process. If so, it becomes the finding's.
    fn takes_its_place(&mut self, input: &Input, finding: &mut Finding) -> Result<bool> {
        let Some(expected) = self.session.expect_if_valid(input)? else { return Ok(false) };
        self.session.solver().restart(false);
        let time = match self.session.check(input, &expected, self.settings.limit)? {
            Tried::Passed { time, .. } => time,
            Tried::Failed(finding) => finding.fault.time,
            Tried::Skipped(_) => Duration::ZERO,
        };
        if time >= self.settings.limit {
            (finding.input, finding.expected) = (input.clone(), expected.answer);
        }
        Ok(time >= self.settings.limit)
    }
}

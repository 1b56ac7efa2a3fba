//! What is known of the time that inputs take, so that neither program is waited for in vain.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::forecast::{Forecast, Profile};
use gridfuzz_core::harness::{AnswerSource, Expected, Finding, Reply, Skip, Tried};
use gridfuzz_core::model::{Ask, Input, Spec};
use gridfuzz_core::timeouts::{self, GRACE, HANG_OVER_PEERS, HUGE_AREA, NEEDED_ANSWER, is_costly};

/// `elapsed` is always the time that the search has taken so far.
pub(super) trait Costs {
    /// What to ask the reference. None if the input is not worth trying.
    fn ask(&self, input: &Input, elapsed: Duration) -> Option<Ask>;

    /// How long the solution gets where it may rightly be slow.
    fn timeout(&self, input: &Input, elapsed: Duration) -> Duration;

    /// Learns from a reference that was asked for the answer, and was waited for this long.
    fn note_reply(&mut self, _input: &Input, _reply: &Reply, _waited: Duration) {}

    /// Learns from a run of the solution, and says what that comes to beside the earlier ones.
    fn review(&mut self, _input: &Input, tried: Tried, _elapsed: Duration) -> Tried {
        tried
    }
}

/// For the user's own inputs, and for a last try at one that was stopped. Each is run, and waited for long.
pub(super) struct Generous {
    pub spec: Arc<Spec>,
    pub search_time: Duration,
}

impl Costs for Generous {
    fn ask(&self, _: &Input, _: Duration) -> Option<Ask> {
        Some(Ask::Answer { within: timeouts::costly_input(self.search_time) })
    }

    fn timeout(&self, input: &Input, _: Duration) -> Duration {
        timeouts::generous(&self.spec, input, self.search_time)
    }
}

/// With no more cells than this, size alone does not make an input costly.
const MODEST_AREA: usize = 320;
/// An input's peers cost no less than its own cost divided by this.
const PEER_RATIO: u64 = 12;
/// It takes this many quick peers to call a stopped run a hang.
const FEWEST_PEERS: usize = 20;
/// Looking for peers goes through all the timings, so it is done only once in this many inputs.
const PEERS_EVERY: usize = 256;

/// For a problem that declares what its inputs cost. A cost here is a naive solution's.
pub(super) struct DeclaredCosts {
    spec: Arc<Spec>,
    search_time: Duration,
    /// For each cost, how many inputs have passed, and the longest that one took.
    timings: BTreeMap<u64, (usize, Duration)>,
    passes: usize,
    /// Costly inputs from this cost on are not tried, since a similar one was too slow.
    ceiling: u64,
    /// An input of few cells but great cost that was stopped: slow, or a hang?
    doubtful: Option<Box<Finding>>,
}

impl DeclaredCosts {
    pub fn new(spec: Arc<Spec>, search_time: Duration) -> Self {
        let (timings, passes, doubtful) = Default::default();
        Self { spec, search_time, timings, passes, ceiling: u64::MAX, doubtful }
    }

    /// The doubtful input, if its peers now prove it to be a hang.
    fn hang_among_peers(&mut self) -> Option<Box<Finding>> {
        let least_cost = self.spec.naive_cost(&self.doubtful.as_ref()?.input) / PEER_RATIO;
        let (mut peers, mut slowest) = (0, Duration::ZERO);
        for (_, &(count, time)) in self.timings.range(least_cost..) {
            (peers, slowest) = (peers + count, slowest.max(time));
        }
        let mut finding = self.doubtful.take_if(|_| peers >= FEWEST_PEERS)?;
        // It was stopped sooner than a hang must be, so it has yet to be shown one.
        finding.fault.timeout = timeouts::hang_by_cost(&self.spec, &finding.input);
        (slowest * HANG_OVER_PEERS < finding.fault.time).then_some(finding)
    }
}

impl Costs for DeclaredCosts {
    fn ask(&self, input: &Input, _: Duration) -> Option<Ask> {
        let is_worth_trying =
            self.spec.naive_cost(input) < self.ceiling || !is_costly(&self.spec, input);
        is_worth_trying.then_some(NEEDED_ANSWER)
    }

    fn timeout(&self, input: &Input, elapsed: Duration) -> Duration {
        let left = self.search_time.saturating_sub(elapsed) + GRACE;
        let most = timeouts::costly_input(self.search_time).min(left);
        timeouts::by_cost(&self.spec, input).min(most)
    }

    fn review(&mut self, input: &Input, tried: Tried, elapsed: Duration) -> Tried {
        let cost = self.spec.naive_cost(input);
        match &tried {
            Tried::Passed { time, .. } => {
                let (count, slowest) = self.timings.entry(cost).or_default();
                (*count, *slowest) = (*count + 1, *time.max(slowest));
                self.passes += 1;
                if self.passes.is_multiple_of(PEERS_EVERY) {
                    return self.hang_among_peers().map_or(tried, Tried::Failed);
                }
            }
            // Being cut short by the end of the search says nothing of the solution.
            Tried::Skipped(Skip::Slow(_)) if elapsed >= self.search_time + GRACE => {
                return Tried::Skipped(Skip::Spared);
            }
            Tried::Skipped(Skip::Slow(finding)) => {
                self.ceiling = cost / 2;
                self.doubtful = (input.size() <= MODEST_AREA).then(|| finding.clone());
            }
            _ => {}
        }
        tried
    }
}

/// For any other problem, where a forecast for each program is learnt on the way.
#[derive(Default)]
pub(super) struct LearnedCosts {
    search_time: Duration,
    reference: Forecast,
    solution: Forecast,
    has_reference: bool,
    /// The reference's or, if there is none, the solution's.
    quickest_answer: Option<Duration>,
}

impl LearnedCosts {
    pub fn new(search_time: Duration, has_reference: bool) -> Self {
        Self { search_time, has_reference, ..Self::default() }
    }

    fn note_answer(&mut self, time: Duration) {
        self.quickest_answer = Some(self.quickest_answer.map_or(time, |old| old.min(time)));
    }

    fn for_reference(&self, input: &Input, elapsed: Duration) -> Duration {
        timeouts::reference_in_search(input, self.quickest_answer, elapsed, self.search_time)
    }
}

impl Costs for LearnedCosts {
    fn ask(&self, input: &Input, elapsed: Duration) -> Option<Ask> {
        let profile = Profile::of(input);
        let solution_may_finish = self.solution.is_worth_trying(profile, elapsed);
        if !self.reference.is_worth_trying(profile, elapsed) {
            // It can still crash.
            return solution_may_finish.then_some(Ask::ValidityOnly);
        }
        // Where the reference may be quick, not finishing may be a hang.
        let within = self.for_reference(input, elapsed);
        let may_hang = self.has_reference && input.size() <= HUGE_AREA;
        (solution_may_finish || may_hang).then_some(Ask::Answer { within })
    }

    fn timeout(&self, input: &Input, elapsed: Duration) -> Duration {
        timeouts::solution_beside(self.for_reference(input, elapsed))
    }

    fn note_reply(&mut self, input: &Input, reply: &Reply, waited: Duration) {
        match reply {
            _ if !self.has_reference => {}
            Ok(Expected { source: AnswerSource::Unanswered(_), .. })
            | Err(Skip::UnknownValidity(_)) => {
                self.reference.note_stopped(Profile::of(input), waited);
            }
            Ok(Expected { time, .. }) => {
                self.reference.note_finished(Profile::of(input));
                self.note_answer(*time);
            }
            Err(_) => {}
        }
    }

    fn review(&mut self, input: &Input, tried: Tried, _: Duration) -> Tried {
        match &tried {
            Tried::Passed { time, .. } => {
                self.solution.note_finished(Profile::of(input));
                if !self.has_reference {
                    self.note_answer(*time);
                }
            }
            Tried::Skipped(Skip::Slow(it)) => {
                self.solution.note_stopped(Profile::of(input), it.fault.time)
            }
            _ => {}
        }
        tried
    }
}

//! All the rules on time: how long anything may take, and when that makes it a hang.
//!
//! A child process is timed by its CPU time, and stopped. Code in this process cannot be stopped,
//! so it is given up after so many ticks.

use std::time::Duration;

use crate::model::{Answer, Ask, Input, Spec};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

const fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn per_cell(input: &Input, microseconds: u64) -> Duration {
    Duration::from_micros(microseconds * input.size() as u64)
}

// Code in this process.

/// Counting ticks, not the clock, keeps a suspended process from looking stuck.
pub const TICK: Duration = milliseconds(100);
/// A problem's own reference is slow by design, so it gets this many times a solver's ticks.
pub const REFERENCE_TICKS_RATIO: u64 = 10;
/// What the slow function of `compare` gets in a test, and in a fuzz target, which is instrumented.
pub const SLOW_FUNCTION: Duration = seconds(2);
pub const SLOW_FUNCTION_WHEN_FUZZING: Duration = seconds(10);
/// A function with no reference gets larger inputs only while it is this quick: a fortieth of a hang.
pub const QUICK_FUNCTION: Duration = milliseconds(250);

/// After how many ticks a solver has hung.
pub fn solver_ticks(spec: &Spec, input: &Input) -> u64 {
    /// Ten seconds, which no solver needs for a small input even on a stalling machine.
    const FEWEST: u64 = 100;
    /// What even an unoptimised, instrumented build gets through in a tick.
    const COST_PER_TICK: u64 = 2_000;
    FEWEST + spec.cost(input) / COST_PER_TICK
}

/// A run that is stopped after so many ticks on one input is no pass: they are a tenth of a hang.
pub fn suspect_ticks(spec: &Spec, input: &Input) -> u64 {
    solver_ticks(spec, input) / 10
}

// A reference, and the code that comes with it.

/// For a caller that cannot do without the answer.
pub const NEEDED_ANSWER: Ask = Ask::Answer { within: seconds(60) };
/// An example is small, and worth waiting for.
pub const EXAMPLE_ANSWER: Ask = Ask::Answer { within: seconds(10) };
/// Where the answer only has to show that it keeps its bound.
pub const BOUNDED_ANSWER: Ask = Ask::Answer { within: seconds(1) };
/// For each input that is saved before a failure. They may be many, and need no answer.
pub const EARLIER_ANSWER: Ask = Ask::Answer { within: seconds(1) };
/// For each try, while shrinking an input on which the reference crashes.
pub const CRASHING_ANSWER: Ask = Ask::Answer { within: milliseconds(500) };
/// For a test set: an input at an extreme of the rules, and one of the many small ones that are tried.
pub const SEEDED_ANSWER: Ask = Ask::Answer { within: seconds(2) };
pub const SMALL_ANSWER: Ask = Ask::Answer { within: milliseconds(300) };
/// A generator may print millions of numbers, in Python.
pub const GENERATOR: Duration = seconds(10);
/// Enough to load a cold virtual machine on a busy computer.
pub const START_UP: Duration = seconds(12);

/// A checker has the last word on an answer that differs from the right one, so it is waited for
/// long. Where that is unknown the input may be huge, and it gets time for a few passes in Python.
pub fn checker(input: &Input, expected: &Answer, output_length: usize) -> Duration {
    match expected {
        Answer::Unknown => {
            seconds(3) + per_cell(input, 10) + Duration::from_micros(2 * output_length as u64)
        }
        _ => seconds(60),
    }
}

/// A second, and time for Python to visit each cell a few times.
pub fn is_valid(input: &Input) -> Duration {
    seconds(1) + per_cell(input, 5)
}

/// For an input like one on which the reference took `time`.
fn reference_after(time: Duration) -> Duration {
    milliseconds(200) + 4 * time
}

/// In a search where costs are not declared. The reference gets time for a linear pass in Python,
/// and a share of the time so far, so that a long search waits for harder inputs.
pub fn reference_in_search(
    input: &Input,
    quickest_answer: Option<Duration>,
    elapsed: Duration,
    search_time: Duration,
) -> Duration {
    /// Until it has answered once, nothing says how long it takes to start.
    const FIRST: Duration = seconds(3);
    const SHARE_OF_ELAPSED: u32 = 40;
    /// No one input may take more than one part in this many of the search.
    const SHARE_OF_SEARCH: u32 = 6;
    let more = (per_cell(input, 8) + elapsed / SHARE_OF_ELAPSED).min(search_time / SHARE_OF_SEARCH);
    quickest_answer.map_or(FIRST, |quickest| reference_after(quickest) + more)
}

// A solution in a child process.

/// How far past the end of a search a costly input may run.
pub const GRACE: Duration = seconds(1);
/// The reference counts as quick up to this time, and a solution has hung after so many times its time.
const QUICK_REFERENCE: Duration = milliseconds(250);
const HANG_OVER_REFERENCE: u32 = 200;
/// While the solution's batches take longer than this, the reference does not work beside it. It would
/// not be timed well enough for those two figures.
pub const LONGEST_UNWATCHED: Duration = milliseconds(40);
/// Above this many cells, a right solution may be slow however quick the reference is.
pub const HUGE_AREA: usize = 10_000;

/// Whether, by its declared cost, a right but naive solution may be too slow to wait for.
pub fn is_costly(spec: &Spec, input: &Input) -> bool {
    /// Some tens of milliseconds in Python, and about a second if each visit is clumsy.
    const COSTLY: u64 = 40_000;
    spec.naive_cost(input) > COSTLY
}

/// The time that an input's declared cost allows.
pub fn by_cost(spec: &Spec, input: &Input) -> Duration {
    /// A solution that is quadratic in the area is waited for up to this many cells.
    const QUADRATIC_AREA: usize = 400;
    let visits = spec.cost(input).saturating_add(input.size().min(QUADRATIC_AREA).pow(2) as u64);
    for_visits(visits)
}

fn for_visits(visits: u64) -> Duration {
    /// For a runtime that is warming up.
    const LEAST: Duration = seconds(2);
    /// Several times what ordinary Python takes to visit a cell.
    const MICROSECONDS_PER_VISIT: u64 = 10;
    LEAST + Duration::from_micros(visits.saturating_mul(MICROSECONDS_PER_VISIT))
}

/// A solution that is stopped after this long cannot pass, though it may only be slow.
pub fn generous(spec: &Spec, input: &Input, search_time: Duration) -> Duration {
    costly_input(search_time) + for_visits(spec.work(input))
}

/// The most that either program gets in a search, for an input on which it may rightly be slow: a third.
pub fn costly_input(search_time: Duration) -> Duration {
    search_time / 3 + GRACE
}

/// Where costs are not declared and the solution may rightly be slow, given the reference's timeout.
pub fn solution_beside(reference_timeout: Duration) -> Duration {
    2 * reference_timeout
}

/// After how long a solution has hung, even if that happens only once. None if a right one may not
/// finish either, as backtracking may not where the reference was slow or gave no answer.
pub fn hang(spec: &Spec, input: &Input, reference_time: Option<Duration>) -> Option<Duration> {
    if !spec.is_described() {
        return (!is_costly(spec, input)).then(|| hang_by_cost(spec, input));
    }
    let time = reference_time
        .or(must_finish_alone(spec, input).then_some(Duration::ZERO))
        .filter(|&time| time <= QUICK_REFERENCE && input.size() <= HUGE_AREA)?;
    Some((seconds(8) + per_cell(input, 600)).max(HANG_OVER_REFERENCE * time))
}

/// With no reference to go by, any right solution is taken to finish a tiny grid.
pub fn must_finish_alone(spec: &Spec, input: &Input) -> bool {
    const TINY_AREA: usize = 16;
    !spec.has_reference() && !input.signature().is_free_text() && input.size() <= TINY_AREA
}

pub fn hang_by_cost(spec: &Spec, input: &Input) -> Duration {
    2 * by_cost(spec, input)
}

/// While a hang is shrunk, a smaller input proves nothing unless the reference is this quick on it.
pub fn reference_beside_hang(hang: Duration) -> Duration {
    (hang / HANG_OVER_REFERENCE).min(QUICK_REFERENCE)
}

// Telling a hang from slowness, once a solution has been stopped where it may rightly be slow.

/// All such inquiries together may take one part in this many of the search.
pub const INQUIRY_SHARE: u32 = 3;
/// A run that burnt this much was a spin, if the same input is quick the next time.
pub const SPIN: Duration = seconds(3);
/// The smallest input that is stopped has hung after this long, and after these multiples of its
/// slowest neighbour's time and of the reference's.
pub const HANG_AT_THRESHOLD: Duration = seconds(4);
pub const HANG_OVER_NEIGHBOURS: u32 = 30;
pub const HANG_AT_THRESHOLD_OVER_REFERENCE: u32 = 10;
/// A costly input of few cells has no smaller neighbours. It has hung if it took this many times as
/// long as any of about its cost.
pub const HANG_OVER_PEERS: u32 = 50;

/// For each input on the way down to the smallest. `overhead` is what even the quickest run takes.
pub fn probe(spec: &Spec, input: &Input, overhead: Duration) -> Duration {
    /// About what ordinary Python takes.
    const NANOSECONDS_PER_VISIT: u64 = 3_000;
    let work = Duration::from_nanos(spec.cost(input).saturating_mul(NANOSECONDS_PER_VISIT));
    milliseconds(250) + work.min(seconds(1)) + 6 * overhead
}

// After a failure.

/// To look for a small failure before a large one is shrunk.
pub fn afresh(search_time: Duration) -> Duration {
    (search_time / 10).min(seconds(3))
}

/// To run a failure again and again, and see whether it always comes. If not, each input is tried again
/// and again for up to the second time.
pub const REPEATING: Duration = milliseconds(300);
pub const RETRYING: Duration = seconds(1);

/// Confirming anything but a hang gets at least this long, since a fresh process is a cold one.
pub const CONFIRMING: Duration = seconds(8);

/// For each try while shrinking a failure that took `time`. Many tries matter more than any one.
pub fn while_shrinking(time: Duration) -> Duration {
    milliseconds(300).max(10 * time)
}

/// For each try, given the reference's time on the failing input, if it answered that.
pub fn reference_while_shrinking(time: Option<Duration>) -> Ask {
    Ask::Answer { within: time.map_or(seconds(1), reference_after) }
}

/// To learn how long an input takes that is over `--time-limit`.
pub fn beyond(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(10).min(time_limit.saturating_add(seconds(20)))
}

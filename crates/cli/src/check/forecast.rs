//! Learning which inputs a program cannot finish.
//!
//! A brute force's cost follows content as well as size: a search over a few filled cells is quick
//! on a grid of any size. So inputs are told apart by their size, by the value that fills most of
//! the grid, by how many cells hold something else, and by how large their other arguments are.

use std::collections::HashMap;
use std::time::Duration;

use gridfuzz_core::model::{Input, Table};

/// So few cells that an exponential search gets through them.
const EXHAUSTIBLE_CELLS: usize = 12;
/// Values beyond these, which take in all characters, are not told apart as backgrounds.
const BACKGROUNDS: (i64, i64) = (-2, 128);

/// Other arguments of this many bits or more are not told apart: a search so deep is hopeless.
const MOST_ARGUMENT_BITS: u32 = 4;

/// While runs that ended in nothing have taken less than this share of the time, an input is tried
/// unless it is nearly sure to be another. After that, only if it is nearly sure not to be.
const WASTE: f64 = 0.2;
const BOLD_RISK: f64 = 0.7;
const CAREFUL_RISK: f64 = 0.05;
/// This much may be wasted at once, so that an unlucky start does not end all trying.
const FIRST_WASTE: Duration = Duration::from_millis(500);
/// What holds at one size is trusted for this many doublings, which is the step between bands.
const TRUSTED_DOUBLINGS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Filling {
    Mixed,
    Sparse { background: i64, has_few_others: bool },
}

#[derive(Clone, Copy)]
pub(super) struct Profile {
    /// The power of two that its cells come to.
    size: u32,
    content: Filling,
    /// The power of two that the largest other argument comes to, by its value or its length.
    others: u32,
}

/// A class of inputs of one size: those with this content and other arguments, where none means any.
type InputClass = (Option<Filling>, Option<u32>);

impl Profile {
    pub fn of(input: &Input) -> Self {
        let cells = &input.main_table().cells;
        // Boyer and Moore's vote: if one value fills over half of the cells, it is left at the end.
        let (mut background, mut lead) = (0, 0);
        for &cell in cells {
            if lead == 0 {
                background = cell;
            }
            lead += if cell == background { 1 } else { -1 };
        }
        let others = cells.iter().filter(|&&cell| cell != background).count();
        let content = if 4 * others > cells.len() {
            Filling::Mixed
        } else {
            let background = background.clamp(BACKGROUNDS.0, BACKGROUNDS.1);
            Filling::Sparse { background, has_few_others: others <= EXHAUSTIBLE_CELLS }
        };
        let extent = |other: &Table| match other.cells[..] {
            [single] => single.unsigned_abs(),
            _ => other.cells.len() as u64,
        };
        let others =
            input.tables().iter().enumerate().filter(|(it, _)| *it != input.main().argument);
        let largest = others.map(|(_, table)| extent(table)).max().unwrap_or(0);
        Self {
            size: input.size().ilog2(),
            content,
            others: largest.max(1).ilog2().min(MOST_ARGUMENT_BITS),
        }
    }

    /// The narrowest first.
    fn classes(self) -> [InputClass; 3] {
        [(Some(self.content), Some(self.others)), (None, Some(self.others)), (None, None)]
    }
}

#[derive(Clone, Copy, Default)]
struct RunCounts {
    finished: u32,
    stopped: u32,
}

#[derive(Default)]
pub(super) struct Forecast {
    counts: HashMap<(u32, InputClass), RunCounts>,
    wasted: Duration,
}

impl Forecast {
    pub fn note_finished(&mut self, profile: Profile) {
        for class in profile.classes() {
            self.counts.entry((profile.size, class)).or_default().finished += 1;
        }
    }

    pub fn note_stopped(&mut self, profile: Profile, after: Duration) {
        for class in profile.classes() {
            self.counts.entry((profile.size, class)).or_default().stopped += 1;
        }
        self.wasted += after;
    }

    pub fn is_worth_trying(&self, profile: Profile, elapsed: Duration) -> bool {
        let (size, classes) = (profile.size, profile.classes());
        let risk = classes.iter().find_map(|&class| self.risk(size, class)).unwrap_or(0.0);
        if self.wasted <= FIRST_WASTE + elapsed.mul_f64(WASTE) {
            // Other kinds of input may all have failed, and this one be easy.
            return risk <= BOLD_RISK || self.risk(size, classes[0]).is_none();
        }
        // The user's own generator may start with a large input, which says nothing of smaller ones.
        let is_smallest_yet = self.risk(size, (None, None)).is_none();
        is_smallest_yet
            || risk <= CAREFUL_RISK && classes.into_iter().any(|class| self.is_proven(size, class))
    }

    fn is_proven(&self, size: u32, class: InputClass) -> bool {
        let has_finished = |size| self.counts.get(&(size, class)).is_some_and(|it| it.finished > 0);
        let is_hard = |size| self.risk(size, (None, None)).is_some_and(|risk| risk > CAREFUL_RISK);
        // Having finished a smaller input shows something only if others of that size did not, or
        // if none has failed at this one.
        let may_grow = |smaller| has_finished(smaller) && (is_hard(smaller) || !is_hard(size));
        self.risk(size, class).is_some_and(|risk| risk <= CAREFUL_RISK)
            && (has_finished(size) || (size.saturating_sub(TRUSTED_DOUBLINGS)..size).any(may_grow))
    }

    /// The chance of not finishing, if anything is known. What was seen on smaller inputs counts
    /// as one observation at the next size.
    fn risk(&self, size: u32, class: InputClass) -> Option<f64> {
        let mut risk = None;
        for counts in (0..=size).filter_map(|size| self.counts.get(&(size, class))) {
            let (stopped, all) =
                (f64::from(counts.stopped), f64::from(counts.stopped + counts.finished));
            risk = Some((stopped + risk.unwrap_or(0.0)) / (all + 1.0));
        }
        risk
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_first_input_does_not_rule_out_small_ones() {
        let profile = |side| Profile::of(&Input::of_table(Table::numbered((side, side))));
        let (mut forecast, wasted) = (Forecast::default(), Duration::from_secs(9));
        forecast.note_stopped(profile(100), wasted);
        assert!(forecast.is_worth_trying(profile(2), wasted));
        assert!(!forecast.is_worth_trying(profile(200), wasted));
    }
}

//! Learning which inputs a program cannot finish.
//!
//! A brute force's cost follows content as well as size: a search over a few filled cells is quick
//! on a grid of any size. So inputs are told apart by their size, by the value that fills most of
//! them, and by how many cells hold something else.

use std::collections::HashMap;
use std::time::Duration;

use crate::model::Input;

/// So few cells that an exponential search gets through them.
const FEW_CELLS: usize = 12;
/// Values beyond these, which take in all characters, are not told apart as backgrounds.
const BACKGROUNDS: (i32, i32) = (-2, 128);

/// While runs that ended in nothing have taken less than this share of the time, an input is tried
/// unless it is nearly sure to be another. After that, only if it is nearly sure not to be.
const WASTE: f64 = 0.2;
const BOLD_RISK: f64 = 0.7;
const CAREFUL_RISK: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Content {
    /// Stands for all inputs of a size.
    Any,
    Mixed,
    Sparse {
        background: i32,
        has_few_others: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Profile {
    /// The power of two that its cells come to.
    size: u32,
    content: Content,
}

impl Profile {
    pub fn of(input: &Input) -> Self {
        let cells = input.grid().cells();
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
            Content::Mixed
        } else {
            let background = background.clamp(BACKGROUNDS.0, BACKGROUNDS.1);
            Content::Sparse { background, has_few_others: others <= FEW_CELLS }
        };
        Self { size: cells.len().ilog2(), content }
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    finished: u32,
    stopped: u32,
}

#[derive(Default)]
pub(super) struct Forecast {
    records: HashMap<(u32, Content), Record>,
    wasted: Duration,
}

impl Forecast {
    pub fn note(&mut self, profile: Profile, finished: bool, time: Duration) {
        for content in [Content::Any, profile.content] {
            let record = self.records.entry((profile.size, content)).or_default();
            *if finished { &mut record.finished } else { &mut record.stopped } += 1;
        }
        if !finished {
            self.wasted += time;
        }
    }

    pub fn is_worth_trying(&self, Profile { size, content }: Profile, elapsed: Duration) -> bool {
        let overall = self.risk(size, Content::Any).unwrap_or(0.0);
        let risk = self.risk(size, content).unwrap_or(overall);
        if self.wasted <= elapsed.mul_f64(WASTE) {
            return risk <= BOLD_RISK;
        }
        let has_finished_nearly_as_large = |content| {
            let finished =
                |size| self.records.get(&(size, content)).is_some_and(|it| it.finished > 0);
            (size.saturating_sub(1)..=size + 1).any(finished)
        };
        risk <= CAREFUL_RISK
            && (has_finished_nearly_as_large(content)
                || overall <= CAREFUL_RISK && has_finished_nearly_as_large(Content::Any))
    }

    /// The chance of not finishing, if anything is known. What was seen on smaller inputs counts
    /// as one observation at the next size.
    fn risk(&self, size: u32, content: Content) -> Option<f64> {
        let mut risk = None;
        for record in (0..=size).filter_map(|size| self.records.get(&(size, content))) {
            let (stopped, all) =
                (f64::from(record.stopped), f64::from(record.stopped + record.finished));
            risk = Some((stopped + risk.unwrap_or(0.0)) / (all + 1.0));
        }
        risk
    }
}

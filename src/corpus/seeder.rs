//! Filling the gaps of a corpus from the grids that a run comes across.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::goal::Goal;
use super::{Corpus, CorpusError, Stored, Writer};
use crate::harness::oracle::cost;
use crate::harness::shrink::{Budget, shrink};
use crate::harness::watchdog::lock;
use crate::text::clipped;
use crate::{Case, Problem};

pub(crate) struct Seeder<P: Problem> {
    corpus: Corpus,
    budget: Budget,
    lacking: Mutex<Vec<Goal<P>>>,
    /// Spares every grid the lock once nothing is lacking.
    complete: AtomicBool,
}

impl<P: Problem> Seeder<P> {
    pub fn new(corpus: &Corpus, stored: &[Stored<P>], budget: Budget) -> Self {
        let lacking =
            Goal::all().filter(|goal| corpus.writable && !goal.covered_by(stored)).collect();
        Self {
            corpus: corpus.clone(),
            budget,
            lacking: Mutex::new(lacking),
            complete: AtomicBool::new(false),
        }
    }

    /// Shrinks and saves `case` for whatever it covers that is lacking, and tells `note`.
    pub fn offer(
        &self,
        case: &Case<P>,
        answer: &P::Answer,
        edges: &[usize],
        mut note: impl FnMut(String),
    ) {
        // A grid too costly to shrink is no use, and a cheaper one will come.
        if self.complete.load(Relaxed) || cost(case) > self.budget.work / 4 {
            return;
        }
        let mut claimed = self.claim(case, |goal| match goal {
            Goal::Edge(edge) => edges.contains(&edge),
            Goal::Mistake(_) => goal.met_by(case, answer),
        });
        // A shrunk grid may cover more by chance. That too gets its own smallest grid and its name.
        let mut finds = Vec::new();
        while let Some((goal, start)) = claimed.pop() {
            let smallest = shrink(start.clone(), self.budget, |smaller| {
                Goal::kept_by(&[goal], &start, smaller)
            });
            let stored = goal.stored(smallest);
            claimed
                .extend(self.claim(&stored.case, |goal| goal.met_by(&stored.case, &stored.answer)));
            finds.push((goal, stored));
        }
        if finds.is_empty() {
            return;
        }
        finds.sort_by_key(|(goal, _)| if let Goal::Edge(edge) = goal { *edge } else { usize::MAX });
        let described: Vec<String> =
            finds.iter().map(|(goal, stored)| describe(*goal, stored)).collect();
        if let Some(Err(error)) = self.corpus.open().map(|writer| save(writer?, finds, &mut note)) {
            described.iter().for_each(|find| note(format!("warning: not saved ({error}): {find}")));
        }
    }

    /// Takes the lacking goals that are `met`, so that no other thread works on them.
    fn claim(&self, case: &Case<P>, met: impl Fn(Goal<P>) -> bool) -> Vec<(Goal<P>, Case<P>)> {
        let mut lacking = lock(&self.lacking);
        let claimed =
            lacking.extract_if(.., |goal| met(*goal)).map(|goal| (goal, case.clone())).collect();
        self.complete.store(lacking.is_empty(), Relaxed);
        claimed
    }
}

fn save<P: Problem>(
    mut writer: Writer<P>,
    mut finds: Vec<(Goal<P>, Stored<P>)>,
    note: &mut impl FnMut(String),
) -> Result<(), CorpusError> {
    // Another process may have been quicker.
    finds.retain(|(goal, _)| !goal.covered_by(&writer.cases));
    for (goal, stored) in finds {
        if writer.holding(&stored.case).is_none() {
            let find = describe(goal, &stored);
            note(format!("saved {} for {find}", writer.add(goal.name(), stored)?));
        }
    }
    Ok(())
}

fn describe<P: Problem>(goal: Goal<P>, stored: &Stored<P>) -> String {
    format!("{}: {}", goal.label(), clipped(&stored.case.to_string(), 100))
}

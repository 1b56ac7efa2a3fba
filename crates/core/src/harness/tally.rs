//! Counting what a run compared and what it skipped.

use serde::{Deserialize, Serialize};

use super::answers::{Answers, Evidence};
use super::judge::Finding;
use super::tried::{AnswerSource, Skip, Tried};
use crate::corpus::Stored;
use crate::model::{Answer, Input, Spec};

/// A pass on fewer inputs than this would say nothing.
pub const FEWEST_INPUTS: u64 = 10;
/// After this many inputs without an answer, it is no bad luck that too few had one.
const MANY_UNANSWERED: u64 = 100;

/// A count without a comment is that of the [`Skip`] of its name. A size is a grid's rows and columns.
/// Any other input counts as one row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// With no reference, every input that was run counts here.
    pub compared: u64,
    /// Those of them whose answer was not known, and went unchecked.
    pub without_answer: u64,
    /// Those of them that a checker has judged with no right answer to go by.
    pub by_checker_alone: u64,
    /// Those of them whose answer came from a certificate.
    pub(super) certified: u64,
    /// Inputs that the reference did not answer, and on which the solver did not crash.
    pub only_run: u64,
    pub disputed: u64,
    pub invalid: u64,
    pub unknown_validity: u64,
    pub too_hard: u64,
    spared: u64,
    pub unsupported: u64,
    pub largest_compared: (usize, usize),
    pub largest_run: (usize, usize),
    /// Why an empty grid was left out.
    pub(super) empty_refusal: Option<String>,
    /// Hits, in the order of the problem's edge cases.
    pub edges: Vec<u64>,
    pub(crate) evidence: Evidence,
    /// Whether a search has ended because it found no new input.
    pub has_run_out_of_inputs: bool,
    /// The inputs on which the solver was stopped, where a right one may be too.
    #[serde(skip)]
    pub stopped: Vec<Finding>,
    /// The stored cases that neither the reference nor the file has an answer for.
    #[serde(skip)]
    pub unjudged: Vec<Stored>,
    /// With what happened, in case the reference proves to be of no use.
    #[serde(skip)]
    pub simplest_unanswered: Option<(Input, String)>,
    /// It costs more than some solvers, so only the timed search fills it in.
    #[serde(skip)]
    pub answers: Answers,
}

impl Tally {
    pub fn new(spec: &Spec) -> Self {
        Self { edges: vec![0; spec.own.edges.len()], ..Self::default() }
    }

    /// Inputs that the reference ruled out, or had no answer for.
    pub fn unanswered(&self) -> u64 {
        self.invalid + self.unknown_validity + self.too_hard + self.only_run
    }

    /// Inputs that the solver did not finish, or was spared.
    pub fn unchecked(&self) -> u64 {
        self.spared + self.unsupported + self.stopped.len() as u64
    }

    /// Inputs of which it is known whether they are valid.
    pub fn validated(&self) -> u64 {
        self.compared + self.only_run + self.invalid + self.too_hard + self.unsupported
    }

    /// Counts an input, and gives the edge cases that it shows.
    pub fn record(&mut self, spec: &Spec, input: &Input, tried: &Tried) -> Vec<usize> {
        let (input, answer) = match tried {
            Tried::Passed { expected, .. } => {
                self.certified += u64::from(expected.source == AnswerSource::Certificate);
                if let AnswerSource::Unanswered(why) = &expected.source {
                    self.note_unanswered(spec, input, why);
                }
                (input, &expected.answer)
            }
            Tried::Failed(finding) => (&finding.input, &finding.expected),
            Tried::Skipped(skip) => {
                self.record_skip(spec, input, skip);
                return Vec::new();
            }
        };
        let size = if input.signature().has_grid() {
            input.main_table().shape()
        } else {
            (1, input.area())
        };
        keep_larger(&mut self.largest_run, size);
        if matches!(tried, Tried::Passed { expected, .. } if expected.source == AnswerSource::Checker)
        {
            self.by_checker_alone += 1;
        } else if matches!((tried, answer), (Tried::Passed { .. }, Answer::Unknown)) {
            if spec.has_reference() {
                self.only_run += 1;
                return Vec::new();
            }
            self.without_answer += 1;
        }
        keep_larger(&mut self.largest_compared, size);
        self.compared += 1;
        let edges = spec.edges_shown(input, answer);
        edges.iter().for_each(|&edge| self.edges[edge] += 1);
        edges
    }

    fn record_skip(&mut self, spec: &Spec, input: &Input, skip: &Skip) {
        match skip {
            Skip::Disputed(_) => self.disputed += 1,
            Skip::Invalid(_) => self.invalid += 1,
            Skip::UnknownValidity(_) => self.unknown_validity += 1,
            Skip::TooHard(_) => self.too_hard += 1,
            Skip::Spared => self.spared += 1,
            Skip::Empty(why) => self.empty_refusal = Some(why.clone()),
            Skip::AlreadyReported => self.compared += 1,
            Skip::Unsupported(_) => self.unsupported += 1,
            Skip::Slow(finding) => self.stopped.push(Finding::clone(finding)),
        }
        if let Skip::Invalid(why) | Skip::UnknownValidity(why) | Skip::TooHard(why) = skip {
            self.note_unanswered(spec, input, why);
        }
    }

    fn note_unanswered(&mut self, spec: &Spec, input: &Input, why: &str) {
        let blank = spec.rules.blank;
        let is_simpler = |(old, _): &(Input, _)| input.complexity(blank) < old.complexity(blank);
        if self.simplest_unanswered.as_ref().is_none_or(is_simpler) {
            self.simplest_unanswered = Some((input.clone(), why.into()));
        }
    }

    /// Adds the counts of another thread or process.
    pub fn add(&mut self, other: &Self) {
        self.compared += other.compared;
        self.without_answer += other.without_answer;
        self.by_checker_alone += other.by_checker_alone;
        self.certified += other.certified;
        self.empty_refusal = self.empty_refusal.take().or(other.empty_refusal.clone());
        self.only_run += other.only_run;
        self.disputed += other.disputed;
        self.invalid += other.invalid;
        self.unknown_validity += other.unknown_validity;
        self.too_hard += other.too_hard;
        self.spared += other.spared;
        self.unsupported += other.unsupported;
        self.simplest_unanswered =
            self.simplest_unanswered.take().or(other.simplest_unanswered.clone());
        self.evidence.add(&other.evidence);
        keep_larger(&mut self.largest_compared, other.largest_compared);
        keep_larger(&mut self.largest_run, other.largest_run);
        for (hits, more) in self.edges.iter_mut().zip(&other.edges) {
            *hits += more;
        }
    }

    /// Whether enough inputs were tried to know if the run is worth anything.
    pub fn has_enough_to_tell(&self) -> bool {
        self.compared >= FEWEST_INPUTS || self.unanswered() >= MANY_UNANSWERED
    }

    /// How many inputs were held to a right answer.
    pub fn known_answers(&self) -> u64 {
        self.compared - self.without_answer - self.by_checker_alone
    }
}

pub(super) fn area((rows, cols): (usize, usize)) -> usize {
    rows * cols
}

fn keep_larger(largest: &mut (usize, usize), size: (usize, usize)) {
    // Ties go by the rows, so that the order in which threads report makes no difference.
    *largest = std::cmp::max_by_key(*largest, size, |&size| (area(size), size));
}

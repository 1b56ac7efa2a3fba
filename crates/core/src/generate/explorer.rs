//! The inputs of a timed search, in batches, and what it learns from the reference's answers.

use std::collections::HashMap;

use anyhow::Result;

use super::bands::{Bands, Sizes, Turn};
use super::edits::{edited, edited_once};
use super::pool::Pool;
use super::stream::StreamKind;
use super::walks::{ValidInputs, Walk};
use crate::generate::schedule::generator_seed;
use crate::model::{Answer, Dice, Input, SeededInputs, Spec};

/// After this many inputs, which take some 50 MB, all of them are forgotten and may come again.
const MOST_SEEN: usize = 1 << 20;
/// The share of walks that start in the pool, and not on a plain grid.
const WALKS_FROM_POOL: f64 = 0.4;
/// A stream's inputs give way to walks as often as they are rejected, but for this many at least.
const LEAST_FRESH: f64 = 0.05;

/// What the reference has made of an input.
pub(crate) enum Lesson<'a> {
    /// It is valid. The answer may be unknown.
    Valid(&'a Answer),
    Rejected,
    Nothing,
}

pub(crate) struct Drawn {
    pub input: Input,
    fingerprint: u64,
    /// Whether it is of the stream's own kind, and no stand-in.
    is_fresh: bool,
    /// The walk that waits for its answer.
    walk: Option<Walk>,
}

pub struct Explorer {
    pub bands: Bands,
    /// How many more inputs may be run although they have been before.
    pub repeats_left: u32,
    pub generator: Option<SeededInputs>,
    pool: Pool,
    /// Those that wait for no answer.
    walks: Vec<Walk>,
    valid: ValidInputs,
    /// For each stream, how many of its fresh inputs were valid and how many rejected.
    validity: HashMap<usize, [u32; 2]>,
    /// The fingerprint of each input so far, with a hash of its answer if that is known.
    seen: HashMap<u64, Option<u64>>,
}

impl Explorer {
    pub fn new(bands: Bands) -> Self {
        let (pool, walks, valid, validity, seen) = Default::default();
        Self { bands, repeats_left: 0, generator: None, pool, walks, valid, validity, seen }
    }

    /// Takes an example, a stored case or a pasted input that has passed.
    pub fn start_from(&mut self, input: &Input, answer: &Answer) {
        self.seen.insert(input.fingerprint(), answer.hashed());
        self.pool.add_given(input, answer);
        self.valid.add(self.bands.band_of(input), input);
    }

    /// New inputs of the stream whose turn it is. None when all the streams of these sizes have ended.
    pub(crate) fn batch(
        &mut self,
        spec: &Spec,
        sizes: Sizes,
    ) -> Result<Option<(Turn, Vec<Drawn>)>> {
        let Some(turn) = self.bands.choose(sizes) else { return Ok(None) };
        let mut batch = Vec::new();
        if self.seen.len() > MOST_SEEN {
            self.seen.clear();
        }
        for _ in 0..self.bands.batch_size() {
            let (seed, number) = self.bands.next_dice();
            let drawn = match (turn.source, &mut self.generator) {
                (StreamKind::Program, Some(generator)) => {
                    let input = generator(generator_seed(seed, number))?;
                    Some(Drawn {
                        fingerprint: input.fingerprint(),
                        input,
                        is_fresh: true,
                        walk: None,
                    })
                }
                _ => Dice::seeded(seed, number, |dice| self.draw(spec, turn, dice)),
            };
            let drawn = drawn.and_then(|drawn| self.unless_seen(drawn));
            if drawn.is_none() {
                self.bands.note_use(turn, false);
            }
            batch.extend(drawn);
        }
        Ok(Some((turn, batch)))
    }

    fn draw(&mut self, spec: &Spec, turn: Turn, dice: &mut Dice) -> Option<Drawn> {
        let [valid, rejected] = self.validity.get(&turn.stream).copied().unwrap_or_default();
        let futile = (f64::from(rejected) / f64::from(valid + rejected + 1)).min(1.0 - LEAST_FRESH);
        let (mut walk, mut base, mut is_fresh) = (None, None, true);
        match turn.source {
            StreamKind::Walk => {
                walk = self.walks.pop().or_else(|| self.new_walk(spec, futile, dice))
            }
            StreamKind::Pool => base = self.pool.pick(dice),
            StreamKind::Listed | StreamKind::PlainStress => {}
            _ => is_fresh = !(self.valid.has_any(turn.band) && dice.chance(futile)),
        }
        let is_from_earlier = walk.is_some() || base.is_some() || !is_fresh;
        let input = match (&walk, base) {
            (Some(walk), _) => walk.step(spec, dice),
            (_, Some(base)) if dice.chance(futile) => edited_once(spec, base, dice),
            (_, Some(base)) => edited(spec, base.clone(), dice),
            _ if is_fresh => self.bands.draw(spec),
            _ => self.valid.step(spec, turn.band, self.bands.size(), dice),
        };
        let Some(input) = input.filter(|it| !is_from_earlier || self.bands.admits(spec, it)) else {
            self.walks.extend(walk.and_then(Walk::after_miss));
            return None;
        };
        Some(Drawn { fingerprint: input.fingerprint(), input, is_fresh, walk })
    }

    fn new_walk(&self, spec: &Spec, futile: f64, dice: &mut Dice) -> Option<Walk> {
        match self.pool.pick(dice).filter(|_| dice.chance(WALKS_FROM_POOL.max(futile))) {
            Some(start) => Walk::from(spec, start.clone(), dice),
            None => Walk::from_plain(spec, self.bands.reach, dice),
        }
    }

    /// A walk goes on through an input that has been run, by the answer that it had.
    fn unless_seen(&mut self, drawn: Drawn) -> Option<Drawn> {
        let Some(&answer) = self.seen.get(&drawn.fingerprint) else {
            self.seen.insert(drawn.fingerprint, None);
            return Some(drawn);
        };
        if let Some(left) = self.repeats_left.checked_sub(1) {
            self.repeats_left = left;
            return Some(drawn);
        }
        self.walks.extend(drawn.walk.and_then(|walk| walk.after(&drawn.input, answer)));
        None
    }

    pub(crate) fn learn(&mut self, turn: Turn, drawn: Drawn, lesson: Lesson) {
        let (Drawn { input, fingerprint, is_fresh, walk }, mut hash) = (drawn, None);
        let [valid, rejected] = self.validity.entry(turn.stream).or_default();
        self.bands.note_use(turn, !matches!(lesson, Lesson::Nothing));
        match lesson {
            Lesson::Valid(answer) => {
                *valid += u32::from(is_fresh);
                self.valid.add(self.bands.band_of(&input), &input);
                hash = turn.is_small.then(|| answer.hashed()).flatten();
                if !matches!(answer, Answer::Unknown) {
                    self.pool.add_found(&input, answer);
                }
            }
            Lesson::Rejected => {
                *rejected += u32::from(is_fresh);
                self.pool.counts_values = true;
            }
            Lesson::Nothing => {}
        }
        self.seen.insert(fingerprint, hash);
        self.walks.extend(walk.and_then(|walk| walk.after(&input, hash)));
    }
}

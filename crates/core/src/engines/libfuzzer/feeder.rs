//! Giving libFuzzer its next input.

use std::time::Instant;

use super::console::Event;
use super::invocation::{Invocation, ProcessRole};
use super::monitor::Monitor;
use crate::generate::bands::Bands;
use crate::generate::bytes::{decode, encode};
use crate::generate::edits::smaller;
use crate::generate::mutator::{MutateBytes, Mutator};
use crate::harness::Session;
use crate::model::{Dice, Input, Spec};
use crate::text::grouped;

/// How often to look for an input that is valid and fits, before changing bytes blindly.
const ATTEMPTS: u64 = 16;
/// A longer input is not kept. An edit to so many cells shows nothing, and each would stay in memory.
const LONGEST_KEPT: usize = 1 << 16;

/// What libFuzzer gives a custom mutator beside the bytes.
pub struct Request {
    /// How many of the bytes are in use, and how many may be.
    pub size: usize,
    pub max_size: usize,
    pub seed: u32,
    pub mutate_bytes: MutateBytes,
}

pub(super) struct Feeder {
    role: ProcessRole,
    mutator: Mutator,
    /// When the last input was asked for.
    asked_at: Option<Instant>,
    /// The bytes that were last given, until they have been run.
    fresh: Option<Vec<u8>>,
    /// The bytes that were last run, which libFuzzer offers again to have them changed further.
    last: Vec<u8>,
    /// The input that `cargo fuzz tmin` is to make smaller.
    original: Option<Input>,
    has_warned: bool,
}

impl Feeder {
    pub fn new(spec: &Spec, invocation: &Invocation) -> Self {
        let role = invocation.role;
        let file = invocation.first_path().filter(|_| role == ProcessRole::Minimising);
        let original = file.and_then(|file| std::fs::read(file).ok());
        Self {
            role,
            mutator: Mutator::new(Bands::new(spec, 0)),
            asked_at: None,
            fresh: None,
            last: Vec::new(),
            original: original.map(|bytes| decode(spec, &bytes)),
            has_warned: false,
        }
    }

    /// Notes that libFuzzer runs this input. Says whether it is new, and not from its corpus.
    pub fn note_run(&mut self, input: &Input) -> bool {
        let Some(fresh) = self.fresh.take() else {
            // Under a sanitizer, libFuzzer runs an input again if memory was kept, as it is for a record. If the
            // second run keeps any too, it scans the whole heap for leaks, which takes as long as many inputs.
            let bytes = encode(input);
            if bytes != self.last {
                self.mutator.note_kept(&bytes);
                self.last = bytes;
            }
            return false;
        };
        self.last = fresh;
        true
    }

    pub fn may_keep_last(&self) -> bool {
        self.last.len() <= LONGEST_KEPT
    }

    /// `tmin` takes any failing input of fewer bytes, which may be a larger grid.
    pub fn is_unwanted(&self, input: &Input, blank: i64) -> bool {
        self.original.as_ref().is_some_and(|it| input.complexity(blank) >= it.complexity(blank))
    }

    /// Replaces `data[..size]` with the next input, and gives its length.
    pub fn next(
        &mut self,
        session: &Session,
        monitor: &Monitor,
        data: &mut [u8],
        request: Request,
    ) -> usize {
        let Request { size, max_size, seed, mutate_bytes } = request;
        let (spec, base) = (&session.spec, data[..size].to_vec());
        self.start_turn(session, &base, seed);
        for attempt in 0..ATTEMPTS {
            let input = Dice::seeded(seed.into(), attempt, |dice| match &self.original {
                Some(original) => smaller(spec, original, dice),
                None => self.mutator.mutant(spec, &base, mutate_bytes, dice),
            });
            let Some(bytes) = input.as_ref().map(encode) else { continue };
            if bytes.len() <= max_size {
                data[..bytes.len()].copy_from_slice(&bytes);
                return self.fresh.insert(bytes).len();
            }
            if self.role.fuzzes() && !std::mem::replace(&mut self.has_warned, true) {
                let (needed, most) = (grouped(bytes.len()), grouped(max_size));
                monitor.send(Event::Note(format!(
                    "warning: large inputs are left out: one has {needed} bytes, and -max_len is {most}"
                )));
            }
        }
        // No spelled-out grid fits, but any bytes steer the generator.
        let length = mutate_bytes(data, size.min(max_size), max_size);
        self.fresh.insert(data[..length].to_vec()).len()
    }

    fn start_turn(&mut self, session: &Session, base: &[u8], seed: u32) {
        let now = Instant::now();
        let asked_at = self.asked_at.replace(now).unwrap_or_else(|| {
            self.mutator.bands = Bands::new(&session.spec, seed.into());
            self.mutator.bands.records = session.records.clone();
            // A worker lives for seconds, and would only ever see the start of the sweep.
            if self.role == ProcessRole::Working {
                self.mutator.bands.sweep_start = seed.into();
            }
            now
        });
        // libFuzzer does not say what it keeps, but it offers nothing else.
        if base != self.last && self.mutator.note_kept(base) {
            self.mutator.reward_small();
        }
        self.mutator.bands.reach = session.reach();
        self.mutator.next_turn(now - asked_at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{digits, input};

    #[test]
    fn an_input_that_is_run_twice_is_not_taken_for_one_that_libfuzzer_keeps() {
        let invocation = Invocation::of_this_process(".".as_ref());
        let mut feeder = Feeder::new(&digits(), &invocation);
        let seed = input("[[1]]");
        let fresh = input("[[2]]");
        assert!(!feeder.note_run(&seed));
        feeder.fresh = Some(encode(&fresh));
        assert!(feeder.note_run(&fresh));
        assert!(!feeder.note_run(&fresh));

        let mut is_news = |input| feeder.mutator.note_kept(&encode(input));
        assert!(!is_news(&seed));
        assert!(is_news(&fresh));
    }
}

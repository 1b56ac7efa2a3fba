//! The talk with a driver, which keeps one process alive for many inputs.
//!
//! It has two pipes of its own, named by `GRIDFUZZ_IN` and `GRIDFUZZ_OUT`, so the solution can print
//! and read as it likes. It writes a line `ready`, with any note for the report, and then replies to
//! each line that it reads. `child` has the replies for a function, and `warm` for a whole program.
//!
//! Several lines may be waiting at once. Each reply is flushed before the next line is begun, so
//! that a crash or a hang is pinned to its own input.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};

use anyhow::Result;

use super::process::{End, LINE_END, Launch, MEMORY, Process, ProcessLimits, Wiring};
use gridfuzz_core::model::Input;
use gridfuzz_core::timeouts;

const START_UP: ProcessLimits =
    ProcessLimits { time: timeouts::START_UP, memory: MEMORY, output: 64 << 20 };
/// No more bytes are sent ahead than a pipe holds on macOS, since a driver that hangs reads no further.
const MOST_AHEAD: usize = 16 << 10;

pub(super) struct Driver {
    pub process: Process,
    requests: PipeWriter,
    /// The inputs that were sent ahead, and whose runs are still to come.
    ahead: VecDeque<Input>,
}

impl Driver {
    /// Also gives its note if it is ready, or else what it did instead.
    pub fn start(launch: &Launch) -> Result<(Self, Result<String, &'static str>)> {
        let (request_end, requests) = io::pipe()?;
        let mut process = launch.start(Wiring::Driver(request_end))?;
        let end = process.wait(START_UP, Some(LINE_END))?;
        process.drain()?;
        let said = match (end, process.reply.strip_prefix(b"ready")) {
            (End::Replied, Some(note)) => Ok(String::from_utf8_lossy(note).trim().into()),
            (End::Replied | End::Exited(_), _) => Err("does not load"),
            _ => Err("never finishes loading"),
        };
        Ok((Self { process, requests, ahead: VecDeque::new() }, said))
    }

    /// `request` makes the line for an input, given its place in the batch.
    pub fn send_ahead(
        &mut self,
        inputs: &[Input],
        request: impl Fn(&Input, usize) -> Result<String>,
    ) -> Result<()> {
        if !self.ahead.is_empty() {
            return Ok(());
        }
        let mut lines = String::new();
        for (place, input) in inputs.iter().enumerate() {
            let line = request(input, place)?;
            if lines.len() + line.len() > MOST_AHEAD {
                break;
            }
            lines += &line;
            self.ahead.push_back(input.clone());
        }
        self.send(&lines);
        Ok(())
    }

    /// Whether replies to other inputs would come first, which makes it of no further use.
    pub fn is_busy_before(&self, input: &Input) -> bool {
        self.ahead.front().is_some_and(|next| next != input)
    }

    /// Whether the input whose turn it is has been sent already.
    pub fn takes_from_batch(&mut self) -> bool {
        self.ahead.pop_front().is_some()
    }

    pub fn send(&mut self, lines: &str) {
        self.process.printed.clear();
        // If it has died, waiting for the reply will tell how.
        let _ = self.requests.write_all(lines.as_bytes());
    }
}

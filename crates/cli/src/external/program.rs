//! Someone's code, built and ready to be started.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use regex::Regex;

use super::process::{Launch, Process};
use super::process_tree::Scratch;
use super::source::pattern;
use super::tidy::{Tidy, shortened};
use gridfuzz_core::model::Parameter;

/// A leak is no failure, and neither is `free` on memory from `new`.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:print_legend=0:allow_addr2line=1:quarantine_size_mb=16";

/// A program that is built, and can be started any number of times.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) launch: Launch,
    pub(super) protocol: Protocol,
    /// None for a command, whose source is not known.
    pub(super) tidy: Option<Tidy>,
    pub(super) fallback: Option<Arc<Fallback>>,
    /// What to know of how it was built or loaded.
    pub(super) note: Arc<OnceLock<String>>,
    /// The most cells on which a full stack would be a failure on a judge too.
    pub(super) stack_cells: usize,
    /// What may have caused a failure, other than the solution.
    pub(super) caveat: Option<String>,
    pub(super) _scratch: Arc<Scratch>,
}

/// Another build of the same file. It takes over for good once the first fails in a certain way.
pub(super) struct Fallback {
    program: Program,
    /// Matches what the first prints then.
    sign: Regex,
    /// What to tell the user, with `$1` and so on for the groups of the sign.
    remark: &'static str,
    noted: OnceLock<String>,
}

#[derive(Clone)]
pub(super) enum Protocol {
    /// A function. These are its parameters, in the notation that it declares.
    Driver(Vec<Parameter>),
    Contest(Arc<Whole>),
}

/// What is known of a program that reads its input and prints its answer.
#[derive(Default)]
pub(super) struct Whole {
    /// Starts its driver for warm runs, if its language has one.
    pub warm: Option<Launch>,
    /// Builds it as a judge would, where this build has checks that take up stack.
    pub optimised: Option<Box<dyn Fn() -> Result<Program> + Send + Sync>>,
    /// A name in its source that may be that of its input.
    pub named_file: Option<String>,
    /// Whether its source has a call that prints, and whether any run has printed an answer.
    pub can_print: bool,
    pub has_printed: AtomicBool,
}

impl Program {
    pub(super) fn new(launch: Launch, protocol: Protocol, scratch: Arc<Scratch>) -> Self {
        let (tidy, fallback, note, caveat) = Default::default();
        Self { launch, protocol, tidy, fallback, note, stack_cells: 0, caveat, _scratch: scratch }
    }

    pub(super) fn falling_back_on(self, program: Self, sign: &str, remark: &'static str) -> Self {
        let fallback = Fallback { program, sign: pattern(sign), remark, noted: OnceLock::new() };
        Self { fallback: Some(Arc::new(fallback)), ..self }
    }

    /// Has runs give all that it prints, however much, with a trace as the runtime wrote it.
    pub fn keep_all_prints(&mut self) {
        self.launch.keeps_all_prints = true;
    }

    /// What a report should say of how it was built, and of how it has run so far.
    pub fn notes(&self, has_failed: bool) -> Vec<String> {
        let noted = self.fallback.as_ref().and_then(|fallback| fallback.noted.get());
        let caveat = self.caveat.as_ref().filter(|_| has_failed);
        [self.note.get(), noted, caveat].into_iter().flatten().cloned().collect()
    }

    /// Comes before a pass, since any two programs that print nothing agree. Where the right answer may
    /// just have been empty each time, it gives a warning.
    pub fn ensure_it_prints(&self) -> Result<Option<String>> {
        const SILENT: &str = "it never prints an answer, and none was expected";
        let Protocol::Contest(whole) = &self.protocol else { return Ok(None) };
        let is_silent = !whole.has_printed.load(Relaxed);
        ensure!(whole.can_print || !is_silent, SILENT);
        Ok(is_silent
            .then(|| format!("a weak pass: {SILENT}; add an example whose answer is not empty")))
    }

    /// The build that takes over, if what this one has printed calls for that.
    pub(super) fn fallback_after(&self, printed: &str) -> Option<Self> {
        let fallback = self.fallback.as_ref()?;
        let mut remark = String::new();
        fallback.sign.captures(printed)?.expand(fallback.remark, &mut remark);
        fallback.noted.get_or_init(|| remark);
        let mut program = fallback.program.clone();
        program.launch.keeps_all_prints = self.launch.keeps_all_prints;
        Some(program)
    }

    /// With `traced`, a sanitizer names source lines, which is slow.
    pub(super) fn sanitized(&self, launch: &Launch, traced: bool) -> Launch {
        let options = format!("{ASAN_OPTIONS}:symbolize={}", u8::from(traced));
        if self.tidy.is_some() {
            launch.clone().env("ASAN_OPTIONS", options)
        } else {
            launch.clone()
        }
    }

    pub(super) fn printed(&self, process: &Process) -> String {
        let text = process.printed.text();
        match (&self.tidy, self.launch.keeps_all_prints) {
            _ if text.is_empty() => text,
            (Some(tidy), true) => tidy.renamed(text.trim_end()),
            (Some(tidy), false) => tidy.output(&text),
            (None, true) => text.trim_end().into(),
            (None, false) => shortened(&text),
        }
    }
}

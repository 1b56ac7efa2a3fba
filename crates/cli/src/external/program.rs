//! Someone's code, built and ready to be started.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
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
    pub(super) fallbacks: Vec<Arc<Fallback>>,
    /// Builds it as a judge would, where this build has checks.
    pub(super) without_checks: Option<Rebuild>,
    /// What to know of how it was built or loaded.
    pub(super) note: Arc<OnceLock<String>>,
    pub(super) is_reference: bool,
    /// For a tool. A solver is told this as a check goes on.
    pub may_run_warm: bool,
    pub(super) _scratch: Arc<Scratch>,
}

/// Builds the same file in another way. The error says why this machine has no such build.
pub(super) type Rebuild = Arc<dyn Fn() -> Result<Program> + Send + Sync>;

/// Another build of the same file. It takes over for good once the first fails in a certain way.
pub(super) struct Fallback {
    build: Rebuild,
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
    /// A name in its source that may be that of its input.
    pub named_file: Option<String>,
}

impl Program {
    pub(super) fn new(launch: Launch, protocol: Protocol, scratch: Arc<Scratch>) -> Self {
        Self {
            launch,
            protocol,
            tidy: None,
            fallbacks: Vec::new(),
            without_checks: None,
            note: Arc::default(),
            is_reference: false,
            may_run_warm: false,
            _scratch: scratch,
        }
    }

    pub fn into_reference(self) -> Self {
        Self { is_reference: true, ..self }
    }

    pub(super) fn fall_back_on(&mut self, build: Rebuild, sign: &str, remark: &'static str) {
        let sign = pattern(sign);
        self.fallbacks.push(Arc::new(Fallback { build, sign, remark, noted: OnceLock::new() }));
    }

    /// Has runs give all that it prints, however much, with a trace as the runtime wrote it.
    pub fn keep_all_prints(&mut self) {
        self.launch.keeps_all_prints = true;
    }

    /// What a report should say of how it was built, and of how it has run so far.
    pub fn notes(&self) -> Vec<String> {
        let noted = self.fallbacks.iter().map(|fallback| fallback.noted.get());
        [self.note.get()].into_iter().chain(noted).flatten().cloned().collect()
    }

    /// The build that takes over, if what this one has printed calls for that.
    pub(super) fn fallback_after(&self, printed: &str) -> Result<Option<Self>> {
        for fallback in &self.fallbacks {
            let Some(sign) = fallback.sign.captures(printed) else { continue };
            let mut remark = String::new();
            sign.expand(fallback.remark, &mut remark);
            let mut program =
                (fallback.build)().map_err(|why| anyhow!("{remark}: {why:#}\n{printed}"))?;
            fallback.noted.get_or_init(|| remark);
            program.launch.keeps_all_prints = self.launch.keeps_all_prints;
            return Ok(Some(Self { is_reference: self.is_reference, ..program }));
        }
        Ok(None)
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

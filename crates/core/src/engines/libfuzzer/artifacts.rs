//! Writing inputs where cargo-fuzz looks for failing ones.

use std::path::{Path, PathBuf};
use std::{fs, process};

use anyhow::Result;
use tempfile::TempPath;

use super::invocation::Invocation;
use crate::corpus::{CorpusError, write_whole};
use crate::generate::bytes::{decode, encode};
use crate::harness::{Expected, Limits, Reply, Runner, Session, Tried};
use crate::model::{Input, Spec};

/// Gives the file that replays a failing input. In a run on given files, that is one of those.
pub(super) fn write(
    invocation: &Invocation,
    spec: &Spec,
    input: &Input,
) -> Result<PathBuf, CorpusError> {
    if let Some(first) = invocation.first_path().filter(|path| path.is_file()) {
        let holds_it = |path: &&Path| fs::read(path).is_ok_and(|it| decode(spec, &it) == *input);
        return Ok(invocation.paths().find(holds_it).unwrap_or(first).to_owned());
    }
    let named = || invocation.artifact_path(&format!("crash-{:016x}", input.fingerprint()));
    let path = invocation.flag("exact_artifact_path").map_or_else(named, PathBuf::from);
    write_whole(&path, &encode(input))?;
    Ok(path)
}

/// Does the work with the input on disk, so that it stays behind only if the process dies meanwhile.
/// libFuzzer does as much for its own inputs, but not before it has started, nor after Ctrl-C.
pub(super) fn guarding<T>(invocation: &Invocation, input: &Input, work: impl FnOnce() -> T) -> T {
    let path = invocation.artifact_path(&format!("crash-in-process-{}", process::id()));
    let is_written = invocation.role.fuzzes() && write_whole(&path, &encode(input)).is_ok();
    let _removed_at_the_end = is_written.then(|| TempPath::try_from_path(path));
    work()
}

/// Runs each input under [`guarding`].
pub(super) struct GuardedRunner<'a>(pub &'a Invocation);

impl Runner for GuardedRunner<'_> {
    fn expect(&mut self, session: &mut Session, input: &Input) -> Result<Reply> {
        guarding(self.0, input, || Limits::in_process().expect(session, input))
    }

    fn run(&mut self, session: &mut Session, input: &Input, expected: &Expected) -> Result<Tried> {
        guarding(self.0, input, || Limits::in_process().run(session, input, expected))
    }
}

//! Making a tool's or a solution's output short, and about the user's own file.

use std::env::temp_dir;
use std::path::{Path, absolute};

use regex::{NoExpand, Regex};

use super::process_tree::SCRATCH_PREFIX;
use super::source::pattern;
use gridfuzz_core::text::clipped;

/// The copy's name: one that tools take as a plain file, and that is easy to find in their output.
pub(super) const STEM: &str = "gridfuzz_solution";
/// Together, these keep a trace or a run of prints to about a screen.
const KEPT_AT_EACH_END: usize = 15;
const LONGEST_LINE: usize = 300;

#[derive(Clone)]
pub(super) struct Tidy {
    /// The name of the adjusted copy of the user's file.
    pub copy: String,
    /// That name as tools print it, with or without its folder.
    copy_path: Regex,
    original: String,
    /// Lines that are about the driver or the runtime.
    noise: Regex,
}

impl Tidy {
    pub fn new(original: &Path, extension: &str, noise: &str) -> Self {
        let copy = format!("{STEM}.{extension}");
        // What comes from the cache names the scratch folder that it was built in.
        let folder = regex::escape(
            &absolute(temp_dir().join(SCRATCH_PREFIX)).unwrap_or_default().to_string_lossy(),
        ) + r"\w+";
        Self {
            copy_path: pattern(&format!(r"(?:{folder}/|\./)?{}", regex::escape(&copy))),
            copy,
            original: original.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            noise: pattern(noise),
        }
    }

    pub fn output(&self, text: &str) -> String {
        let is_of_use = |line: &&str| line.contains(STEM) || !self.noise.is_match(line);
        let lines: Vec<&str> = text.lines().filter(is_of_use).collect();
        shortened(&self.renamed(&lines.join("\n")))
    }

    pub fn renamed(&self, text: &str) -> String {
        self.copy_path.replace_all(text, NoExpand(&self.original)).into()
    }
}

pub(super) fn shortened(text: &str) -> String {
    let mut lines: Vec<_> = text.trim().lines().map(|line| clipped(line, LONGEST_LINE)).collect();
    if lines.len() > 2 * KEPT_AT_EACH_END + 1 {
        lines.splice(KEPT_AT_EACH_END..lines.len() - KEPT_AT_EACH_END, ["...".into()]);
    }
    lines.join("\n")
}

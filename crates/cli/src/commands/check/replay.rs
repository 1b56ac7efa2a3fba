//! The command that runs a failure again.

use std::env;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Args, Command, Id};

use super::Check;
use crate::check::Summary;
use crate::external::Solution;
use gridfuzz_core::text::shell_word;

/// The options that choose the inputs. A failure that is kept in a file takes their place.
const CHOOSING_INPUTS: [&str; 4] = ["input", "format", "search", "corpus"];
/// These make no difference to one solution's verdict, or are given anew.
const NEVER_REPEATED: [&str; 4] = ["files", "jobs", "full", "seed"];

impl Check {
    /// A seed does not fix a timed search, so the failure is kept in the cache, where there is one.
    pub(super) fn replay_command(&self, solution: &Solution, summary: &Summary) -> String {
        let report = summary.report_to_replay();
        let kept = report.and_then(|report| self.against.cache()?.keep_failure(&report).ok());
        let mut words = vec!["gridfuzz check".to_owned()];
        if let Solution::File(path) = solution {
            let folder = if path.to_string_lossy().starts_with('-') { "./" } else { "" };
            words.push(shell_word(format_args!("{folder}{}", path.display())));
        }
        words.extend(options_as_typed(if kept.is_some() { &CHOOSING_INPUTS } else { &[] }));
        words.push(match kept {
            Some(file) => format!("--input {}", from_home(&file)),
            None => format!("--seed {}", summary.seed),
        });
        words.join(" ")
    }
}

/// Each with its value, safe to give to a shell.
fn options_as_typed(except: &[&str]) -> Vec<String> {
    let command = Check::augment_args(Command::new("check"));
    let typed = command.clone().get_matches_from(env::args_os().skip(1));
    let mut options = Vec::new();
    for id in typed.ids().map(Id::as_str) {
        let Some(option) = command.get_arguments().find(|it| it.get_id() == id) else { continue };
        let is_repeated = !except.contains(&id) && !NEVER_REPEATED.contains(&id);
        if !is_repeated || typed.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let mut word = format!("--{}", option.get_long().unwrap_or_default());
        for value in
            typed.get_raw(id).into_iter().flatten().filter(|_| option.get_action().takes_values())
        {
            let value = value.to_string_lossy();
            word +=
                &format!("{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value));
        }
        options.push(word);
    }
    options
}

fn from_home(file: &Path) -> String {
    match env::home_dir().and_then(|home| file.strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", shell_word(rest.display())),
        None => shell_word(file.display()),
    }
}

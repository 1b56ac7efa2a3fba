use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::audit::audit;
use crate::commands::Status;
use crate::commands::arguments::AnyProblems;
use crate::commands::files::{MOST_MEBIBYTES, read_text};
use crate::commands::terminal::{say, warn};
use gridfuzz_core::corpus::{Stored, write_whole};
use gridfuzz_core::generate::bytes::seed_file;
use gridfuzz_core::harness::Setup;
use gridfuzz_core::model::{Answer, Spec};
use gridfuzz_core::text::{counted, printable};

/// Write the cases as libFuzzer seeds or as a test set for another tool, in a folder per problem
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridfuzz corpus export seeds
  gridfuzz corpus export tests snakes --format oj && oj test -N -d tests/snakes")]
pub(super) struct Export {
    /// Where the folders go
    #[arg(value_name = "DIR")]
    destination: PathBuf,

    #[command(flatten)]
    pub problems: AnyProblems,

    /// Who is to read them
    #[arg(long, value_enum, default_value_t = ExportFormat::Libfuzzer)]
    format: ExportFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExportFormat {
    /// A seed for the fuzz target from each case
    Libfuzzer,
    /// One testcases.txt, for leetgo
    Leetcode,
    /// NAME.in and NAME.out, for online-judge-tools; no line ends in a space, so test with -N
    Oj,
    /// NAME.in and NAME.ans, for Kattis and its problem tools
    Kattis,
}

const LEETGO_FILE: &str = "testcases.txt";

/// A file's name and contents.
type File = (String, Vec<u8>);

impl Export {
    pub fn run(&self, setup: &Setup) -> Result<Status> {
        let (spec, mut cases) = (&setup.spec, setup.corpus.load(&setup.spec)?);
        let folder = self.destination.join(&spec.name);
        if self.format == ExportFormat::Libfuzzer {
            write(&folder, cases.iter().map(|case| seed_file(&case.input)).collect())?;
            say(format_args!(
                "{}: {}\n",
                printable(folder.display()),
                counted(cases.len(), "seed")
            ))?;
            return Ok(Status::Well);
        }

        let own = setup.corpus.folder.as_ref().and_then(|corpus| corpus.canonicalize().ok());
        ensure!(
            own.is_none() || own != self.destination.canonicalize().ok(),
            "a test set cannot go into the corpus itself; choose another folder"
        );
        let disputed = cases.extract_if(.., |case| spec.disputed(&case.input)).count();
        let (mut cases, status) = audit(setup, cases)?;
        for case in cases.extract_if(.., |case| matches!(case.answer, Answer::Unknown)) {
            warn(format_args!("warning: left out: {} has no answer", case.origin));
        }
        if spec.rules.has_other_answers || spec.is_described() && spec.code.is_correct.is_some() {
            warn("warning: other answers can be right too, which a plain comparison does not know");
        }
        let files = match self.format {
            ExportFormat::Leetcode => vec![for_leetgo(spec, &cases, &folder)?],
            ExportFormat::Kattis => in_pairs(spec, &cases, &folder, "ans"),
            _ => in_pairs(spec, &cases, &folder, "out"),
        };
        write(&folder, files)?;
        let mut line = format!("{}: {}", printable(folder.display()), counted(cases.len(), "case"));
        if disputed > 0 {
            line += &format!(", leaving out {disputed} with {}", spec.own.dispute);
        }
        say(line + "\n")?;
        Ok(status)
    }
}

fn write(folder: &Path, files: Vec<File>) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, bytes) in files {
        write_whole(&folder.join(name), &bytes)?;
    }
    Ok(())
}

/// People keep cases of their own in this file, so it is only added to.
fn for_leetgo(spec: &Spec, cases: &[Stored], folder: &Path) -> Result<File> {
    let (spec, path) = (spec, folder.join(LEETGO_FILE));
    ensure!(
        !spec.rules.is_contest,
        "{} is for contest programs; choose `oj` or `kattis`",
        spec.name
    );
    let before =
        if path.exists() { read_text(Some(&path), MOST_MEBIBYTES)? } else { String::new() };
    let mut blocks: Vec<String> =
        before.split_terminator("\n\n").map(|it| it.trim_end().into()).collect();
    let known: HashSet<String> = blocks.iter().cloned().collect();
    for case in cases {
        let arguments = case.input.written_as(&spec.rules.signature.parameters).join("\n");
        let block = format!("input:\n{arguments}\noutput:\n{}", case.answer.to_json());
        if !known.contains(&block) {
            blocks.push(block);
        }
    }
    Ok((LEETGO_FILE.into(), (blocks.join("\n\n") + "\n").into()))
}

/// A name gets a number if the folder has a file of that name with other contents.
fn in_pairs(spec: &Spec, cases: &[Stored], folder: &Path, extension: &str) -> Vec<File> {
    let (mut files, mut names) = (Vec::new(), HashSet::new());
    let is_free = |(name, bytes): &File| {
        let path = folder.join(name);
        path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|present| present == *bytes)
    };
    for case in cases {
        // Kattis takes no other characters in a name.
        let stem = case.path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', "_");
        // A tool that compares exactly would fail a program for lacking spaces at the ends of lines.
        let answer: String =
            case.answer.printed().lines().map(|it| it.trim_end().to_owned() + "\n").collect();
        for name in [stem.clone()].into_iter().chain((2..).map(|it| format!("{stem}-{it}"))) {
            let pair: [File; 2] = [
                (format!("{name}.in"), spec.inputs.contest_text(&case.input).into()),
                (format!("{name}.{extension}"), answer.clone().into()),
            ];
            if pair.iter().all(is_free) && names.insert(name.to_lowercase()) {
                files.extend(pair);
                break;
            }
        }
    }
    files
}

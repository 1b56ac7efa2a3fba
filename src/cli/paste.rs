//! The text of a file or of standard input, and the inputs in it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::problem::Problem;
use super::terminal::warn;
use crate::model::{Input, Rules};
use crate::reader::Reader;

#[derive(Args)]
pub(super) struct Paste {
    /// Text with one or more grids [default: standard input]
    file: Option<PathBuf>,

    /// How the grids are written
    #[arg(long, value_enum, default_value_t = Format::Auto)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Work it out, and refuse what can be read two ways
    #[value(alias = "json")]
    Auto,
    /// Each grid is a line `ROWS COLUMNS`, then its rows; or as a `stdin:` rule has it
    Plain,
}

impl Paste {
    pub fn inputs<'a>(
        &self,
        problem: &'a Problem,
    ) -> Result<Box<dyn Iterator<Item = Result<Input>> + 'a>> {
        let file = self.file.as_deref().filter(|path| path.as_os_str() != "-");
        let (name, is_plain) = (name_of(file), self.format == Format::Plain);
        let rules: &dyn Rules = match problem {
            Problem::BuiltIn(problem) => &*problem.rules,
            Problem::Described { rules, .. } => {
                let info = rules.info();
                // The reader of grids knows the most forms, but only of one grid of numbers.
                if info.is_contest || !info.signature.is_one_grid() {
                    let inputs = rules.read_inputs(&read_text(file)?, is_plain).context(name)?;
                    return Ok(Box::new(inputs.into_iter().map(Ok)));
                }
                &**rules
            }
        };
        Ok(Box::new(
            Reader::new(rules, open(file)?, is_plain).map(move |input| input.context(name.clone())),
        ))
    }
}

fn name_of(file: Option<&Path>) -> String {
    file.map_or("standard input".into(), |path| path.display().to_string())
}

/// A file, or standard input, as UTF-8.
fn open(file: Option<&Path>) -> Result<impl BufRead + use<>> {
    let unreadable = || format!("cannot read {}", name_of(file));
    let bytes: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(unreadable)?),
        None => {
            if io::stdin().is_terminal() {
                warn("Paste grids, then press Enter and Ctrl-D.");
            }
            Box::new(io::stdin())
        }
    };
    let mut bytes = BufReader::new(bytes);
    // UTF-16 without a byte order mark shows in the zero byte of its first character.
    let encoding = match bytes.fill_buf().with_context(unreadable)? {
        [1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes)))
}

pub(super) fn read_text(file: Option<&Path>) -> Result<String> {
    io::read_to_string(open(file)?).with_context(|| format!("cannot read {}", name_of(file)))
}

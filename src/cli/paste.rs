//! The grids of a file or of standard input, for `solve` and `corpus add`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
    /// Each grid is a line `ROWS COLUMNS`, then its rows
    Plain,
}

impl Paste {
    pub fn inputs(&self, rules: &dyn Rules) -> Result<impl Iterator<Item = Result<Input>>> {
        let file = self.file.as_ref().filter(|path| path.as_os_str() != "-");
        let name = file.map_or("standard input".into(), |path| path.display().to_string());
        let bytes: Box<dyn Read> = match file {
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
            }
            None => {
                if io::stdin().is_terminal() {
                    warn("Paste grids, then press Enter and Ctrl-D.");
                }
                Box::new(io::stdin())
            }
        };
        let mut bytes = BufReader::new(bytes);
        // UTF-16 without a byte order mark shows in the zero byte of its first character.
        let encoding = match bytes.fill_buf().with_context(|| format!("cannot read {name}"))? {
            [1..0x80, 0, ..] => Some(UTF_16LE),
            [0, 1..0x80, ..] => Some(UTF_16BE),
            _ => None,
        };
        let text = BufReader::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes));
        Ok(Reader::new(rules, text, self.format == Format::Plain)
            .map(move |input| input.context(name.clone())))
    }
}

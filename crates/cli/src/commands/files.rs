//! The text of a file, or of standard input where there is no file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::terminal::warn;

pub(super) fn name_of(file: Option<&Path>) -> String {
    file.map_or("standard input".into(), |path| path.display().to_string())
}

/// On a command line, `-` stands for standard input.
pub(super) fn unless_dash(path: &Path) -> Option<&Path> {
    Some(path).filter(|path| path.as_os_str() != "-")
}

/// A file, or standard input, as UTF-8.
pub(super) fn open(file: Option<&Path>) -> Result<impl BufRead + use<>> {
    let unreadable = || format!("cannot read {}", name_of(file));
    let bytes: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(unreadable)?),
        None => {
            if io::stdin().is_terminal() {
                warn("Paste the input, then press Enter and Ctrl-D.");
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

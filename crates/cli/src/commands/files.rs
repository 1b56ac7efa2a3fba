//! The text of a file, or of standard input where there is no file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

use super::terminal::warn;

/// Room for a grid of ten million large numbers.
pub(super) const MOST_MEBIBYTES: u64 = 256;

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
    let mut text = BufReader::new(DecodeReaderBytes::new(bytes));
    // A folder opens like a file, and only fails to be read.
    text.fill_buf().with_context(unreadable)?;
    Ok(text)
}

pub(super) fn read_text(file: Option<&Path>, most_mebibytes: u64) -> Result<String> {
    read_whole(open(file)?, most_mebibytes)
        .with_context(|| format!("cannot read {}", name_of(file)))
}

/// It stops reading where the text is over the limit.
pub(super) fn read_whole(text: impl Read, most_mebibytes: u64) -> Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
    text.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, "it is over {most_mebibytes} MiB, which is too large");
    Ok(String::from_utf8(bytes)?)
}

//! Results go to standard output; progress and warnings to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::drawing::Style;

/// Prints part of a verdict. A closed pipe does not end the command, whose status still matters.
pub(super) fn say(text: impl Display) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub(super) fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn style() -> Style {
    let width =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    Style {
        colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        width: width.map_or(Style::PLAIN.width, |width| width.max(40)),
        full: false,
    }
}

/// A bar that shows only on a terminal.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub fn new(name: &str) -> Self {
        let style =
            ProgressStyle::with_template("{prefix} {bar:30} {msg}").expect("the template is valid");
        let bar = ProgressBar::new(1000).with_style(style).with_prefix(name.to_owned());
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    pub fn show(&self, fraction: f64, message: String) {
        self.0.set_position((fraction * 1000.0) as u64);
        self.0.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

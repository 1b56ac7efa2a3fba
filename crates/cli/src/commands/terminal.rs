//! Results go to standard output; progress and warnings to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::LazyLock;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use terminal_size::{Height, Width, terminal_size_of};

use gridfuzz_core::text::{Ink, Style, printable};

/// Narrower than this, nothing could be laid out.
const NARROWEST: usize = 40;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints part of a verdict. A closed pipe does not end the command, whose status still matters.
pub(super) fn say(text: impl Display) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    match BARS.suspend(|| out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub(super) fn warn(line: impl Display) {
    let text = style_of_warnings().fit(&line.to_string());
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{text}"));
}

pub(super) fn warn_of_error(cause: impl Display) {
    warn(format_args!("{}: {}", style_of_warnings().paint("error", Ink::Alert), printable(cause)));
}

/// Ends the process after Ctrl-C, with the status that a shell gives for that.
#[cfg(unix)]
pub(super) fn end_interrupted() -> ! {
    let _ = BARS.clear();
    let _ = writeln!(io::stderr(), "interrupted");
    std::process::exit(130)
}

pub(super) fn style() -> Style {
    style_for(AutoStream::choice(&io::stdout()), terminal_size_of(io::stdout()))
}

fn style_of_warnings() -> Style {
    style_for(AutoStream::choice(&io::stderr()), terminal_size_of(io::stderr()))
}

fn style_for(colour: ColorChoice, size: Option<(Width, Height)>) -> Style {
    Style {
        colour: colour != ColorChoice::Never,
        width: size.map_or(Style::PLAIN.width, |(Width(width), _)| NARROWEST.max(width.into())),
        is_terminal: size.is_some(),
        full: false,
    }
}

/// A bar that shows only on a terminal.
pub(super) struct StatusBar(ProgressBar);

impl StatusBar {
    pub fn new(name: &str) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:30} {wide_msg}")
            .expect("the template is valid");
        let bar = BARS.add(ProgressBar::new(1000).with_style(style).with_prefix(name.to_owned()));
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

impl Drop for StatusBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}

//! Printing the summaries, with each error once.

use std::collections::HashMap;

use anyhow::Result;

use crate::check::{Summary, Verdict};
use crate::commands::Status;
use crate::commands::terminal::{self, say, warn_of_error};
use gridfuzz_core::text::Style;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presentation {
    Json,
    Lines,
    Pages,
}

pub(super) struct Printer {
    layout: Presentation,
    style: Style,
    /// Each error so far, with the first solution that had it.
    errors: HashMap<String, String>,
    pub status: Status,
}

impl Printer {
    pub fn new(layout: Presentation, full: bool) -> Self {
        let style = Style { full, ..terminal::style() };
        Self { layout, style, errors: HashMap::new(), status: Status::Well }
    }

    pub fn print(&mut self, mut summary: Summary) -> Result<()> {
        let mut new_error = None;
        if let Verdict::Error(why) = &summary.verdict {
            match self.errors.get(why) {
                None => new_error = Some(why.clone()),
                Some(first) if self.layout == Presentation::Lines => {
                    summary.remarks.insert(0, format!("the same error as {first}"));
                }
                Some(first) => {
                    warn_of_error(format_args!("{}: the same as {first}", summary.label));
                }
            }
        }

        say(match self.layout {
            Presentation::Json => summary.json() + "\n",
            Presentation::Lines => summary.line(self.style),
            Presentation::Pages => summary.page(self.style),
        })?;
        if let Some(why) = new_error {
            warn_of_error(format_args!("{}: {why}", summary.label));
            self.errors.insert(why, summary.label);
        }
        self.status = self.status.max(match summary.verdict {
            _ if summary.verdict.inconclusive().is_some() => Status::Unusable,
            Verdict::Pass(_) => Status::Well,
            Verdict::Fail(_) => Status::Wrong,
            Verdict::Error(_) => Status::Unusable,
        });
        Ok(())
    }
}

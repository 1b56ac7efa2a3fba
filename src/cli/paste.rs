//! The inputs in a file, or pasted on standard input.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::files::{name_of, open, read_text};
use super::problem::Problem;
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

//! A generator: it is given a seed, and prints one input.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use gridfuzz_core::model::{GeneratorFactory, Input, Spec};
use gridfuzz_core::{reader, timeouts};

use super::{Program, Tool};

/// A generator that prints one input for this many seeds ignores them. One that prints the same
/// input four times in five is taken for such once in two hundred runs.
const MOST_REPEATS: u32 = 25;

impl Program {
    pub fn into_generator(self, name: String, spec: Arc<Spec>) -> GeneratorFactory {
        Arc::new(move || {
            let (tool, spec) = (Tool::new(&self, &name)?, Arc::clone(&spec));
            let mut generator = GeneratorProgram { tool, spec, first: None, repeats: Some(0) };
            Ok(Box::new(move |seed| generator.input(seed)))
        })
    }
}

struct GeneratorProgram {
    tool: Tool,
    spec: Arc<Spec>,
    first: Option<Input>,
    /// How often it has printed that. None once it has printed another.
    repeats: Option<u32>,
}

impl GeneratorProgram {
    fn input(&mut self, seed: u32) -> Result<Input> {
        let name = format!("{}, given the seed {seed},", self.tool.name);
        let exit = self.tool.run_or_explain("", &[seed.to_string()], timeouts::GENERATOR)?;
        ensure!(
            exit.status == Some(0),
            "{}",
            format!("{name} fails: {}\n{}", exit.ending, exit.message).trim_end()
        );
        let text =
            String::from_utf8(exit.output).with_context(|| format!("{name} prints no text"))?;
        ensure!(!text.trim().is_empty(), "{name} prints nothing");
        let input = reader::one_as_printed(&self.spec, &text)
            .map_err(|why| anyhow!("{name} prints what the description does not allow: {why}"))?;

        let is_first = *self.first.get_or_insert_with(|| input.clone()) == input;
        self.repeats = self.repeats.filter(|_| is_first).map(|count| count + 1);
        ensure!(
            self.repeats != Some(MOST_REPEATS),
            "{} prints the same input for {MOST_REPEATS} seeds; have it seed its random numbers from its first argument",
            self.tool.name
        );
        Ok(input)
    }
}

//! Finding a layout that fits all the samples.
//!
//! Many do, so each block has a cost, and the cheapest layout is taken. It is cheap to use the
//! statement's names in their order, and the sizes that its prose puts before "lines" or "integers".

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::layout::{Block, Layout, Words, number};
use crate::described::prose::unclear::with_digits;
use crate::text::pattern;

/// Ordinary statements take some hundred steps. These bound the time for one that nothing fits.
const MOST_STEPS: usize = 3_000;
const MOST_BLOCKS: usize = 8;
const LONGEST_SAMPLE: usize = 5_000;
/// What it costs to pass over a name that has bounds, and to read a list's item as a single number.
const UNUSED_NAME: usize = 6;
const MISUSED_NAME: usize = 3;
/// The same for a table that takes no name, and for a size that the prose does not give.
const NO_NAME: usize = 2;
const UNSTATED_SIZE: usize = 2;

pub(super) struct Name {
    pub base: String,
    /// Whether the prose gives it a subscript.
    pub is_indexed: bool,
    pub is_bounded: bool,
}

/// `prose` has no bounds in it, as `2 * 10^5` would pass for the size of a grid.
pub(super) fn layout(samples: &[[String; 2]], names: &[Name], prose: &str) -> Option<Layout> {
    let mut inputs = Vec::new();
    for [input, _] in samples.iter().filter(|[input, _]| input.len() <= LONGEST_SAMPLE) {
        inputs.push(Vec::from_iter(
            input.lines().map(|line| Words::from_iter(line.split_whitespace())),
        ));
    }
    let prose = with_digits(prose).replace(" - 1", "-1");
    let stated = |sizes: &Regex| {
        let sizes = sizes.captures_iter(&prose).filter_map(|it| it.get(1).or(it.get(2)));
        Vec::from_iter(sizes.map(|it| it.as_str()))
    };
    let rows = stated(pattern!(
        r"\b(\w+(?:-1)?) (?:(?:next|following) )?(?:lines|rows|strings)\b|(\d+) \* \d"
    ));
    let cols = stated(pattern!(
        r"\b(\w+(?:-1)?) (?:[\w-]{4,} )?(?:integers?|numbers|characters|letters|symbols)|(?:length|\d \*) (\w+)"
    ));

    let search = LayoutSearch { inputs, names, rows, cols };
    let count = names.first().filter(|_| pattern!(r"(?i)\btest").is_match(&prose));
    count.and_then(|count| search.run(Some(&count.base))).or_else(|| search.run(None))
}

struct LayoutSearch<'a> {
    inputs: Vec<Vec<Words<'a>>>,
    names: &'a [Name],
    /// The sizes that the prose gives to rows, and to columns.
    rows: Vec<&'a str>,
    cols: Vec<&'a str>,
}

/// A block that may come next.
struct Step {
    cost: usize,
    /// How many of the next names it takes.
    names: usize,
    block: Block,
}

impl LayoutSearch<'_> {
    /// Extends the cheapest layout so far, until one has read all the samples and all the names.
    fn run(&self, tests: Option<&String>) -> Option<Layout> {
        let first_input = self.inputs.first()?;
        let start = Layout { tests: tests.cloned(), ..Layout::default() };
        // By its cost and its age, each layout with the count of the names that are behind it.
        let mut waiting = BTreeMap::from([((0, 0), (usize::from(tests.is_some()), start))]);
        let mut age = 0;
        for _ in 0..MOST_STEPS {
            let ((cost, _), (used, mut layout)) = waiting.pop_first()?;
            if used == self.names.len() && self.inputs.iter().all(|it| layout.reads_whole(it)) {
                return Some(layout);
            }
            let mut add = |more: usize, used: usize, layout: Layout| {
                age += 1;
                waiting.insert((cost + more, age), (used, layout));
            };
            let next_line = layout.read(first_input, 1)?.next();
            layout.characters.clear();
            if let Some(name) = self.names.get(used) {
                add(if name.is_bounded { UNUSED_NAME } else { 0 }, used + 1, layout.clone());
            }
            let Some(line) = next_line.filter(|_| layout.blocks.len() < MOST_BLOCKS) else {
                continue;
            };
            let mut steps = self.named_numbers(line.len(), &layout, &self.names[used..]);
            steps.extend(self.tables(&layout, self.names.get(used)));
            for step in steps {
                let mut longer = layout.clone();
                longer.blocks.push(step.block);
                if self.inputs.iter().all(|input| longer.read(input, 1).is_some()) {
                    add(1 + step.cost, used + step.names, longer);
                }
            }
        }
        None
    }

    /// One line of `width` numbers that each have a name, or several such lines.
    fn named_numbers(&self, width: usize, layout: &Layout, names: &[Name]) -> Vec<Step> {
        let Some(names) = names.get(..width) else { return Vec::new() };
        let fields = Vec::from_iter(names.iter().map(|name| name.base.clone()));
        let misused = names.iter().filter(|name| name.is_indexed || !name.is_bounded).count();
        // In a sample, a table may have just one row.
        let is_unused =
            |size: &str| layout.blocks.iter().all(|it| it.rows.as_deref() != Some(size));
        let is_table_due =
            self.rows.iter().any(|it| layout.written(it, false).is_some() && is_unused(it));

        let mut steps = Vec::new();
        for (mut cost, rows) in sizes(&self.rows, layout, &None) {
            let mut block = Block { fields: fields.clone(), rows, ..Block::default() };
            if block.rows.is_some() {
                (block.name, block.cols) = (fields.join("_"), Some(width.to_string()));
                // A short list would pass for one column.
                cost += usize::from(width == 1);
            } else {
                cost += misused * MISUSED_NAME + if is_table_due { UNSTATED_SIZE } else { 0 };
            }
            steps.push(Step { cost, names: width, block });
        }
        steps
    }

    /// Lists and grids, of numbers and of characters, with the next name and without.
    fn tables(&self, layout: &Layout, next: Option<&Name>) -> Vec<Step> {
        let mut steps = Vec::new();
        for (rows_cost, rows) in sizes(&self.rows, layout, &None) {
            // A table with no name of its own is called by its kind, with a number if that is taken.
            let mut name = if rows.is_some() { "grid" } else { "list" }.to_owned();
            if layout.blocks.iter().any(|block| block.name == name) {
                name += &layout.blocks.len().to_string();
            }
            for (cols_cost, cols) in sizes(&self.cols, layout, &rows) {
                let cost = rows_cost + if cols.is_some() { cols_cost } else { 2 * UNSTATED_SIZE };
                let numbers =
                    Block { name: name.clone(), rows: rows.clone(), cols, ..Block::default() };
                for block in [numbers.clone(), Block { is_text: true, ..numbers }] {
                    if let Some(own) = next {
                        let (cost, name) = (cost + misfit(own, &block), own.base.clone());
                        steps.push(Step { cost, names: 1, block: Block { name, ..block.clone() } });
                    }
                    steps.push(Step { cost: cost + NO_NAME, names: 0, block });
                }
            }
        }
        steps
    }
}

/// What it costs to give a table this name. A text has no bounds, but on a length that is not read.
fn misfit(name: &Name, table: &Block) -> usize {
    match table.is_text {
        true if name.is_bounded && (table.rows.is_some() || table.cols.is_some()) => UNUSED_NAME,
        false if !name.is_indexed => MISUSED_NAME,
        _ => 0,
    }
}

/// What may give a side of the next block, each with its cost. `other` is its other side.
fn sizes(stated: &[&str], layout: &Layout, other: &Option<String>) -> Vec<(usize, Option<String>)> {
    let mut sizes = vec![(0, None)];
    for &size in stated {
        // A fixed number fits more samples by chance than a name does.
        sizes.push((usize::from(number(size).is_some()), Some(size.into())));
    }
    for block in layout.blocks.iter().filter(|block| block.name.is_empty()) {
        for name in block.fields.iter().filter(|name| !stated.contains(&name.as_str())) {
            sizes.push((
                UNSTATED_SIZE + usize::from(other.as_ref() == Some(name)),
                Some(name.clone()),
            ));
        }
    }
    sizes
}

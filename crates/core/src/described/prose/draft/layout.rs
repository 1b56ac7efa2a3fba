//! Finding a layout that fits all the samples.
//!
//! Many do, so each block has a cost, and the cheapest layout is taken. It is cheap to use the
//! statement's names in their order, and the sizes that its prose puts before "lines" or "integers".

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::described::prose::unclear::with_digits;
use crate::text::pattern;

/// Ordinary statements take some hundred steps. These bound the time for one that nothing fits.
const MOST_STEPS: usize = 3_000;
const MOST_BLOCKS: usize = 8;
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

/// One line, or as many as `rows` says. A size is a number, a name, or a name less one.
#[derive(Clone, Default)]
struct Block {
    /// The name of a list or a table. It is empty for single numbers.
    name: String,
    rows: Option<String>,
    /// None for single numbers, and for a text of any length.
    cols: Option<String>,
    /// The name of each number on a line, if they have their own.
    fields: Vec<String>,
    is_text: bool,
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    /// The name of the count of tests.
    pub tests: Option<String>,
    blocks: Vec<Block>,
    /// The characters that each text has in the samples.
    characters: BTreeMap<String, BTreeSet<char>>,
}

type Lines<'a> = std::slice::Iter<'a, Vec<&'a str>>;

fn number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

impl Layout {
    pub fn fitting(samples: &[[String; 2]], names: &[Name], prose: &str) -> Option<Self> {
        let mut inputs = Vec::new();
        for [input, _] in samples {
            inputs.push(Vec::from_iter(
                input.lines().map(|line| Vec::from_iter(line.split_whitespace())),
            ));
        }
        let stated = |sizes: &regex_lite::Regex| {
            let prose = with_digits(prose).replace(" - 1", "-1");
            Vec::from_iter(
                sizes
                    .captures_iter(&prose)
                    .filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str().to_owned())),
            )
        };
        let rows = stated(pattern!(
            r"\b(\w+(?:-1)?) (?:(?:next|following) )?(?:lines|rows|strings)\b|(\d+) \* \d"
        ));
        let cols = stated(pattern!(
            r"\b(\w+(?:-1)?) (?:[\w-]{4,} )?(?:integers?|numbers|characters|letters|symbols)|(?:length|\d \*) (\w+)"
        ));
        let search = Search { inputs: &inputs, names, stated: [rows, cols] };

        let count = names.first().filter(|_| pattern!(r"(?i)\btest").is_match(prose));
        let with_tests = count.and_then(|count| {
            search.run(Self { tests: Some(count.base.clone()), ..Self::default() })
        });
        with_tests.or_else(|| search.run(Self::default()))
    }

    /// Reads the first test of a sample, or `all` of them. Gives the lines that are left.
    fn read<'a>(&mut self, sample: &'a [Vec<&'a str>], all: bool) -> Option<Lines<'a>> {
        let (mut lines, mut count) = (sample.iter(), 1);
        if self.tests.is_some() {
            let [word] = lines.next()?[..] else { return None };
            count = number(word)?;
        }
        for _ in 0..if all { count } else { 1 } {
            let mut values = BTreeMap::new();
            for block in &self.blocks {
                block.read(
                    &mut lines,
                    &mut values,
                    self.characters.entry(block.name.clone()).or_default(),
                )?;
            }
        }
        Some(lines)
    }

    /// How a rule names what the statement calls `name`, or `|name|` if it is `in_bars`.
    pub fn written(&self, name: &str, in_bars: bool) -> Option<String> {
        let block = self
            .blocks
            .iter()
            .find(|it| it.name == name || it.fields.iter().any(|field| field == name))?;
        let (table, row) = (&block.name, if block.rows.is_some() { "[i]" } else { "" });
        let value = match block.fields.iter().position(|field| field == name) {
            _ if block.is_text => return in_bars.then(|| format!("{table}{row}.length")),
            Some(_) if table.is_empty() => name.into(),
            Some(column) => format!("{table}[i][{column}]"),
            None => block.cells(),
        };
        Some(if in_bars { format!("|{value}|") } else { value })
    }

    /// The cells of each text, and what they hold in the samples.
    pub fn texts(&self) -> impl Iterator<Item = (String, &BTreeSet<char>)> {
        self.blocks
            .iter()
            .filter(|it| it.is_text)
            .map(|it| (it.cells(), &self.characters[&it.name]))
    }

    pub fn first_table(&self) -> &str {
        let tables = self.blocks.iter().filter(|it| !it.name.is_empty());
        tables.min_by_key(|it| it.rows.is_none()).map_or("grid", |it| &it.name)
    }
}

impl Block {
    fn cells(&self) -> String {
        format!("{}{}", self.name, if self.rows.is_some() { "[i][j]" } else { "[i]" })
    }

    fn read(
        &self,
        lines: &mut Lines,
        values: &mut BTreeMap<String, i64>,
        characters: &mut BTreeSet<char>,
    ) -> Option<()> {
        let size = |size: &String| match size.strip_suffix("-1") {
            Some(name) => values.get(name)?.checked_sub(1),
            None => number(size).or(values.get(size).copied()),
        };
        let rows = self.rows.as_ref().map_or(Some(1), size)?;
        let cols = self.cols.as_ref().map_or(Some(self.fields.len() as i64), size)?;
        for _ in 0..rows {
            let words = lines.next()?;
            if let ([word], true) = (&words[..], self.is_text) {
                (self.cols.is_none() || word.len() as i64 == cols).then_some(())?;
                characters.extend(word.chars());
                continue;
            }
            let numbers: Vec<i64> = words.iter().map(|word| number(word)).collect::<Option<_>>()?;
            (!self.is_text && numbers.len() as i64 == cols).then_some(())?;
            values.extend(self.fields.iter().cloned().zip(numbers));
        }
        Some(())
    }
}

/// As a `stdin:` rule has it.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |block: &Block| match block.name.is_empty() {
            true => block.fields.join(" "),
            false => block
                .rows
                .iter()
                .chain(&block.cols)
                .fold(block.name.clone(), |name, size| format!("{name}[{size}]")),
        };
        f.write_str(&Vec::from_iter(self.blocks.iter().map(written)).join("; "))
    }
}

struct Search<'a> {
    inputs: &'a [Vec<Vec<&'a str>>],
    names: &'a [Name],
    /// The sizes that the prose gives to rows, and to columns.
    stated: [Vec<String>; 2],
}

impl Search<'_> {
    /// Extends the cheapest layout so far, until one has read all the samples and all the names.
    fn run(&self, start: Layout) -> Option<Layout> {
        // By its cost and its age, each layout with the count of the names that are behind it.
        let mut waiting = BTreeMap::from([((0, 0), (usize::from(start.tests.is_some()), start))]);
        let mut age = 0;
        for _ in 0..MOST_STEPS {
            let ((cost, _), (used, mut layout)) = waiting.pop_first()?;
            let next_line = layout.read(self.inputs.first()?, false)?.next();
            let layout_is_empty = layout.blocks.is_empty();
            let mut reads_all =
                |input| layout.read(input, true).is_some_and(|rest| rest.len() == 0);
            if used == self.names.len()
                && !layout_is_empty
                && self.inputs.iter().all(|input| reads_all(input))
            {
                return Some(layout);
            }
            let mut add = |more: usize, used: usize, layout: Layout| {
                age += 1;
                waiting.insert((cost + more, age), (used, layout));
            };
            layout.characters.clear();
            if let Some(name) = self.names.get(used) {
                add(if name.is_bounded { UNUSED_NAME } else { 0 }, used + 1, layout.clone());
            }
            let Some(line) = next_line.filter(|_| layout.blocks.len() < MOST_BLOCKS) else {
                continue;
            };
            for (more, taken, block) in self.blocks_for(line.len(), &layout, &self.names[used..]) {
                let mut longer = layout.clone();
                longer.blocks.push(block);
                if self.inputs.iter().all(|input| longer.read(input, false).is_some()) {
                    add(1 + more, used + taken, longer);
                }
            }
        }
        None
    }

    /// The blocks that may start with a line of `width` words, each with its cost and how many
    /// of the `names` it takes.
    fn blocks_for(
        &self,
        width: usize,
        layout: &Layout,
        names: &[Name],
    ) -> Vec<(usize, usize, Block)> {
        let mut blocks = Vec::new();
        let fields = Vec::from_iter(names.iter().take(width).map(|name| name.base.clone()));
        if fields.len() == width {
            let misused =
                names[..width].iter().filter(|name| name.is_indexed || !name.is_bounded).count();
            // In a sample, a table may have just one row.
            let is_due = |size: &&String| {
                layout.written(size, false).is_some()
                    && layout.blocks.iter().all(|it| it.rows.as_ref() != Some(size))
            };
            let tables_due = self.stated[0].iter().filter(is_due).count().min(1);
            blocks.push((
                misused * MISUSED_NAME + tables_due * UNSTATED_SIZE,
                width,
                Block { fields: fields.clone(), ..Block::default() },
            ));
        }
        for (rows_cost, rows) in self.sizes(0, layout, &None) {
            if fields.len() == width && rows.is_some() {
                let (name, cols) = (fields.join("_"), Some(width.to_string()));
                blocks.push((
                    rows_cost,
                    width,
                    Block {
                        name,
                        rows: rows.clone(),
                        cols,
                        fields: fields.clone(),
                        is_text: false,
                    },
                ));
            }
            for (cols_cost, cols) in self.sizes(1, layout, &rows) {
                // A table with no name of its own is called by its kind, with a number if that is taken.
                let mut name = if rows.is_some() { "grid" } else { "list" }.to_owned();
                if layout.blocks.iter().any(|block| block.name == name) {
                    name += &layout.blocks.len().to_string();
                }
                for is_text in [false, true] {
                    let cost =
                        rows_cost + cols_cost + if cols.is_none() { 2 * UNSTATED_SIZE } else { 0 };
                    let block = Block {
                        name: name.clone(),
                        rows: rows.clone(),
                        cols: cols.clone(),
                        fields: Vec::new(),
                        is_text,
                    };
                    if let Some(own) = names.first() {
                        // A text has no bounds but on its length.
                        let misfit = match is_text {
                            true => {
                                UNUSED_NAME
                                    * usize::from(
                                        own.is_bounded && (cols.is_some() || rows.is_some()),
                                    )
                            }
                            false => MISUSED_NAME * usize::from(!own.is_indexed),
                        };
                        blocks.push((
                            cost + misfit,
                            1,
                            Block { name: own.base.clone(), ..block.clone() },
                        ));
                    }
                    blocks.push((cost + NO_NAME, 0, block));
                }
            }
        }
        blocks
    }

    /// What may give the rows (0) or the columns (1) of the next block, each with its cost.
    fn sizes(
        &self,
        axis: usize,
        layout: &Layout,
        rows: &Option<String>,
    ) -> Vec<(usize, Option<String>)> {
        let mut sizes = vec![(0, None)];
        // A fixed number fits more samples by chance than a name does.
        sizes.extend(
            self.stated[axis]
                .iter()
                .map(|size| (usize::from(number(size).is_some()), Some(size.clone()))),
        );
        for block in layout.blocks.iter().filter(|block| block.name.is_empty()) {
            for name in block.fields.iter().filter(|name| !self.stated[axis].contains(name)) {
                sizes.push((
                    UNSTATED_SIZE + usize::from(rows.as_ref() == Some(name)),
                    Some(name.clone()),
                ));
            }
        }
        sizes
    }
}

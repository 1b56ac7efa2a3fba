//! The layout of a draft: reading a sample by it, and naming what it reads.

use std::collections::{BTreeMap, BTreeSet};

/// One line, or as many as `rows` says. A size is a number, a name, or a name less one.
#[derive(Clone, Default)]
pub(super) struct Block {
    /// The name of a list or a table. It is empty for single numbers.
    pub name: String,
    pub rows: Option<String>,
    /// None for single numbers, and for a text of any length.
    pub cols: Option<String>,
    /// The name of each number on a line, if they have their own.
    pub fields: Vec<String>,
    pub is_text: bool,
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    /// The name of the count of tests.
    pub tests: Option<String>,
    pub blocks: Vec<Block>,
    /// The characters that each text has in the samples.
    pub characters: BTreeMap<String, BTreeSet<char>>,
}

/// Those of one line of a sample.
pub(super) type Words<'a> = Vec<&'a str>;
type Lines<'a> = std::slice::Iter<'a, Words<'a>>;

pub(super) fn number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

impl Layout {
    /// Reads up to `most` tests of a sample, and gives the lines that are left.
    pub fn read<'a>(&mut self, sample: &'a [Words<'a>], most: usize) -> Option<Lines<'a>> {
        let (mut lines, mut count) = (sample.iter(), 1);
        if self.tests.is_some() {
            let [word] = lines.next()?[..] else { return None };
            count = word.parse().ok().filter(|&count| count < sample.len())?;
        }
        for _ in 0..count.min(most) {
            let mut values = BTreeMap::new();
            for block in &self.blocks {
                let characters = self.characters.entry(block.name.clone()).or_default();
                block.read(&mut lines, &mut values, characters)?;
            }
        }
        Some(lines)
    }

    pub fn reads_whole(&mut self, sample: &[Words]) -> bool {
        !self.blocks.is_empty() && self.read(sample, usize::MAX).is_some_and(|rest| rest.len() == 0)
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

    pub fn as_rule(&self) -> String {
        let mut lines = Vec::new();
        for Block { name, rows, cols, fields, .. } in &self.blocks {
            let shape = String::from_iter(rows.iter().chain(cols).map(|size| format!("[{size}]")));
            lines.push(if name.is_empty() { fields.join(" ") } else { format!("{name}{shape}") });
        }
        format!("stdin: {}\n", lines.join("; "))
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

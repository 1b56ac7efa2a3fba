//! The `Input` section: which symbols there are, and in what shapes a program reads them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::text::pattern;

/// What a letter with subscripts stands for.
#[derive(Clone, PartialEq)]
pub(super) enum Arrangement {
    /// `A_1 A_2 ... A_N`
    List,
    /// `A_{1,1} ... A_{H,W}`. If they are glued together, even digits are characters.
    Grid { is_glued: bool },
    /// `S_1` to `S_H`, each on a line: strings, or else numbers.
    Lines,
    /// One of `R_1 C_1` to `R_N C_N`, by its table and its place.
    Column(String, usize),
}

/// A letter and its subscripts.
#[derive(PartialEq)]
pub(super) struct Symbol {
    pub letter: String,
    pub subscript: String,
}

impl Symbol {
    pub fn all_in(line: &str) -> Vec<Self> {
        let found = pattern!(r"([A-Za-z]+)(?:_\{([^}]*)\}|_(\w))?").captures_iter(line);
        let subscript = |it: &regex_lite::Captures| {
            it.get(2).or(it.get(3)).map_or("", |it| it.as_str()).trim().into()
        };
        found.map(|it| Self { letter: it[1].into(), subscript: subscript(&it) }).collect()
    }

    /// As the name of a single value. In a description, `m` and `n` would be the grid's size.
    pub fn name(&self) -> String {
        match (&self.letter[..], &self.subscript[..]) {
            (letter, "") if letter != "m" && letter != "n" => letter.into(),
            (letter, subscript) => format!("{letter}_{subscript}"),
        }
    }

    /// `{1,W}`, `{C_h C_w}` and `{1W}` are each two.
    pub fn two_indexes(&self) -> Option<[&str; 2]> {
        let text = &self.subscript;
        let (row, col) =
            text.split_once([',', ' ']).or(text.split_at_checked(1).filter(|_| text.len() == 2))?;
        (!col.contains(',')).then(|| [row.trim(), col.trim()])
    }
}

#[derive(Default)]
pub(super) struct InputFormat {
    pub singles: Vec<String>,
    pub shapes: BTreeMap<String, Arrangement>,
    /// The name of the count of tests.
    pub tests: Option<String>,
    /// Each length as the statement writes it, and what it is the length of.
    pub lengths: Vec<(String, String)>,
    /// Whether the constraints speak of any characters, so that `|S|` may be a length.
    pub has_strings: bool,
    pub unread: Vec<String>,
    pub stdin: Vec<String>,
}

fn is_vertical_dots(line: &str) -> bool {
    line.chars().all(|it| ":. ".contains(it))
}

fn letters(line: &str) -> Vec<String> {
    let mut letters: Vec<String> = Symbol::all_in(line).into_iter().map(|it| it.letter).collect();
    letters.dedup();
    letters
}

impl InputFormat {
    pub fn read(lines: &[String]) -> Result<Self> {
        let (mut this, mut formats) = (Self::default(), vec![Vec::<&str>::new()]);
        for line in lines {
            ensure!(
                !pattern!(r"(?i)quer(?:y|ies).*(?:one of|types|formats|either)").is_match(line),
                "the length of a query depends on its type, and such input is not supported"
            );
            // Prose before the layout only announces it.
            let is_prose = pattern!(r"[a-z]{2} [a-z]{2}").is_match(line);
            if is_prose
                && formats == [[""; 0]]
                && line.contains("format")
                && !line.contains(['<', '>'])
            {
                continue;
            } else if pattern!(r"(?i)^(?:here, )?each (?:test )?(?:case|query)\b.* format:$")
                .is_match(line)
            {
                formats.push(Vec::new());
            } else if is_prose {
                this.unread.push(line.clone());
            } else if let Some(format) = formats.last_mut() {
                format.push(&line[..]);
            }
        }
        let (outer, inner) = (&formats[0], formats[1..].concat());
        match &outer[..] {
            [count, cases @ ..] if cases.first().is_some_and(|it| letters(it) == ["case"]) => {
                this.tests = Some(count.to_string());
                this.add_blocks(&inner, &[]);
            }
            _ => this.add_blocks(outer, &inner),
        }
        if this.stdin.is_empty() {
            this.unread.push("there is no layout under `Input`".into());
        }
        Ok(this)
    }

    pub fn only_grid(&self) -> Option<&String> {
        let mut grids = self
            .shapes
            .iter()
            .filter(|(_, shape)| matches!(shape, Arrangement::Grid { .. } | Arrangement::Lines));
        grids.next().filter(|_| grids.next().is_none()).map(|(name, _)| name)
    }

    /// A block is a run of lines with the same letters.
    fn add_blocks(&mut self, mut lines: &[&str], query: &[&str]) {
        while let [first, rest @ ..] = lines {
            let belongs = |line: &&&str| is_vertical_dots(line) || letters(line) == letters(first);
            let block;
            (block, lines) = lines.split_at(1 + rest.iter().take_while(belongs).count());
            if self.add_block(block, query).is_none() {
                self.unread.extend(block.iter().map(|line| line.to_string()));
            }
        }
    }

    fn add_block(&mut self, block: &[&str], query: &[&str]) -> Option<()> {
        let is_plain =
            |line: &&str| pattern!(r"^(?:[A-Za-z]+(?:_\{[\w ,+-]*\}|_\w)?|[ .:])+$").is_match(line);
        block.iter().chain(query).all(is_plain).then_some(())?;
        let (top, bottom) = (Symbol::all_in(block[0]), Symbol::all_in(block.last()?));
        let (first, last, letters) = (top.first()?, bottom.last()?, letters(block[0]));
        let (has_dots, is_tall) = (block[0].contains(".."), block.len() > 2);
        let name = match (&letters[..], query) {
            ([letter], _) if first.two_indexes() == Some(["1", "1"]) => {
                let [rows, cols] = last.two_indexes()?;
                // A triangle has the same corners.
                for row in
                    block.iter().filter(|line| !is_vertical_dots(line)).map(|it| Symbol::all_in(it))
                {
                    (row.first()?.two_indexes()?[1] == "1"
                        && row.last()?.two_indexes()?[1] == cols)
                        .then_some(())?;
                }
                let is_glued = pattern!(r"\}\.*[A-Za-z]").is_match(block[0]);
                self.add_table(letter, Arrangement::Grid { is_glued }, &[rows, cols])?
            }
            _ if !has_dots && !is_tall => {
                for line in block {
                    let names: Vec<String> =
                        Symbol::all_in(line).iter().map(Symbol::name).collect();
                    names.iter().all(|name| pattern!(r"^\w+$").is_match(name)).then_some(())?;
                    self.stdin.push(names.join(" "));
                    self.singles.extend(names);
                }
                return Some(());
            }
            _ if first.subscript != "1" => return None,
            ([letter], _) if block.len() == 1 => {
                self.add_table(letter, Arrangement::List, &[&last.subscript])?
            }
            _ if has_dots
                || top.iter().any(|it| it.subscript != "1")
                || top.len() != letters.len() =>
            {
                return None;
            }
            ([letter], [line]) if letter == "query" => {
                let names: Vec<String> = Symbol::all_in(line).iter().map(Symbol::name).collect();
                self.add_columns("queries".into(), &names, &last.subscript)?
            }
            ([letter], _) if letter == "query" => return None,
            ([letter], _) => self.add_table(letter, Arrangement::Lines, &[&last.subscript])?,
            _ => self.add_columns(letters.join("_"), &letters, &last.subscript)?,
        };
        self.stdin.push(name);
        Some(())
    }

    fn add_table(&mut self, name: &str, shape: Arrangement, lengths: &[&str]) -> Option<String> {
        let is_new = self.shapes.insert(name.into(), shape).is_none()
            && !self.singles.iter().any(|it| it == name);
        for (length, of) in lengths.iter().zip([name.to_owned(), format!("{name}[i]")]) {
            self.lengths.push((length.to_string(), of));
        }
        is_new.then(|| name.into())
    }

    fn add_columns(&mut self, table: String, names: &[String], rows: &str) -> Option<String> {
        for (place, name) in names.iter().enumerate() {
            self.shapes
                .insert(name.clone(), Arrangement::Column(table.clone(), place))
                .is_none()
                .then_some(())?;
        }
        self.lengths.extend([
            (rows.into(), table.clone()),
            (names.len().to_string(), format!("{table}[i]")),
        ]);
        Some(table)
    }
}

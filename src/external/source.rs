//! A solution's source text, with just enough of an outline to adjust it without moving a line.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;

const MOST_BYTES: u64 = 1 << 20;

pub(super) fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// How a language marks out its definitions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Compiled,
    Script,
    Indented,
}

pub(super) struct Source {
    pub text: String,
    /// The text with comments and strings blanked, at the same offsets.
    pub code: String,
    /// Every pair of braces, outermost first.
    pub scopes: Vec<Scope>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Scope {
    /// `class`, `namespace`, `impl` and the like; empty for any other block.
    pub keyword: String,
    pub name: String,
    /// From the start of its declaration to its closing brace.
    pub item: Range<usize>,
    pub body: Range<usize>,
}

impl Scope {
    pub fn is_type(&self) -> bool {
        ["class", "struct", "interface", "enum", "record"].contains(&&*self.keyword)
    }
}

impl Source {
    pub fn read(path: &Path, comments_and_strings: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        ensure!(
            read.context("cannot read the file")? as u64 <= MOST_BYTES,
            "the file is larger than 1 MiB"
        );
        // This follows a byte order mark. Older encodings only ever show in comments.
        Ok(Self::new(&encoding_rs::UTF_8.decode(&bytes).0, comments_and_strings))
    }

    pub fn new(text: &str, comments_and_strings: &str) -> Self {
        // Code copied from a web page is often indented with no-break spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let code = pattern(comments_and_strings)
            .replace_all(&text, |found: &regex::Captures| spaces(&found[0]));
        let mut source = Self { code: code.into_owned(), text, scopes: Vec::new() };
        source.scopes = source.find_scopes();
        source
    }

    fn find_scopes(&self) -> Vec<Scope> {
        let declaration = pattern(
            r"\b(class|struct|interface|enum|record|namespace|mod|impl|trait)\s+(?:(?:class|struct)\s+)?([\w.]+(?:::\w+)*)(?:\s+for\s+(\w+))?",
        );
        let (mut scopes, mut open, mut header_start) = (Vec::<Scope>::new(), Vec::new(), 0);
        for (at, mark) in self.code.match_indices(['{', '}', ';']) {
            if mark == "{" {
                let header = &self.code[header_start..at];
                let declares = |found: &regex::Captures| {
                    &found[1] == "record" || !header[found.get_match().end()..].contains('(')
                };
                let found = declaration.captures_iter(header).last().filter(declares);
                let start = found
                    .as_ref()
                    .map_or(at, |found| self.item_start(header_start + found.get_match().start()));
                let part = |group| {
                    found
                        .as_ref()
                        .and_then(|found| found.get(group))
                        .map(|part| part.as_str().to_owned())
                };
                let (keyword, name) =
                    (part(1).unwrap_or_default(), part(3).or(part(2)).unwrap_or_default());
                open.push(scopes.len());
                scopes.push(Scope {
                    keyword,
                    name,
                    item: start..self.code.len(),
                    body: at..self.code.len(),
                });
            } else if mark == "}"
                && let Some(index) = open.pop()
            {
                (scopes[index].item.end, scopes[index].body.end) = (at + 1, at + 1);
            }
            header_start = at + 1;
        }
        scopes
    }

    /// Where the declaration that `at` lies in begins, with the annotations above it.
    pub fn item_start(&self, at: usize) -> usize {
        let mut start = self.code[..at].rfind(['\n', '{', '}', ';']).map_or(0, |end| end + 1);
        while let Some(before) = self.code[..start].strip_suffix('\n') {
            let line = before.rfind('\n').map_or(0, |end| end + 1);
            let above = before[line..].trim();
            if above.contains(['{', '}', ';'])
                || !["@", "#[", "[", "template"].iter().any(|mark| above.starts_with(mark))
            {
                break;
            }
            start = line;
        }
        start
    }

    /// The scopes round `at`, outermost first.
    pub fn scopes_at(&self, at: usize) -> Vec<Scope> {
        self.scopes.iter().filter(|scope| scope.body.contains(&at)).cloned().collect()
    }

    /// Just past the bracket that closes the one at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        let closes = |byte: u8| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth == 0
        };
        self.code[open..].bytes().position(closes).map(|length| open + length + 1)
    }

    pub fn line_of(&self, at: usize) -> usize {
        self.code[..at].matches('\n').count() + 1
    }

    /// Where the code matches, or where the pattern's group does if it has one.
    pub fn find(&self, regex: &str) -> Vec<Range<usize>> {
        pattern(regex)
            .captures_iter(&self.code)
            .map(|found| found.get(1).unwrap_or(found.get_match()).range())
            .collect()
    }

    pub fn find_at_top_level(&self, regex: &str) -> Vec<Range<usize>> {
        self.find(regex)
            .into_iter()
            .filter(|found| self.scopes_at(found.start).is_empty())
            .collect()
    }

    /// Overwrites a stretch with spaces, and gives what stood there.
    pub fn blank(&mut self, range: Range<usize>) -> String {
        let was = self.text[range.clone()].to_owned();
        self.overwrite(range.start, &spaces(&was));
        was
    }

    pub fn overwrite(&mut self, at: usize, with: &str) {
        self.text.replace_range(at..at + with.len(), with);
        self.code.replace_range(at..at + with.len(), with);
    }
}

fn spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

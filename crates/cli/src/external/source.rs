//! A solution's source text, and adjusting it without moving a line.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use regex::Regex;
use tree_sitter::{Node, Tree};

use super::constants::constants;
use super::outline::{Definition, Outline, Scope, descendants, names};

const MOST_BYTES: u64 = 1 << 20;

pub(super) fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

#[derive(Clone)]
pub(super) struct Source {
    pub text: String,
    /// The text with comments and strings blanked, at the same offsets.
    pub code: String,
    /// Outermost first.
    pub scopes: Vec<Scope>,
    pub functions: Vec<Definition>,
    pub constants: Vec<i64>,
    pub unclear_line: Option<usize>,
    tree: Tree,
}

impl Source {
    pub fn read(path: &Path, grammar: &tree_sitter::Language) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        ensure!(
            read.context("cannot read the file")? as u64 <= MOST_BYTES,
            "the file is larger than 1 MiB"
        );
        // This follows a byte order mark. Older encodings only ever show in comments.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        // Code copied from a web page is often indented with no-break spaces.
        Self::parse(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "), grammar)
    }

    pub fn parse(text: String, grammar: &tree_sitter::Language) -> Result<Self> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(grammar)?;
        let tree = parser.parse(&text, None).context("cannot parse the file")?;
        let Outline { scopes, functions, not_code, unclear_line } =
            Outline::of(tree.root_node(), &text);
        let mut code = text.clone();
        for range in not_code {
            code.replace_range(range.clone(), &spaces(&text[range]));
        }
        let constants = constants(tree.root_node(), &text);
        Ok(Self { text, code, scopes, functions, constants, unclear_line, tree })
    }

    /// The error for a function that is not there, or that a slip in the syntax hides.
    pub fn lacks(&self, which: &str) -> Error {
        match self.unclear_line {
            Some(line) => anyhow!(
                "a syntax error at line {line} may hide it, but the file defines no function {which}"
            ),
            None => anyhow!("the file defines no function {which}"),
        }
    }

    /// The scopes round `at`, outermost first.
    pub fn scopes_at(&self, at: usize) -> Vec<Scope> {
        self.scopes.iter().filter(|scope| scope.body.contains(&at)).cloned().collect()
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

    /// The nodes of these kinds that have not been blanked, in the order of the text.
    pub fn nodes(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let mut nodes = descendants(self.tree.root_node(), |_| false);
        nodes.retain(|node| kinds.contains(&node.kind()) && !self.is_blank(&node.byte_range()));
        nodes
    }

    /// Where those nodes lie, for a caller that goes on to change the text.
    pub fn spans(&self, kinds: &[&str]) -> Vec<Range<usize>> {
        self.nodes(kinds).iter().map(Node::byte_range).collect()
    }

    pub fn top_level_statements(&self) -> Vec<Node<'_>> {
        let root = self.tree.root_node();
        let is_code = |node: &Node| !self.code[node.byte_range()].trim().is_empty();
        root.named_children(&mut root.walk()).filter(is_code).collect()
    }

    pub fn is_blank(&self, range: &Range<usize>) -> bool {
        self.text[range.clone()].trim().is_empty()
    }

    pub fn mentions(&self, range: Range<usize>, name: &str) -> bool {
        names(&self.code[range]).contains(&name)
    }

    /// The text with more put in at these offsets. With no line break in it, no line moves.
    pub fn with_insertions(&self, mut insertions: Vec<(usize, String)>) -> String {
        insertions.sort_by_cached_key(|(at, _)| *at as i64);
        let mut text = self.text.clone();
        for (at, insertion) in insertions.iter().rev() {
            text.insert_str(*at, insertion);
        }
        text
    }

    /// Overwrites a stretch with spaces, and gives what stood there.
    pub fn blank(&mut self, range: Range<usize>) -> String {
        let was = self.text[range.clone()].to_owned();
        self.overwrite(range.start, &spaces(&was));
        was
    }

    pub fn blank_all(&mut self, ranges: Vec<Range<usize>>) {
        for range in ranges {
            self.blank(range);
        }
    }

    pub fn overwrite(&mut self, at: usize, with: &str) {
        self.text.replace_range(at..at + with.len(), with);
        self.code.replace_range(at..at + with.len(), with);
    }
}

fn spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

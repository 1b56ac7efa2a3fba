//! The statement of a contest problem: its sections, their lines without markup, and its samples.

use regex_lite::Captures;

use super::phrases::{bullet, plain_signs};
use super::{doubts, latex};
use crate::reader::cleaned;
use crate::text::pattern;

/// Each heading in small letters and without its number, and the text below it. The first has none.
pub(super) struct Sections(Vec<(String, String)>);

impl Sections {
    /// None for a description, which may have the same headings round its examples.
    pub fn of(text: &str) -> Option<Self> {
        if pattern!(r"(?m)^\s*stdin:|\.length\b|(?i:input)[\s:*`]*\w+ *= *\[").is_match(text) {
            return None;
        }
        let heading = pattern!(
            r"(?i)^(?:[#*\s]*(constraints|input and output|(?:sample |example )?(?:in|out)put|example|sample|note|explanation)s?(?: format| specification)?(?: \(.*\))?[ \d*:]*(?:copy)?|```(input|output)\d\S*|##+ (.*))\s*$"
        );
        // Codeforces names the streams above the story.
        let text = cleaned(text);
        let text = pattern!(r"(?im)^(?:in|out)put\s*(?:standard \w+|std\w+|\w+\.txt) *$")
            .replace_all(&text, "");
        let (mut sections, mut has_samples_next) = (vec![(String::new(), String::new())], false);
        for line in text.lines().map(str::trim_end).filter(|line| line.trim() != "Copy") {
            if let Some(found) = heading.captures(line) {
                let title = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
                let mut title = title.to_lowercase().replace("example", "sample");
                has_samples_next |= title == "sample"
                    || title == "input" && sections.iter().any(|it| it.0 == "output");
                if title.ends_with("put")
                    && !title.contains(' ')
                    && (has_samples_next || found.get(2).is_some())
                {
                    title.insert_str(0, "sample ");
                }
                sections.push((title, String::new()));
            } else if let Some((_, body)) = sections.last_mut() {
                *body += &format!("{line}\n");
            }
        }
        Some(Self(sections))
    }

    pub fn place(&self, title: &str) -> Option<usize> {
        self.0.iter().position(|it| it.0 == title)
    }

    /// The lines of the first section with this title.
    pub fn lines(&self, title: &str) -> Option<Vec<String>> {
        Some(plain_lines(&self.0[self.place(title)?].1))
    }

    /// The lines before `Input`.
    pub fn story(&self) -> Vec<String> {
        let before = self.0.iter().take_while(|it| it.0 != "input" && it.0 != "constraints");
        before.flat_map(|it| plain_lines(&it.1)).collect()
    }

    /// Each input, and its output or nothing. A sample ends at its fence, or before its explanation.
    /// With `is_one_paragraph`, a blank line is enough to show where that starts.
    pub fn samples(&self, is_one_paragraph: bool) -> Vec<[String; 2]> {
        let (mut samples, mut last) = (Vec::<[String; 2]>::new(), "");
        for (title, body) in &self.0 {
            let body = body.trim_start_matches('\n');
            let body = pattern!(r"(?s)^```\w*\n(.*```)").replace(body, "$1");
            let ends_it = |line: &str| match is_one_paragraph {
                true => line.trim().is_empty(),
                false => pattern!(r"^\W*(?:Explanation|Note)\b|^[A-Z][a-z]*(?: [a-z]+,?){3}")
                    .is_match(line),
            };
            let lines = body.lines().take_while(|line| !line.starts_with("```") && !ends_it(line));
            let text = Vec::from_iter(lines.filter(|line| !line.trim().is_empty())).join("\n");
            match (&title[..], samples.last_mut()) {
                ("sample input", _) if !text.is_empty() => samples.push([text, String::new()]),
                // An explanation may have blocks of its own.
                ("sample output", Some([_, output])) if last == "sample input" => *output = text,
                _ => continue,
            }
            last = title;
        }
        samples
    }
}

/// A description down to the heading of its rules: the doubtful sentences on the output, and the samples.
pub(super) fn preamble(on_output: &str, samples: &[[String; 2]]) -> String {
    let mut text =
        String::from_iter(doubts::sentences(on_output).iter().map(|it| format!("{it}\n\n")));
    for [input, output] in samples {
        text += &format!("Input:\n{input}\n\n");
        if !output.is_empty() {
            text += &format!("Output:\n{output}\n\n");
        }
    }
    text + "Constraints:\n"
}

/// The lines without their markup. A subscript follows a `_`, in braces if it is long.
fn plain_lines(body: &str) -> Vec<String> {
    let body = pattern!(r"<sup[^>]*>(.*?)</sup>").replace_all(body, "^{$1}");
    let body = pattern!(r"</p>|</li>").replace_all(&body, "\n");
    let body = pattern!(r"</?(?:a|b|i|br|p|ul|li|div|span|sub|font|var)(?: [^<>]*)?>|\*\*")
        .replace_all(&body, "");
    let mut lines = Vec::new();
    for line in body.lines().filter(|line| !line.starts_with("```")) {
        let mut line = bullet().replace(line.trim_start_matches('>'), "").replace("&amp;", "&");
        for (sign, plain) in [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&nbsp;", " "),
            (r"\_", "_"),
            ("…", "..."),
            ("⋯", "..."),
            ("⋮", ":"),
        ] {
            line = line.replace(sign, plain);
        }
        let line = pattern!(r"(\w) *([_^]) *([\w{])").replace_all(&line, "$1$2$3");
        let line =
            pattern!(r"\b([A-Z])\[([\w+-]+)\]\[([\w+-]+)\]").replace_all(&line, "${1}_{$2,$3}");
        let line = pattern!(r"_\{(\w)\}").replace_all(&line, "_$1");
        let line = pattern!("[≤≥≠×⋅]").replace_all(&line, " $0 ");
        let line = plain_signs(&latex::plain(&line));
        let line = pattern!(r"\| *([\w{},]+) *\|").replace_all(&line, "|$1|");
        let line = pattern!(r"\b\d{1,3}(?: \d{3})+\b")
            .replace_all(&line, |number: &Captures| number[0].replace(' ', ""));
        lines.push(pattern!("`(.)`").replace_all(line.trim(), "'$1'").into_owned());
    }
    lines.retain(|line| !line.is_empty());
    lines
}

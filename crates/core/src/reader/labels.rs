//! The labels of a statement's example and of a wrong-answer page, in English and Chinese, and
//! splitting a paste at them.

use super::literal::first_value;
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Label {
    /// The title of an example.
    Example,
    Input,
    Output,
    /// Any other answer on a judge's page.
    Expected,
    Prose,
    Printed,
    /// It only ends what came before.
    Other,
}

/// Longer ones first, where one begins with another.
const LABELS: &[(Label, &[&str])] = &[
    (Label::Example, &["examples", "example", "示例", "範例"]),
    (Label::Input, &["last executed input", "your input", "sample input", "input"]),
    (Label::Input, &["最后执行的输入", "输入", "輸入"]),
    (Label::Output, &["expected output", "sample output", "output", "预期输出", "输出", "輸出"]),
    (Label::Expected, &["expected answer", "expected", "your output", "预期结果", "预期"]),
    (Label::Expected, &["participant's output", "jury's answer"]),
    (Label::Prose, &["explanation", "解释", "解釋", "checker log", "checker comment"]),
    (Label::Printed, &["stdout", "标准输出"]),
    (Label::Other, &["use testcase", "添加到测试用例", "constraints", "提示"]),
];

/// The labels of a right answer have one of these in them.
const RIGHT: [&str; 5] = ["expected", "sample", "jury", "answer", "预期"];

/// The line before a right answer in leetgo's testcases.txt. No judge's page writes it so.
const LEETGO_ANSWER: &str = "output:";

/// The text from one label to the next. There is none before the first.
pub(crate) struct Section {
    pub label: Option<Label>,
    pub line: usize,
    pub body: String,
    /// Whether the label says that the answer is right. A bare `Output` may be a solution's own. A title
    /// without a number says so of all the answers below it.
    pub is_right: bool,
}

/// Whether what follows a label such as `Expected` is an answer. `Expected: O(n) time` is prose.
pub(crate) fn is_value(body: &str) -> bool {
    body.starts_with('\n') || first_value(body).is_ok()
}

/// Splits a whole text at a judge's labels. Before `=`, a word is taken for the name of an argument.
pub(crate) fn sections(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut last = Section { label: None, line: 1, body: String::new(), is_right: false };
    for (line, text) in (1..).zip(text.lines().map(str::trim_end)) {
        // A solution may print anything, but a page's next label has a line to itself.
        let is_printed = last.label == Some(Label::Printed) && last.body.starts_with('\n');
        let mut rest = text;
        let mut found = match (last.label, text.trim_start()) {
            // As Codeforces has it.
            (Some(Label::Output), "Answer") => Some((0, Label::Expected, "")),
            (Some(Label::Prose), _) => leading_label(rest),
            _ => next_label(rest, true).filter(|(.., after)| !is_printed || after.is_empty()),
        };
        while let Some((start, label, after)) = found {
            let written = rest[start..rest.len() - after.len()].to_lowercase();
            let is_right = RIGHT.iter().any(|word| written.contains(word))
                || text == LEETGO_ANSWER
                || label == Label::Example && !written.contains(char::is_numeric);
            // The start of a bold label comes before its word.
            last.body += rest[..start].trim_end_matches("**");
            sections.push(last);
            last = Section { label: Some(label), line, body: String::new(), is_right };
            // An explanation or a checker's log may well say "expected:" within a sentence.
            found = next_label(after, label == Label::Example).filter(|_| label != Label::Prose);
            rest = after;
        }
        last.body.extend([rest, "\n"]);
    }
    sections.push(last);
    sections
}

/// Any label may lead a line, after Markdown or HTML.
fn leading_label(line: &str) -> Option<(usize, Label, &str)> {
    let markup = pattern!(r"^(?:[-\s*#>/`]|<[^>]{0,80}>)*").find(line)?.end();
    at_start(&line[markup..]).map(|(label, after)| (0, label, after))
}

/// Where the first label of a line starts, the label, and the text after it. With a colon, an answer or an
/// explanation may come within the line.
fn next_label(line: &str, may_lead: bool) -> Option<(usize, Label, &str)> {
    if may_lead && let Some(leading) = leading_label(line) {
        return Some(leading);
    }
    line[..line.rfind([':', '：'])?].char_indices().find_map(|(at, _)| {
        let is_glued = line[..at].ends_with(|it: char| it.is_ascii_alphanumeric() || it == '"');
        let (label, after) = at_start(&line[at..]).filter(|_| !is_glued)?;
        let has_colon = line[at..line.len() - after.len()].contains([':', '：']);
        let may_follow = matches!(label, Label::Output | Label::Expected | Label::Prose);
        (has_colon && may_follow).then_some((at, label, after))
    })
}

/// The label that `text` starts with and the text after it, if that shows it to be a label, and not the
/// first word of a sentence.
fn at_start(text: &str) -> Option<(Label, &str)> {
    let mut names =
        LABELS.iter().flat_map(|(label, names)| names.iter().map(move |name| (*label, name)));
    names.find_map(|(label, name)| {
        let (_, rest) =
            text.split_at_checked(name.len()).filter(|it| it.0.eq_ignore_ascii_case(name))?;
        // After a plain `Output`, a number is the answer and not the example's number.
        let is_numbered =
            matches!(label, Label::Example | Label::Input) || *name == "sample output";
        let after = rest.trim_start_matches(|it: char| {
            " \t*\"#".contains(it) || is_numbered && it.is_ascii_digit()
        });
        match after.chars().next() {
            Some(':') if after.starts_with(":=") => None,
            None | Some(':' | '：') => Some((label, after.trim_start_matches([':', '：', '*']))),
            Some('<' | '[' | '{' | '-' | '0'..='9') => Some((label, rest)),
            Some(_) => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_split_at_labels_but_not_at_names_or_prose() {
        let text = "The output: any.\n**Example 1:** Input: g = [1] Output: 2\n\
                    输入：\nresult = [3]\nInput is free.\n\nExpected\n4\nOutput: #.\nAnswer: 5";
        let found =
            sections(text).into_iter().map(|it| (it.label, it.line, it.body.trim().to_owned()));
        let due = [
            (None, 1, "The"),
            (Some(Label::Output), 1, "any."),
            (Some(Label::Example), 2, ""),
            (Some(Label::Input), 2, "g = [1]"),
            (Some(Label::Output), 2, "2"),
            (Some(Label::Input), 3, "result = [3]\nInput is free."),
            (Some(Label::Expected), 7, "4"),
            (Some(Label::Output), 9, "#.\nAnswer: 5"),
        ];
        assert_eq!(
            found.collect::<Vec<_>>(),
            due.map(|(label, line, body)| (label, line, body.into()))
        );
    }
}

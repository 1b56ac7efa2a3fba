//! The labels of a statement's example and of a wrong-answer page, in English and Chinese, and
//! splitting a paste at them.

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
    (Label::Example, &["example", "示例", "範例"]),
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
    /// Whether the label says that the answer is right. A bare `Output` may be a solution's own.
    pub is_right: bool,
}

/// Splits a whole text at a judge's labels. Before `=`, a word is taken for the name of an argument.
pub(crate) fn sections(text: &str) -> Vec<Section> {
    let mut sections = vec![Section { label: None, line: 1, body: String::new(), is_right: false }];
    for (line, text) in (1..).zip(text.split_inclusive('\n')) {
        let chars: Vec<char> = text.trim_end().chars().collect();
        let (mut at, mut may_lead) = (0, true);
        while at < chars.len() {
            let found = if may_lead { leading(&chars[at..]) } else { within_line(&chars, at) };
            let follows_output = sections.last().is_some_and(|it| it.label == Some(Label::Output));
            let found = match found {
                // As Codeforces has it.
                _ if follows_output && text.trim() == "Answer" => {
                    Some((Label::Expected, chars.len()))
                }
                found => found.filter(|&(_, length)| !chars[at..at + length].contains(&'=')),
            };
            may_lead = matches!(found, Some((Label::Example, _)));
            if let Some((label, length)) = found {
                let written = String::from_iter(&chars[at..at + length]).to_lowercase();
                let is_right = RIGHT.iter().any(|word| written.contains(word))
                    || text.trim_end() == LEETGO_ANSWER;
                if let Some(Section { body, .. }) = sections.last_mut() {
                    // This much of a bold label comes before its word.
                    body.truncate(body.strip_suffix(" **").unwrap_or(body).len());
                }
                sections.push(Section { label: Some(label), line, body: String::new(), is_right });
                at += length;
            } else if let Some(section) = sections.last_mut() {
                section.body.push(chars[at]);
                at += 1;
            }
        }
        sections.last_mut().into_iter().for_each(|section| section.body.push('\n'));
    }
    sections
}

/// An output or an explanation may stand on the line of what comes before it.
fn within_line(chars: &[char], at: usize) -> Option<(Label, usize)> {
    let starts_a_word = chars[at].is_alphabetic() && !chars[at - 1].is_ascii_alphanumeric();
    let (label, length) = starts_a_word.then(|| at_start(&chars[at..]))??;
    let has_colon = chars[at..at + length].iter().any(|mark| ":：".contains(*mark));
    (has_colon && matches!(label, Label::Output | Label::Prose)).then_some((label, length))
}

/// The label that `text` starts with and its length, if what follows shows it to be one, and not
/// the first word of a sentence.
fn at_start(text: &[char]) -> Option<(Label, usize)> {
    let mut names =
        LABELS.iter().flat_map(|(label, names)| names.iter().map(move |name| (*label, name)));
    names.find_map(|(label, name)| {
        let mut characters = text.iter().map(char::to_ascii_lowercase);
        name.chars().all(|wanted| characters.next() == Some(wanted)).then_some(())?;
        // After a plain `Output`, a number is the answer and not the example's number.
        let is_numbered =
            matches!(label, Label::Example | Label::Input) || *name == "sample output";
        let numbered = |character: &char| is_numbered && character.is_ascii_digit();
        let start = name.chars().count();
        let decoration =
            text[start..].iter().take_while(|next| " \t*\"#".contains(**next) || numbered(next));
        let end = start + decoration.count();
        match text.get(end) {
            None => Some((label, end)),
            Some(':' | '：' | '=') => Some((
                label,
                end + 1 + text[end + 1..].iter().take_while(|next| "*=".contains(**next)).count(),
            )),
            Some('<' | '[' | '{' | '-' | '0'..='9') => Some((label, start)),
            Some(_) => None,
        }
    })
}

/// The label at the start of a line, and its length with any Markdown or HTML before it.
fn leading(chars: &[char]) -> Option<(Label, usize)> {
    let start = past_markup(chars, 0);
    let (label, length) = at_start(&chars[start..])?;
    Some((label, start + length))
}

fn past_markup(chars: &[char], mut at: usize) -> usize {
    loop {
        at += match chars.get(at) {
            Some(' ' | '\t' | '*' | '#' | '>' | '/' | '`') => 1,
            Some('<') => match chars[at..].iter().take(80).position(|&end| end == '>') {
                Some(length) => length + 1,
                None => return at,
            },
            _ => return at,
        };
    }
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

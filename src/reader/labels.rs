//! The headings of a statement's example and of a wrong-answer page, in English and Chinese.

use super::lines::Line;

#[derive(Clone, Copy)]
pub(super) enum Label {
    Input,
    Answer,
    Prose,
    Printed,
}

/// Longer ones first, where one begins with another.
const LABELS: &[(Label, &[&str])] = &[
    (
        Label::Input,
        &[
            "last executed input",
            "your input",
            "sample input",
            "input",
            "example",
            "最后执行的输入",
            "输入",
            "示例",
            "輸入",
            "範例",
        ],
    ),
    (
        Label::Answer,
        &[
            "expected output",
            "expected answer",
            "sample output",
            "your output",
            "your answer",
            "output",
            "expected",
            "answer",
            "result",
            "want",
            "预期结果",
            "预期输出",
            "预期",
            "输出",
            "答案",
            "輸出",
        ],
    ),
    (Label::Prose, &["explanation", "解释", "解釋"]),
    (Label::Printed, &["stdout", "标准输出"]),
];

/// The label that `text` starts with and its length, if what follows shows it to be one, and not
/// the first word of a sentence.
pub(super) fn at_start(text: &[char]) -> Option<(Label, usize)> {
    let mut names =
        LABELS.iter().flat_map(|(label, names)| names.iter().map(move |name| (*label, name)));
    names.find_map(|(label, name)| {
        let mut characters = text.iter().map(char::to_ascii_lowercase);
        name.chars().all(|wanted| characters.next() == Some(wanted)).then_some(())?;
        // Only an example or an input is numbered; after `Output` a number is the answer.
        let numbered =
            |character: &char| matches!(label, Label::Input) && character.is_ascii_digit();
        let start = name.chars().count();
        let decoration =
            text[start..].iter().take_while(|next| " \t*\"#".contains(**next) || numbered(next));
        let end = start + decoration.count();
        match text.get(end) {
            None => Some((label, end)),
            Some(':' | '=') => Some((
                label,
                end + 1 + text[end + 1..].iter().take_while(|next| "*=".contains(**next)).count(),
            )),
            Some('<' | '[' | '{' | '-' | '0'..='9') => Some((label, start)),
            Some(_) => None,
        }
    })
}

/// Takes a label off the start of a line, with any Markdown or HTML round it.
pub(super) fn take_leading(line: &mut Line) -> Option<Label> {
    let start = past_markup(&line.chars, 0);
    let (label, length) = at_start(&line.chars[start..])?;
    let end = past_markup(&line.chars, start + length);
    line.chars[..end].fill(' ');
    Some(label)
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

//! Inputs as statements write them: `Input: grid = [[0,1]], k = 1`, and then the output.

use regex_lite::Regex;
use serde_json::{Deserializer, Value};

use super::phrases::pattern;
use crate::text::glimpse;

/// The text of one example.
pub(super) struct Written {
    pub line: usize,
    pub input: String,
    pub output: Option<String>,
}

/// A value, and the name before it if there is one.
pub(super) type Assignment = (Option<String>, Value);

fn labels() -> &'static Regex {
    pattern!(
        r"(?mi)^[ \t>*]*(?:(?:example|示例)[ \d]*[:：][ *]*|last executed |最后执行的)?(input|输入)\**[ \t]*(?:[:：]\**|$)|(?:\b(output)|(输出))\**[ \t]*(?:[:：]\**|$)|^[ \t>*#]*(?:explanation|example|expected|stdout|use testcase|constraints|添加到测试用例|预期结果|标准输出|解释|示例|提示)|\b(?:explanation|解释)[:：]"
    )
}

pub(super) fn find(text: &str) -> Vec<Written> {
    let found: Vec<_> = labels().captures_iter(text).collect();
    let mut examples: Vec<Written> = Vec::new();
    for (index, label) in found.iter().enumerate() {
        let span = |label: &regex_lite::Captures| label.get(0).map_or(0..0, |whole| whole.range());
        let end = found.get(index + 1).map_or(text.len(), |next| span(next).start);
        let body = text[span(label).end..end].trim_start_matches([' ', '\t', '\n']);
        if label.get(1).is_some() {
            let line = text[..span(label).start].matches('\n').count() + 1;
            examples.push(Written { line, input: body.trim_end().into(), output: None });
        } else if label.get(2).or(label.get(3)).is_some()
            && let Some(example) = examples.last_mut().filter(|last| last.output.is_none())
        {
            // Prose may follow, after a blank line.
            example.output =
                body.split("\n\n").next().filter(|text| !text.is_empty()).map(Into::into);
        }
    }
    examples
}

/// The paragraphs that no label speaks for, which may be further inputs or prose.
pub(super) fn unlabelled(text: &str) -> Vec<Written> {
    let mut labels = labels().captures_iter(text);
    let (mut found, mut start, mut is_input) = (Vec::new(), 0, false);
    loop {
        let next = labels.next();
        let span = next.as_ref().and_then(|label| label.get(0)).map(|whole| whole.range());
        let body = text[start..span.as_ref().map_or(text.len(), |span| span.start)].trim_start();
        // What follows a label is its own, up to a blank line or to `name =`.
        let own = if start == 0 {
            Some(0)
        } else {
            pattern!(r"\n\s*\n|\n\w+\s*=").find(body).map(|it| it.start())
        };
        if let Some(own) = own.filter(|_| !is_input) {
            let line = text[..start].matches('\n').count() + 1;
            let paragraphs = body[own..].split("\n\n").filter(|it| !it.trim().is_empty());
            found.extend(paragraphs.map(|it| Written { line, input: it.into(), output: None }));
        }
        let (Some(label), Some(span)) = (next, span) else { return found };
        (start, is_input) = (span.end, label.get(1).is_some());
    }
}

/// JSON values, each with or without `name =` before it.
pub(super) fn assignments(text: &str) -> Result<Vec<Assignment>, String> {
    let text = as_json(text);
    let (mut rest, mut found) = (text.as_str(), Vec::new());
    loop {
        rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ",`".contains(mark));
        if rest.is_empty() {
            return Ok(found);
        }
        let name = pattern!(r"^(\w+)\s*=").captures(rest);
        let (value, after) = first_value(&rest[name.as_ref().map_or(0, |name| name[0].len())..])?;
        found.push((name.map(|name| name[1].into()), value));
        rest = after;
    }
}

/// The value at the start of an output, which a remark may follow.
pub(super) fn answer(text: &str) -> Result<Value, String> {
    Ok(first_value(as_json(text).trim_start_matches('`'))?.0)
}

fn first_value(text: &str) -> Result<(Value, &str), String> {
    let mut values = Deserializer::from_str(text).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((value, &text[values.byte_offset()..])),
        _ => Err(format!("`{}` is not a value in JSON", glimpse(text.trim().replace('\n', " ")))),
    }
}

/// Undoes Chinese punctuation, lines of comment, NumPy's scalars, and Python's quotes and capitals.
fn as_json(text: &str) -> String {
    let noise = pattern!(r"(?m)^[ \t]*(?:#|//).*|\b(?:np|numpy)\.u?int\d+\((-?\d+)\)");
    let text = noise.replace_all(text, "$1").replace('，', ",");
    if text.contains('"') {
        return text;
    }
    match text.contains('\'') {
        true => text.replace('\'', "\""),
        false => text.replace("True", "true").replace("False", "false"),
    }
}

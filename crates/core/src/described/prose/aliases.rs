//! Names that no argument has, and that an example explains: `xi` has lost its subscript in pasting,
//! and a statement may call its only grid both `mat` and `matrix`.

use regex_lite::Captures;
use serde_json::Value;

use crate::reader::literal::Assignment;
use crate::text::pattern;

/// Each such name, and what it stands for.
pub(crate) fn find(example: &[Assignment], text: &str) -> Vec<(String, String)> {
    let (mut names, mut lists_of_pairs) = (Vec::new(), Vec::new());
    let is_pair = |value: &Value| {
        value.as_array().is_some_and(|items| items.len() == 2 && items[0].is_number())
    };
    for (place, (name, value)) in example.iter().enumerate() {
        let Some(name) = name else { return Vec::new() };
        if is_pair(value) {
            names.extend([
                (format!("{name}r"), format!("{name}[0]")),
                (format!("{name}c"), format!("{name}[1]")),
            ]);
        } else if value[0].is_array() {
            names.push((format!("{name}i"), format!("{name}[i]")));
            lists_of_pairs.extend((place > 0 && is_pair(&value[0])).then_some(name));
        }
    }
    if let [list] = lists_of_pairs[..] {
        names.extend([
            ("xi".into(), format!("{list}[i][0]")),
            ("yi".into(), format!("{list}[i][1]")),
        ]);
    }
    let mut grids = example.iter().filter(|(_, value)| value[0].is_array() || value[0].is_string());
    if let (Some((Some(grid), _)), None) = (grids.next(), grids.next()) {
        let parts = pattern!(r"(\w+)(\[[ir0]\](?:\[[jc]\]|\.length))");
        for found in parts.captures_iter(text) {
            // If the grid has such a rule under its own name, an argument may be missing instead.
            let has_its_own = (parts.captures_iter(text))
                .any(|own| own[1] == *grid && own[2].ends_with(']') == found[2].ends_with(']'));
            let is_the_answer = pattern!("^(?:ans|answer|res|result|output)$").is_match(&found[1]);
            if !has_its_own && !is_the_answer {
                names.push((found[1].to_owned(), grid.clone()));
            }
        }
    }
    names.retain(|(lost, _)| example.iter().all(|(name, _)| name.as_ref() != Some(lost)));
    names
}

/// Each name that it restores gets a remark.
pub(crate) fn restored(
    line: &str,
    names: &[(String, String)],
    remarks: &mut Vec<String>,
) -> String {
    let restore = |word: &Captures| {
        let Some((lost, meaning)) = names.iter().find(|(lost, _)| *lost == word[0]) else {
            return word[0].to_owned();
        };
        let remark = format!("read {lost} as {meaning}");
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
        meaning.clone()
    };
    pattern!(r"\w+").replace_all(line, restore).into()
}

//! LaTeX in a rule, as plain text.

use regex_lite::Captures;

use crate::text::pattern;

/// Longer ones first, where one begins with another. What follows a command may be glued to it.
const COMMANDS: [(&str, &str); 30] = [
    ("leqq", " <= "),
    ("leq", " <= "),
    ("left", ""),
    ("le", " <= "),
    ("lt", " < "),
    ("lvert", "|"),
    ("rvert", "|"),
    ("vert", "|"),
    ("ddots", ":"),
    ("Rightarrow", " implies "),
    ("geqq", " >= "),
    ("geq", " >= "),
    ("ge", " >= "),
    ("gt", " > "),
    ("neq", " != "),
    ("ne", " != "),
    ("times", " * "),
    ("cdots", "..."),
    ("cdot", " * "),
    ("ldots", "..."),
    ("dots", "..."),
    ("vdots", ":"),
    ("min", "min"),
    ("max", "max"),
    ("implies", " implies "),
    ("in", " is "),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("right", ""),
    ("quad", " "),
];

/// Without commands and dollar signs, but for those in quotes. Subscripts stay.
pub(crate) fn plain(text: &str) -> String {
    let text =
        pattern!(r"\\[hv]space\{[^}]*\}|(_)\\(?:mathrm|text)(\{\w*\})|\\(?:mathrm|text)\{(\w*)\}")
            .replace_all(text, "$1$2$3");
    let markup = pattern!(r#"'.'|"."|`.`|\\([a-zA-Z]+)|\^\{(-?\w+)\}|\^\{([^}]*)\}|\\[ ,;!{}]|\$"#);
    let text = markup.replace_all(&text, |found: &Captures| {
        match (&found[0], found.get(1), found.get(2), found.get(3)) {
            (whole, Some(word), ..) => {
                let replaced = |(command, plain)| {
                    Some(format!("{plain}{}", word.as_str().strip_prefix(command)?))
                };
                COMMANDS.into_iter().find_map(replaced).unwrap_or(whole.into())
            }
            (_, _, Some(exponent), _) => format!("^{}", exponent.as_str()),
            (.., Some(exponent)) => format!("^({})", exponent.as_str()),
            ("$", ..) => String::new(),
            (r"\{", ..) => "{".into(),
            (r"\}", ..) => "}".into(),
            (whole, ..) => if whole.starts_with('\\') { " " } else { whole }.into(),
        }
    });
    let text = pattern!(r"(min|max) ?\{([^{}]*)\}").replace_all(&text, "$1($2)");
    pattern!("' '| {2,}")
        .replace_all(&text, |found: &Captures| if &found[0] == "' '" { "' '" } else { " " })
        .into()
}

/// `S_{i,j}` as `S[i][j]`. Where a line shows itself to be LaTeX, `S_i` too, and `|S_i|` as a length
/// unless it is only bounded from above, as an absolute value is.
pub(crate) fn with_indexes(text: &str, is_latex: bool) -> String {
    let text = pattern!(r"_\{([ij]), ?([ij])\}").replace_all(text, "[$1][$2]");
    if !is_latex && !pattern!(r"\|[A-Z](?:_i)?\|").is_match(&text) {
        return text.into();
    }
    let text = pattern!(r"\b([A-Za-z])_(?:([ij])\b|\{([ij])\})").replace_all(&text, "$1[$2$3]");
    match pattern!(r"^\s*(?:\|[^|]+\|[, ]*)+<").is_match(&text) {
        true => text.into(),
        false => pattern!(r"\|([A-Z](?:\[[ij]\])?)\|").replace_all(&text, "$1.length").into(),
    }
}

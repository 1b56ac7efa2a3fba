//! The formulas that stand in a statement's prose, and the names in them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::fitting::Name;
use super::layout::Layout;
use crate::described::prose::phrases::compiled;
use crate::described::prose::statement::Statement;
use crate::text::pattern;

/// What the two patterns below have in common. Each may use those above it.
const PARTS: [(&str, &str); 3] = [
    ("ATOM", r"(?:\|\w+\||(?:min|max) ?\([^()]*\)|\([^()<>]*\)|\w+(?:\.\d+)?)"),
    ("TERM", r"-? ?ATOM(?: ?[-+*/^] ?ATOM)*"),
    ("LIST", r"TERM(?: ?, ?TERM)*"),
];
/// Comparisons, and a sum over all the tests.
const FORMULAS: [(&str, &str); 2] = [
    (r"\b\w is (?:even|odd)\b|LIST(?: ?(?:[<>!]=|[<>]) ?LIST)+", ""),
    (
        r"(?i)(?:^It.{1,4}guaranteed,? that )?(?:the )?\bsum (?:of )?(?:the |all )?(?:values? )?(?:of )?(TERM) [^<,]*?(?:exceeds?|at most|(?:more|greater) than|<=) (TERM)",
        "",
    ),
];

/// The words of a formula that name nothing.
const KEYWORDS: [&str; 6] = ["min", "max", "sum", "is", "even", "odd"];

/// The bounds in a sentence, and what is left of it. Beside an `if`, only those in parentheses count.
pub(super) fn split_off(sentence: &str) -> (Vec<String>, String) {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| compiled(&FORMULAS, &PARTS));
    let mut bounds = Vec::new();
    let has_condition = pattern!(r"(?i)\bif\b").is_match(sentence);
    let rest = PATTERNS[1].replace_all(sentence, |sum: &Captures| {
        bounds.push(format!("sum({}) <= {}", &sum[1], &sum[2]));
        ""
    });
    let rest = PATTERNS[0].replace_all(&rest, |found: &Captures| {
        let before = &rest[..found.get(0).map_or(0, |it| it.start())];
        if has_condition && before.matches('(').count() <= before.matches(')').count() {
            return found[0].to_owned();
        }
        bounds.extend(chains(&once(found[0].trim())));
        String::new()
    });
    (bounds, rest.into())
}

/// Some pages paste each formula twice.
fn once(formula: &str) -> String {
    let tight = formula.replace(' ', "");
    let halves = tight.split_at_checked(tight.len() / 2).filter(|(one, other)| one == other);
    halves.map_or(formula, |halves| halves.0).into()
}

/// Cuts `1 <= n, m <= 9, k <= n` at the commas that stand between two formulas.
fn chains(text: &str) -> Vec<String> {
    let comparisons = |chain: &str| chain.matches(['<', '>', '!']).count();
    let starts_with_a_bound =
        |part: &str| part.starts_with(|it: char| it.is_ascii_digit() || it == '-');
    let mut chains = Vec::<String>::new();
    for part in pattern!(r"(?:\([^()]*\)|[^,])+").find_iter(text).map(|it| it.as_str().trim()) {
        let is_open =
            |chain: &&mut String| comparisons(chain) <= usize::from(starts_with_a_bound(chain));
        match chains.last_mut().filter(is_open) {
            Some(chain) if !starts_with_a_bound(part) && comparisons(part) < 2 => {
                *chain += &format!(", {part}")
            }
            _ => chains.push(part.into()),
        }
    }
    chains.retain(|chain| comparisons(chain) > 0 || chain.contains(" is "));
    chains
}

/// `a` for `ai` and `aij`.
fn base(word: &str) -> &str {
    pattern!(r"^([A-Za-z]\d?)(?:ij|i|j)$")
        .captures(word)
        .and_then(|it| it.get(1))
        .map_or(word, |it| it.as_str())
}

/// Renames `ri` to `r0i` in a text that bounds a single `r` too, as the two would be one name.
pub(super) fn kept_apart(text: &str) -> String {
    let bounds = Vec::from_iter(text.lines().flat_map(|sentence| split_off(sentence).0)).join(" ");
    let words = Vec::from_iter(bounds.split(|it: char| !it.is_alphanumeric()));
    let rename = |found: &Captures| match words.contains(&&found[1]) {
        true => format!("{}0{}", &found[1], &found[2]),
        false => found[0].to_owned(),
    };
    pattern!(r"\b([A-Za-z])([ij])\b").replace_all(text, rename).into()
}

/// The names that a text has bounds on.
pub(super) fn bounded_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for bound in text.lines().flat_map(|sentence| split_off(sentence).0) {
        // The last term is a bound itself, as in `k <= nm`.
        let subjects = bound.rsplit_once(['<', '>', '!']).unwrap_or_default().0;
        let words = pattern!(r"\b[A-Za-z]\w*").find_iter(subjects);
        names.extend(
            words.map(|it| base(it.as_str()).to_owned()).filter(|it| !KEYWORDS.contains(&&**it)),
        );
    }
    names
}

/// What an input may consist of, in the order of mention: bounded names, and lone small letters.
pub(super) fn names(prose: &str, story: &str) -> Vec<Name> {
    let (mut bounded, mut names) = (bounded_names(prose), Vec::<Name>::new());
    bounded.extend(bounded_names(story).into_iter().filter(|name| name != "i" && name != "j"));
    // An article, the `i` of `i-th` and the `s` of `it's` are no names.
    let prose = pattern!(r"\b(a) and\b|\b[aA] \w+|\b\w-?th\b|'\w'?").replace_all(prose, "$1");
    for word in pattern!(r"\b[A-Za-z]\w*").find_iter(&prose).map(|it| it.as_str()) {
        let (base, is_indexed) = (base(word), base(word) != word);
        let is_bounded = bounded.iter().any(|it| it == base);
        let is_product = word.len() > 1
            && word.chars().all(|letter| names.iter().any(|it| it.base == letter.to_string()));
        match names.iter_mut().find(|name| name.base == base) {
            Some(name) => name.is_indexed |= is_indexed,
            None if is_bounded && !is_product || pattern!("^[a-hk-z]$").is_match(base) => {
                names.push(Name { base: base.into(), is_indexed, is_bounded })
            }
            None => {}
        }
    }
    names
}

/// With each name as the layout has it. None if that lacks one, or the result is no rule.
pub(super) fn as_rule(bound: &str, layout: Option<&Layout>) -> Option<String> {
    let spaced = pattern!(r" *([<>!]=?|\*) *").replace_all(bound, " $1 ").replace("- ", "-");
    let Some(layout) = layout else {
        return Statement::understands(&spaced).then_some(spaced);
    };
    if let Some(count) =
        layout.tests.as_ref().filter(|it| spaced.contains(&format!(" <= {it} <= ")))
    {
        let rule = format!("tests: {}", spaced.replace(&format!(" {count} "), " t "));
        return Statement::understands(&rule).then_some(rule);
    }

    let mut is_known = layout.tests.is_some() || !bound.starts_with("sum(");
    let names = pattern!(r"(\|)?\b(\d*)([A-Za-z]\w*)\|?");
    let rule = names.replace_all(&spaced, |found: &Captures| {
        let written = written(&found[3], found.get(1).is_some(), layout);
        is_known &= written.is_some();
        let times = if found[2].is_empty() { "" } else { " * " };
        format!("{}{times}{}", &found[2], written.unwrap_or_default())
    });
    (is_known && Statement::understands(&rule)).then(|| rule.into())
}

/// One word of a formula. Pasting flattens n², and a product needs no sign.
fn written(word: &str, in_bars: bool, layout: &Layout) -> Option<String> {
    if KEYWORDS.contains(&word) {
        return Some(word.into());
    }
    layout.written(base(word), in_bars).or_else(|| {
        let letters = word.strip_suffix('2').map_or(word.into(), |root| root.repeat(2));
        let factors = letters.chars().map(|letter| layout.written(&letter.to_string(), false));
        Some(factors.collect::<Option<Vec<_>>>()?.join(" * "))
    })
}

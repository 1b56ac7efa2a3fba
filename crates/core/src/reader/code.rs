//! What the code round a literal does to it. Nothing is ever computed, so only what is known to leave
//! the numbers as they stand is passed over.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::clipped;

/// How far past a literal to look. A bound keeps a line of many grids from taking quadratic time.
const LOOKAHEAD: usize = 200;
/// The characters of code that an error quotes.
const QUOTED: usize = 20;

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// As in `List.of(1, 2)`, and unlike `range(1, 3)`, `vector<int>(2, 0)` or `Some(1)`.
pub(super) fn lists_its_arguments(constructor: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        compiled(
            r"(?:^|[.:])(?:(?i:of|\w*(?:list|array|seq|vector)Of|aslist|singletonlist|newarraylist|list|array|row|ints|(?:make_)?tuple)|c|Seq|Vector)$",
        )
    });
    constructor.is_empty() || NAMES.is_match(constructor)
}

/// As in `Vec::from([1, 2])` or `np.array([[1, 2]])`.
pub(super) fn only_converts(constructor: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        compiled(r"(?i)list|vec|array|deque|tuple|seq|\.(?:of|matrix|tensor|dataframe)$")
    });
    lists_its_arguments(constructor) || NAMES.is_match(constructor)
}

/// As in `.to_vec()`, and unlike `.reverse()`.
pub(super) fn is_conversion(method: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        compiled(
            r"(?i)^\.(?:(?:to|as)_?\w*(?:vec|owned|list|array|slice)|into|(?:into_)?iter|cloned?|copy|copied|collect\b.*)$",
        )
    });
    NAMES.is_match(method)
}

/// The code that makes something else of a literal, if `after` it there is any. The literal stands
/// in this many calls that only convert it.
pub(super) fn change_after(after: &[char], mut converters: usize) -> Option<String> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| compiled(r"^(\.[^()]+)\(\)"));
    static END_OF_CALL: LazyLock<Regex> = LazyLock::new(|| compiled(r"^\s*(?:,[^()]*)?\)"));
    static CONVERTS_EACH: LazyLock<Regex> = LazyLock::new(|| {
        compiled(r"^\.(?:astype\(|map\((?:\|\w+\|\s*\w+\.(?:to_vec|into)\(\)|Vec::from)\))")
    });
    // A lone `*` may close Markdown's italics, so it needs a factor.
    static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
        compiled(
            r"^(?:\s*\*\s*(?:[\d(]|\w+\s*(?:$|[;,()]))|\s*[+@%]\s*[\w(\[]|\.T\b|\.\w+\(|\s*[-^]\s*\d+\s*$|\[[^\[\],]*:)",
        )
    });
    let after: String = after.iter().take(LOOKAHEAD).collect();
    let mut rest = after.as_str();
    loop {
        if let Some(call) = CALL.captures(rest).filter(|call| is_conversion(&call[1])) {
            rest = &rest[call[0].len()..];
        } else if let Some(end) = END_OF_CALL.find(rest).filter(|_| converters > 0) {
            (rest, converters) = (&rest[end.end()..], converters - 1);
        } else {
            let changes = CHANGE.is_match(rest) && !CONVERTS_EACH.is_match(rest);
            return changes.then(|| clipped(rest.trim(), QUOTED));
        }
    }
}

/// Any other call round a literal is taken for the function under test.
pub(super) fn rearranges(function: &str) -> bool {
    let is_of_numpy = function.starts_with("np.") || function.starts_with("numpy.");
    is_of_numpy && !only_converts(function) || ["reversed", "sorted", "zip"].contains(&function)
}

/// As in `grid[0][1] = 5`.
pub(super) fn sets_a_cell(line: &str) -> bool {
    static ASSIGNMENT: LazyLock<Regex> =
        LazyLock::new(|| compiled(r"^\w+(?:\[-?\d+\]){2}\s*[-+]?=\s*-?\d+\s*;?$"));
    ASSIGNMENT.is_match(line)
}

/// Like [`change_after`], for what stands `before` a literal, as in `3 * [[0, 1]]`.
pub(super) fn change_before(before: &[char]) -> Option<String> {
    static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
        compiled(r"(?:\b(?:\d+|\w)|\))\s*\*\s*$|=\s*\w+\s*[+*]\s*$|\d\s*-\s*np\.\w+\($")
    });
    let before: String = before[before.len().saturating_sub(QUOTED)..].iter().collect();
    Some(CHANGE.find(&before)?.as_str().trim().into())
}

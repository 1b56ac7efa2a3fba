//! A line of `Constraints` as rules.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::layout::{Arrangement, InputFormat, Symbol};
use crate::described::prose::phrases::{compiled, rewritten};
use crate::described::prose::statement::Statement;
use crate::described::rule::syntax::THE_GRID;
use crate::text::pattern;

/// What patterns in [`SENTENCES`] have in common. Each may use those above it.
const PARTS: [(&str, &str); 6] = [
    ("SYMBOL", r"[A-Za-z](?:_\{[^}]*\}|_\w)?"),
    ("SYMBOLS", r"SYMBOL(?:(?: ?,? and | ?, ?)SYMBOL)*"),
    ("PAIR", r"\((SYMBOL), ?(SYMBOL)\)"),
    ("VALUE", r"(?:'.'|\S)"),
    ("AMOUNT", r"(==|>=|<=) (\d+)"),
    (
        "EVERYWHERE",
        r"(?:in|among) (?:the (?:whole )?grid|one of the strings \w_i|\w_\{i,? ?j\}|\w_1,.*\.\.\..*)",
    ),
];

/// Patterns and their replacements, applied in turn. `X holds` is about the characters of a string.
const SENTENCES: &[(&str, &str)] = &[
    (
        r"^(?:All (?:input |the )?(?:values|numbers|inputs)(?: in (?:the )?input)?|SYMBOLS) (?:is an|are|are all) integers?$",
        "",
    ),
    (
        r"^Each (?:of )?|^The character |^All (?:the )?(?:strings|values) |^For (?:every|each|all) (?:pair )?\(i, ?j\) ?,? *",
        "",
    ),
    (r" are each ", " are "),
    (r"^SYMBOLS (?:is an|are) integers? (?:satisfying|such that) ", ""),
    (r"^The length of (SYMBOL) is (\d+|[A-Z]$|between)", "|$1| = $2"),
    (r" is an (even|odd) (?:number|integer)$", " is $1"),
    (
        r"^(?:\(?([A-Za-z])_1, ?(?:\w_2, ?)?\.\.\., ?\w_\w\)?|([A-Za-z])) is a permutation of \(?1, ?(?:2, ?)?\.\.\., ?(\w)\)?$",
        "distinct($1${2}_i)\n1 <= $1${2}_i <= $3",
    ),
    (r"^(SYMBOL) (is .+), and so is (SYMBOL)$", "$1 and $3 $2"),
    (r"(consist\w* of) (?:the )?(?:\w+ kinds of )?(?:characters|letters) ", "$1 "),
    (r"(English letters?) \('.' ?- ?'.'\)", "$1"),
    (r"\bbetween (.+?) and (.+?)(?:,? inclusive| \(inclusive\))", "between $1 and $2"),
    (r"(?i)\bexactly (?:one|once)\b", "== 1"),
    (r"(?i)\bat least (?:one|once)\b", ">= 1"),
    (r"(?i)\bat most\b", "<="),
    (r" (?:is|are) (?:either |one of (?:the (?:following )?characters:? )?)?", " is "),
    (r" is not ", " != "),
    (r" is strings ", " is a string "),
    (
        r"^(SYMBOLS is a string) (consisting of .+?),? (?:with|of) (?:a )?length (.+)$",
        "$1 of length $3 $2",
    ),
    (r"^(SYMBOL) and (SYMBOL) (is a string .+)$", "$1 $3\n$2 $3"),
    (
        r"(?m)^(SYMBOL) is a string of length (.+?),? (?:consisting of|where each character is) (.+)$",
        "|$1| = $2\n$1 holds $3",
    ),
    (r"(?m)^(SYMBOL) is a string consisting of ", "$1 holds "),
    (r"^(SYMBOLS) consists? of (.+)$", "$1 holds $2"),
    (r"^(\S+) is an? (even|odd) \w+ (between .*)", "$1 is $3\n$1 is $2"),
    (r",? and (SYMBOL is (?:integers|between) )", ", $1"),
    (
        r"(?m)^(SYMBOLS|\|SYMBOL\|) (?:is|=) (?:an integer |integers )?between (.+?) and (.+)$",
        "$2 <= $1 <= $3",
    ),
    (
        r"^(SYMBOLS) is (?:an integer|integers) (?:greater than or equal to|not less than) (.+)$",
        "$2 <= $1",
    ),
    (r"^(.+ <= .+ <= [^,]+), ?(\d+ <= .+)$", "$1\n$2"),
    // How often a value occurs.
    (r"^(VALUE) and (VALUE) ((?:occurs|appears|exists) .*)", "$1 $3\n$2 $3"),
    (
        r"(?m)^(?:(VALUE) (?:occurs|appears|exists)|There is) AMOUNT(?: (VALUE))? EVERYWHERE$",
        "count(the_grid == $1$4) $2 $3",
    ),
    (
        r"^(?:There is )?AMOUNT (?:pairs? )?\(i, ?j\) (?:such that|satisfy|satisfies) (\w)_\{i, ?j\} ?= ?(VALUE)$",
        "count($3 == $4) $1 $2",
    ),
    (r"^(\w) and (\w) (contains .*)", "$1 $3\n$2 $3"),
    (r"(?m)^(\w) contains AMOUNT (VALUE)$", "count($1 == $4) $2 $3"),
    (r"(count\(\w+ == )(\S)\)", "$1'$2')"),
    // What is distinct.
    (r"^(?:If |For )?[ik] != [jl](?:,| implies)(?: then)?(?: either)? (.+)$", "$1 if i != j"),
    (r",? (?:(?:if|for) [ik] != [jl]|\( ?[ik] != [jl] ?\))$", " if i != j"),
    (r"^(SYMBOL) != (SYMBOL) or (SYMBOL) != (SYMBOL) if i != j$", "($1, $3) != ($2, $4) if i != j"),
    (r"^PAIR != \(\w_[jl], ?\w_[jl]\) if i != j$", "distinct($1, $2)"),
    (r"^(\w)_[ik] != \w_[jl] if i != j$", "distinct(${1}_i)"),
    (r"^(\w)_\{[^}]*\} != \w_\{[^}]*\} \(\([^()]*\) != \([^()]*\)\)$", "distinct($1)"),
    (
        r"^(?:(?:All |The )?(?:\w )?pairs |All )?(?:\((SYMBOL, ?SYMBOL)\)|(\w)_\{i,? ?j\}|(\w_i)|(\w_)1, ?(?:\w_2, ?)?\.\.\., ?\w_\w) is (?:all |pairwise )?(?:distinct|different)$",
        "distinct($1$2$3$4)",
    ),
    (
        r"^PAIR != PAIR$|^(SYMBOL) != (SYMBOL) or (SYMBOL) != (SYMBOL)$",
        "($1$5 - $3$6)^2 + ($2$7 - $4$8)^2 >= 1",
    ),
    (
        r"^The sum of (.+?) (?:over|across) all test cases(?: in (?:a single|each|one) input)? (?:is <=|does not exceed) (.+)$",
        "sum($1) <= $2",
    ),
];

/// The words of a formula that name nothing.
const KEYWORDS: [&str; 5] = ["min", "max", "sum", "distinct", "and"];

/// None if any of it is not understood.
pub(super) fn as_rules(line: &str, layout: &InputFormat) -> Option<Vec<String>> {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| compiled(SENTENCES, &PARTS));
    // A full stop after a space is a value.
    let line = line.strip_suffix('.').filter(|rest| !rest.ends_with(' ')).unwrap_or(line);
    let line = without_whole_ranges(line, layout);
    // `(A_i, B_i) != (B_j, A_j)` and `A_i != B_j` are not about distinct rows.
    let in_pairs =
        pattern!(r"\((\w)_[ik], ?(\w)_[ik]\) != \((\w)_[jl], ?(\w)_[jl]\)").captures(&line);
    let mut alone =
        pattern!(r"(\w)_(?:[ik]|\{[^}]*\}) != (\w)_(?:[jl]|\{[^}]*\} \()").captures_iter(&line);
    if in_pairs.is_some_and(|it| it[1] != it[3] || it[2] != it[4]) || alone.any(|it| it[1] != it[2])
    {
        return None;
    }
    let line = pattern!(r"'\.$").replace(line.trim(), "'").replace("  ", " ");
    // `x = 0 or x = 1` is a choice of values only if it is the same `x`.
    let line = match pattern!(r"^(.+?) = (\S+) or (.+?) = (\S+)$").captures(&line) {
        Some(found) if found[1] == found[3] => {
            format!("{} is {} or {}", &found[1], &found[2], &found[4])
        }
        _ => line,
    };
    let text = rewritten(line, &PATTERNS, SENTENCES);
    let rules = text.lines().map(|line| as_rule(line, layout));
    rules.map(|rule| rule.filter(|rule| Statement::understands(rule))).collect()
}

/// `(1 <= i <= H)` says nothing, if that is all the rows of each table in the line.
fn without_whole_ranges(line: &str, layout: &InputFormat) -> String {
    let range = pattern!(r"1 <= ([ijk])(?:, ?(j)| < [jl])? <= (\w+)");
    let ranges = pattern!(r"\(\s*1 <= [ijk](?:, ?j| < [jl])? <= \w+(?:, ?1 <= j <= \w+)?\s*\)");
    let Some(ranges) = ranges.find(line) else { return line.into() };
    // Of `(1 <= i < j <= N)`, it is left that the two rows differ.
    let rest = line
        .replace(ranges.as_str(), if ranges.as_str().contains(" < ") { "(i != j)" } else { "" });
    for found in range.captures_iter(ranges.as_str()) {
        for index in found.get(1).into_iter().chain(found.get(2)) {
            for Symbol { letter, .. } in
                Symbol::all_in(&rest).into_iter().filter(|it| it.subscript.contains(index.as_str()))
            {
                let table = match layout.shapes.get(&letter) {
                    Some(Arrangement::Column(table, _)) => table.clone(),
                    Some(Arrangement::Grid { .. }) if index.as_str() == "j" => {
                        format!("{letter}[i]")
                    }
                    _ => letter,
                };
                if !layout.lengths.contains(&(found[3].into(), table)) {
                    return line.into();
                }
            }
        }
    }
    rest
}

fn as_rule(line: &str, layout: &InputFormat) -> Option<String> {
    let is_glued = |text: &str| {
        Symbol::all_in(text)
            .iter()
            .any(|it| layout.shapes.get(&it.letter) == Some(&Arrangement::Grid { is_glued: true }))
    };
    if let Some(count) = layout.tests.as_ref().filter(|it| line.split(' ').any(|word| word == *it))
    {
        let (low, high) = line.split_once(&format!(" <= {count} <= "))?;
        return Some(format!("tests: {low} <= t <= {}", formula(high, layout)?));
    }
    if let Some(found) =
        pattern!(r"^(\d) <= (.+) <= (\d)$").captures(line).filter(|it| is_glued(&it[2]))
    {
        return Some(format!("{} is '{}'-'{}'", formula(&found[2], layout)?, &found[1], &found[3]));
    }
    if let Some(found) = pattern!(r"^distinct\((\w)(_i?)?\)$").captures(line) {
        return Some(match layout.shapes.get(&found[1])? {
            Arrangement::Column(table, place) => format!("distinct({table}[i][{place}])"),
            // With one index, it is about whole lines.
            Arrangement::Grid { .. } | Arrangement::Lines if found.get(2).is_some() => {
                format!("distinct(rows of {})", &found[1])
            }
            _ => format!("distinct({})", &found[1]),
        });
    }
    let Some(found) = pattern!("^(.+?) (is|holds) (.+)$").captures(line) else {
        return formula(line, layout);
    };
    let subjects = if &found[2] == "holds" {
        let cells = |symbol: Symbol| match layout.shapes.get(&symbol.letter) {
            Some(Arrangement::Grid { .. } | Arrangement::Lines) => {
                Some(format!("{}[i][j]", symbol.letter))
            }
            _ => layout.singles.contains(&symbol.name()).then(|| format!("{}[i]", symbol.name())),
        };
        let symbols = Symbol::all_in(&found[1]).into_iter().filter(|it| it.letter != "and");
        symbols.map(cells).collect::<Option<Vec<_>>>()?.join(" and ")
    } else {
        formula(&found[1], layout)?
    };
    let values = values(&found[3], &found[2] == "holds" || is_glued(&found[1]));
    Some(format!("{subjects} is {}", values.as_deref().unwrap_or(&found[3])))
}

/// A list of single characters, with or without quotes. Bare digits are numbers, unless it `is_text`.
fn values(list: &str, is_text: bool) -> Option<String> {
    let list = list.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(list);
    let words = pattern!(r"'.'|and|or|[^\s,]+").find_iter(list).map(|it| it.as_str());
    let words: Vec<&str> = words.filter(|word| !["and", "or"].contains(word)).collect();
    let is_text = is_text || words.iter().any(|word| word.parse::<u8>().is_err());
    let mut values: Vec<String> = Vec::new();
    for word in words {
        values.push(match word.len() {
            1 if is_text => format!("'{word}'"),
            1 | 3 if word.len() == 1 || word.starts_with('\'') || word == "..." => word.into(),
            _ => return None,
        });
    }
    Some(values.join(", ").replace(", ..., ", "-"))
}

/// With each symbol as a description names it.
pub(super) fn formula(text: &str, layout: &InputFormat) -> Option<String> {
    let text =
        pattern!(r"_\{\w\w\}|\b(\d+|[A-Z]) ?([A-Z])\b").replace_all(text, |found: &Captures| {
            // `HW` may be two indexes, or a name of its own.
            match found.get(1).is_none() || layout.singles.contains(&found[0].to_owned()) {
                true => found[0].to_owned(),
                false => format!("{} * {}", &found[1], &found[2]),
            }
        });
    // In `1 <= A_i, B_j <= M`, each has its own bounds, and no two are compared.
    let are_apart = pattern!(r"^[^_<]+ <= [^<+*-]+ <= [^_<]+$").is_match(&text);
    let (mut is_known, mut free) = (true, None);
    let parts = pattern!(
        r"'.'|\b(?:10[3-9]|101[258]|216|231)\b|(count\(|\|)?(the_grid|[A-Za-z]+(?:_\{[^}]*\}|_\w)?)\|?"
    );
    let text = parts.replace_all(&text, |found: &Captures| {
        let Some(written) = found.get(2).map(|it| it.as_str()) else {
            // Such a number has lost no superscript here.
            return if found[0].starts_with('\'') {
                found[0].to_owned()
            } else {
                format!("({})", &found[0])
            };
        };
        let symbol = &Symbol::all_in(written)[0];
        let named = match (found.get(1).map(|it| it.as_str()), layout.shapes.get(&symbol.letter)) {
            (Some("count("), _) if written == THE_GRID => {
                layout.only_grid().map(|name| format!("count({name}"))
            }
            (Some("count("), shape) => shape.map(|_| format!("count({written}")),
            // Round a number, bars are the absolute value.
            (Some(_), shape)
                if !layout.has_strings || shape.is_some_and(|it| *it != Arrangement::Lines) =>
            {
                cell(symbol, layout, &mut free).map(|it| format!("abs({it})"))
            }
            (Some(_), Some(Arrangement::Lines)) if symbol.subscript == "i" => {
                Some(format!("{}[i].length", symbol.letter))
            }
            (Some(_), _) => {
                layout.singles.contains(&symbol.name()).then(|| format!("{}.length", symbol.name()))
            }
            _ if KEYWORDS.contains(&written) => Some(written.into()),
            _ if are_apart => cell(symbol, layout, &mut None),
            _ => cell(symbol, layout, &mut free),
        };
        is_known &= named.is_some();
        named.unwrap_or_default()
    });
    is_known.then(|| text.into())
}

/// `free` is the letter that stands for every row in this formula. A second one would mean every pair.
fn cell(symbol: &Symbol, layout: &InputFormat, free: &mut Option<String>) -> Option<String> {
    if layout.singles.contains(&symbol.name()) {
        return Some(symbol.name());
    }
    // The parts of a query have no index.
    if let Some(Arrangement::Column(table, place)) = layout.shapes.get(&symbol.name()) {
        return Some(format!("{table}[i][{place}]"));
    }
    let Symbol { letter, subscript } = symbol;
    // A statement counts from 1.
    let fixed = |index: &str| match index.parse::<usize>() {
        Ok(number) => Some(number.checked_sub(1)?.to_string()),
        Err(_) => Some(format!("{} - 1", formula(index, layout)?)),
    };
    // Any small letter that names no number stands for every row or column.
    let is_free = |index: &str| {
        pattern!("^[a-z]$").is_match(index)
            && (["i", "j"].contains(&index) || !layout.shapes.contains_key(index))
            && !layout.singles.iter().any(|it| it.trim_end_matches('_') == index)
    };
    let mut row = || match &subscript[..] {
        index if is_free(index) => {
            (free.get_or_insert(subscript.clone()) == subscript).then(|| "i".into())
        }
        _ => fixed(subscript),
    };
    Some(match layout.shapes.get(letter)? {
        Arrangement::List => format!("{letter}[{}]", row()?),
        Arrangement::Lines if symbol.two_indexes().is_none() => format!("{letter}[{}][0]", row()?),
        Arrangement::Column(table, place) => format!("{table}[{}][{place}]", row()?),
        Arrangement::Grid { .. } if subscript.is_empty() => format!("{letter}[i][j]"),
        Arrangement::Grid { .. } | Arrangement::Lines => {
            // Other letters may come in any order, so only one cell of a formula can have them.
            let [row, col] = symbol.two_indexes()?;
            let index = |written: &str, usual: &str| match written {
                "i" | "j" => Some(written.to_owned()),
                _ if is_free(written) => (row != col && free.is_none()).then(|| usual.into()),
                _ => fixed(written),
            };
            let (row, col) = (index(row, "i"), index(col, "j"));
            *free = Some(subscript.clone());
            format!("{letter}[{}][{}]", row?, col?)
        }
    })
}

//! From a line as statements write it to the notation of formulas.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::text::pattern;

use super::latex;

/// What patterns in [`PHRASES`] have in common.
const PARTS: [(&str, &str); 4] = [
    ("NAME", r"([A-Za-z_]\w*)"),
    ("NAMES", r"([A-Za-z_][\w\[\]]*(?: and [A-Za-z_][\w\[\]]*)?)"),
    ("VALUE", r"('.'|-?\d+)"),
    ("AMOUNT", r"(==|>=|<=) ?(\d+)"),
];

/// Patterns and their replacements. Each is applied to what those before it have left, and a line
/// break makes two rules of one.
const PHRASES: &[(&str, &str)] = &[
    // Preambles, and single words.
    (r"^(?:It is guaranteed that|The input is generated such that) |^(?:输入|题目数据)保证", ""),
    (r"(?:有且只有|恰好有|恰有|各只能出现|只包含)(一个|两个|三个|\d+个)", " ==$1"),
    (r"至少(?:有|存在|包含)", " >="),
    (r"(?:最多|至多)有", " <="),
    (r"\b[Ee]xactly (one|two|three|\d+)\b|\bonly (one)\b", "== $1$2"),
    (r"\bat least\b", ">="),
    (r"\bat most\b", "<="),
    (r"= ?(?:one\b|一个|1个)", "= 1 "),
    (r"= ?(?:two\b|两个)", "= 2 "),
    (r"= ?(?:three\b|三个)", "= 3 "),
    (r"(\d)个", "$1 "),
    (r"(\d)'?s\b", "$1"),
    (r"(?:都?是|为)奇数$", " is odd"),
    (r"(?:都?是|为)偶数$", " is even"),
    (r"^(?:Both )?(.+) are (?:both )?(odd|even)(?: integers)?$", "$1 is $2"),
    (
        r"(?:lowercase and uppercase|uppercase and lowercase) English (?:letters|characters)|大小写英文字母",
        " an English letter",
    ),
    (
        r"lowercase English (?:letters|characters)|(?:一个)?小写英文字母",
        " a lowercase English letter",
    ),
    (
        r"uppercase English (?:letters|characters)|(?:一个)?大写英文字母",
        " an uppercase English letter",
    ),
    (r"元素之和为", "元素总计"),
    (r"和|以及", " and "),
    (r"' ,", "',"),
    (r",?(?:或者|或)", " or "),
    (r" {2,}", " "),
    (
        r"^All (?:the )?(?:strings|words) (?:in|of) NAME are (?:unique|distinct)$|^NAME中的所有字符串互不相同$",
        "distinct($1$2)\n$1$2[i].length varies",
    ),
    (r"a digit (?:from )?'?(\d)'?(?: to |-)'?(\d)'?", "'$1'-'$2'"),
    (r"a digit represented as a string", "a digit"),
    // Distinct cells.
    (r"^All \((.+, .+)\) are (?:unique|distinct)$|^所有\((.+, ?.+)\)互不相同$", "distinct($1$2)"),
    (
        r"^(?:All (?:the )?(?:integers|elements|values) (?:in|of) NAME are|Each value NAME\[i\]\[j\] is) (?:unique|distinct)$",
        "distinct($1$2)",
    ),
    (
        r"^All (?:the )?(?:integers|elements|values) in the (?:matrix|grid) are (?:unique|distinct)$|^矩阵中的所有元素都是不同的$",
        "distinct(the_grid)",
    ),
    (
        r"^NAME consists of distinct integers from (.+) to (.+)$",
        "distinct($1)\n$1 is in the range [$2, $3]",
    ),
    (r"^NAME由从(.+)到(.+)的不同整数组成$", "distinct($1)\n$1 is in the range [$2, $3]"),
    (
        r"^NAME(?: consists of distinct integers|由不同的整数组成|中的所有整数互不相同|\[i\]\[j\]中每个值(?:都不同|均无重复))$",
        "distinct($1)",
    ),
    // Order.
    (
        r"^All the integers in each (row|column) are sorted in ascending order$",
        "${1}s of the_grid are sorted strictly",
    ),
    (
        r"^All the rows and columns of NAME are guaranteed to be sorted in non-decreasing order$|^NAME中的所有行 and 列都按非递减顺序排列$",
        "rows of $1$2 are sorted\ncolumns of $1$2 are sorted",
    ),
    (r"^每行的所有元素从左到右升序排列$", "rows of the_grid are sorted strictly"),
    (r"^每列的所有元素从上到下升序排列$", "columns of the_grid are sorted strictly"),
    (
        r"^NAME\[i\](?: (?:is|are) (?:sorted in|a) non-decreasing (?:order|array)|是一个非递减数组|按照?非递减顺序排[序列])$",
        "rows of $1 are sorted",
    ),
    (
        r"^NAME\[i\](?: (?:is|are) (?:sorted in|a) non-increasing (?:order|array)|按照?非递增顺序排[序列])$",
        "rows of $1 are sorted descending",
    ),
    (
        r"^NAME\[i\](?: (?:is|are) sorted in strictly increasing order|已?按严格递增顺序排[序列])$",
        "rows of $1 are sorted strictly",
    ),
    // How often a value occurs.
    (
        r"^[Tt]here (?:is|are|will be) AMOUNT (?:character|of each character) VALUE, VALUE,? and VALUE in (?:the )?\w+$",
        "count(the_grid == $3), count(the_grid == $4), count(the_grid == $5) $1 $2",
    ),
    (
        r"^\w+中 AMOUNT VALUE, ?VALUE and VALUE$",
        "count(the_grid == $3), count(the_grid == $4), count(the_grid == $5) $1 $2",
    ),
    (
        r"^\w+中VALUE, ?VALUE and VALUE AMOUNT ?$",
        "count(the_grid == $1), count(the_grid == $2), count(the_grid == $3) $4 $5",
    ),
    (
        r"^[Tt]here (?:is|are|will be) AMOUNT VALUE(?: cells?)? in (?:the (?:grid|matrix|board)|NAME)$",
        "count(the_grid$4 == $3) $1 $2",
    ),
    (
        r"^(?:The grid contains |There is )?AMOUNT (?:of the cells is equal to |cell with \w+\[i\]\[j\] == )?VALUE$",
        "count(the_grid == $3) $1 $2",
    ),
    (
        r"^(?:NAME中|网格图?中)? ?AMOUNT (?:单元格等于)?VALUE(?:单元格)?$",
        "count(the_grid$1 == $4) $2 $3",
    ),
    (r"the_grid(\w)", "$1"),
    (
        r"^The number of VALUE in the grid is in the range|^网格中VALUE的个数在(.+)范围内$",
        "count(the_grid == $1$2) is in the range $3",
    ),
    (r"^(?:The s|S)um of NAME is equal to |^NAME中元素总计", "sum($1$2) == "),
    // The values that a cell may hold.
    (
        r"^NAMES (?:(?:only )?consists?(?: only)? of(?: only)?|only contains?|(?:will )?contains? only)(?: characters)? (.+?)(?: only)?$",
        "$1 is $2",
    ),
    (r"^NAMES(?:仅|只)?由(.+)组成$", "$1 is $2"),
    (r"^NAMES(?:将?只|仅)(?:包含|含有)(?:字符)?(.+)$", "$1 is $2"),
    (r"^NAMES(?:不是(.+)就是|都?要么是(.+?),?要么是)(.+)$", "$1 is $2$3 or $4"),
    (r"^NAMES(?:的值)?(?:仅|只可能|只会)?(?:是|为)(.+?)(?:之一)?$", "$1 is $2"),
    // That a cell can be one value does not say that it must.
    (r"^NAMES(?: can be |(?:的值)?可[能以][是为])(.+(?:,| or ).+?)(?:之一)?$", "$1 is $2"),
    (r"在范围(\[.+\])内", "in the range $1"),
    (r"^NAMES (?:will be|is one of|can only be) ", "$1 is "),
    (r"^NAMES == (.+ or .+)$", "$1 is $2"),
    (r" {2,}", " "),
];

/// Typography, and its plain form.
const SIGNS: [(&str, &str); 8] = [
    ("·", "*"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("⋅", "*"),
    ("‘", "'"),
    ("’", "'"),
];
/// Lowered digits and letters, and their plain forms.
pub(crate) const SUBSCRIPTS: [&str; 2] =
    ["₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵧ", "0123456789aehijklmnoprstuvxy"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub(crate) fn bullet() -> &'static Regex {
    pattern!(r"^\s*(?:[-*+•·▪◦]\s+|[•·▪◦]|\d+[.),]\s+)")
}

/// The line without its bullet, its full stop and its typography.
pub(crate) fn plain(line: &str) -> String {
    let text = bullet().replace(line, "");
    let text =
        latex::with_indexes(&latex::plain(&text), pattern!(r"\\[a-z]{2}|\$..+\$").is_match(&text));
    let text = pattern!(r"<sup>\s*(\w+)\s*</sup>").replace_all(&text, "^$1");
    let text = plain_signs(&pattern!(r"<sup>(.*?)</sup>").replace_all(&text, "^($1)"));
    // Bold type goes, but not the stars of `10**5`.
    let text = pattern!(r"(^|[^\w*'])\*\*([^*\s][^*]*)\*\*").replace_all(&text, "$1$2");
    // Markdown's backticks and escapes go, but not where they are characters in quotes.
    let markup = pattern!(r#"'(.)'|"(.)"|\\([\[\]<>*_|])|`"#);
    let text = markup.replace_all(&text, |found: &Captures| match found.get(1).or(found.get(2)) {
        Some(character) => format!("'{}'", character.as_str()),
        None => found.get(3).map_or("", |escaped| escaped.as_str()).into(),
    });
    // Chinese has no spaces of its own.
    let text = pattern!(r"\s*([^\x00-\x7f])\s*").replace_all(&text, "$1");
    text.trim().trim_end_matches(['.', '。', ';']).trim_end().into()
}

/// Signs and raised digits as they are typed. A lowered letter joins its name, as it does in pasting.
pub(crate) fn plain_signs(text: &str) -> String {
    let on_the_line = |it| {
        SUBSCRIPTS[0]
            .chars()
            .zip(SUBSCRIPTS[1].chars())
            .find(|pair| pair.0 == it)
            .map_or(it, |pair| pair.1)
    };
    let mut text = String::from_iter(text.chars().map(on_the_line));
    for (sign, plain) in SIGNS {
        text = text.replace(sign, plain);
    }
    let raised = |found: &Captures| {
        let digit = |raised| SUPERSCRIPTS.chars().position(|each| each == raised).unwrap_or(0);
        found[0].chars().fold("^".to_owned(), |power, raised| format!("{power}{}", digit(raised)))
    };
    pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&text, raised).replace("⁻^", "^-")
}

/// A sentence as one or more lines of formulas, as far as it is a known phrasing.
pub(crate) fn as_formulas(sentence: &str) -> String {
    static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| compiled(PHRASES, &PARTS));
    rewritten(sentence.into(), &COMPILED, PHRASES)
}

/// The patterns of a table, with the named parts written out.
pub(crate) fn compiled(table: &[(&str, &str)], parts: &[(&str, &str)]) -> Vec<Regex> {
    let compile = |(pattern, _): &(&str, _)| {
        let mut pattern = pattern.to_string();
        for (name, part) in parts.iter().rev() {
            pattern = pattern.replace(name, part);
        }
        Regex::new(&pattern).expect("the pattern is valid")
    };
    table.iter().map(compile).collect()
}

pub(crate) fn rewritten(mut text: String, patterns: &[Regex], table: &[(&str, &str)]) -> String {
    for (pattern, (_, replacement)) in patterns.iter().zip(table) {
        text = pattern.replace_all(&text, *replacement).trim().into();
    }
    text
}

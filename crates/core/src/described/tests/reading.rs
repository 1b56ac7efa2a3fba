//! A description is read as it is meant, or refused, or said to be doubtful.

use super::super::Code;
use super::super::rule::syntax;
use super::{read, spec};
use crate::reader;
use crate::testing::described;

const DIGITS: &str = "1 <= m, n <= 6\n0 <= g[i][j] <= 9";

fn refusal(text: &str) -> String {
    described(text, Code::default()).err().expect(text).to_string()
}

#[test]
fn a_line_that_can_be_read_two_ways_is_refused_with_both() {
    for (line, one, other) in [
        ("m == g.length, n == g[i].length", "`m == g.length` and `n == g[i].length`", "one chain"),
        ("a <= m, b <= n", "`a <= m` and `b <= n`", "one chain"),
        ("g[i][j] is 1-10^9", "in the range [1, 10^9]", "(1 - 10^9)"),
        ("g[i][j] is -1 or 1-n", "-1 or in the range [1, n]", "-1 or (1 - n)"),
        ("g[0][0] == 1-9", "in the range [1, 9]", "(1 - 9)"),
        ("g[0][0] == 0-1", "in the range [0, 1]", "(0 - 1)"),
        ("g[0][0] = -5 - 5", "in the range [-5, 5]", "(-5 - 5)"),
        ("g[i][j] is 1-109", "in the range [1, 10^9]", "(1 - 10^9)"),
        ("m, n = g.length, g[0].length", "`m = g.length` and `n = g[0].length`", "each with each"),
        ("0 <= x, y < m, n", "`0 <= x < m` and `0 <= y < n`", "each with each"),
        ("0 <= x < m, y < 3", "`0 <= x < m` and `y < 3`", "one chain"),
        ("m or n is even", "`m and n are even`", "is_valid"),
        ("g[i][j] can be 0", "`g[i][j] is 0`", "nothing"),
        ("g[i][j] 可能为 0", "`g[i][j] is 0`", "nothing"),
        ("g[i][j] is in the range [0, 5] and in the range [3, 9]", "on two lines", "5] or in the"),
        ("g[i][j] is 1,500", "is 1500`", "is 1, 500`"),
        ("1≤k≤1091≤k≤109", "`1<=k<=10^9`", "each comparison"),
        ("- 100 <= k <= 100", "`-100 <= k <= 100`", "`100 <= k <= 100`"),
    ] {
        let refusal = refusal(&format!("{DIGITS}\n{line}"));
        assert!(
            ["line 3", "two ways", one, other].iter().all(|it| refusal.contains(it)),
            "{refusal}"
        );
    }
    assert!(!refusal("The rows are in non-decreasing order").contains("two ways"));
}

#[test]
fn every_line_that_is_not_understood_is_listed_with_the_advice_once() {
    for unclear in [["It has an island", "So has k"], ["g[a][0] == 1", "g[0][0] < sum(g)"]] {
        let refusal = refusal(&format!("{}\n{DIGITS}\n{}", unclear[0], unclear[1]));
        assert!(refusal.contains("line 1, ") && refusal.contains("line 4, "), "{refusal}");
        assert_eq!(refusal.matches(syntax::WAY_OUT).count(), 1);
    }
}

#[test]
fn a_digit_is_no_character() {
    for rule in ["There is at most one 1 in g", "g[0][0] != 1", "distinct(g > 1)"] {
        let refusal = refusal(&format!("1 <= m, n <= 6\ng[i][j] is '0' or '1'\n{rule}"));
        assert!(refusal.contains("write '1' for 1"), "{refusal}");
    }
}

#[test]
fn a_number_may_bound_a_count_of_characters() {
    let spec = spec("1 <= m, n <= 6\ng[i][j] is '.' or 'K'\n0 <= k <= 5\ncount(g == 'K') <= k");
    assert_eq!(
        ["2", "1"].map(|k| reader::read(&spec, &format!(r#"["KK"] {k}"#), false).is_ok()),
        [true, false]
    );
}

#[test]
fn bounds_are_read_as_pages_write_them() {
    for (line, lowest, highest) in [
        ("|k| <= 10^9", -1_000_000_000, 1_000_000_000),
        ("abs(k) < 5", -4, 4),
        ("-1,000 <= k <= 100,000", -1_000, 100_000),
        ("0 <= k <= 1,012", 0, 1_012),
        ("0\u{2009}≤\u{2009}k\u{2009}≤\u{200a}6", 0, 6),
        ("0 <= k <= 2<sup>n-1</sup>", 0, 32),
        (r"0 \<= k \<= 2\*n", 0, 12),
        ("0 <= k <= 263 - 1", 0, i64::MAX.into()),
        ("k is 1–3", 1, 3),
        ("k is in the range [1,105]", 1, 100_000),
        ("k is 0,128,255", 0, 255),
        ("k is m + n - 2", 10, 10),
        ("k == (10 - m)", 4, 4),
        ("k is 0 or n - 2", 0, 4),
        ("- 1 <= k\n- k <= 5", 1, 5),
    ] {
        let spec = spec(&format!("m == n == 6\ng[i][j] is 0\n{line}"));
        let takes = |k: i128| reader::read(&spec, &format!("{:?} {k}", [[0; 6]; 6]), false).is_ok();
        assert_eq!(
            [lowest - 1, lowest, highest, highest + 1].map(takes),
            [false, true, true, false],
            "{line}"
        );
    }
}

#[test]
fn what_is_doubtful_is_said() {
    for (above, below, remark) in [
        ("", "1 <= k <= 230", "write 2^30 if"),
        ("", "1 <= k <= 1010", "write 10^10 if"),
        ("Is 2^3 even?", "1 <= k <= 104", "read 104 as it stands"),
    ] {
        let remarks = spec(&format!("{above}\nConstraints:\n{DIGITS}\n{below}")).rules.remarks;
        assert!(
            remarks.last().is_some_and(|it| it.contains(remark)),
            "{above}{below}: {remarks:?}"
        );
    }
    for usual in [
        "g[i][j] is 0-9",
        "count(g > 0) <= 35",
        "m == n\nm * n <= 30",
        "1 <= k <= 250",
        "0 <= g[i][j], k <= 20",
    ] {
        assert_eq!(spec(&format!("{DIGITS}\n{usual}")).rules.remarks, [""; 0], "{usual}");
    }
}

#[test]
fn examples_and_pastes_are_read_with_any_brackets_and_labels() {
    let rules_below = format!("Constraints:\n{DIGITS}\n0 <= k <= 9");
    for text in [
        r"**Input:** g = \[\[1,2\]\], k = 5 **Output:** 7",
        "Sample Input 1\ng = {{1,2}}, k = 5\nSample Output 1\n7",
        "Input: g = vec![vec![1, 2,],]; k = 5\nOutput: 7",
    ] {
        let spec = spec(&format!("{text}\n{rules_below}"));
        let example = &spec.rules.examples[0];
        assert_eq!(example.answer.as_ref().unwrap().to_json(), 7, "{text}");
        for input in [&example.input, &read(&spec, text)] {
            assert_eq!(input.to_string(), "[[[1,2]],5]");
        }
    }
    let brackets = spec("1 <= m, n <= 3\ng[i][j] is '(' or '}'\nk == 1");
    assert_eq!(read(&brackets, r#"{"(}"} 1"#).to_string(), r#"[[["(","}"]],1]"#);
}

#[test]
fn a_rule_is_never_dropped_or_guessed() {
    for (above, below, why) in [
        ("g[0][0] == 0", "", "line 1, `g[0][0] == 0`: this reads as a rule"),
        (
            "Input: g = [[1]]\nOutput: 1\n\nNote: m == n",
            "",
            "line 4, `m == n`: this reads as a rule",
        ),
        ("Example: g = [[1]]", "", "line 1 has no `Input:`"),
        ("Output: 7", "", "the answer at line 1 has no input"),
        ("Input: g = [[1]]\nOutput: 1\n\ng = [[2]]\nOutput: 2", "", "line 5 has no input"),
        ("", "Follow up:\nm == n", "this reads as a rule"),
        ("", "Note: g[0][0] == 0 at all times", "this rule is not understood"),
        ("", "g[i][j] is 0 or 1", "would have no effect"),
        ("", "3 <= k <= 3", "a range of only one value"),
        ("", "g[0][0] is in the range [4, 4]", "a range of only one value"),
        ("", "g[0][0] can be 0 or 1", "this can be read two ways"),
        ("Input: g = [[1]]", "0 <= answer[i][j] <= 5", "`answer` is unknown"),
        ("", "1 <= k <= 109\n1 <= j <= 230", "109 has lost its superscript, so 230 may have too"),
        ("", "stdin: n; g", "say what `n` is"),
        ("", "stdin: m n; g\ntests: 1 <= t <= 9\nanswer in any order", "define `is_correct`"),
    ] {
        let refusal = refusal(&format!("{above}\nConstraints:\n{DIGITS}\n{below}"));
        assert!(refusal.contains(why), "{refusal}");
    }
    for (below, last) in [
        ("Note: g[0][0] == 0", "g[0][0] == 0"),
        ("Note:\nSmall.\nThere is exactly one 0 in g.", "count(g == 0) == 1"),
        ("1 <= k <= 10^9\nk <= 216", "k <= 216"),
        ("k <= 1010\n109 <= k", "10^9 <= k"),
        ("109 <= k\nk <= 1010", "k <= 10^10"),
    ] {
        let stated = spec(&format!("Constraints:\n{DIGITS}\n{below}")).rules.stated;
        assert_eq!(stated.last().unwrap(), last);
    }
}

#[test]
fn a_sentence_is_in_doubt_until_a_rule_answers_to_it() {
    for (sentence, rule) in [
        ("You may return them in **any order**", "answer in any order"),
        ("你可以按任意顺序返回", "answer in any order"),
        ("Each row is\nsorted", "rows of g are sorted"),
        ("You get a matrix of distinct numbers", "distinct(g > 0)"),
        ("There is exactly one well", "count(g == 9) == 1"),
        ("The answer fits in 32 bits", "answer <= 2147483647"),
    ] {
        let doubts = |rule| {
            spec(&format!("Add up. {sentence}. Go.\nConstraints:\n{DIGITS}\n{rule}")).rules.doubts
        };
        let quoted = format!("{:?}", sentence.replace("**", "").replace('\n', " "));
        assert!(doubts("")[0].cause.contains(&quoted));
        assert!(doubts(rule).is_empty(), "{rule}");
    }
    for harmless in [
        "Return the cells, sorted.",
        "Count the distinct values.",
        "Explanation: Any of them is sorted.",
    ] {
        assert!(
            spec(&format!("{harmless}\nConstraints:\n{DIGITS}")).rules.doubts.is_empty(),
            "{harmless}"
        );
    }
}

mod atcoder;
mod contests;
mod drafts;
mod gridless;
mod kinds;
mod pastes;
mod points;
mod reach;
mod reading;

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::testing::assert_keeps_its_rules;
use super::*;
use crate::generate::edits::edited;
use crate::generate::schedule::Size;
use crate::harness::{Budget, Clock, shrink};
use crate::model::{Answer, Edit, Example, Input};
use crate::testing::described;
use crate::{Dice, reader};

fn spec(text: &str) -> Spec {
    described(text, Code::default()).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn read(spec: &Spec, text: &str) -> Input {
    reader::read(spec, text, false).unwrap().remove(0)
}

/// The rows of an argument, worked out here from its JSON and not by the code under test.
fn rows(value: &Value) -> Vec<Vec<i64>> {
    let cell =
        |cell: &Value| cell.as_i64().unwrap_or_else(|| cell.as_str().unwrap().as_bytes()[0].into());
    let row = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(cell).collect(),
        Value::String(text) => text.bytes().map(i64::from).collect(),
        single => vec![cell(single)],
    };
    match value.get(0) {
        Some(Value::Array(_) | Value::String(_)) => {
            value.as_array().unwrap().iter().map(row).collect()
        }
        _ => vec![row(value)],
    }
}

fn count(grid: &[Vec<i64>], wanted: impl Fn(i64) -> bool) -> usize {
    grid.concat().into_iter().filter(|&cell| wanted(cell)).count()
}

fn all_within(grid: &[Vec<i64>], low: i64, high: i64) -> bool {
    count(grid, |cell| cell < low || cell > high) == 0
}

fn are_distinct(values: impl IntoIterator<Item = i64>) -> bool {
    let mut seen = HashSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// Given the first grid's rows and columns, and each argument as rows.
type Holds = fn(i64, i64, &[Vec<Vec<i64>>]) -> bool;

/// Descriptions, each with its rules once more as code.
const PROBLEMS: [(&str, Holds); 12] = [
    (
        "2 <= m * n <= 60\n1 <= k <= m * n\ng[i][j] is 0 or 1\ng[0][0] == g[m - 1][n - 1] == 0",
        |m, n, a| {
            let (k, g) = (a[0][0][0], &a[1]);
            (2..=60).contains(&(m * n))
                && (1..=m * n).contains(&k)
                && all_within(g, 0, 1)
                && g[0][0] + g.concat().pop().unwrap() == 0
        },
    ),
    (
        "n == g.length == g[i].length\n1 <= n <= 15\nn is odd\n0 <= g[i][j] < n2\ndistinct(g)",
        |m, n, a| {
            m == n
                && n % 2 == 1
                && n <= 15
                && all_within(&a[0], 0, n * n - 1)
                && are_distinct(a[0].concat())
        },
    ),
    (
        "1 <= m, n <= 20\ng[i][j] is '.', '#', 'S' or 'E'\ncount(g == 'S'), count(g == 'E') == 1",
        |_, _, a| {
            let of = |mark: u8| count(&a[0], |cell| cell == i64::from(mark));
            of(b'S') == 1 && of(b'E') == 1 && of(b'.') + of(b'#') + 2 == a[0].concat().len()
        },
    ),
    (
        "1 <= m, n <= 15\n0 <= g[i][j] <= 100\n1 <= count(g > 0) <= 25\ndistinct(g > 1)",
        |_, _, a| {
            all_within(&a[0], 0, 100)
                && (1..=25).contains(&count(&a[0], |cell| cell > 0))
                && are_distinct(a[0].concat().into_iter().filter(|&cell| cell > 1))
        },
    ),
    ("1 <= m <= n <= 9\n-3 <= g[i][j] <= 9\nsum(g) == 2 * n", |m, n, a| {
        m <= n && all_within(&a[0], -3, 9) && a[0].concat().iter().sum::<i64>() == 2 * n
    }),
    (
        "1 <= m, n <= 12\n-231 <= g[i][j] <= 231 - 1\ncolumns of g are sorted\nrows of g are sorted strictly",
        |_, _, a| {
            let is_above =
                |two: &[Vec<i64>]| two[0].iter().zip(&two[1]).all(|(upper, lower)| upper <= lower);
            a[0].iter().all(|row| row.is_sorted_by(|left, right| left < right))
                && a[0].windows(2).all(is_above)
        },
    ),
    (
        "1 <= m, n <= 9\ng[i][j] is '.' or '+'\nat.length == 2\n0 <= at[0] < m\n0 <= at[1] < n\ng[at[0]][at[1]] == '.'",
        |_, _, a| a[0][a[1][0][0] as usize][a[1][0][1] as usize] == i64::from(b'.'),
    ),
    (
        "1 <= m, n <= 6\ng[i][j] is an English letter\n1 <= word.length <= m + n\nword[i] is a lowercase English letter",
        |m, n, a| {
            (1..=m + n).contains(&(a[1][0].len() as i64))
                && all_within(&a[1], b'a'.into(), b'z'.into())
        },
    ),
    (
        "1 <= m, n <= 9\n0 <= g[i][j] <= 9\n1 <= hits.length <= 40\nhits[i].length == 2\n0 <= hits[i][0] < m\n0 <= hits[i][1] < n",
        |m, n, a| {
            a[1].iter().all(|hit| matches!(hit[..], [row, col] if (0..m).contains(&row) && (0..n).contains(&col)))
        },
    ),
    (
        "m == a.length == b.length\nn == a[i].length == b[i].length\n1 <= m, n <= 9\n1 <= a[i][j], b[i][j] <= 3\nb[i][i] == 2",
        |m, n, a| {
            (a[1].len(), a[1][0].len()) == (m as usize, n as usize)
                && all_within(&a[1], 1, 3)
                && (0..m.min(n) as usize).all(|at| a[1][at][at] == 2)
        },
    ),
    (
        "n == b.length == b[i].length\n2 <= n <= 8\nb[i][j] is -1 or in the range [1, n^2]\nb[0][n % 2 * (n - 1)] == -1",
        |_, n, a| {
            all_within(&a[0], -1, n * n)
                && count(&a[0], |cell| cell == 0) == 0
                && a[0][0][(n % 2 * (n - 1)) as usize] == -1
        },
    ),
    (
        "1 <= m, n <= 9\n0 <= g[i][j] <= k\n0 <= x < m\n1 <= k <= min(m - x, n)\n-2^63 <= big < 2^63",
        |m, n, a| {
            let (k, x) = (a[1][0][0], a[2][0][0]);
            all_within(&a[0], 0, k) && (0..m).contains(&x) && (1..=n.min(m - x)).contains(&k)
        },
    ),
];

#[test]
fn whatever_is_generated_edited_or_shrunk_keeps_the_rules() {
    for (text, holds) in PROBLEMS {
        let spec = spec(text);
        let mut seen = HashSet::new();
        let mut keeps_them = |input: &Input| {
            let arguments: Vec<_> = input.arguments().iter().map(rows).collect();
            assert!(
                holds(input.grid().rows() as i64, input.grid().cols() as i64, &arguments),
                "{text}\n{input}"
            );
            assert_eq!(&read(&spec, &input.to_string()), input, "it reads back");
            seen.insert(input.clone());
        };
        spec.inputs.tiny().for_each(|input| keeps_them(&input));
        for number in 0..300 {
            let input = Size::Any.seeded(&spec, 1, number);
            keeps_them(&input);
            keeps_them(&Size::Near(100).swept(&spec, 1, 5 * number));
            Dice::seeded(2, number, |dice| edited(&spec, input, dice))
                .iter()
                .for_each(&mut keeps_them);
        }
        let start = Size::Near(40).seeded(&spec, 3, 0);
        let budget = Budget { cost: 300_000, ..Budget::FULL };
        let smallest = shrink(&spec, start.clone(), budget, &Clock::real(), &mut |input| {
            keeps_them(input);
            Ok(input.area() >= 3)
        });
        assert!(smallest.unwrap().smallest.complexity(0) < start.complexity(0), "{text}");
        assert!(seen.len() > 500, "only {} inputs differ for\n{text}", seen.len());
    }
}

#[test]
fn a_pasted_statement_is_read_in_english_and_in_chinese() {
    let english = "\u{feff}Some prose, where 1 <= x.\r\n\r\nExample 1:\r\n\r\nInput: maze = [\"S.\",\r\n \"#.\"], k = 3\r\nOutput: 2\r\nExplanation: Two.\r\n\r\n\
        Constraints:\r\n\r\n- 1 ≤ m, n ≤ 100\r\n2. 1 <= k <= 105.\r\n# Mine.\r\nmaze consists only of characters 'S', '#' and '.'.\r\n\
        There is exactly one 'S' in the grid.\r\n\u{a0}\r\nFollow up:\r\n\r\nCan you do better?\r\n\r\nanswer in any order\r\n";
    let chinese = "示例 1：\n输入：maze = [\"S.\",\"#.\"], k = 3\n输出：2\n解释：二。\n提示：\n1 <= m, n <= 100\n1 <= k <= 105\n\
        maze 只包含字符 'S' ，'#' 和 '.' 。\n网格中恰好有 一个 'S'。\n\n进阶：更快？\n\nanswer in any order";
    for text in [english, chinese] {
        let spec = spec(text);
        let Rules { stated: understood, examples, remarks, largest_area, .. } = spec.rules;
        let understood = understood.join("; ").replace(", '", ",'");
        let due = "1 <= m, n <= 100; 1 <= k <= 10^5; maze is 'S','#' and '.'; count(maze == 'S') == 1; answer in any order";
        assert_eq!(understood, due);
        assert_eq!(examples[0].input.to_string(), r##"[["S.","#."],3]"##);
        assert_eq!(examples[0].answer.as_ref().unwrap().to_json(), 2);
        assert_eq!((largest_area, remarks.len()), (10_000, 1));
        assert_eq!(remarks[0], "read 105 as 10^5; a real 105 is written (105)");
    }
}

#[test]
fn rules_that_could_be_taken_two_ways() {
    let values = |text: &str, argument: usize| {
        let spec = spec(text);
        let inputs = (0..300).map(|number| Size::Near(4).seeded(&spec, 1, number));
        let found: BTreeSet<i64> =
            inputs.flat_map(|it| it.tables()[argument].cells.clone()).collect();
        Vec::from_iter(found)
    };
    assert_eq!(values("1 <= m, n <= 3\ng[i][j] is 1-3 or -7", 0), [-7, 1, 2, 3]);
    assert_eq!(values("1 <= m, n <= 3\ng[i][j] is 104 or 231 - 1", 0), [10_000, i32::MAX.into()]);
    assert_eq!(values("1 <= m, n <= 3\ng[i][j] is 104 or 105", 0), [104, 105]);
    assert_eq!(values("m == 4\nn == 1\ng[i][j] is 0\n1 <= k <= 4\nm % (k - 1) == 0", 1), [2, 3]);
    assert_eq!(
        values("Input: m = 2, g = [[0],[0]]\nConstraints:\n2 <= m <= 3\nn == 1\ng[i][j] is 0", 0),
        [2, 3]
    );
}

#[test]
fn a_real_105_can_be_written_and_grids_stop_at_ten_million_cells() {
    let literal = spec("1 <= m <= (105)\nn == 1\n0 <= g[i][j] <= 1");
    assert_eq!((literal.rules.largest_area, literal.rules.remarks.len()), (105, 0));
    let huge = spec("1 <= m, n <= 10^4\n0 <= g[i][j] <= 1");
    assert_eq!(Size::Near(usize::MAX).swept(&huge, 1, 0).main_table().shape(), (3_162, 3_162));
    assert!(huge.rules.is_capped && huge.rules.largest_area == 1_000_000);
}

#[test]
fn a_bad_description_is_refused_with_its_line() {
    for (more, error) in [
        (
            "The grid has one island.",
            "line 3, `The grid has one island`: this rule is not understood",
        ),
        ("g contains 1 and 2", "not understood"),
        ("n <= 2, 500", "not understood"),
        ("count(g = 1", "count(grid == 'S') == 1"),
        ("g[i][j + 1] == 0", "line 3, `g[i][j + 1] == 0`: the name `j` is unknown"),
        ("n >= 10", "line 3, `n >= 10`: this contradicts the other rules"),
        ("g[i][j] > 9", "line 3, `g[i][j] > 9`: no value is left"),
        ("m == 4\nn == 4\ndistinct(g)", "line 5, `distinct(g)`: no input could be made"),
        ("sum(g) == 1000", "line 3, `sum(g) == 1000`: no input could be made"),
        ("k >= 1", "line 3, `k >= 1`: `k` has no upper bound"),
        ("1 <= k <= 10^19", "`k` can be beyond 64 bits"),
        ("1 <= a[i] <= 5", "`a.length` has no upper bound"),
        ("a.length == 3", "`a[i]` has no bounds"),
        ("g[0][0] < sum(g)", "is_valid"),
        ("g[i] <= 3", "a cell of `g` is written g[i][j]"),
        ("1 <= k <= 5\nstdin: m n; g", "line 4, `stdin: m n; g`: `k` has rules, but is not read"),
        ("g[sr][sc] == 0", "the name `sr` is unknown"),
        ("stdin: n m; g", "say whether `n` is the rows"),
        ("Note: with no heading, this is a rule", "not understood"),
        ("name: ../up", "line 3: a name has only"),
    ] {
        let text = format!("1 <= m, n <= 9\n0 <= g[i][j] <= 9\n{more}");
        let refusal = described(&text, Code::default()).err().expect(more).to_string();
        assert!(refusal.contains(error), "{more}: {refusal}");
    }
    for (text, error) in [
        ("", "there is no rule"),
        ("Input: g = [[1]]\nConstraints:\n1 <= m, n <= 9\ng[i][j] is a digit", "`g` holds numbers"),
        ("m == 1000\nn == 1000\n0 <= g[i][j] <= 1\ncount(g == 2) == 1", "no input could be made"),
        ("answer in any order", "no rule names an argument"),
        (
            "1 <= m, n <= 9\n0 <= g[i][j] <= 2^63",
            "line 2, `0 <= g[i][j] <= 2^63`: `g[i][j]` can be beyond 64 bits",
        ),
        ("Input: g = [[1]]\n1 <= m, n <= 9", "Examples go above a line `Constraints:`"),
        (
            "Input: g = [[1]]\nConstraints:\n1 <= m, n <= 9\n0 <= h[i][j] <= 1\n0 <= g[i][j] <= 1",
            "line 4, `0 <= h[i][j] <= 1`: the name `h` is unknown; the arguments are g",
        ),
        (
            "Input: g = [[1,7]]\nConstraints:\n1 <= m, n <= 9\n0 <= g[i][j] <= 1",
            "the example at line 1: it breaks `0 <= g[i][j] <= 1` (line 4): g[0][1] is 7",
        ),
    ] {
        let refusal = described(text, Code::default()).err().expect(text).to_string();
        assert!(refusal.contains(error), "{text}: {refusal}");
    }
}

#[test]
fn no_damaged_description_panics_or_gives_an_invalid_input() {
    let words: Vec<&str> =
        PROBLEMS.iter().flat_map(|(text, _)| text.split_inclusive([' ', '\n', '['])).collect();
    for (number, (text, _)) in (0..1_200).zip(PROBLEMS.iter().cycle()) {
        let mut parts: Vec<&str> = text.split_inclusive([' ', '\n', '[']).collect();
        Dice::seeded(4, number, |dice| {
            let at = dice.index(parts.len());
            parts[at] = dice.one_of(&words);
        });
        assert_keeps_its_rules(&parts.concat());
    }
}

#[test]
fn coordinates_and_a_second_grid_follow_an_edit() {
    let spec = spec(
        "1 <= m, n <= 9\n0 <= a[i][j], b[i][j] <= 9\nb.length == a.length\nb[i].length == a[i].length\n0 <= r < m\n0 <= c < n",
    );
    let input = read(&spec, "a = [[1,2,3],[4,5,6]], b = [[0,0,0],[0,0,9]], r = 1, c = 2");
    let edited = |edit| spec.inputs.edit(&input, input.main(), &edit).unwrap().to_string();
    assert_eq!(edited(Edit::Turn(1)), "[[[1,4],[2,5],[3,6]],[[0,0],[0,0],[0,9]],2,1]");
    assert_eq!(edited(Edit::Turn(2)), "[[[3,2,1],[6,5,4]],[[0,0,0],[9,0,0]],1,0]");
    assert_eq!(edited(Edit::Crop { rows: 0..1, cols: 0..1 }), "[[[5,6]],[[0,9]],0,1]");
}

#[test]
fn the_other_arguments_are_shrunk_too() {
    let spec = spec(
        "1 <= m, n <= 9\n0 <= g[i][j] <= 9\n0 <= k <= 10^18\n1 <= list.length <= 99\n-99 <= list[i] <= 99",
    );
    let start = read(&spec, "[[[1,2],[3,4]], 987654321987654321, [5,-70,8,9,-3]]");
    let smallest = shrink(&spec, start, Budget::FULL, &Clock::real(), &mut |input| {
        let tables = input.tables();
        Ok(tables[1].cells[0] > 1 << 40 && tables[2].cells.iter().any(|&item| item < -20))
    });
    assert_eq!(smallest.unwrap().smallest.to_string(), "[[[0]],1099511627777,[-21]]");
}

#[test]
fn a_contest_input_is_written_and_read_by_its_stdin_rule() {
    let spec = spec(
        "Input\n1\n2 3 7\n.#.\n##.\nOutput\n4\nConstraints:\n1 <= k <= 9\n1 <= m, n <= 9\ng[i][j] is '.' or '#'\nstdin: 1; m n k; g",
    );
    let Example { input, answer, .. } = &spec.rules.examples[0];
    assert_eq!(input.to_string(), r###"[[".#.","##."],7]"###);
    assert_eq!(spec.inputs.contest_text(input), "1\n2 3 7\n.#.\n##.\n");
    assert_eq!(answer.as_ref().unwrap().to_json(), "4");
}

#[test]
fn every_layout_reads_back_what_it_writes_and_refuses_a_wrong_size() {
    for more in [
        "g[i][j] is '.' or '#'\nstdin: g",
        "g[i][j] is ' ' or '/'\nstdin: m n; g",
        "0 <= g[i][j] <= 99\n1 <= k <= 9\nstdin: g; k m",
        "0 <= g[i][j] <= 9\n1 <= a.length <= 5\n0 <= a[i] <= 9\nn == g[i].length\nstdin: a; n; g",
        "0 <= g[i][j] <= 9\n0 <= w.length <= 3\nw[i] is 'a' or 'b'\nstdin: w; m n; g",
        "0 <= g[i][j] <= 9\nh.length == m\nh[i].length == n\nh[i][j] is 'x' or 'y'\nstdin: m n; g; h",
    ] {
        let spec = spec(&format!("1 <= m, n <= 4\n{more}"));
        for number in 0..50 {
            let input = Size::Near(9).seeded(&spec, 0, number);
            let read = reader::read(&spec, &spec.inputs.contest_text(&input), true);
            assert_eq!(read.map_err(|it| it.to_string()), Ok(vec![input]), "{more}");
        }
    }
    let spec = spec("1 <= m, n <= 4\ng[i][j] is '.' or '#'\nstdin: m n; g");
    let error = reader::read(&spec, "2 2\n#..\n.#.", true).unwrap_err().to_string();
    assert_eq!(error, "it says 2 where the rest makes that 3");
}

#[test]
fn printed_answers_have_the_leeway_that_the_rules_give() {
    for (rule, actual, expected, advice) in [
        ("", "1.428571 3", "1.4285714285 3", None),
        ("", "1e-07 -0.0 6", "0.0000001 0.0 6.0", None),
        ("", "6.0", "6", Some("answer within")),
        ("", "999999936.0", "999999937.0", Some("answer within")),
        ("answer within 1e-6", "-0 .5 6.0 1E3", "0.0 0.5 6 1000", None),
        ("", "1.43", "1.4285714285", Some("")),
        ("", "1000000000001", "1000000000000", Some("")),
        ("", "007", "7", Some("")),
        ("", "No", "Yes", Some("")),
        ("", "YES", "Yes", Some("answer in any case")),
        ("", "RRD", "DRR", Some("--checker")),
        ("", "2\n1 1", "2\n1 2", Some("--checker")),
        ("", "1\n2", "1\n3", Some("")),
        ("", "YES\nNO", "YES\nYES", Some("")),
        ("answer in any case", "YES 1", "Yes 1", None),
        ("answer in any case\nanswer in any order", "b\nC\na", "A\nB\nc", None),
        ("answer within 10^-2", "1.43 1000", "1.4285714285 1001.5", None),
        ("answer within 10⁻⁹", "1.428571", "1.4285714285", Some("")),
        ("answer within 1e-9", "0.5000000001", "0.5", None),
    ] {
        let spec = spec(&format!("1 <= m, n <= 4\n0 <= g[i][j] <= 9\n{rule}"));
        let mismatch =
            spec.inputs.compare(&Answer::Printed(actual.into()), &Answer::Printed(expected.into()));
        let fits = |detail: &str| {
            advice.is_some_and(|it| detail.contains(it) && detail.is_empty() == it.is_empty())
        };
        assert!(mismatch.map_or(advice.is_none(), |it| fits(&it.detail)), "{actual}");
    }
}

#[test]
fn answers_are_compared_by_value_and_by_token() {
    let json = |text: &str| Answer::Json(Arc::new(serde_json::from_str(text).unwrap()));
    let printed = |text: &str| Answer::Printed(text.into());
    let verdict = |actual, expected, any_order| match (constraints::answers::Leeway {
        any_order,
        ..Default::default()
    })
    .compare(&actual, &expected)
    {
        None => "right",
        Some(mismatch) if mismatch.is_malformed => "malformed",
        Some(mismatch) if mismatch.detail.contains("answer in any order") => "reordered",
        Some(_) => "wrong",
    };
    assert_eq!(verdict(json("3.0"), json("3"), false), "right");
    assert_eq!(verdict(json("0.333333"), json("0.33333333"), false), "right");
    assert_eq!(verdict(json("1000001.0"), json("1000000"), false), "wrong");
    assert_eq!(verdict(json("1000000.5"), json("1000000"), false), "wrong");
    assert_eq!(verdict(json("9007199254740992.0"), json("9007199254740993"), false), "wrong");
    assert_eq!(verdict(json("3002400091708480.5"), json("3002400091708480.0"), false), "wrong");
    assert_eq!(verdict(printed("False"), json("false"), false), "right");
    assert_eq!(verdict(json("1"), json("true"), false), "malformed");
    assert_eq!(verdict(json("[[3],[1,2]]"), json("[[1,2],[3]]"), false), "reordered");
    assert_eq!(verdict(json("[[3],[1,2]]"), json("[[1,2],[3]]"), true), "right");
    assert_eq!(verdict(json("[[2,1],[3]]"), json("[[1,2],[3]]"), true), "wrong");
    assert_eq!(verdict(json("[1,1,2]"), json("[1,2,2]"), true), "wrong");
    assert_eq!(verdict(json("[1,2]"), json("[1,2,2]"), true), "wrong");
    assert_eq!(verdict(json("[9.9999999,1.9999999]"), json("[2.0,10.0]"), true), "right");
    assert_eq!(
        verdict(json("[[1.0,5],[1.0000001,3]]"), json("[[1.0,3],[1.0000001,5]]"), true),
        "right"
    );
    assert_eq!(verdict(json("[9.9,2.0]"), json("[2.0,10.0]"), true), "wrong");
    assert_eq!(verdict(json(r#"{"a":0.3000001}"#), json(r#"{"a":0.3}"#), false), "right");
    assert_eq!(verdict(printed("1  2\r\nYES\n"), printed("1 2 YES"), false), "right");
    assert_eq!(verdict(printed("12"), printed("1 2"), false), "wrong");
    assert_eq!(verdict(printed("3 4\n1 2"), printed("1 2\n3 4"), true), "right");
    assert_eq!(verdict(printed("1 2\n3 4"), json("[[1,2],[3,4]]"), false), "right");
    for rows in ["XO\nOO", "X O\nO O"] {
        assert_eq!(verdict(printed(rows), json(r#"[["X","O"],["O","O"]]"#), false), "right");
    }
    assert_eq!(verdict(printed("12\n34"), json("[[1,2],[3,4]]"), false), "wrong");
}

//! Shapes in a layout, and drafts of statements that do not load.

use super::*;

const CODEFORCES: &str = "B. Lamps
time limit per test1 second
input
standard input
output
standard output
A hall has lamps. Choose any k (1≤k≤n) of them.
Input
The first line contains an integer t (1≤t≤104) — the number of test cases.
The first line of each test case contains three integers n, m and q (1≤n,m≤500, 1≤q≤2⋅105).
Each of the next n lines contains m characters, each '.', '#' or 'L'. There is exactly one 'L'.
The next line contains n−1 integers a1,a2,…,an−1 (−109≤ai≤109).
Each of the next q lines contains two integers xi and yi (1≤xi≤n; 1≤yi≤m).
It is guaranteed that the sum of nm over all test cases does not exceed 106.
Output
Print any route.
Example
Input
Copy
1
2 2 1
.L
..
7
2 1
Output
Copy
R
Note
The route is short.";

const CSES: &str = "Input
The first line has an integer n. Then there are n lines that describe the map.

Output
Print one integer.

Constraints
1 \\le n \\le 750

Example
Input:
2
01
00

Output:
3
Explanation: it is so.";

fn draft(text: &str) -> String {
    described(text, Code::default()).err().unwrap().downcast::<Draft>().unwrap().text
}

#[test]
fn a_draft_has_the_bounds_the_sample_and_a_layout_that_fits_it() {
    assert_eq!(
        draft(&CSES.replace("Input:\n", "Input:\n \n```text \n").replace("00\n", "00\n```\n")),
        "Input:\n2\n01\n00\n\nOutput:\n3\n\nConstraints:\n1 <= n <= 750\ngrid[i][j] is '0', '1'\nstdin: n; grid[n][n]\n"
    );
    let saved = spec(&draft(&CODEFORCES.replace('\n', " \r\n")));
    assert_eq!(
        saved.rules.stated,
        [
            "tests: 1 <= t <= 10^4",
            "1 <= n, m <= 500",
            "1 <= q <= 2 * 10^5",
            "-10^9 <= a[i] <= 10^9",
            "1 <= x_y[i][0] <= n",
            "1 <= x_y[i][1] <= m",
            "sum(n * m) <= 10^6",
            "grid[i][j] is '#', '.', 'L'",
            "stdin: n m q; grid[n][m]; a[n-1]; x_y[q][2]"
        ]
    );
    assert_eq!(saved.rules.examples[0].answer.as_ref().unwrap().to_json(), "R");
}

#[test]
fn a_line_that_is_not_read_stands_beside_its_nearest_rule_and_casts_doubt() {
    let text = draft(CODEFORCES);
    assert!(text.ends_with(
        "# not read: There is exactly one 'L'.\n#   nearest rule: count(grid == 'L') == 1\n"
    ));
    assert!(spec(&text).rules.doubts.iter().any(|it| it.cause.contains("exactly one 'L'")));

    let leetcode =
        "Constraints:\n- 1 <= m, n <= 104\n- 0 <= grid[i][j] <= 9\n- At most 25 cells have gold.";
    let text = draft(leetcode);
    assert!(text.contains("nearest rule: count(grid == VALUE) <= 25"), "{text}");
    // A power in a comment does not show that the text has kept its own.
    assert_eq!(spec(&(text + "# 10^4")).rules.stated[0], "1 <= m, n <= 10^4");
}

#[test]
fn a_layout_names_the_sizes_where_they_are_read() {
    let rules = "2 <= n <= 3\n4 <= m <= 5\n6 <= k <= 7\n0 <= grid[i][j], a[i] <= 9\nstdin: ";
    for (layout, [rows, cols, length]) in [
        ("n m k; grid[n][m]; a[k]", [0, 1, 2]),
        ("n m k; a[n]; grid[m][k]", [1, 2, 0]),
        // Neither `m` nor `n` is a side unless the layout says so.
        ("n m k; grid[k][k]; a[k]", [2, 2, 2]),
    ] {
        let spec = spec(&format!("{rules}{layout}"));
        assert_keeps_its_rules(&format!("{rules}{layout}"));
        for number in 0..20 {
            let input = Size::Any.seeded(&spec, 1, number);
            let text = spec.inputs.contest_text(&input);
            let sizes = Vec::from_iter(
                text.split_whitespace().take(3).map(|it| it.parse::<usize>().unwrap()),
            );
            assert_eq!(sizes.iter().map(|size| size / 2).collect::<Vec<_>>(), [1, 2, 3], "{text}");
            assert_eq!(input.main_table().shape(), (sizes[rows], sizes[cols]));
            assert_eq!(
                text.split_whitespace().count(),
                3 + sizes[rows] * sizes[cols] + sizes[length]
            );
        }
    }
    let error =
        described("1 <= n, m <= 9\ngrid[i][j] == 0\nstdin: n m; grid", Code::default()).err();
    assert!(error.unwrap().to_string().contains("`stdin: n m; grid[n][m]`"));
}

#[test]
fn leetgos_broken_lines_and_bold_type_are_read() {
    let example = format!("输入：grid = [[{}1234]]", "1,".repeat(41));
    let (start, end) = example.split_at(example.len() - "4]]".len());
    let chinese = format!(
        "{start}\n{end}\n输出：1\n\n**提示：**\n\n- `1 <= m, n <= 50`\n- **`1 <= grid[i][j] <= 10⁴`**"
    );
    assert_eq!(spec(&chinese).rules.examples[0].input.main_table().cells.last(), Some(&1234));

    let english = format!(
        "[link]: https://leetcode.com/\n\nInput: grid = [[{}-\n12]]\nOutput: 1\n\n**Constraints:**\n\n- `1 <= m, n <= 50`\n- `-12 <= grid[i][j] <= 9`",
        "1,".repeat(41)
    );
    assert_eq!(spec(&english).rules.examples[0].input.main_table().cells.last(), Some(&-12));
}

//! Statements in AtCoder's form, and notation that comes from elsewhere.

use super::*;

const MARKDOWN: &str = r"## Constraints

- $1 \leq H, W \leq 10^{3}$
- $S_i$ is a string of length $W$ consisting of `.`, `#`, and `G`.
- `G` occurs exactly once in the whole grid.
- $0 \le N \le \min(HW, 105)$
- $1 \leq A_k \leq H$
- $1 \leq B_k \leq W$
- $(A_k, B_k) \neq (A_l, B_l)$ if $k \neq l$.
- $S_{A_i, B_i}$ is not `#`.
- All input values are integers.

## Input

The input is given from Standard Input in the following format:

> $H$ $W$ $N$
> 
> $S_1$
> 
> $\vdots$
> 
> $S_H$
> 
> $A_1$ $B_1$
> 
> $\vdots$
> 
> $A_N$ $B_N$

## Output

Print any such route.

```input1
1 2 1
.G
1 1
```

```output1
R
```
";

const BARE: &str = "Constraints
1 ≤ T ≤ 50
1 ≤ N ≤ 9
0 ≤ L_{i,j} ≤ U_{i,j} ≤ 2 × 10^5
1 ≤ d_{i,j} ≤ 3
The sum of N^2 over all test cases is at most 99.

Input
The input is given from Standard Input in the following format:
T
case_1
⋮
case_T
Each test case is given in the following format:
N
L_{1,1} … L_{1,N}
⋮
L_{N,1} … L_{N,N}
U_{11} … U_{1N}
⋮
U_{N1} … U_{NN}
d_{1,1}d_{1,2}
d_{2,1}d_{2,2}

Output
An absolute or relative error of at most 10^{-9} is allowed.

Sample Input 1
1
1
0
5
12
31

Sample Output 1
0.5

An explanation.
";

/// With its draft, if it has one.
fn error(text: &str) -> String {
    let error = described(text, Code::default()).err().unwrap();
    format!("{error}\n{}", error.downcast_ref().map_or("", |it: &Draft| &it.text))
}

#[test]
fn a_statement_becomes_a_description_that_can_be_saved() {
    let markdown = spec(MARKDOWN);
    let translation = markdown.rules.translation.clone().unwrap();
    assert_eq!(
        translation,
        "Print any such route.\n\nInput:\n1 2 1\n.G\n1 1\n\nOutput:\nR\n\nConstraints:\nH == S.length\nN == A_B.length\n2 == A_B[i].length\n\
         1 <= H, W <= 10^3\nS[i].length = W\nS[i][j] is '.', '#', 'G'\ncount(S == 'G') == 1\n0 <= N <= min(H * W, (105))\n\
         1 <= A_B[i][0] <= H\n1 <= A_B[i][1] <= W\ndistinct(A_B[i][0], A_B[i][1])\nS[A_B[i][0] - 1][A_B[i][1] - 1] != '#'\n\
         stdin: H W N; S; A_B\n"
    );
    assert!(markdown.rules.doubts[0].remedy.contains("is_correct"));
    assert_eq!(spec(&translation).rules.stated, markdown.rules.stated);

    let bare = spec(&BARE.replace('\n', "\r\n"));
    let stated = bare.rules.stated;
    for rule in [
        "tests: 1 <= t <= 50",
        "d[i][j] is '1'-'3'",
        "sum(N^2) <= 99",
        "answer within 10^-9",
        "stdin: N; L; U; d",
    ] {
        assert!(stated.contains(&rule.to_owned()), "{stated:?}");
    }
    assert_eq!(bare.rules.examples[0].answer.as_ref().unwrap().to_json(), "0.5");
    [MARKDOWN, BARE].into_iter().for_each(assert_keeps_its_rules);
    let each_pair = MARKDOWN.replace(r"if $k \neq l$", r"$(1 \leq k < l \leq N)$");
    assert_eq!(spec(&each_pair).rules.stated, spec(MARKDOWN).rules.stated);
}

#[test]
fn what_cannot_be_read_is_named_beside_a_draft() {
    let unread = error(
        &MARKDOWN
            .replace("- All input", "- The roads are connected.\n- $A_i \\leq B_j$\n- All input"),
    );
    assert!(unread.contains(":\n    The roads are connected.\n    A_i <= B_j\n"), "{unread}");
    assert!(unread.contains("stdin: H W N; S; A_B\n# not read: The roads are connected.\n"));
    for (text, why) in [
        (MARKDOWN.replace("(A_l, B_l)", "(B_l, A_l)"), "# not read: (A_k"),
        (MARKDOWN.replace(r"if $k \neq l$", r"$(1 \leq k < l \leq 2)$"), "# not read: (A_k"),
        (MARKDOWN.replace(r"A_k \leq H", r"A_k \leq H (1 \leq k \leq 2)"), "# not read: 1 <= A_k"),
        (MARKDOWN.replace(r"1 \leq A_k \leq H", r"A_k \in (0, 5)"), "# not read: A_k"),
        (BARE.replace("L_{1,1} … L_{1,N}", "L_{1,1}"), "# not read: L_{1,1}"),
        (BARE.replace("1 ≤ T ≤ 50", ""), "no bounds on the count of tests"),
        (BARE.replace("10^{-9}", "5 × 10^{-9}"), "# not read: An absolute"),
        (MARKDOWN.replace("## Constraints", ""), "no heading `Constraints`"),
        (MARKDOWN.replace("> $", "$x + "), "gives its input in prose"),
        (MARKDOWN.replace(".G\n", "..\n"), "the example at line 3"),
        (MARKDOWN.replace("Print any", "This is an interactive problem. Print"), "interactive"),
        (
            BARE.replace("Each test case is given in", "Each query is in one of"),
            "depends on its type",
        ),
        (
            "A maze.\nInput\nThe first line has n (1 ≤ n ≤ 9).\nOutput\nOne number.".into(),
            "1 <= n <= 9\n# No layout",
        ),
    ] {
        assert!(error(&text).contains(why), "{}", error(&text));
    }
}

#[test]
fn what_many_statements_share_is_read() {
    let statement = |line: &str| {
        format!(
            "## Constraints\n- N and K are each integers between 1 and 1 000 (inclusive).\n- $0 \\le X_i, Y_i, A _ {{h,w}} \\le 9$\n- {line}\n\
         ## Input\nThe input has the following format, on Standard Input.\n\
         > $N$ $K$\n> $A _ {{1,1}}$ ... $A _ {{1,N}}$\n> :\n> $A _ {{N,1}}$ ... $A _ {{N,N}}$\n> $X_1$ $Y_1$\n> :\n> $X_K$ $Y_K$\n## Output\n"
        )
    };
    for (line, rule) in [
        (r"$\lvert X_q \rvert \le 5$", "abs(X_Y[i][0]) <= 5"),
        (r"If $i \neq j$, then $(X_i, Y_i) \neq (X_j, Y_j)$.", "distinct(X_Y[i][0], X_Y[i][1])"),
        (
            r"$i \neq j \Rightarrow X_i \neq X_j$ or $Y_i \neq Y_j$",
            "distinct(X_Y[i][0], X_Y[i][1])",
        ),
        (r"$Y_i \neq Y_j$ $(i \neq j)$", "distinct(X_Y[i][1])"),
    ] {
        let stated = spec(&statement(line)).rules.stated;
        assert!(
            [rule, "1 <= N, K <= 1000"].iter().all(|it| stated.contains(&it.to_string())),
            "{stated:?}"
        );
    }
    let rows = MARKDOWN.replace("- All input", "- $S_i \\neq S_j$ if $i \\neq j$\n- All input");
    assert!(spec(&rows).rules.stated.contains(&"distinct(rows of S)".into()));
    for unlike_any_rule in
        [r"$X_i \neq Y_j$ if $i \neq j$", r"$X_p < Y_q$", r"$K \ge N/2$", r"$A_{h,w} = A_{w,h}$"]
    {
        assert!(error(&statement(unlike_any_rule)).contains("# not read"), "{unlike_any_rule}");
    }
}

#[test]
fn latex_and_lost_subscripts_are_read_in_any_description() {
    let latex = spec(
        "$1 \\leq m, n \\leq 2 \\cdot 10^{2}$\nS_{i,j} is '$' or '\\'\n1 \\le |S_i| \\le \\max(m, 3)",
    );
    assert_eq!(
        latex.rules.stated,
        ["1 <= m, n <= 2 * 10^2", "S[i][j] is '$' or '\\'", "1 <= S[i].length <= max(m, 3)"]
    );
    let lost = spec(
        "Input: g = [[1]], hits = [[0,0]], at = [0,0]\nConstraints:\n1 <= m, n, hits.length <= 9\ng[i][j] is -1 or 1\n\
         hitsi.length == at.length == 2\n0 <= xi, atr < m\n0 <= yi, atc < n\nAll (xi, yi) are unique.",
    );
    let renamed = spec("Input: matrix = [[1]]\nConstraints:\n1 <= m, n <= 9\n0 <= arr[i][j] <= 1");
    assert_eq!(renamed.rules.remarks, ["read arr as matrix"]);
    assert!(lost.rules.remarks.contains(&"read yi as hits[i][1]".to_owned()));
    assert!(reader::read(&lost, "[[1],[-1]] [[1,0]] [1,0]", false).is_ok());
    for broken in ["[[1],[-1]] [[0,1]] [1,0]", "[[1]] [[0,0],[0,0]] [0,0]", "[[0]] [[0,0]] [0,0]"] {
        assert!(reader::read(&lost, broken, false).is_err(), "{broken}");
    }
}

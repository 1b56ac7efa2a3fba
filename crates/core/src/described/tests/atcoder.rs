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

fn error(text: &str) -> String {
    described(text, Code::default()).err().unwrap().to_string()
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
    assert!(unread.ends_with(
        "stdin: H W N; S; A_B\nNOT READ: The roads are connected.\nNOT READ: A_i <= B_j\n"
    ));
    for (text, why) in [
        (MARKDOWN.replace("(A_l, B_l)", "(B_l, A_l)"), "NOT READ: (A_k"),
        (MARKDOWN.replace(r"if $k \neq l$", r"$(1 \leq k < l \leq 2)$"), "NOT READ: (A_k"),
        (MARKDOWN.replace(r"A_k \leq H", r"A_k \leq H (1 \leq k \leq 2)"), "NOT READ: 1 <= A_k"),
        (MARKDOWN.replace(r"1 \leq A_k \leq H", r"A_k \in (0, 5)"), "NOT READ: A_k"),
        (BARE.replace("L_{1,1} … L_{1,N}", "L_{1,1}"), "NOT READ: L_{1,1}"),
        (BARE.replace("1 ≤ T ≤ 50", ""), "no bounds on the count of tests"),
        (BARE.replace("10^{-9}", "5 × 10^{-9}"), "NOT READ: An absolute"),
        (MARKDOWN.replace("## Constraints", ""), "no heading `Constraints`"),
        (MARKDOWN.replace("> $", "$x + "), "no layout under `Input`"),
        (MARKDOWN.replace(".G\n", "..\n"), "the example at line 3"),
        (MARKDOWN.replace("Print any", "This is an interactive problem. Print"), "interactive"),
        (
            BARE.replace("Each test case is given in", "Each query is in one of"),
            "depends on its type",
        ),
        (
            "A maze.\nInput\nThe first line has n (1 ≤ n ≤ 9).\nOutput\nOne number.".into(),
            "sum(m * n) <= 10^6\n",
        ),
    ] {
        assert!(error(&text).contains(why), "{}", error(&text));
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

//! Pasted grids, as the four problems read them.

use gridfuzz::{Dice, Forest, Grid, Matrix, Problem, Snakes, Stones};
use gridfuzz_core::reader::{Reader, assert_reads_back};
use gridfuzz_core::typed::adapter::Typed;

/// The grids that are read, then the error if there is one.
fn read<P: Problem>(text: &str) -> String {
    let rules = Typed::<P>::default();
    let results = Reader::new(&rules, text.as_bytes(), false);
    let results = results.map(|result| {
        result.map_or_else(|error| format!("error: {error}"), |case| case.to_string())
    });
    results.collect::<Vec<_>>().join(" ")
}

const MEBIBYTE: usize = 1 << 20;
const GRID: &str = "[[2,9,4],[0,1,3]]";

#[test]
fn any_cell_and_any_size_that_the_rules_allow_is_read_as_written() {
    let text = "1 <= m, n <= 400\n-2^31 <= g[i][j] < 2^31";
    let rules = gridfuzz_core::testing::described(text, Default::default()).unwrap();
    let grid = Grid::filled(400, 400, i32::MIN);
    for text in [grid.to_string(), grid.plain()] {
        let read = Reader::new(&rules, text.as_bytes(), false).next().unwrap().unwrap();
        assert!(text.len() > MEBIBYTE && *read.grid() == grid);
    }
}

#[test]
fn statements_and_result_pages() {
    for text in [
        "Example 2:\n\nInput: forest = [[2,9,4],[0,1,3]]\nOutput: 5\nExplanation: 5 steps, starting from (0,0).\n",
        "Input: forest = [[2,9,4],[0,1,3]] Output: 5 Explanation: as in [[1,2]]",
        "**Input:** forest = [[2,9,4],[0,1,3]]\n**Output:** 5\n\nConstraints:\n\n1 <= m, n <= 50\n0 <= forest[i][j] <= 109\n",
        "<strong>Input:</strong> forest = [[2,9,4],[0,1,3]]\n<strong>Output:</strong> 5",
        "示例 2：\n输入：forest = [[2，9，4]，[0，1，3]]\n输出：5\n解释：从 (0,0) 出发。",
        "Wrong Answer\n12 / 55 testcases passed\n\nInput\nforest =\n[[2,9,4],[0,1,3]]\n\nUse Testcase\nStdout\n[[7,8]]\n1 2\nOutput\n4\nExpected\n5\n",
        "解答错误\n输入\nforest =\n[[2,9,4],[0,1,3]]\n输出\n-1\n预期结果\n5\n",
        "Input\n2 3\n2 9 4\n0 1 3\nOutput\n5\n",
        "Expected output is wrong for this one (I think):\n```\n[[2,9,4],[0,1,3]]\n```\n",
        r#"{"input": [[2,9,4],[0,1,3]], "answer": 5}"#,
    ] {
        assert_eq!(read::<Forest>(text), GRID, "{text}");
    }
}

#[test]
fn an_answer_that_is_a_grid_is_not_read() {
    for text in [
        "Input: mat = [[0,1],[1,0]]\nOutput: [[0,1],[1,1]]\nInput: mat = [[0]]\nOutput: [[0]]",
        "Input\n[[0,1],[1,0]]\nOutput\n\n[[0,0],[0,0]]\nExpected\n[\n[0,1],\n[1,0]\n]\n\n[[0]]",
        "Input\n0 1\n1 0\nOutput\n0 1\n1 0\n\n0\n",
        "Input\n[0,1]\n[1,0]\nOutput\n[0,1]\n[1,0]\n\n[[0]]\n",
        "mat = [[0,1],[1,0]]\nexpected = [[0,1],[1,0]]\nmat = [[0]]",
    ] {
        assert_eq!(read::<Matrix>(text), "[[0,1],[1,0]] [[0]]", "{text}");
    }
}

#[test]
fn literals() {
    for text in [
        "[\n  [2, 9, 4],\n  [0, 1, 3],\n]\n",
        "vector<vector<int>> woods = {{2,9,4},{0,1,3}};",
        "int main() {\n  int a[2][3] = {\n    {2, 9, 4}, // top\n    {0, 1, 3} /* 7 */\n  };\n}",
        "std::array<std::array<int, 3>, 2> a{{{2,9,4},{0,1,3}}};",
        "int[][] woods = new int[][]{new int[]{2,9,4}, new int[] {0,1,3}};",
        "List.of(List.of(2, 9, 4), List.of(0, 1, 3))",
        "Arrays.asList(\n new ArrayList<>(Arrays.asList(2,9,4)),\n new ArrayList<>(Arrays.asList(0,1,3)))",
        "let woods = vec_vec_i32![[2, 9_i32, 4], [0, 1, 3]];",
        "let woods: [[i32; 3]; 2] = [[2, 9, 4], [0, 1, 3]];",
        "assert_eq!(Solution::cut_off_tree(vec![[2,9,4].to_vec(), Vec::from([0,1,3])]), 5);",
        "woods := [][]int{{2, 9, 4}, []int{0, 1, 3}}",
        "[2][3]int{{2, 9, 4}, {0, 1, 3}}",
        "np.array([[2, 9, 4],  # top\n [0, 1, 3]], dtype=int)",
        "((2, 9, 4), (0, 1, 3))",
        "[[2 9 4]\n [0 1 3]]",
        r"\[\[2,9,4\],\[0,1,3\]\]",
        r#""[[\"2\",\"9\",\"4\"],[\"0\",\"1\",\"3\"]]""#,
        "[2,9,4],\n[0,1,3]\n",
        "{2,9,4},{0,1,3}",
        "[[np.int64(2), np.int32(9), 4], [numpy.uint8(0), np.int64(1), np.int64(3)]]",
        ">>> woods = [[2, 9, 4],\n... [0, 1, 3]]",
        "listOf(intArrayOf(2, 9, 4), intArrayOf(0, 1, 3))",
        "{vector<int>({2, 9, 4}), vector<int>{0, 1, 3}}",
        "let woods = [[2,9,4],[0,1,3]].iter().map(|row| row.to_vec()).collect();",
        "np.array([[2,9,4],[0,1,3]]).tolist()",
        "expect(cutOffTree([[2,9,4],[0,1,3]])).toBe(five);",
        "updateMatrix([[2,9,4],[0,1,3]]).toString()",
        "Try this + [[2,9,4],[0,1,3]].It failed",
        "In C++ *[[2,9,4],[0,1,3]]* is the one. Why?",
        "[2,9,4],\n// from (0,0) on\n[0,1,3]\n",
    ] {
        assert_eq!(read::<Forest>(text), GRID, "{text}");
    }
    assert_eq!(read::<Forest>("[[1, 54_581_641], [0, 2'000]]"), "[[1,54581641],[0,2000]]");
    assert_eq!(read::<Snakes>("[[\u{2212}1,\u{a0}\u{2013}1],[－1, 3]]"), "[[-1,-1],[-1,3]]");
}

#[test]
fn rows() {
    for text in [
        "\u{feff}2 9 4\r\n0 1 3\r\n\r\n",
        "2 9 4\r0 1 3",
        "2 3\n2 9 4\n0 1 3\n",
        "my woods\n2;9;4\n0;1;3\n",
        "Case 1 (June)\n\n2\t9\t4\t\n0\t1\t3\t\n\t\t\n",
        "a,b,c\n\"2\",\"9\",\"4\"\n0, 1, 3.0,\n",
        "| 2 | 9 | 4 |\n|---|---|---|\n| 0 | 1 | 3 |\n",
        "  2   9   4  # top row\n  0   1   3\n",
        "+---+---+---+\n| 2 | 9 | 4 |\n+===+===+===+\n| 0 | 1 | 3 |\n+---+---+---+\n",
        "┌─┬─┬─┐\n│2│9│4│\n├─┼─┼─┤\n│0│1│3│\n└─┴─┴─┘\n",
        " a | b | c\n---+---+---\n 2 | 9 | 4\n 0 | 1 | 3\n",
        "# row 1\n2 9 4\n# row 2\n0 1 3\n",
        "# top\n2,9,4\n// below [it], at (1,0)\n#\n0,1,3\n# end\n",
        "2 3\n# top\n2 9 4\n/* bottom */\n0 1 3\n",
        "2 9 4\n0 1 3\nWhat is wrong here?\nI get 5\n",
    ] {
        assert_eq!(read::<Forest>(text), GRID, "{text}");
    }
    assert_eq!(read::<Forest>("My grid\n0 4\n1 5\n2 6"), "[[0,4],[1,5],[2,6]]");
    assert_eq!(read::<Matrix>("| 0 | 1 |\n|---|---|\n| 1 | 1 |"), "[[0,1],[1,1]]");
    assert_eq!(read::<Snakes>("2\n-1 -1\n-1 3"), "[[-1,-1],[-1,3]]");
    assert_eq!(read::<Stones>("3 3\n\n9 0 0\n\n0 0 0\n\n0 0 0\n"), "[[9,0,0],[0,0,0],[0,0,0]]");
    assert_eq!(read::<Matrix>("2 2\n0 1\n1 1"), "[[0,1],[1,1]]", "2 is no cell of a matrix");
}

#[test]
fn several_grids() {
    for text in [
        "[[2,9,4],[0,1,3]]\n\n[[5],[6]]\n",
        "[[2,9,4],[0,1,3]], [[5],[6]]",
        "[\n[[2,9,4],[0,1,3]],\n[[5],[6]]\n]",
        "2 9 4\n0 1 3\n\n5\n6\n",
        "2 3\n2 9 4\n0 1 3\n2 1\n5\n6\n",
        "first\n2 9 4\n0 1 3\nsecond\n5\n6\n",
        "2 9 4\n0 1 3\n# second\n5\n6\n",
        "+-+\n|2|9|4|\n|0|1|3|\n+-+\n+-+\n|5|\n|6|\n+-+\n",
    ] {
        assert_eq!(read::<Forest>(text), format!("{GRID} [[5],[6]]"), "{text}");
    }
    assert_eq!(read::<Matrix>("# a\n0 1\n1 1\n# b\n1 1\n1 0"), "[[0,1],[1,1]] [[1,1],[1,0]]");
    assert_eq!(read::<Matrix>("0 1\n1 1\n# b\n1 1\n1 0"), "[[0,1],[1,1],[1,1],[1,0]]");
    assert_eq!(read::<Matrix>("# case 1\n0 1\n# case 2\n1 0"), "[[0,1]] [[1,0]]");
    assert_eq!(read::<Snakes>("-1 -1\n-1 3\nthe next one\n-1 -1\n-1 2").split(' ').count(), 2);
    assert_eq!(read::<Forest>("2\n\n2 9 4\n0 1 3"), format!("[[2]] {GRID}"));
}

#[test]
fn refusals_name_the_cause_and_read_nothing() {
    for (text, cause) in [
        ("\n", "no grid in the input"),
        ("3 2\n4 5\n6 7\n8 9\n", "line 1: this line can be a size or a row"),
        ("1 2\n3 4\n1 2\n5 6\n", "line 1: this line can be a size or a row"),
        ("2 9 4\n\n0 1 3\n", "line 3: this can start a new grid, or continue"),
        ("3 3\n2 9 4\n0 1 3\n", "the size at line 1 is 3×3, but the text has 2 rows"),
        ("1 3\n2 9 4\n0 1 3\n", "line 3: this is a row too many"),
        ("[[2,9,4],[0,1,3]", "line 1, column 1: the bracket opened here is not closed"),
        ("[[[2,9,4],[0,1,3]", "line 1, column 2: the bracket opened here is not closed"),
        ("[2,9,4],[0,1,3]]", "line 1, column 16: this bracket closes nothing"),
        ("[[2,9,4]],[0,1,3]]", "a row follows the end of the grid"),
        ("[[2,9,4,[0,1,3]]", "line 1, column 9: a bracket opens among the cells"),
        ("[[2,9,4],[0,1,3}]", "`}` does not close the `[` at line 1, column 10"),
        ("[[2,9,4],[0,3],[5,6,7]]", "row 1 has 2 cells where row 0 has 3"),
        ("[[2,9,4],[]]", "row 1 has 0 cells"),
        ("[[]]", "no cells"),
        ("[[2,9.5],[0,4]]", "line 1, column 5: `9.5` is not an integer"),
        ("[[x,9],[0,4]]", "line 1, column 3: `x` is not an integer"),
        ("[[2,1e9]]", "`1e9` is not an integer"),
        ("[[2,,4]]", "nothing comes before this comma"),
        ("[[2,9 4]]", "some cells are separated by commas"),
        ("[[2,1,000]]", "`000` starts with 0"),
        ("vec![vec![2; 3]; 2]", "`;` does not belong"),
        ("2 9 4\n0 l 3\n", "line 2, column 3: `l` is not an integer"),
        ("#REF!,9,4\n0,1,3\n", "line 1, column 1: `#REF!` is not an integer"),
        ("# 9 4\n0 1 3\n", "line 1, column 1: `#` is not an integer"),
        ("2 9\nfoo bar\n3 4\n", "line 2, column 1: `foo` is not an integer"),
        ("2;1,500\n3;4\n", "`1,500` is not an integer"),
        ("\t2\t3\n0\t0\t4\n7\t6\t5\n", "line 1, column 1: a cell is empty"),
        ("2,,4\n0,1,3\n", "line 1, column 3: a cell is empty"),
        ("[[1,2147483647]]", "the value at (0,1) is above 1000000000"),
        ("[[2,-2147483648]]", "the value at (0,1) is below 0"),
        ("[[1,2147483648]]", "row 0 has a cell beyond 32 bits"),
        ("2 -99999999999999999999999", "beyond 32 bits"),
        ("[[1,7],[7,2]]", "the trees at (0,1) and (1,0) are both 7 tall"),
        ("[[Some(2), Some(9)], [Some(0), Some(4)]]", "`Some(...)` is not known to be a row"),
        ("[[np.float64(2.0)], [np.float64(3.0)]]", "`np.float64(...)` is not known"),
        ("[range(2, 4), range(4, 6)]", "`range(...)` is not known"),
        ("{vector<int>(2, 0), vector<int>(3, 1)}", "`vector<int>(...)` is not known"),
        ("[[2,9], reversed([0,4])]", "`reversed(...)` is not known"),
        ("[[2,9].reverse(), [0,4]]", "`.reverse` is not an integer"),
        ("[[2,9], more()]", "`more` is not an integer"),
        ("[[2,0]]*3", "line 1, column 7: `*3` would change this grid"),
        ("3 * [[2,0]]", "`3 *` would change"),
        ("[2,0] * n", "`* n` would change"),
        ("[[2,0]] + [[3,4]]", "would change"),
        ("np.array([[2,0]], dtype=int).T", "`.T` would change"),
        ("np.transpose([[2,0]])", "`np.transpose` would change"),
        ("list(reversed([[2],[3]]))", "`reversed` would change"),
        ("9 - np.array([[2,3]])", "would change"),
        ("np.array([[2,3]]) - 1", "`- 1` would change"),
        ("[[2],[3]][::-1]", "`[::-1]` would change"),
        ("[[2 9]\n ...\n [0 4]]", "line 2, column 2: rows are left out"),
        ("2 9 4\n...\n0 1 3", "line 2, column 1: rows are left out"),
        ("my woods\n2 9 4\n0 1 3\n\n⋮", "rows are left out"),
        ("...\n0 1 3", "rows are left out"),
        ("2 9 4\nsnip\n0 1 3", "line 2: this text stands among the rows"),
        ("2 9 4\n# again\n2 1 3", "both 2 tall"),
        ("| 2 | 9 |\n| - | - |\n| 0 | 4 |", "`-` is not an integer"),
        (
            "   A  B\n0  2  9\n1  0  4",
            "line 1: under these names, the first column can be an index",
        ),
        (",A,B\n0,2,9\n1,0,4", "can be an index"),
        ("|   | A | B |\n|---|---|---|\n| 0 | 2 | 9 |", "can be an index"),
        ("id,A\n0,5\n1,6\n2,7", "can be an index"),
        ("| 0 | 1 |\n|--:|--:|\n| 5 | 6 |", "line 1: this can be the numbers of the columns"),
        ("2\n\n[[2,9]]\n[[3]]", "line 1: this can be a count of the grids"),
        ("5\n\n1 3\n2 9 4", "this can be a count"),
        ("[[2,\x1b]]", "`\\u{1b}` does not belong"),
        (&"[".repeat(100_000), "nested at most 32 deep"),
        (&format!("[[2{}]]", " ".repeat(MEBIBYTE)), "at most 1 MiB"),
        (&format!("[[2{}]]", "\n".repeat(MEBIBYTE)), "at most 1 MiB"),
        (&"0 0 0\n".repeat(MEBIBYTE / 5), "at most 1 MiB"),
    ] {
        let result = read::<Forest>(text);
        assert!(result.starts_with("error: ") && result.contains(cause), "{text:.60}: {result}");
    }
    assert!(read::<Forest>("g = [[2,3]]\ng[0][1] = 5").contains("`g[0][1] = 5` would change"));
    assert!(
        read::<Stones>("[[2,1,1],[1,1,1],[1,1,1]]").ends_with("the stones add up to 10, not 9")
    );
    assert!(
        read::<Snakes>("[[-1,2,2],[-1,-1,-1],[-1,4,-1]]")
            .ends_with("square 9, at (0,2), must hold -1")
    );
}

#[test]
fn a_size_line_can_be_insisted_on() {
    let sized = |text: &str| {
        Reader::new(&Typed::<Forest>::default(), text.as_bytes(), true)
            .map(|case| case.map(|case| case.to_string()))
            .collect::<Result<Vec<_>, _>>()
    };
    assert_eq!(
        sized("3 2\n4 5\n6 7\n8 9\n\n1 2\n\n3 4").unwrap(),
        ["[[4,5],[6,7],[8,9]]", "[[3,4]]"]
    );
    assert!(sized("2 9 4\n0 1 3").unwrap_err().to_string().contains("a size"));
}

#[test]
fn damaged_text_never_panics_and_what_is_read_reads_back() {
    const PIECES: [&str; 29] = [
        "[",
        "]",
        "{",
        "}",
        "(",
        ")",
        ",",
        ";",
        " ",
        "\n",
        "\n\n",
        "0",
        "1",
        "2",
        "3",
        "-1",
        "[[2,3]]",
        "Output",
        "int",
        "=",
        "/*",
        "#",
        "输入",
        "<",
        "...",
        "|",
        "+-+",
        "# no",
        "np.int8(2)",
    ];
    for index in 0..50_000 {
        let text: String = Dice::seeded(1, index, |dice| {
            (0..dice.pick(0..=16)).map(|_| dice.one_of(&PIECES)).collect()
        });
        assert_reads_back(&Typed::<Forest>::default(), text.as_bytes());
    }
}

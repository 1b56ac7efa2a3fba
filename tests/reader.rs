//! Pasted inputs, as the four problems and described ones read them.

use gridfuzz::{Dice, Forest, Grid, Matrix, Problem, Snakes, Stones};
use gridfuzz_core::model::Spec;
use gridfuzz_core::reader;
use gridfuzz_core::testing::assert_reads_back;
use gridfuzz_core::typed::adapter::spec_of;

/// The grids that are read, or the error.
fn read<P: Problem>(text: &str) -> String {
    read_by(&spec_of::<P>(), text, false)
}

fn read_by(rules: &Spec, text: &str, is_plain: bool) -> String {
    match reader::read(rules, text, is_plain) {
        Ok(inputs) => Vec::from_iter(inputs.iter().map(ToString::to_string)).join(" "),
        Err(why) => format!("error: {why}"),
    }
}

const GRID: &str = "[[2,9,4],[0,1,3]]";

#[test]
fn any_cell_and_any_size_that_the_rules_allow_is_read_as_written() {
    let text = "1 <= m, n <= 400\n-2^31 <= g[i][j] < 2^31";
    let rules = gridfuzz_core::testing::described(text, Default::default()).unwrap();
    let grid = Grid::filled(400, 400, i32::MIN);
    for text in [grid.to_string(), grid.plain()] {
        assert!(*reader::read(&rules, &text, false).unwrap()[0].grid() == grid);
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
        r#"{"input": [[2,9,4],[0,1,3]]}"#,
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
        "0 1\n1 0\nOutput: [[0,1],\n [1,0]]\nnp.array([[0]], dtype='int32',)",
        "{{0,1},{1,0}} // expected output: 0 1\n1 0\n{{0}}\nExplanation: So\nd = [[0,0]]",
    ] {
        assert_eq!(read::<Matrix>(text), "[[0,1],[1,0]] [[0]]", "{text}");
    }
}

#[test]
fn literals() {
    for text in [
        "[\n  [2, 9, 4],\n  [0, 1, 3],\n]\n",
        "vector<vector<int>> woods = {{2,9,4},{0,1,3}};",
        "int a[2][3] = {\n  {2, 9, 4}, // top\n  {0, 1, 3} /* 7 */\n};",
        "my woods (June)\n```python\nwoods: list[list[int]] = [[2, 9, 4.0], [0, 1, 3]]\n```",
        "var woods [][]int = [][]int{{2, 9, 4}, {0, 1, 3}}",
        "std::array<std::array<int, 3>, 2> a{{{2,9,4},{0,1,3}}};",
        "int[][] woods = new int[][]{new int[]{2,9,4}, new int[] {0,1,3}};",
        "List.of(List.of(2, 9, 4), List.of(0, 1, 3))",
        "Arrays.asList(\n new ArrayList<>(Arrays.asList(2,9,4)),\n new ArrayList<>(Arrays.asList(0,1,3)))",
        "let woods = vec_vec_i32![[2, 9_i32, 4], [0, 1, 3]];",
        "let woods: [[i32; 3]; 2] = [[2, 9, 4], [0, 1, 3]];",
        "woods := [][]int{{2, 9, 4}, []int{0, 1, 3}}",
        "[2][3]int{{2, 9, 4}, {0, 1, 3}}",
        "np.array([[2, 9, 4],  # top\n [0, 1, 3]], dtype=int)",
        "((2, 9, 4), (0, 1, 3))",
        "[[2 9 4]\n [0 1 3]]",
        r"\[\[2,9,4\],\[0,1,3\]\]",
        "[2,9,4],\n[0,1,3]\n",
        "{2,9,4},{0,1,3}",
        "[[np.int64(2), np.int32(9), 4], [numpy.uint8(0), np.int64(1), np.int64(3)]]",
        ">>> woods = [[2, 9, 4],\n... [0, 1, 3]]",
        "listOf(intArrayOf(2, 9, 4), intArrayOf(0, 1, 3))",
        "{vector<int>({2, 9, 4}), vector<int>{0, 1, 3}}",
        "let woods = [[2,9,4],[0,1,3]].iter().map(|row| row.to_vec()).collect();",
        "np.array([[2,9,4],[0,1,3]]).tolist()",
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
        "2,9,4\n// below [it], at (1,0)\n#\n0,1,3\n# end\n",
        "2 3\n# top\n2 9 4\n/* bottom */\n0 1 3\n",
    ] {
        assert_eq!(read::<Forest>(text), GRID, "{text}");
    }
    assert_eq!(read::<Forest>("My grid\n0 4\n1 5\n2 6"), "[[0,4],[1,5],[2,6]]");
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
        "+-+\n|2|9|4|\n|0|1|3|\n+-+\n+-+\n|5|\n|6|\n+-+\n",
    ] {
        assert_eq!(read::<Forest>(text), format!("{GRID} [[5],[6]]"), "{text}");
    }
    assert_eq!(read::<Matrix>("# a\n0 1\n1 1\n# b\n1 1\n1 0"), "[[0,1],[1,1]] [[1,1],[1,0]]");
    assert_eq!(read::<Matrix>("0 1\n1 1\n# b\n1 1\n1 0"), "[[0,1],[1,1],[1,1],[1,0]]");
}

#[test]
fn refusals_name_the_cause_and_read_nothing() {
    for (text, cause) in [
        ("\n", "no grid in the input"),
        ("3 2\n4 5\n6 7\n8 9\n", "line 1: this line can be a size or a row"),
        ("1 2\n3 4\n1 2\n5 6\n", "line 1: this line can be a size or a row"),
        ("2 9 4\n\n0 1 3\n", "line 3: this can start a new grid, or continue"),
        ("# row 1\n2 9 4\n# row 2\n0 1 3\n", "line 4: this can start a new grid, or continue"),
        ("3 3\n2 9 4\n0 1 3\n", "the size at line 1 is 3×3, but the text has 2 rows"),
        ("1 3\n2 9 4\n0 1 3\n", "line 3: a size, `ROWS COLUMNS`, should come here"),
        ("[[2,9,4],\n[0,1,3]", "line 1, at `[[2,9,4],`: the bracket opened here is not closed"),
        ("[[2,9,4],\n[0,1,3}]", "line 2, at `[0,1,3}]`: the bracket opened here is not closed"),
        ("[2,9,4],[0,1,3]]", "at `]`: this is left over"),
        ("[2,9]\n[0,1]\n\n[3,4]", "of one grid or of several"),
        ("Case 1\n[2,9]\nCase 2\n[3,4]", "of one grid or of several"),
        ("g = [[2]]\nexpected = [[3]]", "`expected` is no argument"),
        ("Input: [[2]]\nOutput: 0\n\nint g[2][2] = {{2},{3};", "line 4, at `;`"),
        ("[[2,9,4],[0,3],[5,6,7]]", "row 1 of `grid` has 2 cells where row 0 has 3"),
        ("[[]]", "no cells"),
        ("[]", "no cells"),
        ("[[2,9.5],[0,4]]", "has 9.5 where an integer"),
        ("[[x,9],[0,4]]", "at `x,9],[0,4]]`: this is no value"),
        ("[a[2], b[3]]", "at `a[2], b[3]]`: this is no value"),
        ("[[2,,4]]", "at `,4]]`: this is no value"),
        ("[[2,9 4]]", "a comma or a closing bracket should come here"),
        ("[[9-4]]", "at `9-4]]`: this is not an integer"),
        ("[[2,1,000]]", "at `000]]`: this starts with 0"),
        ("vec![vec![2; 3]; 2]", "at `; 3]; 2]`: a comma"),
        ("2 9 4\n0 l 3\n", "line 2: `l` is not an integer"),
        ("NaN 9 4\n0 1 3\n", "line 1: `NaN` is not an integer"),
        ("#REF!,9,4\n0,1,3\n", "line 1: `#REF!` is not an integer"),
        ("# 9 4\n0 1 3\n", "line 1: `#` is not an integer"),
        ("2 9\nfoo bar\n3 4\n", "line 2: `foo` is not an integer"),
        ("2 9\n3 4\n\nWhat is wrong?", "line 4: this text is left over"),
        ("2;1,500\n3;4\n", "`1,500` is not an integer"),
        ("\t2\t3\n0\t0\t4\n7\t6\t5\n", "line 1: a cell is empty"),
        ("2,,4\n0,1,3\n", "line 1: a cell is empty"),
        ("[[1,2147483647]]", "the value at (0,1) is above 1000000000"),
        ("[[2,-2147483648]]", "the value at (0,1) is below 0"),
        ("[[1,2147483648]]", "has a cell beyond 32 bits"),
        ("2 -99999999999999999999999", "an integer of up to 64 bits, in plain digits,"),
        ("[[1,7],[7,2]]", "the trees at (0,1) and (1,0) are both 7 tall"),
        ("[[Some(2), Some(9)], [Some(0), Some(4)]]", "this call is not known"),
        ("[[np.float64(2.0)], [np.float64(3.0)]]", "this call is not known"),
        ("[range(2, 4), range(4, 6)]", "this call is not known"),
        ("{vector<int>(2, 0), vector<int>(3)}", "this call is not known"),
        ("[[2,9], reversed([0,4])]", "at `reversed([0,4])]`: this call is not known"),
        ("np.transpose([[2,0]])", "this call is not known"),
        ("updateMatrix([[2,9,4],[0,1,3]])", "this call is not known"),
        ("[[2,9].reverse(), [0,4]]", "at `.reverse(), [0,4]]`"),
        ("[[2,0]]*3", "line 1, at `*3`: this is left over"),
        ("3 * [[2,0]]", "at `* [[2,0]]`"),
        ("[[2,0]] + [[3,4]]", "at `+ [[3,4]]`"),
        ("np.array([[2,0]], dtype=int).T", "at `.T`: this is left over"),
        ("np.array([[2,3]]) -1", "`-1` is left over"),
        ("[[2],[3]][::-1]", "at `[::-1]`: this is left over"),
        ("g = [[2,3]]\ng[0][1] = 5", "has 5 where a list of rows belongs"),
        ("[[2 9]\n ...\n [0 4]]", "line 2, at `...`: this is no value"),
        ("2 9 4\n...\n0 1 3", "line 2: `...` is not an integer"),
        ("my woods\n2 9 4\n0 1 3\n\n⋮", "line 5: `⋮` is not an integer"),
        ("2 9 4\n# again\n2 1 3", "both 2 tall"),
        ("| 2 | 9 |\n| - | - |\n| 0 | 4 |", "`-` is not an integer"),
        ("   A  B\n0  2  9\n1  0  4", "the first column can be an index"),
        (",A,B\n0,2,9\n1,0,4", "can be an index"),
        ("|   | A | B |\n|---|---|---|\n| 0 | 2 | 9 |", "can be an index"),
        ("id,A\n0,5\n1,6\n2,7", "can be an index"),
        ("| 0 | 1 |\n|--:|--:|\n| 5 | 6 |", "line 1: this can be the numbers of the columns"),
        ("| 1 | 2 |\n|---|---|\n| 5 | 6 |", "line 1: this can be the numbers of the columns"),
        ("2\n\n[[2,9]]\n[[3]]", "has 2 where a list of rows belongs"),
        ("5\n\n1 3\n2 9 4", "this can be a count"),
        ("Input: [[2]]\nOutput: 0\n\n[[2,x]]", "line 4, at `x]]`"),
        ("[[2,\x1b]]", "at `\\u{1b}]]`"),
        (&"[".repeat(100_000), "nested at most 32 deep"),
    ] {
        let result = read::<Forest>(text);
        assert!(result.starts_with("error: ") && result.contains(cause), "{text:.60}: {result}");
    }
    assert!(
        read::<Stones>("[[2,1,1],[1,1,1],[1,1,1]]").ends_with("the stones add up to 10, not 9")
    );
    assert!(
        read::<Snakes>("[[-1,2,2],[-1,-1,-1],[-1,4,-1]]")
            .ends_with("square 9, at (0,2), must hold -1")
    );
}

#[test]
fn the_same_forms_serve_several_arguments_and_characters() {
    let text = "1 <= m, n <= 3\ngrid[i][j] is '.' or '#'\n0 <= k <= 9";
    let rules = gridfuzz_core::testing::described(text, Default::default()).unwrap();
    let clean = read_by(&rules, r##"[["#","."]] 3"##, false);
    assert!(!clean.starts_with("error"), "{clean}");
    for text in [
        "vector<vector<char>> grid = {{'#', '.'}}; // walls\nint k = 3;",
        "let k: usize = 3;\nlet grid = vec![\"#.\".to_string()];",
        "k = 3\ngrid = [list('#.')]",
        r##"{"k": 3, "grid": ["#."]}"##,
        "Input\ngrid =\n[\"#.\"]\nk =\n3\nOutput\n4",
        "1 2\n#.\n3",
    ] {
        assert_eq!(read_by(&rules, text, false), clean, "{text}");
    }
    for text in ["grid = ['#.'] * 3", "grid = ['#.'], k = 3 + 1", "grid = ['#.'], j = 3"] {
        assert!(read_by(&rules, text, false).starts_with("error"), "{text}");
    }
}

#[test]
fn a_size_line_can_be_insisted_on() {
    let sized = |text: &str| read_by(&spec_of::<Forest>(), text, true);
    assert_eq!(sized("3 2\n4 5\n6 7\n8 9\n\n1 2\n\n3 4"), "[[4,5],[6,7],[8,9]] [[3,4]]");
    assert!(sized("2 9 4\n0 1 3").contains("a size"));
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
        assert_reads_back(&spec_of::<Forest>(), text.as_bytes());
    }
}

#[test]
fn bare_characters_are_read_as_rows_or_words() {
    let read = |rules: &str, text: &str| {
        read_by(&gridfuzz_core::testing::described(rules, Default::default()).unwrap(), text, false)
    };
    let maze = "1 <= m, n <= 5\ng[i][j] is '.' or '#'";
    for text in [
        "..#\n#..\n",
        "  ..#\r\n  #..",
        ". . #\n# . .\n\n",
        "2 3\n..#\n#..",
        "Input:\n..#\n#..\nOutput: 1",
    ] {
        assert_eq!(read(maze, text), r##"[[".",".","#"],["#",".","."]]"##, "{text}");
    }
    assert_eq!(read(maze, ".\n.\n\n#\n#"), r##"[["."],["."]] [["#"],["#"]]"##);
    assert!(read(maze, ".#\n\n#.").contains("of one input or of several"));
    assert!(read(maze, ".\n.\n\n#\nx").contains("input 2"));
    assert!(read("1 <= m, n <= 5\ng[i][j] is '/' or ' '", " /\n  \n/ \n").starts_with("error"));
    assert!(read("1 <= m, n <= 5\ng[i][j] is '0' or '1'", "110\n01").contains("has 2 cells"));
    assert!(read(maze, "..#\n#.").contains("row 1 of `g` has 2 cells"));
    assert!(read(maze, "..#\n#..\nand so on").starts_with("error"));
    assert!(read(maze, "3 3\n..#\n#..").contains("ends too soon"));
    assert!(read("1 <= m, n <= 5\ng[i][j] is '0' or '1'", "1 1\n1").contains(r#"[["1"]]"#));
    assert!(read("1 <= m, n <= 5\ng[i][j] is '0'-'9'", "1 2\n34").contains(r#"[["3","4"]]"#));
    assert_eq!(read("1 <= s.length <= 9\ns[i] is 'L' or 'R'", "LRL\nRR\n"), r#""LRL" "RR""#);
    let digits = "1 <= s.length <= 9\ns[i] is a digit";
    assert_eq!([read(digits, "2\n12"), read(digits, "12")], [r#""12""#; 2]);
    assert!(read(digits, "4\n123").starts_with("error"));
    let letters = "1 <= s.length <= 9\ns[i] is a lowercase English letter";
    assert!(read(letters, "abc\noutput\ndef").contains("line 2: this can be the text"));
    assert!(read(letters, "a b c").starts_with("error"));
    let brackets = "0 <= s.length <= 9\ns[i] is '(', ')', '[' or ']'";
    assert_eq!(read(brackets, "([])"), r#""([])""#);
    assert_eq!(read(brackets, "(]"), r#""(]""#);
}

//! Pastes for problems whose arguments are numbers, strings and lists.

use super::*;

const NUMBER: &str = "0 <= n <= 10^18";
const NUMBERS: &str = "0 <= m, n <= 10^9";
const LIST: &str = "0 <= a.length <= 9\n0 <= a[i] <= 9";
const LIST_AND_NUMBER: &str = "0 <= a.length <= 9\n0 <= a[i] <= 9\n0 <= k <= 9";
const GRID: &str = "1 <= m, n <= 9\n0 <= g[i][j] <= 9";
const MOVES: &str = "0 <= s.length <= 9\ns[i] is 'U' or 'D'";
const BRACKETS: &str = "0 <= s.length <= 9\ns[i] is '(', ')', '[', ']' or ' '";

/// The inputs that are read, or the error.
fn pasted(rules: &str, text: &str) -> Result<String, String> {
    let found = read_with_answers(&spec(rules), text, false).map_err(|it| it.to_string())?;
    Ok(Vec::from_iter(found.iter().map(|(input, _)| input.to_string())).join(" "))
}

#[test]
fn what_can_be_pasted_for_a_grid_can_be_for_any_argument() {
    for (rules, text, due) in [
        (LIST, "4 5 6", "[4,5,6]"),
        (LIST, "1,1,2,3,5", "[1,1,2,3,5]"),
        (LIST, "2\n5 6", "[5,6]"),
        (LIST, "int a[2] = {5,6};", "[5,6]"),
        (LIST, "cases[1] = {5,6}\ncases[2] = /* [0] first */ {7}", "[5,6] [7]"),
        (NUMBER, "# the largest\n5\n6", "5 6"),
        (NUMBER, r#"{"n":5}"#, "5"),
        (NUMBER, "n = 4\nn1 = 5\nn_2 = 6\n7", "4 5 6 7"),
        (NUMBERS, "3,7", "[3,7]"),
        (NUMBERS, r#"{"n":7,"m":3}"#, "[3,7]"),
        ("n == s.length\n0 <= n <= 9\ns[i] is 'U' or 'D'\nstdin: n; s", "0", r#""""#),
    ] {
        assert_eq!(pasted(rules, text), Ok(due.into()), "{text}");
    }
}

#[test]
fn an_input_after_an_answer_is_not_passed_over() {
    for (rules, text, due) in [
        (NUMBER, "Input: n = 5\nOutput: 2\n\nn = 9", "5 9"),
        (NUMBERS, "Input: m = 3, n = 7\nOutput: 21\nm = 4, n = 8", "[3,7] [4,8]"),
        (MOVES, "Input: s = \"UD\"\nOutput: true\ns = \"DD\"", r#""UD" "DD""#),
    ] {
        assert_eq!(pasted(rules, text), Ok(due.into()), "{text}");
    }
}

#[test]
fn prose_after_an_answer_is_neither_an_input_nor_an_answer() {
    for prose in [
        "Explanation:\n\nAfter one step:\na = [2]\n\na = [], as expected: 9",
        "Expected: O(n) time",
        "3 = 1 + 2\n\nN=2, so the sum is 3.",
        "Checker Log\nwrong answer 1st numbers differ - expected: '3', found: '4'",
    ] {
        let text = format!("Input: a = [1,2]\nOutput: 4\nExpected: 3\n{prose}");
        let found = read_with_answers(&spec(LIST), &text, false).expect(prose);
        let [(input, answer)] = &found[..] else { panic!("{prose}") };
        assert_eq!(format!("{input} {answer}"), "[1,2] 3", "{prose}");
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    for (rules, text, cause) in [
        (NUMBER, "Input: n = 5\nExpected: 2\nn = 9\nExpected: 3", "line 4 has no input"),
        (NUMBERS, "Input: 3 7\nExpected: 21\n4 8\nExpected: 32", "line 4 has no input"),
        (LIST, "Input: a = [1]\nOutput: 1\na = [4] Expected: 4", "line 3 has no input"),
        (NUMBER, "Input: n = 5\nOutput: 2\n\nexpected = 2", "left over after an answer"),
        (NUMBERS, "Input: m = 3, n = 7\nOutput: 21\n\nm = 4", "left over after an answer"),
        (MOVES, "Input: s = \"U\"\nOutput:\n\"U\"\n\"D\"", "left over after an answer"),
        (MOVES, "Input: s = \"U\"\nOutput: 1\n\nUD", "left over after an answer"),
        (LIST, "0", "each list in brackets"),
        (LIST, "2 5 6", "a length or an item"),
        (NUMBER, "n = 12,345,678", "`345` is left over"),
        (NUMBER, "1 000 000 007", "starts with 0"),
        (NUMBER, "n = 5, k = 2", "`k` is no argument"),
        (MOVES, "string s = \"UD\"\n \"DU\";", "`\"DU\"` is left over"),
        (LIST, "2\n1 2 0", "`0` is left over"),
        (LIST, "1 2 3\n4 5 6", "`2` follows a size"),
        (LIST_AND_NUMBER, "1 2\n3", "`2` follows a size"),
        (LIST, "int a[5] = {1,2};", "the declared size"),
        (GRID, "[2][3]int{{1,2},{3,4}}", "the declared size"),
        (BRACKETS, "([])", "put each string in quotes"),
    ] {
        let error = pasted(rules, text).expect_err(text);
        assert!(error.contains(cause), "{text}: {error}");
    }
}

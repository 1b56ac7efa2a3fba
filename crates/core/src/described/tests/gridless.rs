//! Problems with no grid in their input, and cells of 64 bits.

use super::*;
use crate::Dice;
use crate::generate::bytes;
use crate::generate::edits::edited;
use crate::generate::schedule::Size;
use crate::model::Table;

const SIZES: &str = "2 <= n, m <= 10^18\n1 <= r <= n\n10^8 <= p <= 10^9\nstdin: n m; r p";
const MOVES: &str = "1 <= h, w <= 10^9\nat.length == 2\n0 <= at[i] <= 5\n\
                     0 <= s.length <= 10^5\ns[i] is 'U' or 'D'";
const COUNTED: &str = "Input: k = 1, a = [0], l = 0, r = 0\nConstraints:\n1 <= k <= 50\na.length == k\n-10^18 <= a[i] <= 10^18\n0 <= l <= r < a.length";
const WORDS: &str =
    "1 <= w.length <= 9\n1 <= w[i].length <= 9\nw[i].length varies\nw[i][j] is 'a' or 'b'";
const WIDE: &str = "1 <= m, n <= 9\n-10^18 <= g[i][j] <= 10^18";

fn smallest(text: &str, holds: impl Fn(&[Table]) -> bool) -> String {
    let spec = spec(text);
    let mut inputs = (0..100_000).map(|number| Size::Any.seeded(&spec, 1, number));
    let start = inputs.find(|it| it.cells() < 500 && holds(it.tables())).expect(text);
    let shrunk =
        shrink(&spec, start, Budget::FULL, &Clock::real(), &mut |it| Ok(holds(it.tables())));
    shrunk.unwrap().smallest.to_string()
}

#[test]
fn each_kind_keeps_its_rules_and_reads_back_in_both_forms() {
    for text in [
        SIZES,
        MOVES,
        COUNTED,
        WORDS,
        WIDE,
        "1 <= n <= 9",
        "1 <= s.length <= 5\ns[i] is 'a' or 'b'",
    ] {
        assert_keeps_its_rules(text);
        let spec = spec(text);
        for number in 0..200 {
            let input = Size::Between(1..=40).seeded(&spec, 1, number);
            assert_eq!(read(&spec, &input.to_string()), input, "{text}");
            let edit = Dice::seeded(1, number, |dice| edited(&spec, input.clone(), dice));
            assert_eq!(edit.map_or(Ok(()), |it| spec.inputs.validate(&it)), Ok(()));
            let decoded = bytes::decode(&spec, &bytes::encode(&input));
            assert_eq!(decoded, input);
        }
    }
    let sizes = spec(SIZES);
    assert_eq!(sizes.inputs.contest_text(&read(&sizes, "3 4\n2 100000007")), "3 4\n2 100000007\n");
}

#[test]
fn numbers_grow_with_the_size_up_to_their_bounds() {
    let sizes = spec(SIZES);
    let largest = |cells| {
        let swept =
            (0..sizes.rules.sweep_length).map(|it| Size::Near(cells).swept(&sizes, 1, it as u64));
        swept.map(|input| input.tables()[0].cells[0]).max().unwrap()
    };
    assert_eq!([9, 10_000, sizes.rules.largest_area].map(largest), [4, 101, 10i64.pow(18)]);
    let moves = spec(MOVES);
    assert_eq!(
        (&*moves.rules.signature.main_parameter().name, moves.rules.largest_area),
        ("s", 100_000)
    );
}

#[test]
fn each_kind_is_shrunk_to_its_smallest() {
    assert_eq!(
        smallest(SIZES, |it| it[2].cells[0] > 1 << 40),
        "[1099511627777,2,1099511627777,100000000]"
    );
    assert_eq!(smallest(MOVES, |it| it[0].cells[0] > 7), r#"[8,1,[0,0],""]"#);
    let has_two = |it: &[Table]| it[1].cells.iter().filter(|&&item| item > 1 << 40).count() > 1;
    assert_eq!(smallest(COUNTED, has_two), "[2,[1099511627777,1099511627777],0,0]");
    let is_uneven = |it: &[Table]| it[0].words().windows(2).any(|two| two[0].len() > two[1].len());
    assert_eq!(smallest(WORDS, is_uneven), r#"["aa","a"]"#);
    assert_eq!(
        smallest(WIDE, |it| it[0].cells.iter().any(|&cell| cell < -1 << 40)),
        "[[-1099511627777]]"
    );
}

#[test]
fn a_number_that_may_be_a_table_or_a_length_is_refused_unless_an_example_settles_it() {
    for (text, advice) in [
        ("1 <= m, n <= 50\ngrid is 0 or 1\nstdin: m n; grid", "`grid[i][j]`"),
        ("1 <= m, n <= 50\n0 <= aij <= 9\nstdin: m n; aij", "`a[i][j]`"),
        ("1 <= n <= 50\n0 <= ai <= 9\nstdin: n; ai", "`a[i]`"),
        ("1 <= n <= 50\n0 <= a[i] <= 9\nstdin: n; a", "name the sizes"),
        ("1 <= n, a.length <= 50\n0 <= a[i] <= 9\nstdin: n; a", "`stdin: n; a[n]`"),
    ] {
        let error = described(text, Code::default()).err().expect(text).to_string();
        assert!(error.contains(advice), "{error}");
    }
    spec("Input:\n2\n7\nConstraints:\n1 <= n <= 50\n0 <= ai <= 9\nstdin: n; ai");
    spec("1 <= n, m <= 50\nm == a.length\n0 <= a[i] <= 9\nstdin: n m; a");
}

#[test]
fn what_a_program_reads_is_taken_for_no_literal_or_label() {
    let brackets = spec("0 <= s.length <= 5\ns[i] is '[' or ']'\nstdin: s");
    assert_eq!(read(&brackets, "[]\n").to_string(), r#""[]""#);
    let words = "n == w.length\n1 <= n <= 5\n0 <= w[i].length <= 9\nw[i].length varies\n\
                 w[i][j] is a lowercase English letter\nstdin: n; w";
    let words = spec(words);
    for (text, due) in
        [("3\nab\noutput\ncd\n", r#"["ab","output","cd"]"#), ("2\n\n\n", r#"["",""]"#)]
    {
        assert_eq!(read_with_answers(&words, text, false).unwrap()[0].0.to_string(), due);
    }
    let no_layout = spec(&WORDS.replace("1 <= w[i]", "0 <= w[i]"));
    let uneven = read(&no_layout, r#"["","ab",""]"#);
    assert_eq!(
        reader::read(&no_layout, &no_layout.inputs.contest_text(&uneven), true),
        Ok(vec![uneven])
    );
    for text in ["n = 3, m = 4, r = 2, p = 100000000", "3, 4, 2, 100000000"] {
        assert_eq!(read(&spec(SIZES), text).to_string(), "[3,4,2,100000000]");
    }
}

#[test]
fn a_statement_may_call_letters_characters() {
    let spec = spec("1 <= s.length <= 5\ns consists of only lowercase English characters.");
    assert_eq!(read(&spec, r#""az""#).to_string(), r#""az""#);
    assert!(reader::read(&spec, r#""aZ""#, false).is_err());
}

//! Lists of cells, rules between cells, and many tests in one input.

use super::*;
use crate::Dice;
use crate::corpus::Stored;
use crate::generate::schedule::Size;
use crate::model::Table;
use crate::text::Style;
use crate::text::drawing::Drawing;

const BOARD: &str = "1 <= h, w <= 10^9\nk == cells.length\n0 <= k <= min(h * w, 2500)\ncells[i].length == 2\n\
    1 <= cells[i][0] <= h\n1 <= cells[i][1] <= w\ndistinct(rows of cells)\nstdin: h w k; cells";
const TESTS: &str = "tests: 1 <= t <= 1000\n1 <= m, n <= 50\nsum(m * n) <= 4000\nsum(n) <= 3000\n\
    g[i][j] is 0 or 1\nstdin: m n; g";

fn inputs(spec: &Spec) -> Vec<Input> {
    let sizes = [4, 30, 200, spec.rules.largest_area];
    let made = (0..160).map(|number| Size::Near(sizes[number % 4]).seeded(spec, 1, number as u64));
    made.chain((0..20).map(|item| Size::Near(sizes[3]).swept(spec, 1, item))).collect()
}

fn smallest(spec: &Spec, fails: impl Fn(&Input) -> bool) -> Input {
    let start = inputs(spec).into_iter().filter(&fails).max_by_key(Input::size).unwrap();
    shrink(spec, start, Budget::FULL, &Clock::real(), &mut |it| Ok(fails(it))).unwrap().smallest
}

#[test]
fn rules_between_cells_are_built_at_full_length() {
    let grid = "1 <= m, n <= 30\ng[i][j] is 0, 1 or 2\n";
    let list = format!("{grid}1 <= q.length <= 400\n");
    let problems: [(String, Holds); 8] = [
        (format!("{list}q[i].length == 2\n1 <= q[i][j] <= 20\ndistinct(rows of q)"), |_, _, a| {
            are_distinct(a[1].iter().map(|q| 99 * q[0] + q[1]))
        }),
        (
            format!(
                "{list}q[i].length == 2\n1 <= q[i][0], q[i][1] <= 400\ndistinct(q[i][0])\ndistinct(q[i][1])"
            ),
            |_, _, a| (0..2).all(|column| are_distinct(a[1].iter().map(|q| q[column]))),
        ),
        (
            format!(
                "{list}q[i].length == 3\n1 <= q[i][0] < q[i][1] <= 5\nq[i][1] <= q[i][2]\n1 <= q[i][2] <= 7"
            ),
            |_, _, a| a[1].iter().all(|q| 1 <= q[0] && q[0] < q[1] && q[1] <= q[2] && q[2] <= 7),
        ),
        (format!("{list}q[i].length == 2\n0 <= q[i][j] <= 1\nq[i][0] != q[i][1]"), |_, _, a| {
            a[1].iter().all(|q| q[0] + q[1] == 1)
        }),
        (
            format!(
                "{list}q[i].length == 2\n1 <= q[i][0] <= m\n1 <= q[i][1] <= n\ndistinct(rows of q)\ng[q[i][0] - 1][q[i][1] - 1] == 0\ncount(g == 2) == 1"
            ),
            |_, _, a| {
                let is_open = |q: &Vec<i64>| a[0][q[0] as usize - 1][q[1] as usize - 1] == 0;
                a[1].iter().all(is_open)
                    && are_distinct(a[1].iter().map(|q| 99 * q[0] + q[1]))
                    && count(&a[0], |it| it == 2) == 1
            },
        ),
        (format!("{list}q[i].length == 2\nq[i][0] is 'U' or 'D'\n1 <= q[i][1] <= 9"), |_, _, a| {
            a[1].iter().all(|q| [85, 68].contains(&q[0]) && (1..=9).contains(&q[1]))
        }),
        (format!("{grid}0 <= high[i][j] <= 2\ng[i][j] <= high[i][j]"), |_, _, a| {
            a[0].len() == a[1].len()
                && a[0].concat().iter().zip(a[1].concat()).all(|(low, high)| *low <= high)
        }),
        (format!("{grid}g[i][j] == g[j][i]\ng[i][i] == 0"), |m, n, a| {
            m == n
                && (0..m as usize)
                    .all(|i| a[0][i][i] == 0 && (0..i).all(|j| a[0][i][j] == a[0][j][i]))
        }),
    ];
    for (text, holds) in problems {
        let (spec, mut longest) = (spec(&text), 0);
        assert_keeps_its_rules(&text);
        for input in inputs(&spec) {
            let arguments: Vec<_> = input.arguments().iter().map(rows).collect();
            let (m, n) = (input.grid().rows() as i64, input.grid().cols() as i64);
            assert!(holds(m, n, &arguments), "{text}\n{input}");
            longest = longest.max(arguments.last().unwrap().concat().len());
            assert_eq!(
                reader::read(&spec, &spec.inputs.contest_text(&input), true).unwrap(),
                [input]
            );
        }
        assert!(longest >= 800, "{text}: {longest}");
    }
}

#[test]
fn a_list_of_cells_is_a_picture_on_a_board_of_any_size() {
    let spec = spec(BOARD);
    let (mut counts, mut has_block_in_far_corner) = (BTreeSet::new(), false);
    for input in inputs(&spec) {
        let numbers: Vec<i64> = spec
            .inputs
            .contest_text(&input)
            .split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect();
        let ([h, w, k], cells) =
            (numbers[..3].try_into().unwrap(), HashSet::<_>::from_iter(numbers[3..].chunks(2)));
        assert!(
            cells.len() as i64 == k
                && cells.iter().all(|it| (1..=h).contains(&it[0]) && (1..=w).contains(&it[1]))
        );
        counts.insert(k);
        has_block_in_far_corner |=
            h > 1 << 20 && w > 1 << 20 && cells.iter().filter(|it| it[0] > h - 3).count() > 3;
    }
    assert!(counts.contains(&0) && counts.contains(&2_500) && has_block_in_far_corner);

    let has_neighbours = |input: &Input| {
        let cells = rows(&input.main_json());
        cells.iter().any(|it| it.len() == 2 && cells.contains(&vec![it[0] + 1, it[1]]))
    };
    let small = smallest(&spec, has_neighbours);
    assert_eq!(spec.inputs.name_input(&small), "this 2×1 board");
    let mut drawing = Drawing::new(Style::PLAIN);
    spec.inputs.draw(&read(&spec, "2 3 1\n2 3"), &mut drawing);
    assert_eq!(drawing.finish(), "     1 2 3\n  1  . . .\n  2  . . #\n");
}

#[test]
fn an_input_has_several_tests_within_its_sums_and_shrinks_to_those_that_matter() {
    let spec = spec(TESTS);
    let all = inputs(&spec);
    for input in &all {
        assert!(
            input.size() <= 4_000
                && input.tests().iter().map(|it| it[0].cols).sum::<usize>() <= 3_000
        );
        let read = reader::read(&spec, &spec.inputs.contest_text(input), true).unwrap();
        assert_eq!((read.len(), read[0].tests()), (1, input.tests()));
    }
    let counts: BTreeSet<usize> = all.iter().map(|input| input.tests().len()).collect();
    assert!([1, 2, 3, 1_000].iter().all(|count| counts.contains(count)), "{counts:?}");

    let large =
        super::spec("tests: 1 <= t <= 10^4\nm == 100\nn == 100\ng[i][j] is 0 or 1\nstdin: g");
    assert_eq!(
        Dice::seeded(1, 1, |dice| large.inputs.extremes(dice)).pop().unwrap().1.tests().len(),
        100
    );

    let leaves_state = |input: &Input| {
        input.tests().windows(2).any(|two| {
            two[0][0].cells[1..].contains(&1) && two[1][0].cells.len() < two[0][0].cells.len()
        })
    };
    assert_eq!(spec.inputs.contest_text(&smallest(&spec, leaves_state)), "2\n1 2\n0 1\n1 1\n0\n");
    let error = reader::read(
        &spec,
        &format!("2\n{}", format!("50 50\n{}", "0 ".repeat(2_500)).repeat(2)),
        true,
    )
    .unwrap_err();
    assert!(error.to_string().ends_with("the sum is 5000"), "{error}");
}

#[test]
fn the_sweep_has_the_most_tests_each_at_its_largest() {
    let largest_total = |rules: &str, size: fn(&Table) -> i64| {
        let spec = spec(&format!("tests: 1 <= t <= 100\n{rules}"));
        let total = |index| {
            let input = Size::Near(spec.rules.largest_area).swept(&spec, 1, index as u64);
            input.tests().iter().map(|test| size(&test[0])).sum::<i64>()
        };
        (0..spec.rules.sweep_length).map(total).max().unwrap()
    };
    assert_eq!(largest_total("1 <= n <= 10^6\nstdin: n", |n| n.cells[0]), 100 * 1_000_000);
    let list = "n == a.length\n1 <= n <= 5000\n0 <= a[i] <= 9\nstdin: n; a";
    assert_eq!(largest_total(list, |list| list.cols as i64), 100 * 5_000);
    let with_a_sum = format!("sum(n) <= 400000\n{list}");
    assert_eq!(largest_total(&with_a_sum, |list| list.cols as i64), 400_000);
}

#[test]
fn a_case_is_stored_in_the_oldest_format_that_holds_it() {
    for (text, input, format) in
        [(TESTS, "1\n1 1\n0", 1), (BOARD, "5 5 0", 2), (TESTS, "2\n1 1\n0\n1 2\n1 0", 3)]
    {
        let spec = spec(text);
        let input = read(&spec, input);
        let file =
            Stored::new(input.clone(), Answer::Printed("0".into()), "a reason".into()).to_string();
        assert!(file.starts_with(&format!("format: {format}\n")), "{file}");
        assert_eq!(Stored::parse(&spec, "a".as_ref(), file.as_bytes()).unwrap().input, input);
        assert_eq!(read(&spec, &input.to_string()), input);
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    for (more, why) in [
        ("1 <= t <= 5\nstdin: t; m n; g", "if `t` counts the tests"),
        ("tests: 1 <= t <= 5", "needs a `stdin:` rule"),
        ("sum(m * n) <= 9\nstdin: m n; g", "needs a rule such as `tests:"),
        ("tests: 9 <= t <= 9\nsum(m * n) <= 8\nstdin: m n; g", "no room for the fewest tests"),
        ("g[i][0] <= g[j][0]", "has the same indexes"),
    ] {
        let error =
            described(&format!("1 <= m, n <= 3\n0 <= g[i][j] <= 9\n{more}"), Code::default())
                .err()
                .unwrap();
        assert!(error.to_string().contains(why), "{error}");
    }
}

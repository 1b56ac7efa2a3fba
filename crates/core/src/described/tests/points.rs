//! Points, symmetries and empty grids.

use super::*;
use crate::generate::schedule::Size;
use crate::model::Symmetry;

const SMALL: &str = "1 <= m, n <= 4\n0 <= g[i][j] <= 9";
const ALL: &str = "answer is the same when g is transposed, mirrored or turned";

#[test]
fn a_maze_with_two_open_points_takes_four_lines() {
    let text = "1 <= m, n <= 3\ng[i][j] is '.' or '#'\nfrom != to\nfrom and to are cells of g that hold '.'";
    let (maze, mut ends) = (spec(text), HashSet::new());
    assert_eq!(maze.rules.stated.join("\n"), text);
    assert_eq!(maze.rules.remarks, [""; 0]);
    for number in 0..3_000 {
        let arguments = Size::Any.seeded(&maze, 0, number).arguments();
        let [grid, from, to] = [0, 1, 2].map(|index| rows(&arguments[index]));
        for point in [&from[0], &to[0]] {
            assert_eq!(grid[point[0] as usize][point[1] as usize], i64::from(b'.'));
        }
        assert_ne!(from, to);
        ends.insert((from, to));
    }
    assert_eq!(ends.len(), 9 * 8);
    assert_keeps_its_rules(text);
}

#[test]
fn a_point_can_index_the_grid_and_be_an_item_of_a_list() {
    let text = format!(
        "{SMALL}\np is a cell of the grid\ng[p] > 4\n1 <= q.length <= 3\nq[i] is a cell of g that holds 0 or 1"
    );
    let problem = spec(&text);
    let error = |input: &str| reader::read(&problem, input, false).err().map(|it| it.to_string());
    assert_eq!(error("[[5,1]], [0,0], [[0,1]]"), None);
    assert!(error("[[4,1]], [0,0], [[0,1]]").unwrap().contains("`g[p] > 4`"));
    assert!(error("[[5,1]], [1,0], [[0,1]]").unwrap().contains("`p is a cell of the grid`"));
    assert!(error("[[5,2]], [0,0], [[0,1]]").unwrap().contains("`q[i] is a cell of g"));
    assert_keeps_its_rules(&text);
}

#[test]
fn all_that_names_a_cell_turns_with_the_grid() {
    for (more, others, turned) in [
        ("p is a cell of g\n1 <= k <= m * n", "[0,2], 5", "[2,1],5"),
        ("0 <= x < n\n0 <= y < m", "2, 0", "1,2"),
        (
            "1 <= c.length <= 2\nc[i].length == 2\n1 <= c[i][0] <= m\n1 <= c[i][1] <= n",
            "[[2,1]]",
            "[[1,1]]",
        ),
        (
            "h.length == m\nh[i].length == n\n0 <= h[i][j] <= 1",
            "[[1,0,0],[0,0,0]]",
            "[[0,1],[0,0],[0,0]]",
        ),
        ("1 <= h.length, h[i].length <= 2\n0 <= h[i][j] <= 9", "[[7,8]]", "[[7],[8]]"),
        ("1 <= h.length <= 2\n1 <= h[i].length <= 3\n0 <= h[i][j] <= 9", "[[7,8]]", "[[7],[8]]"),
        ("1 <= e.length <= 2\ne[i].length == 2\n0 <= e[i][j] <= 9", "[[7,8]]", "[[7,8]]"),
        ("1 <= w.length <= 3\n0 <= w[i] <= 9", "[0,2]", "[0,2]"),
    ] {
        let problem = spec(&format!("{SMALL}\n{more}\n{ALL}"));
        let input = read(&problem, &format!("[[1,2,3],[4,5,6]], {others}"));
        let result = problem.inputs.turned(&input, Symmetry::TURNED).unwrap();
        assert_eq!(result.to_string(), format!("[[[4,1],[5,2],[6,3]],{turned}]"));
    }
    let sized = spec(&format!("Input: m = 1, n = 2, g = [[1,2]]\nConstraints:\n{SMALL}\n{ALL}"));
    let transposed = sized.inputs.turned(&sized.rules.examples[0].input, Symmetry::TRANSPOSED);
    assert_eq!(transposed.unwrap().to_string(), "[2,1,[[1],[2]]]");
}

#[test]
fn a_turned_input_that_breaks_a_rule_is_dropped_and_not_repaired() {
    let problem = spec(&format!("{SMALL}\ng[0][0] == 0\n{ALL}"));
    let input = read(&problem, "[[0,1]]");
    assert_eq!(problem.inputs.turned(&input, Symmetry::MIRRORED), None);
    assert!(problem.inputs.turned(&input, Symmetry::TRANSPOSED).is_some());
}

#[test]
fn a_symmetry_that_could_blame_a_right_solution_or_is_never_checked_is_refused() {
    let square = "1 <= n <= 4\nn == g.length == g[i].length\n0 <= g[i][j] <= 9";
    for (text, why) in [
        (format!("{SMALL}\n0 <= row < m"), "what becomes of `row`"),
        (format!("{SMALL}\n1 <= r <= m\n1 <= c <= n"), "what becomes of `r`"),
        (format!("{SMALL}\n0 <= top < m\n0 <= bottom < m"), "what becomes of `top`"),
        (format!("{SMALL}\nsums.length == g.length\n0 <= sums[i] <= 9"), "what becomes of `sums`"),
        (format!("{square}\np.length == 2\n0 <= p[i] < n"), "what becomes of `p`"),
        (format!("{square}\n0 <= k < n\np is a cell of g"), "what becomes of `k`"),
        (
            format!(
                "{SMALL}\nq.length == 1\nq[i].length == 4\n0 <= q[i][j] <= 9\nq[i][2] < m\nq[i][3] < n"
            ),
            "what becomes of `q`",
        ),
        (
            format!("{SMALL}\n1 <= h.length, h[i].length <= 3\nh[i][j] == 0\np is a cell of h"),
            "what becomes of `p`",
        ),
        ("m == n == 3\n0 <= g[i][j] <= 9\n0 <= a, b < 3".into(), "what becomes of `a`"),
        ("m == 2\nn == 3\n0 <= g[i][j] <= 9".into(), "keeps the other rules when it is transposed"),
        (format!("{SMALL}\ntests: 2 <= t <= 5\nstdin: m n; g"), "inputs of one test"),
    ] {
        let error =
            described(&format!("{text}\n{ALL}"), Code::default()).err().unwrap().to_string();
        assert!(error.contains(why), "{text}\n{error}");
    }
    spec(&format!("{square}\n1 <= k <= n\n{ALL}"));
}

#[test]
fn an_answer_stays_unless_a_rule_says_that_it_is_a_grid_or_points() {
    const GRID: &str = "answer is a grid";
    const POINTS: &str = "answer is a list of points";
    const FROM_1: &str = "answer is a point counted from 1";
    let agree = |rule: &str, one: Answer, other: Answer| {
        let problem = spec(&format!("{SMALL}\n{ALL}\n{rule}"));
        let input = read(&problem, "[[1,2,3],[4,5,6]]");
        problem.inputs.asymmetry(&input, Symmetry::TURNED, [&one, &other]).is_none()
    };
    let holds = |rule: &str, [before, right, wrong]: [Answer; 3]| {
        assert!(
            agree(rule, before.clone(), right) && !agree(rule, before.clone(), wrong),
            "{before}"
        );
    };
    for (rule, answers) in [
        ("", ["7", "7", "8"]),
        ("", ["[0,2]", "[0,2]", "[2,1]"]),
        ("", ["[[1,2]]", "[[1,2]]", "[[1],[2]]"]),
        (GRID, ["[[1,2]]", "[[1],[2]]", "[[2],[1]]"]),
        (GRID, [r#"["ab","cd"]"#, r#"["ca","db"]"#, r#"["ac","bd"]"#]),
        (GRID, ["[3,[[8,9]]]", "[3,[[8],[9]]]", "[4,[[8],[9]]]"]),
        (POINTS, ["[0,2]", "[2,1]", "[0,2]"]),
        (POINTS, ["[-1,-1]", "[-1,-1]", "[0,0]"]),
        (POINTS, [r#"[-1,3,"far"]"#, r#"[3,2,"far"]"#, r#"[3,2,"near"]"#]),
        (POINTS, ["[[0,0],[1,2],[1,0]]", "[[0,1],[2,0],[0,0]]", "[[0,1],[2,0],[0,1]]"]),
        (FROM_1, ["[[1,3],[2,1]]", "[[3,2],[1,1]]", "[[3,2],[1,0]]"]),
    ] {
        holds(rule, answers.map(|it| Answer::Json(it.parse::<Value>().unwrap().into())));
    }
    for (rule, answers) in [
        ("", ["10 20\n", "10\n20\n", "20\n10"]),
        (GRID, ["#..\n...\n", ".#\n..\n..\n", "#.\n..\n..\n"]),
        (GRID, ["YES\n#.\n", "YES\n#\n.\n", "YES\n.\n#"]),
        (FROM_1, ["1 3", "3 2", "1 3"]),
    ] {
        holds(rule, answers.map(|it| Answer::Printed(it.into())));
    }
    let by_point = |point: (u8, u8)| Answer::typed(std::collections::HashMap::from([(point, 7)]));
    holds(POINTS, [(0, 2), (2, 1), (2, 0)].map(by_point));
    let far = |second: f64| Answer::typed(vec![vec![f64::INFINITY], vec![second]]);
    holds(GRID, [Answer::typed(vec![vec![f64::INFINITY, 0.5]]), far(0.5), far(0.5 + 1e-9)]);
    let set = |points: [(u8, u8); 2]| Answer::typed(BTreeSet::from(points));
    holds(POINTS, [[(0, 0), (1, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 1)]].map(set));
}

#[test]
fn an_answer_that_is_said_to_be_a_grid_must_move_and_near_misses_name_their_rule() {
    let detail = |more: &str, before: Vec<Vec<f64>>, after: Vec<Vec<f64>>| {
        let problem = spec(&format!("{SMALL}\n{ALL}\n{more}"));
        let answers = [&Answer::typed(before), &Answer::typed(after)];
        problem.inputs.asymmetry(&read(&problem, "[[1,2]]"), Symmetry::TRANSPOSED, answers)
    };
    let (row, column) = (|| vec![vec![1.0, 2.0]], |first, second| vec![vec![first], vec![second]]);
    assert_eq!(detail("", row(), row()), None);
    assert!(detail("answer is a grid", row(), row()).is_some());
    assert_eq!(detail("answer is a grid", row(), column(1.0, 2.0)), None);
    assert_eq!(
        detail("answer is a grid", row(), column(1.0, 3.0)).unwrap(),
        "(0,1) has 2.0, but moves to (1,0), which has 3.0"
    );
    assert!(
        detail("answer is a grid", row(), column(2.0, 1.0))
            .unwrap()
            .contains("answer in any order")
    );
    assert!(detail("", row(), column(1.0, 2.0)).unwrap().contains("`answer is a grid`"));
    assert!(
        detail("answer is a grid", row(), column(1.0, 2.0 + 1e-12))
            .unwrap()
            .contains("answer within")
    );
}

#[test]
fn an_empty_grid_is_made_only_where_a_rule_says_that_a_side_can_be_0() {
    for (sizes, empty) in [
        ("0 <= m, n <= 4", "[] [[]] [[],[],[]]"),
        ("0 <= m <= 4\n1 <= n <= 4", "[]"),
        ("2 <= m <= 4\n0 <= n <= 4", "[[],[]] [[],[],[]]"),
        ("0 <= n <= 4\nn == g.length == g[i].length", "[]"),
        ("0 <= m, n <= 4\nk == m + 1\nm <= 1", "[[],1] [[[]],2]"),
        ("m <= 4\nn <= 4", ""),
        ("m, n <= 4\n0 <= k <= min(m, n)", ""),
        ("0 <= m, n <= 4\n1 <= m * n", ""),
        ("0 <= m, n <= 4\ng[0][0] == 0", ""),
        ("0 <= m, n <= 4\ncount(g == 1) == 1", ""),
        ("0 <= m, n <= 4\np is a cell of g", ""),
    ] {
        let text = format!("g[i][j] is 0 or 1\n{sizes}");
        let problem = spec(&text);
        assert_eq!(
            Vec::from_iter(
                problem.inputs.tiny().filter(Input::has_empty_table).map(|it| it.to_string())
            )
            .join(" "),
            empty,
            "{sizes}"
        );
        assert_keeps_its_rules(&text);
    }
}

#[test]
fn a_square_is_made_at_every_size_though_its_side_allows_more_than_is_searched() {
    for (side, searched, most) in [(1_001, 1_000, 1_001), (100_000, 1_000, 3_162)] {
        let problem = spec(&format!("m == n\n1 <= n <= {side}\ng[i][j] is 0 or 1"));
        let side_near = |cells| Size::Near(cells).swept(&problem, 1, 0).main_table().rows;
        assert_eq!(side_near(problem.rules.largest_area), searched);
        assert_eq!(side_near(problem.rules.most_cells()), most);
    }
}

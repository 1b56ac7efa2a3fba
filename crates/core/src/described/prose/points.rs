//! Rules on a point, which is a row and a column. Each is short for some formulas on those two.

use regex_lite::Captures;

use crate::described::rule::syntax::THE_GRID;
use crate::text::pattern;

/// `start and goal are cells of grid that hold 0`: the names, the grid, and any value.
fn declaration(line: &str) -> Option<(Vec<&str>, &str, Option<&str>)> {
    let found = pattern!(
        r"^(.+?) (?:is a cell|are cells) of (?:the grid|(?:the )?(\w+))(?: that holds? (.+))?$"
    );
    let found = found.captures(line)?;
    let names = pattern!(r",? and |, ?").split(found.get(1)?.as_str()).collect();
    let [grid, value] = [2, 3].map(|group| found.get(group).map(|it| it.as_str()));
    Some((names, grid.unwrap_or(THE_GRID), value))
}

/// The points that a line declares.
pub(crate) fn names(line: &str) -> Vec<String> {
    declaration(line).into_iter().flat_map(|(names, ..)| names).map(String::from).collect()
}

/// None unless the line declares points, or uses one of `points` as a whole.
pub(crate) fn as_formulas(line: &str, points: &[String]) -> Option<Vec<String>> {
    let is_point = |name: &str| points.iter().any(|point| point == name);
    if let Some((names, grid, value)) = declaration(line) {
        let mut formulas = Vec::new();
        for name in names {
            formulas.push(format!("{name}.length == 2"));
            formulas.push(format!("0 <= {name}[0] < {grid}.length"));
            formulas.push(format!("0 <= {name}[1] < {grid}[i].length"));
            formulas.extend(value.map(|it| format!("{grid}[{name}[0]][{name}[1]] is {it}")));
        }
        return Some(formulas);
    }
    if let Some((one, other)) = line.split_once("!=").map(|(one, other)| (one.trim(), other.trim()))
        && is_point(one)
        && is_point(other)
    {
        let [down, across] = [0, 1]
            .map(|at| format!("max({one}[{at}] - {other}[{at}], {other}[{at}] - {one}[{at}])"));
        return Some(vec![format!("{down} + {across} >= 1")]);
    }
    let spelt_out = pattern!(r"\[(\w+)\]").replace_all(line, |found: &Captures| match &found[1] {
        name if is_point(name) => format!("[{name}[0]][{name}[1]]"),
        _ => found[0].to_owned(),
    });
    (spelt_out != line).then(|| vec![spelt_out.into()])
}
